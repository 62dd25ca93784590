//! Makes half-typed YAML readable, so that the rest of a template can still be understood.
//!
//! A repair only adds to the end of a line, or empties lines. So all that is left keeps its line and its column.

use std::path::Path;

use super::document::Document;
use crate::project::input::InputFile;
use crate::project::messages::{FileRole, Message};
use crate::text::source::LINE_ENDS;
use crate::tree::limits::ide::{MAX_REPAIR_BYTES, MAX_REPAIR_TRIES};

/// How many lines above the reader's complaint the mistake is looked for.
const LINES_BACK: usize = 2;

/// The line at which the reader gives up, if it does.
fn faulty_line(text: &str) -> Option<u32> {
    let faults = InputFile::parse(Path::new(""), text.as_bytes(), FileRole::Template).err()?;
    let offset = faults.0.iter().find_map(|message| match message {
        Message::Diagnostics { diagnostics, .. } => Some(diagnostics.first()?.span()?.start),
        _ => None,
    });
    let document = Document::new(text);
    Some(document.position(offset.map_or(text.len(), |offset| offset + document.mark_bytes())).line)
}

/// What would close the quotes and brackets that `line` opens.
fn closers(line: &str) -> String {
    let (mut open, mut before) = (Vec::new(), ' ');
    for next in line.chars() {
        match (open.last(), next) {
            (Some('"'), '"') if before == '\\' => {}
            (Some(&closer), _) if closer == next => drop(open.pop()),
            (Some('"' | '\''), _) => {}
            (_, '#') if before == ' ' => break,
            (_, '"' | '\'') if " [{,:".contains(before) => open.push(next),
            (_, '[') => open.push(']'),
            (_, '{') => open.push('}'),
            _ => {}
        }
        before = next;
    }
    open.into_iter().rev().collect()
}

/// The texts that differ from `document` in one line, the least changed first. `typing` is where the cursor is.
fn repairs(document: &Document, fault: u32, typing: Option<u32>) -> impl Iterator<Item = String> {
    let text_of = |line: &u32| &document.text[document.line(*line)];
    let mut above = (0..=fault).rev().filter(|line| !text_of(line).trim().is_empty());
    let near: Vec<_> = above.by_ref().take(LINES_BACK + 1).collect();
    // A bracket or a quote that is left open is noticed only further down.
    let unclosed = above.find(|line| !closers(text_of(line)).is_empty());
    let lines: indexmap::IndexSet<_> = typing.into_iter().chain(near).chain(unclosed).collect();

    let mut changes = Vec::new();
    for line in &lines {
        let (end, closers) = (document.line(*line).end, closers(text_of(line)));
        let is_bare_key = !text_of(line).contains(": ");
        // In JSON a field also needs its comma.
        let endings = if is_bare_key { &["", ": 0", ",", ": 0,"][..] } else { &["", ","] };
        changes.extend(endings.iter().map(|ending| (end..end, format!("{closers}{ending}"))));
    }
    changes.retain(|(_, added)| !added.is_empty());
    changes.extend(lines.iter().map(|line| (document.line(*line), String::new())));
    changes.into_iter().map(|(bytes, new)| [&document.text[..bytes.start], &new, &document.text[bytes.end..]].concat())
}

/// The text without the innermost entry around the line `fault`, then without the next, and so on. Last come the
/// texts that end above each of those entries.
fn cuts(document: &Document, fault: u32) -> impl Iterator<Item = String> {
    let text = &*document.text;
    let indent = |line: u32| text[document.line(line)].find(|first| first != ' ');
    let (mut entries, mut depth) = (Vec::new(), usize::MAX);
    for line in (0..=fault).rev() {
        let Some(own) = indent(line).filter(|own| *own < depth) else { continue };
        // What a tab indents, or a mistake leaves at the margin, says nothing of the depth.
        depth = if line == fault { depth } else { own };
        let is_after =
            |next: &u32| document.line(*next).start == text.len() || indent(*next).is_some_and(|other| other <= own);
        let after = (fault + 1..).find(is_after).map_or(text.len(), |next| document.line(next).start);
        entries.push(document.line(line).start..after);
    }
    let without = entries.clone().into_iter().map(move |entry| {
        [&text[..entry.start], &text[entry.clone()].replace(|any| !LINE_ENDS.contains(&any), ""), &text[entry.end..]]
            .concat()
    });
    without.chain(entries.into_iter().map(move |entry| text[..entry.start].into()))
}

/// A text that can be read, if `text` cannot. It is empty if nothing else helps.
pub(super) fn repaired(text: &str, typing: Option<u32>) -> Option<String> {
    let first_fault = faulty_line(text)?;
    let allowed = MAX_REPAIR_TRIES.min(MAX_REPAIR_BYTES / (text.len() + 1));
    let (mut fault, mut document, mut tries) = (first_fault, Document::new(text), allowed);
    loop {
        let mut furthest = None;
        for candidate in repairs(&document, fault, typing).take(tries) {
            tries -= 1;
            match faulty_line(&candidate) {
                None => return Some(candidate),
                // There may be a second mistake, further down.
                Some(next) if next > fault => (fault, furthest) = (next, Some(candidate)),
                Some(_) => {}
            }
        }
        let Some(better) = furthest else { break };
        document = Document::new(better);
    }
    Some(
        cuts(&Document::new(text), first_fault)
            .take(allowed)
            .find(|cut| faulty_line(cut).is_none())
            .unwrap_or_default(),
    )
}
