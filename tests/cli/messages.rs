//! How diagnostics are laid out.

use serde_json::json;

use crate::{Folder, QUEUES, Run};

const MISSING_FIELD: &str = "\
Resources:
  Queue:
    Map: {x: [{Key: a, Size: 1}, {Key: b, Size: 2}, {Key: c, Size: 3}]}
    Type: AWS::SQS::Queue
    Properties:
      DelaySeconds: !GetAtt x.Szie
Transform: ListExtensions
";

#[test]
fn an_error_is_laid_out_like_a_compilers() {
    let expected = "\
error[E9713]: `Prod` is not among the `AllowedValues` of `Stage`
 --> t.yaml:4:39
  |
4 |   Stage: {Type: String, Default: dev, AllowedValues: [dev, prod]}
  |                                       ^^^^^^^^^^^^^
  |
  = at: Parameters.Stage.AllowedValues
  = help: did you mean `prod`? The allowed values are `dev`, `prod`

";
    assert_eq!(Folder::with(QUEUES).run("expand t.yaml -p Stage=Prod").fails(1).stderr, expected);
}

#[test]
fn a_fault_in_a_body_is_reported_once_with_its_item_and_a_count() {
    let run = Folder::with(MISSING_FIELD).run("expand t.yaml").fails(1).says(&[
        "t.yaml:6:21",
        "6 |       DelaySeconds: !GetAtt x.Szie",
        "= at: Resources.Queue.Properties.DelaySeconds",
        "= for: x = a (and 2 more items)",
        "did you mean `Size`?",
    ]);
    assert_eq!(run.stderr.matches("error").count(), 1);
}

#[test]
fn the_manual_shows_a_real_error() {
    let run = Folder::with("").and("template.yaml", MISSING_FIELD).run("expand template.yaml").fails(1);
    assert!(
        include_str!("../../docs/cli.md").contains(&format!("```text\n{}\n```", run.stderr.trim_end())),
        "{run:#?}"
    );
}

#[test]
fn a_faulty_local_names_where_it_was_used() {
    let template =
        "Locals:\n  Last: !Select [5, [a]]\nResources:\n  Queue: {Map: {x: [!Ref Last]}, Type: AWS::SQS::Queue}";
    Folder::with(template).run("expand t.yaml").fails(1).says(&[
        "t.yaml:2:",
        "= at: Locals.Last",
        "= used at: Resources.Queue",
    ]);
}

#[test]
fn json_messages_are_one_on_each_line() {
    let folder = Folder::with(MISSING_FIELD).and("queues", QUEUES);
    let messages = folder.run("check t.yaml absent --message-format json").fails(1).messages();
    let [fault, absent] = messages.as_slice() else { panic!("{messages:?}") };
    let fields =
        ["severity", "code", "file", "line", "column", "end_column", "items", "more_items"].map(|key| &fault[key]);
    assert_eq!(json!(fields), json!(["error", "E9401", "t.yaml", 6, 21, 35, ["x = a"], 2]));
    assert!(fault["message"].as_str().unwrap().contains("Szie") && fault["help"].as_str().unwrap().contains("Size"));
    assert_eq!((&absent["file"], absent.get("line")), (&json!("absent"), None));

    assert_eq!(folder.run("--message-format json expand queues").succeeds().messages()[0]["severity"], "note");
    assert_eq!(folder.run("--message-format json expand queues -p x").fails(2).messages()[0]["severity"], "error");
}

#[test]
fn a_clash_names_the_other_place() {
    let template =
        "Resources:\n  QueueA: {Map: {x: [b]}, Type: A::B::C}\n  Queue: {Map: {x: [a-b]}, Type: AWS::SQS::Queue}\n";
    let folder = Folder::with(template);
    folder.run("expand t.yaml").fails(1).says(&["--> t.yaml:3:", ": t.yaml:2:11 (Resources.QueueA)"]);
    let other = &folder.run("expand t.yaml --message-format json").messages()[0]["further_places"][0];
    assert_eq!(json!([other["file"], other["line"], other["path"]]), json!(["t.yaml", 2, "Resources.QueueA"]));
}

