"""Times `cfn-lists diff` on large and hostile pairs of templates. Usage: diff_scale.py CLI [WORD OF A TITLE]"""

import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import report
import workloads

Json = dict[str, Any]
RUNS = 3
LIMIT_SECONDS = 2
LIMIT_BYTES = 200_000_000
TOPIC = "AWS::SNS::Topic"
OPEN = {"Open": {"Type": "String"}}


def probe(properties: Json, **sections: Json) -> Json:
    return {**sections, "Resources": {"Probe": {"Type": "Custom::Probe", "Properties": properties}}}


def chain(count: int, side: str) -> Json:
    """Each queue is named after the next, and a policy lists them all."""
    names = [{"Fn::GetAtt": f"Q{index + 1:03}.QueueName"} for index in range(count - 2)] + [side]
    queues = {
        f"Q{index:03}": {"Type": "AWS::SQS::Queue", "Properties": {"QueueName": name}}
        for index, name in enumerate(names)
    }
    policy = {"Type": "AWS::SQS::QueuePolicy", "Properties": {"Queues": [{"Ref": name} for name in queues]}}
    return {"Resources": {**queues, "Policy": policy}}


def rewrite(count: int, side: str) -> Json:
    def topic(name: str) -> Json:
        tags = [{"Key": f"k{index}", "Value": {"Fn::Sub": f"${{Stage}}-{name}"}} for index in range(10)]
        return {"Type": TOPIC, "Condition": "IsProd", "Properties": {"Tags": tags}}

    names = [f"N{index}" for index in range(count)]
    by_hand = {f"Topic{name}": topic(name) for name in names}
    return {
        "Parameters": {"Stage": {"Type": "String", "Default": "prod"}},
        "Conditions": {"IsProd": {"Fn::Equals": [{"Ref": "Stage"}, "prod"]}},
        "Resources": by_hand if side == "old" else {"Topic": {"Map": {"x": names}, **topic("${x}")}},
    }


def renames(count: int, side: str) -> Json:
    return {"Resources": {f"{side}{'Long' * 50}{index}": {"Type": TOPIC} for index in range(count)}}


def shared_globals(count: int, side: str) -> Json:
    return {
        "Transform": "AWS::Serverless-2016-10-31",
        "Globals": {"Function": {"Environment": {"Variables": {f"K{index}": side for index in range(count)}}}},
        "Resources": {f"F{index}": {"Type": "AWS::Serverless::Function"} for index in range(400)},
    }


def lookups(count: int, side: str) -> Json:
    rows = {f"R{index}": {f"C{index}": "a" if index else side} for index in range(count)}
    found = [{"Fn::FindInMap": ["Table", {"Ref": "Open"}, f"C{index}"]} for index in range(count)]
    return probe({"Found": found}, Parameters=OPEN, Mappings={"Table": rows})


def secrets(count: int, side: str) -> Json:
    default = ",".join(f"s{index}x" for index in range(count))
    declared = {"Keys": {"Type": "CommaDelimitedList", "NoEcho": True, "Default": default}}
    return probe({f"K{index}": f"{side}{index}" for index in range(count)}, Parameters=declared)


def cases(count: int, side: str) -> Json:
    """Each value has ten conditions, and the new side says the same by their opposites."""

    def item(test: int) -> Json:
        branches = [f"v{test}", {"Ref": "AWS::NoValue"}]
        return {"Fn::If": [f"C{test}", *branches] if side == "old" else [f"N{test}", *reversed(branches)]}

    conditions: Json = {f"C{test}": {"Fn::Equals": [{"Ref": "Open"}, str(test)]} for test in range(10)}
    conditions |= {f"N{test}": {"Fn::Not": [{"Condition": f"C{test}"}]} for test in range(10)}
    joined = {"Fn::Join": [",", [item(test) for test in range(10)]]}
    return probe({f"K{index}": joined for index in range(count)}, Parameters=OPEN, Conditions=conditions)


def references(count: int, side: str) -> Json:
    return probe({f"K{index}": f"{{{{resolve:ssm:/p{index}}}}}" for index in range(count)} | {"Side": side})


