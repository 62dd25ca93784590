//! A text as an editor holds it, and places in it as an editor counts them.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use line_index::{LineIndex, TextSize, WideEncoding};

use crate::text::source::LINE_ENDS;
use crate::text::source::lines::line_index;

/// Both count from 0, and a column is a UTF-16 code unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TextPosition {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TextRange {
    pub start: TextPosition,
    pub end: TextPosition,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Location {
    pub path: PathBuf,
    pub range: TextRange,
}

impl TextRange {
    /// Whether the two share a place, even if only an end.
    pub fn touches(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }
}

pub(crate) struct Document {
    pub text: Arc<str>,
    lines: LineIndex,
}

impl Document {
    pub fn new(text: impl Into<Arc<str>>) -> Self {
        let text = text.into();
        Self { lines: line_index(&text), text }
    }

    /// The bytes of a line, without its end. Past the last line, that is the end of the text.
    pub fn line(&self, line: u32) -> Range<usize> {
        let bytes: Range<usize> = self.lines.line(line).map_or(self.text.len()..self.text.len(), Into::into);
        bytes.start..bytes.start + self.text[bytes].trim_end_matches(LINE_ENDS).len()
    }

    /// A column that is past the end of its line gives that end.
    pub fn offset(&self, position: TextPosition) -> usize {
        let (line, mut units) = (self.line(position.line), 0);
        let past = self.text[line.clone()].char_indices().find(|(_, character)| {
            units += character.len_utf16();
            units > position.column as usize
        });
        past.map_or(line.end, |(offset, _)| line.start + offset)
    }

    pub fn position(&self, offset: usize) -> TextPosition {
        let offset = TextSize::try_from(self.text.floor_char_boundary(offset)).unwrap_or_default();
        let found = self.lines.try_line_col(offset).and_then(|found| self.lines.to_wide(WideEncoding::Utf16, found));
        found.map_or_else(TextPosition::default, |found| TextPosition { line: found.line, column: found.col })
    }

    pub fn range(&self, bytes: &Range<usize>) -> TextRange {
        TextRange { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// The bytes of a byte-order mark. An editor may count one as a column, and our readers drop it.
    pub(super) fn mark_bytes(&self) -> usize {
        if self.text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 }
    }

    /// The text with each range replaced. The ranges are in order, and do not overlap.
    pub fn edited<'e>(&self, edits: impl IntoIterator<Item = (TextRange, &'e str)>) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for (range, new) in edits {
            let start = self.offset(range.start).max(copied);
            text.extend([&self.text[copied..start], new]);
            copied = self.offset(range.end).max(start);
        }
        text + &self.text[copied..]
    }

    /// The whole lines that must be replaced to give `new`, and the bytes of `new` that take their place.
    pub fn change_to(&self, new: &str) -> (Range<usize>, Range<usize>) {
        fn shared<'l>(one: impl Iterator<Item = &'l str>, other: impl Iterator<Item = &'l str>) -> usize {
            one.zip(other).take_while(|(one, other)| one == other).map(|(line, _)| line.len()).sum()
        }
        let start = shared(self.text.split_inclusive('\n'), new.split_inclusive('\n'));
        let kept = shared(self.text[start..].split_inclusive('\n').rev(), new[start..].split_inclusive('\n').rev());
        (start..self.text.len() - kept, start..new.len() - kept)
    }
}
