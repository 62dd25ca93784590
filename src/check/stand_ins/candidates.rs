//! The stand-ins that are worth trying for one input.

use indexmap::IndexSet;

use super::constraints::Constraints;
use super::hints::Hints;
use crate::aws::parameter;
use crate::check::CheckRequest;
use crate::tree::diagnostic::Input;
use crate::tree::limits::check::{MAX_HINTS, STAND_IN_LENGTHS};
use crate::tree::node::Text;

/// Serial numbers that are set aside for each input, so that no two have a made-up item in common.
const SERIALS: usize = 100;

#[derive(Clone)]
pub(super) struct StandInChoice {
    /// The items of a list, or the one value.
    pub items: Vec<Text>,
    /// Two other values of the same kind: one of another length, if this is a list, and one of the same length.
    pub contrasts: [Vec<Text>; 2],
}

impl StandInChoice {
    /// A value that the template or `AllowedValues` names, so that no other would do as well.
    fn named(items: Vec<Text>) -> Self {
        let shorter = items[..items.len().saturating_sub(1).max(1)].to_vec();
        Self { contrasts: [shorter, items.clone()], items }
    }

    fn made_up(value: Text, other: Text) -> Self {
        Self { items: vec![value], contrasts: [vec![other.clone()], vec![other]] }
    }

    fn joined(self, delimiter: &str) -> Self {
        let join = |items: Vec<Text>| vec![Text::from(items.join(delimiter))];
        Self { items: join(self.items), contrasts: self.contrasts.map(join) }
    }
}

/// The candidates, the likeliest first. `position` is how many other inputs have had theirs made.
pub(super) fn candidates(input: &Input, position: usize, request: &CheckRequest, hints: &Hints) -> Vec<StandInChoice> {
    let source = |name, constraints, first_serial| CandidateSource { name, constraints, hints, first_serial };
    match input {
        Input::Region => source("AWS::Region", Constraints::REGION, 1).for_one_value(),
        Input::Account => source("AWS::AccountId", Constraints::ACCOUNT, 1).for_one_value(),
        Input::Parameter(name) | Input::Resolved(name) => {
            let mut declared = parameter::declared(&request.template.root);
            let Some(declared) = declared.find(|declared| declared.name == name) else { return Vec::new() };
            let constraints = Constraints::of(&declared, request.inputs.region.as_deref());
            // One number is kept small, since it may be a count.
            let first_serial = if constraints.is_number() && !declared.is_list { 1 } else { 1 + position * SERIALS };
            let source = source(name, constraints, first_serial);
            if declared.is_list {
                source.for_list()
            } else {
                [source.for_split_text(), source.for_one_value()].concat()
            }
        }
        Input::MacroName => Vec::new(),
    }
}

struct CandidateSource<'s> {
    name: &'s str,
    constraints: Constraints<'s>,
    hints: &'s Hints<'s>,
    first_serial: usize,
}

impl CandidateSource<'_> {
    fn for_list(&self) -> Vec<StandInChoice> {
        let (keys, allowed) = (self.fitting(self.hints.keys(self.name)), self.allowed());
        let mut found = lists_from(&keys, &keys);
        found.extend(if allowed.is_empty() { self.made_up_lists() } else { lists_from(&allowed, &allowed) });
        found.extend(self.member_keys().map(StandInChoice::named));
        found.extend(singly([keys, allowed, self.fitting(self.hints.compared(self.name))].concat()));
        found
    }

    /// For text that the template splits into a list.
    fn for_split_text(&self) -> Vec<StandInChoice> {
        let Some(delimiter) = self.hints.delimiters.get(self.name) else { return Vec::new() };
        let lists = self.made_up_lists().into_iter().chain(self.member_keys().map(StandInChoice::named));
        lists.map(|list| list.joined(delimiter)).filter(|text| self.constraints.allows(&text.items[0])).collect()
    }

    fn for_one_value(&self) -> Vec<StandInChoice> {
        let mut found: Vec<_> = singly([self.fitting(self.hints.keys(self.name)), self.allowed()].concat()).collect();
        if !self.constraints.allowed.is_empty() {
            return found;
        }
        let made_up = |shift| self.constraints.made_up(self.first_serial + shift);
        found.push(StandInChoice::made_up(made_up(0), made_up(1)));
        found.extend(singly(self.fitting(self.hints.compared(self.name))));
        // Text may be meant as a count.
        let counts = STAND_IN_LENGTHS.into_iter().filter(|count| self.constraints.allows(&count.to_string()));
        found.extend(
            counts.map(|count| StandInChoice::made_up(count.to_string().into(), (count + 1).to_string().into())),
        );
        found.extend(singly(self.member_keys().flatten().take(MAX_HINTS).collect()));
        found
    }

    fn made_up_lists(&self) -> Vec<StandInChoice> {
        let [own, other] = [0, 1].map(|shift| {
            let serials = (self.first_serial + shift..self.first_serial + SERIALS).step_by(2);
            Vec::from_iter(serials.map(|serial| self.constraints.made_up(serial)).collect::<IndexSet<_>>())
        });
        lists_from(&own, &other)
    }

    /// For each family, the keys of the members that the template refers to.
    fn member_keys(&self) -> impl Iterator<Item = Vec<Text>> {
        let families = self.hints.members.values().take(MAX_HINTS);
        families.map(|keys| self.fitting(keys.iter().map(Text::as_str))).filter(|keys| !keys.is_empty())
    }

    fn allowed(&self) -> Vec<Text> {
        self.constraints.allowed.iter().copied().take(MAX_HINTS).map(Text::from).collect()
    }

    fn fitting<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Vec<Text> {
        texts.into_iter().filter(|text| self.constraints.allows(text)).map(Text::from).collect()
    }
}

fn singly(texts: Vec<Text>) -> impl Iterator<Item = StandInChoice> {
    texts.into_iter().map(|text| StandInChoice::named(vec![text]))
}

/// A list of each length that there are enough `items` for. The contrasts are taken from `others`.
fn lists_from(items: &[Text], others: &[Text]) -> Vec<StandInChoice> {
    let first = |all: &[Text], count: usize| all[..count.min(all.len())].to_vec();
    let list = |length| {
        let other_length = if length < others.len() { length + 1 } else { others.len().saturating_sub(1).max(1) };
        StandInChoice { items: first(items, length), contrasts: [first(others, other_length), first(others, length)] }
    };
    STAND_IN_LENGTHS.into_iter().filter(|length| *length <= items.len()).map(list).collect()
}
