//! `cfn-lists diff`
//!
//! `diff::gate` compares and judges. `text`, `markdown` and `json` show what it found.

mod changes;
mod details;
mod doubts;
mod excerpts;
mod json;
mod lines;
mod markdown;
mod merged;
mod stakes;
mod text;
mod verdicts;

use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use clap::builder::{NonEmptyStringValueParser, PathBufValueParser, PossibleValue, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};

use super::deployment::{EnvironmentArgs, without_scheme};
use super::output;
use super::report::Reporter;
use super::stop::Stop;
use crate::diff::findings::FailLevel;
use crate::diff::gate::verdict::{self, GateVerdict};
use crate::diff::gate::{self, ComparedDeployment, GateRequest};
use crate::project::deployment::DeploymentOptions;
use crate::project::input::is_dash;
use crate::project::messages::Messages;
use crate::text::write;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::wording::Shown;

#[derive(Args)]
#[command(
    override_usage = "cfn-lists diff [OPTIONS] <OLD> <NEW>\n       cfn-lists diff [OPTIONS] --base <REV> <TEMPLATE>..."
)]
#[command(after_help = "Examples:
  cfn-lists diff deployed.json template.yaml --parameters prod.json --fail-on difference
  cfn-lists diff template.yaml template.yaml --old-parameter Queues=orders -p Queues=orders,refunds
  cfn-lists diff --base origin/main template.yaml --fail-on stateful --format markdown")]
pub(super) struct DiffArgs {
    /// What is deployed and what would be: each a template, or what `aws cloudformation get-template` prints; - is
    /// standard input. With --base, any number of templates
    #[arg(value_name = "TEMPLATE", required = true, value_hint = ValueHint::FilePath)]
    templates: Vec<PathBuf>,

    /// Take the old side from this Git commit, or from the merge base with this branch: the templates, what they include
    /// or nest, and the parameter files
    #[arg(long, value_name = "REV", value_parser = NonEmptyStringValueParser::new())]
    base: Option<String>,

    #[command(flatten)]
    deployment: EnvironmentArgs,

    /// The stack has the Default of each parameter that is not given. Otherwise other values are judged too
    #[arg(long)]
    defaults: bool,

    /// A parameter's value on the old side only. Repeatable, and wins over all others
    #[arg(long = "old-parameter", value_name = "NAME=VALUE")]
    old_assignments: Vec<String>,

    /// A file of values for the old side only. Repeatable, and wins over -p and --parameters
    #[arg(long = "old-parameters", value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().map(without_scheme))]
    old_files: Vec<PathBuf>,

    /// The value of AWS::StackName
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    stack_name: Option<String>,

    /// Exit 3 at this level, which includes those before it
    #[arg(long, value_name = "LEVEL")]
    fail_on: Option<FailLevel>,

    /// Have --fail-on accept what happens to a resource, output or export (a child's is Storage/Bucket), or trust another
    /// macro. Repeatable
    #[arg(long = "allow", value_name = "NAME")]
    allows: Vec<String>,

    /// The format of the report
    #[arg(long, default_value = "text")]
    format: ReportFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum ReportFormat {
    Text,
    Json,
    Markdown,
}

impl ValueEnum for FailLevel {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Stateful, Self::Destroy, Self::Change, Self::Difference]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Self::Stateful => "A stateful resource is or may be destroyed, or diff cannot tell",
            Self::Destroy => "Anything is or may be removed or replaced, the update will fail, or an export changes",
            Self::Change => "Anything changes, for these values",
            Self::Difference => "The two are not equivalent for every value",
        }))
    }
}

pub(super) fn run(args: &DiffArgs, reporter: &Reporter) -> Result<(), Stop> {
    check_call(args)?;
    let request = GateRequest {
        templates: args.templates.clone(),
        base: args.base.clone(),
        deployment: DeploymentOptions { defaults: args.defaults, ..args.deployment.options() },
        old_assignments: args.old_assignments.clone(),
        old_files: args.old_files.clone(),
        stack_name: args.stack_name.clone(),
        fail_on: args.fail_on,
        allows: args.allows.clone(),
    };
    let mut said = Messages::default();
    let compared = gate::compare(&request, &mut said);
    reporter.report(&said.each_once());
    let deployments = &compared?;
    let verdicts = deployments.iter().filter_map(|one| Some(GateVerdict::new(args.fail_on?, &args.allows, &one.files)));
    let verdicts = &Vec::from_iter(verdicts);
    reporter.report(&needless_allows(args, deployments));
    let text = match args.format {
        ReportFormat::Json => write::json::pretty(&json::document(deployments, verdicts)),
        ReportFormat::Markdown => markdown::comment(deployments, verdicts),
        ReportFormat::Text if AutoStream::choice(&std::io::stdout()) == ColorChoice::Never => {
            anstream::adapter::strip_str(&text::document(deployments, verdicts)).to_string()
        }
        ReportFormat::Text => text::document(deployments, verdicts),
    };
    let fails = !verdicts.iter().all(GateVerdict::passes);
    match output::print(text.as_bytes()) {
        // A gate must hold even if its report is piped to `head`.
        Ok(()) | Err(Stop::PipeClosed) if fails => Err(Stop::Destructive),
        outcome => outcome,
    }
}

fn check_call(args: &DiffArgs) -> Result<(), Stop> {
    let (cause, remedy) = match args.base {
        None if args.templates.len() != 2 => {
            ("`diff` takes two templates, the old and the new", "to take the old side from Git, add `--base REV`")
        }
        Some(_) if args.templates.iter().any(|path| is_dash(path)) => {
            ("standard input has no history in Git", "with `--base`, name the template's file")
        }
        _ => return Ok(()),
    };
    Err(Stop::wrong_call(Diagnostic::new(Code::WRONG_ARGUMENT, cause).help(remedy)))
}

fn needless_allows(args: &DiffArgs, deployments: &[ComparedDeployment]) -> Messages {
    let warning = |cause: String, remedy| Diagnostic::new(Code::NEEDLESS_ALLOW, cause).help(remedy);
    if args.fail_on.is_none() {
        let reports = || deployments.iter().flat_map(|one| &one.files).map(|file| &file.report);
        let is_macro = |name: &String| reports().any(|report| report.allowed_macros.contains(name.as_str()));
        let idle = warning("`--allow` has no effect without `--fail-on`".into(), "add `--fail-on LEVEL`");
        return Messages::general((!args.allows.iter().all(is_macro)).then_some(idle));
    }
    Messages::general(verdict::needless_allows(&args.allows, deployments).iter().map(|(name, meant)| {
        if let Some(meant) = meant {
            let cause = format!("`--allow` names `{}`, which accepts nothing", Shown(name));
            return Diagnostic::new(Code::NEEDLESS_ALLOW, cause).help(format!("did you mean `{}`?", Shown(meant)));
        }
        let cause = format!("`--allow` names `{}`, to which nothing happens", Shown(name));
        warning(cause, "correct the name, or remove the flag, which would let a later change through")
    }))
}
