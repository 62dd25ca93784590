//! From a diagnostic to its line in a file, with the piece of source that may be shown there.

mod excerpt;
mod flags;
mod position;
mod secrets;

use super::input::file_name;
use super::messages::Subject;
use crate::text::source::FileId;
use crate::tree::diagnostic::Diagnostic;
pub(crate) use excerpt::Excerpt;
pub(crate) use position::LineSpan;
pub(crate) use secrets::SECRET_KEYS;
use secrets::Secrets;

/// A diagnostic with its place in a file, and with nothing in it that must not be shown.
pub(crate) struct Placed {
    pub diagnostic: Diagnostic,
    pub file: Option<String>,
    pub position: Option<LineSpan>,
    pub excerpt: Option<Excerpt>,
}

pub(crate) fn place(subject: Option<&Subject>, diagnostics: &[Diagnostic]) -> Vec<Placed> {
    let advised = diagnostics.iter().map(flags::with_flag);
    let Some(subject @ Subject { map, root, .. }) = subject else {
        return advised.map(|diagnostic| Placed { diagnostic, file: None, position: None, excerpt: None }).collect();
    };
    let secrets = Secrets::of(subject);
    let placed = |diagnostic: Diagnostic| {
        let position = map.mark(root.as_ref(), &diagnostic).map(|span| LineSpan::first_of(map, &span));
        let source = map.file(position.as_ref().map_or(FileId::MAIN, |position| position.span.file));
        let excerpt = position.as_ref().and_then(|position| excerpt::cut(&source.text, position, &secrets));
        Placed { diagnostic, file: Some(file_name(&source.path)), position, excerpt }
    };
    advised.map(placed).collect()
}
