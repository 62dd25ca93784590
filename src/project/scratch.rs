//! Temporary folders. They hold expansions, with the defaults of `NoEcho` parameters, so a signal must not leave one.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use super::messages::Messages;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::wording::Shown;

static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A folder that only its owner can read. It is removed when this is dropped, or when a signal ends the process.
pub(crate) struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Self, Messages> {
        let mut folders = hold_signals();
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("cfn-lists-").tempdir().map_err(unwritable)?.keep();
        folders.push(folder.clone());
        Ok(Self(folder))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Writes a file in the folder, and gives its path.
    pub fn file(&self, name: impl AsRef<Path>, content: &[u8]) -> Result<PathBuf, Messages> {
        let (_held, path) = (hold_signals(), self.0.join(name));
        fs::write(&path, content).map(|()| path).map_err(unwritable)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut folders = hold_signals();
        let _ = fs::remove_dir_all(&self.0);
        folders.retain(|folder| *folder != self.0);
    }
}

/// Until the result is dropped, a signal does not end the process. It gives the folders that a signal will remove.
pub(super) fn hold_signals() -> MutexGuard<'static, Vec<PathBuf>> {
    #[cfg(unix)]
    {
        static WATCHER: std::sync::Once = std::sync::Once::new();
        WATCHER.call_once(watch_signals);
    }
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP]) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            let folders = hold_signals();
            folders.iter().for_each(|folder| drop(fs::remove_dir_all(folder)));
            // A shell stops its script only if the command died of the signal.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

fn unwritable(cause: io::Error) -> Messages {
    let cause = format!("cannot write a temporary file: {}", Shown(&cause.to_string()));
    Messages::general([Diagnostic::new(Code::UNWRITABLE_OUTPUT, cause).help("set `TMPDIR` to a folder with room")])
}
