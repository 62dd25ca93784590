//! One side of a comparison, from a template to plain CloudFormation whose known values are computed.

use std::collections::{BTreeMap, BTreeSet};

use super::budget::ComparisonBudget;
use super::loops;
use crate::aws::inputs::{InputSet, Inputs, Withheld};
use crate::aws::transform::LANGUAGE_EXTENSIONS;
use crate::aws::{parameter, sam, transform};
use crate::emit::Emitter;
use crate::eval::Evaluator;
use crate::expand::{self, Expansion, Wanted};
use crate::tree::diagnostic::{Diagnostic, Input};
use crate::tree::fault::Faults;
use crate::tree::limits::STACK_BYTES;
use crate::tree::node::{Node, Text};
use crate::tree::path::Path;
use crate::tree::template::Template;
use crate::tree::walk::fields_at;

/// A template, and what it is deployed with.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub template: &'a Template,
    pub inputs: &'a Inputs,
}

/// A side whose families and loops are expanded.
pub(crate) struct ExpandedSide {
    /// Its warnings include those about loops.
    pub expansion: Expansion,
    pub given: InputSet,
    /// The expansion, with its loops expanded too.
    pub plain: Template,
    /// The parameters without a value that the macro or a loop asked for. What they shape is left out.
    pub lacking: BTreeSet<Text>,
    source: Node,
    inputs: Inputs,
}

/// A side that is ready to be read as a stack.
pub(crate) struct ComputedSide {
    /// Plain CloudFormation as SAM reads it, with `Globals` merged into the resources.
    pub written: Node,
    /// The same with every known value computed. Each known entry of `Conditions` is a boolean.
    pub computed: Node,
    /// The places that the expansion has left out.
    pub(super) unexpanded: Vec<Path>,
    /// The name in SSM that each parameter of an SSM type is given.
    pub(super) ssm_names: BTreeMap<Text, Text>,
    /// The names that the expansion gave to the mappings of modules.
    pub(super) module_mappings: Vec<Text>,
    pub region: Option<Text>,
    /// It stands for every deployment, and not for one.
    pub is_symbolic: bool,
    /// The template declares `AWS::LanguageExtensions`, which fills in parameters before a later transform sees them.
    pub has_language_extensions: bool,
}

impl<'a> Side<'a> {
    pub(crate) fn new(template: &'a Template, inputs: &'a Inputs) -> Self {
        Self { template, inputs }
    }

    pub(crate) fn expand(self, budget: &ComparisonBudget) -> Result<ExpandedSide, Vec<Diagnostic>> {
        self.expand_without(|_| false, budget)
    }

    /// Goes as far as it can without those parameters that have no value and `may_lack` one.
    pub(crate) fn expand_without(
        self,
        may_lack: impl Fn(&Text) -> bool,
        budget: &ComparisonBudget,
    ) -> Result<ExpandedSide, Vec<Diagnostic>> {
        let refusal = |fault| vec![fault];
        budget.charge_tree(&self.template.root).map_err(refusal)?;
        let sent = Inputs { stack_name: None, ..self.inputs.clone() };
        let outcome = expand::run(self.template, &sent, Wanted::EvenIfPartial).without_pin();
        let is_affordable = budget.charge_core(outcome.steps);
        let mut errors = outcome.diagnostics.iter().filter(|found| !found.code.is_warning());
        let is_tolerable = errors.all(|error| wanted_parameter(error).is_some_and(&may_lack));
        let Some(mut expansion) = outcome.expansion.filter(|_| is_tolerable) else { return Err(outcome.diagnostics) };
        is_affordable.map_err(refusal)?;
        let looped = stacker::grow(STACK_BYTES, || loops::expand(&expansion.template, self.inputs, budget))?;
        budget.check().map_err(refusal)?;
        let lacking =
            outcome.diagnostics.iter().chain(&looped.warnings).filter_map(wanted_parameter).cloned().collect();
        expansion.warnings.extend(looped.warnings);
        let (fixed, read) = (&expansion.fixed, looped.read);
        let given = InputSet {
            parameters: expansion.fixed_parameters().map(Text::from).chain(read.parameters).collect(),
            region: fixed.region || read.region,
            account: fixed.account || read.account,
            stack_name: read.stack_name,
        };
        Ok(ExpandedSide {
            expansion,
            given,
            plain: looped.template,
            lacking,
            source: self.template.root.clone(),
            inputs: self.inputs.clone(),
        })
    }
}

