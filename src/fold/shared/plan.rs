//! Which values go to the shared file in one round, and under which names.
//!
//! Files are numbered in the order of the templates, and the shared file is the last.

use foldhash::HashSet;

use super::file::{SECTIONS, SharedFile};
use super::inclusion::{Inclusion, SharedUse};
use crate::aws::function::Function;
use crate::fold::context::SearchContext;
use crate::fold::locals::naming;
use crate::fold::locals::recurrence::{self, ChosenLocal, Recurrence, WrittenValue};
use crate::fold::site::ValueSite;
use crate::fold::text::{Draft, descendants};
use crate::syntax::Section;
use crate::syntax::bindings::{DeclarationKind, UseTarget};
use crate::tree::limits::fold::MIN_SAVING_FOR_INCLUDE;
use crate::tree::node::{Node, Text};

pub(super) struct SharingPlan<'a> {
    shared: &'a SharedFile,
    contexts: &'a [SearchContext<'a>],
    inclusions: &'a [Inclusion],
    /// For each file, the names that a new local may not have.
    taken: Vec<HashSet<Text>>,
    /// The places that have not been ruled out.
    places: Vec<Recurrence<'a, 'a>>,
    chosen: Vec<ChosenLocal<'a, 'a>>,
}

impl<'a> SharingPlan<'a> {
    pub fn new(
        shared: &'a SharedFile,
        contexts: &'a [SearchContext<'a>],
        sites: &'a [Vec<ValueSite<'a>>],
        inclusions: &'a [Inclusion],
    ) -> Self {
        let shared_names = HashSet::from_iter(shared.locals().iter().map(|(name, _)| name));
        let mut places = Vec::new();
        for (file, (context, sites)) in contexts.iter().zip(sites).enumerate() {
            let is_portable = |node| is_portable(node, &shared_names, context);
            let is_shared_file = file == inclusions.len();
            places.extend(recurrence::places(file, sites, is_shared_file, context).into_iter().filter(|place| {
                let is_old = is_shared_file && shared.old_names.contains(place.site.owner);
                place.is_definition || (!is_old && place.written.nodes.iter().all(is_portable))
            }));
        }
        let taken = contexts.iter().map(|context| context.taken_names(Section::Resources)).collect();
        Self { shared, contexts, inclusions, taken, places, chosen: Vec::new() }
    }

    /// Chooses among the places that are left, and gives the shared file as it would be. None if nothing is worth it.
    pub fn choose(&mut self) -> Option<Draft> {
        let shared_file = self.inclusions.len();
        let is_shared = |all: &[Recurrence]| all.iter().any(|one| one.file != all[0].file || one.file == shared_file);
        // Without a template that would save too little, another may too.
        loop {
            let (saved, count) = (recurrence::most_saved(&self.places, is_shared), self.places.len());
            self.places.retain(|Recurrence { file, .. }| {
                self.inclusions.get(*file).is_none_or(|inclusion| inclusion.is_written)
                    || saved.get(file).is_some_and(|saved| *saved >= MIN_SAVING_FOR_INCLUDE)
            });
            if self.places.len() == count {
                break;
            }
        }
        let mut named = HashSet::from_iter(SECTIONS.map(String::from));
        let name = |all: &[Recurrence]| {
            let own = all.iter().filter_map(Recurrence::local);
            let new = naming::names(all, self.contexts[all[0].file].draft);
            let mut names = own.clone().map(String::from).chain(new).chain(own.map(|own| format!("Shared{own}")));
            names.find(|name| self.is_free(name, all) && named.insert(name.clone()))
        };
        self.chosen = recurrence::choose(&self.places, is_shared, name);
        self.shared_draft().filter(|_| !self.chosen.is_empty())
    }

    /// A template that has the name may be giving up its own local of that name and value.
    fn is_free(&self, name: &str, all: &[Recurrence]) -> bool {
        let gives_it_up = |file: usize| {
            all.iter().any(|one| one.file == file && one.local() == Some(name))
                && self.inclusions.get(file).is_some_and(|its| its.takes_over(name, self.contexts[file].draft))
        };
        self.taken.iter().enumerate().all(|(file, taken)| !taken.contains(name) || gives_it_up(file))
    }

    fn shared_draft(&self) -> Option<Draft> {
        let (draft, mut edits) = (self.shared.draft(), Vec::new());
        for (name, places) in self.places_in(self.inclusions.len()) {
            let reference = Function::Ref.node([Node::string(name)]);
            places.iter().try_for_each(|place| place.replace(&reference, draft, &mut edits))?;
        }
        let new = Vec::from_iter(self.chosen.iter().filter_map(|local| Some((&*local.name, local.value.as_ref()?))));
        if !new.is_empty() {
            edits.push(self.shared.add(&new)?);
        }
        Draft::read_locals(draft.edited(edits)).ok()
    }

    /// Each chosen local that a file uses, and where.
    fn places_in(&self, file: usize) -> impl Iterator<Item = (&str, Vec<WrittenValue<'a>>)> {
        self.chosen.iter().filter_map(move |local| {
            let places = Vec::from_iter(local.uses.iter().filter(|one| one.file == file).map(|one| one.written));
            (!places.is_empty()).then_some((&*local.name, places))
        })
    }

    pub fn uses_in(&self, template: usize) -> Vec<SharedUse<'_>> {
        let inclusion = &self.inclusions[template];
        self.places_in(template).map(|(name, places)| SharedUse { name, places, inclusion }).collect()
    }

    /// Takes the chosen uses that fit out of every later choice. Whether there were any.
    pub fn rule_out(&mut self, fits: impl Fn(usize, &str) -> bool) -> bool {
        let key = |one: &Recurrence| (one.file, one.written.nodes[0].id(), one.written.nodes.len());
        let uses = self.chosen.iter().flat_map(|local| local.uses.iter().filter(|one| fits(one.file, &local.name)));
        let ruled_out = HashSet::from_iter(uses.map(key));
        self.places.retain(|place| !ruled_out.contains(&key(place)));
        !ruled_out.is_empty()
    }
}

/// Whether the value means the same in the shared file, and does no harm to a template that has no use for it.
fn is_portable(node: &Node, shared_names: &HashSet<&Text>, context: &SearchContext) -> bool {
    context.our_names_in(node).all(|our| our.kind == DeclarationKind::Local && shared_names.contains(&our.name))
        // The macro checks a computed name even in a local that is not used.
        && !context.draft.uses_in(node).any(|used| matches!(used.target, UseTarget::Computed { .. }))
        // Bare digits with a leading 0, which AWS may read as octal, would be written as text.
        && !descendants(node).any(|inner| matches!(inner, Node::ZeroPadded(..)))
}
