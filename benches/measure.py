"""Takes the measurements. Each function first checks that what it measures gives the right result."""

import json
import platform
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import dialects
import workloads
from excess import Excess
from function import ENVIRONMENT, PATIENCE_SECONDS, cold_start, event, fresh_function
from workloads import Json, compact

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
SCRATCH = ROOT / "target/bench-files"
EFS_EXAMPLE = ROOT / "examples/efs-mount-targets.yaml"
LINTED_EXAMPLE = ROOT / "examples/vpc.yaml"

US = "cfn-lists"
# Each peer, the environment that holds it, and the workloads in its language.
PEERS = {
    "minijinja": ("bench", dialects.jinja),
    "rjsonnet": ("bench", dialects.jsonnet),
    "ministack": ("bench", dialects.for_each),
    "aws-sam-cli": ("sam", dialects.for_each),
    "cfn-lint": ("cfn-lint", dialects.for_each),
}
AT_THE_QUOTAS: dict[str, Callable[[], Json]] = {
    "500 resources of 1 MB, passed through": workloads.plain,
    "The same, made by five families": workloads.generated,
    "1 MB of `[0,0,…]`": lambda: workloads.filled(0),
    "1 MB of `[[0],[0],…]`": lambda: workloads.filled([0]),
    "1 MB of lists nested 20 deep": lambda: workloads.filled(json.loads("[" * 20 + "0" + "]" * 20)),
    '1 MB of `{"Ref":"Holder"}`': lambda: workloads.filled(workloads.ref("Holder")),
    "1 MB of numbers, made by one map": workloads.mapped_to_the_quota,
}

# Many short rounds, so that on a shared machine each subject meets a quiet moment.
ROUNDS = 20
SECONDS_IN_A_ROUND = "0.1"
COLD_STARTS = 31
PROCESS_RUNS = 301
LINT_RUNS = 5


@dataclass(frozen=True)
class Refusal:
    title: str
    seconds: float
    peak_bytes: int
    # What was wrong with it, besides its time and memory.
    flaw: str | None


def output(*command: str | Path) -> str:
    return subprocess.run(command, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True, check=True).stdout


def require(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"cannot measure, because this is not so: {claim}")


def executables(*flags: str) -> dict[str, Path]:
    command = ["cargo", "build", "--locked", "--release", "--message-format=json-render-diagnostics", *flags]
    messages = map(json.loads, subprocess.check_output(command, cwd=ROOT).splitlines())
    return {each["target"]["name"]: Path(each["executable"]) for each in messages if each.get("executable")}


class Programs:
    """The release builds. Each is made when it is first needed, since it takes minutes."""

    @cached_property
    def cli(self) -> Path:
        return executables("--bin=cfn-lists")["cfn-lists"]

    @cached_property
    def function(self) -> Path:
        # Apart from the benches, whose dependencies add features. Building them replaces this file, hence the copy.
        built = executables("--no-default-features", "--bin=cfn-lists-lambda")["cfn-lists-lambda"]
        SCRATCH.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(built, SCRATCH))

    @cached_property
    def speed(self) -> Path:
        return executables("--no-default-features", "--bench=speed")["speed"]

    @cached_property
    def heap(self) -> Path:
        return executables("--no-default-features", "--bench=heap")["heap"]


def expansion(programs: Programs, file: Path) -> Json:
    done = subprocess.run([programs.cli, "expand", file, "--format=json"], capture_output=True)
    require(done.returncode == 0, f"{file.name} expands\n{done.stderr.decode()[:2000]}")
    return dict(json.loads(done.stdout))


def first_column(*command: str | Path) -> dict[str, float]:
    """Runs a program that prints figures and then a file on each line. Gives the first figure, by workload."""
    return {Path(line).stem: float(line.split()[0]) for line in output(*command).splitlines()}


def write_workloads(*names: str) -> dict[str, Path]:
    return {name: workloads.write(SCRATCH, name, compact(workloads.IN_PROCESS[name]())) for name in names}