#[test]
fn a_fix_is_the_text_for_a_stretch_of_one_line() {
    let fix = |template: &str| {
        Folder::with(template).run("expand t.yaml --message-format json").fails(1).messages()[0]["fix"].clone()
    };
    assert_eq!(fix(MISSING_FIELD), json!({"line": 6, "column": 31, "end_column": 35, "text": "Size"}));
    let bare_name = "Locals: {Names: [a]}\nResources:\n  Queue: {Map: {x: Names}, Type: AWS::SQS::Queue}\n";
    assert_eq!(fix(bare_name), json!({"line": 3, "column": 20, "end_column": 25, "text": r#"{"Ref":"Names"}"#}));
}

#[test]
fn lines_and_columns_count_characters_whatever_ends_a_line() {
    for line_break in ["\n", "\r\n", "\r"] {
        let template = "\u{feff}# é\nResources: {}\nMetadata: {é😀: 0x1F}\n".replace('\n', line_break);
        Folder::with(template).run("expand t.yaml").fails(1).says(&["t.yaml:3:16", "3 | Metadata: {é😀: 0x1F}\n"]);
    }
}

#[test]
fn a_long_line_is_cut_and_keeps_its_column() {
    let filler = "é".repeat(50_000);
    let run = Folder::with(format!("Metadata: [{filler}, 0x1F, {filler}]")).run("expand t.yaml");
    let run = run.fails(1).says(&["t.yaml:1:50014", "…éé", "é, 0x1F, é", "^^^^"]);
    assert!(run.stderr.len() < 1000, "{}", run.stderr);
}

#[test]
fn many_diagnostics_are_counted_and_not_all_shown() {
    let names: String = (0..30).map(|number| format!("Spare{number}: 1\n")).collect();
    let folder = Folder::with(QUEUES).and("p", names);
    let run = folder.run("check t.yaml --parameters p").succeeds().says(&["and 10 more"]);
    assert_eq!(run.stderr.matches("warning").count(), 20);
    assert_eq!(folder.run("check t.yaml --parameters p --message-format json").messages().len(), 30);
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let folder = Folder::with("[");
    folder.run("expand t.yaml").hides("\x1b");
    Run::of(folder.command("expand t.yaml").env("CLICOLOR_FORCE", "1")).says(&["\x1b["]);
    Run::of(folder.command("expand t.yaml").env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")).hides("\x1b");
}

#[cfg(unix)]
#[test]
fn no_control_character_reaches_the_terminal() {
    let (raw, escaped) = ("\x1b]0;\x07\u{9b}\u{202e}\x7f", r"\u001b]0;\u0007\u009b\u202e\u007f");
    let name = format!("{raw}.yaml");
    let folder = Folder::with(format!("Resources: {{Topic: {{Type: AWS::SNS::Topic, Metadata: \"{escaped}\"}}}}"))
        .and(&name, format!("Resources: 0x1F # {raw}"))
        .and("p", format!("\"{escaped}\": 1"));
    for arguments in [
        "expand t.yaml --parameters p".into(),
        "expand t.yaml --format json".into(),
        "event t.yaml".into(),
        format!("expand {name}"),
        format!("expand {name} --message-format json"),
        format!("expand t.yaml -o absent/{name}"),
        format!("expand t.yaml -o {name}/x"),
        format!("expand t.yaml -p {raw}=1"),
        format!("expand t.yaml --region {raw}"),
        format!("expand t.yaml --format {raw}"),
        format!("expand t.yaml --{raw}"),
        format!("expand t.yaml {raw}"),
        raw.into(),
    ] {
        // With colour on, nothing is filtered on the way out.
        let run = Run::of(folder.command(&arguments).env("CLICOLOR_FORCE", "1"));
        run.hides("\x1b]").hides("\x07").hides("\u{9b}").hides("\u{202e}").hides("\x7f");
    }
}
