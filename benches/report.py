"""Turns measurements into Markdown tables."""

from collections.abc import Sequence

from measure import PEERS, US, Refusal

BESIDE_PEERS = {"list": "500 resources from a list", "nested": "25 × 20 resources, nested"}
GROWTH = [
    ("50 and 500 resources that refer to members", "referring-50", "referring-500"),
    ("3,000 and 30,000 items in a mapped list", "mapped-3000", "mapped-30000"),
    ("3,000 and 30,000 items in a spliced list", "spliced-3000", "spliced-30000"),
]

Times = dict[str, dict[str, float]]


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])


def rounded(value: float) -> str:
    """To three digits, with no exponent."""
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2 if value >= 1 else 3}f}"


def ms(seconds: float) -> str:
    return f"{rounded(seconds * 1000)} ms"


def mb(size: float) -> str:
    return f"{rounded(size / 1e6)} MB"


def peers(times: Times) -> str:
    def cell(subject: str, name: str) -> str:
        seconds = times[subject][name]
        return ms(seconds) if subject == US else f"{ms(seconds)} ({seconds / times[US][name]:.2f} ×)"

    subjects = sorted([US, *PEERS], key=lambda subject: times[subject]["list"])
    rows = [[subject, *(cell(subject, name) for name in BESIDE_PEERS)] for subject in subjects]
    return table(["Expander", *BESIDE_PEERS.values()], rows)


def pairs(results: dict[tuple[str, str], tuple[float, float]]) -> str:
    """The keys name the work and what it is compared with."""
    rows = [
        [work, ms(ours), f"{other}: {ms(theirs)}", f"{ours / theirs:.2f}"]
        for (work, other), (ours, theirs) in results.items()
    ]
    return table(["Work", US, "Beside", "Ratio"], rows)


def modules(seconds: dict[str, float]) -> str:
    ways = {"Five families": "generated", "100 instances of a module": "instances"}
    rows = [[title, ms(seconds[name]), f"{seconds[name] / seconds['generated']:.2f}"] for title, name in ways.items()]
    return table(["500 resources of 1 MB, from", "Time", "Ratio"], rows)


def memory(peaks: dict[str, int | None]) -> str:
    return table(
        ["Template", "Peak memory"], [[title, mb(size) if size else "refused"] for title, size in peaks.items()]
    )


def growth(seconds: dict[str, float], heap: dict[str, float]) -> str:
    def cells(small: str, large: str) -> list[str]:
        return [
            f"{show(figures[small])} to {show(figures[large])} ({figures[large] / figures[small]:.1f} ×)"
            for figures, show in [(seconds, ms), (heap, mb)]
        ]

    return table(["Work", "Time", "Heap"], [[title, *cells(small, large)] for title, small, large in GROWTH])


def refusals(results: dict[str, list[Refusal]], warm_peak_bytes: int) -> str:
    """The worst of each program's refusals."""
    rows = []
    for program, runs in results.items():
        slowest, largest = max(runs, key=lambda run: run.seconds), max(runs, key=lambda run: run.peak_bytes)
        flaws = [f"{run.title} ({run.flaw})" for run in runs if run.flaw]
        rows.append(
            [
                program,
                "; not ".join([f"{len(runs) - len(flaws)} of {len(runs)}", *flaws]),
                f"{ms(slowest.seconds)}: {slowest.title}",
                f"{mb(largest.peak_bytes)}: {largest.title}",
            ]
        )
    rows.append(["One warm Lambda, sent them all", "", "", mb(warm_peak_bytes) if warm_peak_bytes else "died"])
    return table(["By", "Refused clearly", "Slowest", "Most memory"], rows)
