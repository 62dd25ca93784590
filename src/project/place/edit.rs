//! From a diagnostic's fix to an edit of the text.

use crate::text::source::{SourceMap, Span};
use crate::text::write::json;
use crate::tree::diagnostic::Fix;

/// The text that takes the place of some bytes of a file.
pub(crate) struct SourceEdit {
    pub span: Span,
    pub text: String,
}

/// Nothing if the fix has no one place in the `marked` text, as behind an alias, or where a word is there twice.
pub(super) fn of(map: &SourceMap, marked: &Span, fix: &Fix) -> Option<SourceEdit> {
    let written = map.text(marked);
    match fix {
        Fix::Correct { typed, meant } => {
            let is_word = |start: &usize| {
                !written[..*start].ends_with(char::is_alphanumeric)
                    && !written[start + typed.len()..].starts_with(char::is_alphanumeric)
            };
            let mut starts = written.match_indices(typed.as_str()).map(|(start, _)| start).filter(is_word);
            let start = marked.bytes.start + starts.next().filter(|_| starts.next().is_none())?;
            // Any other character might need quotes or an escape there.
            let is_bare = meant.chars().all(|next| next.is_alphanumeric() || "-_.:/".contains(next));
            is_bare.then(|| SourceEdit {
                span: Span { file: marked.file, bytes: start..start + typed.len() },
                text: meant.to_string(),
            })
        }
        // JSON means the same in YAML, inside brackets or not.
        Fix::Replace(value) => Some(SourceEdit { span: marked.clone(), text: json::compact(value) }),
    }
}
