//! `--fail-on` and `--allow`

use super::buckets;
use crate::Folder;

const TEMPLATE: &str = "
Parameters: {A: {Type: Number, Default: 1}, B: {Type: Number, Default: 1}}
Resources:
  Data: {Type: AWS::S3::Bucket}
  Topic: {Type: AWS::SNS::Topic, Properties: {DisplayName: first}}
  Queue: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: !Ref A}}
Outputs:
  Plain: {Value: one}
  Shared: {Value: two, Export: {Name: !Sub '${AWS::StackName}-shared'}}
";
const LEVELS: [&str; 4] = ["stateful", "destroy", "change", "difference"];

fn edited(from: &str, to: &str) -> Folder {
    assert!(TEMPLATE.contains(from), "{from}");
    Folder::new(&[("old.yaml", TEMPLATE), ("new.yaml", &TEMPLATE.replace(from, to))])
}

fn codes(project: &Folder, flags: &str) -> [i32; 4] {
    LEVELS.map(|level| project.diff(format!("old.yaml new.yaml --fail-on {level} {flags}").trim()).code)
}

#[test]
fn each_level_includes_those_before_it_and_each_cause_can_be_allowed() {
    let edits = [
        ("  Data: {Type: AWS::S3::Bucket}\n", "", [3, 3, 3, 3], "Data"),
        ("Data:", "Store:", [3, 3, 3, 3], "Data --allow Store"),
        ("DisplayName", "TopicName", [0, 3, 3, 3], "Topic"),
        ("  Plain: {Value: one}\n", "", [0, 3, 3, 3], "Plain"),
        ("two", "three", [0, 3, 3, 3], "Shared --allow ${AWS::StackName}-shared"),
        ("first", "second", [0, 0, 3, 3], "Topic"),
        ("one", "other", [0, 0, 3, 3], "Plain"),
        ("!Ref A", "!Ref B", [0, 0, 0, 3], "Queue"),
        ("B: {Type: Number,", "B: {Type: Number, MinValue: 1,", [0, 0, 0, 3], "B"),
    ];
    for (from, to, expected, name) in edits {
        let project = edited(from, to);
        assert_eq!(codes(&project, ""), expected, "{from}");
        assert_eq!(codes(&project, "--allow A"), expected, "{from}");
        assert_eq!(codes(&project, &format!("--allow {name}")), [0; 4], "{from}");
    }
    assert_eq!(codes(&edited("!Ref A", "{Ref: A}"), ""), [0; 4]);
}

#[test]
fn what_cannot_be_told_fails_every_level() {
    assert_eq!(codes(&edited("Parameters:", "Transform: Other\nParameters:"), "--allow Data"), [3; 4]);
}

#[test]
fn an_allowed_change_does_not_hide_a_difference_for_other_values() {
    let project = edited("first", "second");
    project.write("new.yaml", TEMPLATE.replace("first", "second").replace("!Ref A", "!Ref B"));
    assert_eq!(codes(&project, "--allow Topic"), [0, 0, 0, 3]);
}

#[test]
fn allowing_an_output_does_not_allow_its_export() {
    assert_eq!(codes(&edited("two", "three"), "--allow Shared"), [0, 3, 3, 3]);
}

#[test]
fn what_is_allowed_is_still_shown() {
    let project = Folder::new(&[("old.yaml", &buckets("a, b, c")), ("new.yaml", &buckets("a"))]);
    let run = project.diff("old.yaml new.yaml --fail-on stateful --allow BucketB");
    run.assert(3, &["- BucketB (AWS::S3::Bucket): removed"]);
    let verdict = "\nFails `--fail-on stateful`.\n  BucketC: removed\n  BucketB: removed (allowed)\n";
    assert!(run.stdout.ends_with(verdict), "{}", run.stdout);
}

#[test]
fn an_allow_that_does_nothing_gets_a_warning() {
    let project = edited("first", "second");
    project.diff("old.yaml new.yaml --fail-on destroy --allow Tpoic").assert(0, &["W9833", "`Tpoic`"]);
    project.diff("old.yaml new.yaml --allow Topic").assert(0, &["W9833", "without `--fail-on`"]);
    assert_eq!(project.diff("old.yaml new.yaml --fail-on destroy --allow Topic").stderr, "");
}
