"""examples/modules through `sam deploy`, which uploads the module. macro_first.py runs the include under `Modules`."""

import json

from emulator import ROOT
from stacks import Stack, assert_messages_are_still_there, aws, leave_messages, sam_deploy

EXAMPLE = ROOT / "examples/modules"


def attributes(url):
    return aws("sqs").get_queue_attributes(QueueUrl=url, AttributeNames=["All"])["Attributes"]


def planned_by_sam(template, name, cwd):
    """Gives the stack, with the change set ready to run, and its changes."""
    stack = sam_deploy(template, name, cwd, "--no-execute-changeset")
    summaries = stack.api.list_change_sets(StackName=name)["Summaries"]
    stack.change_set, stack.exists = max(summaries, key=lambda each: each["CreationTime"])["ChangeSetId"], True
    return stack, stack.changes()


def test_each_instance_has_its_own_resources_and_the_stage_stays_live(tmp_path):
    stack = sam_deploy(EXAMPLE / "shipping.yaml", "shipping", tmp_path)
    resources = stack.resources()
    assert sorted(resources) == [
        "JobsCustomsDeadLetters",
        "JobsCustomsQueue",
        "JobsLabelsDeadLetters",
        "JobsLabelsQueue",
    ]
    arns = []
    for instance, timeout in [("JobsCustoms", "600"), ("JobsLabels", "60")]:
        queue, dead_letters = attributes(resources[f"{instance}Queue"]), attributes(resources[f"{instance}DeadLetters"])
        assert queue["VisibilityTimeout"] == timeout
        assert json.loads(queue["RedrivePolicy"])["deadLetterTargetArn"] == dead_letters["QueueArn"]
        arns.append(queue["QueueArn"])
    assert stack.outputs() == {"Arns": ",".join(arns)}

    # The expansion that was made for dev takes prod, since a module's condition fixes no parameter.
    (tmp_path / "expansion.json").write_text(json.dumps(stack.processed()))
    in_prod = Stack("shipping-prod").plan(tmp_path / "expansion.json", Stage="prod")
    assert sorted(in_prod) == sorted([*resources, "JobsCustomsAlarm", "JobsLabelsAlarm"])


def test_adopting_the_module_changes_no_resource(tmp_path):
    live = sam_deploy(EXAMPLE / "payments.before.yaml", "payments", tmp_path)
    resources, outputs = live.resources(), live.outputs()
    assert sorted(resources) == ["RefundAlarm", "RefundDLQ", "RefundQueue"]
    queues = [resources["RefundDLQ"], resources["RefundQueue"]]
    leave_messages(queues)

    stack, changes = planned_by_sam(EXAMPLE / "payments.yaml", "payments", tmp_path)
    assert changes == {}
    stack.apply()
    assert (stack.resources(), stack.outputs()) == (resources, outputs)
    assert_messages_are_still_there(queues)

    # What `LogicalIds` prevented.
    text = (EXAMPLE / "payments.yaml").read_text().replace("shared/", f"{EXAMPLE}/shared/")
    (tmp_path / "forgotten.yaml").write_text(
        "".join(line for line in text.splitlines(True) if "LogicalIds:" not in line)
    )
    _, changes = planned_by_sam("forgotten.yaml", "payments", tmp_path)
    assert changes == dict.fromkeys(resources, "Remove") | dict.fromkeys(
        ["RefundsAlarm", "RefundsDeadLetters", "RefundsQueue"], "Add"
    )
