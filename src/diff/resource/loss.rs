//! Data that is lost though its resource stays.

use super::{property_path, replacement};
use crate::diff::Difference;
use crate::stack::StackEntry;
use crate::stack::budget::ComparisonBudget;
use crate::stack::term::Term;
use crate::tree::path::Step;

pub(super) struct LossRule {
    pub property: &'static str,
    /// If it is a list whose items hold data: the field that tells them apart. Otherwise any change loses data.
    pub item_key: Option<&'static str>,
    pub reason: &'static str,
}

/// The conditions that lead to a value, and whether each holds there.
type ConditionPath<'t> = Vec<(&'t Term, bool)>;

/// What is lost, or may be, in a resource that both sides have.
pub(super) fn find(
    pair: [&StackEntry; 2],
    differences: &[Difference],
    budget: &ComparisonBudget,
) -> Option<&'static str> {
    let is_met = |rule: &&LossRule| {
        let is_touched = differences.iter().filter_map(property_path).any(|path| match path.first() {
            Some(Step::Key(name)) => name == rule.property,
            _ => true,
        });
        let [old, new] = pair.map(|resource| {
            let properties = resource.get("Properties").unwrap_or(&Term::NoValue);
            if properties.is_function() { properties } else { properties.get(rule.property).unwrap_or(&Term::NoValue) }
        });
        is_touched && rule.item_key.is_none_or(|key| drops_item(old, new, key, &mut ConditionPath::new(), budget))
    };
    replacement::of(pair[1].resource_type()).losses.iter().find(is_met).map(|rule| rule.reason)
}

/// Whether `old`, a list or a part of one, may have an item that the list `new` lacks.
fn drops_item<'t>(
    old: &'t Term,
    new: &Term,
    key: &str,
    branches: &mut ConditionPath<'t>,
    budget: &ComparisonBudget,
) -> bool {
    match old {
        Term::NoValue => false,
        Term::List(items) => items.iter().any(|item| drops_item(item, new, key, branches, budget)),
        Term::If(choice) => [true, false].into_iter().zip(&choice[1..]).any(|(holds, branch)| {
            branches.push((&choice[0], holds));
            let is_dropped = drops_item(branch, new, key, branches, budget);
            branches.pop();
            is_dropped
        }),
        item => !surely_has(new, item.get(key).unwrap_or(item), key, branches, budget),
    }
}

fn surely_has(list: &Term, name: &Term, key: &str, branches: &ConditionPath, budget: &ComparisonBudget) -> bool {
    let has = |part: &Term| surely_has(part, name, key, branches, budget);
    match list {
        _ if !budget.spend(name.size() + branches.len()) => true,
        Term::List(items) => items.iter().any(has),
        Term::If(choice) => match branches.iter().find(|(condition, _)| **condition == choice[0]) {
            Some((_, holds)) => has(&choice[if *holds { 1 } else { 2 }]),
            None => choice[1..].iter().all(has),
        },
        item => item.get(key).unwrap_or(item) == name,
    }
}
