"""A LocalStack plugin that runs a function's `bootstrap` under AWS's Lambda runtime emulator, in place of Docker."""

import os
import platform
import subprocess
import tempfile
from pathlib import Path
from urllib.request import urlopen

from localstack.services.lambda_.invocation.lambda_models import InvocationResult
from localstack.services.lambda_.invocation.plugins import RuntimeExecutorPlugin
from localstack.services.lambda_.invocation.runtime_executor import RuntimeExecutor
from loopback import HOST, free_ports, wait_for_port


class ProcessExecutor(RuntimeExecutor):
    def start(self, env_vars):
        config = self.function_version.config
        self.port, api_port = free_ports(2)
        machine = {"x86_64": "x86_64", "arm64": "aarch64"}[config.architectures[0]]
        qemu = [] if machine == platform.machine() else [f"/usr/bin/qemu-{machine}", "-L", f"/usr/{machine}-linux-gnu"]
        with tempfile.NamedTemporaryFile(delete=False) as log:
            self.log = Path(log.name)
            self.process = subprocess.Popen(
                [
                    os.environ["RUNTIME_EMULATOR"],
                    *("--runtime-interface-emulator-address", f"{HOST}:{self.port}"),
                    *("--runtime-api-address", f"{HOST}:{api_port}"),
                    *qemu,
                    config.code.get_unzipped_code_location() / "bootstrap",
                ],
                env={name: str(value) for name, value in env_vars.items()},
                stdout=log,
                stderr=log,
            )
        wait_for_port(self.port, self.process)

    def invoke(self, payload):
        logged = len(self.get_logs())
        url = f"http://{HOST}:{self.port}/2015-03-31/functions/function/invocations"
        with urlopen(url, payload["payload"].encode(), timeout=60) as response:
            body = response.read()
        # The emulator answers a Lambda error with status 200 too.
        return InvocationResult(payload["invoke-id"], body, body.startswith(b'{"errorType"'), self.get_logs()[logged:])

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def get_logs(self):
        return self.log.read_text()

    def get_address(self):
        return HOST

    def get_endpoint_from_executor(self):
        return HOST

    def get_runtime_endpoint(self):
        return os.environ["AWS_ENDPOINT_URL"]

    @classmethod
    def prepare_version(cls, function_version):
        function_version.config.code.prepare_for_execution()

    @classmethod
    def cleanup_version(cls, function_version):
        pass


class Plugin(RuntimeExecutorPlugin):
    name = "process"

    def load(self):
        return ProcessExecutor
