use serde_json::json;

use super::{Editor, Folder, INCLUDING, ROWS, TABLE};

const NONE: [&str; 0] = [];

const SIZED: &str = "\
Transform: ListExtensions
Parameters:
  Stage: {Type: String}
Locals:
  Sizes: {dev: {Seconds: 1}, prod: {Seconds: 2}}
Resources:
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      DelaySeconds: !GetAtt Sizes.${Stage}.Seconds
";

#[test]
fn a_fault_comes_as_it_is_typed_and_goes_when_it_is_mended() {
    let mut editor = Editor::with(TABLE);
    assert_eq!(editor.findings(), NONE);
    assert_eq!(editor.typing("row.Seconds", "row.Secnods").findings(), ["t.yaml:11 !GetAtt row.Secnods E9401"]);
    let message = editor.diagnostics["t.yaml"]["diagnostics"][0]["message"].as_str().unwrap();
    assert!(message.contains("for row = orders") && message.contains("did you mean `Seconds`?"), "{message}");
    assert_eq!(editor.typing("Secnods", "Seconds").findings(), NONE);
}

#[test]
fn yaml_that_does_not_parse_gets_that_one_error() {
    let findings = Editor::with(TABLE).typing("{row: !Ref Rows}", "{row: !Ref Rows").findings();
    assert!(matches!(&findings[..], [only] if only.ends_with("E9110")), "{findings:?}");
}

#[test]
fn nothing_is_said_of_a_file_that_is_no_template() {
    for text in
        ["", "jobs:\n  build: {steps: [\n", "a: 1\n---\nb: 0x1F\n", "[1, 2]", "Resources: text\n", "{{ if .x }}\n"]
    {
        let mut editor = Editor::with(text);
        assert_eq!(editor.findings(), NONE, "{text}");
        assert_eq!(editor.ask("completion", "|", json!({})).unwrap(), json!([]), "{text}");
    }
}

#[test]
fn columns_count_utf_16_whatever_the_line_ends_and_the_mark() {
    let text = TABLE.replace("!GetAtt row.Seconds", "!Sub \"é😀${row.Secnods}\"");
    for text in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        assert_eq!(Editor::with(&text).findings(), ["t.yaml:11 ${row.Secnods} E9401"]);
    }
    let json =
        "\u{feff}{\"Transform\": \"ListExtensions\", \"Resources\": {\"Q\": {\"Type\": \"T\", \"Map\": {\"x\": 5}}}}";
    let findings = Editor::with(json).findings();
    assert!(findings[0].starts_with("t.yaml:1 5 E"), "{findings:?}");
}

#[test]
fn an_edit_to_an_included_file_reaches_the_template_saved_or_not() {
    let folder = Folder::with(INCLUDING).and("rows.yaml", ROWS);
    let mut editor = Editor::on(folder, json!({})).opening("t.yaml").opening("rows.yaml");
    let fault = ["t.yaml:9 !GetAtt row.Seconds E9401"];
    let errors = |editor: &Editor| Vec::from_iter(editor.findings().into_iter().filter(|found| found.contains(" E9")));
    assert_eq!(errors(editor.typing("{Seconds: 900}", "{Minutes: 15}")), fault);

    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("rows.yaml")}}));
    editor.buffers.remove("rows.yaml");
    editor.current = "t.yaml".into();
    assert_eq!(editor.typing("", "").findings(), NONE);

    std::fs::write(editor.folder.path("rows.yaml"), "Rows: {orders: {}}").unwrap();
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": editor.uri("rows.yaml"), "type": 2}]}));
    while editor.findings().is_empty() {
        editor.receive();
    }
    assert_eq!(errors(&editor), fault);
}

#[test]
fn an_included_file_is_judged_through_a_template_that_is_not_open() {
    let folder = Folder::with(INCLUDING.replace("rows.yaml", "my rows.yaml")).and("my rows.yaml", ROWS);
    let mut editor = Editor::on(folder, json!({})).opening("my rows.yaml");
    let findings = editor.typing("60", "{Fn::Range: [1, 2, 3]}").findings();
    assert!(
        matches!(&findings[..], [only] if only.starts_with("my rows.yaml:2") && only.ends_with("E9301")),
        "{findings:?}"
    );
}

#[test]
fn the_settings_choose_the_values_and_stand_ins_fill_the_rest() {
    let folder = || {
        let samconfig = "version = 0.1\n[live.deploy.parameters]\nparameter_overrides = \"Stage=live\"\n";
        let file = r#"[{"ParameterKey": "Stage", "ParameterValue": "test"}]"#;
        Folder::with(SIZED).and("test.json", file).and("samconfig.toml", samconfig)
    };
    assert_eq!(Editor::on(folder(), json!({})).opening("t.yaml").findings(), NONE);
    for (settings, missing) in [
        (json!({"parameters": {"Stage": "qa"}, "region": "", "account": null}), "`qa`"),
        (json!({"parameterFiles": ["test.json"]}), "`test`"),
        (json!({"environment": "test.json"}), "`test`"),
        (json!({"environment": "samconfig.toml", "configEnv": "live"}), "`live`"),
        (json!({"parameterFiles": ["absent.json"]}), "absent.json"),
    ] {
        let editor = Editor::on(folder(), settings).opening("t.yaml");
        let sent = &editor.diagnostics["t.yaml"]["diagnostics"];
        assert!(sent[0]["message"].as_str().is_some_and(|text| text.contains(missing)), "no {missing} in {sent}");
    }
}

