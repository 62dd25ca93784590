//! What a change to a property does to a resource of a plain type. `tools/schema` writes `replacement.txt`, and
//! `documented.txt` has what the schemas lack.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::loss::LossRule;
use super::refusal::{EditLimit, RefusalRule};
use crate::aws::table::{ANY, blocks};
use crate::diff::Action;
use crate::stack::term::Term;
use crate::tree::path::Step;

#[derive(Default)]
pub(crate) struct TypeRules {
    replacements: Vec<Replacement>,
    /// The custom name, and then the properties that say within what it is unique.
    pub unique_name: Vec<&'static str>,
    /// A replacement is created only after the old resource is gone.
    pub deletes_first: bool,
    pub refusals: Vec<RefusalRule>,
    pub(super) losses: Vec<LossRule>,
    /// Properties that replace only a resource which has no lasting data.
    pub spared: Vec<&'static str>,
    /// While this property stays, a replacement is only the next revision of the same thing.
    pub revised_within: Option<&'static str>,
    /// Lists, with the field that tells their items apart.
    pub item_keys: Vec<(&'static str, &'static str)>,
    /// Attributes, with the path of a property that gives them a new value.
    renewals: Vec<(&'static str, Vec<&'static str>)>,
}

struct Replacement {
    path: Vec<&'static str>,
    is_sure: bool,
    /// An item that comes or goes does not count.
    is_for_edits: bool,
    unless: Option<Exemption>,
}

/// When a change is made in place after all.
#[derive(Clone, Copy)]
enum Exemption {
    /// This field of `UpdatePolicy` is true.
    Policy(&'static str),
    /// The old side has no value.
    Added,
    /// The new side has no value, and this property is true there.
    DroppedWith(&'static str),
}

/// A difference within the `Properties` of a plain type.
pub(super) struct PropertyEdit<'e> {
    pub path: &'e [Step],
    pub values: &'e [Option<Term>; 2],
    pub is_certain: bool,
    /// The resource on the new side, unless SAM makes it.
    pub after: Option<&'e Term>,
}

pub(crate) fn of(resource_type: &str) -> &'static TypeRules {
    static TYPES: LazyLock<HashMap<&str, TypeRules>> = LazyLock::new(|| {
        let mut types = HashMap::<_, TypeRules>::default();
        let tables = [include_str!("../replacement.txt"), include_str!("../documented.txt")];
        for (heading, lines) in tables.into_iter().flat_map(blocks) {
            let rules = types.entry(heading).or_default();
            lines.into_iter().for_each(|line| rules.add(line));
        }
        types
    });
    static UNKNOWN: LazyLock<TypeRules> =
        LazyLock::new(|| TypeRules { replacements: vec![Replacement::new("*?")], ..TypeRules::default() });
    TYPES.get(resource_type).unwrap_or(&UNKNOWN)
}

