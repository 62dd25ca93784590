//! What must stay as it is written, because a person or another tool reads it before the macro has run.

use foldhash::HashSet;

use super::text::{Draft, descendants, values};
use crate::aws::function::opener;
use crate::aws::pin;
use crate::aws::resource_type::is_serverless;
use crate::aws::transform::{self, SAM};
use crate::check::sam::build;
use crate::syntax::Section;
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::walk::fields_at;

/// The attributes that say what a resource is and what becomes of its data. An instance of a module says that, and
/// gives a linter's metadata, in the last two.
const STATED_ATTRIBUTES: [&str; 5] = ["Type", "DeletionPolicy", "UpdateReplacePolicy", "LogicalIds", "Overrides"];
/// Any other metadata is for a linter or some such tool.
const DEPLOYED_METADATA: [&str; 2] = ["AWS::CloudFormation::Init", "AWS::CloudFormation::Authentication"];

/// The SAM CLI follows these to a layer's code or to a local image. It does not fail on our syntax there, but skips it.
const ALSO_READ: [&[&str]; 2] = [&["Properties", "Layers"], &["Properties", "ImageUri"]];
/// With such metadata a resource is built under its logical ID: as a target in a makefile, or as an image's name.
const BUILT_BY_ID: [&str; 3] = ["BuildMethod", "Dockerfile", "DockerContext"];
/// `sam build` checks the types of a serverless resource's properties, and takes no function for some, such as
/// `AutoPublishAliasAllProperties`. These it lets through.
const OPEN_TO_SAM: [&str; 17] = [
    "Description",
    "Environment",
    "Events",
    "FunctionName",
    "Handler",
    "KmsKeyArn",
    "MemorySize",
    "Name",
    "Parameters",
    "PermissionsBoundary",
    "Policies",
    "ReservedConcurrentExecutions",
    "Role",
    "TableName",
    "Tags",
    "Timeout",
    "VpcConfig",
];

pub(super) struct ReservedPlaces {
    /// Nothing in these may come from an item or a local.
    pub protected: HashSet<NodeId>,
    /// These must be found in their places, although parts of them may vary.
    pub immovable: HashSet<NodeId>,
    /// The resources that a tool looks for by their IDs, and would not find in a family.
    pub needed_by_id: HashSet<Text>,
}

impl ReservedPlaces {
    pub fn of(draft: &Draft) -> Self {
        let uses_sam = draft.root.get("Transform").is_some_and(|all| transform::calls(all, SAM));
        let (mut followed, mut protected, mut immovable) = (Vec::new(), Vec::new(), Vec::new());
        let mut needed_by_id = HashSet::default();
        for (id, resource) in draft.section(Section::Resources.name()) {
            let resource_type = resource.get("Type").and_then(Node::as_str).unwrap_or_default();
            for path in build::reads(resource_type).chain(ALSO_READ) {
                match path {
                    ["Condition"] if !uses_sam => {}
                    // An object names a bucket or holds the code, and no tool reads it.
                    ["Properties", "Code"] if !has_code_path(resource) => nodes_at(resource, path, &mut immovable),
                    ["Condition"] | [.., "Properties" | "Events"] => nodes_at(resource, path, &mut immovable),
                    _ => nodes_at(resource, path, &mut followed),
                }
            }
            if is_serverless(resource_type) {
                protected.extend(fields_but(resource, "Properties", &OPEN_TO_SAM));
            }
            if resource.get("Metadata").is_some_and(|data| BUILT_BY_ID.iter().any(|key| data.get(key).is_some())) {
                needed_by_id.insert(id.clone());
            }
        }
        needed_by_id.extend(followed.iter().flat_map(|node| draft.names_in(node)).map(Text::from));
        for (_, entry) in Section::ALL.iter().flat_map(|section| draft.section(section.name())) {
            protected.extend(STATED_ATTRIBUTES.iter().filter_map(|attribute| entry.get(attribute)));
            protected.extend(fields_but(entry, "Metadata", &DEPLOYED_METADATA));
        }
        // The pin of an earlier expansion is known by its IDs and its form.
        let unpinned = pin::removed(&draft.root);
        for section in Section::ALL.map(Section::name) {
            let kept = HashSet::from_iter(fields_at(&unpinned, section).iter().map(|(id, _)| id));
            protected
                .extend(draft.section(section).iter().filter(|(id, _)| !kept.contains(id)).map(|(_, entry)| entry));
        }
        for node in descendants(&draft.root) {
            // Includes and loops, whose keys are not known here.
            let opened = node.fields().unwrap_or_default().iter().filter(|(key, _)| opener(key).is_some());
            protected.extend(opened.map(|(_, value)| value).chain(draft.has_foreign_tag(node).then_some(node)));
        }
        Self {
            protected: protected.into_iter().chain(followed).flat_map(descendants).map(Node::id).collect(),
            immovable: immovable.into_iter().map(Node::id).collect(),
            needed_by_id,
        }
    }
}

fn has_code_path(function: &Node) -> bool {
    let code = function.get("Properties").and_then(|properties| properties.get("Code"));
    code.is_some_and(|code| code.get("S3Key").or(code.get("ZipFile")).is_none())
}

/// The values in one attribute of an entry, except those under `others`.
fn fields_but<'n>(entry: &'n Node, attribute: &str, others: &'n [&str]) -> impl Iterator<Item = &'n Node> + use<'n> {
    let fields = entry.get(attribute).and_then(Node::fields).unwrap_or_default();
    fields.iter().filter(|(key, _)| !others.contains(&key.as_str())).map(|(_, value)| value)
}

/// In `path`, `*` stands for any key. A function on the way hides the rest, so all of it counts.
fn nodes_at<'n>(node: &'n Node, path: &[&str], found: &mut Vec<&'n Node>) {
    match path {
        _ if node.as_function().is_some() => found.push(node),
        [] => found.push(node),
        ["*", rest @ ..] => values(node).for_each(|child| nodes_at(child, rest, found)),
        [key, rest @ ..] => node.get(key).into_iter().for_each(|child| nodes_at(child, rest, found)),
    }
}
