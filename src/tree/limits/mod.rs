//! Every limit, in one folder. `docs/limits.md` explains those that users can meet.

#[cfg(feature = "cli")]
pub(crate) mod check;
#[cfg(feature = "cli")]
pub(crate) mod cli;
#[cfg(feature = "cli")]
pub(crate) mod diff;
mod expansion;
#[cfg(feature = "cli")]
pub(crate) mod fold;
#[cfg(feature = "cli")]
pub(crate) mod ide;
mod input;
#[cfg(feature = "cli")]
pub(crate) mod lint;
mod messages;
mod quotas;

pub(crate) use {expansion::*, input::*, messages::*, quotas::*};
