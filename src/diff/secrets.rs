//! Keeping the values of NoEcho parameters out of a report.

use std::collections::BTreeSet;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::other_values::ValueChoice;
use super::parameters::items;
use super::resource::advice::{Rename, RenameAdvice};
use super::resource::difference::DifferenceKind;
use super::resource::refusal::Refusal;
use super::{Difference, Report, Side};
use crate::aws::parameter;
use crate::stack::term::Term;
use crate::text::write::MASK;
use crate::tree::node::Text;
use crate::tree::path::Step;

/// The NoEcho parameters of every template in a comparison, at any depth of nesting. Values pass between those
/// templates, so what is secret in one of them is so in every report.
#[derive(Default)]
pub(super) struct SecretParameters {
    names: BTreeSet<Text>,
    values: BTreeSet<Text>,
}

impl SecretParameters {
    /// Adds the parameters that are NoEcho on either side, and returns their names.
    pub(super) fn add(&mut self, sides: [Side; 2]) -> BTreeSet<Text> {
        let declared = || {
            sides
                .into_iter()
                .flat_map(|side| parameter::declared(&side.template.root).map(move |one| (one, side.inputs)))
        };
        let names: BTreeSet<_> = declared().filter(|(one, _)| one.is_secret).map(|(one, _)| one.name.clone()).collect();
        for (one, inputs) in declared().filter(|(one, _)| names.contains(one.name)) {
            let written = [one.value(inputs), one.default_value()].into_iter().flatten();
            self.values.extend(written.filter_map(|value| items(&one, value)).flatten());
        }
        self.names.extend(names.iter().cloned());
        names
    }

    pub(super) fn into_filter(self) -> SecretFilter {
        let Self { names, values } = self;
        SecretFilter { written_names: TextFinder::new(&names), names, values: TextFinder::new(&values) }
    }
}

pub(super) struct SecretFilter {
    names: BTreeSet<Text>,
    /// Finds those names in text that is kept as written, such as that of a `Fn::Sub`.
    written_names: TextFinder,
    /// Finds what either side gives those parameters, and their defaults.
    values: TextFinder,
}

/// Finds any of several texts in one pass. If they are too many for that, it takes every text to hold one.
struct TextFinder(Option<AhoCorasick>);

impl TextFinder {
    fn new(texts: &BTreeSet<Text>) -> Self {
        let texts = texts.iter().filter(|text| !text.is_empty()).map(|text| text.as_bytes());
        // Left to choose, it takes a table of a kilobyte for each byte of a few long texts.
        Self(AhoCorasick::builder().kind(Some(AhoCorasickKind::ContiguousNFA)).build(texts).ok())
    }

    fn finds(&self, text: &str) -> bool {
        self.0.as_ref().is_none_or(|finder| finder.is_match(text))
    }

    /// Looks at the keys of objects too.
    fn finds_within(&self, value: &Term) -> bool {
        let mut is_found = false;
        value.walk(&mut |term| {
            let keys = term.fields().unwrap_or_default().iter().map(|(key, _)| key.as_str());
            is_found = is_found || keys.chain(term.own_text()).any(|text| self.finds(text));
        });
        is_found
    }
}

impl SecretFilter {
    pub(super) fn withhold(&self, report: &mut Report) {
        for change in &mut report.resources {
            // The names of attributes are AWS's, and so are those of the properties of its types.
            let is_custom =
                !change.resource_type.starts_with("AWS::") || change.resource_type.ends_with("CustomResource");
            for difference in &mut change.differences {
                let has_schema = !is_custom && difference.path.0.first() == Some(&Step::Key("Properties".into()));
                self.withhold_in(difference, if has_schema { 2 } else { 1 });
            }
            if let Some(Refusal::NameInUse { name, .. }) = &mut change.refusal
                && self.is_secret(name)
            {
                *name = Term::text(MASK);
            }
            if let Some(taken) = change.moved.as_mut().and_then(|moved| moved.taken_name.as_mut())
                && self.is_secret(&taken.name)
            {
                taken.name = Term::text(MASK);
            }
            if let Some(Rename { advice: RenameAdvice::MapOption(line) | RenameAdvice::LogicalIds(line), .. }) =
                &mut change.rename
                && self.values.finds(line)
            {
                *line = MASK.into();
            }
        }
        for change in report.outputs.iter_mut().chain(&mut report.exports) {
            change.differences.iter_mut().for_each(|difference| self.withhold_in(difference, 1));
        }
        for export in report.exports.iter_mut().filter(|export| self.has_secret_text(&export.name)) {
            export.name = Term::text(MASK);
        }
        for value in report.outside_values.iter_mut().filter(|value| self.has_secret_text(&value.source)) {
            value.source = Term::text(MASK);
        }
        let cases = report.other_values.iter_mut().flat_map(|other| &mut other.case.values);
        for (name, choice) in cases.chain(&mut report.leading_values) {
            if let ValueChoice::Value(value) = choice
                && (self.names.contains(name) || self.values.finds(value))
            {
                *value = MASK.into();
            }
        }
        report.other_values.iter_mut().for_each(|other| self.withhold(&mut other.report));
        report.nested.values_mut().for_each(|child| self.withhold(child));
    }

    /// Masks its values, and the keys in its path after the first `public_steps`.
    fn withhold_in(&self, difference: &mut Difference, public_steps: usize) {
        let is_as_written = difference.kind == DifferenceKind::Spelling;
        let is_secret = |value| self.is_secret(value) || is_as_written && self.written_names.finds_within(value);
        let mut mapped_keys = difference.mapped.iter().flat_map(|change| &change.keys);
        let values = difference.mapped.iter().flat_map(|change| &change.values).chain(&difference.values);
        if values.flatten().any(is_secret) || mapped_keys.any(|key| self.values.finds(key)) {
            difference.mapped.clear();
            difference.values.iter_mut().flatten().for_each(|value| *value = Term::text(MASK));
        }
        for step in difference.path.0.iter_mut().skip(public_steps) {
            if matches!(step, Step::Key(key) if self.values.finds(key)) {
                *step = Step::Key(MASK.into());
            }
        }
    }

    /// A secret that was written out, before it became a parameter or by a transform, is still a secret.
    fn is_secret(&self, value: &Term) -> bool {
        let mut is_found = self.has_secret_text(value);
        value.walk(&mut |term| {
            is_found |= term.is_name() && term.own_text().is_some_and(|name| self.names.contains(name))
        });
        is_found
    }

    fn has_secret_text(&self, value: &Term) -> bool {
        self.values.finds_within(value)
    }
}
