//! From a diagnostic to its line in a file, with the piece of source that may be shown there.

mod edit;
mod excerpt;
mod flags;
mod position;
mod secrets;

pub(crate) use edit::SourceEdit;
pub(crate) use excerpt::Excerpt;
pub(crate) use position::LineSpan;
pub(crate) use secrets::SECRET_KEYS;
use secrets::Secrets;

use super::input::file_name;
use super::messages::Subject;
use crate::text::source::FileId;
use crate::tree::diagnostic::{Diagnostic, Fix, FurtherPlace};
use crate::tree::walk::along;

/// A diagnostic with its place in a file, and with nothing in it that must not be shown.
pub(crate) struct Placed {
    pub diagnostic: Diagnostic,
    pub file: Option<String>,
    pub position: Option<LineSpan>,
    pub excerpt: Option<Excerpt>,
    /// The file and the position of each of the diagnostic's further places that is written somewhere.
    pub further: Vec<(FurtherPlace, String, LineSpan)>,
    /// The diagnostic's fix, with the line of what it replaces.
    pub edit: Option<(SourceEdit, LineSpan)>,
}

pub(crate) fn place(subject: Option<&Subject>, diagnostics: &[Diagnostic]) -> Vec<Placed> {
    let nowhere = |diagnostic| {
        let diagnostic = flags::with_flag(diagnostic);
        Placed { diagnostic, file: None, position: None, excerpt: None, further: Vec::new(), edit: None }
    };
    let Some(subject @ Subject { map, root, .. }) = subject else { return diagnostics.iter().map(nowhere).collect() };
    let secrets = Secrets::of(subject, diagnostics);
    let further = |place: &FurtherPlace| {
        let span = map.mark_path(root.as_ref(), &place.path, &Default::default())?;
        Some((place.clone(), file_name(&map.file(span.file).path), LineSpan::first_of(map, &span)))
    };
    let edit = |diagnostic: &Diagnostic, marked| {
        let fix = diagnostic.fix.as_deref()?;
        // What is marked may be only the key of a value, or a part of it.
        let whole = || map.value(along(root.as_ref()?, &diagnostic.path).nth(diagnostic.path.0.len())?.id());
        let span = if let Fix::Replace(_) = fix { whole()? } else { marked };
        let edit = edit::of(map, &span, fix)?;
        let line = LineSpan::first_of(map, &edit.span);
        (line.span == edit.span).then_some((edit, line))
    };
    let placed = |diagnostic| {
        let marked = map.mark(root.as_ref(), diagnostic);
        let position = marked.as_ref().map(|span| LineSpan::first_of(map, span));
        let source = map.file(marked.as_ref().map_or(FileId::MAIN, |span| span.file));
        Placed {
            file: Some(file_name(&source.path)),
            excerpt: position.as_ref().and_then(|position| excerpt::cut(&source.text, position, &secrets)),
            position,
            further: diagnostic.further_places.iter().filter_map(further).collect(),
            edit: marked.and_then(|marked| edit(diagnostic, marked)),
            ..nowhere(diagnostic)
        }
    };
    diagnostics.iter().map(placed).collect()
}
