//! Known values: computing a residual now, for the few places that cannot wait for CloudFormation.

mod condition;
#[cfg(feature = "cli")]
pub(crate) mod expression;
pub(crate) mod generated;
pub(crate) mod lookup;
mod parameter;
pub(super) mod reduce;
pub(crate) mod sketch;
