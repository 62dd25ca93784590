"""The table of which changes replace a resource."""

import re
from collections.abc import Iterator

from spec import Json, PropertyPath, Spec, is_serverless

LEGEND = """\
Each resource type is followed by the properties whose change replaces it, with `?` where it only may.
`*` is any item of a list or value of a map; alone, it is any property.
`name` lists the properties in which no two live resources may all agree, the name itself first. `deletes-first` marks
a type whose replacement is created only after the old resource is gone."""

# Whether a change at a path is sure to replace the resource.
Rules = dict[PropertyPath, bool]

ANY_CHANGE_MAY: Rules = {("*",): False}
# The provider's own code decides.
CUSTOM_RESOURCE = "AWS::CloudFormation::CustomResource"
NAME_LIKE = re.compile(r"Name$|Identifier$")
# How the reference warns of a custom name, also where the resource's identifier is an ARN that holds the name.
NAME_WARNING = re.compile(r"updates that require replacement|must replace the resource", re.IGNORECASE)
# A new revision is made under the same name.
REVISED = "AWS::Batch::JobDefinition"


def spec_rules(spec: Spec, resource: Json) -> Rules:
    rules: Rules = {tuple(path): True for path in resource.get("additionalReplacementProperties", [])}

    def visit_record(record: Json, path: PropertyPath, inside: frozenset[str]) -> None:
        for name, definition in record["properties"].items():
            replaces = definition.get("causesReplacement", "no")
            if replaces != "no":
                rules[(*path, name)] = replaces == "yes"
            if replaces != "yes":
                visit_type(definition["type"], (*path, name), inside | {record["$id"]})

    def visit_type(written: Json, path: PropertyPath, inside: frozenset[str]) -> None:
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


def prefixes(path: PropertyPath) -> list[PropertyPath]:
    return [path[:length] for length in range(1, len(path) + 1)]


def merge(spec: Rules, registry: Rules) -> Rules:
    """Each source lacks rules that the other has, and the spec keeps some that AWS has since lifted, such as that
    for a bucket's `ObjectLockEnabled`. So a rule that the registry does not bear out is kept, as a `maybe`."""
    borne_out = {path: sure and any(prefix in registry for prefix in prefixes(path)) for path, sure in spec.items()}
    return {path: borne_out.get(path, False) or registry.get(path, False) for path in spec | registry}


def unique_name(resource: Json, schema: Json) -> list[str]:
    """The name that a template may give a resource, and then the properties that say within what it is unique."""
    identifier = schema.get("primaryIdentifier", [])
    names = [pointer.removeprefix("/properties/") for pointer in identifier]
    is_given = set(identifier).isdisjoint(schema.get("readOnlyProperties", [])) and "/" not in "".join(names)
    # Of a `RolePolicy`, `PolicyName` is its own and `RoleName` is not. `ReplicationGroupId` is a name in all but name.
    own = [name for name in names if schema["typeName"].endswith(re.sub(r"(Name|Identifier|Id)$", "", name))]
    if is_given and (own or any(NAME_LIKE.search(name) for name in names)):
        return sorted(names, key=lambda name: (name not in own, not NAME_LIKE.search(name)))
    properties = resource.get("properties", {})
    warned = [name for name, about in properties.items() if NAME_WARNING.search(about.get("documentation", ""))]
    return warned[:1] or name_in_arn(resource)


def name_in_arn(resource: Json) -> list[str]:
    """The name, if an ARN is made of nothing else but the account and the region."""
    match re.findall(r"\$\{(?!Partition|Region|Account\})(\w+)\}", resource.get("arnTemplate", "")):
        case [part] if part.endswith("Name") and resource["cloudFormationType"].endswith(part.removesuffix("Name")):
            properties = resource["properties"]
            return [name for name in (part, "Name") if properties.get(name, {}).get("causesReplacement") == "yes"][:1]
    return []


def table(spec: Spec, registry: dict[str, Json]) -> Iterator[str]:
    for resource_type in sorted(spec.resources | registry):
        resource, schema = spec.resources.get(resource_type, {}), registry.get(resource_type, {})
        if is_serverless(resource_type):
            continue
        if resource_type == CUSTOM_RESOURCE:
            rules = ANY_CHANGE_MAY
        elif resource and schema:
            rules = merge(spec_rules(spec, resource), registry_rules(schema))
        else:
            rules = spec_rules(spec, resource) if resource else registry_rules(schema)
        yield resource_type
        if resource_type != REVISED and (name := unique_name(resource, schema)):
            yield f"  name {' '.join(name)}"
            if schema.get("replacementStrategy") == "delete_then_create":
                yield "  deletes-first"
        for path, sure in sorted(rules.items()):
            if not any(prefix in rules and rules[prefix] >= sure for prefix in prefixes(path)[:-1]):
                yield f"  {'/'.join(path)}{'' if sure else '?'}"
