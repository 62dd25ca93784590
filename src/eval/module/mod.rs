//! Modules. An instance is one more scope: a [`frame::Frame`], which the first slot of each scope inside it names.
//!
//! Whatever is evaluated in a frame comes out in the terms of the outermost template, with the logical IDs, conditions
//! and mappings that the output will have. So a value keeps its meaning wherever it is passed.

mod argument;
mod condition;
pub(crate) mod constraint;
pub(crate) mod frame;
mod lookup;
pub(crate) mod naming;
mod output;
