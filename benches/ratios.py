"""Prints only the 500 resources beside the fastest peers, for tuning. Usage: ratios.py [BUILD OF speed.rs]"""

import sys
from pathlib import Path

import measure

FASTEST_PEERS = ["minijinja", "rjsonnet", "ministack"]


def main(speed: str | None = None) -> None:
    program = Path(speed) if speed else measure.Programs().speed
    files = measure.write_workloads("list", "nested")
    times = measure.in_process(program, files, FASTEST_PEERS)
    for name, ours in times[measure.US].items():
        peers = (f"{peer} takes {times[peer][name] / ours:.2f} times as long" for peer in FASTEST_PEERS)
        print(f"{name}: {ours * 1000:.3f} ms; {', '.join(peers)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
