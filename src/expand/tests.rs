//! Origins: every part of an output names a place in its source, and that place holds what was written there.

use std::fs;

use foldhash::HashMap;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::{Expansion, expand, expand_with_origins};
use crate::aws::inputs::Inputs;
use crate::syntax::Section;
use crate::tree::node::{Node, NodeId};
use crate::tree::path::{Path, Step};
use crate::tree::template::Template;

fn inputs() -> Inputs {
    Inputs::default().region("eu-west-1").account("111122223333").no_pin()
}

/// Every node under `root`, each before its children.
fn walk(root: &Node) -> Vec<(Path, &Node)> {
    let mut found = vec![(Path::default(), root)];
    let mut next = 0;
    while let Some((path, node)) = found.get(next).cloned() {
        found.extend(node.children().map(|(step, child)| (Path([&path.0[..], &[step]].concat()), child)));
        next += 1;
    }
    found
}

/// The resource or family that `path` is in.
fn resource_of(path: &Path) -> Option<&str> {
    match &path.0[..] {
        [Step::Key(section), Step::Key(key), ..] if section == "Resources" => Some(key.trim_start_matches("Fn::Map::")),
        _ => None,
    }
}

/// What is wrong with the origins of an expansion.
fn flaws(source: &Template, expansion: &Expansion) -> Vec<String> {
    let written: HashMap<NodeId, _> = walk(&source.root).into_iter().map(|found| (found.1.id(), found)).collect();
    let mut flaws = Vec::new();
    for (path, node) in walk(&expansion.template.root) {
        let origin = expansion.origin(&path);
        let (Some((place, _)), Some((held_at, held))) =
            (written.get(&origin.source), written.get(&origin.value_from.unwrap_or(origin.source)))
        else {
            flaws.push(format!("{path} has an origin outside the source"));
            continue;
        };
        // A resource is blamed on its own entry, or on its family's, and never on a neighbour.
        if let Some(id) = resource_of(&path)
            && let Some(instance) = expansion.instances(Section::Resources, id).last()
        {
            let entry = origin.member.map_or(&instance.inner_id, |member| &member.family);
            if !place.to_string().contains(&format!("Modules.{}.Resources.{entry}", instance.module)) {
                flaws.push(format!("{path} is said to be written at {place}"));
            }
        } else if let Some(id) = resource_of(&path) {
            let entry = origin.member.map_or(id, |member| &member.family);
            if resource_of(place) != Some(entry) {
                flaws.push(format!("{path} is said to be written at {place}"));
            }
        }
        // The generated templates mark each plain text, so that a copy shows which one it is of.
        if let Some(text) = node.as_str().filter(|text| text.starts_with('#'))
            && held.as_str() != Some(text)
        {
            flaws.push(format!("{path} is {text}, which is not at {held_at}"));
        }
    }
    flaws
}

fn yaml_files(folder: &str) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "yaml"));
    paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

/// A document of `tests/cases` as a template and its inputs. `tests/cases.rs` describes `Case` and `Probe`.
fn case(document: &Node) -> (Template, Inputs) {
    let setting = |name| document.get("Case").and_then(|case| case.get(name));
    let fields = |node: Option<&Node>| node.and_then(Node::fields).unwrap_or_default().to_vec();
    let mut resources = fields(document.get("Resources"));
    if let Some(properties) = document.get("Probe") {
        let kind = setting("type").cloned().unwrap_or_else(|| Node::string("Custom::Probe"));
        resources.push(("Probe".into(), Node::object([("Type", kind), ("Properties", properties.clone())])));
    }
    let mut sections = fields(Some(document));
    sections.retain(|(name, _)| !["Case", "Probe", "Resources"].contains(&name.as_str()));
    sections.push(("Resources".into(), Node::object(resources)));
    let inputs = Inputs { parameters: fields(setting("parameters")).into_iter().collect(), ..inputs() };
    (Template::assembled(Node::object(sections)).with_unique_ids(), inputs)
}

