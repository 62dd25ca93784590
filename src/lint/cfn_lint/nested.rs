//! Nested templates, which cfn-lint looks for from the folder of the file that it is given.

use std::path::{Component, Path as FilePath, PathBuf};

use crate::aws::entry::type_of;
use crate::aws::function::Function;
use crate::model::Model;
use crate::project::Project;
use crate::syntax::Section;
use crate::syntax::bindings::DeclarationKind;
use crate::tree::node::{Node, Text};

const LOCATIONS: [(&str, &str); 2] =
    [("AWS::CloudFormation::Stack", "TemplateURL"), ("AWS::Serverless::Application", "Location")];

pub(super) struct NestedTemplates {
    /// From the temporary folder to the template's, with a `/` at the end. cfn-lint follows no absolute path.
    detour: String,
    template: PathBuf,
    /// The families among the nested templates' `Outputs`, which cfn-lint takes for single outputs. An empty name stands
    /// for one whose members may have any name.
    output_families: Vec<Text>,
}

impl NestedTemplates {
    /// For the copies in `scratch` of the template at this path.
    pub fn new(template: &FilePath, scratch: &FilePath) -> Self {
        let real = template.canonicalize().unwrap_or_else(|_| template.into());
        let folder = real.parent().unwrap_or(FilePath::new("")).join(".");
        let names = |folder: &FilePath| -> Vec<String> {
            let real = folder.canonicalize().unwrap_or_default();
            let parts = real.components().filter(|part| matches!(part, Component::Normal(_)));
            parts.map(|part| format!("{}/", part.as_os_str().to_string_lossy())).collect()
        };
        let detour = "../".repeat(names(scratch).len()) + &names(&folder).concat();
        Self { detour, template: real, output_families: Vec::new() }
    }

    /// Gives `output` as it must be for a copy.
    pub fn relocate(&mut self, output: &Node, project: &Project) -> Node {
        with_field(output, "Resources", |resources| {
            resources.with_children(|resource| {
                let Some((_, key)) = LOCATIONS.iter().find(|(name, _)| *name == type_of(resource)) else {
                    return resource.clone();
                };
                with_field(resource, "Properties", |all| with_field(all, key, |old| self.moved(old, project)))
            })
        })
    }

    fn moved(&mut self, location: &Node, project: &Project) -> Node {
        let path = location.as_str().filter(|path| FilePath::new(path).is_relative());
        let Some((path, child)) = path.and_then(|path| Some((path, project.nested(&self.template, path).ok()?))) else {
            return with_field(location, Function::If.name(), |all| all.with_children(|one| self.moved(one, project)));
        };
        if let Some(Model { bindings, .. }) = child.template.map(|file| Model::of(&file.template)) {
            for family in bindings.of_kind(DeclarationKind::Family(Section::Outputs)) {
                let has_own_ids =
                    bindings.maps.get(&family.node.id()).and_then(|map| map.option("LogicalId")).is_some();
                self.output_families.push(if has_own_ids { Text::new() } else { family.name.clone() });
            }
        }
        Node::string(format!("{}{path}", self.detour))
    }

    /// A message as if the paths had not been moved.
    pub fn restore(&self, message: &str) -> String {
        message.replace(&self.detour, "")
    }

    /// Whether `attribute`, such as `Outputs.UrlOrders`, may be a member of a family in a nested template.
    pub fn may_output(&self, attribute: &str) -> bool {
        let name = attribute.strip_prefix("Outputs.");
        name.is_some_and(|name| self.output_families.iter().any(|family| name.starts_with(family.as_str())))
    }
}

fn with_field(object: &Node, key: &str, mut change: impl FnMut(&Node) -> Node) -> Node {
    let Some(fields) = object.fields() else { return object.clone() };
    Node::object(fields.iter().map(|(name, value)| (name, if name == key { change(value) } else { value.clone() })))
}
