//! The language's promises, tried on generated templates. The seed is fixed, so a failure repeats.

mod model;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use cfn_lists::{Inputs, Template, expand};
use model::World;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// The conditions `C0`, `C1` and `C2`, which hold when the parameters `P0`, `P1` and `P2` are `1`.
const SWITCHES: usize = 3;

fn inputs() -> Inputs {
    Inputs::default().region(model::REGION).account(model::ACCOUNT)
}

fn expand_text(source: &str, inputs: &Inputs) -> Result<String, String> {
    match expand(&Template::from_json(source).unwrap(), inputs) {
        Ok(expansion) => Ok(expansion.template().to_json()),
        Err(errors) => Err(errors.iter().map(|error| format!("{error}\n")).collect()),
    }
}

fn expanded(template: &Value) -> Result<Value, String> {
    expand_text(&template.to_string(), &inputs()).map(|output| serde_json::from_str(&output).unwrap())
}

/// A template with the switches, a list parameter, a topic, and a resource `Probe`.
fn template(kind: &str, properties: Value) -> Value {
    let mut template = json!({
        "Parameters": {"Names": {"Type": "CommaDelimitedList", "Default": "n1,n2"}},
        "Resources": {"Topic": {"Type": "AWS::SNS::Topic"}, "Probe": {"Type": kind, "Properties": properties}},
    });
    for switch in 0..SWITCHES {
        template["Parameters"][format!("P{switch}")] = json!({"Type": "String", "Default": "1"});
        template["Conditions"][format!("C{switch}")] = json!({"Fn::Equals": [{"Ref": format!("P{switch}")}, "1"]});
    }
    template
}

/// A world in which each switch is a bit of `setting`.
fn world(setting: usize) -> World {
    World {
        parameters: (0..SWITCHES).map(|switch| (format!("P{switch}"), (setting >> switch & 1).to_string())).collect(),
        exports: BTreeMap::from([("more".into(), "m1,m2".into())]),
        ..World::default()
    }
}

fn deployed_probe(output: &Value, world: &World) -> Value {
    let stack = model::deploy(output, world).unwrap_or_else(|why| panic!("{why}\n{output}"));
    stack["Resources"]["Probe"]["Properties"].clone()
}

/// Compact JSON, with the keys of every object in an order that `seed` picks.
fn shuffled(value: &Value, seed: u64) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(|item| shuffled(item, seed)).collect::<Vec<_>>().join(","))
        }
        Value::Object(fields) => {
            let mut fields: Vec<_> =
                fields.iter().map(|(key, field)| format!("{}:{}", json!(key), shuffled(field, seed))).collect();
            fields.sort_by_cached_key(|field| {
                let mut hasher = DefaultHasher::new();
                (seed, field).hash(&mut hasher);
                hasher.finish()
            });
            format!("{{{}}}", fields.join(","))
        }
        scalar => scalar.to_string(),
    }
}

/// Text made of the pieces that a `Fn::Sub`, a name or a delimiter could mistake for its own.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = [
        "a", "b", "7", "$", "{", "}", "${", "${!", "!", "${x}", "${Topic}", "$x", ",", "|", "||", "<", ">", "<|>", ";",
        ":", ".", "*", "-", "_", " ", "\n", "\"", "\\", "é", "日", "🙂",
    ];
    vec(select(pieces.to_vec()), 0..4).prop_map(|pieces| pieces.concat())
}

/// An item of a list, or a branch of a `Fn::If` that is one.
#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Resource,
    NoValue,
    Parameter,
    Import,
    Mapped(Vec<String>),
    Concat(Vec<Part>),
    /// `Fn::OmitEmpty` of a list, which is then spliced.
    Optional(Vec<Part>),
    Distinct(Vec<String>),
    /// Cut into chunks of this size, and put together again.
    Chunked(usize, Vec<String>),
    /// Only as a branch: as an item it would stay nested.
    Written(Vec<Part>),
    If(usize, Box<[Part; 2]>),
}

