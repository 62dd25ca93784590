//! Going through the combinations of a map's variables, and `Fn::Map` itself.

use std::rc::Rc;

use super::lets::LetValues;
use super::text::is_never_empty;
use crate::eval::expr::Binding;
use crate::eval::list::collection::Collection;
use crate::eval::{Evaluator, Scope};
use crate::residual::FrameId;
use crate::residual::{Guards, Kind, Value};
use crate::syntax::{Expr, Iteration, Variable, Zip};
use crate::tree::code::Code;
use crate::tree::fault::{Class, Fault, Site};
use crate::tree::halt::{Halt, Result, gather, run_all};
use crate::tree::wording::Shown;

pub(crate) struct Combination<'c, 't> {
    pub scope: &'c Scope<'t>,
    /// It exists only when the members that it is made from do.
    pub guards: &'c Guards,
    /// The deploy-time list whose every item the last variable stands for.
    pub open: Option<&'c Value<'t>>,
    /// A guess at how many combinations there are, to reserve room by.
    pub expected: usize,
}

type Visit<'v, 't> = dyn FnMut(Combination<'_, 't>) -> Result<'t, ()> + 'v;

struct Loops<'l, 't> {
    evaluator: &'l Evaluator<'t>,
    iteration: &'l Iteration<'t>,
    scope: Vec<Option<Rc<Binding<'t>>>>,
    visit: &'l mut Visit<'l, 't>,
    /// Counts what has been kept, whose memory a row must not give back.
    kept: usize,
    /// The product of the lengths of the loops that are running.
    expected: usize,
    /// By group: its collections, where they are the same for every outer item.
    invariants: Vec<Option<Rc<Rows<'t>>>>,
}

/// The collections of a group, and how many rows they make.
type Rows<'t> = (Vec<Collection<'t>>, usize);

impl<'t> Evaluator<'t> {
    pub(in crate::eval) fn each_combination(
        &self,
        iteration: &Iteration<'t>,
        outer: &Scope<'t>,
        visit: &mut Visit<'_, 't>,
    ) -> Result<'t, ()> {
        let first_slot = iteration.variables().next().map_or(0, |variable| variable.slot);
        let mut scope: Vec<_> = outer.iter().take(first_slot).cloned().collect();
        scope.resize(first_slot + iteration.variables().count(), None);
        self.budget.work(iteration.site, scope.len())?;
        let invariants = vec![None; iteration.groups.len()];
        Loops { evaluator: self, iteration, scope, visit, kept: 0, expected: 1, invariants }.group(
            0,
            &Guards::default(),
            None,
        )
    }

    pub(in crate::eval) fn map(
        &self,
        site: Site<'t>,
        body: &Expr<'t>,
        iteration: &Iteration<'t>,
        scope: &Scope<'t>,
    ) -> Result<'t, Value<'t>> {
        let is_written_list = body.site().items().is_some();
        let (mut items, mut mapped_text) = (Vec::new(), None);
        self.each_combination(iteration, scope, &mut |Combination { scope, guards, open, .. }| {
            self.budget.hold(site, 2 * size_of::<Value>())?;
            let value = self.eval(body, scope)?;
            items.push(match open {
                Some(list) => {
                    let list = self.map_as_text(&value, list, body.site())?;
                    mapped_text = guards.is_empty().then(|| list.clone());
                    self.part(list, guards)?
                }
                // A written list is one item, also under a guard.
                None if is_written_list && guards.is_empty() => value,
                None if is_written_list => self.part(Value::generated(site, vec![value]), guards)?,
                None => self.part(value, guards)?,
            });
            Ok(())
        })?;
        // On its own, a deploy-time list is not spliced into anything, so SAM's types can take it.
        Ok(mapped_text.filter(|_| items.len() == 1).unwrap_or_else(|| Value::generated(site, items)))
    }

    /// `halt`, with each variable and its item.
    pub(crate) fn for_items<'b>(
        &self,
        halt: Halt<'t>,
        site: Site<'t>,
        bindings: impl Iterator<Item = &'b Option<Rc<Binding<'t>>>>,
    ) -> Halt<'t>
    where
        't: 'b,
    {
        match self.budget.work(site, halt.steps_to_carry()) {
            Err(refusal) => halt.and(refusal),
            Ok(()) if halt.has(Class::Limit) => halt,
            Ok(()) => halt.for_items(&self.describe_items(bindings)),
        }
    }

    /// Each variable with its item, as `x = orders`.
    pub(crate) fn describe_items<'b>(&self, bindings: impl Iterator<Item = &'b Option<Rc<Binding<'t>>>>) -> Vec<String>
    where
        't: 'b,
    {
        let mut frame = FrameId::OUTERMOST;
        let describe = |binding: &Rc<Binding<'t>>| {
            if !binding.is_variable() {
                frame = binding.frame;
                return None;
            }

            let key = self.uncommitted(|| self.reading(|| self.key_of(&binding.item, frame))).ok().map(|(key, _)| key);
            Some(match key.as_ref().or(binding.item.as_scalar()).and_then(|key| key.text()) {
                Some("") => format!("{} = \"\"", binding.name),
                Some(key) => format!("{} = {}", binding.name, Shown(key)),
                None if matches!(binding.item.kind(), Kind::EachItem) => format!("{} = each item", binding.name),
                None => format!("{} = item {}", binding.name, binding.index),
            })
        };
        bindings.flatten().filter_map(describe).collect()
    }
}

