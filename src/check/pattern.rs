//! A regular expression, such as a parameter's `AllowedPattern`, and texts that match it.

use std::collections::BTreeSet;

use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind, Look};

use crate::tree::limits::check::{MAX_PARAMETER_VALUE_BYTES, MAX_PATTERN_BYTES};

/// The characters that are taken from a class, the least troublesome first.
const PREFERRED: [&str; 4] =
    ["abcdefghijklmnopqrstuvwxyz", "1234567890", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "-_.:/@+=*!#$%&()<>?[]^{|}~; "];

pub(crate) struct AllowedPattern {
    whole: Regex,
    tree: Hir,
}

impl AllowedPattern {
    /// Gives nothing for what only Java's dialect has, such as a look-ahead. As there, `\w` and `\d` are ASCII.
    pub fn new(pattern: &str) -> Option<Self> {
        let whole =
            RegexBuilder::new(&format!("^(?:{pattern})$")).unicode(false).size_limit(MAX_PATTERN_BYTES).build().ok()?;
        let tree = regex_syntax::ParserBuilder::new().unicode(false).utf8(false).build().parse(pattern).ok()?;
        Some(Self { whole, tree })
    }

    pub fn matches(&self, text: &str) -> bool {
        self.whole.is_match(text.as_bytes())
    }

    /// Whether the whole of some text matches, in which each `*` of `outline` has become any text.
    pub fn may_match(&self, outline: &str) -> bool {
        let outline = outline.as_bytes();
        !outline.is_ascii() || reached(&self.tree, outline, past_gaps(outline, [0].into())).contains(&outline.len())
    }

    /// A text in which each repetition has `extra` rounds more than it needs. Other `serial`s give other characters.
    pub fn example(&self, mut serial: usize, extra: usize) -> String {
        let mut text = Vec::new();
        write_example(&self.tree, &mut serial, extra, &mut text);
        String::from_utf8_lossy(&text).into()
    }
}

/// Each choice uses up one digit of `serial`, in the base of the number of its options.
fn write_example(tree: &Hir, serial: &mut usize, extra: usize, out: &mut Vec<u8>) {
    let mut choose = |options: usize| {
        let choice = serial.checked_rem(options).unwrap_or(0);
        *serial = serial.checked_div(options).unwrap_or(0);
        choice
    };
    match tree.kind() {
        HirKind::Empty | HirKind::Look(_) => {}
        HirKind::Literal(literal) => out.extend(&literal.0),
        HirKind::Class(class) => {
            let mut groups =
                PREFERRED.iter().map(|group| group.bytes().filter(|byte| has(class, *byte)).collect::<Vec<_>>());
            let options = groups.find(|options| !options.is_empty()).unwrap_or_default();
            out.extend(options.get(choose(options.len())));
        }
        HirKind::Alternation(branches) => {
            let branch = branches.get(choose(branches.len()));
            branch.into_iter().for_each(|branch| write_example(branch, serial, extra, out));
        }
        HirKind::Capture(group) => write_example(&group.sub, serial, extra, out),
        HirKind::Concat(parts) => parts.iter().for_each(|part| write_example(part, serial, extra, out)),
        HirKind::Repetition(repetition) => {
            let most = repetition.max.map_or(usize::MAX, |most| most as usize);
            for _ in 0..most.min(repetition.min as usize + extra) {
                let before = out.len();
                write_example(&repetition.sub, serial, extra, out);
                if out.len() == before || out.len() > MAX_PARAMETER_VALUE_BYTES {
                    break;
                }
            }
        }
    }
}

/// The positions in `outline` where a match of `tree` can end, if it starts at one of `from`.
fn reached(tree: &Hir, outline: &[u8], from: BTreeSet<usize>) -> BTreeSet<usize> {
    let after_byte = |from: BTreeSet<usize>, takes: &dyn Fn(u8) -> bool| {
        let next = |at: usize| match *outline.get(at)? {
            b'*' => Some(at),
            byte => takes(byte).then_some(at + 1),
        };
        past_gaps(outline, from.into_iter().filter_map(next).collect())
    };
    let is_blank = |part: &[u8]| part.iter().all(|byte| *byte == b'*');
    match tree.kind() {
        HirKind::Look(Look::Start) => from.into_iter().filter(|at| is_blank(&outline[..*at])).collect(),
        HirKind::Look(Look::End) => from.into_iter().filter(|at| is_blank(&outline[*at..])).collect(),
        HirKind::Empty | HirKind::Look(_) => from,
        HirKind::Literal(text) => text.0.iter().fold(from, |from, own| after_byte(from, &|byte| byte == *own)),
        HirKind::Class(class) => after_byte(from, &|byte| has(class, byte)),
        HirKind::Alternation(all) => all.iter().flat_map(|one| reached(one, outline, from.clone())).collect(),
        HirKind::Capture(group) => reached(&group.sub, outline, from),
        HirKind::Concat(parts) => parts.iter().fold(from, |from, part| reached(part, outline, from)),
        HirKind::Repetition(repetition) => {
            let mut last = (0..repetition.min).fold(from, |from, _| reached(&repetition.sub, outline, from));
            let (mut all, mut rounds) = (last.clone(), repetition.min..repetition.max.unwrap_or(u32::MAX));
            while !last.is_empty() && rounds.next().is_some() {
                last = reached(&repetition.sub, outline, last).into_iter().filter(|at| all.insert(*at)).collect();
            }
            all
        }
    }
}

/// A gap may be empty, so whatever reaches one also reaches its end.
fn past_gaps(outline: &[u8], from: BTreeSet<usize>) -> BTreeSet<usize> {
    from.into_iter().flat_map(|at| at..=at + outline[at..].iter().take_while(|byte| **byte == b'*').count()).collect()
}

fn has(class: &Class, byte: u8) -> bool {
    match class {
        Class::Bytes(class) => class.ranges().iter().any(|range| (range.start()..=range.end()).contains(&byte)),
        Class::Unicode(class) => {
            class.ranges().iter().any(|range| (range.start()..=range.end()).contains(&byte.into()))
        }
    }
}
