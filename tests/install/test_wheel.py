"""Follows docs/workflow.md with no Rust on PATH: installs the wheel as it says, and runs every command and setting."""

import json
import re
import shlex
import shutil
import sys
import textwrap
import zipfile

import pytest
from shell import ROOT, tables

PAGE = (ROOT / "docs/workflow.md").read_text()


def blocks(kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", PAGE, flags=re.DOTALL | re.MULTILINE)


INSTALL, AT_A_COMMIT, AGAINST_MAIN = blocks("sh")
EXTRA = "Parameters: {Extra: {Type: String, Default: scratch}}\n"


@pytest.fixture(scope="module")
def installed(without_rust, wheel):
    """A repository whose `origin/main` has two templates and two environments, with the wheel installed as the page says."""
    shell = without_rust
    shell.write("templates/data.yaml", tables("orders, refunds"))
    shell.write("templates/prüfung.yaml", EXTRA + tables("audit, !Sub '${Extra}'"))
    shell.write("environments/dev.yaml", "Extra: scratch\n")
    shell.write("environments/prod.yaml", "Extra: ledger\n")
    shell.write(".gitignore", ".venv\nvendor\n")
    shell.script("git init; git add .; git commit -m Start; git update-ref refs/remotes/origin/main HEAD")
    shell.script(f"WHEEL={shlex.quote(str(wheel))}\n{INSTALL}")
    shell.path_outside_the_environment = shell.settings["PATH"]
    shell.put_on_path(shell.folder / ".venv/bin")
    return shell


@pytest.fixture
def shell(installed):
    yield installed
    installed.script("git reset --hard origin/main; git clean -fd; rm -f .git/hooks/pre-commit")


def test_the_wheel_holds_the_cli_and_its_licence_and_not_the_lambda(wheel):
    sizes = {file.filename.rsplit("/", 1)[1]: file.file_size for file in zipfile.ZipFile(wheel).infolist()}
    assert {"cfn-lists", "LICENSE", "NOTICE"} <= sizes.keys() and "cfn-lists-lambda" not in sizes
    assert sizes["cfn-lists-lint"] < sizes["cfn-lists"] / 4


def test_expand(shell):
    shell.assert_expands_the_example("cfn-lists")


def test_lint_finds_the_cfn_lint_of_an_environment_that_is_not_active(shell):
    shell.write("templates/data.yaml", tables("orders", table_class="FREE"))
    outside = ["env", f"PATH={shell.path_outside_the_environment}", ".venv/bin/cfn-lists"]
    assert "E3030" in shell.run(*outside, "lint", "--format", "parseable", "templates/data.yaml", status=2)


def test_fold_and_diff(shell):
    shell.write("templates/data.yaml", tables("orders, refunds, payments, returns"))
    shell.run("cfn-lists", "expand", "templates/data.yaml", "-o", "written-out.yaml")
    folded = shell.run("cfn-lists", "fold", "written-out.yaml")
    assert folded.count("AWS::DynamoDB::Table") == 1
    shell.write("folded.yaml", folded)
    assert "No changes" in shell.run("cfn-lists", "diff", "written-out.yaml", "folded.yaml", "--fail-on", "difference")


def test_bundle(shell):
    shell.run("cfn-lists", "bundle", ROOT / "examples/modules/payments.yaml", "-o", "bundled.yaml")
    bundled = (shell.folder / "bundled.yaml").read_text()
    assert "Module::Worker" in bundled and "AWS::Include" not in bundled
    assert (
        shell.run("cfn-lists", "expand", "bundled.yaml")
        == (ROOT / "examples/modules/payments.expanded.yaml").read_text()
    )


def test_scan(shell):
    shell.write("rules.guard", "Resources.*.Properties.TableClass == 'STANDARD'\n")
    guard = [ROOT / ".tools/bin/cfn-guard", *"validate -d {} -r rules.guard --structured -S none -o sarif".split()]
    scan = ["cfn-lists", "scan", "--format", "parseable", "templates/data.yaml", "--", *guard]
    shell.run(*scan)
    shell.write("templates/data.yaml", tables("orders", table_class="STANDARD_INFREQUENT_ACCESS"))
    assert shell.run(*scan, status=2).startswith("templates/data.yaml:7:")


def test_server(shell):
    document = {"uri": (shell.folder / "templates/data.yaml").as_uri()}
    opened = {**document, "languageId": "yaml", "version": 1, "text": tables("orders, unsaved")}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}, "initializationOptions": {"cfnLint": False}}},
        {"method": "initialized", "params": {}},
        {"method": "textDocument/didOpen", "params": {"textDocument": opened}},
        {"id": 2, "method": "cfnLists/preview", "params": {"textDocument": document}},
        {"id": 3, "method": "shutdown"},
        {"method": "exit"},
    ]
    bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in messages]
    session = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    assert "TableUnsaved:" in shell.run("cfn-lists", "server", stdin=session)


def test_cfn_lists_lint_takes_the_call_of_the_extension_of_aws(shell):
    shell.write("templates/data.yaml", tables("orders", table_class="FREE"))
    outside = ["env", f"PATH={shell.path_outside_the_environment}", ".venv/bin/cfn-lists-lint"]
    printed = shell.run(*outside, "--format", "json", "--include-checks", "I", "templates/data.yaml", status=10)
    assert [each["Rule"]["Id"] for each in json.loads(printed) if each["Level"] == "Error"] == ["E3030"]


