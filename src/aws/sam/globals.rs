//! SAM's first steps: it adds the APIs that events imply and a table's default key, and merges `Globals` into each resource.

use std::collections::BTreeSet;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::generated::{IMPLICIT_APIS, ImplicitApi};
use super::{FUNCTION, PREFIX};
use crate::aws::entry::type_of;
use crate::aws::function::{FUNCTION_PREFIX, Function};
use crate::tree::node::{Node, Text};

/// The template with no `Globals`, unless that has something which SAM would not merge. `charge` is shown what each
/// resource takes from it, and may refuse.
pub(crate) fn apply<E>(root: &Node, charge: impl Fn(&Node) -> Result<(), E>) -> Result<Node, E> {
    let (Some(sections), Some(written)) = (root.fields(), root.get("Resources").and_then(Node::fields)) else {
        return Ok(root.clone());
    };
    let mut resources: IndexMap<_, _> = written.iter().cloned().collect();
    for (id, api) in IMPLICIT_APIS.iter().filter_map(|api| implicit_api(api, written)) {
        resources.entry(id).or_insert(api);
    }
    let globals = root.get("Globals").and_then(plain_fields).filter(|globals| {
        globals.iter().all(|(name, shared)| !name.starts_with(FUNCTION_PREFIX) && plain_fields(shared).is_some())
    });
    let by_type: HashMap<_, _> =
        globals.unwrap_or_default().iter().map(|(name, shared)| (name.as_str(), shared)).collect();
    for resource in resources.values_mut() {
        if let Some(shared) = type_of(resource).strip_prefix(PREFIX).and_then(|name| by_type.get(name)) {
            charge(shared)?;
            *resource = with_globals(resource, shared);
        }
        if type_of(resource) == "AWS::Serverless::SimpleTable" {
            let key = Node::object([("Name", Node::string("id")), ("Type", Node::string("String"))]);
            *resource = with_defaults(resource, &Node::object([("PrimaryKey", key)]));
        }
    }
    let resources = Node::object(resources);
    let kept = sections.iter().filter(|(name, _)| name != "Globals" || globals.is_none());
    Ok(Node::object(kept.map(|(name, section)| (name, if name == "Resources" { &resources } else { section }.clone()))))
}

/// The fields of an object that SAM does not take for a function.
fn plain_fields(node: &Node) -> Option<&[(Text, Node)]> {
    let is_function = node.as_function().is_some() || Function::Condition.argument_in(node).is_some();
    node.fields().filter(|_| !is_function)
}

fn implicit_api(api: &ImplicitApi, resources: &[(Text, Node)]) -> Option<(Text, Node)> {
    let users = resources.iter().map(|(_, resource)| resource).filter(|resource| api.is_used_by(resource));
    let mut conditions: BTreeSet<_> = users.map(|user| user.get("Condition").and_then(Node::as_str)).collect();
    // Under several conditions it exists if any holds. It is then taken to exist, so that no change to it is missed.
    let condition = conditions.pop_first()?.filter(|_| conditions.is_empty());
    let own = [("Type", Node::string(api.resource_type))].into_iter();
    Some((api.id.into(), Node::object(own.chain(condition.map(|name| ("Condition", Node::string(name)))))))
}

fn with_globals(resource: &Node, shared: &Node) -> Node {
    let mut attributes: IndexMap<_, _> = resource.fields().unwrap_or_default().iter().cloned().collect();
    let ignored = attributes.shift_remove("IgnoreGlobals").unwrap_or(Node::NULL);
    let names: BTreeSet<_> = ignored.items().unwrap_or_default().iter().filter_map(Node::as_str).collect();
    let applies = |name: &str| ignored.as_str() != Some("*") && !names.contains(name);
    let shared = Node::object(shared.fields().unwrap_or_default().iter().filter(|(name, _)| applies(name)).cloned());
    with_defaults(&Node::object(attributes), &shared)
}

fn with_defaults(resource: &Node, defaults: &Node) -> Node {
    let mut attributes: IndexMap<_, _> = resource.fields().unwrap_or_default().iter().cloned().collect();
    let own = resource.get("Properties").filter(|own| !own.is_null());
    let mut path = vec![type_of(resource)];
    let properties = own.map_or_else(|| defaults.clone(), |own| merged(defaults, own, &mut path));
    attributes.insert("Properties".into(), properties);
    Node::object(attributes)
}

/// Objects are merged and lists joined. Anything else, a function above all, hides the shared value.
/// `path` is the resource's type and then the keys that lead here.
fn merged<'n>(shared: &Node, own: &'n Node, path: &mut Vec<&'n str>) -> Node {
    const PROVIDER: &str = "AWS::Serverless::CapacityProvider";
    if matches!(path[..], [FUNCTION, "Architectures"] | [PROVIDER, "InstanceRequirements", "Architectures"]) {
        return own.clone();
    }
    if let (Some(shared), Some(own)) = (shared.items(), own.items()) {
        return Node::list(shared.iter().chain(own).cloned());
    }
    let (Some(shared), Some(own)) = (plain_fields(shared), plain_fields(own)) else { return own.clone() };
    let mut fields: IndexMap<_, _> = shared.iter().cloned().collect();
    if path[..] == [PROVIDER, "ManagedResourceTags"] && !own.is_empty() {
        let own_keys: BTreeSet<_> = own.iter().map(|(key, _)| key).collect();
        fields.retain(|key, _| own_keys.contains(key));
    }
    for (key, value) in own {
        path.push(key);
        let value = fields.get(key).map_or_else(|| value.clone(), |shared| merged(shared, value, path));
        path.pop();
        fields.insert(key.clone(), value);
    }
    Node::object(fields)
}
