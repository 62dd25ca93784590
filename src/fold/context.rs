//! The template as the searches see it: what may be rewritten, what its names refer to, and which names are free.

use foldhash::{HashMap, HashSet};

use super::judge::ProvedDraft;
use super::measure::FoldBudget;
use super::members::Members;
use super::reserved::ReservedPlaces;
use super::text::{Draft, descendants, head};
use crate::aws::function::{Function, opener};
use crate::syntax::bindings::{Declaration, DeclarationKind, Namespace};
use crate::syntax::module::module_name;
use crate::syntax::{Bindings, Section};
use crate::tree::node::{Node, NodeId, Text};

pub(super) struct SearchContext<'d> {
    pub draft: &'d Draft,
    pub budget: &'d FoldBudget,
    /// The members of the families that the template has already.
    pub members: &'d Members,
    /// Unlike the draft's own bindings, these have what included files declare.
    declared: &'d Bindings,
    is_partly_proved: bool,
    reserved: ReservedPlaces,
    /// The variables and `Let`s of each map.
    variables: HashMap<NodeId, Vec<&'d Declaration>>,
}

impl<'d> SearchContext<'d> {
    pub fn new(proved: &'d ProvedDraft, budget: &'d FoldBudget) -> Self {
        let &ProvedDraft { ref draft, ref declared, ref members, is_partly_proved, .. } = proved;
        let mut variables = HashMap::<_, Vec<_>>::default();
        for (map, variable) in draft.bindings.declarations.values().filter_map(|one| Some((one.map?, one))) {
            variables.entry(map).or_default().push(variable);
        }
        Self { draft, budget, members, declared, is_partly_proved, reserved: ReservedPlaces::of(draft), variables }
    }

    /// The entries that may be rewritten, each with the entry that is written before it.
    pub fn entries(&self, section: Section) -> impl Iterator<Item = (&'d Text, &'d Node, Option<&'d Node>)> {
        let entries = self.draft.section(section.name());
        let previous = std::iter::once(None).chain(entries.iter().map(|(_, node)| Some(node)));
        let all = entries.iter().zip(previous).map(|((id, node), previous)| (id, node, previous));
        all.filter(move |(id, node, _)| {
            opener(id).is_none() && !self.draft.is_alias(node) && !self.is_protected(node) && self.is_proved(node)
        })
    }

    /// A proof for some values has not seen the branches and bodies that other values would pick.
    pub fn is_proved(&self, node: &Node) -> bool {
        let has_condition_in_place = |node| Function::If.argument_in(node)?.items()?.first()?.fields();
        !self.is_partly_proved
            || !descendants(node).any(|inner| {
                self.draft.is_map(inner) || module_name(inner).is_some() || has_condition_in_place(inner).is_some()
            })
    }

    pub fn is_protected(&self, node: &Node) -> bool {
        self.reserved.protected.contains(&node.id())
    }

    /// Whether the value can be written somewhere else.
    pub fn is_movable(&self, node: &Node) -> bool {
        let stays = |node: &Node| self.is_protected(node) || self.reserved.immovable.contains(&node.id());
        !descendants(node).any(|inner| stays(inner) || self.draft.is_linked(inner))
    }

    pub fn is_needed_by_id(&self, id: &str) -> bool {
        self.reserved.needed_by_id.contains(id)
    }

    pub fn is_parameter(&self, name: &str) -> bool {
        self.declared.named(Namespace::Values, name).is_some_and(|found| found.kind == DeclarationKind::Parameter)
    }

    /// The families and locals that `node` refers to, which mean nothing without the macro.
    pub fn our_names_in<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'d Declaration> + use<'a, 'd> {
        let declared = self.draft.uses_in(node).filter_map(|used| self.declared.named(used.namespace, head(used)));
        declared.filter(|found| matches!(found.kind, DeclarationKind::Family(_) | DeclarationKind::Local))
    }

    pub fn variables_of(&self, map: NodeId) -> &[&'d Declaration] {
        self.variables.get(&map).map_or(&[], Vec::as_slice)
    }

    /// Whether `map`, or a map around it, has a variable of this name.
    pub fn is_in_scope(&self, name: &str, map: Option<NodeId>) -> bool {
        let mut maps = std::iter::successors(map, |map| self.draft.bindings.maps.get(map)?.outer);
        maps.any(|map| self.variables_of(map).iter().any(|variable| variable.name == name))
    }

    /// Whether `node` uses a variable of a map around it, and so would mean nothing anywhere else.
    pub fn uses_outer_variable(&self, node: &Node) -> bool {
        let mut maps = self.draft.uses_in(node).filter_map(|used| self.draft.bindings.target(used)?.map);
        maps.any(|map| descendants(node).all(|inner| inner.id() != map))
    }

    /// Whether a map around `body` may have a variable of this name.
    pub fn is_free_variable(&self, name: &str, body: &Node) -> bool {
        // In a key the macro would fill in such a hole, and in a plain string it would refuse it.
        let has_hole = |text: &str| {
            let mut rests = text.split("${").skip(1).filter_map(|hole| hole.strip_prefix(name));
            rests.any(|rest| rest.starts_with(['}', '.', ':']))
        };
        let keys = descendants(body).filter_map(Node::fields).flatten().map(|(key, _)| key.as_str());
        self.declared.named(Namespace::Values, name).is_none()
            && !self.members.has(Section::Resources, name)
            && self.draft.names_in(body).all(|used| used != name)
            && !keys.chain(descendants(body).filter_map(Node::as_str)).any(has_hole)
    }

    /// The names that a new family of `section` may not have. A new local may have none of those of `Resources`.
    pub fn taken_names(&self, section: Section) -> HashSet<Text> {
        let declared = self.declared.declarations.values().filter(|declaration| match declaration.kind {
            DeclarationKind::Entry(own) | DeclarationKind::Family(own) => own == section,
            DeclarationKind::Parameter | DeclarationKind::Local => true,
            DeclarationKind::Variable | DeclarationKind::Let => section == Section::Resources,
            _ => false,
        });
        // A module's parameter that has no argument takes the caller's local of its name.
        let arguments =
            self.declared.modules.iter().flat_map(|module| module.bindings.of_kind(DeclarationKind::Parameter));
        declared
            .chain(arguments.filter(|_| section == Section::Resources))
            .map(|declaration| &declaration.name)
            .chain(self.members.ids(section))
            .cloned()
            .collect()
    }
}
