use super::{Hint, Model, Watch};
use crate::aws::inputs::Inputs;
use crate::syntax::Section;
use crate::syntax::bindings::{DeclarationKind, Namespace, UseTarget};
use crate::tree::diagnostic::{Fix, Input};
use crate::tree::lineage::Lineage;
use crate::tree::path::Path;
use crate::tree::template::Template;

fn model(yaml: &str) -> Model {
    Model::of(&Template::from_yaml(yaml).unwrap())
}

fn names(inputs: &Lineage) -> Vec<&str> {
    let names = inputs.iter().map(|input| if let Input::Parameter(name) = input { name.as_str() } else { "other" });
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    names
}

#[test]
fn each_use_is_bound_to_the_innermost_declaration_of_its_name() {
    let model = model(
        r#"
Parameters: {Stage: {Type: String}, Unused: {Type: String}, TopicA: {Type: String}}
Mappings: {Sizes: {a: {b: 1}}}
Conditions: {Live: !Equals [!Ref AWS::Region, x]}
Resources:
  Queue:
    Map: {x: [a]}
    Condition: Live
    Type: AWS::SQS::Queue
    Properties:
      Script: echo $Unused
      Inner: {Fn::Map: [!Sub "${x}-${Stage}", {x: [!Ref x]}]}
      Size: !FindInMap [Sizes, a, b]
      Topic: !Ref Topic${x::Id}
"#,
    );
    let bindings = &model.bindings;
    let described = bindings.uses.iter().map(|used| match (bindings.target(used), &used.target) {
        (Some(declared), _) if declared.kind == DeclarationKind::Variable => {
            format!("{} of map {}", used.name, bindings.maps.get_index_of(&declared.map.unwrap()).unwrap())
        }
        (Some(declared), _) => format!("{} {:?}", used.name, declared.kind),
        (None, UseTarget::Computed { start }) => format!("{start}…"),
        (None, other) => format!("{} {other:?}", used.name),
    });
    // A collection does not see its own variable, so the `!Ref x` in it is the family's.
    let expected = ["Live Entry(Conditions)", "x of map 0", "x of map 1", "Stage Parameter", "Sizes Mapping"];
    let expected = [&expected[..], &["Topic…", "x::Id of map 0", "AWS::Region Pseudo"]].concat();
    assert_eq!(described.collect::<Vec<_>>(), expected);
    let is_used = |name| bindings.may_be_used(Namespace::Values, name);
    assert_eq!(["Stage", "Unused", "TopicA"].map(is_used), [true, false, true]);
}

#[test]
fn a_template_uses_the_language_if_it_declares_the_macro_or_needs_it() {
    let uses = |extra: &str, value: &str| {
        model(&format!("{extra}\nResources: {{A: {{Type: T, Properties: {{P: {value}}}}}}}")).uses_language("Ours")
    };
    assert!(!uses("", "!If [C, !Sub '${A.Arn}', !FindInMap [M, a, b]]") && !uses("Transform: Other", "1"));
    assert!(uses("Transform: Ours", "1") && uses("Locals: {}", "1"));
    for value in ["{Fn::Range: 2}", "!If [!Equals [a, b], 1, 2]", "!FindInMap [M]", "{'${AWS::Region::Text}': 1}"] {
        assert!(uses("", value), "{value}");
    }
}

#[test]
fn a_value_is_made_from_the_inputs_in_its_text_and_not_from_those_that_chose_it() {
    let model = model(
        r#"
Parameters: {Names: {Type: CommaDelimitedList}, Stage: {Type: String}, Count: {Type: Number}}
Locals: {Sizes: {dev: small}}
Resources:
  Queue:
    Map: {name: !Ref Names}
    Type: Custom::Queue
    Properties:
      Name: !Sub ${name}-${Stage::Lower}
      Live: !Sub ${name}-${AWS::StackName}
      Joined: !Join ["", [x, !Ref name]]
      Constant: {Inner: 2}
      Chosen: !GetAtt Sizes.$Stage
      Sum: {Fn::Calc: "${Count} + 1"}
      Repeated: {Fn::Map: [a, {n: {Fn::Range: !Ref Count}}]}
  Bucket: {Map: {name: [ec2]}, Type: Custom::Bucket, Properties: {Name: !Sub "LOGS_${name}"}}
"#,
    );
    let inputs = Inputs::default().parameter("Names", "a").parameter("Stage", "dev").parameter("Count", "2");
    let expansion = model.expand(&inputs).whole().unwrap();
    for (id, property, expected) in [
        ("QueueA", "Name", &["Names", "Stage"][..]),
        ("QueueA", "Live", &["Names"]),
        ("QueueA", "Joined", &["Names"]),
        ("QueueA", "Constant", &[]),
        ("QueueA", "Chosen", &[]),
        ("QueueA", "Sum", &["Count"]),
        ("QueueA", "Repeated", &["Count"]),
        ("BucketEc2", "Name", &[]),
    ] {
        let made_from = expansion.made_from(&Path::of_keys(["Resources", id, "Properties", property]));
        assert_eq!(names(&made_from), expected, "{id}.{property}");
    }
    assert_eq!(names(&expansion.member(Section::Resources, "QueueA").unwrap().made_from), ["Names"]);
    assert_eq!(names(&expansion.fixed_by_entry(Section::Resources, "Queue")), ["Count", "Names", "Stage"]);
    assert!(expansion.fixed_by_entry(Section::Resources, "Bucket").is_empty());
}

