//! The YAML reader. A short tag counts towards the limits as its long form would, and an alias as a copy.

mod events;
mod merge;
mod mistake;
mod plain;
mod scalar;

use foldhash::{HashMap, HashSet};

use self::events::{NodeKind, NodeStart, TagMeaning, YamlEvents};
use self::merge::Merged;
use self::mistake::QUOTE_IT;
pub(crate) use self::plain::Plain;
use super::stack::ChildStack;
use super::{InputUsed, ReadError, budget, character_at};
use crate::text::source::LINE_ENDS;
use crate::text::source::occurrence::{Notation, Occurrences};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::path::Step;
use crate::tree::template::Template;

pub(in crate::text) fn read(text: &str, table: &mut Occurrences, used: &mut InputUsed) -> Result<Template, Diagnostic> {
    budget::check_size(used.bytes + text.len())?;
    check_characters(text)?;
    check_directives(text)?;
    let mut reader = YamlReader {
        events: YamlEvents::new(text),
        table,
        stack: ChildStack::default(),
        used: ReadSize { values: used.values, bytes: used.bytes, levels: 0 },
        anchors: HashMap::default(),
        zero_padded_keys: HashSet::default(),
    };
    let start = reader.events.next_root()?.ok_or_else(ReadError::empty)?;
    let root = reader.value(start, 0)?;
    if let Some(second) = reader.events.next_root()? {
        let fault = ReadError::new(
            Code::SEVERAL_DOCUMENTS,
            "the input has several YAML documents, and a second one starts here",
        );
        let fault = fault.remedy("keep each in a file of its own, or remove the `---` between them");
        return Err(fault.at(character_at(text, second.span.start)).into());
    }
    *used = InputUsed { values: reader.used.values, bytes: reader.used.bytes.max(used.bytes + text.len()) };
    reader.table.scalars_with_hash = reader.events.scalars_with_hash;
    Ok(Template { zero_padded_keys: reader.zero_padded_keys, ..Template::read(root) })
}

/// YAML allows no raw control character, and its versions disagree on whether Unicode's separators end a line.
fn check_characters(text: &str) -> Result<(), ReadError> {
    let is_refused =
        |c: char| (c.is_control() && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{2028}' | '\u{2029}');
    match text.char_indices().find(|(_, character)| is_refused(*character)) {
        None => Ok(()),
        Some((offset, character)) => {
            let code = u32::from(character);
            Err(ReadError::yaml(format!("the control character U+{code:04X} is not text"))
                .remedy(format!("remove it, or write it as `\\u{code:04X}` in double quotes"))
                .at(character_at(text, offset)))
        }
    }
}

/// `%TAG` changes what short tags mean, and the parser would hold any number of them, outside our limits.
fn check_directives(text: &str) -> Result<(), ReadError> {
    let starts_line = |offset: usize| offset == 0 || text[..offset].trim_end_matches('\u{feff}').ends_with(LINE_ENDS);
    match text.match_indices("%TAG").find(|(offset, _)| starts_line(*offset)) {
        None => Ok(()),
        Some((offset, word)) => {
            Err(ReadError::new(Code::UNUSABLE_TAG, "a template cannot have `%TAG`").at(offset..offset + word.len()))
        }
    }
}

#[derive(Clone, Copy, Default)]
struct ReadSize {
    values: usize,
    bytes: usize,
    levels: usize,
}

#[derive(Clone)]
enum Content {
    /// Not yet resolved, since a key is its text and a value may be something else.
    Plain(Text),
    Node(Node),
}

#[derive(Clone)]
struct Anchored {
    content: Content,
    size: ReadSize,
    id: NodeId,
}

struct YamlReader<'a> {
    events: YamlEvents<'a>,
    table: &'a mut Occurrences,
    stack: ChildStack,
    /// `levels` is the deepest level that the node being read has reached.
    used: ReadSize,
    anchors: HashMap<usize, Anchored>,
    zero_padded_keys: HashSet<Text>,
}

