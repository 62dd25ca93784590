use serde_json::json;

use crate::{replaced, report, run};

const STAGED: &str = "
Description: staged
Parameters:
  Stage: {Type: String, Default: dev, AllowedValues: [dev, prod]}
  Delay: {Type: Number, Default: 10}
  Wait: {Type: Number, Default: 10}
Rules:
  Known: {Assertions: [{Assert: !Not [!Equals [!Ref Stage, test]]}]}
Mappings:
  Sizes: {dev: {Bytes: 1024}, prod: {Bytes: 2048}}
Conditions:
  IsProd: !Equals [!Ref Stage, prod]
Resources:
  Topic: {Type: AWS::SNS::Topic, Properties: {DisplayName: !Sub '${AWS::Region}-${AWS::AccountId}'}}
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      DelaySeconds: !Ref Delay
      MaximumMessageSize: !FindInMap [Sizes, !Ref Stage, Bytes]
      VisibilityTimeout: !If [IsProd, 60, 30]
  Audit: {Type: AWS::SQS::Queue, Condition: IsProd, DependsOn: Topic, Properties: {QueueName: audit}}
Outputs:
  AuditUrl: {Condition: IsProd, Value: !Ref Audit}
";

const PLACE: [&str; 4] = ["--region", "eu-west-1", "--account", "111122223333"];

#[test]
fn a_slip_that_the_present_values_hide_is_found_and_named() {
    for (from, to, named) in [
        ("QueueName: audit", "QueueName: other", "Audit"),
        ("DependsOn: Topic", "DependsOn: Queue", "Audit"),
        ("Value: !Ref Audit", "Value: !GetAtt Audit.Arn", "AuditUrl"),
        ("!Ref Delay", "!Ref Wait", "Queue"),
        ("!Ref Delay", "10", "Queue"),
        ("[IsProd, 60,", "[IsProd, 90,", "Queue"),
        ("2048", "4096", "Queue"),
        ("[!Ref Stage, prod]", "[!Ref Stage, live]", "Audit"),
        ("${AWS::Region}", "eu-west-1", "Topic"),
        ("${AWS::AccountId}", "111122223333", "Topic"),
        ("[dev, prod]", "[dev]", "Stage"),
        ("Wait: {Type: Number, Default: 10}", "Wait: {Type: Number, Default: 11}", "Wait"),
        ("  Wait:", "  Spare: {Type: String, Default: a}\n  Wait:", "Spare"),
        ("Stage, test]", "Stage, demo]", "Known"),
    ] {
        let new = replaced(STAGED, from, to);
        let report = report(STAGED, &new, &PLACE);
        assert_eq!([&report["unchanged"], &report["equivalent"]], [true, false], "{to}");
        let out = run(STAGED, &new, &PLACE).stdout;
        let said: String = out.lines().filter(|line| !line.contains("took their Default")).collect();
        assert!(said.contains("No changes") && said.contains(named), "{to}: {out}");
    }
}

#[test]
fn what_no_deployment_shows_does_not_count() {
    for (from, to) in [
        ("staged", "another description"),
        ("IsProd", "Live"),
        ("[!Ref Stage, prod]", "[prod, !Ref Stage]"),
        ("Default: 10", "Default: '10'"),
        ("{Bytes: 2048}", "{Bytes: 2048, Unused: 1}"),
        ("QueueName: audit", "QueueName: !If [IsProd, audit, never]"),
        ("!Sub '${AWS::Region}-${AWS::AccountId}'", "!Join ['-', [!Ref AWS::Region, !Ref AWS::AccountId]]"),
    ] {
        let report = report(STAGED, &replaced(STAGED, from, to), &PLACE);
        assert_eq!((&report["equivalent"], &report["equivalentGiven"]), (&json!(true), &json!([])), "{to}");
    }
}

#[test]
fn a_condition_whose_name_is_computed_may_be_any() {
    let old = "
Transform: AWS::LanguageExtensions
Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {Ondev: !Equals [a, a], Onprod: !Equals [b, b]}
Resources: {Topic: {Type: AWS::SNS::Topic, Condition: !Sub 'On${Stage}'}}";
    let new = replaced(old, "[b, b]", "[b, c]");
    assert_eq!(report(old, &new, &[])["equivalent"], false);
    let [old, new] = [old, &new].map(|template| replaced(template, ", Default: dev", ""));
    assert_eq!(report(&old, &new, &[])["unchanged"], false);
}

