"""The code that every worker shares. JOB says which one is running."""

import logging
import os
from typing import Any

logger = logging.getLogger(__name__)
logger.setLevel(os.environ["LOG_LEVEL"])


def handle(event: dict[str, Any], _context: object) -> None:
    for message in event["Records"]:
        logger.info("%s received message %s", os.environ["JOB"], message["messageId"])
