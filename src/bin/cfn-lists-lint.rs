//! `cfn-lists lint` as one executable, for an editor that takes a path with no arguments.
//!
//! It only starts the `cfn-lists` that is installed beside it, and so links none of the library.

use std::process::{Command, ExitCode};
use std::{env, io};

fn main() -> ExitCode {
    run().unwrap_or_else(|cause| {
        eprintln!("error: cannot start the `cfn-lists` that must be beside `cfn-lists-lint`: {cause}");
        ExitCode::FAILURE
    })
}

fn run() -> io::Result<ExitCode> {
    let program = env::current_exe()?.canonicalize()?.with_file_name(format!("cfn-lists{}", env::consts::EXE_SUFFIX));
    become_program(Command::new(program).arg("lint").args(env::args_os().skip(1)))
}

/// An editor ends a run that is out of date with a signal, which must reach the process that has the temporary files.
#[cfg(unix)]
fn become_program(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn become_program(command: &mut Command) -> io::Result<ExitCode> {
    Ok(command.status()?.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}
