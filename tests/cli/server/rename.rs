use std::collections::BTreeMap;

use serde_json::json;

use super::navigation::NAMES;
use super::{Editor, Folder, INCLUDING, ROWS, TABLE};

impl Editor {
    /// The edited files. `t.yaml` must then expand to the resources and outputs that it did.
    #[track_caller]
    pub(super) fn renamed(&mut self, place: &str, new: &str) -> BTreeMap<String, String> {
        let edit = self.ask("rename", place, json!({"newName": new})).unwrap();
        let edited = self.applied(&edit);
        let expansion = |files: &BTreeMap<String, String>| {
            let all = std::fs::read_dir(self.folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
            let copy = all.map(|name| name.into_string().unwrap()).fold(Folder::with(""), |copy, name| {
                copy.and(&name, files.get(&name).cloned().unwrap_or_else(|| self.content(&name)))
            });
            let output = copy.run("expand t.yaml --format json").json();
            [output["Resources"].clone(), output["Outputs"].clone()]
        };
        assert_eq!(expansion(&edited), expansion(&BTreeMap::new()), "{edited:#?}");
        edited
    }

    #[track_caller]
    pub(super) fn refuses(&mut self, place: &str, new: &str, reason: &str) {
        let why = self.ask("rename", place, json!({"newName": new})).unwrap_err().message;
        assert!(why.contains(reason), "{why}");
    }
}

#[test]
fn a_variable_or_a_local_changes_wherever_it_is_meant_and_nowhere_else() {
    let mut editor = Editor::with(NAMES);
    let expected = (NAMES.replace("{zone: !Ref", "{az: !Ref").replace("{zone: {", "{az: {"))
        .replace("${zone::", "${az::")
        .replace("[zone,", "[az,")
        .replace("::zone.", "::az.");
    assert_eq!(editor.renamed("[zo|ne, Cidr]", "az")["t.yaml"], expected);
    assert_eq!(editor.renamed("Te|am:", "Owner")["t.yaml"], NAMES.replace("Team", "Owner"));
    assert_eq!(editor.renamed("lab|el:", "title")["t.yaml"], NAMES.replace("label", "title"));
    assert_eq!(editor.renamed("$sub|net", "net")["t.yaml"], NAMES.replace("subnet", "net"));
}

#[test]
fn a_family_keeps_its_logical_ids() {
    let expected = TABLE.replace("  Queue:", "  Inbox:").replace("Queue.orders", "Inbox.orders");
    let expected = expected.replace("    Type:", "    MapOptions: {LogicalId: !Sub \"Queue${row::Id}\"}\n    Type:");
    assert_eq!(Editor::with(TABLE).renamed("Que|ue:", "Inbox")["t.yaml"], expected);
    // The option is there now, and stays.
    assert_eq!(Editor::with(&expected).renamed("In|box:", "Mail")["t.yaml"], expected.replace("Inbox", "Mail"));
    let saved_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(
        Editor::with(&saved_on_windows(TABLE)).renamed("Que|ue:", "Inbox")["t.yaml"],
        saved_on_windows(&expected)
    );

    for (place, new) in [("Sub|net:\n", "Net"), ("B|ig:", "Large"), ("Ru|le:", "Topic")] {
        assert!(Editor::with(NAMES).renamed(place, new)["t.yaml"].contains(&format!("  {new}:\n")));
    }
}

#[test]
fn ids_are_kept_however_the_family_is_keyed_and_written() {
    for family in [
        "Queue: {Map: [{a: [x, y]}, {b: [1, 2]}], MapOptions: {Key: !Sub '${a}-${b}'}, Type: T}",
        "Queue: {Map: {a: {x: {N: p}}}, MapOptions: {Key: !GetAtt a.N, Let: {c: 1}}, Type: T, Properties: {C: !Ref c}}",
        "Queue: {Map: {a: {x: p}}, MapOptions: {Key: !Ref a}, Type: T}",
        "Queue: {MapOptions: {}, Type: T, Map: {a: [x]}}",
        "Fn::Map::Queue: {Map: {a: ['*.example.com']}, Type: T}",
    ] {
        let template = format!("Transform: ListExtensions\nResources:\n  {family}\n");
        assert!(Editor::with(&template).renamed("Que|ue:", "Inbox")["t.yaml"].contains("Inbox:"));
    }
    let json = r#"{"Transform": "ListExtensions", "Resources": {"Queue": {"Map": {"a": ["x"]}, "Type": "T"}}}"#;
    let edited: serde_json::Value =
        serde_json::from_str(&Editor::with(json).renamed("Que|ue", "Inbox")["t.yaml"]).unwrap();
    assert_eq!(edited["Resources"]["Inbox"]["MapOptions"], json!({"LogicalId": {"Fn::Sub": "Queue${a::Id}"}}));
}

#[test]
fn a_row_keeps_the_ids_of_all_that_is_made_from_it() {
    let option = r#"{LogicalId: !If [!Equals [!Ref row::Key, sales], QueueOrders, !Sub "Queue${row::Id}"]}"#;
    let expected =
        TABLE.replace("orders", "sales").replace("    Type:", &format!("    MapOptions: {option}\n    Type:"));
    assert_eq!(Editor::with(TABLE).renamed("Queue.ord|ers", "sales")["t.yaml"], expected);

    let derived = "  Alarm: {Map: {queue: !Ref Queue}, Type: T}\n  \
        Pair: {Map: [{row: !Ref Rows}, {n: [1, 2]}], MapOptions: {Key: !Sub '${row::Key}-${n}'}, Type: T}\n  \
        Own: {Map: {row: !Ref Rows}, MapOptions: {LogicalId: !Sub '${row::Id}Own'}, Type: T}\nOutputs:";
    let edited = Editor::with(&TABLE.replace("Outputs:", derived)).renamed("ref|unds:", "returns");
    assert!(edited["t.yaml"].contains("    returns: {Seconds: 900}"));
}

#[test]
fn a_rename_that_would_change_the_stack_is_refused_with_the_reason() {
    let mut editor = Editor::with(&TABLE.replace("      Visi", "      QueueName: !Ref row::Key\n      Visi"));
    editor.refuses("ord|ers:", "sales", "would change `Resources.QueueOrders`");
    editor.refuses("ord|ers:", "refunds", "would cause an error");
    editor.refuses("{r|ow:", "Rows", "would cause an error");
    editor.refuses("{r|ow:", "a: b", "will not do as a name");
    editor.refuses("Queue|Refunds", "Other", "rename the family or the row");
    editor.refuses("O|ne:", "Other", "CloudFormation knows `One` by that name");
    editor.refuses("row.Sec|onds", "Other", "a field of several rows");
    editor.refuses("Prop|erties", "Other", "there is no variable");
    editor.typing("QueueRefunds}", "QueueRefunds").refuses("{r|ow:", "item", "mend its errors first");

    let nested =
        "Resources:\n  Q: {Map: {x: []}, Type: T, Properties: {A: {Fn::Map: [!Ref x, {y: [1]}]}}}\n  R: {Type: T}\n";
    Editor::with(nested).refuses("{|x:", "y", "already a variable called `y`");
}

#[test]
fn a_row_is_proved_for_the_other_values_of_a_parameter_too() {
    for declaration in ["AllowedValues: [dev, prod]", "MinLength: 1"] {
        let template = format!(
            "Transform: ListExtensions
Parameters:
  Stage: {{Type: String, Default: dev, {declaration}}}
Locals:
  Stages: {{dev: {{Queues: [a]}}, prod: {{Queues: {{big: 1}}}}}}
Resources:
  Queue: {{Map: {{queue: !GetAtt Stages.$Stage.Queues}}, Type: T}}
"
        );
        let mut editor = Editor::with(&template);
        editor.refuses("pr|od: {", "live", "with Stage = prod, the rename would cause an error");
        editor.refuses("b|ig", "large", "with Stage = prod, the rename would change `Resources.Queue");
    }
}

#[test]
fn a_name_in_a_shared_file_changes_in_the_templates_that_are_not_open_too() {
    let other = INCLUDING.replace("  Queue:", "  Topic:");
    let folder = || Folder::with(INCLUDING).and("rows.yaml", ROWS);
    let mut editor = Editor::on(folder().and("u.yaml", &other), json!({})).opening("t.yaml");
    let expected = [("rows.yaml", ROWS), ("t.yaml", INCLUDING), ("u.yaml", &other)];
    let expected = expected.map(|(name, text)| (name.to_owned(), text.replace("Rows", "Table")));
    assert_eq!(editor.renamed("!Ref Ro|ws", "Table"), BTreeMap::from(expected));

    let named = other + "      QueueName: !Ref row::Key\n";
    let mut editor = Editor::on(folder().and("u.yaml", named), json!({})).opening("rows.yaml");
    editor.refuses("ord|ers", "sales", "u.yaml: the rename would change `Resources.TopicOrders`");
}

#[test]
fn a_local_that_a_shared_file_uses_changes_in_each_template_that_declares_it() {
    let template = "Transform: ListExtensions\nLocals: {Team: a}\nResources:\n  \
        Fn::Transform: {Name: AWS::Include, Parameters: {Location: topic.yaml}}\n";
    let topic = "Topic: {Type: T, Properties: {Name: {Ref: Team}}}\n";
    let folder = Folder::with(template).and("u.yaml", template).and("topic.yaml", topic);
    let expected = [("t.yaml", template), ("topic.yaml", topic), ("u.yaml", template)];
    let expected = expected.map(|(name, text)| (name.to_owned(), text.replace("Team", "Owner")));
    assert_eq!(Editor::on(folder, json!({})).opening("t.yaml").renamed("Te|am", "Owner"), BTreeMap::from(expected));
}

/// A family that has the row `orders` only where `switch` holds. `A` and `B` are declared with `constraint`.
fn switched(constraint: &str, switch: &str) -> String {
    format!(
        "Transform: [{{Name: ListExtensions, Parameters: {{ReadSsm: true}}}}]
Parameters:
  A: {{Type: String, Default: dev, {constraint}}}
  B: {{Type: String, Default: dev, {constraint}}}
  C: {{Type: 'AWS::SSM::Parameter::Value<String>', Default: /stage}}
Locals:
  Rows: {{orders: {{Always: false}}, refunds: {{Always: true}}}}
Resources:
  Queue:
    Map: {{row: !Ref Rows}}
    MapOptions: {{Where: !Or [!GetAtt row.Always, {switch}]}}
    Type: T
"
    )
}

#[test]
fn a_row_is_proved_for_the_values_of_several_inputs_together() {
    let settings = json!({"region": "us-east-1", "resolved": {"C": "dev"}});
    for constraint in ["AllowedValues: [dev, prod]", "MinLength: 1"] {
        for (second, value) in [("B", "prod"), ("C", "prod"), ("AWS::Region", "eu-west-1")] {
            let switch = format!("!And [!Equals [!Ref A, prod], !Equals [!Ref '{second}', {value}]]");
            let mut editor =
                Editor::on(Folder::with(switched(constraint, &switch)), settings.clone()).opening("t.yaml");
            let reason = format!("with A = prod and {second} = {value}, the rename would change `Resources.Queue");
            editor.refuses("ord|ers", "sales", &reason);
            let edit = editor.ask("rename", "ref|unds", json!({"newName": "returns"})).unwrap();
            assert!(editor.applied(&edit)["t.yaml"].contains("returns], QueueRefunds,"));
        }
    }
}

#[test]
fn a_row_is_refused_where_the_values_that_switch_it_on_cannot_all_be_tried() {
    let joined = "!Equals [!Sub '${A}-${B}', prod-prod]";
    Editor::with(&switched("AllowedValues: [dev, prod]", joined)).refuses("ord|ers", "sales", "A = prod and B = prod");
    let mut editor = Editor::with(&switched("MinLength: 1", joined));
    editor.refuses("ord|ers", "sales", "another value of `A` may give `Queue` a member for this row");
    editor.renamed("ref|unds", "returns");

    let many = format!("AllowedValues: [dev, {}]", Vec::from_iter((1..40).map(|n| format!("v{n}"))).join(", "));
    Editor::with(&switched(&many, joined)).refuses("ord|ers", "sales", "too many combinations");
}

#[test]
fn a_name_that_yaml_would_read_as_another_type_is_quoted_where_it_stands_alone() {
    let template = "Transform: ListExtensions
Locals:
  Team: a
  Rows: {orders: {Seconds: 60}}
  Names: [first]
Resources:
  Queue: {Map: [{row: !Ref Rows}, {name: !Ref Names}], MapOptions: {LogicalId: Only}, Type: T}
Outputs:
  One: {Value: [{Ref: Team}, {Ref: 'Team'}, !Ref Team, !Sub '${Team}']}
  Two: {Value: [!GetAtt Rows.orders.Seconds, {Fn::GetAtt: [Rows, orders.Seconds]}]}
";
    let mut editor = Editor::with(template);
    for new in ["no", "On", "true", "null", "y"] {
        let bare = template.replace("Team:", "\"Team\":").replace("Ref: Team", "Ref: \"Team\"");
        let edited =
            editor.renamed("Te|am:", new)["t.yaml"].replace(&format!("!Ref \"{new}\""), &format!("!Ref {new}"));
        assert_eq!(edited, bare.replace("Team", new));
    }
    for new in ["off", "010", "1e3", "2024-01-01"] {
        let expected = template.replace("orders:", "\"orders\":").replace("orders", new);
        assert_eq!(editor.renamed("ord|ers:", new)["t.yaml"], expected);
        assert_eq!(editor.renamed("fir|st", new)["t.yaml"], template.replace("first", &format!("\"{new}\"")));
    }
}
