//! Checks of the template as it is written. They hold whether or not it expands.

mod fields;
mod keys;
mod mappings;
mod octal;
mod tables;

use super::transforms;
use super::walk::{EXPANDED_SECTIONS, written_templates};
use super::{CheckRequest, Trial, sam};
use crate::aws::{parameter, transform};
use crate::expand::Expansion;
use crate::model::Model;
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus, Input};
use crate::tree::limits::MAX_FAULTS;
use crate::tree::limits::check::MAX_PARAMETER_VALUE_BYTES;
use crate::tree::node::Node;
use crate::tree::path::{Path, paths_of};
use crate::tree::wording::Shown;

/// What is wrong however the template is deployed.
pub(super) fn slips(request: &CheckRequest, model: &Model) -> Vec<Diagnostic> {
    let has_other_macro = transforms::unknown_macro(&model.template.root, &request.inputs.macro_name).is_some();
    let mut found = long_parameters(request);
    for written in written_templates(model) {
        let mut own = keys::unknown_attributes(written.root, has_other_macro);
        // Another macro may fill in the keys.
        if !has_other_macro {
            own.extend(keys::names_in_keys(&written));
        }
        own.extend(fields::unread_fields(&written));
        found.extend(own.into_iter().map(|slip| Diagnostic { path: written.whole(&slip.path), ..slip }));
    }
    found.truncate(MAX_FAULTS);
    found
}

/// What goes wrong when AWS and its tools are given this file, and not what `expand` writes.
pub(super) fn obstacles(request: &CheckRequest, model: &Model, trial: Option<&Trial>) -> Vec<Diagnostic> {
    let fixed = trial.into_iter().flat_map(|trial| trial.expansion.fixed_parameters()).collect();
    let whole = trial.filter(|trial| trial.is_whole()).map(|trial| &trial.expansion);
    let mut found = Vec::from_iter(missing_transform(model, &request.inputs.macro_name, whole));
    found.extend(octal::bare_digits(model, &fixed));
    found.extend(sam::build::failures(model));
    found
}

fn missing_transform(model: &Model, macro_name: &str, expansion: Option<&Expansion>) -> Option<Diagnostic> {
    let root = &model.template.root;
    // A misspelt name has a warning of its own.
    if transforms::declares(root, macro_name) || transform::warning(root, macro_name).is_some() {
        return None;
    }
    // Splicing and joined outputs have no syntax of their own, and show only in the result.
    let rewritten = || {
        let output = &expansion?.template.root;
        EXPANDED_SECTIONS
            .into_iter()
            .find_map(|section| first_difference(root.get(section)?, output.get(section)?, Path::of_keys([section])))
    };
    let place = paths_of(root, model.bindings.first_use).into_values().next().or_else(rewritten)?;
    let name = Shown(macro_name);
    let mut warning =
        Diagnostic::new(Code::NO_TRANSFORM, format!("this needs the macro, but `Transform` does not name `{name}`"))
            .help(format!("put `{name}` first in `Transform`, unless you deploy only what `cfn-lists expand` writes"))
            .at(place)
            .focused(Focus::Key);
    if transforms::unknown_macro(root, macro_name).is_some() {
        warning = warning.wanting(Input::MacroName);
    }
    Some(warning)
}

fn first_difference(written: &Node, output: &Node, mut path: Path) -> Option<Path> {
    if written == output {
        return None;
    }
    let mut pairs = written.children().zip(output.children());
    match pairs.find(|(one, other)| one != other) {
        Some(((step, written), (same_step, output))) if step == same_step => {
            path.0.push(step);
            first_difference(written, output, path)
        }
        _ => Some(path),
    }
}

fn long_parameters(request: &CheckRequest) -> Vec<Diagnostic> {
    let too_long = parameter::declared(&request.template.root).filter(|declared| {
        declared.value(&request.inputs).and_then(Node::text).is_some_and(|text| text.len() > MAX_PARAMETER_VALUE_BYTES)
    });
    let warning = |declared: parameter::Declared| {
        let name = Shown(declared.name);
        let cause =
            format!("the value of `{name}` is over 4,096 bytes, which is CloudFormation's quota for a parameter");
        Diagnostic::new(Code::PAST_QUOTA, cause)
            .help("share it among several parameters, or write it in `Locals`")
            .at(Path::of_keys(["Parameters", declared.name]))
            .focused(Focus::Key)
    };
    too_long.map(warning).collect()
}
