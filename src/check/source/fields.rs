//! A misspelt field, which silently takes a default from `Fn::Merge` or `Fn::FindInMap`. The core refuses one that would
//! take it from `Defaults`.

use foldhash::{HashMap, HashSet};

use super::mappings::unread_in_mappings;
use super::tables::Tables;
use crate::check::walk::{EXPANDED_SECTIONS, WrittenTemplate, fields, visit_sections, words};
use crate::syntax::Bindings;
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::MAX_FAULTS;
use crate::tree::node::{Node, NodeId};
use crate::tree::path::paths_of;
use crate::tree::wording::{Shown, closest};

/// What comparing two names costs, in the steps of [`Tables`].
pub(super) const STEPS_TO_COMPARE: usize = 4;

pub(super) fn unread_fields(&WrittenTemplate { root, bindings, .. }: &WrittenTemplate) -> Vec<Diagnostic> {
    let mut merges = Vec::new();
    visit_sections(root, &EXPANDED_SECTIONS, |_, node| merges.extend(node.get("Fn::Merge").and_then(Node::items)));
    let mut search =
        FieldSearch { tables: Tables::new(root, bindings), read: words_in_names(bindings), slips: HashMap::default() };
    let in_mappings = unread_in_mappings(root, &search.tables);
    // The first object of a merge holds defaults. A merge is often passed on whole, so only a field that is read by its
    // name counts.
    for (defaults, records) in merges.into_iter().filter_map(<[Node]>::split_first) {
        records.iter().for_each(|record| search.compare(search.tables.values(record), defaults));
    }
    search.slips.retain(|_, (_, meant)| search.read.contains(*meant));
    search.slips.extend(in_mappings);
    let mut paths: Vec<_> = paths_of(root, search.slips.keys().copied()).into_iter().collect();
    paths.sort_by_key(|(id, _)| *id);
    let warning = |(id, path)| {
        let (typed, meant) = search.slips[&id];
        let (typed, meant) = (Shown(typed), Shown(meant));
        Diagnostic::new(
            Code::UNREAD_FIELD,
            format!("nothing reads the field `{typed}`, and `{meant}` takes its default"),
        )
        .meaning(typed.0, meant.0)
        .at(path)
        .focused(Focus::Key)
    };
    paths.into_iter().map(warning).collect()
}

struct FieldSearch<'t> {
    tables: Tables<'t>,
    /// A field with one of these names may be read somewhere, perhaps through another map.
    read: HashSet<&'t str>,
    /// The name of each misspelt field and the one that it resembles, by the field's value.
    slips: HashMap<NodeId, (&'t str, &'t str)>,
}

impl<'t> FieldSearch<'t> {
    fn compare(&mut self, records: Vec<&'t Node>, defaults: &'t Node) {
        for defaults in self.tables.values(defaults) {
            for record in &records {
                if !self.tables.spend(1 + STEPS_TO_COMPARE * fields(record).len() * fields(defaults).len()) {
                    return;
                }
                self.compare_record(record, defaults);
            }
        }
    }

    fn compare_record(&mut self, record: &'t Node, defaults: &'t Node) {
        let taken = fields(defaults).iter().map(|(name, _)| name.as_str()).filter(|name| record.get(name).is_none());
        let taken: Vec<_> = taken.collect();
        for (name, value) in fields(record) {
            match defaults.get(name) {
                Some(inner) if inner.fields().is_some() && inner.as_function().is_none() => {
                    self.compare(self.tables.values(value), inner);
                }
                None if !self.read.contains(name.as_str()) && self.slips.len() < MAX_FAULTS => {
                    self.slips.extend(closest(name, taken.iter().copied()).map(|meant| (value.id(), (&**name, meant))));
                }
                _ => {}
            }
        }
    }
}

fn words_in_names(bindings: &Bindings) -> HashSet<&str> {
    let read = bindings.uses.iter().flat_map(|used| words(&used.name).chain(used.name.split('.')).skip(1));
    // A record's `Key` names its member, with no reference to it.
    read.chain(["Key"]).collect()
}
