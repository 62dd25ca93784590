"""The least that a macro in Python can do."""

from typing import Any


def handler(event: dict[str, Any], _context: object) -> dict[str, Any]:
    return {"requestId": event["requestId"], "status": "success", "fragment": event["fragment"]}
