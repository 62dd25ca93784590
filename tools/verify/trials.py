"""The ways to try a point. Each gives a verdict and what was seen, or raises `Refused`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from account import Account, Json, Refused


class Verdict(Enum):
    PASSED = "passed"
    FAILED = "FAILED"
    # Any answer will do, and this is the one that came.
    NOTED = "noted"
    # Something else went wrong, such as a permission, so the point is still open.
    NOT_TRIED = "NOT TRIED"


PIN = "ListExtensionsPin"

Result = tuple[Verdict, str]
Trial = Callable[[Account, str], Result]


def differences(expected: Json, found: Json) -> list[str]:
    """`expected` is by path, as in `Outputs/Out/Value`. One that ends in `/` means the keys there, but the pin's."""

    def at(path: str) -> object:
        value: object = found
        for key in path.rstrip("/").split("/"):
            value = value.get(key) if isinstance(value, dict) else None
        if path.endswith("/") and isinstance(value, dict):
            return sorted(key for key in value if not key.startswith(PIN))
        return value

    return [
        f"{path} is {json.dumps(at(path))}, not {json.dumps(value)}"
        for path, value in expected.items()
        if at(path) != value
    ]


def compared(expected: Json, found: Json) -> Result:
    wrong = differences(expected, found)
    return Verdict.FAILED if wrong else Verdict.PASSED, "; ".join(wrong)


def noted(observe: Callable[[], object]) -> Result:
    try:
        return Verdict.NOTED, json.dumps(observe())
    except Refused as refusal:
        return Verdict.NOTED, f"refused: {refusal}"


def processed(account: Account, template: str, included: str) -> Json:
    """`FILE` in the template stands for the address of a file that holds `included`."""
    if included:
        template = template.replace("FILE", account.upload(included))
    return account.processed(ChangeSetName=account.plan(account.new_stack(), template)["ChangeSetId"])


@dataclass(frozen=True)
class ExpandsTo:
    """The processed template of a change set has these values."""

    expected: Json
    included: str = ""

    def __call__(self, account: Account, template: str) -> Result:
        return compared(self.expected, processed(account, template, self.included))


@dataclass(frozen=True)
class NotesOutput:
    """Says what the output `Out` is in the processed template."""

    included: str = ""

    def __call__(self, account: Account, template: str) -> Result:
        return noted(lambda: processed(account, template, self.included).get("Outputs", {}).get("Out"))


def notes_deployed_output(account: Account, template: str) -> Result:
    return noted(lambda: account.create(account.new_stack(), template).get("Out"))


@dataclass(frozen=True)
class Deploys:
    """The stack is created, and has these outputs."""

    expected: Json

    def __call__(self, account: Account, template: str) -> Result:
        return compared(self.expected, account.create(account.new_stack(), template))


def shows_whole_message(account: Account, template: str) -> Result:
    try:
        account.plan(account.new_stack(), template)
    except Refused as refusal:
        message = str(refusal)
        if "to see them" in message:
            return Verdict.PASSED, ""
        if "Outputs.Out0" in message:
            return Verdict.FAILED, f"it is cut at {len(message)} characters"
        raise
    return Verdict.FAILED, "a faulty template was accepted"


# The trials of the pin take a template with a family `Item` over the parameter `Names`, whose `Default` is `a`.


def pin_lets_deploy_through(account: Account, template: str) -> Result:
    stack = account.new_stack()
    found = {
        "created": account.deploy(stack, template, Names="b,c"),
        "updated": account.deploy(stack, template, "UPDATE", Names="c,d"),
    }
    return compared({"created": ["ItemB", "ItemC"], "updated": ["ItemC", "ItemD"]}, found)


def expansion(account: Account, stack: str, template: str, names: str) -> str:
    """What `cfn-lists expand` would print, taken from the macro so that no Rust is needed."""
    expanded = account.processed(ChangeSetName=account.plan(stack, template, Names=names)["ChangeSetId"])
    return json.dumps({section: body for section, body in expanded.items() if section != "Transform"})


def pin_lets_expansion_through(account: Account, template: str) -> Result:
    stack = account.new_stack()
    expanded = expansion(account, stack, template, "b,c")
    account.summarise(expanded)
    found = {"created": account.deploy(stack, expanded, Names="b,c")}
    found["updated"] = account.deploy(
        stack, expansion(account, account.new_stack(), template, "c"), "UPDATE", Names="c"
    )
    return compared({"created": ["ItemB", "ItemC"], "updated": ["ItemC"]}, found)


def refused_by_pin(attempt: Callable[[], object]) -> Result:
    try:
        attempt()
    except Refused as refusal:
        if f"Unresolved resource dependencies [{PIN}" in str(refusal):
            return Verdict.PASSED, ""
        if "No updates are to be performed" not in str(refusal):
            return Verdict.NOT_TRIED, f"it was refused, but not by the pin: {refusal}"
    return Verdict.FAILED, "the other value was accepted and ignored"


def pin_stops_creation(account: Account, template: str) -> Result:
    stack = account.new_stack()
    expanded = expansion(account, stack, template, "b,c")
    return refused_by_pin(lambda: account.plan(stack, expanded, Names="c,b"))


def pin_stops_update(account: Account, template: str) -> Result:
    stack = account.new_stack()
    account.create(stack, template)
    result = refused_by_pin(lambda: account.update_with_previous_template(stack, Names="a,b"))
    if result[0] is Verdict.FAILED and "ItemB" in account.processed(StackName=stack)["Resources"]:
        return Verdict.PASSED, "the macro ran again, so the pin was not needed"
    return result
