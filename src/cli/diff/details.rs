//! The lines that show one difference. They leave out only what both sides have.

use super::excerpts;
use super::lines::{ALARM, CAUTION, ReportLine, Uncut};
use crate::diff::mapped::{MappedChange, unmarked};
use crate::diff::resource::difference::DifferenceKind;
use crate::diff::value::{bare, inline};
use crate::diff::{Action, Difference};
use crate::stack::term::Term;
use crate::tree::path::Step;
use crate::tree::wording::Shown;

const ABSENT: &str = "(none)";

/// With `is_revised`, a replacement is not worth a mark.
pub(super) fn lines(difference: &Difference, is_revised: bool) -> Vec<ReportLine> {
    let steps = difference.path.0.iter().enumerate().map(|(position, step)| match step {
        Step::Key(key) => format!("{}{}", if position == 0 { "" } else { "." }, Uncut(key)),
        Step::Index(index) => format!("[{index}]"),
    });
    let path = String::from_iter(steps);
    let mut marks = (!is_revised).then(|| mark(difference));
    let line = |what: String| ReportLine::detail(format!("{path}: {what}{}", marks.take().unwrap_or_default()));
    described(difference).into_iter().map(line).collect()
}

fn described(difference: &Difference) -> Vec<String> {
    let [old, new] = &difference.values;
    let introduced = |words: &str| {
        let changes = changes([old.as_ref(), new.as_ref()], inline);
        Vec::from_iter(changes.into_iter().map(|change| format!("{words}{change}")))
    };
    let is_plain_list =
        |list: &Term| list.items().is_some_and(|items| items.iter().all(|item| item.fields().is_none()));
    match (difference.kind, &difference.source) {
        (DifferenceKind::Stored, Some((id, _))) => vec![format!("reads the value of {}, which changes", Shown(id))],
        (_, Some((id, action))) => {
            let verb = if matches!(action, Action::Changed | Action::Replaced) { "is " } else { "" };
            vec![format!("refers to {}, which {verb}{}", Shown(id), action.words())]
        }
        (DifferenceKind::Snippet, _) => {
            let call = new.as_ref().map_or_else(|| ABSENT.into(), inline);
            vec![format!("what this gives is not in the template, and may differ: {}", Uncut(&call))]
        }
        (DifferenceKind::Order, _) => introduced("only the order differs: "),
        (DifferenceKind::Sequence, _) if new.iter().all(is_plain_list) => introduced("the order differs: "),
        (DifferenceKind::Sequence, _) => vec!["the order differs".into()],
        (DifferenceKind::Spelling, _) => introduced("SAM acts on how this is written: "),
        _ if difference.mapped.is_empty() => introduced(""),
        _ => {
            let new = new.as_ref().map(unmarked);
            let written = (*old != new).then(|| changes([old.as_ref(), new.as_ref()], inline));
            written.into_iter().flatten().chain(difference.mapped.iter().flat_map(mapped)).collect()
        }
    }
}

/// Such as `256 -> 512 (Mappings.Sizes.live.Memory)`.
fn mapped(MappedChange { keys, values }: &MappedChange) -> impl Iterator<Item = String> {
    let written = |value: &Term| if value.as_text() == Some("") { inline(value) } else { bare(value) };
    let changes = changes(values.each_ref().map(Option::as_ref), written);
    changes.into_iter().map(|change| format!("{change} (Mappings.{})", Uncut(&keys.join("."))))
}

/// `old -> new`, once for each place where two long values differ.
fn changes(values: [Option<&Term>; 2], written: fn(&Term) -> String) -> Vec<String> {
    let [old, new] = values.map(|value| value.map_or_else(|| ABSENT.into(), written));
    excerpts::changes(&old, &new).iter().map(|[old, new]| format!("{} -> {}", Uncut(old), Uncut(new))).collect()
}

fn mark(difference: &Difference) -> String {
    let generated = difference.generated.as_ref().filter(|_| difference.effect.is_destructive());
    let generated = generated
        .map(|types| if types.is_empty() { "resources".into() } else { format!("the {}", types.join(" and ")) });
    match (difference.effect, generated) {
        (_, Some(what)) => format!(" {CAUTION}[may remove or replace {what} that SAM generates]{CAUTION:#}"),
        (Action::Replaced, _) => format!(" {ALARM}[replaces it]{ALARM:#}"),
        (Action::MayBeReplaced, _) => format!(" {CAUTION}[may replace it]{CAUTION:#}"),
        _ if !difference.is_certain && difference.source.is_none() && difference.mapped.is_empty() => {
            " [may be the same]".into()
        }
        _ => String::new(),
    }
}
