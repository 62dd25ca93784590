//! How each format shows what the rules for one resource find.

use serde_json::json;

use crate::Folder;

fn edited(template: &str, from: &str, to: &str) -> Folder {
    assert!(template.contains(from), "{from}");
    Folder::new(&[("old.yaml", template), ("new.yaml", &template.replace(from, to))])
}

#[test]
fn an_update_that_will_fail_is_never_folded_away_and_fails_the_gate() {
    let project = edited("Resources: {Key: {Type: AWS::KMS::Key, Properties: {KeySpec: RSA_2048}}}", "2048", "4096");
    let why = "AWS refuses a new KeySpec; create another resource instead";
    project.diff("old.yaml new.yaml --fail-on destroy").assert(3, &[why, "The update will fail."]);
    project.diff("old.yaml new.yaml --fail-on destroy --allow Key").assert(0, &[why]);
    assert_eq!(project.json("old.yaml new.yaml")["resources"][0]["willFail"], why);
    let comment = project.diff("old.yaml new.yaml --format markdown").stdout;
    assert!(comment.split("<details>").next().unwrap().contains(why), "{comment}");
}

#[test]
fn a_new_order_of_tags_is_one_line() {
    let (a, b) = ("{Key: a, Value: x}", "{Key: b, Value: y}");
    let template = format!("Resources: {{Topic: {{Type: AWS::SNS::Topic, Properties: {{Tags: [{a}, {b}]}}}}}}");
    let project = edited(&template, &format!("{a}, {b}"), &format!("{b}, {a}"));
    project
        .diff("old.yaml new.yaml")
        .assert(0, &[r#"Properties.Tags: only the order differs: ["a", "b"] -> ["b", "a"]"#]);
    assert_eq!(project.json("old.yaml new.yaml")["resources"][0]["differences"][0]["kind"], "order");
}

#[test]
fn what_sam_generates_is_named() {
    let template = "Transform: AWS::Serverless-2016-10-31
Parameters: {Stage: {Type: String, Default: prod}}
Resources: {Api: {Type: AWS::Serverless::Api, Properties: {StageName: !Ref Stage}}}";
    let project = edited(template, "!Ref Stage", "prod");
    project.diff("old.yaml new.yaml").assert(0, &["SAM acts on how this is written", "AWS::ApiGateway::Stage"]);
    let difference = &project.json("old.yaml new.yaml")["resources"][0]["differences"][0];
    assert_eq!(difference["kind"], "spelling");
    assert!(difference["generated"].as_array().unwrap().contains(&json!("AWS::ApiGateway::Stage")), "{difference}");
}
