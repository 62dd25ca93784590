//! Writing files so that a failure, or Ctrl-C, leaves each of them whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::files::folder_of;
use super::input::is_dash;
use super::messages::{Messages, Subject};
use super::{Project, scratch};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;

impl Project {
    /// Refuses a file that has been read, under any name.
    pub fn check_is_unread(&self, path: &Path) -> Result<(), Messages> {
        // Only of a regular file: opening a named pipe would wait for its other end.
        let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let Some(target) = identity(path) else { return Ok(()) };
        let read = self.files_read();
        let mut read =
            read.iter().filter_map(|input| if is_dash(input) { Handle::stdin().ok() } else { identity(input) });
        if read.any(|input| input == target) {
            let fault = Diagnostic::new(Code::OUTPUT_IS_INPUT, "the output would overwrite an input");
            return Err(Messages::about(Subject::named(path), [fault.help("name another file for the output")]));
        }
        Ok(())
    }

    /// Writes a command's output. A device or a pipe is written to, and not replaced.
    pub fn write(&self, path: &Path, content: &[u8]) -> Result<(), Messages> {
        self.check_is_unread(path)?;
        if !fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
            return self.replace(&[(path, content)]);
        }
        match fs::write(path, content) {
            // Whoever reads a pipe may have seen enough.
            Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(unwritable(path, &cause)),
            _ => Ok(()),
        }
    }

    /// Replaces or creates each file, for a command whose job is to rewrite what it read. If one cannot be written, none
    /// is changed.
    pub fn replace(&self, files: &[(&Path, &[u8])]) -> Result<(), Messages> {
        let _held = scratch::hold_signals();
        let drafts = files.iter().map(|(path, content)| draft(path, content).map_err(|cause| unwritable(path, &cause)));
        for ((path, _), draft) in files.iter().zip(drafts.collect::<Result<Vec<_>, _>>()?) {
            draft.persist(link_target(path)).map_err(|cause| unwritable(path, &cause.error))?;
            self.named.borrow_mut().remove(*path);
        }
        Ok(())
    }
}

/// A file with the new content, beside the old one and with its owner and permissions.
fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let old = match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err(io::Error::other("it is a folder")),
        Ok(found) if !found.is_file() => {
            return Err(io::Error::other("it is a pipe or a device, which cannot be replaced"));
        }
        Ok(found) if found.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(found) => Some(found),
        Err(cause) if cause.kind() == ErrorKind::NotFound => None,
        Err(cause) => return Err(cause),
    };
    // `tempfile`'s own way to create a file would make a new output private to its owner.
    let mut draft = tempfile::Builder::new().make_in(folder_of(&link_target(path)), |draft| File::create_new(draft))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let new = draft.as_file().metadata()?;
            if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
                fchown(draft.as_file(), Some(old.uid()), Some(old.gid()))
                    .map_err(|cause| io::Error::other(format!("its owner and group could not be kept: {cause}")))?;
            }
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(content)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Unlike `fs::canonicalize`, this reaches a file that does not exist yet. `fs::metadata` has ruled out a loop.
fn link_target(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path = folder_of(&path).join(target);
    }
    path
}

fn unwritable(path: &Path, cause: &io::Error) -> Messages {
    let fault = Diagnostic::new(Code::UNWRITABLE_OUTPUT, format!("cannot write the output: {cause}"));
    Messages::about(Subject::named(path), [fault])
}
