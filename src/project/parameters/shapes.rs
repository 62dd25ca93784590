//! The shapes in which AWS's tools, other than SAM, keep parameter values.

use std::rc::Rc;

use foldhash::HashSet;

use super::assignments;
use super::document::ParameterDocument;
use super::file::{GivenValue, ParameterFile};
use crate::project::messages::Messages;
use crate::text::write::MASK;
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::cli::MAX_SENT_MESSAGES;
use crate::tree::node::{Node, NodeId, Text};

/// The key that holds the values, and the keys allowed beside it, for CodePipeline and for Git sync.
const WRAPPERS: [(&str, [&str; 2]); 2] =
    [("Parameters", ["Tags", "StackPolicy"]), ("parameters", ["template-file-path", "tags"])];
const ITEM_KEYS: [&str; 4] = ["ParameterKey", "ParameterValue", "UsePreviousValue", "ResolvedValue"];
const SHAPES: &str = "write `Name: value` for each parameter, or a list of `{ParameterKey: Name, ParameterValue: value}` \
                      or of `\"Name=value\"`";
const QUOTE_COMMAS: &str = "inside `{…}` or `[…]`, put a value that has a comma in quotes";

pub(super) fn values(document: ParameterDocument) -> Result<ParameterFile, Messages> {
    let document = Rc::new(document);
    let found = ParameterFile::empty(document.clone());
    let mut collector = ValueCollector { document: &document, found, names: HashSet::default(), faults: Vec::new() };
    collector.root(&document.root);
    if collector.faults.is_empty() { Ok(collector.found) } else { Err(document.messages(collector.faults)) }
}

struct ValueCollector<'d> {
    document: &'d ParameterDocument,
    found: ParameterFile,
    names: HashSet<Text>,
    faults: Vec<(NodeId, Diagnostic)>,
}

