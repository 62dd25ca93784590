//! `cfn-lists expand`

use std::path::{Path, PathBuf};

use clap::{ValueEnum, ValueHint};

use super::deployment::{DeploymentArgs, SoleTemplate};
use super::output;
use super::report::Reporter;
use super::stop::Stop;
use crate::aws::inputs::Inputs;
use crate::check;
use crate::expand::Fixed;
use crate::project::Project;
use crate::project::input::{InputFile, is_dash};
use crate::project::messages::Messages;
use crate::text::read::Format;
use crate::text::write;
use crate::tree::wording::Shown;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cfn-lists expand template.yaml -p Subnets=subnet-a,subnet-b
  cfn-lists expand template.yaml --parameters prod.json -o expanded.yaml")]
pub(super) struct ExpandArgs {
    /// A YAML or JSON template, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    template: PathBuf,

    #[command(flatten)]
    deployment: DeploymentArgs,

    /// Leave out the pin, which stops a deployment with other values of the fixed inputs
    #[arg(long)]
    no_pin: bool,

    /// Add the pin even if the template has `Pin: false`
    #[arg(long, conflicts_with = "no_pin")]
    pin: bool,

    /// The format to write [default: the template's]
    #[arg(long)]
    format: Option<TemplateFormat>,

    /// Write to this file, only on success, in place of standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum TemplateFormat {
    Yaml,
    Json,
}

pub(super) fn run(args: &ExpandArgs, reporter: &Reporter) -> Result<(), Stop> {
    let project = Project::disk();
    let SoleTemplate { file, inputs, warnings } = args.deployment.sole_template(&project, &args.template)?;
    reporter.report(&warnings);
    let inputs = Inputs { pin: (args.pin || args.no_pin).then_some(args.pin), ..inputs };
    let expansion = crate::expand(&file.template, &inputs).map_err(|faults| file.messages(faults))?;
    let request = check::CheckRequest::of(&file, inputs.clone());
    reporter.report(&file.messages(check::warnings(&request, &expansion)));

    let root = &expansion.template.root;
    let text = match (args.format, file.format) {
        (Some(TemplateFormat::Json), _) | (None, Format::Json) => write::json::pretty(root),
        (Some(TemplateFormat::Yaml), _) | (None, Format::Yaml) => write::yaml::document(root),
    };
    match &args.output {
        None => output::print(text.as_bytes())?,
        Some(path) => {
            output::save(&project, path, text.as_bytes())?;
            // Standard output, a device or a pipe is in no folder.
            if !is_dash(path) && path.is_file() && !path.starts_with("/dev") {
                let is_lost = |relative: &str| is_lost(relative, &file.path, path);
                reporter.report(&file.messages(check::moved_paths(&request, &expansion, &is_lost)));
            }
        }
    }
    reporter.report(&note_on_fixed(&file, &expansion.fixed, &inputs));
    Ok(())
}

/// Whether a relative path leads to something from the template's folder, and not to the same from the output's.
fn is_lost(relative: &str, template: &Path, output: &Path) -> bool {
    let target = |file: &Path| file.with_file_name(".").join(relative).canonicalize().ok();
    target(template).is_some_and(|meant| target(output) != Some(meant))
}

fn note_on_fixed(file: &InputFile, fixed: &Fixed, inputs: &Inputs) -> Messages {
    let parameters = fixed.parameters.iter().map(|parameter| {
        format!("`{}`{}", Shown(&parameter.name), if parameter.took_default { " (its Default)" } else { "" })
    });
    let region = inputs.region.iter().filter(|_| fixed.region).map(|region| format!("the region {region}"));
    let account = inputs.account.iter().filter(|_| fixed.account).map(|account| format!("the account {account}"));
    let named: Vec<_> = parameters.chain(region).chain(account).collect();
    if named.is_empty() {
        return Messages::default();
    }
    let advice = if fixed.pinned {
        "the pin refuses a deployment with any other value: to change one, expand again"
    } else {
        "there is no pin, so a deployment with another value would ignore it: to change one, expand again"
    };
    Messages::note(&file.path, format!("fixed in this expansion: {}", named.join(", ")), advice)
}
