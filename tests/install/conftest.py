import os
import shutil

import pytest
from shell import ROOT, Shell


@pytest.fixture(scope="session")
def wheel():
    (built,) = ROOT.glob(".tools/test-wheel/cfn_lists-*.whl")
    return built


@pytest.fixture(scope="module")
def without_rust(tmp_path_factory):
    """An empty folder, and a PATH with no Rust and no cfn-lint, though one folder may hold those and Git alike."""
    programs = tmp_path_factory.mktemp("programs")
    for folder in reversed(os.get_exec_path()):
        for name in os.listdir(folder) if os.path.isdir(folder) else []:
            if not name.startswith(("cargo", "rust", "cfn-l")):
                (programs / name).unlink(missing_ok=True)
                (programs / name).symlink_to(os.path.abspath(os.path.join(folder, name)))
    assert not any(shutil.which(name, path=programs) for name in ("cargo", "rustc", "cfn-lint", "cfn-lists"))
    return Shell(tmp_path_factory.mktemp("user"), PATH=str(programs))
