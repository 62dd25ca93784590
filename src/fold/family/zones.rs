//! The families that count the same availability zones. They get one collection, so that a zone is added in one place.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use super::naming::are_ordinals;
use super::{Grouping, NamedFamily, write};
use crate::fold::context::SearchContext;
use crate::fold::text::Draft;
use crate::syntax::Section;
use crate::tree::node::Node;

pub(in crate::fold) const ZONE: &str = "zone";
/// The local that has the collection.
pub(in crate::fold) const ZONES: &str = "Zones";

/// For each grouping, the dimension that counts zones. Equal keys are not enough: `Database1` and `Database2` go with
/// the zones `1` and `2` only if references lead from the one to the other.
pub(super) fn dimensions(all: &[Rc<Grouping>], draft: &Draft) -> Vec<Option<usize>> {
    let resources = all.iter().enumerate().filter(|(_, grouping)| grouping.section == Section::Resources);
    let owners = HashMap::from_iter(
        resources.flat_map(|(index, grouping)| grouping.members.iter().map(move |member| (member.id.as_str(), index))),
    );
    let mut neighbours = vec![BTreeSet::new(); all.len()];
    for (index, grouping) in all.iter().enumerate() {
        if grouping.table.dimensions.iter().any(|dimension| are_ordinals(&dimension.keys)) {
            // A resource that all members name is no counterpart of any.
            let [first, second] = [0, 1].map(|row| BTreeSet::from_iter(draft.names_in(grouping.members[row].node)));
            for other in first.symmetric_difference(&second).filter_map(|name| owners.get(name)) {
                neighbours[index].insert(*other);
                neighbours[*other].insert(index);
            }
        }
    }
    let each = |index: usize| 0..all[index].table.dimensions.len();
    let own = |index: usize| each(index).find(|at| all[index].saving > 0 && all[index].counts_zones(*at));
    let mut found = Vec::from_iter((0..all.len()).map(own));
    let mut waiting = Vec::from_iter(found.iter().enumerate().filter_map(|(index, at)| Some((index, (*at)?))));
    while let Some((index, dimension)) = waiting.pop() {
        let keys = all[index].key_set(dimension);
        for &other in &neighbours[index] {
            if found[other].is_none() {
                found[other] = each(other).find(|at| all[other].key_set(*at) == keys);
                waiting.extend(found[other].map(|at| (other, at)));
            }
        }
    }
    found
}

/// Where `family` has bare zones and others have a table of them: its dimension and that table. The search for locals
/// then finds the copies equal, and makes them one.
pub(super) fn shared_table(
    family: &NamedFamily,
    all: &[&NamedFamily],
    context: &SearchContext,
) -> Option<(usize, Node)> {
    let zone = |family: &NamedFamily| family.variables.iter().position(|name| name == ZONE);
    let (own, dimension) = (&family.grouping, zone(family)?);
    let is_name_taken =
        || all.iter().any(|other| other.name == ZONES) || context.taken_names(Section::Resources).contains(ZONES);
    if !family.may_use_locals || own.table.has_columns(dimension) || own.needs_number(dimension) || is_name_taken() {
        return None;
    }
    let mut tables = all.iter().filter_map(|other| {
        let at = zone(other).filter(|at| other.grouping.table.has_columns(*at))?;
        (other.grouping.key_set(at) == own.key_set(dimension)).then(|| write::plain_collection(other, at, context))
    });
    let first = tables.next()??;
    tables.all(|other| other.as_ref() == Some(&first)).then_some((dimension, first))
}
