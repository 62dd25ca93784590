//! What `--fail-on` and `--allow` make of the reports.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::{ComparedDeployment, ComparedFile};
use crate::diff::Report;
use crate::diff::findings::{Concern, ConcernKind, FailLevel, ReportFinding};
use crate::diff::other_values::ValueCase;
use crate::diff::resource::ResourceChange;

/// One thing that the gate fails on, or would but for `--allow`.
pub(crate) struct GateObjection<'r> {
    /// The template, if there may be several.
    pub file: Option<&'r str>,
    pub finding: ReportFinding,
    /// The other values with which it happens. None if it happens with those that the report leads with.
    pub cases: Vec<&'r ValueCase>,
}

/// For one deployment.
pub(crate) struct GateVerdict<'r> {
    pub level: FailLevel,
    /// The gravest first.
    pub refused: Vec<GateObjection<'r>>,
    pub allowed: Vec<GateObjection<'r>>,
}

impl<'r> GateVerdict<'r> {
    pub fn new(level: FailLevel, allows: &[String], files: &'r [ComparedFile]) -> Self {
        let mut found = Vec::from_iter(objections(files).filter(|objection| objection.finding.level <= level));
        found.sort_by_key(|objection| objection.finding.level);
        // Each name comes once, with the gravest thing that happens to it.
        let mut by_name: IndexMap<_, GateObjection> = IndexMap::new();
        for objection in found {
            match by_name.get_mut(&(objection.file, objection.finding.name.clone())) {
                Some(first) if first.cases.is_empty() || first.finding.concern != objection.finding.concern => {}
                Some(first) => first.cases.extend(objection.cases),
                None => drop(by_name.insert((objection.file, objection.finding.name.clone()), objection)),
            }
        }
        let is_allowed = |objection: &GateObjection| names(&objection.finding).any(|name| allows.contains(name));
        let (allowed, refused) = by_name.into_values().partition(is_allowed);
        Self { level, refused, allowed }
    }

    pub fn passes(&self) -> bool {
        self.refused.is_empty()
    }
}

fn names(finding: &ReportFinding) -> impl Iterator<Item = &String> {
    finding.name.iter().chain(&finding.goes_with)
}

fn objections(files: &[ComparedFile]) -> impl Iterator<Item = GateObjection<'_>> {
    files.iter().flat_map(|ComparedFile { name, report, .. }| {
        let unproved = report.proof.is_none().then(|| ReportFinding {
            concern: Concern { kind: ConcernKind::Discrepancy, id: String::new() },
            level: FailLevel::Difference,
            name: None,
            goes_with: None,
            reason: "comparing the two for other values takes too much work",
        });
        let leading = report.findings().into_iter().chain(unproved).map(|finding| (finding, Vec::new()));
        let others = report
            .other_values
            .iter()
            .flat_map(|other| other.findings().into_iter().map(|finding| (finding, vec![&other.case])));
        leading.chain(others).map(|(finding, cases)| GateObjection { file: name.as_deref(), finding, cases })
    })
}

/// The names in `--allow` that accept nothing in any deployment, each with the one that may have been meant.
pub(crate) fn needless_allows<'a>(
    allows: &'a [String],
    deployments: &[ComparedDeployment],
) -> Vec<(&'a str, Option<String>)> {
    let reports = || deployments.iter().flat_map(|deployment| &deployment.files).map(|file| &file.report);
    let mut named = BTreeSet::new();
    for objection in deployments.iter().flat_map(|deployment| objections(&deployment.files)) {
        named.extend(names(&objection.finding).cloned());
    }
    named.extend(reports().flat_map(|report| &report.allowed_macros).map(ToString::to_string));
    let meant = |name: &str| {
        let inside = named.iter().find(|other| other.strip_prefix(name).is_some_and(|rest| rest.starts_with('/')));
        inside.cloned().or_else(|| reports().find_map(|report| old_name(report, name)))
    };
    allows.iter().filter(|name| !named.contains(*name)).map(|name| (name.as_str(), meant(name))).collect()
}

/// What a resource that is renamed to `name` was called.
fn old_name(report: &Report, name: &str) -> Option<String> {
    if let Some((id, rest)) = name.split_once('/') {
        return Some(format!("{id}/{}", old_name(report.nested.get(id)?, rest)?));
    }
    let is_renamed = |change: &&ResourceChange| change.rename.as_ref().is_some_and(|rename| rename.new_id == name);
    report.resources.iter().find(is_renamed).map(|change| change.id.to_string())
}
