//! What `cfn-lists diff` says that a difference does to one resource.

mod advice;
mod comment;
mod data;
mod instances;
mod moves;
mod plain;
mod refusals;
mod serverless;
mod translator;

use serde_json::Value;

use crate::{edit, listed};

/// The changes to resources, of a report that leaves no doubt.
#[track_caller]
fn resources(report: &Value) -> &[Value] {
    assert_eq!(report["cannotTell"], serde_json::json!([]));
    report["resources"].as_array().unwrap()
}

/// Such as `Queue replaced, Topic added`. A `!` follows where the update is said to fail.
#[track_caller]
fn verdicts(report: &Value) -> String {
    listed(&resources(report).into(), |change| if change.get("willFail").is_some() { "!" } else { "" }.into())
}

/// Each row is the text to replace, its replacement, and the actions that follow.
#[track_caller]
fn assert_edits(template: &str, rows: &[(&str, &str, &str)]) {
    for (from, to, expected) in rows {
        assert_eq!(verdicts(&edit(template, from, to)), *expected, "{from} -> {to}");
    }
}

/// The differences of the only resource that changes.
#[track_caller]
fn differences(report: &Value) -> &[Value] {
    let [change] = resources(report) else { panic!("{report:#}") };
    change["differences"].as_array().unwrap()
}
