//! The values and runs of list items that are written more than once, and which of them are worth a name.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use crate::aws::function::Function;
use crate::fold::context::SearchContext;
use crate::fold::measure::{hash, size};
use crate::fold::site::{SiteKind, ValueSite};
use crate::fold::text::edit::TextEdit;
use crate::fold::text::{Draft, descendants, values};
use crate::tree::limits::fold::{MAX_RUN_ITEMS, MIN_LOCAL_SIZE, MIN_SAVING};
use crate::tree::node::{Node, NodeId};

/// The size of a `Ref`.
const USE_SIZE: usize = 2;

/// A value, or some items of a list, that a local could stand for.
#[derive(Clone, Copy)]
pub(in crate::fold) struct WrittenValue<'d> {
    pub nodes: &'d [Node],
    is_run: bool,
    is_properties: bool,
}

impl WrittenValue<'_> {
    pub fn value(&self) -> Node {
        if self.is_run { Node::list(self.nodes.iter().cloned()) } else { self.nodes[0].clone() }
    }

    /// How much smaller its file gets with a `Ref` in its place.
    pub fn saving(&self) -> usize {
        self.nodes.iter().map(size).sum::<usize>().saturating_sub(USE_SIZE)
    }

    pub fn replace(&self, reference: &Node, draft: &Draft, edits: &mut Vec<TextEdit>) -> Option<()> {
        let ends = [self.nodes.first()?, self.nodes.last()?];
        // `sam build` and `sam package` crash on `Properties: !Ref x`.
        if self.is_properties {
            return draft.patch(ends[0], &Node::call("Fn::Merge", Node::list([reference.clone()])), edits);
        }
        if !self.is_run {
            return draft.patch(ends[0], reference, edits);
        }
        edits.push(draft.replace(ends, &[draft.printer(ends[0]).value(reference).into_item()])?);
        Some(())
    }
}

/// One place that has a value.
#[derive(Clone, Copy)]
pub(in crate::fold) struct Recurrence<'a, 'd> {
    /// Which of the files that are searched together has it.
    pub file: usize,
    pub site: &'a ValueSite<'d>,
    pub written: WrittenValue<'d>,
    /// It is a local that the other places can use, and so stays as it is.
    pub is_definition: bool,
    content: u64,
}

impl<'d> Recurrence<'_, 'd> {
    /// The name of the local whose whole value this is.
    pub fn local(&self) -> Option<&'d str> {
        (self.site.kind == SiteKind::Local && !self.written.is_run).then_some(self.site.owner)
    }

    fn ids(&self) -> impl Iterator<Item = (usize, NodeId)> + use<'d> {
        let file = self.file;
        self.written.nodes.iter().flat_map(descendants).map(move |node| (file, node.id()))
    }
}

/// A name for a value, and the places that are to use it.
pub(in crate::fold) struct ChosenLocal<'a, 'd> {
    pub name: String,
    /// None if there is such a local already.
    pub value: Option<Node>,
    pub uses: Vec<Recurrence<'a, 'd>>,
}

/// Each place in one file whose value could be written somewhere else. With `offers_locals`, other places may use the
/// file's locals.
pub(in crate::fold) fn places<'a, 'd>(
    file: usize,
    sites: &'a [ValueSite<'d>],
    offers_locals: bool,
    context: &SearchContext,
) -> Vec<Recurrence<'a, 'd>> {
    let is_free = |node: &Node| {
        context.budget.spend(3 * size(node))
            && context.is_movable(node)
            && !context.draft.has_inner_comments(node)
            && !context.uses_outer_variable(node)
    };
    let mut found = Vec::new();
    for site in sites {
        let items = site.node.items().unwrap_or_default();
        let hashes = Vec::from_iter(items.iter().map(content_hash));
        let is_definition = offers_locals && site.kind == SiteKind::Local;
        // For a list of one, the item is the better local. As an item of a list, a local that is a list would be spliced.
        let is_own_value = items.is_empty() || (items.len() > 1 && site.kind != SiteKind::Item);
        if is_own_value && size(site.node) >= MIN_LOCAL_SIZE && (is_definition || is_free(site.node)) {
            let content = if items.is_empty() { content_hash(site.node) } else { hash(&hashes[..]) };
            let written = WrittenValue {
                nodes: std::slice::from_ref(site.node),
                is_run: false,
                is_properties: site.kind == SiteKind::Properties,
            };
            found.push(Recurrence { file, site, written, is_definition, content });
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
                let (content, written) = (
                    hash(&hashes[run.clone()]),
                    WrittenValue { nodes: &items[run], is_run: true, is_properties: false },
                );
                found.push(Recurrence { file, site, written, is_definition: false, content });
            }
        }
    }
    found
}

