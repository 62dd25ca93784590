//! Where each node of one file is written. The readers fill this in as they parse.

use std::ops::Range;

use crate::text::read::json::Recorder;
use crate::tree::limits::MAX_FAULTS;
use crate::tree::node::{Node, NodeId};

/// How a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// A scalar without quotes, or a value that is left out.
    Plain,
    Quoted,
    /// Text under a `|` or a `>`.
    BlockText,
    /// A list or an object that is laid out by indentation.
    Block,
    /// A list or an object in brackets or braces, as all of JSON's are.
    Flow,
    /// A function as a short tag. Its argument has a notation of its own.
    Tagged,
    /// An alias, or anything inside what it brings.
    Alias,
}

/// There is one for every node, so offsets have only 32 bits. That holds any file within the limit.
#[derive(Clone)]
pub(super) struct Occurrence {
    value: Range<u32>,
    /// Empty if there is no key. A list's item then has its dash here, or whatever else it starts with.
    key: Option<Range<u32>>,
    /// The node whose text an alias copied, or else this one.
    pub original: NodeId,
    pub notation: Notation,
    pub has_merge: bool,
}

impl Occurrence {
    pub fn value(&self) -> Range<usize> {
        widen(&self.value)
    }

    pub fn key(&self) -> Option<Range<usize>> {
        self.key.as_ref().filter(|key| !key.is_empty()).map(widen)
    }

    pub fn is_entry(&self) -> bool {
        self.key.is_some()
    }

    /// Where its field or item starts.
    pub fn entry_start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value).start as usize
    }
}

fn widen(bytes: &Range<u32>) -> Range<usize> {
    bytes.start as usize..bytes.end as usize
}

fn narrow(bytes: Range<usize>) -> Range<u32> {
    bytes.start as u32..bytes.end.max(bytes.start) as u32
}

/// Indexed by `NodeId`. The IDs of one file follow on from those of the file that was read before it.
#[derive(Clone, Default)]
pub(in crate::text) struct Occurrences {
    first_id: usize,
    nodes: Vec<Occurrence>,
    /// Each `&name`, in written order, which is also the order of the IDs.
    pub anchors: Vec<(NodeId, Range<usize>)>,
    /// The scalars that have a `#` in their text, in written order. Any other `#` after white space starts a comment.
    pub scalars_with_hash: Vec<Range<usize>>,
    /// The keys that repeat an earlier one, if those are tolerated.
    pub duplicates: Option<Vec<Range<usize>>>,
}

impl Occurrences {
    pub(super) fn starting_at(first_id: usize) -> Self {
        Self { first_id, ..Self::default() }
    }

    pub(super) fn next_id(&self) -> usize {
        self.first_id + self.nodes.len()
    }

    pub(super) fn get(&self, id: NodeId) -> Option<&Occurrence> {
        self.nodes.get(id.index().checked_sub(self.first_id)?)
    }

    pub fn clear(&mut self) {
        *self = Self { duplicates: self.duplicates.as_ref().map(|_| Vec::new()), ..Self::starting_at(self.first_id) };
    }

    /// The ID of the next node. It is taken before those of the node's children.
    pub fn add(&mut self) -> NodeId {
        let id = NodeId::from_index(self.next_id());
        let notation = Notation::Plain;
        self.nodes.push(Occurrence { value: 0..0, key: None, original: id, notation, has_merge: false });
        id
    }

    /// Does nothing for `NodeId::NONE`.
    fn change(&mut self, id: NodeId, change: impl FnOnce(&mut Occurrence)) {
        if let Some(occurrence) = id.index().checked_sub(self.first_id).and_then(|index| self.nodes.get_mut(index)) {
            change(occurrence);
        }
    }

    pub fn set_value(&mut self, id: NodeId, bytes: Range<usize>, notation: Notation) {
        self.change(id, |node| (node.value, node.notation) = (narrow(bytes), notation));
    }

    pub fn set_key(&mut self, id: NodeId, bytes: Range<usize>) {
        self.change(id, |node| node.key = Some(narrow(bytes)));
    }

    pub fn set_item_start(&mut self, id: NodeId, offset: usize) {
        self.set_key(id, offset..offset);
    }

    pub fn set_merge(&mut self, id: NodeId) {
        self.change(id, |node| node.has_merge = true);
    }

    pub fn set_original(&mut self, id: NodeId, copied: NodeId) {
        let original = self.get(copied).map_or(copied, |copied| copied.original);
        self.change(id, |node| node.original = original);
    }

    /// What the alias at `alias` brings: a copy of `node` in which everything has a new ID.
    pub fn copy(&mut self, node: &Node, alias: &Range<usize>) -> Node {
        let id = self.add();
        self.set_value(id, alias.clone(), Notation::Alias);
        self.set_original(id, node.id());
        node.with_children(|child| self.copy(child, alias)).with_id(id)
    }
}

impl Recorder for Occurrences {
    fn tolerates_duplicate(&mut self, key: Range<usize>) -> bool {
        // Each one takes a search through its object.
        self.duplicates.as_mut().filter(|keys| keys.len() < MAX_FAULTS).map(|keys| keys.push(key)).is_some()
    }

    fn begin(&mut self) -> NodeId {
        self.add()
    }

    fn value(&mut self, id: NodeId, bytes: Range<usize>, node: &Node) {
        let notation = match node {
            Node::List(..) | Node::Object(..) => Notation::Flow,
            Node::String(..) => Notation::Quoted,
            _ => Notation::Plain,
        };
        self.set_value(id, bytes, notation);
    }

    fn key(&mut self, id: NodeId, bytes: impl FnOnce() -> Range<usize>) {
        self.set_key(id, bytes());
    }
}