def test_the_call_of_vs_code(shell):
    (settings,) = blocks("json")
    shell.write("templates/data.yaml", tables("orders, refunds", table_class="FREE"))
    program = json.loads(settings)["cfnLint.path"].split()
    assert re.search(r"\d+\.\d+", shell.run(*program, "--version"))
    printed = shell.run(*program, "--format", "json", "--", "templates/data.yaml", status=2)
    assert [(each["Rule"]["Id"], each["Location"]["Start"]["LineNumber"]) for each in json.loads(printed)] == [
        ("E3030", 7)
    ]


def test_the_call_of_neovim(shell):
    (settings,) = blocks("lua")
    program = re.search(r'cmd = "(.*)"\n.*args, 1, "(.*)"', settings).groups()
    template = tables("orders", table_class="FREE")
    shell.write("templates/data.yaml", template)
    # Some releases of the plug-in name the file, and others send it.
    for file in (["templates/data.yaml"], []):
        printed = shell.run(*program, "--format", "parseable", *file, stdin=template, status=2)
        assert re.fullmatch(r"[^:]+:7:\d+:7:\d+:E3030:.*\n+", printed)


def test_pre_commit_with_the_installed_wheel(shell):
    shell.write(".pre-commit-config.yaml", blocks("yaml pre-commit")[0])
    shell.run("git", "add", ".")
    assert "Passed" in shell.script(f'PATH="$PATH:{ROOT}/.tools/pre-commit/bin"\n{AT_A_COMMIT}')
    shell.write("templates/data.yaml", tables("orders", table_class="FREE"))
    assert "E3030" in shell.script("git commit -am Break 2>&1", status=1)


def test_a_branch_against_main(shell):
    shell.write("templates/data.yaml", tables("orders, refunds, returns"))
    assert "TableReturns" in shell.script(AGAINST_MAIN)


def step(name):
    """The script of one step of the workflow."""
    (workflow,) = blocks("yaml workflow")
    return textwrap.dedent(re.search(rf"- name: {name}\n(?:.*\n)*? {{8}}run: \|\n((?: {{10}}.*\n)+)", workflow)[1])


def test_the_workflow_is_valid_and_lints(shell, wheel):
    (workflow,) = blocks("yaml workflow")
    assert shell.run(ROOT / ".tools/actionlint/bin/actionlint", "-", stdin=workflow) == ""
    (shell.folder / "vendor").mkdir(exist_ok=True)
    shutil.copy(wheel, shell.folder / "vendor")
    shell.script(step("Lint"))
    shell.write("templates/data.yaml", tables("orders", table_class="FREE"))
    assert "E3030" in shell.script(step("Lint"), status=2)


@pytest.mark.parametrize(
    "edit, status, named",
    [
        ("sed -i.old s/refunds/refunds,returns/ templates/data.yaml", 0, "TableReturns"),
        ("sed -i.old 's/, refunds//' templates/data.yaml", 3, "TableRefunds"),
        ("git rm templates/prüfung.yaml", 3, "TableAudit"),
        ("echo 'Extra: cache' > environments/prod.yaml", 3, "TableLedger"),
        ("mkdir templates/shared; echo 'Team: shop' > templates/shared/tags.yaml; git add .", 0, "No changes"),
    ],
)
def test_the_gate_of_a_pull_request(shell, edit, status, named):
    shell.script(f"{edit}; git commit -am Change")
    shell.script(f"GITHUB_BASE_REF=main\n{step('Gate')}", status=status)
    assert named in (shell.folder / "diff.md").read_text()


def test_the_workflow_scans(shell):
    printed = shell.script(f'PATH="$PATH:{ROOT}/.tools/checkov/bin"\n{step("Scan")}', status=2)
    assert "CKV_AWS_28" in printed and "templates/data.yaml:3:" in printed


def test_the_workflow_keeps_one_comment_of_its_own(shell):
    # A stand-in for `gh api`, which lists the comments through the query, or prints the request to write one.
    shell.write("query.py", "import jq, sys; print(jq.compile(sys.argv[1]).input_text(sys.stdin.read()).text())")
    query = f'{shlex.quote(sys.executable)} query.py "$5" < comments.json'
    gh = f'gh() {{ if [ "$2" = --paginate ]; then {query}; else echo "$@"; fi; }}'

    def comment_beside(comments):
        listed = [{"id": number, "user": {"type": kind}, "body": body} for number, kind, body in comments]
        shell.write("comments.json", json.dumps(listed))
        shell.write("diff.md", "Passes.\n")
        return shell.script(f"GITHUB_REPOSITORY=shop/stacks NUMBER=7\n{gh}\n{step('Comment')}")

    coverage = (2, "Bot", "Coverage is up.")
    assert comment_beside([coverage]) == "api repos/shop/stacks/issues/7/comments -F body=@diff.md\n"
    posted = (shell.folder / "diff.md").read_text()
    edit = comment_beside([(1, "Bot", posted), coverage, (3, "User", posted)])
    assert edit == "api -X PATCH repos/shop/stacks/issues/comments/1 -F body=@diff.md\n"
