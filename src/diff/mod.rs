//! What an update from one template to another would do, as data.
//!
//! `gate` reads the templates and judges the reports.
//! `stack` gives each side one canonical form. `resource` says what the differences in one resource do to it, and
//! `spread` carries that on to whatever refers to it. If nothing changes, `stack::proof` asks the same for every value.

mod characters;
pub(crate) mod doubts;
pub(crate) mod gate;
mod nested;
pub(crate) mod outputs;
pub(crate) mod outside;
mod parameters;
mod renames;
mod report;
pub(crate) mod resource;
mod secrets;
mod spread;
pub(crate) mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use doubts::{Doubt, DoubtRemedy};
use ecow::eco_format;
use nested::{ChildFinder, FileEdit, Nesting, named_templates};
use parameters::Parameters;
pub(crate) use report::{Action, Report};
use resource::Affected;
use resource::difference::Comparer;
pub(crate) use resource::difference::Difference;

use crate::aws::inputs::{InputSet, Withheld};
use crate::aws::parameter;
use crate::stack::budget::ComparisonBudget;
use crate::stack::proof::{Discrepancy, Proof, Strictness, prove_expanded};
pub(crate) use crate::stack::side::Side;
use crate::stack::side::{ComputedSide, ExpandedSide};
use crate::stack::{Stack, paired};
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::diff::STEPS_PER_SECRET_BYTE;
use crate::tree::node::{Node, Text};
use crate::tree::template::Template;
use crate::tree::wording::Shown;

/// An update, with the old side first in every pair.
struct Update<'a> {
    sides: [Side<'a>; 2],
    /// For a nested stack: the parameters that its parent passes, and whether each may change unseen.
    passed: Option<BTreeMap<Text, bool>>,
    /// The proof is wanted even if something changes.
    always_proves: bool,
    /// A nested stack shares its parent's.
    budget: Rc<ComparisonBudget>,
}

struct EvaluatedSide {
    expanded: ExpandedSide,
    computed: ComputedSide,
}

/// The old side of a stack that is created, or the new side of one that is deleted.
fn no_template() -> Template {
    Template::assembled(Node::object([("Resources", Node::empty_object())]))
}

