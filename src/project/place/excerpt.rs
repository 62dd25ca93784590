//! The piece of source that is shown with a diagnostic.

use std::ops::Range;

use super::position::LineSpan;
use super::secrets::Secrets;
use crate::text::source::{LINE_ENDS, Span};
use crate::text::write::MASK;
use crate::tree::limits::cli::MAX_EXCERPT_BYTES;
use crate::tree::wording::is_control;

/// Part of one line, which is safe to print.
pub(crate) struct Excerpt {
    pub text: String,
    pub mark: Range<usize>,
}

/// Nothing, where a secret could be shown.
pub(super) fn cut(text: &str, place: &LineSpan, secrets: &Secrets) -> Option<Excerpt> {
    let Range { start, end } = place.span.bytes;
    let line_start = text[..start].rfind(LINE_ENDS).map_or(0, |offset| offset + 1);
    let line_end = text[start..].find(LINE_ENDS).map_or(text.len(), |offset| start + offset);
    let from = text.ceil_char_boundary(start.saturating_sub(MAX_EXCERPT_BYTES)).max(line_start);
    let to = text.floor_char_boundary(start + MAX_EXCERPT_BYTES).min(line_end);
    let hidden = secrets.within(&Span { file: place.span.file, bytes: from..to }, &text[..line_end])?;

    let mut shown = String::from(if from > line_start { "…" } else { "" });
    let append = |shown: &mut String, piece: Range<usize>| {
        for (offset, character) in text[piece.clone()].char_indices() {
            match character {
                _ if hidden.iter().any(|secret| secret.contains(&(piece.start + offset))) => {
                    if !shown.ends_with(MASK) {
                        shown.push_str(MASK);
                    }
                }
                '\t' => shown.push('\t'),
                _ if is_control(character) => shown.push(char::REPLACEMENT_CHARACTER),
                _ => shown.push(character),
            }
        }
        shown.len()
    };
    let end = end.min(to);
    let mark = append(&mut shown, from..start)..append(&mut shown, start..end);
    append(&mut shown, end..to);
    if to < line_end {
        shown.push('…');
    }
    Some(Excerpt { text: shown, mark })
}
