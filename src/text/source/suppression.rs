//! The comments that tell a security scanner to leave a finding out.

use super::{LINE_ENDS, SourceMap, Span};
use crate::tree::node::NodeId;

/// What a suppression holds for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum SuppressionReach {
    /// The whole resource that it is written in, from its key on.
    Resource,
    /// The field or item that it stands above or beside.
    Entry,
}

/// The words of checkov, under its three names, and of Trivy, KICS and Semgrep.
const MARKS: [(&str, SuppressionReach); 7] = [
    ("checkov:skip=", SuppressionReach::Resource),
    ("bridgecrew:skip=", SuppressionReach::Resource),
    ("cortex:skip=", SuppressionReach::Resource),
    ("trivy:ignore:", SuppressionReach::Entry),
    ("tfsec:ignore:", SuppressionReach::Entry),
    ("kics-scan ", SuppressionReach::Entry),
    ("nosemgrep", SuppressionReach::Entry),
];

impl SuppressionReach {
    /// Nothing for any other comment.
    pub(crate) fn of(comment: &str) -> Option<Self> {
        MARKS.iter().find(|(mark, _)| comment.contains(mark)).map(|(_, reach)| *reach)
    }
}

impl SourceMap {
    pub(crate) fn may_have_suppressions(&self) -> bool {
        self.files().any(|(_, file)| SuppressionReach::of(&file.text).is_some())
    }

    /// The suppressions of this reach that belong to the field or item whose value is `id`.
    pub(crate) fn suppressions(&self, id: NodeId, reach: SuppressionReach) -> Vec<&str> {
        let Some(entry) = self.entry(id) else { return Vec::new() };
        let bytes = match (reach, entry.lines) {
            (SuppressionReach::Resource, lines) => entry.own.start..lines.map_or(entry.own.end, |lines| lines.end),
            (SuppressionReach::Entry, Some(lines)) => {
                let first_line = self.file(entry.file).text[entry.own.start..lines.end].split(LINE_ENDS).next();
                lines.start..entry.own.start + first_line.map_or(0, str::len)
            }
            (SuppressionReach::Entry, None) => return Vec::new(),
        };
        let comments = self.comments(&Span { file: entry.file, bytes }).map(|span| self.text(&span).trim_end());
        comments.filter(|comment| SuppressionReach::of(comment) == Some(reach)).collect()
    }
}
