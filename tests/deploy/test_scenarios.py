"""Stacks deployed through the macro. Each test asks the services themselves what exists."""

import json
import os
import re

import pytest
from botocore.exceptions import ClientError
from emulator import ACCOUNT, REGION, ROOT
from stacks import TEMPLATES, Stack, assert_messages_are_still_there, aws, eventually, leave_messages, run


def queue_names(prefix):
    return sorted(url.rsplit("/", 1)[1] for url in aws("sqs").list_queues(QueueNamePrefix=prefix).get("QueueUrls", []))


def queue_arn(name):
    return f"arn:aws:sqs:{REGION}:{ACCOUNT}:{name}"


def ssm_values(path):
    found = aws("ssm").get_parameters_by_path(Path=path, Recursive=True)["Parameters"]
    return {parameter["Name"].removeprefix(f"{path}/"): parameter["Value"] for parameter in found}


def test_a_family_over_a_list_parameter():
    stack = Stack("family").deploy("queues.yaml", Names="orders, dead-letters,audit")
    assert queue_names("family-") == ["family-audit", "family-dead-letters", "family-orders"]
    assert sorted(stack.resources()) == ["QueuesAudit", "QueuesDeadLetters", "QueuesOrders"]
    in_order = ["family-orders", "family-dead-letters", "family-audit"]
    assert stack.outputs() == {"Arns": ",".join(map(queue_arn, in_order))}


def test_an_update_touches_only_the_items_that_changed():
    stack = Stack("update").deploy("queues.yaml", Names="first,middle,last")
    kept = [stack.resources()[name] for name in ("QueuesFirst", "QueuesLast")]
    leave_messages(kept)

    assert stack.plan("queues.yaml", Names="first,last,new") == {"QueuesNew": "Add", "QueuesMiddle": "Remove"}
    stack.apply()
    assert queue_names("update-") == ["update-first", "update-last", "update-new"]
    assert_messages_are_still_there(kept)


def test_a_hand_written_stack_adopts_a_family():
    stack = Stack("adopt").deploy("hand-written.yaml", Names="orders,refunds")
    before = stack.resources()
    leave_messages(before.values())

    assert stack.plan("adopted.yaml", Names="orders,refunds,audit") == {"AuditQueue": "Add"}
    stack.apply()
    after = stack.resources()
    assert after == before | {"AuditQueue": after["AuditQueue"]}
    assert len(queue_names("adopt-")) == 3
    assert_messages_are_still_there(before.values())


@pytest.mark.parametrize(
    "access, spliced", [("write", ["s3:PutObject", "s3:DeleteObject"]), ("read", ["s3:GetObjectTagging"])]
)
def test_an_if_is_spliced_into_a_policy(access, spliced):
    role = Stack(f"policy-{access}").deploy("policy.yaml", Access=access).resources()["Role"]
    (statement,) = aws("iam").get_role_policy(RoleName=role, PolicyName="objects")["PolicyDocument"]["Statement"]
    assert statement["Action"] == ["s3:GetObject", *spliced, "s3:ListBucket"]


def test_one_stack_exports_a_list_and_another_uses_it():
    vpc = Stack("export").deploy("export.yaml").resources()["Vpc"]
    found = aws("ec2").describe_subnets(Filters=[{"Name": "vpc-id", "Values": [vpc]}])["Subnets"]
    found.sort(key=lambda subnet: subnet["AvailabilityZone"])
    assert [subnet["CidrBlock"] for subnet in found] == ["10.0.0.0/24", "10.0.1.0/24", "10.0.2.0/24"]
    subnets = [subnet["SubnetId"] for subnet in found]

    policy = Stack("import").deploy("import.yaml").resources()["Policy"]
    (statement,) = aws("iam").get_policy_version(PolicyArn=policy, VersionId="v1")["PolicyVersion"]["Document"][
        "Statement"
    ]
    assert statement["Condition"] == {"StringEquals": {"ec2:SubnetID": subnets}}
    assert statement["Resource"] == [f"arn:aws:ec2:*:*:subnet/{subnet}" for subnet in subnets]
    assert ssm_values("/import") == {"second": subnets[1], "subnet-0": subnets[0], "subnet-1": subnets[1]}


