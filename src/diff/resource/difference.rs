//! Where two values differ.

use std::collections::BTreeSet;

use super::pairing::{self, ChildPairs, KeyedLists, MatchedLists};
use super::{Affected, replacement};
use crate::aws::function::Function;
use crate::aws::resource_type::is_serverless;
use crate::diff::Action;
use crate::diff::mapped::MappedChange;
use crate::stack::Stack;
use crate::stack::budget::ComparisonBudget;
use crate::stack::stored::{StoredRead, VALUE_PROPERTIES};
use crate::stack::term::Term;
use crate::tree::limits::MAX_LOGICAL_ID;
use crate::tree::limits::diff::{BYTES_PER_TERM, STEPS_PER_DIFFERENCE, STEPS_PER_TERM};
use crate::tree::node::Text;
use crate::tree::path::{Path, Step};

#[derive(Clone)]
pub(crate) struct Difference {
    /// From the resource or output.
    pub path: Path,
    /// Old and new.
    pub values: [Option<Term>; 2],
    /// False where deploy-time values may turn out equal.
    pub is_certain: bool,
    /// The value is written alike, but refers to this resource, to which this happens.
    pub source: Option<(Text, Action)>,
    /// What this difference alone would do.
    pub effect: Action,
    /// The effect is not on the resource itself, but on those that SAM generates for it. Their types, where known.
    pub generated: Option<Vec<&'static str>>,
    pub kind: DifferenceKind,
    /// The values that differ behind a `Fn::FindInMap` whose keys are not known.
    pub mapped: Vec<MappedChange>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DifferenceKind {
    Value,
    /// Only the order of a list's items differs. The values are the items' keys.
    Order,
    /// The order of items that have no key differs, which may mean something. The values are the lists.
    Sequence,
    /// It is written alike, but reads a value that `source` keeps in SSM or Secrets Manager, and that changes.
    Stored,
    /// The value is the same, but SAM acts on how it is written.
    Spelling,
    /// A `Fn::Transform` may give something else here. Both values are its call.
    Snippet,
}

impl Difference {
    /// Whether it is enough to replace a resource whose property is create-only. A provider may see no change in a new
    /// order, or in `"80"` for `80`.
    pub(super) fn is_sure_to_replace(&self) -> bool {
        let [old, new] =
            self.values.each_ref().map(|value| value.as_ref().filter(|value| !value.is_name())?.own_text());
        self.is_certain
            && matches!(self.kind, DifferenceKind::Value | DifferenceKind::Sequence)
            && (old.is_none() || old != new)
    }
}

pub(crate) struct Comparer<'a> {
    pub old: &'a Stack,
    pub new: &'a Stack,
    pub affected: &'a Affected,
    pub budget: &'a ComparisonBudget,
}

/// One comparison of two values, under way.
struct DifferenceSearch {
    /// Properties that are lists, with the field that tells their items apart.
    item_keys: &'static [(&'static str, &'static str)],
    path: Vec<Step>,
    found: Vec<Difference>,
}

impl DifferenceSearch {
    fn item_key(&self) -> Option<&'static str> {
        let Step::Key(name) = self.path.last()? else { return None };
        let listed = self.item_keys.iter().find(|(list, _)| name == list).map(|(_, key)| *key);
        listed.or_else(|| name.contains("Tag").then_some("Key"))
    }
}

