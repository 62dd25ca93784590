//! The former way to read one side, until `diff` has a `Project`.

use std::path::{Path, PathBuf};

use super::git::GitCommit;
use crate::project::Project;
use crate::project::files::Unread;
use crate::project::input::InputFile;
use crate::project::messages::Messages;

#[derive(Clone, Copy)]
pub(super) enum FileSource<'c> {
    Disk,
    Commit(&'c GitCommit),
}

impl FileSource<'_> {
    fn with<T>(self, work: impl FnOnce(&Project) -> T) -> T {
        match self {
            Self::Disk => work(&Project::disk()),
            Self::Commit(commit) => work(&commit.0),
        }
    }

    pub fn name(self, path: &Path) -> PathBuf {
        self.with(|project| project.name(path))
    }

    pub fn read(self, path: &Path) -> Result<Option<Vec<u8>>, Messages> {
        match self.with(|project| project.try_read(path)) {
            Ok(bytes) => Ok(Some(bytes.to_vec())),
            Err(Unread::Absent) => Ok(None),
            Err(why) => Err(why.about(&self.name(path))),
        }
    }

    pub fn read_from(self, user: &Path, location: &str) -> Result<(PathBuf, Vec<u8>), String> {
        self.with(|project| project.nested(user, location))
            .map(|file| (file.path, file.bytes))
            .map_err(|why| why.to_string())
    }

    pub fn template(self, path: &Path, bytes: &[u8]) -> Result<InputFile, Messages> {
        self.with(|project| project.deployed_template_from(path, bytes))
    }
}
