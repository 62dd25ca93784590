//! Where a template may have the path of a local file, which `sam package` or `aws cloudformation package` uploads.

use std::sync::LazyLock;

use super::entry::{entries, type_of};
use super::function::Function;
use super::sam::{FUNCTION, LAYER, PLAIN_FUNCTION, PLAIN_LAYER, PREFIX};
use super::transform::INCLUDE;
use crate::tree::node::Node;
use crate::tree::path::Path;
use crate::tree::walk::{fields_at, follow, last_key, visit};

/// The one type of the table that is a key of the template's `Metadata`, and no resource.
const PUBLISHED_APPLICATION: &str = "AWS::ServerlessRepo::Application";

/// The folders, in the `Metadata` of a function or layer, from which `sam build` makes what gets uploaded.
const BUILT_FROM: [&str; 5] =
    ["DockerContext", "ContextPath", "ProjectRootDirectory", "WorkingDirectory", "aws:asset:path"];

/// The keys that lead from a resource of this type to each place for a path. A `*` is any key.
pub(crate) fn places(resource_type: &str) -> impl Iterator<Item = &'static [&'static str]> {
    static PLACES: LazyLock<Vec<(&str, Vec<&str>)>> = LazyLock::new(|| {
        let rows = include_str!("uploads.txt").lines().filter(|line| !line.starts_with('#'));
        let uploaded =
            rows.filter_map(|row| row.split_once(' ')).map(|(owner, keys)| (owner, keys.split('.').collect()));
        let built = [FUNCTION, PLAIN_FUNCTION, LAYER, PLAIN_LAYER].into_iter();
        uploaded.chain(built.flat_map(|owner| BUILT_FROM.map(|key| (owner, vec!["Metadata", key])))).collect()
    });
    PLACES.iter().filter(move |(owner, _)| *owner == resource_type).map(|(_, keys)| keys.as_slice())
}

/// The text of `node`, if it is a path and no URL.
pub(crate) fn as_local(node: &Node) -> Option<&str> {
    node.as_str().filter(|text| !text.contains("://") && !text.contains("{{resolve:"))
}

/// Every local path in a template, with its place.
pub(crate) fn local_paths(root: &Node) -> Vec<(Path, &str)> {
    values(root).into_iter().filter_map(|(path, node)| Some((path, as_local(node)?))).collect()
}

/// What the resources of a template or a module have at each place for a path.
pub(crate) fn values_in_resources(root: &Node) -> Vec<(Path, &Node)> {
    // Any other `ImageUri` is the name of an image.
    let is_archive = |image: &Node| {
        [".tar", ".tar.gz", ".tgz"].iter().any(|end| image.as_str().is_some_and(|uri| uri.ends_with(end)))
    };
    let mut found = Vec::new();
    for (path, resource) in entries(root, "Resources") {
        found.extend(places(type_of(resource)).flat_map(|keys| follow(resource, &path, keys)));
        let image: &[_] = match type_of(resource) {
            FUNCTION => &["Properties", "ImageUri"],
            PLAIN_FUNCTION => &["Properties", "Code", "ImageUri"],
            _ => continue,
        };
        found.extend(follow(resource, &path, image).into_iter().filter(|(_, image)| is_archive(image)));
    }
    found
}

/// What a template has at each place for a path.
pub(crate) fn values(root: &Node) -> Vec<(Path, &Node)> {
    let mut found = values_in_resources(root);
    for (kind, properties) in fields_at(root, "Globals") {
        let (path, resource_type) = (Path::of_keys(["Globals", kind]), format!("{PREFIX}{kind}"));
        let keys = places(&resource_type).filter_map(|keys| keys.strip_prefix(&["Properties"]));
        found.extend(keys.flat_map(|keys| follow(properties, &path, keys)));
    }
    for (path, application) in follow(root, &Path::default(), &["Metadata", PUBLISHED_APPLICATION]) {
        found.extend(places(PUBLISHED_APPLICATION).flat_map(|keys| follow(application, &path, keys)));
    }
    visit(root, &mut Path::default(), &mut |path, node| {
        if last_key(path) == Some(Function::Transform.name())
            && node.get("Name").and_then(Node::as_str) == Some(INCLUDE)
        {
            found.extend(follow(node, path, &["Parameters", "Location"]));
        }
    });
    found
}
