//! No message and no request shows the value of a NoEcho parameter.

use serde_json::json;

use crate::Folder;

const FAULTY: &str = "Resources: {Queue: {Map: {x: !Ref Absent}, MapOptions: {Zipp: 1}, Type: AWS::SQS::Queue}}";
const TOKEN: &str = "Parameters: {Token: {Type: String, NoEcho: true}}\nResources: {Topic: {Type: AWS::SNS::Topic}}";

#[track_caller]
fn assert_hidden(folder: &Folder, arguments: &str, secret: &str, words: &[&str]) {
    folder.run(arguments).says(words).hides(secret);
    folder.run(&format!("{arguments} --message-format json")).hides(secret);
}

#[test]
fn a_default_on_the_line_of_a_fault_is_masked() {
    let one_line =
        r#"{"Parameters":{"T":{"Type":"String","NoEcho":true,"Default":"hunter2"}},"Resources":{"Q":{"Map":1}}}"#;
    assert_hidden(&Folder::with(one_line), "expand t.yaml", "hunter2", &[r#""Default":****}}"#, "t.yaml:1:"]);
}

#[test]
fn a_value_that_is_not_allowed_is_not_shown_and_nor_are_those_that_are() {
    let template = TOKEN.replace("NoEcho: true", "NoEcho: true, Default: hunter1, AllowedValues: [hunter2]");
    let folder = Folder::with(template).and("p", "Token: hunter3");
    for flags in ["", " -p Token=hunter3", " --parameters p"] {
        assert_hidden(&folder, &format!("expand t.yaml{flags}"), "hunter", &["`Token`", "AllowedValues"]);
    }
}

#[test]
fn a_default_that_comes_through_an_alias_is_hidden() {
    for (anchor, declaration) in [("hunter2", "Default: *shared"), ("{Default: hunter2}", "<<: *shared")] {
        let parameters = format!("Parameters: {{T: {{Type: String, NoEcho: true, {declaration}}}}}");
        let template =
            format!("{{Metadata: &shared {anchor}, {FAULTY},\n {parameters}}}").replace("x: !Ref Absent", "x: [a]");
        assert_hidden(&Folder::with(format!("# flow\n{template}")), "expand t.yaml", "hunter2", &["Zipp"]);
    }
}

#[test]
fn the_last_of_very_many_secrets_is_hidden() {
    let parameters: String = (0..500).map(|number| format!("  P{number}: {{NoEcho: true, Default: a}}\n")).collect();
    let last = "  Last: {NoEcho: true, Default: hunter1, AllowedValues: [hunter2]}";
    let folder = Folder::with(format!("Parameters:\n{parameters}{last}\n{FAULTY}"));
    assert_hidden(&folder, "expand t.yaml", "hunter", &["t.yaml:502:"]);
}

#[test]
fn a_template_that_does_not_parse_shows_no_default() {
    for (default, secret) in [
        ("\"hunter2\\q\"", "hunter2"),
        ("hunter2: x", "hunter2"),
        ("*hunter2", "hunter2"),
        ("0x1F2E3D", "1F2E3D"),
        ("\n      hunter2\n\thunter2", "hunter2"),
    ] {
        let template =
            format!("Parameters:\n  Token:\n    Default: {default}\n    Type: String\n    NoEcho: true\n{FAULTY}");
        assert_hidden(&Folder::with(template), "expand t.yaml", secret, &["t.yaml:"]);
    }
    let one_line = r#"{"Parameters":{"T":{"NoEcho":true,"Default":"hunter2",,}}}"#;
    assert_hidden(&Folder::with(one_line), "expand t.yaml", "hunter2", &["t.yaml:1:"]);
}

#[test]
fn a_template_that_does_not_parse_still_shows_its_resources() {
    let template = "Parameters:\n  T: {NoEcho: true, Default: hunter2}\nResources:\n  Queue:\n    Size: 0x1F\n";
    assert_hidden(&Folder::with(template), "expand t.yaml", "hunter2", &["5 |     Size: 0x1F"]);
}

#[test]
fn nothing_of_a_value_in_a_parameter_file_is_shown() {
    for (content, secret) in [
        ("{Token: hunter2, Other: 1}", "hunter2"),
        ("{Token: abc,hunter2}", "hunter2"),
        ("{Token: abc, hunter2}", "hunter2"),
        ("{Token: abc,hunter2: x}", "hunter2"),
        ("{Token: abc,hunter2,hunter2}", "hunter2"),
        ("{Token: abc,hunter2: [0x1F]}", "hunter2"),
        ("{Parameters: {Token: abc},hunter2}", "hunter2"),
        ("[Token=abc,hunter2=x]", "hunter2"),
        ("[Token=abc,hunter2='x']", "hunter2"),
        ("[{ParameterKey: Token, ParameterValue: abc,hunter2}]", "hunter2"),
        ("Token: {hunter2: 1, hunter2: 2}", "hunter2"),
        ("- Token=abc hunter2=x", "hunter2"),
        ("{Token:hunter2}", "hunter2"),
        ("{Token=hunter2}", "hunter2"),
        ("Token=hunter2: x", "hunter2"),
        ("Tokn: hunter2", "hunter2"),
        ("- hunter2", "hunter2"),
        ("Token hunter2", "hunter2"),
        ("Token: *hunter2", "hunter2"),
        ("Token: !hunter2", "hunter2"),
        ("Token: 0x1F2E3D", "1F2E3D"),
        ("Token: [\"hunter2,x\"]", "hunter2"),
        ("{\"Token\": hunter2\"}}", "hunter2"),
    ] {
        assert_hidden(&Folder::with(TOKEN).and("p", content), "expand t.yaml --parameters p", secret, &["--> p"]);
    }
}

#[test]
fn a_stray_argument_is_not_repeated() {
    let folder = Folder::with(TOKEN);
    folder.run("expand t.yaml -p Token:hunter2").fails(2).hides("hunter2");
    folder.run("expand t.yaml -p Stage=a Token=hunter2").fails(2).says(&["Token="]).hides("hunter2");
    for arguments in [
        "expand t.yaml --parameters ParameterKey=Token,ParameterValue=hunter2",
        "expand t.yaml --parameters ParameterKey=A,ParameterValue=1 ParameterKey=Token,ParameterValue=hunter2",
        r#"expand t.yaml --parameters [{"ParameterKey":"Token","ParameterValue":"hunter2"}]"#,
        "check t.yaml -p Stage=a Token=hunter2/x",
    ] {
        folder.run(arguments).fails(2).says(&["-p NAME=VALUE"]).hides("hunter2");
    }
    folder.run("expand t.yaml -p Tokn=hunter2").fails(1).hides("hunter2");
}

#[test]
fn a_remedy_is_whole_beside_an_unrelated_secret() {
    let template = "Parameters:\n  Size: {MinValue: 0x1F}\n  Token: {NoEcho: true}\nResources: {}";
    Folder::with(template).run("check t.yaml").fails(1).says(&["quote it"]).hides("****");
}

#[test]
fn the_mask_in_a_live_stack_is_not_held_to_the_allowed_values() {
    let folder = Folder::with(TOKEN.replace("NoEcho: true", "NoEcho: true, AllowedValues: [a]"));
    folder.and("p", "- {ParameterKey: Token, ParameterValue: '****'}").run("check t.yaml --parameters p").succeeds();
}

#[test]
fn a_request_has_masks_in_place_of_secrets() {
    let template = "Parameters:
  Token: {Type: String, NoEcho: true, Default: hunter1, AllowedValues: [hunter1, hunter2]}
  Keys: {Type: CommaDelimitedList, NoEcho: 'true'}
Resources: {Topic: {Type: AWS::SNS::Topic}}";
    let request = Folder::with(template).run("event t.yaml -p Token=hunter2 -p Keys=hunter3,x").hides("hunter").json();
    assert_eq!(request["templateParameterValues"], json!({"Token": "****", "Keys": ["****"]}));
    assert_eq!(request["fragment"]["Parameters"]["Token"]["Default"], "****");
}

#[test]
fn the_secrets_of_a_module_are_masked_in_an_excerpt() {
    let folder = Folder::with(
        "Modules:
  M: {Parameters: {Token: {Type: String, NoEcho: true, Default: hunter2}}, Globals: {}}
  N: {Parameters: {Token: {Type: String, NoEcho: true}}}
Resources:
  I: {Type: Module::N, Properties: {Token: hunter2, Tokn: 1}}",
    );
    folder.run("check t.yaml").fails(1).says(&["Default: ****", "Token: ****"]).hides("hunter2");
}

#[test]
fn a_secret_argument_of_a_module_is_masked_wherever_it_is_written() {
    let folder = Folder::with(
        "Transform: ListExtensions
Modules: {M: {Parameters: {Password: {Type: String, NoEcho: true, MinLength: 10}}}}
Resources:
  Topic: {Type: AWS::SNS::Topic}
  Rows: {Type: Module::M, Map: {x: [{Key: a, Word: hunter2}]}, Properties: {Password: !GetAtt x.Word}}
  Keys: {Type: Module::M, Map: {x: [hunter3]}, Properties: {Password: !Ref x}}",
    );
    for command in ["expand", "check"] {
        folder.run(&format!("{command} t.yaml")).fails(1).says(&["MinLength"]).hides("unter");
    }
}
