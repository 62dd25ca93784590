//! `Modules`, and the resources that are instances of them.
//!
//! A module is parsed once, as any template is, but for its names: what one refers to differs in each instance, so all
//! of them are ours to look up.

use foldhash::HashMap;

use super::declarations::entries;
use super::expr::{Expr, Form, Head, Key, NamePart, Root};
use super::parser::BinderState;
use super::parser::{Context, Parser, Purpose};
use super::program::{Program, Section};
use crate::aws::function::{FUNCTION_PREFIX, opener};
use crate::aws::logical_id;
use crate::tree::budget::{Budget, VALUE_BYTES};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Faults, Site};
use crate::tree::halt::Result;
use crate::tree::limits::MAX_SLIP_CANDIDATES;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

const READ_SECTIONS: [&str; 7] = ["Parameters", "Mappings", "Conditions", "Locals", "Modules", "Resources", "Outputs"];
const IGNORED_SECTIONS: [&str; 4] = ["AWSTemplateFormatVersion", "Description", "Metadata", "Transform"];

/// What an override may hold.
pub(crate) const OVERRIDABLE: [&str; 6] =
    ["Properties", "Metadata", "DeletionPolicy", "UpdateReplacePolicy", "UpdatePolicy", "CreationPolicy"];

/// Before the logical ID that `cfn-signal` and `cfn-init` take.
pub(crate) const RESOURCE_FLAG: &str = "--resource";

pub(crate) struct Module<'t> {
    pub name: &'t Text,
    pub node: Site<'t>,
    /// The module in whose `Modules` it is written.
    pub outer: Option<usize>,
    pub program: Program<'t>,
    /// A fault has been reported that leaves nothing to expand.
    pub is_faulty: bool,
    /// Some text in it may name a resource to `cfn-signal` or `cfn-init`.
    pub has_resource_flag: bool,
}

/// What makes a family one of instances. An instance with no `Map` is the only member of its own.
#[derive(Clone, Copy)]
pub(crate) struct Instantiation {
    /// Nothing if no module has the name.
    pub module: Option<usize>,
    pub is_single: bool,
}

/// The name of the module that `resource` is an instance of. A type of the registry has three parts.
pub(crate) fn module_name(resource: &Node) -> Option<&str> {
    resource.get("Type")?.as_str().and_then(module_in_type)
}

pub(crate) fn module_in_type(resource_type: &str) -> Option<&str> {
    resource_type.strip_prefix("Module::").filter(|name| !name.contains("::"))
}

/// The `Modules` of `template`, unless that is Rain's section of the same name.
pub(crate) fn our_modules(template: &Node) -> Option<&Node> {
    let is_rains = |entries: &[(Text, Node)]| {
        !entries.is_empty() && entries.iter().all(|(_, entry)| entry.get("Source").is_some())
    };
    template.get("Modules").filter(|section| !section.fields().is_some_and(is_rains))
}

/// Every module of a template, at any depth, before any is parsed.
#[derive(Default)]
pub(super) struct ModuleIndex<'t> {
    /// Each with the one that it is written in.
    pub written: Vec<(&'t Text, Site<'t>, Option<usize>)>,
    by_name: HashMap<(Option<usize>, &'t str), usize>,
}

impl<'t> ModuleIndex<'t> {
    pub fn add_all(
        &mut self,
        template: Site<'t>,
        outer: Option<usize>,
        budget: &Budget,
        errors: &mut Faults<'t>,
    ) -> Result<'t, ()> {
        let Some(section) = our_modules(template).filter(|section| !section.is_null()) else { return Ok(()) };
        if section.fields().is_none() {
            errors.add(Fault::new(Code::BAD_MODULE, section, "`Modules` must be an object of names and templates"));
        }
        for (name, node) in section.fields().unwrap_or_default() {
            budget.hold(node, size_of::<Module>() + 8 * VALUE_BYTES)?;
            if let Some(fault) = hidden_entries(name, node) {
                errors.add(fault);
                continue;
            }
            faults_of_form(node).into_iter().for_each(|fault| errors.add(fault));
            let index = self.written.len();
            self.by_name.insert((outer, name), index);
            self.written.push((name, node, outer));
            self.add_all(node, Some(index), budget, errors)?;
        }
        Ok(())
    }

    /// `from`, and then each template around it.
    fn outwards(&self, from: Option<usize>) -> impl Iterator<Item = Option<usize>> {
        std::iter::successors(Some(from), |inner| inner.map(|index| self.written[index].2))
    }
}