def small_values(count: int, side: str) -> Json:
    return probe({"Values": [[0] * 100] * (count // 100)}) | {"Description": side}


def differences(count: int, side: str) -> Json:
    return probe({"Values": [int(side == "old")] * count})


def long_path(count: int, side: str) -> Json:
    return probe({"K" * (20 * count): [side] * count})


def mappings(count: int, side: str) -> Json:
    return probe({}, Mappings={"Table": {f"{side[0]}{index}": {f"{side[0]}{index}": 0} for index in range(count)}})


def keyed_table(side: str, **attributes: object) -> Json:
    """A table whose key, which cannot change in place, differs between the sides."""
    key = {"KeySchema": [{"AttributeName": side, "KeyType": "HASH"}]}
    return {"Type": "AWS::DynamoDB::Table", **attributes, "Properties": key}


def combinations(count: int, side: str) -> Json:
    """The expansion fixes every parameter, and each has three values to try."""
    declared = {f"P{index}": {"Type": "String", "AllowedValues": [*"abc"], "Default": "a"} for index in range(count)}
    families = {f"T{name}": keyed_table(side, Map={"x": {"Fn::GetAtt": f"Rows.${name}"}}) for name in declared}
    rows = {"a": [], "b": workloads.names(2), "c": workloads.names(5)}
    return {"Parameters": declared, "Locals": {"Rows": rows}, "Resources": {"Topic": {"Type": TOPIC}, **families}}


def switches(count: int, side: str) -> Json:
    """No table exists with the defaults, and each needs ten parameters to have another value."""
    declared = {f"P{index}": {"Type": "String", "Default": "no"} for index in range(count)}

    def condition(first: int) -> Json:
        return {"Fn::And": [{"Fn::Equals": [{"Ref": f"P{(first + step) % count}"}, "yes"]} for step in range(10)]}

    return {
        "Parameters": declared,
        "Conditions": {f"C{index}": condition(index) for index in range(count)},
        "Resources": {f"T{index}": keyed_table(side, Condition=f"C{index}") for index in range(count)},
    }


def statements(count: int, side: str) -> Json:
    """Every statement has moved, and every tenth has changed."""
    listed = [{"Action": "s3:GetObject", "Resource": f"{index}{'' if index % 10 else side}"} for index in range(count)]
    return probe({"Statement": listed if side == "old" else listed[::-1]})


def services(_: int, side: str) -> Json:
    """1 MB from five families, with a change in each of the 100 functions."""
    return dict(json.loads(json.dumps(workloads.generated()).replace("worker.handler", f"{side}.handler")))


def environments(count: int) -> Json:
    return {f"e{index}.environment": [f"Stage=s{index}"] for index in range(count)}


def parent(level: int, side: str) -> Json:
    """Five stacks of one child, each with its own argument, so that no two comparisons are the same."""
    children = {
        f"S{index}": {
            "Type": "AWS::CloudFormation::Stack",
            "Properties": {
                "TemplateURL": f"{side}{level - 1}.json",
                "Parameters": {"Open": {"Fn::Sub": f"${{Open}}{index}"}},
            },
        }
        for index in range(5 if level else 0)
    }
    return {
        "Parameters": {"Open": {"Type": "String", "Default": "s"}},
        "Resources": children or {"T": keyed_table(side)},
    }


def descendants(levels: int) -> Json:
    return {f"{side}{level}.json": parent(level, side) for side in ("old", "new") for level in range(levels)}


def unexpanded(count: int, side: str) -> Json:
    """No resource can be expanded, for want of a list, and each uses one large local."""
    properties = {"Each": {"Fn::Map": [{"Ref": "Large"}, {"x": {"Ref": "Names"}}, {"Sorted": True}]}}
    resources = {f"R{index}": {"Type": "Custom::Probe", "Properties": properties} for index in range(count)}
    return {
        "Parameters": {"Names": {"Type": "CommaDelimitedList"}},
        "Locals": {"Large": workloads.names(100 * count)},
        "Resources": resources | {"R0": keyed_table(side)},
    }


def found_by_ending(count: int, side: str) -> Json:
    def stack(index: int) -> Json:
        url = {"Fn::Sub": f"${{Open}}/{side}{index}.json"}
        return {"Type": "AWS::CloudFormation::Stack", "Properties": {"TemplateURL": url}}

    return {"Parameters": OPEN, "Resources": {f"S{index}": stack(index) for index in range(count)}}


def children(count: int) -> Json:
    sides = ("old", "new")
    return {f"{side}{index}.json": {"Resources": {"T": keyed_table(side)}} for side in sides for index in range(count)}


def modules(count: int, side: str) -> Json:
    """The services, written out and then as instances of a module."""
    return workloads.plain(count) if side == "old" else workloads.instances(count)


@dataclass
class Workload:
    title: str
    template: Callable[[int, str], Json]
    # It is also run at a tenth of this.
    size: int
    # Of the report, unless the pair is refused.
    is_unchanged: bool | None = False
    # The files beside the pair, by name. Each `*.environment` is given as one.
    other_files: Callable[[int], Json] = lambda _: {}


WORKLOADS = [
    Workload("resources rewritten as a family, and proven equal", rewrite, 500, is_unchanged=True),
    Workload("resources in one chain of replacements", chain, 500),
    Workload("equal resources, all renamed", renames, 500),
    Workload("changed keys of `Globals`, over 400 functions", shared_globals, 20_000),
    Workload("`Fn::FindInMap`s with an unknown key", lookups, 10_000),
    Workload("items of a `NoEcho` list, and as many differences", secrets, 30_000),
    # Once the budget for cases is spent, values stay different.
    Workload("values with ten conditions each", cases, 1_500, is_unchanged=None),
    Workload("dynamic references in one resource", references, 20_000),
    Workload("changed items under a key of 20 bytes for each", long_path, 20_000),
    Workload("rows of an unused mapping, all new", mappings, 45_000, is_unchanged=True),
    Workload("small values, none changed", small_values, 480_000, is_unchanged=True),
    Workload("small values, all changed", differences, 480_000),
    Workload("statements in another order, a tenth of them changed", statements, 20_000),
    Workload("fixed parameters, with three allowed values each", combinations, 90, is_unchanged=None),
    Workload("parameters with no value, ten to a condition", switches, 200, is_unchanged=None),
    Workload("environments of a template of 1 MB", services, 100, other_files=environments),
    Workload("levels of nested stacks, five to a parent", parent, 10, other_files=descendants),
    Workload("nested stacks behind an unknown prefix", found_by_ending, 500, other_files=children),
    Workload("resources that cannot be expanded, and share a large local", unexpanded, 500),
    Workload("instances of a module, proven equal to 1 MB written out", modules, 100, is_unchanged=True),
]


@dataclass
class Measurement:
    seconds: float
    peak_bytes: int
    is_refused: bool


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(cli: Path, workload: Workload, size: int) -> Measurement:
    """The least processor time of a few runs, and the most memory."""
    with tempfile.TemporaryDirectory() as name:
        folder, times, peaks = Path(name), [], []
        files = {side: workload.template(size, side) for side in ("old", "new")} | workload.other_files(size)
        for file, content in files.items():
            (folder / file).write_text(workloads.compact(content))
        # A nested stack behind an unknown prefix is looked for in the repository.
        subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
        command = ["time", "--quiet", "--format=%M", "--output=peak", str(cli), "diff", "old", "new", "--format=json"]
        command += [f"--environment={file}" for file in files if file.endswith(".environment")]
        for _ in range(RUNS):
            before = processor_seconds()
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            times.append(processor_seconds() - before)
            peaks.append(int((folder / "peak").read_text()) * 1024)
    is_refused = done.returncode == 1 and "E9801" in done.stderr
    is_answered = done.returncode == 0 and workload.is_unchanged in (None, json.loads(done.stdout)["unchanged"])
    if not (is_refused or is_answered):
        sys.exit(f"{size} {workload.title}: neither the right answer nor a refusal: {done.stderr[:500]}")
    return Measurement(min(times), max(peaks), is_refused)


def table(cli: Path, word: str = "") -> str:
    rows = []
    for workload in (each for each in WORKLOADS if word in each.title):
        tenth, whole = (measure(cli.resolve(), workload, size) for size in (workload.size // 10, workload.size))
        outcome = "refused" if whole.is_refused else "answered"
        if whole.seconds > LIMIT_SECONDS or whole.peak_bytes > LIMIT_BYTES:
            outcome += ", **past the limits**"
        figures = [report.ms(whole.seconds), report.mb(whole.peak_bytes), f"{whole.seconds / tenth.seconds:.1f}"]
        rows.append([f"{workload.size:,} {workload.title}", outcome, *figures])
    return report.table(["Pair of templates", "Outcome", "Processor time", "Memory", "Times a tenth of it"], rows)


if __name__ == "__main__":
    print(table(Path(sys.argv[1]), *sys.argv[2:]))