impl Part {
    fn source(&self) -> Value {
        match self {
            Self::Text(text) => json!(text),
            Self::Resource => json!({"Ref": "Topic"}),
            Self::NoValue => json!({"Ref": "AWS::NoValue"}),
            Self::Parameter => json!({"Ref": "Names"}),
            Self::Import => json!({"Fn::ImportList": "more"}),
            Self::Mapped(items) => json!({"Fn::Map": [{"Fn::Sub": "(${item})"}, {"item": items}]}),
            Self::Concat(parts) => json!({"Fn::Concat": [list_source(parts)]}),
            Self::Optional(parts) => json!({"Fn::OmitEmpty": list_source(parts)}),
            Self::Distinct(items) => json!({"Fn::Distinct": items}),
            Self::Chunked(size, items) => {
                json!({"Fn::Map": [{"Ref": "chunk"}, {"chunk": {"Fn::Chunk": [size, items]}}]})
            }
            Self::Written(parts) => list_source(parts),
            Self::If(switch, branches) => {
                json!({"Fn::If": [format!("C{switch}"), branches[0].source(), branches[1].source()]})
            }
        }
    }

    fn flattened(&self, setting: usize) -> Vec<String> {
        match self {
            Self::Text(text) => vec![text.clone()],
            Self::Resource => vec!["<Topic>".into()],
            Self::NoValue => vec![],
            Self::Parameter => vec!["n1".into(), "n2".into()],
            Self::Import => vec!["m1".into(), "m2".into()],
            Self::Mapped(items) => items.iter().map(|item| format!("({item})")).collect(),
            Self::Distinct(items) => {
                let firsts = items.iter().enumerate().filter(|(position, item)| !items[..*position].contains(item));
                firsts.map(|(_, item)| item.clone()).collect()
            }
            Self::Chunked(_, items) => items.clone(),
            Self::Concat(parts) | Self::Optional(parts) | Self::Written(parts) => {
                parts.iter().flat_map(|part| part.flattened(setting)).collect()
            }
            Self::If(switch, branches) => branches[1 - (setting >> switch & 1)].flattened(setting),
        }
    }
}

fn list_source(parts: &[Part]) -> Value {
    parts.iter().map(Part::source).collect()
}

/// `other` is one more kind of leaf.
fn parts(other: Part) -> impl Strategy<Value = Vec<Part>> {
    let leaf = prop_oneof![
        3 => awkward_text().prop_map(Part::Text),
        3 => select(vec![Part::Resource, Part::NoValue, Part::Parameter, other]),
        1 => vec(awkward_text(), 0..3).prop_map(Part::Mapped),
        1 => vec("[ab]", 0..4).prop_map(Part::Distinct),
        1 => (1..4usize, vec(awkward_text(), 0..5)).prop_map(|(size, items)| Part::Chunked(size, items)),
    ];
    let part = leaf.prop_recursive(4, 40, 3, |part| {
        let branch = prop_oneof![part.clone(), vec(part.clone(), 0..3).prop_map(Part::Written)];
        prop_oneof![
            4 => (0..SWITCHES, [branch.clone(), branch]).prop_map(|(switch, branches)| Part::If(switch, branches.into())),
            1 => vec(part.clone(), 0..3).prop_map(Part::Concat),
            1 => vec(part, 0..3).prop_map(Part::Optional),
        ]
    });
    vec(part, 0..5)
}

/// The logical ID of a member, as `docs/reference.md` states it.
fn logical_id(family: &str, key: &str) -> String {
    let runs: Vec<_> =
        key.split(|character: char| !character.is_ascii_alphanumeric()).filter(|run| !run.is_empty()).collect();
    let mut id = runs.iter().fold(family.to_owned(), |id, run| id + &run[..1].to_uppercase() + &run[1..]);
    let is_plain = key.chars().all(|character| character.is_ascii_alphanumeric() || "-_".contains(character));
    if !is_plain || runs.is_empty() || id.len() > 255 {
        id.truncate(247);
        id.extend(Sha256::digest(key)[..4].iter().map(|byte| format!("{byte:02X}")));
    }
    id
}

/// Keys that give different IDs, in any order.
fn keys() -> impl Strategy<Value = Vec<String>> {
    vec(prop_oneof![4 => awkward_text(), 4 => "[a-cA0-9_-]{1,5}", 1 => "[ab]{240,252}[.-]?"], 0..7)
        .prop_map(|keys| {
            let by_id: BTreeMap<_, _> =
                keys.into_iter().filter(|key| !key.is_empty()).map(|key| (logical_id("", &key), key)).collect();
            by_id.into_values().collect::<Vec<_>>()
        })
        .prop_shuffle()
}

