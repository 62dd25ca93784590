//! The lines that say what happens to each resource, output and export of a stack.

use super::lines::{ALARM, CAUTION, ReportLine, ReportPart, listed};
use crate::aws::table::ANY;
use crate::diff::outputs::OutputChange;
use crate::diff::resource::advice::RenameAdvice;
use crate::diff::resource::difference::DifferenceKind;
use crate::diff::resource::refusal::{EditLimit, Refusal, RefusalRule};
use crate::diff::resource::{Policies, ResourceChange};
use crate::diff::value::{bare, inline};
use crate::diff::{Action, Difference, Report};
use crate::tree::wording::Shown;

/// The changes in groups, which a blank line parts at the top of a report. None is empty.
pub(super) fn groups(report: &Report, part: ReportPart) -> Vec<Vec<ReportLine>> {
    let titled = |title: &str, lines: Vec<ReportLine>| {
        if lines.is_empty() { lines } else { [ReportLine::plain(title)].into_iter().chain(lines).collect() }
    };
    let resources = report.resources.iter().flat_map(|change| resource(change, report.nested.get(&change.id), part));
    let outputs = report.outputs.iter().filter(|change| part.shows(change.action.is_destructive()));
    let exports = report.exports.iter().filter(|_| part.shows(true));
    let mut groups = vec![
        titled("Resources", resources.collect()),
        titled("Outputs", outputs.flat_map(output).collect()),
        titled(
            "Exports (the update fails while another stack imports one of these)",
            exports.flat_map(output).collect(),
        ),
    ];
    groups.extend(report.doubts.iter().filter(|_| part.shows(true)).map(super::doubts::lines));
    groups.retain(|group| !group.is_empty());
    groups
}

pub(super) fn changed_parameters(report: &Report) -> Option<ReportLine> {
    let names = &report.changed_parameters;
    (!names.is_empty()).then(|| ReportLine::plain(format!("Parameters that may have another value: {}", listed(names))))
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
        rest += &format!(" to {}, so it is deleted and created anew", Shown(&rename.new_id));
    }
    if change.is_revised {
        rest += " by a new revision";
    }
    if let Some(condition) = &change.condition {
        rest += &format!(" [condition {}, not known]", Shown(&bare(condition)));
    }
    if change.is_switched_off {
        rest += " [switched off, but SAM acts on it]";
    }
    let name = format_args!("{} ({})", Shown(&change.id), Shown(&change.resource_type));
    let mut lines = vec![ReportLine::entry(change.action, name, &rest)];
    if is_shown {
        lines.extend(change.differences.iter().map(difference));
        // Room is kept for these, since they say what is at stake.
        let failure = failure(change).map(|why| format!("{ALARM}the update will fail:{ALARM:#} {why}"));
        let loss = change.loss.map(|what| format!("{ALARM}loses data:{ALARM:#} {what}"));
        let policies = change.policies.as_ref().map(|policies| stateful(change.action, policies));
        let stakes = [failure, loss, policies].into_iter().flatten();
        lines.extend(stakes.map(|text| ReportLine { is_detail: false, ..ReportLine::detail(text) }));
        lines.extend(advice(change).map(|advice| ReportLine::detail(format!("help: {advice}"))));
    }
    lines.extend(inside.into_iter().map(|line| line.indented(6)));
    lines
}

/// Why AWS will refuse the update, and what to do instead.
pub(super) fn failure(change: &ResourceChange) -> Option<String> {
    Some(match change.refusal.as_ref()? {
        Refusal::NewType => "CloudFormation cannot change a resource's Type; give it a new logical ID".into(),
        Refusal::NameInUse { property, name, holder } => format!(
            "CloudFormation creates before it deletes, and the old `{}` still has the {property} {}; {}, or delete \
             the old one in an update of its own",
            Shown(holder),
            Shown(&inline(name)),
            if *property == "CidrBlock" { "take a block that is free" } else { "change the name too" }
        ),
        Refusal::Edit(rule) => refused_edit(rule),
    })
}

