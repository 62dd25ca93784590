//! Definition and references.

use serde_json::json;

use super::{Editor, Folder, INCLUDING, ROWS, TABLE};

/// Every way to write a name.
pub(super) const NAMES: &str = r#"Transform: ListExtensions
Locals:
  Zones: [{Key: a, Cidr: 10.0.1.0/24}, {Key: b}]
  Team: core
Conditions:
  Big:
    Map: {size: [s, l]}
    Fn::Equals: [!Ref size, l]
Resources:
  Subnet:
    Map: {zone: !Ref Zones}
    MapOptions:
      Defaults: {zone: {Cidr: 10.0.9.0/24}}
      Let: {label: !Sub "${Team}-${zone::Key} $zone"}
    Condition: Big.l
    Type: AWS::EC2::Subnet
    Properties:
      CidrBlock: {Fn::GetAtt: [zone, Cidr]}
      Tags: {Fn::Entries: {"${zone::Key}": !Ref label}}
  Nat:
    Map: {subnet: !Ref Subnet}
    Type: AWS::EC2::NatGateway
    Properties:
      SubnetId: !Ref Subnet.$subnet
      Tags: [{Key: a, Value: !GetAtt subnet::zone.Cidr}, {Key: b, Value: !Sub "${Subnet.${subnet}.VpcId}"}]
  Rule:
    Map: {zone: [10.0.0.0/8]}
    Type: AWS::SNS::Topic
    Properties: {DisplayName: !Ref zone}
Outputs:
  Id: {Value: !GetAtt Rule.10.0.0.0/8.TopicName}
  Nat: {Condition: BigL, Value: !Ref NatA}
"#;

impl Editor {
    fn places(&mut self, what: &str, place: &str) -> Vec<String> {
        let found = self.ask(what, place, json!({"context": {"includeDeclaration": false}})).unwrap();
        found.as_array().unwrap().iter().map(|one| self.shown(&one["uri"], &one["range"])).collect()
    }

    pub(super) fn definition(&mut self, place: &str) -> Vec<String> {
        self.places("definition", place)
    }

    pub(super) fn references(&mut self, place: &str) -> Vec<String> {
        self.places("references", place)
    }
}

#[test]
fn each_word_of_a_name_leads_to_its_own_definition() {
    let mut editor = Editor::with(TABLE);
    assert_eq!(editor.definition("r|ow.Seconds"), ["t.yaml:8 row"]);
    assert_eq!(editor.definition("row.Sec|onds"), ["t.yaml:4 Seconds", "t.yaml:5 Seconds"]);
    assert_eq!(editor.definition("!Ref Ro|ws"), ["t.yaml:3 Rows"]);
    assert_eq!(editor.definition("Que|ue.orders"), ["t.yaml:7 Queue"]);
    assert_eq!(editor.definition("Queue.ord|ers"), ["t.yaml:4 orders"]);
    assert_eq!(editor.definition("Queue|Refunds"), ["t.yaml:7 Queue"]);
    assert_eq!(editor.definition("orders.A|rn"), [""; 0]);

    let mut editor = Editor::with(NAMES);
    assert_eq!(editor.definition("!Ref zo|ne}"), ["t.yaml:27 zone"]);
    assert_eq!(editor.definition("subnet::zo|ne"), ["t.yaml:11 zone"]);
    assert_eq!(editor.definition("[zone, Ci|dr]"), ["t.yaml:3 Cidr", "t.yaml:13 Cidr"]);
    assert_eq!(editor.definition("Big.|l"), ["t.yaml:7 l"]);
    assert_eq!(editor.definition("Big|L"), ["t.yaml:6 Big"]);
    assert_eq!(editor.definition("Rule.10.0|.0.0/8"), ["t.yaml:27 10.0.0.0/8"]);
}

#[test]
fn references_are_found_however_they_are_written_and_not_in_a_namesake_or_plain_text() {
    let mut editor = Editor::with(NAMES);
    let on_lines =
        |word: &str, lines: &[usize]| Vec::from_iter(lines.iter().map(|line| format!("t.yaml:{line} {word}")));
    assert_eq!(editor.references("{zo|ne: !Ref Zones"), on_lines("zone", &[13, 14, 18, 19, 25]));
    assert_eq!(editor.references("{sub|net:"), on_lines("subnet", &[24, 25, 25]));
    assert_eq!(editor.references("Sub|net:\n"), on_lines("Subnet", &[21, 24, 25]));
    assert_eq!(editor.references("{Key: |a,"), ["t.yaml:32 NatA"]);

    let mut editor = Editor::with(TABLE);
    assert_eq!(editor.references("Que|ue:"), ["t.yaml:13 Queue", "t.yaml:14 QueueRefunds"]);
    assert_eq!(editor.references("{Sec|onds: 900"), ["t.yaml:11 Seconds"]);
}

#[test]
fn names_lead_into_an_included_file_and_back_to_every_template_that_includes_it() {
    let other = INCLUDING.replace("rows.yaml", "../rows.yaml");
    let folder = Folder::with(INCLUDING).and("rows.yaml", ROWS).and("more/u.yaml", other);
    let mut editor = Editor::on(folder, json!({})).opening("t.yaml");
    assert_eq!(editor.definition("!Ref Ro|ws"), ["rows.yaml:1 Rows"]);
    assert_eq!(editor.opening("rows.yaml").references("Ro|ws"), ["more/u.yaml:6 Rows", "t.yaml:6 Rows"]);
}

#[test]
fn text_that_only_looks_like_the_name_is_no_reference() {
    for (value, mentions) in [
        (r#"!Sub "row-${row}""#, 1),
        (r#"!Sub "row.${row} file.$row ${!row} ${Queue.$row}""#, 2),
        (r#"{"${row}": row}"#, 1),
        (r#"{"${row}": !Ref row}"#, 2),
        (r#"{Fn::Calc: ["${row} + ${n}", {n: !Ref row}]}"#, 2),
        (r#"!Sub ["${row}", {row: !Ref row}]"#, 1),
        ("!GetAtt [Queue, !Ref row, Arn]", 1),
    ] {
        let template = format!(
            "Resources:\n  Queue:\n    Map: {{row: [1]}}\n    Type: T\n  \
            Topic:\n    Map: {{row: [1]}} # here\n    Type: T\n    Properties:\n      A: {value}\n"
        );
        let mut editor = Editor::with(&template);
        assert_eq!(editor.references("r|ow: [1]} # here").len(), mentions, "{value}");
        editor.renamed("r|ow: [1]} # here", "item");
    }
}
