"""Where LocalStack differs from CloudFormation, shown by templates that do not use the macro.

When one of these fails, LocalStack has caught up, and a scenario can assert more.
"""

import pytest
from botocore.exceptions import ClientError
from stacks import TEMPLATES, Stack, aws


def test_it_resolves_references_before_transforms_run():
    """This is why macro_first.py exists."""
    with pytest.raises(ClientError, match=r"Unresolved resource dependencies \[ServerlessRestApi\]"):
        Stack("plain-sam").plan("plain-sam.yaml")


def test_it_refuses_an_attribute_of_a_resource_that_is_not_created_but_not_a_ref(tmp_path):
    """This is the first reason for pinned.py. AWS is recorded to refuse the `Ref`."""
    assert Stack("plain-ref").plan("plain-conditional.yaml") == {"Holder": "Add"}

    text = (TEMPLATES / "plain-conditional.yaml").read_text()
    (tmp_path / "attribute.yaml").write_text(text.replace("!Ref Absent", "!GetAtt Absent.TopicName"))
    with pytest.raises(ClientError, match=r"Unresolved resource dependencies \[Absent\]"):
        Stack("plain-attribute").plan(tmp_path / "attribute.yaml")


def test_it_cannot_update_or_delete_a_stack_that_joins_a_list_parameter():
    """This is the second reason for pinned.py."""
    stack = Stack("plain-join").deploy("plain-join.yaml", Names="a,b")
    with pytest.raises(ClientError, match="Invalid arguments list definition for Fn::Join"):
        stack.plan("plain-join.yaml", Names="a")
    with pytest.raises(ClientError, match="Invalid arguments list definition for Fn::Join"):
        stack.delete()


def test_it_cannot_reuse_a_template():
    """So the tests send the processed template again, which is what CloudFormation is documented to reuse."""
    Stack("plain-previous").deploy("plain-join.yaml", Names="a,b")
    with pytest.raises(ClientError, match="Specify exactly one of"):
        aws("cloudformation").update_stack(StackName="plain-previous", UsePreviousTemplate=True)


def test_it_counts_a_number_that_becomes_text_as_a_change(tmp_path):
    """A module's `Number` parameter gives text, as any `Ref` does. So the stack that adopts one has text already."""
    text = (TEMPLATES / "hand-written.yaml").read_text()
    (tmp_path / "quoted.yaml").write_text(text.replace("45", '"45"', 1))
    stack = Stack("plain-number").deploy("hand-written.yaml", Names="unused")
    assert stack.plan(tmp_path / "quoted.yaml", Names="unused") == {"OrdersQueue": "Modify"}
