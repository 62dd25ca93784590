//! The list of commands. Each declares its own flags.

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use super::bundle::BundleArgs;
use super::check::CheckArgs;
use super::diff::DiffArgs;
use super::event::EventArgs;
use super::expand::ExpandArgs;
use super::fold::FoldArgs;
use super::lint::LintArgs;
use super::report::MessageFormat;
use super::scan::ScanArgs;
use crate::text::write::MASK;
use crate::tree::wording::Shown;

/// Expands CloudFormation templates as the ListExtensions macro does, with no AWS account
#[derive(Parser)]
#[command(name = "cfn-lists", version)]
#[command(after_help = "Example:\n  cfn-lists expand template.yaml -p Subnets=subnet-a,subnet-b")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// How errors, warnings and notes are written to standard error
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human", display_order = 100)]
    pub message_format: MessageFormat,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print a template as plain CloudFormation
    Expand(ExpandArgs),

    /// Print a template with its includes in place, and nothing else expanded
    Bundle(BundleArgs),

    /// Report the errors and warnings of templates, and print no template
    Check(CheckArgs),

    /// Run cfn-lint on the expansions, and report each finding at its line in the template
    Lint(Box<LintArgs>),

    /// Run a security scanner on the expansions, and report each finding at its line in the template
    Scan(ScanArgs),

    /// Show what a deployment would add, change, replace and remove
    Diff(DiffArgs),

    /// Rewrite repeated resources as families, and keep their logical IDs
    Fold(FoldArgs),

    /// Print the request that CloudFormation would send to the macro
    Event(EventArgs),

    /// Serve an editor with the Language Server Protocol, on standard input and output
    #[command(after_help = "Example, as the command that an editor starts:\n  cfn-lists server --stdio")]
    Server {
        /// Some editors add this, and it changes nothing
        #[arg(long)]
        stdio: bool,
    },

    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(cfn-lists completions bash)")]
    Completions {
        /// The shell that will run the script
        shell: clap_complete::Shell,
    },
}

/// Reads the arguments, or ends the process with help or with clap's account of a wrong call.
pub(super) fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|mut error| {
        for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand] {
            let Some(ContextValue::String(typed)) = error.get(kind) else { continue };
            let (safe, is_assignment) = (echo(typed), typed.contains('=') && !typed.starts_with('-'));
            if safe != *typed {
                error.insert(kind, ContextValue::String(safe));
                // clap's own tips repeat the argument.
                let tips = is_assignment.then(|| "give each parameter's value as '-p NAME=VALUE'".into());
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips.into_iter().collect()));
            }
        }
        // As in cfn-lint, where 2 means that errors were found.
        let called = Cli::command().ignore_errors(true).try_get_matches();
        if error.use_stderr() && called.is_ok_and(|called| matches!(called.subcommand_name(), Some("lint" | "scan"))) {
            let _ = error.print();
            std::process::exit(1);
        }
        error.exit()
    })
}

/// An argument as a message may repeat it. In `-p A=1 Password=…`, the stray one holds a secret.
fn echo(argument: &str) -> String {
    match argument.split_once('=') {
        Some((name, value)) if value != "VALUE>" => format!("{}={MASK}", Shown(name)),
        _ => Shown(argument).to_string(),
    }
}
