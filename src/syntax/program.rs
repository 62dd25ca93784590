//! A parsed template: its sections and their entries.

use std::rc::Rc;

use foldhash::HashSet;

use super::bindings::Bindings;
use super::bindings::ModuleBindings;
use super::declarations::{Declarations, entries};
use super::expr::Expr;
use super::map::Iteration;
use super::module::{Instantiation, Module, ModuleIndex, RESOURCE_FLAG, faults_of_form, refuse_cycles};
use super::parser::{Context, Findings, Parser};
use super::signature::Signature;
use crate::tree::budget::{Budget, VALUE_BYTES};
use crate::tree::fault::Site;
use crate::tree::halt::Halt;
use crate::tree::node::{Node, Text};
use crate::tree::walk::contains;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Section {
    Resources,
    Outputs,
    Conditions,
}

impl Section {
    pub(crate) const ALL: [Self; 3] = [Self::Resources, Self::Outputs, Self::Conditions];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Resources => "Resources",
            Self::Outputs => "Outputs",
            Self::Conditions => "Conditions",
        }
    }
}

pub(crate) struct Program<'t> {
    pub names: Declarations<'t>,
    pub locals: Vec<(&'t Text, Expr<'t>)>,
    pub families: Vec<Family<'t>>,
    pub globals: Option<Expr<'t>>,
    pub loop_identifiers: HashSet<&'t str>,
    /// In the outermost template: every module, at any depth.
    pub modules: Vec<Module<'t>>,
    /// In a module: the `Default` of each parameter.
    pub defaults: Vec<Option<Expr<'t>>>,
    sections: [Vec<(&'t Text, Entry<'t>)>; 3],
}

pub(crate) enum Entry<'t> {
    /// A resource or an output.
    Single(Body<'t>),
    Condition(Expr<'t>),
    Family(usize),
    /// A `Fn::ForEach`, whose entries have the form of the section's.
    Loop {
        identifier: Site<'t>,
        collection: Expr<'t>,
        entries: Vec<(&'t Text, Entry<'t>)>,
    },
    /// A `Fn::Transform`, or something that CloudFormation will refuse.
    Other(Expr<'t>),
}

pub(crate) struct Family<'t> {
    pub name: &'t str,
    pub section: Section,
    pub instantiation: Option<Instantiation>,
    /// None if it is faulty, or is one instance.
    pub iteration: Option<Iteration<'t>>,
    pub body: Body<'t>,
}

impl Family<'_> {
    pub(crate) fn is_one_instance(&self) -> bool {
        self.instantiation.is_some_and(|of| of.is_single)
    }

    /// Whether the option `LogicalId` names its members.
    pub(crate) fn has_own_ids(&self) -> bool {
        self.iteration.as_ref().is_some_and(|iteration| iteration.logical_id.is_some())
    }
}

pub(crate) struct Body<'t> {
    pub site: Site<'t>,
    /// Without `Map` and `MapOptions`. A family of conditions has one, which is the whole condition.
    pub attributes: Vec<Attribute<'t>>,
}

#[derive(Clone)]
pub(crate) struct Attribute<'t> {
    pub name: Text,
    pub expr: Expr<'t>,
}

impl<'t> Body<'t> {
    pub(crate) fn get(&self, name: &str) -> Option<&Expr<'t>> {
        self.attributes.iter().find(|attribute| attribute.name == name).map(|attribute| &attribute.expr)
    }
}

impl<'t> Program<'t> {
    pub(crate) fn parse(
        root: Site<'t>,
        signatures: &'static [Signature],
        budget: &Budget,
        records_bindings: bool,
    ) -> (Self, Findings<'t>) {
        let mut findings = Findings::default();
        let mut index = ModuleIndex::default();
        let charged = budget.hold(root.get("Resources").unwrap_or(root), root.heap_bytes()).map_err(Halt::on_key);
        let charged = charged.and_then(|()| index.add_all(root, None, budget, &mut findings.errors)).and_then(|()| {
            let templates = [root].into_iter().chain(index.written.iter().map(|(_, node, _)| *node));
            let sections = ["Parameters", "Locals"].into_iter().chain(Section::ALL.map(Section::name));
            let declared =
                templates.flat_map(|template| sections.clone().map(|section| entries(template, section).len()));
            budget
                .hold(root.get("Resources").unwrap_or(root), declared.sum::<usize>() * VALUE_BYTES)
                .map_err(Halt::on_key)
        });
        let (root, index) = match charged {
            Ok(()) => (root, index),
            Err(refusal) => {
                findings.errors.add_all(refusal);
                (&Node::NULL, ModuleIndex::default())
            }
        };
        let mut names = Declarations::of(root, false, &mut findings.errors);
        let inner_names: Vec<_> =
            index.written.iter().map(|(_, node, _)| Declarations::of(node, true, &mut findings.errors)).collect();
        // A member may be passed into a module, or out of one.
        inner_names.iter().for_each(|inner| Rc::make_mut(&mut names.member_names).extend(inner.member_names.iter()));
        let member_names = names.member_names.clone();

        let mut parse = |template, module, names: Declarations<'t>| {
            let mut parser = Parser::new(&names, signatures, budget, &index);
            (parser.module, parser.findings) = (module, std::mem::take(&mut findings));
            parser.bindings = records_bindings.then(|| Bindings::declared_in(template));
            if names.is_module {
                parser.bind_instance();
            }
            let (defaults, locals) = (parser.parameter_defaults(), parser.locals(template));
            let mut families = Vec::new();
            let sections =
                Section::ALL.map(|section| parser.entries(entries(template, section.name()), section, &mut families));
            let globals = template.get("Globals").map(|globals| parser.expr(globals, Context::default()));
            parser.record_other_sections(template);
            let Parser { loop_identifiers, bindings, .. } = parser;
            findings = parser.findings;
            (
                Self { names, locals, families, globals, loop_identifiers, modules: Vec::new(), defaults, sections },
                bindings,
            )
        };
        let (mut outermost, mut bindings) = parse(root, None, names);
        for (position, (&(name, node, outer), mut names)) in index.written.iter().zip(inner_names).enumerate() {
            names.member_names = member_names.clone();
            let (program, own) = parse(node, Some(position), names);
            outermost.loop_identifiers.extend(&program.loop_identifiers);
            if let Some((all, bindings)) = bindings.as_mut().zip(own) {
                all.modules.push(ModuleBindings { name: name.clone(), node: node.clone(), outer, bindings });
            }
            let is_faulty = !faults_of_form(node).is_empty();
            let has_resource_flag =
                contains(node, &|inner| inner.as_str().is_some_and(|text| text.contains(RESOURCE_FLAG)));
            outermost.modules.push(Module { name, node, outer, program, is_faulty, has_resource_flag });
        }
        if let Err(refusal) = refuse_cycles(&mut outermost.modules, budget, &mut findings.errors) {
            findings.errors.add_all(refusal);
        }
        (outermost, Findings { bindings, ..findings })
    }

    pub(crate) fn entries(&self, section: Section) -> &[(&'t Text, Entry<'t>)] {
        &self.sections[section as usize]
    }
}
