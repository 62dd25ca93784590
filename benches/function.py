"""Runs a Lambda function on loopback: under AWS's runtime emulator, or under a stand-in that takes any size of event."""

import json
import re
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

from workloads import Json, compact

HOST = "127.0.0.1"
PATIENCE_SECONDS = 20
DEPLOYMENT = (Path(__file__).parents[1] / "template.yaml").read_text()
# A function's whole environment, so that none of the user's credentials reach it.
ENVIRONMENT = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_ENDPOINT_URL": f"http://{HOST}:9",
    "AWS_EC2_METADATA_DISABLED": "true",
    "SAM_CLI_TELEMETRY": "0",
    "AWS_LAMBDA_FUNCTION_NAME": "macro",
    "AWS_LAMBDA_FUNCTION_MEMORY_SIZE": "128",
    "AWS_LAMBDA_FUNCTION_VERSION": "1",
    "GLIBC_TUNABLES": re.findall(r"GLIBC_TUNABLES: (.+)", DEPLOYMENT)[0],
}


def event(fragment: str) -> bytes:
    """The request for a template that is already JSON text."""
    fields = {"requestId": "1", "region": "eu-west-1", "accountId": "111122223333", "templateParameterValues": {}}
    return f'{compact(fields)[:-1]},"fragment":{fragment}}}'.encode()


@contextmanager
def running(command: list[str | Path], **settings: str) -> Iterator[subprocess.Popen[bytes]]:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, cwd=Path(__file__).parent, env=ENVIRONMENT | settings, stdout=quiet, stderr=quiet
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def cold_start(emulator: Path, command: list[str | Path], request: bytes) -> tuple[float, Json]:
    """The seconds to the first response, and that response. The emulator starts the function when a request comes."""
    with ExitStack() as servers:
        port, api_port = (servers.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(2))
    addresses = ["--runtime-interface-emulator-address", f"{HOST}:{port}"]
    addresses += ["--runtime-api-address", f"{HOST}:{api_port}"]
    with running([emulator, *addresses, *command]) as process, closing(connect(port, process)) as connection:
        # The emulator must also be ready for the function, which on a busy machine may take longer.
        connect(api_port, process).close()
        start = time.perf_counter()
        connection.request("POST", "/2015-03-31/functions/function/invocations", request)
        body = connection.getresponse().read()
        return time.perf_counter() - start, json.loads(body)


def connect(port: int, server: subprocess.Popen[bytes]) -> HTTPConnection:
    connection = HTTPConnection(HOST, port, timeout=PATIENCE_SECONDS)
    while server.poll() is None:
        time.sleep(0.02)
        try:
            connection.connect()
        except ConnectionRefusedError:
            continue
        return connection
    raise RuntimeError("the runtime emulator did not start")


class RuntimeApi(HTTPServer):
    """The two calls of Lambda's runtime API that a function makes: one for its event, and one with its response."""

    timeout = 0.05
    process: subprocess.Popen[bytes]
    event = b""
    response = b""

    def invoke(self, request: bytes) -> tuple[float, Json]:
        """The seconds to the response, and the response, which is empty if the function died or hung."""
        self.event, self.response = request, b""
        start = time.perf_counter()
        while not self.response and self.process.poll() is None and time.perf_counter() < start + PATIENCE_SECONDS:
            self.handle_request()
        return time.perf_counter() - start, json.loads(self.response or "{}")

    def peak_bytes(self) -> int:
        """The function's highest resident memory so far, or 0 if it has died."""
        found = self.process.poll() is None and re.search(
            r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text()
        )
        return int(found[1]) * 1024 if found else 0


class Handler(BaseHTTPRequestHandler):
    server: RuntimeApi

    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Lambda-Runtime-Aws-Request-Id", "1")
        self.send_header("Lambda-Runtime-Deadline-Ms", str(int(time.time() + PATIENCE_SECONDS) * 1000))
        self.finish_with(self.server.event)

    def do_POST(self) -> None:
        self.server.response = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(202)
        self.finish_with(b"")

    def finish_with(self, body: bytes) -> None:
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def fresh_function(binary: Path) -> Iterator[RuntimeApi]:
    with RuntimeApi((HOST, 0), Handler) as api:
        with running([binary], AWS_LAMBDA_RUNTIME_API=f"{HOST}:{api.server_port}") as api.process:
            yield api
