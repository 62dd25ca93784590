//! A report shows all that changed, and little else.

use serde_json::json;

use super::differences;
use crate::{edit, replaced, run};

/// The lines under the resources, of putting `to` for `from`.
#[track_caller]
fn details(template: &str, from: &str, to: &str) -> Vec<String> {
    let text = run(template, &replaced(template, from, to), &[]).succeeds().stdout;
    text.lines().filter_map(|line| line.strip_prefix("      Properties.")).map(String::from).collect()
}

const POLICY: &str = "
Resources:
  Policy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Statement:
        - {Effect: Allow, Action: a, Resource: one}
        - {Effect: Allow, Action: b, Resource: two}
        - {Effect: Allow, Action: [c, d, e], Resource: three}
";

#[test]
fn the_items_of_a_list_are_matched_by_their_content() {
    let first = "        - {Effect: Allow, Action: a, Resource: one}\n";
    let gone = r#"Statement[0]: {Action: "a", Effect: "Allow", Resource: "one"} -> (none)"#;
    assert_eq!(details(POLICY, first, ""), [gone]);
    assert_eq!(
        details(POLICY, "[c, d, e]", "[x, c, e]"),
        [r#"Statement[2].Action[1]: "d" -> (none)"#, r#"Statement[2].Action[0]: (none) -> "x""#]
    );
    // One goes, and two others are edited.
    let rest = "        - {Effect: Allow, Action: b, Resource: four}\n        - {Effect: Deny, Action: [c, d, e], Resource: three}";
    assert_eq!(
        details(POLICY, &POLICY[POLICY.find(first).unwrap()..], rest),
        [gone, r#"Statement[0].Resource: "two" -> "four""#, r#"Statement[1].Effect: "Allow" -> "Deny""#]
    );
}

#[test]
fn a_new_order_is_one_line_and_still_replaces() {
    assert_eq!(
        details(POLICY, "[c, d, e]", "[e, c, d]"),
        [r#"Statement[2].Action: the order differs: ["c", "d", "e"] -> ["e", "c", "d"]"#]
    );
    let table = "Resources: {Db: {Type: AWS::DynamoDB::Table, Properties: {KeySchema: [{Name: a}, {Name: b}]}}}";
    assert_eq!(
        details(table, "{Name: a}, {Name: b}", "{Name: b}, {Name: a}"),
        ["KeySchema: the order differs [replaces it]"]
    );
}

#[test]
fn a_long_value_that_comes_is_shown_whole() {
    let actions = String::from_iter((0..100).map(|n| format!("s3:Get{n}, ")));
    let new = format!("{POLICY}        - {{Action: [{actions}'iam:*']}}");
    for format in ["text", "markdown"] {
        run(POLICY, &new, &["--format", format]).assert(0, &[r#"["s3:Get0", "#, r#""s3:Get50""#, r#""iam:*"]}"#]);
    }
}

#[test]
fn each_edit_of_a_long_script_is_shown_and_the_rest_left_out() {
    let script = String::from_iter((0..300).map(|n| format!("echo stép {n}\\n")));
    let template = format!("Resources: {{Topic: {{Type: AWS::SNS::Topic, Properties: {{Script: \"{script}\"}}}}}}");
    let new = template.replace("stép 50\\", "stèp 50\\").replace("echo stép 250", "rm -rf /");
    let text = run(&template, &new, &[]).succeeds().stdout;
    let lines = Vec::from_iter(text.lines().filter_map(|line| line.split_once(" -> ")));
    let [first, second] = lines[..] else { panic!("{text}") };
    assert!(first.0.contains("stép 50") && first.1.contains("stèp 50"), "{text}");
    assert!(second.0.contains("stép 250") && second.1.contains("249\\nrm -rf /\\necho"), "{text}");
    assert!(!text.contains("stép 150"), "{text}");
}

const SIZES: &str = "
Parameters: {Stage: {Type: String}, Token: {Type: String, NoEcho: true, Default: hunter2b}}
Mappings: {Sizes: {test: {Wait: 128, Other: 1}, live: {Wait: 256, Other: 2}}}
Resources:
  Queue: {Type: AWS::SQS::Queue, Properties: {Wait: !FindInMap [Sizes, !Ref Stage, Wait]}}";

#[test]
fn the_values_behind_a_mapping_are_shown() {
    assert_eq!(details(SIZES, "256, Other: 2", "512, Other: 3"), ["Wait: 256 -> 512 (Mappings.Sizes.live.Wait)"]);
    let report = edit(SIZES, "256", "512");
    let expected = json!([{"keys": ["Sizes", "live", "Wait"], "old": "256", "new": "512"}]);
    assert_eq!(differences(&report)[0]["mappings"], expected);
}

#[test]
fn a_secret_behind_a_mapping_is_not() {
    for format in ["text", "json", "markdown"] {
        for (from, to) in [("256", "hunter2b"), ("256, Other: 2}", "512}, hunter2b: {Wait: 1}")] {
            let out = run(SIZES, &replaced(SIZES, from, to), &["--format", format]).succeeds().stdout;
            assert!(!out.contains("hunter2b") && out.contains("****"), "{out}");
        }
    }
}

#[test]
fn a_new_revision_is_not_called_destroyed() {
    let template = "Resources: {Task: {Type: AWS::ECS::TaskDefinition, Properties: {Family: web, Memory: 256}}}";
    let comment = |from, to| run(template, &replaced(template, from, to), &["--format", "markdown"]).succeeds().stdout;
    let revised = comment("256", "512");
    assert!(
        revised.contains("new revision") && !revised.contains("Destr") && !revised.contains("replace"),
        "{revised}"
    );
    assert!(comment("web", "api").contains("Destroyed or at risk"));
    let change = &edit(template, "256", "512")["resources"][0];
    assert_eq!([&change["action"], &change["revision"]], [&json!("replaced"), &json!(true)]);
}

#[test]
fn a_comment_leaves_out_what_holds_for_any_update_and_what_it_has_just_said() {
    let template = "
Transform: ListExtensions
Parameters: {Open: {Type: String}, Stage: {Type: String, Default: dev}}
Resources:
  Named: {Type: AWS::SNS::Topic, Properties: {TopicName: '{{resolve:ssm:/name}}', A: !Ref Open, B: !Ref Stage}}
  Topic: {Map: {n: [a, b, c]}, Type: AWS::SNS::Topic, Properties: {DisplayName: first}}";
    let long = "x".repeat(80);
    let new = replaced(template, "first", &long);
    let standing = ["assumed to keep", "took their Default", "With no edit"];
    run(template, &new, &[]).assert(0, &standing);
    let comment = run(template, &new, &["--format", "markdown"]).succeeds().stdout;
    assert!(!standing.iter().any(|words| comment.contains(words)), "{comment}");
    assert_eq!([&long, "as above"].map(|text| comment.matches(text).count()), [1, 2], "{comment}");
}

#[test]
fn a_comment_shows_an_exported_value_once() {
    let template = "Resources: {}\nOutputs: {Shared: {Value: first, Export: {Name: x}}, Own: {Value: first}}";
    let comment = run(template, &replaced(template, "first", "second"), &["--format", "markdown"]).succeeds().stdout;
    assert!(
        comment.contains("~ x: changed") && comment.contains("~ Own") && !comment.contains("~ Shared"),
        "{comment}"
    );
}

#[test]
fn a_renamed_resource_that_is_retained_is_not_called_deleted() {
    for (policy, fate) in [("Delete", "deleted"), ("Retain", "left behind")] {
        let old = format!("Resources: {{Old: {{Type: AWS::S3::Bucket, DeletionPolicy: {policy}}}}}");
        run(&old, &old.replace("Old", "New"), &[]).assert(0, &[&format!("to New, so it is {fate} and created anew")]);
    }
}
