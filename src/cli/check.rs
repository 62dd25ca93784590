//! `cfn-lists check`

use std::path::PathBuf;

use clap::ValueHint;

use super::deployment::{Deployment, DeploymentArgs};
use super::include::{Includes, load_template};
use super::input::InputFile;
use super::messages::Messages;
use super::parameters::Assignments;
use super::report::{Reporter, file_name};
use super::stop::Stop;
use crate::aws::inputs::Inputs;
use crate::check::{self, CheckRequest, Checked};
use crate::text::source::FileId;
use crate::tree::diagnostic::Severity;
use crate::tree::wording::Shown;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cfn-lists check stacks/*.yaml --parameters prod.json
  cfn-lists check template.yaml --stand-ins --deny-warnings")]
pub(super) struct CheckArgs {
    /// YAML or JSON templates, or - for standard input
    #[arg(required = true, value_name = "TEMPLATE", value_hint = ValueHint::FilePath)]
    templates: Vec<PathBuf>,

    #[command(flatten)]
    deployment: DeploymentArgs,

    /// Make up a fitting value for each parameter, region or account that is needed and not given
    #[arg(long)]
    stand_ins: bool,

    /// Exit 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
}

pub(super) fn run(args: &CheckArgs, reporter: &Reporter) -> Result<(), Stop> {
    let paths: Vec<_> = args.templates.iter().map(PathBuf::as_path).collect();
    let deployment = Deployment::new(&args.deployment, &paths)?;
    let mut said = deployment.warnings();
    let loaded: Vec<_> = paths.iter().map(|path| load_template(path, Includes::Always)).collect();
    let files: Vec<_> = loaded.iter().flatten().cloned().collect();
    let mut findings =
        files.iter().zip(check_files(&files, &deployment, args.stand_ins)).map(|checked| match checked {
            (file, Ok(checked)) => file.messages(checked.diagnostics.clone()).and(note_on_stand_ins(file, &checked)),
            (_, Err(faults)) => faults,
        });
    for outcome in loaded {
        said.add(outcome.err().or_else(|| findings.next()).unwrap_or_default());
    }
    // A template that could not be read may declare any name.
    if files.len() == paths.len() {
        said.add(deployment.undeclared_in(&files));
    }
    if said.has(Severity::Error) || (args.deny_warnings && said.has(Severity::Warning)) {
        return Err(Stop::Fault(said));
    }
    reporter.report(&said);
    Ok(())
}

/// For each file, what was found in it, or why it cannot be expanded with the values that were given.
pub(super) fn check_files(
    files: &[InputFile],
    deployment: &Deployment,
    stand_ins: bool,
) -> Vec<Result<Checked, Messages>> {
    let names: Vec<_> = files.iter().map(|file| file_name(&file.path)).collect();
    let inputs: Vec<_> = files.iter().map(|file| deployment.inputs(file, &Assignments::new())).collect();
    let requests = files.iter().zip(&names).zip(&inputs);
    let requests = requests.filter_map(|((file, name), inputs)| Some(checkee(file, name, inputs.as_ref().ok()?)));
    let mut results = check::check(&requests.collect::<Vec<_>>(), stand_ins).into_iter();

    let outcome = |(file, inputs): (&InputFile, Result<Inputs, Messages>)| {
        let warnings = check::unsilenced(file.root(), file.warnings.clone());
        Some(match inputs {
            Ok(_) => Ok(results
                .next()
                .map(|found| Checked { diagnostics: [warnings, found.diagnostics].concat(), ..found })?),
            Err(faults) => Err(file.messages(warnings).and(faults)),
        })
    };
    files.iter().zip(inputs).filter_map(outcome).collect()
}

pub(super) fn checkee<'f>(file: &'f InputFile, name: &'f str, inputs: &Inputs) -> CheckRequest<'f> {
    CheckRequest {
        name,
        template: &file.template,
        inputs: inputs.clone(),
        bytes: file.map.file(FileId::MAIN).text.len(),
    }
}

/// Silence must not be taken for a pass, where a template was not checked to its end.
pub(super) fn note_on_stand_ins(file: &InputFile, checked: &Checked) -> Messages {
    if checked.expansion.is_some() || checked.diagnostics.iter().any(|found| found.severity() == Severity::Error) {
        return Messages::default();
    }
    let text =
        format!("`{}` does not expand with stand-ins, so its expansion was not checked", Shown(&file_name(&file.path)));
    Messages::note(&file.path, text, "give its parameters with `-p NAME=VALUE` or `--parameters FILE`")
}
