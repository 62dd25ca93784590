//! Entries of one shape, as a family.

mod comments;
pub(super) mod keys;
pub(super) mod naming;
mod search;
pub(super) mod write;

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use super::context::SearchContext;
use super::label::PlaceLabel;
use super::table::{Dimension, KeyUse, Table};
use super::text::edit::TextEdit;
use super::words::is_number;
use super::{Made, Proposal};
use crate::eval::family::member_id::member_id;
use crate::syntax::Section;
use crate::tree::node::{Node, Text};

/// An entry that could be a member.
#[derive(Clone, Copy)]
struct Candidate<'d> {
    id: &'d Text,
    node: &'d Node,
    previous: Option<&'d Node>,
}

/// Entries that are worth making a family of.
struct Grouping<'d> {
    section: Section,
    members: Vec<Candidate<'d>>,
    table: Table,
    prefix: String,
    /// The words that all the IDs have.
    shared: String,
    saving: usize,
}

pub(super) struct NamedFamily<'d> {
    grouping: Rc<Grouping<'d>>,
    name: String,
    variables: Vec<String>,
}

impl Grouping<'_> {
    /// The key of each member.
    fn keys(&self) -> Vec<String> {
        let key =
            |row: usize| Vec::from_iter(self.table.dimensions.iter().map(|dimension| &*dimension.keys[row])).join("-");
        (0..self.members.len()).map(key).collect()
    }

    /// Whether a family of this name gives its members their IDs with no `LogicalId`.
    fn has_natural_ids(&self, name: &str) -> bool {
        !name.is_empty()
            && self.members.iter().zip(self.keys()).all(|(member, key)| member_id(name, &key) == *member.id)
    }

    /// Whether a value is the key as a number. The key of a member, or of a row of a table, is text.
    fn needs_number(&self, dimension: usize) -> bool {
        self.table.places_of(dimension).any(|(_, key_use)| key_use == KeyUse::Whole)
            && is_number(&self.table.dimensions[dimension].keys[0])
    }

    fn key_set(&self, dimension: usize) -> BTreeSet<&String> {
        self.table.dimensions[dimension].keys.iter().collect()
    }
}

pub(super) fn find<'d>(context: &SearchContext<'d>) -> Vec<NamedFamily<'d>> {
    let mut all = Vec::from_iter(Section::ALL.into_iter().flat_map(|section| search::groupings(section, context)));
    respell(&mut all, context);
    // The largest gets the best name.
    all.sort_by_key(|grouping| std::cmp::Reverse(grouping.saving));
    let mut taken = Section::ALL.map(|section| context.taken_names(section));
    let named = |grouping: &Rc<Grouping<'d>>| {
        let variables = grouping.variables(context)?;
        let taken = &mut taken[grouping.section as usize];
        let last_resort = std::iter::once_with(|| grouping.distinct_name(context)).flatten();
        let name = grouping.names(context).into_iter().chain(last_resort).find(|name| taken.insert(name.into()))?;
        Some(NamedFamily { grouping: grouping.clone(), name, variables })
    };
    let mut families = Vec::from_iter(all.iter().filter_map(named));
    families.sort_by_key(|family| family.grouping.members[0].node.id());
    families
}

/// Gives a family that only refers to things by its keys the keys of the others: `orders`, where it has `Orders`.
fn respell<'d>(all: &mut [Rc<Grouping<'d>>], context: &SearchContext<'d>) {
    let keys = all.iter().flat_map(|grouping| &grouping.table.dimensions).flat_map(|dimension| &dimension.keys);
    let spellings = keys.map(|key| (member_id("", key).to_string(), key.clone())).filter(|(id, key)| id != key);
    let spellings = HashMap::from_iter(spellings);
    let respelt = |grouping: &Grouping<'d>| {
        let Grouping { section, ref members, ref table, ref prefix, ref shared, saving } = *grouping;
        let [Dimension { keys, .. }] = &table.dimensions[..] else { return None };
        let keys = keys.iter().map(|key| spellings.get(key).cloned()).collect::<Option<_>>()?;
        table.places_of(0).find(|(_, key_use)| *key_use == KeyUse::InReference)?;
        let rows = Vec::from_iter(members.iter().map(|member| member.node));
        let (table, _) = Table::of(&rows, vec![Dimension { keys, is_ordered: false }], &root_label(section), context);
        let table = table.filter(|table| table.columns.len() == grouping.table.columns.len())?;
        Some(Grouping {
            section,
            members: members.clone(),
            table,
            prefix: prefix.clone(),
            shared: shared.clone(),
            saving,
        })
    };
    for grouping in all {
        if let Some(new) = respelt(grouping) {
            *grouping = Rc::new(new);
        }
    }
}

/// A condition has no keys from which its cells could take a name.
fn root_label(section: Section) -> PlaceLabel {
    PlaceLabel::named(if section == Section::Conditions { "Value" } else { "" })
}

impl Proposal for NamedFamily<'_> {
    fn edits(families: &[&Self], context: &SearchContext) -> Option<Vec<TextEdit>> {
        let mut members = context.members.clone();
        for Self { grouping, name, .. } in families {
            for (member, key) in grouping.members.iter().zip(grouping.keys()) {
                members.add(grouping.section, member.id, member.node, name, &key);
            }
        }
        let edits = families.iter().map(|family| write::edits(family, families, &members, context));
        Some(edits.collect::<Option<Vec<_>>>()?.concat())
    }

    fn made(&self) -> Vec<Made> {
        let members = self.grouping.members.iter().map(|member| member.id.clone()).collect();
        vec![Made::Family { section: self.grouping.section, name: self.name.clone(), members }]
    }

    fn replaced(&self) -> Vec<&Node> {
        self.grouping.members.iter().map(|member| member.node).collect()
    }
}
