//! Text to a tree, and a tree to text. Nothing here knows what the macro's language means.

mod codes;
pub(crate) mod read;
#[cfg(feature = "cli")]
pub(crate) mod source;
mod template;
pub(crate) mod write;
