//! What the flags say about a deployment, and how that applies to a template.

use std::path::{Path as FilePath, PathBuf};

use indexmap::IndexMap;

use super::Project;
use super::input::{InputFile, is_dash};
use super::messages::Messages;
use super::parameters::{self, Assignments, GivenValue, ParameterFile, ReadFile, disallowed};
use crate::aws::inputs::{DEFAULT_MACRO_NAME, Inputs};
use crate::aws::parameter::{self, Declared};
use crate::text::write::MASK;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::{Node, Text};
use crate::tree::path::Path;
use crate::tree::wording::Shown;

/// The flags that describe a deployment, as they were typed.
#[derive(Clone, Default)]
pub(crate) struct DeploymentOptions {
    /// Each `NAME=VALUE`.
    pub assignments: Vec<String>,
    pub parameter_files: Vec<PathBuf>,
    /// Each is one deployment, or several if it is a samconfig. [`Self::each`] tells them apart.
    pub environment_files: Vec<PathBuf>,
    pub config_envs: Vec<String>,
    /// Each `NAME=VALUE`.
    pub resolved: Vec<String>,
    pub region: Option<String>,
    pub account: Option<String>,
    pub macro_name: Option<String>,
    /// A parameter that is not given has its `Default` in the stack, too.
    pub defaults: bool,
    /// What a report calls this environment, such as `live` or `prod.json`.
    pub name: Option<String>,
}

/// The AWS CLI names a file as `file://PATH`.
pub(crate) fn without_scheme(path: PathBuf) -> PathBuf {
    path.to_str().and_then(|text| text.strip_prefix("file://")).map(PathBuf::from).unwrap_or(path)
}

#[derive(Clone)]
pub(crate) struct Deployment {
    /// That of its environment, if it is one.
    pub name: Option<String>,
    defaults: bool,
    checks_defaults: bool,
    /// Where the values come from. A later layer wins.
    layers: Vec<ValueLayer>,
    resolved: Assignments,
    config_env: Option<String>,
    /// Everything but the parameters. Its region is that of `--region`.
    base: Inputs,
}

#[derive(Clone)]
enum ValueLayer {
    File(ParameterFile),
    Flags(Assignments),
}

impl Deployment {
    /// Checks the flags and reads the parameter files, for each environment. There is at least one. `templates` are
    /// the other files that the command will read.
    pub fn load_all(
        options: &DeploymentOptions,
        templates: &[&FilePath],
        project: &Project,
    ) -> Result<Vec<Self>, Messages> {
        let load = |one: &DeploymentOptions| {
            Self::without_files(one, templates)?.with_files(&one.parameter_files, &|path| project.read(path))
        };
        options.check_paths(templates)?;
        options.each(&[project])?.iter().map(load).collect()
    }

    /// Like `load_all`, for a command that takes one deployment.
    pub fn load(options: &DeploymentOptions, templates: &[&FilePath], project: &Project) -> Result<Self, Messages> {
        let [deployment] = Self::load_all(options, templates, project)?.try_into().map_err(|_| {
            Messages::wrong_argument("this command takes one environment at a time", "give one `--config-env`")
        })?;
        Ok(deployment)
    }

    /// Like `load`, but reads no file.
    pub fn without_files(options: &DeploymentOptions, templates: &[&FilePath]) -> Result<Self, Messages> {
        options.check_paths(templates)?;
        let mut base = Inputs::default().macro_name(options.macro_name.as_deref().unwrap_or(DEFAULT_MACRO_NAME));
        base.region = options.region.as_deref().filter(|region| !region.is_empty()).map(Text::from);
        base.account = account(options)?;
        Ok(Self {
            layers: vec![ValueLayer::Flags(parameters::assignments("-p", &options.assignments)?)],
            resolved: parameters::assignments("--resolved", &options.resolved)?,
            config_env: options.config_env().map(String::from),
            name: options.name.clone(),
            defaults: options.defaults,
            checks_defaults: true,
            base,
        })
    }

    /// The same flags, with these parameter files in place of the others.
    pub fn with_files(&self, paths: &[PathBuf], read: ReadFile) -> Result<Self, Messages> {
        let mut deployment = Self { layers: Vec::new(), ..self.clone() }.and_files(paths, read)?;
        deployment.layers.extend(self.assignments().cloned().map(ValueLayer::Flags));
        Ok(deployment)
    }

    /// With further parameter files, which win over everything so far.
    pub fn and_files(&self, paths: &[PathBuf], read: ReadFile) -> Result<Self, Messages> {
        let mut deployment = self.clone();
        for path in paths {
            let parts = parameters::load(&without_scheme(path.clone()), self.config_env.as_deref(), read)?;
            deployment.layers.extend(parts.into_iter().map(ValueLayer::File));
        }
        let is_code = |region: &Text| region.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
        match deployment.region().filter(|region| !is_code(region)) {
            Some(region) => Err(Messages::wrong_argument(
                format!("`{}` is not a region", Shown(&region)),
                "give `--region`, the samconfig, `AWS_REGION` or `AWS_DEFAULT_REGION` a code such as `eu-west-1`",
            )),
            None => Ok(deployment),
        }
    }