/// The parameter whose value would mend a fault.
pub(crate) fn wanted_parameter(fault: &Diagnostic) -> Option<&Text> {
    if let Input::Parameter(name) = fault.wanted.as_deref()? { Some(name) } else { None }
}

impl ExpandedSide {
    /// Has the core compute what the inputs decide. With `only`, every input that it does not name stays symbolic.
    pub(crate) fn compute(
        &self,
        only: Option<&InputSet>,
        budget: &ComparisonBudget,
    ) -> Result<ComputedSide, Vec<Diagnostic>> {
        let (mut root, known) = (self.plain.root.clone(), self.known_inputs(only));
        let transforms = self.expansion.template.root.get("Transform");
        let has_language_extensions = transforms.is_some_and(|list| transform::calls(list, LANGUAGE_EXTENSIONS));
        let with_globals =
            |root: &Node| sam::globals::apply(root, |shared| budget.charge_tree(shared).map_err(|fault| vec![fault]));
        // SAM merges what is written, unless the language extensions have computed it first.
        if !has_language_extensions {
            root = with_globals(&root)?;
        }
        budget.charge_tree(&root).map_err(|fault| vec![fault])?;
        let plain = &Template::assembled(root.clone()).with_unique_ids();
        let mut computed = stacker::grow(STACK_BYTES, || {
            let settings = transform::settings(&self.source, &self.inputs).map_err(|error| vec![error])?;
            let (evaluator, _) = Evaluator::new(plain, &known, settings);
            let computed = Emitter::new(&evaluator, false).computed_template();
            budget.charge_core(evaluator.budget.steps()).map_err(|fault| vec![fault])?;
            computed.map_err(|halt| Faults::from(halt).into_diagnostics(&plain.root))
        })?;
        if has_language_extensions {
            computed = with_globals(&computed)?;
            root = computed.clone();
        }
        let from_ssm = parameter::declared(&self.plain.root).filter(|declared| declared.is_ssm);
        let ssm_names = from_ssm.filter_map(|one| Some((one.name.clone(), one.value(&self.inputs)?.text()?.into())));
        let written_mappings = BTreeSet::from_iter(fields_at(&self.source, "Mappings").iter().map(|(name, _)| name));
        let mappings = fields_at(&self.plain.root, "Mappings").iter().map(|(name, _)| name);
        Ok(ComputedSide {
            module_mappings: mappings.filter(|name| !written_mappings.contains(name)).cloned().collect(),
            ssm_names: ssm_names.collect(),
            written: root,
            computed,
            unexpanded: self.expansion.origins.spoiled.paths.clone(),
            region: known.region,
            is_symbolic: only.is_some(),
            has_language_extensions,
        })
    }

    /// The inputs from which the core learns what is to be known, and no more.
    fn known_inputs(&self, only: Option<&InputSet>) -> Inputs {
        let mut known = self.inputs.clone();
        // A reference that an expansion has left is read from SSM at deployment, on either side alike.
        known.resolved.clear();
        let Some(given) = only else { return known };
        known.region.take_if(|_| !given.region);
        known.account.take_if(|_| !given.account);
        known.stack_name.take_if(|_| !given.stack_name);
        let names = parameter::declared(&self.plain.root).map(|declared| declared.name);
        known.withholding(Withheld::Unknown, names.filter(|name| !given.parameters.contains(*name)))
    }
}
