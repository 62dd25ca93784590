//! Errors and warnings, as data. The front ends render them.

use std::fmt;
use std::ops::Range;

use super::code::Code;
use super::lineage::Lineage;
use super::node::NodeId;
use super::node::{Node, Text};
use super::path::Path;
use super::wording::{Shown, choices, closest};

/// Whether a [`Diagnostic`] stops the expansion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    Error,
    Warning,
}

/// Which part of what a path leads to is at fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Focus {
    #[default]
    Value,
    /// The last key of the path.
    Key,
    /// The `${…}` with this inside, in the text of a `Fn::Sub`.
    Hole(Text),
    /// These bytes of a file, where a reader found the fault.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the CLI marks the source"))]
    Bytes(Range<usize>),
}

/// Something that the caller can give an expansion. Each front end knows how its users give one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    Parameter(Text),
    /// What CloudFormation reads for a parameter of an SSM type.
    Resolved(Text),
    Region,
    Account,
    MacroName,
}

/// Another place that a diagnostic is about, such as the other of two things that have one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FurtherPlace {
    pub path: Path,
    /// What is there, in a few words.
    pub label: String,
}

/// One edit to the place of a diagnostic that mends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fix {
    /// The word `typed`, in the marked text, becomes `meant`.
    Correct { typed: Text, meant: Text },
    /// The marked value becomes this one.
    Replace(Node),
}

/// An error or a warning. `Display` gives all of it; the wording may improve between releases.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) code: Code,
    pub(crate) path: Path,
    pub(crate) focus: Focus,
    /// What was being expanded, where `path` is outside it: a resource that uses a faulty local.
    pub(crate) used_at: Option<Path>,
    /// The items being mapped, outermost first, each as `x = orders`.
    pub(crate) items: Vec<String>,
    /// How many other items have the same fault.
    pub(crate) more_items: usize,
    pub(crate) further_places: ecow::EcoVec<FurtherPlace>,
    pub(crate) cause: String,
    pub(crate) remedy: Option<String>,
    pub(crate) fix: Option<Box<Fix>>,
    /// The inputs whose values led to this. With other values of them it may not arise. Known only to a model.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the Lambda does not trace inputs"))]
    pub(crate) caused_by: Lineage,
    /// The nodes that no excerpt may show, since they turned out to be secrets.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the CLI shows the source"))]
    pub(crate) secret_nodes: ecow::EcoVec<NodeId>,
    /// What would mend this, if the caller gave it.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "CloudFormation gives the macro every input"))]
    pub(crate) wanted: Option<Box<Input>>,
}

impl Diagnostic {
    /// About the whole template, until it is given a path.
    pub(crate) fn new(code: Code, cause: impl Into<String>) -> Self {
        Self {
            code,
            path: Path::default(),
            focus: Focus::Value,
            used_at: None,
            items: Vec::new(),
            more_items: 0,
            further_places: ecow::EcoVec::new(),
            cause: cause.into(),
            remedy: None,
            fix: None,
            caused_by: Lineage::default(),
            secret_nodes: ecow::EcoVec::new(),
            wanted: None,
        }
    }

    pub(crate) fn at(self, path: Path) -> Self {
        Self { path, ..self }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn focused(self, focus: Focus) -> Self {
        Self { focus, ..self }
    }

    pub(crate) fn help(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// Offers `meant` for the word `typed`, as the remedy and as the fix.
    pub(crate) fn meaning(self, typed: &str, meant: &str) -> Self {
        self.help(did_you_mean(meant)).fixed_by(Fix::correct(typed, meant))
    }

    /// Lists the `candidates` for the word `typed`. The likeliest is the fix. `noun` is plural.
    pub(crate) fn choosing(self, typed: &str, noun: &str, candidates: &[&str]) -> Self {
        Self { fix: Fix::choice(typed, candidates), ..self.help(choices(typed, noun, candidates.iter().copied())) }
    }

    pub(crate) fn fixed_by(self, fix: Fix) -> Self {
        Self { fix: Some(Box::new(fix)), ..self }
    }

    pub(crate) fn wanting(self, input: Input) -> Self {
        Self { wanted: Some(Box::new(input)), ..self }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn span(&self) -> Option<Range<usize>> {
        if let Focus::Bytes(bytes) = &self.focus { Some(bytes.clone()) } else { None }
    }

    pub fn severity(&self) -> Severity {
        if self.code.is_warning() { Severity::Warning } else { Severity::Error }
    }

    /// The kind of fault, such as `E9401`. It stays the same between releases.
    pub fn code(&self) -> &str {
        self.code.0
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

    /// Takes `secret`, in any case, out of all that it says. A very short one is found only where it is quoted whole.
    pub(crate) fn hide(&mut self, secret: &str) {
        let shown = Shown(secret).to_string().to_ascii_lowercase();
        let (found, mask) = if shown.len() < 4 { (format!("`{shown}`"), "`****`") } else { (shown, "****") };
        let labels = self.further_places.make_mut().iter_mut().map(|place| &mut place.label);
        for text in [&mut self.cause].into_iter().chain(&mut self.remedy).chain(&mut self.items).chain(labels) {
            let starts: Vec<_> = text.to_ascii_lowercase().match_indices(&found).map(|(start, _)| start).collect();
            for start in starts.into_iter().rev() {
                text.replace_range(start..start + found.len(), mask);
                self.fix = None;
            }
        }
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

impl Fix {
    pub(crate) fn correct(typed: &str, meant: &str) -> Self {
        Self::Correct { typed: typed.into(), meant: meant.into() }
    }

    pub(super) fn choice(typed: &str, candidates: &[&str]) -> Option<Box<Self>> {
        closest(typed, candidates.iter().copied()).map(|meant| Box::new(Self::correct(typed, meant)))
    }
}

pub(super) fn did_you_mean(meant: &str) -> String {
    format!("did you mean `{}`?", Shown(meant))
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.path.0.is_empty() {
            write!(out, "{}: ", self.path)?;
        }
        write!(out, "{} [{}]", self.cause, self.code)?;
        if let Some(items) = self.items_line() {
            write!(out, "\n  for {items}")?;
        }
        if let Some(path) = &self.used_at {
            write!(out, "\n  used at {path}")?;
        }
        for FurtherPlace { path, label } in &self.further_places {
            write!(out, "\n  {label}: {path}")?;
        }
        if let Some(remedy) = &self.remedy {
            write!(out, "\n  help: {remedy}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}
