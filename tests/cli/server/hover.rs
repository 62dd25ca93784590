//! Hover, inlay hints and the preview: the three views of an expansion.

use serde_json::json;

use super::{Editor, Folder, INCLUDING, ROWS, TABLE, position};

const INPUTS: &str = r#"Transform: ListExtensions
Parameters:
  Names: {Type: CommaDelimitedList}
  Password: {Type: String, NoEcho: true, Default: hunter2}
Locals:
  Secret: !Sub "${Password}"
  Ports: {Fn::Range: [80, 82]}
Resources:
  Queue:
    Map: {name: !Ref Names}
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub "${name::Upper}-${name::Index}"
      Tags: [{Key: a, Value: !Ref Secret}, {Key: b, Value: !Ref Password}]
"#;

impl Editor {
    pub(super) fn hover(&mut self, place: &str) -> String {
        self.ask("hover", place, json!({})).unwrap()["contents"]["value"].as_str().unwrap_or("nothing").into()
    }

    pub(super) fn hints(&mut self) -> Vec<String> {
        let text = self.text();
        let range = json!({"start": position(&text, 0), "end": position(&text, text.len())});
        let params = json!({"textDocument": {"uri": self.uri(&self.current)}, "range": range});
        let hints = self.request("textDocument/inlayHint", params).unwrap();
        let shown = |hint: &serde_json::Value| {
            format!("{} {}", hint["position"]["line"].as_u64().unwrap() + 1, hint["label"].as_str().unwrap())
        };
        hints.as_array().unwrap().iter().map(shown).collect()
    }

    pub(super) fn preview(&mut self) -> String {
        let params = json!({"textDocument": {"uri": self.uri(&self.current)}});
        self.request("cfnLists/preview", params).unwrap()["text"].as_str().unwrap().into()
    }
}

pub(super) fn yaml(text: &str) -> String {
    format!("```yaml\n{text}\n```")
}

fn with_names() -> Editor {
    let settings = json!({"parameters": {"Names": ["a", "b"], "Password": "hunter3"}});
    Editor::on(Folder::with(INPUTS), settings).opening("t.yaml")
}

#[test]
fn an_expression_shows_its_value_for_each_item() {
    let mut editor = Editor::with(TABLE);
    for place in ["row.Sec|onds", "r|ow.Seconds", "!Get|Att row", "Visibility|Timeout"] {
        assert_eq!(editor.hover(place), yaml("row = orders: 60\nrow = refunds: 900"), "{place}");
    }
    assert_eq!(editor.hover("Queue.ord|ers"), yaml("value: !GetAtt QueueOrders.Arn"));
    assert_eq!(editor.hover("AWS::S|QS"), "nothing");
}

#[test]
fn a_hole_shows_its_own_value_and_the_text_around_it_the_whole() {
    let mut editor = with_names();
    assert_eq!(editor.hover("${na|me::Upper"), yaml("name = a: A\nname = b: B"));
    assert_eq!(editor.hover("::Ind|ex"), yaml("name = a: 0\nname = b: 1"));
    assert_eq!(editor.hover("}-|$"), yaml("name = a: A-0\nname = b: B-1"));
}

#[test]
fn a_local_shows_its_value_and_a_function_its_usage() {
    let mut editor = with_names();
    assert_eq!(editor.hover("Po|rts"), yaml("- 80\n- 81"));
    let usage = "`Fn::Range` takes `a count, or [first, past the last]`";
    assert_eq!(editor.hover("Fn::Ra|nge"), format!("{usage}\n\n{}", yaml("- 80\n- 81")));
}

#[test]
fn a_family_shows_its_members_and_a_logical_id_its_own() {
    let mut editor = Editor::with(TABLE);
    let member =
        |id, seconds| format!("{id}:\n  Type: AWS::SQS::Queue\n  Properties:\n    VisibilityTimeout: {seconds}");
    assert_eq!(editor.hover("Que|ue:"), yaml(&[member("QueueOrders", 60), member("QueueRefunds", 900)].join("\n")));
    assert_eq!(editor.hover("Queue|Refunds"), yaml(&member("QueueRefunds", 900)));
    assert_eq!(editor.hints(), ["7 QueueOrders, QueueRefunds"]);
}