/// Families in all three sections, made from records and from one another, under conditions.
fn families(keys: &[String], list: &[Part]) -> Value {
    let mut template = template("AWS::EC2::Instance", json!({"SecurityGroups": list_source(list)}));
    let rows: Value = keys.iter().map(|key| json!({"Key": key, "Size": key.len()})).collect();
    template["Locals"] = json!({"Rows": rows, "Sizes": {"small": 1, "large": 2}, "Queues": {"Ref": "Queue"}});
    template["Mappings"]["Tags"]["Common"] = json!({"Team": "shop", "Tier": "web"});
    template["Conditions"]["Is"] =
        json!({"Map": {"row": {"Ref": "Rows"}}, "Fn::Equals": [{"Ref": "P0"}, {"Fn::GetAtt": "row.Size"}]});
    template["Resources"]["Queue"] = json!({
        "Map": {"row": {"Ref": "Rows"}},
        "MapOptions": {"Let": {"double": {"Fn::Calc": "2 * ${row.Size}"}}},
        "Condition": "Is.${row}",
        "Type": "Custom::Probe",
        "Properties": {
            "Name": {"Fn::Sub": "${AWS::StackName}-${row::Key}-${row.Size}"},
            "Sizes": {"Fn::Merge": [{"Fn::Map": [{"${size::Key}": {"Ref": "size"}}, {"size": {"Ref": "Sizes"}}]}]},
            "Items": {"Fn::Concat": [list_source(list)]},
            "Tags": {"Fn::Entries": {"Fn::DeepMerge": [
                {"Fn::FindInMap": ["Tags", "Common"]},
                {"Size${P1::Text}": {"Ref": "double"}, "Team": {"Fn::OmitEmpty": {"Ref": "P2"}}},
            ]}},
        },
    });
    template["Resources"]["Alarm"] = json!({
        "Map": {"queue": {"Ref": "Queues"}},
        "Condition": "C1",
        "Type": "Custom::Probe",
        "DependsOn": "Queue.${queue}",
        "Properties": {"Of": {"Fn::GetAtt": "queue.Arn"}, "Name": {"Fn::Sub": "${queue::row::Key::Upper}-${queue::double}"}},
    });
    template["Outputs"]["Url"] =
        json!({"Map": {"alarm": {"Ref": "Alarm"}}, "Condition": "C2", "Value": {"Ref": "alarm"}});
    template["Outputs"]["All"] = json!({"Value": {"Fn::GetAtt": "Alarm.*.Arn"}});
    template
}

/// Text that CloudFormation's own functions compute.
fn plain_text() -> impl Strategy<Value = Value> + Clone {
    let leaf = prop_oneof![
        awkward_text().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        select(vec![
            json!(true),
            json!({"Ref": "P0"}),
            json!({"Ref": "AWS::Region"}),
            json!({"Fn::GetAtt": "Topic.TopicName"}),
            json!({"Fn::GetAtt": ["Topic", "TopicArn"]}),
            json!({"Fn::ImportValue": "more"}),
            json!({"Fn::Sub": "${P1}-${Topic.TopicName}-${!x}-$x"}),
            json!({"Fn::Sub": "constant"}),
        ]),
    ];
    leaf.prop_recursive(4, 20, 3, |text| {
        prop_oneof![
            [text.clone(), text.clone()].prop_map(|[then, otherwise]| json!({"Fn::If": ["C0", then, otherwise]})),
            plain_list(text.clone()).prop_map(|list| json!({"Fn::Join": ["-", list]})),
            plain_list(text.clone()).prop_map(|list| json!({"Fn::Select": [0, list]})),
            text.clone().prop_map(|text| json!({"Fn::Sub": ["${x}/${P2}", {"x": text}]})),
            text.prop_map(|text| json!({"Fn::Base64": text})),
        ]
    })
}

fn plain_list(text: impl Strategy<Value = Value> + Clone) -> impl Strategy<Value = Value> {
    prop_oneof![
        vec(text.clone(), 1..3).prop_map(Value::from),
        text.clone().prop_map(|text| json!([text, {"Fn::If": ["C1", "one", {"Ref": "AWS::NoValue"}]}])),
        text.clone().prop_map(|text| json!({"Fn::If": ["C2", [text], {"Ref": "Names"}]})),
        text.prop_map(|text| json!({"Fn::Split": [",", text]})),
        select(vec![json!({"Ref": "Names"}), json!({"Fn::GetAZs": ""})]),
    ]
}

