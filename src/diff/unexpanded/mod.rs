//! The parts of a template that could not be expanded, since a value is not known, and whether the edit touches them.
//!
//! A part comes out the same on both sides, for every value, if it is written alike, and so is all that it uses.

mod source;

use std::collections::BTreeSet;

use source::{EditSearch, IndexedSource};

use super::doubts::{Doubt, DoubtRemedy};
use super::findings::FailLevel;
use super::nested::Nesting;
use super::resource::difference::Comparer;
use super::{EvaluatedSide, Side};
use crate::aws::function::LOOP_PREFIX;
use crate::model::Model;
use crate::stack::unseen::{computes_a_name, has_computed_condition};
use crate::syntax::Section;
use crate::tree::node::{Node, Text};
use crate::tree::path::{Path, Step};
use crate::tree::template::Template;
use crate::tree::walk::{last_key, visit_sections};
use crate::tree::wording::Shown;

/// An entry or a family, by its section and its name, or one attribute or property of it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct UnexpandedPart {
    section: Text,
    name: Text,
    inner: Vec<Text>,
    /// It is an instance of a module or a loop, and only may be what holds a part that is left out.
    is_suspect: bool,
}

impl UnexpandedPart {
    fn at(path: &Path) -> Self {
        let mut keys = path.0.iter().map_while(|step| if let Step::Key(key) = step { Some(key.clone()) } else { None });
        let [section, name] = [keys.next(), keys.next()].map(Option::unwrap_or_default);
        Self { section, name, inner: keys.take(2).collect(), is_suspect: false }
    }
}

/// The doubts about parts that the edit touches, and the starts of the IDs that those may have on the new side.
/// `differing` are the parameters that the sides set differently.
pub(super) fn doubts(
    sides: [Side; 2],
    evaluated: [&EvaluatedSide; 2],
    differing: &BTreeSet<Text>,
    comparer: &Comparer,
    nesting: &mut Nesting,
) -> (Vec<Doubt>, BTreeSet<Text>) {
    let lacking = &evaluated[0].expanded.lacking | &evaluated[1].expanded.lacking;
    let (mut doubts, mut hidden_ids) = (Vec::<Doubt>::new(), BTreeSet::new());
    // The macro's parts are looked for in the source, and those of `AWS::LanguageExtensions` in what it is given.
    let of_macro = (evaluated.map(left_by_the_macro), sides.map(|side| side.template.clone()));
    let computed = evaluated.map(|side| Template::assembled(side.computed.computed.clone()));
    for (parts, templates) in [of_macro, (evaluated.map(left_by_the_extensions), computed)] {
        let is_affordable = || templates.iter().all(|template| comparer.budget.charge_tree(&template.root).is_ok());
        if parts.iter().all(BTreeSet::is_empty) || !is_affordable() {
            continue;
        }
        let models = templates.each_ref().map(Model::of);
        let sources = [0, 1].map(|side| IndexedSource::new(&models[side], &sides[side].inputs.macro_name));
        let [old, new] = [0, 1].map(|side| sources[side].outermost(&parts[side]));
        let changed_stacks = &nesting.with_changed_files(&models[1].template.root);
        let edits_a_store = comparer.new.stored.ids().any(|id| comparer.edits_stored_value(id));
        for part in old.union(&new) {
            let mut search = EditSearch {
                differing,
                comparer,
                changed_stacks,
                edits_a_store,
                parameters: BTreeSet::new(),
                is_touched: false,
            };
            let written = sources.each_ref().map(|source| source.nodes(part));
            search.is_touched = written[0] != written[1]
                || written[0].is_empty()
                || sources[1].entry(part).is_some_and(|entry| changed_stacks.contains(&entry.id()));
            search.follow(&written[0], [&sources[0], &sources[1]]);
            search.follow(&written[1], [&sources[1], &sources[0]]);
            let name = if part.name.is_empty() { &part.section } else { &part.name };
            let is_shaped = !part.is_suspect || !search.parameters.is_disjoint(&lacking);
            if !search.is_touched || !is_shaped || doubts.last().is_some_and(|last| last.name.as_ref() == Some(name)) {
                continue;
            }
            if new.contains(part) && part.section == "Resources" && part.inner.is_empty() {
                let names_freely =
                    name.starts_with(LOOP_PREFIX) || written[1].first().is_none_or(|entry| gives_own_ids(entry));
                hidden_ids.insert(if names_freely { Text::new() } else { name.clone() });
            }
            let is_only_new = !old.contains(part) && written[0].is_empty() && !written[1].is_empty();
            search.parameters.retain(|name| lacking.contains(name) || differing.contains(name));
            doubts.push(Doubt {
                level: if is_only_new && part.section != "Conditions" {
                    FailLevel::Change
                } else {
                    FailLevel::Stateful
                },
                ..doubt(name, search.parameters, &lacking)
            });
        }
    }
    (doubts, hidden_ids)
}

fn gives_own_ids(entry: &Node) -> bool {
    entry.get("LogicalIds").is_some()
        || entry.get("MapOptions").is_some_and(|options| options.get("LogicalId").is_some())
}

fn doubt(name: &Text, parameters: BTreeSet<Text>, lacking: &BTreeSet<Text>) -> Doubt {
    let shaping = Vec::from_iter(parameters.intersection(lacking).map(|name| format!("`{}`", Shown(name))));
    let (what, remedy) = match shaping.len() {
        0 => ("a value that is known only at deployment".into(), DoubtRemedy::CompareProcessed),
        _ => (format!("the value of {}", shaping.join(" and ")), DoubtRemedy::GiveParameters),
    };
    let cause = format!("the edit touches `{}`, which is shaped by {what}", Shown(name));
    Doubt { parameters, ..Doubt::new(cause, remedy).named(name) }
}

fn left_by_the_macro(side: &EvaluatedSide) -> BTreeSet<UnexpandedPart> {
    let expansion = &side.expanded.expansion;
    let spoiled = &expansion.origins.spoiled;
    let families = spoiled.families.iter().map(|(section, name)| Path::of_keys([section.name(), name]));
    let parts = spoiled.paths.iter().map(UnexpandedPart::at).map(|part| {
        let Some(section) = Section::named(&part.section) else { return part };
        match (expansion.instances(section, &part.name).first(), expansion.member(section, &part.name)) {
            (Some(instance), _) => UnexpandedPart::at(&Path::of_keys(["Resources", &instance.name])),
            (_, Some(member)) => UnexpandedPart { name: member.family.clone(), ..part },
            _ => part,
        }
    });
    parts.chain(families.map(|path| UnexpandedPart::at(&path))).collect()
}

/// The loops that stay, and the names that are computed.
fn left_by_the_extensions(side: &EvaluatedSide) -> BTreeSet<UnexpandedPart> {
    let mut parts = BTreeSet::new();
    visit_sections(&side.computed.computed, &Section::ALL.map(Section::name), |path, node| {
        let is_loop = last_key(path).is_some_and(|key| key.starts_with(LOOP_PREFIX));
        if is_loop || computes_a_name(node) || (path.0.len() == 2 && has_computed_condition(node)) {
            parts.insert(UnexpandedPart::at(path));
        }
    });
    parts
}
