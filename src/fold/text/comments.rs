//! The comments of an entry, and what each is about.

use std::ops::Range;

use foldhash::HashSet;

use super::edit::TextEdit;
use super::{Draft, LINE_ENDS, directives, values};
use crate::fold::measure::hash;
use crate::text::source::suppression::SuppressionReach;
use crate::tree::node::Node;
use crate::tree::path::Step;

#[derive(Clone)]
pub(in crate::fold) struct EntryComment<'d> {
    /// With its `#`.
    pub text: &'d str,
    /// It stands on lines of its own before the entry.
    pub is_above: bool,
    pub is_on_own_line: bool,
    /// The same for comments whose whole paragraph is the same. One line of a paragraph means little by itself,
    /// unless it is a directive.
    pub paragraph: u64,
    bytes: Range<usize>,
}

impl EntryComment<'_> {
    /// Whether it is a line of the template that is commented out. Over a row, it would look like a row; in the body,
    /// like a setting of every member.
    pub fn is_code(&self) -> bool {
        const LABELS: [&str; 9] = ["todo", "fixme", "note", "nb", "see", "warning", "important", "source", "example"];
        let line = self.text.trim_start_matches(['#', ' ', '\t']);
        let first = line.split_whitespace().next().unwrap_or_default();
        let is_key = first.strip_suffix(':').is_some_and(|key| !LABELS.contains(&&*key.to_lowercase()));
        // Over an entry, `# Orders: kept for a year` and a list with dashes are prose.
        let is_prose = self.is_above && line.split_whitespace().count() > 2 && !line.contains(['!', '{', '[']);
        self.is_on_own_line && (is_key || first == "-") && !is_prose
    }

    pub fn is_directive(&self) -> bool {
        directives::is_directive(self.text)
    }

    /// Whether it is a suppression that holds for the whole entry, from wherever it stands in it.
    pub fn holds_for_entry(&self) -> bool {
        !self.is_above && SuppressionReach::of(self.text) == Some(SuppressionReach::Resource)
    }
}

/// Whether comments mark a place in the file, and are not about the entry below: a banner, or an entry commented out.
pub(super) fn is_banner(comments: &str) -> bool {
    ["####", "---", "===", "***", "Type: "].iter().any(|mark| comments.contains(mark))
}

impl Draft {
    /// The comments in an entry, above it and beside it.
    pub fn comments_of(&self, node: &Node) -> Vec<EntryComment<'_>> {
        let (Some(own), Some(full)) = (self.own_span(node), self.full_span(node)) else { return Vec::new() };
        let all = Vec::from_iter(self.comments_in(full));
        let text = |bytes: &Range<usize>| self.text()[bytes.clone()].trim_end();
        let goes_on = |one: &Range<usize>, next: &Range<usize>| {
            self.starts_line(one.start)
                && self.text()[one.end..next.start].trim_ascii().is_empty()
                && ![one, next].into_iter().any(|bytes| directives::is_directive(text(bytes)))
        };
        let mut comments = Vec::new();
        for lines in all.chunk_by(goes_on) {
            let paragraph = hash(Vec::from_iter(lines.iter().map(text)));
            comments.extend(lines.iter().map(|bytes| EntryComment {
                text: text(bytes),
                is_above: bytes.start < own.start,
                is_on_own_line: self.starts_line(bytes.start),
                paragraph,
                bytes: bytes.clone(),
            }));
        }
        comments
    }

    /// Whether there is a comment that would be lost, or be left beside something else, if the value were replaced.
    pub fn has_inner_comments(&self, node: &Node) -> bool {
        let Some(own) = self.own_span(node).filter(|_| !self.is_on_one_line([node, node])) else { return false };
        let is_inner = |bytes: &Range<usize>| own.contains(&bytes.start) || !self.starts_line(bytes.start);
        self.comments_of(node).iter().any(|comment| is_inner(&comment.bytes))
    }

    /// Whether the item can go into a run. A comment below it stays below the run.
    pub fn is_bare_item(&self, item: &Node) -> bool {
        let end = self.own_span(item).map_or(0, |own| own.end);
        self.comments_of(item).iter().all(|comment| comment.bytes.start > end && self.starts_line(comment.bytes.start))
    }

    /// The steps from `entry` to the value that the comment stands beside, or else over.
    pub fn subject_of(&self, entry: &Node, comment: &EntryComment) -> Option<Vec<Step>> {
        let at = comment.bytes.start;
        let line = if self.starts_line(at) { None } else { Some(self.line_start(at)) };
        let (mut node, mut steps) = (entry, Vec::new());
        loop {
            let spans = node.children().filter_map(|(step, child)| Some((self.own_span(child)?, step, child)));
            let (own, step, child) = spans.into_iter().find(|(own, ..)| own.end > line.unwrap_or(at))?;
            steps.push(step);
            if own.start >= line.unwrap_or(at) {
                return (line.is_none() || own.start < at).then_some(steps);
            }
            node = child;
        }
    }

    /// Puts a comment beside the value if it was beside one and there is room, and otherwise over it.
    pub fn annotate(&self, node: &Node, comment: &EntryComment, is_first: bool) -> Option<TextEdit> {
        let own = self.own_span(node).filter(|own| self.starts_line(own.start) && !self.printer(node).is_bracketed)?;
        let has_room = is_first && self.is_on_one_line([node, node]) && self.text()[own.end..].starts_with(LINE_ENDS);
        Some(if has_room && !comment.is_on_own_line {
            TextEdit { bytes: own.end..own.end, text: format!(" {}", comment.text) }
        } else {
            TextEdit { bytes: own.start..own.start, text: format!("{}{}", comment.text, self.separator(node)?) }
        })
    }

    /// Whether the comment is about the entry as a whole: over it, beside its name, or before its first field.
    pub fn introduces(&self, entry: &Node, comment: &EntryComment) -> bool {
        let first = values(entry).next().and_then(|first| self.own_span(first));
        first.is_some_and(|first| comment.bytes.start < first.start || self.is_on_one_line([entry, entry]))
    }

    pub fn all_comments(&self) -> HashSet<&str> {
        self.comments_in(0..self.text().len()).map(|bytes| self.text()[bytes].trim_end()).collect()
    }

    pub fn cut(&self, entry: &Node, comment: &EntryComment) -> TextEdit {
        let Range { start, end } = comment.bytes;
        // What is put before the first field must not fall inside the cut.
        let bytes = if comment.is_above || (comment.is_on_own_line && self.introduces(entry, comment)) {
            start..self.text().len() - self.text()[end..].trim_ascii_start().len()
        } else {
            self.text()[..start].trim_ascii_end().len()..end
        };
        TextEdit { bytes, text: String::new() }
    }
}
