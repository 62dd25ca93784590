//! The flags of `lint`. Apart from those that describe the deployment, they are spelt as cfn-lint spells them.

use std::path::PathBuf;

use clap::{ValueEnum, ValueHint};

use crate::cli::deployment::DeploymentArgs;
use crate::lint::settings::LintFlags;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cfn-lists lint template.yaml
  cfn-lists lint --format json --include-checks I -- stacks/*.yaml")]
pub(in crate::cli) struct LintArgs {
    /// Templates, patterns such as '**/*.yaml', or - [default: those in .cfnlintrc, else standard input]
    #[arg(value_name = "TEMPLATE", value_hint = ValueHint::FilePath)]
    pub(super) templates: Vec<PathBuf>,

    /// More templates
    #[arg(short = 't', long = "template", value_name = "TEMPLATE", num_args = 1..)]
    pub(super) more_templates: Vec<PathBuf>,

    #[command(flatten)]
    pub(super) deployment: DeploymentArgs,

    /// How the findings are written [default: that in .cfnlintrc, else pretty]
    #[arg(short, long)]
    pub(super) format: Option<FindingFormat>,

    /// Write the findings to this file, in place of standard output
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) output_file: Option<PathBuf>,

    /// The least kind of finding that counts in the exit code
    #[arg(long, value_name = "LEVEL", default_value = "informational")]
    pub(super) non_zero_exit_code: FindingLevel,

    /// Print cfn-lint's version
    #[arg(short, long)]
    pub(super) version: bool,

    #[command(flatten)]
    pub(super) passed: PassedFlags,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum FindingFormat {
    Pretty,
    Json,
    Parseable,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, ValueEnum)]
pub(super) enum FindingLevel {
    Informational,
    Warning,
    Error,
    None,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Passed on to cfn-lint")]
pub(super) struct PassedFlags {
    /// The regions to lint for. Without --region, templates are expanded for the first
    #[arg(short, long, value_name = "REGION", num_args = 1.., value_delimiter = ',')]
    regions: Vec<String>,

    /// Templates or patterns to leave out
    #[arg(long, value_name = "TEMPLATE", num_args = 1..)]
    ignore_templates: Vec<String>,

    /// Leave out the rules, cfn-lint's or ours, whose IDs start with these
    #[arg(short, long, value_name = "ID", num_args = 1.., value_delimiter = ',')]
    ignore_checks: Vec<String>,

    /// Add the rules whose IDs start with these
    #[arg(short = 'c', long, value_name = "ID", num_args = 1..)]
    include_checks: Vec<String>,

    /// Keep these rules, even where they are ignored
    #[arg(short, long, value_name = "ID", num_args = 1.., value_delimiter = ',')]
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

impl PassedFlags {
    pub fn by_name(&self) -> LintFlags {
        let with_values: [(&str, &[String]); 11] = [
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
            ("list_rules", self.list_rules),
            ("info", self.info),
            ("debug", self.debug),
        ];
        let valued = with_values.iter().flat_map(|(name, all)| all.iter().map(|value| (*name, Some(value.clone()))));
        valued.chain(switches.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| (name, None))).collect()
    }
}
