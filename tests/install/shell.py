"""Runs commands as a user would, outside the checkout, with settings that reach no AWS account and no Git identity."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Shared by the builds from source, and kept between runs, so that the dependencies are compiled once.
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "install"
EXAMPLE = ROOT / "examples/efs-mount-targets.yaml"
SETTINGS = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_ENDPOINT_URL": "http://127.0.0.1:9",
    "AWS_EC2_METADATA_DISABLED": "true",
    "CKV_SKIP_PACKAGE_UPDATE_CHECK": "true",
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{role}_{part}": "test" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")},
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
}


def tables(names, table_class="STANDARD"):
    return f"""\
Transform: ListExtensions
Resources:
  Table:
    Map: {{name: [{names}]}}
    Type: AWS::DynamoDB::Table
    Properties:
      TableClass: {table_class}
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{{AttributeName: id, AttributeType: S}}]
      KeySchema: [{{AttributeName: id, KeyType: HASH}}]
"""


class Shell:
    def __init__(self, folder, **settings):
        self.folder = folder
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("AWS_", "GIT_"))}
        self.settings = inherited | SETTINGS | {"PRE_COMMIT_HOME": str(folder.parent / "pre-commit")} | settings

    def run(self, *command, status=0, stdin=""):
        """Gives the standard output of a command that must end with that status."""
        done = subprocess.run(command, cwd=self.folder, env=self.settings, input=stdin, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def script(self, text, status=0):
        return self.run("bash", "-e", "-c", text, status=status)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def put_on_path(self, folder):
        self.settings["PATH"] = os.pathsep.join([str(folder), self.settings["PATH"]])

    def assert_expands_the_example(self, program):
        expansion = self.run(program, "expand", EXAMPLE, "--region", "eu-west-1", "--account", "111122223333")
        assert expansion == EXAMPLE.with_suffix(".expanded.yaml").read_text()
