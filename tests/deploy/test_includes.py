"""Templates with local files in `AWS::Include`, which `sam deploy` uploads.

LocalStack runs an include only under `Resources`, as the first test shows. So for the example, macro_first.py starts
LocalStack's routine for each include. That proves the upload and what the macro makes of the included text. It does not
prove that CloudFormation runs an include inside `Locals`.
"""

import json
import os

import pytest
from emulator import ROOT
from stacks import aws, run, sam_deploy

EXAMPLE = ROOT / "examples/two-stacks"


def include(location):
    return {"Fn::Transform": {"Name": "AWS::Include", "Parameters": {"Location": location}}}


def test_without_the_macro_localstack_includes_only_under_resources(tmp_path):
    """When this fails, LocalStack has caught up, and macro_first.py need not run includes."""
    files = {
        "plain.json": {"Resources": include("resources.json"), "Metadata": {"Shared": include("table.json")}},
        "resources.json": {"Jobs": {"Type": "AWS::SQS::Queue"}},
        "table.json": {"Size": 1},
    }
    for name, content in files.items():
        (tmp_path / name).write_text(json.dumps(content))

    stack = sam_deploy("plain.json", "plain-include", tmp_path)
    assert list(stack.resources()) == ["Jobs"]
    assert stack.processed()["Metadata"]["Shared"]["Fn::Transform"]["Parameters"]["Location"].startswith("s3://")


@pytest.mark.parametrize(
    "team, stage, backup, retention, timeouts",
    [
        ("orders", "dev", "never", "86400", {"Placed": "30", "Shipped": "120"}),
        ("billing", "prod", "daily", "1209600", {"Invoices": "900"}),
    ],
)
def test_two_stacks_share_their_settings_and_families(team, stage, backup, retention, timeouts, tmp_path):
    template = EXAMPLE / f"{team}.yaml"
    resources = sam_deploy(template, team, tmp_path).resources()
    expanded = json.loads(run(os.environ["CFN_LISTS"], "expand", template, "--no-pin", "--format", "json"))
    assert sorted(resources) == sorted(expanded["Resources"])

    def attributes(logical_id):
        return aws("sqs").get_queue_attributes(QueueUrl=resources[logical_id], AttributeNames=["All"])["Attributes"]

    for suffix, timeout in timeouts.items():
        queue = attributes(f"Queue{suffix}")
        assert (queue["MessageRetentionPeriod"], queue["VisibilityTimeout"]) == (retention, timeout)
        assert (
            json.loads(queue["RedrivePolicy"])["deadLetterTargetArn"] == attributes(f"DeadLetters{suffix}")["QueueArn"]
        )
        tags = aws("sqs").list_queue_tags(QueueUrl=resources[f"Queue{suffix}"])["Tags"]
        assert tags == {"Company": "example", "Backup": backup, "Stage": stage, "Team": team}
