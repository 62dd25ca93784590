//! The report for scripts. `docs/diff.md` describes its fields, which may be added to but not changed.

use super::stakes::failure;
use crate::diff::gate::verdict::{GateObjection, GateVerdict};
use crate::diff::gate::{ComparedDeployment, ComparedFile};
use crate::diff::instances::ModuleInstance;
use crate::diff::mapped::MappedChange;
use crate::diff::moves::Move;
use crate::diff::other_values::{OtherValues, ValueChoice};
use crate::diff::outputs::OutputChange;
use crate::diff::outside::OutsideValue;
use crate::diff::resource::ResourceChange;
use crate::diff::resource::advice::RenameAdvice;
use crate::diff::resource::difference::DifferenceKind;
use crate::diff::value::node;
use crate::diff::{Action, Difference, Report};
use crate::stack::proof::Discrepancy;
use crate::tree::node::{Node, Text};
use crate::tree::path::Step;

pub(super) fn document(deployments: &[ComparedDeployment], gate: &[GateVerdict]) -> Node {
    let fields = |(index, one): (usize, &ComparedDeployment)| {
        let name = one.name.iter().map(|name| ("name", Node::string(name)));
        Node::object(name.chain(templates(&one.files)).chain(gate.get(index).into_iter().flat_map(verdict)))
    };
    if let [only @ ComparedDeployment { name: None, .. }] = deployments {
        return fields((0, only));
    }
    let passes = (!gate.is_empty()).then(|| ("passes", Node::boolean(gate.iter().all(GateVerdict::passes))));
    let environments = ("environments", Node::list(deployments.iter().enumerate().map(fields)));
    let files = Vec::from_iter(deployments.iter().flat_map(|one| &one.files));
    Node::object(totals(&files).into_iter().chain(passes).chain([environments]))
}

