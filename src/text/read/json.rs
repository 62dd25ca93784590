//! The JSON reader.

use std::ops::Range;

use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, Peek};

use super::stack::ChildStack;
use super::{InputUsed, ReadError, budget, character_at};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::path::Step;

/// Gives each value its ID, and may keep where it is written.
pub(in crate::text) trait Recorder {
    fn begin(&mut self) -> NodeId;
    fn value(&mut self, _id: NodeId, _bytes: Range<usize>, _node: &Node) {}
    fn key(&mut self, _id: NodeId, _bytes: impl FnOnce() -> Range<usize>) {}
    /// Whether this key may take the place of an earlier one of its name.
    fn tolerates_duplicate(&mut self, _key: Range<usize>) -> bool {
        false
    }
}

/// Only counts. The Lambda reads with this, and so pays nothing for positions.
impl Recorder for NodeId {
    fn begin(&mut self) -> NodeId {
        self.take_next()
    }
}

pub(crate) fn read(text: &str) -> Result<Node, Diagnostic> {
    read_into(text, &mut NodeId::first(), &mut InputUsed::default())
}

pub(super) fn read_into(text: &str, recorder: &mut impl Recorder, used: &mut InputUsed) -> Result<Node, Diagnostic> {
    budget::check_size(used.bytes + text.len())?;
    if text.trim_ascii_start().is_empty() {
        return Err(ReadError::empty().into());
    }
    let parser = Jiter::new(text.as_bytes());
    let mut reader = JsonReader { text, parser, stack: ChildStack::default(), values: used.values, recorder };
    let root = reader.root()?;
    *used = InputUsed { values: reader.values, bytes: used.bytes + text.len() };
    Ok(root)
}

struct JsonReader<'a, R> {
    text: &'a str,
    parser: Jiter<'a>,
    stack: ChildStack,
    values: usize,
    recorder: &'a mut R,
}

impl<R: Recorder> JsonReader<'_, R> {
    fn root(&mut self) -> Result<Node, ReadError> {
        let root = self.next_value(0)?;
        self.parser.finish().map_err(syntax(self.text))?;
        Ok(root)
    }

    fn next_value(&mut self, depth: usize) -> Result<Node, ReadError> {
        let first = self.parser.peek().map_err(syntax(self.text))?;
        self.value(first, depth)
    }

    fn value(&mut self, first: Peek, depth: usize) -> Result<Node, ReadError> {
        let (text, start) = (self.text, self.parser.current_index());
        let here = |fault: ReadError| fault.at(character_at(text, start));
        self.values += 1;
        budget::check_values(self.values).map_err(here)?;
        let id = self.recorder.begin();
        let node = match first {
            Peek::String => Ok(Node::string(self.parser.known_str().map_err(syntax(text))?)),
            Peek::Object | Peek::Array => {
                budget::check_nesting(depth + 1).map_err(here)?;
                if first == Peek::Object { self.object(depth + 1) } else { self.list(depth + 1) }
            }
            Peek::True | Peek::False => self.parser.known_bool(first).map(Node::boolean).map_err(syntax(text)),
            Peek::Null => self.parser.known_null().map(|()| Node::NULL).map_err(syntax(text)),
            _ => {
                self.parser.known_number_bytes(first).map_err(syntax(text))?;
                Ok(Node::number(&text[start..self.parser.current_index()]))
            }
        };
        let node = node?;
        self.recorder.value(id, start..self.parser.current_index(), &node);
        Ok(node.with_id(id))
    }

    fn list(&mut self, depth: usize) -> Result<Node, ReadError> {
        let start = self.stack.items.len();
        let mut next = self.parser.known_array();
        while let Some(first) = next.map_err(syntax(self.text))? {
            let index = self.stack.items.len() - start;
            let item = self.value(first, depth).map_err(|fault| fault.under(Step::Index(index)))?;
            self.stack.items.push(item);
            next = match self.parser.array_step() {
                Err(error) if is_trailing_comma(&error) => self.parser.array_step(),
                next => next,
            };
        }
        Ok(self.stack.close_list(start))
    }

    fn object(&mut self, depth: usize) -> Result<Node, ReadError> {
        let text = self.text;
        let mut object = self.stack.open_object();
        let mut before_key = self.parser.current_index();
        let mut next = self.parser.known_object();
        while let Some(key) = next.map_err(syntax(text))?.map(Text::from) {
            self.values += 1;
            let passed = before_key..self.parser.current_index();
            let span = || key_span(text, passed.clone());
            self.stack.claim(&mut object, &key, span, self.recorder)?;
            let value = self.next_value(depth).map_err(|fault| fault.under(Step::Key(key.clone())))?;
            self.recorder.key(value.id(), span);
            self.stack.fields.push((key, value));
            before_key = self.parser.current_index();
            next = match self.parser.next_key() {
                Err(error) if is_trailing_comma(&error) => self.parser.next_key(),
                next => next,
            };
        }
        Ok(self.stack.close_object(object))
    }
}

/// CloudFormation takes one, so it is no fault. The parser has then passed the comma, and can go on from the bracket.
fn is_trailing_comma(error: &JiterError) -> bool {
    error.error_type == JiterErrorType::JsonError(JsonErrorType::TrailingComma)
}

/// Narrows what the parser passed over to reach a value, `, "key" :`, to the key.
fn key_span(text: &str, passed: Range<usize>) -> Range<usize> {
    let written = &text[passed.clone()];
    match written.find('"').zip(written.rfind('"')) {
        Some((open, close)) => passed.start + open..passed.start + close + 1,
        None => passed,
    }
}

fn syntax(text: &str) -> impl Fn(JiterError) -> ReadError {
    move |error| syntax_fault(text, &error)
}

#[cold]
fn syntax_fault(text: &str, error: &JiterError) -> ReadError {
    let span = character_at(text, error.index);
    let kind = match &error.error_type {
        JiterErrorType::JsonError(kind) => kind,
        JiterErrorType::WrongType { .. } => &JsonErrorType::ExpectedSomeValue,
    };
    let cause = match kind {
        _ if text[span.start..].starts_with("//") || text[span.start..].starts_with("/*") => "JSON has no comments",
        JsonErrorType::EofWhileParsingList => "a list is not closed",
        JsonErrorType::EofWhileParsingObject => "an object is not closed",
        JsonErrorType::EofWhileParsingString => "a string is not closed",
        JsonErrorType::EofWhileParsingValue => "the text ends too soon",
        JsonErrorType::ExpectedSomeIdent | JsonErrorType::ExpectedSomeValue => {
            "expected a value; text goes in double quotes"
        }
        JsonErrorType::KeyMustBeAString => "expected a key in double quotes",
        JsonErrorType::TrailingCharacters => "more text follows the end of the document",
        other => &other.to_string(),
    };
    ReadError::new(Code::INVALID_JSON, format!("invalid JSON: {cause}")).at(span)
}
