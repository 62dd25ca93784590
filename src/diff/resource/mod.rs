//! What happens to one resource.

pub(crate) mod advice;
pub(crate) mod difference;
mod fate;
pub(super) mod logical_ids;
mod loss;
mod pairing;
pub(crate) mod refusal;
pub(crate) mod replacement;
mod serverless;
pub(super) mod snippets;
pub(crate) mod statefulness;

use advice::Rename;
use difference::{Comparer, DifferenceKind};
pub(crate) use fate::{Affected, Fate};
use refusal::Refusal;
use replacement::PropertyEdit;
use serverless::{EditOutcome, ServerlessEdit};
use statefulness::Statefulness;

use super::instances::ModuleInstance;
use super::moves::Move;
use super::{Action, Difference};
use crate::aws::sam;
use crate::stack::StackEntry;
use crate::stack::budget::ComparisonBudget;
use crate::stack::resource::SPELLING;
use crate::stack::resource::spelling::SHARED;
use crate::stack::term::Term;
use crate::tree::node::Text;
use crate::tree::path::Step;

pub(crate) struct ResourceChange {
    /// The old ID, if the resource is renamed.
    pub id: Text,
    pub resource_type: Text,
    pub action: Action,
    /// A condition that is not known, on which the resource depends.
    pub condition: Option<Term>,
    pub differences: Vec<Difference>,
    /// For a stateful resource that is destroyed or may be.
    pub policies: Option<Policies>,
    /// What it loses, or may, though it is updated in place.
    pub loss: Option<&'static str>,
    /// Its replacement is only its next revision, as that of a task definition is.
    pub is_revised: bool,
    pub rename: Option<Rename>,
    /// The resource itself, if only one side has it, until moves have been looked for.
    pub(super) entry: Option<StackEntry>,
    pub moved: Option<Move>,
    pub instance: Option<ModuleInstance>,
    /// Why the update will fail.
    pub refusal: Option<Refusal>,
    /// Neither side deploys it, but SAM acts on it all the same.
    pub is_switched_off: bool,
}

impl ResourceChange {
    /// `pair` is the resource on the old and the new side, of which one at least has it.
    pub(super) fn new(
        id: &Text,
        [before, after]: [Option<&StackEntry>; 2],
        action: Action,
        differences: Vec<Difference>,
        budget: &ComparisonBudget,
    ) -> Option<Self> {
        // A removal follows the deployed template's policy, and a replacement the new one's.
        let governing = if action == Action::MayBeRemoved { before } else { after.or(before) }?;
        let at_stake = before.map_or(Statefulness::Stateless, |before| at_stake(before, action, &differences));
        let pair = before.zip(after).map(<[_; 2]>::from);
        Some(Self {
            id: id.clone(),
            resource_type: governing.resource_type().into(),
            action,
            condition: after
                .or(before)?
                .condition()
                .filter(|condition| matches!(condition, Term::Condition(_)))
                .cloned(),
            policies: (at_stake != Statefulness::Stateless).then(|| Policies::of(governing, at_stake)),
            loss: pair.filter(|_| action != Action::Replaced).and_then(|pair| loss::find(pair, &differences, budget)),
            is_revised: pair.is_some_and(|pair| is_revised(pair, action, &differences)),
            differences,
            rename: None,
            entry: before.xor(after).cloned(),
            moved: None,
            instance: None,
            refusal: None,
            is_switched_off: false,
        })
    }

    /// Whether it loses data, or may: by being destroyed, or in place.
    pub(crate) fn loses_data(&self) -> bool {
        self.policies.is_some() || self.loss.is_some()
    }

    /// What happens to it, in a few words.
    pub(crate) fn verdict(&self) -> &'static str {
        match self.action {
            _ if self.refusal.is_some() => "the update will fail",
            Action::Changed if self.loss.is_some() => "loses data",
            _ => self.words(),
        }
    }

    /// Its action, as a report for people calls it.
    pub(crate) fn words(&self) -> &'static str {
        if self.is_revised { "given a new revision" } else { self.action.words() }
    }

    /// Whether a reviewer must see it: it destroys something or may, or it stops the update.
    pub(crate) fn is_alarming(&self) -> bool {
        self.action.is_destructive() && !self.is_revised || self.loses_data() || self.refusal.is_some()
    }
}

