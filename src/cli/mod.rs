//! The `cfn-lists` command. It is public only so that the binary can call it.

mod args;
mod check;
mod deployment;
mod diff;
mod event;
mod expand;
mod input;
mod output;
mod parameter_file;
mod report;

use std::process::ExitCode;

use clap::CommandFactory;

use args::{Cli, Command};
use report::Reporter;

/// Why a command ended early. Whatever there was to say has been said.
#[derive(Clone, Copy)]
enum Stop {
    Fault,
    WrongCall,
    /// Whoever was reading the output, such as `head`, has seen enough.
    PipeClosed,
    /// `diff --exit-code` found that something is removed or replaced, or may be.
    Destructive,
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let cli = args::parse();
    let reporter = Reporter::new(cli.message_format);
    let outcome = match &cli.command {
        Command::Expand(args) => expand::run(args, &reporter),
        Command::Check(args) => check::run(args, &reporter),
        Command::Diff(args) => diff::run(args, &reporter),
        Command::Event(args) => event::run(args, &reporter),
        Command::Completions { shell } => completions(*shell, &reporter),
    };
    match outcome {
        Ok(()) | Err(Stop::PipeClosed) => ExitCode::SUCCESS,
        Err(Stop::Fault) => ExitCode::from(1),
        Err(Stop::WrongCall) => ExitCode::from(2),
        Err(Stop::Destructive) => ExitCode::from(3),
    }
}

fn completions(shell: clap_complete::Shell, reporter: &Reporter) -> Result<(), Stop> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cfn-lists", &mut script);
    output::print(&script, reporter)
}
