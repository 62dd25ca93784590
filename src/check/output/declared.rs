//! The logical IDs that will exist once AWS's own transforms have run on the expansion.

use foldhash::HashSet;

use super::is_module;
use crate::aws::function::Function;
use crate::aws::sam::generated;
use crate::aws::transform::SAM;
use crate::check::transforms;
use crate::check::walk::{as_loop, fields};
use crate::check::wildcard::fits;
use crate::syntax::Section;
use crate::tree::limits::MAX_LOGICAL_ID;
use crate::tree::limits::check::MAX_LOOP_IDS;
use crate::tree::node::Node;

#[derive(Default)]
pub(super) struct KnownIds {
    pub exact: HashSet<String>,
    /// Those with a `*`.
    patterns: Vec<String>,
}

impl KnownIds {
    pub fn of(output: &Node, section: Section, unsure: &[String]) -> Self {
        let mut entries = Vec::new();
        let mut room = MAX_LOOP_IDS;
        add_entries(output.get(section.name()).unwrap_or(&Node::NULL), &mut Vec::new(), &mut room, &mut entries);
        let mut names = unsure.to_vec();
        for (id, entry) in &entries {
            names.push(id.clone());
            // The resources of a module are called by its name and theirs.
            names.extend([format!("{id}*"), format!("{id}.*")].into_iter().filter(|_| is_module(entry)));
        }
        if section == Section::Resources {
            // SAM's types can only be meant for its transform, so `Transform` is not asked.
            let globals = output.get("Globals").unwrap_or(&Node::NULL);
            names.extend(generated::resource_names(&entries, globals));
        } else if transforms::declares(output, SAM) {
            names.extend(generated::CONDITIONS.map(String::from));
        }
        let (patterns, exact): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| name.contains('*'));
        Self { exact: exact.into_iter().collect(), patterns }
    }

    pub fn has(&self, name: &str) -> bool {
        let is_known = |name: &str| {
            // Only a pattern with a dot gives a name with one.
            let mut alike = self.patterns.iter().filter(|pattern| pattern.contains('.') == name.contains('.'));
            self.exact.contains(name) || alike.any(|pattern| fits(pattern, name))
        };
        is_known(name) || generated::with_hash_hidden(name).is_some_and(|name| is_known(&name))
    }
}

/// Adds each entry with its ID, once for each item of the loops around it. An item that is not written out is `*`.
fn add_entries<'n>(
    section: &'n Node,
    items: &mut Vec<(&'n str, &'n str)>,
    room: &mut usize,
    found: &mut Vec<(String, &'n Node)>,
) {
    for (key, entry) in fields(section).iter().filter(|(key, _)| key != Function::Transform.name()) {
        let Some((identifier, collection, body)) = as_loop(key, entry) else {
            found.push((
                items.iter().fold(key.to_string(), |id, (identifier, item)| filled(&id, identifier, item)),
                entry,
            ));
            continue;
        };
        let written = collection.items().and_then(|all| all.iter().map(Node::text).collect::<Option<Vec<_>>>());
        let size = |all: &[&str]| all.len() * body.extent().least_bytes.div_ceil(1024).max(fields(body).len());
        let written = written.filter(|all| room.checked_sub(size(all)).map(|left| *room = left).is_some());
        for item in written.unwrap_or(vec!["*"]) {
            items.push((identifier, item));
            add_entries(body, items, room, found);
            items.pop();
        }
    }
}

fn filled(id: &str, identifier: &str, item: &str) -> String {
    if id.len().max(item.len()) > MAX_LOGICAL_ID {
        return "*".into();
    }
    let alphanumeric: String =
        item.chars().filter(|character| character.is_ascii_alphanumeric() || item == "*").collect();
    id.replace(&format!("${{{identifier}}}"), item).replace(&format!("&{{{identifier}}}"), &alphanumeric)
}
