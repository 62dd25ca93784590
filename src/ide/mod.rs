//! What an editor shows and does, as data. It knows no protocol.
//!
//! A [`Workspace`] holds the open files. For each template it keeps an `Analysis`: what `check` found, and the model
//! that it was found in. Each feature is a query of that, and values come from the core's own evaluator, which is
//! asked to watch one node.

mod actions;
mod analysis;
mod completion;
mod document;
mod edit;
mod finding;
mod hints;
mod hover;
mod mentions;
mod modules;
mod outline;
mod preview;
mod rename;
mod repair;
mod vocabulary;
mod workspace;

pub(crate) use actions::ActionKind;
pub(crate) use completion::CompletionKind;
pub(crate) use document::{Document, Location, TextPosition, TextRange};
pub(crate) use edit::RangeEdit;
pub(crate) use finding::{EditorFinding, EditorSeverity};
pub(crate) use workspace::{IncluderSearch, Workspace};
