//! What a name refers to, and the fields that follow it.

mod record;
pub(super) mod reference;
mod slip;
mod variable;
