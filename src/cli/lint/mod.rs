//! `cfn-lists lint`

mod flags;

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::ValueEnum;

pub(super) use self::flags::LintArgs;
use super::findings::FindingFormat;
use super::output;
use super::report::{Reporter, printable};
use super::stop::Stop;
use crate::lint::cfn_lint::settings::LintSettings;
use crate::lint::cfn_lint::{self, program};
use crate::project::Project;
use crate::project::messages::Messages;
use crate::tree::wording::Shown;

pub(super) fn run(args: &LintArgs, reporter: &Reporter) -> Result<(), Stop> {
    if let Some(flag) = args.upkeep.first() {
        let cause = format!("`{flag}` changes cfn-lint's own files, and `lint` does not pass it on");
        return Err(Messages::wrong_argument(cause, format!("run `cfn-lint {flag}` itself")).into());
    } else if args.version {
        return output::print(&program::answer(&["--version".into()])?);
    }
    let (project, (flags, named)) = (Project::disk(), args.flags_and_templates());
    let settings = LintSettings::read(&project, flags)?;
    if settings.is_on("list_rules") {
        return output::print(&program::answer(&settings.arguments(None))?);
    }
    let templates = match settings.templates(named) {
        Some(templates) => templates,
        None if std::io::stdin().is_terminal() => {
            let remedy = "name one, list some under `templates` in `.cfnlintrc`, or send one to standard input";
            return Err(Messages::wrong_argument("there is no template", remedy).into());
        }
        None => vec!["-".into()],
    };
    if args.list_templates {
        let lines: String = templates.iter().map(|path| printable(&path.to_string_lossy()) + "\n").collect();
        return output::print(lines.as_bytes());
    }
    let mut findings = args.findings.clone();
    findings.format = findings.format.map_or_else(|| configured_format(&settings), |given| Ok(Some(given)))?;
    findings.output_file = findings.output_file.or(settings.configured_output.clone());
    let paths: Vec<_> = templates.iter().map(PathBuf::as_path).collect();
    let deployments = args.deployment.load_all(&project, &paths)?;
    findings.write(&cfn_lint::lint(&project, &paths, &deployments, &settings)?, &project, reporter)
}

fn configured_format(settings: &LintSettings) -> Result<Option<FindingFormat>, Messages> {
    let read = |name| {
        FindingFormat::from_str(name, false).map_err(|_| {
            let cause = format!("there is no format `{}`, which `.cfnlintrc` asks for", Shown(name));
            Messages::wrong_argument(cause, "write `pretty`, `parseable`, `quiet`, `json`, `junit` or `sarif`")
        })
    };
    settings.list("format").pop().map(read).transpose()
}
