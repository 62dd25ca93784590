//! A parsed template: its sections and their entries.

use foldhash::HashSet;

use super::bindings::Bindings;
use super::declarations::{Declarations, entries};
use super::expr::Expr;
use super::map::Iteration;
use super::parser::{Context, Findings, Parser};
use super::signature::Signature;
use crate::tree::budget::{Budget, VALUE_BYTES};
use crate::tree::fault::Site;
use crate::tree::limits::MAX_SLIP_CHECKS;
use crate::tree::node::{Node, Text};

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
    /// None if it is faulty.
    pub iteration: Option<Iteration<'t>>,
    pub body: Body<'t>,
}

impl Family<'_> {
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

pub(crate) struct Attribute<'t> {
    pub name: &'t Text,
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
        let declared: usize = ["Parameters", "Locals"]
            .into_iter()
            .chain(Section::ALL.map(Section::name))
            .map(|section| entries(root, section).len())
            .sum();
        let root = match budget.hold(root.get("Resources").unwrap_or(root), root.heap_bytes() + declared * VALUE_BYTES)
        {
            Ok(()) => root,
            Err(refusal) => {
                findings.errors.add_all(refusal.on_key());
                &Node::NULL
            }
        };
        let names = Declarations::of(root, &mut findings.errors);
        let mut parser = Parser {
            names: &names,
            signatures,
            budget,
            findings,
            scope: Vec::new(),
            slip_checks: MAX_SLIP_CHECKS,
            loop_identifiers: HashSet::default(),
            bindings: records_bindings.then(|| Bindings::declared_in(root)),
            map: None,
        };
        let locals = parser.locals(root);
        let mut families = Vec::new();
        let sections =
            Section::ALL.map(|section| parser.entries(entries(root, section.name()), section, &mut families));
        let globals = root.get("Globals").map(|globals| parser.expr(globals, Context::default()));
        parser.record_other_sections(root);
        let Parser { findings, loop_identifiers, bindings, .. } = parser;
        (Self { names, locals, families, globals, loop_identifiers, sections }, Findings { bindings, ..findings })
    }

    pub(crate) fn entries(&self, section: Section) -> &[(&'t Text, Entry<'t>)] {
        &self.sections[section as usize]
    }
}
