//! `cfn-lists diff`, as a process. Which properties replace a resource is taken from AWS's template reference.
#![cfg(feature = "cli")]

mod changes;
#[path = "../common/mod.rs"]
mod common;
mod gate;
mod loops;
#[path = "../model/mod.rs"]
mod model;
mod modules;
mod proof;
mod rules;

use common::{Folder, Run};
use serde_json::Value;

impl Folder {
    fn diff(&self, words: &str) -> Run {
        self.run(&format!("diff {words}"))
    }

    fn diff_in(&self, subfolder: &str, words: &[&str]) -> Run {
        Run::of(self.command("diff").current_dir(self.path(subfolder)).args(words))
    }

    #[track_caller]
    fn json(&self, words: &str) -> Value {
        self.diff(&format!("{words} --format json")).json()
    }

    /// The `nested_actions` of the one template.
    #[track_caller]
    fn actions(&self, words: &str) -> String {
        let report = self.json(words);
        nested_actions(report.pointer("/templates/0").unwrap_or(&report))
    }
}

/// Compares the first two of `files`.
fn run_in(files: &[(&str, &str)], flags: &[&str]) -> Run {
    Folder::new(files).diff_in("", &[&[files[0].0, files[1].0], flags].concat())
}

fn run(old: &str, new: &str, flags: &[&str]) -> Run {
    run_in(&[("old.yaml", old), ("new.yaml", new)], flags)
}

#[track_caller]
fn report_in(files: &[(&str, &str)], flags: &[&str]) -> Value {
    run_in(files, &[flags, &["--format", "json"]].concat()).json()
}

#[track_caller]
fn report(old: &str, new: &str, flags: &[&str]) -> Value {
    report_in(&[("old.yaml", old), ("new.yaml", new)], flags)
}

#[track_caller]
fn replaced(template: &str, from: &str, to: &str) -> String {
    assert!(template.contains(from), "{from}");
    template.replace(from, to)
}

/// The report on putting `to` for `from`.
#[track_caller]
fn edit(template: &str, from: &str, to: &str) -> Value {
    report(template, &replaced(template, from, to), &[])
}

/// The name and action of each change, followed by what `more` says of it.
fn listed(changes: &Value, more: impl Fn(&Value) -> String) -> String {
    let changes = changes.as_array().unwrap().iter().map(|change| {
        let name = change.get("id").unwrap_or(&change["name"]);
        format!("{} {}{}", name.as_str().unwrap(), change["action"].as_str().unwrap(), more(change))
    });
    changes.collect::<Vec<_>>().join(", ")
}

fn actions_in(report: &Value, section: &str) -> String {
    listed(&report[section], |_| String::new())
}

/// Such as `Queue replaced, Topic added`.
fn actions(report: &Value) -> String {
    actions_in(report, "resources")
}

/// Such as `Queue removed, Storage changed (Bucket added)`.
fn nested_actions(report: &Value) -> String {
    let inside = |change: &Value| change.get("nested").map(|child| format!(" ({})", nested_actions(child)));
    listed(&report["resources"], |change| inside(change).unwrap_or_default())
}
