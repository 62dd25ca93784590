//! The evaluator: from an expression to its residual, and from a residual to a known value where one is needed.
//!
//! Evaluation is one recursion, so it is one type, [`Evaluator`], whose methods are grouped in files by subject.
//! It writes no output. Only what is `pub(crate)` is open to the emitter.

mod branch;
pub(crate) mod builtin;
mod call;
mod codes;
pub(crate) mod commitment;
mod evaluator;
mod expr;
pub(crate) mod family;
pub(crate) mod known;
pub(crate) mod list;
mod map;
mod memo;
pub(crate) mod module;
mod name;
mod switched_off;
pub(crate) mod trace;
#[cfg(feature = "cli")]
pub(crate) mod watch;

pub(crate) use evaluator::Evaluator;
pub(crate) use expr::Scope;
pub(crate) use map::text::{may_be_blank, unused_delimiter};
pub(crate) use switched_off::Branches;
