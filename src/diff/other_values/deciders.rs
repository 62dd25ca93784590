//! The parameters on whose values it depends whether a finding comes about.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;
use indexmap::IndexMap;

use crate::diff::findings::{Concern, ConcernKind};
use crate::diff::nested::passed_value;
use crate::diff::resource::ResourceChange;
use crate::diff::{Difference, Report};
use crate::stack::budget::ComparisonBudget;
use crate::stack::cases::compared_with_text;
use crate::stack::nested::LOCATION_PROPERTIES;
use crate::stack::term::Term;
use crate::stack::{Entries, Stack};
use crate::tree::limits::diff::STEPS_PER_TERM;
use crate::tree::node::{Node, Text};
use crate::tree::walk::fields;

/// Each parameter, with the values that the template compares it with or looks it up among. Those of conditions come
/// first. If one is missing, the finding is only named less exactly.
pub(in crate::diff) type Deciders = IndexMap<Text, BTreeSet<Text>>;

struct DeciderSearch<'s> {
    stacks: [&'s Stack; 2],
    /// The computed template of the old side, for its mappings.
    old_root: &'s Node,
    changes: &'s BTreeMap<&'s Text, &'s ResourceChange>,
    budget: &'s ComparisonBudget,
    found: Deciders,
    /// The conditions, and the resources, that have been searched.
    seen: HashSet<Term>,
}

/// For each doubt of `report` and, if it `is_trial`, for each finding that destroys something.
pub(in crate::diff) fn find(
    report: &Report,
    is_trial: bool,
    stacks: [&Stack; 2],
    old_root: &Node,
    budget: &ComparisonBudget,
) -> BTreeMap<Concern, Deciders> {
    let mut all = BTreeMap::<_, Deciders>::new();
    let changes = &BTreeMap::from_iter(report.resources.iter().filter(|_| is_trial).map(|change| (&change.id, change)));
    let mut add = |concern, fill: &dyn Fn(&mut DeciderSearch)| {
        let (found, seen) = (all.remove(&concern).unwrap_or_default(), HashSet::default());
        let mut search = DeciderSearch { stacks, old_root, changes, budget, found, seen };
        fill(&mut search);
        all.insert(concern, search.found);
    };
    for doubt in &report.doubts {
        let name = doubt.name.clone().unwrap_or_default();
        add(Concern::new(ConcernKind::Doubt, &name), &|search| {
            search.found.extend(doubt.parameters.iter().map(|name| (name.clone(), BTreeSet::new())));
            let properties = stacks.into_iter().filter_map(|stack| stack.resources.get(&name)?.get("Properties"));
            for given in properties {
                match given {
                    Term::If(choice) => search.term(&choice[0]),
                    _ => LOCATION_PROPERTIES.iter().filter_map(|name| given.get(name)).for_each(|at| search.term(at)),
                }
            }
        });
    }
    for change in changes.values().filter(|change| change.action.is_destructive() || change.loses_data()) {
        add(Concern::new(ConcernKind::Resource, &change.id), &|search| search.resource(&change.id));
    }
    for (kind, changes) in [(ConcernKind::Output, &report.outputs), (ConcernKind::Export, &report.exports)]
        .into_iter()
        .filter(|_| is_trial)
    {
        for change in changes.iter().filter(|change| kind == ConcernKind::Export || change.action.is_destructive()) {
            add(Concern::new(kind, &change.output), &|search| {
                search.conditions(stacks.map(|stack| &stack.outputs), &change.output);
                search.term(&change.name);
                change.differences.iter().for_each(|difference| search.difference(difference));
            });
        }
    }
    for (id, child) in &report.nested {
        for (concern, deciders) in &child.deciders {
            add(concern.inside(id), &|search| {
                // Every value of a doubt's deciders is tried, and whether the stack exists does not settle it.
                if concern.kind != ConcernKind::Doubt {
                    search.conditions(stacks.map(|stack| &stack.resources), id);
                }
                search.passed(id, deciders);
            });
        }
    }
    all
}

impl DeciderSearch<'_> {
    fn conditions(&mut self, entries: [&Entries; 2], id: &str) {
        entries.into_iter().filter_map(|entries| entries.get(id)?.condition()).for_each(|holds| self.term(holds));
    }

    fn resource(&mut self, id: &Text) {
        if !self.seen.insert(Term::text(id)) || !self.budget.spare(STEPS_PER_TERM) {
            return;
        }
        self.conditions(self.stacks.map(|stack| &stack.resources), id);
        let Some(change) = self.changes.get(id).copied() else { return };
        let is_decisive =
            |difference: &&Difference| !change.action.is_destructive() || difference.effect.is_destructive();
        change.differences.iter().filter(is_decisive).for_each(|difference| self.difference(difference));
    }

    fn difference(&mut self, difference: &Difference) {
        if let Some((source, _)) = &difference.source {
            self.resource(source);
        }
        difference.values.iter().flatten().for_each(|value| self.term(value));
    }

    /// What the nested stack `id` is passed for the `deciders` of its own.
    fn passed(&mut self, id: &str, deciders: &Deciders) {
        for (name, mentioned) in deciders {
            for value in self.stacks.into_iter().filter_map(|stack| passed_value(stack.resources.get(id)?, name)) {
                self.mention(value, mentioned.iter());
                self.term(value);
            }
        }
    }

    fn term(&mut self, term: &Term) {
        let mut pending = vec![term];
        while let Some(term) = pending.pop().filter(|term| self.budget.spare(term.size())) {
            term.walk(&mut |part| match part {
                Term::Parameter(_) => self.mention(part, [].into_iter()),
                Term::Condition(named) if self.seen.insert(part.clone()) => {
                    pending.extend(self.stacks[1].definitions.get(&**named));
                }
                Term::Lookup(lookup) => self.keys(lookup.arguments.items().unwrap_or_default()),
                _ => compared_with_text(part)
                    .into_iter()
                    .for_each(|(value, text)| self.mention(value, [text].into_iter())),
            });
        }
    }

    /// A stack that exists has keys that the old mapping has.
    fn keys(&mut self, lookup: &[Term]) {
        let mut table = self.old_root.get("Mappings");
        for key in lookup.iter().take(3) {
            let Some(rows) = table.map(fields).filter(|rows| self.budget.spare(rows.len())) else { return };
            self.mention(key, rows.iter().map(|(key, _)| key));
            table = rows.iter().find(|(row, _)| key.as_text().is_none_or(|key| row == key)).map(|(_, row)| row);
        }
    }

    fn mention<'t>(&mut self, value: &Term, texts: impl Iterator<Item = &'t Text>) {
        if let Term::Parameter(used) = value {
            self.found.entry(used.name.clone()).or_default().extend(texts.cloned());
        }
    }
}
