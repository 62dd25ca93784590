"""AWS's published resource schemas, from two pinned packages."""

import gzip
import hashlib
import json
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# The schemas, merged with their history and with SAM's, as the AWS CDK uses them.
SPEC_VERSION = "0.1.239"
SPEC_SHA256 = "417abc96266d791dea34ce8a6039e9a683c9d744b07c34d08165758c1e417d7b"
SPEC_CREDIT = f"@aws-cdk/aws-service-spec {SPEC_VERSION} (npm), by Amazon Web Services, under Apache-2.0"
# The schemas as the CloudFormation registry has them.
REGISTRY_VERSION = "1.64.0"
REGISTRY_SHA256 = "d6fcce9b2bc368c4fb35b1d055eb787b538c9187bd4e8cc418dd942bbf79fe13"
REGISTRY_CREDIT = f"cfn-lint {REGISTRY_VERSION} (PyPI), by Amazon Web Services, under MIT-0"

Json = dict[str, Any]


@dataclass(frozen=True)
class Spec:
    resources: dict[str, Json]
    """By resource type, in order."""
    records: dict[str, Json]
    """The types of nested properties, by the ID that refers to them."""


def is_serverless(resource_type: str) -> bool:
    return resource_type.startswith("AWS::Serverless::")


def fetch(archive: Path, sha256: str, command: list[str]) -> Path:
    if not archive.exists():
        archive.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(command, cwd=archive.parent, check=True)
    found = hashlib.sha256(archive.read_bytes()).hexdigest()
    if found != sha256:
        raise SystemExit(f"{archive} has the SHA-256 {found}: delete it, or update the pin in {__file__}")
    return archive


def load(cache: Path) -> Spec:
    command = ["npm", "pack", "--loglevel=error", f"@aws-cdk/aws-service-spec@{SPEC_VERSION}"]
    with tarfile.open(fetch(cache / f"aws-cdk-aws-service-spec-{SPEC_VERSION}.tgz", SPEC_SHA256, command)) as tar:
        database = tar.extractfile("package/db.json.gz")
        if database is None:
            raise SystemExit("the package has no database")
        tables = json.loads(gzip.decompress(database.read()))["schema"]
    resources = {resource["cloudFormationType"]: resource for resource in tables["resource"]["entities"]}
    records = {record["$id"]: record for record in tables["typeDefinition"]["entities"]}
    return Spec(dict(sorted(resources.items())), records)


def load_registry(cache: Path) -> dict[str, Json]:
    """The JSON Schema of each resource type of us-east-1."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", f"cfn-lint=={REGISTRY_VERSION}"]
    archive = fetch(cache / f"cfn_lint-{REGISTRY_VERSION}-py3-none-any.whl", REGISTRY_SHA256, command)
    with zipfile.ZipFile(archive) as wheel:
        files = json.loads(wheel.read("cfnlint/data/schemas/providers/us-east-1.json"))
        return {
            resource_type: json.loads(wheel.read(f"cfnlint/data/schemas/resources/{file}.json"))
            for resource_type, file in files.items()
        }
