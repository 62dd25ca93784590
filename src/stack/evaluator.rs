//! The one evaluator of terms. Reading a template and trying a case of its conditions both build their functions here,
//! so both simplify alike. Values that are known outright have been computed by the core before.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::budget::ComparisonBudget;
use super::cidr;
use super::term::{NamedCondition, Term};
use crate::aws::function::Function;
use crate::tree::limits::diff::MAX_REPEATED_TERMS;
use crate::tree::node::Text;

/// It serves both sides, so that a condition is the same term wherever it is defined alike.
pub(crate) struct TermEvaluator<'b> {
    pub budget: &'b ComparisonBudget,
    conditions: HashMap<Term, Term>,
    pub(super) definitions: HashMap<NamedCondition, Term>,
    taken_names: HashSet<Text>,
}

impl<'b> TermEvaluator<'b> {
    pub(super) fn new(budget: &'b ComparisonBudget) -> Self {
        Self {
            budget,
            conditions: HashMap::default(),
            definitions: HashMap::default(),
            taken_names: HashSet::default(),
        }
    }

    /// The condition that has this definition. Each side may bring one new definition for a name.
    pub(super) fn condition(&mut self, name: &str, definition: Term) -> Term {
        let condition = self.conditions.entry(definition).or_insert_with_key(|definition| {
            let condition = NamedCondition { name: name.into(), is_changed: !self.taken_names.insert(name.into()) };
            self.definitions.insert(condition.clone(), definition.clone());
            Term::Condition(Arc::new(condition))
        });
        condition.clone()
    }

    pub(super) fn definition(&self, condition: &NamedCondition) -> Option<&Term> {
        self.definitions.get(condition)
    }
}

/// A call of `function`, in its simplest form.
pub(super) fn apply(function: Function, argument: Term) -> Term {
    let simplified = match (&function, argument.items()) {
        (Function::Join, Some([delimiter @ Term::Text(_), list])) => join(delimiter, list),
        (Function::If, Some([Term::Bool(holds), then, otherwise])) => {
            Some(if *holds { then } else { otherwise }.clone())
        }
        (Function::If, Some([condition @ Term::Condition(_), then, otherwise])) => {
            Some(Term::If(Arc::new([condition, then, otherwise].map(Term::clone))))
        }
        (Function::Cidr, Some(arguments)) => cidr::list(arguments),
        _ => None,
    };
    simplified.unwrap_or_else(|| Term::call(function, argument))
}

fn join(delimiter: &Term, list: &Term) -> Option<Term> {
    if let Some([split_at, whole]) = list.argument_of(&Function::Split).and_then(Term::items)
        && split_at == delimiter
    {
        return Some(whole.clone());
    }
    // An item that vanishes takes its delimiter with it.
    let items = list.items().filter(|items| !items.iter().any(Term::may_vanish))?;
    (items.len() * delimiter.size() <= MAX_REPEATED_TERMS)
        .then(|| concatenate(items.iter().flat_map(|item| [delimiter, item]).skip(1)))
}

/// The text that `parts` make, one after the other.
pub(crate) fn concatenate<'t>(parts: impl IntoIterator<Item = &'t Term>) -> Term {
    let mut flat: Vec<Term> = Vec::new();
    for part in parts.into_iter().flat_map(Term::parts) {
        match (flat.last_mut(), part.as_text()) {
            (_, Some("")) => {}
            (Some(Term::Text(last)), Some(text)) => last.push_str(text),
            _ => flat.push(part.clone()),
        }
    }
    match flat.as_slice() {
        [] => Term::text(""),
        [only] => only.clone(),
        _ => Term::Concat(flat.into()),
    }
}