#[test]
fn a_fault_spoils_only_its_own_part_and_names_the_inputs_that_caused_it() {
    let model = model(
        r#"
Parameters: {Stage: {Type: String}}
Locals: {Sizes: {prod: large}}
Resources:
  Queue:
    Map: {x: [{Key: a, Name: n}]}
    Type: AWS::SQS::Queue
    Properties: {QueueName: !GetAtt x.Nmae, Size: !GetAtt Sizes.$Stage, Delay: !Ref x::Index}
  Broken: {Map: {x: [a, a]}, Type: AWS::SQS::Queue}
  Idle: {Map: {x: [a]}, MapOptions: {Where: !Equals [!Ref Stage, live]}, Type: AWS::SQS::Queue}
"#,
    );
    let outcome = model.expand(&Inputs::default().parameter("Stage", "dev"));
    let found: Vec<_> = outcome.diagnostics.iter().map(|found| (found.path(), names(&found.caused_by))).collect();
    let at = |path: &str, inputs: &[&'static str]| (format!("Resources.{path}"), inputs.to_vec());
    assert_eq!(
        found,
        [at("Broken.Map", &[]), at("Queue.Properties.QueueName", &[]), at("Queue.Properties.Size", &["Stage"])]
    );
    assert_eq!(outcome.diagnostics[1].items, ["x = a"]);
    assert_eq!(outcome.diagnostics[1].fix.as_deref(), Some(&Fix::correct("Nmae", "Name")));

    let expansion = outcome.expansion.unwrap();
    let resources = r#"{"QueueA":{"Type":"AWS::SQS::Queue","Properties":{"Delay":0}}}"#;
    assert!(expansion.template.to_json().ends_with(&format!(r#""Resources":{resources}}}"#)));
    let spoiled = &expansion.origins.spoiled;
    let paths: Vec<_> = spoiled.paths.iter().map(Path::to_string).collect();
    assert_eq!(paths, ["Resources.QueueA.Properties.QueueName", "Resources.QueueA.Properties.Size"]);
    assert_eq!(spoiled.families, [(Section::Resources, "Broken".into())]);
    let hints: Vec<_> = expansion.hints(&Input::Parameter("Stage".into())).cloned().collect();
    assert_eq!(hints, [Hint::Compared("live".into()), Hint::Key("prod".into())]);
}

#[test]
fn a_watched_node_has_a_value_for_each_item_whatever_is_faulty() {
    let model = model(
        r#"
Locals: {Rows: {a: {Port: 1}, b: {Prot: 2}}}
Resources:
  Queue: {Map: {row: !Ref Rows}, Type: T, Properties: {Name: !Sub "${row::Key}:${row.Port}"}}
"#,
    );
    let at = |keys: &[&str]| keys.iter().fold(&model.template.root, |node, key| node.get(key).unwrap()).id();
    let watch = |hole: Option<&str>| {
        let node = at(&["Resources", "Queue", "Properties", "Name"]);
        model.watch(&Inputs::default(), &Watch { node, hole: hole.map(Into::into) })
    };
    let values = |hole| {
        let values = watch(hole).values.into_iter();
        Vec::from_iter(
            values.map(|(items, value)| format!("{}: {:?}", items[0], value.as_ref().and_then(|v| v.text()))),
        )
    };
    assert_eq!(values(None), [r#"row = a: Some("a:1")"#, "row = b: None"]);
    assert_eq!(values(Some("row::Key")), [r#"row = a: Some("a")"#, r#"row = b: Some("b")"#]);

    let seen = watch(None);
    assert_eq!(Vec::from_iter(seen.choices), [("Port".into(), "Prot".into())]);
    assert_eq!(Vec::from_iter(seen.lookups.iter().map(|lookup| lookup.found)), [at(&["Locals", "Rows", "a", "Port"])]);
    let members = Vec::from_iter(seen.members.iter().map(|member| (member.id.as_str(), member.rows[0])));
    assert_eq!(members, [("QueueA", at(&["Locals", "Rows", "a"])), ("QueueB", at(&["Locals", "Rows", "b"]))]);
}
