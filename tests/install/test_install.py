"""Installs the CLI outside the checkout, from the packaged crate and from Git, and expands an example with it."""

import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Shared by the tests and kept between runs, so that the dependencies are compiled once.
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "install"


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_installs(folder, *source):
    run("cargo", "install", "--locked", "--root", folder, "--target-dir", TARGET, *source, cwd=folder)
    shutil.copy(ROOT / "examples/efs-mount-targets.yaml", folder)
    deployment = ["--region", "eu-west-1", "--account", "111122223333"]
    expansion = run(folder / "bin/cfn-lists", "expand", "efs-mount-targets.yaml", *deployment, cwd=folder)
    assert expansion == (ROOT / "examples/efs-mount-targets.expanded.yaml").read_text()


def test_from_the_packaged_crate(tmp_path):
    # Installing it is the verification.
    run("cargo", "package", "--locked", "--allow-dirty", "--no-verify", "--target-dir", tmp_path, cwd=ROOT)
    (crate,) = tmp_path.glob("package/*.crate")
    run("tar", "xzf", crate, cwd=tmp_path)
    assert_installs(tmp_path, "--path", tmp_path / crate.stem)


def test_from_git(tmp_path):
    """This installs the last commit, not the work tree."""
    assert_installs(tmp_path, "--git", ROOT.as_uri(), "cfn-lists")
