//! The form of the pin, which makes CloudFormation refuse a deployment.
//!
//! CloudFormation refuses, before it changes anything, to create a resource that refers to one whose condition is false,
//! and quotes the second one's ID. So the pin is one resource that is wanted only if an input has changed, and another
//! that is never wanted, and whose ID says what to do.

use super::function::Function;
use crate::tree::limits::MAX_LOGICAL_ID;
use crate::tree::node::{Node, Text};

const PIN: &str = "ListExtensionsPin";
const NEVER: &str = "ListExtensionsPinNever";
const BROKEN: &str = "ListExtensionsPinBroken";
const WAIT: &str = "AWS::CloudFormation::WaitCondition";
const HANDLE: &str = "AWS::CloudFormation::WaitConditionHandle";

/// The entries of `Conditions`. `actual` is a function that must give the text `expected`.
pub(crate) fn conditions(actual: Node, expected: &str) -> [(Text, Node); 2] {
    let stack_name = Function::Ref.node([Node::string("AWS::StackName")]);
    [
        (NEVER.into(), Function::Equals.node([stack_name, Node::string("")])),
        (BROKEN.into(), Function::Not.node([Function::Equals.node([actual, Node::string(expected)])])),
    ]
}

/// The entries of `Resources`, for the inputs with these names.
pub(crate) fn resources<'n>(names: impl Iterator<Item = &'n str>) -> [(Text, Node); 2] {
    let handle = quoted_id(names);
    let start =
        |resource_type, condition| [("Type", Node::string(resource_type)), ("Condition", Node::string(condition))];
    // cfn-lint's W1001 warns of the very reference that does the work.
    let keys = ["ignore_checks", "config", "cfn-lint"];
    let metadata =
        keys.into_iter().fold(Node::list([Node::string("W1001")]), |inner, key| Node::object([(key, inner)]));
    let properties = [("Handle", Function::Ref.node([Node::string(handle.clone())])), ("Timeout", Node::string("1"))];
    let rest = [("Metadata", metadata), ("Properties", Node::object(properties))];
    [
        (handle, Node::object(start(HANDLE, NEVER))),
        (PIN.into(), Node::object(start(WAIT, BROKEN).into_iter().chain(rest))),
    ]
}

fn quoted_id<'n>(names: impl Iterator<Item = &'n str>) -> Text {
    const ADVICE: &str = "ChangedSoExpandTheOriginalTemplateAgain";
    const THE_REST: &str = "AnotherInput";
    let mut room = MAX_LOGICAL_ID - PIN.len() - THE_REST.len() - ADVICE.len();
    let (mut named, mut has_more) = (Vec::new(), false);
    for name in names.map(|name| name.replace(|character: char| !character.is_ascii_alphanumeric(), "")) {
        match room.checked_sub(name.len() + "Or".len()) {
            Some(left) => {
                room = left;
                named.push(name);
            }
            None => has_more = true,
        }
    }
    named.extend(has_more.then(|| THE_REST.to_owned()));
    ecow::eco_format!("{PIN}{}{ADVICE}", named.join("Or"))
}

/// The template without its pin. A resource that is only named like the pin stays.
#[cfg(feature = "cli")]
pub(crate) fn removed(root: &Node) -> Node {
    let is_pin = |section: &str, (id, entry): &(Text, Node)| {
        let text = |key| entry.get(key).and_then(Node::as_str).unwrap_or_default();
        match section {
            "Conditions" => [NEVER, BROKEN].contains(&id.as_str()),
            "Resources" => {
                id.starts_with(PIN) && [(HANDLE, NEVER), (WAIT, BROKEN)].contains(&(text("Type"), text("Condition")))
            }
            _ => false,
        }
    };
    if !crate::tree::walk::fields_at(root, "Resources").iter().any(|entry| is_pin("Resources", entry)) {
        return root.clone();
    }
    let without = |(name, section): &(Text, Node)| match section.fields() {
        Some(entries) if entries.iter().any(|entry| is_pin(name, entry)) => {
            let kept: Vec<_> = entries.iter().filter(|entry| !is_pin(name, entry)).cloned().collect();
            (!kept.is_empty() || name == "Resources").then(|| (name.clone(), Node::object(kept).with_id(section.id())))
        }
        _ => Some((name.clone(), section.clone())),
    };
    Node::object(crate::tree::walk::fields(root).iter().filter_map(without)).with_id(root.id())
}
