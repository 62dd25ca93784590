//! Resources that go while an equal one comes. CloudFormation deletes the one and creates the other.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::Action;
use super::resource::ResourceChange;
use super::resource::advice::Rename;
use crate::expand::Expansion;
use crate::stack::budget::ComparisonBudget;
use crate::stack::term::{ResourceUse, Term};
use crate::stack::{Entries, Stack, StackEntry};
use crate::syntax::Section;
use crate::tree::node::Text;

/// The old ID of each renamed resource, by its new one.
pub(super) type OldIds = BTreeMap<Text, Text>;

/// Merges each such removal and addition into one change.
/// The result has the switched-off resources too, which other values would rename.
pub(super) fn find(
    changes: &mut Vec<ResourceChange>,
    stacks @ [old, new]: [&Stack; 2],
    expansions @ [_, expansion]: [&Expansion; 2],
    budget: &ComparisonBudget,
) -> OldIds {
    let with_action =
        |action| changes.iter().filter(move |change| change.action == action).map(|change| change.id.clone());
    let (removed, added) = (with_action(Action::Removed).collect(), with_action(Action::Added).collect());
    let old_ids = pair(removed, added, stacks.map(|stack| &stack.resources), expansions, OldIds::new(), budget);
    changes.retain(|change| !old_ids.contains_key(&change.id));
    for (new_id, old_id) in &old_ids {
        if let Some(change) = changes.iter_mut().find(|change| change.id == *old_id) {
            change.action = Action::Renamed;
            change.rename = Some(Rename::new(old_id, new_id.clone(), expansion));
        }
    }
    if old_ids.is_empty() {
        return old_ids;
    }
    let only_in = |one: &Stack, other: &Stack| -> Vec<_> {
        let is_lacking = |id: &&Text| !other.resources.contains_key(*id) && !other.switched_off.contains_key(*id);
        one.switched_off.keys().filter(is_lacking).cloned().collect()
    };
    let added = only_in(new, old).into_iter().collect();
    pair(only_in(old, new), added, stacks.map(|stack| &stack.switched_off), expansions, old_ids, budget)
}

/// A resource is matched after those that it refers to, which may be renamed too. `old_ids` has those that are known.
fn pair(
    mut removed: Vec<Text>,
    mut added: BTreeSet<Text>,
    [old, new]: [&Entries; 2],
    expansions: [&Expansion; 2],
    mut old_ids: OldIds,
    budget: &ComparisonBudget,
) -> OldIds {
    for (new_id, old_id) in adopted(&removed, &added, [old, new], expansions) {
        added.remove(&new_id);
        removed.retain(|id| *id != old_id);
        old_ids.insert(new_id, old_id);
    }
    let mut candidates: HashMap<_, Vec<Text>> = HashMap::default();
    for id in removed {
        candidates.entry(identity(&old[&id], &OldIds::new())).or_default().push(id);
    }
    let waits_for: BTreeMap<_, BTreeSet<_>> = (added.iter().cloned())
        .map(|id| {
            let targets = new[&id].attributes.references().into_iter().map(ResourceUse::target);
            (id, targets.filter(|target| added.contains(*target)).collect())
        })
        .collect();
    let mut taken = BTreeSet::new();
    loop {
        let is_ready = |id: &&Text| waits_for[*id].iter().all(|target| old_ids.contains_key(*target));
        let ready: Vec<_> = added.iter().filter(is_ready).cloned().collect();
        if ready.is_empty() || !budget.spend(added.iter().map(|id| 1 + waits_for[id].len()).sum()) {
            return old_ids;
        }
        let mut matches = Vec::new();
        for id in &ready {
            added.remove(id);
            let equal = candidates.get(&identity(&new[id], &old_ids)).into_iter().flatten();
            matches.extend(equal.map(|old_id| (likeness(old_id, id, budget), old_id, id)));
        }
        // Among resources that are all alike, the names are the only guide.
        matches.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, old_id, new_id) in matches {
            if !old_ids.contains_key(new_id) && taken.insert(old_id) {
                old_ids.insert(new_id.clone(), old_id.clone());
            }
        }
    }
}

/// The resources that have moved into a module under their own IDs, whatever has become of their properties.
fn adopted(removed: &[Text], added: &BTreeSet<Text>, [old, new]: [&Entries; 2], expansions: [&Expansion; 2]) -> OldIds {
    let mut by_inner_id: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for id in added {
        if let Some(instance) = expansions[1].instances(Section::Resources, id).first() {
            by_inner_id.entry((&instance.inner_id, new[id].resource_type())).or_default().push(id);
        }
    }
    let successor = |id: &Text| match by_inner_id.get(&(id, old[id].resource_type()))?[..] {
        [only] if expansions[0].instances(Section::Resources, id).is_empty() => Some((only.clone(), id.clone())),
        _ => None,
    };
    removed.iter().filter_map(successor).collect()
}

fn likeness(old_id: &str, new_id: &str, budget: &ComparisonBudget) -> f64 {
    if budget.spare(old_id.len() + new_id.len()) { strsim::sorensen_dice(old_id, new_id) } else { 0.0 }
}

fn identity(resource: &StackEntry, old_ids: &OldIds) -> [Option<Term>; 2] {
    ["Type", "Properties"].map(|attribute| Some(with_old_ids(resource.get(attribute)?, old_ids)))
}

fn with_old_ids(value: &Term, old_ids: &OldIds) -> Term {
    if let Term::Reference(reference) = value
        && let Some(old_id) = old_ids.get(reference.target())
    {
        return Term::reference(reference.name.replacen(reference.target(), old_id, 1), reference.attribute.clone());
    }
    value.with_children(|child| with_old_ids(child, old_ids))
}
