//! Files, flags and parameter values.

use crate::tree::code::Code;

impl Code {
    /// A file is missing, is a folder, or cannot be opened. Remedy: check its path and permissions.
    pub(crate) const UNREADABLE_FILE: Self = Self("E9701");
    /// A file has bytes that are not text. Remedy: save it as UTF-8, or as UTF-16 with a byte-order mark.
    pub(crate) const FILE_NOT_TEXT: Self = Self("E9702");
    /// The output cannot be written. Remedy: check the folder, its permissions and the free space.
    pub(crate) const UNWRITABLE_OUTPUT: Self = Self("E9703");
    /// The output would overwrite one of the command's inputs. Remedy: name another file for the output.
    pub(crate) const OUTPUT_IS_INPUT: Self = Self("E9704");
    /// `bundle` could not put in a local file that `Locals` or `Modules` includes. Remedy: mend the path or the file.
    pub(crate) const INCOMPLETE_BUNDLE: Self = Self("E9705");
    /// The output is in another folder than a computed value that may be a local path. Remedy: write the path out, or
    /// put the output where the path starts.
    pub(crate) const PATH_LEFT_BEHIND: Self = Self("W9622");
    /// An argument is malformed, or contradicts another. Remedy: write it as the message shows.
    pub(crate) const WRONG_ARGUMENT: Self = Self("E9710");
    /// A flag gives a value to a parameter that is not declared. Remedy: correct the name, or leave the flag out.
    pub(crate) const UNDECLARED_IN_FLAG: Self = Self("E9711");
    /// A parameter file has a name that is not declared, and its value is ignored. Remedy: correct the name, unless it
    /// is for another template.
    pub(crate) const UNDECLARED_IN_FILE: Self = Self("W9712");
    /// A parameter's value is not among its `AllowedValues`. Remedy: give one of them, or add the value to them.
    pub(crate) const VALUE_NOT_ALLOWED: Self = Self("E9713");
    /// A parameter has no value, so `event` leaves it out of the request. Remedy: give it with `-p`.
    pub(crate) const LEFT_OUT_OF_REQUEST: Self = Self("W9714");
    /// A parameter file has none of the shapes that are read. Remedy: write `Name: value` for each parameter.
    pub(crate) const MALFORMED_PARAMETERS: Self = Self("E9720");
    /// A parameter's name or value, as it is given, could mean two things. Remedy: write the one that is meant, as the message shows.
    pub(crate) const AMBIGUOUS_PARAMETER: Self = Self("E9721");
    /// SAM reads a value differently from how it looks, or from how the AWS CLI reads it. Remedy: write one
    /// `Name=value` at a time with no quotes of its own, and in a samconfig put a boolean in quotes.
    pub(crate) const READ_OTHERWISE_BY_SAM: Self = Self("W9722");
    /// A samconfig lacks the environment that was asked for. Remedy: give `--config-env` one that it has.
    pub(crate) const NO_SUCH_ENVIRONMENT: Self = Self("E9723");
}
