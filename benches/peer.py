"""Runs an expander of `Fn::ForEach`, JSON text in to JSON text out, in the environment that holds it.

Usage: peer.py PEER SECONDS FILE...
Times each file as `speed.rs` does and prints the same lines, and writes the expansion beside it, to FILE.PEER.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

Expander = Callable[[Any], Any]


def ministack() -> Expander:
    module = import_module("ministack.services.cloudformation.language_extensions")
    return lambda template: module.apply(template, {})


def sam() -> Expander:
    module = import_module("samcli.lib.cfn_language_extensions")
    return lambda template: module.process_template(template, parameter_values={})


def cfn_lint() -> Expander:
    wrap = import_module("cfnlint.template").Template
    module = import_module("cfnlint.template.transforms._language_extensions")
    return lambda template: module.language_extension(wrap("template.json", template, ["eu-west-1"]))[1]


def main(peer: str, seconds: str, *files: str) -> None:
    expand = {"ministack": ministack, "aws-sam-cli": sam, "cfn-lint": cfn_lint}[peer]()

    def run(text: str) -> str:
        return json.dumps(expand(json.loads(text)), separators=(",", ":"))

    for file in files:
        text = Path(file).read_text()
        Path(f"{file}.{peer}").write_text(run(text))
        times: list[float] = []
        end = time.perf_counter() + float(seconds)
        while len(times) < 3 or time.perf_counter() < end:
            start = time.perf_counter()
            run(text)
            times.append(time.perf_counter() - start)
        print(f"{statistics.median_high(times):.9f} {min(times):.9f} {file}")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 3 else sys.exit(__doc__)
