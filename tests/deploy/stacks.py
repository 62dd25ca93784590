"""Deploys stacks through change sets, as `aws cloudformation deploy` does."""

import subprocess
import time
import uuid
from functools import cache

import boto3
from emulator import HERE, ROOT

TEMPLATES = HERE / "templates"


@cache
def aws(service):
    return boto3.client(service)


def run(*command, cwd=ROOT):
    """Returns the standard output of a command that must succeed."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=1800, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def sam_deploy(template, name, cwd, *flags, **parameters):
    given = ["--parameter-overrides", *(f"{key}={value}" for key, value in parameters.items())] if parameters else []
    capabilities = ["--capabilities", "CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"]
    run("sam", "deploy", "-t", template, "--stack-name", name, "--resolve-s3", *capabilities, *given, *flags, cwd=cwd)
    return Stack(name)


def eventually(read, is_done):
    deadline = time.monotonic() + 120
    while not is_done(value := read()):
        assert time.monotonic() < deadline, f"still {value}"
        time.sleep(0.2)
    return value


def leave_messages(urls):
    for url in urls:
        aws("sqs").send_message(QueueUrl=url, MessageBody=url)


def assert_messages_are_still_there(urls):
    for url in urls:
        assert [message["Body"] for message in aws("sqs").receive_message(QueueUrl=url)["Messages"]] == [url]


class Stack:
    def __init__(self, name):
        self.name = name
        self.exists = False
        self.api = aws("cloudformation")

    def plan(self, template, **parameters):
        """Creates a change set, and returns its changes as {logical ID: action}."""
        self.change_set = self.api.create_change_set(
            StackName=self.name,
            ChangeSetName=f"change-{uuid.uuid4()}",
            ChangeSetType="UPDATE" if self.exists else "CREATE",
            TemplateBody=(TEMPLATES / template).read_text(),
            Parameters=[{"ParameterKey": name, "ParameterValue": value} for name, value in parameters.items()],
            Capabilities=["CAPABILITY_NAMED_IAM", "CAPABILITY_AUTO_EXPAND"],
        )["Id"]
        return self.changes()

    def changes(self):
        planned = eventually(
            lambda: self.api.describe_change_set(ChangeSetName=self.change_set),
            lambda planned: planned["Status"] in ("CREATE_COMPLETE", "FAILED"),
        )
        assert planned["Status"] == "CREATE_COMPLETE", planned.get("StatusReason")
        changes = [change["ResourceChange"] for change in planned["Changes"]]
        return {change["LogicalResourceId"]: change["Action"] for change in changes}

    def apply(self):
        self.api.execute_change_set(ChangeSetName=self.change_set)
        status = eventually(lambda: self.describe()["StackStatus"], lambda status: not status.endswith("IN_PROGRESS"))
        assert status == ("UPDATE_COMPLETE" if self.exists else "CREATE_COMPLETE"), self.reasons()
        self.exists = True

    def deploy(self, template, **parameters):
        self.plan(template, **parameters)
        self.apply()
        return self

    def delete(self):
        stack_id = self.describe()["StackId"]
        self.api.delete_stack(StackName=self.name)
        eventually(
            lambda: self.api.describe_stacks(StackName=stack_id)["Stacks"][0]["StackStatus"],
            lambda status: status == "DELETE_COMPLETE",
        )
        self.exists = False

    def describe(self):
        return self.api.describe_stacks(StackName=self.name)["Stacks"][0]

    def processed(self):
        """Without `Transform`, which LocalStack leaves in and CloudFormation does not."""
        template = self.api.get_template(StackName=self.name, TemplateStage="Processed")["TemplateBody"]
        return {section: body for section, body in template.items() if section != "Transform"}

    def outputs(self):
        return {output["OutputKey"]: output["OutputValue"] for output in self.describe()["Outputs"]}

    def resources(self):
        """{logical ID: physical ID}"""
        found = self.api.describe_stack_resources(StackName=self.name)["StackResources"]
        return {resource["LogicalResourceId"]: resource["PhysicalResourceId"] for resource in found}

    def reasons(self):
        events = self.api.describe_stack_events(StackName=self.name)["StackEvents"]
        return [event["ResourceStatusReason"] for event in events if event.get("ResourceStatusReason")]
