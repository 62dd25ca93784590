"""The table of where each resource type has lists."""

from collections.abc import Iterator
from dataclasses import dataclass

from spec import Json, Spec, is_serverless

LEGEND = """\
Each resource type is followed by its attributes that are lists, as `@Name`, by those that are one ARN, after `%`,
by its properties that take only a scalar, after `$`, and by its shapes, `Properties` first:
  NAME LIST KEY=SHAPE...
LIST is `-` where no list is allowed. Otherwise it says what the items are, with `?` if something else is allowed too.
KEY is a property, `*` for the values of a map, or `[]` for the items of a list. What leads to no list is left out.
A SHAPE that is written like a LIST is such a list, with no other under it."""

ITEM = "[]"
MAP_VALUE = "*"
SCALARS = {"string", "integer", "number", "boolean", "date-time"}

# Fn::GetAtt differs from the schema here: a stack's outputs are read one by one, as text.
NOT_LIST_ATTRIBUTES = {("AWS::CloudFormation::Stack", "Outputs")}
# ElastiCache documents `ReadEndPoint.Addresses.List`, which the schema spells without the last dot.
DOTTED_SUFFIX = "List"
DOTTED_PREFIX = "ReadEndPoint."


@dataclass(frozen=True, order=True)
class Type:
    kind: str
    """`scalar`, `json`, `tag`, `record`, `list` or `map`."""
    record: str = ""
    element: tuple["Type", ...] = ()


# Everything that is allowed in one place, in order.
Shape = tuple[Type, ...]
ANYTHING = Type("json")


def union(*shapes: Shape) -> Shape:
    return tuple(sorted({member for shape in shapes for member in shape}))


def shape_of(written: Json) -> Shape:
    match written["type"]:
        case "union":
            return union(*map(shape_of, written["types"]))
        case "ref":
            return (Type("record", record=written["reference"]["$ref"]),)
        case "array":
            return (Type("list", element=shape_of(written["element"])),)
        case "map":
            return (Type("map", element=shape_of(written["element"])),)
        case "json" | "tag" as kind:
            return (Type(kind),)
        case kind if kind in SCALARS:
            return (Type("scalar"),)
        case kind:
            raise SystemExit(f"the schema has a new kind of type, {kind}")


def property_shape(definition: Json) -> Shape:
    """Templates written for an earlier, looser type may still deploy, so that type stays allowed."""
    earlier = union(*map(shape_of, definition.get("previousTypes", [])))
    return union(shape_of(definition["type"]), tuple(old for old in earlier if old.kind in ("json", "scalar")))


def list_kind(shape: Shape) -> str:
    lists = [member for member in shape if member.kind == "list"]
    if not lists:
        return "-"
    names = {"scalar": "scalars", "list": "lists", "json": "mixed"}
    kinds = {names.get(item.kind, "objects") for member in lists for item in member.element}
    return (kinds.pop() if len(kinds) == 1 else "mixed") + ("" if len(lists) == len(shape) else "?")


