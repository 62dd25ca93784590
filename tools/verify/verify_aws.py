"""Tries in your AWS account, one at a time, the points that only AWS can show. docs/aws.md describes them."""

import argparse
import signal
import sys

from account import AWS_ERRORS, Account, Refused
from points import HANDLE, MACRO_RUNS, POINTS, Point
from trials import Result, Verdict

ANNOUNCEMENT = """\
In account {id}, region {region}, this tries the macro {macro}. It creates:
  - a stack or two for each of {count} points, named {prefix}-N.
    Most only hold a change set that is never run. The few that are created
    hold nothing but resources of the type {handle}, which are free;
  - the private bucket {prefix}, with a few bytes for AWS::Include to read.
It deletes them afterwards, also on failure or Ctrl-C, and touches nothing else.
The only charge is for a few dozen requests to Lambda and S3, far less than a cent."""


def tried(point: Point, account: Account, macro_name: str) -> Result:
    try:
        return point.trial(account, point.template(macro_name))
    except Refused as refusal:
        return Verdict.FAILED, str(refusal)
    except AWS_ERRORS as error:
        return Verdict.NOT_TRIED, str(error)


def cell(text: str) -> str:
    """On one line, and with nothing that a terminal or a Markdown table would act on."""
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return (line if len(line) <= 300 else line[:300] + "…").replace("|", "\\|")


def verify(account: Account, points: list[Point], macro_name: str) -> bool:
    """Prints each row as soon as it is known, and says whether all went well."""
    print("\n| Point | Result | If it failed |\n|---|---|---|", flush=True)
    is_well = True
    for point in points:
        verdict, seen = tried(point, account, macro_name)
        result = f"{verdict.value}: {cell(seen)}" if seen else verdict.value
        print(f"| {point.title} | {result} | {point.advice if verdict is Verdict.FAILED else ''} |", flush=True)
        if verdict in (Verdict.FAILED, Verdict.NOT_TRIED):
            is_well = False
            if point is MACRO_RUNS:
                print("\nThe other points need the macro, so they were not tried.", file=sys.stderr)
                break
    return is_well


def agrees() -> bool:
    print("Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--macro-name", default="ListExtensions")
    parser.add_argument("--profile")
    parser.add_argument("--region")
    parser.add_argument("--only", metavar="TEXT", default="", help="try the points whose titles hold this text")
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    options = parser.parse_args()
    chosen = [point for point in POINTS if options.only.lower() in point.title.lower()]
    if not chosen:
        parser.error(f"no point's title holds {options.only!r}")
    points = [MACRO_RUNS, *(point for point in chosen if point is not MACRO_RUNS)]

    try:
        account = Account(options.profile, options.region)
    except AWS_ERRORS as error:
        print(f"Cannot reach an AWS account: {error}", file=sys.stderr)
        return 1
    facts = {"id": account.id, "region": account.region, "prefix": account.prefix, "macro": options.macro_name}
    print(ANNOUNCEMENT.format(count=len(points), handle=HANDLE, **facts), file=sys.stderr)
    if not (options.yes or agrees()):
        print("Nothing was created.", file=sys.stderr)
        return 1

    # Unwind on a kill, or a closed terminal, as on Ctrl-C.
    endings = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
    for ending in endings:
        signal.signal(ending, signal.default_int_handler)
    try:
        is_well = verify(account, points, options.macro_name)
    except KeyboardInterrupt:
        is_well = False
    finally:
        # `make` passes a signal on, so one Ctrl-C can arrive twice.
        for ending in endings:
            signal.signal(ending, signal.SIG_IGN)
        left = account.clean_up()
        report = [f"Delete this yourself, {cell(each)}" for each in left] or [f"Deleted all of {account.prefix}*."]
        print("", *report, sep="\n", file=sys.stderr)
    return 0 if is_well and not left else 1


if __name__ == "__main__":
    sys.exit(main())
