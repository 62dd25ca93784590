//! What an update from one template to another would do, as data.
//!
//! `gate` reads the templates and judges the reports.
//! `stack` gives each side one canonical form. `resource` says what the differences in one resource do to it, and
//! `spread` carries that on to whatever refers to it. If nothing changes, `stack::proof` asks the same for every value,
//! and `other_values` looks for the values with which something is at risk.

mod characters;
pub(crate) mod doubts;
pub(crate) mod findings;
pub(crate) mod gate;
pub(crate) mod instances;
pub(crate) mod mapped;
pub(crate) mod moves;
mod nested;
pub(crate) mod other_values;
pub(crate) mod outputs;
pub(crate) mod outside;
mod parameters;
mod renames;
mod report;
pub(crate) mod resource;
mod secrets;
mod spread;
mod unexpanded;
pub(crate) mod value;

use std::collections::{BTreeMap, BTreeSet};

use doubts::{Doubt, DoubtRemedy};
use ecow::eco_format;
use findings::FailLevel;
use nested::{ChildFinder, FileEdit, Nesting, named_templates};
use parameters::Parameters;
pub(crate) use report::{Action, Report};
use resource::Affected;
use resource::difference::Comparer;
pub(crate) use resource::difference::Difference;
use resource::snippets::{self, SnippetTrust};

use crate::aws::inputs::{InputSet, Withheld};
use crate::aws::parameter;
use crate::stack::budget::ComparisonBudget;
use crate::stack::proof::{Discrepancy, Proof, Strictness, prove_allowing};
pub(crate) use crate::stack::side::Side;
use crate::stack::side::{ComputedSide, ExpandedSide};
use crate::stack::unseen::{transform_name, transforms};
use crate::stack::{Stack, module_mappings, paired};
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::diff::STEPS_PER_SECRET_BYTE;
use crate::tree::node::{Node, Text};
use crate::tree::template::Template;
use crate::tree::wording::Shown;

/// An update, with the old side first in every pair.
struct Update<'a> {
    sides: [Side<'a>; 2],
    /// The parameters whose values the comparison is told of, and whether each may change unseen. For a nested stack,
    /// those that its parent passes.
    passed: BTreeMap<Text, bool>,
    is_nested: bool,
    goal: Goal,
    /// The names in `--allow`, which may be those of macros.
    allowed: &'a [String],
    budget: &'a ComparisonBudget,
}

/// What a comparison is for.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Report,
    /// The proof is wanted even if something changes.
    ReportAndProof,
    /// Only the changes are wanted, since it is one of many.
    Trial,
}

struct EvaluatedSide {
    expanded: ExpandedSide,
    computed: ComputedSide,
}

/// The old side of a stack that is created, or the new side of one that is deleted.
fn no_template() -> Template {
    Template::assembled(Node::object([("Resources", Node::empty_object())]))
}

