//! How much `fold` takes on, and what it counts as readable. A size is a count of keys and scalars.

/// The size of everything that is compared, searched or proved in one run.
pub(crate) const MAX_FOLD_STEPS: usize = 30_000_000;
/// What it costs to read, expand and prove one key or scalar, where comparing it costs 1.
pub(crate) const STEPS_PER_PROVED_VALUE: usize = 6;
/// Bytes of text that cost as much to prove as one key or scalar.
pub(crate) const BYTES_PER_PROVED_VALUE: usize = 64;
/// Words at each end of a logical ID that are tried as a prefix or a suffix.
pub(crate) const MAX_AFFIX_WORDS: usize = 6;
/// Items in a run that is moved to `Locals`, unless the run is a whole list.
pub(crate) const MAX_RUN_ITEMS: usize = 12;

/// A smaller saving in a whole template is not worth a macro.
pub(crate) const MIN_SAVING_FOR_MACRO: usize = 5;
/// Nor is less than this share of its size.
pub(crate) const MIN_PERCENT_FOR_MACRO: usize = 5;
/// What a template must save before it includes the shared file: more than the include and the macro's name take.
pub(crate) const MIN_SAVING_FOR_INCLUDE: usize = 10;
/// What it costs a reader to meet one more family, where two ways to group entries are compared.
pub(crate) const FAMILY_COST: usize = 6;
/// What one fold must save.
pub(crate) const MIN_SAVING: usize = 3;
/// A smaller value is easier to read than the name of a local.
pub(crate) const MIN_LOCAL_SIZE: usize = 5;
/// A resource with smaller `Properties` is easier to read where it is than in the shared file.
pub(crate) const MIN_SHARED_PROPERTIES_SIZE: usize = 12;
/// In a family of conditions whose keys do not just count.
pub(crate) const MIN_CONDITIONS: usize = 4;
/// In the name of a local, unless no shorter name is free.
pub(crate) const MAX_NAME_WORDS: usize = 4;
pub(crate) const MAX_COLUMNS: usize = 5;
/// Rows that must have one value in a column before it becomes the default.
pub(crate) const MIN_ROWS_WITH_DEFAULT: usize = 4;
/// Rows that a table needs if its only column has long texts.
pub(crate) const MIN_ROWS_OF_LONG_TEXT: usize = 6;
/// Of a cell that is not a scalar.
pub(crate) const MAX_CELL_SIZE: usize = 8;
/// Bytes in a cell, as compact JSON.
pub(crate) const MAX_CELL_BYTES: usize = 120;
/// Bytes in a cell that is one piece of prose, such as a description.
pub(crate) const MAX_SENTENCE_BYTES: usize = 160;
/// Plain text up to this many bytes stays whole in its cell, although only a part of it differs.
pub(crate) const MAX_UNCUT_BYTES: usize = 40;
/// Bytes of a value that is written on one line, without its indentation and key.
pub(crate) const MAX_INLINE_BYTES: usize = 100;
