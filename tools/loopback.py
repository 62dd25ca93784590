"""Ports for the servers that tests start, and the proof that each listens on loopback alone."""

import socket
import subprocess
import time
from contextlib import ExitStack, suppress

import psutil  # type: ignore[import-untyped]

HOST = "127.0.0.1"


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        return [held.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


def listening_addresses(process: subprocess.Popen[bytes]) -> set[str]:
    """Of the process and of all that it has started."""
    parent = psutil.Process(process.pid)
    addresses = set()
    for each in [parent, *parent.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            addresses |= {found.laddr.ip for found in each.net_connections() if found.status == psutil.CONN_LISTEN}
    return addresses


def wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as client:
            if client.connect_ex((HOST, port)) == 0:
                assert listening_addresses(process) == {HOST}
                return
        time.sleep(0.05)
    raise RuntimeError(f"{process.args!r} did not start")
