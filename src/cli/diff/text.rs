//! The report for people: each template's changes and notes, then what they come to.

use std::collections::BTreeMap;

use super::changes;
use super::lines::{ALARM, CAUTION, ReportLine, ReportPart, listed};
use crate::diff::gate::ComparedFile;
use crate::diff::gate::verdict::{GateObjection, GateVerdict};
use crate::diff::value::plain_name;
use crate::diff::{Action, Report};
use crate::tree::limits::diff::MAX_LISTED_NAMES;
use crate::tree::node::Text;
use crate::tree::wording::Shown;

const FOR_EVERY_VALUE: &str = "for every value of the parameters, in every region and account.";

/// For a terminal. It has ANSI colours, which the caller strips where they are not wanted.
pub(super) fn document(files: &[ComparedFile], gate: Option<&GateVerdict>) -> String {
    let mut lines = report(files, ReportPart::All);
    lines.push(ReportLine::plain(summary(files)));
    lines.extend(proofs(files));
    if let Some(gate) = gate {
        let style = if gate.refused.is_empty() { Default::default() } else { ALARM };
        lines.extend([String::new(), format!("{style}{}{style:#}", gate.outcome())].map(ReportLine::plain));
        lines.extend(objections(gate).into_iter().map(|line| line.indented(2)));
    }
    lines.iter().map(ReportLine::to_string).collect()
}

/// The changes and notes of each template that has any.
pub(super) fn report(files: &[ComparedFile], part: ReportPart) -> Vec<ReportLine> {
    let file = |file: &ComparedFile| {
        let groups = changes::groups(&file.report, part).into_iter();
        let mut lines: Vec<_> = groups.flat_map(|group| group.into_iter().chain([ReportLine::default()])).collect();
        if part.shows(false) {
            // Of many templates most are untouched, and their parameters would bury the rest.
            let is_of_interest = files.len() == 1 || !file.report.is_unchanged();
            lines.extend(notes(&file.report, is_of_interest));
        }
        let Some(name) = file.name.as_deref().filter(|_| !lines.is_empty()) else { return lines };
        if lines.last().is_some_and(|line| !line.text.is_empty()) {
            lines.push(ReportLine::default());
        }
        let state = match file.exists {
            [false, _] => " (new)",
            [_, false] => " (deleted)",
            _ if file.report.is_unchanged() => " (unchanged)",
            _ => "",
        };
        [ReportLine::plain(format!("== {}{state}", Shown(name)))].into_iter().chain(lines).collect()
    };
    let (unchanged, changed): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.report.is_unchanged());
    let mut lines: Vec<_> = changed.iter().chain(&unchanged).copied().flat_map(file).collect();
    if part.shows(false) && files.len() > 1 && !unchanged.is_empty() {
        lines.push(ReportLine::plain(format!("Unchanged: {}", listed(unchanged.iter().flat_map(|file| &file.name)))));
    }
    lines
}

/// The report of a stack and of each stack inside it, with what a name in it starts with, such as `Storage/`.
fn stacks(report: &Report) -> Vec<(String, &Report)> {
    let children = report.nested.iter().flat_map(|(id, child)| {
        stacks(child).into_iter().map(move |(prefix, report)| (format!("{id}/{prefix}"), report))
    });
    [(String::new(), report)].into_iter().chain(children).collect()
}

/// What the comparison had to assume, and what it would otherwise keep silent about.
fn notes(report: &Report, lists_parameters: bool) -> Vec<ReportLine> {
    let inside = |prefix: &str, names: &[Text]| Vec::from_iter(names.iter().map(|name| format!("{prefix}{name}")));
    let stacks = stacks(report);
    let mut notes = Vec::from_iter(changes::changed_parameters(report));
    let mut note = |title: &str, names: &[String], help: Option<&str>| {
        if !names.is_empty() {
            notes.push(ReportLine::plain(format!("{title}: {}", listed(names))));
            notes.extend(help.map(|help| ReportLine::plain(format!("help: {help}")).indented(2)));
        }
    };
    if lists_parameters {
        note("Parameters that are assumed to keep their value", &inside("", &report.assumed_parameters), None);
        note("Parameters that took their Default", &inside("", &report.defaulted_parameters), None);
    }
    note(
        &format!("{CAUTION}Given on the old side too, in place of its Default{CAUTION:#}"),
        &inside("", &report.overridden_defaults),
        Some("if the stack has another value now, give that with `--old-parameter NAME=VALUE`"),
    );
    note(
        "Only a `?` stands for each character outside ASCII in a value of",
        &Vec::from_iter(stacks.iter().flat_map(|(prefix, stack)| inside(prefix, &stack.lost_characters))),
        Some("`get-template` loses those characters, so compare with the source that was deployed"),
    );
    let outside =
        stacks.iter().flat_map(|(prefix, stack)| stack.outside_values.iter().map(move |value| (prefix, value)));
    let mut outside = outside.map(|(prefix, value)| {
        let source = value.source.own_text().map_or_else(|| plain_name(&value.source), String::from);
        let replaced = listed(inside(prefix, &value.replaces));
        format!("With no edit, a new value for {} would replace, or may: {replaced}", Shown(&source))
    });
    notes.extend(outside.by_ref().take(MAX_LISTED_NAMES).map(ReportLine::plain));
    notes.extend(
        Some(outside.count())
            .filter(|more| *more > 0)
            .map(|more| ReportLine::plain(format!("So would one for {more} more."))),
    );
    if stacks.iter().any(|(_, stack)| stack.are_outside_values_cut) {
        notes.push(ReportLine::plain(
            "The list of what a new value in SSM or a dynamic reference would replace is cut short: trying each takes too much work.",
        ));
    }
    notes
}

