//! The written lists and objects that an expression may stand for, whatever the inputs are.
//!
//! Nothing is evaluated: a `Fn::If` may be either branch, and a computed key may be any.

use std::cell::Cell;

use foldhash::HashMap;

use crate::aws::function::Function;
use crate::aws::tokens::{Token, segments};
use crate::check::walk::{COMPUTED_PART, fields, names_in, one_or_many};
use crate::syntax::Bindings;
use crate::syntax::bindings::{Declaration, DeclarationKind};
use crate::tree::limits::check::{MAX_TABLE_DEPTH, MAX_TABLE_STEPS};
use crate::tree::node::{Node, NodeId};

pub(super) struct Tables<'t> {
    root: &'t Node,
    bindings: &'t Bindings,
    /// What the name in each `Ref` or `Fn::GetAtt` starts with.
    targets: HashMap<NodeId, Option<&'t Declaration>>,
    steps: Cell<usize>,
    depth: Cell<usize>,
}

/// The text of one segment of a name, unless it is computed.
fn written_segment<'a>(segment: &[Token<'a>]) -> Option<&'a str> {
    match segment {
        [Token::Text(text)] if !text.starts_with('$') && *text != COMPUTED_PART => Some(text),
        _ => None,
    }
}

impl<'t> Tables<'t> {
    pub fn new(root: &'t Node, bindings: &'t Bindings) -> Self {
        // A whole name is recorded before those inside it.
        let targets = bindings.uses.iter().rev().map(|used| (used.node.id(), bindings.target(used)));
        Self { root, bindings, targets: targets.collect(), steps: Cell::new(0), depth: Cell::new(0) }
    }

    /// Whether there is room for so much more work. Once there is not, nothing more is found.
    pub fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get().saturating_add(steps));
        self.steps.get() <= MAX_TABLE_STEPS
    }

    pub fn values(&self, node: &'t Node) -> Vec<&'t Node> {
        let Some((name, argument)) = node.as_function() else { return vec![node] };
        let arguments = one_or_many(argument);
        if self.depth.get() == MAX_TABLE_DEPTH || !self.spend(1 + arguments.len()) {
            return Vec::new();
        }
        self.depth.set(self.depth.get() + 1);
        let values = match Function::named(name) {
            Some(Function::Ref | Function::GetAtt) => self.named(node),
            Some(Function::FindInMap) => self.in_mappings(&arguments[..arguments.len().min(3)]),
            Some(Function::If) => arguments.iter().skip(1).flat_map(|branch| self.values(branch)).collect(),
            Some(Function::Select) => arguments.iter().skip(1).flat_map(|list| self.items(list)).collect(),
            // The other functions of ours pass on what is in their arguments.
            None if !self.bindings.maps.contains_key(&node.id()) => {
                arguments.iter().flat_map(|argument| self.values(argument)).collect()
            }
            _ => Vec::new(),
        };
        self.depth.set(self.depth.get() - 1);
        values
    }

    /// What the variable of a map over `collection` may be.
    fn items(&self, collection: &'t Node) -> Vec<&'t Node> {
        let mut found = Vec::new();
        for item in self.values(collection).into_iter().flat_map(|table| self.inside(table, None)) {
            found.extend(self.values(item).into_iter().flat_map(|value| match value.items() {
                Some(_) if item.as_function().is_some() => self.inside(value, None),
                _ => vec![value],
            }));
        }
        found
    }

    /// What a name that starts with a local or a variable may be.
    fn named(&self, call: &Node) -> Vec<&'t Node> {
        let whole = match self.targets.get(&call.id()).copied().flatten() {
            Some(Declaration { kind: DeclarationKind::Local | DeclarationKind::Let, node, .. }) => self.values(node),
            Some(Declaration { kind: DeclarationKind::Variable, node, .. }) => self.items(node),
            _ => Vec::new(),
        };
        let name = names_in(call).pop().map(|(_, name)| name).unwrap_or_default();
        self.descend(whole, segments(&name).iter().skip(1).map(|segment| written_segment(segment)))
    }

    fn in_mappings(&self, keys: &[Node]) -> Vec<&'t Node> {
        self.descend(self.root.get("Mappings").into_iter().collect(), keys.iter().map(Node::text))
    }

    fn descend<'k>(&self, tables: Vec<&'t Node>, keys: impl Iterator<Item = Option<&'k str>>) -> Vec<&'t Node> {
        keys.fold(tables, |tables, key| {
            tables.into_iter().flat_map(|table| self.inside(table, key)).flat_map(|value| self.values(value)).collect()
        })
    }

    /// The value under `key`, or with none, every value.
    fn inside(&self, table: &'t Node, key: Option<&str>) -> Vec<&'t Node> {
        match key {
            _ if !self.spend(1 + table.items().map_or(fields(table).len(), <[_]>::len)) => Vec::new(),
            Some(key) => table.get(key).into_iter().collect(),
            None => table.children().map(|(_, value)| value).collect(),
        }
    }
}
