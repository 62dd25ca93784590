//! The lines that say what happens to each resource, output and export of a stack.

use std::collections::BTreeMap;

use super::lines::{ReportLine, ReportPart, Uncut};
use super::{details, stakes};
use crate::diff::instances::ModuleInstance;
use crate::diff::outputs::OutputChange;
use crate::diff::resource::ResourceChange;
use crate::diff::resource::advice::RenameAdvice;
use crate::diff::value::bare;
use crate::diff::{Action, Report};
use crate::tree::wording::Shown;

pub(super) const RESOURCES: &str = "Resources";
const MOVE_HELP: &str = "help: a move deletes the resource and creates another. To keep it, move it with a stack \
                         refactoring first: `aws cloudformation create-stack-refactor`";

/// The changes in groups, which a blank line parts at the top of a report. None is empty.
pub(super) fn groups(report: &Report, part: ReportPart) -> Vec<Vec<ReportLine>> {
    let titled = |title: &str, lines: Vec<ReportLine>| {
        if lines.is_empty() { lines } else { [ReportLine::plain(title)].into_iter().chain(lines).collect() }
    };
    let mut by_instance = BTreeMap::<_, Vec<_>>::new();
    for change in &report.resources {
        by_instance.entry(&change.instance).or_default().extend(resource(change, report.nested.get(&change.id), part));
    }
    let title = |instance: &Option<ModuleInstance>| match instance {
        Some(ModuleInstance { ids, module }) => {
            format!("Instance {} (Module::{})", Uncut(&ids.join(".")), Shown(module))
        }
        None => RESOURCES.into(),
    };
    let outputs = report.outputs.iter().filter(|change| part.shows(change.action.is_destructive()));
    let outputs = outputs.filter(|change| part != ReportPart::Rest || !is_told_by_export(change, report));
    let exports = report.exports.iter().filter(|_| part.shows(true));
    let has_move = report.resources.iter().any(|change| change.action == Action::Removed && change.moved.is_some());
    let mut groups = Vec::from_iter(by_instance.into_iter().map(|(instance, lines)| titled(&title(instance), lines)));
    groups.extend([
        Vec::from_iter(
            (has_move && part.shows(true)).then(|| ReportLine { indent: 2, ..ReportLine::detail(MOVE_HELP) }),
        ),
        titled("Outputs", outputs.flat_map(output).collect()),
        titled(
            "Exports (the update fails while another stack imports one of these)",
            exports.flat_map(output).collect(),
        ),
    ]);
    groups.extend(report.doubts.iter().filter(|_| part.shows(true)).map(super::doubts::lines));
    groups.retain(|group| !group.is_empty());
    groups
}

/// Whether the lines of its export say all that its own would.
fn is_told_by_export(output: &OutputChange, report: &Report) -> bool {
    let paths = |change: &OutputChange| Vec::from_iter(change.differences.iter().map(|one| one.path.clone()));
    report.exports.iter().any(|export| export.output == output.output && paths(export) == paths(output))
}

pub(super) fn changed_parameters(report: &Report) -> Option<ReportLine> {
    let names = &report.changed_parameters;
    (!names.is_empty())
        .then(|| ReportLine::plain(format!("Parameters that may have another value: {}", Uncut(&names.join(", ")))))
}

/// `child` is the report on the stack that the resource deploys.
fn resource(change: &ResourceChange, child: Option<&Report>, part: ReportPart) -> Vec<ReportLine> {
    let mut inside: Vec<_> = child.iter().flat_map(|child| groups(child, part)).flatten().collect();
    inside.extend(child.filter(|_| part.shows(false)).and_then(changed_parameters));
    let has_own_change = child.is_none() || change.action != Action::Changed || !change.differences.is_empty();
    let is_shown = has_own_change && part.shows(change.is_alarming());
    if !is_shown && inside.is_empty() && part != ReportPart::All {
        return inside;
    }
    let mut rest = String::new();
    if let Some(rename) = &change.rename {
        let policy = change.policies.as_ref().and_then(|policies| policies.deletion.as_text());
        let fate = if policy.is_some_and(|policy| policy.starts_with("Retain")) { "left behind" } else { "deleted" };
        rest += &format!(" to {}, so it is {fate} and created anew", Uncut(&rename.new_id));
    }
    if let Some(moved) = &change.moved {
        let way = if change.action == Action::Removed { "and moves to" } else { "from" };
        rest += &format!(", {way} {}", stakes::other_end(moved));
    }
    if let Some(condition) = &change.condition {
        rest += &format!(" [condition {}, not known]", Shown(&bare(condition)));
    }
    if change.is_switched_off {
        rest += " [switched off, but SAM acts on it]";
    }
    let name = format_args!("{} ({})", Uncut(&change.id), Shown(&change.resource_type));
    let action = if change.is_revised { Action::Changed } else { change.action };
    let mut lines = vec![ReportLine::entry(action, name, change.words(), &rest)];
    if is_shown {
        lines.extend(change.differences.iter().flat_map(|difference| details::lines(difference, change.is_revised)));
        lines.extend(stakes::lines(change));
        lines.extend(advice(change).map(|advice| ReportLine::detail(format!("help: {advice}"))));
    }
    lines.extend(inside.into_iter().map(|line| line.indented(6)));
    lines
}

fn advice(change: &ResourceChange) -> Option<String> {
    let (id, rename) = (Shown(&change.id), change.rename.as_ref()?);
    Some(match &rename.advice {
        RenameAdvice::OldName => format!("to keep it, name it `{id}` again"),
        RenameAdvice::MapOption(line) => {
            format!("to keep it, set this in the `MapOptions` of `{}`: {line}", Shown(rename.family.as_deref()?))
        }
        RenameAdvice::LogicalIds(line) => {
            format!("to keep it, give the instance `{}` this attribute: {line}", Shown(rename.family.as_deref()?))
        }
        RenameAdvice::AsFor(first) => {
            format!("the line that is given for `{}` keeps this one too", Shown(first))
        }
    })
}

fn output(change: &OutputChange) -> impl Iterator<Item = ReportLine> {
    let entry = ReportLine::entry(change.action, Uncut(&bare(&change.name)), change.action.words(), "");
    [entry].into_iter().chain(change.differences.iter().flat_map(|difference| details::lines(difference, false)))
}
