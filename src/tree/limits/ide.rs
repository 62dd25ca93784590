//! What the language server records and shows.

/// The values of one expression that a hover records.
pub(crate) const MAX_WATCHED_VALUES: usize = 500;
/// Of each kind: the fields that were read, the members, and the candidates for a completion.
pub(crate) const MAX_WATCHED_NAMES: usize = 20_000;
