//! What is left in a template for CloudFormation to expand, and so hides a part of the stack.

use super::term::Term;
use crate::aws::function::{FUNCTION_PREFIX, Function};
use crate::tree::node::Node;
use crate::tree::path::Path;
use crate::tree::walk::{contains, fields_at, one_or_many, visit};

/// Each entry of `Transform`, as `{Name, Parameters}`.
pub(crate) fn transforms(root: &Node) -> Vec<Term> {
    let written = root.get("Transform").map(one_or_many);
    let long_form = |entry: Term| if entry.fields().is_some() { entry } else { Term::record([("Name", entry)]) };
    written.unwrap_or_default().iter().map(Term::data).map(long_form).collect()
}

pub(crate) fn transform_name(transform: &Term) -> &str {
    transform.get("Name").and_then(Term::as_text).unwrap_or("?")
}

pub(crate) fn function_keys(root: &Node) -> Vec<&str> {
    let mut keys = Vec::new();
    visit(root, &mut Path::default(), &mut |_, value| {
        let fields = value.fields().unwrap_or_default().iter();
        keys.extend(fields.map(|(key, _)| key.as_str()).filter(|key| key.starts_with(FUNCTION_PREFIX)));
    });
    keys
}

/// `AWS::LanguageExtensions` allows that, and the name may be that of any parameter, resource or condition.
pub(crate) fn has_computed_name(root: &Node) -> bool {
    let is_computed = |name: Option<&Node>| name.and_then(Node::as_function).is_some();
    let mut entries = ["Resources", "Outputs"].into_iter().flat_map(|name| fields_at(root, name));
    let has_one = |value: &Node| match Function::called_by(value) {
        Some((Function::Ref, name)) => is_computed(Some(name)),
        Some((Function::GetAtt | Function::If, parts)) => is_computed(parts.items().and_then(<[_]>::first)),
        _ => false,
    };
    entries.any(|(_, entry)| is_computed(entry.get("Condition"))) || contains(root, &has_one)
}
