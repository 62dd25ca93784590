//! Running the user's scanner, and finding its report.

use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use super::sarif::{self, SarifResults};
use crate::lint::finding::LintRecord;
use crate::project::messages::Messages;
use crate::project::scratch::Scratch;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::wording::Shown;

const TEMPLATES: &str = "{}";
const REPORTS: &str = "{out}";

pub(crate) struct Scanner {
    program: String,
    arguments: Vec<String>,
}

impl Scanner {
    pub fn new(command: &[String]) -> Result<Self, Messages> {
        // Without it the tool would read the sources, or nothing, and pass.
        match command.split_first().filter(|(_, arguments)| arguments.iter().any(|one| one.contains(TEMPLATES))) {
            Some((program, arguments)) => Ok(Self { program: program.clone(), arguments: arguments.to_vec() }),
            None => Err(Messages::wrong_argument(
                "the scanner's command has no `{}`, so it would not be given the expansions",
                "write its words apart after `--`, with `{}` for the folder to scan, as in `-- checkov -d {} …`",
            )),
        }
    }

    pub(super) fn name(&self) -> String {
        Path::new(&self.program).file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// The findings that nothing suppresses.
    pub(super) fn run(&self, templates: &Scratch) -> Result<Vec<LintRecord>, Messages> {
        let reports = Scratch::new()?;
        let arguments = self.arguments.iter().map(|argument| filled(argument, templates.path(), reports.path()));
        let mut command = Command::new(&self.program);
        let output = command.args(arguments).stdin(Stdio::null()).stderr(Stdio::inherit()).output();
        let output = output.map_err(|cause| {
            let cause = match cause.kind() {
                ErrorKind::NotFound => format!("`{}` was not found", Shown(&self.program)),
                _ => format!("`{}` cannot be started: {cause}", Shown(&self.program)),
            };
            Messages::general([Diagnostic::new(Code::NO_SCANNER, cause).help("install it, and put it on `PATH`")])
        })?;
        let failure = |what: String, remedy: &str| {
            let cause = format!("`{}` {what} ({})", Shown(&self.program), output.status);
            Messages::general([Diagnostic::new(Code::SCANNER_FAILED, cause).help(remedy)])
        };
        let no_report = |why: String| {
            let remedy = "have it write SARIF, and nothing else, to standard output, or to a `.sarif` file in `{out}`";
            failure(format!("gave no SARIF report: {why}"), remedy)
        };

        let pattern = format!("{}/**/*.sarif", glob::Pattern::escape(&reports.path().to_string_lossy()));
        // checkov makes a folder of the name that it is given.
        let files = glob::glob(&pattern).into_iter().flatten().flatten().filter(|path| path.is_file());
        let mut texts = files.map(fs::read).collect::<Result<Vec<_>, _>>().map_err(|why| no_report(why.to_string()))?;
        if texts.is_empty() {
            texts.push(output.stdout.clone());
        }
        let all = texts.iter().map(|text| sarif::read(text)).collect::<Result<Vec<_>, _>>().map_err(no_report)?;
        // A scanner's exit code also says that it has found something, so it means a failure only if it has not.
        let is_explained = output.status.success() || all.iter().any(|results| results.count > 0);
        if !is_explained || output.status.code().is_none() || all.iter().any(|results| results.has_failed) {
            return Err(failure("did not finish".into(), "correct what it says; its report may be incomplete"));
        }
        Ok(all.into_iter().flat_map(|SarifResults { records, .. }| records).collect())
    }
}

fn filled(argument: &str, templates: &Path, reports: &Path) -> OsString {
    let joined = |parts: Vec<OsString>, folder: &Path| parts.join(folder.as_os_str());
    let with_reports = |part: &str| joined(part.split(REPORTS).map(OsString::from).collect(), reports);
    joined(argument.split(TEMPLATES).map(with_reports).collect(), templates)
}