/// Any shape at all, as a custom resource may take.
fn plain_data() -> impl Strategy<Value = Value> {
    prop_oneof![plain_text(), plain_list(plain_text())].prop_recursive(3, 12, 3, |data| {
        let key =
            select(vec!["Map", "MapOptions", "Locals", "Key", "Delimiter", "${x}", "Value"]).prop_map(String::from);
        prop_oneof![
            vec(data.clone(), 0..3).prop_map(Value::from),
            btree_map(key, data, 0..3).prop_map(|fields| json!(fields))
        ]
    })
}

/// Places to put the parameter `Secret`, sound and faulty.
fn uses_of_a_secret() -> impl Strategy<Value = Value> {
    let secret = select(vec![json!({"Ref": "Secret"}), json!({"Fn::Sub": "${Secret}"}), json!({"Ref": "Alias"})]);
    secret.prop_recursive(3, 8, 1, |inner| {
        inner.prop_flat_map(|inner| {
            select(vec![
                json!([inner, {"Fn::ImportList": "more"}]),
                json!({"Fn::Split": [",", inner]}),
                json!({"Fn::Join": [",", inner]}),
                json!({"Fn::Select": [0, inner]}),
                json!({"Fn::Range": inner}),
                json!({"Fn::Take": [1, inner]}),
                json!({"Fn::Concat": [inner]}),
                json!({"Fn::Length": inner}),
                json!({"Fn::Calc": ["${n} + 1", {"n": inner}]}),
                json!({"Fn::Distinct": [inner, "hunter2,1"]}),
                json!({"Fn::Chunk": [1, inner]}),
                json!({"Fn::Entries": {"a": inner}}),
                json!({"Fn::OmitEmpty": inner}),
                json!({"Fn::FindInMap": [inner]}),
                json!({"Fn::Sub": ["${text::Upper}", {"text": inner}]}),
                json!({"Fn::Map": [{"Fn::Sub": "(${x})"}, {"x": inner}]}),
                json!({"Fn::Map": [{"Fn::Sub": "${x}"}, {"x": [inner]}]}),
                json!({"Fn::Map": [{"${x}": 1}, {"x": [inner]}]}),
                json!({"Fn::Map": [{"Fn::GetAtt": "x.Missing"}, {"x": [{"Key": inner}]}]}),
                json!({"Fn::If": [{"Fn::Equals": [inner, "a"]}, 1, 2]}),
                json!({"Fn::If": ["IsSecret", {"Fn::Take": [2, [inner]]}, 2]}),
            ])
        })
    })
}

/// `template` as a module that is used `depth` instances down, each of which passes on its parameters and keeps its IDs.
fn as_module(template: &Value, depth: usize) -> Value {
    (0..depth).fold(template.clone(), |module, _| {
        let names = || template["Parameters"].as_object().unwrap().keys();
        let arguments: BTreeMap<_, _> = names().map(|name| (name, json!({"Ref": name}))).collect();
        json!({
            "Parameters": template["Parameters"],
            "Modules": {"Wrapped": module},
            "Resources": {"Only": {"Type": "Module::Wrapped", "Properties": arguments, "LogicalIds": "*"}},
        })
    })
}

/// The resources that are created. The names of their conditions are no promise.
fn deployed_resources(output: &Value, world: &World) -> Value {
    let mut stack = model::deploy(output, world).unwrap_or_else(|why| panic!("{why}\n{output}"));
    for resource in stack["Resources"].as_object_mut().unwrap().values_mut() {
        resource.as_object_mut().unwrap().remove("Condition");
    }
    stack["Resources"].take()
}

