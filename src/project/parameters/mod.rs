//! Parameter values as users give them: in flags and in files. Any value may be a secret, so no message quotes one.

mod allowed;
mod assignments;
mod document;
mod file;
mod samconfig;
mod shapes;

use std::path::Path;

pub(crate) use allowed::disallowed;
pub(crate) use assignments::{Assignments, assignments, read_otherwise_by_sam, undeclared};
pub(crate) use document::ReadFile;
pub(crate) use file::{GivenValue, ParameterFile};

use super::messages::Messages;
use document::ParameterDocument;

/// The values in the file at `path`, in parts of which a later one wins. Only a samconfig has more than one part.
pub(crate) fn load(path: &Path, config_env: Option<&str>, read: ReadFile) -> Result<Vec<ParameterFile>, Messages> {
    let document = ParameterDocument::parse(path, &read(path)?)?;
    if samconfig::is_one(&document) {
        samconfig::values(document, config_env, read)
    } else {
        Ok(vec![shapes::values(document)?])
    }
}
