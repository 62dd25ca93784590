//! Generated families are expanded, folded and expanded again. The comparison here does not use the product's proof.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Map, Value, json};

use super::*;

const CASES: u32 = 48;

fn keys() -> impl Strategy<Value = Vec<&'static str>> {
    let sets = vec![
        vec!["orders", "refunds", "mail", "eu-west", "audit_log", "Sms"],
        vec!["0", "1", "2", "10", "443"],
        vec!["A", "B", "C", "D"],
        vec!["yes", "no", "null", "true", "on"],
    ];
    select(sets).prop_flat_map(|set| subsequence(set.clone(), 2..=set.len()))
}

fn cell() -> impl Strategy<Value = Value> {
    select(vec![
        json!(1),
        json!(1.5),
        json!("1"),
        json!("007"),
        json!(true),
        json!(""),
        json!("a: b # c, [d]"),
        json!("it's \"${here}\" é"),
        json!("two\nlines\n"),
        json!(["a", "b"]),
        json!({"Ref": "Stage"}),
        json!({"Ref": "Zones"}),
        json!({"Fn::If": ["IsProd", 1, {"Ref": "AWS::NoValue"}]}),
    ])
}

fn property() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        cell(),
        select(vec![
            json!({"Fn::GetAtt": "x.Cell"}),
            json!({"Ref": "x::Key"}),
            json!({"Fn::Sub": "${Stage}-${x::Key}-${!Literal}"}),
            json!({"Fn::Sub": "About ${x::Id}:\n  ${x::Key::Upper}\n"}),
            json!({"Fn::GetAtt": "Base.${x}.Arn"}),
            json!({"Fn::Sub": "${Base.${x}.Arn}/*"}),
            json!([{"Key": "Team", "Value": "shop"}, {"Key": "Stage", "Value": {"Ref": "Stage"}}]),
            json!({"Fn::Map": [{"From": {"Ref": "port"}, "To": {"Ref": "port"}, "Via": "tcp"}, {"port": [1, 22, 80]}]}),
        ]),
    ];
    leaf.prop_recursive(2, 6, 3, |inner| {
        prop_oneof![
            (inner.clone(), inner.clone()).prop_map(|(one, other)| json!({"One": one, "Other": other})),
            (inner.clone(), inner).prop_map(|(yes, no)| json!({"Fn::If": ["IsProd", yes, no]})),
        ]
    })
}

fn template() -> impl Strategy<Value = Value> {
    let ids = select(vec!["Thing${x::Id}", "My${x::Id}Thing", "${x::Id}Thing"]);
    let family = (ids, prop::collection::vec(property(), 1..6), prop::collection::vec(cell(), 6), any::<bool>());
    (keys(), prop::collection::vec(family, 1..4)).prop_map(|(keys, families)| {
        let mut resources = json!({"Base": {"Map": {"x": keys}, "Type": "AWS::SQS::Queue"}});
        for (number, (id, properties, cells, is_conditional)) in families.into_iter().enumerate() {
            let rows = Map::from_iter(keys.iter().zip(cells).map(|(key, cell)| ((*key).into(), json!({"Cell": cell}))));
            let names = ["Size", "Label", "Target", "Extra", "Rules"].map(String::from);
            let mut family = json!({
                "Map": {"x": rows},
                "MapOptions": {"LogicalId": {"Fn::Sub": id.replace("Thing", ["Alarm", "Rule", "Job"][number])}},
                "Type": format!("Custom::Kind{}", number % 2),
                "Properties": Map::from_iter(names.into_iter().zip(properties)),
            });
            if is_conditional {
                family["Condition"] = json!("IsProd");
            }
            resources[format!("Family{number}")] = family;
        }
        json!({
            "Parameters": {"Stage": {"Type": "String"}, "Zones": {"Type": "CommaDelimitedList"}},
            "Conditions": {"IsProd": {"Fn::Equals": [{"Ref": "Stage"}, "prod"]}},
            "Resources": resources,
            "Outputs": {"Url": {"Map": {"x": keys}, "Value": {"Ref": "Base.${x}"}, "Export": {"Name": {"Fn::Sub": "url-${x::Id}"}}}},
        })
    })
}

/// No parameter has a value, so an expansion that needs one fails.
fn expand(text: &str, format: &str) -> String {
    Folder::with(text).run(&format!("expand t.yaml --format {format}")).succeeds().stdout
}

#[test]
fn the_fold_of_an_expansion_expands_to_the_same() {
    let config = ProptestConfig {
        cases: CASES,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..ProptestConfig::default()
    };
    let changed = std::cell::Cell::new(0);
    let meaning = |text: &str| serde_json::from_str::<Value>(&expand(text, "json")).unwrap();
    let outcome = TestRunner::new(config).run(&(template(), select(vec!["yaml", "json"])), |(template, format)| {
        let plain = expand(&template.to_string(), format);
        let folded = fold(&plain).lacks("::Index").stdout;
        prop_assert_eq!(meaning(&folded), meaning(&plain), "{}", folded);
        changed.set(changed.get() + u32::from(folded != plain));
        Ok(())
    });
    outcome.unwrap();
    assert!(changed.get() > CASES * 2 / 3, "only {} were folded", changed.get());
}
