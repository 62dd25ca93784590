//! Whether two templates deploy alike for every value of their inputs.
//!
//! Both are read with no input evaluated but those that an expansion has fixed, and must then be the same terms. So a
//! proof that holds can be relied on. One that fails says where the two are not seen to be equal.

use std::collections::BTreeSet;

use super::budget::ComparisonBudget;
use super::side::ExpandedSide;
use super::term::Term;
use super::unseen::{acting_transforms, has_computed_name, is_macro, transform_name};
use super::{PLAIN_SECTIONS, Stack, by_key, module_mappings, paired};
use crate::aws::function::FUNCTION_PREFIX;
use crate::aws::inputs::InputSet;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::{Node, Text};
use crate::tree::walk::fields_at;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strictness {
    /// What is deployed, and which values of parameters are accepted.
    Deployment,
    /// Also what no deployment shows: descriptions, metadata, mappings, the names of conditions, and entries that are
    /// never created.
    EverySection,
}

pub(crate) struct Proof {
    /// The proof is for the present values of these, and for every value of the other inputs.
    pub given: InputSet,
    pub differing: BTreeSet<Discrepancy>,
}

/// An entry that the two templates are not seen to have alike, or a whole section.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Discrepancy {
    pub section: Text,
    pub id: Option<Text>,
}

impl Proof {
    pub(crate) fn holds(&self) -> bool {
        self.differing.is_empty()
    }

    fn differs(&mut self, section: &str, id: Option<&Text>) {
        self.differing.insert(Discrepancy { section: section.into(), id: id.cloned() });
    }

    fn compare_entries<'e, V: PartialEq, I>(&mut self, section: &str, [old, new]: [I; 2])
    where
        I: IntoIterator<Item = (&'e Text, V)>,
    {
        paired(old, new)
            .into_iter()
            .filter(|(_, [old, new])| old != new)
            .for_each(|(id, _)| self.differs(section, Some(id)));
    }

    /// Compares a section as data: entry by entry if it has entries, and otherwise as a whole.
    fn compare_data(&mut self, name: &str, roots: [&Node; 2]) {
        let [old, new] = roots.map(|root| root.get(name).map_or(Term::record::<Text>([]), Term::data));
        match old.fields().zip(new.fields()) {
            Some((old, new)) => self.compare_entries(name, [old, new].map(by_key)),
            None if old != new => self.differs(name, None),
            None => {}
        }
    }
}

/// Compares two expansions for every value of the inputs that neither has fixed.
pub(crate) fn prove_expanded(
    sides: [&ExpandedSide; 2],
    strictness: Strictness,
    budget: &ComparisonBudget,
) -> Result<Proof, Vec<Diagnostic>> {
    prove_allowing(sides, strictness, &[], budget)
}

/// The same, where the macros that are `allowed` are taken to do nothing.
pub(crate) fn prove_allowing(
    sides @ [old, new]: [&ExpandedSide; 2],
    strictness: Strictness,
    allowed: &[String],
    budget: &ComparisonBudget,
) -> Result<Proof, Vec<Diagnostic>> {
    let mut proof = Proof { given: old.given.and(&new.given), differing: BTreeSet::new() };
    let roots = sides.map(|side| &side.plain.root);
    if old.expansion.template.root == new.expansion.template.root && roots[0] == roots[1] {
        return Ok(proof);
    }
    let (mut before, mut after) = (old.compute(Some(&proof.given), budget)?, new.compute(Some(&proof.given), budget)?);
    module_mappings::match_names(&mut before, &mut after, budget);
    let stacks = Stack::pair([&before, &after], &BTreeSet::new(), strictness, budget);
    budget.check().map_err(|fault| vec![fault])?;

    proof.compare_stacks(&stacks, strictness);
    proof.compare_transforms(roots, allowed);
    proof.compare_data("Parameters", roots);
    // A rewrite may take a list that was written out from a new parameter. That is then a condition of the proof.
    let is_new_and_fixed = |name: &Text| new.given.parameters.contains(name) && declaration(roots[0], name).is_none();
    if strictness == Strictness::Deployment {
        proof
            .differing
            .retain(|found| !(found.section == "Parameters" && found.id.as_ref().is_some_and(is_new_and_fixed)));
    }
    proof.compare_data("Rules", roots);
    if strictness == Strictness::EverySection {
        for name in ["AWSTemplateFormatVersion", "Description", "Globals", "Mappings", "Metadata"] {
            proof.compare_data(name, roots);
        }
    }
    Ok(proof)
}

fn declaration<'n>(root: &'n Node, name: &str) -> Option<&'n Node> {
    root.get("Parameters")?.get(name)
}

impl Proof {
    fn compare_stacks(&mut self, stacks: &[Stack; 2], strictness: Strictness) {
        let stacks @ [old, new] = stacks.each_ref();
        for (name, entries) in
            [("Resources", stacks.map(|stack| &stack.resources)), ("Outputs", stacks.map(|stack| &stack.outputs))]
        {
            self.compare_entries(
                name,
                entries.map(|entries| entries.iter().map(|(id, entry)| (id, &entry.attributes))),
            );
        }
        for (name, [old, new]) in paired(&old.other_sections, &new.other_sections) {
            if old != new {
                self.differs(name, None);
            }
        }
        if strictness == Strictness::Deployment {
            return;
        }
        for (name, entries) in [
            ("Resources", stacks.map(|stack| &stack.switched_off)),
            ("Outputs", stacks.map(|stack| &stack.switched_off_outputs)),
        ] {
            self.compare_entries(
                name,
                entries.map(|entries| entries.iter().map(|(id, entry)| (id, &entry.attributes))),
            );
        }
        // An expansion may add conditions for its own use, so only the old side's are looked for.
        for (name, _) in old.conditions.iter().filter(|(name, condition)| new.conditions.get(*name) != Some(condition))
        {
            self.differs("Conditions", Some(name));
        }
    }

    /// What is left for CloudFormation to expand cannot be understood, so it has to be written alike.
    fn compare_transforms(&mut self, roots: [&Node; 2], allowed: &[String]) {
        let [old, new] = acting_transforms(roots, allowed);
        if old != new {
            self.differs("Transform", None);
        }
        let is_function = |key: &Text| key.starts_with(FUNCTION_PREFIX);
        let mut may_read_anything = new.iter().map(transform_name).any(is_macro);
        for name in ["Conditions", "Resources", "Outputs"] {
            may_read_anything |=
                roots.iter().any(|root| by_key(fields_at(root, name)).any(|(key, _)| is_function(key)));
        }
        if roots.into_iter().any(has_computed_name) {
            self.compare_data("Conditions", roots);
        }
        if may_read_anything {
            for name in ["Conditions", "Mappings", "Resources", "Outputs"] {
                self.compare_data(name, roots);
            }
            let [old, new] = roots.map(|root| by_key(root.fields().unwrap_or_default()));
            for (name, pair) in
                paired(old, new).into_iter().filter(|(name, _)| !PLAIN_SECTIONS.contains(&name.as_str()))
            {
                let [old, new] = pair.map(|section| section.map(Term::data));
                if old != new {
                    self.differs(name, None);
                }
            }
        }
    }
}
