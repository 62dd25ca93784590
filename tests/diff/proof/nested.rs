//! What passes between a parent and its child.

use serde_json::{Value, json};

use crate::{actions, replaced, report, report_in, run_in};

const PARENT: &str = "
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Source: {Type: AWS::SNS::Topic, Properties: {TopicName: source}}
  Child:
    Type: AWS::CloudFormation::Stack
    Properties: {TemplateURL: child.yaml, Parameters: {Stage: !Ref Stage, Label: !GetAtt Source.TopicName}}
  OfJobs: {Type: AWS::SNS::Topic, Properties: {TopicName: !GetAtt Child.Outputs.Jobs}}
  OfMail: {Type: AWS::SNS::Topic, Properties: {TopicName: !GetAtt Child.Outputs.Mail}}";

const CHILD: &str = "
Parameters: {Stage: {Type: String}, Label: {Type: String, Default: unused}}
Resources:
  Jobs: {Type: AWS::SQS::Queue, Properties: {QueueName: !Sub '${Stage}-jobs'}}
  Mail: {Type: AWS::SQS::Queue, Properties: {QueueName: !Ref Label}}
Outputs:
  Jobs: {Value: !GetAtt Jobs.QueueName}
  Mail: {Value: !GetAtt Mail.QueueName}";

fn files<'t>([old, new]: [&'t str; 2], [old_child, new_child]: [&'t str; 2]) -> [(&'t str, &'t str); 4] {
    [("old/t.yaml", old), ("new/t.yaml", new), ("old/child.yaml", old_child), ("new/child.yaml", new_child)]
}

/// The actions in the parent, and those in its child.
fn both(report: &Value) -> [String; 2] {
    let child = report["resources"].as_array().unwrap().iter().find(|change| change["id"] == "Child").unwrap();
    [actions(report), actions(&child["nested"])]
}

#[test]
fn only_the_outputs_that_change_reach_the_parent() {
    let report = report_in(&files([PARENT; 2], [CHILD, &replaced(CHILD, "-jobs", "-work")]), &[]);
    assert_eq!(both(&report), ["Child changed, OfJobs may-be-replaced", "Jobs replaced"]);
    assert_eq!(report["cannotTell"], json!([]));
}

#[test]
fn a_replacement_in_the_parent_reaches_the_child_through_a_parameter() {
    let report = report_in(&files([PARENT, &replaced(PARENT, ": source", ": other")], [CHILD; 2]), &[]);
    assert_eq!(both(&report), ["Child changed, OfMail may-be-replaced, Source replaced", "Mail may-be-replaced"]);
}

#[test]
fn a_value_that_the_parent_computes_is_not_taken_for_the_default() {
    let report = report_in(&files([PARENT; 2], [CHILD, &replaced(CHILD, "!Ref Label", "unused")]), &[]);
    assert_eq!(both(&report)[1], "Mail may-be-replaced");
}

#[test]
fn the_proof_takes_in_the_children_even_those_that_are_off() {
    let off = replaced(PARENT, "  Child:\n", "  Child:\n    Condition: IsProd\n");
    let off = off.split("  OfJobs").next().unwrap();
    assert_eq!(report_in(&files([off; 2], [CHILD; 2]), &[])["equivalent"], true);
    for (parent, from, to) in [(PARENT, "${Stage}", "dev"), (off, "-jobs", "-work")] {
        let report = report_in(&files([parent; 2], [CHILD, &replaced(CHILD, from, to)]), &[]);
        assert_eq!([&report["unchanged"], &report["equivalent"]], [true, false], "{to}");
    }
}

#[test]
fn a_child_that_differs_and_cannot_be_expanded_is_not_called_unchanged() {
    let family = replaced(
        CHILD,
        "  Jobs: {Type",
        "  Q: {Map: {x: !Split [',', !Ref Label]}, Type: AWS::SQS::Queue}\n  Jobs: {Type",
    );
    assert_eq!(report_in(&files([PARENT; 2], [&family; 2]), &[])["unchanged"], true);
    let report = report_in(&files([PARENT; 2], [&family, &replaced(&family, "-jobs", "-work")]), &[]);
    assert_eq!([&report["unchanged"], &report["destructive"]], [false, true]);
}

#[test]
fn what_a_child_keeps_secret_is_not_shown_in_its_parent() {
    let child = replaced(CHILD, "Default: unused", "NoEcho: true");
    let [old, new] = ["hunter1", "hunter2"].map(|secret| replaced(PARENT, "!GetAtt Source.TopicName", secret));
    for format in ["text", "json", "markdown"] {
        let run = run_in(&files([&old, &new], [&child; 2]), &["--format", format]);
        assert!(run.stdout.contains("Label") && !run.stdout.contains("hunter"), "{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn how_a_stack_is_updated_is_no_reason_for_doubt() {
    let old = "Resources: {Far: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: 'https://a/b'}}}";
    for (property, doubts) in [("TimeoutInMinutes: 5", 0), ("NotificationARNs: [a]", 0), ("Parameters: {A: b}", 1)] {
        let report = report(old, &replaced(old, "{TemplateURL", &format!("{{{property}, TemplateURL")), &[]);
        assert_eq!(
            (actions(&report).as_str(), report["cannotTell"].as_array().unwrap().len()),
            ("Far changed", doubts)
        );
    }
}

#[test]
fn a_secret_is_one_at_every_depth() {
    let parent = |file: &str, value: &str| {
        format!(
            "Parameters: {{Word: {{Type: String}}}}\nResources:
  Child: {{Type: AWS::CloudFormation::Stack, Properties: {{TemplateURL: {file}, Parameters: {{Word: {value}}}}}}}"
        )
    };
    let database = "Parameters: {Word: {Type: String, NoEcho: true}}
Resources: {Db: {Type: AWS::RDS::DBInstance, Properties: {MasterUserPassword: !Ref Word}}}";
    let values = ["!Ref Word", "!Sub 'a-${Word}'", "!Sub '${Word}-${AWS::StackId}'"];
    for (first, second) in values.into_iter().flat_map(|first| values.map(|second| (first, second))) {
        let (top, middle) = (parent("middle.yaml", first), parent("db.yaml", second));
        let files = [("t.yaml", &*top), ("t.yaml", &top), ("middle.yaml", &middle), ("db.yaml", database)];
        let run = run_in(&files, &["--old-parameter", "Word=hunter1", "-p", "Word=hunter2"]);
        assert!(run.stdout.contains("MasterUserPassword") && !run.stdout.contains("hunter"), "{}", run.stdout);
    }
}
