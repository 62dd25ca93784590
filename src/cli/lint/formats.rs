//! The formats that findings are written in, and the exit code that they give.

use super::flags::{FindingFormat, FindingLevel};
use crate::cli::report::printable;
use crate::lint::finding::{LintFinding, LintLocation, LintRecord};
use crate::tree::wording::is_control;

pub(super) fn written(findings: &[LintFinding], format: FindingFormat) -> String {
    match format {
        FindingFormat::Pretty => findings.iter().map(|finding| finding.placed.for_people() + "\n").collect(),
        FindingFormat::Parseable => findings.iter().map(|finding| parseable(&finding.record) + "\n").collect(),
        FindingFormat::Json => {
            let records: Vec<_> = findings.iter().map(|finding| &finding.record).collect();
            let json = serde_json::to_string_pretty(&records).expect("every key of a record is text") + "\n";
            // serde_json leaves the control characters beyond ASCII as they are.
            let escape =
                |c: char| if c != '\n' && is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
            json.chars().map(escape).collect()
        }
    }
}

fn parseable(record: &LintRecord) -> String {
    let LintLocation { start, end, .. } = &record.location;
    let place = [start.line_number, start.column_number, end.line_number, end.column_number].map(|n| n.to_string());
    let message: Vec<_> = record.message.split(['\r', '\n']).filter(|line| !line.is_empty()).collect();
    let file = record.filename.as_deref().unwrap_or("None");
    printable(&format!("{file}:{}:{}:{}", place.join(":"), record.rule.id, message.join(" ")))
}

/// As cfn-lint's: 2 for errors, 4 for warnings and 8 for information, added up.
pub(super) fn exit_code(findings: &[LintFinding], least: FindingLevel) -> u8 {
    let levels = [
        ("Error", FindingLevel::Error, 2),
        ("Warning", FindingLevel::Warning, 4),
        ("Informational", FindingLevel::Informational, 8),
    ];
    let is_found = |name: &str| findings.iter().any(|finding| finding.record.level == name);
    levels.into_iter().filter(|(name, level, _)| *level >= least && is_found(name)).map(|(.., code)| code).sum()
}
