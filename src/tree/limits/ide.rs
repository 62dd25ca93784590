//! What the language server records and shows.

/// The values of one expression that a hover records.
pub(crate) const MAX_WATCHED_VALUES: usize = 500;
/// Of each kind: the fields that were read, the members, and the candidates for a completion.
pub(crate) const MAX_WATCHED_NAMES: usize = 20_000;
/// The items or members that a hover shows.
pub(crate) const MAX_HOVER_VALUES: usize = 20;
/// A hover starts no further value past this size, and cuts the last one at twice this.
pub(crate) const MAX_HOVER_BYTES: usize = 8000;
/// The logical IDs that an inlay hint names.
pub(crate) const MAX_HINTED_IDS: usize = 6;
/// The findings of one request for which a fix is looked for.
pub(crate) const MAX_FIXES: usize = 10;
/// The combinations of the inputs' values that the rename of a row is proved for.
pub(crate) const MAX_RENAME_CASES: usize = 1024;
/// How often a half-typed file is read to find a repair, and how many bytes that may come to.
pub(crate) const MAX_REPAIR_TRIES: usize = 64;
pub(crate) const MAX_REPAIR_BYTES: usize = 8 << 20;
/// The files and folders that are looked at for templates that include a file.
pub(crate) const MAX_SEARCHED_ENTRIES: usize = 100_000;
