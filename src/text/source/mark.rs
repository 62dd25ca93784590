//! From a diagnostic to the text that a message underlines.

use super::{FileId, LINE_ENDS, Notation, SourceMap, Span};
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::node::{Node, NodeId};
use crate::tree::path::Path;
use crate::tree::wording::Shown;

impl SourceMap {
    /// What to underline for `diagnostic`, whose path starts at `root`. There is no root if the file did not parse.
    ///
    /// A path that leaves what is written gets the nearest thing on its way. The whole template has no span.
    pub(crate) fn mark(&self, root: Option<&Node>, diagnostic: &Diagnostic) -> Option<Span> {
        self.mark_path(root, &diagnostic.path, &diagnostic.focus)
    }

    pub(crate) fn mark_path(&self, root: Option<&Node>, path: &Path, focus: &Focus) -> Option<Span> {
        if let Focus::Bytes(_) = focus {
            return self.mark_node(NodeId::NONE, focus);
        }
        let (mut node, mut nearest) = (root?, None);
        for step in &path.0 {
            let Some(child) = node.child(step) else { return self.mark_node(nearest?, &Focus::Value) };
            (node, nearest) = (child, Some(child.id()));
        }
        self.mark_node(nearest?, focus)
    }

    /// What to underline for a part of a node. Behind an alias, that is the alias.
    pub(crate) fn mark_node(&self, id: NodeId, focus: &Focus) -> Option<Span> {
        let exact = match focus {
            Focus::Value => None,
            Focus::Key => self.key(id),
            Focus::Hole(hole) => self.hole(id, hole),
            Focus::Bytes(bytes) => {
                let file = FileId(self.files.partition_point(|file| file.first_byte <= bytes.start).checked_sub(1)?);
                let first_byte = self.file(file).first_byte;
                Some(Span { file, bytes: bytes.start - first_byte..bytes.end - first_byte })
            }
        };
        exact.or_else(|| self.value_or_key(id))
    }

    /// The focus that marks `span`, whatever the diagnostic's path leads to.
    pub(crate) fn focus_on(&self, span: &Span) -> Focus {
        let first_byte = self.file(span.file).first_byte;
        Focus::Bytes(first_byte + span.bytes.start..first_byte + span.bytes.end)
    }

    /// `shared.yaml:2:5`, for the text of a message that is marked somewhere else.
    pub(crate) fn name_of_place(&self, span: &Span) -> String {
        let (line, column) = self.file(span.file).position(span.bytes.start);
        format!("{}:{line}:{column}", Shown(&self.file(span.file).path.to_string_lossy()))
    }

    /// A value that is left out, or goes on below its key, is best recognised by the key.
    fn value_or_key(&self, id: NodeId) -> Option<Span> {
        let value = self.value(id)?;
        let Some(key) = self.key(id) else { return Some(value) };
        let gap = Span { file: key.file, bytes: key.bytes.end..value.bytes.start };
        let is_below = self.notation(id) == Some(Notation::BlockText) || self.text(&gap).contains(LINE_ENDS);
        Some(if is_below || value.bytes.is_empty() { key } else { value })
    }

    /// The first `${hole}` in the node. One that is spelt with escapes, or folded over two lines, is not found.
    fn hole(&self, id: NodeId, hole: &str) -> Option<Span> {
        let (value, written) = (self.value(id)?, format!("${{{hole}}}"));
        let mut comments = self.comments(&value).peekable();
        let mut starts = self.text(&value).match_indices(&written).map(|(offset, _)| value.bytes.start + offset);
        let start = starts.find(|start| {
            while comments.next_if(|comment| comment.bytes.end <= *start).is_some() {}
            comments.peek().is_none_or(|comment| *start < comment.bytes.start)
        })?;
        Some(Span { file: value.file, bytes: start..start + written.len() })
    }
}
