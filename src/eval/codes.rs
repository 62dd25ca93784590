//! Faults that are found when values are computed.

use crate::tree::code::Code;

impl Code {
    /// A record lacks the field. Remedy: correct the name, add the field, or give it in the option `Defaults`.
    pub(crate) const NO_SUCH_FIELD: Self = Self("E9401");
    /// A family has no member with the key. Remedy: use one of the keys that the message lists.
    pub(crate) const NO_SUCH_MEMBER: Self = Self("E9402");
    /// `Mappings` lacks the mapping or the key. Remedy: correct the key, add it, or give a `DefaultValue`.
    pub(crate) const NO_SUCH_MAPPING_KEY: Self = Self("E9403");
    /// An index or a count does not fit its list. Remedy: change the number, or lengthen the list.
    pub(crate) const OUT_OF_RANGE: Self = Self("E9404");
    /// Zipped collections differ in length. Remedy: make them as long, or set the option `Zip`.
    pub(crate) const UNEQUAL_LENGTHS: Self = Self("E9405");
    /// No condition has the name. Remedy: correct the name, or declare the condition.
    pub(crate) const NO_SUCH_CONDITION: Self = Self("E9406");
    /// A value is not the kind of thing that its place needs. Remedy: give what the message asks for, such as a list
    /// that is joined into text.
    pub(crate) const WRONG_TYPE: Self = Self("E9407");
    /// Locals, families or conditions are made from one another. Remedy: make one of them from something else.
    pub(crate) const CYCLE: Self = Self("E9408");
    /// The key or the logical ID of a member is missing, empty or illegal. Remedy: set the option `Key`, or make
    /// `LogicalId` from `${x::Id}`.
    pub(crate) const BAD_MEMBER_KEY: Self = Self("E9409");
    /// Two members of a family have one key or one logical ID. Remedy: remove the repeated item, or tell them apart
    /// with `Key`.
    pub(crate) const DUPLICATE_MEMBER: Self = Self("E9410");
    /// The entries of an object are used in an order, without `Sorted: true`. Remedy: set it, or write a list of
    /// records with `Key` fields.
    pub(crate) const NEEDS_ORDER: Self = Self("E9411");
    /// A list of unknown length is used in a way that needs its items. Remedy: give the list a length with `Fn::Take`.
    pub(crate) const UNKNOWN_LENGTH: Self = Self("E9412");
    /// A name comes out illegal, or is used with the wrong function. Remedy: name a member through its family, and read
    /// a field with `Fn::GetAtt`.
    pub(crate) const BAD_REFERENCE: Self = Self("E9413");
    /// A computed key repeats another, or names a function. Remedy: make the keys differ, or put text before them.
    pub(crate) const BAD_COMPUTED_KEY: Self = Self("E9414");
    /// An object is read, and another transform adds keys to it. Remedy: write the object out, or include a local file
    /// that can be read.
    pub(crate) const HIDDEN_KEYS: Self = Self("E9415");
    /// A delimiter is empty. Remedy: give one of at least one character.
    pub(crate) const EMPTY_DELIMITER: Self = Self("E9416");
    /// A formula divides by zero, or overflows. Remedy: leave the item out with `Where`, or bound the number with `min`
    /// or `max`.
    pub(crate) const BAD_ARITHMETIC: Self = Self("E9417");
    /// `Fn::DeepMerge` meets an object and a `Fn::If` that may be one. Remedy: make the `Fn::If` an item of the list to
    /// merge, or put one on each field.
    pub(crate) const UNMERGEABLE: Self = Self("E9418");
    /// An empty item of a zipped list stands beside other text. Remedy: remove it, leave it out with `Where`, or say
    /// what it gives with `Fn::If`.
    pub(crate) const EMPTY_ITEM: Self = Self("E9419");
    /// A field would take its default, and the record has one of nearly that name. Remedy: correct the name.
    pub(crate) const FIELD_MISSPELT: Self = Self("E9420");
    /// An argument of a module is unknown, missing, ambiguous, or not what its parameter takes. Remedy: give it as the
    /// message says.
    pub(crate) const BAD_ARGUMENT: Self = Self("E9421");
    /// `LogicalIds` or `Overrides` is malformed, or has a key that is no inner ID. Remedy: use one of the inner IDs that
    /// the message lists.
    pub(crate) const BAD_LOGICAL_IDS: Self = Self("E9422");
    /// Something is referred to that the arguments of its module switch off. Remedy: put the reference under the same
    /// condition.
    pub(crate) const SWITCHED_OFF: Self = Self("E9423");
    /// A `Key` is made from `::Index` although the items have keys of their own. Remedy: make it from `x::Key`.
    pub(crate) const KEY_FROM_INDEX: Self = Self("W9430");
}
