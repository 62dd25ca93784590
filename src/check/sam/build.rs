//! What `sam build` reads as it is written, before any macro has run.

use foldhash::HashSet;

use crate::aws::function::Function;
use crate::aws::resource_type::is_serverless;
use crate::aws::sam::{FUNCTION, LAYER, PLAIN_FUNCTION, PLAIN_LAYER, STATE_MACHINE};
use crate::aws::transform::SAM;
use crate::aws::uploads::{self, as_local};
use crate::check::transforms;
use crate::check::walk::{
    below, fields_at, first_word, follow, is_computed, last_key, names_in, names_of, referred_to, type_of,
};
use crate::model::Model;
use crate::syntax::bindings::{DeclarationKind, Namespace};
use crate::syntax::{Bindings, FAMILY_PREFIX, Section};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::MAX_FAULTS;
use crate::tree::node::Node;
use crate::tree::path::{Path, Step};
use crate::tree::wording::Shown;

pub(in crate::check) const EXPAND_FIRST: &str = "run `cfn-lists expand -o FILE` first, and give that to `sam build`";

/// Keys that lead down from a resource. A `*` is any key or item.
type KeyPath = &'static [&'static str];

const OF_ANY_RESOURCE: &[KeyPath] = &[&["Type"], &["Condition"]];
const OF_SERVERLESS: &[KeyPath] = &[&["Properties"]];
/// Read only where there is code to build.
const OF_CODE: &[KeyPath] = &[
    &["Properties", "Runtime"],
    &["Properties", "Architectures"],
    &["Properties", "Architectures", "*"],
    &["Properties", "PackageType"],
    &["Metadata", "BuildMethod"],
];
const EVENTS: KeyPath = &["Properties", "Events"];
/// Read only in an event of the type `Api` or `HttpApi`.
const OF_API_EVENT: &[KeyPath] = &[
    &["Properties", "Events", "*", "Properties"],
    &["Properties", "Events", "*", "Properties", "Path"],
    &["Properties", "Events", "*", "Properties", "Method"],
    &["Properties", "Events", "*", "Properties", "RestApiId"],
    &["Properties", "Events", "*", "Properties", "ApiId"],
];

fn has_code(resource_type: &str) -> bool {
    [FUNCTION, PLAIN_FUNCTION, LAYER, PLAIN_LAYER].contains(&resource_type)
}

fn has_events(resource_type: &str) -> bool {
    [FUNCTION, STATE_MACHINE].contains(&resource_type)
}

/// The places in a resource of this type where the SAM CLI cannot take a function of ours.
pub(crate) fn reads(resource_type: &str) -> impl Iterator<Item = KeyPath> {
    let groups = [
        (true, OF_ANY_RESOURCE),
        (is_serverless(resource_type), OF_SERVERLESS),
        (has_code(resource_type), OF_CODE),
        (has_events(resource_type), &[EVENTS]),
        (has_events(resource_type), OF_API_EVENT),
    ];
    let read = groups.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, places)| places.iter().copied());
    read.chain(uploads::places(resource_type))
}

/// What makes `sam build` fail. The paths that it skips show only in the expansion.
pub(in crate::check) fn failures(Model { template, bindings }: &Model) -> Vec<Diagnostic> {
    let root = &template.root;
    let resources = fields_at(root, "Resources");
    let declared = resources.iter().chain(fields_at(root, "Parameters")).map(|(name, _)| name.as_str()).collect();
    let families = names_of(bindings, &[DeclarationKind::Family(Section::Resources)]);
    let mut search = BuildSearch { root, bindings, families, declared, found: Vec::new() };
    let uses_sam = transforms::declares(root, SAM);
    for (id, resource) in resources {
        let path = &Path::of_keys(["Resources", id]);
        search.any_resource(resource, path);
        if uses_sam {
            search.resource(resource, path);
        }
    }
    if uses_sam {
        search.globals();
        search.outputs();
    }
    search.found
}

