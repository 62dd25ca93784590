//! Whether a template deploys what it did, once it is edited.

use super::{DOES_NOT_EXPAND, NameChange, Renamable, RenameRefusal, inputs};
use crate::aws::inputs::Inputs;
use crate::ide::analysis::{Analysis, check_with};
use crate::ide::edit::RangeEdit;
use crate::project::messages::Message;
use crate::stack::budget::ComparisonBudget;
use crate::stack::proof::{Strictness, prove_expanded};
use crate::stack::side::Side;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::{NodeId, Text};
use crate::tree::template::Template;
use crate::tree::wording::Shown;

fn causing(faults: &[Diagnostic]) -> RenameRefusal {
    format!("the rename would cause an error: {}", faults.first().map_or("", Diagnostic::cause))
}

/// `targets` are what is renamed in this template.
pub(super) fn prove(
    analysis: &Analysis,
    targets: &[NodeId],
    edits: &[RangeEdit],
    change: &NameChange,
) -> Result<(), RenameRefusal> {
    let file = analysis.after(edits).map_err(|faults| match faults.0.first() {
        Some(Message::Diagnostics { diagnostics, .. }) => causing(diagnostics),
        _ => causing(&[]),
    })?;
    let (templates, budget) = ([&analysis.file.template, &file.template], &ComparisonBudget::default());
    for (trial, inputs) in analysis.trial_inputs().enumerate() {
        if !prove_with(templates, &inputs, budget)? && trial == 0 {
            return Err(DOES_NOT_EXPAND.into());
        }
    }
    // A name is looked up as it is written, whatever the inputs are. A row's name is data, which they may be compared with.
    if change.kind == Renamable::Row {
        inputs::prove_each(analysis, targets, change, |inputs| prove_with(templates, inputs, budget))?;
    }
    let errors = |all: &[Diagnostic]| Vec::from_iter(all.iter().filter(|found| !found.code.is_warning()).cloned());
    let now = errors(&check_with(&file, analysis.checked.given.clone()).diagnostics);
    if now.len() > errors(&analysis.checked.diagnostics).len() { Err(causing(&now)) } else { Ok(()) }
}

/// False if the template does not expand with these inputs now, so that there is no stack to keep.
fn prove_with([old, new]: [&Template; 2], inputs: &Inputs, budget: &ComparisonBudget) -> Result<bool, RenameRefusal> {
    let too_large = |_| RenameRefusal::from("the rename is too much work to prove");
    let old = match Side::new(old, inputs).expand(budget) {
        Ok(old) => old,
        Err(faults) if faults.iter().any(|fault| fault.code == Code::COMPARISON_TOO_LARGE) => {
            return Err(too_large(faults));
        }
        Err(_) => return Ok(false),
    };
    let new = Side::new(new, inputs).expand(budget).map_err(|faults| causing(&faults))?;
    let proof = prove_expanded([&old, &new], Strictness::Deployment, budget).map_err(too_large)?;
    match proof.differing.iter().max_by_key(|found| found.section == "Resources") {
        Some(found) => {
            let place =
                Vec::from_iter([Some(&found.section), found.id.as_ref()].into_iter().flatten().map(Text::as_str));
            Err(format!("the rename would change `{}` in the stack", Shown(&place.join("."))))
        }
        None => Ok(true),
    }
}
