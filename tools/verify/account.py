"""The only code that calls AWS. All that it creates has one prefix, and `clean_up` deletes that and nothing else."""

import secrets
import time
from collections.abc import Callable
from typing import Any

import boto3  # type: ignore[import-not-found]
from botocore.exceptions import BotoCoreError, ClientError  # type: ignore[import-not-found]

PREFIX = "cfn-lists-verify-"
PATIENCE_SECONDS = 300
AWS_ERRORS: tuple[type[Exception], ...] = (BotoCoreError, ClientError, TimeoutError)

Json = dict[str, Any]


class Refused(Exception):
    """CloudFormation would not take a template. Unlike a missing permission, this says something about the template."""


def refusable(call: Callable[..., Json], **request: object) -> Json:
    try:
        return call(**request)
    except ClientError as error:
        if error.response["Error"]["Code"] == "ValidationError":
            raise Refused(error.response["Error"]["Message"]) from error
        raise


def settled(describe: Callable[[], Json], field: str, *also_pending: str) -> Json:
    deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.1
    while (found := describe())[field].endswith(("_PENDING", "_IN_PROGRESS", *also_pending)):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still {found[field]} after {PATIENCE_SECONDS} s")
        time.sleep(pause := min(2 * pause, 3))
    return found


def listed(parameters: dict[str, str]) -> list[Json]:
    return [{"ParameterKey": name, "ParameterValue": value} for name, value in parameters.items()]


class Account:
    def __init__(self, profile: str | None = None, region: str | None = None) -> None:
        session = boto3.Session(profile_name=profile, region_name=region)
        self.cloudformation, self.s3 = session.client("cloudformation"), session.client("s3")
        self.region: str = session.region_name
        self.id: str = session.client("sts").get_caller_identity()["Account"]
        self.prefix = PREFIX + secrets.token_hex(6)
        # A name is noted before it is used, since a request may take effect though its answer never comes.
        self.stacks: list[str] = []
        self.files: list[str] = []

    def new_stack(self) -> str:
        self.stacks.append(f"{self.prefix}-{len(self.stacks) + 1}")
        return self.stacks[-1]

    def plan(self, stack: str, template: str, kind: str = "CREATE", **parameters: str) -> Json:
        """Makes a change set, and describes it. That runs the macro, and creates no resource."""
        change_set = refusable(
            self.cloudformation.create_change_set,
            StackName=stack,
            ChangeSetName=PREFIX + secrets.token_hex(6),
            ChangeSetType=kind,
            TemplateBody=template,
            Parameters=listed(parameters),
        )["Id"]
        found = settled(lambda: self.cloudformation.describe_change_set(ChangeSetName=change_set), "Status")
        if found["Status"] != "CREATE_COMPLETE":
            raise Refused(found.get("StatusReason", found["Status"]))
        return found

    def deploy(self, stack: str, template: str, kind: str = "CREATE", **parameters: str) -> list[str]:
        """Makes the calls that `aws cloudformation deploy` makes, and gives the logical IDs that then exist."""
        if kind == "UPDATE":
            refusable(self.cloudformation.get_template_summary, StackName=stack)
        change_set = self.plan(stack, template, kind, **parameters)["ChangeSetId"]
        self.cloudformation.execute_change_set(ChangeSetName=change_set)
        # Until the change set starts, the stack still has the status that the last one left.
        settled(
            lambda: self.cloudformation.describe_change_set(ChangeSetName=change_set), "ExecutionStatus", "AVAILABLE"
        )
        self.wait_for(stack, f"{kind}_COMPLETE")
        resources = self.cloudformation.describe_stack_resources(StackName=stack)["StackResources"]
        return sorted(resource["LogicalResourceId"] for resource in resources)

    def summarise(self, template: str) -> None:
        """The console does this with a template before it asks for the parameters."""
        refusable(self.cloudformation.get_template_summary, TemplateBody=template)

    def processed(self, **stack_or_change_set: str) -> Json:
        return dict(self.cloudformation.get_template(TemplateStage="Processed", **stack_or_change_set)["TemplateBody"])

    def create(self, stack: str, template: str) -> dict[str, str]:
        """Creates the stack, and gives its outputs."""
        request = {"StackName": stack, "TemplateBody": template, "Capabilities": ["CAPABILITY_AUTO_EXPAND"]}
        refusable(self.cloudformation.create_stack, **request)
        outputs = self.wait_for(stack, "CREATE_COMPLETE").get("Outputs", [])
        return {output["OutputKey"]: output["OutputValue"] for output in outputs}

    def update_with_previous_template(self, stack: str, **parameters: str) -> None:
        refusable(
            self.cloudformation.update_stack,
            StackName=stack,
            UsePreviousTemplate=True,
            Parameters=listed(parameters),
            Capabilities=["CAPABILITY_AUTO_EXPAND"],
        )
        self.wait_for(stack, "UPDATE_COMPLETE")

    def describe(self, stack: str) -> Json:
        return dict(self.cloudformation.describe_stacks(StackName=stack)["Stacks"][0])

    def wait_for(self, stack: str, status: str) -> Json:
        found = settled(lambda: self.describe(stack), "StackStatus")
        if found["StackStatus"] != status:
            events = self.cloudformation.describe_stack_events(StackName=stack)["StackEvents"]
            reasons = dict.fromkeys(event.get("ResourceStatusReason") for event in reversed(events))
            reasons.pop("User Initiated", None)
            raise Refused("; ".join(filter(None, reasons)) or found["StackStatus"])
        return found

    def upload(self, text: str) -> str:
        """Puts a file in a private bucket, which the first one creates, and gives its address."""
        self.files.append(f"{len(self.files) + 1}.yaml")
        if len(self.files) == 1:
            # S3 refuses the name of its first region as a constraint.
            place = {"CreateBucketConfiguration": {"LocationConstraint": self.region}}
            self.s3.create_bucket(Bucket=self.prefix, **({} if self.region == "us-east-1" else place))
        self.s3.put_object(Bucket=self.prefix, Key=self.files[-1], Body=text.encode())
        return f"s3://{self.prefix}/{self.files[-1]}"

    def clean_up(self) -> list[str]:
        """Goes on after a failure, and gives each thing that may be left, with the reason."""
        left = []

        def attempt(what: str, step: Callable[..., object], *arguments: str) -> bool:
            try:
                step(*arguments)
            except AWS_ERRORS as error:
                left.append(f"{what}: {error}")
                return False
            return True

        deleting = [stack for stack in self.stacks if attempt(f"the stack {stack}", self.start_deleting, stack)]
        if self.files:
            attempt(f"the bucket {self.prefix}", self.delete_bucket)
        for stack in deleting:
            attempt(f"the stack {stack}", self.wait_until_gone, stack)
        return left

    def start_deleting(self, stack: str) -> None:
        try:
            refusable(self.cloudformation.delete_stack, StackName=stack)
        except Refused:
            # A stack cannot be deleted in the middle of an update.
            settled(lambda: self.describe(stack), "StackStatus")
            self.cloudformation.delete_stack(StackName=stack)

    def wait_until_gone(self, stack: str) -> None:
        delay = {"Delay": 2, "MaxAttempts": PATIENCE_SECONDS // 2}
        self.cloudformation.get_waiter("stack_delete_complete").wait(StackName=stack, WaiterConfig=delay)

    def delete_bucket(self) -> None:
        try:
            for key in self.files:
                self.s3.delete_object(Bucket=self.prefix, Key=key)
            self.s3.delete_bucket(Bucket=self.prefix)
        except ClientError as error:
            if error.response["Error"]["Code"] != "NoSuchBucket":
                raise
