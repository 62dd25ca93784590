//! One side of a comparison, from a template to plain CloudFormation whose known values are computed.

use super::budget::ComparisonBudget;
use super::loops;
use crate::aws::inputs::{InputSet, Inputs, Withheld};
use crate::aws::transform::LANGUAGE_EXTENSIONS;
use crate::aws::{parameter, sam, transform};
use crate::emit::Emitter;
use crate::eval::Evaluator;
use crate::expand::{Expansion, expand_counting};
use crate::tree::diagnostic::Diagnostic;
use crate::tree::fault::Faults;
use crate::tree::limits::STACK_BYTES;
use crate::tree::node::{Node, Text};
use crate::tree::template::Template;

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
    pub(super) source: Node,
    inputs: Inputs,
}

/// A side that is ready to be read as a stack.
pub(crate) struct ComputedSide {
    /// Plain CloudFormation as SAM reads it, with `Globals` merged into the resources.
    pub written: Node,
    /// The same with every known value computed. Each known entry of `Conditions` is a boolean.
    pub computed: Node,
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
        let refusal = |fault| vec![fault];
        budget.charge_tree(&self.template.root).map_err(refusal)?;
        let mut steps = 0;
        let sent = Inputs { stack_name: None, ..self.inputs.clone() };
        let expansion = expand_counting(self.template, &sent, &mut steps);
        let is_affordable = budget.charge_core(steps);
        let mut expansion = expansion?;
        is_affordable.map_err(refusal)?;
        let looped = stacker::grow(STACK_BYTES, || loops::expand(&expansion.template, self.inputs, budget))?;
        budget.check().map_err(refusal)?;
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
            source: self.template.root.clone(),
            inputs: self.inputs.clone(),
        })
    }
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
        Ok(ComputedSide {
            written: root,
            computed,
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
