//! From bytes of a file to lines and columns, and back.

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};

use super::SourceFile;

/// YAML, JSON and editors all end a line at a `\r` by itself too, which `LineIndex` does not.
pub(crate) fn line_index(text: &str) -> LineIndex {
    LineIndex::new(&text.replace("\r\n", " \n").replace('\r', "\n"))
}

impl SourceFile {
    pub(crate) fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| line_index(&self.text))
    }

    /// The line, and the column in characters, both from 1.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let offset = TextSize::try_from(self.text.floor_char_boundary(offset)).unwrap_or_default();
        let found =
            self.lines().try_line_col(offset).and_then(|found| self.lines().to_wide(WideEncoding::Utf32, found));
        found.map_or((1, 1), |found| (found.line as usize + 1, found.col as usize + 1))
    }

    /// The reverse of `position`. What is past the end of the text gives its end.
    pub(crate) fn offset(&self, line: usize, column: usize) -> usize {
        let [line, col] = [line, column].map(|number| number.saturating_sub(1).min(self.text.len()) as u32);
        let found = self.lines().to_utf8(WideEncoding::Utf32, WideLineCol { line, col });
        self.text
            .floor_char_boundary(found.and_then(|found| self.lines().offset(found)).map_or(usize::MAX, usize::from))
    }
}
