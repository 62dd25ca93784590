//! What a template declares about its parameters, and how their values are read.

use crate::aws::inputs::{Inputs, Withheld};
use crate::tree::node::{Node, Text};

const SSM_VALUE: &str = "AWS::SSM::Parameter::Value<";

pub(crate) struct Declared<'t> {
    pub name: &'t Text,
    pub node: &'t Node,
    pub is_list: bool,
    pub is_secret: bool,
    /// The value given is the name of an SSM parameter, not what `Ref` yields.
    pub is_ssm: bool,
    default: Option<&'t Node>,
}

/// What is known of a parameter's value in one deployment.
#[derive(Clone, Copy)]
pub(crate) enum ParameterInput<'v> {
    /// It was given, or is the `Default`.
    Known(&'v Node),
    /// CloudFormation reads it from SSM. [`Declared::resolved`] may say what it found.
    FromSsm,
    Unknown,
    Secret,
}

impl<'t> Declared<'t> {
    pub(crate) fn input<'i>(&'i self, inputs: &'i Inputs) -> ParameterInput<'i> {
        match inputs.withheld.get(self.name) {
            Some(Withheld::Secret) => ParameterInput::Secret,
            _ if self.is_secret => ParameterInput::Secret,
            _ if self.is_ssm => ParameterInput::FromSsm,
            _ => self.value(inputs).map_or(ParameterInput::Unknown, ParameterInput::Known),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn default_value(&self) -> Option<&'t Node> {
        self.default
    }

    /// The value that was given, or else the `Default`. It may be a secret or the name of an SSM parameter, so
    /// whoever computes with a value asks [`Self::input`].
    pub(crate) fn value<'i>(&'i self, inputs: &'i Inputs) -> Option<&'i Node> {
        let is_unknown = inputs.withheld.get(self.name) == Some(&Withheld::Unknown);
        let default = || self.default.filter(|_| !inputs.keeps_previous.contains(self.name));
        inputs.parameters.get(self.name).or_else(default).filter(|_| !is_unknown)
    }

    /// For a parameter of an SSM type: what CloudFormation is taken to have read for it.
    pub(crate) fn resolved<'i>(&self, inputs: &'i Inputs) -> Option<&'i Node> {
        if inputs.is_from_cloudformation { &inputs.parameters } else { &inputs.resolved }.get(self.name)
    }

    /// Whether the value arrived as a number with a point or an exponent, which CloudFormation may spell otherwise.
    pub(crate) fn has_lost_spelling(&self, inputs: &Inputs) -> bool {
        let is_fraction = |node: &Node| matches!(node, Node::Number(digits, _) if digits.contains(['.', 'e', 'E']));
        let value = if self.is_ssm { self.resolved(inputs) } else { self.value(inputs) };
        value.is_some_and(|value| value.items().unwrap_or(std::slice::from_ref(value)).iter().any(is_fraction))
    }

    /// Whether `value` may be the name of the SSM parameter. Nobody has confirmed which of the two a macro is sent.
    pub(crate) fn may_be_ssm_name(&self, value: &Node) -> bool {
        let items = if self.is_list { list_items(value) } else { value.text().map(|text| vec![text.trim().into()]) };
        let Some([only]) = items.as_deref() else { return false };
        let is_ssm_arn = only.starts_with("arn:") && only.split(':').nth(2) == Some("ssm");
        only.starts_with('/') || is_ssm_arn || self.default.and_then(Node::text).map(str::trim) == Some(only)
    }
}

fn declared_type(declaration: &Node) -> &str {
    declaration.get("Type").and_then(Node::as_str).unwrap_or_default().trim()
}

/// Whether CloudFormation reads the parameter's value from SSM.
pub(crate) fn is_ssm(declaration: &Node) -> bool {
    declared_type(declaration).starts_with(SSM_VALUE)
}

pub(crate) fn declared(root: &Node) -> impl Iterator<Item = Declared<'_>> {
    let entries = root.get("Parameters").and_then(Node::fields).unwrap_or_default();
    entries.iter().map(|(name, node)| {
        let declared_type = declared_type(node);
        let value_type = declared_type.strip_prefix(SSM_VALUE).unwrap_or(declared_type);
        // Whatever does not plainly say "false" is kept secret.
        let is_secret =
            node.get("NoEcho").is_some_and(|flag| !flag.text().is_some_and(|text| text.eq_ignore_ascii_case("false")));
        Declared {
            name,
            node,
            is_list: value_type.starts_with("List<") || value_type.starts_with("CommaDelimitedList"),
            is_secret,
            default: node.get("Default"),
            is_ssm: is_ssm(node),
        }
    })
}

/// The items of a list parameter as `Ref` gives them, so a blank value is `[""]`.
pub(crate) fn list_items(value: &Node) -> Option<Vec<Text>> {
    match value.items() {
        Some([]) => Some(vec![Text::new()]),
        Some(items) => items.iter().map(|item| item.text().map(|text| text.trim().into())).collect(),
        None => Some(value.text()?.split(',').map(|item| item.trim().into()).collect()),
    }
}
