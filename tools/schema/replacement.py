"""The table of which changes replace a resource, and of which resources hold data."""

from collections.abc import Iterator

from spec import Json, Spec, is_serverless

LEGEND = """\
Each resource type is followed by the properties whose change replaces it, with `?` where it only may.
`*` is any item of a list or value of a map; alone, it is any property. `stateful` marks a type that holds data."""

Path = tuple[str, ...]
# Whether a change at a path is sure to replace the resource.
Rules = dict[Path, bool]

ANY_CHANGE_MAY: Rules = {("*",): False}
# The provider's own code decides.
CUSTOM_RESOURCE = "AWS::CloudFormation::CustomResource"
# The schemas do not say what SAM makes of its types.
SAM_MAKES = {
    "AWS::Serverless::Application": "AWS::CloudFormation::Stack",
    "AWS::Serverless::SimpleTable": "AWS::DynamoDB::Table",
}


def spec_rules(spec: Spec, resource: Json) -> Rules:
    rules: Rules = {tuple(path): True for path in resource.get("additionalReplacementProperties", [])}

    def visit_record(record: Json, path: Path, inside: frozenset[str]) -> None:
        for name, definition in record["properties"].items():
            replaces = definition.get("causesReplacement", "no")
            if replaces != "no":
                rules[(*path, name)] = replaces == "yes"
            if replaces != "yes":
                visit_type(definition["type"], (*path, name), inside | {record["$id"]})

    def visit_type(written: Json, path: Path, inside: frozenset[str]) -> None:
        if "reference" in written and written["reference"]["$ref"] not in inside:
            visit_record(spec.records[written["reference"]["$ref"]], path, inside)
        if "element" in written:
            visit_type(written["element"], (*path, "*"), inside)
        for member in written.get("types", []):
            visit_type(member, path, inside)

    visit_record(resource, (), frozenset())
    return rules


def registry_rules(schema: Json) -> Rules:
    return {
        tuple(pointer.removeprefix("/properties/").split("/")): sure
        for key, sure in [("conditionalCreateOnlyProperties", False), ("createOnlyProperties", True)]
        for pointer in schema.get(key, [])
    }


def prefixes(path: Path) -> list[Path]:
    return [path[:length] for length in range(1, len(path) + 1)]


def merge(spec: Rules, registry: Rules) -> Rules:
    """Each source lacks rules that the other has, and the spec keeps some that AWS has since lifted, such as that
    for a bucket's `ObjectLockEnabled`. So a rule that the registry does not bear out is kept, as a `maybe`."""
    borne_out = {path: sure and any(prefix in registry for prefix in prefixes(path)) for path, sure in spec.items()}
    return {path: borne_out.get(path, False) or registry.get(path, False) for path in spec | registry}


def table(spec: Spec, registry: dict[str, Json]) -> Iterator[str]:
    for resource_type in sorted(spec.resources | registry):
        resource, schema = spec.resources.get(resource_type), registry.get(resource_type)
        if is_serverless(resource_type) or resource_type == CUSTOM_RESOURCE:
            rules = ANY_CHANGE_MAY
        elif resource and schema:
            rules = merge(spec_rules(spec, resource), registry_rules(schema))
        else:
            rules = spec_rules(spec, resource) if resource else registry_rules(registry[resource_type])
        made = spec.resources.get(SAM_MAKES.get(resource_type, resource_type), {})
        yield f"{resource_type} stateful" if made.get("isStateful") else resource_type
        for path, sure in sorted(rules.items()):
            if not any(prefix in rules and rules[prefix] >= sure for prefix in prefixes(path)[:-1]):
                yield f"  {'/'.join(path)}{'' if sure else '?'}"
