//! Locals, plans and conditions are computed on first use and stored, so that order of declaration does not matter.

use std::cell::{Cell, OnceCell, RefCell};

use super::expander::{Commitments, Expander};
use crate::diagnostic::Shown;
use crate::fault::{Class, Fault, Result, Site};
use crate::node::Text;

pub(super) struct Memo<'t, T> {
    stored: OnceCell<Stored<'t, T>>,
    /// Why the last try failed, and the computation that it must wait for. Without this, guesses take factorial time.
    blocked: RefCell<Option<Box<(Fault<'t>, usize)>>>,
}

struct Stored<'t, T> {
    result: Result<'t, T>,
    commitments: Commitments,
    height: usize,
}

/// The memos being computed, outermost first.
#[derive(Default)]
pub(super) struct InProgress {
    stack: RefCell<Vec<Computation>>,
    started: Cell<usize>,
    /// How many of them were started before the innermost guess.
    before_guess: Cell<usize>,
}

struct Computation {
    memo: *const (),
    name: Text,
    serial: usize,
}

impl<T> Default for Memo<'_, T> {
    fn default() -> Self {
        Self { stored: OnceCell::new(), blocked: RefCell::default() }
    }
}

impl<T> Memo<'_, T> {
    pub(super) fn is_stored(&self) -> bool {
        self.stored.get().is_some()
    }
}

impl InProgress {
    fn serial_of_blocker(&self, fault: &Fault) -> Option<usize> {
        Some(self.stack.borrow().get(fault.blocker()?)?.serial)
    }

    /// Computes something that may turn out not to be needed, so a cycle back to here proves nothing.
    pub(super) fn guess<T>(&self, compute: impl FnOnce() -> T) -> T {
        let outer = self.before_guess.replace(self.stack.borrow().len());
        let result = compute();
        self.before_guess.set(outer);
        result
    }

    /// Whether the memo at `depth` is outside a guess that we are in.
    pub(super) fn is_before_guess(&self, depth: usize) -> bool {
        depth < self.before_guess.get()
    }
}

impl<'t> Expander<'t> {
    pub(super) fn remember<T: Clone>(
        &self,
        memo: &Memo<'t, T>,
        name: &str,
        site: Site<'t>,
        compute: impl FnOnce() -> Result<'t, T>,
    ) -> Result<'t, T> {
        let stored = match memo.stored.get() {
            Some(stored) => stored,
            None => {
                let stored = self.compute(memo, name, site, compute)?;
                memo.stored.get_or_init(|| stored)
            }
        };
        if !stored.commitments.is_empty() {
            self.commitments.borrow_mut().extend(stored.commitments.iter().cloned());
        }
        self.budget
            .work(site, stored.commitments.len() + stored.result.as_ref().err().map_or(0, Fault::steps_to_carry))?;
        let value = stored.result.clone()?;
        self.budget.reach(site, stored.height)?;
        Ok(value)
    }

    /// Fails if there is nothing to store: in a cycle, or when blocked.
    fn compute<T>(
        &self,
        memo: &Memo<'t, T>,
        name: &str,
        site: Site<'t>,
        compute: impl FnOnce() -> Result<'t, T>,
    ) -> Result<'t, Stored<'t, T>> {
        let progress = &self.in_progress;
        let identity = std::ptr::from_ref(memo).cast();
        self.refuse_cycle(identity, name, site)?;
        if let Some((fault, serial)) = memo.blocked.borrow().as_deref()
            && progress.serial_of_blocker(fault) == Some(*serial)
            && fault.blocker().is_some_and(|depth| progress.is_before_guess(depth))
        {
            return Err(fault.clone());
        }
        let serial = progress.started.replace(progress.started.get() + 1);
        progress.stack.borrow_mut().push(Computation { memo: identity, name: name.into(), serial });
        let outer = self.commitments.take();
        let (result, height) = self.budget.keep(compute);
        let commitments = self.commitments.replace(outer);
        progress.stack.borrow_mut().pop();
        let result = result.map_err(Fault::shared);
        if let Err(fault) = &result
            && let Some(serial) = progress.serial_of_blocker(fault)
        {
            memo.blocked.replace(Some(Box::new((fault.clone(), serial))));
            return Err(fault.clone());
        }
        Ok(Stored { result, commitments, height })
    }

    fn refuse_cycle(&self, memo: *const (), name: &str, site: Site<'t>) -> Result<'t, ()> {
        let stack = self.in_progress.stack.borrow();
        self.budget.scan(site, stack.len() + name.len())?;
        let Some(start) = stack.iter().position(|computation| computation.memo == memo) else { return Ok(()) };
        self.budget.work(site, 4 * (stack.len() - start))?;
        let cycle: String = stack[start..].iter().map(|link| format!("{} → ", Shown(&link.name))).collect();
        let class = if self.in_progress.is_before_guess(start) { Class::Blocked(start) } else { Class::Invalid };
        let cause = format!("these are made from one another in a cycle: {cycle}{}", Shown(name));
        Err(Fault::new(class, site, cause).remedy("make one of them from something else"))
    }
}
