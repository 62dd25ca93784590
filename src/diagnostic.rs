//! Errors and warnings, as data. The front ends render them.

use std::fmt::{self, Write};

use crate::node::Text;

/// Whether a [`Diagnostic`] stops the expansion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Key(Text),
    Index(usize),
}

/// A place in the template as it was written. Empty for the whole template.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Path(pub Vec<Step>);

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            match step {
                Step::Key(key) if position == 0 => write!(out, "{}", Shown(key))?,
                Step::Key(key) => write!(out, ".{}", Shown(key))?,
                Step::Index(index) => write!(out, "[{index}]")?,
            }
        }
        Ok(())
    }
}

/// An error or a warning. `Display` gives all of it; the wording may improve between releases.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) path: Path,
    /// The last key of `path` is at fault, not its value.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the CLI marks the source"))]
    pub(crate) on_key: bool,
    /// Bytes of the source text, where a reader found the fault.
    pub(crate) span: Option<std::ops::Range<usize>>,
    /// What was being expanded, where `path` is outside it: a resource that uses a faulty local.
    pub(crate) used_at: Option<Path>,
    /// The items being mapped, outermost first, each as `x = orders`.
    pub(crate) items: Vec<String>,
    /// How many other items have the same fault.
    pub(crate) more_items: usize,
    pub(crate) cause: String,
    pub(crate) remedy: Option<String>,
}

impl Diagnostic {
    pub(crate) fn error(path: Path, cause: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            path,
            on_key: false,
            span: None,
            used_at: None,
            items: Vec::new(),
            more_items: 0,
            cause: cause.into(),
            remedy: None,
        }
    }

    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The place in the template as written, such as `Resources.Queue.Properties.Tags[0]`.
    pub fn path(&self) -> String {
        self.path.to_string()
    }

    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub fn remedy(&self) -> Option<&str> {
        self.remedy.as_deref()
    }

    /// The items being mapped and how many more fail alike, as one line.
    pub(crate) fn items_line(&self) -> Option<String> {
        let items = self.items.join(", ");
        match self.more_items {
            _ if items.is_empty() => None,
            0 => Some(items),
            1 => Some(format!("{items} (and 1 more item)")),
            more => Some(format!("{items} (and {more} more items)")),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.path.0.is_empty() {
            write!(out, "{}: ", self.path)?;
        }
        out.write_str(&self.cause)?;
        if let Some(items) = self.items_line() {
            write!(out, "\n  for {items}")?;
        }
        if let Some(path) = &self.used_at {
            write!(out, "\n  used at {path}")?;
        }
        if let Some(remedy) = &self.remedy {
            write!(out, "\n  help: {remedy}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

/// Users' text in a message: cut short, and with no character that a terminal or a log would act on.
/// All such text goes through this, so a diagnostic is safe to print as it is.
pub(crate) struct Shown<'a>(pub &'a str);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const MOST_CHARS: usize = 120;
        for (position, character) in self.0.chars().enumerate() {
            if position == MOST_CHARS {
                return out.write_str("…");
            } else if is_control(character) {
                write!(out, "{}", character.escape_default())?;
            } else {
                out.write_char(character)?;
            }
        }
        Ok(())
    }
}

/// Control characters, line separators, and the marks that reorder text.
pub(crate) fn is_control(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The candidate that `typed` is most likely a slip for.
pub(crate) fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance is quadratic, and nobody mistypes a name this long by hand.
    const MOST_BYTES: usize = 64;
    if typed.len() > MOST_BYTES {
        return None;
    }
    let typed = typed.to_lowercase();
    let tolerance = (typed.len() / 3).min(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(typed.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// A remedy for a name that is none of `candidates`: the likeliest, then all of them. `noun` is plural.
pub(crate) fn choices<'a>(typed: &str, noun: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 20;
    let mut candidates: Vec<_> = candidates.into_iter().collect();
    if candidates.is_empty() {
        return format!("there are no {noun}");
    }
    candidates.sort_unstable();
    let guess = closest(typed, candidates.iter().copied());
    let mut remedy = guess.map_or_else(String::new, |name| format!("did you mean `{}`? ", Shown(name)));
    let listed: Vec<_> = candidates.iter().take(MOST_LISTED).map(|name| format!("`{}`", Shown(name))).collect();
    remedy += &format!("{} {noun} are {}", if guess.is_some() { "The" } else { "the" }, listed.join(", "));
    if candidates.len() > MOST_LISTED {
        remedy += &format!(" and {} more", candidates.len() - MOST_LISTED);
    }
    remedy
}
