//! The parts of a template that an input can switch off: families, the bodies of maps, and the branches of `Fn::If`.

use foldhash::HashSet;

use crate::aws::function::{Function, NO_VALUE};
use crate::check::walk::{EXPANDED_SECTIONS, referred_to, written_templates};
use crate::expand::Expansion;
use crate::model::Model;
use crate::syntax::{MAP, Section};
use crate::tree::node::{Node, NodeId};
use crate::tree::path::{Path, Step};
use crate::tree::walk::{along, below, contains, visit_sections};

pub(super) struct OptionalPart<'t> {
    pub node: &'t Node,
    pub path: Path,
}

impl OptionalPart<'_> {
    /// The entry that it is in. A local or a module is in none, since any may use it.
    pub fn entry(&self) -> Option<(Section, &str)> {
        let [Step::Key(section), Step::Key(key), ..] = self.path.0.as_slice() else { return None };
        Some((Section::named(section)?, key))
    }

    pub fn is_family(&self) -> bool {
        self.path.0.len() == 2 && self.entry().is_some()
    }
}

/// Each comes before those inside it.
pub(super) fn optional_parts(model: &Model) -> Vec<OptionalPart<'_>> {
    let (mut optional, mut found) = (HashSet::default(), Vec::new());
    for written in written_templates(model) {
        visit_sections(written.root, &EXPANDED_SECTIONS, |path, node| {
            let is_map = written.bindings.maps.contains_key(&node.id());
            let inside = match node.as_call().map(|(name, argument)| (name, argument.items().unwrap_or_default())) {
                Some((MAP, arguments)) => arguments.get(..1),
                Some((name, arguments)) if name == Function::If.name() => arguments.get(1..),
                _ => is_map.then(|| std::slice::from_ref(node)),
            };
            optional.extend(inside.unwrap_or_default().iter().map(Node::id));
            let is_nothing = referred_to(node) == Some(NO_VALUE) || node.items().is_some_and(<[_]>::is_empty);
            if optional.contains(&node.id()) && !is_nothing {
                found.push(OptionalPart { node, path: written.whole(path) });
            }
        });
    }
    found
}

/// The `parts` of which something has reached the output.
pub(super) fn in_output(parts: &[OptionalPart], expansion: &Expansion) -> HashSet<NodeId> {
    let sources = if parts.is_empty() { HashSet::default() } else { expansion.sources() };
    let is_there = |part: &&OptionalPart| contains(part.node, &|node| sources.contains(&node.id()));
    parts.iter().filter(is_there).map(|part| part.node.id()).collect()
}

/// The innermost of `parts` that `path` lies in. What plans a family is read even if that has no members.
pub(super) fn around(parts: &[OptionalPart], model: &Model, path: &Path) -> Option<NodeId> {
    let way: Vec<_> = along(&model.template.root, path).map(Node::id).collect();
    let is_planning = |part: &OptionalPart| {
        let map = model.bindings.maps.get(&part.node.id()).filter(|_| part.is_family());
        map.is_some_and(|map| map.options.iter().chain([&map.variables]).any(|node| way.contains(&node.id())))
    };
    parts.iter().rev().find(|part| way.contains(&part.node.id()) && !is_planning(part)).map(|part| part.node.id())
}

/// The branches of the `Fn::If` at `path`, if there is one, and the parts inside them.
pub(super) fn branches_at(parts: &[OptionalPart], path: &Path) -> impl Iterator<Item = NodeId> {
    let call = below(path, Function::If.name());
    parts.iter().filter(move |part| part.path.0.starts_with(&call.0)).map(|part| part.node.id())
}
