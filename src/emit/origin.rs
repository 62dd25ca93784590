//! Where each part of the output came from.
//!
//! What is copied to the output keeps the IDs of its source nodes. What the emitter writes gets an ID from a range of
//! its own, which indexes a table here. So an origin is found by walking down the output, and nothing is stored by path.
#![cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the Lambda asks for no origins"))]

use std::cell::RefCell;
use std::iter::successors;

use foldhash::{HashMap, HashSet};

use super::Emitter;
use super::partial::Spoiled;
use super::place::Place;
use crate::eval::family::plan::{Member, Plan};
use crate::residual::FrameId;
use crate::residual::Kind;
use crate::residual::Value;
use crate::syntax::{Family, Section};
use crate::tree::fault::Site;
use crate::tree::halt::Result;
use crate::tree::lineage::Lineage;
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::path::{Path, Step};

/// Far above the number of values that a reader accepts.
const FIRST_WRITTEN_ID: usize = 1 << 31;

#[derive(Debug, Default)]
pub(crate) struct Origins {
    written: Vec<Provenance>,
    members: HashMap<(Section, Text), Membership>,
    instances: HashMap<(Section, Text), Vec<EnclosingInstance>>,
    /// Of each source node but the root. Empty until something is written: copies alone never leave their parents.
    parents: HashMap<NodeId, NodeId>,
    /// What the texts in the node that is being written were made from.
    inside: Lineage,
    /// For each entry as it is written: the inputs that expanding it fixed, and that so may change anything in it.
    pub fixed_by_entry: HashMap<(Section, Text), Lineage>,
    pub spoiled: Spoiled,
}

#[derive(Clone, Debug)]
struct Provenance {
    /// Where the value was written or computed.
    value: NodeId,
    /// The variable, local or field that it was substituted for.
    name: Option<NodeId>,
    made_from: Lineage,
}

/// The family that made an entry of the output.
#[derive(Clone, Debug)]
pub(crate) struct Membership {
    pub family: Text,
    pub key: Text,
    /// Its logical ID is from the option `LogicalId`, not from its key.
    pub has_own_id: bool,
    /// Its variables, each as `x = orders`.
    pub items: Vec<String>,
    /// The inputs that decide which members its family has, and their keys.
    pub made_from: Lineage,
}

/// An instance of a module that an entry of the output is in.
#[derive(Clone, Debug)]
pub(crate) struct EnclosingInstance {
    /// Its key in its caller's `Resources`, which is the name of its family if it has one.
    pub name: Text,
    /// As a member of that family.
    pub key: Option<Text>,
    /// The logical ID that it has in its caller.
    pub id: Text,
    /// The resource that the caller wrote.
    pub node: Node,
    pub module: Text,
    /// The ID that the entry has in that module.
    pub inner_id: Text,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin<'o> {
    /// The source node that wrote this place, such as the `!GetAtt row.Port` in a body.
    pub source: NodeId,
    /// Where the value is, if it was substituted: a table's cell, a local, or the declaration of a parameter.
    pub value_from: Option<NodeId>,
    pub member: Option<&'o Membership>,
}

impl Origins {
    pub(crate) fn member(&self, section: Section, id: &str) -> Option<&Membership> {
        self.members.get(&(section, id.into()))
    }

    /// The instances that the entry with this logical ID is in, outermost first.
    pub(crate) fn instances(&self, section: Section, id: &str) -> &[EnclosingInstance] {
        self.instances.get(&(section, id.into())).map_or(&[], Vec::as_slice)
    }

    /// The inputs that went into the value at `path`: into a text or a function, the length of a list, or the keys of an
    /// object. One that only chose among written values is not among them.
    pub(crate) fn made_from(&self, output: &Node, path: &Path) -> Lineage {
        let nodes = path.0.iter().scan(output, |node, step| node.child(step).inspect(|child| *node = child));
        nodes.filter_map(|node| self.provenance(node)).last().map(|last| last.made_from).unwrap_or_default()
    }

    /// Adds each source node that wrote a part of `output`, or that a part was substituted for.
    pub(crate) fn add_sources(&self, output: &Node, sources: &mut HashSet<NodeId>) {
        sources.extend(self.provenance(output).into_iter().flat_map(|own| [Some(own.value), own.name]).flatten());
        output.children().for_each(|(_, child)| self.add_sources(child, sources));
    }

