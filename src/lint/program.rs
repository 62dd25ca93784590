//! Running the user's own cfn-lint.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use super::finding::LintRecord;
use crate::project::messages::Messages;
use crate::project::scratch::Scratch;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::wording::Shown;

const PROGRAM: &str = "cfn-lint";
/// Set for the child. A script named `cfn-lint` that calls us would otherwise be called back without end.
const NESTED_MARK: &str = "CFN_LISTS_RUNS_CFN_LINT";
const INSTALL: &str = "`pip install --upgrade cfn-lint` installs it";

/// What cfn-lint finds in `files`, in one run. `is_diverted` says that its settings send its report to a file.
pub(super) fn findings(
    mut flags: Vec<OsString>,
    files: &[&PathBuf],
    scratch: &Scratch,
    is_diverted: bool,
) -> Result<Vec<LintRecord>, Messages> {
    if files.is_empty() {
        return Ok(Vec::new());
    }
    let diverted = is_diverted.then(|| scratch.path().join("report"));
    flags.extend(diverted.iter().flat_map(|path| ["--output-file".into(), path.as_os_str().into()]));
    flags.extend(["--format", "json", "--"].map(OsString::from));
    // cfn-lint takes each name as a pattern.
    flags.extend(files.iter().map(|file| glob::Pattern::escape(&file.to_string_lossy()).into()));

    let output = run(&flags)?;
    let report = diverted.and_then(|path| fs::read(path).ok());
    // Its exit code is a sum of 2, 4 and 8, unless it failed.
    let has_finished = output.status.code().is_some_and(|code| code & !14 == 0);
    let records = serde_json::from_slice(report.as_ref().unwrap_or(&output.stdout));
    records.ok().filter(|_| has_finished).ok_or_else(|| failure(&output))
}

/// What cfn-lint prints for flags that name no template, such as `--version`.
pub(crate) fn answer(flags: &[OsString]) -> Result<Vec<u8>, Messages> {
    let output = run(flags)?;
    if output.status.success() { Ok(output.stdout) } else { Err(failure(&output)) }
}

fn run(arguments: &[OsString]) -> Result<Output, Messages> {
    let refuse = |cause: String| {
        Messages::general([Diagnostic::new(Code::NO_CFN_LINT, cause).help(format!("{INSTALL}; it must be on `PATH`"))])
    };
    if env::var_os(NESTED_MARK).is_some() {
        return Err(refuse("the `cfn-lint` on `PATH` calls `cfn-lists lint`, which needs the real one".into()));
    }
    let start = |program: PathBuf| {
        let mut command = Command::new(program);
        command.args(arguments).env(NESTED_MARK, "1").stdin(Stdio::null()).stderr(Stdio::inherit()).output()
    };
    // pipx and `uv tool` install cfn-lint beside us, and put only us on `PATH`.
    let beside_us = || Ok(env::current_exe()?.canonicalize()?.with_file_name(PROGRAM));
    let outcome = match start(PROGRAM.into()) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => beside_us().and_then(start),
        outcome => outcome,
    };
    outcome.map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => refuse("cfn-lint was not found".into()),
        _ => refuse(format!("cfn-lint cannot be started: {cause}")),
    })
}

/// What it wrote to standard error has been shown. It complains of its settings on standard output.
fn failure(output: &Output) -> Messages {
    let printed = String::from_utf8_lossy(&output.stdout);
    let said = printed.lines().find(|line| !line.trim().is_empty()).map(|line| format!(": {}", Shown(line)));
    let cause = format!("cfn-lint failed ({}){}", output.status, said.unwrap_or_default());
    let remedy = format!("correct what it says of its flags or settings; if it is broken, {INSTALL} again");
    Messages::general([Diagnostic::new(Code::CFN_LINT_FAILED, cause).help(remedy)])
}
