//! The lowest layer: trees, paths into them, diagnostics about them, and the limits. It imports nothing from the crate.

pub(crate) mod budget;
pub(crate) mod code;
mod codes;
pub(crate) mod diagnostic;
pub(crate) mod fault;
pub(crate) mod halt;
pub(crate) mod limits;
pub(crate) mod lineage;
pub(crate) mod node;
pub(crate) mod path;
pub(crate) mod template;
#[cfg(feature = "cli")]
pub(crate) mod walk;
pub(crate) mod wording;