    /// The origin of `path` in `output`. What the macro added, and what is not there, has that of its nearest ancestor.
    pub(crate) fn of(&self, output: &Node, path: &Path) -> Origin<'_> {
        let entry = match path.0.as_slice() {
            [Step::Key(section), Step::Key(id), ..] => Section::named(section).map(|section| (section, id)),
            _ => None,
        };
        let member = entry.and_then(|(section, id)| self.member(section, id));
        let is_in_module = entry.is_some_and(|(section, id)| !self.instances(section, id).is_empty());
        let mut origin = Origin { source: output.id(), value_from: None, member };
        let nodes = path.0.iter().scan(output, |node, step| node.child(step).inspect(|child| *node = child));
        for (depth, Provenance { value, name, .. }) in nodes.filter_map(|node| self.provenance(node)).enumerate() {
            // The place only ever narrows. Inside a substituted value it stays that of the name, and so it does for a
            // value that a function fetched from elsewhere, such as a local's field that `Fn::Merge` passes on.
            let place = name.unwrap_or(value);
            if (is_in_module && depth == 1) || (origin.value_from.is_none() && self.is_within(place, origin.source)) {
                origin.source = place;
            }
            origin.value_from = (value != origin.source).then_some(value);
        }
        origin
    }

    fn is_within(&self, node: NodeId, ancestor: NodeId) -> bool {
        self.parents.is_empty() || successors(Some(node), |id| self.parents.get(id).copied()).any(|id| id == ancestor)
    }

    fn note_parents(&mut self, node: &Node) {
        for (_, child) in node.children() {
            self.parents.insert(child.id(), node.id());
            self.note_parents(child);
        }
    }

    #[cold]
    fn record(&mut self, source: &Node, value: &Value, node: Node, mut made_from: Lineage) -> Node {
        if self.written.is_empty() {
            self.note_parents(source);
        }
        // A decided `Fn::If` or `Fn::Select` is written as the value that it chose, which knows its place better.
        let chosen = self.provenance(&node).filter(|_| node.id().index() >= FIRST_WRITTEN_ID);
        let inherited = value.made_from().into_iter().chain(chosen.as_ref().map(|chosen| &chosen.made_from));
        inherited.for_each(|inputs| made_from.add_all(inputs));
        self.inside.add_all(&made_from);
        let provenance = Provenance {
            value: chosen.as_ref().map_or(value.site.id(), |chosen| chosen.value),
            name: value.substituted_for().map(Node::id).or(chosen.and_then(|chosen| chosen.name)),
            made_from,
        };
        self.written.push(provenance);
        node.with_id(NodeId::from_index(FIRST_WRITTEN_ID + self.written.len() - 1))
    }

    fn provenance(&self, node: &Node) -> Option<Provenance> {
        match node.id().index().checked_sub(FIRST_WRITTEN_ID) {
            Some(index) => self.written.get(index).cloned(),
            None => Some(Provenance { value: node.id(), name: None, made_from: Lineage::default() }),
        }
    }
}

impl<'t> Emitter<'_, 't> {
    /// Records that `node` is what was written for `value`.
    #[inline]
    pub(super) fn written_for(&self, value: &Value<'t>, node: Node) -> Node {
        match &self.origins {
            Some(origins) => {
                origins.borrow_mut().record(&self.evaluator.template.root, value, node, Lineage::default())
            }
            None => node,
        }
    }

    /// Like `emit`, and notes the inputs that went into the node.
    #[cold]
    pub(super) fn emit_traced(&self, origins: &RefCell<Origins>, value: &Value<'t>, place: Place) -> Result<'t, Node> {
        let outer = std::mem::take(&mut origins.borrow_mut().inside);
        let written = self.evaluator.reading(|| {
            self.evaluator.note_read(value);
            self.form_for(value, place)
        });
        let origins = &mut *origins.borrow_mut();
        let inside = std::mem::replace(&mut origins.inside, outer);
        let (node, mut made_from) = written?;
        let is_data = node.text().is_none() && (node.as_function().is_none() || matches!(value.kind(), Kind::If(..)));
        if is_data {
            origins.inside.add_all(&inside)
        } else {
            made_from.add_all(&inside)
        }
        Ok(origins.record(&self.evaluator.template.root, value, node, made_from))
    }

    /// Writes the entry under `key`, and notes what that fixes.
    pub(super) fn recording_fixed<T>(&self, section: Section, key: &Text, write: impl FnOnce() -> T) -> T {
        let Some(origins) = &self.origins else { return write() };
        let (written, fixed) = self.evaluator.fixing(write);
        origins.borrow_mut().fixed_by_entry.insert((section, key.clone()), fixed);
        written
    }

    /// Notes the instances around the entry that has the ID `inner` in `frame`, and `id` in the output.
    pub(super) fn record_instances(&self, frame: FrameId, section: Section, inner: &Text, id: &Text) -> Result<'t, ()> {
        let (evaluator, Some(origins)) = (self.evaluator, &self.origins) else { return Ok(()) };
        let mut enclosing = Vec::new();
        for outer in evaluator.outwards(frame) {
            let Some(instance) = &outer.instance else { break };
            let family = evaluator.family(instance.family);
            self.budget.make(family.body.site, 2)?;
            enclosing.push(EnclosingInstance {
                name: family.name.into(),
                key: (!family.is_one_instance()).then(|| instance.member.key.clone()),
                id: instance.member.id.clone(),
                node: family.body.site.clone(),
                module: self.program.modules[instance.module].name.clone(),
                inner_id: evaluator.id_seen_from(outer.id, frame, inner)?,
            });
        }
        enclosing.reverse();
        origins.borrow_mut().instances.insert((section, id.clone()), enclosing);
        Ok(())
    }

    pub(super) fn record_member(
        &self,
        frame: FrameId,
        family: &Family<'t>,
        plan: &Plan<'t>,
        member: &Member<'t>,
    ) -> Result<'t, ()> {
        let Some(origins) = &self.origins else { return Ok(()) };
        let membership = Membership {
            family: family.name.into(),
            key: member.key.clone(),
            has_own_id: family.has_own_ids(),
            items: self.evaluator.describe_items(member.scope.iter()),
            made_from: plan.made_from.clone(),
        };
        let id = self.evaluator.final_id(frame, &member.id)?;
        origins.borrow_mut().members.insert((family.section, id), membership);
        Ok(())
    }
}

/// `node`, as coming from `site` unless it already says where it is from.
pub(super) fn or_from(site: Site, node: Node) -> Node {
    if node.id() == NodeId::NONE { node.with_id(site.id()) } else { node }
}
