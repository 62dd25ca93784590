//! A template as text: what is written where, how new text is written, and the edits that put it in.

pub(super) mod comments;
pub(super) mod directives;
pub(super) mod edit;
pub(super) mod printout;
pub(super) mod sections;
mod style;

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use self::printout::Printer;
use self::style::FileStyle;
use crate::aws::function::Function;
use crate::model::Model;
use crate::syntax::Bindings;
use crate::syntax::bindings::{NameUse, Namespace};
use crate::text::source::{FileId, Notation, SourceMap, Span};
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::template::Template;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The text of a template at one stage of folding, with its tree and what its names refer to. Includes are not read.
pub(super) struct Draft {
    map: SourceMap,
    pub root: Node,
    pub bindings: Bindings,
    /// The positions in `bindings.uses` of the names that each node has.
    uses: HashMap<NodeId, Vec<usize>>,
    style: FileStyle,
    /// The nodes that stand inside brackets or braces.
    bracketed: HashSet<NodeId>,
}

impl Draft {
    pub fn read(text: String) -> Result<Self, Diagnostic> {
        Self::read_as(text, |template| template)
    }

    /// Reads a file of locals as a template that has just that section. AWS takes no short tags in such a file.
    pub fn read_locals(text: String) -> Result<Self, Diagnostic> {
        let mut draft = Self::read_as(text, |file| Template { root: Node::object([("Locals", file.root)]), ..file })?;
        draft.style.has_tags = false;
        Ok(draft)
    }

    fn read_as(text: String, as_template: fn(Template) -> Template) -> Result<Self, Diagnostic> {
        let mut map = SourceMap::default();
        let file = map.add("".into(), text);
        let Model { template, bindings } = Model::of(&as_template(map.read(file)?));
        let (root, mut uses) = (template.root, HashMap::<_, Vec<_>>::default());
        for (position, used) in bindings.uses.iter().enumerate() {
            uses.entry(used.node.id()).or_default().push(position);
        }
        let mut draft = Self { map, root, bindings, uses, style: FileStyle::default(), bracketed: HashSet::default() };
        for node in descendants(&draft.root).filter(|node| draft.map.notation(node.id()) == Some(Notation::Flow)) {
            if !draft.bracketed.contains(&node.id()) {
                draft.bracketed.extend(descendants(node).skip(1).map(Node::id));
            }
        }
        draft.style = FileStyle::of(&draft);
        Ok(draft)
    }

    pub fn text(&self) -> &str {
        &self.map.file(FileId::MAIN).text
    }

    pub fn section(&self, name: &str) -> &[(Text, Node)] {
        self.root.get(name).and_then(Node::fields).unwrap_or_default()
    }

    /// Whether the node is a family or a `Fn::Map`.
    pub fn is_map(&self, node: &Node) -> bool {
        self.bindings.maps.contains_key(&node.id())
    }

    pub fn uses_in<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a NameUse> {
        let positions = descendants(node).filter_map(|inner| self.uses.get(&inner.id())).flatten();
        positions.map(|position| &self.bindings.uses[*position])
    }

    /// The parameters, resources, locals and variables that `node` refers to: `a`, for `${a.Arn}`.
    pub fn names_in<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a str> {
        let uses = self.uses_in(node).filter(|used| used.namespace == Namespace::Values);
        uses.map(head)
    }

