//! Going through the items of a `Fn::Map` or a family.

pub(super) mod combination;
pub(super) mod gap;
pub(super) mod lets;
pub(super) mod text;
