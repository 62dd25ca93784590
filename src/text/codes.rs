//! Text that cannot be read as a template.

use crate::tree::code::Code;

impl Code {
    /// The file has nothing in it but white space and comments. Remedy: check the path, and that the file was saved.
    pub(crate) const EMPTY_INPUT: Self = Self("E9101");
    /// The text is not valid JSON. Remedy: correct it at the marked place.
    pub(crate) const INVALID_JSON: Self = Self("E9102");
    /// An object has the same key twice. Remedy: rename or remove one of the two.
    pub(crate) const DUPLICATE_KEY: Self = Self("E9103");
    /// The input passes the limit on bytes, or on keys and values. Remedy: split the template, or use fewer aliases.
    pub(crate) const INPUT_TOO_LARGE: Self = Self("E9104");
    /// Lists and objects are nested deeper than the limit. Remedy: flatten the value, or write it as text.
    pub(crate) const INPUT_TOO_DEEP: Self = Self("E9105");
}

#[cfg(feature = "cli")]
impl Code {
    /// The text is not valid YAML. Remedy: correct the indentation, or put text with special characters in quotes.
    pub(crate) const INVALID_YAML: Self = Self("E9110");
    /// The file holds more than one YAML document. Remedy: keep each in its own file, or remove the `---` between them.
    pub(crate) const SEVERAL_DOCUMENTS: Self = Self("E9111");
    /// A key is a list, an object or a function. Remedy: put text that starts with `{`, `[` or `!` in quotes.
    pub(crate) const KEY_NOT_TEXT: Self = Self("E9112");
    /// YAML's versions read a bare number, such as `0x1F` or `22:22`, differently. Remedy: quote it, or write it as a
    /// plain decimal number.
    pub(crate) const DISPUTED_NUMBER: Self = Self("E9113");
    /// CloudFormation does not take a YAML tag, or the value does not fit it. Remedy: remove the tag, or quote the text.
    pub(crate) const UNUSABLE_TAG: Self = Self("E9114");
    /// A merge key (`<<`) is given something other than objects. Remedy: merge a function's result with `Fn::Merge`.
    pub(crate) const UNUSABLE_MERGE: Self = Self("E9115");
    /// One of the macro's functions is written as a short tag, which CloudFormation does not take. Remedy: write the
    /// long form, such as `Fn::Map:`.
    pub(crate) const OUR_SHORT_TAG: Self = Self("W9116");
    /// On the old side of `diff`, an object has the same key twice, and the last one counts. Remedy: none is needed,
    /// once the new side has it once.
    pub(crate) const TOLERATED_DUPLICATE_KEY: Self = Self("W9117");
    /// The local file of an `AWS::Include` could not be read, or `scan` met one in S3, so what it adds is unseen.
    /// Remedy: scan a file in S3 by itself. Mend a local file or its path.
    /// It is an object in the Git work tree, and gives no key another value than it has beside the include.
    pub(crate) const NOT_INCLUDED: Self = Self("W9120");
    /// An included file has a short tag, an alias or a merge key, which CloudFormation does not take there. Remedy:
    /// write functions and values in full, or deploy what `bundle` writes.
    pub(crate) const INCLUDED_SHORTHAND: Self = Self("W9121");
    /// `sam package` does not upload the file of an include that is in a list of them, or in a list inside a list.
    /// Remedy: give each `Fn::Transform` one include, include it in a local, or upload the file to S3.
    pub(crate) const INCLUDE_IN_A_LIST: Self = Self("W9122");
    /// An included file includes another, which CloudFormation does not run. Remedy: deploy what `bundle` writes.
    pub(crate) const NESTED_INCLUDE: Self = Self("W9123");
    /// Files include one another without end. Remedy: move what they share into a file that includes neither.
    pub(crate) const INCLUDE_CYCLE: Self = Self("E9124");
}
