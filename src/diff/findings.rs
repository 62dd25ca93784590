//! A report as a flat list of what some level of `--fail-on` fails on.

use std::collections::{BTreeMap, BTreeSet};

use super::resource::ResourceChange;
use super::value::plain_name;
use super::{Action, Report};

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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ConcernKind {
    Doubt,
    Resource,
    Output,
    Export,
    Parameter,
    Discrepancy,
}

/// What a finding is about, in a form that is the same whatever values the parameters have.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Concern {
    pub kind: ConcernKind,
    /// Such as `Storage/Bucket`. An export goes by the ID of its output.
    pub id: String,
}

impl Concern {
    pub(super) fn new(kind: ConcernKind, id: &str) -> Self {
        Self { kind, id: id.into() }
    }

    /// As the parent of the nested stack `stack` sees it.
    pub(super) fn inside(&self, stack: &str) -> Self {
        Self { kind: self.kind, id: format!("{stack}/{}", self.id) }
    }
}

#[derive(Clone)]
pub(crate) struct ReportFinding {
    pub concern: Concern,
    /// The lowest level that fails on it.
    pub level: FailLevel,
    /// What `--allow` calls it. Nothing if it is about a whole template.
    pub name: Option<String>,
    /// The nested stack that it is in, if it comes or goes with that stack.
    pub goes_with: Option<String>,
    pub reason: &'static str,
}

/// The gravest level at which a report has each concern.
#[derive(Default)]
pub(super) struct ReportedLevels(BTreeMap<Concern, FailLevel>);

impl ReportedLevels {
    pub fn of(report: &Report) -> Self {
        let mut levels = BTreeMap::<_, FailLevel>::new();
        for ReportFinding { concern, level, .. } in report.findings() {
            levels.entry(concern).and_modify(|known| *known = level.min(*known)).or_insert(level);
        }
        Self(levels)
    }

    /// Whether a finding of another comparison is about something else, or is graver.
    pub fn is_news(&self, finding: &ReportFinding) -> bool {
        self.0.get(&finding.concern).is_none_or(|known| finding.level < *known)
    }
}

impl Report {
    /// Those of this stack and of the stacks inside it, without those for other values.
    pub(crate) fn findings(&self) -> Vec<ReportFinding> {
        let mut found = Vec::new();
        let mut add = |kind, id: Option<&str>, name: Option<String>, level, reason| {
            let (concern, name) = (Concern::new(kind, id.unwrap_or_default()), name.or(id.map(String::from)));
            found.push(ReportFinding { concern, level, name, goes_with: None, reason });
        };
        for doubt in &self.doubts {
            add(ConcernKind::Doubt, doubt.name.as_deref(), None, doubt.level, "cannot tell");
        }
        // A stack that is listed only for what happens inside it is judged by that.
        for change in self.resources.iter().filter(|change| !self.only_holds_changes(change)) {
            add(ConcernKind::Resource, Some(&change.id), None, self.level_of(change), change.verdict());
        }
        for change in &self.outputs {
            let level = if change.action.is_destructive() { FailLevel::Destroy } else { FailLevel::Change };
            add(ConcernKind::Output, Some(&change.output), None, level, change.action.words());
        }
        for change in &self.exports {
            let name = Some(plain_name(&change.name));
            add(ConcernKind::Export, Some(&change.output), name, FailLevel::Destroy, "its export changes or goes");
        }
        for name in &self.changed_parameters {
            add(ConcernKind::Parameter, Some(name), None, FailLevel::Change, "may have another value");
        }
        for discrepancy in self.proof.iter().flat_map(|proof| &proof.differing) {
            let name = discrepancy.id.as_ref().unwrap_or(&discrepancy.section);
            add(ConcernKind::Discrepancy, Some(name), None, FailLevel::Difference, "may differ for other values");
        }
        let whole = self.resources.iter().filter(|change| matches!(change.action, Action::Added | Action::Removed));
        let whole: BTreeSet<_> = whole.map(|change| &change.id).collect();
        for (id, child) in &self.nested {
            let inside = |name: String| format!("{id}/{name}");
            found.extend(child.findings().into_iter().map(|finding| ReportFinding {
                concern: finding.concern.inside(id),
                // What is about the whole of a child is about the resource that deploys it.
                name: Some(finding.name.map_or_else(|| id.to_string(), inside)),
                goes_with: if whole.contains(id) { Some(id.to_string()) } else { finding.goes_with.map(inside) },
                ..finding
            }));
        }
        found
    }

    /// Whether `change` is a nested stack to which nothing happens but what happens inside it.
    pub(crate) fn only_holds_changes(&self, change: &ResourceChange) -> bool {
        change.action == Action::Changed && change.differences.is_empty() && self.nested.contains_key(&change.id)
    }

    fn level_of(&self, change: &ResourceChange) -> FailLevel {
        // What a stack that goes takes with it is listed under it, and is judged there.
        let is_itemized = change.action == Action::Removed && self.nested.contains_key(&change.id);
        if change.loses_data() && !is_itemized {
            FailLevel::Stateful
        } else if change.action.is_destructive() || change.refusal.is_some() {
            FailLevel::Destroy
        } else {
            FailLevel::Change
        }
    }

    /// Only the entries that are `wanted`, and the nested stacks that lead to them.
    pub(super) fn cut_to(mut self, wanted: &dyn Fn(Concern) -> bool) -> Self {
        let is_wanted = |kind, id: &str| wanted(Concern::new(kind, id));
        self.doubts.retain(|doubt| is_wanted(ConcernKind::Doubt, doubt.name.as_deref().unwrap_or_default()));
        self.outputs.retain(|change| is_wanted(ConcernKind::Output, &change.output));
        self.exports.retain(|change| is_wanted(ConcernKind::Export, &change.output));
        let mut nested = BTreeMap::new();
        self.resources.retain_mut(|change| {
            let child = self.nested.remove(&change.id);
            let child = child.map(|child| child.cut_to(&|concern| wanted(concern.inside(&change.id))));
            let is_own_wanted = is_wanted(ConcernKind::Resource, &change.id);
            let stays = is_own_wanted || child.as_ref().is_some_and(|child| !child.is_unchanged());
            if !is_own_wanted && change.action == Action::Changed {
                change.differences.clear();
            }
            nested.extend(child.filter(|_| stays).map(|child| (change.id.clone(), child)));
            stays
        });
        let Self { resources, outputs, exports, doubts, found_by_ending, .. } = self;
        Self { resources, outputs, exports, doubts, nested, found_by_ending, ..Self::default() }
    }
}
