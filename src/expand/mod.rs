//! The core: a template and its inputs in, plain CloudFormation out.

use crate::diagnostic::Diagnostic;
use crate::inputs::Inputs;
use crate::node::Text;
use crate::template::Template;

/// The result of [`expand`].
#[derive(Debug)]
pub struct Expansion {
    pub(crate) template: Template,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) fixed: Fixed,
}

/// The inputs that the expansion depends on.
#[derive(Debug, Default)]
pub(crate) struct Fixed {
    /// In order of name.
    pub parameters: Vec<FixedParameter>,
    pub region: bool,
    pub account: bool,
    /// The output has `Rules` that hold the parameters to their values.
    pub pinned: bool,
}

#[derive(Debug)]
pub(crate) struct FixedParameter {
    pub name: Text,
    pub took_default: bool,
}

impl Expansion {
    pub fn template(&self) -> &Template {
        &self.template
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The parameters that were evaluated. A change to one takes effect only if the template is expanded again.
    pub fn fixed_parameters(&self) -> impl Iterator<Item = &str> {
        self.fixed.parameters.iter().map(|parameter| parameter.name.as_str())
    }
}

/// Rewrites a template as plain CloudFormation.
///
/// # Errors
/// Every independent error that was found, followed by the warnings.
pub fn expand(template: &Template, _inputs: &Inputs) -> Result<Expansion, Vec<Diagnostic>> {
    Ok(Expansion { template: template.clone(), warnings: Vec::new(), fixed: Fixed::default() })
}

/// Like [`expand`], but every known value is also computed, and each known entry of `Conditions` is a boolean.
#[cfg(feature = "cli")]
pub(crate) fn evaluate(template: &Template, inputs: &Inputs) -> Result<Expansion, Vec<Diagnostic>> {
    expand(template, inputs)
}
