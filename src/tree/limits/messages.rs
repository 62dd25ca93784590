//! How much is reported, and how much work goes into a hint.

/// Errors, or warnings, of one expansion.
pub(crate) const MAX_FAULTS: usize = 100;
/// Of one piece of a user's text in a message.
pub(crate) const MAX_SHOWN_CHARS: usize = 120;
/// Names in a list of what would have been right.
pub(crate) const MAX_LISTED_CHOICES: usize = 20;
/// A longer name gets no "did you mean": edit distance is quadratic, and nobody mistypes such a name by hand.
pub(crate) const MAX_MISTYPED_BYTES: usize = 64;
/// How many unknown names are checked for being a slip, and how many of our names each is compared with.
pub(crate) const MAX_SLIP_CHECKS: usize = 100;
pub(crate) const MAX_SLIP_CANDIDATES: usize = 1000;
/// Of the macro's `errorMessage`. CloudFormation documents no limit, so this is modest.
pub(crate) const MAX_ERROR_MESSAGE_CHARS: usize = 4_000;

/// What one expansion notes of the values that its inputs are meant to have.
pub(crate) const MAX_HINTS_RECORDED: usize = 2_000;
