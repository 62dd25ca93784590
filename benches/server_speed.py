"""Times `cfn-lists server` as an editor would see it. Usage: server_speed.py CLI [EDITS]"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import report
import workloads
from function import ENVIRONMENT
from measure import TOOLS, output, require
from workloads import Json

EDITS = 10_000
REQUESTS = 101
# The allocator has settled by then.
WARM_AFTER_EDITS = 100


class Editor:
    """One open template. Each request waits for its answer, so that nothing is skipped or merged."""

    def __init__(self, server: subprocess.Popen[bytes], file: Path) -> None:
        assert server.stdin and server.stdout
        self.pid, self.to_server, self.from_server = server.pid, server.stdin, server.stdout
        self.document, self.text, self.version = {"uri": file.as_uri()}, file.read_text(), 1
        start = {"rootUri": file.parent.as_uri(), "capabilities": {}, "initializationOptions": {"cfnLint": False}}
        self.request("initialize", start)
        self.send(method="initialized", params={})
        opened = {**self.document, "languageId": "yaml", "version": self.version, "text": self.text}
        self.send(method="textDocument/didOpen", params={"textDocument": opened})
        require(self.diagnostics() == [], "the template has no fault")

    def send(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.to_server.flush()

    def receive(self, is_awaited: Callable[[Json], bool]) -> Json:
        while header := self.from_server.readline():
            self.from_server.readline()
            message: Json = json.loads(self.from_server.read(int(header.split(b":")[1])))
            if is_awaited(message):
                return message
        sys.exit("the server has ended")

    def request(self, method: str, params: Json) -> object:
        self.send(id=0, method=method, params=params)
        return self.receive(lambda message: "method" not in message).get("result")

    def diagnostics(self) -> list[Json]:
        published = self.receive(lambda message: message.get("params", {}).get("version") == self.version)
        return list(published["params"]["diagnostics"])

    def edit(self, old: str, new: str) -> list[Json]:
        """Sends the whole text, with that one difference from the file, and gives the diagnostics."""
        self.version += 1
        change = {"text": self.text.replace(old, new, 1)}
        params = {"textDocument": {**self.document, "version": self.version}, "contentChanges": [change]}
        self.send(method="textDocument/didChange", params=params)
        return self.diagnostics()

    def ask(self, method: str, after: str) -> str:
        """With the cursor just after the last occurrence of that text."""
        lines = self.text[: self.text.rindex(after) + len(after)].split("\n")
        position = {"line": len(lines) - 1, "character": len(lines[-1])}
        return str(self.request(f"textDocument/{method}", {"textDocument": self.document, "position": position}))

    def resident_bytes(self) -> int:
        return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[0]) * 1024


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def exercise(editor: Editor, edits: int) -> tuple[dict[str, float], list[int]]:
    """The median seconds for each kind of work, and the resident bytes early on and at the end."""

    def change() -> None:
        # Every text is new, and every other one has a fault, as while typing.
        is_faulty = editor.version % 2 == 0
        found = editor.edit("-${name}", f"-{editor.version}-${{{'nmae' if is_faulty else 'name'}}}")
        require(bool(found) == is_faulty, "a fault is reported, and only a fault")

    def hover() -> None:
        require("n00004" in editor.ask("hover", "/t00019-${na"), "a hover has the value for each item")

    def completion() -> None:
        require("'name'" in editor.ask("completion", "/t00019-${na"), "a completion has the variable")

    def after_an_edit(request: Callable[[], None]) -> float:
        editor.edit("VisibilityTimeout: 180", f"VisibilityTimeout: {200 + editor.version}")
        return seconds(request)

    hovers, completions = ([after_an_edit(each) for _ in range(REQUESTS)] for each in (hover, completion))
    changes = [seconds(change) for _ in range(WARM_AFTER_EDITS)]
    early = editor.resident_bytes()
    changes += [seconds(change) for _ in range(edits)]
    times = {"From a change to its diagnostics": changes, "Hover": hovers, "Completion": completions}
    return {title: statistics.median(each) for title, each in times.items()}, [early, editor.resident_bytes()]


def table(cli: Path, edits: int = EDITS) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        source, expanded = folder / "template.yaml", folder / "expanded.yaml"
        as_json = workloads.write(folder, "template", workloads.compact(workloads.edited()))
        source.write_text(output(cli, "bundle", as_json, "--format=yaml"))
        expanded.write_text(output(cli, "expand", source))
        lines = len(source.read_text().splitlines())
        require(lines >= 3000, f"{lines} lines are 3,000 or more")
        require(expanded.read_text().count("    Type: AWS::") == 500, "the template makes 500 resources")

        def lint() -> None:
            done = subprocess.run([TOOLS / "bin/cfn-lint", expanded], env=ENVIRONMENT, capture_output=True, text=True)
            require(done.returncode == 0, f"cfn-lint passes the expansion\n{done.stdout[:2000]}")

        cfn_lint = min(seconds(lint) for _ in range(2))
        pipe = subprocess.PIPE
        with subprocess.Popen([cli, "server"], env=ENVIRONMENT, stdin=pipe, stdout=pipe) as server:
            times, (early, late) = exercise(Editor(server, source), edits)
    rows = [[title, report.ms(each), f"1/{cfn_lint / each:,.0f}"] for title, each in times.items()]
    rows.append(["cfn-lint on the expansion", report.ms(cfn_lint), "1"])
    rows.append([f"Memory before and after {edits:,} edits", f"{report.mb(early)}, {report.mb(late)}", ""])
    return report.table([f"On {lines:,} lines that make 500 resources", "Median", "Of cfn-lint's time"], rows)


if __name__ == "__main__":
    print(table(Path(sys.argv[1]).resolve(), *map(int, sys.argv[2:])))
