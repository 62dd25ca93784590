use crate::tree::code::Code;

impl Code {
    /// `diff --base` cannot find the commit: there is no `git`, no repository, or no such commit in it. Remedy: run it
    /// in the repository, and fetch the commit if the clone is shallow.
    pub(crate) const NO_BASE_COMMIT: Self = Self("E9830");
    /// A template nests itself, directly or through others. Remedy: correct the `TemplateURL` or `Location`.
    pub(crate) const NESTED_CYCLE: Self = Self("E9831");
    /// A template nests more stacks, or nests them deeper, than `diff` follows. Remedy: compare the children by
    /// themselves.
    pub(crate) const TOO_MANY_NESTED: Self = Self("E9832");
    /// `--allow` names something that the update leaves alone. Remedy: correct the name, or remove the flag, which
    /// would let a later change through.
    pub(crate) const NEEDLESS_ALLOW: Self = Self("W9833");
}
