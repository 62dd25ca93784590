//! From bytes of a file to a line and columns.

use crate::text::source::{LINE_ENDS, SourceMap, Span};
use crate::tree::limits::cli::MAX_MARKED_BYTES;

/// A stretch of one line.
pub(crate) struct LineSpan {
    pub span: Span,
    /// These count from 1. A column is a character, and `end_column` is the one after the last.
    pub line: usize,
    pub column: usize,
    pub end_column: usize,
}

impl LineSpan {
    /// The part of `span` that is on its first line.
    pub fn first_of(map: &SourceMap, span: &Span) -> Self {
        let source = map.file(span.file);
        let start = source.text.floor_char_boundary(span.bytes.start);
        let end = source.text.floor_char_boundary(span.bytes.end.clamp(start, start + MAX_MARKED_BYTES));
        let marked = source.text[start..end].split(LINE_ENDS).next().unwrap_or_default().trim_end();
        let (line, column) = source.position(start);
        let span = Span { file: span.file, bytes: start..start + marked.len() };
        Self { span, line, column, end_column: column + marked.chars().count() }
    }
}
