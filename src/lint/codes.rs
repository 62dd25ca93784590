//! Running cfn-lint.

use crate::tree::code::Code;

impl Code {
    /// `lint` cannot find or start cfn-lint. Remedy: install it with `pip install cfn-lint`, and put it on `PATH`.
    pub(crate) const NO_CFN_LINT: Self = Self("E9850");
    /// cfn-lint crashed, or refused its settings. Remedy: correct what it says, or install it again.
    pub(crate) const CFN_LINT_FAILED: Self = Self("E9851");
}
