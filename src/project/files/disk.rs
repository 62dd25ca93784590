//! Files on the disk, and standard input.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::git::{self, FOLDER as GIT_FOLDER};
use super::{Files, Listing, Unread, folder_of, way, with_slashes, within_limit, without_detours};
use crate::project::input::is_dash;

pub(crate) struct Disk;

impl Disk {
    /// The `Location` with which `template` can include `file`, which need not exist yet.
    pub fn location(template: &Path, file: &Path) -> Result<String, Unread> {
        let real_folder = |path| {
            fs::canonicalize(folder_of(path).join(".")).map_err(|cause| match cause.into() {
                Unread::Absent => Unread::Failed("its folder does not exist".into()),
                why => why,
            })
        };
        let (from, to) = (real_folder(template)?, real_folder(file)?.join(file.file_name().unwrap_or_default()));
        check_may_follow(&from, fs::canonicalize(&to).as_ref().unwrap_or(&to))?;
        Ok(way(&from, &to))
    }
}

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
        let real_folder = fs::canonicalize(folder.join("."))?;
        let real = fs::canonicalize(&written).map_err(|cause| match cause.into() {
            Unread::Absent => unfetched_submodule(&real_folder, location).map_or(Unread::Absent, Unread::Submodule),
            why => why,
        })?;
        check_may_follow(&real_folder, &real)?;
        // Opening a pipe would wait for ever.
        if !real.is_file() {
            return Err(Unread::Failed("it is not a regular file".into()));
        }
        let bytes = within_limit(File::open(&real)?)?;
        let short = without_detours(&written);
        Ok((if fs::canonicalize(&short).is_ok_and(|same| same == real) { short } else { written }, bytes))
    }

    fn listing(&self, folder: &Path) -> Option<Listing> {
        let folder = fs::canonicalize(folder.join(".")).ok()?;
        let top = work_tree(&folder)?;
        let files = git::files(top, &["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?;
        Some(Listing { folder: folder.strip_prefix(top).ok()?.into(), files })
    }
}

/// Whether a template in `folder` may name `file`. Neither path has links.
fn check_may_follow(folder: &Path, file: &Path) -> Result<(), Unread> {
    let within = work_tree(folder).map_or(Ok(file), |top| file.strip_prefix(top).or(Err(Unread::Outside)))?;
    if within.iter().any(|name| name.eq_ignore_ascii_case(GIT_FOLDER)) {
        return Err(Unread::Failed(format!("nothing in `{GIT_FOLDER}` is read")));
    }
    Ok(())
}

/// The top of the Git work tree that holds a folder, whose path has no links.
fn work_tree(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|ancestor| ancestor.join(GIT_FOLDER).exists())
}

/// The commit of the submodule that would have the file, had it been checked out.
fn unfetched_submodule(folder: &Path, location: &str) -> Option<String> {
    let top = work_tree(folder).filter(|top| git::has_submodules(top))?;
    let inside = with_slashes(without_detours(&folder.join(location)).strip_prefix(top).ok()?);
    let (submodule, commit) = git::submodule(top, &["ls-files", "-z", "--stage"], &inside)?;
    (!top.join(submodule).join(GIT_FOLDER).exists()).then_some(commit)
}
