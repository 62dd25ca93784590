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

/// Text that starts with one of these goes on with the name before it.
const NAME_JOINERS: [char; 3] = ['.', '-', '_'];

/// What a `TemplateURL` or `Location` says of its file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ChildLocation {
    /// From the parent's folder.
    Path(Text),
    /// The path that follows a computed prefix, as in `${Base}/stacks/data.yaml`.
    Ending(Text),
    /// The texts around the last computed part, where that lies inside a name, as in `stacks/${Stage}.yaml`.
    Pattern(Text, Text),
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
        let path = without_host(tail).trim_start_matches('/');
        if path.is_empty() { Self::Computed } else { Self::Ending(path.into()) }
    }

    /// Each location that `resource` may have, in either branch of a `Fn::If`. None if it is no nested stack.
    pub(crate) fn all_of(resource: &Node) -> Vec<Self> {
        let is_stack = resource.get("Type").and_then(Node::as_str).is_some_and(|name| NESTED_STACKS.contains(&name));
        let properties = resource.get("Properties").filter(|_| is_stack).into_iter().flat_map(branches);
        let written = properties.filter_map(|given| LOCATION_PROPERTIES.into_iter().find_map(|name| given.get(name)));
        written.flat_map(branches).map(Self::of_written).collect()
    }

    fn of_written(written: &Node) -> Self {
        if written.as_function().is_none() {
            return written.as_str().map_or(Self::Remote, Self::of_text);
        }
        match &literal_pieces(written)[..] {
            [whole] => Self::of_text(whole),
            [.., before, tail] if without_host(tail) == tail && tail.starts_with(NAME_JOINERS) => {
                // The folders further up may be those of a bucket.
                let start = without_host(before).rmatch_indices('/').nth(1).map_or(0, |(slash, _)| slash);
                Self::Pattern(without_host(before)[start..].trim_start_matches(['.', '/']).into(), tail.into())
            }
            pieces => Self::of_tail(pieces.last().map_or("", String::as_str)),
        }
    }

    /// The paths, from the folder of `parent`, that it may stand for.
    pub(crate) fn candidates(&self, project: &Project, parent: &FilePath) -> Vec<String> {
        match self {
            Self::Path(path) => vec![path.to_string()],
            Self::Ending(ending) => project.locations_ending_in(parent, ending),
            Self::Pattern(before, tail) => project
                .locations_where(parent, |path| {
                    path.strip_suffix(tail.as_str()).is_some_and(|rest| rest.contains(&**before))
                })
                .unwrap_or_default(),
            Self::Remote | Self::Computed => Vec::new(),
        }
    }
}

/// The file of the nested stack `resource`, in the template at `parent`, if it names exactly one.
pub(crate) fn child(project: &Project, parent: &FilePath, resource: &Node) -> Option<Result<NestedFile, Unread>> {
    let [location @ (ChildLocation::Path(_) | ChildLocation::Ending(_))] = &ChildLocation::all_of(resource)[..] else {
        return None;
    };
    let [path] = &location.candidates(project, parent)[..] else { return None };
    Some(project.nested(parent, path))
}

/// What `written` may be, where it is a `Fn::If`, and otherwise itself.
fn branches(written: &Node) -> Vec<&Node> {
    match Function::If.argument_in(written).and_then(Node::items) {
        Some([_, choices @ ..]) => choices.iter().flat_map(branches).collect(),
        _ => vec![written],
    }
}

/// What follows a host or a bucket, if `text` starts with one, or with the rest of one whose start is computed.
fn without_host(text: &str) -> &str {
    let is_host = |start: &str| start.starts_with(NAME_JOINERS) || start.contains("amazonaws.com");
    text.split_once('/').filter(|(start, _)| is_host(start)).map_or(text, |(_, path)| path)
}

/// The texts of a value, between each two of which stands a part that is computed.
fn literal_pieces(written: &Node) -> Vec<String> {
    let computed = || vec![String::new(); 2];
    let parts: Vec<Vec<String>> = match (Function::called_by(written), written.text()) {
        (_, Some(text)) => return vec![text.into()],
        (Some((Function::Sub, argument)), _) => {
            let Some(text) = one_or_many(argument).first().and_then(Node::as_str) else { return computed() };
            let part = |token| match token {
                Token::Text(text) | Token::Unclosed(text) => vec![text.into()],
                Token::Escape => vec!["${".into()],
                Token::Hole(_) => computed(),
            };
            tokens(text).map(part).collect()
        }
        (Some((Function::Join, argument)), _) => match argument.items() {
            Some([delimiter, Node::List(items, _)]) => {
                items.iter().flat_map(|item| [delimiter, item]).skip(1).map(literal_pieces).collect()
            }
            _ => return computed(),
        },
        _ => return computed(),
    };
    let mut pieces = vec![String::new()];
    for mut part in parts.into_iter().map(Vec::into_iter) {
        if let Some((last, first)) = pieces.last_mut().zip(part.next()) {
            last.push_str(&first);
        }
        pieces.extend(part);
    }
    pieces
}
