//! Every limit, in one place. `docs/limits.md` explains them to users.

/// CloudFormation's quotas, which the output is held to.
pub(crate) const MAX_RESOURCES: usize = 500;
pub(crate) const MAX_OUTPUTS: usize = 200;
pub(crate) const MAX_OUTPUT_BYTES: usize = 1_000_000;
pub(crate) const MAX_LOGICAL_ID: usize = 255;
pub(crate) const MAX_EXPORT_CHARS: usize = 1024;

pub(crate) const MAX_INPUT_BYTES: usize = 8 << 20;
pub(crate) const MAX_NESTING: usize = 100;
/// Scalars, keys, lists and objects in the input. A template within `MAX_OUTPUT_BYTES` has at most 500,000.
pub(crate) const MAX_INPUT_VALUES: usize = 600_000;

/// About a second of work at the most.
pub(crate) const MAX_STEPS: usize = 8_000_000;
/// What an expansion may hold, its input's tree included, so that it and the request fit a Lambda of 128 MB.
pub(crate) const MAX_HELD_BYTES: usize = 40 << 20;
/// Evaluations inside one another. A link in a chain of locals, families or conditions takes a few.
pub(crate) const MAX_DEPTH: usize = 2_000;
/// Reserved for `MAX_DEPTH` in a debug build. Only the pages that are reached take memory.
pub(crate) const STACK_BYTES: usize = 64 << 20;
