//! Files on the disk, and standard input.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{Files, Unread, within_limit, without_detours};
use crate::project::input::is_dash;

const GIT_FOLDER: &str = ".git";

pub(crate) struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Unread> {
        if is_dash(path) {
            within_limit(io::stdin())
        } else if path.is_dir() {
            Err(Unread::Failed("this is a folder, not a file".into()))
        } else if path.is_symlink() && !path.exists() {
            Err(Unread::Failed("it is a link that leads to no file".into()))
        } else {
            within_limit(File::open(path)?)
        }
    }

    fn follow(&self, folder: &Path, location: &str) -> Result<(PathBuf, Vec<u8>), Unread> {
        let written = folder.join(location);
        let (real, real_folder) = (fs::canonicalize(&written)?, fs::canonicalize(folder.join("."))?);
        let within = match real_folder.ancestors().find(|ancestor| ancestor.join(GIT_FOLDER).exists()) {
            Some(work_tree) => real.strip_prefix(work_tree).or(Err(Unread::Outside))?,
            None => &real,
        };
        if within.iter().any(|name| name.eq_ignore_ascii_case(GIT_FOLDER)) {
            return Err(Unread::Failed(format!("nothing in `{GIT_FOLDER}` is read")));
        }
        // Opening a pipe would wait for ever.
        if !real.is_file() {
            return Err(Unread::Failed("it is not a regular file".into()));
        }
        let bytes = within_limit(File::open(&real)?)?;
        let short = without_detours(&written);
        Ok((if fs::canonicalize(&short).is_ok_and(|same| same == real) { short } else { written }, bytes))
    }
}
