//! Writing a result to standard output or to a file.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use same_file::Handle;

use super::stop::Stop;
use crate::project::Project;
use crate::project::input::is_dash;
use crate::project::messages::Messages;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;

pub(super) fn print(content: &[u8]) -> Result<(), Stop> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(content).and_then(|()| stdout.flush()).map_err(|cause| match cause.kind() {
        ErrorKind::BrokenPipe => Stop::PipeClosed,
        _ => {
            let cause = format!("cannot write to standard output: {cause}");
            Messages::general([Diagnostic::new(Code::UNWRITABLE_OUTPUT, cause)]).into()
        }
    })
}

/// Writes to `path`, unless the project has read that file under any name.
pub(super) fn save(project: &Project, path: &Path, content: &[u8]) -> Result<(), Stop> {
    if is_dash(path) {
        return print(content);
    }
    project.check_is_unread(path)?;
    // As in `-o /dev/stdout >> log`, where the log must not be replaced.
    if path.is_file() && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|stdout| stdout == file)) {
        return print(content);
    }
    Ok(project.write(path, content)?)
}
