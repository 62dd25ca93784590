"""AWS's published resource schemas, as the package @aws-cdk/aws-service-spec gathers them."""

import base64
import gzip
import hashlib
import json
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PACKAGE = "@aws-cdk/aws-service-spec"
VERSION = "0.1.239"
# What `npm view PACKAGE@VERSION dist.integrity` prints.
INTEGRITY = "sha512-U3adWvTH3q2UTBGjtc6Tx6ZSgvJ3GGuJcajI95EzfithDrWlBlxMN5rFu2A3drGD/UZXDaVN5i2L6qqTsTp1Ng=="

Json = dict[str, Any]


@dataclass(frozen=True)
class Spec:
    resources: dict[str, Json]
    """By resource type, in order."""
    records: dict[str, Json]
    """The types of nested properties, by the ID that refers to them."""


def is_serverless(resource_type: str) -> bool:
    return resource_type.startswith("AWS::Serverless::")


def load(cache: Path) -> Spec:
    archive = cache / f"aws-cdk-aws-service-spec-{VERSION}.tgz"
    if not archive.exists():
        cache.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "pack", "--loglevel=error", f"{PACKAGE}@{VERSION}"], cwd=cache, check=True)
    digest = base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode()
    if f"sha512-{digest}" != INTEGRITY:
        raise SystemExit(f"{archive} does not match INTEGRITY in {__file__}: delete it, or update the pin")
    with tarfile.open(archive) as tar:
        database = tar.extractfile("package/db.json.gz")
        if database is None:
            raise SystemExit(f"{archive} has no database")
        tables = json.load(gzip.open(database))["schema"]
    resources = {resource["cloudFormationType"]: resource for resource in tables["resource"]["entities"]}
    records = {record["$id"]: record for record in tables["typeDefinition"]["entities"]}
    return Spec(dict(sorted(resources.items())), records)
