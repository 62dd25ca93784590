//! Keeping a template's local paths right when it is read from another folder.
//!
//! A *way* is the relative path from that folder to the one where the paths start. It is empty if the two are the same.

use super::entry::{entries, type_of};
use super::function::Function;
use super::sam::FUNCTION;
use super::uploads::as_local;
use crate::tree::node::{Node, Text};
use crate::tree::path::Path;
use crate::tree::walk::{below, contains, fields, one_or_many};

/// The relative `path`, behind a way.
pub(crate) fn joined(way: &str, path: &str) -> Text {
    let mut names: Vec<_> = way.split('/').filter(|name| !name.is_empty()).collect();
    let mut rest = path.split('/').filter(|name| !["", "."].contains(name)).peekable();
    while names.last().is_some_and(|name| *name != "..") && rest.next_if_eq(&"..").is_some() {
        names.pop();
    }
    names.extend(rest);
    if names.is_empty() { ".".into() } else { names.join("/").into() }
}

/// The value at a place for a path, with the way before it if it is a relative one. Nothing if it is computed so that
/// this cannot be told.
pub(crate) fn moved(value: &Node, way: &str) -> Option<Node> {
    let Some((function, argument)) = value.as_function() else {
        let is_absolute = |path: &str| path.starts_with(['/', '\\']) || path.get(1..2) == Some(":");
        let path = as_local(value).filter(|path| !is_absolute(path));
        return Some(path.map_or_else(|| value.clone(), |path| Node::string(joined(way, path)).with_id(value.id())));
    };
    let items = match (Function::named(function), one_or_many(argument)) {
        (Some(Function::Sub), [text, variables @ ..]) if text.as_str().is_some_and(|text| !text.starts_with("${")) => {
            [&[moved(text, &way.replace("${", "${!"))?], variables].concat()
        }
        (Some(Function::If), [test, then, otherwise]) => vec![test.clone(), moved(then, way)?, moved(otherwise, way)?],
        (Some(Function::Ref), [name]) if name.as_str() == Some("AWS::NoValue") => return Some(value.clone()),
        _ => return contains(value, &is_remote).then(|| value.clone()),
    };
    let new = if argument.items().is_some() { Node::list(items).with_id(argument.id()) } else { items[0].clone() };
    Some(value.with_children(|_| new.clone()))
}

fn is_remote(part: &Node) -> bool {
    part.as_str().is_some_and(|_| as_local(part).is_none())
        || ["Bucket", "S3Bucket", "ZipFile"].iter().any(|key| part.get(key).is_some())
}

/// SAM takes the code of a function that names none from the template's own folder. This gives the `Properties` of
/// each such function with that folder as its `CodeUri`.
pub(crate) fn implied_code(root: &Node) -> Vec<(Path, Node)> {
    let has_code = |properties: &Node| {
        let is_code = |key: &str| ["CodeUri", "InlineCode", "ImageUri"].contains(&key) || key.starts_with("Fn::");
        fields(properties)
            .iter()
            .any(|(key, value)| is_code(key) || key == "Ref" || (key == "PackageType" && value.as_str() != Some("Zip")))
    };
    if root.get("Globals").and_then(|globals| globals.get("Function")).is_some_and(has_code) {
        return Vec::new();
    }
    let functions = entries(root, "Resources").into_iter().filter(|(_, resource)| type_of(resource) == FUNCTION);
    let with_code = |(path, function): (Path, &Node)| {
        let properties = function.get("Properties").filter(|properties| !has_code(properties))?;
        let all = properties.fields()?.iter().cloned().chain([("CodeUri".into(), Node::string("."))]);
        Some((below(&path, "Properties"), Node::object(all).with_id(properties.id())))
    };
    functions.filter_map(with_code).collect()
}