/// One sentence, in which no word is a template's.
pub(super) fn summary(files: &[ComparedFile]) -> String {
    if files.iter().all(|file| file.report.is_unchanged()) {
        return "No changes.".into();
    }
    let stacks = all_stacks(files);
    let counts = counted(stacks.iter().flat_map(|stack| &stack.resources).map(|change| change.action));
    let counts = counts.unwrap_or_else(|| "no difference found".into());
    let caveat =
        if stacks.iter().all(|stack| stack.doubts.is_empty()) { "" } else { " This comparison is incomplete." };
    let will_fail = stacks.iter().flat_map(|stack| &stack.resources).any(|change| change.refusal.is_some());
    format!("Resources: {counts}.{}{caveat}", if will_fail { " The update will fail." } else { "" })
}

/// A sentence for the outputs and one for the exports, if any change. In these, too, no word is a template's.
pub(super) fn output_counts(files: &[ComparedFile]) -> impl Iterator<Item = String> {
    let stacks = all_stacks(files);
    let outputs = counted(stacks.iter().flat_map(|stack| &stack.outputs).map(|change| change.action));
    let exports = counted(stacks.iter().flat_map(|stack| &stack.exports).map(|change| change.action));
    [("Outputs", outputs), ("Exports", exports)]
        .into_iter()
        .filter_map(|(title, counts)| Some(format!("{title}: {}.", counts?)))
}

fn all_stacks(files: &[ComparedFile]) -> Vec<&Report> {
    files.iter().flat_map(|file| stacks(&file.report)).map(|(_, stack)| stack).collect()
}

/// Such as `1 added, 2 removed`.
fn counted(actions: impl Iterator<Item = Action>) -> Option<String> {
    let mut counts = BTreeMap::new();
    actions.for_each(|action| *counts.entry(action).or_insert(0) += 1);
    let counts = Vec::from_iter(counts.iter().map(|(action, count)| format!("{count} {}", action.words())));
    (!counts.is_empty()).then(|| counts.join(", "))
}

/// What is known for other values, of each template in which nothing changes for these.
pub(super) fn proofs(files: &[ComparedFile]) -> Vec<ReportLine> {
    let are_all_unchanged = files.iter().all(|file| file.report.is_unchanged());
    let is_always_equivalent = |file: &ComparedFile| {
        file.report.is_equivalent() && file.report.proof.iter().all(|proof| proof.given.names().next().is_none())
    };
    if files.len() > 1 && files.iter().all(is_always_equivalent) {
        return vec![ReportLine::plain(format!("Each is equivalent to its old version {FOR_EVERY_VALUE}"))];
    }
    let file = |file: &ComparedFile| {
        let name = file.name.as_deref().map(|name| format!("{}: ", Shown(name))).unwrap_or_default();
        let sentence = |text: &str| vec![ReportLine::plain(format!("{name}{text}"))];
        match &file.report.proof {
            _ if !file.report.is_unchanged() => Vec::new(),
            None => sentence("That holds for these values. Comparing the two for others takes too much work."),
            // Beside changes, a line for each template that nobody touched would only be noise.
            Some(proof) if proof.holds() && !are_all_unchanged => Vec::new(),
            Some(proof) if proof.holds() => sentence(&match listed(proof.given.names()).as_str() {
                "" => format!("The two are equivalent {FOR_EVERY_VALUE}"),
                given => {
                    format!("Given the present value of {given}, the two are equivalent for every value of the rest.")
                }
            }),
            Some(proof) => {
                let mut sections = BTreeMap::<_, Vec<_>>::new();
                for discrepancy in &proof.differing {
                    sections.entry(&discrepancy.section).or_default().extend(discrepancy.id.as_deref());
                }
                let mut lines = sentence(&format!("{CAUTION}For other values, these differ or may:{CAUTION:#}"));
                lines.extend(sections.into_iter().map(|(section, ids)| {
                    let ids = Vec::from_iter(ids.into_iter().map(|id| Shown(id).to_string()));
                    let ids = if ids.is_empty() { "the section".into() } else { ids.join(", ") };
                    ReportLine::plain(format!("{}: {ids}", Shown(section))).indented(2)
                }));
                lines
            }
        }
    };
    files.iter().flat_map(file).collect()
}

/// What the gate fails on, and what it was told to allow, each by the name that `--allow` takes.
pub(super) fn objections(gate: &GateVerdict) -> Vec<ReportLine> {
    let lines = |objections: &[GateObjection], mark: &str| {
        let line = |GateObjection { file, name, reason, .. }: &GateObjection| {
            let names = [file, name].into_iter().flatten().map(|name| format!("{}: ", Shown(name)));
            format!("{}{reason}{mark}", String::from_iter(names))
        };
        let more = objections.len().checked_sub(MAX_LISTED_NAMES).filter(|more| *more > 0);
        let lines = objections.iter().take(MAX_LISTED_NAMES).map(line);
        Vec::from_iter(lines.chain(more.map(|more| format!("and {more} more{mark}"))).map(ReportLine::plain))
    };
    [lines(&gate.refused, ""), lines(&gate.allowed, " (allowed)")].into_iter().flatten().collect()
}
