import os
import shlex
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def workspace(tmp_path):
    """A repository that holds queues.yaml."""
    (tmp_path / "project/.git").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("queues.yaml"), tmp_path / "project")
    return tmp_path / "project"


@pytest.fixture
def environment(tmp_path):
    """An empty home, and a PATH with `cfn-lists` on it. The user's own settings and credentials are left out."""
    for folder in ("home", "bin"):
        (tmp_path / folder).mkdir()
    (tmp_path / "bin/cfn-lists").symlink_to(os.environ["CFN_LISTS"])
    editors = Path(__file__).parents[2] / ".tools/editors/bin"
    path = os.pathsep.join([str(tmp_path / "bin"), str(editors), os.defpath])
    # VS Code takes its PATH from a login shell.
    (tmp_path / "home/.profile").write_text(f"export PATH={shlex.quote(path)}\n")
    return {
        "HOME": str(tmp_path / "home"),
        "PATH": path,
        "SHELL": "/bin/sh",
        "LANG": "C.UTF-8",
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_ENDPOINT_URL": "http://127.0.0.1:9",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
