//! Faults of the expanded template: what CloudFormation or SAM would refuse or misread.

use crate::tree::code::Code;

impl Code {
    /// The input is a snippet, or has no resources before or after expansion. Remedy: declare the macro in the
    /// top-level `Transform` of a template that keeps at least one resource.
    pub(crate) const NOT_A_TEMPLATE: Self = Self("E9501");
    /// Two entries have one logical ID, or the macro needs a name that is taken. Remedy: rename one, or set the option
    /// `Key` or `LogicalId`.
    pub(crate) const ID_CLASH: Self = Self("E9502");
    /// Two outputs export one name. Remedy: make each name differ, with `${x::Id}` for example.
    pub(crate) const EXPORT_CLASH: Self = Self("E9503");
    /// An item gives the name of an export an illegal character. Remedy: make the name from `${x::Id}`.
    pub(crate) const BAD_EXPORT_NAME: Self = Self("E9504");
    /// A list would not come back as it was after being joined. Remedy: choose a `Delimiter` that is in no item.
    pub(crate) const LIST_DAMAGED: Self = Self("E9505");
    /// An exported list is blank or too long. Remedy: give the output a `Condition`, or export the list in parts.
    pub(crate) const BAD_EXPORTED_LIST: Self = Self("E9506");
    /// `DependsOn` names the resource itself, or something that is no logical ID. Remedy: name other resources, or
    /// order members with `BatchSize`.
    pub(crate) const BAD_DEPENDENCY: Self = Self("E9507");
    /// SAM would drop or misread a list that is not written out. Remedy: give the list a length with `Fn::Take`, or
    /// give it in one place only.
    pub(crate) const SAM_DROPS_LIST: Self = Self("E9508");
    /// A condition, or the name of an export or import, depends on a resource, an import or `Fn::GetAZs`. Remedy: make
    /// it from keys, parameters or mappings.
    pub(crate) const DEPENDS_TOO_EARLY: Self = Self("E9509");
    /// A module names one of its resources in plain text, and that resource gets another logical ID. Remedy: write
    /// `Name::LogicalId`.
    pub(crate) const ID_AS_TEXT: Self = Self("E9510");
}
