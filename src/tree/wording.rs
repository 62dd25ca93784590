//! Putting users' text and names into a message.

use std::fmt::{self, Write};

use super::limits::{MAX_LISTED_CHOICES, MAX_MISTYPED_BYTES, MAX_SHOWN_CHARS};

/// Users' text in a message: cut short, and with no character that a terminal or a log would act on.
/// All such text goes through this, so a diagnostic is safe to print as it is.
pub(crate) struct Shown<'a>(pub &'a str);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (position, character) in self.0.chars().enumerate() {
            if position == MAX_SHOWN_CHARS {
                return out.write_str("…");
            } else if is_control(character) {
                write!(out, "{}", character.escape_default())?;
            } else {
                out.write_char(character)?;
            }
        }
        Ok(())
    }
}

/// Control characters, line separators, and the marks that reorder text.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The candidate that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if typed.len() > MAX_MISTYPED_BYTES {
        return None;
    }
    let typed = typed.to_lowercase();
    let tolerance = (typed.len() / 3).min(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(typed.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Whether the two differ, case aside, by one character or one swap of neighbours at the most.
pub(crate) fn is_one_slip_from(typed: &str, meant: &str) -> bool {
    typed.len() <= MAX_MISTYPED_BYTES
        && typed.len().abs_diff(meant.len()) <= 1
        && strsim::osa_distance(&typed.to_lowercase(), &meant.to_lowercase()) <= 1
}

/// A remedy for a name that is none of `candidates`: the likeliest, then all of them. `noun` is plural.
pub(crate) fn choices<'a>(typed: &str, noun: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let mut candidates: Vec<_> = candidates.into_iter().collect();
    if candidates.is_empty() {
        return format!("there are no {noun}");
    }
    candidates.sort_unstable();
    let guess = closest(typed, candidates.iter().copied());
    let mut remedy = guess.map_or_else(String::new, |name| format!("did you mean `{}`? ", Shown(name)));
    let listed: Vec<_> = candidates.iter().take(MAX_LISTED_CHOICES).map(|name| format!("`{}`", Shown(name))).collect();
    remedy += &format!("{} {noun} are {}", if guess.is_some() { "The" } else { "the" }, listed.join(", "));
    if candidates.len() > MAX_LISTED_CHOICES {
        remedy += &format!(" and {} more", candidates.len() - MAX_LISTED_CHOICES);
    }
    remedy
}
