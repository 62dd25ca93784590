//! The parameters that may have any value in the stack, and the values that each is tried with.

use std::collections::{BTreeMap, BTreeSet};

use crate::aws::inputs::{Inputs, Withheld};
use crate::aws::parameter::{self, Declared};
use crate::diff::{Side, parameters};
use crate::stack::paired;
use crate::tree::limits::diff::MAX_ARRANGED_ITEMS;
use crate::tree::node::{Node, Text};

/// What one comparison takes an open parameter to be.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ValueChoice {
    /// The stack has the old `Default`, and gets the new one.
    NewDefault,
    /// It keeps whatever value it has.
    Kept,
    Value(Text),
}

pub(super) type ValueChoices = BTreeMap<Text, ValueChoice>;

/// One that the old side declares, and that nobody gave. One that only the new side has takes its `Default`.
pub(super) struct OpenParameter {
    pub has_default: bool,
    has_new_default: bool,
    /// Every value that it can have, if there are few.
    pub allowed: Option<Vec<Text>>,
    /// Only the new side limits it to those, so the stack may have another now.
    is_newly_limited: bool,
    /// A secret's value must not be named, and what is given for an SSM parameter is not its value.
    takes_values: bool,
}

pub(super) struct OpenParameters(pub BTreeMap<Text, OpenParameter>);

impl OpenParameters {
    /// With `has_defaults`, only those that have no `Default` are open.
    pub fn of(sides: [Side; 2], has_defaults: bool) -> Self {
        let [old, new] = sides.map(|side| parameter::declared(&side.template.root).map(|one| (one.name, one)));
        let open = paired(old, new).into_iter().filter_map(|(name, pair)| {
            let old = pair[0].as_ref()?;
            let (new, new_side) = pair[1].as_ref().map_or((old, sides[0]), |new| (new, sides[1]));
            let [was, is] = [(old, sides[0]), (new, new_side)]
                .map(|(declared, side)| declared.value(side.inputs).map(|value| parameters::items(declared, value)));
            let has_default = was.is_some() || is.is_some();
            if sides.iter().any(|side| side.inputs.parameters.contains_key(name)) || (has_defaults && has_default) {
                return None;
            }
            let takes_values = [old, new].iter().all(|declared| !declared.is_secret && !declared.is_ssm);
            let allowed = allowed_values(old).or_else(|| allowed_values(new)).filter(|_| takes_values);
            let has_new_default = was.is_some() && is.is_some() && was != is;
            let is_newly_limited = allowed.is_some() && old.node.get("AllowedValues").is_none();
            Some((
                name.clone(),
                OpenParameter { has_default, has_new_default, allowed, is_newly_limited, takes_values },
            ))
        });
        Self(open.collect())
    }

    /// The inputs of one side, with each open parameter unknown unless it has been chosen.
    pub fn inputs(&self, side: Side, choices: &ValueChoices) -> Inputs {
        let unknown = self.0.keys().filter(|name| choices.get(*name).is_none_or(|choice| *choice == ValueChoice::Kept));
        with_values(side.inputs, choices).withholding(Withheld::Unknown, unknown)
    }

    /// Those whose `Default` changes, until it has been chosen whether that reaches the stack.
    pub fn may_change(&self, choices: &ValueChoices) -> BTreeMap<Text, bool> {
        let undecided = self.0.iter().filter(|(name, open)| open.has_new_default && !choices.contains_key(*name));
        undecided.map(|(name, _)| (name.clone(), true)).collect()
    }

    /// The next choices for `name` after `choices`, if there are any that cover every case between them.
    pub fn all_cases(&self, name: &Text, choices: &ValueChoices) -> Option<Vec<ValueChoices>> {
        let open = self.0.get(name)?;
        let next = match choices.get(name) {
            None if open.has_new_default => vec![ValueChoice::NewDefault, ValueChoice::Kept],
            None | Some(ValueChoice::Kept) => open.allowed.as_ref()?.iter().cloned().map(ValueChoice::Value).collect(),
            Some(_) => return None,
        };
        Some(next.into_iter().map(|choice| and(choices, name, choice)).collect())
    }

    /// The same, but only if they also cover every value that the stack may have before the update.
    pub fn all_old_cases(&self, name: &Text, choices: &ValueChoices) -> Option<Vec<ValueChoices>> {
        let is_value = |case: &ValueChoices| matches!(case.get(name), Some(ValueChoice::Value(_)));
        let is_newly_limited = self.0.get(name)?.is_newly_limited;
        self.all_cases(name, choices).filter(|cases| !is_newly_limited || !cases.iter().any(is_value))
    }

    /// The same for some `values` of a parameter that may have any other too.
    pub fn some_cases(
        &self,
        name: &Text,
        values: &BTreeSet<Text>,
        choices: &ValueChoices,
    ) -> Option<Vec<ValueChoices>> {
        let is_free = self.is_undecided(name, choices) && self.0.get(name)?.takes_values && !values.is_empty();
        is_free.then(|| values.iter().map(|value| and(choices, name, ValueChoice::Value(value.clone()))).collect())
    }

    pub fn is_undecided(&self, name: &Text, choices: &ValueChoices) -> bool {
        self.0.contains_key(name) && choices.get(name).is_none_or(|choice| *choice == ValueChoice::Kept)
    }
}

pub(super) fn with_values(inputs: &Inputs, choices: &ValueChoices) -> Inputs {
    choices.iter().fold(inputs.clone(), |inputs, (name, choice)| match choice {
        ValueChoice::Value(value) => inputs.parameter(name, value),
        _ => inputs,
    })
}

fn and(choices: &ValueChoices, name: &Text, choice: ValueChoice) -> ValueChoices {
    choices.clone().into_iter().chain([(name.clone(), choice)]).collect()
}

/// For a list, `AllowedValues` names the items, so its values are their selections in every order.
fn allowed_values(declared: &Declared) -> Option<Vec<Text>> {
    let written = declared.node.get("AllowedValues").and_then(Node::items).filter(|values| !values.is_empty())?;
    let values: Vec<Text> = written.iter().map(|value| value.text().map(Text::from)).collect::<Option<_>>()?;
    if !declared.is_list {
        return Some(values);
    }
    if values.len() > MAX_ARRANGED_ITEMS {
        return None;
    }
    let mut lists: Vec<Vec<&str>> = vec![Vec::new()];
    let mut next = 0;
    while let Some(list) = lists.get(next).cloned() {
        let unused = values.iter().map(Text::as_str).filter(|item| !list.contains(item));
        lists.extend(unused.map(|item| [&list[..], &[item]].concat()));
        next += 1;
    }
    // The empty list comes last, since a report may lead with the first value.
    lists.rotate_left(1);
    Some(lists.iter().map(|list| list.join(",").into()).collect())
}
