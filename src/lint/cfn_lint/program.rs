//! Running the user's own cfn-lint.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};

use super::settings::{LintSettings, identity};
use super::values::ValueSet;
use crate::lint::finding::LintRecord;
use crate::project::messages::Messages;
use crate::project::scratch::Scratch;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::Text;
use crate::tree::wording::Shown;

const PROGRAM: &str = "cfn-lint";
/// Set for the child. A script named `cfn-lint` that calls us would otherwise be called back without end.
const NESTED_MARK: &str = "CFN_LISTS_RUNS_CFN_LINT";
const INSTALL: &str = "`pip install --upgrade cfn-lint` installs it";

/// A template or an expansion, for one deployment.
pub(super) struct LintedFile {
    pub path: PathBuf,
    pub region: Option<Text>,
    pub values: Option<ValueSet>,
}

pub(super) struct RecordsByFile {
    /// In the order of the files.
    pub of_each: Vec<Vec<LintRecord>>,
    pub others: Vec<LintRecord>,
}

impl RecordsByFile {
    pub fn none(files: usize) -> Self {
        Self { of_each: vec![Vec::new(); files], others: Vec::new() }
    }
}

/// What cfn-lint finds. It takes seconds to start, so it is run once for all the files that it can take together: those of
/// one region, and either all with values or all without.
pub(super) fn findings(
    settings: &LintSettings,
    files: &[LintedFile],
    scratch: &Scratch,
) -> Result<RecordsByFile, Messages> {
    let mut runs: IndexMap<_, Vec<_>> = IndexMap::new();
    for (position, file) in files.iter().enumerate() {
        // With `deployment_files` in its settings, cfn-lint reads no template that it is given by name.
        let has_values = file.values.is_some() || settings.has_deployment_files();
        runs.entry((file.region.as_deref(), has_values)).or_default().push((position, file));
    }
    let (mut found, no_values) = (RecordsByFile::none(files.len()), ValueSet::default());
    for ((region, has_values), files) in runs {
        let (mut names, mut owners, mut sets) = (IndexSet::new(), HashMap::default(), HashMap::default());
        for (position, file) in files {
            owners.entry(identity(&file.path)).or_insert(position);
            if has_values {
                let values = file.values.as_ref().unwrap_or(&no_values);
                let text = values.written(&pattern(&file.path));
                let path = scratch.file(format!("values-{position}.json"), text.as_bytes())?;
                names.insert(pattern(&path));
                sets.insert(path, (position, values));
            } else {
                names.insert(pattern(&file.path));
            }
        }
        let start = if has_values { "--deployment-files" } else { "--" };
        let names = [start.into()].into_iter().chain(names.into_iter().map(OsString::from)).collect();
        for mut record in records(settings.arguments(region), names, scratch, settings.configured_output.is_some())? {
            sets.iter().for_each(|(path, (_, values))| values.rename_in(&mut record, path));
            let file = PathBuf::from(record.filename.as_deref().unwrap_or_default());
            match (sets.get(&file), owners.get(&identity(&file))) {
                (Some((position, values)), _) => found.of_each[*position].extend(values.kept(record)),
                (_, Some(position)) => found.of_each[*position].push(record),
                // `merge_configs` has it lint the settings' own deployments too, from templates that it cannot read.
                _ if settings.is_of_a_deployment(&file) => {}
                _ => found.others.push(record),
            }
        }
    }
    Ok(found)
}

/// cfn-lint takes each name as a pattern.
fn pattern(file: &Path) -> String {
    glob::Pattern::escape(&file.to_string_lossy())
}

/// One run. `is_diverted` says that the settings send the report to a file.
fn records(
    mut flags: Vec<OsString>,
    names: Vec<OsString>,
    scratch: &Scratch,
    is_diverted: bool,
) -> Result<Vec<LintRecord>, Messages> {
    let diverted = is_diverted.then(|| scratch.path().join("report"));
    flags.extend(diverted.iter().flat_map(|path| ["--output-file".into(), path.as_os_str().into()]));
    flags.extend(["--format".into(), "json".into()].into_iter().chain(names));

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
