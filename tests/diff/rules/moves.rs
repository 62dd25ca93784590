//! A resource that leaves one stack and comes to another.

use serde_json::json;

use crate::Folder;

/// `app.yaml` had the resource `old`, and now `data.yaml` has `new`.
fn moved(old: &str, new: &str) -> Folder {
    let template = |resource: &str| format!("Parameters: {{Stage: {{Type: String}}}}\nResources: {{{resource}}}");
    let project = Folder::committed(&[("app.yaml", &template(old))]);
    project.write("app.yaml", template(""));
    project.write("data.yaml", template(new));
    project
}

const BOTH: &str = "--base HEAD app.yaml data.yaml";

fn bucket(id: &str, name: &str, policy: &str) -> String {
    format!("{id}: {{Type: AWS::S3::Bucket, DeletionPolicy: {policy}, Properties: {{BucketName: {name}}}}}")
}

#[test]
fn a_name_that_is_retained_stops_the_other_stack() {
    let project = moved(&bucket("Files", "shop", "Retain"), &bucket("Store", "shop", "Retain"));
    let said = [
        "removed, and moves to Store in data.yaml",
        "added, from Files in app.yaml",
        "will fail",
        "create-stack-refactor",
    ];
    project.diff(&format!("{BOTH} --fail-on stateful")).assert(3, &said);
    let report = project.json(BOTH);
    let expected = json!({"file": "data.yaml", "id": "Store", "takenName": "shop"});
    assert_eq!(report["templates"][0]["resources"][0]["moved"], expected);
    assert!(report["templates"][1]["resources"][0]["willFail"].is_string());
}

#[test]
fn a_name_is_said_to_be_taken_as_surely_as_it_is() {
    for (old, new, said) in [
        ("shop", "shop", Some("is taken until")),
        ("!Sub 'shop-${AWS::Region}'", "!Sub 'shop-${AWS::Region}'", Some("is taken until")),
        ("!Ref Stage", "!Ref Stage", Some("may be taken until")),
        ("!Ref AWS::StackName", "!Ref AWS::StackName", None),
        ("shop", "other", None),
    ] {
        let run = moved(&bucket("Files", old, "Delete"), &bucket("Files", new, "Delete")).diff(BOTH);
        run.assert(0, &["moves to Files in data.yaml", said.unwrap_or_default()]);
        assert_eq!(run.stdout.contains("taken"), said.is_some(), "{}", run.stdout);
        assert!(!run.stdout.contains("will fail"), "{}", run.stdout);
    }
}

#[test]
fn resources_with_nothing_in_common_are_no_move() {
    for (old, new) in [
        ("A: {Type: AWS::SNS::Topic}", "B: {Type: AWS::SNS::Topic}"),
        ("A: {Type: AWS::SNS::Topic}", "A: {Type: AWS::SQS::Queue}"),
    ] {
        assert!(!moved(old, new).diff(BOTH).succeeds().stdout.contains("moves"));
    }
}

#[test]
fn a_child_cannot_take_a_name_from_its_parent_in_one_update() {
    let files = bucket("Files", "shop", "Delete");
    let project = Folder::committed(&[("t.yaml", &format!("Resources: {{{files}}}"))]);
    project
        .write("t.yaml", "Resources: {Data: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: data.yaml}}}");
    project.write("data.yaml", format!("Resources: {{{files}}}"));
    project.diff("--base HEAD t.yaml").assert(0, &["moves to Data/Files", "the update will fail"]);
}

#[test]
fn a_secret_name_is_withheld() {
    let files = bucket("Files", "hunter2b", "Retain");
    let project = moved(&files, &files);
    project.write("app.yaml", "Parameters: {Token: {Type: String, NoEcho: true, Default: hunter2b}}\nResources: {}");
    for format in ["text", "json"] {
        let out = project.diff(&format!("{BOTH} --format {format}")).succeeds().stdout;
        assert!(!out.contains("hunter2b") && out.contains("****"), "{out}");
    }
}
