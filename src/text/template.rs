//! The library's ways to read and write a whole template.

use super::{read, write};
use crate::tree::diagnostic::Diagnostic;
use crate::tree::template::Template;

impl Template {
    /// Reads a template from JSON.
    ///
    /// # Errors
    /// If the text is not JSON, has a key twice in one object, or passes a limit on size or nesting.
    pub fn from_json(text: &str) -> Result<Self, Diagnostic> {
        read::json::read(text).map(Self::read)
    }

    /// The template as JSON, with no white space.
    pub fn to_json(&self) -> String {
        write::json::compact_template(&self.root)
    }

    /// Reads a template from YAML 1.1. Short tags become functions, and aliases and merge keys are resolved.
    ///
    /// # Errors
    /// If the text is not one YAML document, has a key twice in one object, has a bare number that tools disagree on
    /// (`0x1F`, `22:22`), or passes a limit on size or nesting.
    #[cfg(feature = "cli")]
    pub fn from_yaml(text: &str) -> Result<Self, Diagnostic> {
        read::yaml::read(text, &mut super::source::occurrence::Occurrences::default(), &mut read::InputUsed::default())
    }

    /// The template as YAML, with short tags. It means the same under YAML 1.1 and 1.2.
    #[cfg(feature = "cli")]
    pub fn to_yaml(&self) -> String {
        write::yaml::document(&self.root)
    }
}