    /// Whether the stack is known to have the `Default` of each parameter that is not given. A parameter file says so,
    /// since it describes a whole deployment.
    pub fn has_defaults(&self) -> bool {
        self.defaults || self.parameter_files().next().is_some()
    }

    /// Whether `-p` gives any value.
    pub fn has_assignments(&self) -> bool {
        self.assignments().any(|flags| !flags.is_empty())
    }

    fn parameter_files(&self) -> impl DoubleEndedIterator<Item = &ParameterFile> {
        self.layers.iter().filter_map(|layer| if let ValueLayer::File(file) = layer { Some(file) } else { None })
    }

    fn assignments(&self) -> impl Iterator<Item = &Assignments> {
        self.layers.iter().filter_map(|layer| if let ValueLayer::Flags(flags) = layer { Some(flags) } else { None })
    }

    /// The region of `--region` or of a samconfig, as against one from the environment.
    pub fn named_region(&self) -> Option<Text> {
        self.base.region.clone().or_else(|| self.parameter_files().rev().find_map(|file| file.region.clone()))
    }

    /// With a region that counts before the environment's, if none is named.
    pub fn or_region(mut self, region: Option<&str>) -> Self {
        self.base.region = self.named_region().or(region.map(Text::from));
        self
    }

    /// Takes the files so far as the AWS CLI took them, with any name in another case or stray quotes. Otherwise the edit
    /// that mends a committed file could not be compared.
    pub fn already_deployed(mut self) -> Self {
        for layer in &mut self.layers {
            if let ValueLayer::File(file) = layer {
                file.is_deployed = true;
            }
        }
        self
    }

    /// With no error for a `Default` that is not among its `AllowedValues`.
    pub fn accepting_any_default(self) -> Self {
        Self { checks_defaults: false, ..self }
    }

    /// What the flags give, but for the parameters.
    pub fn base_inputs(&self) -> &Inputs {
        &self.base
    }

    fn region(&self) -> Option<Text> {
        let variables = ["AWS_REGION", "AWS_DEFAULT_REGION"].into_iter().filter_map(|name| std::env::var(name).ok());
        self.named_region().into_iter().chain(variables.map(Text::from)).find(|region| !region.is_empty())
    }

    /// About how the values are written, whatever the template.
    pub fn warnings(&self) -> Messages {
        self.warnings_beside([])
    }

