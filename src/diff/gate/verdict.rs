//! What `--fail-on` and `--allow` make of the reports.

use std::collections::BTreeSet;

use super::ComparedFile;
use crate::diff::resource::ResourceChange;
use crate::diff::value::plain_name;
use crate::diff::{Action, Report};

/// Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FailLevel {
    Stateful,
    Destroy,
    Change,
    Difference,
}

impl FailLevel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stateful => "stateful",
            Self::Destroy => "destroy",
            Self::Change => "change",
            Self::Difference => "difference",
        }
    }
}

/// One thing in a report that some level fails on.
pub(crate) struct GateObjection {
    /// The lowest such level.
    level: FailLevel,
    /// The template, if there may be several.
    pub file: Option<String>,
    /// What `--allow` calls it. Nothing if it is about a whole template.
    pub name: Option<String>,
    /// The nested stack that it is in, if it comes or goes with that stack.
    goes_with: Option<String>,
    pub reason: &'static str,
}

pub(crate) struct GateVerdict {
    pub level: FailLevel,
    /// The gravest first.
    pub refused: Vec<GateObjection>,
    pub allowed: Vec<GateObjection>,
    /// The names in `--allow` that accept nothing, each with the one that may have been meant.
    pub needless: Vec<(String, Option<String>)>,
}

impl GateVerdict {
    pub fn new(level: FailLevel, allows: &[String], files: &[ComparedFile]) -> Self {
        let mut found = Vec::new();
        for file in files {
            let place = StackPlace { file: file.name.clone(), prefix: String::new(), goes_with: None };
            place.collect(&file.report, &mut found);
            if file.report.proof.is_none() && level == FailLevel::Difference {
                let reason = "comparing the two for other values takes too much work";
                found.push(GateObjection { level, file: file.name.clone(), name: None, goes_with: None, reason });
            }
        }
        let names =
            |objection: &GateObjection| [objection.name.clone(), objection.goes_with.clone()].into_iter().flatten();
        let named: BTreeSet<_> = found.iter().flat_map(names).collect();
        let meant = |name: &str| {
            let inside = named.iter().find(|other| other.strip_prefix(name).is_some_and(|rest| rest.starts_with('/')));
            inside.cloned().or_else(|| files.iter().find_map(|file| old_name(&file.report, name)))
        };
        let needless =
            allows.iter().filter(|name| !named.contains(*name)).map(|name| (name.clone(), meant(name))).collect();

        found.retain(|objection| objection.level <= level);
        found.sort_by_key(|objection| objection.level);
        let mut seen = BTreeSet::new();
        found.retain(|objection| seen.insert((objection.file.clone(), objection.name.clone())));
        let (allowed, refused) =
            found.into_iter().partition(|objection| names(objection).any(|name| allows.contains(&name)));
        Self { level, refused, allowed, needless }
    }

    pub fn outcome(&self) -> String {
        format!("{} `--fail-on {}`.", if self.refused.is_empty() { "Passes" } else { "Fails" }, self.level.name())
    }
}

/// A stack among the templates and their children.
struct StackPlace {
    file: Option<String>,
    /// Such as `Storage/`.
    prefix: String,
    goes_with: Option<String>,
}

impl StackPlace {
    fn collect(&self, report: &Report, found: &mut Vec<GateObjection>) {
        let mut object = |level, name: Option<&str>, reason| {
            // What is about the whole of a child is about the resource that deploys it.
            let name =
                name.map(|name| format!("{}{name}", self.prefix)).or(self.prefix.strip_suffix('/').map(String::from));
            found.push(GateObjection {
                level,
                file: self.file.clone(),
                name,
                goes_with: self.goes_with.clone(),
                reason,
            });
        };
        for doubt in &report.doubts {
            object(FailLevel::Stateful, doubt.resource.as_deref(), "cannot tell");
        }
        for change in &report.resources {
            // A stack that is listed only for what happens inside it is judged by that.
            if change.action != Action::Changed
                || !change.differences.is_empty()
                || !report.nested.contains_key(&change.id)
            {
                let reason = change.verdict();
                object(level_of(change, report), Some(&change.id), reason);
            }
        }
        for change in &report.outputs {
            let level = if change.action.is_destructive() { FailLevel::Destroy } else { FailLevel::Change };
            object(level, Some(&plain_name(&change.name)), change.action.words());
        }
        for change in &report.exports {
            object(FailLevel::Destroy, Some(&plain_name(&change.name)), "its export changes or goes");
        }
        for name in &report.changed_parameters {
            object(FailLevel::Change, Some(name), "may have another value");
        }
        for discrepancy in report.proof.iter().flat_map(|proof| &proof.differing) {
            let name = discrepancy.id.as_ref().unwrap_or(&discrepancy.section);
            object(FailLevel::Difference, Some(name), "may differ for other values");
        }
        for (id, child) in &report.nested {
            let name = format!("{}{id}", self.prefix);
            let is_whole =
                |change: &ResourceChange| change.id == *id && matches!(change.action, Action::Added | Action::Removed);
            let goes_with =
                self.goes_with.clone().or_else(|| report.resources.iter().any(is_whole).then(|| name.clone()));
            Self { file: self.file.clone(), prefix: name + "/", goes_with }.collect(child, found);
        }
    }
}

/// What a resource that is renamed to `name` was called.
fn old_name(report: &Report, name: &str) -> Option<String> {
    if let Some((id, rest)) = name.split_once('/') {
        return Some(format!("{id}/{}", old_name(report.nested.get(id)?, rest)?));
    }
    let is_renamed = |change: &&ResourceChange| change.rename.as_ref().is_some_and(|rename| rename.new_id == name);
    report.resources.iter().find(is_renamed).map(|change| change.id.to_string())
}

fn level_of(change: &ResourceChange, report: &Report) -> FailLevel {
    // What a stack that goes takes with it is listed under it, and is judged there.
    let is_itemized = change.action == Action::Removed && report.nested.contains_key(&change.id);
    if change.loses_data() && !is_itemized {
        FailLevel::Stateful
    } else if change.action.is_destructive() || change.refusal.is_some() {
        FailLevel::Destroy
    } else {
        FailLevel::Change
    }
}
