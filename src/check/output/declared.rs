//! The logical IDs that will exist once AWS's own transforms have run on the expansion.

use foldhash::HashSet;

use super::is_module;
use crate::aws::sam::generated;
use crate::aws::transform::SAM;
use crate::check::transforms;
use crate::check::walk::{entries, last_key};
use crate::syntax::Section;
use crate::tree::node::Node;
use crate::tree::wildcard::{fits, overlap};

#[derive(Default)]
pub(super) struct KnownIds {
    pub exact: HashSet<String>,
    /// Those with a `*`.
    patterns: Vec<String>,
}

impl KnownIds {
    /// `names` are further ones, in which a `*` is any text.
    pub fn of(output: &Node, section: Section, mut names: Vec<String>) -> Self {
        let with_id = |(path, entry)| (with_gaps(last_key(&path).unwrap_or_default()), entry);
        let entries: Vec<_> = entries(output, section).into_iter().map(with_id).collect();
        for (id, entry) in &entries {
            names.push(id.clone());
            // The resources of a module are called by its name and theirs.
            names.extend([format!("{id}*"), format!("{id}.*")].into_iter().filter(|_| is_module(entry)));
        }
        if section == Section::Resources {
            // SAM's types can only be meant for its transform, so `Transform` is not asked.
            let globals = output.get("Globals").unwrap_or(&Node::NULL);
            names.extend(generated::resource_names(&entries, globals));
        } else if section == Section::Conditions && transforms::declares(output, SAM) {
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

    pub fn has_any_that_fits(&self, pattern: &str) -> bool {
        self.exact.iter().chain(&self.patterns).any(|name| overlap(pattern, name))
    }
}

/// The key of an entry in a loop whose items are not known, with `*` for each `${x}` and `&{x}`.
fn with_gaps(key: &str) -> String {
    let piece = |piece: &str| match piece.strip_suffix('}').and_then(|piece| piece.rsplit_once('{')) {
        Some((before, _)) => format!("{}*", before.trim_end_matches(['$', '&'])),
        None => piece.into(),
    };
    key.split_inclusive('}').map(piece).collect()
}
