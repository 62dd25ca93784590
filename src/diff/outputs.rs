//! What happens to outputs, and to exports. Other stacks know an export by its name alone.

use super::resource::difference::Comparer;
use super::resource::{Affected, condition_effect};
use super::{Action, Difference};
use crate::stack::budget::ComparisonBudget;
use crate::stack::term::Term;
use crate::stack::{Stack, paired};
use crate::tree::node::Text;
use crate::tree::path::Step;

pub(crate) struct OutputChange {
    /// An output's logical ID, or an export's name.
    pub name: Term,
    /// The logical ID of the output.
    pub output: Text,
    pub action: Action,
    pub differences: Vec<Difference>,
}

impl OutputChange {
    pub(super) fn touches_value(&self) -> bool {
        let is_value = |difference: &Difference| !matches!(difference.path.0.first(), Some(Step::Key(name)) if name == "Description" || name == "Export");
        self.differences.iter().any(is_value)
    }
}

/// The changes to outputs, and those to exports that the old side has.
pub(super) fn compare(
    [old, new]: [&Stack; 2],
    affected: &Affected,
    budget: &ComparisonBudget,
) -> (Vec<OutputChange>, Vec<OutputChange>) {
    let comparer = Comparer { old, new, affected, budget };
    let outputs = paired(&old.outputs, &new.outputs).into_iter();
    let outputs = outputs
        .filter_map(|(id, pair)| change(&comparer, id, Term::text(id), pair.map(|output| Some(&output?.attributes))));

    let successors: Vec<_> = exports(new).collect();
    let exports = exports(old).filter_map(|(id, name, export)| {
        // Outputs under opposite conditions may export one name.
        let named = successors.iter().filter(|(_, other, _)| *other == name).map(|(.., successor)| successor);
        let successor = named.max_by_key(|successor| successor.get("Condition") == export.get("Condition"));
        change(&comparer, id, name.clone(), [Some(&export), successor])
    });
    (outputs.collect(), exports.collect())
}

/// Each export's output, its name, and what importers depend on.
fn exports(stack: &Stack) -> impl Iterator<Item = (&Text, &Term, Term)> {
    stack.outputs.iter().filter_map(|(id, output)| {
        let export = output.get("Export")?;
        let name = export.get("Name").unwrap_or(export);
        Some((id, name, output.attributes.with("Description", None)))
    })
}

fn change(comparer: &Comparer, id: &Text, name: Term, pair: [Option<&Term>; 2]) -> Option<OutputChange> {
    let (action, differences) = match pair {
        [None, _] => (Action::Added, Vec::new()),
        [_, None] => (Action::Removed, Vec::new()),
        [Some(old), Some(new)] => {
            let mut differences = comparer.differences(old, new);
            for difference in &mut differences {
                if matches!(difference.path.0.first(), Some(Step::Key(attribute)) if attribute == "Condition")
                    && !comparer.new.widened[1].contains(id)
                {
                    difference.effect = condition_effect(difference);
                }
            }
            (differences.iter().map(|difference| difference.effect).max()?, differences)
        }
    };
    Some(OutputChange { name, output: id.clone(), action, differences })
}
