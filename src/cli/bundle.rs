//! `cfn-lists bundle`

use std::path::PathBuf;

use clap::ValueHint;

use super::output::TemplateOutputArgs;
use super::report::Reporter;
use super::stop::Stop;
use crate::check;
use crate::project::deployment::check_paths;
use crate::project::modules::MODULES;
use crate::project::output::OutputTemplate;
use crate::project::{ENDED_BY_BUNDLE, Project};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::path::Step;

#[derive(clap::Args)]
#[command(after_help = "Example:
  cfn-lists bundle template.yaml -o bundled.yaml
  sam deploy --template-file bundled.yaml")]
pub(super) struct BundleArgs {
    /// A YAML or JSON template, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    template: PathBuf,

    #[command(flatten)]
    output: TemplateOutputArgs,
}

pub(super) fn run(args: &BundleArgs, reporter: &Reporter) -> Result<(), Stop> {
    check_paths(&[&args.template])?;
    let project = Project::disk();
    let file = project.template(&args.template)?;
    let refuse = |fault| Err(Stop::Fault(file.messages([fault])));
    if file.root().fields().is_none() {
        return refuse(Diagnostic::new(Code::NOT_A_TEMPLATE, "this is not a template: it is no object"));
    }
    let warnings = file.warnings.iter().filter(|warning| !ENDED_BY_BUNDLE.contains(&warning.code));
    reporter.report(&file.messages(check::unsilenced(file.root(), warnings.cloned().collect())));
    if let Some(missing) = file.warnings.iter().find(|warning| leaves_macro_without(warning)) {
        let fault = Diagnostic::new(Code::INCOMPLETE_BUNDLE, "the macro needs this file, and it is not in the bundle");
        return refuse(fault.at(missing.path.clone()).help("mend the include, or give it the `s3://` URL of the file"));
    }
    args.output.write(&project, &file, OutputTemplate::bundled(&file), reporter)
}

/// Whether this is about an include that was left where the macro must see what it holds.
fn leaves_macro_without(warning: &Diagnostic) -> bool {
    warning.code == Code::NOT_INCLUDED
        && matches!(warning.path.0.first(), Some(Step::Key(section)) if section == "Locals" || section == MODULES)
}
