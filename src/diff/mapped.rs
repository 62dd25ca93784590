//! The values behind a `Fn::FindInMap` that changes, where its keys are not known.

use std::cell::LazyCell;

use super::{Difference, Report};
use crate::stack::budget::ComparisonBudget;
use crate::stack::term::Term;
use crate::stack::{by_key, paired};
use crate::tree::limits::diff::{STEPS_PER_DIFFERENCE, STEPS_PER_TERM};
use crate::tree::node::{Node, Text};

#[derive(Clone)]
pub(crate) struct MappedChange {
    /// The mapping, and its two keys.
    pub keys: [Text; 3],
    /// Old and new.
    pub values: [Option<Term>; 2],
}

/// Gives each difference the entries of `Mappings` that are behind it, as far as the budget goes.
pub(super) fn explain(report: &mut Report, roots: [&Node; 2], budget: &ComparisonBudget) {
    let changes = LazyCell::new(|| changes(roots));
    let of_outputs = report.outputs.iter_mut().chain(&mut report.exports).map(|change| &mut change.differences);
    for difference in report.resources.iter_mut().map(|change| &mut change.differences).chain(of_outputs).flatten() {
        let lookups = changed_lookups(difference);
        if lookups.is_empty() || !budget.spare(changes.len() * lookups.len()) {
            continue;
        }
        let may_find = |arguments: &[Term], change: &MappedChange| {
            arguments.iter().zip(&change.keys).all(|(given, key)| given.as_text().is_none_or(|given| key == given))
        };
        let found = Vec::from_iter(changes.iter().filter(|change| lookups.iter().any(|one| may_find(one, change))));
        let size: usize = found.iter().flat_map(|change| change.values.iter().flatten()).map(Term::size).sum();
        if budget.spare(found.len() * STEPS_PER_DIFFERENCE + size * STEPS_PER_TERM) {
            difference.mapped = found.into_iter().cloned().collect();
        }
    }
}

/// The arguments of each.
fn changed_lookups(difference: &Difference) -> Vec<&[Term]> {
    let mut found = Vec::new();
    if let Some(new) = &difference.values[1] {
        new.walk(&mut |term| match term {
            Term::Lookup(lookup) if lookup.is_changed => found.extend(lookup.arguments.items()),
            _ => {}
        });
    }
    found
}

fn changes(roots: [&Node; 2]) -> Vec<MappedChange> {
    fn entries(tables: [Option<&Node>; 2]) -> impl Iterator<Item = (&Text, [Option<&Node>; 2])> {
        let [old, new] = tables.map(|table| by_key(table.and_then(Node::fields).unwrap_or_default()));
        paired(old, new).into_iter()
    }
    let mut found = Vec::new();
    for (mapping, rows) in entries(roots.map(|root| root.get("Mappings"))) {
        for (first, row) in entries(rows) {
            for (second, values) in entries(row) {
                let values = values.map(|value| value.map(Term::data));
                if values[0] != values[1] {
                    found.push(MappedChange { keys: [mapping, first, second].map(Text::clone), values });
                }
            }
        }
    }
    found
}

/// `value` without the mark on a look-up that changes, for a report that shows the values in its place.
pub(crate) fn unmarked(value: &Term) -> Term {
    let mut value = value.with_children(unmarked);
    if let Term::Lookup(lookup) = &mut value {
        std::sync::Arc::make_mut(lookup).is_changed = false;
    }
    value
}
