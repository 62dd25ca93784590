//! The lines and comments that belong to a field or an item, for whoever edits the text.

use std::ops::Range;

use super::{FileId, Notation, SourceFile, SourceMap, Span};
use crate::text::read::Format;
use crate::tree::node::NodeId;

pub(crate) const LINE_ENDS: [char; 2] = ['\n', '\r'];
const INDENTS: [char; 2] = [' ', '\t'];

/// Where a field of an object, or an item of a list, is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EntrySpan {
    pub file: FileId,
    /// From the key or the dash to the end of the value.
    pub own: Range<usize>,
    /// The whole lines, with the last one's line end, and with the comments that stand directly above, beside, and
    /// indented below. `None` if anything else is written on those lines, a comma or a parent's dash included.
    pub lines: Option<Range<usize>>,
}

impl SourceMap {
    /// The field or item that has this node as its value. One that an alias brought is written nowhere.
    pub(crate) fn entry(&self, id: NodeId) -> Option<EntrySpan> {
        let (file, node) = self.occurrence(id)?;
        if node.notation == Notation::Alias && !node.is_entry() {
            return None;
        }
        let own = node.entry_start()..node.value().end;
        Some(EntrySpan { file, lines: self.file(file).lines_of(&own), own })
    }

    /// The comments that start inside `span`, each from its `#` to the end of its line.
    pub(crate) fn comments(&self, span: &Span) -> impl Iterator<Item = Span> + use<'_> {
        let (file, source, mut rest) = (span.file, self.file(span.file), span.bytes.clone());
        std::iter::from_fn(move || {
            let mut hashes = source.text.get(rest.clone())?.match_indices('#').map(|(offset, _)| rest.start + offset);
            let start = hashes.find(|offset| source.starts_comment(*offset))?;
            rest.start = line_end(&source.text, start);
            Some(Span { file, bytes: start..rest.start })
        })
    }
}

impl SourceFile {
    fn starts_comment(&self, offset: usize) -> bool {
        let scalars = &self.table.scalars_with_hash;
        let scalar = scalars.get(scalars.partition_point(|scalar| scalar.end <= offset));
        self.format == Format::Yaml
            && self.text[offset..].starts_with('#')
            && self.text[..offset].chars().next_back().is_none_or(|before| before.is_ascii_whitespace())
            && scalar.is_none_or(|scalar| offset < scalar.start)
    }

    fn indent_of(&self, line_start: usize) -> usize {
        self.text[line_start..].len() - self.text[line_start..].trim_start_matches(INDENTS).len()
    }

    /// The indentation of the line that starts at `line_start`, if it holds only a comment.
    fn comment_line(&self, line_start: usize) -> Option<usize> {
        Some(self.indent_of(line_start)).filter(|indent| self.starts_comment(line_start + indent))
    }

    fn lines_of(&self, own: &Range<usize>) -> Option<Range<usize>> {
        let text = self.text.as_str();
        let before = text.get(..own.start)?.trim_end_matches(INDENTS);
        let after = text.get(own.end..)?.trim_start_matches(INDENTS);
        let ends_line = after.is_empty() || after.starts_with(LINE_ENDS) || after.starts_with('#');
        if !ends_line || !(before.is_empty() || before.ends_with(LINE_ENDS)) {
            return None;
        }
        let (mut start, indent) = (before.len(), own.start - before.len());
        while let Some(above) = previous_line(text, start)
            && self.comment_line(above).is_some_and(|comment| comment <= indent)
        {
            start = above;
        }
        // Blank lines belong to the entry only if one of its comments comes after them.
        let mut end = next_line(text, own.end);
        let mut below = end;
        while below < text.len() {
            let is_blank = below + self.indent_of(below) == line_end(text, below);
            if self.comment_line(below).is_some_and(|comment| comment > indent) {
                end = next_line(text, below);
            } else if !is_blank {
                break;
            }
            below = next_line(text, below);
        }
        Some(start..end)
    }
}

fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(LINE_ENDS).map_or(text.len(), |length| offset + length)
}

fn next_line(text: &str, offset: usize) -> usize {
    let end = line_end(text, offset);
    if text[end..].starts_with("\r\n") { end + 2 } else { text.len().min(end + 1) }
}

fn previous_line(text: &str, line_start: usize) -> Option<usize> {
    let before = &text[..line_start];
    let before = before.strip_suffix("\r\n").or_else(|| before.strip_suffix(LINE_ENDS))?;
    Some(before.rfind(LINE_ENDS).map_or(0, |end| end + 1))
}

/// The offset of the first thing at or after `offset` that is neither white space nor a comment. `offset` is not
/// inside a scalar.
pub(in crate::text) fn skip_blanks(text: &str, mut offset: usize) -> usize {
    loop {
        offset = text.len() - text[offset..].trim_ascii_start().len();
        if !text[offset..].starts_with('#') {
            return offset;
        }
        offset = line_end(text, offset);
    }
}
