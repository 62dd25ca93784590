//! What a difference does to a serverless resource, and to the resources that SAM generates for it.

use std::collections::BTreeMap;

use super::difference::{Comparer, DifferenceKind};
use super::replacement::{self, PropertyEdit};
use crate::aws::function::NO_VALUE;
use crate::aws::sam::{self, DecisiveEdit, SamEffect, SamPlace, SamReading, SamRule, SamType};
use crate::aws::table::ANY;
use crate::diff::{Action, Difference};
use crate::stack::resource::SPELLING;
use crate::stack::resource::spelling::{READ, SHARED, rules_within};
use crate::stack::term::Term;
use crate::stack::{StackEntry, by_key};
use crate::tree::path::Step;

/// A difference within `Properties`, with what the table says of its place.
pub(super) struct ServerlessEdit<'d> {
    difference: &'d Difference,
    serverless: &'static SamType,
    /// The innermost rule that covers it, and the steps from the place of that rule.
    rule: Option<(&'static SamRule, &'d [Step])>,
    /// Its own place, if the table goes that deep.
    place: Option<&'static SamPlace>,
}

/// What a difference does, and the types of the generated resources if it does that only to those.
pub(super) type EditOutcome = (Action, Option<Vec<&'static str>>);

impl<'d> ServerlessEdit<'d> {
    /// `attributes` are the two terms that were compared. Nothing unless the type is a serverless one that is known.
    pub(super) fn new(resource_type: &str, attributes: [&Term; 2], difference: &'d Difference) -> Option<Self> {
        let serverless = sam::serverless_type(resource_type)?;
        let path = super::property_path(difference)?;
        let mut edit = Self { difference, serverless, rule: None, place: Some(&serverless.properties) };
        let mut values = attributes.map(|attributes| attributes.get("Properties"));
        for (depth, step) in path.iter().enumerate() {
            let key = if let Step::Key(key) = step { Some(key.as_str()) } else { None };
            values = values.map(|value| value?.get(key?));
            let own_type = values.into_iter().flatten().find_map(|value| value.get("Type")?.as_text());
            edit.place = edit.place.and_then(|place| place.child(key, own_type));
            if let Some(rule) = edit.place.and_then(|place| place.rule.as_ref()).filter(|rule| holds(rule, values[0])) {
                edit.rule = Some((rule, &path[depth + 1..]));
                // To SAM an object that has lost its last field is gone.
                if matches!(rule.effect, SamEffect::Decides(..)) && values[1].and_then(Term::fields) == Some(&[]) {
                    break;
                }
            }
        }
        Some(edit)
    }

    /// The plain type and the path there that this is a change to.
    fn plain(&self) -> Option<(&'static str, Vec<Step>)> {
        let (rule, inner) = self.rule?;
        let SamEffect::As(plain_type, path) = rule.effect else { return None };
        let steps = path.split('/').map(|name| if name == ANY { Step::Index(0) } else { Step::Key(name.into()) });
        // What SAM reads, it may give another structure.
        Some((plain_type, steps.chain(inner.iter().filter(|_| rule.writing < SamReading::Read).cloned()).collect()))
    }

    /// The path in the resource that takes the logical ID, if that is what changes.
    pub(super) fn own_path(&self) -> Option<Vec<Step>> {
        self.plain().filter(|(plain_type, _)| Some(*plain_type) == self.serverless.plain_type).map(|(_, path)| path)
    }

    pub(super) fn outcome(&self) -> EditOutcome {
        let Some((rule, inner)) = self.rule else { return (Action::MayBeReplaced, None) };
        let [old, new] = &self.difference.values;
        let is_spelling = self.difference.kind == DifferenceKind::Spelling;
        let mut generated = match &rule.effect {
            SamEffect::Decides(edit, types) => {
                let is_added = inner.is_empty() && old.is_none();
                let is_decisive = match edit {
                    DecisiveEdit::Always => true,
                    DecisiveEdit::UnlessAdded => !is_added,
                    // A spelling is also missing where the value is a plain one.
                    DecisiveEdit::IfAdded => {
                        is_added && !is_spelling || [old, new].into_iter().flatten().any(has_no_value)
                    }
                };
                is_decisive.then(|| types.clone())
            }
            SamEffect::As(..) if !is_spelling => return self.as_plain(rule),
            _ => None,
        };
        // A value that goes as a whole takes with it what its parts gave rise to.
        if let (Some(place), Some(old)) = (self.place, old) {
            for plain_type in generated_within(place, old) {
                generated.get_or_insert_default().push(plain_type);
            }
        }
        let Some(mut types) = generated else { return (Action::Changed, None) };
        types.sort_unstable();
        types.dedup();
        (Action::MayBeReplaced, Some(types))
    }

    fn as_plain(&self, rule: &SamRule) -> EditOutcome {
        const ANYTHING: &[Option<Term>; 2] = &[Some(Term::NoValue), Some(Term::NoValue)];
        let Some((plain_type, path)) = self.plain() else { return (Action::MayBeReplaced, None) };
        let values = &self.difference.values;
        // Where SAM reads a value, it may also have a default, or take two forms alike.
        let is_as_given =
            rule.writing < SamReading::Read || values.iter().all(|value| matches!(value, Some(Term::Text(_))));
        let edit = PropertyEdit {
            path: &path,
            values: if is_as_given { values } else { ANYTHING },
            is_certain: is_as_given && self.difference.is_sure_to_replace(),
            after: None,
        };
        match replacement::of(plain_type).effect(&edit) {
            effect if effect == Action::Changed || Some(plain_type) == self.serverless.plain_type => (effect, None),
            _ => (Action::MayBeReplaced, Some(vec![plain_type])),
        }
    }

    /// Whether SAM acts on it outside the resource, and so also where that is switched off.
    pub(super) fn is_shared(&self) -> bool {
        let values = self.difference.values.iter().flatten();
        // A role that SAM makes for one branch of a `Fn::If` takes that condition in place of the resource's own.
        let is_default =
            matches!(self.rule, Some((SamRule { effect: SamEffect::Decides(DecisiveEdit::IfAdded, _), .. }, _)));
        if is_default && values.clone().any(has_no_value) {
            return true;
        }
        let within =
            self.place.into_iter().flat_map(|place| values.clone().flat_map(|value| rules_within(place, value)));
        within
            .map(|(rule, _)| rule)
            .chain(self.rule.map(|(rule, _)| rule))
            .any(|rule| rule.writing == SamReading::Shared)
    }
}

/// What a difference at `path` within a resource's `Connectors` does. Each entry there is a connector with no `Source`.
pub(super) fn of_embedded_connector(path: &[Step], difference: &Difference) -> EditOutcome {
    let property = match path {
        [] | [_] if difference.values[0].is_none() => return (Action::Changed, None),
        [_, _, Step::Key(property), ..] => property,
        _ => "Destination",
    };
    let place =
        sam::serverless_type(sam::CONNECTOR).and_then(|connector| connector.properties.child(Some(property), None));
    match place.and_then(|place| place.rule.as_ref()).map(|rule| &rule.effect) {
        Some(SamEffect::InPlace) => (Action::Changed, None),
        Some(SamEffect::Decides(_, types)) => (Action::MayBeReplaced, Some(types.clone())),
        _ => (Action::MayBeReplaced, Some(Vec::new())),
    }
}

fn holds(rule: &SamRule, old: Option<&Term>) -> bool {
    rule.without.is_none_or(|key| old.and_then(|old| old.get(key)).is_none_or(has_no_value))
}

/// Whether `AWS::NoValue` is in a value, or in a spelling.
fn has_no_value(value: &Term) -> bool {
    let mut is_found = false;
    value.walk(&mut |term| is_found |= *term == Term::NoValue || term.as_text() == Some(NO_VALUE));
    is_found
}

/// The types that SAM generates because of what is inside `value`.
pub(super) fn generated_within(place: &'static SamPlace, value: &Term) -> Vec<&'static str> {
    let types = rules_within(place, value).into_iter().filter_map(|(rule, value)| match &rule.effect {
        SamEffect::Decides(edit, types) if *edit != DecisiveEdit::IfAdded && holds(rule, Some(value)) => Some(types),
        _ => None,
    });
    types.flatten().copied().collect()
}

/// The differences in the way of writing, each with its effect and with whether it is shared.
pub(super) fn spellings(pair: [&StackEntry; 2], comparer: &Comparer) -> Vec<(Difference, bool)> {
    let resource_type = pair[1].resource_type();
    let [Some(old), Some(new)] = pair.map(|resource| resource.get(SPELLING)) else { return Vec::new() };
    let mut found = Vec::new();
    // Where only one side has a group, the value that gave rise to it differs.
    for (group, old, new) in
        by_key(old.fields().unwrap_or_default()).filter_map(|(name, old)| Some((name, old, new.get(name)?)))
    {
        for difference in comparer.differences(old, new) {
            let difference = Difference { kind: DifferenceKind::Spelling, is_certain: true, ..difference };
            let edit = ServerlessEdit::new(resource_type, [old, new], &difference).filter(|_| group == READ);
            let (effect, generated) = match &edit {
                _ if resource_type == sam::LAYER => (Action::MayBeReplaced, None),
                Some(edit) => edit.outcome(),
                None if group == READ => (Action::MayBeReplaced, None),
                None => (Action::Changed, None),
            };
            let is_shared = group == SHARED || edit.is_some_and(|edit| edit.is_shared());
            // Where the way of writing is one that SAM ignores, the value stands for it.
            let values = [0, 1].map(|side| {
                difference.values[side].clone().or_else(|| at(&pair[side].attributes, &difference.path.0).cloned())
            });
            found.push((Difference { effect, generated, values, ..difference }, is_shared));
        }
    }
    found
}

fn at<'t>(value: &'t Term, keys: &[Step]) -> Option<&'t Term> {
    keys.iter().try_fold(value, |value, step| if let Step::Key(key) = step { value.get(key) } else { None })
}

/// Adds the differences of spelling. One that lies where the value differs too is no line of its own.
pub(super) fn add_spellings(differences: &mut Vec<Difference>, spellings: impl IntoIterator<Item = Difference>) {
    // Items of the two may be paired differently, so a list counts as one place.
    let keys = |difference: &Difference| -> Vec<_> {
        difference
            .path
            .0
            .iter()
            .map_while(|step| if let Step::Key(key) = step { Some(key.clone()) } else { None })
            .collect()
    };
    let mut places: BTreeMap<_, _> = differences.iter().map(keys).zip(0..).collect();
    for spelling in spellings {
        let place = keys(&spelling);
        let around = (1..place.len()).find_map(|length| places.get(&place[..length]));
        let inside = places.range(place.clone()..).next().filter(|(other, _)| other.starts_with(&place));
        let harm = |difference: &Difference| (difference.effect, difference.generated.is_none());
        match around.or(inside.map(|(_, index)| index)).copied().map(|index: usize| &mut differences[index]) {
            Some(value) if harm(value) < harm(&spelling) => {
                (value.effect, value.generated) = (spelling.effect, spelling.generated);
            }
            Some(_) => {}
            None => {
                places.insert(place, differences.len());
                differences.push(spelling);
            }
        }
    }
}
