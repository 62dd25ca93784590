//! `--parameters samconfig.toml`. The expected values are those that SAM CLI 1.170 reads.

use serde_json::{Value, json};

use crate::parameters::{DECLARED, values};
use crate::{Folder, Run};

fn with_config(name: &str, content: &str) -> Folder {
    Folder::with(DECLARED).and(name, content)
}

fn in_toml(overrides: &str) -> Run {
    let content = format!("version = 0.1\n[default.deploy.parameters]\nparameter_overrides = {overrides}\n");
    with_config("samconfig.toml", &content).run("event t.yaml --parameters samconfig.toml")
}

fn in_yaml(overrides: &str) -> Folder {
    let content = format!("default:\n  deploy:\n    parameters:\n      parameter_overrides: {overrides}\n");
    with_config("config.yaml", &content)
}

#[test]
fn every_form_of_overrides_gives_the_same_values() {
    for overrides in [
        r#""Names=\"a,b\" Size=\"x y\"""#,
        r#"'Names=a,b Size=x\ y'"#,
        r#""Names='a,b'   Size='x y'""#,
        r#"'ParameterKey=Names,ParameterValue=a,b ParameterKey=Size,ParameterValue="x y"'"#,
        r#"["Names=wrong", ["Names=a,b"], 'Size="x y"']"#,
        r#"{Names = [" a", "", "b"], Size = "x y"}"#,
    ] {
        let run = in_toml(overrides);
        assert_eq!(run.stderr, "", "{overrides}");
        assert_eq!(values(run), json!({"Names": ["a", "b"], "Size": "x y"}), "{overrides}");
    }
}

#[test]
fn a_value_is_what_sam_deploys() {
    let size = |run: Run| -> Value { values(run)["Size"].take() };
    assert_eq!(size(in_toml("'Size=two words'")), "two");
    assert_eq!(size(in_toml(r#"'Size="say \"a\""'"#)), "say \"a\"");
    assert_eq!(size(in_toml(r#"'Size=""'"#)), "");
    assert_eq!(size(in_toml("{Size = true}").says(&["W9722", "samconfig.toml:3:31"])), "True");
    for (written, text) in [("no", "no"), ("false", "False"), ("null", ""), ("7", "7"), ("0.5", "0.5")] {
        assert_eq!(size(in_yaml(&format!("{{Size: {written}}}")).run("event t.yaml --parameters config.yaml")), text);
    }
}

#[test]
fn what_sam_would_respell_or_refuse_is_refused_without_its_value() {
    in_toml("{Size = 1.10}").fails(1).says(&["samconfig.toml:3:31", "in quotes"]).hides("1.10");
    in_toml("'hunter2'").fails(1).says(&["samconfig.toml:3:23", "no parameter"]).hides("hunter2");
    in_toml("\"Size=hunter2").fails(1).says(&["invalid TOML", "samconfig.toml:3:"]).hides("hunter2");
    in_toml("{hunter2 = 1, hunter2 = 2}").fails(1).says(&["invalid TOML"]).hides("hunter2");
    in_yaml("{Size: 007}").run("event t.yaml --parameters config.yaml").fails(1).says(&["config.yaml:4:35"]);
}

#[test]
fn the_environment_is_chosen_and_deploy_takes_the_place_of_global() {
    let folder = with_config(
        "samconfig.toml",
        "version = 0.1
[test.global.parameters]
parameter_overrides = 'Names=global Size=2'
[test.build.parameters]
parameter_overrides = 'Names=build'
[prod.global.parameters]
parameter_overrides = 'Names=global Size=2'
region = 'eu-north-1'
[prod.deploy.parameters]
parameter_overrides = 'Names=deploy'",
    );
    let command = |flags: &str| folder.command(&format!("event t.yaml --parameters samconfig.toml{flags}"));
    let run = |flags| Run::of(command(flags).env("AWS_REGION", "eu-west-1"));
    assert_eq!(values(run(" --config-env test")), json!({"Names": ["global"], "Size": "2"}));
    assert_eq!(values(run(" --config-env prod")), json!({"Names": ["deploy"], "Size": "1"}));
    run(" --config-env prd").fails(1).says(&["E9723", "did you mean `prod`?"]);
    run("").fails(1).says(&["no environment `default`", "`prod`, `test`", "--config-env"]);
    folder.run("event t.yaml --config-env prod").fails(2).says(&["no samconfig"]);

    assert_eq!(run(" --config-env prod").json()["region"], "eu-north-1");
    assert_eq!(run(" --config-env prod --region us-west-2").json()["region"], "us-west-2");
    assert_eq!(run(" --config-env test").json()["region"], "eu-west-1");
}

#[test]
fn the_files_that_it_names_are_read_in_their_place() {
    let folder = in_yaml("[Size=1, 'file://env/prod.yaml', Size=3]")
        .and("env/prod.yaml", "$include: file://base.toml\nSize: 2\nSpare: 1")
        .and("env/base.toml", "Names = ['a', 'b']");
    let run = folder.run("event t.yaml --parameters config.yaml").says(&["`Spare`", "env/prod.yaml:3:"]);
    assert_eq!(values(run), json!({"Names": ["a", "b"], "Size": "3"}));

    let circle = in_yaml("file://a.yaml").and("a.yaml", "- file://a.yaml");
    circle.run("event t.yaml --parameters config.yaml").fails(1).says(&["circle", "a.yaml:1:3"]);
    in_yaml("file://absent.yaml").run("event t.yaml --parameters config.yaml").fails(1).says(&["absent.yaml"]);
}

#[test]
fn a_name_that_may_be_the_rest_of_a_secret_is_not_repeated() {
    let template = "Parameters: {Token: {Type: String, NoEcho: true}, Size: {Type: String, Default: a}}
Resources: {Topic: {Type: AWS::SNS::Topic}}";
    let folder = |overrides: &str| {
        let config = format!("[default.deploy.parameters]\nparameter_overrides = {overrides}\n");
        Folder::with(template).and("samconfig.toml", &config)
    };
    for overrides in [r#""Token=abc hunter2=x""#, r#""Token=abc d='e' hunter2=x""#, r#""Token='abc hunter2=x""#] {
        for command in ["check t.yaml", "expand t.yaml", "diff t.yaml t.yaml"] {
            let run = folder(overrides).run(&format!("{command} --parameters samconfig.toml"));
            let said = run.stdout + &run.stderr;
            assert!(said.contains("after the value of `Token`") && said.contains("quotes may be missing"), "{said}");
            assert!(!said.contains("hunter2"), "{said}");
        }
    }
    for overrides in [r#""Token='abc' Sise=x""#, r#""Token=abc Size=b Sise=x""#, r#"["Token=abc", "Sise=x"]"#] {
        folder(overrides).run("check t.yaml --parameters samconfig.toml").says(&["`Sise` is not a declared"]);
    }
}

#[test]
fn one_with_too_many_values_is_refused() {
    for overrides in [format!("[{}]", "1,".repeat(50_000)), format!("'{}'", "A=1 ".repeat(100_001))] {
        let config = format!("[default.deploy.parameters]\nparameter_overrides = {overrides}\n");
        let folder = Folder::with(crate::PLAIN).and("samconfig.toml", config);
        folder.run("check t.yaml --parameters samconfig.toml").fails(1).says(&["E9104", "limit of 100000"]);
    }
}
