//! The file of locals that several templates include.

use std::path::Path;
use std::rc::Rc;

use foldhash::HashSet;

use crate::fold::judge::ProvedDraft;
use crate::fold::text::Draft;
use crate::fold::text::edit::TextEdit;
use crate::project::Project;
use crate::project::files::Unread;
use crate::project::input::decode;
use crate::project::messages::{FileRole, Messages, Subject};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::{Node, NodeId, Text};

const HEADING: &str =
    "# Locals that several templates include. AWS takes no short tags here: write `Ref: x`, not `!Ref x`.\n";
/// The only entry of a file that has no locals yet. It shows where the first will go.
const PLACEHOLDER: &str = "_";
/// A file with one of these keys is a template, or a part of one.
pub(super) const SECTIONS: [&str; 2] = ["Resources", "Locals"];

pub(super) struct SharedFile {
    pub current: ProvedDraft,
    /// As they were read. There are none if the file is new.
    pub bytes: Rc<[u8]>,
    /// Templates that were not given may use these, so they are never rewritten.
    pub old_names: HashSet<Text>,
}

impl SharedFile {
    pub fn read(project: &Project, path: &Path) -> Result<Self, Messages> {
        let bytes = match project.try_read(path) {
            Err(Unread::Absent) => Rc::default(),
            outcome => outcome.map_err(|why| why.about(path))?,
        };
        let (mut text, flaw) = decode(&bytes);
        let is_comment = |line: &str| line.trim().is_empty() || line.trim().starts_with('#');
        let mut old_names = HashSet::default();
        if flaw.is_none() && text.trim() == "{}" {
            text = with_placeholder("", path);
        } else if flaw.is_none() && text.split(['\n', '\r']).all(is_comment) {
            text = with_placeholder(&text, path);
        } else {
            let file = project.document(path, FileRole::Template)?;
            let is_locals = |fields: &&[(Text, Node)]| {
                !fields.is_empty() && fields.iter().all(|(key, _)| !SECTIONS.contains(&key.as_str()))
            };
            let fields = file.root().fields().filter(is_locals).ok_or_else(|| not_locals(path))?;
            old_names.extend(fields.iter().map(|(name, _)| name.clone()));
        }
        let draft = Draft::read_locals(text).map_err(|_| not_locals(path))?;
        Ok(Self { current: ProvedDraft::of_locals(draft), bytes, old_names })
    }

    pub fn draft(&self) -> &Draft {
        &self.current.draft
    }

    pub fn locals(&self) -> &[(Text, Node)] {
        match self.draft().section("Locals") {
            [(only, _)] if only == PLACEHOLDER && self.old_names.is_empty() => &[],
            locals => locals,
        }
    }

    /// Adds values that are written in other files, and so have nothing of their spelling here.
    pub fn add(&self, locals: &[(&str, &Node)]) -> Option<TextEdit> {
        let (draft, (_, last)) = (self.draft(), self.draft().section("Locals").last()?);
        let printer = draft.printer(last);
        let entries =
            Vec::from_iter(locals.iter().map(|(name, value)| printer.field(name, printer.value(&unplaced(value)))));
        if self.locals().is_empty() {
            draft.replace([last, last], &entries)
        } else {
            draft.insert_after(last, &entries)
        }
    }
}

fn unplaced(node: &Node) -> Node {
    node.with_children(unplaced).with_id(NodeId::NONE)
}

/// `comments` is all that the file has so far.
fn with_placeholder(comments: &str, path: &Path) -> String {
    let line_end = if comments.contains("\r\n") { "\r\n" } else { "\n" };
    match comments.trim_end() {
        "" if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) => {
            format!("{{\n  \"{PLACEHOLDER}\": 0\n}}\n")
        }
        "" => format!("{HEADING}{PLACEHOLDER}: 0\n"),
        comments => format!("{comments}{line_end}{PLACEHOLDER}: 0{line_end}"),
    }
}

fn not_locals(path: &Path) -> Messages {
    let fault = Diagnostic::new(Code::CANNOT_SHARE, "`--shared` takes a file of locals, and this is not one").help(
        "name a new file, or one that has just names and their values, with no `Resources` or `Locals` around them",
    );
    Messages::about(Subject::named(path), [fault])
}