impl TypeRules {
    fn add(&mut self, line: &'static str) {
        let (line, reason) = line.split_once(": ").unwrap_or((line, ""));
        let mut refuse = |path: &'static str, limit| {
            self.refusals.push(RefusalRule { path: path.split('/').collect(), limit });
        };
        let exempt = |path, exemption| Replacement { unless: Some(exemption), ..Replacement::new(path) };
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["name", ref properties @ ..] if !properties.is_empty() => self.unique_name = properties.to_vec(),
            ["deletes-first"] => self.deletes_first = true,
            ["fixed", path] => refuse(path, EditLimit::Fixed(None)),
            ["fixed", path, default] => refuse(path, EditLimit::Fixed(Some(default))),
            ["only-added", property] => refuse(property, EditLimit::OnlyAdded),
            ["only-grows", property] => refuse(property, EditLimit::OnlyGrows),
            ["one-at-a-time", list] => refuse(list, EditLimit::OneAtATime),
            ["overwrites", property] => self.losses.push(LossRule { property, item_key: None, reason }),
            ["holds", property, key] => self.losses.push(LossRule { property, item_key: Some(key), reason }),
            ["spares", ref properties @ ..] => self.spared.extend(properties),
            ["revision-of", property] => self.revised_within = Some(property),
            ["in-place", ref paths @ ..] => self
                .replacements
                .retain(|rule| !paths.iter().any(|path| rule.path.starts_with(&Vec::from_iter(path.split('/'))))),
            ["match", list, key] => self.item_keys.push((list, key)),
            ["renews", attribute, ref paths @ ..] => {
                self.renewals.extend(paths.iter().map(|path| (attribute, path.split('/').collect())));
            }
            ["edit", path] => self.replacements.push(Replacement { is_for_edits: true, ..Replacement::new(path) }),
            [path, "unless", field] => self.replacements.push(exempt(path, Exemption::Policy(field))),
            [path, "unless-added"] => self.replacements.push(exempt(path, Exemption::Added)),
            [path, "unless-dropped-with", flag] => self.replacements.push(exempt(path, Exemption::DroppedWith(flag))),
            _ => self.replacements.push(Replacement::new(line)),
        }
    }

    pub(super) fn effect(&self, edit: &PropertyEdit) -> Action {
        self.replacements.iter().filter_map(|rule| rule.effect(edit)).max().unwrap_or(Action::Changed)
    }

    /// The attributes that get a new value when the property at `path` changes in place.
    pub(super) fn renewed_by(&self, path: &[Step]) -> Vec<&'static str> {
        let met = self.renewals.iter().filter(|(_, rule)| beyond(rule, path).is_some());
        met.map(|(attribute, _)| *attribute).collect()
    }
}

impl Replacement {
    fn new(rule: &'static str) -> Self {
        let path = rule.trim_end_matches('?').split('/').collect();
        Self { path, is_sure: !rule.ends_with('?'), is_for_edits: false, unless: None }
    }

    fn effect(&self, edit: &PropertyEdit) -> Option<Action> {
        let is_met = match beyond(&self.path, edit.path)? {
            [] => true,
            // Both sides have something there, but it could not be matched item by item.
            rest if self.is_for_edits => edit
                .values
                .iter()
                .all(|value| value.as_ref().is_some_and(|value| has(value, rest).is_some()))
                .then_some(false)?,
            rest => edit.values.iter().flatten().filter_map(|value| has(value, rest)).max()?,
        };
        let exemption = self.unless.and_then(|exemption| exemption.flag(edit));
        if exemption.is_some_and(|flag| !flag.is_function() && flag.own_text() == Some("true")) {
            return None;
        }
        let is_certain = is_met && self.is_sure && edit.is_certain && !exemption.is_some_and(Term::is_function);
        Some(if is_certain { Action::Replaced } else { Action::MayBeReplaced })
    }
}

impl Exemption {
    /// The value that says whether it holds.
    fn flag<'e>(self, edit: &PropertyEdit<'e>) -> Option<&'e Term> {
        match self {
            Self::Policy(field) => edit.after?.get("UpdatePolicy")?.get(field),
            Self::Added => edit.values[0].is_none().then_some(&Term::Bool(true)),
            Self::DroppedWith(flag) => edit.after?.get("Properties")?.get(flag).filter(|_| edit.values[1].is_none()),
        }
    }
}

/// What is left of a rule after `path`, unless they part ways. Some rules leave out the `*` for a list's items.
pub(super) fn beyond<'r>(mut rule: &'r [&'r str], path: &[Step]) -> Option<&'r [&'r str]> {
    for step in path {
        match (rule, step) {
            ([], _) => break,
            ([ANY, rest @ ..], _) => rule = rest,
            ([name, rest @ ..], Step::Key(key)) if key == name => rule = rest,
            (_, Step::Key(_)) => return None,
            (_, Step::Index(_)) => {}
        }
    }
    Some(rule)
}

/// `Some(true)` if the value has something at `path`, and `Some(false)` if a function may give it.
fn has(value: &Term, path: &[&str]) -> Option<bool> {
    let [name, rest @ ..] = path else { return Some(true) };
    if value.is_function() {
        return Some(false);
    }
    if let Some(items) = value.items() {
        return items.iter().filter_map(|item| has(item, if *name == ANY { rest } else { path })).max();
    }
    value
        .fields()?
        .iter()
        .filter(|(key, _)| *name == ANY || key == name)
        .filter_map(|(_, field)| has(field, rest))
        .max()
}
