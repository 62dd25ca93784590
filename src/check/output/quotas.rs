//! The quotas that CloudFormation applies only once it deploys. The core holds the output to the others.

use std::cell::LazyCell;
use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;

use super::trace::OutputFault;
use crate::aws::inputs::Inputs;
use crate::aws::resource_type::NESTED_STACKS;
use crate::check::sketch::Sketcher;
use crate::check::walk::{EXPANDED_SECTIONS, entries, follow, type_of, visit_sections};
use crate::syntax::Section;
use crate::text::write::json;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::MAX_EXPORT_CHARS;
use crate::tree::limits::check::{MAX_DYNAMIC_REFERENCES, MAX_OUTPUT_DESCRIPTION_BYTES, MAX_PARAMETER_VALUE_BYTES};
use crate::tree::node::Node;

pub(super) fn exceeded(output: &Node, inputs: &Inputs) -> Vec<OutputFault> {
    let sketcher = Sketcher::new(output, inputs);
    let known_text = |node| sketcher.sketch(node).replace('*', "");
    let mut found = Vec::from_iter(dynamic_references(output));
    let mut add = |path, what: &str, remedy: &str| {
        let warning = Diagnostic::new(Code::PAST_QUOTA, format!("{what}, which is CloudFormation's quota"));
        found.push(OutputFault::of_place(warning.help(remedy).at(path)));
    };
    for (path, resource) in entries(output, Section::Resources) {
        let is_stack = NESTED_STACKS.contains(&type_of(resource));
        for (path, value) in
            follow(resource, &path, &["Properties", "Parameters", "*"]).into_iter().filter(|_| is_stack)
        {
            if known_text(value).len() > MAX_PARAMETER_VALUE_BYTES {
                add(path, "this parameter's value is over 4,096 bytes", "share it among several parameters");
            }
        }
    }
    for (path, entry) in entries(output, Section::Outputs) {
        for (path, description) in follow(entry, &path, &["Description"]) {
            if description.text().is_some_and(|text| text.len() > MAX_OUTPUT_DESCRIPTION_BYTES) {
                add(path, "this output's description is over 1,024 bytes", "shorten it");
            }
        }
        for (path, value) in follow(entry, &path, &["Value"]).into_iter().filter(|_| entry.get("Export").is_some()) {
            if known_text(value).chars().count() > MAX_EXPORT_CHARS {
                add(path, "this export's value is over 1,024 characters", "share it among several exports");
            }
        }
    }
    found
}

/// Shown at the first one that is too many. One that is used in many places counts once.
fn dynamic_references(output: &Node) -> Option<OutputFault> {
    let (mut seen, mut first_too_many) = (HashSet::default(), None);
    visit_sections(output, &EXPANDED_SECTIONS, |path, node| {
        seen.extend(references_in(node));
        if seen.len() > MAX_DYNAMIC_REFERENCES && first_too_many.is_none() {
            first_too_many = Some(path.clone());
        }
    });
    let count = seen.len();
    let cause = format!("the expansion has {count} different dynamic references, and CloudFormation's quota is 60");
    let warning = Diagnostic::new(Code::PAST_QUOTA, cause).help("read fewer values in this way, or split the stack");
    Some(OutputFault::of_place(warning.at(first_too_many?)))
}

/// The references that start in the texts directly inside `holder`. One that a `Fn::Join` completes, or that has variables
/// of a `Fn::Sub`, is told from others by what is beside it.
fn references_in(holder: &Node) -> Vec<String> {
    let texts = holder.children().filter_map(|(_, child)| child.as_str());
    let is_sub = matches!(holder.items(), Some([_, variables]) if variables.fields().is_some());
    let beside = LazyCell::new(|| FixedState::default().hash_one(json::compact(holder)));
    let identity = |rest: &str| match rest.split_once("}}") {
        Some((whole, _)) if !(is_sub && whole.contains("${")) => whole.to_owned(),
        _ => format!("{rest}{:x}", *beside),
    };
    texts.flat_map(|text| text.split("{{resolve:").skip(1)).map(identity).collect()
}
