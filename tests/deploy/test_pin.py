"""The pin lets a correct deployment through and leaves nothing in the stack, and it refuses any other.

LocalStack evaluates the pin's conditions, but the refusal of a `Ref` to an absent resource is added by pinned.py.
"""

import json
import os

import pytest
from botocore.exceptions import ClientError
from stacks import TEMPLATES, Stack, aws, run, sam_deploy

PIN = "ListExtensionsPin"
REFUSAL = rf"Unresolved resource dependencies \[{PIN}\w*Names\w*Stage\w*ExpandTheOriginalTemplateAgain\]"
FIXED = {"Names": "orders,refunds", "Stage": "prod"}
OTHER_VALUES = [{"Stage": "dev"}, {"Names": "orders"}, {"Names": "refunds,orders"}]


def pin_of(stack):
    return [name for name in stack.processed()["Resources"] if name.startswith(PIN)]


def expansion(folder, *flags):
    given = [f"-p{name}={value}" for name, value in FIXED.items()]
    run(os.environ["CFN_LISTS"], "expand", TEMPLATES / "staged.yaml", *given, *flags, "-o", folder / "expanded.yaml")
    return folder / "expanded.yaml"


def test_a_stack_is_created_and_updated_through_the_macro_with_no_extra_resource():
    stack = Stack("pin-macro").deploy("staged.yaml", Names="orders, refunds", Stage="dev")
    assert len(pin_of(stack)) == 2
    assert sorted(stack.resources()) == ["QueuesOrders", "QueuesRefunds", "Setting"]

    assert stack.plan("staged.yaml", Names="audit,orders", Stage="dev") == {
        "QueuesAudit": "Add",
        "QueuesRefunds": "Remove",
    }
    stack.apply()
    assert sorted(stack.resources()) == ["QueuesAudit", "QueuesOrders", "Setting"]


def test_so_is_one_with_sam(tmp_path):
    for names, expected in [("mail", ["JobMail", "JobMailRole"]), ("pdf", ["JobPdf", "JobPdfRole"])]:
        stack = sam_deploy(TEMPLATES / "sam-functions.yaml", "pin-sam", tmp_path, Names=names)
        assert len(pin_of(stack)) == 2
        assert sorted(stack.resources()) == expected


@pytest.mark.parametrize("other", OTHER_VALUES, ids=str)
def test_an_expansion_creates_nothing_with_another_value(other, tmp_path):
    with pytest.raises(ClientError, match=REFUSAL):
        Stack("pin-create").plan(expansion(tmp_path), **FIXED | other)
    assert "QueueUrls" not in aws("sqs").list_queues(QueueNamePrefix="pin-create")


def test_an_expansion_is_updated_with_any_value_but_another_fixed_one(tmp_path):
    expanded = expansion(tmp_path)
    stack = Stack("pin-update").deploy(expanded, **FIXED)
    before = stack.resources()
    assert sorted(before) == ["QueuesOrders", "QueuesRefunds", "Setting"]

    def timeout():
        return aws("ssm").get_parameter(Name="/pin-update/timeout")["Parameter"]["Value"]

    for other in OTHER_VALUES:
        with pytest.raises(ClientError, match=REFUSAL):
            stack.plan(expanded, **FIXED | other, Timeout="60")
    assert (stack.describe()["StackStatus"], stack.resources(), timeout()) == ("CREATE_COMPLETE", before, "30")

    stack.deploy(expanded, **FIXED, Timeout="60")
    assert (stack.resources(), timeout()) == (before, "60")


def test_the_previous_template_of_the_macro_refuses_a_changed_list(tmp_path):
    stack = Stack("pin-previous").deploy("staged.yaml", **FIXED)
    (tmp_path / "previous.json").write_text(json.dumps(stack.processed()))
    with pytest.raises(ClientError, match=REFUSAL):
        stack.plan(tmp_path / "previous.json", **FIXED | {"Names": "orders,refunds,audit"})


def test_without_the_pin_the_other_value_is_accepted_and_ignored(tmp_path):
    stack = Stack("pin-off").deploy(expansion(tmp_path, "--no-pin"), **FIXED | {"Names": "audit"})
    assert sorted(stack.resources()) == ["QueuesOrders", "QueuesRefunds", "Setting"]