fn totals(files: &[&ComparedFile]) -> [(&'static str, Node); 2] {
    [
        ("unchanged", Node::boolean(files.iter().all(|file| file.report.is_unchanged()))),
        ("destructive", Node::boolean(files.iter().any(|file| file.report.is_destructive()))),
    ]
}

fn templates(files: &[ComparedFile]) -> Vec<(&'static str, Node)> {
    if let [ComparedFile { name: None, report: only, .. }] = files {
        return report(only);
    }
    let template = |file: &ComparedFile| {
        Node::object(file.name.iter().map(|name| ("file", Node::string(name))).chain(report(&file.report)))
    };
    totals(&Vec::from_iter(files)).into_iter().chain([("templates", Node::list(files.iter().map(template)))]).collect()
}

fn verdict(verdict: &GateVerdict) -> [(&'static str, Node); 2] {
    let objection = |GateObjection { file, finding, cases }: &GateObjection| {
        object([
            ("file", file.map(Node::string)),
            ("name", finding.name.as_ref().map(Node::string)),
            ("level", Some(Node::string(finding.level.name()))),
            ("reason", Some(Node::string(finding.reason))),
            ("withOtherValues", Some(Node::boolean(!cases.is_empty()))),
        ])
    };
    [("passes", Node::boolean(verdict.passes())), ("failsOn", Node::list(verdict.refused.iter().map(objection)))]
}

fn values(choices: &[(Text, ValueChoice)]) -> Node {
    Node::object(choices.iter().filter_map(|(name, choice)| match choice {
        ValueChoice::Value(value) => Some((name, Node::string(value))),
        ValueChoice::NewDefault | ValueChoice::Kept => None,
    }))
}

fn other_values(other: &OtherValues) -> Node {
    let defaulted = other.case.values.iter().filter(|(_, choice)| *choice == ValueChoice::NewDefault);
    let case = [
        ("values", values(&other.case.values)),
        ("newDefaults", Node::list(defaulted.map(|(name, _)| Node::string(name)))),
        ("dependsOn", Node::list(other.case.unnamed.iter().map(Node::string))),
    ];
    let is_kept =
        |(key, _): &(&str, Node)| ["destructive", "resources", "outputs", "exports", "cannotTell"].contains(key);
    Node::object(case.into_iter().chain(report(&other.report).into_iter().filter(is_kept)))
}

fn report(report: &Report) -> Vec<(&'static str, Node)> {
    let names = |names: &[Text]| Node::list(names.iter().map(Node::string));
    let proofs = || report.proof.iter().filter(|_| report.is_unchanged());
    let discrepancy = |Discrepancy { section, id }: &Discrepancy| {
        object([("section", Some(Node::string(section))), ("id", id.as_ref().map(Node::string))])
    };
    let outside =
        |value: &OutsideValue| Node::object([("source", node(&value.source)), ("replaces", names(&value.replaces))]);
    let resources = report.resources.iter().map(|change| resource(change, report.nested.get(&change.id)));
    vec![
        ("unchanged", Node::boolean(report.is_unchanged())),
        ("destructive", Node::boolean(report.is_destructive())),
        ("equivalent", Node::boolean(report.is_equivalent())),
        ("equivalentGiven", Node::list(proofs().flat_map(|proof| proof.given.names()).map(Node::string))),
        ("differsForOtherValues", Node::list(proofs().flat_map(|proof| &proof.differing).map(discrepancy))),
        ("resources", Node::list(resources)),
        ("outputs", Node::list(report.outputs.iter().map(|change| output("id", change)))),
        ("exports", Node::list(report.exports.iter().map(|change| output("name", change)))),
        ("cannotTell", Node::list(report.doubts.iter().map(|doubt| Node::string(&doubt.cause)))),
        ("changedParameters", names(&report.changed_parameters)),
        ("assumedParameters", names(&report.assumed_parameters)),
        ("defaultedParameters", names(&report.defaulted_parameters)),
        ("overriddenDefaults", names(&report.overridden_defaults)),
        ("outsideValues", Node::list(report.outside_values.iter().map(outside))),
        ("outsideValuesCut", Node::boolean(report.are_outside_values_cut)),
        ("lostCharacters", names(&report.lost_characters)),
        ("otherValues", Node::list(report.other_values.iter().map(other_values))),
        ("chosenValues", values(&report.leading_values)),
        ("allowedMacros", Node::list(report.allowed_macros.iter().map(Node::string))),
        ("foundByEnding", report.found_by_ending.as_ref().map_or(Node::NULL, Node::string)),
    ]
}

/// An object of the fields that have a value.
fn object<const N: usize>(fields: [(&str, Option<Node>); N]) -> Node {
    Node::object(fields.into_iter().filter_map(|(key, value)| Some((key, value?))))
}

fn action(action: Action) -> Option<Node> {
    Some(Node::string(action.words().replace(' ', "-")))
}

fn resource(change: &ResourceChange, child: Option<&Report>) -> Node {
    let stateful = change.policies.as_ref().map(|policies| {
        Node::object([
            ("deletionPolicy", node(&policies.deletion)),
            ("updateReplacePolicy", node(&policies.update_replace)),
        ])
    });
    let rename = change.rename.as_ref();
    let (map_option, logical_ids) = match rename.map(|rename| &rename.advice) {
        Some(RenameAdvice::MapOption(line)) => (Some(line), None),
        Some(RenameAdvice::LogicalIds(line)) => (None, Some(line)),
        _ => (None, None),
    };
    object([
        ("id", Some(Node::string(&change.id))),
        ("type", Some(Node::string(&change.resource_type))),
        ("action", action(change.action)),
        ("newId", rename.map(|rename| Node::string(&rename.new_id))),
        ("key", rename.and_then(|rename| rename.key.as_ref()).map(Node::string)),
        ("mapOption", map_option.map(Node::string)),
        ("logicalIds", logical_ids.map(Node::string)),
        ("instance", change.instance.as_ref().map(instance)),
        ("moved", change.moved.as_ref().map(moved)),
        ("switchedOff", change.is_switched_off.then(|| Node::boolean(true))),
        ("condition", change.condition.as_ref().map(node)),
        ("stateful", stateful),
        ("typeUnknown", change.policies.iter().any(|policies| policies.is_type_unknown).then(|| Node::boolean(true))),
        ("losesData", change.loss.map(Node::string)),
        ("revision", change.is_revised.then(|| Node::boolean(true))),
        ("willFail", failure(change).map(Node::string)),
        ("differences", Some(Node::list(change.differences.iter().map(difference)))),
        ("nested", child.map(|child| Node::object(report(child)))),
    ])
}

fn output(name_field: &str, change: &OutputChange) -> Node {
    object([
        (name_field, Some(node(&change.name))),
        ("action", action(change.action)),
        ("differences", Some(Node::list(change.differences.iter().map(difference)))),
    ])
}

fn difference(difference: &Difference) -> Node {
    let path = difference.path.0.iter().map(|step| match step {
        Step::Key(key) => Node::string(key),
        Step::Index(index) => Node::number(index.to_string()),
    });
    let kind = match difference.kind {
        DifferenceKind::Value => None,
        DifferenceKind::Order | DifferenceKind::Sequence => Some("order"),
        DifferenceKind::Stored => Some("stored"),
        DifferenceKind::Spelling => Some("spelling"),
        DifferenceKind::Snippet => Some("snippet"),
    };
    let [old, new] = difference.values.each_ref().map(|value| value.as_ref().map(node));
    object([
        ("path", Some(Node::list(path))),
        ("old", old),
        ("new", new),
        ("source", difference.source.as_ref().map(|(id, _)| Node::string(id))),
        ("certain", Some(Node::boolean(difference.is_certain))),
        ("effect", action(difference.effect)),
        ("mappings", (!difference.mapped.is_empty()).then(|| Node::list(difference.mapped.iter().map(mapped)))),
        ("kind", kind.map(Node::string)),
        ("generated", difference.generated.as_ref().map(|types| Node::list(types.iter().copied().map(Node::string)))),
    ])
}

fn mapped(change: &MappedChange) -> Node {
    let [old, new] = change.values.each_ref().map(|value| value.as_ref().map(node));
    object([("keys", Some(Node::list(change.keys.iter().map(Node::string)))), ("old", old), ("new", new)])
}

fn moved(end: &Move) -> Node {
    object([
        ("file", end.file.as_ref().map(Node::string)),
        ("id", Some(Node::string(&end.id))),
        ("takenName", end.taken_name.as_ref().map(|taken| node(&taken.name))),
    ])
}

fn instance(ModuleInstance { ids, module }: &ModuleInstance) -> Node {
    Node::object([("path", Node::list(ids.iter().map(Node::string))), ("module", Node::string(module))])
}
