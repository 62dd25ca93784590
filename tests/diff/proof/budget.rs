//! Work that would grow faster than its input is done once, or refused. `benches/diff_scale.py` has the times.

use serde_json::{Map, Value, json};

use crate::{actions, report, run};

fn object(count: usize, entry: impl Fn(usize) -> (String, Value)) -> Value {
    (0..count).map(entry).collect::<Map<_, _>>().into()
}

#[test]
fn too_many_differences_are_refused() {
    let [old, new] = ["a", "b"].map(|value| {
        let variables = object(3_000, |index| (format!("K{index}"), json!(value)));
        json!({
            "Transform": "AWS::Serverless-2016-10-31",
            "Globals": {"Function": {"Environment": {"Variables": variables}}},
            "Resources": object(400, |index| (format!("F{index}"), json!({"Type": "AWS::Serverless::Function"}))),
        })
    });
    let run = run(&old.to_string(), &new.to_string(), &[]);
    assert_eq!((run.code, run.stdout.as_str()), (1, ""));
    assert!(run.stderr.contains("E9801"), "{}", run.stderr);
}

#[test]
fn a_replacement_runs_down_the_longest_chain() {
    let [old, new] = ["a", "b"].map(|last| {
        let id = |index| format!("Q{index:03}");
        let name = |index| if index == 498 { json!(last) } else { json!({"Fn::GetAtt": [id(index + 1), "QueueName"]}) };
        let mut resources = object(499, |index| {
            (id(index), json!({"Type": "AWS::SQS::Queue", "Properties": {"QueueName": name(index)}}))
        });
        let queues: Vec<_> = (0..499).map(|index| json!({"Ref": id(index)})).collect();
        resources["Policy"] = json!({"Type": "AWS::SQS::QueuePolicy", "Properties": {"Queues": queues}});
        json!({"Resources": resources}).to_string()
    });
    assert_eq!(actions(&report(&old, &new, &[])).matches(" replaced").count(), 499);
}

#[test]
fn of_many_look_ups_with_an_unknown_key_only_the_one_that_reaches_a_change_differs() {
    let [old, new] = ["a", "b"].map(|value| {
        let cell = |index| json!({format!("C{index}"): if index == 7 { value } else { "a" }});
        let find = |index| json!({"Fn::FindInMap": ["Table", {"Ref": "Open"}, format!("C{index}")]});
        let topic = |index| json!({"Type": "AWS::SNS::Topic", "Properties": {"DisplayName": find(index)}});
        json!({
            "Parameters": {"Open": {"Type": "String"}},
            "Mappings": {"Table": object(400, |index| (format!("R{index}"), cell(index)))},
            "Resources": object(400, |index| (format!("T{index}"), topic(index))),
        })
    });
    assert_eq!(actions(&report(&old.to_string(), &new.to_string(), &[])), "T7 changed");
}

#[test]
fn a_list_of_outside_values_that_the_budget_cuts_short_says_so() {
    for (count, is_cut) in [(3, false), (1_000, true)] {
        let properties = object(count, |index| (format!("P{index}"), json!(format!("{{{{resolve:ssm:/p{index}}}}}"))));
        let template = json!({"Resources": {"Probe": {"Type": "Custom::Probe", "Properties": properties}}}).to_string();
        let found = report(&template, &template, &[]);
        assert_eq!(found["outsideValuesCut"], is_cut);
        assert_eq!(found["outsideValues"].as_array().unwrap().len() < count, is_cut);
        assert_eq!(run(&template, &template, &[]).stdout.contains("is cut short"), is_cut);
    }
}
