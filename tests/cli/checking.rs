//! The flags of `check`, and which of its findings `expand` shows. `tests/check` has the findings themselves.

use crate::{Folder, QUEUES};

#[test]
fn deny_warnings_turns_any_warning_into_a_failure() {
    let folder =
        Folder::with(QUEUES).and("undeclared", QUEUES.replace("Transform: ListExtensions\n", "")).and("p", "Spare: 1");
    folder.run("check t.yaml --deny-warnings").succeeds();
    folder.run("check undeclared").succeeds().says(&["W9603"]);
    folder.run("check t.yaml undeclared --deny-warnings").fails(1).says(&["W9603"]);
    folder.run("check t.yaml --parameters p --deny-warnings").fails(1).says(&["W9712"]);
}

#[test]
fn a_warning_of_the_reader_can_be_silenced_too() {
    let tagged = "Transform: ListExtensions\nResources: {Queue: {Map: {x: !Range 2}, Type: AWS::SQS::Queue}}\n";
    let silenced = format!("{tagged}Metadata: {{cfn-lists: {{config: {{ignore_checks: [W9116]}}}}}}");
    let folder = Folder::with(tagged).and("silenced", silenced);
    for command in ["check", "expand"] {
        folder.run(&format!("{command} t.yaml")).succeeds().says(&["W9116"]);
        folder.run(&format!("{command} silenced")).succeeds().hides("warning");
    }
}

#[test]
fn only_check_makes_up_values_and_only_when_asked() {
    let folder = Folder::with(QUEUES.replace(", Default: orders", ""));
    assert_eq!(folder.run("check t.yaml --stand-ins").succeeds().stderr, "");
    folder.run("check t.yaml").fails(1).says(&["-p Names=VALUE"]);
    folder.run("expand t.yaml --stand-ins").fails(2);
}

#[test]
fn a_missing_name_fails_check_and_warns_in_expand() {
    let folder = Folder::with(format!("{QUEUES}Outputs: {{Url: {{Value: !Ref QueueMail}}}}"));
    folder.run("check t.yaml").fails(1).says(&["error[E9601]", "t.yaml:9:"]);
    folder.run("expand t.yaml").succeeds().says(&["warning[W9602]", "t.yaml:9:"]);
}

#[test]
fn a_resolved_value_is_fixed_and_a_name_is_not_taken_for_one() {
    let folder = Folder::with(
        "Transform: [{Name: ListExtensions, Parameters: {ReadSsm: true, Pin: true}}]
Parameters: {Names: {Type: 'AWS::SSM::Parameter::Value<List<String>>'}}
Resources: {Queue: {Map: {x: !Ref Names}, Type: AWS::SQS::Queue}}",
    );
    folder.run("expand t.yaml -p Names=a,b").fails(1).says(&["--resolved Names=VALUE"]);
    let run = folder.run("expand t.yaml --resolved Names=a,b --format json").says(&["`Names`", "the pin"]);
    assert!(run.json()["Resources"]["QueueB"].is_object());
}

#[test]
fn what_every_environment_has_is_said_once_and_the_rest_names_its_own() {
    let template = format!("{QUEUES}    Colour: red\nOutputs: {{Url: {{Value: !Ref QueueMail}}}}");
    let folder = Folder::with(template).and("shared.yaml", "Stgae: dev").and("dev.yaml", "Names: mail");
    let folder = folder.and("prod.yaml", "Names: orders").and("test.yaml", "Names: orders");
    let environments = "--environment dev.yaml --environment prod.yaml --environment test.yaml";
    let run = folder.run(&format!("check t.yaml --parameters shared.yaml {environments} --message-format json"));
    let found = run.fails(1).messages();
    let items =
        |code: &str| Vec::from_iter(found.iter().filter(|one| one["code"] == code).map(|one| one["items"].to_string()));
    assert_eq!(items("E9601"), [r#"["environment = prod.yaml or test.yaml"]"#]);
    assert_eq!((items("W9604"), items("W9712"), found.len()), (vec!["null".into()], vec!["null".into()], 3));
}
