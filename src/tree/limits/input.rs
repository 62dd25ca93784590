//! What a reader accepts.

pub(crate) const MAX_INPUT_BYTES: usize = 8 << 20;
pub(crate) const MAX_NESTING: usize = 100;
/// Scalars, keys, lists and objects in the input. A template within `MAX_OUTPUT_BYTES` has at most 500,000.
pub(crate) const MAX_INPUT_VALUES: usize = 600_000;
/// Steps in the path of a reader's error. A hundred would bury the cause, and the line and column say the rest.
pub(crate) const MAX_READ_ERROR_STEPS: usize = 16;
/// Warnings about short tags in one template.
#[cfg(feature = "cli")]
pub(crate) const MAX_TAG_WARNINGS: usize = 20;
/// Included files inside one another.
#[cfg(feature = "cli")]
pub(crate) const MAX_INCLUDE_DEPTH: usize = 32;
