//! The editor's settings, which stand for the CLI's flags.

use std::path::Path;

use serde_json::Value as Json;

use crate::project::deployment::DeploymentOptions;
use crate::tree::wording::{Shown, closest};

const NAMES: [&str; 9] = [
    "parameters",
    "parameterFiles",
    "environment",
    "configEnv",
    "resolved",
    "region",
    "account",
    "macroName",
    "cfnLint",
];
/// VS Code acts on these itself, and sends them with the rest.
const EDITOR_NAMES: [&str; 2] = ["path", "trace"];
pub(super) const SECTION: &str = "cfnLists";

fn names(object: &Json) -> impl Iterator<Item = &str> {
    object.as_object().into_iter().flat_map(|all| all.keys()).map(String::as_str)
}

/// A message for each name in our section that is no setting.
pub(super) fn unknown_names(section: &Json) -> impl Iterator<Item = String> {
    names(section).filter(|name| !NAMES.contains(name) && !EDITOR_NAMES.contains(name)).map(|name| {
        let remedy = match closest(name, NAMES) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("the settings are `{}`", NAMES.join("`, `")),
        };
        format!("there is no setting `{}`, so it is ignored; {remedy}", Shown(name))
    })
}

/// The message for a section that is ours in another spelling. An editor may send those of other programs too.
pub(super) fn misspelt_section(all: &Json) -> Option<String> {
    let name = names(all).find(|name| name.replace(['-', '_'], "").eq_ignore_ascii_case(SECTION))?;
    Some(format!("the settings under `{}` are ignored; put them under `{SECTION}`", Shown(name)))
}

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
