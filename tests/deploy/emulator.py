"""Starts LocalStack on loopback, and gives AWS's tools settings that cannot reach a real account."""

import json
import os
import platform
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from loopback import HOST, free_ports, wait_for_port

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
REGION = "eu-west-1"
ACCOUNT = "000000000000"


def use_client_settings(scratch, port):
    """Replaces the caller's AWS settings, for this process and all that it starts."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    # SAM looks for a newer release of itself unless it has just done so.
    (scratch / "metadata.json").write_text(json.dumps({"lastVersionCheck": time.time(), "telemetryEnabled": False}))
    os.environ.update(
        AWS_ENDPOINT_URL=f"http://{HOST}:{port}",
        AWS_ACCESS_KEY_ID="test",
        AWS_SECRET_ACCESS_KEY="test",
        AWS_DEFAULT_REGION=REGION,
        AWS_CONFIG_FILE=os.devnull,
        AWS_SHARED_CREDENTIALS_FILE=os.devnull,
        AWS_MAX_ATTEMPTS="1",
        AWS_EC2_METADATA_DISABLED="true",
        DOCKER_HOST=f"unix://{scratch}/no-docker",
        NO_PROXY=",".join(filter(None, [HOST, os.environ.get("NO_PROXY")])),
        SAM_CLI_TELEMETRY="0",
        SAM_CLI_POLL_DELAY="0.5",
        __SAM_CLI_APP_DIR=str(scratch),
        # `sam build` wants the example's Python, which is also LocalStack's.
        PATH=os.pathsep.join([os.environ["PATH"], str(Path(sys.executable).parent)]),
    )


def register_plugins(scratch):
    """Gives the plugins in this folder the metadata of an installed package, which is how LocalStack finds them."""
    package = scratch / "plugins-0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: plugins\nVersion: 0\n")
    (package / "entry_points.txt").write_text(
        "[localstack.lambda.runtime_executor]\nprocess = process_executor:Plugin\n"
        "[localstack.hooks.on_infra_start]\nskip_snippets = macro_first:skip_snippets\n"
        "serve_change_set_template = change_set_template:serve_it\n"
        "judge_pins = pinned:judge_as_cloudformation_does\n"
    )


@contextmanager
def localstack(scratch):
    (port,) = free_ports(1)
    use_client_settings(scratch, port)
    register_plugins(scratch)
    architecture = {"x86_64": "x86_64", "aarch64": "arm64"}[platform.machine()]
    (runtime_emulator,) = ROOT.glob(f".tools/sam/lib/*/site-packages/samcli/local/rapid/aws-lambda-rie-{architecture}")
    settings = {
        "GATEWAY_LISTEN": f"{HOST}:{port}",
        # The default server ignores an IPv4 host, and listens on every interface.
        "GATEWAY_SERVER": "hypercorn",
        "LOCALSTACK_HOST": f"{HOST}:{port}",
        "SQS_ENDPOINT_STRATEGY": "path",
        "DNS_ADDRESS": "0",
        "DISABLE_EVENTS": "1",
        "SKIP_SSL_CERT_DOWNLOAD": "1",
        "OVERRIDE_IN_DOCKER": "0",
        "LEGACY_DOCKER_CLIENT": "1",
        "DOCKER_CMD": "false",
        "DOCKER_BRIDGE_IP": HOST,
        "CFN_VERBOSE_ERRORS": "1",
        "LAMBDA_RUNTIME_EXECUTOR": "process",
        "RUNTIME_EMULATOR": str(runtime_emulator),
        "PYTHONPATH": os.pathsep.join([str(HERE), str(ROOT / "tools"), str(scratch)]),
        "FILESYSTEM_ROOT": str(scratch),
        "XDG_CACHE_HOME": str(scratch),
        "TMPDIR": str(scratch),
    }
    with open(ROOT / ".tools/localstack.log", "w") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "localstack.runtime.main"],
            env=os.environ | settings,
            cwd=scratch,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        wait_for_port(port, process)
        yield
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(timeout=20)
        # The group is ours alone, and holds any runtime emulator that is still running.
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
