//! Adopting a module, and editing one.

use serde_json::{Value, json};

use crate::common::Folder;
use crate::{actions, replaced, report, run};

const PARAMETERS: &str = "Parameters: {Stage: {Type: String, Default: dev}}";

/// The sections of a template, and of a module too.
const STORE: &str = "Mappings: {Names: {dev: {Table: d, Label: a}, prod: {Table: p, Label: b}}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources:
  Ledger: {Type: AWS::DynamoDB::Table, Properties: {TableName: !FindInMap [Names, !Ref Stage, Table]}}
  Archive: {Type: AWS::S3::Bucket, Condition: IsProd}
  Topic: {Type: AWS::SNS::Topic, Properties: {DisplayName: !FindInMap [Names, !Ref Stage, Label], TopicName: !Ref Ledger}}";

fn plain() -> String {
    format!("{PARAMETERS}\n{STORE}")
}

fn using(module: &str, instances: &str) -> String {
    let module = format!("Parameters: {{Stage: {{Type: String}}}}\n{module}").replace('\n', "\n    ");
    format!("Transform: ListExtensions\n{PARAMETERS}\nModules:\n  Store:\n    {module}\nResources:\n  {instances}")
}

fn adopted(module: &str) -> String {
    using(module, "Data: {Type: Module::Store, LogicalIds: '*'}")
}

fn line(report: &Value) -> &str {
    let mut lines = report["resources"].as_array().unwrap().iter().filter_map(|change| change["logicalIds"].as_str());
    let line = lines.next().unwrap_or_else(|| panic!("{report:#}"));
    assert_eq!(lines.next(), None);
    line
}

#[test]
fn an_adoption_is_proved_though_conditions_and_mappings_get_other_names() {
    for (old, new) in [(plain(), adopted(STORE)), (adopted(STORE), plain())] {
        let found = report(&old, &new, &[]);
        assert_eq!([&found["equivalent"], &found["equivalentGiven"]], [&json!(true), &json!([])], "{found:#}");
    }
    let renamed = adopted(STORE).replace("Store", "Storage");
    assert_eq!(report(&adopted(STORE), &renamed, &[])["equivalent"], true);
}

#[test]
fn a_slip_in_an_adopted_mapping_reaches_only_what_reads_it() {
    let gate = |from, to| run(&plain(), &adopted(&replaced(STORE, from, to)), &["--fail-on", "stateful"]);
    gate("Table: p", "Table: q").assert(3, &["Ledger: replaced with Stage=prod"]);
    gate("Label: b", "Label: c").succeeds().lacks("Ledger").lacks("equivalent");
}

#[test]
fn the_line_that_is_given_keeps_every_resource() {
    let prefixed =
        plain().replace("Ledger", "OldLedger").replace("Archive", "OldArchive").replace("  Topic:", "  OldTopic:");
    for (old, expected) in [
        (plain(), r#"LogicalIds: "*""#),
        (prefixed, r#"LogicalIds: "Old*""#),
        (
            plain().replace("Ledger", "DataLedger").replace("Archive", "Vault"),
            r#"LogicalIds: {"Archive": "Vault", "Topic": "Topic"}"#,
        ),
    ] {
        let found = report(&old, &using(STORE, "Data: {Type: Module::Store}"), &[]);
        assert_eq!(line(&found), expected);
        let mended = using(STORE, &format!("Data: {{Type: Module::Store, {expected}}}"));
        assert_eq!(report(&old, &mended, &[])["equivalent"], true, "{mended}");
    }
}

#[test]
fn a_resource_that_is_edited_as_it_moves_into_a_module_gets_the_line_too() {
    let new = using(
        &replaced(STORE, "Properties: {TableName", "Properties: {TableClass: STANDARD, TableName"),
        "Data: {Type: Module::Store}",
    );
    run(&plain(), &new, &[]).assert(0, &[r#"give the instance `Data` this attribute: LogicalIds: "*""#]);
    assert_eq!(actions(&report(&plain(), &new, &[])), "Ledger renamed, Topic renamed");
}

#[test]
fn a_family_of_instances_gets_one_line() {
    let old = "Resources:
  MailQueue: {Type: AWS::SQS::Queue, Properties: {QueueName: mail}}
  Printer: {Type: AWS::SQS::Queue, Properties: {QueueName: pdf}}
  JobsZipQueue: {Type: AWS::SQS::Queue, Properties: {QueueName: zip}}";
    let new = "Transform: ListExtensions
Modules:
  Worker: {Parameters: {Name: {Type: String}}, Resources: {Queue: {Type: AWS::SQS::Queue, Properties: {QueueName: !Ref Name}}}}
Resources:
  Jobs:
    Map: {job: [mail, pdf, zip]}
    Type: Module::Worker
    Properties: {Name: !Ref job}";
    let mended = format!("{new}\n    {}", line(&report(old, new, &[])));
    assert_eq!(report(old, &mended, &[])["equivalent"], true, "{mended}");
}

#[test]
fn an_edit_to_a_module_shows_in_each_template_that_uses_it() {
    let user = |instance: &str| {
        format!(
            "Transform: ListExtensions\n{PARAMETERS}
Modules: {{Store: {{Fn::Transform: {{Name: AWS::Include, Parameters: {{Location: store.yaml}}}}}}}}
Resources: {{{instance}: {{Type: Module::Store}}}}"
        )
    };
    let module = format!("Parameters: {{Stage: {{Type: String}}}}\n{STORE}");
    let folder = Folder::committed(&[("a.yaml", &user("Shop")), ("b.yaml", &user("Blog")), ("store.yaml", &module)]);
    folder.write("store.yaml", replaced(&module, "Archive", "Vault"));
    let expected = ["a.yaml: ShopArchive: renamed with Stage=prod", "b.yaml: BlogArchive: renamed with Stage=prod"];
    folder.diff("--base HEAD a.yaml b.yaml store.yaml --fail-on stateful").lacks("store.yaml").assert(3, &expected);
}

#[test]
fn a_list_that_shapes_an_instance_hides_an_edit_to_its_module() {
    let old = "Transform: ListExtensions
Parameters: {Names: {Type: CommaDelimitedList, Default: ''}}
Modules:
  Tables:
    Parameters: {Names: {Type: CommaDelimitedList}}
    Resources: {Table: {Map: {n: !Ref Names}, Type: AWS::DynamoDB::Table, Properties: {TableName: !Sub 'one-${n}'}}}
  News: {Resources: {Topic: {Type: AWS::SNS::Topic, Properties: {DisplayName: beside}}}}
Resources:
  Data: {Type: Module::Tables}
  Feed: {Type: Module::News}";
    for old in [old, &replaced(old, "Module::Tables}", "Module::Tables, LogicalIds: '*'}")] {
        let gate = |from, to| run(old, &replaced(old, from, to), &["--fail-on", "stateful"]);
        gate("one-", "two-").assert(3, &["Data: cannot tell", "-p Names=VALUE"]);
        gate("beside", "edited").succeeds();
    }
}