    /// The same, but for the values whose quotes are an error in one of `templates`.
    pub fn warnings_beside<'t>(&self, templates: impl IntoIterator<Item = &'t InputFile>) -> Messages {
        let all: Vec<_> = templates.into_iter().flat_map(InputFile::parameters).collect();
        let is_refused = |name: &str, value: &str| {
            all.iter().any(|declared| declared.name == name && parameters::in_own_quotes(declared, value).is_some())
        };
        let in_flags = self.assignments().flatten().filter(|(name, value)| !is_refused(name, value)).filter_map(
            |(name, value)| parameters::read_otherwise_by_sam(&format!("`{}` in `-p`", Shown(name)), value),
        );
        self.parameter_files().map(|file| file.warnings(is_refused)).chain([Messages::general(in_flags)]).collect()
    }

    /// Errors and warnings for the values of parameters that none of the templates declares.
    pub fn undeclared_in<'t>(&self, templates: impl IntoIterator<Item = &'t InputFile>) -> Messages {
        let all: Vec<_> = templates.into_iter().flat_map(|template| parameter::declared(template.root())).collect();
        let secrets = &all.iter().filter(|one| one.is_secret).map(|one| one.name.clone()).collect();
        let declared = &all.iter().map(|one| one.name.clone()).collect();
        let in_files = self.parameter_files().map(|file| file.undeclared(declared, secrets));
        let flags = self.assignments().map(|assignments| ("-p", assignments)).chain([("--resolved", &self.resolved)]);
        in_files.chain(flags.map(|(flag, assignments)| parameters::undeclared(flag, assignments, declared))).collect()
    }

    /// The values of the parameters that `template` declares. `overrides` win over everything else.
    pub fn inputs(&self, template: &InputFile, overrides: &Assignments) -> Result<Inputs, Messages> {
        let mut inputs = Inputs { region: self.region(), ..self.base.clone() };
        let mut unset: IndexMap<_, _> = template.parameters().map(|declared| (declared.name, declared)).collect();
        let place = |name, key| Path::of_keys(["Parameters", name, key]);
        let (mut in_template, mut in_files) = (Vec::new(), Messages::default());

        for (name, value) in &self.resolved {
            if unset.get(name).is_some_and(|declared| !declared.is_ssm) {
                let cause = format!("`--resolved` names `{}`, whose `Type` is not one of SSM's", Shown(name));
                let fault = Diagnostic::new(Code::WRONG_ARGUMENT, cause).help("give its value with `-p`");
                in_template.push(fault.at(place(name, "Type")));
            }
            inputs.resolved.insert(name.clone(), Node::string(value));
        }
        for layer in self.layers.iter().chain([&ValueLayer::Flags(overrides.clone())]).rev() {
            match layer {
                ValueLayer::Flags(assignments) => {
                    for (name, value) in assignments {
                        let Some(declared) = unset.swap_remove(name) else { continue };
                        let quoted = parameters::in_own_quotes(&declared, value);
                        in_template.extend(quoted.map(|fault| fault.at(place(declared.name, "Type"))));
                        let value = Node::string(value);
                        let path = Path::of_keys(["Parameters", name, "AllowedValues"]);
                        in_template.extend(disallowed(&declared, &value).map(|fault| fault.at_key(path)));
                        inputs.parameters.insert(name.clone(), value);
                    }
                }
                ValueLayer::File(file) => {
                    let mut faults = if file.is_deployed { Vec::new() } else { file.in_another_case(template) };
                    inputs.keeps_previous.extend(file.keeps_previous.iter().map(|given| given.name.clone()));
                    for given in file.values.iter().rev() {
                        let Some(declared) = unset.swap_remove(&given.name) else { continue };
                        let quoted = parameters::in_own_quotes(&declared, &given.value)
                            .filter(|_| !file.is_from_samconfig && !file.is_deployed && !given.is_list);
                        faults.extend(quoted.or_else(|| unfit(&declared, given)).map(|fault| (given.node, fault)));
                        inputs.parameters.insert(given.name.clone(), Node::string(&given.value));
                    }
                    in_files = file.messages(faults.into_iter().rev()).and(in_files);
                }
            }
        }
        inputs.keeps_previous.retain(|name| unset.swap_remove(name).is_some());
        for declared in
            template.parameters().filter(|declared| self.checks_defaults && unset.contains_key(declared.name))
        {
            let fault = declared.default_value().and_then(|value| disallowed(&declared, value));
            in_template.extend(fault.map(|fault| fault.at(place(declared.name, "Default"))));
        }
        // A `ResolvedValue` holds only for the name that it was read under, which another value may have replaced.
        for given in self.parameter_files().flat_map(|file| &file.values).rev() {
            let is_current = inputs.parameters.get(&given.name).and_then(Node::text) == Some(&given.value);
            if let Some(resolved) = given.resolved.as_ref().filter(|resolved| is_current && *resolved != MASK) {
                inputs.resolved.entry(given.name.clone()).or_insert_with(|| Node::string(resolved));
            }
        }
        template.messages(in_template).and(in_files).into_result().map(|_| inputs)
    }
}

pub(crate) fn declared_names(template: &InputFile) -> impl Iterator<Item = Text> {
    parameter::declared(template.root()).map(|declared| declared.name.clone())
}

/// Refuses what cannot be meant as files. A parameter's value that is taken for a file's name must not be shown as one.
pub(crate) fn check_paths(paths: &[&FilePath]) -> Result<(), Messages> {
    if paths.iter().filter(|path| is_dash(path)).count() > 1 {
        return Err(Messages::wrong_argument(
            "standard input can be read only once, and `-` is given twice",
            "name a file",
        ));
    }
    let is_value = |path: &&FilePath| {
        let text = path.to_string_lossy();
        let is_assignment = text.split_once('=').is_some_and(|(name, _)| !name.contains(['/', '\\']));
        (is_assignment || text.starts_with(['[', '{'])) && !path.exists()
    };
    if paths.iter().any(is_value) {
        let remedy = "give each value as `-p NAME=VALUE`; `--parameters` takes a file";
        return Err(Messages::wrong_argument(
            "an argument that must name a file looks like a parameter's value",
            remedy,
        ));
    }
    Ok(())
}

fn account(options: &DeploymentOptions) -> Result<Option<Text>, Messages> {
    let Some(account) = &options.account else { return Ok(None) };
    if account.len() != 12 || !account.bytes().all(|byte| byte.is_ascii_digit()) {
        let remedy = "give `--account` 12 digits, with any leading zeros and no dashes";
        return Err(Messages::wrong_argument(format!("`{}` is not an account ID", Shown(account)), remedy));
    }
    Ok(Some(account.into()))
}

/// Why a value from a file will not do for the parameter.
fn unfit(declared: &Declared, given: &GivenValue) -> Option<Diagnostic> {
    let name = Shown(declared.name);
    let (cause, remedy) = if given.is_masked && declared.is_secret {
        // A secret is never evaluated, so the mask can stand for it.
        return None;
    } else if given.is_masked {
        (format!("`{name}` has the mask of a NoEcho value, and is not NoEcho here"), "give its value with `-p`")
    } else if given.is_list && (declared.is_ssm || !declared.is_list) {
        (format!("`{name}` is given a list, but its `Type` takes one value"), "write the value as text, in quotes")
    } else {
        return disallowed(declared, &Node::string(&given.value));
    };
    Some(Diagnostic::new(Code::AMBIGUOUS_PARAMETER, cause).help(remedy))
}
