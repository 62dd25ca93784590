//! `cfn-lists diff` on templates that use `AWS::LanguageExtensions`. Each loop is held against what AWS makes of it.

use serde_json::{Value, json};

use crate::{Run, report, run};

const TRANSFORM: &str = "Transform: AWS::LanguageExtensions\n";

/// Gives the inputs that the proof takes as given.
#[track_caller]
fn assert_makes(looped: &str, processed: &str, flags: &[&str]) -> Value {
    let report = report(&format!("{TRANSFORM}{looped}"), processed, flags);
    assert_eq!(report["equivalent"], true, "{report:#}");
    report["equivalentGiven"].clone()
}

#[track_caller]
fn assert_refused(resources: &str, words: &[&str]) {
    run("Resources: {}", &format!("{TRANSFORM}Resources:\n  {resources}"), &[]).fails(1).says(words);
}

#[test]
fn a_loop_fills_in_its_keys_refs_and_subs_and_nothing_else() {
    let looped = r#"
Resources:
  Fn::ForEach::Probes:
    - x
    - [a-1, 2]
    - Probe&{x}:
        Type: Custom::Probe
        Properties:
          Item: !Ref x
          Text: !Sub "${x} &{x} ${!x} ${AWS::Region}"
          Own: !Sub ["${x}", {x: !Sub "own-${x}"}]
          Plain: "${x}"
          Deep${x}: kept"#;
    let probe = |id: &str, item: &str| {
        format!(
            "\n  {id}: {{Type: Custom::Probe, Properties: {{Item: '{item}', Own: own-{item}, Plain: '${{x}}',
      Text: !Sub '{item} &{{x}} ${{!x}} ${{AWS::Region}}', 'Deep${{x}}': kept}}}}"
        )
    };
    let processed = format!("Resources:{}{}", probe("Probea1", "a-1"), probe("Probe2", "2"));
    assert_eq!(assert_makes(looped, &processed, &[]), json!([]));
}

#[test]
fn an_item_stays_text_inside_a_sub() {
    let looped = "
Resources:
  Fn::ForEach::One:
    [x, ['${Other}'], {Note: {Type: Custom::Note, Properties: {Text: !Sub '${x} in ${AWS::Region}'}}}]";
    let processed = "Resources: {Note: {Type: Custom::Note, Properties: {Text: !Sub '${!Other} in ${AWS::Region}'}}}";
    assert_makes(looped, processed, &[]);
}

#[test]
fn loops_nest_and_go_in_conditions_outputs_and_properties() {
    let declarations = "
Parameters: {Stage: {Type: String}}
Mappings: {Kinds: {a: {List: [In, Out]}, b: {List: [In]}}}";
    let looped = r#"
Conditions:
  Fn::ForEach::Stages: [s, [a, b], {"Is${s}": !Equals [!Ref Stage, !Ref s]}]
Resources:
  Fn::ForEach::Outer:
    - s
    - [a, b]
    - Fn::ForEach::Inner:
        - kind
        - !FindInMap [Kinds, !Ref s, List]
        - ${kind}${s}:
            Type: Custom::Queue
            Condition: !Sub "Is${s}"
            Properties:
              Fn::ForEach::Fields: [n, [1], {"${kind}${n}": !Ref s}]
Outputs:
  Fn::ForEach::Arns:
    - s
    - [a]
    - Arn${s}: {Condition: Isa, Value: {Fn::GetAtt: [!Sub "In${s}", Arn]}}
      Id${s}: {Condition: Isa, Value: {Ref: !Join ["", [Out, !Ref s]]}}"#;
    let processed = "
Conditions: {Isa: !Equals [!Ref Stage, a], Isb: !Equals [!Ref Stage, b]}
Resources:
  Ina: {Type: Custom::Queue, Condition: Isa, Properties: {In1: a}}
  Outa: {Type: Custom::Queue, Condition: Isa, Properties: {Out1: a}}
  Inb: {Type: Custom::Queue, Condition: Isb, Properties: {In1: b}}
Outputs:
  Arna: {Condition: Isa, Value: !GetAtt Ina.Arn}
  Ida: {Condition: Isa, Value: !Ref Outa}";
    assert_makes(&format!("{declarations}{looped}"), &format!("{declarations}{processed}"), &[]);
}

const NAMES: &str = "Parameters: {Names: {Type: CommaDelimitedList}}\n";
const TOPICS: &str = "Resources:\n  Fn::ForEach::Topics: [x, !Ref Names, {'Topic${x}': {Type: AWS::SNS::Topic}}]";

#[test]
fn an_empty_list_makes_nothing_and_a_blank_parameter_one_item() {
    assert_makes(&TOPICS.replace("!Ref Names", "[]"), "Resources: {}", &[]);
    let processed = format!("{NAMES}Resources: {{Topic: {{Type: AWS::SNS::Topic}}}}");
    assert_eq!(assert_makes(&format!("{NAMES}{TOPICS}"), &processed, &["-p", "Names="]), json!(["Names"]));
}

