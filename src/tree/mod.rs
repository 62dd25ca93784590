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
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the Lambda needs only a part"))]
pub(crate) mod walk;
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the Lambda needs only a part"))]
pub(crate) mod wildcard;
pub(crate) mod wording;
