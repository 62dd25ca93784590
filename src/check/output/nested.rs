//! Whether a parent fits the templates of its nested stacks: the parameters that it passes, and the outputs that it reads.

use std::rc::Rc;

use foldhash::HashMap;

use super::declared::KnownIds;
use super::trace::{OutputFault, to_source};
use crate::aws::function::NO_VALUE;
use crate::aws::inputs::{Inputs, Withheld};
use crate::aws::parameter;
use crate::check::walk::{
    COMPUTED_PART, below, entries, fields, fields_at, is_open, last_key, names_in, referred_to, visit_sections,
};
use crate::check::{Checked, Trial, transforms, unsilenced};
use crate::model::Model;
use crate::project::Project;
use crate::project::files::without_detours;
use crate::project::input::InputFile;
use crate::stack::nested::{ChildLocation, child};
use crate::syntax::{Section, Usage};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::diff::MAX_NESTED_STACKS;
use crate::tree::node::Node;
use crate::tree::path::{Path, Step};
use crate::tree::wording::Shown;

/// What a nested stack's template takes and gives.
struct ChildInterface {
    /// As messages show it.
    name: String,
    code: Code,
    root: Node,
    /// None if more may be made than can be seen.
    outputs: Option<KnownIds>,
}

/// What does not fit, in each child whose file can be read.
pub(crate) fn misfits(project: &Project, parent: &InputFile, checked: &Checked) -> Vec<Diagnostic> {
    let Some(trial) = checked.first() else { return Vec::new() };
    let output = &trial.expansion.template.root;
    let (mut by_location, mut children, mut found) = (HashMap::default(), HashMap::default(), Vec::new());
    for (path, resource) in entries(output, Section::Resources) {
        let locations = ChildLocation::all_of(resource);
        let [location] = &locations[..] else { continue };
        let may_read = by_location.len() < MAX_NESTED_STACKS;
        let read = || ChildInterface::read(project, parent, resource, location, &checked.given).map(Rc::new);
        let Some(child) = by_location.entry(location.clone()).or_insert_with(|| may_read.then(read)?).clone() else {
            continue;
        };
        found.extend(child.parameter_faults(resource, &path, trial));
        children.extend(last_key(&path).map(|id| (id.to_owned(), child)));
    }
    visit_sections(output, &["Globals", "Resources", "Outputs"], |path, node| {
        for (usage, name) in names_in(node) {
            let Some((id, wanted)) = name.split_once(".Outputs.") else { continue };
            let fault = children.get(id).and_then(|child| child.missing_output(wanted));
            let focus = if usage == Usage::Sub { Focus::Hole(name.as_ref().into()) } else { Focus::Value };
            let fault = fault.filter(|_| !is_made_up(trial, path)).map(|fault| fault.at(path.clone()).focused(focus));
            found.extend(fault.map(OutputFault::of_value));
        }
    });
    let source = &checked.model.template.root;
    unsilenced(source, to_source(found, source, &trial.expansion))
}

fn is_made_up(trial: &Trial, path: &Path) -> bool {
    trial.stand_ins.made_up_any(&trial.expansion.made_from(path))
}

/// Whether `AWS::LanguageExtensions` has yet to compute a part of the name.
fn is_unfinished(name: &str) -> bool {
    name.contains(COMPUTED_PART) || name.contains('{')
}

impl ChildInterface {
    fn read(
        project: &Project,
        parent: &InputFile,
        resource: &Node,
        location: &ChildLocation,
        given: &Inputs,
    ) -> Option<Self> {
        let file = child(project, &parent.path, resource)?.ok()?.template?;
        let is_itself = without_detours(&file.path) == without_detours(&parent.path);
        if is_itself || file.root().get("Resources").is_none() || is_open(file.root()) {
            return None;
        }
        Some(Self {
            name: Shown(&file.name().to_string_lossy()).to_string(),
            code: if let ChildLocation::Path(_) = location { Code::CHILD_MISFIT } else { Code::LIKELY_CHILD_MISFIT },
            root: file.root().clone(),
            outputs: outputs_for_any_values(&file, given),
        })
    }

    fn parameter_faults(&self, resource: &Node, path: &Path, trial: &Trial) -> Vec<OutputFault> {
        let properties = resource.get("Properties").unwrap_or(&Node::NULL);
        let passed = properties.get("Parameters").unwrap_or(&Node::NULL);
        let (declared, place) = (self.root.get("Parameters"), below(&below(path, "Properties"), "Parameters"));
        let is_unseen = passed.as_function().is_some() || fields(passed).iter().any(|(name, _)| is_unfinished(name));
        if is_unseen || [passed, properties].into_iter().chain(declared).any(is_open) || is_made_up(trial, &place) {
            return Vec::new();
        }
        let is_passed = |value: &Node| referred_to(value) != Some(NO_VALUE);
        let names = Vec::from_iter(parameter::declared(&self.root).map(|declared| declared.name.as_str()));
        let unknown = fields(passed).iter().filter(|(name, value)| is_passed(value) && !names.contains(&name.as_str()));
        let mut found = Vec::from_iter(unknown.map(|(name, _)| {
            let fault = Diagnostic::new(self.code, format!("`{}` has no parameter `{}`", self.name, Shown(name)));
            fault.choosing(name, "parameters", &names).at_key(below(&place, name))
        }));
        let needed = parameter::declared(&self.root).filter(|declared| declared.default_value().is_none());
        found.extend(needed.filter(|declared| !passed.get(declared.name).is_some_and(is_passed)).map(|declared| {
            let cause = format!("`{}` needs the parameter `{}`, which is not passed", self.name, Shown(declared.name));
            let remedy = "add it to this stack's `Parameters`, or give it a `Default` there";
            Diagnostic::new(self.code, cause).help(remedy).at_key(path.clone())
        }));
        found.into_iter().map(OutputFault::of_place).collect()
    }

    fn missing_output(&self, name: &str) -> Option<Diagnostic> {
        let outputs = self.outputs.as_ref().filter(|outputs| !outputs.has(name) && !is_unfinished(name))?;
        let mut names = Vec::from_iter(outputs.exact.iter().map(String::as_str));
        names.sort_unstable();
        let fault = Diagnostic::new(self.code, format!("`{}` has no output `{}`", self.name, Shown(name)));
        Some(fault.choosing(name, "outputs", &names))
    }
}

/// The IDs of a template's outputs, unless its parameters or another macro decide them.
fn outputs_for_any_values(file: &InputFile, parent_inputs: &Inputs) -> Option<KnownIds> {
    let names = parameter::declared(file.root()).map(|declared| declared.name);
    let inputs = Inputs { resolved: Default::default(), ..parent_inputs.clone() }.withholding(Withheld::Unknown, names);
    let model = Model::of(&file.template);
    let expansion = model.expand(&inputs).expansion?;
    let (root, spoiled) = (&expansion.template.root, &expansion.origins.spoiled);
    // An instance of a module makes outputs too.
    let may_make_outputs = |section: &Section| *section == Section::Outputs || !model.bindings.instances.is_empty();
    let is_unseen = spoiled.families.iter().any(|(section, _)| may_make_outputs(section))
        || transforms::unknown_macro(root, "").is_some()
        || fields_at(root, "Outputs").iter().any(|(key, _)| key == "Fn::Transform");
    let left_out = spoiled.paths.iter().filter_map(|path| match path.0.as_slice() {
        [Step::Key(section), Step::Key(id), ..] if section == "Outputs" => Some(id.to_string()),
        _ => None,
    });
    (!is_unseen).then(|| KnownIds::of(root, Section::Outputs, left_out.collect()))
}
