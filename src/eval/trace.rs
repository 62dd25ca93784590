//! Which inputs each value and each fault came from. It is recorded only on request.
//!
//! A parameter's value is labelled with that parameter. Each computation keeps a note of the labels of the values that it
//! *reads*: whose text it takes, or whose items it counts. Whatever it makes is labelled with those, and so is a fault
//! that arises in it. A value that it only chooses or passes on keeps its own label, since it is written in the template
//! whatever the inputs are.
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the Lambda does not trace inputs"))]

use std::cell::RefCell;

use foldhash::HashMap;
use indexmap::IndexSet;

use super::Evaluator;
use super::commitment::Commitment;
use crate::residual::{Kind, List, Name, Role, Value};
use crate::tree::diagnostic::Input;
use crate::tree::fault::Site;
use crate::tree::halt::{Halt, Result};
use crate::tree::limits::MAX_HINTS_RECORDED;
use crate::tree::lineage::Lineage;
use crate::tree::node::Text;

#[derive(Default)]
pub(crate) struct Tracer<'t> {
    /// What the innermost computation has read so far.
    read: RefCell<Lineage>,
    hints: RefCell<Hints>,
    /// The labelled value of each parameter. A long list is labelled only once.
    parameters: RefCell<HashMap<usize, Value<'t>>>,
}

pub(crate) type Hints = IndexSet<(Input, Hint), foldhash::fast::RandomState>;

/// What the template shows of the values that an input is meant to have. It is said of text that was made from the
/// input, which is usually the value itself or one item of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Hint {
    /// It was compared with this text.
    Compared(Text),
    /// It was not found in a mapping, a record or a family that has this key.
    Key(Text),
    /// It makes the members of a family, and the one with this key was asked for in vain.
    Member(Text),
    /// It was split at this.
    Delimiter(Text),
}

impl<'t> Evaluator<'t> {
    pub(crate) fn is_tracing(&self) -> bool {
        self.tracer.is_some()
    }

    /// Notes that the current computation reads the text or the length of `value`.
    #[inline]
    pub(crate) fn note_read(&self, value: &Value<'t>) {
        if self.is_tracing() {
            value.made_from().into_iter().for_each(|inputs| self.note_inputs(inputs));
        }
    }

    pub(crate) fn note_inputs(&self, inputs: &Lineage) {
        self.tracer.iter().for_each(|tracer| tracer.read.borrow_mut().add_all(inputs));
    }

    /// Runs one computation, and gives what it read besides its result. The one around it learns nothing of that.
    #[inline]
    pub(crate) fn reading<T>(&self, compute: impl FnOnce() -> Result<'t, T>) -> Result<'t, (T, Lineage)> {
        let outer = self.tracer.as_ref().map(|tracer| tracer.read.take());
        let result = compute();
        let read =
            self.tracer.as_ref().zip(outer).map(|(tracer, outer)| tracer.read.replace(outer)).unwrap_or_default();
        result.map_err(|halt| halt.caused_by(&read)).map(|value| (value, read))
    }

    /// Like `reading`, for a part of the current computation, which so reads the same.
    #[inline]
    pub(super) fn part_reading<T>(&self, compute: impl FnOnce() -> Result<'t, T>) -> Result<'t, (T, Lineage)> {
        self.reading(compute).inspect(|(_, read)| self.note_inputs(read))
    }

    /// Gives the fault that `fail` makes to `inputs`, whatever else the current computation has read.
    pub(super) fn blaming<T>(&self, inputs: &Lineage, fail: impl FnOnce() -> Halt<'t>) -> Result<'t, T> {
        let failed = self.reading(|| {
            self.note_inputs(inputs);
            Err(fail())
        });
        failed.map(|(never, _)| never)
    }

    /// Runs the computation of the function at `site`, and labels what it makes.
    pub(super) fn labelling(
        &self,
        site: Site<'t>,
        compute: impl FnOnce() -> Result<'t, Value<'t>>,
    ) -> Result<'t, Value<'t>> {
        let (value, read) = self.reading(compute)?;
        Ok(if value.is_made() && value.site.id() == site.id() { labelled(&value, &read) } else { value })
    }

    /// The `value` of the parameter or pseudo parameter `name`, labelled as made from it.
    pub(super) fn as_input(&self, name: &Name, value: Value<'t>) -> Value<'t> {
        let Some(tracer) = &self.tracer else { return value };
        let from = |commitment| labelled(&value, &self.input_of(&commitment).map(Lineage::of).unwrap_or_default());
        match (name.role, name.target.as_str()) {
            (Role::Parameter { index, .. }, _) => tracer
                .parameters
                .borrow_mut()
                .entry(index)
                .or_insert_with(|| from(Commitment::Parameter(index)))
                .clone(),
            (_, "AWS::Region" | "AWS::Partition") => from(Commitment::Region),
            (_, "AWS::AccountId") => from(Commitment::Account),
            _ => value,
        }
    }

    /// Notes a hint for each of `inputs`.
    pub(super) fn note_hint(&self, inputs: Option<&Lineage>, hint: impl Fn() -> Hint) {
        let (Some(tracer), Some(inputs)) = (&self.tracer, inputs) else { return };
        let mut hints = tracer.hints.borrow_mut();
        let room = MAX_HINTS_RECORDED.saturating_sub(hints.len());
        hints.extend(inputs.iter().take(room).map(|input| (input.clone(), hint())));
    }

    pub(super) fn read_so_far(&self) -> Lineage {
        self.tracer.as_ref().map(|tracer| tracer.read.borrow().clone()).unwrap_or_default()
    }

    /// Notes that what the current computation has read was looked for among `keys`.
    pub(super) fn note_keys(&self, keys: &[&str]) {
        let read = self.read_so_far();
        keys.iter().for_each(|key| self.note_hint(Some(&read), || Hint::Key((*key).into())));
    }

    pub(super) fn note_compared(&self, one: &Value<'t>, other: &Value<'t>) {
        for (input, written) in [(one, other), (other, one)].into_iter().filter(|_| self.is_tracing()) {
            if let Some(text) =
                written.as_scalar().and_then(|node| node.text()).filter(|_| written.made_from().is_none())
            {
                self.note_hint(input.made_from(), || Hint::Compared(text.into()));
            }
        }
    }

    pub(crate) fn take_hints(&self) -> Hints {
        self.tracer.as_ref().map(|tracer| tracer.hints.take()).unwrap_or_default()
    }
}

/// `value` as made from `inputs`, and so are the texts that were made with it if it is a list.
fn labelled<'t>(value: &Value<'t>, inputs: &Lineage) -> Value<'t> {
    let is_made_with_it = |item: &Value| item.site.id() == value.site.id() && item.as_scalar().is_some();
    match value.kind() {
        Kind::List(List { items, source, .. }) if !inputs.is_empty() && items.iter().all(is_made_with_it) => {
            let items = items.iter().map(|item| item.also_made_from(inputs)).collect();
            Value::made(value.site, Kind::list(items, *source)).also_made_from(inputs)
        }
        _ => value.also_made_from(inputs),
    }
}