impl Comparer<'_> {
    pub fn differences(&self, old: &Term, new: &Term) -> Vec<Difference> {
        let item_keys =
            new.get("Type").and_then(Term::as_text).map_or(&[][..], |name| &replacement::of(name).item_keys);
        let mut search = DifferenceSearch { item_keys, path: Vec::new(), found: Vec::new() };
        self.compare([Some(old), Some(new)], &mut search);
        search.found
    }

    fn compare(&self, values: [Option<&Term>; 2], search: &mut DifferenceSearch) {
        if !self.budget.spend(2) {
            return;
        }
        if let [Some(old), Some(new)] = values {
            if let [Some(old), Some(new)] = [old, new].map(|value| value.argument_of(&Function::Base64)) {
                return self.compare([Some(old), Some(new)], search);
            }
            let key = search.item_key().filter(|_| old.items().is_some() && self.budget.spend(old.size() + new.size()));
            if let Some(KeyedLists { pairs, keys }) = key.and_then(|key| KeyedLists::new(old, new, key)) {
                let found_before = search.found.len();
                self.compare_children(pairs, search);
                if search.found.len() == found_before && keys[0] != keys[1] {
                    let keys = keys.map(|keys| Term::list(keys.into_iter().cloned()));
                    self.keep(keys.each_ref().map(Some), DifferenceKind::Order, true, None, search);
                }
                return;
            }
            if let Some(lists) = old.items().zip(new.items()).map(|(old, new)| MatchedLists::new(old, new, self.budget))
            {
                self.compare_children(lists.pairs(), search);
                if lists.is_reordered() {
                    // Items that are not known may turn out equal, or vanish.
                    let is_certain = new.items().unwrap_or_default().iter().all(|item| !item.is_function());
                    self.keep(values, DifferenceKind::Sequence, is_certain, None, search);
                }
                return;
            }
            if let Some(pairs) = pairing::fields(old, new) {
                return self.compare_children(pairs, search);
            }
        }
        let size: usize = values.into_iter().flatten().map(Term::size).sum();
        if !self.budget.spend(size) {
            return;
        }
        let (is_certain, source) = match values {
            [Some(old), Some(new)] if old == new => {
                let Some((source, action)) = self.source(new) else {
                    if let Some(id) = self.edited_store(new) {
                        self.keep(values, DifferenceKind::Stored, false, Some((id, Action::Changed)), search);
                    }
                    return;
                };
                (action == Action::Replaced && is_plain(new), Some((source, action)))
            }
            [Some(old), Some(new)] => (self.surely_differ(old, new), None),
            _ => (!values.into_iter().flatten().any(Term::may_vanish), None),
        };
        self.keep(values, DifferenceKind::Value, is_certain, source, search);
    }

    fn compare_children(&self, pairs: ChildPairs, search: &mut DifferenceSearch) {
        for (step, values) in pairs {
            search.path.push(step);
            self.compare(values, search);
            search.path.pop();
        }
    }

    fn keep(
        &self,
        values: [Option<&Term>; 2],
        kind: DifferenceKind,
        is_certain: bool,
        source: Option<(Text, Action)>,
        search: &mut DifferenceSearch,
    ) {
        let size: usize = values.into_iter().flatten().map(Term::size).sum();
        let keys = search.path.iter().map(|step| if let Step::Key(key) = step { key.len() } else { 0 });
        let path_size: usize = keys.map(|bytes| 1 + bytes / BYTES_PER_TERM).sum();
        if self.budget.spend(STEPS_PER_DIFFERENCE + (size + path_size) * STEPS_PER_TERM) {
            let (path, values) = (Path(search.path.clone()), values.map(Option::<&Term>::cloned));
            let effect = Action::Changed;
            search.found.push(Difference {
                path,
                values,
                is_certain,
                source,
                effect,
                generated: None,
                kind,
                mapped: Vec::new(),
            });
        }
    }

    /// The most affected of the resources that `value` reads.
    fn source(&self, value: &Term) -> Option<(Text, Action)> {
        let sources = value.references().into_iter().filter_map(|reference| {
            // Each start of the name and each ending of the attribute may be looked up.
            let attribute = reference.attribute.as_ref().and_then(Term::as_text).unwrap_or_default();
            if self.affected.is_empty() || !self.budget.spend(reference.name.len() + attribute.len()) {
                return None;
            }
            let (id, fate) = self.affected.get_key_value(owner(self.new, reference.target()))?;
            Some((id.clone(), fate.seen_through(reference, id)?))
        });
        sources.max_by_key(|(_, action)| *action)
    }

    /// Whether the SSM parameter or secret `id` gets another value.
    pub(in crate::diff) fn edits_stored_value(&self, id: &str) -> bool {
        self.affected.get(id).is_some_and(|fate| VALUE_PROPERTIES.iter().any(|property| fate.changes(property)))
    }

    /// The SSM parameter or secret of this stack that `value` reads, and whose value changes.
    fn edited_store(&self, value: &Term) -> Option<Text> {
        let is_edited = |read: &StoredRead| {
            let pair = [self.old, self.new].map(|stack| stack.resources.get(read.id));
            let [Some(old), Some(new)] = pair else { return false };
            self.edits_stored_value(read.id) && !read.keeps_field([old, new], self.budget)
        };
        let reads = (!self.affected.is_empty()).then(|| self.new.stored.read_by(value))?;
        reads.into_iter().find(is_edited).map(|read| read.id.clone())
    }

    /// Unequal spellings of deploy-time values, such as `!Ref AWS::Region` and `eu-west-1`, may mean the same.
    fn surely_differ(&self, old: &Term, new: &Term) -> bool {
        let [old_resources, new_resources] = [(old, self.old), (new, self.new)].map(|(value, stack)| {
            let targets = value.references().into_iter().map(|reference| reference.target());
            targets.filter(|target| stack.resources.contains_key(*target)).collect::<BTreeSet<_>>()
        });
        let other_resource = !old_resources.is_empty() && !new_resources.is_empty() && old_resources != new_resources;
        let fresh_resource = new_resources.iter().any(|id| !self.old.resources.contains_key(*id));
        deploy_time_parts(old).eq(deploy_time_parts(new))
            || (is_plain(old) && is_plain(new) && (other_resource || fresh_resource))
    }
}

/// The serverless resource for which SAM generates `name`, as it does `WorkerRole` for `Worker`, or else `name` itself.
pub(in crate::diff) fn owner<'n>(stack: &Stack, name: &'n str) -> &'n str {
    if name.starts_with("AWS::") || name.len() > MAX_LOGICAL_ID || stack.resources.contains_key(name) {
        return name;
    }
    let mut starts = name.char_indices().rev().map(|(end, _)| &name[..end]);
    starts
        .find(|start| stack.resources.get(*start).is_some_and(|owner| is_serverless(owner.resource_type())))
        .unwrap_or(name)
}

fn deploy_time_parts(value: &Term) -> impl Iterator<Item = &Term> {
    let parts = value.parts().iter();
    parts.filter(|part| part.is_function() || part.as_text().is_some_and(|text| text.contains("{{resolve:")))
}

/// Whether every reference in the value is sure to reach its result.
fn is_plain(value: &Term) -> bool {
    deploy_time_parts(value).all(Term::is_name)
}