struct BuildSearch<'s> {
    root: &'s Node,
    bindings: &'s Bindings,
    families: HashSet<&'s str>,
    /// The resources and parameters that SAM sees.
    declared: HashSet<&'s str>,
    found: Vec<Diagnostic>,
}

impl BuildSearch<'_> {
    /// The SAM CLI deploys plain templates too, and reads this much of every resource.
    fn any_resource(&mut self, resource: &Node, path: &Path) {
        self.computed(resource, path, &[&["Type"]]);
        let Some(properties) = resource.get("Properties") else { return };
        let branches = Function::If.argument_in(properties).and_then(Node::items).unwrap_or_default();
        let is_reference = |value: &Node| referred_to(value).is_some() && is_computed(self.bindings, value);
        if is_reference(properties) || branches.iter().skip(1).any(is_reference) {
            let cause = "`sam build` and `sam package` crash on `Properties` that are a `Ref`";
            self.add(
                &below(path, "Properties"),
                Focus::Value,
                cause.into(),
                "write `Fn::Merge: [!Ref …]` in its place",
            );
        }
    }

    fn resource(&mut self, resource: &Node, path: &Path) {
        let resource_type = type_of(resource);
        if is_serverless(resource_type) && last_key(path).is_some_and(|id| id.starts_with(FAMILY_PREFIX)) {
            let cause = format!("`sam build` fails on `{FAMILY_PREFIX}` in the name of a serverless resource");
            self.add(path, Focus::Key, cause, "leave it out: the attribute `Map` is enough to make a family");
        }
        let is_built = has_code(resource_type) && self.is_built(resource);
        self.computed(resource, path, &[&["Condition"]]);
        if is_serverless(resource_type) || is_built {
            self.computed(resource, path, OF_SERVERLESS);
        }
        if is_built {
            self.computed(resource, path, OF_CODE);
        }
        if has_events(resource_type) {
            follow(resource, path, EVENTS).into_iter().for_each(|(path, events)| self.events(events, &path));
        }
    }

    /// Whether the code is in a local folder, which is `.` for a serverless function that names none.
    fn is_built(&self, resource: &Node) -> bool {
        let property = |name| resource.get("Properties")?.get(name);
        let code = ["CodeUri", "Code", "ContentUri", "Content"].into_iter().find_map(property);
        match code.or_else(|| self.root.get("Globals")?.get("Function")?.get("CodeUri")) {
            _ if property("InlineCode").is_some() => false,
            Some(code) => as_local(code).is_some() || is_computed(self.bindings, code),
            None => type_of(resource) == FUNCTION,
        }
    }

    fn events(&mut self, events: &Node, path: &Path) {
        if is_computed(self.bindings, events) {
            let cause = "`sam validate` fails on `Events` that the macro computes, and `sam build` sees none of them";
            return self.add(path, Focus::Key, cause.into(), EXPAND_FIRST);
        }
        for (path, event) in follow(events, path, &["*"]) {
            let (noun, command) = if type_of(event) == "S3" { ("bucket", "validate") } else { ("API", "build") };
            let sources =
                ["RestApiId", "ApiId", "Bucket"].iter().flat_map(|key| follow(event, &path, &["Properties", key]));
            for (path, _) in Vec::from_iter(sources.filter(|(_, source)| self.is_of_instance(source))) {
                let cause =
                    format!("`sam {command}` fails on an event whose {noun} is in a module, where it cannot see it");
                self.add(&path, Focus::Value, cause, EXPAND_FIRST);
            }
        }
        let api_events = follow(events, path, &["*"]).into_iter();
        for (path, event) in api_events.filter(|(_, event)| matches!(type_of(event), "Api" | "HttpApi")) {
            let places: Vec<_> = OF_API_EVENT.iter().map(|keys| &keys[EVENTS.len() + 1..]).collect();
            self.computed(event, &path, &places);
            for (path, api) in ["RestApiId", "ApiId"].iter().flat_map(|key| follow(event, &path, &["Properties", key]))
            {
                let is_member = |id: &str| {
                    let starts = id.char_indices().map(|(end, _)| &id[..end]);
                    !self.declared.contains(id) && starts.take(255).any(|start| self.families.contains(start))
                };
                if !is_computed(self.bindings, api) && referred_to(api).is_some_and(is_member) {
                    let cause = "`sam build` fails on an event whose API is a member of a family, which it cannot see";
                    self.add(&path, Focus::Value, cause.into(), EXPAND_FIRST);
                }
            }
        }
    }

    /// Whether the value is an instance's output, or may name one of its resources by the logical ID.
    fn is_of_instance(&self, value: &Node) -> bool {
        let name = names_in(value).pop().map(|(_, name)| name).or(value.as_str().map(Into::into)).unwrap_or_default();
        let (name, resources) = (first_word(&name), fields_at(self.root, "Resources"));
        let is_unseen = !self.declared.contains(name) && self.bindings.named(Namespace::Values, name).is_none();
        let may_make_it = |id: &str, instance: &Node| match instance.get("LogicalIds") {
            Some(_) => name.starts_with(char::is_uppercase) && !name.starts_with("Serverless") && name != "AWS",
            None => name.starts_with(id),
        };
        let mut instances =
            resources.iter().filter(|(_, resource)| self.bindings.instances.contains_key(&resource.id()));
        instances.any(|(id, instance)| id == name || (is_unseen && may_make_it(id, instance)))
    }

    fn globals(&mut self) {
        let root = self.root;
        self.computed(root, &Path::default(), &[&["Globals"], &["Globals", "*"]]);
        let mut resources = fields_at(root, "Resources").iter().map(|(_, resource)| resource);
        if resources.any(|resource| type_of(resource) == FUNCTION && self.is_built(resource)) {
            let properties: Vec<_> = OF_CODE.iter().filter_map(|keys| keys.strip_prefix(&["Properties"])).collect();
            for (path, defaults) in follow(root, &Path::default(), &["Globals", "Function"]) {
                self.computed(defaults, &path, &properties);
            }
        }
    }

    /// SAM puts the parameter's items in place of the output's name.
    fn outputs(&mut self) {
        let lists =
            fields_at(self.root, "Parameters").iter().filter(|(_, declared)| type_of(declared) == "CommaDelimitedList");
        let lists: HashSet<_> = lists.map(|(name, _)| name).collect();
        for (name, _) in fields_at(self.root, "Outputs").iter().filter(|(name, _)| lists.contains(name)) {
            let cause = format!(
                "this output has the name of the list parameter `{}`, so `sam build` fails once that has a value",
                Shown(name)
            );
            self.add(&Path::of_keys(["Outputs", name]), Focus::Key, cause, "rename the output");
        }
    }

    fn computed(&mut self, node: &Node, path: &Path, places: &[&[&str]]) {
        let mut reported: Option<Path> = None;
        for (path, value) in places.iter().flat_map(|keys| follow(node, path, keys)) {
            let is_inside_reported = reported.as_ref().is_some_and(|outer| path.0.starts_with(&outer.0));
            if !is_inside_reported && is_computed(self.bindings, value) {
                let key = path.0.iter().rev().find_map(|step| if let Step::Key(key) = step { Some(key) } else { None });
                let key = Shown(key.map_or("", |key| key));
                let cause = format!("`sam build` reads `{key}` before the macro has computed it, and fails");
                self.add(&path, Focus::Value, cause, EXPAND_FIRST);
                reported = Some(path);
            }
        }
    }

    fn add(&mut self, path: &Path, focus: Focus, cause: String, remedy: &str) {
        if self.found.len() < MAX_FAULTS && self.found.iter().all(|earlier| earlier.path != *path) {
            self.found.push(Diagnostic::new(Code::SAM_BUILD_FAILS, cause).help(remedy).at(path.clone()).focused(focus));
        }
    }
}
