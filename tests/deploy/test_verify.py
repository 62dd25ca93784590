"""`make verify-aws`, on the emulator. This tests the command: its results here say nothing about AWS."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest
from account import PREFIX, Account
from botocore.exceptions import ClientError
from emulator import ROOT
from points import POINTS
from stacks import Stack, aws
from trials import ExpandsTo, Verdict, differences
from verify_aws import tried

COMMAND = [sys.executable, ROOT / "tools/verify/verify_aws.py"]


def what_exists():
    stacks = aws("cloudformation").list_stacks()["StackSummaries"]
    names = [stack["StackName"] for stack in stacks if stack["StackStatus"] != "DELETE_COMPLETE"]
    return sorted(names + [bucket["Name"] for bucket in aws("s3").list_buckets()["Buckets"]])


@pytest.fixture(autouse=True)
def leaves_the_account_as_it_was():
    before = what_exists()
    yield
    assert what_exists() == before


@pytest.fixture
def account():
    account = Account()
    yield account
    assert account.clean_up() == []


def point(title):
    (found,) = [point for point in POINTS if title in point.title]
    return found


def rows(table):
    cells = [re.split(r" \| ", line[2:-2]) for line in table.splitlines() if line.startswith("| ")][1:]
    return {title: (result, advice) for title, result, advice in cells}


def test_each_point_has_its_own_result_and_nothing_else_is_touched():
    neighbour = Stack(f"{PREFIX}of-someone-else").deploy("queues.yaml", Names="kept")
    done = subprocess.run(["make", "verify-aws"], cwd=ROOT, input="y\n", capture_output=True, text=True)
    assert list(neighbour.resources()) == ["QueuesKept"]
    neighbour.delete()
    print(done.stdout, done.stderr)

    results = rows(done.stdout)
    assert list(results) == [point.title for point in POINTS]
    assert results["A `Locals` section"] == ("passed", "")
    assert results["The macro's longest message arrives whole"] == ("passed", "")
    pin_points = [point(title).title for title in ("deploy` through", "an expansion through", "stops the creation")]
    assert [results[title] for title in pin_points] == [("passed", "")] * 3
    assert [result for title, result in results.items() if "module" in title.lower()] == [("passed", "")] * 5
    # The emulator sends a macro the parameter's name, and cannot reuse a template.
    result, advice = results[point("ReadSsm").title]
    assert result.startswith("FAILED: ") and "FromSsm" in result and advice.startswith("Leave `ReadSsm` out")
    assert results[point("previous template").title][0].startswith("NOT TRIED: ")
    assert done.returncode != 0
    assert re.search(r"account 000000000000, region eu-west-1.*Go ahead\?.*Deleted all", done.stderr, flags=re.DOTALL)


def test_it_succeeds_if_all_that_it_tries_passes():
    done = subprocess.run([*COMMAND, "--yes", "--only", "noecho"], capture_output=True, text=True)
    assert (done.returncode, [result for result, _ in rows(done.stdout).values()]) == (0, ["passed", "passed"])


@pytest.mark.parametrize("answer", ["", "\n", "no\n"])
def test_it_creates_nothing_unless_told_to(answer):
    before = aws("cloudformation").list_stacks()["StackSummaries"]
    done = subprocess.run(COMMAND, input=answer, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert aws("cloudformation").list_stacks()["StackSummaries"] == before


def test_it_stops_if_the_macro_is_not_there():
    done = subprocess.run([*COMMAND, "--yes", "--macro-name", "Missing"], capture_output=True, text=True)
    ((result, advice),) = rows(done.stdout).values()
    assert done.returncode == 1 and result.startswith("FAILED") and advice.startswith("Deploy the macro")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_it_cleans_up_when_it_is_stopped(ending):
    with subprocess.Popen([*COMMAND, "--yes"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "passed" in line)
        process.send_signal(ending)
        rest, messages = process.communicate()
    assert process.returncode == 1 and "Deleted all" in messages and POINTS[-1].title not in rest


def failing(code, message):
    def call(**_):
        raise ClientError({"Error": {"Code": code, "Message": message}}, "Operation")

    return call


def test_a_missing_permission_is_not_a_failed_point(account, monkeypatch):
    monkeypatch.setattr(account.s3, "put_object", failing("AccessDenied", "not for you"))
    verdict, seen = tried(point("inside `Locals`"), account, "ListExtensions")
    assert verdict is Verdict.NOT_TRIED and "not for you" in seen


def test_what_cannot_be_deleted_is_named_and_the_rest_goes(account, monkeypatch):
    tried(point("inside `Locals`"), account, "ListExtensions")
    with monkeypatch.context() as patch:
        patch.setattr(account.cloudformation, "delete_stack", failing("AccessDenied", "not for you"))
        (left,) = account.clean_up()
    assert left.startswith(f"the stack {account.prefix}-1: ") and account.prefix not in what_exists()


@pytest.mark.parametrize(
    "answer, verdict",
    [
        ("as the emulator does", Verdict.PASSED),
        ("No updates are to be performed.", Verdict.FAILED),
        ("Something else is wrong", Verdict.NOT_TRIED),
        (None, Verdict.FAILED),
    ],
)
def test_the_point_of_the_previous_template_passes_only_if_the_pin_stops_the_update(
    account, monkeypatch, answer, verdict
):
    """The emulator cannot reuse a template, so the processed one is sent, or another answer of AWS is put in."""
    update = account.cloudformation.update_stack

    def answering(UsePreviousTemplate, **request):
        assert UsePreviousTemplate and request["Parameters"] == [{"ParameterKey": "Names", "ParameterValue": "a,b"}]
        previous = account.processed(StackName=request["StackName"])
        previous.pop("Transform", None)
        if answer == "as the emulator does":
            return update(TemplateBody=json.dumps(previous), **request)
        if answer:
            failing("ValidationError", answer)()
        del previous["Conditions"]
        # The pin is gone. The emulator refuses an update that changes no resource.
        previous["Resources"] = dict.fromkeys(["ItemA", "Another"], previous["Resources"]["ItemA"])
        return update(TemplateBody=json.dumps(previous), **request)

    monkeypatch.setattr(account.cloudformation, "update_stack", answering)
    assert tried(point("previous template"), account, "ListExtensions")[0] is verdict


@pytest.mark.parametrize("point", [it for it in POINTS if isinstance(it.trial, ExpandsTo)], ids=lambda it: it.title)
def test_a_point_expects_what_the_macro_gives(point, tmp_path):
    """So that a failure on AWS is AWS's answer, and no slip in the point."""
    (tmp_path / "included.yaml").write_text(point.trial.included)
    (tmp_path / "template.yaml").write_text(point.template("ListExtensions").replace("FILE", "included.yaml"))
    resolved = ["--resolved", "FromSsm=eu-west-1"] if "ReadSsm" in point.settings else []
    command = [os.environ["CFN_LISTS"], "expand", tmp_path / "template.yaml", "--format", "json", *resolved]
    assert differences(point.trial.expected, json.loads(subprocess.check_output(command))) == []