pub(super) fn faults_of_form(module: Site<'_>) -> Vec<Fault<'_>> {
    let Some(sections) = module.fields() else {
        return vec![Fault::new(
            Code::BAD_MODULE,
            module,
            "a module must be a template, with sections such as `Resources`",
        )];
    };
    let mut faults = Vec::new();
    for (name, section) in sections.iter().filter(|(name, _)| !IGNORED_SECTIONS.contains(&name.as_str())) {
        let fault = |cause: String| Fault::new(Code::BAD_MODULE, section, cause).on_key();
        let misplaced = || fault(format!("a module cannot have `{}`", Shown(name)));
        match name.as_str() {
            "Globals" => faults.push(
                misplaced().remedy("write the values in its resources, or in the outermost template's `Globals`"),
            ),
            "Source" => faults.push(
                misplaced()
                    .remedy("read its file with `Fn::Transform: {Name: AWS::Include, Parameters: {Location: FILE}}`"),
            ),
            "Rules" => faults
                .push(misplaced().remedy("move them to the outermost template, or constrain the module's parameters")),
            _ if !READ_SECTIONS.contains(&name.as_str()) => {
                faults.push(
                    hidden_entries(name, section)
                        .unwrap_or_else(|| misplaced().choosing(name, "sections", &READ_SECTIONS)),
                );
            }
            "Locals" | "Modules" => {}
            _ if section.fields().is_none() && !section.is_null() => {
                faults.push(fault(format!("`{name}` must be an object")))
            }
            _ => faults.extend(entries(module, name).iter().filter_map(|(key, entry)| hidden_entries(key, entry))),
        }
    }
    faults
}

/// The macro must see every entry, to give each its logical ID.
fn hidden_entries<'t>(key: &str, value: Site<'t>) -> Option<Fault<'t>> {
    let function = opener(key)?;
    let (cause, remedy) = match function == key {
        true => (
            "this `Fn::Transform` has not been run, so the module, or the entries, that it stands for cannot be seen",
            "give `AWS::Include` the relative path of a file that exists, and whose keys are not also written here",
        ),
        false => {
            ("a module cannot make entries with `Fn::ForEach`", "write them as a family, with the attribute `Map`")
        }
    };
    Some(Fault::new(Code::BAD_MODULE, value, cause).on_key().remedy(remedy))
}

/// Reports each module that comes to use itself, and marks it as faulty.
pub(super) fn refuse_cycles<'t>(
    modules: &mut [Module<'t>],
    budget: &Budget,
    errors: &mut Faults<'t>,
) -> Result<'t, ()> {
    fn visit<'t>(
        index: usize,
        (modules, budget): (&[Module<'t>], &Budget),
        (way, is_done): (&mut Vec<usize>, &mut [bool]),
        cycles: &mut Vec<(usize, Fault<'t>)>,
    ) -> Result<'t, ()> {
        let _level = budget.enter(modules[index].node)?;
        way.push(index);
        for family in &modules[index].program.families {
            let Some(used) = family.instantiation.and_then(|of| of.module).filter(|used| !is_done[*used]) else {
                continue;
            };
            budget.work(family.body.site, way.len())?;
            match way.iter().position(|outer| *outer == used) {
                Some(start) => {
                    let names: Vec<_> =
                        way[start..].iter().chain([&used]).map(|link| Shown(modules[*link].name).to_string()).collect();
                    budget.copy(family.body.site, 16 * names.len())?;
                    let cause = format!("a module cannot come to use itself: {}", names.join(" → "));
                    cycles.push((
                        used,
                        Fault::new(Code::BAD_MODULE, family.body.site, cause)
                            .on_key()
                            .remedy("to repeat something, use `Map`"),
                    ));
                }
                None => visit(used, (modules, budget), (way, is_done), cycles)?,
            }
        }
        way.pop();
        is_done[index] = true;
        Ok(())
    }
    let (mut is_done, mut cycles) = (vec![false; modules.len()], Vec::new());
    for index in 0..modules.len() {
        if !is_done[index] {
            visit(index, (modules, budget), (&mut Vec::new(), &mut is_done), &mut cycles)?;
        }
    }
    for (index, fault) in cycles {
        modules[index].is_faulty = true;
        errors.add(fault);
    }
    Ok(())
}

