//! The tokenisers of `Fn::Sub` strings, names and keys: the same text in each place that has one.
#![no_main]

use cfn_lists::Template;
use cfn_lists_fuzz::{check_expansion, inputs};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let property = |value| ("Properties", json!({"Value": value}));
    let places = [
        property(json!({"Fn::Sub": text})),
        property(json!({"Fn::Sub": [text, {"own": {"Ref": "x"}}]})),
        property(json!({"Ref": text})),
        property(json!({"Ref": {"Fn::Sub": text}})),
        property(json!({"Fn::GetAtt": text})),
        property(json!({"Fn::GetAtt": ["Queues", text]})),
        // With a second key, the text cannot turn the object into a function.
        property(json!({text: 1, "Other": 2})),
        ("DependsOn", json!(text)),
    ];
    // One template for each place, or an error in one would hide what the others give.
    for (attribute, value) in places {
        let template = json!({
            "Parameters": {"Stage": {"Type": "String", "Default": "prod"}},
            "Locals": {"Sizes": {"prod": {"Memory": 512}}, "Name": "a"},
            "Resources": {
                "Topic": {"Type": "AWS::SNS::Topic"},
                "Queues": {"Map": {"x": ["a", "a.b"]}, "Type": "AWS::SQS::Queue"},
                "Probes": {
                    "Map": {"x": ["a", {"Key": "a.b", "Field": "${x}"}]},
                    "Type": "Custom::Probe",
                    attribute: value,
                },
            },
        });
        check_expansion(&Template::from_json(&template.to_string()).expect("valid JSON"), &inputs());
    }
});
