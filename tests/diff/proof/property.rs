//! Templates that are called equivalent deploy alike in the model. The seed is fixed, so a failure repeats.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::model::{self, World};
use crate::report;

/// Each is `a` by default, so that the present values hide most slips.
const PARAMETERS: [&str; 3] = ["P0", "P1", "P2"];
const TEXTS: [&str; 3] = ["a", "b", "c"];

/// What a piece of text means, apart from how it is written.
#[derive(Clone, Debug)]
enum Meaning {
    Literal(usize),
    Parameter(usize),
    Region,
    Mapped(usize),
    Choice(usize, Box<[Meaning; 2]>),
    /// Items that are there only under a condition have its number.
    Joined(Vec<(Option<usize>, Meaning)>),
}

fn meaning() -> impl Strategy<Value = Meaning> {
    let leaf = prop_oneof![
        (0..3_usize).prop_map(Meaning::Literal),
        (0..3_usize).prop_map(Meaning::Parameter),
        (0..3_usize).prop_map(Meaning::Mapped),
        Just(Meaning::Region),
    ];
    leaf.prop_recursive(3, 8, 3, |inner| {
        prop_oneof![
            (0..4_usize, [inner.clone(), inner.clone()]).prop_map(|(test, both)| Meaning::Choice(test, Box::new(both))),
            vec((proptest::option::of(0..4_usize), inner), 2..4).prop_map(Meaning::Joined),
        ]
    })
}

/// Writes a template. `spellings` choose between ways of saying the same, and at one choice in all it may slip.
struct Author<'a> {
    spellings: std::iter::Cycle<std::slice::Iter<'a, bool>>,
    choices_before_slip: Option<usize>,
}

impl Author<'_> {
    fn respells(&mut self) -> bool {
        *self.spellings.next().unwrap()
    }

    /// `right`, or after a slip the next of `count` things.
    fn pick(&mut self, right: usize, count: usize) -> usize {
        let slips = self.choices_before_slip == Some(0);
        self.choices_before_slip = self.choices_before_slip.and_then(|left| left.checked_sub(1));
        (right + usize::from(slips)) % count
    }

    fn choice(&mut self, test: usize, then: Value, otherwise: Value) -> Value {
        let test = self.pick(test, 4);
        match self.respells() {
            true => json!({"Fn::If": [format!("Not{test}"), otherwise, then]}),
            false => json!({"Fn::If": [format!("C{test}"), then, otherwise]}),
        }
    }

    fn text(&mut self, meaning: &Meaning) -> Value {
        match meaning {
            Meaning::Literal(index) => json!(TEXTS[self.pick(*index, 3)]),
            Meaning::Parameter(index) => {
                let name = PARAMETERS[self.pick(*index, 3)];
                if self.respells() { json!({"Fn::Sub": format!("${{{name}}}")}) } else { json!({"Ref": name}) }
            }
            Meaning::Region => [json!({"Ref": "AWS::Region"}), json!(model::REGION)][self.pick(0, 2)].clone(),
            Meaning::Mapped(index) => {
                json!({"Fn::FindInMap": ["Table", {"Ref": PARAMETERS[self.pick(*index, 3)]}, "Cell"]})
            }
            Meaning::Choice(test, both) => {
                let [then, otherwise] = both.each_ref().map(|branch| self.text(branch));
                self.choice(*test, then, otherwise)
            }
            Meaning::Joined(items) => match self.items(items).as_slice() {
                [first, second] if items.iter().all(|(test, _)| test.is_none()) && self.respells() => {
                    json!({"Fn::Sub": ["${x}-${y}", {"x": first, "y": second}]})
                }
                written => json!({"Fn::Join": ["-", written]}),
            },
        }
    }

    fn items(&mut self, items: &[(Option<usize>, Meaning)]) -> Vec<Value> {
        let item = |(test, meaning): &(Option<usize>, Meaning)| {
            let text = self.text(meaning);
            test.map_or(text.clone(), |test| self.choice(test, text, json!({"Ref": "AWS::NoValue"})))
        };
        items.iter().map(item).collect()
    }

    fn template(&mut self, exists: Option<usize>, items: &[(Option<usize>, Meaning)]) -> Value {
        let mut probe = json!({"Type": "Custom::Probe", "Properties": {"Items": self.items(items)}});
        if let Some(test) = exists {
            probe["Condition"] = json!(format!("C{}", self.pick(test, 4)));
        }
        let mut template = json!({"Resources": {"Topic": {"Type": "AWS::SNS::Topic"}, "Probe": probe}});
        for (index, name) in PARAMETERS.into_iter().enumerate() {
            template["Parameters"][name] = json!({"Type": "String", "Default": "a"});
            template["Mappings"]["Table"][TEXTS[index]]["Cell"] = json!(self.pick(index, 3).to_string());
        }
        let [c0, c1, not0, not1] = ["C0", "C1", "Not0", "Not1"].map(|name| json!({"Condition": name}));
        template["Conditions"] = json!({
            "C0": {"Fn::Equals": [{"Ref": "P0"}, TEXTS[self.pick(1, 3)]]},
            "C1": {"Fn::Equals": [{"Ref": PARAMETERS[self.pick(1, 3)]}, "b"]},
            "C2": if self.respells() { json!({"Fn::Not": [{"Fn::Or": [not1, not0]}]}) } else { json!({"Fn::And": [c0, c1]}) },
            "C3": {"Fn::Or": [c0, {"Fn::Equals": ["a", {"Ref": "P2"}]}]},
        });
        for test in 0..4 {
            template["Conditions"][format!("Not{test}")] = json!({"Fn::Not": [{"Condition": format!("C{test}")}]});
        }
        template
    }
}

