//! Serverless types. `translator.rs` holds the same rules against SAM itself.

use serde_json::json;

use super::{assert_edits, differences, resources, verdicts};
use crate::{edit, report, run};

const APP: &str = "
Transform: AWS::Serverless-2016-10-31
Parameters:
  Stage: {Type: String, Default: prod}
  Memory: {Type: Number, Default: 128}
Conditions: {Always: !Equals [a, a], Never: !Equals [a, b]}
Globals:
  Function: {Timeout: 3, Layers: [base], Environment: {Variables: {LEVEL: info}}}
Resources:
  Api: {Type: AWS::Serverless::Api, Properties: {StageName: !Ref Stage}}
  Logs: {Type: AWS::Logs::LogGroup, Properties: {LogGroupName: !Sub '/aws/lambda/${Worker}'}}
  Worker:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: s3://code/one.zip
      MemorySize: !Ref Memory
      Layers: [own]
      Policies: [AmazonS3ReadOnlyAccess]
      Tags: {team: red}
      Events:
        Jobs: {Type: SQS, Properties: {Queue: first, BatchSize: 5}}
";

fn with(property: &str) -> String {
    format!("      {property}\n      CodeUri:")
}
const AT: &str = "      CodeUri:";

#[test]
fn code_tags_and_policies_change_a_function_in_place() {
    let edits = [
        ("one.zip", "two.zip"),
        ("red", "blue"),
        ("S3ReadOnly", "SQSFull"),
        ("Default: 128", "Default: 256"),
        ("BatchSize: 5", "BatchSize: 6"),
        ("Timeout: 3", "Timeout: 4"),
        ("      Events:\n", "      Events:\n        Tick: {Type: Schedule, Properties: {Schedule: rate(1 day)}}\n"),
    ];
    assert_edits(APP, &edits.map(|(from, to)| (from, to, "Worker changed")));
}

#[test]
fn a_property_that_is_passed_on_takes_the_plain_rule() {
    assert_edits(APP, &[(AT, &with("FunctionName: worker"), "Logs replaced, Worker replaced")]);
    let table =
        "Resources: {T: {Type: 'AWS::Serverless::SimpleTable', Properties: {TableName: t, PrimaryKey: {Name: id}}}}";
    assert_edits(table, &[("Name: id", "Name: key", "T replaced!"), ("Name: t", "Name: u", "T replaced")]);
    assert!(resources(&edit(table, "Name: t", "Name: u"))[0].get("stateful").is_some());
}

#[test]
fn what_decides_the_generated_resources_names_them_and_spares_what_refers_to_the_function() {
    for (from, to, generated) in [
        ("Queue: first", "Queue: second", "AWS::Lambda::EventSourceMapping"),
        (
            "        Jobs: {Type: SQS, Properties: {Queue: first, BatchSize: 5}}\n",
            "",
            "AWS::Lambda::EventSourceMapping",
        ),
        (AT, &with("Role: arn:role"), "AWS::IAM::Role"),
        (AT, &with("Role: !Ref AWS::NoValue"), "AWS::IAM::Role"),
        (AT, &with("RolePath: /x/"), "AWS::IAM::Role"),
    ] {
        let report = edit(APP, from, to);
        assert_eq!(verdicts(&report), "Worker may-be-replaced", "{to}");
        assert_eq!(differences(&report)[0]["generated"], json!([generated]), "{to}");
    }
}

#[test]
fn a_change_reaches_what_refers_to_a_generated_resource() {
    let template = APP.replace(AT, &with("AutoPublishAlias: live"))
        + "  ByAlias: {Type: AWS::Lambda::Permission, Properties: {FunctionName: !Ref Worker.Alias}}
  ByVersion: {Type: AWS::Lambda::Permission, Properties: {FunctionName: !Ref Worker.Version}}
  ByRole: {Type: AWS::IAM::RolePolicy, Properties: {RoleName: !Ref WorkerRole}}";
    assert_edits(
        &template,
        &[
            ("one.zip", "two.zip", "ByVersion may-be-replaced, Worker changed"),
            ("live", "blue", "ByAlias may-be-replaced, ByVersion may-be-replaced, Worker may-be-replaced"),
            (AT, &with("RolePath: /x/"), "ByRole may-be-replaced, ByVersion may-be-replaced, Worker may-be-replaced"),
        ],
    );
}

#[test]
fn a_queue_that_sam_generates_is_stateful() {
    let event = "{Type: SNS, Properties: {Topic: t, SqsSubscription: true}}";
    let template = APP.replace("{Type: SQS, Properties: {Queue: first, BatchSize: 5}}", event);
    assert!(resources(&edit(&template, ", SqsSubscription: true", ""))[0].get("stateful").is_some());
    assert!(resources(&edit(APP, "first", "second"))[0].get("stateful").is_none());
}

#[test]
fn globals_are_merged_as_sam_merges_them() {
    let moved = APP.replace("Timeout: 3, Layers: [base], ", "").replace("[own]", "[base, own]\n      Timeout: 3");
    assert_eq!(report(APP, &moved, &[])["equivalent"], true);
    let overridden = APP.replace(AT, &with("Environment: {Variables: {LEVEL: debug}}"));
    assert_edits(&overridden, &[("info", "warn", ""), ("LEVEL: info", "LEVEL: info, MORE: x", "Worker changed")]);
    let ignoring = APP.replace("    Properties:\n", "    IgnoreGlobals: [Timeout]\n    Properties:\n");
    assert_edits(&ignoring, &[("Timeout: 3", "Timeout: 4", ""), ("base", "other", "Worker changed")]);
    assert_edits(&ignoring.replace("[Timeout]", "'*'"), &[("base", "other", "")]);

    let hidden = edit(APP, "[own]", "!If [Always, [own], []]");
    assert_eq!([&differences(&hidden)[0]["old"], &differences(&hidden)[0]["new"]], [&json!("base"), &json!(null)]);
}

