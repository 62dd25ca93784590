//! What `check` finds in a template that expands.

use crate::tree::code::Code;

impl Code {
    /// A `Ref`, `Fn::GetAtt`, `${…}`, `DependsOn` or condition names nothing in the expansion. Remedy: correct the
    /// name, or declare it.
    pub(crate) const MISSING_NAME: Self = Self("E9601");
    /// A name is not in the expansion, and either another macro or an unread include could supply it, or the command
    /// is `expand`. Remedy: correct the name, or silence this if something does supply it.
    pub(crate) const UNSEEN_NAME: Self = Self("W9602");
    /// The template uses the language, but `Transform` does not name the macro. Remedy: add it, or silence this if you
    /// deploy only what `expand` writes.
    pub(crate) const NO_TRANSFORM: Self = Self("W9603");
    /// An entry has an attribute that neither CloudFormation nor the macro knows. Remedy: correct or move it.
    pub(crate) const UNKNOWN_ATTRIBUTE: Self = Self("W9604");
    /// Nothing reads a record's field, and it resembles one that then takes its default. Remedy: correct the field's
    /// name.
    pub(crate) const UNREAD_FIELD: Self = Self("W9605");
    /// A key has a parameter or a local in `${…}`, which stays as it is written. Remedy: write `${Name::Text}`.
    pub(crate) const NAME_IN_KEY: Self = Self("W9606");
    /// The template fails with another of a parameter's `AllowedValues`. Remedy: mend the fault, which `-p` with that
    /// value shows as an error, or stop allowing the value.
    pub(crate) const FAULT_UNDER_ALLOWED_VALUE: Self = Self("W9607");
    /// Trying all of a parameter's `AllowedValues` would take too long. Remedy: check the rest with `-p`.
    pub(crate) const UNTRIED_VALUES: Self = Self("W9608");
    /// Bare digits start with 0, so AWS may read them as an octal number. Remedy: quote them.
    pub(crate) const MAY_BE_OCTAL: Self = Self("W9610");
    /// The macro leaves a key of `Fn::FindInMap` that CloudFormation does not take. Remedy: make the key from values
    /// that are known during expansion.
    pub(crate) const LIVE_MAPPING_KEY: Self = Self("W9611");
    /// The macro makes a list inside a list that takes none. Remedy: wrap the map's body in `Fn::Concat`.
    pub(crate) const NESTED_LIST: Self = Self("W9612");
    /// The file is within 51,200 bytes and its expansion is not, so it cannot be sent inline. Remedy: deploy it
    /// through S3.
    pub(crate) const NEEDS_S3: Self = Self("W9613");
    /// There are over 60 dynamic references, or a parameter's value, an output's description or an export is too long.
    /// Remedy: make fewer or shorter ones, or split the stack.
    pub(crate) const PAST_QUOTA: Self = Self("W9614");
    /// A template that a macro returns may hold no `::MODULE` type. Remedy: deploy what `expand` writes.
    pub(crate) const MODULE_AFTER_MACRO: Self = Self("W9615");
    /// The SAM CLI reads this before the macro runs, and fails on it. Remedy: run `expand` first, and build its
    /// output.
    pub(crate) const SAM_BUILD_FAILS: Self = Self("W9620");
    /// The macro computes a local path, so the SAM CLI neither builds nor uploads what is there. Remedy: run `expand`
    /// first, and build its output.
    pub(crate) const SAM_BUILD_SKIPS: Self = Self("W9621");
    /// An import takes more items than the matching export has. Remedy: take fewer, or export more.
    pub(crate) const IMPORT_TOO_LONG: Self = Self("W9630");
    /// An import is split at another delimiter than the matching export is joined with. Remedy: give both the same.
    pub(crate) const IMPORT_DELIMITER: Self = Self("W9631");
}
