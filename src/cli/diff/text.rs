//! The report for people: each template's changes and notes, then what they come to.

use std::collections::{BTreeMap, BTreeSet};

use super::lines::{ALARM, CAUTION, ReportLine, ReportPart, listed};
use super::merged::{LineGroups, by_cases, paragraphs};
use super::{changes, verdicts};
use crate::diff::gate::verdict::GateVerdict;
use crate::diff::gate::{ComparedDeployment, ComparedFile};
use crate::diff::value::plain_name;
use crate::diff::{Action, Report};
use crate::tree::limits::diff::MAX_LISTED_NAMES;
use crate::tree::node::Text;
use crate::tree::wording::Shown;

const FOR_EVERY_VALUE: &str = "for every value of the parameters, in every region and account.";

/// For a terminal. It has ANSI colours, which the caller strips where they are not wanted.
pub(super) fn document(deployments: &[ComparedDeployment], gate: &[GateVerdict]) -> String {
    let mut lines = report(deployments, ReportPart::All);
    lines.push(ReportLine::plain(summary(&Vec::from_iter(deployments))));
    lines.extend(proofs(deployments));
    if let Some(outcome) = verdicts::outcome(gate) {
        let style = if gate.iter().all(GateVerdict::passes) { Default::default() } else { ALARM };
        lines.extend([String::new(), format!("{style}{outcome}{style:#}")].map(ReportLine::plain));
    }
    lines.extend(verdicts::lines(deployments, gate).into_iter().map(|line| line.indented(2)));
    lines.iter().map(ReportLine::to_string).collect()
}

/// Whether nothing changes, and other values add nothing.
fn is_quiet(report: &Report) -> bool {
    report.is_unchanged() && report.other_values.is_empty()
}

/// The changes and notes of each template that has any.
pub(super) fn report(deployments: &[ComparedDeployment], part: ReportPart) -> Vec<ReportLine> {
    let files = deployments.first().map_or(&[][..], |first| &first.files);
    let is_untouched = |index: &usize| deployments.iter().all(|one| is_quiet(&one.files[*index].report));
    let file = |index: usize| {
        let groups = deployments.iter().map(|one| groups(&one.files[index].report, files.len() == 1, part));
        let mut lines = Vec::new();
        for (cases, groups) in by_cases(groups.collect()) {
            let heading = match cases.len() {
                _ if deployments.len() == 1 => None,
                count if count == deployments.len() => Some("every environment".into()),
                _ => Some(listed(cases.iter().flat_map(|case| &deployments[*case].name))),
            };
            if lines.last().is_some_and(|line: &ReportLine| !line.text.is_empty()) {
                lines.push(ReportLine::default());
            }
            lines.extend(heading.map(|names| ReportLine::plain(format!("-- In {names}"))));
            for group in groups {
                // Notes stand close together, and everything else apart.
                let is_note = group.iter().all(|line| line.action.is_none() && !line.is_detail);
                lines.extend(group.into_iter().chain((!is_note).then(ReportLine::default)));
            }
        }
        let Some(name) = files[index].name.as_deref().filter(|_| !lines.is_empty()) else { return lines };
        if lines.last().is_some_and(|line| !line.text.is_empty()) {
            lines.push(ReportLine::default());
        }
        let state = match files[index].exists {
            [false, _] => " (new)",
            [_, false] => " (deleted)",
            _ if is_untouched(&index) => " (unchanged)",
            _ => "",
        };
        [ReportLine::plain(format!("== {}{state}", Shown(name)))].into_iter().chain(lines).collect()
    };
    let (unchanged, changed): (Vec<_>, Vec<_>) = (0..files.len()).partition(is_untouched);
    let mut lines: Vec<_> = changed.iter().chain(&unchanged).copied().flat_map(file).collect();
    if part == ReportPart::All && files.len() > 1 && !unchanged.is_empty() {
        let names = listed(unchanged.iter().flat_map(|index| &files[*index].name));
        lines.push(ReportLine::plain(format!("Unchanged: {names}")));
    }
    lines
}