impl ValueCollector<'_> {
    fn root(&mut self, root: &Node) {
        let is_stack = |node: &Node| node.fields().is_some();
        match root.get("Stacks").and_then(Node::items) {
            Some([stack]) if is_stack(stack) => return self.stack(stack),
            Some(stacks) if stacks.first().is_some_and(is_stack) => {
                let fault = ambiguous(format!("this describes {} stacks", stacks.len()));
                return self.fault(root, fault.help("give `describe-stacks` the `--stack-name` of one"));
            }
            _ if root.get("StackName").is_some()
                && root.get("Parameters").is_some_and(|list| list.items().is_some()) =>
            {
                return self.stack(root);
            }
            _ => {}
        }
        // A scalar under one of these keys is the value of a parameter of that name.
        let has_section = |key: &str| root.get(key).is_some_and(|section| section.text().is_none());
        let is_git_sync = root.get("template-file-path").is_some();
        let wrapper = WRAPPERS.iter().find(|(key, _)| has_section(key) || (is_git_sync && *key == "parameters"));
        let Some((wrapper, others)) = wrapper else { return self.values(root) };
        let fields = root.fields().unwrap_or_default();
        if let Some((key, stray)) = fields.iter().find(|(key, _)| key != wrapper && !others.contains(&key.as_str())) {
            let cause = format!("{} cannot be beside `{wrapper}`", self.document.label(key, stray.id()));
            let remedy = format!("if it is a parameter, move it into `{wrapper}`; a template is not a parameter file");
            self.fault(stray, malformed(cause).focused(Focus::Key).help(remedy));
        } else if let Some(section) = root.get(wrapper).filter(|section| !section.is_null()) {
            self.values(section);
        }
    }

    /// One stack, as `aws cloudformation describe-stacks` prints it.
    fn stack(&mut self, stack: &Node) {
        if let Some(parameters) = stack.get("Parameters") {
            self.values(parameters);
        }
    }

    fn values(&mut self, values: &Node) {
        match values {
            // PowerShell's `ConvertTo-Json` writes a list of one as its item.
            Node::Object(..) if values.get("ParameterKey").is_some() => self.item(values),
            Node::Object(fields, _) => {
                for (name, value) in fields.iter() {
                    let given = self.given(name, value, value);
                    self.found.values.push(given);
                }
            }
            Node::List(items, _) => items.iter().for_each(|item| self.item(item)),
            _ => self.fault(values, malformed("this is not a parameter file").help(SHAPES)),
        }
    }

    fn item(&mut self, item: &Node) {
        if let Some((name, value)) = item.as_str().and_then(assignments::split) {
            return self.assignment(item, name, value);
        }
        let Some(name) = item.get("ParameterKey").and_then(Node::text) else {
            let remedy = if self.document.may_be_rest_of_value(item.id()) { QUOTE_COMMAS } else { SHAPES };
            return self.fault(item, malformed("this item names no parameter").help(remedy));
        };
        let label = self.document.label(name, item.id());
        let mut strays = item.fields().unwrap_or_default().iter().filter(|(key, _)| !ITEM_KEYS.contains(&key.as_str()));
        if let Some((_, stray)) = strays.find(|(_, value)| value.is_null()) {
            self.fault(stray, ambiguous(format!("{label} has a key with no value")).help(QUOTE_COMMAS));
        }
        let uses_previous =
            item.get("UsePreviousValue").and_then(Node::text).is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
        match item.get("ParameterValue") {
            Some(value) if !uses_previous => {
                let given = self.given(name, item, value);
                let resolved = item.get("ResolvedValue").filter(|resolved| !resolved.is_null());
                let resolved = resolved.map(|resolved| self.text(name, item, resolved));
                self.found.values.push(GivenValue { resolved, is_masked: given.value == MASK, ..given });
            }
            None if !uses_previous => self.fault(item, malformed(format!("{label} has no `ParameterValue`"))),
            Some(value) if !value.is_null() && value.text() != Some("") => {
                let cause = format!("{label} has both a `ParameterValue` and `UsePreviousValue`");
                self.fault(item, ambiguous(cause).help("remove one of them"));
            }
            _ => {
                self.claim(name, item, item);
                self.found.keeps_previous.push(GivenValue::new(name, "", item.id()));
            }
        }
    }

    fn assignment(&mut self, item: &Node, name: &str, value: &str) {
        // As a name that nothing declares, either would be ignored, and the parameter would take its `Default`.
        if name == "ParameterKey" || name.contains(char::is_whitespace) {
            let remedy = "start it with the parameter's own name, then `=`, with no space";
            return self.fault(item, ambiguous("this item is not `Name=value`").help(remedy));
        }
        self.claim(name, item, item);
        let warning = assignments::read_otherwise_by_sam(&self.document.label(name, item.id()), value);
        self.found.warnings.extend(warning.map(|warning| (item.id(), warning)));
        self.found.values.push(GivenValue::new(name, value, item.id()));
    }

    fn given(&mut self, name: &str, entry: &Node, value: &Node) -> GivenValue {
        self.claim(name, entry, value);
        let text = self.text(name, entry, value);
        GivenValue { is_list: value.items().is_some(), node: value.id(), ..GivenValue::new(name, &text, entry.id()) }
    }

    fn claim(&mut self, name: &str, entry: &Node, marked: &Node) {
        if !self.names.insert(name.into()) {
            let cause = format!("{} is given twice", self.document.label(name, entry.id()));
            self.fault(marked, ambiguous(cause).help("remove one of them"));
        }
    }

    /// A scalar's text, or a list's items with commas between them.
    fn text(&mut self, name: &str, entry: &Node, value: &Node) -> Text {
        let scalars = value.items().unwrap_or(std::slice::from_ref(value));
        for scalar in scalars {
            if let Some(fault) = self.flaw(name, entry, scalar, value.items().is_some()) {
                self.fault(scalar, fault);
            }
        }
        scalars.iter().filter_map(Node::text).collect::<Vec<_>>().join(",").into()
    }

    fn flaw(&self, name: &str, entry: &Node, scalar: &Node, is_item: bool) -> Option<Diagnostic> {
        let label = || self.document.label(name, entry.id());
        Some(match scalar {
            // A bare `no` is deployed as "no" by some tools and as "false" by others.
            Node::True(_) | Node::False(_) if !matches!(self.document.spelling(scalar), "true" | "false") => {
                ambiguous("this bare word is text to some tools and a boolean to others")
                    .help("put it in quotes, or write `true` or `false`")
            }
            Node::Null(_) if !is_item && self.document.may_be_rest_of_value(entry.id()) => {
                ambiguous("what follows this comma is read as a name, with null for its value").help(QUOTE_COMMAS)
            }
            Node::Null(_) if name.contains([':', '=']) => {
                ambiguous("this is read as one name, with null for its value")
                    .help("write `Name: value`, with the space")
            }
            Node::Null(_) => ambiguous(format!("{} is given null, which is no value", label()))
                .help("write \"\" for empty text, or leave the parameter out for its `Default`"),
            Node::List(..) | Node::Object(..) => {
                malformed(format!("the value of {} must be text, a number, or a list of those", label()))
                    .help("put it in quotes if it is text")
            }
            _ if is_item && scalar.text()?.contains(',') => {
                ambiguous(format!("an item of {} has a comma, where CloudFormation would split it", label()))
                    .help("write it as separate items")
            }
            _ => return None,
        })
    }

    fn fault(&mut self, node: &Node, fault: Diagnostic) {
        // More than this are never shown, and a large file could hold a fault in every value.
        if self.faults.len() < MAX_SENT_MESSAGES {
            self.faults.push((node.id(), fault));
        }
    }
}

fn malformed(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::MALFORMED_PARAMETERS, cause)
}

fn ambiguous(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::AMBIGUOUS_PARAMETER, cause)
}