#[test]
fn a_loop_is_compared_with_its_next_version() {
    let template = format!("{TRANSFORM}{NAMES}{TOPICS}");
    let report = report(&template, &template, &["--old-parameter", "Names=a,b", "-p", "Names=a"]);
    let removed = json!([{"id": "Topicb", "type": "AWS::SNS::Topic", "action": "removed", "differences": []}]);
    assert_eq!((&report["resources"], &report["cannotTell"]), (&removed, &json!([])));
}

#[test]
fn a_loop_is_compared_with_its_family() {
    let family = "Transform: ListExtensions
Resources:
  Topics: {Map: {x: !Ref Names}, MapOptions: {LogicalId: !Sub 'Topic${x}'}, Type: AWS::SNS::Topic}";
    let given = assert_makes(&format!("{NAMES}{TOPICS}"), &format!("{NAMES}{family}"), &["-p", "Names=a,b"]);
    assert_eq!(given, json!(["Names"]));
}

#[test]
fn a_loop_whose_collection_is_not_known_cannot_be_told() {
    let old = format!("{TRANSFORM}{NAMES}{TOPICS}");
    let Run { code, stdout: out, stderr: err } =
        run(&old, &old.replace("Topic${x}", "Other${x}"), &["--format", "json", "--fail-on", "stateful"]);
    assert!(code == 3 && out.contains("Fn::ForEach"), "{out}");
    assert!(err.contains("W9822") && err.contains("-p Names="), "{err}");
}

#[test]
fn a_secret_is_never_looped_over() {
    let old = format!("{TRANSFORM}{}{TOPICS}", NAMES.replace("List}", "List, NoEcho: true}"));
    let Run { code, stdout: out, stderr: err } =
        run(&old, "Resources: {}", &["--format", "json", "-p", "Names=hunter2", "--fail-on=destroy"]);
    assert!(code == 3 && !(out + &err).contains("hunter2"));
}

#[test]
fn the_stack_name_is_given_by_its_flag() {
    let looped = TOPICS.replace("!Ref Names", "!Split ['-', !Ref AWS::StackName]");
    let processed = "Resources: {Topicshop: {Type: AWS::SNS::Topic}, Topicprod: {Type: AWS::SNS::Topic}}";
    assert_eq!(assert_makes(&looped, processed, &["--stack-name", "shop-prod"]), json!(["AWS::StackName"]));

    let topic = |name| format!("Resources: {{Topic: {{Type: AWS::SNS::Topic, Properties: {{TopicName: {name}}}}}}}");
    let (source, processed) = (format!("{TRANSFORM}{}", topic("!Ref AWS::StackName")), topic("shop"));
    assert_eq!(report(&processed, &source, &["--stack-name", "shop"])["unchanged"], true);
    assert_eq!(report(&processed, &source, &[])["unchanged"], false);
}

#[test]
fn the_other_functions_of_the_transform_are_computed() {
    let declarations = "
Parameters: {Names: {Type: CommaDelimitedList, Default: 'a,b'}, Policy: {Type: String, Default: Retain}}
Mappings: {Sizes: {a: {Size: 1}}}
Resources:
  Probe:
    Type: Custom::Probe";
    let source = "
    DeletionPolicy: !Ref Policy
    Properties:
      Count: {Fn::Length: !Ref Names}
      Json: {Fn::ToJsonString: {z: !Ref Policy, a: [1, true]}}
      Size: !FindInMap [Sizes, !Select [1, !Ref Names], Size, {DefaultValue: 9}]";
    let processed = r#"
    DeletionPolicy: Retain
    Properties: {Count: 2, Json: '{"z":"Retain","a":[1,true]}', Size: 9}"#;
    let report = report(&format!("{declarations}{processed}"), &format!("{TRANSFORM}{declarations}{source}"), &[]);
    assert_eq!(report["unchanged"], true, "{report:#}");
}

#[test]
fn what_aws_would_refuse_is_an_error_at_its_place() {
    let topics = |key: &str, items: &str| format!("Fn::ForEach::L: [x, {items}, {{'{key}': {{Type: A::B::C}}}}]");
    assert_refused(&topics("T&{x}", "[a-b, ab]"), &["E9821", "`Tab`", "twice", "new.yaml:3"]);
    assert_refused(&format!("Ta: {{Type: A::B::C}}\n  {}", topics("T${x}", "[a]")), &["E9821", "`Ta`"]);
    assert_refused(&topics("T${x}", "[a-b]"), &["E9821", "`Ta-b`", "&{identifier}"]);
    assert_refused(&topics("T${x}", "text"), &["E9820", "must be a list"]);
    assert_refused("Fn::ForEach::L: [x, [a]]", &["E9820"]);
}

#[test]
fn loops_that_make_too_much_are_refused() {
    let items = format!("{:?}", Vec::from_iter(100..300));
    let nest = |body: String, name| format!("{{'Fn::ForEach::{name}': [{name}, {items}, {body}]}}");
    let wide = ["a", "b", "c"].into_iter().fold("{'T${a}${b}${c}': {Type: A::B::C}}".into(), nest);
    assert_refused(&wide, &["E9823"]);
    assert_refused(&["a", "b", "c", "d"].into_iter().fold("{}".into(), nest), &["too much work"]);
}
