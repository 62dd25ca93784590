"""Prints the places from which a packager uploads a local file, as lines of src/aws/uploads.txt.

Usage: uploads.py sam|aws, run by the Python of that packager's environment. It asks the packager's own classes.
"""

import sys
from importlib import import_module
from inspect import signature
from typing import Any

# SAM searches a GraphQL API for `CodeUri` at any depth. Its schema has one only in these places.
GRAPHQL_CODE = ["Functions.*.CodeUri", "Resolvers.*.*.CodeUri"]


def exporters(packager: str) -> tuple[list[Any], list[Any]]:
    """The classes that upload a file for a resource, and those that do so for the template's `Metadata`."""
    module = {"sam": "samcli.lib.package", "aws": "awscli.customizations.cloudformation"}[packager]
    exporter = import_module(f"{module}.artifact_exporter")
    parameters = signature(exporter.Template).parameters
    resources, metadata = (list(parameters[f"{name}_to_export"].default) for name in ("resources", "metadata"))
    if packager == "aws":
        return resources, metadata
    # The rest push images, which have names and no paths.
    files = [resource for resource in resources if issubclass(resource, exporter.ResourceZip)]
    return files, [each for spec in metadata for each in spec.exporters]


def main() -> None:
    resources, metadata = exporters(sys.argv[1])
    for resource in resources:
        is_searched = (resource.RESOURCE_TYPE, resource.PROPERTY_NAME) == ("AWS::Serverless::GraphQLApi", "CodeUri")
        for path in GRAPHQL_CODE if is_searched else [resource.PROPERTY_NAME]:
            print(f"{resource.RESOURCE_TYPE} Properties.{path}")
    for entry in metadata:
        print(entry.RESOURCE_TYPE, entry.PROPERTY_NAME)


if __name__ == "__main__":
    main()
