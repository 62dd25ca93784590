//! cfn-lint, run once on the expansions, with its findings at their lines in the templates.

mod any_value;
mod codes;
mod expanded;
pub(crate) mod finding;
mod nested;
mod plain;
pub(crate) mod program;
mod quoting;
pub(crate) mod settings;
mod spurious;
mod traced;
mod twins;

use std::path::{Path, PathBuf};

use self::expanded::ExpandedTemplate;
use self::finding::{LintFinding, LintRecord};
use self::settings::LintSettings;
use crate::check;
use crate::model::Model;
use crate::project::Project;
use crate::project::deployment::Deployment;
use crate::project::input::{InputFile, is_dash};
use crate::project::messages::{Messages, Subject};
use crate::project::scratch::Scratch;
use crate::text::source::FileId;

#[derive(Default)]
pub(crate) struct LintReport {
    /// In order of file and line.
    pub findings: Vec<LintFinding>,
    /// About the call and the parameter files.
    pub asides: Messages,
}

/// A plain template goes to cfn-lint as it is. Any other is checked, and cfn-lint is given its expansion.
pub(crate) fn lint(
    project: &Project,
    paths: &[&Path],
    deployment: Deployment,
    settings: &LintSettings,
) -> Result<LintReport, Messages> {
    let flags = settings.arguments(deployment.named_region().as_deref());
    let deployment = deployment.or_region(settings.first_region());
    let mut report = LintReport { asides: deployment.warnings(), ..LintReport::default() };
    let scratch = Scratch::new()?;
    let (mut files, mut are_ours, mut plain) = (Vec::new(), Vec::new(), Vec::new());
    for path in paths {
        let loaded = project.template(path);
        let macro_name = &deployment.base_inputs().macro_name;
        let (subject, is_ours) = subject_of(path, &loaded, macro_name);
        let bytes = project.read(path).ok().filter(|_| !is_ours);
        match loaded {
            Ok(file) => {
                files.push(file);
                are_ours.push(is_ours);
            }
            Err(faults) if bytes.is_none() => report.findings.extend(LintFinding::of_messages(faults)),
            Err(_) => {}
        }
        // What came from a pipe cannot be read again, so cfn-lint is given a copy.
        match bytes {
            Some(_) if !is_dash(path) && path.is_file() => plain.push((path.to_path_buf(), subject)),
            Some(bytes) => plain.push((scratch.file(format!("piped-{}", plain.len()), &bytes)?, subject)),
            None => {}
        }
    }
    // A template that could not be read may declare any name.
    if files.len() == paths.len() {
        report.asides.add(deployment.undeclared_in(&files));
    }

    // The plain templates are checked too, since they may export what the others import.
    let checked = if are_ours.contains(&true) { check::files(&files, &deployment, true) } else { Vec::new() };
    let mut expanded = Vec::new();
    for ((file, checked), _) in files.into_iter().zip(checked).zip(are_ours).filter(|(_, is_ours)| *is_ours) {
        match checked {
            Ok(mut checked) => {
                report.asides.add(checked.note(&file));
                // An error that spoils the expansion cannot be ignored: a part would pass without being linted.
                let is_spoiled = !checked.is_whole();
                checked
                    .diagnostics
                    .retain(|found| !settings.ignores(found.code) || (is_spoiled && !found.code.is_warning()));
                expanded.push(ExpandedTemplate::write(file, checked, project, &scratch, expanded.len())?);
            }
            Err(faults) => report.findings.extend(LintFinding::of_messages(faults)),
        }
    }

    let copies = expanded.iter().flat_map(ExpandedTemplate::copies);
    let to_lint: Vec<&PathBuf> = plain.iter().map(|(path, _)| path).chain(copies).collect();
    let mut records = match program::findings(flags, &to_lint, &scratch, settings.configured_output.is_some()) {
        // The run fails anyway, and the templates' own errors are the more useful reason.
        Err(_) if plain.is_empty() && !expanded.iter().any(ExpandedTemplate::is_whole) => Vec::new(),
        records => records?,
    };
    let mut take = |file: &Path| -> Vec<LintRecord> { records.extract_if(.., |record| record.is_of(file)).collect() };
    report.findings.extend(plain.iter().flat_map(|(path, subject)| plain::findings(subject, take(path))));
    report.findings.extend(expanded.iter().flat_map(|template| template.findings(&mut take)));
    // What is left is about cfn-lint's own settings.
    let left = records.into_iter().map(|record| (record.diagnostic(), record));
    report.findings.extend(LintFinding::verbatim(None, left.collect()));
    report.findings.sort_by_cached_key(|LintFinding { record, .. }| {
        (record.filename.clone(), record.location.start.line_number, record.rule.id.clone())
    });
    Ok(report)
}

/// The file as far as it was read, and whether it uses the language.
fn subject_of(path: &Path, loaded: &Result<InputFile, Messages>, macro_name: &str) -> (Subject, bool) {
    match loaded {
        Ok(file) => (file.subject(), Model::of(&file.template).uses_language(macro_name)),
        // Our reader refuses some things that cfn-lint takes, such as a bare `0x1F`. Then only the text is left to go by.
        Err(faults) => {
            let subject = faults.subjects().next().cloned().unwrap_or_else(|| Subject::named(path));
            let text = &subject.map.file(FileId::MAIN).text;
            let is_ours = text.contains(macro_name) || text.lines().any(|line| line.starts_with("Locals:"));
            (subject, is_ours)
        }
    }
}
