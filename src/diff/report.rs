//! The result of a comparison.

use std::collections::{BTreeMap, BTreeSet};

use super::doubts::Doubt;
use super::findings::{Concern, FailLevel};
use super::other_values::deciders::Deciders;
use super::other_values::{OtherValues, ValueChoice};
use super::outputs::OutputChange;
use super::outside::OutsideValue;
use super::resource::ResourceChange;
use crate::stack::proof::Proof;
use crate::tree::node::Text;

/// What a deployment does to a resource, an output or an export, in rising order of harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Action {
    Added,
    Changed,
    MayBeReplaced,
    MayBeRemoved,
    Replaced,
    Renamed,
    Removed,
}

impl Action {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Changed => "changed",
            Self::MayBeReplaced => "may be replaced",
            Self::MayBeRemoved => "may be removed",
            Self::Replaced => "replaced",
            Self::Renamed => "renamed",
            Self::Removed => "removed",
        }
    }

    pub(crate) fn is_destructive(self) -> bool {
        self > Self::Changed
    }
}

/// The result of a comparison. The gate masks every secret in it before it hands it out.
#[derive(Default)]
pub(crate) struct Report {
    pub resources: Vec<ResourceChange>,
    pub outputs: Vec<OutputChange>,
    pub exports: Vec<OutputChange>,
    pub doubts: Vec<Doubt>,
    /// Parameters whose values cannot be compared, and that are declared or given differently.
    pub changed_parameters: Vec<Text>,
    /// Those that are in use, and that nothing shows to have changed.
    pub assumed_parameters: Vec<Text>,
    /// Known parameters that took their `Default`, which the live stack may not have.
    pub defaulted_parameters: Vec<Text>,
    /// Parameters that both sides were given one value for, where the old side has another `Default`.
    pub overridden_defaults: Vec<Text>,
    /// Parameters that go into a NoEcho parameter of a nested stack, at any depth.
    pub passed_to_secrets: BTreeSet<Text>,
    pub outside_values: Vec<OutsideValue>,
    /// The budget was not enough to try every such value.
    pub are_outside_values_cut: bool,
    /// Resources and outputs with a value in which only a `?` stands against each character outside ASCII.
    pub lost_characters: Vec<Text>,
    /// The report on each nested stack that was followed, by its logical ID, whether or not anything changes in it.
    pub nested: BTreeMap<Text, Report>,
    /// Only if nothing changes or it was asked for, and the budget was enough. A child's names are given as `Storage/Bucket`.
    pub proof: Option<Proof>,
    /// What the update would do besides, if the parameters that nobody gave have other values.
    pub other_values: Vec<OtherValues>,
    /// The values that were taken for parameters that have no `Default`, since the expansion needs some.
    pub leading_values: Vec<(Text, ValueChoice)>,
    /// The macros, here or in a nested stack, that `--allow` vouches for.
    pub allowed_macros: BTreeSet<Text>,
    /// For a nested stack: its file, if only the end of that file's path is in the parent.
    pub found_by_ending: Option<Text>,
    pub(super) deciders: BTreeMap<Concern, Deciders>,
}

impl Report {
    /// Whether anything is removed or replaced or loses data, or may, with these values or others.
    pub(crate) fn is_destructive(&self) -> bool {
        self.destroys(|change| change.action.is_destructive())
    }

    /// The same, where a new revision does not count.
    pub(crate) fn destroys_more_than_revisions(&self) -> bool {
        self.destroys(|change| change.action.is_destructive() && !change.is_revised)
    }

    fn destroys(&self, is_destroyed: fn(&ResourceChange) -> bool) -> bool {
        let mut inner = self.other_values.iter().map(|other| &other.report).chain(self.nested.values());
        self.doubts.iter().any(|doubt| doubt.level <= FailLevel::Destroy)
            || self.resources.iter().any(|change| is_destroyed(change) || change.loses_data())
            || self.outputs.iter().chain(&self.exports).any(|change| change.action.is_destructive())
            || inner.any(|report| report.destroys(is_destroyed))
    }

    pub(crate) fn is_unchanged(&self) -> bool {
        self.resources.is_empty()
            && self.outputs.is_empty()
            && self.exports.is_empty()
            && self.doubts.is_empty()
            && self.changed_parameters.is_empty()
    }

    /// Whether the two deploy alike for every value of the inputs that the proof does not take as given.
    pub(crate) fn is_equivalent(&self) -> bool {
        self.is_unchanged()
            && self.proof.as_ref().is_some_and(Proof::holds)
            && !self.other_values.iter().any(|other| other.report.has_changes())
    }

    /// Whether any difference was seen, as opposed to doubted.
    fn has_changes(&self) -> bool {
        self.resources.iter().any(|change| !self.only_holds_changes(change))
            || !self.outputs.is_empty()
            || !self.exports.is_empty()
            || self.nested.values().any(Self::has_changes)
    }
}
