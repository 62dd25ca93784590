//! The `LogicalIds` with which an instance of a module would keep the IDs that its resources had.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use super::ResourceChange;
use super::advice::{RenameAdvice, call, choice, flow, naming};
use crate::aws::function::Function;
use crate::diff::renames::OldIds;
use crate::emit::origin::EnclosingInstance;
use crate::expand::Expansion;
use crate::model::Model;
use crate::stack::Stack;
use crate::stack::budget::ComparisonBudget;
use crate::syntax::{Bindings, Section};
use crate::tree::node::{Node, Text};
use crate::tree::template::Template;

const ATTRIBUTE: &str = "LogicalIds";

/// A resource of an instance.
struct InstanceResource<'e> {
    instance: &'e EnclosingInstance,
    id: &'e Text,
    /// Nothing if it is new, and so may have any.
    old_id: Option<&'e Text>,
}

/// Gives one line for each instance, or family of them, that has a renamed resource. `source` and `expansion` are the
/// new side's.
pub(in crate::diff) fn advise(
    changes: &mut [ResourceChange],
    old_ids: &OldIds,
    [old, new]: [&Stack; 2],
    source: &Template,
    expansion: &Expansion,
    budget: &ComparisonBudget,
) {
    let outermost = |id: &Text| expansion.instances(Section::Resources, id).first();
    if !old_ids.keys().any(|id| outermost(id).is_some()) {
        return;
    }
    let ids = BTreeSet::from_iter(new.resources.keys().chain(new.switched_off.keys()));
    let mut families: BTreeMap<&Text, BTreeMap<&Text, Vec<_>>> = BTreeMap::new();
    for (id, instance) in ids.iter().filter_map(|id| Some((*id, outermost(id)?))) {
        let is_kept = old.resources.contains_key(id) || old.switched_off.contains_key(id);
        let resource = InstanceResource { instance, id, old_id: old_ids.get(id).or(is_kept.then_some(id)) };
        families.entry(&instance.name).or_default().entry(&instance.id).or_default().push(resource);
    }
    let model = LazyCell::new(|| Model::of(source));
    let mut first_of: BTreeMap<&Text, Text> = BTreeMap::new();
    for change in changes {
        let Some(rename) = &mut change.rename else { continue };
        let Some(name) = outermost(&rename.new_id).map(|instance| &instance.name) else { continue };
        rename.family = Some(name.clone());
        if let Some(first) = first_of.get(name) {
            rename.advice = RenameAdvice::AsFor(first.clone());
        } else if let Some(value) = families.get(name).and_then(|members| value(members, &ids, &model.bindings))
            && budget.spend(value.extent().least_bytes)
        {
            rename.advice = RenameAdvice::LogicalIds(format!("{ATTRIBUTE}: {}", flow(&value)));
            first_of.insert(name, change.id.clone());
        }
    }
}

/// For one instance, or for the members of a family, of which those with no renamed resource stay as they are.
fn value(members: &BTreeMap<&Text, Vec<InstanceResource>>, ids: &BTreeSet<&Text>, bindings: &Bindings) -> Option<Node> {
    let some = members.values().next()?;
    let EnclosingInstance { name, node, key, .. } = some.first()?.instance;
    if key.is_none() {
        return Some(of_instance(some, ids));
    }
    let (selector, own_id) = naming(name, bindings)?;
    let has_own_id = node.get("MapOptions").is_some_and(|options| options.get("LogicalId").is_some());
    let is_renamed = |resource: &InstanceResource| resource.old_id.is_some_and(|old_id| old_id != resource.id);
    let choices = members.values().filter(|resources| resources.iter().any(is_renamed)).map(|resources| {
        let instance = resources.first()?.instance;
        let selected = Node::string(if has_own_id { &instance.id } else { instance.key.as_ref()? });
        Some((call(Function::Equals, [selector.clone(), selected]), of_instance(resources, ids)))
    });
    let as_it_is = call(Function::Join, [Node::string(""), Node::list([own_id, Node::string("*")])]);
    Some(choice(choices.collect::<Option<_>>()?, node.get(ATTRIBUTE).cloned().unwrap_or(as_it_is)))
}

/// One pattern if there is one that fits, and gives no new resource an ID that is among `ids`. Otherwise an object.
fn of_instance(resources: &[InstanceResource], ids: &BTreeSet<&Text>) -> Node {
    let kept = || resources.iter().filter_map(|resource| Some((resource.instance, resource.old_id?)));
    let fits = |pattern: &Text| {
        resources.iter().all(|resource| {
            let made = pattern.replace("*", &resource.instance.inner_id);
            resource.old_id.map_or(made == *resource.id || !ids.contains(&made), |old_id| made == *old_id)
        })
    };
    let pattern = kept().next().map(|(instance, old_id)| old_id.replacen(instance.inner_id.as_str(), "*", 1));
    if let Some(pattern) = pattern.filter(|pattern| pattern.contains('*')).filter(fits) {
        return Node::string(pattern);
    }
    let unusual = kept().filter(|(instance, old_id)| **old_id != format!("{}{}", instance.id, instance.inner_id));
    Node::object(unusual.map(|(instance, old_id)| (&instance.inner_id, Node::string(old_id))))
}
