//! Values and runs of list items that recur, as locals.

mod naming;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;
use indexmap::IndexMap;

use super::context::SearchContext;
use super::measure::{hash, size};
use super::site::{SiteKind, ValueSite, sites};
use super::text::edit::TextEdit;
use super::text::{descendants, values};
use super::{Made, Proposal};
use crate::aws::function::Function;
use crate::syntax::Section;
use crate::tree::limits::fold::{MAX_RUN_ITEMS, MIN_LOCAL_SIZE, MIN_SAVING};
use crate::tree::node::{Node, NodeId};

/// One place that has the value.
#[derive(Clone, Copy)]
struct Recurrence<'a, 'd> {
    site: &'a ValueSite<'d>,
    /// Some of the items of the site's list, if not the whole site.
    run: Option<&'d [Node]>,
}

impl<'d> Recurrence<'_, 'd> {
    fn nodes(&self) -> &'d [Node] {
        self.run.unwrap_or(std::slice::from_ref(self.site.node))
    }

    fn ids(&self) -> impl Iterator<Item = NodeId> + use<'d> {
        self.nodes().iter().flat_map(descendants).map(Node::id)
    }

    fn value(&self) -> Node {
        self.run.map_or_else(|| self.site.node.clone(), |run| Node::list(run.iter().cloned()))
    }
}

pub(super) struct NewLocal<'d> {
    name: String,
    /// None if the template has the local already.
    value: Option<Node>,
    /// What each use stands in place of, and whether that is a run of items.
    uses: Vec<(&'d [Node], bool)>,
}

pub(super) fn find<'d>(context: &SearchContext<'d>) -> Vec<NewLocal<'d>> {
    let sites = sites(context);
    let mut recurrences = recurrences(&sites, context);
    let mut queue =
        BinaryHeap::from_iter(recurrences.iter().enumerate().map(|(index, all)| (saving(all), Reverse(index))));
    let (mut found, mut covered, mut taken) =
        (Vec::new(), HashSet::<NodeId>::default(), context.taken_names(Section::Resources));
    while let Some((expected, Reverse(index))) = queue.pop().filter(|(saving, _)| *saving >= MIN_SAVING) {
        let (all, mut own) = (&mut recurrences[index], HashSet::default());
        all.retain(|one| {
            one.ids().all(|id| !covered.contains(&id)) && one.nodes().iter().all(|node| own.insert(node.id()))
        });
        if saving(all) < expected {
            queue.push((saving(all), Reverse(index)));
            continue;
        }
        let existing = all.iter().find(|one| is_local(one)).map(|one| one.site.owner.to_string());
        let value = existing.is_none().then(|| all[0].value());
        let Some(name) =
            existing.or_else(|| naming::names(all, context.draft).into_iter().find(|name| taken.insert(name.into())))
        else {
            continue;
        };
        covered.extend(all.iter().flat_map(Recurrence::ids));
        let uses = all.iter().filter(|one| !is_local(one)).map(|one| (one.nodes(), one.run.is_some()));
        found.push(NewLocal { name, value, uses: uses.collect() });
    }
    found.sort_by_key(|local| local.uses.first().map(|(nodes, _)| nodes[0].id()));
    found
}

fn is_local(one: &Recurrence) -> bool {
    one.site.kind == SiteKind::Local && one.run.is_none()
}

/// For each value that is written more than once, where.
fn recurrences<'a, 'd>(sites: &'a [ValueSite<'d>], context: &SearchContext) -> Vec<Vec<Recurrence<'a, 'd>>> {
    let mut found = IndexMap::<(u64, bool), Vec<Recurrence>>::new();
    for site in sites {
        let is_free = |node: &Node| {
            context.budget.spend(3 * size(node))
                && context.is_movable(node)
                && !context.draft.has_inner_comments(node)
                && !context.uses_outer_variable(node)
        };
        let items = site.node.items().unwrap_or_default();
        let hashes = Vec::from_iter(items.iter().map(content_hash));
        // For a list of one, the item is the better local. As an item of a list, a local that is a list would be spliced.
        let is_own_value = items.is_empty() || (items.len() > 1 && site.kind != SiteKind::Item);
        if is_own_value && size(site.node) >= MIN_LOCAL_SIZE && is_free(site.node) {
            let content = if items.is_empty() { content_hash(site.node) } else { hash(&hashes[..]) };
            found.entry((content, site.kind == SiteKind::Collection)).or_default().push(Recurrence { site, run: None });
        }
        // A part of a list of names, such as a policy's actions, would mean nothing by itself.
        let is_record = |item: &Node| {
            let is_function = item.as_function().is_some() && Function::If.argument_in(item).is_none();
            item.fields().is_some() && !is_function && site.kind != SiteKind::Collection
        };
        let can_run = Vec::from_iter(
            items.iter().map(|item| is_record(item) && is_free(item) && context.draft.is_bare_item(item)),
        );
        for start in (0..items.len()).filter(|start| can_run[*start] && context.budget.spend(MAX_RUN_ITEMS.pow(2))) {
            let longest = can_run[start..].iter().take(MAX_RUN_ITEMS).take_while(|can| **can).count();
            for run in (2..=longest).filter(|length| *length < items.len()).map(|length| start..start + length) {
                found
                    .entry((hash(&hashes[run.clone()]), false))
                    .or_default()
                    .push(Recurrence { site, run: Some(&items[run]) });
            }
        }
    }
    found.into_values().filter(|all| all.len() > 1).collect()
}

/// The same for two objects that differ only in the order of their keys.
fn content_hash(node: &Node) -> u64 {
    match node {
        Node::Object(fields, _) => fields.iter().fold(1, |sum, (key, value)| sum ^ hash((key, content_hash(value)))),
        Node::List(..) => hash(&Vec::from_iter(values(node).map(content_hash))[..]),
        scalar => hash((scalar.text(), scalar.as_str().is_some())),
    }
}

fn saving(all: &[Recurrence]) -> usize {
    let each = all.first().map_or(0, |one| one.nodes().iter().map(size).sum::<usize>());
    let uses = all.iter().filter(|one| !is_local(one)).count();
    let definition = if uses < all.len() { 0 } else { 1 + each };
    (uses * each).saturating_sub(uses * 2 + definition)
}

impl Proposal for NewLocal<'_> {
    fn edits(locals: &[&Self], context: &SearchContext) -> Option<Vec<TextEdit>> {
        let (draft, mut edits) = (context.draft, Vec::new());
        for local in locals {
            let reference = Function::Ref.node([Node::string(&local.name)]);
            for (nodes, is_run) in &local.uses {
                let ends = [nodes.first()?, nodes.last()?];
                if *is_run {
                    edits.push(draft.replace(ends, &[draft.printer(ends[0]).value(&reference).into_item()])?);
                } else {
                    draft.patch(ends[0], &reference, &mut edits)?;
                }
            }
        }
        let new = Vec::from_iter(locals.iter().filter_map(|local| Some((local.name.as_str(), local.value.as_ref()?))));
        if !new.is_empty() {
            edits.push(draft.add_locals(&new)?);
        }
        Some(edits)
    }

    fn made(&self) -> Vec<Made> {
        vec![Made::Local(self.name.clone())]
    }
}