/// One template in one deployment: its changes, what other values add, and its notes.
fn groups(report: &Report, is_only_template: bool, part: ReportPart) -> LineGroups {
    let mut groups = changes::groups(report, part);
    let others = report.other_values.iter().map(|other| changes::groups(&other.report, part));
    for (cases, inner) in by_cases(others.collect()) {
        let cases = Vec::from_iter(cases.into_iter().map(|case| &report.other_values[case].case));
        let heading = ReportLine::plain(format!("{CAUTION}With {}:{CAUTION:#}", verdicts::any_of(&cases)));
        groups.push([heading].into_iter().chain(inner.into_iter().flatten().map(|line| line.indented(2))).collect());
    }
    if part.shows(false) {
        // Of many templates most are untouched, and their notes would bury the rest.
        let is_of_interest = is_only_template || !is_quiet(report);
        let standing = (is_of_interest && part == ReportPart::All).then(|| standing_notes(report));
        groups.extend(paragraphs(notes(report, is_of_interest).into_iter().chain(standing.into_iter().flatten())));
    }
    groups
}

/// The report of a stack and of each stack inside it, with what a name in it starts with, such as `Storage/`.
fn stacks(report: &Report) -> Vec<(String, &Report)> {
    let children = report.nested.iter().flat_map(|(id, child)| {
        stacks(child).into_iter().map(move |(prefix, report)| (format!("{id}/{prefix}"), report))
    });
    [(String::new(), report)].into_iter().chain(children).collect()
}

fn inside(prefix: &str, names: &[Text]) -> Vec<String> {
    names.iter().map(|name| format!("{prefix}{name}")).collect()
}

/// What a reader must know about this comparison, and would not see otherwise.
fn notes(report: &Report, is_of_interest: bool) -> Vec<ReportLine> {
    let stacks = stacks(report);
    let mut notes = Vec::from_iter(changes::changed_parameters(report));
    let mut note = |title: &str, names: &[String], help: Option<&str>| {
        if !names.is_empty() {
            notes.push(ReportLine::plain(format!("{title}: {}", listed(names))));
            notes.extend(help.map(|help| ReportLine::plain(format!("help: {help}")).indented(2)));
        }
    };
    note(
        "Shown for the first of the AllowedValues, since there is no Default",
        &Vec::from_iter(report.leading_values.iter().map(verdicts::value)),
        None,
    );
    note(
        "Macros that `--allow` trusts to destroy nothing",
        &Vec::from_iter(report.allowed_macros.iter().map(Text::to_string)),
        None,
    );
    let others = report.other_values.iter().flat_map(|other| self::stacks(&other.report));
    let found = stacks.iter().cloned().chain(others).filter_map(|(prefix, stack)| {
        Some(format!("{} is {}", prefix.strip_suffix('/')?, stack.found_by_ending.as_ref()?))
    });
    let found = Vec::from_iter(BTreeSet::from_iter(found.filter(|_| is_of_interest)));
    note("Nested stacks whose file was found by the end of its path", &found, None);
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
    notes
}

