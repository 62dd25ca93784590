use crate::diagnostic::Diagnostic;
use crate::node::{Node, Text};
use crate::{source, write};

/// A CloudFormation template, before or after expansion. It keeps the order of keys and the spelling of numbers.
#[derive(Clone, Debug)]
pub struct Template {
    pub(crate) root: Node,
    /// Keys that YAML had as bare digits with a leading 0: to keys what [`Node::ZeroPadded`] is to values.
    pub(crate) zero_padded_keys: foldhash::HashSet<Text>,
}

impl Template {
    pub(crate) fn new(root: Node) -> Self {
        Self { root, zero_padded_keys: foldhash::HashSet::default() }
    }

    /// Reads a template from JSON.
    ///
    /// # Errors
    /// If the text is not JSON, has a key twice in one object, or passes a limit on size or nesting.
    pub fn from_json(text: &str) -> Result<Self, Diagnostic> {
        source::json::read(text).map(Self::new)
    }

    /// The template as JSON, with no white space.
    pub fn to_json(&self) -> String {
        write::json::compact(&self.root)
    }

    /// Reads a template from YAML 1.1. Short tags become functions, and aliases and merge keys are resolved.
    ///
    /// # Errors
    /// If the text is not one YAML document, has a key twice in one object, has a bare number that tools disagree on
    /// (`0x1F`, `22:22`), or passes a limit on size or nesting.
    #[cfg(feature = "cli")]
    pub fn from_yaml(text: &str) -> Result<Self, Diagnostic> {
        source::yaml::read(text).map(|document| document.template)
    }

    /// The template as YAML, with short tags. It means the same under YAML 1.1 and 1.2.
    #[cfg(feature = "cli")]
    pub fn to_yaml(&self) -> String {
        write::yaml::document(&self.root)
    }
}
