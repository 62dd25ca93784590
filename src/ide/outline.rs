//! The nodes of a template by their IDs, with the way up from each and the name that it is written under.

use foldhash::HashMap;

use super::analysis::{Analysis, Cursor};
use crate::project::input::InputFile;
use crate::syntax::FAMILY_PREFIX;
use crate::text::source::Span;
use crate::tree::node::{Node, NodeId, Text, names_function};
use crate::tree::path::Step;

pub(super) struct Outline(HashMap<NodeId, Slotted>);

/// A node, and where it is in its parent.
pub(super) struct Slotted {
    pub node: Node,
    pub parent: NodeId,
    pub step: Step,
}

impl Slotted {
    pub fn key(&self) -> Option<&str> {
        if let Step::Key(key) = &self.step { Some(key) } else { None }
    }
}

impl Outline {
    pub fn of(file: &InputFile) -> Self {
        let (mut nodes, mut waiting) = (HashMap::default(), vec![file.root()]);
        while let Some(parent) = waiting.pop() {
            for (step, node) in parent.children() {
                nodes.insert(node.id(), Slotted { node: node.clone(), parent: parent.id(), step });
                waiting.push(node);
            }
        }
        nodes.remove(&NodeId::NONE);
        Self(nodes)
    }

    /// Nothing for the root.
    pub fn get(&self, id: NodeId) -> Option<&Slotted> {
        self.0.get(&id)
    }

    pub fn all(&self) -> impl Iterator<Item = &Slotted> {
        self.0.values()
    }

    /// The node, and then each one around it but the root.
    pub fn upwards(&self, id: NodeId) -> impl Iterator<Item = &Slotted> {
        // A file that is included twice has its IDs twice, so the way up is held to the depth of any template.
        std::iter::successors(self.get(id), |inner| self.get(inner.parent)).take(crate::tree::limits::MAX_NESTING)
    }
}

impl Analysis {
    /// The name of a declaration, a field or a row, and where it is written. A row of a list is named by its text, or by
    /// its field `Key`.
    pub fn name_of(&self, id: NodeId) -> Option<(Text, Span)> {
        let slotted = self.outline().get(id)?;
        let (name, written) = match slotted.key() {
            Some(key) => {
                (Some(key.trim_start_matches(FAMILY_PREFIX)).filter(|key| !names_function(key))?, self.map().key(id)?)
            }
            None => {
                let key = slotted.node.get("Key").unwrap_or(&slotted.node);
                (key.text()?, self.map().value(key.id())?)
            }
        };
        let start = written.bytes.start + self.map().text(&written).rfind(name)?;
        Some((name.into(), Span { file: written.file, bytes: start..start + name.len() }))
    }

    /// The node itself, unless it is inside what a YAML alias brought: then the one that is written.
    pub fn written(&self, id: NodeId) -> NodeId {
        if self.map().key(id).is_some() { id } else { self.map().original(id) }
    }
}

impl Cursor {
    /// The node whose key the cursor is on. A short tag is the key of its argument.
    pub fn on_key(&self) -> Option<&Slotted> {
        let analysis = &self.analysis;
        let nodes = analysis.outline().all();
        let keyed = nodes.filter(|one| analysis.map().key(one.node.id()).is_some_and(|key| self.is_on(&key)));
        keyed.min_by_key(|one| one.node.id())
    }

    /// The scalar that the cursor is on.
    pub fn on_scalar(&self) -> Option<&Slotted> {
        let analysis = &self.analysis;
        let is_under = |one: &&Slotted| analysis.map().value(one.node.id()).is_some_and(|value| self.is_on(&value));
        analysis
            .outline()
            .all()
            .filter(|one| one.node.text().is_some())
            .filter(is_under)
            .min_by_key(|one| one.node.id())
    }
}
