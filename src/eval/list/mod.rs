//! Lists: what is one, how they are spliced, and how one becomes a collection.

pub(super) mod collection;
mod key;
mod select;
pub(crate) mod shape;
pub(crate) mod splice;