def in_process(speed: Path, files: dict[str, Path], peers: Collection[str] = PEERS) -> dict[str, dict[str, float]]:
    """Seconds, by subject and workload: the median of the best round. Each subject writes FILE.SUBJECT."""
    subjects: dict[str, tuple[list[str | Path], dict[str, Path]]] = {US: ([speed], files)}
    if "plain" in files:
        subjects["serde_json"] = [speed], {"plain": files["plain"]}
    for peer in peers:
        environment, dialect = PEERS[peer]
        theirs = {name: workloads.write(SCRATCH / peer, name, text) for name, text in dialect().items()}
        subjects[peer] = [TOOLS / environment / "bin/python", ROOT / "benches/peer.py"], theirs

    best: dict[str, dict[str, float]] = defaultdict(dict)
    for _ in range(ROUNDS):
        for subject, (command, inputs) in subjects.items():
            for name, seconds in first_column(*command, subject, SECONDS_IN_A_ROUND, *inputs.values()).items():
                best[subject][name] = min(seconds, best[subject].get(name, seconds))

    def made(subject: str, name: str) -> Json:
        text = Path(f"{subjects[subject][1][name]}.{subject}").read_text()
        return dict(json.loads(text, object_hook=without_idle_sub if subject == "ministack" else None))

    for peer in peers:
        for name in best[peer]:
            ours = made(US, name)["Resources"]
            require(len(ours) == 500, f"`{name}` makes 500 resources")
            require(made(peer, name)["Resources"] == ours, f"{peer} makes the same resources of `{name}`")
    unchanged = {key: value for key, value in workloads.plain().items() if key != "Transform"}
    for name in files.keys() & {"plain", "generated"}:
        require(made(US, name) == unchanged, f"`{name}` expands to the plain template")
    if "instances" in files:
        same = with_conditions_in_place(made(US, "instances")) == with_conditions_in_place(unchanged)
        require(same, "`instances` makes the resources of the plain template")
    return best


def with_conditions_in_place(template: Json) -> object:
    """The resources, in a form that does not depend on the names that a module's conditions get."""

    def in_place(value: Json) -> Json:
        call = value.get("Fn::If")
        return {"Fn::If": [template["Conditions"][call[0]], *call[1:]]} if call else value

    return json.loads(compact(template["Resources"]), object_hook=in_place)


def without_idle_sub(value: Json) -> object:
    """ministack keeps a `Fn::Sub` that has no variable left. It means its text."""
    text = value.get("Fn::Sub")
    return text if isinstance(text, str) and "${" not in text else value


def heap_bytes(programs: Programs, files: dict[str, Path]) -> dict[str, float]:
    return first_column(programs.heap, *files.values())


def medians_in_turn(runs: int, first: Callable[[], float], second: Callable[[], float]) -> tuple[float, float]:
    """Alternates the two, so that a busy moment slows both. One more run of each fills the caches."""
    firsts, seconds = zip(*[(first(), second()) for _ in range(runs + 1)][1:], strict=True)
    return statistics.median(firsts), statistics.median(seconds)


def cold_starts(programs: Programs) -> tuple[float, float]:
    """Seconds for the macro, and for an echo in Python."""
    (emulator,) = TOOLS.glob("sam/lib/*/site-packages/samcli/local/rapid/aws-lambda-rie-" + architecture())
    request = output(programs.cli, "event", EFS_EXAMPLE, "--region=eu-west-1", "--account=111122223333").encode()

    def timer(command: list[str | Path], expected: Json) -> Callable[[], float]:
        def start() -> float:
            seconds, response = cold_start(emulator, command, request)
            require(response.get("fragment") == expected, f"{command[0]} answers with the right template")
            return seconds

        return start

    echo = timer([TOOLS / "bench/bin/python", "-m", "awslambdaric", "echo.handler"], json.loads(request)["fragment"])
    return medians_in_turn(COLD_STARTS, timer([programs.function], expansion(programs, EFS_EXAMPLE)), echo)


def architecture() -> str:
    return platform.machine().replace("aarch64", "arm64")


