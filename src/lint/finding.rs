//! A finding is a diagnostic. It keeps cfn-lint's record beside it, since cfn-lint's formats have more fields than ours.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use sha2::{Digest, Sha256};

use crate::project::input::STANDARD_INPUT;
use crate::project::messages::{Message, Messages, Subject};
use crate::project::place::{Placed, place};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::Node;
use crate::tree::path::{Path, Step};
use crate::tree::wording::Shown;

const OUR_RULE: &str = "Found by cfn-lists";

/// One item of cfn-lint's `--format json`, with the fields in its order.
#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(crate) struct LintRecord {
    /// Standard input has none.
    pub filename: Option<String>,
    #[serde(default)]
    id: String,
    pub level: String,
    pub location: LintLocation,
    pub message: String,
    parent_id: Option<String>,
    pub rule: LintRule,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(crate) struct LintLocation {
    pub end: LintPoint,
    pub path: Option<Vec<Json>>,
    pub start: LintPoint,
}

/// Both count from 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(crate) struct LintPoint {
    pub column_number: usize,
    pub line_number: usize,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "PascalCase", default)]
pub(crate) struct LintRule {
    pub description: String,
    pub id: String,
    pub short_description: String,
    /// The address of a page about the rule.
    pub source: String,
    /// From 0 to 10, where a scanner gives one. GitHub ranks its alerts by it.
    #[serde(skip)]
    pub security_severity: Option<String>,
}

impl LintRecord {
    pub(super) fn new(rule: LintRule, level: &str, message: String) -> Self {
        Self { rule, level: level.into(), message, ..Self::default() }
    }

    pub fn explains(&self, other: &Self) -> bool {
        self.parent_id.as_ref() == Some(&other.id)
    }

    pub fn path(&self) -> Path {
        let step = |step: &Json| match step {
            Json::String(key) => Some(Step::Key(key.into())),
            _ => Some(Step::Index(step.as_u64()?.try_into().ok()?)),
        };
        Path(self.location.path.iter().flatten().map_while(step).collect())
    }

    /// Its path, if it has one that leads somewhere in `root`.
    pub fn path_in(&self, root: &Node) -> Option<Path> {
        Some(self.path()).filter(|path| self.location.path.is_some() && path.leads_to(root).is_some())
    }

    /// With the rule's ID for its code, and as yet no place.
    pub fn diagnostic(&self) -> Diagnostic {
        // A code lasts as long as the program, so a server that lints all day keeps each only once.
        static CODES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        let (mut codes, id) = (CODES.lock().unwrap_or_else(PoisonError::into_inner), Shown(&self.rule.id).to_string());
        let code = codes.get(id.as_str()).copied().unwrap_or_else(|| id.leak());
        codes.insert(code);
        Diagnostic::new(Code(code), self.message.clone())
    }

    /// Whether `check` found it, and not cfn-lint.
    pub fn is_ours(&self) -> bool {
        self.rule.short_description == OUR_RULE
    }

    /// `known` is what cfn-lint said, if the finding is one of its own.
    fn of(placed: &Placed, known: Option<Self>) -> Self {
        let Placed { diagnostic, file, position, .. } = placed;
        let (line_number, start, end) = position.as_ref().map_or((1, 1, 2), |at| (at.line, at.column, at.end_column));
        let [start, end] = [start, end].map(|column_number| LintPoint { column_number, line_number });
        let step = |step: &Step| match step {
            Step::Key(key) => Json::from(key.as_str()),
            Step::Index(index) => Json::from(*index),
        };
        let items = diagnostic.items_line().map(|items| format!(" (for {items})")).unwrap_or_default();
        // cfn-lint's formats have one place for each finding.
        let labels = diagnostic.further_places.iter().map(|place| place.label.as_str());
        let instances = Vec::from_iter(labels.filter(|label| label.starts_with("in the instance")));
        let instances = if instances.is_empty() { String::new() } else { format!(" ({})", instances.join("; ")) };
        let remedy = diagnostic.remedy.as_ref().map(|remedy| format!("; {remedy}")).unwrap_or_default();
        let mut record = Self {
            filename: file.clone().filter(|name| name != STANDARD_INPUT),
            location: LintLocation { start, end, path: Some(diagnostic.path.0.iter().map(step).collect()) },
            message: format!("{}{items}{instances}{remedy}", diagnostic.cause),
            parent_id: None,
            ..known.unwrap_or_else(|| Self::for_our(diagnostic.code))
        };
        // cfn-lint's own ID is a digest that takes in the temporary file's name, so it would differ in every run.
        let digest = Sha256::digest(format!(
            "{:?}{line_number}:{}{}{}",
            record.filename, start.column_number, record.rule.id, record.message
        ));
        let hex: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        record.id = [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &hex[part]).join("-");
        record
    }

    fn for_our(code: Code) -> Self {
        let rule = LintRule {
            id: code.to_string(),
            short_description: OUR_RULE.into(),
            description: format!("docs/codes.md in cfn-lists gives the cause and the remedy of {code}"),
            ..LintRule::default()
        };
        Self::new(rule, if code.is_warning() { "Warning" } else { "Error" }, String::new())
    }
}

pub(crate) struct LintFinding {
    pub placed: Placed,
    pub record: LintRecord,
}

impl LintFinding {
    pub(super) fn of_messages(messages: Messages) -> impl Iterator<Item = Self> {
        messages.0.into_iter().flat_map(|message| match message {
            Message::Diagnostics { subject, diagnostics } => {
                Self::placed(subject.as_ref(), diagnostics.into_iter().map(|found| (found, None)).collect())
            }
            Message::Note { .. } => Vec::new(),
        })
    }

    /// Findings at the places of their diagnostics. Those of cfn-lint's rules come with what it said.
    pub(super) fn placed(subject: Option<&Subject>, found: Vec<(Diagnostic, Option<LintRecord>)>) -> Vec<Self> {
        let (diagnostics, known): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let placed = place(subject, &diagnostics).into_iter().zip(known);
        placed.map(|(placed, known)| Self { record: LintRecord::of(&placed, known), placed }).collect()
    }

    /// Findings that stay as cfn-lint gave them. Their diagnostics serve only for our own display.
    pub(super) fn verbatim(subject: Option<&Subject>, found: Vec<(Diagnostic, LintRecord)>) -> Vec<Self> {
        let (diagnostics, records): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        place(subject, &diagnostics).into_iter().zip(records).map(|(placed, record)| Self { record, placed }).collect()
    }
}
