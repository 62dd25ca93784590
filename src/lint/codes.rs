//! Running cfn-lint.

use crate::tree::code::Code;

impl Code {
    /// `lint` cannot find or start cfn-lint. Remedy: install it with `pip install cfn-lint`, and put it on `PATH`.
    pub(crate) const NO_CFN_LINT: Self = Self("E9850");
    /// cfn-lint crashed, or refused its settings. Remedy: correct what it says, or install it again.
    pub(crate) const CFN_LINT_FAILED: Self = Self("E9851");
    /// `scan` cannot find or start the scanner. Remedy: install it, and put it on `PATH`.
    pub(crate) const NO_SCANNER: Self = Self("E9852");
    /// The scanner failed, or wrote no SARIF report. Remedy: have it write SARIF to standard output or into `{out}`.
    pub(crate) const SCANNER_FAILED: Self = Self("E9853");
    /// A part of the template does not expand with stand-ins, so the scanner has not seen it. Remedy: give the
    /// parameters.
    pub(crate) const NOT_SCANNED: Self = Self("E9854");
}
