//! Values for the inputs that an expansion needs and was not given.

mod candidates;
mod constraints;
mod parts;
pub(super) mod search;

use indexmap::IndexMap;

pub(super) use self::constraints::allowed_values;
use crate::aws::inputs::Inputs;
use crate::tree::diagnostic::Input;
use crate::tree::lineage::Lineage;
use crate::tree::node::Text;

/// A made-up item that is shorter than this may be in a text by chance.
const DISTINCTIVE_BYTES: usize = 8;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct StandIns(pub(super) IndexMap<Input, StandIn>);

#[derive(Clone, PartialEq)]
pub(super) struct StandIn {
    /// As it would be given: a list is joined.
    pub value: Text,
    pub items: Vec<Text>,
    /// It is from `AllowedValues`, and so is as good as a real value.
    pub is_allowed_value: bool,
    pub is_one_value: bool,
    /// What each item of any real value starts with too.
    prefix: &'static str,
}

impl StandIns {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each input, with its value as it would be given.
    pub fn values(&self) -> impl Iterator<Item = (&Input, &Text)> {
        self.0.iter().map(|(input, stand_in)| (input, &stand_in.value))
    }

    pub fn added_to(&self, given: &Inputs) -> Inputs {
        self.values().fold(given.clone(), |inputs, (input, value)| inputs.with_value(input, value))
    }

    /// Whether any of `inputs` has a value that nobody might give.
    pub fn made_up_any(&self, inputs: &Lineage) -> bool {
        self.among(inputs).any(|stand_in| !stand_in.is_allowed_value)
    }

    /// Whether any of `inputs` has other values than those that can all be tried.
    pub(super) fn leave_open(&self, inputs: &Lineage) -> bool {
        self.among(inputs).any(|stand_in| !(stand_in.is_allowed_value && stand_in.is_one_value))
    }

    pub(super) fn among(&self, inputs: &Lineage) -> impl Iterator<Item = &StandIn> {
        inputs.iter().filter_map(|input| self.0.get(input))
    }

    /// `text`, which was `made_from` these inputs, with `*` for what is made up. It is just `*` if that cannot be told.
    pub fn outline(&self, text: &str, made_from: &Lineage) -> String {
        let hide = |text: String, stand_in: &StandIn| {
            let items = stand_in.items.iter().rev().filter(|item| item.len() >= DISTINCTIVE_BYTES);
            let hidden =
                items.fold(text.clone(), |text, item| text.replace(item.as_str(), &format!("{}*", stand_in.prefix)));
            Some(hidden).filter(|hidden| *hidden != text)
        };
        let mut made_up = self.among(made_from).filter(|stand_in| !stand_in.is_allowed_value);
        made_up.try_fold(text.into(), hide).unwrap_or_else(|| "*".into())
    }
}
