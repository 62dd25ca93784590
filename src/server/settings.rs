//! The editor's settings, which stand for the CLI's flags.

use std::path::Path;

use serde_json::Value as Json;

use crate::project::deployment::DeploymentOptions;
use crate::tree::wording::Shown;

pub(super) struct ServerSettings {
    pub options: DeploymentOptions,
    pub runs_cfn_lint: bool,
}

/// Editors send null, or an empty text, list or object, for a setting that is not set. Lua has one form for the last two.
fn is_unset(value: &Json) -> bool {
    value.is_null()
        || value == ""
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_object().is_some_and(|all| all.is_empty())
}

/// A value as `-p` would be given it.
fn flag_text(value: &Json) -> Option<String> {
    match value {
        Json::String(text) => Some(text.clone()),
        Json::Number(_) | Json::Bool(_) => Some(value.to_string()),
        Json::Array(items) => Some(items.iter().map(flag_text).collect::<Option<Vec<_>>>()?.join(",")),
        Json::Null | Json::Object(_) => None,
    }
}

impl ServerSettings {
    /// The error shows no value, since any may be a secret.
    pub fn read(settings: &Json, root: &Path) -> Result<Self, String> {
        let get = |name: &str| settings.get(name).filter(|value| !is_unset(value));
        let wrong = |name: &str, form: &str| format!("the setting `{}` must be {form}", Shown(name));
        let text = |name: &str| {
            get(name).map(|value| value.as_str().map(String::from).ok_or_else(|| wrong(name, "text"))).transpose()
        };
        let assignments = |name: &str| {
            let assignment = |(name, value): (&String, &Json)| Some(format!("{name}={}", flag_text(value)?));
            let all = get(name).map_or(Some(Vec::new()), |all| all.as_object()?.iter().map(assignment).collect());
            all.ok_or_else(|| wrong(name, "an object of names and values"))
        };
        let path = |file: &str| crate::project::files::without_detours(&root.join(file));
        let files = get("parameterFiles")
            .map_or(Some(Vec::new()), |all| all.as_array()?.iter().map(|file| file.as_str().map(path)).collect());
        let options = DeploymentOptions {
            assignments: assignments("parameters")?,
            parameter_files: files.ok_or_else(|| wrong("parameterFiles", "a list of paths"))?,
            environment_files: Vec::from_iter(text("environment")?.as_deref().map(path)),
            config_envs: Vec::from_iter(text("configEnv")?),
            resolved: assignments("resolved")?,
            region: text("region")?,
            account: text("account")?,
            macro_name: text("macroName")?,
            ..DeploymentOptions::default()
        };
        let runs_cfn_lint =
            get("cfnLint").map_or(Some(true), Json::as_bool).ok_or_else(|| wrong("cfnLint", "true or false"))?;
        Ok(Self { options, runs_cfn_lint })
    }
}
