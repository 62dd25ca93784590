//! What the output is right only for. Reading a parameter commits the output to that value, unless the result is
//! then thrown away: the methods here try a computation and take back what it committed to.

use indexmap::IndexSet;

use super::Evaluator;
use crate::tree::diagnostic::Input;
use crate::tree::fault::Class;
use crate::tree::halt::Result;
use crate::tree::lineage::Lineage;
use crate::tree::node::Text;

pub(super) type Commitments = IndexSet<Commitment, foldhash::fast::RandomState>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Commitment {
    Parameter(usize),
    Region,
    /// It is found from the region, and holds for the others in that partition too.
    Partition,
    Account,
    StackName,
    /// The condition has switched off a fault, so it must keep this value.
    Constant(Text, bool),
}

impl<'t> Evaluator<'t> {
    pub(super) fn commit(&self, commitment: Commitment) {
        self.commitments.borrow_mut().insert(commitment);
    }

    pub(crate) fn is_committed_to(&self, commitment: &Commitment) -> bool {
        self.commitments.borrow().contains(commitment)
    }

    /// Whether the region that was given has been read, if only for its partition.
    pub(crate) fn has_read_region(&self) -> bool {
        self.is_committed_to(&Commitment::Region) || self.is_committed_to(&Commitment::Partition)
    }

    /// Computes something that may turn out to be a deploy-time value. If it does, nothing is fixed by having tried.
    pub(crate) fn attempt<T>(&self, compute: impl FnOnce() -> Result<'t, T>) -> Result<'t, Option<T>> {
        self.attempt_or_why(compute).map(Result::ok)
    }

    /// Like `attempt`, but keeps the reason why the value is not known.
    pub(super) fn attempt_or_why<T>(&self, compute: impl FnOnce() -> Result<'t, T>) -> Result<'t, Result<'t, T>> {
        let before = self.commitments.borrow().len();
        match compute() {
            Err(why) if why.is_unknown() => {
                self.commitments.borrow_mut().truncate(before);
                Ok(Err(why))
            }
            result => result.map(Ok),
        }
    }

    /// Computes something that the output does not depend on, and so fixes nothing.
    pub(crate) fn uncommitted<T>(&self, compute: impl FnOnce() -> T) -> T {
        let before = self.commitments.borrow().len();
        let result = compute();
        self.commitments.borrow_mut().truncate(before);
        result
    }

    /// Runs something, and gives the inputs that it fixed besides its result.
    pub(crate) fn fixing<T>(&self, compute: impl FnOnce() -> T) -> (T, Lineage) {
        let outer = self.commitments.take();
        let result = compute();
        let (own, mut inputs) = (self.commitments.replace(outer), Lineage::default());
        own.iter()
            .filter_map(|commitment| self.input_of(commitment))
            .for_each(|input| inputs.add_all(&Lineage::of(input)));
        self.commitments.borrow_mut().extend(own);
        (result, inputs)
    }

    pub(super) fn input_of(&self, commitment: &Commitment) -> Option<Input> {
        match commitment {
            Commitment::Parameter(index) => {
                let declared = &self.program.names.parameters[*index];
                Some(if declared.is_ssm { Input::Resolved } else { Input::Parameter }(declared.name.clone()))
            }
            Commitment::Region | Commitment::Partition => Some(Input::Region),
            Commitment::Account => Some(Input::Account),
            Commitment::StackName | Commitment::Constant(..) => None,
        }
    }

    /// Looks at a value for a check, if it can be seen now.
    pub(crate) fn peek<T>(&self, compute: impl FnOnce() -> Result<'t, T>) -> Result<'t, Option<T>> {
        match self.uncommitted(compute) {
            Err(halt) if halt.has(Class::Limit) || halt.is_blocked() => Err(halt),
            result => Ok(result.ok()),
        }
    }

    /// The indices of the fixed parameters, in order of name.
    pub(crate) fn fixed_parameters(&self) -> Vec<usize> {
        let index = |commitment: &Commitment| match commitment {
            Commitment::Parameter(index) => Some(*index),
            _ => None,
        };
        let mut indices: Vec<_> = self.commitments.borrow().iter().filter_map(index).collect();
        indices.sort_by_key(|index| self.program.names.parameters[*index].name);
        indices
    }
}
