//! `Transform`: the macro's own entry, and AWS's.

use crate::aws::function::Function;
use crate::aws::inputs::Inputs;
use crate::aws::parameter::{self, ParameterInput};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Input};
use crate::tree::node::{Node, Text};
use crate::tree::path::Path;
use crate::tree::wording::{Shown, closest};

#[cfg(feature = "cli")]
pub(crate) const SAM: &str = "AWS::Serverless-2016-10-31";
#[cfg(feature = "cli")]
pub(crate) const LANGUAGE_EXTENSIONS: &str = "AWS::LanguageExtensions";
#[cfg(feature = "cli")]
pub(crate) const INCLUDE: &str = "AWS::Include";

/// The transform's parameters.
pub(crate) struct Settings {
    pub delimiter: Text,
    pub pin: bool,
    pub reads_ssm: bool,
}

impl Default for Settings {
    fn default() -> Self {
        // Stacks hold lists in this encoding, so the default can never change.
        Self { delimiter: ",".into(), pin: true, reads_ssm: false }
    }
}

fn entries(transform: &Node) -> &[Node] {
    transform.items().unwrap_or(std::slice::from_ref(transform))
}

fn name(entry: &Node) -> Option<&str> {
    entry.get("Name").unwrap_or(entry).as_str()
}

fn fault(cause: String) -> Diagnostic {
    Diagnostic::new(Code::BAD_SETTING, cause).at(Path::of_keys(["Transform"]))
}

/// Whether the value of `Transform` or `Fn::Transform` calls the macro.
pub(crate) fn calls(transform: &Node, macro_name: &str) -> bool {
    entries(transform).iter().any(|entry| name(entry) == Some(macro_name))
}

pub(crate) fn entry<'t>(root: &'t Node, macro_name: &str) -> Option<&'t Node> {
    entries(root.get("Transform")?).iter().find(|entry| name(entry) == Some(macro_name))
}

/// The value of `Transform` without the macro, if anything is left.
pub(crate) fn without_macro(transform: &Node, macro_name: &str) -> Option<Node> {
    if !calls(transform, macro_name) {
        return Some(transform.clone());
    }
    let others: Vec<_> = entries(transform).iter().filter(|entry| name(entry) != Some(macro_name)).cloned().collect();
    (!others.is_empty()).then(|| Node::list(others))
}

/// A `Transform` that CloudFormation would not run as it is meant, although the CLI expands the template.
pub(crate) fn warning(root: &Node, macro_name: &str) -> Option<Diagnostic> {
    let names = || entries(root.get("Transform").unwrap_or(&Node::NULL)).iter().filter_map(name);
    let shown = Shown(macro_name);
    let warning = if entry(root, macro_name).is_some() {
        let early = names().take_while(|name| *name != macro_name).find(|name| name.starts_with("AWS::"))?;
        let cause = format!("`{}` would run before the macro, and cannot read its syntax", Shown(early));
        Diagnostic::new(Code::MACRO_RUNS_LATE, cause).help(format!("put `{shown}` first"))
    } else {
        let typed = closest(macro_name, names())?;
        let cause = format!("`{}` is not this macro, so it stays in `Transform`", Shown(typed));
        Diagnostic::new(Code::MACRO_MISSPELT, cause).meaning(typed, macro_name).wanting(Input::MacroName)
    };
    Some(warning.at(Path::of_keys(["Transform"])))
}

/// The transform's `Parameters` as CloudFormation sends them, which is with `Ref` resolved.
pub(crate) fn parameters(root: &Node, inputs: &Inputs) -> Result<Option<Node>, Diagnostic> {
    if let Some(sent) = &inputs.transform_parameters {
        return Ok(Some(sent.clone()));
    }
    let Some(written) = entry(root, &inputs.macro_name).and_then(|entry| entry.get("Parameters")) else {
        return Ok(None);
    };
    let Some(fields) = written.fields() else { return Ok(Some(written.clone())) };
    let resolved = fields.iter().map(|(key, value)| Ok((key.clone(), resolve(value, root, inputs)?)));
    Ok(Some(Node::object(resolved.collect::<Result<Vec<_>, Diagnostic>>()?)))
}

fn resolve(value: &Node, root: &Node, inputs: &Inputs) -> Result<Node, Diagnostic> {
    let Some((Function::Ref, Node::String(name, _))) = Function::called_by(value) else { return Ok(value.clone()) };
    let declared = parameter::declared(root).find(|declared| declared.name == name);
    match declared.as_ref().map(|declared| declared.input(inputs)) {
        Some(ParameterInput::Known(value)) => Ok(value.clone()),
        Some(ParameterInput::Unknown) => {
            let missing = fault(format!("the parameter `{}` has no value", Shown(name)));
            Err(Diagnostic { code: Code::NOT_GIVEN, ..missing }.wanting(Input::Parameter(name.clone())))
        }
        Some(ParameterInput::Secret | ParameterInput::FromSsm) | None => {
            Err(fault(format!("`{}` must be a parameter that is neither NoEcho nor from SSM", Shown(name))))
        }
    }
}

pub(crate) fn settings(root: &Node, inputs: &Inputs) -> Result<Settings, Diagnostic> {
    let mut settings = Settings::default();
    let given = parameters(root, inputs)?.unwrap_or(Node::NULL);
    if given != Node::NULL && given.fields().is_none() {
        return Err(fault("the macro's `Parameters` must be an object, such as `{Pin: false}`".into()));
    }
    for (key, value) in given.fields().unwrap_or_default() {
        match (key.as_str(), value.text()) {
            ("Delimiter", Some(text)) if !text.is_empty() => settings.delimiter = text.into(),
            ("Delimiter", _) => return Err(fault("the macro's `Delimiter` must be text, and not empty".into())),
            ("Pin", text) => settings.pin = flag(key, text)?,
            ("ReadSsm", text) => settings.reads_ssm = flag(key, text)?,
            _ => {
                let unknown = fault(format!("the macro has no parameter `{}`", Shown(key)));
                return Err(unknown.choosing(key, "parameters", &["Delimiter", "Pin", "ReadSsm"]));
            }
        }
    }
    Ok(Settings { pin: inputs.pin.unwrap_or(settings.pin), ..settings })
}

fn flag(name: &str, text: Option<&str>) -> Result<bool, Diagnostic> {
    let truth = text.and_then(|text| text.to_ascii_lowercase().parse().ok());
    truth.ok_or_else(|| fault(format!("the macro's `{name}` must be `true` or `false`")))
}