    /// For text that is to stand where `node` does.
    pub fn printer(&self, node: &Node) -> Printer<'_> {
        Printer { draft: self, is_bracketed: self.bracketed.contains(&node.id()), quotes_text: false }
    }

    pub fn is_alias(&self, node: &Node) -> bool {
        self.notation(node) == Some(Notation::Alias)
    }

    /// Whether the node has a tag that AWS does not know, such as `!Rain::Embed`. Some other tool looks for it.
    pub fn has_foreign_tag(&self, node: &Node) -> bool {
        self.notation(node) == Some(Notation::Tagged) && Function::called_by(node).is_none()
    }

    /// Whether other text depends on the text of this very node, or the other way round.
    pub fn is_linked(&self, node: &Node) -> bool {
        self.is_alias(node) || self.map.anchor(node.id()).is_some()
    }

    /// The anchors in `node`, and those that its aliases use.
    pub fn links(&self, node: &Node) -> Vec<NodeId> {
        descendants(node).filter(|node| self.is_linked(node)).map(|node| self.map.original(node.id())).collect()
    }

    /// Whether the entries from `first` to `last` are written on one line.
    pub fn is_on_one_line(&self, [first, last]: [&Node; 2]) -> bool {
        let spans = self.own_span(first).zip(self.own_span(last));
        spans.is_some_and(|(first, last)| !self.text()[first.start..last.end].contains(LINE_ENDS))
    }

    /// Whether the entry with this value has any of `bytes`, or starts or ends where they do.
    pub fn touches(&self, node: &Node, bytes: &Range<usize>) -> bool {
        self.own_span(node).is_some_and(|own| own.start <= bytes.end && bytes.start <= own.end)
    }

    /// From the key or dash of the entry with this value, to the end of the value.
    fn own_span(&self, node: &Node) -> Option<Range<usize>> {
        Some(self.map.entry(node.id())?.own)
    }

    /// Like `own_span`, but with the comments around the entry. It never ends in a line end.
    fn full_span(&self, node: &Node) -> Option<Range<usize>> {
        let entry = self.map.entry(node.id())?;
        if self.bracketed.contains(&node.id()) {
            return Some(entry.own);
        }
        let Some(lines) = entry.lines else {
            // It shares its first line with a dash.
            let next = self.text().len() - self.text()[entry.own.end..].trim_start_matches([' ', '\t']).len();
            let beside = self.comments_in(next..next + 1).next();
            return Some(entry.own.start..beside.map_or(entry.own.end, |comment| comment.end));
        };
        let text = &self.text()[lines.clone()];
        let start = lines.end - text.trim_start_matches([' ', '\t']).len();
        let start = if comments::is_banner(&self.text()[start..entry.own.start]) { entry.own.start } else { start };
        Some(start..entry.own.end.max(lines.start + text.trim_end_matches(LINE_ENDS).len()))
    }

    fn notation(&self, node: &Node) -> Option<Notation> {
        self.map.notation(node.id())
    }

    /// The value as it is written, unless it was made here.
    fn source(&self, node: &Node) -> Option<&str> {
        self.map.value(node.id()).map(|span| self.map.text(&span))
    }

    fn comments_in(&self, bytes: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.map.comments(&Span { file: FileId::MAIN, bytes }).map(|span| span.bytes)
    }

    /// The start of the line, which is looked for only as far as an indented entry could be from it.
    fn line_start(&self, offset: usize) -> usize {
        const FARTHEST: usize = 400;
        let earliest = offset.saturating_sub(FARTHEST);
        let found = self.text().as_bytes()[earliest..offset].iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
        found.map_or(if earliest == 0 { 0 } else { offset }, |at| earliest + at + 1)
    }

    /// The indentation of the line that `offset` is on, with a space for each dash.
    fn margin(&self, offset: usize) -> String {
        let before = self.text()[self.line_start(offset)..offset].chars();
        before
            .take_while(|character| matches!(character, ' ' | '\t' | '-'))
            .map(|character| if character == '\t' { '\t' } else { ' ' })
            .collect()
    }

    fn starts_line(&self, offset: usize) -> bool {
        let before = self.text()[..offset].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(LINE_ENDS)
    }
}

/// The first segment of a name.
pub(super) fn head(used: &NameUse) -> &str {
    used.name.split(['.', ':', '$']).next().unwrap_or_default()
}

/// The node and everything in it, in written order.
pub(super) fn descendants(node: &Node) -> impl Iterator<Item = &Node> {
    let mut waiting = vec![node];
    std::iter::from_fn(move || {
        let node = waiting.pop()?;
        waiting.extend(values(node).rev());
        Some(node)
    })
}

/// The items, or the values of the fields.
pub(super) fn values(node: &Node) -> impl DoubleEndedIterator<Item = &Node> {
    node.items().unwrap_or_default().iter().chain(node.fields().unwrap_or_default().iter().map(|(_, value)| value))
}
