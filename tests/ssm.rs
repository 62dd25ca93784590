//! `ReadSsm`: lists that are kept in SSM, as the macro is sent them.

use cfn_lists::protocol::respond;
use cfn_lists::{Inputs, Template, expand};
use serde_json::{Value, json};

const LIST: &str = "AWS::SSM::Parameter::Value<List<String>>";
const TEXT: &str = "AWS::SSM::Parameter::Value<String>";

/// A queue for each item of the parameter `Names`, or one for its text.
fn template(declaration: &Value) -> Value {
    let names = if declaration["Type"] == LIST { json!({"Ref": "Names"}) } else { json!([{"Fn::Sub": "${Names}"}]) };
    json!({
        "Parameters": {"Names": declaration, "Stage": {"Type": "String"}},
        "Resources": {
            "Topic": {"Type": "AWS::SNS::Topic", "Properties": {"TopicName": {"Ref": "Stage::Lower"}}},
            "Queue": {"Map": {"x": names}, "Type": "AWS::SQS::Queue"},
        },
    })
}

fn response(params: Value, declaration: Value, value: Value) -> Value {
    let request = json!({
        "requestId": "1",
        "fragment": template(&declaration),
        "params": params,
        "templateParameterValues": {"Names": value, "Stage": "dev"},
    });
    serde_json::from_str(&respond(&request.to_string()).json).unwrap()
}

fn ids(response: &Value) -> Vec<&str> {
    let resources = response["fragment"]["Resources"].as_object().unwrap_or_else(|| panic!("{response}"));
    resources.keys().map(String::as_str).filter(|id| !id.starts_with("ListExtensionsPin")).collect()
}

#[track_caller]
fn assert_refused(response: &Value, words: &str) {
    assert_eq!(response["status"], "failure");
    assert!(response["errorMessage"].as_str().unwrap().contains(words), "{response}");
}

#[test]
fn the_value_is_known_in_whatever_shape_it_arrives() {
    let read = |kind, value| response(json!({"ReadSsm": true}), json!({"Type": kind, "Default": "names"}), value);
    assert_eq!(ids(&read(LIST, json!(["a", "b"]))), ["QueueA", "QueueB", "Topic"]);
    assert_eq!(ids(&read(LIST, json!("a, b"))), ["QueueA", "QueueB", "Topic"]);
    assert_eq!(ids(&read(LIST, json!([""]))), ["Topic"]);
    assert_eq!(ids(&read(LIST, json!(["/a", "/b"]))).len(), 3);
    assert_eq!(ids(&read(TEXT, json!("a"))), ["QueueA", "Topic"]);
}

#[test]
fn without_the_setting_it_is_a_deploy_time_value() {
    for params in [json!({}), json!({"ReadSsm": "false"})] {
        assert_refused(&response(params, json!({"Type": LIST}), json!(["a"])), "ReadSsm: true");
    }
    assert_refused(&response(json!({"ReadSsm": "maybe"}), json!({"Type": LIST}), json!(["a"])), "`true` or `false`");
}

#[test]
fn what_looks_like_the_name_is_not_taken_for_the_value() {
    for name in ["names", "/shop/names", "arn:aws-cn:ssm:cn-north-1:111122223333:parameter/names"] {
        for (kind, value) in [(LIST, json!([name])), (LIST, json!(name)), (TEXT, json!(name))] {
            let declaration = json!({"Type": kind, "Default": "names"});
            assert_refused(&response(json!({"ReadSsm": true}), declaration, value), "looks like its name");
        }
    }
}

#[test]
fn a_secret_stays_unread() {
    let response = response(json!({"ReadSsm": true}), json!({"Type": LIST, "NoEcho": true}), json!(["hunter2"]));
    assert_refused(&response, "NoEcho");
    assert!(!response.to_string().contains("hunter2"));
}

#[test]
fn the_pin_compares_what_was_read() {
    let response = response(json!({"ReadSsm": true}), json!({"Type": LIST}), json!(["a", "b"]));
    let compared = &response["fragment"]["Conditions"]["ListExtensionsPinBroken"]["Fn::Not"][0]["Fn::Equals"];
    assert_eq!(compared[0]["Fn::Join"][1], json!([{"Fn::Join": [",", {"Ref": "Names"}]}, {"Ref": "Stage"}]));
    assert_eq!(compared[1], "a,b|dev");
}

#[test]
fn offline_a_parameter_gives_the_name_and_never_the_value() {
    let mut template = template(&json!({"Type": LIST}));
    template["Transform"] = json!({"Name": "ListExtensions", "Parameters": {"ReadSsm": true}});
    let inputs = Inputs::default().parameter("Names", "a,b").parameter("Stage", "dev");
    let errors = expand(&Template::from_json(&template.to_string()).unwrap(), &inputs).unwrap_err();
    assert_eq!(errors[0].cause(), "the value that SSM holds for `Names` is needed here");
}
