//! Checks of the expansion. Each fault is found in the output, and then traced to its place in the source.

mod declared;
pub(super) mod instances;
pub(super) mod links;
pub(super) mod names;
pub(super) mod nested;
mod quotas;
mod shapes;
pub(super) mod trace;

use self::trace::OutputFault;
use super::CheckRequest;
use super::sam;
use super::stand_ins::StandIns;
use super::transforms;
use super::walk::{below, entries, type_of};
use crate::aws::inputs::Inputs;
use crate::expand::Expansion;
use crate::model::Model;
use crate::stack::loops;
use crate::syntax::Section;
use crate::text::write::json::compact_len;
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::check::MAX_INLINE_TEMPLATE_BYTES;
use crate::tree::node::Node;
use crate::tree::path::Path;

/// An expansion, with the values that it was made with.
#[derive(Clone, Copy)]
pub(super) struct TrialView<'t> {
    pub expansion: &'t Expansion,
    pub given: &'t Inputs,
    pub stand_ins: &'t StandIns,
}

/// What is wrong however the template is deployed.
pub(super) fn faults(model: &Model, trial: TrialView) -> Vec<OutputFault> {
    let (output, mut found) = (&trial.expansion.template.root, Vec::new());
    // A loop over a list that was not given stays a loop, so it needs no stand-in.
    let looped =
        loops::expand(&trial.expansion.template, trial.given, &Default::default()).map(|all| all.template.root);
    let looped = looped.unwrap_or_else(|faults| {
        found.extend(faults.into_iter().map(OutputFault::of_place));
        output.clone()
    });
    found.extend(names::missing(&looped, model, trial).into_iter().map(|fault| fault.within(&looped)));
    found.extend(shapes::live_mapping_keys(output));
    found.extend(shapes::nested_lists(output));
    found.extend(instances::missing_transforms(model, trial));
    found.extend(instances::shared_names(trial));
    found.extend(sam::dropped_conditions(output));
    found.extend(quotas::exceeded(output, trial.given));
    found
}

/// What goes wrong when AWS and its tools are given the source, and not what `expand` writes.
pub(super) fn obstacles(request: &CheckRequest, trial: TrialView) -> Vec<OutputFault> {
    let (output, mut found) = (&trial.expansion.template.root, sam::package::skipped_paths(trial));
    if transforms::declares(&request.template.root, &request.inputs.macro_name) {
        found.extend(needs_s3(request, output));
        let modules = entries(output, Section::Resources).into_iter().filter(|(_, resource)| is_module(resource));
        found.extend(modules.map(|(path, _)| {
            let warning =
                Diagnostic::new(Code::MODULE_AFTER_MACRO, "CloudFormation takes no `::MODULE` type from a macro")
                    .help("deploy what `cfn-lists expand` writes, which needs no macro");
            OutputFault::of_place(warning.at(below(&path, "Type")))
        }));
    }
    found
}

fn is_module(resource: &Node) -> bool {
    type_of(resource).ends_with("::MODULE")
}

fn needs_s3(request: &CheckRequest, output: &Node) -> Option<OutputFault> {
    (request.bytes <= MAX_INLINE_TEMPLATE_BYTES && compact_len(output) > MAX_INLINE_TEMPLATE_BYTES).then(|| {
        let cause =
            "this file is small enough to be sent inline, but its expansion is over the 51,200 bytes allowed for that";
        let remedy =
            "deploy it through S3; `aws cloudformation deploy` goes by the file's size, so give it `--s3-bucket`";
        let warning = Diagnostic::new(Code::NEEDS_S3, cause).help(remedy);
        OutputFault::of_place(warning.at(Path::of_keys(["Resources"])).focused(Focus::Key))
    })
}
