//! What `check` looks at, and how much it tries.

use super::MAX_STEPS;

/// CloudFormation's quota for a template that is sent in the request, and not through S3.
pub(crate) const MAX_INLINE_TEMPLATE_BYTES: usize = 51_200;
pub(crate) const MAX_DYNAMIC_REFERENCES: usize = 60;
pub(crate) const MAX_PARAMETER_VALUE_BYTES: usize = 4096;
pub(crate) const MAX_OUTPUT_DESCRIPTION_BYTES: usize = 1024;

/// Of all the expansions of one template together. Past it, no further stand-in or allowed value is tried.
pub(crate) const MAX_TRIAL_STEPS: usize = MAX_STEPS;
/// What making the stand-ins of one parameter counts as. It may have to compile a pattern.
pub(crate) const STEPS_FOR_A_STAND_IN: usize = 10_000;
/// What finding a remedy for one fault, and its place in the source, counts as.
pub(crate) const STEPS_FOR_A_FAULT: usize = 1_000;
/// Of following names to the tables that they may stand for.
pub(crate) const MAX_TABLE_STEPS: usize = 2_000_000;
pub(crate) const MAX_TABLE_DEPTH: usize = 16;
/// Faults of one expansion that are traced to the source. Those of one place then make one message.
pub(crate) const MAX_OUTPUT_FAULTS: usize = 2_000;
/// Imports and exports of one template that are compared with those of the others.
pub(crate) const MAX_LINKS: usize = 1_000;

/// The lengths that are tried for a list's stand-in, in order.
pub(crate) const STAND_IN_LENGTHS: [usize; 12] = [2, 3, 1, 4, 5, 6, 7, 8, 10, 12, 16, 32];
pub(crate) const MAX_STAND_IN_LENGTH: usize = 100;
/// Ways to give several inputs at once the values that the template names.
pub(crate) const MAX_COMBINATIONS: usize = 64;
/// Expansions of one template that are kept for `lint`, since each shows a family or a branch that the others lack.
pub(crate) const MAX_KEPT_TRIALS: usize = 32;
/// Values of each kind that are taken from the template as stand-ins for one parameter.
pub(crate) const MAX_HINTS: usize = 32;
/// Of a compiled `AllowedPattern`. A larger one is ignored.
pub(crate) const MAX_PATTERN_BYTES: usize = 1 << 20;
