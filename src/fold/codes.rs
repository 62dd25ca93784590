use crate::tree::code::Code;

impl Code {
    /// Finding and proving the folds of this template would take too long. Remedy: split the template.
    pub(crate) const TOO_MUCH_TO_FOLD: Code = Code("E9901");
    /// A `Fn::ForEach` was left as it is, since its collection is not known or no family was proved to do the same.
    /// Remedy: give the value that it needs, or convert it by hand and check that with `diff`.
    pub(crate) const LOOP_NOT_FOLDED: Code = Code("W9902");
    /// The file given to `fold --shared` is no file of locals, or a template cannot include it, or uses all of it as
    /// one value. Remedy: name another file.
    pub(crate) const CANNOT_SHARE: Code = Code("E9903");
}
