"""Installs the CLI from the packaged crate, from Git and through pre-commit. The last two take the last commit.

These builds are not optimised, which would take minutes and show nothing more.
"""

import re

from shell import ROOT, TARGET, Shell, tables

PRE_COMMIT = ROOT / ".tools/pre-commit/bin/pre-commit"


def assert_installs(shell, *source):
    shell.run("cargo", "install", "--locked", "--debug", "--root", shell.folder, "--target-dir", TARGET, *source)
    shell.assert_expands_the_example(shell.folder / "bin/cfn-lists")
    assert re.search(r"\d+\.\d+", shell.run(shell.folder / "bin/cfn-lists-lint", "--version"))


def test_from_the_packaged_crate(tmp_path):
    # Installing it is the verification.
    Shell(ROOT).run("cargo", "package", "--locked", "--allow-dirty", "--no-verify", "--target-dir", tmp_path)
    (crate,) = tmp_path.glob("package/*.crate")
    Shell(tmp_path).run("tar", "xzf", crate)
    assert_installs(Shell(tmp_path), "--path", tmp_path / crate.stem)


def test_from_git(tmp_path):
    assert_installs(Shell(tmp_path), "--git", ROOT.as_uri(), "cfn-lists")


def test_the_hooks_of_pre_commit(tmp_path):
    shell = Shell(tmp_path / "project", CARGO_TARGET_DIR=str(TARGET), MATURIN_PEP517_ARGS="--profile dev")
    (config,) = re.findall(r"repos:\n  - repo: URL.*?(?=```)", (ROOT / "docs/workflow.md").read_text(), flags=re.DOTALL)
    commit = Shell(ROOT).run("git", "rev-parse", "HEAD").strip()
    config = config.replace("URL_OF_THIS_REPOSITORY", ROOT.as_uri()).replace("COMMIT", commit)
    shell.write(".pre-commit-config.yaml", config + "      - id: cfn-lists-check\n")
    shell.write("settings.json", "{}")
    shell.run("git", "init")

    def verdicts(template, status):
        shell.write("templates/data.yaml", template)
        shell.run("git", "add", ".")
        printed = shell.run(PRE_COMMIT, "run", "--all-files", status=status)
        return dict(re.findall(r"^cfn-lists (\w+)\.+(\w+)$", printed, flags=re.MULTILINE)), printed

    assert verdicts(tables("orders"), 0)[0] == {"lint": "Passed", "check": "Passed"}
    # Only cfn-lint knows the values of a property.
    found, printed = verdicts(tables("orders", table_class="FREE"), 1)
    assert found == {"lint": "Failed", "check": "Passed"} and "templates/data.yaml:7:" in printed
    found, printed = verdicts(tables("orders", table_class="!Ref nmae"), 1)
    assert found == {"lint": "Failed", "check": "Failed"} and "nmae" in printed

    # This hook has the same environment, and takes checkov from PATH.
    shell.write(".pre-commit-config.yaml", config.replace("cfn-lists-lint", "cfn-lists-scan"))
    shell.put_on_path(ROOT / ".tools/bin")
    found, printed = verdicts(tables("orders"), 1)
    assert found == {"scan": "Failed"} and "CKV_AWS_28" in printed and "templates/data.yaml:" in printed
