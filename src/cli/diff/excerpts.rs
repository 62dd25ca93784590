//! The parts of two long texts that differ, so that a report leaves out only what both have.

use foldhash::HashMap;

/// Texts up to this length are shown whole.
const SHORT_BYTES: usize = 120;
/// How much is kept of what both have, on each side of a change.
const CONTEXT_BYTES: usize = 30;

/// Each place where the two differ, old and new, with `…` for what is left out. There is one at least.
pub(super) fn changes(old: &str, new: &str) -> Vec<[String; 2]> {
    if old.len().min(new.len()) <= SHORT_BYTES || old == new {
        return vec![[old.into(), new.into()]];
    }
    let mut starts = [0, 0];
    let mut found = Vec::new();
    for (at, length) in shared_pieces(old, new).into_iter().chain([([old.len(), new.len()], 0)]) {
        let [one, other] = [&old[starts[0]..at[0]], &new[starts[1]..at[1]]];
        if one != other {
            let head = one.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count();
            let tails = one.as_bytes()[head..].iter().rev().zip(other.as_bytes()[head..].iter().rev());
            let tail = tails.take_while(|(one, other)| one == other).count();
            found.push([(old, 0), (new, 1)].map(|(text, side)| excerpt(text, starts[side] + head, at[side] - tail)));
        }
        starts = at.map(|start| start + length);
    }
    found
}

fn excerpt(text: &str, start: usize, end: usize) -> String {
    // To leave out less than the context would not be worth a mark.
    let start = if start <= 2 * CONTEXT_BYTES { 0 } else { text.floor_char_boundary(start - CONTEXT_BYTES) };
    let end =
        if text.len() - end <= 2 * CONTEXT_BYTES { text.len() } else { text.ceil_char_boundary(end + CONTEXT_BYTES) };
    let mark = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", mark(start > 0), &text[start..end], mark(end < text.len()))
}

/// Stretches that both texts have in the same order, and that are long enough to part two changes. Each is its start in
/// the old and the new text, and its length. A stretch starts at a line or an item that the old text has only once.
fn shared_pieces(old: &str, new: &str) -> Vec<([usize; 2], usize)> {
    let mut places = HashMap::default();
    for (start, piece) in pieces(old) {
        places.entry(piece).and_modify(|place| *place = None).or_insert(Some(start));
    }
    let (mut found, mut ends) = (Vec::new(), [0, 0]);
    for (start, piece) in pieces(new) {
        let Some(&Some(origin)) = places.get(piece) else { continue };
        if origin < ends[0] || start < ends[1] {
            continue;
        }
        let shared = old[origin..].chars().zip(new[start..].chars()).take_while(|(old, new)| old == new);
        let length: usize = shared.map(|(character, _)| character.len_utf8()).sum();
        if length > 2 * CONTEXT_BYTES {
            found.push(([origin, start], length));
            ends = [origin + length, start + length];
        }
    }
    found
}

/// Each with its start. In a value on one line, a backslash stands where a line ended, and a comma between items.
fn pieces(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive(['\\', ',']).scan(0, |end, piece| {
        *end += piece.len();
        Some((*end - piece.len(), piece))
    })
}
