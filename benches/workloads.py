"""The templates that must expand. Usage: workloads.py FOLDER, which writes those that are timed in process."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

OUTPUT_QUOTA = 1_000_000
TOPIC: Json = {"Type": "AWS::SNS::Topic"}


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def names(count: int, prefix: str = "N") -> list[str]:
    """Of one width, so that work grows with the count alone, and capitalised, so that every expander makes one ID."""
    return [f"{prefix}{index:05}" for index in range(count)]


def ref(name: str) -> Json:
    return {"Ref": name}


def sub(text: str) -> Json:
    return {"Fn::Sub": text}


def attribute(resource: str, name: str) -> Json:
    return {"Fn::GetAtt": [resource, name]}


def template(resources: Json, **sections: object) -> Json:
    return {"Transform": "ListExtensions", **sections, "Resources": resources}


def holding(value: object, **sections: object) -> Json:
    """A template whose one resource has the value as a property."""
    return template({"Holder": {"Type": "Custom::Holder", "Properties": {"Value": value}}}, **sections)


def queue(*variables: str) -> Json:
    return {
        "Type": "AWS::SQS::Queue",
        "Properties": {
            "QueueName": sub("-".join(["jobs", *(f"${{{variable}}}" for variable in variables)])),
            "MessageRetentionPeriod": 1209600,
            "SqsManagedSseEnabled": True,
            "Tags": [{"Key": variable, "Value": ref(variable)} for variable in variables],
        },
    }


def from_list() -> Json:
    return template({"Queue": {"Map": {"Name": names(500)}, **queue("Name")}})


def nested() -> Json:
    loops = [{"Team": names(25, "T")}, {"Name": names(20)}]
    return template({"Queue": {"Map": loops, "MapOptions": {"Key": sub("${Team}${Name}")}, **queue("Team", "Name")}})


def service(name: str, own: Callable[[str], str], prefixes: int = 16) -> Json:
    """Five resources of about 10 kB together. `own` spells a reference to one of them."""
    tags = [
        {"Key": "Stage", "Value": ref("Stage")},
        {"Key": "Stack", "Value": ref("AWS::StackName")},
        {"Key": "Service", "Value": sub(f"${{Stage}}-{name}")},
        *({"Key": f"example:{key}", "Value": f"platform-{key}"} for key in ("owner", "cost-centre", "tier", "data")),
    ]
    statements = [
        {
            "Sid": f"Prefix{index}",
            "Effect": "Allow",
            "Action": ["s3:GetObject", "s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload", "s3:ListBucket"],
            "Resource": [
                attribute(own("Bucket"), "Arn"),
                sub(f"${{{own('Bucket')}.Arn}}/{name}/part-{index}/*"),
                sub(f"arn:${{AWS::Partition}}:s3:::shared-${{AWS::AccountId}}-${{AWS::Region}}/part-{index}/*"),
            ],
            "Condition": {"StringEquals": {"aws:ResourceAccount": ref("AWS::AccountId")}},
        }
        for index in range(prefixes)
    ]
    trust = {"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}
    encryption = [{"ServerSideEncryptionByDefault": {"SSEAlgorithm": "aws:kms"}, "BucketKeyEnabled": True}]
    properties: Json = {
        "AWS::S3::Bucket": {
            "BucketEncryption": {"ServerSideEncryptionConfiguration": encryption},
            "VersioningConfiguration": {"Status": {"Fn::If": ["Production", "Enabled", "Suspended"]}},
        },
        "AWS::SQS::Queue": {"QueueName": sub(f"${{AWS::StackName}}-{name}"), "VisibilityTimeout": 180},
        "AWS::IAM::Role": {
            "AssumeRolePolicyDocument": {"Version": "2012-10-17", "Statement": [trust]},
            "Policies": [{"PolicyName": "data", "PolicyDocument": {"Version": "2012-10-17", "Statement": statements}}],
        },
        "AWS::Lambda::Function": {
            "Runtime": "python3.13",
            "Handler": "worker.handler",
            "Role": attribute(own("Role"), "Arn"),
            "MemorySize": {"Fn::If": ["Production", 1024, 256]},
            "Code": {"S3Bucket": {"Fn::ImportValue": "artifacts"}, "S3Key": sub(f"${{Stage}}/{name}.zip")},
            "Environment": {"Variables": {"BUCKET": ref(own("Bucket")), "QUEUE": ref(own("Queue"))}},
        },
        "AWS::CloudWatch::Alarm": {
            "Namespace": "AWS/Lambda",
            "MetricName": "Errors",
            "Dimensions": [{"Name": "FunctionName", "Value": ref(own("Function"))}],
            "ComparisonOperator": "GreaterThanThreshold",
            "Statistic": "Sum",
            "Period": 60,
            "EvaluationPeriods": 5,
            "Threshold": 0.5,
        },
    }
    return {
        kind.split("::")[-1]: {"Type": kind, "Properties": {**fields, "Tags": tags}}
        for kind, fields in properties.items()
    }


def staged(resources: Json) -> Json:
    return template(
        resources,
        Parameters={"Stage": {"Type": "String", "Default": "prod"}},
        Conditions={"Production": {"Fn::Equals": [ref("Stage"), "prod"]}},
    )


def plain(services: int = 100) -> Json:
    """500 resources and nearly 1 MB, with nothing to expand."""

    def written_out(name: str) -> Json:
        return {kind + name: body for kind, body in service(name, lambda kind: kind + name).items()}

    return staged({key: body for name in names(services) for key, body in written_out(name).items()})


def generated() -> Json:
    """What `plain` writes out, as five families."""
    bodies = service("${name}", lambda kind: f"{kind}.${{name}}")
    return staged({kind: {"Map": {"name": names(100)}, **body} for kind, body in bodies.items()})


def instances(services: int = 100) -> Json:
    """What `plain` writes out, as 100 instances of a module."""
    module = staged(service("${Name}", lambda kind: kind))
    module["Parameters"] = {"Name": {"Type": "String"}, "Stage": {"Type": "String"}}
    each = {"Map": {"name": names(services)}, "LogicalIds": sub("*${name}"), "Properties": {"Name": ref("name")}}
    stage = {"Stage": {"Type": "String", "Default": "prod"}}
    return template({"Service": {"Type": "Module::Service", **each}}, Parameters=stage, Modules={"Service": module})


def edited() -> Json:
    """A large template as one is written by hand: 100 families make 500 resources, in some 3,000 lines of YAML."""

    def families(team: str) -> Json:
        bodies = service(f"{team.lower()}-${{name}}", lambda kind: f"{team}{kind}.${{name}}", prefixes=1)
        return {team + kind: {"Map": {"name": ref("Names")}, **body} for kind, body in bodies.items()}

    resources = {key: body for team in names(20, "T") for key, body in families(team).items()}
    return {"Locals": {"Names": names(5, "n")}} | staged(resources)


def filled(item: object) -> Json:
    """As many copies of the item as the quota has room for."""
    return holding([item] * ((OUTPUT_QUOTA - 200) // (len(compact(item)) + 1)))


def mapped_to_the_quota() -> Json:
    return holding({"Fn::Map": [ref("number"), {"number": {"Fn::Range": 155_000}}]})


def referring(count: int) -> Json:
    """`count` resources in two families. A subscription refers to its topic, and both to their condition."""
    each = {"Map": {"name": ref("Names")}, "Condition": "Live.${name}"}
    subscription = {"TopicArn": ref("Topic.${name}"), "Protocol": "email", "Endpoint": sub("${name}@example.com")}
    return template(
        {"Topic": {**each, **TOPIC}, "Mail": {**each, "Type": "AWS::SNS::Subscription", "Properties": subscription}},
        Locals={"Names": names(count // 2)},
        Conditions={"Live": {"Map": each["Map"], "Fn::Equals": [ref("AWS::StackName"), ref("name")]}},
    )


def actions(items: object, **sections: object) -> Json:
    return template({"Alarm": {"Type": "AWS::CloudWatch::Alarm", "Properties": {"AlarmActions": items}}}, **sections)


def mapped(count: int) -> Json:
    return actions({"Fn::Map": [sub("topic-${name}"), {"name": names(count)}]})


def spliced(count: int) -> Json:
    """Each third of the items is written in place, comes from a short `Fn::Concat`, or is in a branch of `Fn::If`."""
    items: list[object] = []
    for group in range(count // 15):
        five = names(5, f"G{group:04}")
        items += [*five, {"Fn::Concat": [five]}, {"Fn::If": ["Live", five, []]}]
    return actions(items, Conditions={"Live": {"Fn::Equals": [ref("AWS::Region"), "eu-west-1"]}})


IN_PROCESS: dict[str, Callable[[], Json]] = {
    "list": from_list,
    "nested": nested,
    "plain": plain,
    "generated": generated,
    "instances": instances,
    "referring-50": lambda: referring(50),
    "referring-500": lambda: referring(500),
    "mapped-3000": lambda: mapped(3_000),
    "mapped-30000": lambda: mapped(30_000),
    "spliced-3000": lambda: spliced(3_000),
    "spliced-30000": lambda: spliced(30_000),
}


def write(folder: Path, name: str, text: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.json"
    path.write_text(text)
    return path


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for workload, make in IN_PROCESS.items():
        write(Path(sys.argv[1]), workload, compact(make()))
