//! The advice for a rename, pasted into the template as it is shown.

use super::verdicts;
use crate::{replaced, report, run};

/// Queues that are told apart by their names.
fn by_hand(queues: &[(&str, &str)]) -> String {
    let queue =
        |(id, name): &(&str, &str)| format!("  {id}: {{Type: AWS::SQS::Queue, Properties: {{QueueName: '{name}'}}}}\n");
    format!("Resources:\n{}", queues.iter().map(queue).collect::<String>())
}

/// `options` are lines of `MapOptions`, which ends the template.
fn family(variables: &str, name: &str, options: &[&str]) -> String {
    let options: String = options.iter().map(|line| format!("      {line}\n")).collect();
    format!(
        "Resources:\n  Queue:\n    Map: {variables}\n    Type: AWS::SQS::Queue\n    Properties: {{QueueName: {name}}}\n    \
         MapOptions:\n      Where: true\n{options}"
    )
}

/// The new template with the one line of advice in its options.
#[track_caller]
fn advised(old: &str, new: &str) -> String {
    let text = run(old, new, &[]).succeeds().stdout;
    let lines: Vec<_> = text.lines().filter_map(|line| Some(&line[line.find("LogicalId: ")?..])).collect();
    let [line] = lines[..] else { panic!("{text}") };
    let others: Vec<_> = new.lines().filter(|line| !line.contains("LogicalId: ")).collect();
    let advised = format!("{}\n      {line}\n", others.join("\n"));
    assert_eq!(verdicts(&report(old, &advised, &[])), "", "{advised}");
    advised
}

#[test]
fn it_keeps_the_renamed_members_and_leaves_the_others_and_later_ones_alone() {
    let old = by_hand(&[("Sales", "orders"), ("Queuerefunds", "refunds"), ("QueueAudit", "audit")]);
    let new = advised(&old, &family("{x: [orders, refunds, audit]}", "!Ref x", &[]));
    assert_eq!(verdicts(&report(&old, &replaced(&new, "audit]", "audit, eu-west]"), &[])), "QueueEuWest added");
}

#[test]
fn it_suits_each_way_of_giving_a_family_its_keys() {
    let old = by_hand(&[("First", "a.1"), ("Second", "b-2")]);
    advised(&old, &family("{x: [a.1, b-2]}", "!Ref x", &[]));
    advised(&old, &family("[{x: {one: a.1, two: b-2}}]", "!Ref x", &[]));
    advised(&old, &family("{x: [{Key: 7, Name: a.1}, {Key: 'q\"$', Name: b-2}]}", "!GetAtt x.Name", &[]));
    advised(&old, &family("{x: [a.1, b-2]}", "!Ref x", &["LogicalId: !Sub 'Q${x::Index}'"]));
    advised(&old, &family("{x: [a.1, b-2]}", "!Ref x", &[]).replace("  Queue:", "  Fn::Map::Queue:"));

    let old = by_hand(&[("First", "a-1"), ("QueueB2", "b-2")]);
    advised(&old, &family("{x: [a, b], y: [1, 2]}", "!Sub '${x}-${y}'", &["Key: !Sub '${x}-${y}'"]));
    advised(&old, &family("{x: {one: a-1, two: b-2}}", "!Ref x", &["Key: !Ref x"]));
}

#[test]
fn it_suits_a_family_of_hundreds() {
    let names: Vec<_> = (0..300).map(|number| (format!("Old{number}"), format!("q{number}"))).collect();
    let old = by_hand(&names.iter().map(|(id, name)| (id.as_str(), name.as_str())).collect::<Vec<_>>());
    let items: Vec<_> = names.iter().map(|(_, name)| name.as_str()).collect();
    advised(&old, &family(&format!("{{x: [{}]}}", items.join(", ")), "!Ref x", &[]));
}

#[test]
fn it_is_withheld_if_a_key_is_a_secret() {
    let secret = "Parameters: {Token: {Type: String, NoEcho: true, Default: open/sesame}}\n";
    let [old, new] = [by_hand(&[("First", "open/sesame")]), family("{x: [open/sesame]}", "!Ref x", &[])];
    let text = run(&format!("{secret}{old}"), &format!("{secret}{new}"), &[]).succeeds().stdout;
    assert!(text.contains("renamed") && !text.contains("open/sesame"), "{text}");
}

#[test]
fn it_keeps_a_member_that_is_switched_off() {
    let head = "Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {Ina: !Equals [a, a], Inb: !Equals [!Ref Stage, prod]}\n";
    let old = by_hand(&[("First", "a"), ("Second", "b")]);
    let old = old.replace("First: {", "First: {Condition: Ina, ").replace("Second: {", "Second: {Condition: Inb, ");
    let new = family("{x: [a, b]}", "!Ref x", &[]).replace("    Type:", "    Condition: !Sub 'In${x}'\n    Type:");
    let old = format!("{head}{old}");
    assert_eq!(report(&old, &advised(&old, &format!("{head}{new}")), &[])["equivalent"], true);
}
