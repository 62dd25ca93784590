//! What the command line reads and shows.

/// Messages about one file that an editor is sent.
pub(crate) const MAX_SENT_MESSAGES: usize = 200;
/// Messages about one file that a person is shown.
pub(crate) const MAX_SHOWN_MESSAGES: usize = 20;
/// Of a source line, before the mark and from its start.
pub(crate) const MAX_EXCERPT_BYTES: usize = 80;
/// Marking more of a minified template helps nobody, and takes long.
pub(crate) const MAX_MARKED_BYTES: usize = 1000;
/// A `samconfig` and the files that it names. Together they are also held to `MAX_INPUT_BYTES`.
pub(crate) const MAX_SAMCONFIG_FILES: usize = 100;
/// Tokens in one TOML file, and values in the overrides of a `samconfig`. A stack has at most 200 parameters.
pub(crate) const MAX_SAMCONFIG_PARTS: usize = 100_000;
/// Deployments that one command is given.
pub(crate) const MAX_ENVIRONMENTS: usize = 100;
