//! Which file a nested stack deploys.

use std::path::Path as FilePath;

use crate::aws::function::Function;
use crate::aws::resource_type::NESTED_STACKS;
use crate::aws::tokens::{Token, tokens};
use crate::project::files::Unread;
use crate::project::{NestedFile, Project};
use crate::tree::node::{Node, Text};
use crate::tree::walk::one_or_many;

/// The properties that say where a nested stack's template is.
pub(crate) const LOCATION_PROPERTIES: [&str; 2] = ["TemplateURL", "Location"];

/// What a `TemplateURL` or `Location` says of its file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ChildLocation {
    /// From the parent's folder.
    Path(Text),
    /// The path that follows a computed prefix, as in `${Base}/stacks/data.yaml`.
    Ending(Text),
    /// A URL that is written out, or an application of the Serverless Application Repository.
    Remote,
    Computed,
}

impl ChildLocation {
    pub(crate) fn of_text(text: &str) -> Self {
        if text.contains("://") { Self::Remote } else { Self::Path(text.into()) }
    }

    /// `tail` is the text after the last part that is computed.
    pub(crate) fn of_tail(tail: &str) -> Self {
        let is_host = |start: &str| start.starts_with('.') || start.contains("amazonaws.com");
        let path = tail.split_once('/').filter(|(start, _)| is_host(start)).map_or(tail, |(_, path)| path);
        let path = path.trim_start_matches('/');
        if path.is_empty() { Self::Computed } else { Self::Ending(path.into()) }
    }

    /// Each location that `resource` may have, in either branch of a `Fn::If`. None if it is no nested stack.
    pub(crate) fn all_of(resource: &Node) -> Vec<Self> {
        let is_stack = resource.get("Type").and_then(Node::as_str).is_some_and(|name| NESTED_STACKS.contains(&name));
        let properties = resource.get("Properties").filter(|_| is_stack);
        let written = LOCATION_PROPERTIES.into_iter().find_map(|name| properties?.get(name));
        written.map(Self::choices).unwrap_or_default()
    }

    fn choices(written: &Node) -> Vec<Self> {
        if let Some([_, branches @ ..]) = Function::If.argument_in(written).and_then(Node::items) {
            return branches.iter().flat_map(Self::choices).collect();
        }
        vec![match (written.as_function(), written.as_str()) {
            (None, text) => text.map_or(Self::Remote, Self::of_text),
            _ => match literal_end(written) {
                (text, true) => Self::of_text(&text),
                (tail, false) => Self::of_tail(&tail),
            },
        }]
    }

    /// The paths, from the folder of `parent`, that it may stand for.
    pub(crate) fn candidates(&self, project: &Project, parent: &FilePath) -> Vec<String> {
        match self {
            Self::Path(path) => vec![path.to_string()],
            Self::Ending(ending) => project.locations_ending_in(parent, ending),
            Self::Remote | Self::Computed => Vec::new(),
        }
    }
}

/// The file of the nested stack `resource`, in the template at `parent`, if it names exactly one.
pub(crate) fn child(project: &Project, parent: &FilePath, resource: &Node) -> Option<Result<NestedFile, Unread>> {
    let [location] = &ChildLocation::all_of(resource)[..] else { return None };
    let [path] = &location.candidates(project, parent)[..] else { return None };
    Some(project.nested(parent, path))
}

/// The text that a value is written to end in, and whether that is all of it.
fn literal_end(written: &Node) -> (String, bool) {
    let parts: Vec<(String, bool)> = match (Function::called_by(written), written.text()) {
        (_, Some(text)) => return (text.into(), true),
        (Some((Function::Sub, argument)), _) => {
            let Some(text) = one_or_many(argument).first().and_then(Node::as_str) else { return Default::default() };
            let part = |token| match token {
                Token::Text(text) | Token::Unclosed(text) => (text.into(), true),
                Token::Escape => ("${".into(), true),
                Token::Hole(_) => Default::default(),
            };
            tokens(text).map(part).collect()
        }
        (Some((Function::Join, argument)), _) => match argument.items() {
            Some([delimiter, Node::List(items, _)]) => {
                items.iter().flat_map(|item| [delimiter, item]).skip(1).map(literal_end).collect()
            }
            _ => return Default::default(),
        },
        _ => return Default::default(),
    };
    let last_computed = parts.iter().rposition(|(_, is_whole)| !is_whole);
    (parts[last_computed.unwrap_or(0)..].iter().map(|(text, _)| text.as_str()).collect(), last_computed.is_none())
}
