//! Findings as a SARIF 2.1.0 log, as GitHub's code scanning takes it.

use std::path::{MAIN_SEPARATOR, Path};

use indexmap::IndexMap;
use serde_json::{Value as Json, json};

use crate::lint::finding::{LintLocation, LintRecord, LintRule};

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

pub(super) fn log(tool: &str, records: &[&LintRecord]) -> Json {
    let (mut rules, mut results) = (IndexMap::new(), Vec::new());
    for record in records {
        let entry = rules.entry(&record.rule.id);
        results.push(result(record, entry.index()));
        entry.or_insert_with(|| rule(&record.rule));
    }
    // GitHub closes the alerts that a tool of the same name no longer has, so `lint` and each scanner need their own.
    let name = format!("cfn-lists ({tool})");
    let driver = json!({"name": name, "version": env!("CARGO_PKG_VERSION"), "rules": Vec::from_iter(rules.values())});
    let run = json!({"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results});
    json!({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]})
}

fn rule(LintRule { id, short_description, description, source, security_severity }: &LintRule) -> Json {
    let mut rule = json!({"id": id});
    for (key, text) in
        [("shortDescription", short_description), ("fullDescription", description), ("help", description)]
    {
        if !text.is_empty() {
            rule[key] = json!({"text": text});
        }
    }
    if source.starts_with("https://") && source.bytes().all(|byte| byte.is_ascii_graphic()) {
        rule["helpUri"] = json!(source);
    }
    if let Some(score) = security_severity {
        rule["properties"] = json!({"security-severity": score});
    }
    rule
}

fn result(record: &LintRecord, rule_index: usize) -> Json {
    let level = match record.level.as_str() {
        "Error" => "error",
        "Warning" => "warning",
        _ => "note",
    };
    // In a message, `[words](address)` is a link.
    let has_link = record.message.contains("](");
    let escaped = || record.message.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    let text = if has_link { escaped() } else { record.message.clone() };
    let LintLocation { start, end, .. } = &record.location;
    let region = json!({
        "startLine": start.line_number.max(1),
        "startColumn": start.column_number.max(1),
        "endLine": end.line_number.max(start.line_number).max(1),
        "endColumn": end.column_number.max(1),
    });
    // GitHub refuses the whole log if one result has no file.
    let place = json!({"artifactLocation": {"uri": uri(record.filename.as_deref().unwrap_or("-"))}, "region": region});
    json!({
        "ruleId": record.rule.id,
        "ruleIndex": rule_index,
        "level": level,
        "message": {"text": text},
        "locations": [{"physicalLocation": place}],
    })
}

fn uri(file: &str) -> String {
    let path = file.replace(MAIN_SEPARATOR, "/");
    let encode = |byte: u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    let encoded: String = path.trim_start_matches("./").bytes().map(encode).collect();
    if Path::new(file).is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}
