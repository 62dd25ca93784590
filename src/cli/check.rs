//! `cfn-lists check`

use std::path::PathBuf;

use clap::ValueHint;

use super::deployment::DeploymentArgs;
use super::report::Reporter;
use super::stop::Stop;
use crate::check;
use crate::project::Project;
use crate::tree::diagnostic::Severity;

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
    let project = Project::disk();
    let deployment = args.deployment.load(&project, &paths)?;
    let mut said = deployment.warnings();
    let loaded: Vec<_> = paths.iter().map(|path| project.template(path)).collect();
    let files: Vec<_> = loaded.iter().flatten().cloned().collect();
    let mut findings =
        files.iter().zip(check::files(&files, &deployment, args.stand_ins)).map(|checked| match checked {
            (file, Ok(checked)) => file.messages(checked.diagnostics.clone()).and(checked.note(file)),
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
