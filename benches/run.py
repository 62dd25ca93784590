"""Measures, prints, and writes into docs/performance.md. Run it with `make bench`, which takes `PARTS`."""

import os
import platform
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import chart
import diff_scale
import excess
import fold_scale
import measure
import report
import server_speed
from measure import ROOT, US, Programs

PAGE = ROOT / "docs/performance.md"
CHART = ROOT / "docs/performance.svg"


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    rust = subprocess.check_output(["rustc", "--version"], text=True).split()[1]
    python = f"Python {platform.python_version()}"
    pins = [ROOT / "benches/requirements.txt", ROOT / "tools/env/sam.txt", ROOT / "tools/env/cfn-lint.txt"]
    pinned = dict(re.findall(r"(.+)==(.+)", "".join(file.read_text() for file in pins)))
    pinned |= re.findall(r'name = "(serde_json)"\nversion = "(.+)"', (ROOT / "Cargo.lock").read_text())
    peers = [f"{name} {pinned[name]}" for name in [*measure.PEERS, "awslambdaric", "serde_json"]]
    return "\n".join(
        [
            f"- Hardware: {model[1] if model else 'unnamed'}, {platform.machine()}, {os.cpu_count()} cores, Linux.",
            f"- Versions: Rust {rust}, {python}, {', '.join(peers)}.",
        ]
    )


def with_block(page: str, name: str, block: str) -> str:
    """Replaces what stands between `<!-- name -->` and `<!-- end -->`."""
    marker = f"<!-- {name} -->"
    before, rest = page.split(marker)
    return f"{before}{marker}\n{block}\n{rest[rest.index('<!-- end -->') :]}"


def peers(programs: Programs) -> str:
    times = measure.in_process(programs.speed, measure.write_workloads(*report.BESIDE_PEERS))
    chart.draw(times, CHART)
    return report.peers(times)


def pairs(programs: Programs) -> str:
    times = measure.in_process(programs.speed, measure.write_workloads("plain"), peers=[])
    return report.pairs(
        {
            ("1 MB with nothing to expand", "`serde_json`"): (times[US]["plain"], times["serde_json"]["plain"]),
            ("The Lambda's start to its first response", "an echo in Python"): measure.cold_starts(programs),
            ("`expand`, as a whole process", "`--version`"): measure.whole_processes(programs),
            ("`lint`", "cfn-lint on the expansion"): measure.lint_and_cfn_lint(programs),
        }
    )


def modules(programs: Programs) -> str:
    files = measure.write_workloads("generated", "instances")
    return report.modules(measure.in_process(programs.speed, files, peers=[])[US])


def memory(programs: Programs) -> str:
    templates = measure.AT_THE_QUOTAS.items()
    return report.memory({title: measure.function_peak_bytes(programs, make()) for title, make in templates})


def growth(programs: Programs) -> str:
    files = measure.write_workloads(*(name for _, *pair in report.GROWTH for name in pair))
    return report.growth(measure.in_process(programs.speed, files, peers=[])[US], measure.heap_bytes(programs, files))


# Each gives the block of the page that has its name.
PARTS: dict[str, Callable[[Programs], str]] = {
    "machine": lambda _: machine(),
    "peers": peers,
    "pairs": pairs,
    "modules": modules,
    "memory": memory,
    "growth": growth,
    "refusals": lambda programs: report.refusals(*measure.refusals(programs, excess.UNBOUNDED + excess.JUST_READABLE)),
    "diff": lambda programs: diff_scale.table(programs.cli),
    "fold": lambda programs: fold_scale.table(programs.cli),
    "server": lambda programs: server_speed.table(programs.cli),
}


def main(names: list[str]) -> None:
    if not set(names) <= PARTS.keys():
        sys.exit(f"The parts are: {' '.join(PARTS)}")
    programs = Programs()
    for name in names or PARTS:
        start = time.monotonic()
        block = PARTS[name](programs)
        print(f"\n{name}, in {time.monotonic() - start:.0f} s:\n{block}", flush=True)
        PAGE.write_text(with_block(PAGE.read_text(), name, block))


if __name__ == "__main__":
    main(sys.argv[1:])
