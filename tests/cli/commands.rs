//! `check`, `event`, `completions` and `--help`.

use serde_json::json;

use crate::{Folder, PLAIN, QUEUES};

#[test]
fn check_is_silent_when_all_is_well() {
    let run = Folder::with(QUEUES).and("plain", PLAIN).run("check t.yaml plain").succeeds();
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("", ""));
}

#[test]
fn check_reports_on_every_file() {
    let folder = Folder::with(QUEUES).and("broken", "Resources: [").and("wrong", QUEUES.replace("!Ref Names", "text"));
    folder.run("check broken absent wrong t.yaml").fails(1).says(&["broken:1:", "absent", "wrong:7:"]).hides("t.yaml");
    folder.run("check wrong t.yaml").fails(1);
    folder.run("check").fails(2);
}

#[test]
fn check_wants_a_name_declared_by_any_one_template() {
    let folder = Folder::with(QUEUES).and("plain", PLAIN).and("p", "{Stage: prod, Spare: 1}");
    let run = folder.run("check plain t.yaml -p Names=a --parameters p").succeeds().says(&["`Spare`"]).hides("`Stage`");
    assert_eq!(run.stderr.matches("warning").count(), 1);
    folder.run("check plain t.yaml -p Nmaes=a").fails(1).says(&["did you mean `Names`?"]);
}

#[test]
fn an_event_is_what_cloudformation_sends() {
    let template = "\
Transform:
  - {Name: Lists, Parameters: {Delimiter: !Ref Joint}}
  - AWS::Serverless-2016-10-31
Parameters:
  Joint: {Type: String, Default: '|'}
  Ports: {Type: List<Number>, Default: '80, 443'}
  Count: {Type: Number, Default: 2}
  Vpc: {Type: String}
Resources:
  Topic: {Type: AWS::SNS::Topic, Properties: {TopicName: !GetAtt Db.Endpoint.Address}}
";
    let run = Folder::with(template)
        .run("event t.yaml --macro-name Lists --region eu-west-1 --account 111122223333 -p Joint=;");
    let expected = json!({
        "region": "eu-west-1",
        "accountId": "111122223333",
        "requestId": "00000000-0000-0000-0000-000000000000",
        "transformId": "111122223333::Lists",
        "fragment": {
            "Parameters": {
                "Joint": {"Type": "String", "Default": "|"},
                "Ports": {"Type": "List<Number>", "Default": "80, 443"},
                "Count": {"Type": "Number", "Default": 2},
                "Vpc": {"Type": "String"},
            },
            "Resources": {"Topic": {
                "Type": "AWS::SNS::Topic",
                "Properties": {"TopicName": {"Fn::GetAtt": ["Db", "Endpoint.Address"]}},
            }},
        },
        "params": {"Delimiter": ";"},
        "templateParameterValues": {"Joint": ";", "Ports": ["80", "443"], "Count": "2"},
    });
    assert_eq!(run.says(&["warning", "-p Vpc=VALUE"]).json(), expected);
}

#[test]
fn a_faulty_template_still_has_an_event() {
    let request = Folder::with(QUEUES.replace("!Ref Names", "text")).run("event t.yaml").json();
    assert_eq!(request["fragment"]["Resources"]["Queue"]["Map"], json!({"name": "text"}));
    assert_eq!(request["params"], json!({}));
}

#[test]
fn the_macro_may_have_another_name() {
    let folder = Folder::with(format!("Transform: Lists\n{PLAIN}"));
    assert_eq!(folder.run("expand t.yaml --macro-name Lists").succeeds().stdout, PLAIN);
    assert_eq!(folder.run("expand t.yaml --format json").json()["Transform"], "Lists");
}

#[test]
fn completions_know_the_flags() {
    let folder = Folder::with(PLAIN);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(folder.run(&format!("completions {shell}")).succeeds().stdout.contains("macro-name"), "{shell}");
    }
    folder.run("completions cmd").fails(2);
}

#[test]
fn the_help_of_every_command_has_an_example() {
    let folder = Folder::with(PLAIN);
    let help = folder.run("--help").succeeds().stdout;
    assert!(help.contains("Example"));
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"expand"));
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = folder.run(&format!("{command} --help")).succeeds().stdout;
        let (_, examples) = help.split_once("Example").unwrap_or_else(|| panic!("{command} has no example"));
        assert!(examples.contains(&format!("cfn-lists {command} ")), "{help}");
    }
}
