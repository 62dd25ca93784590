//! A report for people as a list of lines, which the terminal and a pull request's comment each set in their own way.

use std::fmt::{self, Display, Formatter, Write};

use clap::builder::styling::{AnsiColor, Style};

use crate::diff::Action;
use crate::tree::limits::diff::MAX_LISTED_NAMES;
use crate::tree::wording::{Shown, is_control};

pub(super) const ALARM: Style = AnsiColor::Red.on_default().bold();
pub(super) const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

/// Which changes to show.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ReportPart {
    All,
    /// What is destroyed or may be, what may stop the update, and what cannot be told.
    Alarming,
    Rest,
}

impl ReportPart {
    pub fn shows(self, is_alarming: bool) -> bool {
        self == Self::All || (self == Self::Alarming) == is_alarming
    }
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct ReportLine {
    pub indent: usize,
    /// If the line starts an entry.
    pub action: Option<Action>,
    /// One line, with ANSI colours. Users' text in it has no control characters.
    pub text: String,
    /// It explains an entry, and is the first to go where room is short.
    pub is_detail: bool,
}

impl ReportLine {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn entry(action: Action, name: impl Display, words: &str, rest: &str) -> Self {
        // The colour starts with the sign, and ends here.
        let style = style(action);
        let text = format!("{name}: {words}{style:#}{rest}");
        Self { indent: 2, action: Some(action), text, is_detail: false }
    }

    pub fn detail(text: impl Into<String>) -> Self {
        Self { indent: 6, is_detail: true, ..Self::plain(text) }
    }

    pub fn indented(self, more: usize) -> Self {
        Self { indent: self.indent + more, ..self }
    }

    pub fn sign(&self) -> Option<char> {
        self.action.map(|action| match action {
            Action::Added => '+',
            Action::Changed => '~',
            Action::MayBeReplaced | Action::MayBeRemoved => '?',
            Action::Replaced | Action::Renamed => '!',
            Action::Removed => '-',
        })
    }
}

fn style(action: Action) -> Style {
    match action {
        Action::Added => AnsiColor::Green.on_default(),
        Action::Changed => AnsiColor::Cyan.on_default(),
        Action::MayBeReplaced | Action::MayBeRemoved => CAUTION,
        Action::Replaced | Action::Renamed | Action::Removed => ALARM,
    }
}

/// As a terminal shows it.
impl Display for ReportLine {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{:indent$}", "", indent = if self.text.is_empty() { 0 } else { self.indent })?;
        if let Some((sign, style)) = self.sign().zip(self.action.map(style)) {
            write!(out, "{style}{sign} ")?;
        }
        writeln!(out, "{}", self.text)
    }
}

/// Users' text, as safe as [`Shown`] makes it but never cut short: what is cut off a change is not reviewed.
pub(super) struct Uncut<'a>(pub &'a str);

impl Display for Uncut<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match is_control(character) {
            true => write!(out, "{}", character.escape_default()),
            false => out.write_char(character),
        })
    }
}

/// Names with commas between them, cut short if they are many.
pub(super) fn listed<N: AsRef<str>>(names: impl IntoIterator<Item = N>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(MAX_LISTED_NAMES).map(|name| Shown(name.as_ref()).to_string()).collect();
    match names.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
