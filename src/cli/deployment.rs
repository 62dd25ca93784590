//! The flags that describe a deployment, which every command shares.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::aws::function::Function;
use crate::aws::inputs::{DEFAULT_MACRO_NAME, Inputs};
use crate::check;
use crate::model::Model;
use crate::project::Project;
use crate::project::deployment::DeploymentOptions;
pub(super) use crate::project::deployment::{Deployment, without_scheme};
use crate::project::input::InputFile;
use crate::project::messages::{FileRole, Messages};
use crate::project::parameters::Assignments;
use crate::tree::walk::contains;

#[derive(clap::Args)]
pub(super) struct DeploymentArgs {
    /// A parameter's value; a list is comma-separated. Repeatable, and wins over --parameters
    #[arg(short = 'p', value_name = "NAME=VALUE")]
    pub assignments: Vec<String>,

    /// A file of parameter values, as the AWS CLI, CodePipeline, Git sync or SAM keeps them. Repeatable; a later one wins
    #[arg(long = "parameters", value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().map(without_scheme))]
    pub parameter_files: Vec<PathBuf>,

    /// The environment to read from a samconfig in --parameters [default: default]
    #[arg(long = "config-env", value_name = "NAME")]
    pub config_envs: Vec<String>,

    /// What CloudFormation reads for a parameter of an SSM type, under ReadSsm. Repeatable
    #[arg(long, value_name = "NAME=VALUE")]
    pub resolved: Vec<String>,

    /// The value of AWS::Region [default: a samconfig's, else $AWS_REGION, else $AWS_DEFAULT_REGION]
    #[arg(long)]
    pub region: Option<String>,

    /// The value of AWS::AccountId
    #[arg(long, value_name = "ID")]
    pub account: Option<String>,

    /// The name that the macro is deployed under
    #[arg(long, value_name = "NAME", default_value = DEFAULT_MACRO_NAME)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub macro_name: String,
}

/// The same flags, for a command that can look at several deployments.
#[derive(clap::Args)]
#[command(mut_arg("config_envs", |flag| flag.help(SEVERAL_CONFIG_ENVS)))]
pub(super) struct EnvironmentArgs {
    #[command(flatten)]
    pub shared: DeploymentArgs,

    /// The parameter file of one deployment, on top of --parameters; a samconfig gives all of its own. Repeatable
    #[arg(long = "environment", value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().map(without_scheme))]
    pub environment_files: Vec<PathBuf>,
}

const SEVERAL_CONFIG_ENVS: &str =
    "An environment to read from a samconfig. Repeatable [default: all of one in --environment, else default]";

impl EnvironmentArgs {
    pub fn options(&self) -> DeploymentOptions {
        DeploymentOptions { environment_files: self.environment_files.clone(), ..self.shared.options() }
    }

    /// `templates` are the other files that the command will read.
    pub fn load_all(&self, project: &Project, templates: &[&Path]) -> Result<Vec<Deployment>, Messages> {
        Deployment::load_all(&self.options(), templates, project)
    }
}

/// The one template of a command, with what it is to be expanded with.
pub(super) struct SoleTemplate {
    pub file: InputFile,
    pub inputs: Inputs,
    pub warnings: Messages,
}

impl DeploymentArgs {
    pub fn options(&self) -> DeploymentOptions {
        DeploymentOptions {
            assignments: self.assignments.clone(),
            parameter_files: self.parameter_files.clone(),
            config_envs: self.config_envs.clone(),
            resolved: self.resolved.clone(),
            region: self.region.clone(),
            account: self.account.clone(),
            macro_name: Some(self.macro_name.clone()),
            ..DeploymentOptions::default()
        }
    }

    /// `templates` are the other files that the command will read.
    pub fn load(&self, project: &Project, templates: &[&Path]) -> Result<Deployment, Messages> {
        Deployment::load(&self.options(), templates, project)
    }

    /// Reads the template of `expand` or `event`, which must declare every name that is given. One that uses nothing
    /// of ours, even in what it includes, stays as it is written.
    pub fn sole_template(&self, project: &Project, path: &Path) -> Result<SoleTemplate, Messages> {
        let deployment = self.load(project, &[path])?;
        let is_ours = |file: &InputFile| Model::of(&file.template).uses_language(&self.macro_name);
        let written = project.document(path, FileRole::Template)?;
        let may_include = contains(written.root(), &|node| node.get(Function::Transform.name()).is_some());
        let file = if !may_include || is_ours(&written) {
            project.with_includes(written)?
        } else {
            project.with_includes(written.clone()).ok().filter(is_ours).unwrap_or(written)
        };
        let mut said = deployment
            .warnings_beside([&file])
            .and(file.messages(check::unsilenced(file.root(), file.warnings.clone())));
        // A file that is no template declares nothing, and that is not the fault to report.
        if file.root().get("Resources").is_some() {
            said.add(deployment.undeclared_in([&file]));
        }
        match deployment.inputs(&file, &Assignments::new()) {
            Ok(inputs) => Ok(SoleTemplate { file, inputs, warnings: said.into_result()? }),
            Err(faults) => Err(said.and(faults)),
        }
    }
}
