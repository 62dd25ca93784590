//! A `Default` is no evidence of the value that a stack has.

use serde_json::{Value, json};

use crate::common::Run;
use crate::{actions, listed, nested_actions, replaced, report, report_in, run};

const STATEFUL: [&str; 2] = ["--fail-on", "stateful"];

const TABLES: &str = "Transform: ListExtensions
Parameters: {Stage: {Type: String, Default: dev, AllowedValues: [dev, test, prod]}}
Locals: {Tables: {dev: [orders], test: [orders], prod: [orders, ledger]}}
Resources:
  Table: {Map: {name: !GetAtt Tables.$Stage}, Type: AWS::DynamoDB::Table}";

const ARCHIVE: &str = "Parameters:
  Stage: {Type: String, Default: dev}
  Name: {Type: String, Default: first}
Conditions:
  IsProd: !Equals [!Ref Stage, prod]
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Archive: {Type: AWS::S3::Bucket, Condition: IsProd, Properties: {BucketName: !Ref Name}}";

const LISTED: &str = "Transform: ListExtensions
Parameters: {Names: {Type: CommaDelimitedList, Default: 'a,b'}}
Locals: {Prefix: shop}
Resources:
  Source: {Type: AWS::SNS::Topic, Properties: {TopicName: source, DisplayName: one}}
  Table:
    Map: {name: !Ref Names}
    Type: AWS::DynamoDB::Table
    Properties: {TableName: !Sub '${Prefix}-${name}-${Source.TopicName}'}
  Policy:
    Type: AWS::IAM::ManagedPolicy
    Properties: {Path: /one/, PolicyDocument: {Resource: !GetAtt Table.*.Arn}}";

#[track_caller]
fn gate(old: &str, from: &str, to: &str, flags: &[&str]) -> Run {
    run(old, &replaced(old, from, to), &[&STATEFUL, flags].concat())
}

/// Such as `{"Stage":"prod"} TableLedger removed`.
fn others(report: &Value) -> Vec<String> {
    let other = |other: &Value| format!("{} {}", other["values"], nested_actions(other));
    report["otherValues"].as_array().unwrap().iter().map(other).collect()
}

