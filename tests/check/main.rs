//! What `check` finds, and what it leaves alone.
//!
//! The cases are in the `.txt` files here. Each starts with `=== its name`, which a line `$ arguments` may follow.
//! Then comes `t.yaml`, and after each `--- name` another file. A line that ends in `#! CODE words` must get a
//! message with that code and those words, and no other message may be given.
#![cfg(feature = "cli")]

use std::fs;
use std::process::Command;

use serde_json::Value;

/// Gives what is wrong with the case, if anything.
fn failure(case: &str) -> Option<String> {
    let (name, rest) = case.split_once('\n').unwrap();
    let (arguments, files) =
        rest.strip_prefix("$ ").map_or(("check t.yaml", rest), |rest| rest.split_once('\n').unwrap());
    let folder = tempfile::tempdir().unwrap();
    let mut expected = Vec::new();
    for file in format!("t.yaml\n{files}").split("\n--- ") {
        let (path, text) = file.split_once('\n').unwrap_or((file, ""));
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), text).unwrap();
        for (index, line) in text.lines().enumerate() {
            for mark in line.split("#! ").skip(1).map(str::trim) {
                let (code, words) = mark.split_once(' ').unwrap_or((mark, ""));
                expected.push((format!("{path}:{} {code}", index + 1), words.to_owned()));
            }
        }
    }
    let has_error = expected.iter().any(|(place, _)| place.contains(" E"));

    let mut command = Command::new(env!("CARGO_BIN_EXE_cfn-lists"));
    command.current_dir(folder.path()).env_remove("AWS_REGION").env_remove("AWS_DEFAULT_REGION");
    let output = command.args(arguments.split(' ')).args(["--message-format", "json"]).output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    let mut unexpected = Vec::new();
    for line in stderr.lines() {
        let message: Value = serde_json::from_str(line).unwrap_or_else(|_| panic!("{name}: {stderr}"));
        let text = |key: &str| message[key].as_str().unwrap_or_default();
        let place = format!("{}:{} {}", text("file"), message["line"], text("code"));
        let said = format!("{}; {}; {} {}", text("message"), text("help"), message["items"], message["more_items"]);
        match expected.iter().position(|(wanted, words)| *wanted == place && said.contains(words)) {
            Some(position) => drop(expected.remove(position)),
            None if text("severity") == "note" && (arguments.starts_with("expand") || name.contains("no stand-in")) => {
            }
            None => unexpected.push(format!("{place} {said}")),
        }
    }
    let passes = expected.is_empty() && unexpected.is_empty() && output.status.code() == Some(has_error.into());
    (!passes).then(|| format!("{name}\n  missing: {expected:?}\n  unexpected: {unexpected:#?}\n  {}", output.status))
}

fn run(cases: &str) {
    let cases: Vec<_> = cases.split("=== ").skip(1).collect();
    assert!(!cases.is_empty());
    let failures: Vec<_> = cases.into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn names() {
    run(include_str!("names.txt"));
}

#[test]
fn slips() {
    run(include_str!("slips.txt"));
}

#[test]
fn what_aws_refuses() {
    run(include_str!("aws.txt"));
}

#[test]
fn sam() {
    run(include_str!("sam.txt"));
}

#[test]
fn nested_stacks() {
    run(include_str!("nested.txt"));
}

#[test]
fn instances_of_modules() {
    run(include_str!("instances.txt"));
}

#[test]
fn packagers() {
    run(include_str!("packagers.txt"));
}

#[test]
fn in_modules() {
    run(include_str!("in-modules.txt"));
}

#[test]
fn imports() {
    run(include_str!("imports.txt"));
}

#[test]
fn stand_ins_and_allowed_values() {
    run(include_str!("stand-ins.txt"));
}

#[test]
fn a_quota_may_be_reached_but_not_passed() {
    for over in [0, 1] {
        let text = |quota: usize| "x".repeat(quota + over);
        let mark = |words: &str| if over == 1 { format!("#! W9614 {words}") } else { String::new() };
        run(&format!(
            "=== {over} over
Transform: ListExtensions
Parameters:
  Long: {{Type: String, Default: {}}} {}
Resources:
  Secret:
    Map: {{x: {{Fn::Range: {}}}}}
    Type: Custom::Probe
    Properties: {{Value: !Sub '{{{{resolve:ssm:key${{x}}}}}}'}} {}
  Child:
    Type: AWS::CloudFormation::Stack
    Properties:
      Parameters: {{Items: [a, {}]}} {}
Outputs:
  Text:
    Description: {} {}
    Value: !Sub '{}${{Child}}' {}
    Export: {{Name: text}}
",
            text(4096),
            mark("4,096 bytes"),
            60 + over,
            mark("61 different dynamic references"),
            text(4094),
            mark("4,096 bytes"),
            text(1024),
            mark("description"),
            text(1024),
            mark("export"),
        ));
    }
}

#[test]
fn a_source_that_needs_s3_itself_gets_no_warning_of_it() {
    let padding = "# padding\n".repeat(5200);
    run(&format!(
        "=== large source
Transform: ListExtensions
{padding}Resources:
  Setting: {{Map: {{x: {{Fn::Range: 450}}}}, Type: Custom::Probe, Properties: {{Text: {}}}}}
",
        "x".repeat(100)
    ));
}

#[test]
fn allowed_values_that_were_not_tried_are_named() {
    let values: Vec<_> = (0..5000).map(|number| format!("v{number}")).collect();
    run(&format!(
        "=== many values
Transform: ListExtensions
Parameters:
  Stage: {{Type: String, Default: v0, AllowedValues: [{}]}} #! W9608 `Stage`
Resources:
  Queue: {{Map: {{x: [a]}}, MapOptions: {{Key: !Ref Stage}}, Type: AWS::SQS::Queue}}
",
        values.join(", ")
    ));
}
