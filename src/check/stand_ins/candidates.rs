//! The stand-ins that are worth trying for one input.

use indexmap::IndexSet;

use super::StandIn;
use super::constraints::Constraints;
use crate::aws::parameter;
use crate::check::CheckRequest;
use crate::model::Hint;
use crate::tree::diagnostic::Input;
use crate::tree::limits::check::{MAX_HINTS, MAX_STAND_IN_LENGTH, STAND_IN_LENGTHS};
use crate::tree::node::Text;

/// Serial numbers that are set aside for each input, so that no two have a made-up item in common.
const SERIALS: usize = 100;
/// The parts of each item of a list whose items the template splits again.
const PARTS: usize = 4;

pub(super) struct Candidates<'t> {
    constraints: Constraints<'t>,
    is_list: bool,
    first_serial: usize,
    /// What the expansions so far have shown of the values that the input is meant to have.
    pub hints: IndexSet<Hint>,
}

impl<'t> Candidates<'t> {
    /// `position` is how many other inputs have had theirs made.
    pub fn new(input: &Input, position: usize, request: &CheckRequest<'t>) -> Option<Self> {
        let (constraints, is_list, first_serial) = match input {
            Input::Region => (Constraints::REGION, false, 1),
            Input::Account => (Constraints::ACCOUNT, false, 1),
            Input::Parameter(name) | Input::Resolved(name) => {
                let declared = parameter::declared(&request.template.root).find(|declared| declared.name == name)?;
                let constraints = Constraints::of(&declared, request.inputs.region.as_deref());
                // One number is kept small, since it may be a count.
                let is_count = constraints.is_number() && !declared.is_list;
                (constraints, declared.is_list, if is_count { 1 } else { 1 + position * SERIALS })
            }
            Input::MacroName => return None,
        };
        Some(Self { constraints, is_list, first_serial, hints: IndexSet::new() })
    }

    pub fn first(&self) -> StandIn {
        let length = if self.is_list { STAND_IN_LENGTHS[0] } else { 1 };
        self.of(self.usual_items(length))
    }

    /// `current`, changed to each value that the template or `AllowedValues` names. A list keeps its length.
    pub fn named(&self, current: &StandIn) -> Vec<StandIn> {
        let texts = self.hinted(|hint| matches!(hint, Hint::Compared(_) | Hint::Key(_)));
        let mut found = Vec::new();
        for text in texts.into_iter().chain(self.allowed()) {
            let others = current.value.split(',').skip(1).filter(|item| self.is_list && *item != text);
            found.push(self.of([text.clone()].into_iter().chain(others.map(Text::from)).collect()));
        }
        // The other items may not be in the table that this key is from.
        found.extend(self.hinted(|hint| matches!(hint, Hint::Key(_))).into_iter().map(|key| self.of(vec![key])));
        // A number may be a bound, or the length of a list.
        let numbers =
            self.hints.iter().filter_map(|hint| if let Hint::Compared(text) = hint { text.parse().ok() } else { None });
        let around = numbers.take(MAX_HINTS).flat_map(|n: usize| [n, n.saturating_add(1), n.saturating_sub(1)]);
        found.extend(around.flat_map(|length| self.of_length(length)));
        found
    }

    /// Lists of this length, the likeliest first. For one value it is that number, which may be meant as a count.
    pub fn of_length(&self, length: usize) -> Vec<StandIn> {
        if self.is_one_value() {
            let count = Some(length.to_string()).filter(|count| self.constraints.allows(count));
            return count.map(|count| self.of(vec![count.into()])).into_iter().collect();
        }
        if !(1..=MAX_STAND_IN_LENGTH).contains(&length) {
            return Vec::new();
        }
        let numbers = (1..=length).map(|number| Text::from(number.to_string()));
        let numbers = numbers.filter(|number| !self.is_list || self.constraints.allows(number)).collect();
        let kinds = [self.hinted(|hint| matches!(hint, Hint::Key(_))), self.usual_items(length), numbers];
        kinds.into_iter().filter_map(|items| Some(self.of(items.get(..length)?.to_vec()))).collect()
    }

    pub fn is_one_value(&self) -> bool {
        !self.is_list && self.delimiter().is_none()
    }

    /// The keys of the members that were asked for, and then allowed or made-up ones.
    fn usual_items(&self, length: usize) -> Vec<Text> {
        let serials = (self.first_serial..).take(if self.constraints.allowed.is_empty() { length } else { 0 });
        let items = self.hinted(|hint| matches!(hint, Hint::Member(_))).into_iter().chain(self.allowed());
        let items: IndexSet<_> = items.chain(serials.map(|serial| self.constraints.made_up(serial))).collect();
        items.into_iter().take(length).collect()
    }

    /// What this input is when it is the key of a member that was asked for, or any of these other `values`.
    pub fn equal_to<'v>(&self, values: impl Iterator<Item = &'v str>) -> Vec<StandIn> {
        let values = values.filter(|value| self.constraints.allows(value)).map(Text::from);
        self.hinted(|hint| matches!(hint, Hint::Member(_)))
            .into_iter()
            .chain(values)
            .map(|one| self.of(vec![one]))
            .collect()
    }

    fn of(&self, mut items: Vec<Text>) -> StandIn {
        let delimiter = self.delimiter();
        if let Some(delimiter) = delimiter.filter(|_| self.is_list) {
            items
                .iter_mut()
                .filter(|item| !item.contains(delimiter))
                .for_each(|item| *item = [item.as_str(); PARTS].join(delimiter).into());
        }
        let value = items.join(delimiter.filter(|_| !self.is_list).unwrap_or(",")).into();
        let is_allowed_value = !self.constraints.allowed.is_empty();
        StandIn { value, items, is_allowed_value, is_one_value: self.is_one_value(), prefix: self.constraints.prefix() }
    }

    /// What the template splits the value at, unless `AllowedValues` says what it is.
    fn delimiter(&self) -> Option<&str> {
        let hints = self.hints.iter().filter(|_| self.constraints.allowed.is_empty());
        hints.filter_map(|hint| if let Hint::Delimiter(text) = hint { Some(text.as_str()) } else { None }).next()
    }

    fn allowed(&self) -> impl Iterator<Item = Text> {
        self.constraints.allowed.iter().copied().take(MAX_HINTS).map(Text::from)
    }

    fn hinted(&self, is_wanted: impl Fn(&Hint) -> bool) -> Vec<Text> {
        let texts = self.hints.iter().filter(|hint| is_wanted(hint));
        let texts =
            texts.map(|(Hint::Compared(text) | Hint::Key(text) | Hint::Member(text) | Hint::Delimiter(text))| text);
        texts.filter(|text| self.constraints.allows(text)).take(MAX_HINTS).cloned().collect()
    }
}
