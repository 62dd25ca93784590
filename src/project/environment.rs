//! From the flags to the deployments that they describe, one for each environment.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::Project;
use super::deployment::{DeploymentOptions, check_paths};
use super::files::Unread;
use super::input::{file_name, is_dash};
use super::messages::Messages;
use super::parameters;
use crate::tree::limits::cli::MAX_ENVIRONMENTS;
use crate::tree::wording::Shown;

impl DeploymentOptions {
    /// The environment that a single deployment reads from a samconfig.
    pub fn config_env(&self) -> Option<&str> {
        self.config_envs.first().map(String::as_str)
    }

    pub(super) fn check_paths(&self, templates: &[&Path]) -> Result<(), Messages> {
        let files = self.parameter_files.iter().chain(&self.environment_files).map(PathBuf::as_path);
        check_paths(&Vec::from_iter(files.chain(templates.iter().copied())))
    }

    /// The single deployments, of which there is at least one. Each has its environment's file last in
    /// `parameter_files`. A samconfig gives the environments that it has in any of `projects`, so that one which an
    /// edit removes is not overlooked.
    pub fn each(&self, projects: &[&Project]) -> Result<Vec<Self>, Messages> {
        self.check_paths(&[])?;
        let asked: IndexSet<_> = self.config_envs.iter().cloned().collect();
        let files: IndexSet<_> = self.environment_files.iter().collect();
        let own = files.iter().map(|path| environments(path, projects)).collect::<Result<Vec<_>, _>>()?;
        let mut shares_samconfig = false;
        for path in self.parameter_files.iter().filter(|_| !asked.is_empty()) {
            shares_samconfig |= environments(path, projects)?.is_some();
        }
        let samconfigs = own.iter().flatten().count();
        if !asked.is_empty() && !shares_samconfig && samconfigs == 0 {
            let remedy = "add `--parameters samconfig.toml`";
            return Err(Messages::wrong_argument("`--config-env` is given with no samconfig", remedy));
        }

        let mut all = Vec::new();
        let mut add = |file: Option<&PathBuf>, config_env: Option<&String>, name: Option<String>| {
            let parameter_files = self.parameter_files.iter().chain(file).cloned().collect();
            let config_envs = config_env.into_iter().cloned().collect();
            all.push(Self { parameter_files, environment_files: Vec::new(), config_envs, name, ..self.clone() });
        };
        for (path, own) in files.iter().copied().zip(&own) {
            let file = file_name(path);
            let names = match own {
                Some(own) if asked.is_empty() => own,
                None if !shares_samconfig || asked.len() == 1 => {
                    add(Some(path), asked.first(), Some(file));
                    continue;
                }
                _ => &asked,
            };
            // With no environment at all there would be no verdict, which must not be taken for a pass.
            if names.is_empty() {
                let cause = format!("`{}` has no environment that deploys", Shown(&file));
                let remedy = "give it a table such as `[prod.deploy.parameters]`";
                return Err(Messages::wrong_argument(cause, remedy));
            }
            for name in names.iter().take(MAX_ENVIRONMENTS + 1) {
                let is_enough = own.is_some() && samconfigs == 1;
                add(Some(path), Some(name), Some(if is_enough { name.clone() } else { format!("{name} ({file})") }));
            }
        }
        if files.is_empty() && asked.len() > 1 {
            asked.iter().for_each(|name| add(None, Some(name), Some(name.clone())));
        } else if files.is_empty() {
            add(None, asked.first(), None);
        }
        if all.len() > MAX_ENVIRONMENTS {
            let cause = format!("there are more environments than the limit of {MAX_ENVIRONMENTS}");
            return Err(Messages::wrong_argument(cause, "choose some with `--config-env`, or give fewer files"));
        }
        Ok(all)
    }

    /// Whether the project lacks this parameter file or, if it is a samconfig, this deployment's environment in it.
    pub fn is_missing_in(&self, project: &Project, path: &Path) -> bool {
        match project.try_read(path) {
            Ok(bytes) => parameters::lacks_environment(path, &bytes, self.config_env()),
            Err(why) => why == Unread::Absent,
        }
    }
}

/// The names of the file's environments, if it is a samconfig. One project that can read it is enough: whoever loads
/// the values of the others will report why they cannot.
fn environments(path: &Path, projects: &[&Project]) -> Result<Option<IndexSet<String>>, Messages> {
    let projects = projects.iter().take(if is_dash(path) { 1 } else { usize::MAX });
    let mut read = projects.map(|project| parameters::environments(path, &project.read(path)?));
    let first = read.next().unwrap_or(Ok(None));
    read.flatten().fold(first, |found, more| {
        Ok([found.ok().flatten(), more].into_iter().flatten().reduce(|all, more| &all | &more))
    })
}