impl YamlReader<'_> {
    fn charge(&mut self, size: ReadSize, depth: usize) -> Result<(), ReadError> {
        self.used.values += size.values;
        self.used.bytes += size.bytes;
        self.used.levels = self.used.levels.max(depth + size.levels);
        budget::check_values(self.used.values)?;
        budget::check_size(self.used.bytes)?;
        budget::check_nesting(self.used.levels)
    }

    fn value(&mut self, start: NodeStart, depth: usize) -> Result<Node, ReadError> {
        let (span, id) = (start.span.clone(), self.table.add());
        let node = match self.read(start, id, depth)? {
            Content::Plain(text) => scalar::plain(text).map_err(|fault| fault.at(span))?,
            Content::Node(node) => node,
        };
        Ok(node.with_id(id))
    }

    fn key(&mut self, start: NodeStart, depth: usize) -> Result<Text, ReadError> {
        let from = start.value_start();
        if start.is_absent() && start.tag.is_none() {
            return Err(ReadError::yaml("a `:` has no key before it")
                .remedy(QUOTE_IT)
                .at(from.saturating_sub(1)..from));
        }
        // A key is no node, but an alias can make a value of it.
        let id = if start.anchor.is_some() { self.table.add() } else { NodeId::NONE };
        match self.read(start, id, depth)? {
            Content::Plain(text) => {
                if Plain::of(&text) == Plain::ZeroPadded {
                    self.zero_padded_keys.insert(text.clone());
                }
                Ok(text)
            }
            Content::Node(Node::String(text, _) | Node::Number(text, _)) => Ok(text),
            Content::Node(_) => Err(ReadError::new(
                Code::KEY_NOT_TEXT,
                "a key must be text, and cannot be a list, an object or a function",
            )
            .remedy("put text that starts with `{`, `[` or `!` in quotes, as in \"{{resolve:…}}\"")
            .at(from..self.events.end.max(from))),
        }
    }

    /// Reads a node, records where it is, and remembers it with its size if it has an anchor.
    fn read(&mut self, start: NodeStart, id: NodeId, depth: usize) -> Result<Content, ReadError> {
        let (span, from, anchor, before) = (start.span.clone(), start.value_start(), start.anchor.clone(), self.used);
        let is_call = matches!(start.tag, Some((TagMeaning::Function(_), _)));
        let notation = if is_call { Notation::Tagged } else { start.notation };
        if let Some((_, bytes)) = &anchor {
            self.table.anchors.push((id, bytes.clone()));
        }
        self.used.levels = depth;
        let content = self.content(start, id, depth).map_err(|fault| fault.at(span))?;
        self.table.set_value(id, from..self.events.end, notation);
        if let Some((anchor, _)) = anchor {
            let ReadSize { values, bytes, levels } = self.used;
            let size = ReadSize { values: values - before.values, bytes: bytes - before.bytes, levels: levels - depth };
            self.anchors.insert(anchor, Anchored { content: content.clone(), size, id });
            // Remembering it, here and in the parser, takes the memory of several values.
            self.used.values += 4;
        }
        self.used.levels = self.used.levels.max(before.levels);
        Ok(content)
    }

    fn content(&mut self, mut start: NodeStart, id: NodeId, depth: usize) -> Result<Content, ReadError> {
        let node = match (start.tag.take(), &start.kind) {
            (_, NodeKind::Alias(anchor)) => return self.alias(*anchor, &start, id, depth),
            (None, NodeKind::Plain(text)) => return self.text(text, depth).map(Content::Plain),
            (None, NodeKind::Quoted(text)) => Node::string(self.text(text, depth)?),
            (None, NodeKind::List) => self.list(start.notation, depth)?,
            (None, NodeKind::Object) => self.object(id, depth)?,
            (Some((TagMeaning::Function(function), span)), _) => {
                self.charge(ReadSize { values: 2, bytes: function.len(), levels: 1 }, depth)?;
                let argument = self.argument(&function, &start, depth + 1);
                let argument = argument.map_err(|fault| fault.under(Step::Key(function.clone())))?;
                self.table.set_key(argument.id(), span);
                Node::call(&function, argument)
            }
            (Some((TagMeaning::Type(name), span)), kind) => match kind {
                NodeKind::Plain(text) | NodeKind::Quoted(text) => scalar::typed(&name, self.text(text, depth)?)?,
                NodeKind::List if name == "seq" => self.list(start.notation, depth)?,
                NodeKind::Object if name == "map" => self.object(id, depth)?,
                _ => return Err(scalar::misfit(&name).at(span)),
            },
        };
        Ok(Content::Node(node))
    }

    fn text(&mut self, text: &str, depth: usize) -> Result<Text, ReadError> {
        self.charge(ReadSize { values: 1, bytes: text.len(), levels: 0 }, depth)?;
        Ok(text.into())
    }

    fn alias(&mut self, anchor: usize, start: &NodeStart, id: NodeId, depth: usize) -> Result<Content, ReadError> {
        let Some(anchored) = self.anchors.get(&anchor).cloned() else {
            return Err(ReadError::new(Code::INVALID_YAML, "an alias cannot be inside the value that it names"));
        };
        let charged = self.charge(anchored.size, depth);
        charged.map_err(|fault| fault.remedy("each alias counts as a full copy of its value"))?;
        self.table.set_original(id, anchored.id);
        Ok(match anchored.content {
            Content::Node(node) => Content::Node(node.with_children(|child| self.table.copy(child, &start.span))),
            plain => plain,
        })
    }

    /// What a short tag is put on.
    fn argument(&mut self, function: &str, start: &NodeStart, depth: usize) -> Result<Node, ReadError> {
        let id = self.table.add();
        let argument = match &start.kind {
            NodeKind::Plain(text) | NodeKind::Quoted(text) => {
                let argument = scalar::argument(function, self.text(text, depth)?);
                if let Some(parts) = argument.items() {
                    self.charge(ReadSize { values: parts.len(), bytes: 0, levels: 1 }, depth)?;
                }
                // Each part of `!GetAtt A.B` is written as the whole `A.B`.
                argument.with_children(|part| {
                    let id = self.table.add();
                    self.table.set_value(id, start.opening..self.events.end, start.notation);
                    part.clone().with_id(id)
                })
            }
            NodeKind::Object => self.object(id, depth)?,
            // An alias has no tag.
            NodeKind::List | NodeKind::Alias(_) => self.list(start.notation, depth)?,
        };
        self.table.set_value(id, start.opening..self.events.end, start.notation);
        Ok(argument.with_id(id))
    }

    fn list(&mut self, notation: Notation, depth: usize) -> Result<Node, ReadError> {
        self.charge(ReadSize { values: 1, bytes: 0, levels: 1 }, depth)?;
        let first = self.stack.items.len();
        loop {
            let dash = (notation == Notation::Block).then(|| self.events.next_written());
            let Some(start) = self.events.next()? else { return Ok(self.stack.close_list(first)) };
            let (index, from) = (self.stack.items.len() - first, dash.unwrap_or(start.outer_start()));
            let item = self.value(start, depth + 1).map_err(|fault| fault.under(Step::Index(index)))?;
            self.table.set_item_start(item.id(), from);
            self.stack.items.push(item);
        }
    }

    fn object(&mut self, id: NodeId, depth: usize) -> Result<Node, ReadError> {
        self.charge(ReadSize { values: 1, bytes: 0, levels: 1 }, depth)?;
        let mut object = self.stack.open_object();
        let mut merged: Option<Merged> = None;
        while let Some(start) = self.events.next()? {
            let (span, is_merge) = (start.outer_start()..start.span.end, start.is_merge_key());
            let key = self.key(start, depth + 1)?;
            if !is_merge {
                self.stack.claim(&mut object, &key, || span.clone(), self.table)?;
            }
            let value = self.events.next_value().and_then(|start| self.value(start, depth + 1));
            let value = value.map_err(|fault| fault.under(Step::Key(key.clone())))?;
            if is_merge {
                self.table.set_merge(id);
                // Merges inside merges copy the same fields at every level, so each copy is charged.
                let copied = merged.get_or_insert_default().add(&value);
                copied
                    .and_then(|values| self.charge(ReadSize { values, ..ReadSize::default() }, depth))
                    .map_err(|fault| fault.at(span))?;
            } else {
                self.table.set_key(value.id(), span);
                self.stack.fields.push((key, value));
            }
        }
        let own = self.stack.close_object(object);
        Ok(match merged {
            Some(merged) => merged.beneath(&own),
            None => own,
        })
    }
}
