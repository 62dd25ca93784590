//! The members of families, and how a value names them through their family.

use foldhash::HashMap;

use super::context::SearchContext;
use crate::aws::function::Function;
use crate::aws::tokens::{Token, tokens};
use crate::syntax::Section;
use crate::syntax::bindings::Namespace;
use crate::tree::node::{Node, Text};

/// The name in a `Ref`, or the parts of a `Fn::GetAtt` joined with dots.
pub(super) fn reference(node: &Node) -> Option<(Function, String)> {
    let (function, argument) = Function::called_by(node)?;
    let name = match (&function, argument) {
        (Function::GetAtt, Node::List(parts, _)) => {
            parts.iter().map(Node::as_str).collect::<Option<Vec<_>>>()?.join(".")
        }
        (Function::GetAtt | Function::Ref, _) => argument.as_str()?.into(),
        _ => return None,
    };
    Some((function, name))
}

#[derive(Clone)]
struct KeyedName {
    /// Such as `Queues.orders`.
    name: String,
    has_condition: bool,
}

/// The members of families, by logical ID.
#[derive(Clone, Default)]
pub(super) struct Members([HashMap<Text, KeyedName>; 3]);

impl Members {
    pub fn add(&mut self, section: Section, id: &Text, entry: &Node, family: &str, key: &str) {
        let keyed = KeyedName { name: format!("{family}.{key}"), has_condition: entry.get("Condition").is_some() };
        self.0[section as usize].insert(id.clone(), keyed);
    }

    pub fn ids(&self, section: Section) -> impl Iterator<Item = &Text> {
        self.0[section as usize].keys()
    }

    pub fn has(&self, section: Section, id: &str) -> bool {
        self.0[section as usize].contains_key(id)
    }

    /// `Queues.orders.Arn` for `OrdersQueue.Arn`, unless the ID is the clearer name.
    fn keyed(&self, section: Section, name: &str) -> Option<String> {
        let id = name.split('.').next()?;
        let keyed = &self.0[section as usize].get(id)?.name;
        let key = keyed.split_once('.')?.1;
        let is_plain = key != id && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        is_plain.then(|| format!("{keyed}{}", &name[id.len()..]))
    }

    /// The value with each member named through its family.
    pub fn by_key(&self, node: &Node, context: &SearchContext) -> Node {
        if context.is_protected(node) || context.draft.is_linked(node) {
            return node.clone();
        }
        let renamed = |section, name: &str| self.keyed(section, name).map(Node::string);
        let bare_name = node.as_str().and_then(|name| Some((name, context.draft.uses_in(node).next()?)));
        let changed = match (Function::called_by(node), bare_name.filter(|(name, used)| used.name == *name)) {
            (Some((Function::Ref | Function::GetAtt, _)), _) => {
                reference(node).and_then(|(function, name)| Some(function.node([renamed(Section::Resources, &name)?])))
            }
            (Some((Function::Sub, Node::String(text, _))), _) => {
                self.in_sub(text).map(|text| Function::Sub.node([Node::string(text)]))
            }
            (_, Some((name, used))) if used.namespace == Namespace::Conditions => renamed(Section::Conditions, name),
            // Through its family, a dependency would need the member's condition to be known.
            (_, Some((name, used))) if used.namespace == Namespace::Values => {
                let member = self.0[Section::Resources as usize].get(name);
                member.filter(|member| !member.has_condition).and_then(|_| renamed(Section::Resources, name))
            }
            _ => Some(node.with_children(|child| self.by_key(child, context))),
        };
        changed.unwrap_or_else(|| node.clone())
    }

    fn in_sub(&self, text: &str) -> Option<String> {
        let changed = String::from_iter(tokens(text).map(|token| match token {
            Token::Hole(name) => format!("${{{}}}", self.keyed(Section::Resources, name).as_deref().unwrap_or(name)),
            Token::Escape => "${!".into(),
            Token::Text(text) | Token::Unclosed(text) => text.into(),
        }));
        (changed != text).then_some(changed)
    }
}