fn deployed(template: &Value, values: &[&str]) -> Value {
    let parameters = PARAMETERS.iter().zip(values).map(|(name, value)| (name.to_string(), value.to_string())).collect();
    let mut stack = model::deploy(template, &World { parameters, ..World::default() }).unwrap();
    // The name of a condition is no part of what is deployed.
    if let Some(Value::Object(probe)) = stack["Resources"].get_mut("Probe") {
        probe.remove("Condition");
    }
    stack
}

#[test]
fn templates_that_are_called_equivalent_deploy_alike() {
    let config = Config { cases: 250, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Config::default() };
    let items = vec((proptest::option::of(0..4_usize), meaning()), 1..3);
    let writing = ([vec(any::<bool>(), 7), vec(any::<bool>(), 11)], proptest::option::weighted(0.7, 0..14_usize));
    let worlds = vec(vec(select(&TEXTS[..]), 3), 40);
    let (proven, hidden_slips) = (Cell::new(0), Cell::new(0));
    let cases = (proptest::option::of(0..4_usize), items, writing, worlds);
    let outcome = TestRunner::new(config).run(&cases, |(exists, items, ([before, after], slip), worlds)| {
        let [old, new] = [(before, None), (after, slip)].map(|(spellings, choices_before_slip)| {
            Author { spellings: spellings.iter().cycle(), choices_before_slip }.template(exists, &items)
        });
        let report = report(&old.to_string(), &new.to_string(), &["--region", model::REGION]);
        let differs = worlds.iter().any(|values| deployed(&old, values) != deployed(&new, values));
        let is_equivalent = report["equivalent"] == true;
        prop_assert!(!(is_equivalent && differs), "called equivalent:\n{old}\n{new}");
        prop_assert!(is_equivalent || slip.is_some(), "a faithful copy is doubted:\n{old}\n{new}");
        proven.set(proven.get() + usize::from(is_equivalent && old != new));
        hidden_slips.set(hidden_slips.get() + usize::from(differs && report["unchanged"] == true));
        Ok(())
    });
    outcome.unwrap();
    assert!(proven.get() > 50 && hidden_slips.get() > 25, "{proven:?} proven, {hidden_slips:?} hidden slips");
}
