//! The emitter: from residuals to plain CloudFormation, in the form that each place needs.
//!
//! It asks the evaluator for values, and keeps what only the output needs: the guards around the place being written,
//! the conditions that it adds, and on request the origin of everything.

mod call;
mod children;
mod clash;
mod codes;
#[cfg(feature = "cli")]
mod computed;
mod condition;
mod dependency;
mod early;
mod entry;
mod globals;
mod ids_as_text;
mod instance;
mod joined;
mod layout;
mod list;
mod omitted;
pub(crate) mod origin;
mod output;
mod partial;
mod pin;
mod place;
mod sections;
mod shared_lists;
mod template;
mod text;
mod value;

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

use self::children::Children;
use self::origin::Origins;
use crate::eval::Evaluator;
use crate::residual::{Guard, Value};
use crate::syntax::Program;
use crate::tree::budget::Budget;
use crate::tree::fault::Site;
use crate::tree::node::{Node, Text};

pub(crate) struct Emitter<'e, 't> {
    evaluator: &'e Evaluator<'t>,
    program: &'e Program<'t>,
    budget: &'e Budget,
    /// The guards around what is being written.
    assumed: RefCell<Vec<Guard>>,
    added_conditions: RefCell<BTreeSet<Text>>,
    /// The lists of unknown length that were written for SAM, each with where it came from.
    unpacked_for_sam: RefCell<Vec<(Node, Site<'t>)>>,
    /// `Globals`, once it has been evaluated.
    globals: OnceCell<Value<'t>>,
    /// The lists in `Globals` that a resource adds to, and that must be written out for that.
    shared_lists: RefCell<BTreeSet<Vec<Text>>>,
    /// The exported outputs of the instances whose resources have been written.
    exports: RefCell<Vec<sections::WrittenEntry<'t>>>,
    origins: Option<RefCell<Origins>>,
    /// There only if the expansion may be partial.
    tolerated: Option<partial::Tolerated<'t>>,
    items: Children<Node>,
    fields: Children<(Text, Node)>,
}

impl<'e, 't> Emitter<'e, 't> {
    pub(crate) fn new(evaluator: &'e Evaluator<'t>, records_origins: bool) -> Self {
        Self {
            evaluator,
            program: &evaluator.program,
            budget: &evaluator.budget,
            assumed: RefCell::default(),
            added_conditions: RefCell::default(),
            unpacked_for_sam: RefCell::default(),
            globals: OnceCell::new(),
            shared_lists: RefCell::default(),
            exports: RefCell::default(),
            origins: records_origins.then(RefCell::default),
            tolerated: None,
            items: Children::default(),
            fields: Children::default(),
        }
    }

    /// The same, but it goes on after a fault if it `may_be_partial`.
    pub(crate) fn going_on(self, may_be_partial: bool) -> Self {
        Self { tolerated: may_be_partial.then(RefCell::default), ..self }
    }

    /// What the evaluator saw while it was watching, with each value as it would be written where any shape may stand.
    #[cfg(feature = "cli")]
    pub(crate) fn sightings(&self) -> crate::eval::watch::Sightings {
        self.evaluator.take_sightings(|value| self.emit(value, place::Place::ANYTHING).ok())
    }

    pub(crate) fn into_origins(self) -> Origins {
        self.origins.map(RefCell::into_inner).unwrap_or_default()
    }
}
