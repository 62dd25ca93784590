//! Errors, warnings and notes, on standard error.

mod human;
mod json;

use std::io::Write;

use clap::ValueEnum;
pub(super) use human::printable;

use crate::project::input::file_name;
use crate::project::messages::{Message, Messages, Subject};
use crate::project::place::{Placed, place};
use crate::text::source::FileId;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::cli::{MAX_SENT_MESSAGES, MAX_SHOWN_MESSAGES};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum MessageFormat {
    Human,
    Json,
}

pub(super) struct Reporter {
    format: MessageFormat,
}

impl Placed {
    /// In colour. `level` is as cfn-lint spells it, since the code of another tool's rule does not tell it.
    pub(super) fn for_people(&self, level: &str) -> String {
        human::diagnostic(self, level)
    }
}

impl Reporter {
    pub fn new(format: MessageFormat) -> Self {
        Self { format }
    }

    pub fn report(&self, messages: &Messages) {
        for message in &messages.0 {
            match message {
                Message::Diagnostics { subject, diagnostics } => self.diagnostics(subject.as_ref(), diagnostics),
                Message::Note { file, text, help } => self.note(Some(&file_name(file)), text, Some(help)),
            }
        }
    }

    fn diagnostics(&self, subject: Option<&Subject>, diagnostics: &[Diagnostic]) {
        let most = if self.format == MessageFormat::Human { MAX_SHOWN_MESSAGES } else { MAX_SENT_MESSAGES };
        let (shown, rest) = diagnostics.split_at(most.min(diagnostics.len()));
        for placed in place(subject, shown) {
            emit(&match self.format {
                MessageFormat::Human if placed.diagnostic.code.is_warning() => placed.for_people("Warning"),
                MessageFormat::Human => placed.for_people("Error"),
                MessageFormat::Json => json::diagnostic(&placed),
            });
        }
        if !rest.is_empty() {
            let name = subject.map(|subject| file_name(&subject.map.file(FileId::MAIN).path));
            let at_least = if diagnostics.len() == MAX_SENT_MESSAGES { "at least " } else { "" };
            self.note(name.as_deref(), &format!("and {at_least}{} more, not shown", rest.len()), None);
        }
    }

    fn note(&self, file: Option<&str>, message: &str, help: Option<&str>) {
        emit(&match self.format {
            MessageFormat::Human => human::note(message, help),
            MessageFormat::Json => json::note(file, message, help),
        });
    }
}

/// Colour is removed here, unless standard error is a terminal that wants it.
fn emit(message: &str) {
    // If this fails there is nowhere left to say so, and the exit code still tells the outcome.
    let _ = writeln!(anstream::stderr(), "{message}");
}
