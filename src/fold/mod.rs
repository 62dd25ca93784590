//! The reverse of expansion: a template's repetition as families, maps and locals, in the template's own text.
//!
//! Four searches take turns: `loops`, `family`, `lists` and `locals`. Each reads the text as it now is and proposes
//! edits, and the `judge` keeps those that it can prove. That goes on until none has anything left, so folding the
//! result changes nothing. A search may therefore be wrong, at no cost but a fold that is missed.
//!
//! `shared` is a fifth search, over several templates at once. It has its turn after `family`.

mod codes;
mod context;
mod family;
mod judge;
mod label;
mod lists;
mod locals;
mod loops;
mod measure;
mod members;
mod reserved;
mod rounds;
mod shared;
mod site;
mod table;
mod text;
mod words;

use std::fmt;
use std::ops::Range;

use self::context::SearchContext;
use self::rounds::{FoldSearch, Folding};
pub(crate) use self::shared::{FoldedTogether, fold_together};
use self::text::edit::TextEdit;
use crate::aws::inputs::InputSet;
use crate::aws::inputs::Inputs;
use crate::project::Project;
use crate::project::input::InputFile;
use crate::project::messages::Messages;
use crate::syntax::Section;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::STACK_BYTES;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

pub(crate) struct FoldRequest<'a> {
    /// It reads the includes of each text that is tried.
    pub project: &'a Project,
    pub file: &'a InputFile,
    pub inputs: &'a Inputs,
    pub makes_locals: bool,
}

pub(crate) struct Folded {
    pub text: String,
    /// Empty if the text is the original.
    pub made: Vec<Made>,
    /// The proof is for the present values of these.
    pub given: InputSet,
    /// The original did not need the macro.
    pub adds_macro: bool,
    /// About the original.
    pub warnings: Vec<Diagnostic>,
    /// What `check` says of the size of the result.
    pub size_warning: Option<Diagnostic>,
}

pub(crate) enum Made {
    Family {
        section: Section,
        name: String,
        members: Vec<Text>,
    },
    /// A family, from the loop with this key.
    Loop {
        section: Section,
        name: String,
        key: Text,
    },
    /// A `Fn::Map`.
    List,
    Local(String),
    /// A use of this local of the shared file.
    Shared(String),
}

impl fmt::Display for Made {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Family { section, name, members } => {
                let shown = match &members[..] {
                    [first, _, _, .., last] => format!("{first} … {last}"),
                    few => few.join(", "),
                };
                write!(out, "{}.{name}: a family of {} ({shown})", section.name(), members.len())
            }
            Self::Loop { section, name, key } => {
                write!(out, "{}.{name}: a family, from {}", section.name(), Shown(key))
            }
            Self::List => write!(out, "Fn::Map: a run of list items"),
            Self::Local(name) | Self::Shared(name) => write!(out, "Locals.{}: a value that recurs", Shown(name)),
        }
    }
}

/// One fold that a search has found.
trait Proposal {
    /// The edits that make these folds and no others. Those of one may depend on which others are made.
    fn edits(chosen: &[&Self], context: &SearchContext) -> Option<Vec<TextEdit>>;

    fn made(&self) -> Vec<Made>;

    /// The entries, items or values whose place it takes.
    fn replaced(&self) -> Vec<&Node>;
}

/// # Errors
/// If the template does not expand, or is too much work.
pub(crate) fn fold(request: &FoldRequest) -> Result<Folded, Messages> {
    stacker::grow(STACK_BYTES, || {
        let mut folding = Folding::new(request)?;
        folding.settle(FoldSearch::Locals);
        folding.finish()
    })
}

/// Makes only the first kind of fold that takes in some of these bytes of the text, however little it saves.
pub(crate) fn here(request: &FoldRequest, bytes: Range<usize>) -> Option<Folded> {
    stacker::grow(STACK_BYTES, || {
        let mut folding = Folding::new(request).ok()?;
        folding.only = Some(bytes);
        folding.round(FoldSearch::Locals).then(|| folding.finish().ok())?
    })
}