def test_sam_builds_and_deploys_a_template_before_it_is_expanded(tmp_path):
    run("sam", "build", "--template-file", ROOT / "examples/sam-workers/template.yaml", cwd=tmp_path)
    assert (tmp_path / ".aws-sam/build/Worker/worker.py").is_file()
    capabilities = ["--capabilities", "CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"]
    run("sam", "deploy", "--stack-name", "workers", "--resolve-s3", *capabilities, cwd=tmp_path)

    resources = Stack("workers").resources()
    for suffix, job, memory, batch_size in [
        ("ResizeImage", "resize-image", 1024, 10),
        ("SendEmail", "send-email", 128, 1),
        ("SyncOrders", "sync-orders", 128, 10),
    ]:
        name = resources[f"Worker{suffix}"]
        function = aws("lambda").get_function_configuration(FunctionName=name)
        assert function["MemorySize"] == memory
        assert function["Environment"]["Variables"] == {"JOB": job, "LOG_LEVEL": "INFO"}
        (source,) = aws("lambda").list_event_source_mappings(FunctionName=name)["EventSourceMappings"]
        assert source["EventSourceArn"] == queue_arn(resources[f"Queue{suffix}"].rsplit("/", 1)[1])
        assert source["BatchSize"] == batch_size


def test_an_error_reaches_the_person_deploying():
    with pytest.raises((AssertionError, ClientError)) as refusal:
        Stack("faulty").plan("faulty.yaml")
    assert "ListExtensions failed with: Outputs.Arn.Value" in str(refusal.value)
    assert "did you mean `orders`?" in str(refusal.value)
    assert queue_names("faulty-") == []


def test_the_expansion_of_the_cli_gives_the_same_resources(tmp_path):
    def deployed(template):
        stack = Stack("fan-out").deploy(template, Names="orders,refunds")
        subscriptions = aws("sns").list_subscriptions_by_topic(TopicArn=stack.resources()["Topic"])["Subscriptions"]
        endpoints = sorted(subscription["Endpoint"] for subscription in subscriptions)
        found = sorted(stack.resources()), queue_names("fan-out-"), endpoints, stack.outputs()
        stack.delete()
        assert queue_names("fan-out-") == []
        return found

    expanded = tmp_path / "expanded.yaml"
    run(os.environ["CFN_LISTS"], "expand", TEMPLATES / "fan-out.yaml", "-p", "Names=orders,refunds", "-o", expanded)
    assert "Transform" not in expanded.read_text()

    queues = ["fan-out-orders", "fan-out-refunds"]
    arns = list(map(queue_arn, queues))
    logical_ids = ["QueuesOrders", "QueuesRefunds", "SubscriptionsOrders", "SubscriptionsRefunds", "Topic"]
    assert deployed("fan-out.yaml") == deployed(expanded) == (logical_ids, queues, arns, {"Arns": ",".join(arns)})


def test_the_smoke_test_builds_and_gives_the_outputs_in_its_comments(tmp_path):
    template = ROOT / "examples/smoke-test.yaml"
    run("sam", "build", "--template-file", template, cwd=tmp_path)
    expected = dict(re.findall(r"(\w+):\n +Value: .*# expect: (.*)", template.read_text()))
    assert Stack("smoke").deploy(template).outputs() == expected
    assert ssm_values("/smoke") == {"colour/red": "0:red", "colour/green": "1:green", "colour/blue": "2:blue"}


def test_the_function_logs_one_line_for_a_request(macro):
    def lines():
        # LocalStack writes to a function's default log group, whichever one it is given.
        group = f"/aws/lambda/{macro.resources()['Function']}"
        if not aws("logs").describe_log_groups(logGroupNamePrefix=group)["logGroups"]:
            return []
        events = aws("logs").filter_log_events(logGroupName=group)["events"]
        logged = [json.loads(event["message"]) for event in events if event["message"].startswith("{")]
        # Seven queues and the two entries of the pin.
        return [line for line in logged if line["resourcesOut"] == 9]

    Stack("logged").plan("queues.yaml", Names="a,b,c,d,e,f,g")
    (line,) = eventually(lines, bool)
    assert (line["outcome"], line["resourcesIn"]) == ("Success", 1)
