//! Whether a template deploys what it did, once it is edited.

use indexmap::IndexSet;

use super::{DOES_NOT_EXPAND, NameChange, Renamable, RenameRefusal};
use crate::aws::inputs::Inputs;
use crate::ide::analysis::{Analysis, check_with};
use crate::ide::edit::RangeEdit;
use crate::ide::hover::stand_in_line;
use crate::model::Hint;
use crate::project::messages::Message;
use crate::stack::budget::ComparisonBudget;
use crate::stack::proof::{Strictness, prove_expanded};
use crate::stack::side::Side;
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Input};
use crate::tree::node::{Node, Text};
use crate::tree::template::Template;
use crate::tree::wording::Shown;

/// A value that no table has a row for, so that an expansion with it tells which rows there are.
const ABSENT_KEY: &str = "no-such-row";

fn causing(faults: &[Diagnostic]) -> RenameRefusal {
    format!("the rename would cause an error: {}", faults.first().map_or("", Diagnostic::cause))
}

pub(super) fn prove(analysis: &Analysis, edits: &[RangeEdit], change: &NameChange) -> Result<(), RenameRefusal> {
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
        for (input, value, inputs) in other_inputs(analysis, change) {
            prove_with(templates, &inputs, budget)
                .map_err(|why| format!("with {}, {why}", stand_in_line(&input, &value)))?;
        }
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

/// The first trial's inputs, each time with another value of one that it fixed: its `AllowedValues`, or else the two
/// names and each value that the template tests it for.
fn other_inputs(analysis: &Analysis, change: &NameChange) -> Vec<(Input, Text, Inputs)> {
    let (Some(trial), Some(first)) = (analysis.checked.first(), analysis.trial_inputs().next()) else {
        return Vec::new();
    };
    let with = |input: &Input, value: &str| match input {
        Input::Parameter(name) => first.clone().parameter(name, value),
        Input::Region => first.clone().region(value),
        _ => first.clone().account(value),
    };
    let fixed = &trial.expansion.fixed;
    let parameters = trial.expansion.fixed_parameters().map(|name| Input::Parameter(name.into()));
    let mut all = Vec::new();
    for input in parameters.chain(fixed.region.then_some(Input::Region)).chain(fixed.account.then_some(Input::Account))
    {
        let declared = analysis.file.parameters().find(|declared| Input::Parameter(declared.name.clone()) == input);
        let allowed = declared.and_then(|declared| declared.node.get("AllowedValues")?.items());
        let mut values: IndexSet<Text> = allowed.into_iter().flatten().cloned().map(Node::into_text).collect();
        if values.is_empty() {
            values.extend([change.old.clone(), change.new.into()]);
            let failing = analysis.checked.model.expand(&with(&input, ABSENT_KEY)).expansion;
            let hints = failing.iter().chain([&trial.expansion]).flat_map(|expansion| expansion.hints(&input));
            values.extend(hints.filter_map(|hint| match hint {
                Hint::Compared(text) | Hint::Key(text) => Some(text.clone()),
                _ => None,
            }));
        }
        all.extend(values.into_iter().map(|value| (input.clone(), value.clone(), with(&input, &value))));
    }
    all
}