#[test]
fn globals_reach_the_api_that_events_imply() {
    let template = APP.replace("  Function: {", "  Api: {Name: shop}\n  Function: {")
        + "        Get: {Type: Api, Properties: {Path: /, Method: get}}\n";
    assert_edits(
        &template,
        &[
            ("shop", "store", "Api changed, ServerlessRestApi changed"),
            ("Method: get", "Method: get, RestApiId: !Ref Api", "ServerlessRestApi removed, Worker may-be-replaced"),
        ],
    );
}

#[test]
fn the_way_of_writing_counts_only_where_sam_acts_on_it() {
    assert_edits(APP, &[("!Ref Memory", "128", ""), ("!Ref Stage", "prod", "Api may-be-replaced")]);
    assert_eq!(differences(&edit(APP, "!Ref Stage", "prod"))[0]["kind"], "spelling");
    assert_edits(&APP.replace(AT, &with("AutoPublishAlias: live")), &[("!Ref Memory", "128", "Worker changed")]);
    let layer = "Resources: {L: {Type: 'AWS::Serverless::LayerVersion', Properties: {Description: ab, LayerName: l}}}";
    assert_edits(layer, &[("ab", "!Join ['', [a, b]]", "L may-be-replaced"), ("ab", "ba", "L replaced")]);
    assert_edits(layer, &[("Description: ab, LayerName: l", "LayerName: l, Description: ab", "")]);
}

#[test]
fn a_new_value_is_one_difference_though_it_is_also_written_differently() {
    assert_eq!(differences(&edit(APP, "!Ref Stage", "test")).len(), 1);
    assert_eq!(differences(&edit(APP, AT, &with("AutoPublishAlias: live"))).len(), 1);
}

#[test]
fn the_language_extensions_hide_the_way_of_writing_from_sam() {
    let extended = APP.replace("AWS::Serverless-2016-10-31", "[AWS::LanguageExtensions, AWS::Serverless-2016-10-31]");
    assert_edits(&extended, &[("!Ref Stage", "prod", ""), ("[own]", "!If [Always, [own], []]", "")]);
    assert_eq!(verdicts(&report(&extended, APP, &[])), "Api may-be-replaced");
}

#[test]
fn sam_also_reads_a_resource_that_is_switched_off() {
    let off = APP.replace("Serverless::Api,", "Serverless::Api, Condition: Never,");
    assert_edits(&off, &[("!Ref Stage", "prod", "Api changed"), ("Default: prod", "Default: test", "")]);
    let off = APP.replace("/${Worker}", "").replace("::Function\n", "::Function\n    Condition: Never\n");
    assert_edits(&off, &[("Default: 128", "Default: 256", ""), ("first", "second", "")]);
    // Its event still alters the bucket.
    let notified = off.clone() + "        Upload: {Type: S3, Properties: {Bucket: !Ref Logs, Events: created}}\n";
    assert_eq!(verdicts(&report(&off, &notified, &[])), "Worker changed");
    let (without, _) = off.split_once("  Worker:").unwrap();
    assert_eq!(
        [verdicts(&report(without, &off, &[])), verdicts(&report(without, &notified, &[]))],
        ["", "Worker changed"]
    );
}

#[test]
fn globals_that_would_fill_the_memory_are_refused() {
    let template = |value: &str| {
        let variables: serde_json::Map<_, _> = (0..20_000).map(|key| (format!("K{key}"), json!(value))).collect();
        let functions: serde_json::Map<_, _> =
            (0..400).map(|id| (format!("F{id}"), json!({"Type": "AWS::Serverless::Function"}))).collect();
        json!({"Globals": {"Function": {"Environment": {"Variables": variables}}}, "Resources": functions}).to_string()
    };
    run(&template("a"), &template("b"), &[]).fails(1).says(&["too much work"]);
}

#[test]
fn a_default_key_a_certificate_and_a_connectors_permissions_replace_nothing() {
    let template = "
Resources:
  Api: {Type: AWS::Serverless::Api, Properties: {Domain: {DomainName: shop, CertificateArn: one}}}
  Table:
    Type: AWS::Serverless::SimpleTable
    Connectors: {Feed: {Properties: {Destination: {Id: Worker}, Permissions: [Read]}}}";
    let key = |name| format!("    Properties: {{PrimaryKey: {{Name: {name}, Type: String}}}}\n    Connectors:");
    assert_edits(
        template,
        &[
            ("    Connectors:", &key("id"), ""),
            ("    Connectors:", &key("other"), "Table replaced"),
            ("Arn: one", "Arn: two", "Api changed"),
            ("[Read]", "[Read, Write]", "Table changed"),
        ],
    );
    let moved = edit(template, "Id: Worker", "Id: Other");
    assert_eq!(differences(&moved)[0]["generated"][1], "AWS::Lambda::Permission");
    assert!(resources(&moved)[0].get("stateful").is_none());
}