#[test]
fn each_allowed_value_of_a_fixed_parameter_is_tried() {
    let new = replaced(TABLES, "[orders, ledger]", "[orders]");
    let found = report(TABLES, &new, &[]);
    assert_eq!(others(&found), [r#"{"Stage":"prod"} TableLedger removed"#]);
    assert_eq!([&found["unchanged"], &found["destructive"], &found["equivalent"]], [true, true, false]);
    let comment = run(TABLES, &new, &["--fail-on", "stateful", "--format", "markdown"]);
    assert!(comment.stdout.starts_with("### Fails `--fail-on stateful`. With other values: 1 removed."));
    comment.assert(3, &["TableLedger: removed with Stage=prod"]);
    for flags in [&["--defaults"][..], &["-p", "Stage=test"], &["--allow", "TableLedger"]] {
        gate(TABLES, "[orders, ledger]", "[orders]", flags).succeeds();
    }
}

#[test]
fn what_other_values_only_add_is_shown_and_passes() {
    let new = replaced(TABLES, "ledger]", "ledger, audit]");
    run(TABLES, &new, &["--fail-on", "change"]).assert(0, &["With Stage=prod:", "TableAudit"]);
    run(TABLES, &new, &["--fail-on", "difference"]).assert(3, &["TableAudit: added with Stage=prod"]);
}

#[test]
fn a_fixed_parameter_with_no_default_is_tried_too() {
    let old = replaced(TABLES, "Default: dev, ", "");
    gate(&old, "[orders, ledger]", "[orders]", &[]).assert(3, &["no Default: Stage=dev", "removed with Stage=prod"]);
    run(&old, &replaced(&old, "ledger]", "ledger, audit]"), &["--fail-on", "change"]).assert(3, &["TableAudit"]);
}

#[test]
fn the_allowed_items_of_a_list_are_tried_in_every_order() {
    let old = replaced(LISTED, "'a,b'", "'a,b', AllowedValues: [a, b, c]");
    let found = report(
        &old,
        &replaced(&old, "!Ref Names}", "!Ref Names}\n    MapOptions: {Where: !Not [!Equals [!Ref name::Index, 2]]}"),
        &[],
    );
    let lost =
        |list: &str| format!(r#"{{"Names":"{list}"}} Policy changed, Table{} removed"#, list[4..].to_uppercase());
    assert_eq!(others(&found), ["a,b,c", "a,c,b", "b,a,c", "b,c,a", "c,a,b", "c,b,a"].map(lost));
}

#[test]
fn a_value_with_which_the_new_side_does_not_expand_fails() {
    gate(TABLES, ", prod: [orders, ledger]", "", &[]).assert(3, &["With Stage=prod:", "cannot be expanded"]);
    // No stack can have had that value.
    let unfinished = replaced(TABLES, "test: [orders], ", "");
    gate(&unfinished, "prod:", "test: [orders], prod:", &[]).succeeds();
}

#[test]
fn what_a_condition_hides_is_named_with_the_value_that_shows_it() {
    let found = report(ARCHIVE, &replaced(ARCHIVE, "!Ref Name}", "fixed}"), &[]);
    assert_eq!(others(&found), [r#"{"Stage":"prod"} Archive may-be-replaced"#]);
    assert_eq!(found["otherValues"][0]["dependsOn"], json!(["Name"]));
    let unless_blank = replaced(ARCHIVE, "!Equals [!Ref Stage, prod]", "!Not [!Equals [!Ref Stage, dev]]");
    gate(&unless_blank, "Archive:", "Other:", &[])
        .assert(3, &["Archive: the update will fail with some value of Stage"]);
}

#[test]
fn values_that_are_not_allowed_put_nothing_at_risk() {
    let old = replaced(ARCHIVE, "Default: dev", "Default: dev, AllowedValues: [dev, prod]");
    gate(&old, "!Equals [!Ref Stage, prod]", "!Not [!Equals [!Ref Stage, dev]]", &[]).succeeds();
    let never = replaced(ARCHIVE, "Default: dev", "Default: dev, AllowedValues: [dev, test]");
    gate(&never, "Archive:", "Other:", &[]).succeeds();
}

#[test]
fn a_condition_that_only_widens_removes_nothing() {
    let wider = "!Or [!Equals [!Ref Stage, prod], !Equals [!Ref Stage, test]]";
    gate(ARCHIVE, "!Equals [!Ref Stage, prod]", wider, &[]).succeeds();
    gate(ARCHIVE, "!Equals [!Ref Stage, prod]", "!Not [!Equals [!Ref Stage, dev]]", &[]).succeeds();
    let old = replaced(ARCHIVE, "!Equals [!Ref Stage, prod]", wider);
    run(&old, ARCHIVE, &STATEFUL).assert(3, &["Archive: removed with Stage=test"]);
}

#[test]
fn a_new_default_is_tried_with_other_values_of_the_rest() {
    gate(ARCHIVE, "Default: first", "Default: second", &[])
        .assert(3, &["Archive: replaced with the new Default of Name and Stage=prod"]);
    // It creates the bucket, or else the stack keeps its value.
    gate(ARCHIVE, "Default: dev", "Default: prod", &[]).succeeds();
}

#[test]
fn a_parameter_that_only_the_new_side_has_takes_its_default() {
    let new = replaced(ARCHIVE, "Conditions:", "  Keep: {Type: String, Default: 'y'}\nConditions:");
    let new =
        replaced(&new, "!Equals [!Ref Stage, prod]", "!And [!Equals [!Ref Stage, prod], !Equals [!Ref Keep, 'y']]");
    run(ARCHIVE, &new, &STATEFUL).succeeds();
    run(ARCHIVE, &replaced(&new, "Default: 'y'", "Default: 'n'"), &STATEFUL).assert(3, &["Archive"]);
}

#[test]
fn a_new_switch_that_is_on_leaves_a_condition_as_it_was() {
    // More comparisons than are tried case by case.
    let any = Vec::from_iter((0..12).map(|n| format!("!Equals [!Ref Stage, !Sub '${{Name}}{n}']"))).join(", ");
    let old = replaced(ARCHIVE, "!Equals [!Ref Stage, prod]", &format!("!Or [{any}]"));
    let new = replaced(&old, "Conditions:", "  Keep: {Type: String, Default: 'y'}\nConditions:");
    let new = replaced(&new, &format!("!Or [{any}]"), &format!("!And [!Or [{any}], !Equals [!Ref Keep, 'y']]"));
    run(&old, &new, &STATEFUL).succeeds();
}

#[test]
fn a_parameter_that_goes_may_have_had_any_value() {
    run(ARCHIVE, "Resources: {Topic: {Type: AWS::SNS::Topic}}", &STATEFUL)
        .assert(3, &["Archive: removed with Stage=prod"]);
    let plain = "Resources: {TableOrders: {Type: AWS::DynamoDB::Table}}";
    run(TABLES, plain, &STATEFUL).assert(3, &["TableLedger: removed with Stage=prod"]);
    run(TABLES, plain, &["--fail-on", "stateful", "--defaults"]).succeeds();
}

#[test]
fn an_edit_that_touches_what_a_list_shapes_cannot_be_judged() {
    let no_default = replaced(LISTED, ", Default: 'a,b'", "");
    for old in [LISTED, &no_default] {
        for (from, to) in [("!Ref Names", "{Fn::Take: [2, !Ref Names]}"), ("{Resource", "{NotResource")] {
            gate(old, from, to, &[]).assert(3, &["Cannot tell", "-p Names=VALUE", "--defaults"]);
        }
        for (from, to) in [("DisplayName: one", "DisplayName: two"), ("/one/", "/two/")] {
            gate(old, from, to, &[]).succeeds().lacks("Cannot tell");
        }
    }
    // With this `Default` there is no table to see it by.
    let blank = replaced(LISTED, "'a,b'", "''");
    for (from, to) in [("shop", "store"), ("TopicName: source", "TopicName: other")] {
        gate(&blank, from, to, &[]).assert(3, &["Table: cannot tell with other values"]);
        gate(&blank, from, to, &["--defaults"]).succeeds();
    }
}

#[test]
fn a_doubt_is_named_once_and_blurs_nothing_beside_it() {
    let old = replaced(TABLES, "Parameters: {", "Parameters: {Names: {Type: CommaDelimitedList, Default: a}, ")
        + "\n  Queue: {Map: {n: !Ref Names}, Type: AWS::SQS::Queue, Properties: {DelaySeconds: 1}}";
    let found = report(&old, &replaced(&old, "Seconds: 1", "Seconds: 2").replace(", ledger", ""), &[]);
    assert_eq!(others(&found), ["{} ", r#"{"Stage":"prod"} TableLedger removed"#]);
    assert_eq!([&found["otherValues"][1]["cannotTell"], &found["otherValues"][1]["dependsOn"]], [&json!([]); 2]);
}

#[test]
fn more_combinations_than_the_budget_allows_cannot_be_judged() {
    let mut old = json!({"Transform": "ListExtensions", "Description": "d".repeat(900_000), "Locals": {"Sets": {"x": ["p"], "y": ["q"]}}});
    for n in 0..12 {
        old["Parameters"][format!("P{n}")] = json!({"Type": "String", "Default": "x", "AllowedValues": ["x", "y"]});
        old["Resources"][format!("Topic{n}")] = json!({"Map": {"n": {"Fn::GetAtt": format!("Sets.$P{n}")}}, "Type": "AWS::SNS::Topic", "Properties": {"DisplayName": "one"}});
    }
    let run = gate(&old.to_string(), "one", "two", &[]);
    run.assert(3, &["Topic1: cannot tell with other values of the parameters\n", "-p P1=VALUE"]);
}

#[test]
fn a_new_family_or_default_for_a_list_destroys_nothing() {
    gate(LISTED, "  Policy:", "  Queue: {Map: {n: !Ref Names}, Type: AWS::SQS::Queue}\n  Policy:", &[]).succeeds();
    gate(LISTED, "'a,b'", "'a,b,c'", &[]).succeeds();
}

#[test]
fn a_loop_is_judged_as_a_family_is() {
    let old = "Transform: AWS::LanguageExtensions
Parameters: {Names: {Type: CommaDelimitedList}}
Resources:
  Topic: {Type: AWS::SNS::Topic, Properties: {DisplayName: one}}
  Fn::ForEach::Tables: [n, !Ref Names, {'Table${n}': {Type: AWS::DynamoDB::Table}}]";
    for old in [old, &replaced(old, "List}", "List, Default: ''}")] {
        gate(old, "one", "two", &[]).succeeds();
        gate(old, "Table${n}", "Db${n}", &[]).assert(3, &["Fn::ForEach::Tables", "-p Names=VALUE"]);
    }
}

#[test]
fn a_child_is_tried_with_the_values_of_its_parent() {
    let parent = "Parameters: {Env: {Type: String, Default: dev, AllowedValues: [dev, prod]}}
Resources:
  Data: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: child.yaml, Parameters: {Stage: !Ref Env}}}";
    for (old, from, to, lost) in [
        (TABLES, "[orders, ledger]", "[orders]", "TableLedger removed"),
        (ARCHIVE, "first", "second", "Archive replaced"),
    ] {
        let new = replaced(old, from, to);
        let files = [("a/t.yaml", parent), ("b/t.yaml", parent), ("a/child.yaml", old), ("b/child.yaml", &new)];
        assert_eq!(others(&report_in(&files, &[])), [format!(r#"{{"Env":"prod"}} Data changed ({lost})"#)]);
    }
}

#[test]
fn what_the_defaults_show_is_not_said_again() {
    let old = format!("{ARCHIVE}\nOutputs: {{Arn: {{Value: !Ref Topic, Export: {{Name: !Sub '${{Stage}}-arn'}}}}}}");
    let found = report(&old, &replaced(&old, "Topic}", "Topic, Properties: {TopicName: !Ref Name}}"), &[]);
    assert_eq!(actions(&found), "Topic replaced");
    assert_eq!((listed(&found["exports"], |_| String::new()).as_str(), others(&found)), ("dev-arn changed", vec![]));
}

#[test]
fn no_value_of_a_secret_is_named() {
    let old = replaced(ARCHIVE, "Default: dev", "Default: hunter1, NoEcho: true, AllowedValues: [hunter1, prod]");
    gate(&old, "Archive:", "Other:", &[]).hides("hunter1").hides("Stage=").assert(3, &["Archive"]);
}
