//! Values that are kept outside the template, and can replace a resource though nobody edits it.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::spread::ReferenceGraph;
use crate::stack::budget::ComparisonBudget;
use crate::stack::evaluator::concatenate;
use crate::stack::resource::SPELLING;
use crate::stack::stored::{CLOSING, OPENING, dynamic_references};
use crate::stack::term::Term;
use crate::stack::{Stack, StackEntry};
use crate::tree::node::Text;

pub(crate) struct OutsideValue {
    /// The name of a parameter of an SSM type, or the text of a dynamic reference.
    pub source: Term,
    /// The resources that a new value would replace, or may.
    pub replaces: Vec<Text>,
}

/// The parameters that each update reads from SSM, and the stack whose conditions may depend on them.
struct SsmUses<'s> {
    parameters: &'s BTreeSet<Text>,
    stack: &'s Stack,
}

/// Tries a new value for each source in `stack`. `ssm_parameters` are the parameters that count, and the resources
/// in `settled` are left out, since they are made anew anyway. It stops where the budget is short, and the flag says so.
pub(super) fn find(
    stack: &Stack,
    ssm_parameters: &BTreeSet<Text>,
    settled: &BTreeSet<&Text>,
    budget: &ComparisonBudget,
) -> (Vec<OutsideValue>, bool) {
    let ssm = &SsmUses { parameters: ssm_parameters, stack };
    let mut readers: indexmap::IndexMap<Term, BTreeSet<&Text>> = indexmap::IndexMap::new();
    for (id, resource) in stack.resources.iter().filter(|(id, _)| !settled.contains(id)) {
        resource.attributes.with(SPELLING, None).walk(&mut |term| {
            for source in sources(term, ssm) {
                readers.entry(source).or_default().insert(id);
            }
        });
    }
    let graph = ReferenceGraph::of(stack);
    let outside = |(source, ids): (Term, BTreeSet<&Text>)| {
        let fates = budget.attempt(|budget| {
            let renewed = |id: &Text| {
                let entry = &stack.resources[id];
                let is_affordable = budget.make(2 * entry.attributes.size());
                let attributes = if is_affordable {
                    renew(&entry.attributes, &source, ssm).with(SPELLING, entry.get(SPELLING).cloned())
                } else {
                    Term::Null
                };
                StackEntry { attributes }
            };
            let edited: HashMap<_, _> = ids.into_iter().map(|id| (id, renewed(id))).collect();
            graph.after_edits(stack, &edited, budget)
        })?;
        let replaced = fates.into_iter().filter(|(id, fate)| fate.action.is_destructive() && !settled.contains(id));
        let replaces: Vec<_> = replaced.map(|(id, _)| id).collect();
        Some(OutsideValue { source, replaces })
    };
    let count = readers.len();
    let tried: Vec<_> = readers.into_iter().map_while(outside).collect();
    let is_cut = tried.len() < count;
    (tried.into_iter().filter(|value| !value.replaces.is_empty()).collect(), is_cut)
}

/// `term` with something added to each value that `source` is a part of.
fn renew(term: &Term, source: &Term, ssm: &SsmUses) -> Term {
    if sources(term, ssm).contains(source) {
        return concatenate([term, &Term::text("+")]);
    }
    let renewed = term.with_children(|child| renew(child, source, ssm));
    if let Term::Concat(parts) = &renewed { concatenate(parts.iter()) } else { renewed }
}

/// The sources that `term` itself is or holds, without those inside its functions.
fn sources(term: &Term, ssm: &SsmUses) -> Vec<Term> {
    let through_condition = matches!(term, Term::Condition(_)).then(|| ssm.stack.ssm_in_conditions.get(term)).flatten();
    let direct = if let Term::Parameter(used) = term { Some(&used.name) } else { None };
    if direct.is_some() || through_condition.is_some() {
        let names = direct.into_iter().chain(through_condition.into_iter().flatten());
        return names.filter(|name| ssm.parameters.contains(*name)).map(Term::text).collect();
    }
    dynamic_references(term).into_iter().filter(|reference| !names_a_version(reference)).collect()
}

/// As `{{resolve:ssm:image:3}}` does, whose value can never change.
fn names_a_version(reference: &Term) -> bool {
    let [first, last] = [reference.parts().first(), reference.parts().last()].map(|part| part.and_then(Term::as_text));
    let ending = last.and_then(|last| last.strip_suffix(CLOSING)?.rsplit_once(':'));
    first.is_some_and(|first| first[OPENING.len()..].starts_with("ssm"))
        && ending.is_some_and(|(_, version)| version.parse::<u64>().is_ok())
}