impl Update<'_> {
    fn evaluate(&self) -> [Result<EvaluatedSide, Vec<Diagnostic>>; 2] {
        let [old, new] = self.sides;
        let mut evaluated = [(old, new, true), (new, old, false)].map(|(side, other, is_old)| {
            // One value serves both sides, so what is a secret on either is one on both.
            let secrets = parameter::declared(&other.template.root).filter(|declared| declared.is_secret);
            let inputs = side.inputs.clone().withholding(Withheld::Secret, secrets.map(|declared| declared.name));
            // A parameter that only the new side has, and that has no value, would stop the update itself.
            let may_lack_any = is_old || self.is_nested || other.template.root == no_template().root;
            let shared = BTreeSet::from_iter(parameter::declared(&other.template.root).map(|declared| declared.name));
            let may_lack = |name: &Text| may_lack_any || shared.contains(name);
            let expanded = Side::new(side.template, &inputs).expand_without(may_lack, self.budget)?;
            Ok(EvaluatedSide { computed: expanded.compute(None, self.budget)?, expanded })
        });
        if let [Ok(old), Ok(new)] = &mut evaluated {
            module_mappings::match_names(&mut old.computed, &mut new.computed, self.budget);
        }
        evaluated
    }

    /// Takes what [`Self::evaluate`] gave. The only fault is that of too much work.
    fn report(&self, evaluated: [&EvaluatedSide; 2], children: &mut ChildFinder) -> Result<Report, Diagnostic> {
        let budget = self.budget;
        budget.charge(self.sides.into_iter().map(parameters::secret_bytes).sum::<usize>() * STEPS_PER_SECRET_BYTE)?;
        let parameters = Parameters::compare(self.sides, &self.passed);
        let computed = evaluated.map(|side| &side.computed);
        let [old, new] = &Stack::pair(computed, &parameters.differing, Strictness::Deployment, budget);
        let trust = SnippetTrust { allowed: self.allowed, are_parameters_alike: parameters.differing.is_empty() };
        let mut nesting = Nesting::new(self, evaluated.map(|side| &side.expanded.plain.root), children);
        let (mut resources, affected) = spread::compare([old, new], &mut nesting, trust, budget);
        let old_ids = renames::find(&mut resources, [old, new], evaluated.map(|side| &side.expanded.expansion), budget);
        resource::logical_ids::advise(
            &mut resources,
            &old_ids,
            [old, new],
            self.sides[1].template,
            &evaluated[1].expanded.expansion,
            budget,
        );
        resource::advice::give(
            &mut resources,
            &old_ids,
            self.sides[1].template,
            &evaluated[1].expanded.expansion,
            budget,
        );
        let comparer = Comparer { old, new, affected: &affected, budget };
        resource::refusal::find(&mut resources, &comparer);
        let (unexpanded, hidden_ids) =
            unexpanded::doubts(self.sides, evaluated, &parameters.differing, &comparer, &mut nesting);
        let is_hidden = |id: &str| hidden_ids.iter().any(|start| id.starts_with(start.as_str()));
        for change in resources.iter_mut().filter(|change| change.action == Action::Removed && is_hidden(&change.id)) {
            change.action = Action::MayBeRemoved;
        }
        instances::assign(&mut resources, evaluated.map(|side| &side.expanded.expansion));
        let (outputs, exports) = outputs::compare([old, new], &affected, budget);
        budget.check()?;

        let passed_to_secrets = nesting.withhold_passed_secrets(&mut resources);
        let nested = nesting.take_reports();
        let mut report = Report {
            doubts: unexpanded,
            allowed_macros: self.allowed_macros([old, new], &nested),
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
        let [is_created, is_deleted] = self.sides.map(|side| side.template.root == no_template().root);
        if is_created {
            // Nothing can be destroyed. A loop that stays has its warning, but what the macro left out has none.
            let spoiled = &evaluated[1].expanded.expansion.origins.spoiled;
            report.doubts.retain(|_| !spoiled.paths.is_empty() || !spoiled.families.is_empty());
            report.doubts.iter_mut().for_each(|doubt| doubt.level = FailLevel::Change);
        } else {
            report.doubts.extend(doubts::of_transforms(self.sides, evaluated, is_deleted, trust));
            report.doubts.extend(doubts::of_sections([old, if is_deleted { old } else { new }], trust));
            report.doubts.extend(doubts::of_resources(&report.resources, &report.nested));
        }
        let [was, is] = computed.map(|side| &side.computed);
        let deployed: BTreeSet<_> = named_templates(was).into_iter().map(|named| named.id).collect();
        for id in nesting.unseen_edits(is, FileEdit::Changed) {
            if deployed.contains(&id) && !old.switched_off.contains_key(&id) && !new.switched_off.contains_key(&id) {
                let cause = format!(
                    "a template that `{}` deploys, or one inside it, differs and could not be followed",
                    Shown(&id)
                );
                report.doubts.push(Doubt::new(cause, DoubtRemedy::CompareItsTemplate).named(&id));
            }
        }
        mapped::explain(&mut report, [was, is], budget);
        report.deciders = other_values::deciders::find(&report, self.goal == Goal::Trial, [old, new], was, budget);
        if self.goal == Goal::Trial {
            return budget.check().map(|()| report);
        }
        if report.is_unchanged() || self.goal == Goal::ReportAndProof {
            report.proof = self.prove(evaluated, [old, new], &report.nested, nesting);
        }
        if !self.is_nested {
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

    /// Those of the names in `--allow` that either side calls as a macro, here or in a child.
    fn allowed_macros(&self, stacks: [&Stack; 2], nested: &BTreeMap<Text, Report>) -> BTreeSet<Text> {
        let declared = self.sides.map(|side| transforms(&side.template.root));
        let called = stacks.into_iter().filter(|_| !self.allowed.is_empty()).flat_map(snippets::called);
        let own = declared.iter().flatten().map(transform_name).chain(called);
        let own = own.filter(|name| self.allowed.iter().any(|allowed| allowed == name)).map(Text::from);
        own.chain(nested.values().flat_map(|child| child.allowed_macros.iter().cloned())).collect()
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
        let proof = self.budget.attempt(|budget| prove_allowing(sides, Strictness::Deployment, self.allowed, budget));
        let mut proof = proof?.ok()?;
        let comparer = Comparer { old, new, affected: &Affected::new(), budget: self.budget };
        for (id, pair) in paired(&old.switched_off, &new.switched_off) {
            nesting.child(id, pair, &comparer);
        }
        let plain = &sides[1].plain.root;
        let edited = nesting.unseen_edits(plain, FileEdit::Unreadable).into_iter();
        proof.differing.extend(edited.map(|id| Discrepancy { section: "Resources".into(), id: Some(id) }));
        let assumed = named_templates(plain).into_iter().filter(|named| nesting.is_assumed(named.id, &named.location));
        proof.given.parameters.extend(assumed.map(|named| eco_format!("{}/TemplateURL", named.id)));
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
