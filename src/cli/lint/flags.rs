//! The flags of `lint`. Apart from those that describe the deployment, they are spelt as cfn-lint spells them.

use std::path::{Path, PathBuf};

use clap::ValueHint;

use crate::cli::deployment::EnvironmentArgs;
use crate::cli::findings::FindingArgs;
use crate::lint::cfn_lint::settings::LintFlags;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cfn-lists lint template.yaml
  cfn-lists lint --format json --include-checks I -- stacks/*.yaml")]
pub(in crate::cli) struct LintArgs {
    /// Templates, patterns such as '**/*.yaml', or - [default: those in .cfnlintrc, else standard input]
    #[arg(value_name = "TEMPLATE", value_hint = ValueHint::FilePath)]
    templates: Vec<PathBuf>,

    /// More templates
    #[arg(short = 't', long = "template", value_name = "TEMPLATE", num_args = 1..)]
    more_templates: Vec<PathBuf>,

    #[command(flatten)]
    pub(super) deployment: EnvironmentArgs,

    #[command(flatten)]
    pub(super) findings: FindingArgs,

    /// Print the templates that would be linted
    #[arg(short = 'L', long)]
    pub(super) list_templates: bool,

    /// Print cfn-lint's version
    #[arg(short, long)]
    pub(super) version: bool,

    #[command(flatten)]
    passed: PassedFlags,

    #[command(flatten)]
    pub(super) upkeep: UpkeepFlags,
}

/// These are known only so that each can be refused by name.
#[derive(clap::Args)]
pub(super) struct UpkeepFlags {
    #[arg(short, long, hide = true)]
    update_specs: bool,
    #[arg(long, hide = true)]
    update_iam_policies: bool,
    #[arg(long, hide = true)]
    update_documentation: bool,
    #[arg(long, hide = true)]
    patch_specs: bool,
    #[arg(long, hide = true)]
    force: bool,
}

impl UpkeepFlags {
    pub fn first(&self) -> Option<&'static str> {
        let all = [
            ("--update-specs", self.update_specs),
            ("--update-iam-policies", self.update_iam_policies),
            ("--update-documentation", self.update_documentation),
            ("--patch-specs", self.patch_specs),
            ("--force", self.force),
        ];
        all.into_iter().find(|(_, is_on)| *is_on).map(|(flag, _)| flag)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Passed on to cfn-lint")]
struct PassedFlags {
    /// The regions to lint for. Without --region, a template that reads the region is expanded for each
    #[arg(short, long, value_name = "REGION", num_args = 1..)]
    regions: Vec<String>,

    /// Files of Git sync, each with a template to lint and its parameter values
    #[arg(long, value_name = "FILE", num_args = 1..)]
    deployment_files: Vec<String>,

    /// Files of parameter values, each for one deployment
    #[arg(id = "cfn_lint_parameter_files", long = "parameter-files", value_name = "FILE", num_args = 1..)]
    parameter_files: Vec<String>,

    /// Templates or patterns to leave out
    #[arg(long, value_name = "TEMPLATE", num_args = 1..)]
    ignore_templates: Vec<String>,

    /// Leave out the rules, cfn-lint's or ours, whose IDs start with these
    #[arg(short, long, value_name = "ID", num_args = 1..)]
    ignore_checks: Vec<String>,

    /// Add the rules whose IDs start with these
    #[arg(short = 'c', long, value_name = "ID", num_args = 1..)]
    include_checks: Vec<String>,

    /// Keep these rules, even where they are ignored
    #[arg(short, long, value_name = "ID", num_args = 1..)]
    mandatory_checks: Vec<String>,

    /// Add the experimental rules
    #[arg(short = 'e', long)]
    include_experimental: bool,

    /// A setting of one rule
    #[arg(short = 'x', long, value_name = "ID:KEY=VALUE", num_args = 1..)]
    configure_rule: Vec<String>,

    /// Folders or Python modules with more rules
    #[arg(short, long, value_name = "PATH", num_args = 1..)]
    append_rules: Vec<String>,

