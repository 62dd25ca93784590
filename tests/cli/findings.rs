//! The formats of `lint` and `scan`. The findings come from a report that `cat` plays back, so they can hold any text.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::scan::{played_back, result};
use crate::{Folder, PLAIN, Run};

const AWKWARD: &str = "<b>&\"[here](https://example.com)\u{1b}[31m\u{ffff}";
const NAME: &str = "a#é.yaml";

fn written(format: &str, results: Value) -> (Folder, Run) {
    let folder = Folder::with("").and(NAME, PLAIN);
    let rule = json!({
        "id": "WIDE_OPEN",
        "shortDescription": {"text": "Too open"},
        "helpUri": "https://example.com/open",
        "properties": {"security-severity": "8.9"},
    });
    let run = played_back(
        &folder,
        &format!("-f {format} {NAME}"),
        json!({"tool": {"driver": {"rules": [rule]}}, "results": results}),
    );
    (folder, run)
}

fn findings() -> Value {
    let nowhere = json!({"ruleId": "SETUP", "level": "note", "message": {"text": "no place"}});
    json!([result("WIDE_OPEN", 2, json!({"level": "error", "message": {"text": AWKWARD}})), nowhere])
}

/// Runs Python on the text. checkov's environment has `jsonschema`.
fn python(folder: &Folder, script: &str, text: &str) -> String {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    std::fs::write(folder.path("written"), text).unwrap();
    let mut command = Command::new(project.join(".tools/checkov/bin/python"));
    command.args(["-c", script]).arg(folder.path("written")).arg(project.join("tests/cli/sarif-schema-2.1.0.json"));
    Run::of(command.env("PYTHONUTF8", "1")).succeeds().stdout
}

#[test]
fn sarif_meets_its_schema() {
    let validate =
        "import json, sys, jsonschema; jsonschema.validate(*(json.load(open(name)) for name in sys.argv[1:]))";
    let (folder, none) = written("sarif", json!([]));
    python(&folder, validate, &none.succeeds().stdout);
    let (folder, run) = written("sarif", findings());
    python(&folder, validate, &run.stdout);

    let log: Value = serde_json::from_str(&run.stdout).unwrap();
    let found = &log["runs"][0]["results"][1];
    let region = json!({"startLine": 2, "startColumn": 3, "endLine": 2, "endColumn": 8});
    assert_eq!(
        found["locations"][0]["physicalLocation"],
        json!({"artifactLocation": {"uri": "a%23%C3%A9.yaml"}, "region": region})
    );
    assert!(found["message"]["text"].as_str().unwrap().contains(r"\[here\](https"), "{found}");
    let rule = &log["runs"][0]["tool"]["driver"]["rules"][found["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!((&rule["id"], &rule["properties"]["security-severity"]), (&json!("WIDE_OPEN"), &json!("8.9")));
    assert_eq!((run.code, &found["level"]), (2 | 8, &json!("error")));
}

#[test]
fn junit_is_xml_whatever_a_finding_says() {
    let list = "import sys, xml.etree.ElementTree as tree
for case in tree.parse(sys.argv[1]).iter('testcase'): print(case.get('name'), *(one.get('message') for one in case), sep='|')";
    let (folder, run) = written("junit", findings());
    let expected = format!(
        "SETUP|no place at None:1:1\nWIDE_OPEN Too open|<b>&\"[here](https://example.com)\\u{{1b}}[31m\\u{{ffff}} at {NAME}:2:3\n"
    );
    assert_eq!(python(&folder, list, &run.stdout), expected);
    assert_eq!(python(&folder, list, &written("junit", json!([])).1.succeeds().stdout), "no findings\n");
}

#[test]
fn quiet_names_the_rule_and_pretty_has_the_tools_level() {
    assert!(written("quiet", findings()).1.stdout.ends_with(&format!("\nWIDE_OPEN: Too open {NAME}:2\n")));
    assert!(written("pretty", findings()).1.hides("\u{1b}").stdout.contains("error[WIDE_OPEN]"));
}