fn is_revised(pair: [&StackEntry; 2], action: Action, differences: &[Difference]) -> bool {
    let Some(family) = replacement::of(sam::plain_type(pair[1].resource_type())).revised_within else { return false };
    matches!(action, Action::Replaced | Action::MayBeReplaced)
        && differences.iter().all(|difference| {
            !difference.effect.is_destructive() || property_name(difference).is_some_and(|name| name != family)
        })
}

/// The class of what `action` destroys, or may. A type that is not known counts only where the resource surely goes,
/// or its condition may turn false: any edit of one may replace it, so that says too little.
fn at_stake(resource: &StackEntry, action: Action, differences: &[Difference]) -> Statefulness {
    match statefulness::of(resource.resource_type()) {
        _ if action.is_destructive() && destroys_state(resource, differences) => Statefulness::Stateful,
        Statefulness::Unknown if action > Action::MayBeReplaced => Statefulness::Unknown,
        _ => Statefulness::Stateless,
    }
}

/// Whether what goes is stateful, be it the resource or one that SAM generates for it. With no differences, all goes.
fn destroys_state(resource: &StackEntry, differences: &[Difference]) -> bool {
    let is_stateful = |resource_type: &str| statefulness::of(resource_type) == Statefulness::Stateful;
    let spared = &replacement::of(resource.resource_type()).spared;
    let is_spared = |difference: &Difference| property_name(difference).is_some_and(|name| spared.contains(&name));
    let destructive =
        || differences.iter().filter(|difference| difference.effect.is_destructive() && !is_spared(difference));
    let may_go = differences.is_empty() || destructive().any(|difference| difference.effect == Action::MayBeRemoved);
    let mut generated: Vec<_> =
        destructive().flat_map(|difference| difference.generated.iter().flatten()).copied().collect();
    if let (true, Some(serverless), Some(properties)) =
        (may_go, sam::serverless_type(resource.resource_type()), resource.get("Properties"))
    {
        generated.extend(serverless::generated_within(&serverless.properties, properties));
    }
    (may_go || destructive().any(|difference| difference.generated.is_none())) && is_stateful(resource.resource_type())
        || generated.into_iter().any(is_stateful)
}

/// As written, or else CloudFormation's defaults.
pub(crate) struct Policies {
    pub deletion: Term,
    pub update_replace: Term,
    /// The type is not known to hold data, nor to hold none.
    pub is_type_unknown: bool,
}

impl Policies {
    fn of(resource: &StackEntry, class: Statefulness) -> Self {
        let in_cluster =
            resource.get("Properties").and_then(|properties| properties.get("DBClusterIdentifier")).is_some();
        let on_deletion = match resource.resource_type() {
            "AWS::RDS::DBCluster" => "Snapshot",
            "AWS::RDS::DBInstance" if !in_cluster => "Snapshot",
            "AWS::Organizations::Account" => "Retain",
            _ => "Delete",
        };
        let policy = |name, default| resource.get(name).cloned().unwrap_or_else(|| Term::text(default));
        Self {
            deletion: policy("DeletionPolicy", on_deletion),
            update_replace: policy("UpdateReplacePolicy", "Delete"),
            is_type_unknown: class == Statefulness::Unknown,
        }
    }
}

/// What an update does to a resource that both sides have, and why. Nothing if it is left alone. `complete` adds what
/// the two entries do not show by themselves.
pub(super) fn update(
    pair: [&StackEntry; 2],
    comparer: &Comparer,
    complete: impl FnOnce(&mut Vec<Difference>),
) -> Option<(Fate, Vec<Difference>)> {
    let mut differences = value_differences(pair, comparer);
    let spellings = serverless::spellings(pair, comparer).into_iter().map(|(spelling, _)| spelling);
    serverless::add_spellings(&mut differences, spellings);
    complete(&mut differences);
    Some((Fate::new(pair, &differences)?, differences))
}

