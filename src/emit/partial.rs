//! Going on after a fault, for a caller that wants the expansion as far as it goes.
//!
//! The smallest part that has the fault is left out: a property, an attribute, an entry, or a family with no plan.

use std::cell::RefCell;

use super::Emitter;
use crate::syntax::Section;
use crate::tree::fault::Class;
use crate::tree::halt::{Halt, Result};
use crate::tree::node::Text;
use crate::tree::path::Path;

/// What a partial expansion lacks because of its faults. Nothing can be said of these places, or of a name that may be one.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the Lambda stops at a fault"))]
pub(crate) struct Spoiled {
    /// Where each entry, attribute or property would be in the output.
    pub paths: Vec<Path>,
    /// The families whose members are not known.
    pub families: Vec<(Section, Text)>,
}

/// The faults that have been gone past.
pub(super) type Tolerated<'t> = RefCell<Option<Halt<'t>>>;

impl<'t> Emitter<'_, 't> {
    /// Keeps the fault of `result` for later, if the expansion may be partial. `spoil` says what is missing for it.
    #[inline]
    pub(super) fn tolerate<T: Default>(
        &self,
        result: Result<'t, T>,
        spoil: impl FnOnce(&mut Spoiled),
    ) -> Result<'t, T> {
        match (result, &self.tolerated, &self.origins) {
            (Err(halt), Some(tolerated), Some(origins)) if !halt.has(Class::Limit) => {
                spoil(&mut origins.borrow_mut().spoiled);
                add(tolerated, Some(halt));
                Ok(T::default())
            }
            (result, ..) => result,
        }
    }

    pub(super) fn has_gone_past_a_fault(&self) -> bool {
        self.tolerated.as_ref().is_some_and(|tolerated| tolerated.borrow().is_some())
    }

    /// Runs `write`, and has `describe` say more about its faults, whether it stops at them or goes on.
    #[inline]
    pub(super) fn describing<T>(
        &self,
        describe: impl Fn(Halt<'t>) -> Halt<'t>,
        write: impl FnOnce() -> Result<'t, T>,
    ) -> Result<'t, T> {
        let earlier = self.tolerated.as_ref().and_then(RefCell::take);
        let written = write();
        if let Some(tolerated) = &self.tolerated {
            add(tolerated, tolerated.replace(earlier).map(&describe));
        }
        written.map_err(describe)
    }
}

fn add<'t>(tolerated: &Tolerated<'t>, halt: Option<Halt<'t>>) {
    let all = tolerated.take().into_iter().chain(halt).reduce(Halt::and);
    *tolerated.borrow_mut() = all;
}