#[test]
fn a_change_of_settings_checks_again_and_a_malformed_one_is_reported() {
    let mut editor = Editor::with(SIZED);
    let mut configure = |parameters| {
        let settings = json!({"cfnLists": {"parameters": parameters, "cfnLint": false}});
        editor.notify("workspace/didChangeConfiguration", json!({"settings": settings}));
        editor.receive();
        editor.notifications.last().unwrap().params.to_string()
    };
    assert!(configure(json!({"Stage": "qa"})).contains("E9401"));
    let said = configure(json!("Password=hunter2"));
    assert!(said.contains("`parameters` must be an object") && !said.contains("hunter2"), "{said}");
}

#[test]
fn a_misspelt_setting_is_named_and_the_others_hold() {
    let shown = |editor: &Editor| {
        let shown = editor.notifications.iter().filter(|told| told.method == "window/showMessage");
        Vec::from_iter(shown.map(|told| told.params["message"].as_str().unwrap().to_owned()))
    };
    // VS Code sends its own `path` and `trace` too.
    let settings =
        json!({"regoin": "eu-west-1", "parameters": {"Stage": "qa"}, "path": "a", "trace": {"server": "off"}});
    let mut editor = Editor::on(Folder::with(SIZED), settings).opening("t.yaml");
    assert_eq!(shown(&editor), ["cfn-lists: there is no setting `regoin`, so it is ignored; did you mean `region`?"]);
    assert!(editor.findings()[0].ends_with("E9401"));

    editor.notify("workspace/didChangeConfiguration", json!({"settings": {"cfn_lists": {}, "yaml": {}}}));
    editor.request("wait", json!(null)).unwrap_err();
    assert_eq!(
        shown(&editor)[1..],
        ["cfn-lists: the settings under `cfn_lists` are ignored; put them under `cfnLists`"]
    );
}

/// The program here only answers as cfn-lint does. The tests of `lint` run the real one.
#[cfg(unix)]
#[test]
fn cfn_lint_runs_on_opening_and_saving_and_its_findings_follow_their_lines() {
    use std::os::unix::fs::PermissionsExt;
    let script = r#"#!/bin/sh
for file; do :; done
point='{"LineNumber": 1, "ColumnNumber": 1}'
echo '[{"Filename": "'"$file"'", "Level": "Error", "Message": "too long", "Rule": {"Id": "E3034"},
  "Location": {"Start": '"$point"', "End": '"$point"', "Path": ["Resources", "QueueOrders", "Properties", "VisibilityTimeout"]}}]'
exit 2
"#;
    let folder = Folder::with(TABLE).and("bin/cfn-lint", script);
    std::fs::set_permissions(folder.path("bin/cfn-lint"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = folder.command("server");
    command.env("PATH", folder.path("bin"));
    let mut editor = Editor::running(command, folder, json!({})).opening("t.yaml");
    let linted = |editor: &mut Editor| {
        while editor.findings().is_empty() {
            editor.receive();
        }
        editor.findings()
    };
    let [found] = &linted(&mut editor)[..] else { panic!("{:?}", editor.findings()) };
    let (place, rest) = found.split_once(' ').unwrap();
    assert!(rest.ends_with("E3034"), "{found}");
    let line: usize = place.trim_start_matches("t.yaml:").parse().unwrap();
    assert!([4, 11].contains(&line), "{found}");

    assert_eq!(
        editor.typing("Locals:", "# One more line.\nLocals:").findings(),
        [format!("t.yaml:{} {rest}", line + 1)]
    );
    editor.typing("60}", "61}").typing("row.Seconds\n", "row.Seconds \n");
    assert_eq!(editor.findings(), NONE);
    editor.notify("textDocument/didSave", json!({"textDocument": {"uri": editor.uri("t.yaml")}}));
    assert_eq!(linted(&mut editor).len(), 1);
}

#[test]
fn a_parent_is_checked_against_its_nested_stack_as_that_is_typed() {
    let parent = "Resources:\n  Child:\n    Type: AWS::CloudFormation::Stack\n    \
        Properties: {TemplateURL: child.yaml, Parameters: {Name: a}}\n";
    let child = "Parameters: {Name: {Type: String}}\nResources: {Topic: {Type: AWS::SNS::Topic}}\n";
    let folder = Folder::with(parent).and("child.yaml", child);
    let mut editor = Editor::on(folder, json!({})).opening("t.yaml").opening("child.yaml");
    assert_eq!(editor.findings(), NONE);
    let findings = editor.typing("Name:", "Title:").findings();
    assert!(!findings.is_empty() && findings.iter().all(|found| found.starts_with("t.yaml:")), "{findings:?}");
}
