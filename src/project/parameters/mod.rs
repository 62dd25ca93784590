//! Parameter values as users give them: in flags and in files. Any value may be a secret, so no message quotes one.

mod allowed;
mod assignments;
mod document;
mod file;
mod samconfig;
mod shapes;

use std::path::Path;

pub(crate) use allowed::disallowed;
pub(crate) use assignments::{Assignments, assignments, in_own_quotes, read_otherwise_by_sam, undeclared};
use document::ParameterDocument;
pub(crate) use document::ReadFile;
pub(crate) use file::{GivenValue, ParameterFile};
use indexmap::IndexSet;

use super::messages::Messages;

/// The values in the file at `path`, in parts of which a later one wins. Only a samconfig has more than one part.
pub(crate) fn load(path: &Path, config_env: Option<&str>, read: ReadFile) -> Result<Vec<ParameterFile>, Messages> {
    let document = ParameterDocument::parse(path, &read(path)?)?;
    if samconfig::is_one(&document) {
        samconfig::values(document, config_env, read)
    } else {
        Ok(vec![shapes::values(document)?])
    }
}

/// The environments that a samconfig can deploy. Nothing for any other parameter file.
pub(super) fn environments(path: &Path, bytes: &[u8]) -> Result<Option<IndexSet<String>>, Messages> {
    let document = ParameterDocument::parse(path, bytes)?;
    Ok(samconfig::is_one(&document).then(|| samconfig::environments(&document).map(String::from).collect()))
}

/// Whether the file is a samconfig without this environment.
pub(super) fn lacks_environment(path: &Path, bytes: &[u8], config_env: Option<&str>) -> bool {
    let name = config_env.unwrap_or(samconfig::DEFAULT_ENVIRONMENT);
    ParameterDocument::parse(path, bytes).is_ok_and(|file| samconfig::is_one(&file) && file.root.get(name).is_none())
}