fn refused_edit(RefusalRule { path, limit }: &RefusalRule) -> String {
    let property = path.join(".");
    match (limit, path.as_slice()) {
        (EditLimit::Fixed(_), [list, ANY, field]) => {
            format!("AWS refuses a new {field} for an item that {list} already has; add one with another name instead")
        }
        (EditLimit::Fixed(_), _) => format!("AWS refuses a new {property}; create another resource instead"),
        (EditLimit::OnlyAdded, _) => {
            format!("AWS refuses to change or remove what {property} already has; leave that as it is")
        }
        (EditLimit::OnlyGrows, _) => format!("AWS refuses a lower {property}; create another resource instead"),
        (EditLimit::OneAtATime, _) => {
            format!("AWS lets an update add or remove only one item of {property}; make one update for each")
        }
    }
}

fn stateful(action: Action, Policies { deletion, update_replace, is_type_unknown }: &Policies) -> String {
    let class = if *is_type_unknown { "counts as stateful, since this type may hold data" } else { "stateful" };
    let mut text = format!("{ALARM}{class}:{ALARM:#} its DeletionPolicy is {}", Shown(&bare(deletion)));
    if matches!(action, Action::Replaced | Action::MayBeReplaced) {
        text += &format!("; a replacement follows its UpdateReplacePolicy, which is {}", Shown(&bare(update_replace)));
    }
    text
}

fn advice(change: &ResourceChange) -> Option<String> {
    let (id, rename) = (Shown(&change.id), change.rename.as_ref()?);
    Some(match &rename.advice {
        RenameAdvice::OldName => format!("to keep it, name it `{id}` again"),
        RenameAdvice::MapOption(line) => {
            format!("to keep it, set this in the `MapOptions` of `{}`: {line}", Shown(rename.family.as_deref()?))
        }
        RenameAdvice::AsFor(first) => {
            format!("the `LogicalId` that is given for `{}` keeps this one too", Shown(first))
        }
    })
}

fn output(change: &OutputChange) -> impl Iterator<Item = ReportLine> {
    let entry = ReportLine::entry(change.action, Shown(&bare(&change.name)), "");
    [entry].into_iter().chain(change.differences.iter().map(difference))
}

fn difference(difference: &Difference) -> ReportLine {
    let what = if let Some((id, action)) = &difference.source {
        let verb = if matches!(action, Action::Changed | Action::Replaced) { "is " } else { "" };
        format!("refers to {}, which {verb}{}", Shown(id), action.words())
    } else if let (DifferenceKind::Snippet, [_, Some(call)]) = (difference.kind, &difference.values) {
        format!("what this gives is not in the template, and may differ: {}", Shown(&inline(call)))
    } else {
        let [old, new] =
            difference.values.each_ref().map(|value| value.as_ref().map_or_else(|| "(none)".into(), inline));
        let [old, new] = focus(&old, &new);
        let kind = match difference.kind {
            DifferenceKind::Value | DifferenceKind::Snippet => "",
            DifferenceKind::Order => "only the order differs: ",
            DifferenceKind::Spelling => "SAM acts on how this is written: ",
        };
        format!("{kind}{} -> {}", Shown(&old), Shown(&new))
    };
    let generated = difference.generated.as_ref().filter(|_| difference.effect.is_destructive());
    let generated = generated
        .map(|types| if types.is_empty() { "resources".into() } else { format!("the {}", types.join(" and ")) });
    let effect = match (difference.effect, generated) {
        (_, Some(what)) => format!(" {CAUTION}[may remove or replace {what} that SAM generates]{CAUTION:#}"),
        (Action::Replaced, _) => format!(" {ALARM}[replaces it]{ALARM:#}"),
        (Action::MayBeReplaced, _) => format!(" {CAUTION}[may replace it]{CAUTION:#}"),
        _ if !difference.is_certain && difference.source.is_none() => " [may be the same]".into(),
        _ => String::new(),
    };
    ReportLine::detail(format!("{}: {what}{effect}", difference.path))
}

/// Drops most of a long start that both texts have, so that what `Shown` keeps of a script is where it changes.
fn focus(old: &str, new: &str) -> [String; 2] {
    const CONTEXT_BYTES: usize = 30;
    let common = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
    if common <= 2 * CONTEXT_BYTES {
        return [old.into(), new.into()];
    }
    let start = old.floor_char_boundary(common - CONTEXT_BYTES);
    [old, new].map(|text| format!("…{}", &text[start..]))
}