#[test]
fn a_written_name_that_the_macro_would_generate_is_an_error() {
    let template = families(&["a".into()], &[Part::Parameter]);
    let output: Value = serde_json::from_str(&expand_text(&template.to_string(), &inputs()).unwrap()).unwrap();
    let condition = json!({"Fn::Equals": ["a", "a"]});
    for name in [output["Resources"]["AlarmA"]["Condition"].as_str().unwrap(), "ListExtensionsPinBroken"] {
        let mut template = template.clone();
        template["Conditions"][name] = condition.clone();
        let error = expand_text(&template.to_string(), &inputs()).unwrap_err();
        assert!(error.contains(name), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_template_with_nothing_of_ours_is_unchanged(
        text in plain_text(), list in plain_list(plain_text()), data in plain_data(), seed: u64,
    ) {
        let mut template = template("AWS::EC2::Instance", json!({"UserData": text, "SecurityGroups": list}));
        template["Resources"]["Mine"] = json!({"Type": "Custom::Probe", "Properties": {"Data": data}});
        template["Resources"]["Worker"] = json!({"Type": "AWS::Serverless::Function", "Metadata": {"Data": data}, "Properties": {"Layers": list}});
        template["Outputs"]["Out"] = json!({"Value": text});
        let source = shuffled(&template, seed);
        prop_assert_eq!(expand_text(&source, &Inputs::default()), Ok(source));
    }

    #[test]
    fn expanding_an_expansion_changes_nothing(keys in keys(), list in parts(Part::Import)) {
        let once = expand_text(&families(&keys, &list).to_string(), &inputs()).unwrap();
        prop_assert_eq!(expand_text(&once, &inputs()), Ok(once));
    }

    #[test]
    fn the_order_of_keys_changes_only_the_order_of_keys(keys in keys(), list in parts(Part::Import), seed: u64) {
        let template = as_module(&families(&keys, &list), (seed % 2) as usize);
        let output = expand_text(&shuffled(&template, seed), &inputs()).unwrap();
        prop_assert_eq!(serde_json::from_str::<Value>(&output).unwrap(), expanded(&template).unwrap());
    }

    #[test]
    fn a_members_id_comes_from_its_key_and_it_exists_when_its_conditions_hold(keys in keys(), setting in 0..1usize << SWITCHES) {
        let output = expand_text(&families(&keys, &[]).to_string(), &inputs().no_pin()).unwrap();
        let stack = model::deploy(&serde_json::from_str(&output).unwrap(), &world(setting)).unwrap();
        for key in &keys {
            let has_queue = key.len() == setting & 1;
            let exists = |section: &str, family| stack[section].get(logical_id(family, key)).is_some();
            prop_assert_eq!(exists("Resources", "Queue"), has_queue);
            prop_assert_eq!(exists("Resources", "Alarm"), has_queue && setting & 2 != 0);
            prop_assert_eq!(exists("Outputs", "Url"), has_queue && setting & 6 == 6);
        }
    }

    #[test]
    fn other_items_never_change_a_member(
        (keys, others) in keys().prop_flat_map(|keys| (Just(keys.clone()), Just(keys).prop_shuffle())),
        removed in 0..4usize,
        list in parts(Part::Import),
    ) {
        let kept = &others[removed.min(others.len())..];
        let [before, after] = [&keys, kept].map(|keys| expanded(&families(keys, &list)).unwrap());
        for key in kept {
            for (section, family) in [("Conditions", "Is"), ("Resources", "Queue"), ("Resources", "Alarm"), ("Outputs", "Url")] {
                let id = logical_id(family, key);
                prop_assert!(after[section][&id].is_object(), "there is no {}", id);
                prop_assert_eq!(&before[section][&id], &after[section][&id]);
            }
        }
    }

    #[test]
    fn a_spliced_list_is_the_flattened_list_under_every_setting(list in parts(Part::Import)) {
        let source = list_source(&list);
        let properties = json!({"SecurityGroups": source, "UserData": {"Fn::Join": ["+", source]}});
        let output = expanded(&template("AWS::EC2::Instance", properties)).unwrap();
        for setting in 0..1 << SWITCHES {
            let flat = Part::Written(list.clone()).flattened(setting);
            prop_assert_eq!(deployed_probe(&output, &world(setting)), json!({"SecurityGroups": flat, "UserData": flat.join("+")}));
        }
    }

    #[test]
    fn an_optional_list_is_left_out_exactly_when_it_is_empty(list in parts(Part::Import)) {
        let output = expanded(&template("AWS::EC2::Instance", json!({"SecurityGroups": {"Fn::OmitEmpty": list_source(&list)}}))).unwrap();
        for setting in 0..1 << SWITCHES {
            let flat = Part::Written(list.clone()).flattened(setting);
            let wanted = if flat.is_empty() { json!({}) } else { json!({"SecurityGroups": flat}) };
            prop_assert_eq!(deployed_probe(&output, &world(setting)), wanted);
        }
    }

    #[test]
    fn a_quotient_rounds_down_and_the_remainder_is_what_is_left(dividend in -1000..1000i32, divisor in (-9..9i32).prop_filter("zero", |n| *n != 0)) {
        let calculated = |sign| json!({"Fn::Calc": [format!("${{a}} {sign} {divisor}"), {"a": dividend}]});
        let output = expanded(&template("Custom::Probe", json!({"Both": [calculated("/"), calculated("%")]}))).unwrap();
        let quotient = (f64::from(dividend) / f64::from(divisor)).floor() as i32;
        prop_assert_eq!(&output["Resources"]["Probe"]["Properties"]["Both"], &json!([quotient, dividend - quotient * divisor]));
    }

    #[test]
    fn a_spliced_list_grows_linearly(list in parts(Part::Resource)) {
        let size = |list: &[Part]| {
            let output = expanded(&template("AWS::EC2::Instance", json!({"SecurityGroups": list_source(list)})));
            output.unwrap().to_string().len()
        };
        // From two copies up, because a lone `Fn::If` may take a shorter form.
        let growth = |copies| size(&vec![list.clone(); copies].concat()) - size(&[]);
        prop_assert!(growth(20) <= 12 * growth(2) + 20, "{} bytes, then {}", growth(2), growth(20));
        prop_assert!(growth(2) <= 2 * 20 * list_source(&list).to_string().len());
    }

    #[test]
    fn an_exported_list_imports_as_itself_or_is_refused(
        items in vec(awkward_text(), 0..4), delimiter in select(vec![",", "||", ";", "aa", " ", "${"]),
    ) {
        let mut exporter = template("Custom::Probe", json!({}));
        exporter["Outputs"]["List"] = json!({"Value": items, "Delimiter": delimiter, "Export": {"Name": "list"}});
        let joined = items.join(delimiter);
        let can_come_back = !joined.trim().is_empty() && joined.split(delimiter).eq(&items);
        let exporter = expanded(&exporter);
        prop_assert_eq!(exporter.is_ok(), can_come_back, "{:?}", exporter);
        if let Ok(exporter) = exporter {
            let mut world = world(0);
            let export = model::deploy(&exporter, &world).unwrap()["Outputs"]["List"]["Value"].as_str().unwrap().to_owned();
            world.exports.insert("list".into(), export);
            let importer = expanded(&template("Custom::Probe", json!({"Items": {"Fn::ImportList": ["list", delimiter]}})));
            prop_assert_eq!(deployed_probe(&importer.unwrap(), &world), json!({"Items": items}));
        }
    }

    #[test]
    fn any_text_comes_out_as_that_text(x in awkward_text(), y in awkward_text()) {
        let body = json!({
            "Item": {"Ref": "x"},
            "Closed": {"Fn::Sub": "${x}${y}"},
            "Open": {"Fn::Sub": "$${x}${y}{Topic}${Topic}${x}${Topic}"},
            "Own": {"Fn::Sub": ["${y}${own}", {"own": {"Fn::Sub": "${x}${Topic}"}}]},
            "Nested": {"Fn::Map": [{"Fn::Sub": "${y}${z}"}, {"z": [{"Fn::Sub": "${x}${Topic}"}]}]},
            "Imported": {"Fn::Map": [{"Fn::Sub": "${x}${z}${y}"}, {"z": {"Fn::ImportList": "more"}}]},
            "Keyed": {"key-${x}": 1},
        });
        let output = expanded(&template("Custom::Probe", json!({"Items": {"Fn::Map": [body, {"x": [x], "y": [y]}]}})));
        let wanted = json!({
            "Item": x,
            "Closed": format!("{x}{y}"),
            "Open": format!("${x}{y}{{Topic}}<Topic>{x}<Topic>"),
            "Own": format!("{y}{x}<Topic>"),
            "Nested": [format!("{y}{x}<Topic>")],
            "Imported": [format!("{x}m1{y}"), format!("{x}m2{y}")],
            "Keyed": {format!("key-{x}"): 1},
        });
        prop_assert_eq!(deployed_probe(&output.unwrap(), &world(0)), json!({"Items": [wanted]}));
    }

    #[test]
    fn a_module_deploys_what_it_deploys_by_itself(
        keys in keys(), list in parts(Part::Import), data in plain_data(), depth in 1..3usize, setting in 0..1usize << SWITCHES,
    ) {
        let mut template = families(&keys, &list);
        template["Resources"]["Plain"] = json!({"Type": "Custom::Probe", "Properties": {"Data": data}});
        let world = world(setting);
        let given = world.parameters.iter().fold(inputs(), |given, (name, value)| given.parameter(name, value));
        let deployed = |template: &Value| {
            let output = expand_text(&template.to_string(), &given).unwrap();
            deployed_resources(&serde_json::from_str(&output).unwrap(), &world)
        };
        let alone = deployed(&template);
        prop_assert_eq!(&deployed(&as_module(&template, depth)), &alone);

        // With literal arguments the conditions are decided during expansion, to the same effect.
        let mut literal = as_module(&template, 1);
        world.parameters.iter().for_each(|(name, value)| literal["Resources"]["Only"]["Properties"][name] = json!(value));
        literal["Resources"]["Only"]["Properties"]["Names"] = json!("n1, n2");
        prop_assert_eq!(&deployed(&literal), &alone);
        prop_assert_eq!(expanded(&literal).unwrap().get("Conditions").cloned(), None);
    }

    #[test]
    fn the_pin_refuses_a_change_to_a_fixed_parameter_and_no_other(
        keys in keys(), list in parts(Part::Import), texts in vec(awkward_text(), 3), uses in vec(0..4usize, 3), other in awkward_text(),
        depth in 0..2usize,
    ) {
        let (mut template, mut world, mut given) = (families(&keys, &list), world(7), inputs());
        for (index, (text, how)) in texts.iter().zip(uses).enumerate() {
            let name = format!("Text{index}");
            let (kind, used) = match how {
                0 => ("String", json!({"Ref": name})),
                1 => ("String", json!({"Ref": format!("{name}::Upper")})),
                2 => ("CommaDelimitedList", json!({"Ref": name})),
                _ => ("CommaDelimitedList", json!({"Fn::Map": [{"Ref": "x"}, {"x": {"Ref": name}}]})),
            };
            template["Parameters"][&name] = json!({"Type": kind});
            template["Resources"][format!("Uses{index}")] = json!({"Type": "Custom::Probe", "Properties": {"Used": used}});
            given = given.parameter(&name, text);
            world.parameters.insert(name, text.clone());
        }
        world.parameters.insert("Names".into(), "n1,n2".into());
        let expansion = expand(&Template::from_json(&as_module(&template, depth).to_string()).unwrap(), &given).unwrap();
        let output = serde_json::from_str(&expansion.template().to_json()).unwrap();
        prop_assert_eq!(model::deploy(&output, &world).err(), None);
        for (name, value) in &world.parameters {
            let is_list = template["Parameters"][name]["Type"] != "String";
            let as_read = |text: &str| if is_list { text.split(',').map(str::trim).collect::<Vec<_>>().join(",") } else { text.into() };
            for new in [other.clone(), format!("{value} "), value.rsplit(',').collect::<Vec<_>>().join(",")] {
                let is_refused = as_read(&new) != as_read(value) && expansion.fixed_parameters().any(|fixed| fixed == name);
                let mut changed = world.clone();
                changed.parameters.insert(name.clone(), new);
                let refusal = model::deploy(&output, &changed).err();
                prop_assert_eq!(refusal.is_some(), is_refused, "{:?} {:?}", refusal, changed);
                prop_assert!(refusal.is_none_or(|why| why.starts_with("ListExtensionsPin") && why.contains(name)));
            }
        }
    }

    /// Stronger than looking for the secret: its length, or whether it has a comma, must not show either.
    #[test]
    fn nothing_depends_on_the_value_of_a_secret(
        used in uses_of_a_secret(), kind in select(vec!["String", "CommaDelimitedList"]), place in 0..3, other in awkward_text(),
        depth in 0..2usize,
    ) {
        let mut template = template("Custom::Probe", json!({}));
        template["Parameters"]["Secret"] = json!({"Type": kind, "NoEcho": true});
        template["Locals"] = json!({"Alias": {"Ref": "Secret"}});
        template["Conditions"]["IsSecret"] = json!({"Fn::Equals": [{"Ref": "Secret"}, "hunter2,1"]});
        match place {
            0 => template["Resources"]["Probe"]["Properties"]["Used"] = used,
            1 => template["Resources"]["Probe"]["Map"] = json!({"item": [used]}),
            _ => template["Outputs"]["Out"] = json!({"Value": used, "Export": {"Name": "out"}}),
        }
        let template = Template::from_json(&as_module(&template, depth).to_string()).unwrap();
        let [first, second] = ["hunter2,1", &other].map(|secret| match expand(&template, &inputs().parameter("Secret", secret)) {
            Ok(expansion) => format!("{} {:?}", expansion.template().to_json(), expansion.warnings()),
            Err(errors) => format!("{errors:?}"),
        });
        prop_assert_eq!(first, second);
    }
}