/// What holds for any update of the template. A comment leaves these out, since a reviewer cannot act on them.
fn standing_notes(report: &Report) -> Vec<ReportLine> {
    let stacks = stacks(report);
    let parameters = [
        ("are assumed to keep their value", &report.assumed_parameters),
        ("took their Default", &report.defaulted_parameters),
    ];
    let parameters = parameters.into_iter().filter(|(_, names)| !names.is_empty());
    let mut notes = Vec::from_iter(
        parameters.map(|(what, names)| ReportLine::plain(format!("Parameters that {what}: {}", listed(names)))),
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

/// What the reports come to, in sentences in which no word is a template's. What several have counts once.
pub(super) fn summary(deployments: &[&ComparedDeployment]) -> String {
    let sentence = |stacks: &[PlacedStack]| {
        let counts =
            counted(stacks, |stack| stack.resources.iter().map(|one| (&one.id, one.action, one.words())).collect());
        let will_fail = stacks.iter().flat_map(|(_, stack)| &stack.resources).any(|change| change.refusal.is_some());
        let is_complete = stacks.iter().all(|(_, stack)| stack.doubts.is_empty());
        let loses_data = stacks.iter().flat_map(|(_, stack)| &stack.resources).any(|change| change.loss.is_some());
        let caveats = [
            (loses_data, " Data is lost in place."),
            (will_fail, " The update will fail."),
            (!is_complete, " This comparison is incomplete."),
        ];
        let caveats = String::from_iter(caveats.into_iter().filter_map(|(holds, text)| holds.then_some(text)));
        format!("{}.{caveats}", counts.as_deref().unwrap_or("no difference found"))
    };
    let leading = placed_stacks(deployments, |report| vec![report]);
    let others = placed_stacks(deployments, |report| report.other_values.iter().map(|other| &other.report).collect());
    let is_unchanged = deployments.iter().flat_map(|one| &one.files).all(|file| file.report.is_unchanged());
    match (is_unchanged, others.is_empty()) {
        (true, true) => "No changes.".into(),
        (true, false) => format!("With other values: {} No changes with the Defaults.", sentence(&others)),
        (false, true) => format!("Resources: {}", sentence(&leading)),
        (false, false) => format!("Resources: {} With other values also: {}", sentence(&leading), sentence(&others)),
    }
}

/// A sentence for the outputs and one for the exports, if any change. In these, too, no word is a template's.
pub(super) fn output_counts(deployments: &[&ComparedDeployment]) -> impl Iterator<Item = String> {
    let stacks = placed_stacks(deployments, |report| vec![report]);
    let outputs = counted(&stacks, |stack| {
        stack.outputs.iter().map(|one| (&one.output, one.action, one.action.words())).collect()
    });
    let exports = counted(&stacks, |stack| {
        stack.exports.iter().map(|one| (&one.output, one.action, one.action.words())).collect()
    });
    [("Outputs", outputs), ("Exports", exports)]
        .into_iter()
        .filter_map(|(title, counts)| Some(format!("{title}: {}.", counts?)))
}

/// The report on a stack, with the position of its template and what a name in it starts with.
type PlacedStack<'r> = ((usize, String), &'r Report);

fn placed_stacks<'r>(
    deployments: &[&'r ComparedDeployment],
    reports: fn(&Report) -> Vec<&Report>,
) -> Vec<PlacedStack<'r>> {
    let files = deployments.iter().flat_map(|one| one.files.iter().enumerate());
    let placed = |(index, file): (usize, &'r ComparedFile)| {
        reports(&file.report).into_iter().flat_map(stacks).map(move |(prefix, stack)| ((index, prefix), stack))
    };
    files.flat_map(placed).collect()
}

/// Such as `1 added, 2 removed`.
fn counted(stacks: &[PlacedStack], entries: fn(&Report) -> Vec<(&Text, Action, &'static str)>) -> Option<String> {
    let all = stacks.iter().flat_map(|(place, stack)| entries(stack).into_iter().map(move |entry| (place, entry)));
    let mut counts = BTreeMap::new();
    for (_, (_, action, words)) in BTreeSet::from_iter(all) {
        *counts.entry((action, words)).or_insert(0) += 1;
    }
    let counts = Vec::from_iter(counts.iter().map(|((_, words), count)| format!("{count} {words}")));
    (!counts.is_empty()).then(|| counts.join(", "))
}

/// What is known for other values, of each template in which nothing changes for these.
pub(super) fn proofs(deployments: &[ComparedDeployment]) -> Vec<ReportLine> {
    let each = deployments.iter().map(|one| paragraphs(proofs_of(&one.files)));
    let labelled = |(cases, mut groups): (Vec<usize>, LineGroups)| {
        let names = listed(cases.iter().flat_map(|case| &deployments[*case].name));
        for first in groups.iter_mut().filter_map(|group| group.first_mut()).filter(|_| cases.len() < deployments.len())
        {
            first.text = format!("In {names}: {}", first.text);
        }
        groups.into_iter().flatten()
    };
    by_cases(each.collect()).into_iter().flat_map(labelled).collect()
}

fn proofs_of(files: &[ComparedFile]) -> Vec<ReportLine> {
    let are_all_unchanged = files.iter().all(|file| is_quiet(&file.report));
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
