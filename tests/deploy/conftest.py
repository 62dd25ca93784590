"""One LocalStack, with the macro deployed in it, serves every test here. Its log is .tools/localstack.log."""

import signal

import pytest
from emulator import localstack
from stacks import Stack, run


@pytest.fixture(scope="session", autouse=True)
def macro(tmp_path_factory):
    # Unwind on a kill as on Ctrl-C, so that LocalStack is stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with localstack(tmp_path_factory.mktemp("localstack")):
        run("make", "deploy", "STACK=cfn-lists", "MACRO=ListExtensions")
        yield Stack("cfn-lists")
