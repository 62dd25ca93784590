//! Faults of syntax, which are reported even in a body that never runs.

use crate::tree::code::Code;

impl Code {
    /// A function has the wrong number or form of arguments. Remedy: write them as the message shows.
    pub(crate) const WRONG_ARGUMENTS: Self = Self("E9301");
    /// A function, a family or an option stands where it cannot. Remedy: move it to where the message says.
    pub(crate) const MISPLACED: Self = Self("E9302");
    /// `Locals`, a family or the variables of a map are malformed. Remedy: write it as the message shows.
    pub(crate) const BAD_DECLARATION: Self = Self("E9303");
    /// One name is given to two things. Remedy: rename one of them.
    pub(crate) const NAME_TAKEN: Self = Self("E9304");
    /// An option of a map is unknown, malformed, or does not apply. Remedy: correct or remove it.
    pub(crate) const BAD_OPTION: Self = Self("E9305");
    /// A name or a `${…}` is malformed. Remedy: correct it, or write `${!` for the text `${`.
    pub(crate) const BAD_NAME: Self = Self("E9306");
    /// A variable is used where it has no item. Remedy: list the variables in order, as `[{x: …}, {y: …}]`, or use a
    /// local.
    pub(crate) const UNSET_VARIABLE: Self = Self("E9307");
    /// A whole family is named where one member may be meant. Remedy: write `Family.${x}` for one member, or `Family.*`
    /// for all.
    pub(crate) const FAMILY_NEEDS_KEY: Self = Self("E9308");
    /// A list is needed, and this is something else. Remedy: correct the name, split text with `Fn::Split`, or put one
    /// item in brackets.
    pub(crate) const NOT_A_LIST: Self = Self("E9309");
    /// A formula does not parse, or is too long. Remedy: use only integers, `${…}`, the five operators, brackets,
    /// `min`, `max` and one comparison.
    pub(crate) const BAD_FORMULA: Self = Self("E9310");
    /// A `Fn::Transform` directly under `Locals` has not been run. Remedy: include a local file that can be read, or
    /// put the include inside one local.
    pub(crate) const UNREAD_LOCALS: Self = Self("E9311");
    /// A plain string holds `${x}` for a variable, which only `Fn::Sub` fills in. Remedy: write `!Sub` before the
    /// string, or give the variable another name.
    pub(crate) const PLAIN_STRING: Self = Self("E9312");
    /// A key in a body holds `${Name}` for a parameter or a local, which would stay as it is. Remedy: write
    /// `${Name::Text}`.
    pub(crate) const UNFILLED_KEY: Self = Self("E9313");
    /// An attribute has nearly the name `Map`. Remedy: correct the name.
    pub(crate) const MAP_MISSPELT: Self = Self("E9314");
    /// A module is malformed, has a section that it cannot have, or comes to use itself. Remedy: change it as the
    /// message says.
    pub(crate) const BAD_MODULE: Self = Self("E9315");
    /// An instance names no module, or has an attribute that it cannot have. Remedy: correct the name, or move the
    /// attribute to `Overrides`.
    pub(crate) const BAD_INSTANCE: Self = Self("E9316");
    /// A module uses a name that it does not declare. Remedy: correct the name, or declare a parameter for it.
    pub(crate) const NOT_IN_MODULE: Self = Self("E9317");
    /// An unknown function has nearly the name of one of ours. Remedy: correct the name.
    pub(crate) const FUNCTION_MISSPELT: Self = Self("W9320");
    /// An unknown name is nearly that of a variable, a local or a family. Remedy: correct the name.
    pub(crate) const NAME_MISSPELT: Self = Self("W9321");
}
