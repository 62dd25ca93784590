use serde_json::json;

use super::navigation::NAMES;
use super::{Editor, TABLE};

impl Editor {
    /// What is offered once `old` is replaced by `new`, which has `|` for the cursor.
    pub(super) fn offers(&mut self, old: &str, new: &str) -> Vec<String> {
        let before = self.text();
        let place = before.replacen(old, new, 1);
        let items = self.typing(old, &new.replace('|', "")).ask("completion", &place, json!({})).unwrap();
        self.typing(&self.text(), &before);
        items.as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap().into()).collect()
    }
}

#[test]
fn fields_and_keys_come_after_a_dot_even_while_the_yaml_does_not_parse() {
    let mut editor = Editor::with(TABLE);
    for typed in [
        "!GetAtt row.|",
        "!GetAtt row.Se|",
        "!Sub a-${row.|}",
        "!Sub \"a-${row.|",
        "!GetAtt Rows.orders.|",
        "{Fn::Calc: \"1 + ${row.|",
    ] {
        assert_eq!(editor.offers("!GetAtt row.Seconds", typed), ["Seconds"], "{typed}");
    }
    for typed in ["!GetAtt Queue.|", "!Ref Queue.|}", "!GetAtt Queue.|.Arn}", "!Join [\",\", [!Sub '${Queue.|"] {
        assert_eq!(editor.offers("!GetAtt Queue.orders.Arn}", typed), ["orders", "refunds", "*"], "{typed}");
    }
    assert_eq!(Editor::with(NAMES).offers("subnet::zone.Cidr", "subnet::zone.|"), ["Key", "Cidr"]);
}

#[test]
fn the_names_in_scope_come_innermost_first() {
    let mut editor = Editor::with(TABLE);
    for typed in ["!Ref |", "!Ref r|", "!Sub a${|}", "!Sub \"${|", "!GetAtt |", "!Ref Queue.$|", "!Ref Queue.${|"] {
        assert_eq!(
            editor.offers("!GetAtt row.Seconds", typed)[..4],
            ["row", "Rows", "Queue", "AWS::AccountId"],
            "{typed}"
        );
    }
    assert_eq!(editor.offers("!Ref QueueRefunds", "!Ref |")[..2], ["Rows", "Queue"]);
    assert_eq!(editor.offers("!GetAtt row.Seconds", "plain te|xt"), [""; 0]);
    assert_eq!(Editor::with(NAMES).offers("Condition: Big.l", "Condition: |"), ["Big"]);
}

#[test]
fn suffixes_depend_on_what_they_follow() {
    let mut editor = Editor::with(NAMES);
    let of_text = ["Lower", "Upper", "Alnum", "Text"];
    let offers = editor.offers("!Ref Subnet.$subnet", "!Ref subnet::|");
    assert_eq!(offers, [&["Index", "Key", "Id", "zone", "label"][..], &of_text].concat());
    for typed in ["!Ref Team::|", "!Sub ${subnet::Key::|}", "!GetAtt subnet::zone.Cidr::|"] {
        assert_eq!(editor.offers("!Ref Subnet.$subnet", typed), of_text, "{typed}");
    }
}

#[test]
fn options_are_those_that_apply_and_are_not_there_yet() {
    let mut editor = Editor::with(NAMES);
    let offers = editor.offers("    Condition: Big.l", "      |\n    Condition: Big.l");
    assert_eq!(offers, ["Sorted", "Where", "Zip", "BatchSize", "Key", "LogicalId"]);
    let offers = editor.offers("!Ref label", "{Fn::Map: [1, {x: []}, {|}]}");
    assert_eq!(offers, ["Defaults", "Let", "Sorted", "Where", "Zip"]);
    assert_eq!(editor.offers("      Let:", "      Zip: |\n      Let:"), ["Longest", "Shortest"]);
    assert_eq!(editor.offers("    Type: AWS::SNS", "    Ma|\n    Type: AWS::SNS"), ["MapOptions"]);
}

#[test]
fn a_function_replaces_all_that_is_typed_of_its_name() {
    let mut editor = Editor::with(TABLE);
    let items =
        editor.typing(" !GetAtt row.Seconds", "\n        Fn::Ca").ask("completion", "Fn::Ca|", json!({})).unwrap();
    let calc = &items[0]["textEdit"];
    assert_eq!(editor.shown(&json!(editor.uri("t.yaml")), &calc["range"]), "t.yaml:12 Fn::Ca");
    assert_eq!(calc["newText"], "Fn::Calc: ");
    assert!(items.as_array().unwrap().iter().any(|item| item["label"] == "Fn::Map"));
}

#[test]
fn json_is_completed_too() {
    let template = r#"{"Transform": "ListExtensions",
"Resources": {"Queue": {"Map": {"row": {"a": {"Port": 1}}}, "Type": "T",
  "Properties": {
    "A": 1,
    "B": 2}}}}"#;
    for typed in [r#"{"Fn::GetAtt": "row.|"},"#, r#"{"Fn::GetAtt": ["row", "|"]},"#, r#"{"Fn::Sub": "${row.|"#] {
        assert_eq!(Editor::with(template).offers("1,", typed), ["Port"], "{typed}");
    }
}

#[test]
fn a_brace_opens_the_list_by_itself_only_after_a_dollar() {
    let typed_brace = json!({"context": {"triggerKind": 2, "triggerCharacter": "{"}});
    for (typed, is_opened) in [("!Sub a${|}", true), (" {|}", false)] {
        let mut editor = Editor::with(&TABLE.replace("!GetAtt row.Seconds", &typed.replace('|', "")));
        assert_eq!(editor.ask("completion", typed, typed_brace.clone()).unwrap() != json!([]), is_opened, "{typed}");
    }
}
