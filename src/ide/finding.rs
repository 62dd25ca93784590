//! Errors and warnings at their places in the editor.

use std::path::Path as FilePath;

use super::document::Location;
use super::edit::RangeEdit;
use super::workspace::OpenFiles;
use crate::project::messages::{Message, Messages, Subject};
use crate::project::place::{Placed, place};
use crate::text::source::FileId;
use crate::tree::diagnostic::Severity;
use crate::tree::limits::cli::MAX_SENT_MESSAGES;
use crate::tree::path::Path;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum EditorSeverity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct EditorFinding {
    pub location: Location,
    pub level: EditorSeverity,
    pub code: Option<String>,
    /// The cause, the items, and the remedy, each on a line.
    pub message: String,
    pub related: Vec<(Location, String)>,
    pub fix: Option<RangeEdit>,
    /// The way to its place in the template.
    pub path: Path,
}

impl EditorFinding {
    /// About the whole of `file`.
    pub fn at_start(file: &FilePath, level: EditorSeverity, message: String) -> Self {
        let location = Location { path: file.into(), range: Default::default() };
        Self { location, level, code: None, message, related: Vec::new(), fix: None, path: Path::default() }
    }

    /// What has no place of its own, such as a faulty setting, is put at the start of `template`.
    pub(super) fn all_of(messages: &Messages, template: &FilePath, open: &OpenFiles) -> Vec<Self> {
        let findings = messages.0.iter().flat_map(|message| match message {
            Message::Diagnostics { subject, diagnostics } => {
                let placed = place(subject.as_ref(), &diagnostics[..diagnostics.len().min(MAX_SENT_MESSAGES)]);
                placed.iter().map(|placed| Self::of(placed, subject.as_ref(), template, open)).collect()
            }
            Message::Note { text, help, .. } => {
                vec![Self::at_start(template, EditorSeverity::Note, format!("{text}\nhelp: {help}"))]
            }
        });
        findings.collect()
    }

    fn of(placed: &Placed, subject: Option<&Subject>, template: &FilePath, open: &OpenFiles) -> Self {
        let diagnostic = &placed.diagnostic;
        let other_file = subject
            .map(|subject| &subject.map.file(FileId::MAIN).path)
            .filter(|path| placed.position.is_none() && *path != template);
        let lines = [
            Some(diagnostic.cause.clone()),
            other_file.and(placed.file.as_ref()).map(|name| format!("in {name}")),
            diagnostic.items_line().map(|items| format!("for {items}")),
            diagnostic.used_at.as_ref().map(|path| format!("used at {path}")),
            diagnostic.remedy.as_ref().map(|remedy| format!("help: {remedy}")),
        ];
        let level =
            if diagnostic.severity() == Severity::Error { EditorSeverity::Error } else { EditorSeverity::Warning };
        let mut finding = Self::at_start(template, level, Vec::from_iter(lines.into_iter().flatten()).join("\n"));
        (finding.code, finding.path) = (Some(diagnostic.code().into()), diagnostic.path.clone());
        if let Some((Subject { map, .. }, position)) = subject.zip(placed.position.as_ref()) {
            finding.location = open.locate(map, &position.span);
            let further = placed.further.iter();
            finding.related = further.map(|(place, _, at)| (open.locate(map, &at.span), place.label.clone())).collect();
            finding.fix = (placed.edit.as_ref())
                .map(|(edit, _)| RangeEdit { location: open.locate(map, &edit.span), text: edit.text.clone() });
        }
        finding
    }
}
