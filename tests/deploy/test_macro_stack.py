"""What `make deploy` builds and creates from template.yaml."""

import json

from emulator import ACCOUNT, REGION, ROOT
from stacks import aws, run


def test_sam_validates_the_template():
    assert "is a valid SAM Template" in run("sam", "validate", "--lint", "--template-file", "template.yaml")


def test_the_function_is_as_documented(macro):
    function = aws("lambda").get_function_configuration(FunctionName=macro.outputs()["FunctionArn"])
    assert (function["Runtime"], function["MemorySize"], function["Timeout"]) == ("provided.al2023", 128, 30)
    assert function["LoggingConfig"]["LogGroup"] == "/aws/lambda/cfn-lists"


def test_the_role_can_only_write_to_the_log_group(macro):
    iam, role = aws("iam"), macro.resources()["Role"]
    group = f"arn:aws:logs:{REGION}:{ACCOUNT}:log-group:/aws/lambda/cfn-lists:*"
    assert iam.list_attached_role_policies(RoleName=role)["AttachedPolicies"] == []
    (policy,) = iam.list_role_policies(RoleName=role)["PolicyNames"]
    assert iam.get_role_policy(RoleName=role, PolicyName=policy)["PolicyDocument"]["Statement"] == [
        {"Effect": "Allow", "Action": ["logs:CreateLogStream", "logs:PutLogEvents"], "Resource": group}
    ]


def test_the_package_is_one_binary_under_3_and_a_half_mb():
    (binary,) = (ROOT / ".aws-sam/build/Function").iterdir()
    assert binary.name == "bootstrap"
    assert binary.stat().st_size < 3_500_000


def test_the_lambda_is_built_without_the_dependencies_of_the_cli():
    (package,) = json.loads(run("cargo", "metadata", "--no-deps", "--format-version", "1"))["packages"]
    assert package["metadata"]["lambda"]["build"]["no_default_features"]
    of_the_cli = {feature.removeprefix("dep:") for feature in package["features"]["cli"]}
    tree = run("cargo", "tree", "--no-default-features", "--edges", "normal", "--prefix", "none")
    of_the_lambda = {line.split()[0] for line in tree.splitlines()}
    assert "clap" in of_the_cli
    assert "lambda_runtime" in of_the_lambda
    assert of_the_cli & of_the_lambda == set()
