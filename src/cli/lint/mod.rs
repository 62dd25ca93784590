//! `cfn-lists lint`

mod flags;
mod formats;

use std::io::IsTerminal;
use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;

use self::flags::FindingFormat;
pub(super) use self::flags::LintArgs;
use super::output;
use super::report::Reporter;
use super::stop::Stop;
use crate::lint::settings::LintSettings;
use crate::lint::{self, LintReport, program};
use crate::project::Project;
use crate::project::messages::Messages;
use crate::tree::diagnostic::Severity;
use crate::tree::wording::Shown;

pub(super) fn run(args: &LintArgs, reporter: &Reporter) -> Result<(), Stop> {
    lint(args, reporter).map_err(|stop| match stop {
        // To whoever calls cfn-lint, 2 means that errors were found, and 1 is a wrong call.
        Stop::WrongCall(messages) => Stop::Fault(messages),
        other => other,
    })
}

fn lint(args: &LintArgs, reporter: &Reporter) -> Result<(), Stop> {
    let project = Project::disk();
    let settings = LintSettings::read(&project, args.passed.by_name());
    if args.version {
        return output::print(&program::answer(&["--version".into()])?);
    } else if settings.is_on("list_rules") {
        return output::print(&program::answer(&settings.arguments(None))?);
    }
    let format = args.format.map_or_else(|| configured_format(&settings), Ok)?;
    let templates = match settings.templates([&*args.templates, &args.more_templates].concat()) {
        Some(templates) => templates,
        None if std::io::stdin().is_terminal() => {
            let remedy = "name one, list some under `templates` in `.cfnlintrc`, or send one to standard input";
            return Err(Messages::wrong_argument("there is no template", remedy).into());
        }
        None => vec!["-".into()],
    };
    let paths: Vec<_> = templates.iter().map(PathBuf::as_path).collect();
    let deployment = args.deployment.load(&project, &paths)?;
    let LintReport { findings, asides } = lint::lint(&project, &paths, deployment, &settings)?;
    reporter.report(&asides);

    let destination = args.output_file.as_ref().or(settings.configured_output.as_ref());
    let mut text = formats::written(&findings, format);
    if destination.is_some() || AutoStream::choice(&std::io::stdout()) == ColorChoice::Never {
        text = anstream::adapter::strip_str(&text).to_string();
    }
    let written = match destination {
        Some(path) => output::save(&project, path, text.as_bytes()),
        None => output::print(text.as_bytes()),
    };
    match (written, formats::exit_code(&findings, args.non_zero_exit_code)) {
        (Ok(()) | Err(Stop::PipeClosed), _) if asides.has(Severity::Error) => Err(Stop::Fault(Messages::default())),
        (Ok(()) | Err(Stop::PipeClosed), code) if code != 0 => Err(Stop::Findings(code)),
        (outcome, _) => outcome,
    }
}

fn configured_format(settings: &LintSettings) -> Result<FindingFormat, Messages> {
    let Some(name) = settings.list("format").pop() else { return Ok(FindingFormat::Pretty) };
    FindingFormat::from_str(name, false).map_err(|_| {
        let cause = format!("`lint` does not write the format `{}`, which `.cfnlintrc` asks for", Shown(name));
        Messages::wrong_argument(cause, "give `--format` one of `pretty`, `json` and `parseable`")
    })
}