#[test]
fn every_path_of_the_cases_and_examples_has_an_origin_in_its_source() {
    let (mut expanded, mut found) = (0, Vec::new());
    let folders = ["tests/cases", "examples", "examples/sam-workers"];
    // The cases of limits are slow by design, and nearly all are refused.
    for (file, text) in folders.into_iter().flat_map(yaml_files).filter(|(file, _)| !file.ends_with("limits.yaml")) {
        for document in text.split("\n---\n").filter_map(|document| Template::from_yaml(document).ok()) {
            let (template, inputs) = case(&document.root);
            let Ok(expansion) = expand_with_origins(&template, &inputs) else { continue };
            expanded += 1;
            let name = document.root.get("Case").and_then(|case| case.get("name")?.as_str()).unwrap_or_default();
            found.extend(flaws(&template, &expansion).iter().map(|flaw| format!("{file} ({name}): {flaw}")));
        }
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
    assert!(expanded > 200, "only {expanded} templates expanded");
}

/// A list in the body of a family over `row`. Each `#` is numbered later.
fn lists() -> impl Strategy<Value = Value> {
    let items = select(vec![
        json!("#"),
        json!({"Key": "#", "Values": ["#"]}),
        json!({"Ref": "Text"}),
        json!({"Ref": "SameText"}),
        json!({"Fn::GetAtt": "row.Cell"}),
        json!({"Fn::GetAtt": "Record.Inner.Field"}),
        json!({"Fn::Select": [1, {"Ref": "Texts"}]}),
        json!({"Fn::Sub": "${AWS::StackName}-${row::Key}"}),
        json!({"Fn::Merge": [{"Ref": "Record"}, {"More": "#"}]}),
        json!({"Ref": "AWS::NoValue"}),
    ]);
    let leaf = prop_oneof![
        3 => vec(items, 0..4).prop_map(Value::from),
        2 => select(vec![
            json!({"Ref": "Texts"}),
            json!({"Ref": "Names"}),
            json!({"Ref": "Topic.*"}),
            json!({"Fn::GetAtt": "row.Cells"}),
            json!({"Fn::Range": 2}),
        ]),
    ];
    leaf.prop_recursive(3, 12, 2, |list| {
        let two = || (list.clone(), list.clone());
        prop_oneof![
            two().prop_map(|(first, second)| json!({"Fn::Concat": [first, second]})),
            two().prop_map(|(yes, no)| json!(["#", {"Fn::If": ["Live", yes, no]}])),
            two().prop_map(|(yes, no)| json!({"Fn::If": [{"Fn::Equals": [{"Ref": "row::Key"}, "a"]}, yes, no]})),
            list.prop_map(|items| json!({"Fn::Map": [{"Item": {"Ref": "x"}, "Own": "#"}, {"x": items}]})),
        ]
    })
}

fn generated(list: &Value) -> Template {
    let row = json!({"Cell": "#", "Cells": ["#", "#"]});
    let template = json!({
        "Parameters": {"Names": {"Type": "CommaDelimitedList", "Default": "n1,n2"}},
        "Locals": {
            "Text": "#",
            "SameText": {"Ref": "Text"},
            "Texts": ["#", "#"],
            "Record": {"Inner": {"Field": "#"}},
            "Rows": {"a": row, "b": row},
        },
        "Conditions": {"Live": {"Fn::Equals": [{"Ref": "AWS::Region"}, "eu-west-1"]}},
        "Resources": {
            "Topic": {"Map": {"name": {"Ref": "Names"}}, "Condition": "Live", "Type": "AWS::SNS::Topic"},
            "Probe": {"Map": {"row": {"Ref": "Rows"}}, "Type": "Custom::Probe", "Properties": {"List": list}},
        },
    });
    let text = template.to_string();
    let numbered = text.split_inclusive('#').enumerate().map(|(index, part)| part.replace('#', &format!("#{index}")));
    Template::from_json(&numbered.collect::<String>()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_path_of_a_generated_template_has_an_origin_in_its_source(list in lists()) {
        let template = generated(&list);
        let expansion = expand_with_origins(&template, &inputs());
        prop_assume!(expansion.is_ok());
        let expansion = expansion.unwrap();
        prop_assert_eq!(flaws(&template, &expansion), [""; 0]);
        prop_assert_eq!(&expansion.template.root, &expand(&template, &inputs()).unwrap().template.root);
    }
}

#[test]
fn a_substituted_value_names_its_cell_or_local_and_its_member() {
    let template = Template::from_yaml(
        "
        Locals:
          Retention: 60
          Queues:
            orders: {Timeout: 30, Tags: [{Key: team, Value: shop}]}
            refunds: {Timeout: 90, Tags: []}
        Resources:
          Queue:
            Map: {queue: !Ref Queues}
            Type: Custom::Queue
            Properties:
              Timeout: !GetAtt queue.Timeout
              Period: !Ref Retention
              Delay: 5
              Tags: !GetAtt queue.Tags
          Topic: {Type: AWS::SNS::Topic, Properties: {DisplayName: !GetAtt Queues.refunds.Timeout}}
          Merged: {Type: Custom::Probe, Properties: {Fn::Merge: [!GetAtt Queues.orders, {Own: 1}]}}
        ",
    )
    .unwrap();
    let expansion = expand_with_origins(&template, &inputs()).unwrap();
    let places: HashMap<_, _> = walk(&template.root).iter().map(|(path, node)| (node.id(), path.to_string())).collect();
    let outputs = walk(&expansion.template.root);
    let origin = |output: &str| {
        let (path, _) = outputs.iter().find(|(path, _)| path.to_string() == format!("Resources.{output}")).unwrap();
        let origin = expansion.origin(path);
        let value = origin.value_from.map(|id| format!(" = {}", places[&id])).unwrap_or_default();
        let member = origin.member.map(|member| format!(" for {}.{}", member.family, member.key)).unwrap_or_default();
        format!("{}{value}{member}", places[&origin.source].trim_start_matches("Resources."))
    };
    for (output, expected) in [
        ("QueueRefunds", "Queue for Queue.refunds"),
        ("QueueRefunds.Properties.Delay", "Queue.Properties.Delay for Queue.refunds"),
        ("QueueOrders.Properties.Timeout", "Queue.Properties.Timeout = Locals.Queues.orders.Timeout for Queue.orders"),
        (
            "QueueRefunds.Properties.Timeout",
            "Queue.Properties.Timeout = Locals.Queues.refunds.Timeout for Queue.refunds",
        ),
        ("QueueOrders.Properties.Period", "Queue.Properties.Period = Locals.Retention for Queue.orders"),
        (
            "QueueOrders.Properties.Tags[0].Key",
            "Queue.Properties.Tags = Locals.Queues.orders.Tags[0].Key for Queue.orders",
        ),
        ("Topic.Properties.DisplayName", "Topic.Properties.DisplayName = Locals.Queues.refunds.Timeout"),
        ("Merged.Properties.Timeout", "Merged.Properties = Locals.Queues.orders.Timeout"),
        ("Merged.Properties.Own", "Merged.Properties.Fn::Merge[1].Own"),
    ] {
        assert_eq!(origin(output), expected);
    }
}