impl<'t> Loops<'_, 't> {
    fn group(&mut self, level: usize, guards: &Guards, open: Option<&Value<'t>>) -> Result<'t, ()> {
        let (evaluator, iteration) = (self.evaluator, self.iteration);
        let Some(variables) = iteration.groups.get(level) else { return self.innermost(guards, open) };
        let _level = evaluator.budget.enter(iteration.site)?;
        if let Some(rows) = self.invariants[level].clone() {
            return self.rows(level, &rows, guards);
        }
        let collection = |variable: &Variable<'t>| self.collection(variable, variables.len() > 1);
        let mut collections = gather(variables.iter().map(collection))?;
        if let ([variable], [Collection { items, rest, .. }]) = (variables.as_slice(), collections.as_slice())
            && let ([], [only]) = (items.as_slice(), rest.as_slice())
            && is_never_empty(&only.value)
            && !iteration.is_family
            && iteration.filter.is_none()
            && level + 1 == iteration.groups.len()
        {
            self.bind(variable, Value::made(only.value.site, Kind::EachItem), 0, false);
            return self.group(level + 1, &guards.and(&only.guards), Some(&only.value));
        }
        let length = self.zipped_length(variables, &collections)?;
        for (collection, variable) in collections.iter_mut().zip(variables) {
            evaluator.extend(collection, length, variable.collection.site())?;
        }
        let rows = Rc::new((collections, length));
        if level > 0 && variables.iter().all(|variable| variable.is_invariant) {
            self.invariants[level] = Some(rows.clone());
            self.kept += 1;
        }
        self.rows(level, &rows, guards)
    }

    fn rows(&mut self, level: usize, (collections, length): &Rows<'t>, guards: &Guards) -> Result<'t, ()> {
        let outer = self.expected;
        self.expected = outer.saturating_mul(*length);
        let outcome = run_all((0..*length).map(|index| self.row(level, collections, index, guards)));
        self.expected = outer;
        self.iteration.groups[level].iter().for_each(|variable| self.scope[variable.slot] = None);
        outcome
    }

    fn collection(&self, variable: &Variable<'t>, is_zipped: bool) -> Result<'t, Collection<'t>> {
        let site = variable.collection.site();
        let collection = self.evaluator.collection(&self.evaluator.eval(&variable.collection, &self.scope)?, site)?;
        if collection.is_object && !self.iteration.is_sorted && (is_zipped || self.iteration.is_ordered) {
            let use_of_order = match (is_zipped, self.iteration.is_family) {
                (true, _) => "zipping",
                (false, true) => "`BatchSize`",
                (false, false) => "a list made by `Fn::Map`",
            };
            return Err(needs_order(site, &variable.name, use_of_order).into());
        }
        Ok(collection)
    }

    fn zipped_length(&self, variables: &[Variable<'t>], collections: &[Collection<'t>]) -> Result<'t, usize> {
        let columns = || variables.iter().zip(collections);
        let lengths = || columns().filter(|(_, column)| column.rest.is_empty()).map(|(_, column)| column.items.len());
        let (Some(shortest), Some(longest)) = (lengths().min(), lengths().max()) else {
            let (variable, open) = (&variables[0], &collections[0].rest[0].value);
            let demand = format!("the length of the collection of `{}` must be known during expansion", variable.name);
            let remedy = "give it one with `Fn::Take: [n, list]`, or zip it with a list of known length";
            return Err(self.evaluator.length_not_known(open, variable.collection.site(), &demand, remedy));
        };
        match self.iteration.zip {
            Zip::Shortest => Ok(shortest),
            Zip::Longest => Ok(collections.iter().map(|column| column.items.len()).fold(longest, usize::max)),
            Zip::Equal if collections.iter().all(|column| column.items.len() <= shortest) => Ok(shortest),
            Zip::Equal => {
                let length = |(variable, column): (&Variable, &Collection)| {
                    let at_least = if column.rest.is_empty() { "" } else { "at least " };
                    format!("`{}` has {at_least}{}", variable.name, column.items.len())
                };
                let cause = format!(
                    "zipped collections must have as many items each, but {}",
                    columns().map(length).collect::<Vec<_>>().join(", ")
                );
                let remedy = "set the option `Zip` to `Shortest` or `Longest`, or write `[{x: …}, {y: …}]` for every combination";
                Err(Fault::of_value(Code::UNEQUAL_LENGTHS, self.iteration.site, cause).remedy(remedy).into())
            }
        }
    }

    fn bind(&mut self, variable: &Variable<'t>, item: Value<'t>, index: usize, is_unordered: bool) {
        let (name, defaults) = (variable.name.clone(), variable.defaults.clone());
        let lets = if variable.slot + 1 == self.scope.len() { LetValues::of(&self.iteration.lets) } else { None };
        self.scope[variable.slot] =
            Some(Rc::new(Binding { name, item, index, is_unordered, defaults, lets, frame: FrameId::OUTERMOST }));
    }

    fn row(&mut self, level: usize, collections: &[Collection<'t>], index: usize, outer: &Guards) -> Result<'t, ()> {
        let (evaluator, iteration) = (self.evaluator, self.iteration);
        let variables = &iteration.groups[level];
        evaluator.budget.work(iteration.site, variables.len() + iteration.lets.len() / 4)?;
        let mut guards = outer.clone();
        for (variable, collection) in variables.iter().zip(collections) {
            let item = match collection.items.get(index) {
                // A stray comma must not turn `arn:aws:s3:::${x}*` into a wildcard.
                Some(item) if variables.len() == 1 && matches!(item.value.kind(), Kind::Gap(_)) => return Ok(()),
                Some(item) => {
                    guards = guards.and(&item.guards);
                    evaluator.marked_if_gap(&item.value, &variable.name)
                }
                None => Value::made(variable.collection.site(), Kind::NoValue),
            };
            self.bind(variable, item, index, collection.is_object && !iteration.is_sorted);
        }
        let (mark, kept) = (evaluator.budget.mark(), self.kept);
        let outcome = self.pad(variables, collections, index).and_then(|()| self.group(level + 1, &guards, None));
        if self.kept == kept {
            evaluator.budget.release(mark);
        }
        let outcome = outcome.or_else(|fault| evaluator.excuse(fault, &guards, iteration.site));
        outcome.map_err(|fault| {
            evaluator.for_items(fault, iteration.site, variables.iter().map(|variable| &self.scope[variable.slot]))
        })
    }

    /// Gives each variable whose collection has run out its default. None sees another, so their order does not matter.
    fn pad(&mut self, variables: &[Variable<'t>], collections: &[Collection<'t>], index: usize) -> Result<'t, ()> {
        if self.iteration.zip != Zip::Longest {
            return Ok(());
        }
        let run_out = variables.iter().zip(collections).filter(|(_, collection)| collection.items.len() <= index);
        let waiting: Vec<_> = run_out
            .filter_map(|(variable, _)| Some((variable, variable.defaults.as_ref()?, self.scope[variable.slot].take())))
            .collect();
        let padding = gather(waiting.into_iter().map(|(variable, default, empty)| {
            self.scope[variable.slot] = empty;
            let item = self.evaluator.eval(default, &self.scope);
            self.scope[variable.slot] = None;
            Ok((variable, item?))
        }))?;
        padding.into_iter().for_each(|(variable, item)| self.bind(variable, item, index, false));
        Ok(())
    }

    fn innermost(&mut self, guards: &Guards, open: Option<&Value<'t>>) -> Result<'t, ()> {
        let outcome = self.visit_if_kept(guards, open);
        // Unless a member has taken the binding, its `Let`s end here.
        if let Some(Some(last)) = self.scope.last()
            && let (Some(lets), 1) = (&last.lets, Rc::strong_count(last))
        {
            self.evaluator.budget.stop_keeping(lets.kept_bytes());
        }
        outcome
    }

    fn visit_if_kept(&mut self, guards: &Guards, open: Option<&Value<'t>>) -> Result<'t, ()> {
        let evaluator = self.evaluator;
        if let Some(filter) = &self.iteration.filter {
            let mark = evaluator.budget.mark();
            let holds = evaluator.truth(&evaluator.eval(filter, &self.scope)?);
            evaluator.budget.release(mark);
            if !holds.map_err(|halt| halt.needed(filter.site(), "`Where` must be known during expansion"))? {
                return Ok(());
            }
        }
        self.kept += 1;
        (self.visit)(Combination {
            scope: &self.scope,
            guards,
            open,
            expected: if self.iteration.filter.is_none() { self.expected } else { 0 },
        })
    }
}

pub(crate) fn needs_order<'t>(site: Site<'t>, variable: &str, use_of_order: &str) -> Fault<'t> {
    let cause =
        format!("the collection of `{variable}` is an object, which has no order, and {use_of_order} needs one");
    let remedy = "set the option `Sorted: true` to take its entries in order of name, or write a list of records with `Key` fields";
    Fault::new(Code::NEEDS_ORDER, site, cause).remedy(remedy)
}
