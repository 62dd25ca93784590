//! Text of either format.

use super::{json, yaml};
use crate::diagnostic::Diagnostic;
use crate::template::Template;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Yaml,
    Json,
}

#[derive(Debug)]
pub(crate) struct Document {
    pub template: Template,
    pub format: Format,
    pub warnings: Vec<Diagnostic>,
}

/// Reads YAML or JSON, whichever the text is.
pub(crate) fn read(text: &str) -> Result<Document, Diagnostic> {
    if !text.trim_ascii_start().starts_with(['{', '[']) {
        return yaml::read(text);
    }
    match json::read(text) {
        Ok(root) => Ok(Document { template: Template::new(root), format: Format::Json, warnings: Vec::new() }),
        Err(error) if is_flow_yaml(text, &error) => yaml::read(text),
        Err(error) => Err(error),
    }
}

/// Much broken JSON is YAML that means something else, such as `{"a": tru}`. So YAML needs a sign that it was meant:
/// it starts without double quotes, or JSON stopped at a tag, an anchor, a comment or a single quote.
fn is_flow_yaml(text: &str, error: &Diagnostic) -> bool {
    let first_word = text.trim_start_matches(|c: char| c.is_ascii_whitespace() || "{}[],".contains(c));
    let unread = error.span.as_ref().map_or("", |span| &text[span.start..]);
    first_word.starts_with(|c| c != '"' && c != '/') || unread.starts_with(['!', '&', '#', '\''])
}
