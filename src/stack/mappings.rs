//! Which look-ups may find something else on the new side.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::term::Term;
use super::{by_key, paired};
use crate::aws::function::opener;
use crate::tree::node::Node;

/// Stands for a key that is not known.
const ANY: u64 = 0;

/// Only hashes are kept. Should two collide, a look-up is taken to change that does not.
fn hash(value: impl std::hash::Hash) -> u64 {
    FixedState::default().hash_one(value)
}

fn typed(node: &Node) -> Term {
    match node {
        Node::List(items, _) => Term::list(items.iter().map(typed)),
        Node::Object(fields, _) => Term::record(by_key(fields).map(|(key, field)| (key, typed(field)))),
        _ => Term::typed_scalar(node),
    }
}

fn as_text(term: &Term) -> Term {
    term.own_text().map_or_else(|| term.with_children(as_text), Term::text)
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum ValueChange {
    AsText,
    /// As `80` and `"80"` do, which only a look-up in JSON sees.
    OnlyInType,
    /// Only one side has it.
    OneSided,
}

#[derive(Default)]
pub(super) struct MappingChanges {
    /// For each value that differs: its mapping and its two keys, with `ANY` in place of each choice of them.
    /// Each is hashed with how the value differs.
    /// They are sorted once, since a large hash table is several times slower to fill.
    patterns: Vec<u64>,
    /// Something differs that is no plain table, such as an include, and so may hold any key.
    is_anywhere: bool,
}

impl MappingChanges {
    pub(super) fn between(roots: [&Node; 2]) -> Self {
        let mappings = roots.map(|root| root.get("Mappings").map(typed));
        let mut changes = Self::default();
        changes.search(mappings.each_ref().map(Option::as_ref), &mut Vec::new());
        changes.patterns.sort_unstable();
        changes
    }

    fn search<'t>(&mut self, [old, new]: [Option<&'t Term>; 2], keys: &mut Vec<u64>) {
        if old == new {
            return;
        }
        if let [mapping, first, second] = keys[..] {
            let pairs = [ANY, mapping].into_iter().flat_map(|mapping| [ANY, first].map(|first| (mapping, first)));
            let patterns = pairs.flat_map(|(mapping, first)| [ANY, second].map(|second| [mapping, first, second]));
            let change = match old.zip(new) {
                None => ValueChange::OneSided,
                Some((old, new)) if as_text(old) == as_text(new) => ValueChange::OnlyInType,
                Some(_) => ValueChange::AsText,
            };
            return self.patterns.extend(patterns.map(|keys| hash((keys, change))));
        }
        let fields = |table: Option<&'t Term>| table.map_or(Some(&[][..]), Term::fields);
        let Some((old, new)) = fields(old).zip(fields(new)) else {
            self.is_anywhere = true;
            return;
        };
        for (key, values @ [old, new]) in paired(by_key(old), by_key(new)) {
            self.is_anywhere |= opener(key).is_some() && old != new;
            keys.push(hash(key.as_str()));
            self.search(values, keys);
            keys.pop();
        }
    }

    /// Whether any value that a look-up with these keys could find has one of `changes`.
    pub(super) fn reach(&self, keys: [&Term; 3], mut changes: impl Iterator<Item = ValueChange>) -> bool {
        let keys = keys.map(|key| key.as_text().map_or(ANY, hash));
        self.is_anywhere || changes.any(|change| self.patterns.binary_search(&hash((keys, change))).is_ok())
    }
}
