//! What happens to all the resources, where a change to one reaches those that refer to it.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::nested::{Nesting, changed_outputs};
use super::resource::difference::{Comparer, owner};
use super::resource::snippets::SnippetTrust;
use super::resource::{self, Affected, Fate, ResourceChange};
use super::{Action, Difference};
use crate::stack::budget::ComparisonBudget;
use crate::stack::{Stack, StackEntry, paired};
use crate::tree::node::Text;
use crate::tree::path::Path;

/// Which resources of a stack refer to which.
pub(super) struct ReferenceGraph<'s> {
    users: HashMap<&'s str, BTreeSet<&'s Text>>,
    /// A resource comes after those that it refers to. One that is in a cycle, or behind one, has no rank.
    ranks: HashMap<&'s Text, usize>,
}

impl<'s> ReferenceGraph<'s> {
    pub(super) fn of(stack: &'s Stack) -> Self {
        let mut graph = Self { users: HashMap::default(), ranks: HashMap::default() };
        let (mut waiting, mut ready) = (HashMap::default(), Vec::new());
        for (id, resource) in &stack.resources {
            let targets = resource.attributes.references().into_iter().map(|used| owner(stack, used.target()));
            let stores = stack.stored.read_by(&resource.attributes).into_iter().map(|read| read.id.as_str());
            let targets: BTreeSet<_> =
                targets.chain(stores).filter(|target| stack.resources.contains_key(*target)).collect();
            waiting.insert(id, targets.len());
            ready.extend(targets.is_empty().then_some(id));
            for target in targets {
                graph.users.entry(target).or_default().insert(id);
            }
        }
        while let Some(id) = ready.pop() {
            graph.ranks.insert(id, graph.ranks.len());
            for user in graph.users.get(id.as_str()).into_iter().flatten() {
                let left = waiting.entry(user).or_insert(1);
                *left -= 1;
                ready.extend((*left == 0).then_some(*user));
            }
        }
        graph
    }

    /// Judges the `changed` resources, and those that refer to one whose fate has worsened. Outside a cycle, each is
    /// judged once.
    fn spread(
        &self,
        changed: impl Iterator<Item = &'s Text>,
        budget: &ComparisonBudget,
        mut judge: impl FnMut(&'s Text, &Affected) -> Option<Fate>,
    ) -> Affected {
        let ranked = |id: &'s Text| (self.ranks.get(id).copied().unwrap_or(usize::MAX), id);
        let (mut affected, mut pending): (_, BTreeSet<_>) = (Affected::new(), changed.map(ranked).collect());
        while let Some((_, id)) = pending.pop_first().filter(|_| budget.spend(1)) {
            if let Some(fate) = judge(id, &affected).filter(|fate| affected.get(id) != Some(fate)) {
                affected.insert(id.clone(), fate);
                pending.extend(self.users.get(id.as_str()).into_iter().flatten().copied().map(ranked));
            }
        }
        affected
    }

    /// What happens to `stack` if only the resources in `edited` are written differently.
    pub(super) fn after_edits(
        &self,
        stack: &'s Stack,
        edited: &HashMap<&'s Text, StackEntry>,
        budget: &ComparisonBudget,
    ) -> Affected {
        self.spread(edited.keys().copied(), budget, |id, affected| {
            let before = stack.resources.get(id)?;
            let comparer = Comparer { old: stack, new: stack, affected, budget };
            Some(resource::update([before, edited.get(id).unwrap_or(before)], &comparer, |_| {})?.0)
        })
    }
}

pub(super) fn compare(
    [old, new]: [&Stack; 2],
    nesting: &mut Nesting,
    trust: SnippetTrust,
    budget: &ComparisonBudget,
) -> (Vec<ResourceChange>, Affected) {
    let mut differences: BTreeMap<&Text, Vec<Difference>> = BTreeMap::new();
    let affected = ReferenceGraph::of(new).spread(new.resources.keys(), budget, |id, affected| {
        let pair = [old.resources.get(id)?, new.resources.get(id)?];
        let comparer = Comparer { old, new, affected, budget };
        let complete = |found: &mut Vec<Difference>| {
            trust.add_differences(pair, &comparer, found);
            let is_widened =
                |one: &&mut Difference| new.widened[0].contains(id) && one.path == Path::of_keys(["Condition"]);
            found.iter_mut().filter(is_widened).for_each(|condition| condition.effect = Action::Changed);
        };
        let (own, found) = resource::update(pair, &comparer, complete).unzip();
        differences.insert(id, found.unwrap_or_default());
        match nesting.child(id, pair.map(Some), &comparer) {
            Some(child) if own.is_some() || !child.is_unchanged() => {
                let users = new.resources.values().chain(new.outputs.values());
                let every_output = || users.flat_map(|user| outputs_read(user, id, budget)).collect();
                Some(Fate::with_outputs(own, changed_outputs(child).unwrap_or_else(every_output)))
            }
            _ => own,
        }
    });
    let changes = paired(&old.resources, &new.resources).into_iter().filter_map(|(id, pair)| {
        let (action, differences) = match pair {
            [Some(_), Some(_)] => (affected.get(id)?.action, differences.remove(id)?),
            [before, _] => {
                nesting.child(id, pair, &Comparer { old, new, affected: &affected, budget });
                (if before.is_some() { Action::Removed } else { Action::Added }, Vec::new())
            }
        };
        ResourceChange::new(id, pair, action, differences, budget)
    });
    let mut changes: Vec<_> = changes.collect();
    let comparer = Comparer { old, new, affected: &affected, budget };
    let never_deployed = paired(&old.switched_off, &new.switched_off)
        .into_iter()
        .filter(|(id, _)| !old.resources.contains_key(*id) && !new.resources.contains_key(*id));
    changes.extend(never_deployed.filter_map(|(id, pair)| resource::switched_off(id, pair, &comparer)));
    (changes, affected)
}

/// The outputs of the nested stack `id` that `user` reads.
fn outputs_read(user: &StackEntry, id: &str, budget: &ComparisonBudget) -> Vec<Text> {
    if !budget.spend(user.attributes.size()) {
        return Vec::new();
    }
    let read = user.attributes.references().into_iter().filter(|reference| reference.target() == id);
    read.filter_map(|reference| reference.attribute.as_ref()?.as_text()?.strip_prefix("Outputs.").map(Text::from))
        .collect()
}