class Shapes:
    """The shapes of one resource type that lead to a list."""

    def __init__(self, spec: Spec, resource: Json, strict_names: set[str] | None = None) -> None:
        """If `strict_names` is given, only a property of such a name is taken to need a list."""
        self.records: dict[str, Json] = spec.records | {resource["$id"]: resource | {"name": "Properties"}}
        self.strict_names = strict_names
        self.root: Shape = (Type("record", record=resource["$id"]),)
        self.edges: dict[Shape, dict[str, Shape]] = {}
        pending: list[Shape] = [self.root]
        while pending:
            shape = pending.pop()
            if shape not in self.edges:
                self.edges[shape] = self.children(shape)
                pending += self.edges[shape].values()
        self.prune()

    def children(self, shape: Shape) -> dict[str, Shape]:
        children: dict[str, Shape] = {}

        def add(key: str, child: Shape) -> None:
            children[key] = union(children.get(key, ()), child)

        for member in shape:
            if member.kind == "record":
                for name, definition in self.records[member.record]["properties"].items():
                    add(name, property_shape(definition))
                    if self.strict_names is not None and name not in self.strict_names:
                        add(name, (Type("scalar"),) if list_kind(children[name]) != "-" else ())
            elif member.element:
                add(ITEM if member.kind == "list" else MAP_VALUE, member.element)
        for key in children:
            if key != ITEM:
                add(key, children.get(MAP_VALUE, ()))
            if ANYTHING in shape:
                add(key, (ANYTHING,))
        return children

    def prune(self) -> None:
        # To a fixed point, since types are recursive.
        kept = {shape for shape in self.edges if list_kind(shape) != "-"}
        while more := {shape for shape, edges in self.edges.items() if kept.intersection(edges.values())} - kept:
            kept |= more
        self.edges = {
            shape: {key: child for key, child in edges.items() if child in kept}
            for shape, edges in self.edges.items()
            if shape in kept
        }

    def name(self, shape: Shape) -> str:
        return self.spell(shape) if self.edges[shape] else list_kind(shape)

    def spell(self, shape: Shape) -> str:
        def spell_one(member: Type) -> str:
            if member.kind == "record":
                name: str = self.records[member.record]["name"]
                return f"{name}_" if name == "Properties" and (member,) != self.root else name
            brackets = {"list": "[{}]", "map": "{{{}}}"}
            return brackets[member.kind].format(self.spell(member.element)) if member.element else member.kind

        return "|".join(sorted(map(spell_one, shape)))

    def lines(self) -> Iterator[str]:
        inner = [shape for shape, edges in self.edges.items() if edges]
        if len(set(map(self.name, inner))) < len(inner):
            raise SystemExit(f"two shapes share a name in {sorted(map(self.name, inner))}")
        for shape in sorted(inner, key=lambda shape: (shape != self.root, self.name(shape))):
            edges = " ".join(f"{key}={self.name(child)}" for key, child in sorted(self.edges[shape].items()))
            yield f"  {self.name(shape)} {list_kind(shape)} {edges}"

    def names_that_need_a_list(self) -> set[str]:
        return {
            key
            for edges in self.edges.values()
            for key, child in edges.items()
            if all(member.kind == "list" for member in child)
        }


def list_attributes(resource_type: str, resource: Json) -> Iterator[str]:
    for name, definition in resource["attributes"].items():
        types = union(*map(shape_of, [definition["type"], *definition.get("previousTypes", [])]))
        if all(member.kind == "list" for member in types) and (resource_type, name) not in NOT_LIST_ATTRIBUTES:
            yield name
            if name.startswith(DOTTED_PREFIX) and name.endswith(DOTTED_SUFFIX):
                yield f"{name.removesuffix(DOTTED_SUFFIX)}.{DOTTED_SUFFIX}"


def scalars_among(definitions: Json) -> list[str]:
    def is_scalar(definition: Json) -> bool:
        types = union(*map(shape_of, [definition["type"], *definition.get("previousTypes", [])]))
        return all(member.kind == "scalar" for member in types)

    return sorted(name for name, definition in definitions.items() if is_scalar(definition))


def table(spec: Spec) -> Iterator[str]:
    plain = {name: Shapes(spec, resource) for name, resource in spec.resources.items() if not is_serverless(name)}
    # SAM takes a single value for many lists that it reads itself, such as `BasePath` and `IpRangeWhitelist`,
    # though the schema does not say so. Those that it hands on to a plain resource keep their name.
    handed_on = {name for shapes in plain.values() for name in shapes.names_that_need_a_list()}
    for resource_type, resource in spec.resources.items():
        yield resource_type
        yield from (f"  @{name}" for name in sorted(set(list_attributes(resource_type, resource))))
        if arns := [name for name in scalars_among(resource["attributes"]) if name.endswith("Arn")]:
            yield f"  % {' '.join(arns)}"
        # SAM takes more than its schema says.
        if (scalars := scalars_among(resource["properties"])) and not is_serverless(resource_type):
            yield f"  $ {' '.join(scalars)}"
        yield from (plain.get(resource_type) or Shapes(spec, resource, handed_on)).lines()
