//! Locals, `Let`s, plans and conditions are computed on first use and stored, so that order of declaration does not matter.
//! Asking for one that is still being computed is how every cycle is found.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

use super::Evaluator;
use super::commitment::Commitments;
use super::family::by_id::Search;
use crate::residual::Value;
use crate::syntax::Program;
use crate::tree::budget::Kept;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Blocked, Halt, Result};
use crate::tree::node::Text;
use crate::tree::wording::Shown;

pub(super) struct Memos<'t> {
    pub truths: RefCell<HashMap<Text, Rc<Memo<'t, bool>>>>,
    /// A parameter is made from nothing else, so it cannot be in a cycle.
    pub parameters: Vec<OnceCell<Result<'t, Value<'t>>>>,
    /// The names of the memos that are being computed, outermost first.
    in_progress: RefCell<Vec<Text>>,
    /// The innermost search by logical ID that is planning a family.
    pub search: Cell<Option<Search>>,
}

impl<'t> Memos<'t> {
    pub(super) fn new(program: &Program<'t>) -> Self {
        Self {
            truths: RefCell::default(),
            parameters: vec![OnceCell::new(); program.names.parameters.len()],
            in_progress: RefCell::default(),
            search: Cell::default(),
        }
    }

    /// How many memos are being computed.
    pub(super) fn depth(&self) -> usize {
        self.in_progress.borrow().len()
    }

    /// Whether the memo at `depth` was already being computed when the innermost search began.
    pub(super) fn is_outside_search(&self, depth: usize) -> bool {
        self.search.get().is_some_and(|search| depth < search.depth)
    }
}

pub(super) struct Memo<'t, T> {
    stored: OnceCell<Stored<'t, T>>,
    /// Its position among those in progress, while it is being computed.
    depth: Cell<Option<usize>>,
}

struct Stored<'t, T> {
    result: Result<'t, T>,
    /// Whoever uses the result is committed to these too.
    commitments: Commitments,
    kept: Kept,
}

impl<T> Default for Memo<'_, T> {
    fn default() -> Self {
        Self { stored: OnceCell::new(), depth: Cell::new(None) }
    }
}

impl<T> Memo<'_, T> {
    pub(super) fn is_stored(&self) -> bool {
        self.stored.get().is_some()
    }

    pub(super) fn kept_bytes(&self) -> usize {
        self.stored.get().map_or(0, |stored| stored.kept.bytes)
    }
}

impl<'t> Evaluator<'t> {
    /// For what is the same for every item, so that its faults name none.
    pub(super) fn remember<T: Clone>(
        &self,
        memo: &Memo<'t, T>,
        name: &str,
        site: Site<'t>,
        compute: impl FnOnce() -> Result<'t, T>,
    ) -> Result<'t, T> {
        self.remember_for_item(memo, name, site, || compute().map_err(Halt::shared))
    }

    pub(super) fn remember_for_item<T: Clone>(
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
            .work(site, stored.commitments.len() + stored.result.as_ref().err().map_or(0, Halt::steps_to_carry))?;
        let value = stored.result.clone()?;
        self.budget.reach(site, stored.kept.height)?;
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
        self.budget.scan(site, self.memos.depth() + name.len())?;
        if let Some(start) = memo.depth.get() {
            return Err(self.cycle(start, name, site)?);
        }
        memo.depth.set(Some(self.memos.depth()));
        self.memos.in_progress.borrow_mut().push(name.into());
        let outer = self.commitments.take();
        let (result, kept) = self.budget.keep(|| self.reading(compute).map(|(value, _)| value));
        let commitments = self.commitments.replace(outer);
        self.memos.in_progress.borrow_mut().pop();
        memo.depth.set(None);
        match result {
            Err(halt) if halt.is_blocked() => Err(halt),
            result => Ok(Stored { result, commitments, kept }),
        }
    }

    /// Why the memo at depth `start` cannot be computed inside itself.
    fn cycle(&self, start: usize, name: &str, site: Site<'t>) -> Result<'t, Halt<'t>> {
        let links = &self.memos.in_progress.borrow()[start..];
        self.budget.work(site, 4 * links.len())?;
        let links: String = links.iter().map(|link| format!("{} → ", Shown(link))).collect();
        let cause = format!("these are made from one another in a cycle: {links}{}", Shown(name));
        let cycle = Fault::new(Code::CYCLE, site, cause).remedy("make one of them from something else");
        // A search may have planned a family that has nothing to do with the ID, so a cycle through it proves nothing.
        Ok(if self.memos.is_outside_search(start) { Blocked { depth: start, cycle }.into() } else { cycle.into() })
    }
}
