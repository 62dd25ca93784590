//! `cfn-lists scan`

use std::path::PathBuf;

use clap::ValueHint;

use super::deployment::EnvironmentArgs;
use super::findings::FindingArgs;
use super::report::Reporter;
use super::stop::Stop;
use crate::lint::scan::{self, Scanner};
use crate::project::Project;
use crate::project::messages::Messages;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cfn-lists scan stacks/*.yaml -- checkov -d {} --skip-download -o sarif --output-file-path {out}
  cfn-lists scan template.yaml -- cfn-guard validate -d {} -r rules.guard --structured -S none -o sarif")]
pub(super) struct ScanArgs {
    /// YAML or JSON templates, or - for standard input. They may also follow the command, after another --
    #[arg(value_name = "TEMPLATE", value_hint = ValueHint::FilePath)]
    templates: Vec<PathBuf>,

    #[command(flatten)]
    deployment: EnvironmentArgs,

    #[command(flatten)]
    findings: FindingArgs,

    /// The scanner and its arguments: {} is the folder of expansions, and {out} an empty folder for a .sarif file
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<String>,
}

pub(super) fn run(args: &ScanArgs, reporter: &Reporter) -> Result<(), Stop> {
    // pre-commit and xargs put the files last.
    let end = args.command.iter().rposition(|word| word == "--").filter(|_| args.templates.is_empty());
    let (command, rest) = args.command.split_at(end.unwrap_or(args.command.len()));
    let paths: Vec<_> =
        args.templates.iter().map(AsRef::as_ref).chain(rest.iter().skip(1).map(AsRef::as_ref)).collect();
    if paths.is_empty() {
        let remedy = "name the templates before `--`, or end the command with another `--` and name them after that";
        return Err(Messages::wrong_argument("there is no template", remedy).into());
    }
    let (project, scanner) = (Project::disk(), Scanner::new(command)?);
    let deployments = args.deployment.load_all(&project, &paths)?;
    args.findings.write(&scan::scan(&project, &paths, &deployments, &scanner)?, &project, reporter)
}
