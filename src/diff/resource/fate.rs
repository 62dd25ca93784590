//! What happens to a resource, as far as it matters to those that refer to it.

use std::collections::{BTreeMap, BTreeSet};

use super::serverless::ServerlessEdit;
use super::{property_path, replacement};
use crate::aws::resource_type::is_serverless;
use crate::aws::sam;
use crate::diff::{Action, Difference};
use crate::stack::StackEntry;
use crate::stack::term::{ResourceUse, Term};
use crate::tree::node::Text;
use crate::tree::path::Step;

/// What happens to a resource that both sides have.
#[derive(PartialEq)]
pub(crate) struct Fate {
    pub action: Action,
    /// The same without what happens to the resources that SAM generates for it.
    own_action: Action,
    is_serverless: bool,
    /// The last words of the types of those that may go, such as `Role`. An empty one stands for any.
    generated: BTreeSet<&'static str>,
    changed_properties: BTreeSet<Text>,
    /// Attributes that are documented to get a new value.
    renewed: BTreeSet<&'static str>,
    /// For a nested stack whose template was compared.
    changed_outputs: Option<BTreeSet<Text>>,
}

/// The resources that a reference may yield something else from.
pub(crate) type Affected = BTreeMap<Text, Fate>;

impl Fate {
    /// Nothing if there is no difference.
    pub(super) fn new(pair @ [_, after]: [&StackEntry; 2], differences: &[Difference]) -> Option<Self> {
        let resource_type = after.resource_type();
        let action = differences.iter().map(|difference| difference.effect).max()?;
        let mut fate = Self { action, is_serverless: is_serverless(resource_type), ..Self::in_place() };
        let rules = replacement::of(sam::plain_type(resource_type));
        for difference in differences {
            match difference.generated.as_deref() {
                None => fate.own_action = fate.own_action.max(difference.effect),
                Some([]) => fate.generated.extend([""]),
                Some(types) => fate.generated.extend(types.iter().filter_map(|name| name.rsplit("::").next())),
            }
            let Some(path) = property_path(difference) else { continue };
            let name = if let Some(Step::Key(name)) = path.first() { name.clone() } else { "Properties".into() };
            fate.changed_properties.insert(name);
            let edit = ServerlessEdit::new(resource_type, pair.map(|resource| &resource.attributes), difference);
            let plain_path = edit.and_then(|edit| edit.own_path());
            fate.renewed.extend(rules.renewed_by(plain_path.as_deref().unwrap_or(path)));
        }
        Some(fate)
    }

    fn in_place() -> Self {
        Self {
            action: Action::Changed,
            own_action: Action::Changed,
            is_serverless: false,
            generated: BTreeSet::new(),
            changed_properties: BTreeSet::new(),
            renewed: BTreeSet::new(),
            changed_outputs: None,
        }
    }

    /// That of a nested stack which is updated, where `own` is what its own differences do.
    pub(in crate::diff) fn with_outputs(own: Option<Self>, changed: BTreeSet<Text>) -> Self {
        Self { changed_outputs: Some(changed), ..own.unwrap_or_else(Self::in_place) }
    }

    pub(super) fn changes(&self, property: &str) -> bool {
        self.changed_properties.contains(property) || self.changed_properties.contains("Properties")
    }

    /// What happens to the thing that `reference` names, if that may give it another value. `id` is this resource's.
    pub(super) fn seen_through(&self, reference: &ResourceUse, id: &str) -> Option<Action> {
        // SAM lets `Worker.Alias` name what it generates, and the logical IDs of those start with the resource's.
        let suffix = reference.name.get(id.len()..).unwrap_or_default();
        if self.own_action.is_destructive() {
            return Some(if reference.target() == id { self.own_action } else { Action::MayBeReplaced });
        }
        let attribute = reference.attribute.as_ref();
        let names = [suffix, attribute.and_then(Term::as_text).unwrap_or_default()];
        let mut names = names.into_iter().filter(|name| self.is_serverless && !["", "Arn"].contains(name));
        if names.clone().any(|name| self.generated.iter().any(|kind| name.contains(kind))) {
            return Some(Action::MayBeReplaced);
        }
        // SAM makes a new one of these for new content.
        let is_renewed = names.any(|name| name.contains("Version") || name.contains("Deployment"));
        let is_reached =
            is_renewed && !self.changed_properties.is_empty() || suffix.is_empty() && self.reaches(attribute);
        is_reached.then_some(Action::Changed)
    }

    /// Whether an attribute may change though its resource stays. No schema says, so mostly this goes by its name.
    fn reaches(&self, attribute: Option<&Term>) -> bool {
        if let (Some(changed), Some(attribute)) = (&self.changed_outputs, attribute) {
            let is_changed = |name: &str| name.strip_prefix("Outputs.").is_some_and(|output| changed.contains(output));
            return attribute.as_text().map_or(!changed.is_empty(), is_changed);
        }
        let Some(attribute) = attribute.filter(|_| !self.changed_properties.is_empty()) else { return false };
        attribute.as_text().is_none_or(|name| {
            let mut endings = name.split('.').flat_map(|part| part.char_indices().map(|(start, _)| &part[start..]));
            name.starts_with("Outputs")
                || name.contains("Version")
                || self.renewed.contains(name)
                || endings.any(|ending| self.changed_properties.contains(ending))
        })
    }
}