impl<'a> Update<'a> {
    fn new(sides: [Side<'a>; 2], always_proves: bool) -> Self {
        Self { sides, passed: None, always_proves, budget: Rc::default() }
    }

    fn evaluate(&self) -> [Result<EvaluatedSide, Vec<Diagnostic>>; 2] {
        let [old, new] = self.sides;
        [(old, new), (new, old)].map(|(side, other)| {
            // One value serves both sides, so what is a secret on either is one on both.
            let secrets = parameter::declared(&other.template.root).filter(|declared| declared.is_secret);
            let inputs = side.inputs.clone().withholding(Withheld::Secret, secrets.map(|declared| declared.name));
            let expanded = Side::new(side.template, &inputs).expand(&self.budget)?;
            Ok(EvaluatedSide { computed: expanded.compute(None, &self.budget)?, expanded })
        })
    }

    /// Takes what [`Self::evaluate`] gave. The only fault is that of too much work.
    fn report(&self, evaluated: [&EvaluatedSide; 2], children: &mut ChildFinder) -> Result<Report, Diagnostic> {
        let budget = &*self.budget;
        budget.charge(self.sides.into_iter().map(parameters::secret_bytes).sum::<usize>() * STEPS_PER_SECRET_BYTE)?;
        let parameters = Parameters::compare(self.sides, self.passed.as_ref().unwrap_or(&BTreeMap::new()));
        let computed = evaluated.map(|side| &side.computed);
        let [old, new] = &Stack::pair(computed, &parameters.differing, Strictness::Deployment, budget);
        let mut nesting = Nesting { parent: self, children, followed: BTreeMap::new(), compared: BTreeMap::new() };
        let (mut resources, affected) = spread::compare([old, new], &mut nesting, budget);
        let old_ids = renames::find(&mut resources, [old, new], &evaluated[1].expanded.expansion, budget);
        resource::advice::give(
            &mut resources,
            &old_ids,
            self.sides[1].template,
            &evaluated[1].expanded.expansion,
            budget,
        );
        resource::refusal::find(&mut resources, &Comparer { old, new, affected: &affected, budget });
        let (outputs, exports) = outputs::compare([old, new], &affected, budget);
        budget.check()?;

        let passed_to_secrets = nesting.withhold_passed_secrets(&mut resources);
        let nested = nesting.take_reports();
        let mut report = Report {
            doubts: doubts::find(self.sides, computed.map(|side| &side.computed), [old, new], &resources, &nested),
            assumed_parameters: parameters.assumed(&old.used_parameters),
            defaulted_parameters: parameters.defaulted.into_iter().collect(),
            changed_parameters: parameters.changed.into_iter().collect(),
            resources,
            outputs,
            exports,
            nested,
            passed_to_secrets,
            ..Report::default()
        };
        let [was, is] = computed.map(|side| &side.computed);
        let deployed: BTreeSet<_> = named_templates(was).into_iter().map(|(id, _)| id).collect();
        for id in nesting.unseen_edits(is, FileEdit::Changed) {
            if deployed.contains(&id) && !new.switched_off.contains_key(&id) {
                let cause = format!(
                    "a template that `{}` deploys, or one inside it, differs and could not be followed",
                    Shown(&id)
                );
                report.doubts.push(Doubt { resource: Some(id), ..Doubt::new(cause, DoubtRemedy::CompareItsTemplate) });
            }
        }
        if report.is_unchanged() || self.always_proves {
            report.proof = self.prove(evaluated, [old, new], &report.nested, nesting);
        }
        if self.passed.is_none() {
            report.overridden_defaults = parameters::overridden_defaults(self.sides);
        }
        report.lost_characters = characters::lost(&report, evaluated.map(|side| &side.expanded.plain.root));
        let is_settled = |id: &&Text| {
            !old.resources.contains_key(*id) || affected.get(*id).is_some_and(|fate| fate.action == Action::Replaced)
        };
        let settled: BTreeSet<_> = new.resources.keys().filter(is_settled).collect();
        // Most of the budget stays for a parent stack.
        let outside_values = budget.attempt(|budget| outside::find(new, &parameters.from_ssm, &settled, budget));
        (report.outside_values, report.are_outside_values_cut) = outside_values.unwrap_or((Vec::new(), true));
        budget.check().map(|()| report)
    }

    /// The proof for this stack and its children, also those that are switched off for the present values.
    fn prove(
        &self,
        evaluated: [&EvaluatedSide; 2],
        [old, new]: [&Stack; 2],
        deployed: &BTreeMap<Text, Report>,
        mut nesting: Nesting,
    ) -> Option<Proof> {
        let sides = evaluated.map(|side| &side.expanded);
        let mut proof = self.budget.attempt(|budget| prove_expanded(sides, Strictness::Deployment, budget))?.ok()?;
        let comparer = Comparer { old, new, affected: &Affected::new(), budget: &self.budget };
        for (id, pair) in paired(&old.switched_off, &new.switched_off) {
            nesting.child(id, pair, &comparer);
        }
        let plain = &sides[1].plain.root;
        let edited = nesting.unseen_edits(plain, FileEdit::Deleted).into_iter();
        proof.differing.extend(edited.map(|id| Discrepancy { section: "Resources".into(), id: Some(id) }));
        // For other values, a location that is computed may name any file.
        let computed = named_templates(plain)
            .into_iter()
            .filter(|(id, location)| location.is_none() && nesting.compared.contains_key(*id));
        proof.given.parameters.extend(computed.map(|(id, _)| eco_format!("{id}/TemplateURL")));
        for (id, child) in deployed.iter().chain(&nesting.take_reports()) {
            let inside = |name: &Text| eco_format!("{id}/{name}");
            match &child.proof {
                Some(Proof { given, differing }) => {
                    let parameters = given.parameters.iter().map(inside).collect();
                    proof.given = proof.given.and(&InputSet { parameters, ..given.clone() });
                    proof.differing.extend(differing.iter().map(|Discrepancy { section, id }| Discrepancy {
                        section: section.clone(),
                        id: Some(inside(id.as_ref().unwrap_or(section))),
                    }));
                }
                None if child.is_unchanged() => return None,
                None => proof.differing.extend([Discrepancy { section: "Resources".into(), id: Some(id.clone()) }]),
            }
        }
        Some(proof)
    }
}
