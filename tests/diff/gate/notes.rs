//! How a report words the proof, and what it would otherwise keep silent about.

use serde_json::json;

use super::TOPICS;
use crate::Folder;

fn topic(parameters: &str, name: &str) -> String {
    format!(
        "Parameters: {{{parameters}}}\nResources: {{Topic: {{Type: AWS::SNS::Topic, Properties: {{TopicName: {name}}}}}}}"
    )
}

fn pair(old: &str, new: &str) -> Folder {
    Folder::new(&[("old.yaml", old), ("new.yaml", new)])
}

#[test]
fn a_proof_names_what_it_takes_as_given() {
    pair(TOPICS, TOPICS).diff("old.yaml new.yaml").assert(0, &["No changes.\nGiven the present value of Names, the"]);
}

#[test]
fn a_failed_proof_names_what_differs() {
    let parameter = "Name: {Type: String, Default: a}";
    let report = pair(&topic(parameter, "!Ref Name"), &topic(parameter, "a")).json("old.yaml new.yaml");
    assert_eq!(report["differsForOtherValues"], json!([{"section": "Resources", "id": "Topic"}]));
}

#[test]
fn a_default_that_was_overridden_on_the_old_side_is_named_unless_that_was_meant() {
    let template = topic("Name: {Type: String, Default: first}", "!Ref Name");
    let project = Folder::committed(&[("t.yaml", &template), ("p.json", r#"{"Name": "second"}"#)]);
    project.diff("t.yaml t.yaml -p Name=second").assert(0, &["its Default: Name", "--old-parameter"]);
    for (words, names) in [
        ("t.yaml t.yaml --parameters p.json", json!(["Name"])),
        ("t.yaml t.yaml -p Name=second --old-parameter Name=second", json!([])),
        ("t.yaml t.yaml -p Name=second --old-parameters p.json", json!([])),
        ("--base HEAD t.yaml --parameters p.json", json!([])),
        ("--base HEAD t.yaml --parameters p.json -p Name=third", json!(["Name"])),
    ] {
        let report = project.json(words);
        assert_eq!(report.pointer("/templates/0").unwrap_or(&report)["overriddenDefaults"], names, "{words}");
    }
}

#[test]
fn what_a_value_from_outside_would_replace_is_named() {
    let template = topic("", "'{{resolve:ssm:/name}}'");
    let project = pair(&template, &template);
    project
        .diff("old.yaml new.yaml")
        .assert(0, &["a new value for {{resolve:ssm:/name}} would replace, or may: Topic"]);
    let expected = json!([{"source": "{{resolve:ssm:/name}}", "replaces": ["Topic"]}]);
    assert_eq!(project.json("old.yaml new.yaml")["outsideValues"], expected);
}

#[test]
fn a_character_that_get_template_lost_is_pointed_out() {
    let project = pair(&topic("", "'caf?'"), &topic("", "café"));
    project.diff("old.yaml new.yaml").assert(0, &["outside ASCII", "get-template"]);
    assert_eq!(project.json("old.yaml new.yaml")["lostCharacters"], json!(["Topic"]));
}

#[test]
fn a_long_list_is_cut_short_for_people_only() {
    let parameters = String::from_iter((10..40).map(|n| format!("P{n}: {{Type: String}}, ")));
    let template = topic(&parameters, &format!("!Sub '{}'", String::from_iter((10..40).map(|n| format!("${{P{n}}}")))));
    let project = pair(&template, &template);
    project.diff("old.yaml new.yaml").assert(0, &["P18, P19 and 20 more\n"]);
    assert_eq!(project.json("old.yaml new.yaml")["assumedParameters"].as_array().unwrap().len(), 30);
}
