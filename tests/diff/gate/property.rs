//! If any values lose a stateful resource in the model, the gate fails with no values given. The seed is fixed.

use std::cell::Cell;
use std::collections::BTreeMap;

use cfn_lists::{Inputs, Template, expand};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::model::{self, World};
use crate::run;

const TEXTS: [&str; 3] = ["a", "b", "c"];
const LISTS: [&str; 3] = ["a", "b,a", "c,a,b"];
const GENES: usize = 32;

/// Each gene makes one choice, so that an edit is another value of a gene.
fn template(genes: &[usize], lists_values: bool) -> Value {
    let mut genes = genes.iter();
    let mut pick = |choices: &[Value]| choices[genes.next().unwrap() % choices.len()].clone();
    let texts = TEXTS.map(Value::from);
    let [first, second] = ["P0", "P1"].map(|name| json!({"Ref": name}));
    let mut template = json!({"Transform": "ListExtensions", "Resources": {"Topic": {"Type": "AWS::SNS::Topic"}}});
    template["Parameters"] = json!({
        "P0": {"Type": "String", "Default": "a"},
        "P1": {"Type": "String", "Default": pick(&[json!("a"), json!("a"), json!("b")])},
        "Names": {"Type": "CommaDelimitedList", "Default": "a"},
    });
    if lists_values {
        template["Parameters"]["P0"]["AllowedValues"] = json!(TEXTS);
    }
    for text in TEXTS {
        template["Mappings"]["Cells"][text]["Name"] = pick(&texts);
        template["Locals"]["Sets"][text] = pick(&[json!(["p"]), json!(["p", "q"]), json!(["q", "r"])]);
    }
    let [c0, c1] = ["C0", "C1"].map(|name| json!({"Condition": name}));
    template["Conditions"] = json!({
        "C0": {"Fn::Equals": [first, pick(&texts[1..])]},
        "C1": {"Fn::Equals": [pick(&[first.clone(), second.clone()]), pick(&texts)]},
        "C2": pick(&[json!({"Fn::Or": [c0, c1]}), json!({"Fn::And": [c0, c1]}), json!({"Fn::Not": [c1]})]),
    });
    let conditions = ["C0", "C1", "C2"].map(Value::from);
    let collections =
        [json!({"Fn::GetAtt": "Sets.$P0"}), json!({"Ref": "Names"}), json!({"Fn::Take": [1, {"Ref": "Names"}]})];
    for id in ["One", "Two", "Many"] {
        let chosen = json!({"Fn::If": [pick(&conditions), "a", first]});
        let mapped = json!({"Fn::FindInMap": ["Cells", first, "Name"]});
        let name = pick(&[json!("a"), first.clone(), second.clone(), chosen, mapped, json!({"Ref": "Topic"})]);
        let mut table = json!({"Type": "AWS::DynamoDB::Table", "Properties": {"TableName": name}});
        table["Properties"]["TableClass"] = pick(&[json!("STANDARD"), json!("STANDARD_INFREQUENT_ACCESS")]);
        if let condition @ Value::String(_) = pick(&[&conditions[..], &[Value::Null]].concat()) {
            table["Condition"] = condition;
        }
        if id == "Many" {
            table["Map"] = json!({"item": pick(&collections)});
            table["Properties"]["TableName"] = json!({"Fn::Join": ["-", [{"Ref": "item"}, name]]});
        }
        template["Resources"][id] = table;
    }
    template
}

/// The name of each table, by its logical ID. A table with another name is another table.
fn tables(template: &Value, values: &[(&str, &str)]) -> BTreeMap<String, Value> {
    let inputs = values.iter().fold(Inputs::default(), |inputs, (name, value)| inputs.parameter(name, value));
    let expansion = expand(&Template::from_json(&template.to_string()).unwrap(), &inputs).unwrap();
    let parameters = values.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    let plain = serde_json::from_str(&expansion.template().to_json()).unwrap();
    let stack = model::deploy(&plain, &World { parameters, ..World::default() }).unwrap();
    let resources = stack["Resources"].as_object().unwrap().iter().filter(|(id, _)| *id != "Topic");
    resources.map(|(id, table)| (id.clone(), table["Properties"]["TableName"].clone())).collect()
}

fn loses_a_table(old: &Value, new: &Value, values: &[(&str, &str)]) -> bool {
    let kept = tables(new, values);
    tables(old, values).iter().any(|(id, name)| kept.get(id) != Some(name))
}

#[test]
fn the_gate_fails_if_any_values_lose_a_table() {
    let config = Config { cases: 100, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..Config::default() };
    // Each parameter may also be left out, and so take the `Default` of each side.
    let worlds =
        [("P0", TEXTS), ("P1", TEXTS), ("Names", LISTS)].into_iter().fold(vec![vec![]], |worlds, (name, values)| {
            let with = |value| worlds.iter().map(move |world| [&world[..], &[(name, value)]].concat());
            values.into_iter().skip(usize::from(name != "P1")).flat_map(with).chain(worlds.clone()).collect()
        });
    let (hidden_losses, passes) = (Cell::new(0), Cell::new(0));
    let cases = (vec(0..12_usize, GENES), vec((0..24_usize, 1..3_usize), 1..3), any::<bool>());
    let outcome = TestRunner::new(config).run(&cases, |(genes, edits, lists_values)| {
        let mut edited = genes.clone();
        edits.into_iter().for_each(|(gene, step)| edited[gene] += step);
        let [old, new] = [genes, edited].map(|genes| template(&genes, lists_values));
        let gate = run(&old.to_string(), &new.to_string(), &["--fail-on", "stateful"]);
        let loss = worlds.iter().find(|values| loses_a_table(&old, &new, values));
        prop_assert!(gate.code == 3 || (gate.code == 0 && loss.is_none()), "{loss:?}\n{old}\n{new}\n{gate:?}");
        hidden_losses.set(hidden_losses.get() + usize::from(loss.is_some() && !loses_a_table(&old, &new, &[])));
        passes.set(passes.get() + usize::from(gate.code == 0 && old != new));
        Ok(())
    });
    outcome.unwrap();
    assert!(hidden_losses.get() > 12 && passes.get() > 12, "{hidden_losses:?} hidden losses, {passes:?} passes");
}
