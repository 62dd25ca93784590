//! `cfn-lists check`

use std::path::{Path, PathBuf};

use clap::ValueHint;

use super::deployment::EnvironmentArgs;
use super::report::Reporter;
use super::stop::Stop;
use crate::check;
use crate::check::environments::merged_messages;
use crate::project::Project;
use crate::project::deployment::Deployment;
use crate::project::messages::Messages;
use crate::tree::diagnostic::Severity;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cfn-lists check stacks/*.yaml --environment dev.json --environment prod.json
  cfn-lists check template.yaml --stand-ins --deny-warnings")]
pub(super) struct CheckArgs {
    /// YAML or JSON templates, or - for standard input
    #[arg(required = true, value_name = "TEMPLATE", value_hint = ValueHint::FilePath)]
    templates: Vec<PathBuf>,

    #[command(flatten)]
    deployment: EnvironmentArgs,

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
    let deployments = args.deployment.load_all(&project, &paths)?;
    let reports = deployments.iter().map(|one| (one.name.as_deref(), report(&project, &paths, one, args.stand_ins)));
    let said = merged_messages(reports.collect());
    if said.has(Severity::Error) || (args.deny_warnings && said.has(Severity::Warning)) {
        return Err(Stop::Fault(said));
    }
    reporter.report(&said);
    Ok(())
}

/// All that there is to say of one deployment, in the order of the files.
fn report(project: &Project, paths: &[&Path], deployment: &Deployment, may_stand_in: bool) -> Messages {
    let loaded = project.templates(paths);
    let files: Vec<_> = loaded.iter().flat_map(|(_, file)| file).cloned().collect();
    let mut found = files.iter().zip(check::files(&files, deployment, may_stand_in)).map(|checked| match checked {
        (file, Ok(checked)) => {
            let misfits = check::misfits(project, file, &checked);
            file.messages(checked.diagnostics.iter().cloned().chain(misfits)).and(checked.note(file))
        }
        (_, Err(faults)) => faults,
    });
    // A template that could not be read may declare any name.
    let undeclared = (files.len() == loaded.len()).then(|| deployment.undeclared_in(&files));
    let in_order = loaded.into_iter().filter_map(|(_, file)| file.err().or_else(|| found.next()));
    [deployment.warnings_beside(&files)].into_iter().chain(in_order).chain(undeclared).collect()
}
