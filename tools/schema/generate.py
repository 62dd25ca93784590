"""Writes the tables that cfn-lists derives from AWS's resource schemas. Needs npm; `make schema` runs it.

To take in newer schemas, change VERSION and INTEGRITY in spec.py, and read the change to the tables.
"""

from collections.abc import Iterable
from pathlib import Path

import lists
import spec

ROOT = Path(__file__).resolve().parents[2]
CREDIT = f"""\
Written by tools/schema/generate.py. Do not edit.
Derived from the npm package {spec.PACKAGE} {spec.VERSION}, by Amazon Web Services, under Apache-2.0.
"""


def write(path: str, legend: str, lines: Iterable[str]) -> None:
    header = [f"# {line}".rstrip() for line in f"{CREDIT}\n{legend}".splitlines()]
    text = "\n".join([*header, *lines, ""])
    (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
    print(f"{path}: {len(text):,} bytes")


def main() -> None:
    schemas = spec.load(ROOT / ".tools" / "schema")
    write("src/schema/lists.txt", lists.LEGEND, lists.table(schemas))


if __name__ == "__main__":
    main()
