//! Where files come from: the disk, a commit, or an editor's buffers.

mod commit;
mod disk;
mod git;

use std::path::{Component, Path, PathBuf};
use std::{fmt, io};

pub(super) use commit::Commit;
pub(crate) use disk::Disk;
use foldhash::HashMap;

use super::messages::{Messages, Subject};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::MAX_INPUT_BYTES;

pub(crate) trait Files {
    /// A file that the user named, which may be anywhere.
    fn read(&self, path: &Path) -> Result<Vec<u8>, Unread>;

    /// A file that a template in `folder` names, with its path.
    ///
    /// A template from a pull request must not be able to copy the runner's credentials into a log or a comment. So
    /// only the work tree's own files are read, wherever links lead.
    fn follow(&self, folder: &Path, location: &str) -> Result<(PathBuf, Vec<u8>), Unread>;

    /// The files of the repository that holds `folder`, if one does.
    fn listing(&self, folder: &Path) -> Option<Listing> {
        Disk.listing(folder)
    }

    /// What messages call the file.
    fn name(&self, path: &Path) -> PathBuf {
        path.into()
    }
}

/// What Git lists in a repository. Each path starts at its top.
pub(crate) struct Listing {
    /// The folder that was asked about.
    pub folder: PathBuf,
    /// With a NUL after each. One may be there twice, or be absent after all.
    pub files: String,
}

/// Why a file was not read. Only `Absent` says anything of what the file holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Unread {
    Absent,
    /// The path, or a link on the way, leads out of the repository.
    Outside,
    /// Git ignores it, so no commit says what it held.
    Ignored,
    /// It is in a submodule, whose commit with this hash has not been fetched.
    Submodule(String),
    TooLarge,
    Failed(String),
}

impl Unread {
    /// The error, for the file that messages call `name`.
    pub fn about(&self, name: &Path) -> Messages {
        let code = if *self == Self::TooLarge { Code::INPUT_TOO_LARGE } else { Code::UNREADABLE_FILE };
        Messages::about(Subject::named(name), [Diagnostic::new(code, format!("cannot read the file: {self}"))])
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Absent => write!(out, "there is no such file"),
            Self::Outside => write!(out, "it is outside the template's Git work tree"),
            Self::Ignored => write!(out, "Git ignores it, so no commit has it"),
            Self::Submodule(hash) => write!(out, "it is in a submodule, whose commit {hash:.7} is not checked out"),
            Self::TooLarge => write!(out, "it is larger than the limit of {} MiB", MAX_INPUT_BYTES >> 20),
            Self::Failed(why) => write!(out, "{why}"),
        }
    }
}

impl From<io::Error> for Unread {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Absent } else { Self::Failed(error.to_string()) }
    }
}

/// Texts in memory, by their paths with no `.` or `..` in them. Any other file is read from the disk.
#[derive(Clone, Default)]
pub(crate) struct Buffers(pub HashMap<PathBuf, std::sync::Arc<str>>);

impl Files for Buffers {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Unread> {
        self.0.get(&without_detours(path)).map_or_else(|| Disk.read(path), |text| within_limit(text.as_bytes()))
    }

    fn follow(&self, folder: &Path, location: &str) -> Result<(PathBuf, Vec<u8>), Unread> {
        let path = without_detours(&folder.join(location));
        match Disk.follow(folder, location) {
            // A file that the disk refuses is refused here too, so that an editor and `check` agree.
            Ok(_) | Err(Unread::Absent) if self.0.contains_key(&path) => Ok((path.clone(), self.read(&path)?)),
            outcome => outcome,
        }
    }
}

fn within_limit(source: impl io::Read) -> Result<Vec<u8>, Unread> {
    let mut bytes = Vec::new();
    let length = io::Read::read_to_end(&mut source.take(MAX_INPUT_BYTES as u64 + 1), &mut bytes)?;
    if length > MAX_INPUT_BYTES { Err(Unread::TooLarge) } else { Ok(bytes) }
}

/// That of `-`, as of any bare name, is the empty path: the current folder.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// `shared.yaml` for `stacks/../shared.yaml`. That is another file if `stacks` is a link.
pub(crate) fn without_detours(path: &Path) -> PathBuf {
    let mut short = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if short.file_name().is_some() => drop(short.pop()),
            _ => short.push(part),
        }
    }
    short
}

/// The relative path from a folder to a file or folder, as a template spells it. Both start at one place, and have no
/// `..` or link. It is empty if they are the same.
pub(crate) fn way(from: &Path, to: &Path) -> String {
    let shared = from.components().zip(to.components()).take_while(|(one, other)| one == other).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    with_slashes(&up.chain(to.components().skip(shared)).collect::<PathBuf>())
}

/// Like [`way`], between two folders of the disk.
pub(crate) fn way_on_disk(from: &Path, to: &Path) -> io::Result<String> {
    Ok(way(&from.join(".").canonicalize()?, &to.join(".").canonicalize()?))
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
