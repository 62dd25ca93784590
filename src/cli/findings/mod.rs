//! How `lint` and `scan` write their findings, and the exit code that those give.

mod junit;
mod sarif;

use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::{ValueEnum, ValueHint};
use serde::Serialize;

use super::output;
use super::report::{Reporter, printable};
use super::stop::Stop;
use crate::lint::LintReport;
use crate::lint::finding::{LintFinding, LintLocation, LintRecord};
use crate::project::Project;
use crate::project::messages::Messages;
use crate::tree::diagnostic::Severity;
use crate::tree::wording::is_control;

#[derive(Clone, clap::Args)]
pub(super) struct FindingArgs {
    /// How the findings are written [default: pretty]
    #[arg(short, long)]
    pub format: Option<FindingFormat>,

    /// Write the findings to this file, in place of standard output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output_file: Option<PathBuf>,

    /// The least kind of finding that counts in the exit code
    #[arg(long, value_name = "LEVEL", default_value = "informational")]
    non_zero_exit_code: FindingLevel,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum FindingFormat {
    Pretty,
    Parseable,
    Quiet,
    Json,
    Junit,
    Sarif,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, ValueEnum)]
enum FindingLevel {
    Informational,
    Warning,
    Error,
    None,
}

impl FindingArgs {
    pub fn write(&self, report: &LintReport, project: &Project, reporter: &Reporter) -> Result<(), Stop> {
        reporter.report(&report.asides);
        let mut text = written(report, self.format.unwrap_or(FindingFormat::Pretty));
        if self.output_file.is_some() || AutoStream::choice(&std::io::stdout()) == ColorChoice::Never {
            text = anstream::adapter::strip_str(&text).to_string();
        }
        let written = match &self.output_file {
            Some(path) => output::save(project, path, text.as_bytes()),
            None => output::print(text.as_bytes()),
        };
        let is_wrong_call = report.asides.has(Severity::Error);
        match (written, exit_code(&report.findings, self.non_zero_exit_code)) {
            (Ok(()) | Err(Stop::PipeClosed), _) if is_wrong_call => Err(Stop::Fault(Messages::default())),
            (Ok(()) | Err(Stop::PipeClosed), code) if code != 0 => Err(Stop::Findings(code)),
            (outcome, _) => outcome,
        }
    }
}

/// To whoever calls cfn-lint, 2 means that errors were found, and 1 is a wrong call.
pub(super) fn as_in_cfn_lint(stop: Stop) -> Stop {
    match stop {
        Stop::WrongCall(messages) => Stop::Fault(messages),
        other => other,
    }
}

fn written(LintReport { tool, findings, .. }: &LintReport, format: FindingFormat) -> String {
    let records: Vec<_> = findings.iter().map(|finding| &finding.record).collect();
    let lines = |line: fn(&LintRecord) -> String| records.iter().map(|record| line(record) + "\n").collect();
    match format {
        FindingFormat::Pretty => findings.iter().map(|one| one.placed.for_people(&one.record.level) + "\n").collect(),
        FindingFormat::Parseable => lines(parseable),
        FindingFormat::Quiet => lines(quiet),
        FindingFormat::Json => json(&records),
        FindingFormat::Junit => junit::document(tool, &records),
        FindingFormat::Sarif => json(&sarif::log(tool, &records)),
    }
}

fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string_pretty(value).expect("every key is text") + "\n";
    // serde_json leaves the control characters beyond ASCII as they are.
    let escape = |c: char| if c != '\n' && is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    json.chars().map(escape).collect()
}

fn quiet(record @ LintRecord { rule, location, .. }: &LintRecord) -> String {
    printable(&format!("{}: {} {}:{}", rule.id, rule.short_description, file_of(record), location.start.line_number))
}

/// cfn-lint's name for standard input is Python's for no value.
fn file_of(record: &LintRecord) -> &str {
    record.filename.as_deref().unwrap_or("None")
}

fn parseable(record: &LintRecord) -> String {
    let LintLocation { start, end, .. } = &record.location;
    let place = [start.line_number, start.column_number, end.line_number, end.column_number].map(|n| n.to_string());
    let message: Vec<_> = record.message.split(['\r', '\n']).filter(|line| !line.is_empty()).collect();
    let file = file_of(record);
    printable(&format!("{file}:{}:{}:{}", place.join(":"), record.rule.id, message.join(" ")))
}

/// As cfn-lint's: 2 for errors, 4 for warnings and 8 for information, added up.
fn exit_code(findings: &[LintFinding], least: FindingLevel) -> u8 {
    let levels = [
        ("Error", FindingLevel::Error, 2),
        ("Warning", FindingLevel::Warning, 4),
        ("Informational", FindingLevel::Informational, 8),
    ];
    let is_found = |name: &str| findings.iter().any(|finding| finding.record.level == name);
    levels.into_iter().filter(|(name, level, _)| *level >= least && is_found(name)).map(|(.., code)| code).sum()
}
