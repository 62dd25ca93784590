"""The templates that must be refused: those that grow without bound, and the costliest that the reader lets in."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from workloads import TOPIC, Json, actions, attribute, compact, holding, names, ref, sub, template

# A little under the reader's limits of 8 MiB and 600,000 keys and values.
BYTES = 8_300_000
VALUES = 590_000
QUOTA_OR_LIMIT = "CloudFormation allows|limit of"
YAML_HOLDER = "Resources:\n  Holder:\n    Type: Custom::Holder\n    Properties:\n      Value:\n        "


@dataclass(frozen=True)
class Excess:
    title: str
    # Gives a template, or its text where Python could not print it or it is YAML.
    make: Callable[[], Json | str]
    # A pattern that the refusal has, so that a slip in the template cannot pass for one.
    cause: str = "limit of"
    is_yaml: bool = False

    def text(self) -> str:
        made = self.make()
        return made if isinstance(made, str) else compact(made)


def nesting(levels: int) -> str:
    return compact(holding("here")).replace('"here"', "[" * levels + "]" * levels)


def alias_bomb() -> str:
    levels = [f"- &a{level + 1} [{', '.join([f'*a{level}'] * 9)}]" for level in range(30)]
    return YAML_HOLDER + "\n        ".join(["- &a0 [x]", *levels])


def chain(first: object, link: Callable[[str], object], length: int) -> Json:
    """Entries named L0 to L<length>, each made from the name of the one before."""
    return {"L0": first, **{f"L{index + 1}": link(f"L{index}") for index in range(length)}}


def locals_chain(first: object, link: Callable[[str], object], length: int = 64) -> Json:
    return holding(ref(f"L{length}"), Locals=chain(first, link, length))


def families_chain(length: int) -> Json:
    families = chain({"Map": {"x": ["a"]}, **TOPIC}, lambda name: {"Map": {"x": ref(name)}, **TOPIC}, length)
    return template(dict(reversed(families.items())))


def conditions_chain(length: int) -> Json:
    conditions = chain({"Fn::Equals": ["a", "a"]}, lambda name: {"Fn::Not": [{"Condition": name}]}, length)
    return holding({"Fn::Map": [ref("x"), {"x": ["a"]}, {"Where": f"L{length}"}]}, Conditions=conditions)


def product(body: object, **options: object) -> Json:
    """A map over a thousand million combinations."""
    return {"Fn::Map": [body, [{name: {"Fn::Range": 1000}} for name in "xyz"], options]}


def family_product() -> Json:
    loops = [{name: {"Fn::Range": 1000}} for name in "xyz"]
    return template({"Topic": {"Map": loops, "MapOptions": {"Key": sub("${x}a${y}b${z}")}, **TOPIC}})


def repeated_test(condition: Json, **values: object) -> Json:
    """Keeps nothing, so that only the limit on work can stop it."""
    return holding(product(ref("x"), Where=condition), Locals=values)


def each(body: object, collection: object) -> Json:
    return {"Fn::Map": [body, {"x": collection}]}


def misspelt(count: int) -> Json:
    """Each mistake invites a search of every name for a suggestion."""
    mistakes = [attribute("Record", name) for name in names(count, "Feild")]
    return holding(mistakes, Locals={"Record": dict.fromkeys(names(count, "Field"), 0)})


def conditional_splices(count: int) -> Json:
    conditions = {"C": {"Fn::Equals": [ref("AWS::StackName"), "a"]}}
    return actions([{"Fn::If": ["C", [name, "b"], []]} for name in names(count, "Item-")], Conditions=conditions)


def optional_items() -> Json:
    """One `Fn::OmitEmpty` of 200,000 items, which all stand under the same 30 conditions."""
    conditions = {name: {"Fn::Equals": [ref("AWS::StackName"), name]} for name in names(30, "C")}
    items: object = {"Fn::Range": 200_000}
    for name in conditions:
        items = {"Fn::If": [name, items, []]}
    return holding({"Fn::OmitEmpty": [items]}, Conditions=conditions)


UNBOUNDED = [
    Excess("Lists nested 1,000,000 deep", lambda: nesting(1_000_000)),
    Excess("The same in YAML, with brackets", lambda: YAML_HOLDER + "[" * 1_000_000 + "]" * 1_000_000, is_yaml=True),
    Excess("The same in YAML, with dashes", lambda: YAML_HOLDER + "- " * 1_000_000 + "x", is_yaml=True),
    Excess("YAML aliases, 9 to the power of 30", alias_bomb, is_yaml=True),
    Excess("64 locals that double a list", lambda: locals_chain(["a"], lambda it: {"Fn::Concat": [ref(it)] * 2})),
    Excess("64 locals that double an object", lambda: locals_chain("a", lambda it: {"A": ref(it), "B": ref(it)})),
    Excess("64 locals that double text", lambda: locals_chain("a", lambda it: sub(f"${{{it}}}" * 2))),
    Excess(
        "64 locals that double deploy-time text",
        lambda: locals_chain(ref("AWS::StackName"), lambda it: sub(f"${{{it}}}" * 2)),
    ),
    Excess("A map over 1,000 × 1,000 × 1,000", lambda: holding(product(sub("${x}-${y}-${z}")))),
    Excess("The same, all filtered out", lambda: repeated_test({"Fn::Equals": [sub("${x}-${y}-${z}"), "none"]})),
    Excess("The same, as a family", family_product, cause="500 members"),
    Excess("A range of 1,000,000,000,000", lambda: holding({"Fn::Range": 10**12})),
    Excess("A chain of 100,000 locals", lambda: locals_chain("a", ref, 100_000)),
    Excess("A chain of 40,000 families", lambda: families_chain(40_000)),
    Excess("A chain of 70,000 conditions", lambda: conditions_chain(70_000)),
    Excess("`Fn::OmitEmpty` of 200,000 conditional items", optional_items),
    Excess("9 MiB of text", lambda: holding("a" * (9 << 20))),
]

JUST_READABLE = [
    Excess("590,000 numbers", lambda: holding([0] * VALUES), cause=QUOTA_OR_LIMIT),
    Excess(
        "6,400 lists, each nested 90 deep",
        lambda: holding([json.loads("[" * 90 + "0" + "]" * 90)] * 6_400),
        cause="1,000,000",
    ),
    Excess("590,000 strings, mapped", lambda: holding(each(sub("${x}-"), names(VALUES, "Item-")))),
    Excess("590,000 strings in YAML", lambda: YAML_HOLDER + f"[{','.join(['twelve-chars'] * VALUES)}]", is_yaml=True),
    Excess(
        "290,000 YAML anchors",
        lambda: YAML_HOLDER + f"[{','.join(f'&{name} twelve-chars' for name in names(290_000))}]",
        is_yaml=True,
    ),
    Excess("295,000 keys in one object", lambda: holding(dict.fromkeys(names(VALUES // 2, "KeyOfSomeLength"), 0))),
    Excess(
        "295,000 locals",
        lambda: holding({"Fn::Range": 10**9}, Locals=dict.fromkeys(names(VALUES // 2, "NameOfSomeLength"), 0)),
    ),
    Excess(
        "147,000 resources", lambda: template(dict.fromkeys(names(VALUES // 4, "R" * 20), TOPIC)), cause=QUOTA_OR_LIMIT
    ),
    Excess(
        "59,000 families",
        lambda: template(dict.fromkeys(names(VALUES // 10, "F" * 80), {"Map": {"x": ["a"]}, **TOPIC})),
    ),
    Excess("196,000 `Fn::Sub`s in a body", lambda: holding(each([sub("${x}-${AWS::Region}")] * (VALUES // 3), ["a"]))),
    Excess("73,000 spliced `Fn::If`s", lambda: conditional_splices(VALUES // 8), cause=QUOTA_OR_LIMIT),
    Excess("20,000 misspelt fields of a record", lambda: misspelt(20_000), cause="Feild|limit of"),
    Excess("196,000 malformed maps", lambda: holding([{"Fn::Map": 0}] * (VALUES // 3)), cause="arguments|limit of"),
    Excess("One `Fn::Sub` of 2,000,000 variables", lambda: holding(each(sub("${x}" * (BYTES // 4)), ["a"]))),
    Excess(
        "One name of 4,000,000 segments",
        lambda: holding(each({"Fn::GetAtt": "x" + ".a" * (BYTES // 2)}, [{"a": 0}])),
        cause="a name may have",
    ),
    Excess("8 MB split and mapped", lambda: holding(each(ref("x"), {"Fn::Split": [",", "a," * (BYTES // 2)]}))),
    Excess(
        "8 MB of text, compared again and again",
        lambda: repeated_test({"Fn::Equals": [ref("A"), ref("B")]}, A="a" * 4_100_000 + "a", B="a" * 4_100_000 + "b"),
    ),
    Excess(
        "590,000 strings, searched again and again",
        lambda: repeated_test({"Fn::Contains": [ref("Items"), ref("z")]}, Items=names(VALUES)),
    ),
    Excess(
        "295,000 keys, merged again and again",
        lambda: holding({"Fn::Merge": product(ref("Keys"))}, Locals={"Keys": dict.fromkeys(names(VALUES // 2), 0)}),
    ),
]
