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
    /// There are over 60 different dynamic references, or a parameter's value, an output's description or an export is
    /// too long. Remedy: make fewer or shorter ones, or split the stack.
    pub(crate) const PAST_QUOTA: Self = Self("W9614");
    /// A template that a macro returns may hold no `::MODULE` type. Remedy: deploy what `expand` writes.
    pub(crate) const MODULE_AFTER_MACRO: Self = Self("W9615");
    /// The SAM CLI reads this before the macro runs, and fails on it. Remedy: run `expand` first, and build its
    /// output.
    pub(crate) const SAM_BUILD_FAILS: Self = Self("W9620");
    /// A local path is computed by the macro or is in a module, so what is there is neither built nor uploaded. Remedy:
    /// run `expand` first, and build its output.
    pub(crate) const SAM_BUILD_SKIPS: Self = Self("W9621");
    /// A local path is in an included file, so what is there is neither built nor uploaded. Remedy: write the resource
    /// in the template, or deploy what `bundle` writes.
    pub(crate) const PATH_IN_INCLUDE: Self = Self("W9623");
    /// A `Fn::Transform` is a list, on which `aws cloudformation package` crashes. Remedy: give each one call.
    pub(crate) const TRANSFORM_IS_LIST: Self = Self("W9624");
    /// The packagers change the spelling of a bare value or key in a table or a local, such as `3.10` or `no`. Remedy:
    /// quote it.
    pub(crate) const REWRITTEN_BY_PACKAGERS: Self = Self("W9625");
    /// SAM drops the `Condition` of a `WebSocketApi`, and always creates it. Remedy: use `Map` and `Where`, or plain
    /// resources.
    pub(crate) const CONDITION_DROPPED: Self = Self("W9626");
    /// An import takes more items than the matching export has. Remedy: take fewer, or export more.
    pub(crate) const IMPORT_TOO_LONG: Self = Self("W9630");
    /// An import is split at another delimiter than the matching export is joined with. Remedy: give both the same.
    pub(crate) const IMPORT_DELIMITER: Self = Self("W9631");
    /// A nested stack is not passed a parameter that its template needs, is passed one that it lacks, or has no such
    /// output. Remedy: correct the parent or the child.
    pub(crate) const CHILD_MISFIT: Self = Self("E9640");
    /// As E9640, where the child was taken to be the one file whose path ends as the `TemplateURL` does. Remedy: correct
    /// the parent or the child, or silence this if another file is deployed.
    pub(crate) const LIKELY_CHILD_MISFIT: Self = Self("W9641");
    /// A module needs a transform that the template does not name. Remedy: add it to the template's `Transform`.
    pub(crate) const MODULE_NEEDS_TRANSFORM: Self = Self("E9650");
    /// An instance gives a resource a custom name that another has. Remedy: make the name from an argument, or leave it
    /// out.
    pub(crate) const NAME_GIVEN_TWICE: Self = Self("E9651");
    /// A known argument does not match the `AllowedPattern` of its module's parameter. Remedy: correct one or the other.
    pub(crate) const ARGUMENT_UNMATCHED: Self = Self("E9652");
}
