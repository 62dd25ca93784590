//! A fault that is planted in a generated template is found with stand-ins, if it is found with every real value tried.

use std::collections::BTreeSet;
use std::process::Command;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::lint::lint;
use crate::{Folder, Run};

/// The values of `Names`, `Count` and `Stage`.
const REAL_VALUES: [[&str; 3]; 2] = [["orders,mail", "3", "prod"], ["audit,orders,pdf", "5", "prod"]];
const COLLECTIONS: [&str; 5] = [
    "[a, b]",
    "!Ref Names",
    "{Fn::Range: !Ref Count}",
    "!GetAtt Rows.$Stage",
    "!If [!Equals [!Ref Stage, prod], !Ref Names, []]",
];
const CONDITIONS: [&str; 7] = [
    "true",
    "!Equals [!Ref Stage, prod]",
    "!Not [!Equals [!Ref Stage, prod]]",
    "{Fn::Contains: [!Ref Names, orders]}",
    "{Fn::Contains: [[test, prod], !Ref Stage]}",
    "{Fn::Calc: '${Count} > 2'}",
    "!And [!Equals [!Ref Stage, prod], {Fn::Contains: [!Ref Names, orders]}]",
];
const FAULTS_FOR_CHECK: [&str; 6] =
    ["!Ref Gone", "!GetAtt Rows.test", "!Ref Topic.b", "!Sub '${x}-${Gone}'", "!Ref 'Nmae${x}'", "!Sub '${x.Field}'"];
const FAULTS_FOR_CFN_LINT: [&str; 4] = ["LOGS_2", "!Sub 'LOGS_${x}'", "{Name: !Ref x}", "[!Ref x]"];
/// The line of the fault.
const PLANTED: u64 = 13;

/// The part of a template that follows its parameters.
fn body(faults: &'static [&str]) -> impl Strategy<Value = String> {
    let parts = (select(&COLLECTIONS[..]), select(&CONDITIONS[..]), select(&CONDITIONS[..]), select(faults));
    parts.prop_map(|(collection, filter, branch, fault)| {
        format!(
            "Locals: {{Rows: {{dev: [a], prod: [b, c]}}}}
Resources:
  Topic: {{Map: {{x: [a]}}, Type: AWS::SNS::Topic}}
  Bucket:
    Map: {{x: {collection}}}
    MapOptions: {{Where: {filter}}}
    Type: AWS::S3::Bucket
    Properties:
      BucketName: !If [{branch}, {fault}, !Ref AWS::NoValue]
"
        )
    })
}

fn template(body: &str, values: Option<[&str; 3]>) -> String {
    let [names, count, stage] = values.map(|all| all.map(|one| format!(", Default: '{one}'"))).unwrap_or_default();
    format!(
        "Transform: ListExtensions
Parameters: {{Names: {{Type: CommaDelimitedList{names}}},
  Count: {{Type: Number{count}}},
  Stage: {{Type: String{stage}}}}}
{body}"
    )
}

/// `faulty` gives the files that have an error on the planted line, of those that it is given the names of.
fn holds(faults: &'static [&str], cases: usize, faulty: impl Fn(&Folder, &str) -> BTreeSet<String>) {
    let mut runner = TestRunner::deterministic();
    let bodies: Vec<_> = (0..cases).map(|_| body(faults).new_tree(&mut runner).unwrap().current()).collect();
    let (mut folder, mut names) = (Folder::with(""), Vec::new());
    for (case, body) in bodies.iter().enumerate() {
        for (kind, values) in [None].into_iter().chain(REAL_VALUES.map(Some)).enumerate() {
            names.push(format!("{case}-{kind}.yaml"));
            folder = folder.and(&names[names.len() - 1], template(body, values));
        }
    }
    let faulty = faulty(&folder, &names.join(" "));
    let is_faulty = |case: usize, kind: usize| faulty.contains(&format!("{case}-{kind}.yaml"));
    let real: Vec<_> = (0..cases).filter(|case| (1..=REAL_VALUES.len()).all(|kind| is_faulty(*case, kind))).collect();
    assert!(real.len() > cases / 2, "only {} of the templates have their fault", real.len());
    let missed: Vec<_> = real.into_iter().filter(|case| !is_faulty(*case, 0)).map(|case| &*bodies[case]).collect();
    assert!(missed.is_empty(), "stand-ins miss the fault in {} templates:\n{}", missed.len(), missed.join("\n"));
}

fn json_lines(command: &mut Command) -> Vec<Value> {
    Run::of(command).stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn check_finds_a_planted_fault() {
    holds(&FAULTS_FOR_CHECK, 200, |folder, names| {
        let found = json_lines(&mut folder.command(&format!("check --stand-ins --message-format json {names}")));
        let planted = found.iter().filter(|found| found["severity"] == "error" && found["line"] == PLANTED);
        planted.map(|found| found["file"].as_str().unwrap().into()).collect()
    });
}

#[test]
fn lint_finds_a_planted_fault() {
    holds(&FAULTS_FOR_CFN_LINT, 30, |folder, names| {
        let found: Vec<Value> =
            serde_json::from_str(&Run::of(&mut lint(folder, &format!("-f json {names}"))).stdout).unwrap();
        let planted = found.iter().filter(|found| found["Location"]["Start"]["LineNumber"] == PLANTED);
        planted.map(|found| found["Filename"].as_str().unwrap().into()).collect()
    });
}
