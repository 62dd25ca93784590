//! What a command has to say, as data. Only a front end turns it into text.

use std::path::{Path as FilePath, PathBuf};
use std::rc::Rc;

use crate::text::source::{FileId, SourceMap};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus, Severity};
use crate::tree::node::{Node, Text};
use crate::tree::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileRole {
    Template,
    /// Any of its values may be a secret.
    Parameters,
}

/// The file that diagnostics are about, with the files that it includes.
#[derive(Clone)]
pub(crate) struct Subject {
    pub map: Rc<SourceMap>,
    pub role: FileRole,
    /// What the diagnostics' paths lead into, if the file could be parsed.
    pub root: Option<Node>,
    /// The parameters in `root` whose values must not be shown.
    pub secrets: foldhash::HashSet<Text>,
}

impl Subject {
    /// A file of which only the name is known.
    pub fn named(path: &FilePath) -> Self {
        let mut map = SourceMap::default();
        map.add(path.into(), String::new());
        Self::unparsed(map, FileRole::Template)
    }

    pub fn unparsed(map: SourceMap, role: FileRole) -> Self {
        Self { map: map.into(), role, root: None, secrets: foldhash::HashSet::default() }
    }
}

pub(crate) enum Message {
    /// With no subject, they are about the call.
    Diagnostics {
        subject: Option<Subject>,
        diagnostics: Vec<Diagnostic>,
    },
    Note {
        file: PathBuf,
        text: String,
        help: String,
    },
}

/// Errors, warnings and notes, in the order in which they are shown.
#[derive(Default)]
#[must_use]
pub(crate) struct Messages(pub Vec<Message>);

impl Messages {
    pub fn about(subject: Subject, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self::of(Some(subject), diagnostics)
    }

    /// About no file.
    pub fn general(diagnostics: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self::of(None, diagnostics)
    }

    fn of(subject: Option<Subject>, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Self {
        let diagnostics = Vec::from_iter(diagnostics);
        Self(if diagnostics.is_empty() { Vec::new() } else { vec![Message::Diagnostics { subject, diagnostics }] })
    }

    /// An argument is malformed, or contradicts another.
    pub fn wrong_argument(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::general([Diagnostic::new(Code::WRONG_ARGUMENT, cause).help(remedy)])
    }

    pub fn is_wrong_argument(&self) -> bool {
        matches!(&self.0[..], [Message::Diagnostics { subject: None, diagnostics }]
            if diagnostics.iter().all(|fault| fault.code == Code::WRONG_ARGUMENT))
    }

    pub fn note(file: &FilePath, text: impl Into<String>, help: impl Into<String>) -> Self {
        Self(vec![Message::Note { file: file.into(), text: text.into(), help: help.into() }])
    }

    pub fn and(mut self, later: Self) -> Self {
        self.add(later);
        self
    }

    pub fn add(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    /// Without what has been said before, as each environment may say the same of one template.
    pub fn each_once(mut self) -> Self {
        let mut seen = foldhash::HashSet::default();
        self.0.retain_mut(|message| match message {
            Message::Diagnostics { subject, diagnostics } => {
                let file = subject.as_ref().map(|subject| subject.map.file(FileId::MAIN).path.clone());
                diagnostics.retain(|found| seen.insert((file.clone(), format!("{found}{:?}", found.focus))));
                !diagnostics.is_empty()
            }
            Message::Note { file, text, .. } => seen.insert((Some(file.clone()), text.clone())),
        });
        self
    }

    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.0.iter().filter_map(|message| match message {
            Message::Diagnostics { subject, .. } => subject.as_ref(),
            Message::Note { .. } => None,
        })
    }

    pub fn has(&self, severity: Severity) -> bool {
        self.0.iter().any(|message| match message {
            Message::Diagnostics { diagnostics, .. } => diagnostics.iter().any(|found| found.severity() == severity),
            Message::Note { .. } => false,
        })
    }

    /// The same messages, as a failure if one is an error.
    pub fn into_result(self) -> Result<Self, Self> {
        if self.has(Severity::Error) { Err(self) } else { Ok(self) }
    }
}

impl FromIterator<Self> for Messages {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Self::and)
    }
}

impl Diagnostic {
    pub(crate) fn at_key(self, path: Path) -> Self {
        self.at(path).focused(Focus::Key)
    }
}
