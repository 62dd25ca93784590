//! The `cfn-lists` command. It is public only so that the binary can call it.
//!
//! Each command has a file or folder, with its flags and its `run`, and only a command holds the `Reporter`. Files are
//! read through `project`, which returns its errors and warnings as `Messages`.

mod args;
mod bundle;
mod check;
mod deployment;
mod diff;
mod event;
mod expand;
mod findings;
mod fold;
mod lint;
mod output;
mod report;
mod scan;
mod stop;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::CommandFactory;
use report::Reporter;
use stop::Stop;

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let cli = args::parse();
    let reporter = Reporter::new(cli.message_format);
    let outcome = match &cli.command {
        Command::Expand(args) => expand::run(args, &reporter),
        Command::Bundle(args) => bundle::run(args, &reporter),
        Command::Check(args) => check::run(args, &reporter),
        Command::Lint(args) => lint::run(args, &reporter).map_err(findings::as_in_cfn_lint),
        Command::Scan(args) => scan::run(args, &reporter).map_err(findings::as_in_cfn_lint),
        Command::Diff(args) => diff::run(args, &reporter),
        Command::Fold(args) => fold::run(args, &reporter),
        Command::Event(args) => event::run(args, &reporter),
        Command::Server { .. } => return if crate::server::serve() { ExitCode::SUCCESS } else { ExitCode::FAILURE },
        Command::Completions { shell } => completions(*shell),
    };
    let Err(stop) = outcome else { return ExitCode::SUCCESS };
    if let Stop::Fault(messages) | Stop::WrongCall(messages) = &stop {
        reporter.report(messages);
    }
    stop.exit_code().into()
}

fn completions(shell: clap_complete::Shell) -> Result<(), Stop> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "cfn-lists", &mut script);
    output::print(&script)
}