def whole_processes(programs: Programs) -> tuple[float, float]:
    """Seconds for `expand` on the EFS example, and for `--version`."""

    cli = programs.cli

    def run(*arguments: str | Path) -> float:
        start = time.perf_counter()
        subprocess.run([cli, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    return medians_in_turn(PROCESS_RUNS, lambda: run("expand", EFS_EXAMPLE), lambda: run("--version"))


def lint_and_cfn_lint(programs: Programs) -> tuple[float, float]:
    """Seconds for `lint` on an example, and for cfn-lint on its expansion. Both must find nothing."""
    environment = ENVIRONMENT | {"PATH": str(TOOLS / "cfn-lint/bin")}

    def run(*command: str | Path) -> float:
        start = time.perf_counter()
        subprocess.run(command, env=environment, capture_output=True, check=True)
        return time.perf_counter() - start

    expanded = LINTED_EXAMPLE.with_suffix(".expanded.yaml")
    return medians_in_turn(
        LINT_RUNS, lambda: run(programs.cli, "lint", LINTED_EXAMPLE), lambda: run("cfn-lint", expanded)
    )


def function_peak_bytes(programs: Programs, template: Json) -> int | None:
    """After several requests, since a warm function may keep memory that it has freed. None if it is refused."""
    request = event(compact(template))
    with fresh_function(programs.function) as function:
        for _ in range(5):
            _, response = function.invoke(request)
            if response.get("status") != "success":
                return None
            size = len(compact(response["fragment"]))
            require(size > 0.95 * workloads.OUTPUT_QUOTA, f"{size} bytes are nearly the quota")
        return function.peak_bytes()


def refusals(programs: Programs, cases: list[Excess]) -> tuple[dict[str, list[Refusal]], int]:
    """Each by a fresh CLI and a fresh Lambda, and then the peak memory of one Lambda that refuses them all in turn."""
    by_cli, by_function = [], []
    SCRATCH.mkdir(parents=True, exist_ok=True)
    # Memory that the allocator keeps from one request adds to the next.
    with fresh_function(programs.function) as warm:
        for excess in cases:
            text = excess.text()
            file = SCRATCH / ("excess.yaml" if excess.is_yaml else "excess.json")
            file.write_text(text)
            by_cli.append(cli_refusal(programs, file, excess))
            # The Lambda is never sent YAML.
            if not excess.is_yaml:
                by_function.append(function_refusal(programs, event(text), excess))
                warm.invoke(event(text))
        return {"The CLI": by_cli, "The Lambda": by_function}, warm.peak_bytes()


def cli_refusal(programs: Programs, file: Path, excess: Excess) -> Refusal:
    # A child of this process would count our memory as its own, so GNU time starts it.
    usage = SCRATCH / "usage"
    command: list[str | Path] = ["time", "--quiet", "--format=%M", f"--output={usage}"]
    command += ["timeout", str(PATIENCE_SECONDS), programs.cli, "expand", file]
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - start
    # A file that is too large to read is its own place.
    place = re.escape(file.name) + ("" if file.stat().st_size > 8 << 20 else r":\d+:\d+")
    flaw = message_flaw(done.stderr, excess, place) if done.returncode == 1 else f"exit status {done.returncode}"
    return Refusal(excess.title, seconds, int(usage.read_text()) * 1024, flaw)


def function_refusal(programs: Programs, request: bytes, excess: Excess) -> Refusal:
    with fresh_function(programs.function) as function:
        seconds, response = function.invoke(request)
        peak_bytes = function.peak_bytes()
        if response.get("status") != "failure":
            return Refusal(excess.title, seconds, peak_bytes, "no refusal")
        if function.invoke(event(compact(workloads.from_list())))[1].get("status") != "success":
            return Refusal(excess.title, seconds, peak_bytes, "the next request failed")
    place = "the template and its parameters" if len(request) > 8 << 20 else r"^(Resources|Locals|Conditions)\b"
    return Refusal(excess.title, seconds, peak_bytes, message_flaw(response["errorMessage"], excess, place))


def message_flaw(message: str, excess: Excess, place: str) -> str | None:
    if not re.search(excess.cause, message):
        return "another cause"
    return None if re.search(place, message) else "no place named"