    /// A file of custom rules
    #[arg(short = 'z', long, value_name = "FILE")]
    custom_rules: Option<String>,

    /// A file that changes the resource schemas
    #[arg(short, long, value_name = "FILE")]
    override_spec: Option<String>,

    /// Folders with the schemas of registry types
    #[arg(short = 's', long, value_name = "PATH", num_args = 1..)]
    registry_schemas: Vec<String>,

    /// The settings to read in place of .cfnlintrc
    #[arg(long, value_name = "FILE")]
    config_file: Option<String>,

    /// Add the lists in flags to those in the settings, rather than replace them
    #[arg(long)]
    merge_configs: bool,

    /// Pass over a plain template that does not parse, and a name that matches no file
    #[arg(short = 'b', long)]
    ignore_bad_template: bool,

    /// Draw the resources of each template in a .dot file beside it
    #[arg(short = 'g', long)]
    build_graph: bool,

    /// Print cfn-lint's rules
    #[arg(short, long)]
    list_rules: bool,

    /// Have cfn-lint log what it does
    #[arg(short = 'I', long)]
    info: bool,

    /// Have cfn-lint log more
    #[arg(short = 'D', long)]
    debug: bool,
}

/// The flags whose values may also be parted by commas.
const WITH_COMMAS: [&str; 4] = ["regions", "ignore_checks", "include_checks", "mandatory_checks"];
/// The flags that take several values, of which none can be a file.
const WITH_NO_FILES: [&str; 3] = ["configure_rule", "append_rules", "registry_schemas"];

impl LintArgs {
    /// AWS's editor extension puts the template straight after a flag that takes several values, with no `--`.
    pub(super) fn flags_and_templates(&self) -> (LintFlags, Vec<PathBuf>) {
        let is_template = |name: &str, value: &str| {
            (WITH_COMMAS.contains(&name) && value.contains(['.', '/', '\\']))
                || ((WITH_COMMAS.contains(&name) || WITH_NO_FILES.contains(&name)) && Path::new(value).is_file())
        };
        let (mut flags, mut templates) = (LintFlags::new(), [&*self.templates, &self.more_templates].concat());
        for (name, value) in self.passed.by_name() {
            let is_first = flags.last().is_none_or(|(last, _)| *last != name);
            match value {
                Some(value) if !is_first && is_template(name, &value) => templates.push(value.into()),
                Some(value) if WITH_COMMAS.contains(&name) => {
                    flags.extend(value.split(',').map(|one| (name, Some(one.into()))));
                }
                value => flags.push((name, value)),
            }
        }
        (flags, templates)
    }
}

impl PassedFlags {
    fn by_name(&self) -> LintFlags {
        let with_values: [(&str, &[String]); 13] = [
            ("deployment_files", &self.deployment_files),
            ("parameter_files", &self.parameter_files),
            ("regions", &self.regions),
            ("ignore_templates", &self.ignore_templates),
            ("ignore_checks", &self.ignore_checks),
            ("include_checks", &self.include_checks),
            ("mandatory_checks", &self.mandatory_checks),
            ("configure_rule", &self.configure_rule),
            ("append_rules", &self.append_rules),
            ("custom_rules", self.custom_rules.as_slice()),
            ("override_spec", self.override_spec.as_slice()),
            ("registry_schemas", &self.registry_schemas),
            ("config_file", self.config_file.as_slice()),
        ];
        let switches = [
            ("include_experimental", self.include_experimental),
            ("merge_configs", self.merge_configs),
            ("ignore_bad_template", self.ignore_bad_template),
            ("build_graph", self.build_graph),
            ("list_rules", self.list_rules),
            ("info", self.info),
            ("debug", self.debug),
        ];
        let valued = with_values.iter().flat_map(|(name, all)| all.iter().map(|value| (*name, Some(value.clone()))));
        valued.chain(switches.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| (name, None))).collect()
    }
}
