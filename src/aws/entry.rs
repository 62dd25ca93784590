//! The entries of a template's sections, among which AWS's own transforms may add more.

use super::function::{Function, LOOP_PREFIX, opener};
use crate::tree::node::Node;
use crate::tree::path::{Path, Step};
use crate::tree::walk::{below, fields};

/// The identifier, collection and body of a `Fn::ForEach`, if this field is one.
pub(crate) fn as_loop<'n>(key: &str, value: &'n Node) -> Option<(&'n str, &'n Node, &'n Node)> {
    let [identifier, collection, body] = value.items().filter(|_| key.starts_with(LOOP_PREFIX))? else { return None };
    Some((identifier.as_str()?, collection, body))
}

/// The entries of a section, with those inside its loops in place of the loops.
pub(crate) fn entries<'n>(root: &'n Node, section: &str) -> Vec<(Path, &'n Node)> {
    fn gather<'n>(node: &'n Node, path: &Path, found: &mut Vec<(Path, &'n Node)>) {
        for (key, entry) in fields(node).iter().filter(|(key, _)| key != Function::Transform.name()) {
            let mut path = below(path, key);
            match as_loop(key, entry) {
                Some((_, _, body)) => {
                    path.0.push(Step::Index(2));
                    gather(body, &path, found);
                }
                None => found.push((path, entry)),
            }
        }
    }
    let mut found = Vec::new();
    gather(root.get(section).unwrap_or(&Node::NULL), &Path::of_keys([section]), &mut found);
    found
}

pub(crate) fn type_of(resource: &Node) -> &str {
    resource.get("Type").and_then(Node::as_str).unwrap_or_default()
}

/// Whether a `Fn::Transform` or a loop adds keys to this object.
pub(crate) fn is_open(node: &Node) -> bool {
    fields(node).iter().any(|(key, _)| opener(key).is_some())
}
