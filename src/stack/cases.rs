//! Values that are written differently, yet come out equal however the unknown conditions turn out.
//!
//! Each comparison in a condition is taken to be true and then false, unless the same value is already taken to be
//! another text. Some of the other cases cannot occur either, which can only make equal values look different.

use std::collections::BTreeSet;

use super::Entries;
use super::evaluator::{TermEvaluator, apply, concatenate};
use super::term::Term;
use crate::aws::function::Function;
use crate::tree::limits::diff::{MAX_ASSUMPTIONS, MAX_NESTED_CONDITIONS};
use crate::tree::node::Text;

/// Comparisons, and whether each is taken to hold.
type Case<'t> = Vec<(&'t Term, bool)>;

enum Stuck<'t> {
    /// On a comparison about which nothing is assumed yet.
    Undecided(&'t Term),
    TooMuchWork,
}

const ALWAYS: &Term = &Term::Bool(true);

impl TermEvaluator<'_> {
    /// Gives the old side the new side's form, wherever the two mean the same. Returns the entries whose condition
    /// changes, but still holds wherever it held.
    pub(super) fn align(&self, old: &mut Entries, new: &Entries) -> BTreeSet<Text> {
        let mut widened = BTreeSet::new();
        for (id, before) in old {
            let Some(after) = new.get(id).filter(|after| after.attributes != before.attributes) else { continue };
            let [was, is] = [&*before, after].map(|entry| entry.condition().unwrap_or(ALWAYS));
            let exists_alike = self.agree(was, is);
            let stays = |case: &_| Ok(!self.holds(was, case, 0)? || self.holds(is, case, 0)?);
            widened.extend((!exists_alike && in_every_case(&mut Case::new(), &stays)).then(|| id.clone()));
            // Only the cases in which both sides have the entry matter.
            let both = Term::call(Function::And, Term::list([was.clone(), is.clone()]));
            let given = if after.resource_type() == super::WEB_SOCKET_API { ALWAYS } else { &both };
            let (aligned, _) = self.aligned(&before.attributes, &after.attributes, given);
            let condition = if exists_alike { after.condition() } else { before.condition() };
            before.attributes = aligned.with("Condition", condition.cloned());
        }
        widened
    }

    /// Whether two conditions hold in the same cases.
    pub(super) fn agree(&self, one: &Term, other: &Term) -> bool {
        one == other
            || in_every_case(&mut Case::new(), &|case| Ok(self.holds(one, case, 0)? == self.holds(other, case, 0)?))
    }

    /// `old` with the new side's form wherever they mean the same, and whether that is everywhere. The parts come
    /// first, since each has fewer cases than the whole.
    fn aligned(&self, old: &Term, new: &Term, given: &Term) -> (Term, bool) {
        let mut are_parts_alike = true;
        let mut part = |old: &Term, new: Option<&Term>| {
            let (aligned, is_alike) = new.map_or_else(|| (old.clone(), false), |new| self.aligned(old, new, given));
            are_parts_alike &= is_alike;
            aligned
        };
        let (old, is_equal) = match (old, new) {
            (Term::Record(fields), Term::Record(others)) => {
                let aligned = Term::record(fields.iter().map(|(key, field)| (key, part(field, new.get(key)))));
                (aligned, are_parts_alike && fields.len() == others.len())
            }
            (Term::List(items), Term::List(others)) if items.len() == others.len() => {
                let aligned = Term::list(items.iter().zip(others.iter()).map(|(item, other)| part(item, Some(other))));
                (aligned, are_parts_alike)
            }
            _ => (old.clone(), old == new),
        };
        let is_alike = is_equal
            || in_every_case(&mut Case::new(), &|case| {
                Ok(!self.holds(given, case, 0)? || self.in_case(&old, case, true)? == self.in_case(new, case, true)?)
            });
        (if is_alike { new.clone() } else { old }, is_alike)
    }

    fn holds<'t>(&'t self, condition: &'t Term, case: &Case<'t>, depth: usize) -> Result<bool, Stuck<'t>> {
        self.charge(1)?;
        let call = match condition {
            _ if depth > MAX_NESTED_CONDITIONS => return Err(Stuck::TooMuchWork),
            Term::Bool(holds) => return Ok(*holds),
            Term::Condition(named) => {
                self.charge(condition.size())?;
                return self.holds(self.definition(named).ok_or(Stuck::TooMuchWork)?, case, depth + 1);
            }
            Term::Call(call) => call.1.items().map(|operands| (&call.0, operands)),
            _ => None,
        };
        match call {
            Some((Function::Not, [operand])) => Ok(!self.holds(operand, case, depth + 1)?),
            Some((function @ (Function::And | Function::Or), operands)) => {
                let decisive = *function == Function::Or;
                for operand in operands {
                    if self.holds(operand, case, depth + 1)? == decisive {
                        return Ok(decisive);
                    }
                }
                Ok(!decisive)
            }
            _ => {
                self.charge(condition.size())?;
                let assumed = case.iter().find(|(comparison, _)| *comparison == condition);
                let is_ruled_out = || case.iter().any(|(other, holds)| *holds && exclude_each_other(other, condition));
                let holds = assumed.map(|(_, holds)| *holds).or_else(|| is_ruled_out().then_some(false));
                holds.ok_or(Stuck::Undecided(condition))
            }
        }
    }

    /// What `term` comes to in `case`. `AWS::NoValue` drops out of lists and objects, but keeps its place in what a
    /// function other than a join is given.
    fn in_case<'t>(&'t self, term: &'t Term, case: &Case<'t>, drops: bool) -> Result<Term, Stuck<'t>> {
        let stays = |child: &Term| !drops || *child != Term::NoValue;
        let each = |terms: &'t [Term], drops| -> Result<Vec<_>, _> {
            terms.iter().map(|term| self.in_case(term, case, drops)).collect()
        };
        let result = match term {
            Term::If(choice) => {
                let branch = if self.holds(&choice[0], case, 0)? { &choice[1] } else { &choice[2] };
                return self.in_case(branch, case, drops);
            }
            Term::List(items) => Term::list(each(items, drops)?.into_iter().filter(stays)),
            Term::Record(fields) => {
                let fields = fields.iter().map(|(key, field)| Ok((key, self.in_case(field, case, drops)?)));
                Term::record(fields.collect::<Result<Vec<_>, _>>()?.into_iter().filter(|(_, field)| stays(field)))
            }
            Term::Concat(parts) => concatenate(&each(parts, true)?),
            Term::Call(call) => match (&call.0, call.1.items()) {
                (Function::Join, Some(arguments)) => apply(Function::Join, Term::list(each(arguments, true)?)),
                (function, _) => apply(function.clone(), self.in_case(&call.1, case, false)?),
            },
            Term::Lookup(lookup) => {
                let arguments = self.in_case(&lookup.arguments, case, false)?;
                term.with_children(|_| arguments.clone())
            }
            _ => term.clone(),
        };
        let is_container = matches!(result, Term::List(_) | Term::Record(_));
        self.charge(if is_container { 4 } else { result.size() })?;
        Ok(result)
    }

    fn charge<'t>(&self, steps: usize) -> Result<(), Stuck<'t>> {
        if self.budget.spare(steps) { Ok(()) } else { Err(Stuck::TooMuchWork) }
    }
}

/// The value and the text that a `Fn::Equals` compares.
pub(crate) fn compared_with_text(comparison: &Term) -> Option<(&Term, &Text)> {
    match comparison.argument_of(&Function::Equals)?.items()? {
        [value, Term::Text(text)] | [Term::Text(text), value] => Some((value, text)),
        _ => None,
    }
}

fn exclude_each_other(one: &Term, other: &Term) -> bool {
    let both = compared_with_text(one).zip(compared_with_text(other));
    both.is_some_and(|(one, other)| one.0 == other.0 && one.1 != other.1)
}

fn in_every_case<'t>(case: &mut Case<'t>, test: &impl Fn(&Case<'t>) -> Result<bool, Stuck<'t>>) -> bool {
    match test(case) {
        Ok(passes) => passes,
        Err(Stuck::Undecided(comparison)) if case.len() < MAX_ASSUMPTIONS => [true, false].into_iter().all(|holds| {
            case.push((comparison, holds));
            let passes = in_every_case(case, test);
            case.pop();
            passes
        }),
        Err(_) => false,
    }
}
