//! `cfn-lists expand`

use std::path::PathBuf;

use clap::ValueHint;

use super::deployment::{DeploymentArgs, SoleTemplate};
use super::output::TemplateOutputArgs;
use super::report::Reporter;
use super::stop::Stop;
use crate::aws::inputs::Inputs;
use crate::check;
use crate::expand::Fixed;
use crate::project::Project;
use crate::project::input::InputFile;
use crate::project::messages::Messages;
use crate::project::output::OutputTemplate;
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

    #[command(flatten)]
    output: TemplateOutputArgs,
}

pub(super) fn run(args: &ExpandArgs, reporter: &Reporter) -> Result<(), Stop> {
    let project = Project::disk();
    let SoleTemplate { file, inputs, warnings } = args.deployment.sole_template(&project, &args.template)?;
    reporter.report(&warnings);
    let inputs = Inputs { pin: (args.pin || args.no_pin).then_some(args.pin), ..inputs };
    let is_moved = !args.output.way_to(&file).is_empty();
    let expansion = file.expand_for_output(&inputs, is_moved).map_err(|faults| file.messages(faults))?;
    let request = check::CheckRequest::of(&file, inputs.clone());
    reporter.report(&file.messages(check::warnings(&request, &expansion)));
    args.output.write(&project, &file, OutputTemplate::expanded(&file, &expansion), reporter)?;
    reporter.report(&note_on_fixed(&file, &expansion.fixed, &inputs));
    Ok(())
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
