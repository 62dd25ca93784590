//! What goes wrong only once a module is used: in this template, with these arguments, or beside another instance.

use foldhash::{HashMap, HashSet};

use super::TrialView;
use super::trace::OutputFault;
use crate::aws::function::{LOOP_PREFIX, NO_VALUE};
use crate::aws::resource_type::is_serverless;
use crate::aws::sam;
use crate::aws::transform::{LANGUAGE_EXTENSIONS, SAM};
use crate::check::pattern::AllowedPattern;
use crate::check::transforms;
use crate::check::walk::{below, contains, fields, fields_at, referred_to, type_of};
use crate::diff::resource::replacement;
use crate::model::Model;
use crate::syntax::Section;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::MAX_FAULTS;
use crate::tree::node::Node;
use crate::tree::path::{Path, paths_of};
use crate::tree::wording::Shown;

/// The functions that CloudFormation takes only after `AWS::LanguageExtensions`, besides its loops.
const EXTENSION_FUNCTIONS: [&str; 2] = ["Fn::ToJsonString", "Fn::Length"];

/// A module's own `Transform` is ignored, so its template must name each one that the module relies on.
pub(super) fn missing_transforms(model: &Model, trial: TrialView) -> Vec<OutputFault> {
    let (output, ours) = (&trial.expansion.template.root, trial.given.macro_name.as_str());
    let (mut reported, mut found) = (HashSet::default(), Vec::new());
    for section in [Section::Resources, Section::Outputs] {
        for (id, entry) in fields_at(output, section.name()) {
            let Some(instance) = trial.expansion.instances(section, id).last() else { continue };
            let index = model.bindings.instances.get(&trial.expansion.instances(section, id)[0].node.id());
            let module = index.map(|index| &model.bindings.modules[*index]);
            let is_extension = |key: &str| key.starts_with(LOOP_PREFIX) || EXTENSION_FUNCTIONS.contains(&key);
            let uses_extensions = contains(entry, &|node| fields(node).iter().any(|(key, _)| is_extension(key)));
            let needs = [
                is_serverless(type_of(entry)).then_some((SAM, &instance.module)),
                uses_extensions.then_some((LANGUAGE_EXTENSIONS, &instance.module)),
                // What another macro does cannot be seen, so the module's word is taken for it.
                module.and_then(|module| Some((transforms::unknown_macro(&module.node, ours)?, &module.name))),
            ];
            for (needed, module) in needs.into_iter().flatten() {
                if !transforms::declares(output, needed) && reported.insert(needed) {
                    let (needed, module) = (Shown(needed), Shown(module));
                    let cause =
                        format!("the module `{module}` needs `{needed}`, which the template's `Transform` lacks");
                    let fault = Diagnostic::new(Code::MODULE_NEEDS_TRANSFORM, cause)
                        .help(format!("add `{needed}` there, after `{}`; a module's own is ignored", Shown(ours)));
                    found.push(OutputFault::of_place(fault.at_key(Path::of_keys([section.name(), id]))));
                }
            }
        }
    }
    found
}

/// Two resources that are created together with one custom name, of which at least one is in an instance.
pub(super) fn shared_names(trial: TrialView) -> Vec<OutputFault> {
    let (expansion, mut holders, mut found) = (trial.expansion, HashMap::<_, Vec<_>>::default(), Vec::new());
    let resources = fields_at(&expansion.template.root, "Resources");
    let is_in_instance = |id: &str| !expansion.instances(Section::Resources, id).is_empty();
    if !resources.iter().any(|(id, _)| is_in_instance(id)) {
        return found;
    }
    for (id, resource) in resources {
        let Some((property, values)) = custom_name(resource) else { continue };
        let path = below(&Path::of_keys(["Resources", id, "Properties"]), property);
        let (made_from, condition) = (expansion.made_from(&path), resource.get("Condition"));
        // Two parameters may have got the same stand-in.
        let stand_ins = trial.stand_ins.made_up_any(&made_from).then_some(made_from);
        let earlier = holders.entry((sam::plain_type(type_of(resource)), values)).or_default();
        let twin = earlier.iter().find(|(other, other_condition, other_stand_ins): &&(&str, Option<&Node>, _)| {
            (is_in_instance(id) || is_in_instance(other))
                && *other_stand_ins == stand_ins
                && condition.zip(*other_condition).is_none_or(|(one, other)| one == other)
        });
        if let Some((other, ..)) = twin {
            let cause = format!(
                "`{}` and `{}` get the same `{property}`, so the second cannot be created",
                Shown(other),
                Shown(id)
            );
            let remedy = "make the name from an argument that differs, or leave it out for CloudFormation to choose";
            found.push(OutputFault::of_value(Diagnostic::new(Code::NAME_GIVEN_TWICE, cause).help(remedy).at(path)));
        }
        earlier.push((id, condition, stand_ins));
    }
    found
}

/// The property that has the resource's custom name, with its value and those that say within what it is unique.
fn custom_name(resource: &Node) -> Option<(&'static str, Vec<Option<&Node>>)> {
    let (serverless, properties) = (sam::serverless_type(type_of(resource)), resource.get("Properties")?);
    let own_name = |plain: &'static str| serverless.map_or(Some(plain), |serverless| serverless.property_for(plain));
    let plain = &replacement::of(sam::plain_type(type_of(resource))).unique_name;
    let names = Vec::from_iter(plain.iter().map(|plain| own_name(plain)));
    let values = Vec::from_iter(names.iter().map(|name| properties.get((*name)?)));
    let may_be_left_out = contains((*values.first()?)?, &|node| referred_to(node) == Some(NO_VALUE));
    (!may_be_left_out).then_some((names[0]?, values))
}

/// The known arguments that do not match their parameter's `AllowedPattern`. Their paths are those of the source.
pub(in crate::check) fn unmatched_arguments(model: &Model, trial: TrialView) -> Vec<Diagnostic> {
    let (mut patterns, mut reported) = (HashMap::default(), HashSet::default());
    let unmatched = trial.expansion.patterned_arguments.iter().filter(|argument| {
        let pattern = patterns.entry(&argument.pattern).or_insert_with(|| AllowedPattern::new(&argument.pattern));
        pattern.as_ref().is_some_and(|pattern| !pattern.matches(&argument.text))
            && !trial.stand_ins.made_up_any(&argument.made_from)
            && reported.insert((argument.written_at, &argument.parameter))
    });
    let unmatched = Vec::from_iter(unmatched.take(MAX_FAULTS));
    let paths = paths_of(&model.template.root, unmatched.iter().map(|argument| argument.written_at));
    let faults = unmatched.into_iter().map(|argument| {
        let (parameter, instance) = (Shown(&argument.parameter), Shown(&argument.instance));
        let shown = if argument.is_secret { String::new() } else { format!(", `{}`,", Shown(&argument.text)) };
        let cause = format!("the argument `{parameter}` of `{instance}`{shown} does not match its `AllowedPattern`");
        let fault = Diagnostic::new(Code::ARGUMENT_UNMATCHED, cause)
            .help(format!("all of it must match `{}`", Shown(&argument.pattern)))
            .at(paths.get(&argument.written_at).cloned().unwrap_or_default());
        Diagnostic { caused_by: argument.made_from.clone(), ..fault }
    });
    faults.collect()
}
