use serde_json::json;

use super::{Editor, TABLE};

impl Editor {
    /// The current file after the action that has `title` in its title.
    #[track_caller]
    fn after_action(&mut self, place: &str, title: &str) -> String {
        let actions = self.ask("codeAction", place, json!({"context": {"diagnostics": []}})).unwrap();
        let chosen =
            actions.as_array().unwrap().iter().find(|action| action["title"].as_str().unwrap().contains(title));
        let chosen = chosen.unwrap_or_else(|| panic!("no {title:?} in {actions}, for {:?}", self.findings()));
        self.applied(&chosen["edit"]).remove(&self.current).unwrap()
    }
}

#[test]
fn each_did_you_mean_is_an_action() {
    for (meant, typed, place) in [
        ("row.Seconds", "row.Secnods", "Sec|nods"),
        ("Queue.orders", "Queue.ordres", "ord|res"),
        ("!Ref Rows", "!Ref Rosw", "Ro|sw"),
        ("QueueRefunds", "QueueRefund", "Queue|Refund"),
    ] {
        assert_eq!(Editor::with(TABLE).typing(meant, typed).after_action(place, "Change to"), TABLE, "{typed}");
    }
}

#[test]
fn so_are_the_other_remedies_that_are_one_edit() {
    let with = |value: &str| TABLE.replace("!GetAtt row.Seconds", value);
    let undeclared = TABLE.replace("Transform: ListExtensions\n", "");
    let transforms = |list: &str| TABLE.replace("ListExtensions", list);
    let indexed = with("!Ref row::Index");
    for (before, place, title, after) in [
        (undeclared, "|Locals", "first in `Transform`", TABLE.into()),
        (
            transforms("[AWS::LanguageExtensions, ListExtensions]"),
            "|Transform",
            "first in `Transform`",
            transforms("[ListExtensions, AWS::LanguageExtensions]"),
        ),
        (
            indexed.clone(),
            "|row::Index",
            "Sorted",
            indexed.replace("    Type:", "    MapOptions: {Sorted: true}\n    Type:"),
        ),
        (
            with("{Fn::Map: [!Ref x::Key, {x: !Ref Rows}]}"),
            "|Fn::Map",
            "Sorted",
            with("{Fn::Map: [!Ref x::Key, {x: !Ref Rows}, {Sorted: true}]}"),
        ),
        (with("a-${row::Key}"), "|a-$", "Fn::Sub", with("!Sub \"a-${row::Key}\"")),
        (with("{'${Rows.orders.Seconds}': 1}"), "|${Rows", "::Text", with("{'${Rows.orders.Seconds::Text}': 1}")),
        (with("0x1F"), "|0x1F", "quotes", with("\"0x1F\"")),
    ] {
        assert_eq!(Editor::with(&before).after_action(place, title), after);
    }
}

#[test]
fn fold_here_folds_what_is_at_the_cursor_and_only_when_it_is_asked_for() {
    let entries = |kind: &str, resource_type: &str| {
        let entry = |name: &str| {
            format!(
                "  {name}{kind}:\n    Type: {resource_type}\n    Properties:\n      {kind}Name: {}\n      KmsMasterKeyId: alias/main\n",
                name.to_lowercase()
            )
        };
        ["Orders", "Refunds", "Audit"].map(entry).concat()
    };
    let topics = entries("Topic", "AWS::SNS::Topic");
    let mut editor = Editor::with(&format!("Resources:\n{}{topics}", entries("Queue", "AWS::SQS::Queue")));
    let folded = editor.after_action("Refunds|Queue", "Fold here");
    assert!(folded.matches("AWS::SQS::Queue").count() == 1 && folded.contains(&topics), "{folded}");
    std::fs::write(editor.folder.path("folded.yaml"), folded).unwrap();
    editor.folder.run("diff t.yaml folded.yaml --fail-on difference").succeeds();

    let automatic = json!({"context": {"diagnostics": [], "triggerKind": 2}});
    assert_eq!(editor.ask("codeAction", "Refunds|Queue", automatic).unwrap(), json!([]));
}
