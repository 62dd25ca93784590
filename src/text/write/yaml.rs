//! The YAML writer: the layout of a hand-written template.

use super::yaml_text::{self, ScalarContext};
use crate::aws::function::{FUNCTION_PREFIX, Function};
use crate::text::read::yaml::Plain;
use crate::tree::node::{Node, NodeId, Text};

/// A function is written on one line if that ends by this column.
const WIDTH: usize = 100;
/// Readers look only 1,024 characters ahead for a key's colon.
const LONGEST_SIMPLE_KEY: usize = 1000;

/// The whole text, with a newline at the end.
pub(crate) fn document(root: &Node) -> String {
    commented(root, &CommentLines::default())
}

/// For a node's ID, the comments to write above the field or item that it is the value of. Each is one line, with its `#`.
pub(crate) type CommentLines<'c> = foldhash::HashMap<NodeId, Vec<&'c str>>;

/// Like [`document`]. A function that fits on one line has no room for comments inside it.
pub(crate) fn commented(root: &Node, comments: &CommentLines) -> String {
    let mut writer = YamlWriter { out: String::new(), comments };
    match root.fields() {
        Some(sections) if !sections.is_empty() => writer.sections(sections),
        _ => writer.value(root, 0, YamlPosition::Root),
    }
    writer.out
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum YamlPosition {
    Root,
    /// After `key:`.
    Field,
    /// After `-`.
    Item,
    /// After `-`, among a function's arguments.
    Argument,
}

/// A node under its short tag, if it has one.
struct ShortForm<'a> {
    tag: Option<&'a str>,
    content: Node,
}

impl<'a> ShortForm<'a> {
    fn of(node: &'a Node, position: YamlPosition) -> Self {
        let tagged = node.as_call().and_then(|(function, argument)| Self::tagged(function, argument, position));
        tagged.unwrap_or_else(|| Self { tag: None, content: node.clone() })
    }

    fn tagged(function: &'a str, argument: &Node, position: YamlPosition) -> Option<Self> {
        let known = Function::named(function).filter(Function::has_short_tag)?;
        let content = match (known, argument) {
            // Elsewhere it is an attribute or a property.
            (Function::Condition, _) if position != YamlPosition::Argument => return None,
            (Function::GetAtt, Node::List(parts, _)) => dotted(parts).unwrap_or_else(|| argument.clone()),
            // The short form would come back as a list.
            (Function::GetAtt, _) => return None,
            (_, Node::List(..) | Node::String(..) | Node::ZeroPadded(..)) => argument.clone(),
            // Under a tag a number would come back as text, and an object may need the tag for itself.
            _ => return None,
        };
        Some(Self { tag: Some(function.strip_prefix(FUNCTION_PREFIX).unwrap_or(function)), content })
    }

    fn items_position(&self) -> YamlPosition {
        if self.tag.is_some() { YamlPosition::Argument } else { YamlPosition::Item }
    }
}

/// `A.B`, where splitting it at the first dot gives `parts` back.
fn dotted(parts: &[Node]) -> Option<Node> {
    let [resource, attribute] = parts else { return None };
    let (resource, attribute) = (resource.as_str()?, attribute.as_str()?);
    (!resource.contains('.')).then(|| Node::string(ecow::eco_format!("{resource}.{attribute}")))
}

struct YamlWriter<'c> {
    out: String,
    comments: &'c CommentLines<'c>,
}

