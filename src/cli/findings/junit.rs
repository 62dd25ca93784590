//! Findings as a JUnit report. As in cfn-lint's, a rule is a test, and each of its findings is a failure.

use std::collections::BTreeMap;

use super::file_of;
use crate::cli::report::printable;
use crate::lint::finding::{LintPoint, LintRecord};

pub(super) fn document(tool: &str, records: &[&LintRecord]) -> String {
    let mut failures: BTreeMap<String, String> = BTreeMap::new();
    for record @ LintRecord { rule, message, level, location, .. } in records {
        let LintPoint { line_number, column_number } = location.start;
        let text = escaped(&format!("{message} at {}:{line_number}:{column_number}", file_of(record)));
        let test = failures.entry(escaped(format!("{} {}", rule.id, rule.short_description).trim_end())).or_default();
        *test += &format!("      <failure type=\"{}\" message=\"{text}\">{text}</failure>\n", escaped(level));
    }
    let (tool, failed) = (escaped(tool), failures.len());
    // Some readers take a report with no test for a broken one.
    if failures.is_empty() {
        failures.insert("no findings".into(), String::new());
    }
    let counts = format!("tests=\"{}\" failures=\"{failed}\" errors=\"0\"", failures.len());
    let test = |(name, inner)| format!("    <testcase classname=\"{tool}\" name=\"{name}\">\n{inner}    </testcase>\n");
    let tests: String = failures.into_iter().map(test).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite name=\"{tool}\" {counts}>\n{tests}  \
         </testsuite>\n</testsuites>\n"
    )
}

/// XML has no way at all to write most control characters, nor the last two of the first plane.
fn escaped(text: &str) -> String {
    let escape = |character| match character {
        '&' | '<' | '>' | '"' => format!("&#{};", u32::from(character)),
        '\u{fffe}' | '\u{ffff}' => character.escape_default().to_string(),
        _ => character.to_string(),
    };
    printable(text).chars().map(escape).collect()
}
