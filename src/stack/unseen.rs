//! What is left in a template for CloudFormation to expand, and so hides a part of the stack.

use super::term::Term;
use crate::aws::entry::{is_open, type_of};
use crate::aws::function::Function;
use crate::aws::resource_type::is_serverless;
use crate::aws::transform::SAM;
use crate::tree::node::Node;
use crate::tree::walk::{contains, fields_at, one_or_many};

/// Each entry of `Transform`, as `{Name, Parameters}`.
pub(crate) fn transforms(root: &Node) -> Vec<Term> {
    let long_form = |entry: Term| if entry.fields().is_some() { entry } else { Term::record([("Name", entry)]) };
    root.get("Transform").map(one_or_many).unwrap_or_default().iter().map(Term::data).map(long_form).collect()
}

/// Those that may make a difference: not SAM's where it has nothing to do, nor the macros that are `allowed`.
pub(crate) fn acting_transforms(roots: [&Node; 2], allowed: &[String]) -> [Vec<Term>; 2] {
    let has_sam_work = roots.into_iter().any(|root| {
        let is_sams = |resource: &Node| is_serverless(type_of(resource)) || resource.get("Connectors").is_some();
        root.get("Resources").is_some_and(is_open) || fields_at(root, "Resources").iter().any(|(_, one)| is_sams(one))
    });
    let acts = |name: &str| (has_sam_work || name != SAM) && !allowed.iter().any(|allowed| allowed == name);
    roots.map(|root| transforms(root).into_iter().filter(|entry| acts(transform_name(entry))).collect())
}

pub(crate) fn transform_name(transform: &Term) -> &str {
    transform.get("Name").and_then(Term::as_text).unwrap_or("?")
}

/// Whether a transform is someone's macro, and not one of AWS's.
pub(crate) fn is_macro(name: &str) -> bool {
    !name.starts_with("AWS::")
}

/// Whether `value` takes a name from a function. `AWS::LanguageExtensions` allows that, and the name may be that of any
/// parameter, resource or condition.
pub(crate) fn computes_a_name(value: &Node) -> bool {
    let name = match Function::called_by(value) {
        Some((Function::Ref, name)) => Some(name),
        Some((Function::GetAtt | Function::If, parts)) => parts.items().and_then(<[_]>::first),
        _ => None,
    };
    name.and_then(Node::as_function).is_some()
}

pub(crate) fn has_computed_condition(entry: &Node) -> bool {
    entry.get("Condition").and_then(Node::as_function).is_some()
}

pub(super) fn has_computed_name(root: &Node) -> bool {
    let mut entries = ["Resources", "Outputs"].into_iter().flat_map(|name| fields_at(root, name));
    entries.any(|(_, entry)| has_computed_condition(entry)) || contains(root, &computes_a_name)
}
