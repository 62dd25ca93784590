//! The comments that tell a linter or a scanner what to do. Each would say something else in another place.

use std::collections::BTreeSet;
use std::ops::Range;

use foldhash::HashMap;

use super::Draft;
use crate::syntax::Section;
use crate::text::source::suppression::SuppressionReach;
use crate::tree::node::{Node, NodeId};

/// A comment that starts with one of these is for that tool, also if it is no suppression that `scan` knows.
const TOOLS: [&str; 10] =
    ["checkov", "bridgecrew", "cfn-lint", "cfn_nag", "kics", "nosec", "nosemgrep", "tfsec", "trivy", "yamllint"];

pub(super) fn is_directive(comment: &str) -> bool {
    let words = comment.trim_start_matches(['#', ' ']);
    SuppressionReach::of(comment).is_some() || TOOLS.iter().any(|tool| words.starts_with(tool))
}

/// Those that may hold for one entry. Entries can be one family only if they have the same.
#[derive(Clone, Default, PartialEq, Hash)]
pub(in crate::fold) struct Directives {
    above: BTreeSet<String>,
    inside: BTreeSet<String>,
}

impl Draft {
    /// Those of each entry of the sections.
    pub fn directives(&self) -> HashMap<NodeId, Directives> {
        let mut found = HashMap::default();
        for section in Section::ALL {
            let mut start = self.root.get(section.name()).and_then(|all| self.own_span(all)).map_or(0, |all| all.start);
            for (_, entry) in self.section(section.name()) {
                found.insert(entry.id(), self.directives_of(entry, start).unwrap_or_default());
                start = self.full_span(entry).map_or(start, |full| full.end);
            }
        }
        found
    }

    /// `start` is where the entry before it ends.
    fn directives_of(&self, entry: &Node, start: usize) -> Option<Directives> {
        let (key, end) = (self.own_span(entry)?.start, self.full_span(entry)?.end);
        let directives = |bytes: Range<usize>| {
            let comments = self.comments_in(bytes).map(|bytes| self.text()[bytes].trim_end());
            comments.filter(|text| is_directive(text)).map(String::from).collect()
        };
        Some(Directives { above: directives(start..key), inside: directives(key..end) })
    }
}