/// Takes the value that saves most, then the best of those that it does not overlap, and so on. Each function is given
/// the places that have one value: `is_wanted` says whether to consider it, and `name` names it if no local does.
pub(in crate::fold) fn choose<'a, 'd>(
    places: &[Recurrence<'a, 'd>],
    is_wanted: impl Fn(&[Recurrence]) -> bool,
    mut name: impl FnMut(&[Recurrence]) -> Option<String>,
) -> Vec<ChosenLocal<'a, 'd>> {
    let mut by_value = by_value(places);
    let merit = |all: &[Recurrence]| if is_wanted(all) { saving(all) } else { 0 };
    let mut queue =
        BinaryHeap::from_iter(by_value.values().enumerate().map(|(index, all)| (merit(all), Reverse(index))));
    let (mut chosen, mut covered) = (Vec::new(), HashSet::default());
    while let Some((expected, Reverse(index))) = queue.pop().filter(|(saving, _)| *saving >= MIN_SAVING) {
        let (all, mut own) = (&mut by_value[index], HashSet::default());
        all.retain(|one| {
            one.ids().all(|id| !covered.contains(&id))
                && one.written.nodes.iter().all(|node| own.insert((one.file, node.id())))
        });
        if merit(all) < expected {
            queue.push((merit(all), Reverse(index)));
            continue;
        }
        let existing = all.iter().find(|one| one.is_definition).map(|one| one.site.owner.to_string());
        let value = existing.is_none().then(|| all[0].written.value());
        let Some(name) = existing.or_else(|| name(all)) else { continue };
        covered.extend(all.iter().flat_map(Recurrence::ids));
        chosen.push(ChosenLocal { name, value, uses: all.iter().filter(|one| !one.is_definition).copied().collect() });
    }
    chosen.sort_by_key(|local| local.uses.first().map(|first| (first.file, first.written.nodes[0].id())));
    chosen
}

/// The most that each file could save, with a local for each of its outermost values that is wanted.
pub(in crate::fold) fn most_saved(
    places: &[Recurrence],
    is_wanted: impl Fn(&[Recurrence]) -> bool,
) -> HashMap<usize, usize> {
    let wanted = by_value(places).into_values().filter(|all| is_wanted(all) && saving(all) >= MIN_SAVING);
    let mut places = Vec::from_iter(wanted.flatten());
    places.sort_by_cached_key(|place| Reverse(place.written.saving()));
    let (mut saved, mut covered) = (HashMap::default(), HashSet::default());
    for place in places {
        if place.ids().all(|id| !covered.contains(&id)) {
            covered.extend(place.ids());
            *saved.entry(place.file).or_default() += place.written.saving();
        }
    }
    saved
}

fn by_value<'a, 'd>(places: &[Recurrence<'a, 'd>]) -> IndexMap<(u64, bool), Vec<Recurrence<'a, 'd>>> {
    let mut found = IndexMap::<_, Vec<_>>::new();
    for place in places {
        found.entry((place.content, place.site.kind == SiteKind::Collection)).or_default().push(*place);
    }
    found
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
    let each = all.first().map_or(0, |one| one.written.saving());
    let uses = all.iter().filter(|one| !one.is_definition).count();
    let definition = if uses < all.len() { 0 } else { 1 + USE_SIZE + each };
    (uses * each).saturating_sub(definition)
}
