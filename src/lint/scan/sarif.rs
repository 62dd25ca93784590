//! Reading a SARIF 2.1.0 report. Few tools write all of it, so whatever is optional has its default.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value as Json;

use crate::lint::finding::{LintPoint, LintRecord, LintRule};

pub(super) struct SarifResults {
    /// The findings that nothing suppresses.
    pub records: Vec<LintRecord>,
    /// How many results there were, of any kind.
    pub count: usize,
    /// The tool says that it did not finish.
    pub has_failed: bool,
}

/// The error says why this is no report.
pub(super) fn read(bytes: &[u8]) -> Result<SarifResults, String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.trim().is_empty() {
        return Err("it wrote nothing".into());
    }
    let log: Json = serde_json::from_str(&text).map_err(|why| format!("what it wrote is not JSON, {why}"))?;
    let runs = log["runs"].as_array().filter(|runs| !runs.is_empty()).ok_or("what it wrote has no `runs`")?;
    let mut all = SarifResults { records: Vec::new(), count: 0, has_failed: false };
    for run in runs {
        // A run that found nothing has an empty list. One with no list has not looked.
        let results = run["results"].as_array().ok_or("a run has no `results`")?;
        all.count += results.len();
        all.has_failed |= items(&run["invocations"]).iter().any(|call| call["executionSuccessful"] == false);
        all.records.extend(results.iter().filter(|result| is_finding(result)).map(|result| record(run, result)));
    }
    Ok(all)
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Json) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

fn is_finding(result: &Json) -> bool {
    let holds = |suppression: &Json| matches!(suppression["status"].as_str(), None | Some("accepted"));
    !matches!(result["kind"].as_str(), Some("pass" | "notApplicable"))
        && result["baselineState"] != "absent"
        && !items(&result["suppressions"]).iter().any(holds)
}

fn record(run: &Json, result: &Json) -> LintRecord {
    let driver = &run["tool"]["driver"];
    let id = result["ruleId"].as_str().or(result["rule"]["id"].as_str());
    let rules = items(&driver["rules"]);
    let by_index = || rules.get(number(&result["ruleIndex"]).or(number(&result["rule"]["index"]))?);
    let rule = rules.iter().find(|rule| id.is_some_and(|id| rule["id"] == id)).or_else(by_index).unwrap_or(&Json::Null);
    let text = |value: &Json| value.as_str().map(String::from);
    let described = LintRule {
        id: id.or(rule["id"].as_str()).or(driver["name"].as_str()).unwrap_or("finding").into(),
        short_description: text(&rule["shortDescription"]["text"]).unwrap_or_default(),
        description: text(&rule["fullDescription"]["text"]).unwrap_or_default(),
        source: text(&rule["helpUri"]).unwrap_or_default(),
        security_severity: text(&rule["properties"]["security-severity"]),
    };
    let level = match result["level"].as_str().or(rule["defaultConfiguration"]["level"].as_str()) {
        Some("error") => "Error",
        Some("note" | "none") => "Informational",
        _ => "Warning",
    };
    let message = text(&result["message"]["text"]).unwrap_or_else(|| described.short_description.clone());
    let mut record = LintRecord::new(described, level, message.trim().into());

    let place = &result["locations"][0]["physicalLocation"];
    let listed = number(&place["artifactLocation"]["index"]).map(|index| &run["artifacts"][index]["location"]["uri"]);
    record.filename = text(&place["artifactLocation"]["uri"]).or_else(|| text(listed?));
    let [line_number, column_number] =
        ["startLine", "startColumn"].map(|key| number(&place["region"][key]).unwrap_or(1));
    record.location.start = LintPoint { column_number, line_number };
    if driver["name"] == "cfn-guard" {
        take_place_from_text(&mut record);
    }
    record.location.end = record.location.start;
    record
}

/// cfn-guard gives line 1 for every failed comparison. Its text has the real place, as `/Resources/Logs[L:4,C:6]`, counted
/// from 0. Those numbers are left out of the message, since they are not the source's.
fn take_place_from_text(record: &mut LintRecord) {
    static PLACE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(/[^\[\] ]*)?\[L:(\d+),C:(\d+)\]").expect("the pattern is a constant"));
    if let Some(found) = PLACE.captures_iter(&record.message).find(|found| found.get(1).is_some()) {
        let step = |step: &str| step.parse::<usize>().map_or_else(|_| Json::from(step), Json::from);
        let [line_number, column_number] =
            [2, 3].map(|group| found[group].parse().map_or(1, |at: usize| at.saturating_add(1)));
        record.location.path = Some(found[1].split('/').skip(1).map(step).collect());
        record.location.start = LintPoint { column_number, line_number };
    }
    record.message = PLACE.replace_all(&record.message, "$1").into();
}
