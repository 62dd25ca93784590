//! The macro's entry in `Transform`.

use crate::tree::code::Code;

impl Code {
    /// One of the macro's own parameters is unknown or malformed. Remedy: use `Delimiter`, `Pin` or `ReadSsm`, as the
    /// message shows.
    pub(crate) const BAD_SETTING: Self = Self("E9220");
    /// One of AWS's transforms is listed before the macro. Remedy: put the macro first.
    pub(crate) const MACRO_RUNS_LATE: Self = Self("E9221");
    /// A transform has nearly the macro's name. Remedy: correct the name, or give it with `--macro-name`.
    pub(crate) const MACRO_MISSPELT: Self = Self("W9222");
}

#[cfg(feature = "cli")]
impl Code {
    /// `deploy`, under `cfn-lists` in `Metadata`, names no command. Remedy: write `bundle` or `expand`.
    pub(crate) const UNKNOWN_ROUTE: Self = Self("W9229");
}
