//! Edits each value of some SAM templates in each of several ways. The verdict on the sources must never be milder than
//! the verdict on what SAM's own translator makes of them.

use assert_cmd::Command;
use serde_json::{Value, json};

use super::resources;
use crate::report;

/// SAM gives these a new logical ID whenever their content changes: that is how it deploys them.
const RENEWED: [&str; 3] = ["AWS::Lambda::Version", "AWS::ApiGateway::Deployment", "AWS::Lambda::LayerVersion"];

fn translated(templates: &[&Value]) -> Vec<Value> {
    let path = std::env::var_os("PATH").unwrap();
    let sam = std::env::split_paths(&path).find_map(|folder| folder.join("sam").canonicalize().ok());
    let python = sam.expect("sam must be on PATH: `make test` puts it there").with_file_name("python");
    let output = Command::new(python)
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/diff/rules/translate.py"))
        .envs([("AWS_DEFAULT_REGION", "eu-west-1"), ("AWS_EC2_METADATA_DISABLED", "true"), ("SAM_CLI_TELEMETRY", "0")])
        .envs([
            ("AWS_ENDPOINT_URL", "http://127.0.0.1:9"),
            ("AWS_ACCESS_KEY_ID", "dummy"),
            ("AWS_SECRET_ACCESS_KEY", "dummy"),
        ])
        .write_stdin(templates.iter().map(|template| format!("{template}\n")).collect::<String>())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

/// The JSON pointer of each value inside `value` that is outside any function.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Object(fields) if !fields.contains_key("Ref") => {
            fields.iter().map(|(key, field)| (format!("{at}/{key}"), field)).collect()
        }
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (format!("{at}/{index}"), item)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(at, child)| [pointers(child, &at), vec![at]].concat()).collect()
}

/// The template with the value at `pointer` left out, changed, and written in two other ways.
fn edits(template: &Value, pointer: &str) -> Vec<Value> {
    let value = template.pointer(pointer).unwrap();
    let with = |new: Value| {
        let mut edited = template.clone();
        *edited.pointer_mut(pointer).unwrap() = new;
        edited
    };
    let mut without = template.clone();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    match without.pointer_mut(parent).unwrap() {
        Value::Array(items) => drop(items.remove(key.parse().unwrap())),
        parent => drop(parent.as_object_mut().unwrap().remove(key)),
    }
    let mut edits = vec![without, with(json!({"Fn::If": ["Always", value, {"Ref": "AWS::NoValue"}]}))];
    let other = match value {
        Value::String(text) => json!(format!("{text}x")),
        Value::Number(number) => json!(number.as_i64().unwrap() + 1),
        Value::Bool(truth) => json!(!truth),
        _ => return edits,
    };
    let mut by_parameter = with(json!({"Ref": "Same"}));
    by_parameter["Parameters"] = json!({"Same": {"Type": "String", "Default": value}});
    edits.extend([with(other), by_parameter]);
    edits
}

fn check(name: &str) {
    let templates: Value = serde_json::from_str(include_str!("translator.json")).unwrap();
    let mut template = templates[name].clone();
    template["Conditions"] = json!({"Always": {"Fn::Equals": ["a", "a"]}, "Never": {"Fn::Equals": ["a", "b"]}});
    let is_for_sam = |pointer: &String| match pointer.split('/').collect::<Vec<_>>()[1..] {
        ["Resources", id, "Properties", _, ..] => {
            template["Resources"][id]["Type"].as_str().unwrap().contains("Serverless")
        }
        ["Globals", _, _, ..] => true,
        _ => false,
    };
    let places = pointers(&template, "").into_iter().filter(is_for_sam);
    let edited: Vec<_> =
        places.flat_map(|at| edits(&template, &at).into_iter().map(move |edit| (at.clone(), edit))).collect();
    let plain = translated(&[&template].into_iter().chain(edited.iter().map(|(_, edit)| edit)).collect::<Vec<_>>());
    assert!(!plain[0].is_null(), "SAM refuses the template");

    let (mut harmless, mut false_alarms, mut harmful) = (0, 0, 0);
    for ((at, edit), plain_edit) in edited.iter().zip(&plain[1..]).filter(|(_, plain)| !plain.is_null()) {
        let truth = report(&plain[0].to_string(), &plain_edit.to_string(), &[]);
        let ours = report(&template.to_string(), &edit.to_string(), &[]);
        let destroys = resources(&truth).iter().any(|change| {
            !["added", "changed"].contains(&change["action"].as_str().unwrap())
                && !RENEWED.contains(&change["type"].as_str().unwrap())
        });
        let is_milder =
            destroys && ours["destructive"] == false || ours["unchanged"] == true && truth["unchanged"] == false;
        assert!(!is_milder, "{at} became {:?}, and SAM makes this of it: {truth:#}", edit.pointer(at));
        harmful += usize::from(destroys);
        harmless += usize::from(!destroys);
        false_alarms += usize::from(!destroys && ours["destructive"] == true);
    }
    println!("{name}: {harmful} harmful edits, and {false_alarms} false alarms in {harmless} harmless ones");
    assert!(harmful > 0 && false_alarms * 4 <= harmless);
}

#[test]
fn a_function_and_its_globals() {
    check("function");
}

#[test]
fn versions_and_what_hangs_on_them() {
    check("versions");
}

#[test]
fn events() {
    check("events");
}

#[test]
fn a_function_that_is_switched_off() {
    check("switched off");
}

#[test]
fn the_other_types() {
    check("others");
}

/// The verdict on the sources, once the translator has shown that the edit is a change.
fn verdict_on_change(resource: Value, edit: impl Fn(&mut Value)) -> Value {
    let old = json!({"Conditions": {"Never": {"Fn::Equals": ["a", "b"]}}, "Resources": {"It": resource}});
    let mut new = old.clone();
    edit(&mut new["Resources"]["It"]["Properties"]);
    let plain = translated(&[&old, &new]);
    assert_eq!(report(&plain[0].to_string(), &plain[1].to_string(), &[])["unchanged"], false);
    report(&old.to_string(), &new.to_string(), &[])["resources"][0]["action"].take()
}

#[test]
fn an_object_that_no_value_empties_is_not_an_empty_one() {
    for (name, field) in [
        ("PointInTimeRecoverySpecification", "PointInTimeRecoveryEnabled"),
        ("ProvisionedThroughput", "ReadCapacityUnits"),
        ("SSESpecification", "SSEEnabled"),
    ] {
        let table = json!({"Type": "AWS::Serverless::SimpleTable", "Properties": {name: {}}});
        let edit = |properties: &mut Value| properties[name][field] = json!({"Ref": "AWS::NoValue"});
        assert_eq!(verdict_on_change(table, edit), "changed", "{name}");
    }
}

#[test]
fn a_web_socket_api_is_deployed_though_it_is_switched_off() {
    let properties = json!({"RouteSelectionExpression": "$request.body.a", "Routes": {"a": {"FunctionArn": "arn:f"}}});
    let api = json!({"Type": "AWS::Serverless::WebSocketApi", "Condition": "Never", "Properties": properties});
    let edit = |properties: &mut Value| properties["RouteSettings"] = json!({"a": {"LoggingLevel": "INFO"}});
    assert_eq!(verdict_on_change(api.clone(), edit), "changed");

    let off = json!({"Conditions": {"Never": {"Fn::Equals": ["a", "b"]}}, "Resources": {"It": api}}).to_string();
    let on = off.replace(r#""b""#, r#""a""#);
    assert_eq!(report(&on, &off, &[])["resources"][0]["action"], "may-be-removed");
    assert_eq!(report(&off, &off, &[])["equivalent"], true);
}
