//! The lines that say whether the gate passes, and what it fails on.

use super::lines::{ReportLine, listed};
use super::text;
use crate::diff::findings::ConcernKind;
use crate::diff::gate::ComparedDeployment;
use crate::diff::gate::verdict::{GateObjection, GateVerdict};
use crate::diff::other_values::{ValueCase, ValueChoice};
use crate::tree::limits::diff::MAX_LISTED_NAMES;
use crate::tree::node::Text;
use crate::tree::wording::Shown;

/// The worst of the verdicts, if there are any. No word in it is a template's.
pub(super) fn outcome(verdicts: &[GateVerdict]) -> Option<String> {
    let level = verdicts.first()?.level.name();
    Some(match (verdicts.iter().filter(|verdict| !verdict.passes()).count(), verdicts.len()) {
        (0, _) => format!("Passes `--fail-on {level}`."),
        (_, 1) => format!("Fails `--fail-on {level}`."),
        (failing, all) => format!("Fails `--fail-on {level}` in {failing} of {all} environments."),
    })
}

/// The verdict on each environment, and what the gate fails on or was told to allow, by the name that `--allow` takes.
pub(super) fn lines(deployments: &[ComparedDeployment], verdicts: &[GateVerdict]) -> Vec<ReportLine> {
    let mut lines = Vec::new();
    for (index, deployment) in deployments.iter().enumerate() {
        let Some(name) = &deployment.name else { continue };
        let word = verdicts.get(index).map_or("", |verdict| if verdict.passes() { "passes. " } else { "fails. " });
        lines.push(ReportLine::plain(format!("{}: {word}{}", Shown(name), text::summary(&[deployment]))));
    }
    for (mark, is_allowed) in [("", false), (" (allowed)", true)] {
        let mut places = indexmap::IndexMap::<_, Vec<_>>::new();
        for (deployment, verdict) in deployments.iter().zip(verdicts) {
            for objection in if is_allowed { &verdict.allowed } else { &verdict.refused } {
                places.entry(described(objection)).or_default().extend(&deployment.name);
            }
        }
        let line = |(what, names): (&String, &Vec<&String>)| match names.len() {
            _ if deployments.len() == 1 => format!("{what}{mark}"),
            count if count == deployments.len() => format!("{what}, in every environment{mark}"),
            _ => format!("{what}, in {}{mark}", listed(names)),
        };
        let more = places.len().checked_sub(MAX_LISTED_NAMES).filter(|more| *more > 0);
        let shown = places.iter().take(MAX_LISTED_NAMES).map(line);
        lines.extend(shown.chain(more.map(|more| format!("and {more} more{mark}"))).map(ReportLine::plain));
    }
    let mut doubted = verdicts.iter().flat_map(|verdict| &verdict.refused).map(|objection| &objection.finding);
    let doubted = doubted.find_map(|one| one.name.as_deref().filter(|_| one.concern.kind == ConcernKind::Doubt));
    let help = doubted.map(|name| format!("help: to accept what cannot be told, add `--allow {}`", Shown(name)));
    lines.extend(help.map(ReportLine::plain));
    lines
}

fn described(GateObjection { file, finding, cases }: &GateObjection) -> String {
    let names = [*file, finding.name.as_deref()].into_iter().flatten().map(|name| format!("{}: ", Shown(name)));
    let values = if cases.is_empty() { String::new() } else { format!(" with {}", any_of(cases)) };
    format!("{}{}{values}", String::from_iter(names), finding.reason)
}

/// Such as `Stage=prod, or Stage=test and some value of Size`.
pub(super) fn any_of(cases: &[&ValueCase]) -> String {
    let case = |case: &&ValueCase| {
        let unnamed = (!case.unnamed.is_empty()).then(|| format!("some value of {}", listed(&case.unnamed)));
        let parts = Vec::from_iter(case.values.iter().map(value).chain(unnamed));
        if parts.is_empty() { "other values of the parameters".into() } else { parts.join(" and ") }
    };
    let more = cases.len().checked_sub(MAX_LISTED_NAMES).filter(|more| *more > 0).map(|more| format!("{more} more"));
    Vec::from_iter(cases.iter().take(MAX_LISTED_NAMES).map(case).chain(more)).join(", or ")
}

pub(super) fn value((name, choice): &(Text, ValueChoice)) -> String {
    match choice {
        ValueChoice::Value(value) if value.is_empty() => format!("{}=\"\"", Shown(name)),
        ValueChoice::Value(value) => format!("{}={}", Shown(name), Shown(value)),
        ValueChoice::NewDefault => format!("the new Default of {}", Shown(name)),
        ValueChoice::Kept => format!("any value of {}", Shown(name)),
    }
}
