//! The source map: the files that a template was read from, and where in them each node is written.

mod layout;
pub(crate) mod lines;
mod mark;
pub(super) mod occurrence;
pub(crate) mod suppression;
mod tags;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

pub(crate) use self::layout::LINE_ENDS;
pub(super) use self::layout::skip_blanks;
pub(crate) use self::occurrence::Notation;
use self::occurrence::{Occurrence, Occurrences};
use super::read::{self, Format, InputUsed};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::NodeId;
use crate::tree::template::Template;
use crate::tree::wording::Shown;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(usize);

impl FileId {
    /// The first file of a map. The others are what it includes.
    pub(crate) const MAIN: Self = Self(0);
}

/// Some bytes of a file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub file: FileId,
    pub bytes: Range<usize>,
}

#[derive(Clone)]
pub(crate) struct SourceFile {
    /// What messages call the file. Nothing here opens it.
    pub path: PathBuf,
    pub text: String,
    pub format: Format,
    /// A `Focus::Bytes` names no file, so it counts through all of them in turn. This one's bytes start here.
    first_byte: usize,
    table: Occurrences,
    lines: OnceLock<line_index::LineIndex>,
}

#[derive(Clone, Default)]
pub(crate) struct SourceMap {
    files: Vec<SourceFile>,
    /// The files that were parsed, in the order of their nodes' IDs.
    parsed: Vec<FileId>,
    used: InputUsed,
    tolerates_duplicate_keys: bool,
}

impl SourceMap {
    /// If it does, the last of a key that is written twice counts.
    pub(crate) fn tolerating_duplicate_keys(tolerates_duplicate_keys: bool) -> Self {
        Self { tolerates_duplicate_keys, ..Self::default() }
    }

    /// The line is named and not shown, since nothing tells whether the value that was dropped is a secret.
    pub(crate) fn duplicate_key_warnings(&self) -> Vec<Diagnostic> {
        let keys = self.files().flat_map(|(file, source)| {
            source.table.duplicates.iter().flatten().map(move |bytes| Span { file, bytes: bytes.clone() })
        });
        let warning = |key| {
            let cause = format!(
                "{}: duplicate key `{}`, of which the last counts",
                self.name_of_place(&key),
                Shown(self.text(&key))
            );
            Diagnostic::new(Code::TOLERATED_DUPLICATE_KEY, cause)
        };
        keys.map(warning).collect()
    }

    pub(crate) fn add(&mut self, path: PathBuf, text: String) -> FileId {
        // One more, so that the end of a file is not also the start of the next.
        let first_byte = self.files.last().map_or(0, |last| last.first_byte + last.text.len() + 1);
        let format = Format::suggested_by(&text);
        self.files.push(SourceFile {
            path,
            text,
            format,
            first_byte,
            table: Occurrences::default(),
            lines: OnceLock::new(),
        });
        FileId(self.files.len() - 1)
    }

    /// Parses a file, as YAML or JSON, whichever it is. No node of another file has the ID of one of its nodes, and
    /// the limits on input hold for all the files together.
    pub(crate) fn read(&mut self, id: FileId) -> Result<Template, Diagnostic> {
        let mut table = Occurrences::starting_at(self.parsed.last().map_or(0, |last| self.file(*last).table.next_id()));
        table.duplicates = self.tolerates_duplicate_keys.then(Vec::new);
        let file = &mut self.files[id.0];
        match read::read_either(&file.text, &mut table, &mut self.used) {
            Ok((template, format)) => {
                (file.table, file.format) = (table, format);
                self.parsed.push(id);
                Ok(template)
            }
            Err(fault) => Err(match fault.span() {
                Some(bytes) => fault.focused(self.focus_on(&Span { file: id, bytes })),
                None => fault,
            }),
        }
    }

    pub(crate) fn file(&self, file: FileId) -> &SourceFile {
        &self.files[file.0]
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        self.files.iter().enumerate().map(|(index, file)| (FileId(index), file))
    }

    pub(crate) fn text(&self, span: &Span) -> &str {
        self.file(span.file).text.get(span.bytes.clone()).unwrap_or_default()
    }

    fn occurrence(&self, id: NodeId) -> Option<(FileId, &Occurrence)> {
        let earlier = self.parsed.partition_point(|file| self.file(*file).table.next_id() <= id.index());
        let file = *self.parsed.get(earlier)?;
        Some((file, self.file(file).table.get(id)?))
    }

    /// The value, with its tag and without its anchor. For whatever an alias brought, this is the `*name`.
    pub(crate) fn value(&self, id: NodeId) -> Option<Span> {
        self.occurrence(id).map(|(file, node)| Span { file, bytes: node.value() })
    }

    /// The key that the node is written under. A short tag is the key of its argument.
    pub(crate) fn key(&self, id: NodeId) -> Option<Span> {
        self.occurrence(id).and_then(|(file, node)| Some(Span { file, bytes: node.key()? }))
    }

    /// The `&name` on the node.
    pub(crate) fn anchor(&self, id: NodeId) -> Option<Span> {
        let (file, _) = self.occurrence(id)?;
        let anchors = &self.file(file).table.anchors;
        let index = anchors.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        Some(Span { file, bytes: anchors[index].1.clone() })
    }

    /// The node whose text an alias copied, or else the node itself.
    pub(crate) fn original(&self, id: NodeId) -> NodeId {
        self.occurrence(id).map_or(id, |(_, node)| node.original)
    }

    pub(crate) fn notation(&self, id: NodeId) -> Option<Notation> {
        self.occurrence(id).map(|(_, node)| node.notation)
    }

    /// Whether the node is an object that is written with a `<<`.
    pub(crate) fn has_merge(&self, id: NodeId) -> bool {
        self.occurrence(id).is_some_and(|(_, node)| node.has_merge)
    }
}
