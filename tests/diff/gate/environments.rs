//! One report on several deployments.

use serde_json::json;

use crate::common::Folder;
use crate::replaced;

const TEMPLATE: &str = "Transform: ListExtensions
Parameters: {Names: {Type: CommaDelimitedList, Default: z}, Label: {Type: String, Default: none}}
Resources:
  Topic: {Type: AWS::SNS::Topic, Properties: {DisplayName: one}}
  Table: {Map: {n: !Ref Names}, Type: AWS::DynamoDB::Table, Properties: {TableName: !Sub '${Label}-${n}'}}";

const GATE: &str = "--base HEAD t.yaml --fail-on stateful";

fn samconfig(environments: &[(&str, &str)]) -> String {
    let table =
        |(name, list): &(&str, &str)| format!("[{name}.deploy.parameters]\nparameter_overrides = \"Names={list}\"\n");
    format!("version = 0.1\n{}", String::from_iter(environments.iter().map(table)))
}

fn repository() -> Folder {
    Folder::committed(&[("t.yaml", TEMPLATE), ("samconfig.toml", &samconfig(&[("test", "a"), ("live", "a,b")]))])
}

#[test]
fn each_environment_has_a_verdict_and_what_they_share_is_said_once() {
    let folder = repository().and("samconfig.toml", samconfig(&[("test", "a,c"), ("live", "a")]));
    folder.write("t.yaml", replaced(TEMPLATE, "DisplayName: one", "DisplayName: two"));
    for format in ["text", "markdown"] {
        let run = folder.diff(&format!("{GATE} --environment samconfig.toml --format {format}"));
        run.assert(3, &["in 1 of 2 environments", "test: passes", "live: fails", "TableB: removed, in live", "TableC"]);
        assert_eq!(run.stdout.matches("DisplayName").count(), 1, "{}", run.stdout);
    }
    let report = folder.json(&format!("{GATE} --environment samconfig.toml --config-env test"));
    assert_eq!([&report["passes"], &report["environments"][0]["name"]], [&json!(true), &json!("test")]);
    let allowed = folder.diff(&format!("{GATE} --environment samconfig.toml --allow TableB"));
    assert_eq!(allowed.succeeds().stderr, "");
}

#[test]
fn a_file_is_one_deployment_on_top_of_the_shared_ones() {
    let files = [
        ("t.yaml", TEMPLATE),
        ("all.json", r#"{"Label": "a"}"#),
        ("one.json", r#"{"Label": "b"}"#),
        ("two.json", "{}"),
    ];
    let folder = Folder::committed(&files).and("all.json", r#"{"Label": "c"}"#);
    folder
        .diff(&format!("{GATE} --parameters all.json --environment one.json --environment two.json"))
        .assert(3, &["one.json: passes", "TableZ: replaced, in two.json", "In one.json: t.yaml: Given the present"]);
    folder.diff(&format!("{GATE} --environment one.json two.json")).fails(2).says(&["repeat it for each"]);
}

#[test]
fn an_environment_that_is_removed_takes_its_stack_with_it() {
    let folder = repository().and("samconfig.toml", samconfig(&[("test", "a")]));
    folder
        .diff(&format!("{GATE} --environment samconfig.toml"))
        .assert(3, &["`live` is removed", "TableB: removed, in live"]);
}

#[test]
fn an_environment_that_is_added_may_have_a_stack_already() {
    let folder = repository().and("new.json", r#"{"Names": "p,q,r"}"#);
    folder.diff(&format!("{GATE} --environment new.json")).assert(0, &["`new.json` is added"]);
    folder.write("t.yaml", replaced(TEMPLATE, "!Ref Names", "{Fn::Take: [2, !Ref Names]}"));
    folder.diff(&format!("{GATE} --environment new.json")).assert(3, &["TableR: removed"]);
}

#[test]
fn a_previous_value_is_the_old_sides_or_else_any() {
    let [given, previous] = [r#""ParameterValue": "a,b""#, r#""UsePreviousValue": true"#]
        .map(|field| format!(r#"[{{"ParameterKey": "Names", {field}}}]"#));
    let folder = Folder::committed(&[("t.yaml", TEMPLATE), ("p.json", &given)]).and("p.json", previous);
    folder.diff(&format!("{GATE} --parameters p.json")).assert(0, &["No changes."]);
    folder.commit();
    folder.write("t.yaml", replaced(TEMPLATE, "!Ref Names", "{Fn::Take: [2, !Ref Names]}"));
    folder.diff(&format!("{GATE} --parameters p.json")).assert(3, &["Cannot tell", "Names"]);
}

#[test]
fn a_message_about_the_template_comes_once() {
    let flags = format!("{GATE} --environment samconfig.toml");
    let folder = repository().and(
        "t.yaml",
        format!("{TEMPLATE}\n  Child: {{Type: AWS::CloudFormation::Stack, Properties: {{TemplateURL: no.yaml}}}}"),
    );
    assert_eq!(folder.diff(&flags).succeeds().stderr.matches("is not followed").count(), 1);
    folder.write("t.yaml", replaced(TEMPLATE, "!Ref Names", "!Ref Nmaes"));
    assert_eq!(folder.diff(&flags).fails(1).stderr.matches("error[").count(), 1);
    folder.write("t.yaml", replaced(TEMPLATE, "!Ref Names", "[a, a]"));
    assert_eq!(folder.diff(&flags).fails(1).stderr.matches("error[").count(), 1);
}