impl<'t> Parser<'_, 't> {
    /// The module that the instance at `node` names.
    pub(super) fn module_of(&mut self, node: Site<'t>, name: &str) -> Option<usize> {
        let index = self.modules;
        let found = index.outwards(self.module).find_map(|template| index.by_name.get(&(template, name)).copied());
        match found {
            Some(module) => self.record_instance(node, module),
            None if self.findings.errors.is_full() => {}
            None => {
                let is_seen = |outer: &Option<usize>| index.outwards(self.module).any(|template| template == *outer);
                let seen = index.written.iter().take(MAX_SLIP_CANDIDATES).filter(|(.., outer)| is_seen(outer));
                let names: Vec<_> = seen.map(|(name, ..)| name.as_str()).collect();
                let cause = format!("there is no module `{}`", Shown(name));
                let unknown = Fault::new(Code::BAD_INSTANCE, node.get("Type").unwrap_or(node), cause);
                let remedy = "declare it in `Modules`: as a template, or as `Fn::Transform: {Name: AWS::Include, Parameters: {Location: FILE}}`";
                self.findings.errors.add(if names.is_empty() {
                    unknown.remedy(remedy)
                } else {
                    unknown.choosing(name, "modules", &names)
                });
            }
        }
        found
    }

    /// An attribute that means something else on an instance than on a resource. Gives nothing for one that is dropped.
    pub(super) fn instance_attribute(&mut self, name: &str, value: Site<'t>, context: Context) -> Option<Expr<'t>> {
        const OWN: [&str; 5] = ["Properties", "Condition", "DependsOn", "LogicalIds", "Overrides"];
        match name {
            "Metadata" => None,
            "Properties" => (!value.is_null()).then(|| self.arguments(value, context.computed())),
            "LogicalIds" => Some(self.expr(value, context.computed())),
            "Overrides" => Some(self.expr(value, context.with(Purpose::Any))),
            _ => {
                let cause = format!("an instance of a module cannot have `{}`", Shown(name));
                let fault = Fault::new(Code::BAD_INSTANCE, value, cause).on_key();
                self.findings.errors.add(match OVERRIDABLE.contains(&name) {
                    true => fault.remedy(format!(
                        "give it to the resources that need it: `Overrides: {{InnerId: {{{name}: …}}}}`"
                    )),
                    false => fault.choosing(name, "attributes", &OWN),
                });
                None
            }
        }
    }

    /// Where their names are written out, each stays an expression of its own, and is computed only when it is needed.
    fn arguments(&mut self, properties: Site<'t>, context: Context) -> Expr<'t> {
        let is_written = |(name, _): &(Text, Node)| !name.starts_with(FUNCTION_PREFIX) && !name.contains('$');
        match properties.fields().filter(|fields| properties.as_function().is_none() && fields.iter().all(is_written)) {
            Some(fields) if self.has_room(properties, fields.len() * VALUE_BYTES) => {
                let argument =
                    |(name, value): &'t (Text, Node)| (Key::Fixed(name.clone()), self.named_value(value, context));
                Expr::ours(properties, Form::Object(fields.iter().map(argument).collect()))
            }
            _ => self.expr(properties, context),
        }
    }

    /// The `Default` of each parameter of a module. That of an SSM type is a name, and is not used.
    pub(super) fn parameter_defaults(&mut self) -> Vec<Option<Expr<'t>>> {
        let names = self.names;
        let defaults = names.parameters.iter().filter(|_| names.is_module).map(|declared| {
            if declared.node.fields().is_none() && !declared.node.is_null() {
                let cause = "a parameter is declared by an object, such as `{Type: String}`, or `{}` to take any value";
                self.findings.errors.add(Fault::new(Code::BAD_MODULE, declared.node, cause));
            }
            let default = declared.node.get("Default").filter(|_| !declared.is_ssm)?;
            Some(self.named_value(default, Context::default().computed()))
        });
        defaults.collect()
    }

    /// Whether `name`, which starts with nothing of ours, may still be the logical ID of something in a module.
    pub(super) fn is_looked_up(&self, name: &str) -> bool {
        let target = name.split('.').next().unwrap_or(name);
        let is_in_loop = || self.scope.iter().any(|binder| binder.state == BinderState::Foreign);
        let is_undeclared = || logical_id::is_legal(target) && self.names.get(Section::Resources, target).is_none();
        (self.names.is_module || (self.names.has_instances && is_undeclared() && !is_in_loop()))
            && !target.starts_with("AWS::")
            && self.binder(target).is_none()
    }
}

impl Expr<'_> {
    /// Whether it would have none of our syntax if its module were a template by itself.
    pub(crate) fn is_plain_by_itself(&self) -> bool {
        let all = |exprs: &[Expr]| exprs.iter().all(Expr::is_plain_by_itself);
        match self.form() {
            None => true,
            Some(Form::List(parts, _) | Form::Call(_, parts)) => all(parts),
            Some(Form::Object(fields)) => {
                fields.iter().all(|(key, value)| matches!(key, Key::Fixed(_)) && value.is_plain_by_itself())
            }
            Some(Form::If(choice)) => {
                choice.test.site().as_str().is_some() && choice.test.is_plain_by_itself() && all(&choice.branches)
            }
            Some(Form::Sub { pieces, spare }) => {
                pieces.iter().chain(spare).all(|(_, piece)| piece.is_plain_by_itself())
            }
            Some(Form::InnerCondition(name) | Form::InnerMapping(name)) => name.is_plain_by_itself(),
            Some(Form::Reference(name)) if name.suffixes.is_empty() => match &name.head {
                Head::Spelled(head) => {
                    [head].into_iter().chain(&name.path).all(|part| matches!(part, NamePart::Written(_)))
                }
                Head::Value { root: Root::Argument { has_type, .. }, through, .. } => {
                    *has_type && through.is_empty() && name.path.is_empty()
                }
                _ => false,
            },
            Some(_) => false,
        }
    }
}