#[test]
fn a_change_is_never_equivalent() {
    assert_eq!(report(STAGED, STAGED, &["--old-parameter", "Delay=5"])["equivalent"], false);
}

const BY_HAND: &str = "
Parameters: {Stage: {Type: String, Default: dev}}
Resources:
  QueueA: {Type: AWS::SQS::Queue, Properties: {QueueName: !Sub '${Stage}-a'}}
  QueueB: {Type: AWS::SQS::Queue, Properties: {QueueName: !Sub '${Stage}-b'}}";

const FAMILY: &str = "
Transform: ListExtensions
Parameters: {Stage: {Type: String, Default: dev}, Names: {Type: CommaDelimitedList, Default: 'a,b'}}
Resources:
  Queue: {Map: {x: !Ref Names}, Type: AWS::SQS::Queue, Properties: {QueueName: !Sub '${Stage}-${x}'}}";

#[test]
fn what_an_expansion_fixes_is_the_condition_of_the_proof() {
    let pinned = replaced(FAMILY, "ListExtensions", "[{Name: ListExtensions, Parameters: {Pin: true}}]");
    for new in [FAMILY, &pinned] {
        let report = report(BY_HAND, new, &[]);
        assert_eq!((&report["equivalent"], &report["equivalentGiven"]), (&json!(true), &json!(["Names"])));
    }
    // The other parameters stay open.
    assert_eq!(report(BY_HAND, &replaced(FAMILY, "${Stage}", "dev"), &[])["equivalent"], false);
}

#[test]
fn a_fixed_region_is_a_condition_too() {
    let new = replaced(FAMILY, "!Ref Names", "!FindInMap [Names, !Ref AWS::Region, Queues]");
    let new = replaced(&new, ", Names: {Type: CommaDelimitedList, Default: 'a,b'}", "");
    let report = report(BY_HAND, &(new + "\nMappings: {Names: {eu-west-1: {Queues: [a, b]}}}"), &PLACE);
    assert_eq!((&report["equivalent"], &report["equivalentGiven"]), (&json!(true), &json!(["AWS::Region"])));
}

#[test]
fn a_stack_name_is_evaluated_for_the_update_and_not_for_the_proof() {
    let named = |name| format!("Resources: {{Topic: {{Type: AWS::SNS::Topic, Properties: {{TopicName: {name}}}}}}}");
    let report = report(&named("shop-a"), &named("!Sub '${AWS::StackName}-a'"), &["--stack-name", "shop"]);
    assert_eq!([&report["unchanged"], &report["equivalent"]], [true, false]);
}

#[test]
fn the_type_of_a_mapped_value_counts_only_in_json() {
    let find = "!FindInMap [Ports, !Ref Stage, Web]";
    for (resource, is_equivalent) in [
        (format!("AWS::Events::Rule, Properties: {{EventPattern: {{port: [{find}]}}}}"), false),
        (format!("AWS::SNS::Topic, Properties: {{DisplayName: {{Fn::ToJsonString: [{find}]}}}}"), false),
        (format!("AWS::SQS::Queue, Properties: {{DelaySeconds: {find}}}"), true),
    ] {
        let old = format!(
            "
Transform: AWS::LanguageExtensions
Parameters: {{Stage: {{Type: String, Default: dev}}}}
Mappings: {{Ports: {{dev: {{Web: 1}}, prod: {{Web: 80}}}}}}
Resources: {{Probe: {{Type: {resource}}}}}"
        );
        assert_eq!(report(&old, &replaced(&old, "80", "'80'"), &[])["equivalent"], is_equivalent, "{resource}");
    }
}

#[test]
fn the_type_of_an_item_that_an_unknown_index_selects_counts_only_in_json() {
    let select = "!Select [!Ref Index, [80, 443]]";
    for (properties, is_unchanged) in [
        (format!("EventPattern: {{port: [{select}]}}"), false),
        (format!("EventPattern: {{port: !Select [!Ref Index, [[{select}], [1]]]}}"), false),
        (format!("Description: {{Fn::ToJsonString: [{select}]}}"), false),
        (format!("Targets: [{{RetryPolicy: {{MaximumRetryAttempts: {select}}}}}]"), true),
    ] {
        let old = format!(
            "
Transform: AWS::LanguageExtensions
Parameters: {{Index: {{Type: Number}}}}
Resources: {{Rule: {{Type: AWS::Events::Rule, Properties: {{{properties}}}}}}}"
        );
        assert_eq!(report(&old, &replaced(&old, "80", "'80'"), &[])["unchanged"], is_unchanged, "{properties}");
    }
}
