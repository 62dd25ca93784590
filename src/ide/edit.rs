//! Edits to a template's text, in the style of the text around them.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::analysis::Analysis;
use super::document::{Document, Location};
use crate::aws::function::{FUNCTION_PREFIX, Function};
use crate::project::Project;
use crate::project::input::InputFile;
use crate::project::messages::Messages;
use crate::text::read::Format;
use crate::text::source::{FileId, LINE_ENDS, Notation, Span};
use crate::text::write::json;
use crate::text::write::yaml_text::{ScalarContext, write_line};
use crate::tree::node::{Node, NodeId};
use crate::tree::walk::fields;

/// The text that takes the place of a range of a file.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct RangeEdit {
    pub location: Location,
    pub text: String,
}

/// `node` as YAML on one line, which means the same inside brackets and outside.
fn flow(node: &Node, takes_tags: bool) -> String {
    let scalar = |text: &str| {
        let mut written = String::new();
        write_line(&mut written, text, ScalarContext::Flow);
        written
    };
    let has_tag = |(name, argument): &(&str, &Node)| {
        let is_whole = argument.as_str().is_some() != (*name == Function::GetAtt.name());
        takes_tags
            && Function::named(name).is_some_and(|known| known.has_short_tag())
            && (is_whole || argument.items().is_some())
    };
    if let Some((name, argument)) = node.as_function().filter(has_tag) {
        return format!("!{} {}", name.trim_start_matches(FUNCTION_PREFIX), flow(argument, takes_tags));
    }
    let parts = node.children().map(|(_, child)| flow(child, takes_tags));
    match node {
        Node::List(..) => format!("[{}]", Vec::from_iter(parts).join(", ")),
        Node::Object(all, _) => {
            let entries = all.iter().zip(parts).map(|((key, _), value)| format!("{}: {value}", scalar(key)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        _ => node.as_str().map_or_else(|| json::compact(node), scalar),
    }
}

impl Analysis {
    pub fn edit(&self, span: &Span, text: impl Into<String>) -> RangeEdit {
        RangeEdit { location: self.locate(span), text: text.into() }
    }

    /// CloudFormation takes no short tags in an included file.
    fn spelt_for(&self, file: FileId, node: &Node) -> String {
        if self.map().file(file).format == Format::Yaml {
            flow(node, file == FileId::MAIN)
        } else {
            json::compact(node)
        }
    }

    /// Puts `word` at each of `spans`. Where one is a whole bare scalar, YAML would read `no` or `010` as no text, so
    /// such a word gets quotes there.
    pub fn rewording(&self, spans: impl Iterator<Item = Span>, word: &str) -> Vec<RangeEdit> {
        let (map, alone) = (self.map(), flow(&Node::string(word), false));
        let scalars = self.outline().all().filter(|_| alone != word).flat_map(|one| {
            // The parts of `!GetAtt a.b` are nodes, but one scalar.
            let is_part = self.outline().get(one.parent).is_some_and(|list| {
                list.node.items().is_some()
                    && !matches!(map.notation(one.parent), Some(Notation::Flow | Notation::Block))
            });
            [map.key(one.node.id()), map.value(one.node.id()).filter(|_| !is_part)]
        });
        let scalars: HashSet<_> = scalars.flatten().map(|span| (span.file, span.bytes)).collect();
        let is_whole = |span: &Span| scalars.contains(&(span.file, span.bytes.clone()));
        spans.map(|span| self.edit(&span, if is_whole(&span) { alone.as_str() } else { word })).collect()
    }

    pub fn replacing(&self, old: NodeId, new: &Node) -> Option<RangeEdit> {
        let span = self.map().value(old).filter(|_| self.map().notation(old) != Some(Notation::Alias))?;
        Some(self.edit(&span, self.spelt_for(span.file, new)))
    }

    /// Adds fields to `object`: below the field `after` if another follows that, and else first.
    pub fn adding(&self, object: &Node, after: &str, added: &[(&str, Node)]) -> Option<RangeEdit> {
        let map = self.map();
        let (whole, notation) = map.value(object.id()).zip(map.notation(object.id()))?;
        let source = map.file(whole.file);
        let field = |(key, value): &(&str, Node)| {
            format!("{}: {}", self.spelt_for(whole.file, &Node::string(*key)), self.spelt_for(whole.file, value))
        };
        let follower = fields(object).iter().skip_while(|(key, _)| key != after).skip(1);
        let mut keys = follower.chain(fields(object)).filter_map(|(_, value)| map.entry(value.id()));
        let next = keys.find(|entry| entry.file == whole.file && whole.bytes.contains(&entry.own.start));
        let line_end = if source.text.contains("\r\n") { "\r\n" } else { "\n" };
        let (start, text) = match (notation, next) {
            (Notation::Flow, None) if fields(object).is_empty() => {
                (whole.bytes.start + 1, Vec::from_iter(added.iter().map(field)).join(", "))
            }
            (Notation::Flow, Some(next)) => (next.own.start, added.iter().map(|one| field(one) + ", ").collect()),
            (Notation::Block, Some(next)) => {
                let before = source.text[..next.own.start].rsplit(LINE_ENDS).next().unwrap_or_default();
                let indent = " ".repeat(before.chars().count());
                // The comments above a field stay with it.
                match next.lines {
                    Some(lines) => {
                        (lines.start, added.iter().map(|one| [&indent, &field(one), line_end].concat()).collect())
                    }
                    None => {
                        (next.own.start, added.iter().map(|one| [&field(one), line_end, &indent].concat()).collect())
                    }
                }
            }
            _ => return None,
        };
        Some(self.edit(&Span { file: whole.file, bytes: start..start }, text))
    }

    /// Gives a family or a `Fn::Map` options that it lacks.
    pub fn adding_options(&self, map: NodeId, added: &[(&str, Node)]) -> Option<RangeEdit> {
        let (declared, options) = (self.bindings().map_at(map)?, Node::object(added.iter().cloned()));
        match &declared.options {
            Some(written) => self.adding(written, "", added),
            None if self.kind_of(map).is_some_and(|kind| matches!(kind, crate::syntax::DeclarationKind::Family(_))) => {
                self.adding(&declared.node, "Map", &[("MapOptions", options)])
            }
            None => self.appending(self.outline().get(declared.variables.id())?.parent, &options),
        }
    }

    /// Adds an item to the end of a list that has some.
    fn appending(&self, list: NodeId, item: &Node) -> Option<RangeEdit> {
        let last = self.map().entry(self.outline().get(list)?.node.items()?.last()?.id())?;
        let (text, item) = (&self.map().file(last.file).text, self.spelt_for(last.file, item));
        let added = match self.map().notation(list)? {
            Notation::Flow => format!(", {item}"),
            Notation::Block => {
                let indent = text[..last.own.start].rsplit(LINE_ENDS).next().unwrap_or_default();
                format!("{}{indent}- {item}", if text.contains("\r\n") { "\r\n" } else { "\n" })
            }
            _ => return None,
        };
        Some(self.edit(&Span { file: last.file, bytes: last.own.end..last.own.end }, added))
    }

    /// The template as it would be read after `edits`.
    pub fn after(&self, edits: &[RangeEdit]) -> Result<InputFile, Messages> {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for RangeEdit { location, text } in edits {
            by_file.entry(&location.path).or_default().push((location.range, text.as_str()));
        }
        let mut buffers = self.open.as_typed();
        for (_, source) in self.map().files() {
            let Some(mut edits) = by_file.remove(&source.path) else { continue };
            edits.sort();
            let text = match self.open.document(&source.path) {
                Some(document) => document.edited(edits),
                None => Document::new(source.text.as_str()).edited(edits),
            };
            buffers.0.insert(source.path.clone(), text.into());
        }
        Project::new(buffers).template(self.path())
    }
}
