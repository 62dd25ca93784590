//! Values that a stack keeps in SSM or Secrets Manager, and the places that read them back from there.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::budget::ComparisonBudget;
use super::evaluator::concatenate;
use super::term::Term;
use super::{Entries, StackEntry};
use crate::tree::node::Text;

pub(crate) const OPENING: &str = "{{resolve:";
pub(crate) const CLOSING: &str = "}}";
/// Those that give an SSM parameter or a secret its value.
pub(crate) const VALUE_PROPERTIES: [&str; 3] = ["Value", "SecretString", "GenerateSecretString"];

const SSM: &str = "ssm";
const SECRETS_MANAGER: &str = "secretsmanager";

pub(crate) struct StoredValues {
    /// Each resource that keeps a value, by its service and by each name that it has there.
    ids: HashMap<(&'static str, Term), Text>,
    /// The name in SSM that each parameter of an SSM type is given.
    ssm_names: BTreeMap<Text, Text>,
}

pub(crate) struct StoredRead<'s> {
    pub id: &'s Text,
    /// The one field that is read of a secret which is JSON.
    field: Option<Text>,
}

impl StoredValues {
    pub(super) fn of(resources: &Entries, ssm_names: &BTreeMap<Text, Text>) -> Self {
        let mut ids = HashMap::default();
        for (id, resource) in resources {
            let service = match resource.resource_type() {
                "AWS::SSM::Parameter" => SSM,
                "AWS::SecretsManager::Secret" => SECRETS_MANAGER,
                _ => continue,
            };
            let own = [None, Some("Id"), Some("Arn")].map(|attribute| Term::reference(id, attribute.map(Term::text)));
            let custom = resource.get("Properties").and_then(|properties| properties.get("Name")).cloned();
            ids.extend(own.into_iter().chain(custom).map(|name| ((service, name), id.clone())));
        }
        Self { ids, ssm_names: ssm_names.clone() }
    }

    /// The resources that keep a value, some more than once.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &Text> {
        self.ids.values()
    }

    /// What is read anywhere within `value`, by a dynamic reference or by a parameter of an SSM type.
    pub(crate) fn read_by(&self, value: &Term) -> Vec<StoredRead<'_>> {
        let mut reads = Vec::new();
        if self.ids.is_empty() {
            return reads;
        }
        value.walk(&mut |term| match term {
            Term::Parameter(used) => {
                let id = self.ssm_names.get(&used.name).and_then(|name| self.ids.get(&(SSM, Term::text(name))));
                reads.extend(id.map(|id| StoredRead { id, field: None }));
            }
            _ => reads.extend(dynamic_references(term).iter().filter_map(|reference| self.read(reference))),
        });
        reads
    }

    fn read(&self, reference: &Term) -> Option<StoredRead<'_>> {
        let segments = segments(reference);
        let (service, name, rest) = match segments.get(1..)? {
            // An ARN has colons of its own, and ends in the name.
            [service, arn, _, _, _, _, _, name, rest @ ..] if arn.as_text() == Some("arn") => (service, name, rest),
            [service, name, rest @ ..] => (service, name, rest),
            _ => return None,
        };
        let service = [SSM, SECRETS_MANAGER].into_iter().find(|known| service.as_text() == Some(known))?;
        // One version of a parameter never changes.
        if service == SSM && !rest.is_empty() {
            return None;
        }
        let field = rest.get(1).and_then(Term::as_text).filter(|field| !field.is_empty()).map(Text::from);
        Some(StoredRead { id: self.ids.get(&(service, name.clone()))?, field })
    }
}

impl StoredRead<'_> {
    /// Whether only one field of the secret is read, and both sides write that alike.
    pub(crate) fn keeps_field(&self, pair: [&StackEntry; 2], budget: &ComparisonBudget) -> bool {
        let written = |side: usize| {
            let (field, properties) = (self.field.as_deref()?, pair[side].get("Properties")?);
            let json = match properties.get("GenerateSecretString") {
                Some(recipe) if recipe.get("GenerateStringKey")?.as_text()? == field => return None,
                Some(recipe) => recipe.get("SecretStringTemplate")?,
                None => properties.get("SecretString")?,
            };
            // A part that is not known stands in the text as a number. Only a parameter's is the same on both sides.
            let spelled = |part: &Term| match part {
                Term::Text(text) => text.to_string(),
                Term::Parameter(_) => FixedState::default().hash_one(part).to_string(),
                _ => side.to_string(),
            };
            let text = budget.make(json.size()).then(|| String::from_iter(json.parts().iter().map(spelled)))?;
            serde_json::from_str::<serde_json::Value>(&text).ok()?.get(field).cloned()
        };
        written(0).is_some_and(|old| Some(old) == written(1))
    }
}

/// Each `{{resolve:…}}` that `term` itself is or holds, without those inside its functions.
pub(crate) fn dynamic_references(term: &Term) -> Vec<Term> {
    // A reference may have holes, as in `{{resolve:ssm:/${Stage}/image}}`, and so run over several parts.
    let (mut found, mut open): (_, Option<Vec<Term>>) = (Vec::new(), None);
    for part in term.parts() {
        let Some(mut rest) = part.as_text() else {
            open.iter_mut().for_each(|parts| parts.push(part.clone()));
            continue;
        };
        loop {
            if open.is_none() {
                let Some(start) = rest.find(OPENING) else { break };
                rest = &rest[start..];
            }
            let mut parts = open.take().unwrap_or_default();
            let end = rest.find(CLOSING).map(|at| at + CLOSING.len());
            parts.push(Term::text(&rest[..end.unwrap_or(rest.len())]));
            let Some(end) = end else {
                open = Some(parts);
                break;
            };
            found.push(concatenate(&parts));
            rest = &rest[end..];
        }
    }
    found
}

/// What stands between the colons of a dynamic reference.
fn segments(reference: &Term) -> Vec<Term> {
    let (mut segments, mut parts) = (Vec::new(), Vec::new());
    for part in reference.parts() {
        let Some(text) = part.as_text() else {
            parts.push(part.clone());
            continue;
        };
        for (position, piece) in text.strip_suffix(CLOSING).unwrap_or(text).split(':').enumerate() {
            if position > 0 {
                segments.push(concatenate(&std::mem::take(&mut parts)));
            }
            parts.push(Term::text(piece));
        }
    }
    segments.push(concatenate(&parts));
    segments
}
