//! A parameter file as a tree, and messages about it that give no secret away.

use std::ops::Range;
use std::path::Path as FilePath;
use std::rc::Rc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::project::input::{self, InputFile};
use crate::project::messages::{FileRole, Message, Messages, Subject};
use crate::text::source::{FileId, SourceMap};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::cli::{MAX_SAMCONFIG_PARTS, MAX_SENT_MESSAGES};
use crate::tree::node::{Node, NodeId};
use crate::tree::path::{Path, Step, paths_of};
use crate::tree::walk::along;
use crate::tree::wording::Shown;

const UNNAMED: &str = "the name in this entry";

/// Gives the bytes of a file, from the disk or from elsewhere.
pub(crate) type ReadFile<'r> = &'r dyn Fn(&FilePath) -> Result<Rc<[u8]>, Messages>;

pub(super) struct ParameterDocument {
    pub root: Node,
    subject: Subject,
    /// For TOML, which the source map does not read: where each node is, by its ID.
    toml_spans: Option<Vec<Range<usize>>>,
}

impl ParameterDocument {
    pub fn parse(path: &FilePath, bytes: &[u8]) -> Result<Self, Messages> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return Self::parse_toml(path, bytes);
        }
        let file = InputFile::parse(path, bytes, FileRole::Parameters).map_err(without_keys)?;
        Ok(Self { subject: file.subject(), root: file.template.root, toml_spans: None })
    }

    fn parse_toml(path: &FilePath, bytes: &[u8]) -> Result<Self, Messages> {
        let (text, flaw) = input::decode(bytes);
        let mut spans = Vec::new();
        let root = flaw.map_or_else(|| read_toml(&text, &mut spans), Err);
        let mut map = SourceMap::default();
        map.add(path.into(), text);
        let subject = Subject::unparsed(map, FileRole::Parameters);
        match root {
            Ok(root) => Ok(Self { root, subject, toml_spans: Some(spans) }),
            Err(fault) => Err(Messages::about(subject, [fault])),
        }
    }

    pub fn path(&self) -> &FilePath {
        &self.subject.map.file(FileId::MAIN).path
    }

    pub fn text(&self) -> &str {
        &self.subject.map.file(FileId::MAIN).text
    }

    pub fn is_toml(&self) -> bool {
        self.toml_spans.is_some()
    }

    /// A scalar as it is written, which tells `yes` from `true`.
    pub fn spelling(&self, node: &Node) -> &str {
        let bytes = self.bytes(self.subject.map.original(node.id()), &Focus::Value);
        bytes.and_then(|bytes| self.text().get(bytes)).unwrap_or_default()
    }

    /// Where the node is written. The TOML parser sorts a table's keys.
    pub fn start(&self, node: &Node) -> Option<usize> {
        self.bytes(node.id(), &Focus::Value).map(|bytes| bytes.start)
    }

    fn bytes(&self, id: NodeId, focus: &Focus) -> Option<Range<usize>> {
        match &self.toml_spans {
            Some(spans) => spans.get(id.index()).cloned(),
            None => self.subject.map.mark_node(id, focus).map(|span| span.bytes),
        }
    }

    /// Whether a field or list item starts with a bare word after a comma. In `{Token: abc,hunter2}`, YAML makes a key
    /// of what was meant as the rest of the value.
    pub fn may_be_rest_of_value(&self, entry: NodeId) -> bool {
        self.text_before_bare(entry).trim_end().ends_with(',')
    }

    /// Empty unless the entry starts with a bare word of YAML.
    fn text_before_bare(&self, entry: NodeId) -> &str {
        let start = self.bytes(entry, &Focus::Key).filter(|_| !self.is_toml()).map_or(0, |bytes| bytes.start);
        let (before, from) = self.text().split_at_checked(start).unwrap_or_default();
        if from.starts_with(['"', '\'', '{']) { "" } else { before }
    }

    /// What an error may call the parameter that `entry` names.
    pub fn label(&self, name: &str, entry: NodeId) -> String {
        if self.may_be_rest_of_value(entry) || may_hold_value(name) {
            UNNAMED.into()
        } else {
            format!("`{}`", Shown(name))
        }
    }

    /// The same for an entry with nothing wrong in it. After a comma and a space, such a one was meant as an entry.
    pub fn label_of_sound(&self, name: &str, entry: NodeId) -> String {
        if self.text_before_bare(entry).ends_with(',') || may_hold_value(name) {
            UNNAMED.into()
        } else {
            format!("`{}`", Shown(name))
        }
    }

    /// Places each diagnostic at its node.
    pub fn messages(&self, found: impl IntoIterator<Item = (NodeId, Diagnostic)>) -> Messages {
        let found: Vec<_> = found.into_iter().take(MAX_SENT_MESSAGES).collect();
        let paths = paths_of(&self.root, found.iter().map(|(id, _)| *id));
        let is_safe = |path: &&Path| {
            !along(&self.root, path).skip(1).any(|node| self.may_be_rest_of_value(node.id()))
                && !path.0.iter().any(|step| matches!(step, Step::Key(key) if may_hold_value(key)))
        };
        let placed = found.into_iter().map(|(id, diagnostic)| {
            let bytes = self.bytes(id, &diagnostic.focus).filter(|_| id != self.root.id());
            let path = paths.get(&id).filter(is_safe).cloned().unwrap_or_default();
            diagnostic.at(path).focused(bytes.map_or(Focus::Value, Focus::Bytes))
        });
        Messages::about(self.subject.clone(), placed)
    }
}