impl YamlWriter<'_> {
    fn sections(&mut self, sections: &[(Text, Node)]) {
        let mut after_block = false;
        for (position, (name, section)) in sections.iter().enumerate() {
            let is_block = section.fields().is_some();
            if position > 0 && (is_block || after_block) {
                self.blank_line();
            }
            after_block = is_block;
            self.start_entry(section, 0);
            self.key(name, 0);
            match section.fields() {
                Some(resources @ [_, _, ..]) if name == "Resources" => self.resources(resources),
                _ => self.value(section, 2, YamlPosition::Field),
            }
        }
    }

    fn resources(&mut self, resources: &[(Text, Node)]) {
        for (position, (name, resource)) in resources.iter().enumerate() {
            if position == 0 {
                self.out.push('\n')
            } else {
                self.blank_line()
            }
            self.start_entry(resource, 2);
            self.key(name, 2);
            self.value(resource, 4, YamlPosition::Field);
        }
    }

    /// Writes from just after `key:` or `-` to the end of the value's last line. Its children go at `indent`.
    fn value(&mut self, node: &Node, indent: usize, position: YamlPosition) {
        let form = ShortForm::of(node, position);
        let mut space = if position == YamlPosition::Root { "" } else { " " };
        if let Some(tag) = form.tag {
            if form.content.items().is_some() && self.try_one_line(space, node, position) {
                return;
            }
            self.out.extend([space, "!", tag]);
            space = " ";
        }
        // After a bare dash, the first child shares its line.
        let shares_line = form.tag.is_none() && matches!(position, YamlPosition::Item | YamlPosition::Argument);
        let start_child = |writer: &mut Self, index: usize, child: &Node| match index {
            0 if shares_line && !writer.comments.contains_key(&child.id()) => writer.out.push(' '),
            0 if !space.is_empty() => {
                writer.out.push('\n');
                writer.start_entry(child, indent);
            }
            _ => writer.start_entry(child, indent),
        };
        match &form.content {
            Node::List(items, _) if !items.is_empty() => {
                for (index, item) in items.iter().enumerate() {
                    start_child(self, index, item);
                    self.out.push('-');
                    self.value(item, indent + 2, form.items_position());
                }
            }
            Node::Object(fields, _) if !fields.is_empty() => {
                for (index, (key, value)) in fields.iter().enumerate() {
                    start_child(self, index, value);
                    self.key(key, indent);
                    self.value(value, indent + 2, YamlPosition::Field);
                }
            }
            Node::String(text, _) if yaml_text::suits_block(text) => {
                self.out.push_str(space);
                yaml_text::write_block(&mut self.out, text, indent.max(2));
            }
            leaf => {
                self.out.push_str(space);
                self.leaf(leaf, ScalarContext::Block);
                self.out.push('\n');
            }
        }
    }

    /// From the start of a line to where the key or dash of `value` goes.
    fn start_entry(&mut self, value: &Node, indent: usize) {
        for comment in self.comments.get(&value.id()).into_iter().flatten() {
            self.indent(indent);
            self.out.extend([comment, "\n"]);
        }
        self.indent(indent);
    }

    fn key(&mut self, key: &str, indent: usize) {
        let start = self.out.len();
        yaml_text::write_line(&mut self.out, key, ScalarContext::Block);
        if self.out.len() - start > LONGEST_SIMPLE_KEY {
            self.out.insert_str(start, "? ");
            self.out.push('\n');
            self.indent(indent);
        }
        self.out.push(':');
    }

    /// A scalar, or an empty list or object.
    fn leaf(&mut self, node: &Node, context: ScalarContext) {
        match node {
            Node::String(text, _) | Node::ZeroPadded(text, _) => yaml_text::write_line(&mut self.out, text, context),
            // JSON's `1e3` is text to YAML 1.1.
            Node::Number(text, _) if Plain::of(text) != Plain::Number => self.out.extend(["!!float ", text]),
            Node::Number(..) | Node::True(_) | Node::False(_) => self.out.extend(node.text()),
            Node::Null(_) => self.out.push_str("null"),
            Node::List(..) => self.out.push_str("[]"),
            Node::Object(..) => self.out.push_str("{}"),
        }
    }

    fn try_one_line(&mut self, space: &str, node: &Node, position: YamlPosition) -> bool {
        let start = self.out.len();
        let line_start = self.out.rfind('\n').map_or(0, |offset| offset + 1);
        self.out.push_str(space);
        let fits = self.flow(node, position, line_start + WIDTH).is_some();
        if fits {
            self.out.push('\n')
        } else {
            self.out.truncate(start)
        }
        fits
    }

    /// Writes in brackets and braces, and gives up once the text passes `limit`.
    fn flow(&mut self, node: &Node, position: YamlPosition, limit: usize) -> Option<()> {
        let form = ShortForm::of(node, position);
        if let Some(tag) = form.tag {
            self.out.extend(["!", tag, " "]);
        }
        let fits = |writer: &Self, more: usize| (writer.out.len() + more <= limit).then_some(());
        fits(self, form.content.text().map_or(0, str::len))?;
        match &form.content {
            Node::List(items, _) if !items.is_empty() => {
                for (index, item) in items.iter().enumerate() {
                    self.out.push_str(if index == 0 { "[" } else { ", " });
                    self.flow(item, form.items_position(), limit)?;
                }
                self.out.push(']');
            }
            Node::Object(fields, _) if !fields.is_empty() => {
                for (index, (key, value)) in fields.iter().enumerate() {
                    fits(self, key.len())?;
                    self.out.push_str(if index == 0 { "{" } else { ", " });
                    yaml_text::write_line(&mut self.out, key, ScalarContext::Flow);
                    self.out.push_str(": ");
                    self.flow(value, YamlPosition::Field, limit)?;
                }
                self.out.push('}');
            }
            Node::String(text, _) if yaml_text::suits_block(text) => return None,
            leaf => self.leaf(leaf, ScalarContext::Flow),
        }
        fits(self, 0)
    }

    fn indent(&mut self, indent: usize) {
        self.out.extend(std::iter::repeat_n(' ', indent));
    }

    /// A `|+` block ends in a blank line of its own, and would take another as part of its text.
    fn blank_line(&mut self) {
        if !self.out.ends_with("\n\n") {
            self.out.push('\n');
        }
    }
}
