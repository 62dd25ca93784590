//! Other tools, run on the expansions, with their findings at their lines in the templates.
//!
//! `targets` loads and checks the templates. `cfn_lint` and `scan` each write copies for their tool, run it, and read its
//! report. `expanded` traces the findings back to the source.

pub(crate) mod cfn_lint;
mod codes;
mod expanded;
pub(crate) mod finding;
mod quoting;
pub(crate) mod scan;
mod targets;
mod traced;

use self::finding::LintFinding;
use crate::project::messages::Messages;

#[derive(Default)]
pub(crate) struct LintReport {
    /// The name of the program that was run.
    pub tool: String,
    /// In order of file and line.
    pub findings: Vec<LintFinding>,
    /// About the call and the parameter files.
    pub asides: Messages,
}

impl LintReport {
    fn sorted(mut self) -> Self {
        self.findings.sort_by_cached_key(|LintFinding { record, .. }| {
            (record.filename.clone(), record.location.start.line_number, record.rule.id.clone())
        });
        self
    }
}