/// SAM runs before conditions are decided. So a serverless resource that neither side deploys still leaves its mark on
/// an API or a bucket, and still decides logical IDs.
pub(super) fn switched_off(id: &Text, pair: [Option<&StackEntry>; 2], comparer: &Comparer) -> Option<ResourceChange> {
    let present = pair.into_iter().flatten().rfind(|resource| resource.get(SPELLING).is_some())?;
    let empty = [("Type", Term::text(present.resource_type())), ("Properties", Term::record::<Text>([]))];
    let absent = StackEntry { attributes: Term::record(empty) };
    let both = pair.map(|resource| resource.unwrap_or(&absent));
    // What is its own is not deployed, so none of that can be lost.
    let harmless = |difference| Difference { effect: Action::Changed, generated: None, ..difference };
    let shares = both.iter().all(|resource| resource.get(SPELLING).is_some_and(|groups| groups.get(SHARED).is_some()));
    let values = value_differences(both, comparer).into_iter().filter(|difference| difference.source.is_none());
    let values = values.filter_map(|difference| {
        let edit = ServerlessEdit::new(present.resource_type(), both.map(|resource| &resource.attributes), &difference)?;
        if edit.is_shared() {
            return Some(difference);
        }
        // What is shared calls the function by these.
        let is_name = matches!(property_path(&difference)?, [Step::Key(name)] if name == "FunctionName" || name == "AutoPublishAlias");
        (shares && is_name).then(|| harmless(difference))
    });
    let mut differences: Vec<_> = values.collect();
    let spellings = serverless::spellings(both, comparer).into_iter();
    let spellings = spellings.map(|(spelling, is_shared)| if is_shared { spelling } else { harmless(spelling) });
    serverless::add_spellings(&mut differences, spellings);
    let action = differences.iter().map(|difference| difference.effect).max()?;
    Some(ResourceChange {
        is_switched_off: true,
        policies: None,
        ..ResourceChange::new(id, pair, action, differences, comparer.budget)?
    })
}

fn value_differences(pair: [&StackEntry; 2], comparer: &Comparer) -> Vec<Difference> {
    let [old, new] = pair.map(|resource| resource.attributes.with(SPELLING, None));
    let mut differences = comparer.differences(&old, &new);
    for difference in &mut differences {
        (difference.effect, difference.generated) = outcome(pair, difference);
    }
    // A stored value is read again only when its reader is next updated, so only what it would destroy is news.
    differences.retain(|difference| difference.kind != DifferenceKind::Stored || difference.effect.is_destructive());
    differences
}

/// The rest of a difference's path, if it lies in `Properties`.
fn property_path(difference: &Difference) -> Option<&[Step]> {
    match difference.path.0.as_slice() {
        [Step::Key(attribute), inner @ ..] if attribute == "Properties" => Some(inner),
        _ => None,
    }
}

/// The property that a difference lies in.
fn property_name(difference: &Difference) -> Option<&str> {
    if let Step::Key(name) = property_path(difference)?.first()? { Some(name) } else { None }
}

fn outcome(pair @ [_, after]: [&StackEntry; 2], difference: &Difference) -> EditOutcome {
    if let Some(edit) =
        ServerlessEdit::new(after.resource_type(), pair.map(|resource| &resource.attributes), difference)
    {
        return edit.outcome();
    }
    let [Step::Key(attribute), path @ ..] = difference.path.0.as_slice() else { return (Action::MayBeReplaced, None) };
    let effect = match attribute.as_str() {
        // Between a serverless type and the plain one that it becomes, the properties cannot be compared.
        "Type" if sam::plain_type(pair[0].resource_type()) == sam::plain_type(after.resource_type()) => {
            Action::MayBeReplaced
        }
        "Type" => Action::Replaced,
        "Properties" => replacement::of(after.resource_type()).effect(&PropertyEdit {
            path,
            values: &difference.values,
            is_certain: difference.is_sure_to_replace(),
            after: Some(&after.attributes),
        }),
        "Condition" => condition_effect(difference),
        "CreationPolicy" | "DeletionPolicy" | "DependsOn" | "Metadata" | "UpdatePolicy" | "UpdateReplacePolicy" => {
            Action::Changed
        }
        // SAM makes policies and permissions of these, on a resource of any type.
        "Connectors" => return serverless::of_embedded_connector(path, difference),
        // An attribute that only some transform understands.
        _ => Action::MayBeReplaced,
    };
    (effect, None)
}

/// A new condition that is not known may turn out false.
pub(crate) fn condition_effect(difference: &Difference) -> Action {
    if difference.values[1].is_some() { Action::MayBeRemoved } else { Action::Changed }
}
