//! The edits that keep each logical ID, when a name that it is made from changes.

use super::{NameChange, Renamable, RenameRefusal};
use crate::aws::function::Function;
use crate::eval::watch::PlannedMember;
use crate::ide::analysis::Analysis;
use crate::ide::edit::RangeEdit;
use crate::model::{Model, Watch};
use crate::syntax::DeclarationKind;
use crate::syntax::bindings::{Declaration, MapDeclaration};
use crate::tree::node::{Node, NodeId};
use crate::tree::wording::Shown;

/// The `Let` that holds the key, in a family that has the option `Key`.
const KEY_LET: &str = "memberKey";

/// `renamed` are the edits that change the name itself.
pub(super) fn kept(
    analysis: &Analysis,
    target: NodeId,
    change: &NameChange,
    renamed: &[RangeEdit],
) -> Result<Vec<RangeEdit>, RenameRefusal> {
    let changed = match change.kind {
        Renamable::Value => Vec::new(),
        Renamable::Instance => return naming_resources(analysis, target, &change.old),
        Renamable::Family => vec![(target, Vec::new())],
        Renamable::Row => changed_ids(analysis, change, renamed),
    };
    let mut edits = Vec::new();
    for (family, exceptions) in changed {
        let bindings = analysis.bindings().holding(family);
        let Some((declared, map)) = bindings.declarations.get(&family).zip(bindings.maps.get(&family)) else {
            continue;
        };
        edits.extend(naming_members(analysis, declared, map, &exceptions).ok_or_else(|| {
            format!("`{}` needs the option `LogicalId`, which cannot be added as it is written", Shown(&declared.name))
        })?);
    }
    Ok(edits)
}

/// Has `LogicalIds` give the IDs that the resources of the instance `old` have now.
fn naming_resources(analysis: &Analysis, instance: NodeId, old: &str) -> Result<Vec<RangeEdit>, RenameRefusal> {
    let (pattern, instance) = (Node::string(format!("{old}*")), analysis.outline().get(instance).map(|one| &one.node));
    let edit = match instance.and_then(|instance| instance.get("LogicalIds")) {
        None => instance.and_then(|instance| analysis.adding(instance, "Type", &[("LogicalIds", pattern)])),
        Some(ids) if ids.fields().is_some() && ids.as_function().is_none() && ids.get("*").is_none() => {
            analysis.adding(ids, "", &[("*", pattern)])
        }
        // It has a pattern of its own.
        Some(_) => return Ok(Vec::new()),
    };
    edit.map(|edit| vec![edit])
        .ok_or_else(|| format!("`{}` needs `LogicalIds`, which cannot be added as it is written", Shown(old)))
}

/// A member whose logical ID would change.
struct ChangedId {
    old: Node,
    new: Node,
    new_key: Node,
}

/// The families whose members would get other IDs.
fn changed_ids(analysis: &Analysis, change: &NameChange, renamed: &[RangeEdit]) -> Vec<(NodeId, Vec<ChangedId>)> {
    let Ok(file) = analysis.after(renamed) else { return Vec::new() };
    let (model, inputs) = (Model::of(&file.template), Vec::from_iter(analysis.trial_inputs()));
    let watch = |inputs| model.watch(inputs, &Watch { node: NodeId::NONE, hole: None });
    let after: Vec<_> = inputs.iter().map(watch).collect();
    let mut changed = Vec::new();
    // Only words have changed, so each node has the ID that it had.
    for (family, (trial, members)) in analysis.members() {
        let is_new = |member: &&PlannedMember| member.family == family && members.iter().all(|old| old.id != member.id);
        let exception = |new: &PlannedMember| {
            let is_gone =
                |old: &&&PlannedMember| after[trial].members.iter().all(|now| now.family != family || now.id != old.id);
            let alike = || members.iter().filter(|old| old.rows == new.rows).filter(is_gone);
            let old = alike().find(|old| old.key.replace(&change.old, change.new) == new.key).or(alike().next())?;
            let [old, new, new_key] = [&old.id, &new.id, &new.key].map(|text| Node::string(text.clone()));
            Some(ChangedId { old, new, new_key })
        };
        // A family in a module is planned once for each instance.
        let mut seen = foldhash::HashSet::default();
        let new_members = after[trial].members.iter().filter(is_new).filter(|member| seen.insert(&member.id));
        let exceptions: Vec<_> = new_members.filter_map(exception).collect();
        changed.extend((!exceptions.is_empty()).then_some((family, exceptions)));
    }
    changed
}

/// Has the option `LogicalId` give the IDs that the members have now.
fn naming_members(
    analysis: &Analysis,
    family: &Declaration,
    map: &MapDeclaration,
    exceptions: &[ChangedId],
) -> Option<Vec<RangeEdit>> {
    let except = |usual: &Node, is_member: &dyn Fn(&ChangedId) -> [Node; 2]| {
        exceptions.iter().rev().fold(usual.clone(), |otherwise, changed| {
            Function::If.node([Function::Equals.node(is_member(changed)), changed.old.clone(), otherwise])
        })
    };
    if let Some(written) = map.option("LogicalId") {
        if exceptions.is_empty() {
            return Some(Vec::new());
        }
        let option = except(written, &|changed| [written.clone(), changed.new.clone()]);
        return Some(vec![analysis.replacing(written.id(), &option)?]);
    }
    let (mut added, mut edits) = (Vec::new(), Vec::new());
    let keyed = match (map.option("Key"), map.option("Let")) {
        (None, _) => {
            let mut declared = analysis.bindings().holding(family.node.id()).declared_by(family.node.id());
            declared.find(|own| own.kind == DeclarationKind::Variable)?.name.as_str()
        }
        (Some(key), None) => {
            added.push(("Let", Node::object([(KEY_LET, as_text(key))])));
            KEY_LET
        }
        (Some(key), Some(lets)) => {
            if lets.get(KEY_LET) != Some(&as_text(key)) {
                edits.push(analysis.adding(lets, "", &[(KEY_LET, as_text(key))])?);
            }
            KEY_LET
        }
    };
    let usual = Function::Sub.node([Node::string(format!("{}${{{keyed}::Id}}", family.name))]);
    let key = Function::Ref.node([Node::string(format!("{keyed}::Key"))]);
    added.push(("LogicalId", except(&usual, &|changed| [key.clone(), changed.new_key.clone()])));
    edits.push(analysis.adding_options(family.node.id(), &added)?);
    Some(edits)
}

/// An expression whose key is its text. That of a `Ref` may be the name of a parameter, or of a row.
fn as_text(key: &Node) -> Node {
    if Function::Sub.argument_in(key).is_some() {
        return key.clone();
    }
    Function::Join.node([Node::string(""), Node::list([key.clone()])])
}