/// YAML makes one key of `Token:hunter2` or `Token=hunter2`.
fn may_hold_value(name: &str) -> bool {
    name.contains(|character: char| !character.is_alphanumeric() && !"-_".contains(character))
}

/// In a file that does not parse, any key may be part of a value.
fn without_keys(mut messages: Messages) -> Messages {
    for message in &mut messages.0 {
        let Message::Diagnostics { diagnostics, .. } = message else { continue };
        for fault in diagnostics {
            fault.path = Path::default();
            if fault.code == Code::DUPLICATE_KEY {
                fault.cause = "this key is written twice".into();
                fault.remedy = Some("remove one of them, or put a value that has a comma in quotes".into());
            }
        }
    }
    messages
}

fn read_toml(text: &str, spans: &mut Vec<Range<usize>>) -> Result<Node, Diagnostic> {
    // The parser has no limit of its own, and takes a hundred times the size of a text of tiny values.
    if toml_parser::Source::new(text).lex().nth(MAX_SAMCONFIG_PARTS).is_some() {
        return Err(too_many_parts());
    }
    let table = DeTable::parse(text).map_err(|why| {
        Diagnostic::new(Code::MALFORMED_PARAMETERS, format!("invalid TOML: {}", Shown(why.message())))
            .focused(why.span().map_or(Focus::Value, Focus::Bytes))
    })?;
    Ok(from_toml(Spanned::new(0..0, DeValue::Table(table.into_inner())), spans))
}

pub(super) fn too_many_parts() -> Diagnostic {
    let cause = format!("the samconfig is larger than the limit of {MAX_SAMCONFIG_PARTS} keys, values and marks");
    Diagnostic::new(Code::INPUT_TOO_LARGE, cause).help("keep each environment in a file of its own")
}

/// The parser limits how deep a value is nested.
fn from_toml(value: Spanned<DeValue>, spans: &mut Vec<Range<usize>>) -> Node {
    let id = NodeId::from_index(spans.len());
    spans.push(value.span());
    let node = match value.into_inner() {
        DeValue::String(text) => Node::string(text),
        DeValue::Integer(number) => Node::number(number.to_string()),
        DeValue::Float(number) => Node::number(number.as_str()),
        DeValue::Boolean(truth) => Node::boolean(truth),
        DeValue::Datetime(time) => Node::number(time.to_string()),
        DeValue::Array(items) => Node::list(items.into_iter().map(|item| from_toml(item, spans))),
        DeValue::Table(fields) => {
            Node::object(fields.into_iter().map(|(key, value)| (key.into_inner(), from_toml(value, spans))))
        }
    };
    node.with_id(id)
}