#[test]
fn a_long_family_is_cut_short_and_says_so() {
    let mut editor = Editor::with("Resources:\n  Q:\n    Map: {n: {Fn::Range: 30}}\n    Type: T\n");
    assert_eq!(editor.hints(), ["2 Q0, Q1, Q2, Q3, Q4, Q5 and 24 more"]);
    assert!(editor.hover("|Q:").ends_with("Q19:\n  Type: T\n# and 10 more\n```"));
}

#[test]
fn a_stand_in_is_called_one() {
    let mut editor = Editor::with(INPUTS);
    for place in ["${na|me::Upper", "Que|ue:", "!Ref Na|mes"] {
        assert!(editor.hover(place).contains("stand-in"), "{place}");
        assert!(!with_names().hover(place).contains("stand-in"), "{place}");
    }
    assert!(editor.hints()[0].ends_with("(with a stand-in)"));
    assert!(editor.preview().starts_with("# With a stand-in: Names = "));
}

#[test]
fn a_secret_is_shown_nowhere() {
    let mut editor = with_names();
    let places = [
        "Pass|word: {",
        "Def|ault",
        "hun|ter2",
        "Sec|ret:",
        "${Pass|word}",
        "!Ref Sec|ret",
        "!Ref Pass|word",
        "Que|ue:",
    ];
    let shown = places.map(|place| editor.hover(place)).join("\n") + &editor.preview();
    assert!(shown.contains("NoEcho") && shown.contains("****") && !shown.contains("hunter"), "{shown}");
}

#[test]
fn users_text_cannot_end_the_code_block() {
    let hover = Editor::with(&TABLE.replace("60", "\"``` ![](x)\"")).hover("row.Sec|onds");
    assert!(hover.starts_with("````yaml\n") && hover.ends_with("\n````"), "{hover}");
}

#[test]
fn hover_goes_on_whatever_is_half_typed_elsewhere() {
    for (old, new) in [
        ("QueueRefunds}", "Queue"),
        ("  Queue:", "  Half\n  Queue:"),
        ("Locals:", "Description: \"half\nLocals:"),
        ("Locals:", "Metadata: {a: [1,\nLocals:"),
        ("    Type:", "   Typ\n    Type:"),
        ("Outputs:", "Outputs:\n  A: {B: [\n  C: 1\n  C: 2\n\t@"),
    ] {
        let mut editor = Editor::with(TABLE);
        let hover = editor.typing(old, new).hover("row.Sec|onds");
        assert_eq!(hover, yaml("row = orders: 60\nrow = refunds: 900"), "{new}");
    }
    let hover = Editor::with(TABLE).typing("{Seconds: 900}", "{}").hover("row.Sec|onds");
    assert_eq!(hover, yaml("row = orders: 60\n# row = refunds: has no value"));
}

#[test]
fn the_preview_follows_an_included_file_and_says_what_is_wrong() {
    let folder = Folder::with(INCLUDING).and("rows.yaml", ROWS);
    let mut editor = Editor::on(folder, json!({})).opening("rows.yaml").opening("t.yaml");
    assert_eq!(editor.preview(), editor.folder.run("expand t.yaml").succeeds().stdout);

    editor.current = "rows.yaml".into();
    editor.typing("900", "901");
    let told = editor.notifications.last().unwrap();
    assert_eq!(
        (told.method.as_str(), &told.params),
        ("cfnLists/previewChanged", &json!({"uri": editor.uri("t.yaml")}))
    );
    editor.current = "t.yaml".into();
    assert!(editor.preview().contains("VisibilityTimeout: 901"));

    let preview = editor.typing("row.Seconds", "row.Secnods").preview();
    assert!(preview.starts_with("# Error at t.yaml:9: there is no field `Secnods`\n"), "{preview}");
}

#[test]
fn a_hole_of_a_formula_or_a_key_shows_its_own_value_too() {
    for value in
        ["{Fn::Calc: '${row.Seconds} + 1'}", "{Fn::Calc: ['${row.Seconds} + ${n}', {n: 1}]}", "{'a${row.Seconds}': 1}"]
    {
        let hover = Editor::with(&TABLE.replace("!GetAtt row.Seconds", value)).hover("row.Sec|onds");
        assert_eq!(hover, yaml("row = orders: 60\nrow = refunds: 900"), "{value}");
    }
}
