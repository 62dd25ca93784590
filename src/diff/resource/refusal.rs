//! Updates that AWS will refuse.

use foldhash::HashMap;
use ipnet::Ipv4Net;

use super::difference::{Comparer, DifferenceKind};
use super::{ResourceChange, property_path, replacement};
use crate::aws::resource_type::is_serverless;
use crate::aws::sam;
use crate::diff::{Action, Difference};
use crate::stack::StackEntry;
use crate::stack::term::Term;
use crate::tree::node::Text;

pub(crate) enum Refusal {
    /// An update cannot change a `Type`.
    NewType,
    /// CloudFormation creates before it deletes, so the old resource `holder` still has this custom name.
    NameInUse { property: &'static str, name: Term, holder: Text },
    /// It moves here from another stack, where the old resource keeps the custom name.
    NameLeftBehind,
    /// The service refuses what is done to a property.
    Edit(&'static RefusalRule),
}

pub(crate) struct RefusalRule {
    pub path: Vec<&'static str>,
    pub limit: EditLimit,
}

/// What an update may do to a property.
#[derive(Clone, Copy)]
pub(crate) enum EditLimit {
    /// Nothing, except to write out or leave out this default.
    Fixed(Option<&'static str>),
    /// Set it for the first time, or add an item to it.
    OnlyAdded,
    /// Raise its number or version.
    OnlyGrows,
    /// Add or remove one item.
    OneAtATime,
}

/// Its name is its block, and two blocks are in each other's way if they overlap.
const SUBNET: &str = "AWS::EC2::Subnet";

/// Takes the changes once renames are found, and a comparer that knows every fate.
pub(in crate::diff) fn find(changes: &mut [ResourceChange], comparer: &Comparer) {
    let (old, new) = (&comparer.old.resources, &comparer.new.resources);
    let holders: HashMap<_, _> =
        old.iter().filter_map(|(id, resource)| Some((CustomName::of(resource)?, id))).collect();
    for change in changes {
        let new_id = change.rename.as_ref().map_or(&change.id, |rename| &rename.new_id);
        let Some(after) = new.get(new_id) else { continue };
        let before = old.get(new_id);
        let is_created = before.is_none() || change.action == Action::Replaced;
        change.refusal = if before.is_some_and(|before| has_new_type([before, after])) {
            Some(Refusal::NewType)
        } else if is_created {
            name_in_use(after, &holders, comparer)
        } else if change.action == Action::MayBeReplaced {
            None
        } else {
            let rules = &replacement::of(after.resource_type()).refusals;
            rules.iter().find(|rule| rule.is_broken_by(&change.differences)).map(Refusal::Edit)
        };
    }
}

/// Whether CloudFormation sees another type under the same logical ID.
pub(super) fn has_new_type(pair: [&StackEntry; 2]) -> bool {
    let [old, new] = pair.map(|resource| sam::plain_type(resource.resource_type()));
    // A module, a layer and a connector become resources with other IDs.
    let keeps_id = |resource: &StackEntry| {
        let name = resource.resource_type();
        !(name.is_empty() || name.ends_with("::MODULE") || name == sam::LAYER || is_serverless(sam::plain_type(name)))
    };
    old != new && pair.into_iter().all(keeps_id)
}

/// What no two live resources can have in common.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::diff) struct CustomName<'s> {
    pub plain_type: &'s str,
    pub name: &'s Term,
    /// The properties that say within what the name is unique.
    pub scope: Vec<Option<&'s Term>>,
}

impl<'s> CustomName<'s> {
    pub(in crate::diff) fn of(resource: &'s StackEntry) -> Option<Self> {
        let plain_type = sam::plain_type(resource.resource_type());
        let value = |plain| resource.get("Properties")?.get(own_property(resource, plain)?);
        let (name, scope) = replacement::of(plain_type).unique_name.split_first()?;
        let name = value(name).filter(|name| !name.may_vanish() && !matches!(name.as_text(), Some("")))?;
        Some(Self { plain_type, name, scope: scope.iter().map(|property| value(property)).collect() })
    }

    /// The property that gives `resource` its name.
    pub(in crate::diff) fn property(resource: &StackEntry) -> Option<&'static str> {
        own_property(resource, replacement::of(sam::plain_type(resource.resource_type())).unique_name.first()?)
    }

    fn block(&self) -> Option<Ipv4Net> {
        self.name.as_text().filter(|_| self.plain_type == SUBNET)?.parse().ok()
    }
}

/// What this resource's type calls a property of the plain one.
fn own_property(resource: &StackEntry, plain: &'static str) -> Option<&'static str> {
    sam::serverless_type(resource.resource_type()).map_or(Some(plain), |serverless| serverless.property_for(plain))
}

fn name_in_use(created: &StackEntry, holders: &HashMap<CustomName, &Text>, comparer: &Comparer) -> Option<Refusal> {
    let custom = CustomName::of(created)?;
    // What is written alike is still another name if it is made from a resource that is replaced.
    let mut parts = custom.scope.iter().flatten().copied().chain([custom.name]);
    if parts.any(|part| !comparer.differences(part, part).is_empty()) {
        return None;
    }
    let is_held = |(name, holder): &(&CustomName, &&Text)| {
        // Under two conditions that are not known, only one of the two may ever exist.
        let exists = comparer.old.resources[**holder].condition().is_none_or(|held| created.condition() == Some(held));
        let is_released = comparer.new.resources.get(**holder).is_some_and(|later| {
            if comparer.affected.get(**holder).is_some_and(|fate| fate.action == Action::Replaced) {
                replacement::of(custom.plain_type).deletes_first
            } else {
                CustomName::of(later).as_ref() != Some(name)
            }
        });
        exists && !is_released
    };
    let (taken, holder) = match custom.block() {
        Some(block) if comparer.budget.spend(holders.len()) => {
            let overlaps = |other: Ipv4Net| block.contains(&other) || other.contains(&block);
            let rivals =
                holders.iter().filter(|(name, _)| name.block().is_some_and(overlaps) && name.scope == custom.scope);
            rivals.filter(is_held).min_by_key(|(_, holder)| **holder)?
        }
        _ => holders.get_key_value(&custom).filter(is_held)?,
    };
    let property = CustomName::property(created)?;
    Some(Refusal::NameInUse { property, name: taken.name.clone(), holder: (*holder).clone() })
}

impl RefusalRule {
    /// Only what is sure counts: an update that may fail is not said to.
    fn is_broken_by(&self, differences: &[Difference]) -> bool {
        let mut edits = differences.iter().filter_map(|difference| {
            let path = property_path(difference)?;
            let is_inside = replacement::beyond(&self.path, path)?.is_empty();
            (is_inside && difference.is_sure_to_replace() && difference.kind == DifferenceKind::Value).then(|| {
                (path.len() - self.path.len(), difference.values.each_ref().map(|value| present(value.as_ref())))
            })
        });
        match self.limit {
            EditLimit::Fixed(default) => edits.any(|(_, values)| {
                match values.map(|value| value.map_or(default, Term::as_text)) {
                    [Some(old), Some(new)] => !old.eq_ignore_ascii_case(new),
                    // A value that is not known may be the default.
                    _ if default.is_some() => false,
                    _ => values != [None, None],
                }
            }),
            EditLimit::OnlyAdded => edits.any(|(depth, [old, _])| old.is_some() || depth > 1),
            EditLimit::OnlyGrows => {
                edits.any(|(_, values)| matches!(values.map(numbers), [Some(old), Some(new)] if is_lower(&new, &old)))
            }
            EditLimit::OneAtATime => {
                let counts = edits.map(|(depth, values)| match (depth, values) {
                    (0, [Some(list), None] | [None, Some(list)]) => {
                        list.items().unwrap_or_default().iter().filter(|item| !item.may_vanish()).count()
                    }
                    (1, [Some(_), None] | [None, Some(_)]) => 1,
                    _ => 0,
                });
                counts.sum::<usize>() > 1
            }
        }
    }
}

/// An empty list is as good as none.
fn present(value: Option<&Term>) -> Option<&Term> {
    value.filter(|value| value.items().is_none_or(|items| !items.is_empty()))
}

/// Of a number, or a version such as `7.1`.
fn numbers(value: Option<&Term>) -> Option<Vec<u64>> {
    value?.as_text()?.split('.').map(|part| part.parse().ok()).collect()
}

/// `6.2` is not lower than `6.2.6`, which it may stand for.
fn is_lower(new: &[u64], old: &[u64]) -> bool {
    new < old && !old.starts_with(new)
}
