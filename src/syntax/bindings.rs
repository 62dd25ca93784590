//! What each name in a template means, as the parser decided it. The tools ask this, and never search text for a name.
//!
//! It is recorded only on request, and for a template with faults too. Everything is known by the ID of its node.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the Lambda asks for no bindings"))]

use foldhash::{HashMap, HashSet};

use super::program::Section;
use crate::aws::transform;
use crate::tree::node::{Node, NodeId, Text};

type OrderedMap<V> = indexmap::IndexMap<NodeId, V, foldhash::fast::RandomState>;

#[derive(Default)]
pub(crate) struct Bindings {
    /// By the ID of their nodes. Those of the sections come first, in written order.
    pub declarations: OrderedMap<Declaration>,
    /// By the ID of their nodes, each before those inside it.
    pub maps: OrderedMap<MapDeclaration>,
    pub uses: Vec<NameUse>,
    /// The first place that only the macro can read, if there is any.
    pub first_use: Option<NodeId>,
    /// In the outermost template: every module, at any depth. Each has bindings of its own.
    pub modules: Vec<ModuleBindings>,
    /// By the node of each instance, or family of them: the position of its module in the outermost `modules`.
    pub instances: OrderedMap<usize>,
    pub(super) ours: HashSet<NodeId>,
    pub(super) by_name: HashMap<(Namespace, Text), NodeId>,
}

pub(crate) struct ModuleBindings {
    pub name: Text,
    pub node: Node,
    /// The module in whose `Modules` it is written.
    pub outer: Option<usize>,
    pub bindings: Bindings,
}

pub(crate) struct Declaration {
    pub name: Text,
    pub kind: DeclarationKind,
    /// The value under the name: the entry, the local's value, the variable's collection. For a loop, its identifier.
    pub node: Node,
    /// The map that a variable or a `Let` belongs to.
    pub map: Option<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeclarationKind {
    Parameter,
    Mapping,
    Local,
    /// A resource, an output or a condition that is no family.
    Entry(Section),
    /// Its node is also that of its map.
    Family(Section),
    Variable,
    Let,
    /// Of a `Fn::ForEach`.
    LoopIdentifier,
}

/// Names in one of these cannot be confused with those in another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Namespace {
    /// Whatever a `Ref` reaches: parameters, resources and their families, locals, variables.
    Values,
    Conditions,
    Mappings,
    Outputs,
}

impl From<Section> for Namespace {
    fn from(section: Section) -> Self {
        match section {
            Section::Resources => Self::Values,
            Section::Conditions => Self::Conditions,
            Section::Outputs => Self::Outputs,
        }
    }
}

/// A family or a `Fn::Map`. Its variables and `Let`s are one scope.
pub(crate) struct MapDeclaration {
    /// The family's entry, or the call.
    pub node: Node,
    /// The object of variables, or the list of such objects.
    pub variables: Node,
    pub options: Option<Node>,
    /// The map that this one is inside.
    pub outer: Option<NodeId>,
}

impl MapDeclaration {
    pub(crate) fn option(&self, name: &str) -> Option<&Node> {
        self.options.as_ref()?.get(name)
    }
}

/// One name that is used. `${Queues.${x}.Arn}` has two: the whole, and `x`.
pub(crate) struct NameUse {
    /// The `Ref`, `Fn::GetAtt`, `Fn::Sub` or formula; the text that names a condition, a dependency or a mapping; or the
    /// value under a key that has the name in it.
    pub node: Node,
    /// As it is written, with its dots and suffixes.
    pub name: Text,
    pub namespace: Namespace,
    /// What its first segment refers to.
    pub target: UseTarget,
    /// The innermost map around it.
    pub scope: Option<NodeId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum UseTarget {
    /// The ID of the declaration.
    Declared(NodeId),
    /// Such as `AWS::Region`.
    Pseudo,
    /// A member's logical ID, a name that another transform makes, or a mistake.
    Undeclared,
    /// The name is computed, as `Topic${x}` is, so it may be any that starts with this.
    Computed { start: Text },
}

impl Bindings {
    /// Whether the template declares the macro, or has anything that only the macro can read.
    pub(crate) fn uses_language(&self, root: &Node, macro_name: &str) -> bool {
        self.first_use.is_some() || transform::entry(root, macro_name).is_some()
    }

    /// Whether the macro computes `node`, or anything inside it.
    pub(crate) fn has_our_syntax(&self, node: &Node) -> bool {
        self.ours.contains(&node.id()) || node.children().any(|(_, child)| self.has_our_syntax(child))
    }

    /// What a section declares under this name.
    pub(crate) fn named(&self, namespace: Namespace, name: &str) -> Option<&Declaration> {
        self.declarations.get(self.by_name.get(&(namespace, name.into()))?)
    }

    pub(crate) fn of_kind(&self, kind: DeclarationKind) -> impl Iterator<Item = &Declaration> {
        self.declarations.values().filter(move |declaration| declaration.kind == kind)
    }

    /// The variables and `Let`s of one map.
    pub(crate) fn declared_by(&self, map: NodeId) -> impl Iterator<Item = &Declaration> {
        self.declarations.values().filter(move |declaration| declaration.map == Some(map))
    }

    pub(crate) fn target(&self, used: &NameUse) -> Option<&Declaration> {
        if let UseTarget::Declared(id) = &used.target { self.declarations.get(id) } else { None }
    }

    /// Whether any use refers to the name, or is computed and may.
    pub(crate) fn may_be_used(&self, namespace: Namespace, name: &str) -> bool {
        let declared = self.by_name.get(&(namespace, name.into()));
        self.uses.iter().filter(|used| used.namespace == namespace).any(|used| match &used.target {
            UseTarget::Declared(id) => Some(id) == declared,
            UseTarget::Computed { start } => name.starts_with(start.as_str()),
            UseTarget::Pseudo | UseTarget::Undeclared => false,
        })
    }
}
