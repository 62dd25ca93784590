//! A misspelt key in `Mappings`, for which a `Fn::FindInMap` silently gives its `DefaultValue`.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::fields::STEPS_TO_COMPARE;
use super::tables::Tables;
use crate::aws::function::Function;
use crate::check::walk::{contains, fields, fields_at, one_or_many, visit};
use crate::tree::limits::MAX_FAULTS;
use crate::tree::node::{Node, NodeId};
use crate::tree::path::Path;
use crate::tree::wording::closest;

/// The name of each misspelt key and the one that it resembles, by the key's value.
pub(super) fn unread_in_mappings<'t>(root: &'t Node, tables: &Tables) -> HashMap<NodeId, (&'t str, &'t str)> {
    let (mut slips, mut lookups) = (HashMap::default(), Vec::new());
    visit(root, &mut Path::default(), &mut |_, node| {
        lookups.extend(Function::FindInMap.argument_in(node).map(one_or_many));
    });
    // What an include or another macro supplies may read any key.
    if !lookups.iter().any(|lookup| has_default(lookup))
        || contains(root, &|node| node.get(Function::Transform.name()).is_some())
    {
        return slips;
    }
    for (name, mapping) in fields_at(root, "Mappings").iter().take_while(|_| tables.spend(lookups.len())) {
        let readers = lookups.iter().filter(|lookup| written(lookup, 0).is_none_or(|written| name == written));
        let Some(read) = readers.clone().map(|lookup| written(lookup, 2)).collect::<Option<BTreeSet<_>>>() else {
            continue;
        };
        for lookup in readers.filter(|lookup| written(lookup, 0).is_some() && has_default(lookup)) {
            let Some(meant) = written(lookup, 2) else { continue };
            let rows = || fields(mapping).iter().take_while(|(_, row)| tables.spend(1 + fields(row).len()));
            // A key that some row has beside the one that is read is a key in its own right.
            let complete = rows().filter(|(_, row)| row.get(meant).is_some());
            let distinct: BTreeSet<_> = complete.flat_map(|(_, row)| fields(row)).map(|(key, _)| key).collect();
            let reached = rows().filter(|(key, _)| written(lookup, 1).is_none_or(|written| key == written));
            for (key, value) in reached.flat_map(|(_, row)| fields(row)) {
                let is_unread = !read.contains(key.as_str()) && !distinct.contains(key);
                if is_unread && tables.spend(STEPS_TO_COMPARE) && is_slip(key, meant) && slips.len() < MAX_FAULTS {
                    slips.insert(value.id(), (key.as_str(), meant));
                }
            }
        }
    }
    slips
}

fn has_default(lookup: &[Node]) -> bool {
    lookup.get(3).is_some_and(|options| options.get("DefaultValue").is_some())
}

/// An argument of a look-up, unless it is computed or a loop may fill it in.
fn written(lookup: &[Node], position: usize) -> Option<&str> {
    lookup.get(position)?.text().filter(|text| !text.contains('{'))
}

/// A key that differs only at its end, as `CidrB` does from `CidrA`, or in a digit, is likelier to be one of a series.
fn is_slip(key: &str, meant: &str) -> bool {
    let digits = |text: &str| text.matches(|character: char| character.is_ascii_digit()).collect::<String>();
    let shared = key.bytes().zip(meant.bytes()).take_while(|(one, other)| one == other).count();
    closest(key, [meant]).is_some()
        && strsim::osa_distance(&key.to_lowercase(), &meant.to_lowercase()) <= 1
        && digits(key) == digits(meant)
        && (key.len() != meant.len() || shared + 1 < key.len())
}
