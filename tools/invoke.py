"""Sends one event to the Lambda binary, through `cargo lambda watch` on loopback, and prints the response.

Usage: invoke.py BINARY EVENT_FILE
The function's log goes to standard error. Exits with 1 unless the response is a success.
"""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

HOST = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((HOST, 0)) as server:
        return int(server.getsockname()[1])


def wait_for(port: int) -> None:
    for _ in range(600):
        with socket.socket() as client:
            if client.connect_ex((HOST, port)) == 0:
                return
        time.sleep(0.05)
    sys.exit("cargo lambda watch did not start")


@contextmanager
def running(command: list[str], log: int, **settings: str) -> Iterator[None]:
    with subprocess.Popen(command, env=os.environ | settings, stdout=log) as process:
        try:
            yield
        finally:
            process.kill()


def main(binary: str, event_file: str) -> int:
    port = free_port()
    address = ["--invoke-address", HOST, "--invoke-port", str(port)]
    watch = ["cargo-lambda", "lambda", "watch", "--only-lambda-apis", "--ignore-changes", *address]
    with running(watch, log=subprocess.DEVNULL):
        wait_for(port)
        with running(
            [binary],
            log=sys.stderr.fileno(),
            AWS_LAMBDA_RUNTIME_API=f"http://{HOST}:{port}/.rt/cfn-lists-lambda",
            AWS_LAMBDA_FUNCTION_NAME="cfn-lists-lambda",
            AWS_LAMBDA_FUNCTION_MEMORY_SIZE="128",
            AWS_LAMBDA_FUNCTION_VERSION="1",
        ):
            invoke = ["cargo-lambda", "lambda", "invoke", "cfn-lists-lambda", *address, "--data-file", event_file]
            response = json.loads(subprocess.check_output(invoke, timeout=60))
    print(json.dumps(response, indent=2))
    return int(response["status"] != "success")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
