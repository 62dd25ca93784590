//! One template, understood: what each name means, and what it expands to with given inputs, as far as that goes.
//!
//! The core decides all of this while it parses and expands. The tools ask here, and do not work it out again.

#[cfg(test)]
mod tests;

use foldhash::HashSet;

use crate::aws::inputs::Inputs;
pub(crate) use crate::eval::trace::Hint;
pub(crate) use crate::eval::watch::{Sightings, Watch};
pub(crate) use crate::expand::ExpansionOutcome;
use crate::expand::{self, Expansion, Wanted};
use crate::syntax::{Bindings, FAMILY_PREFIX, Section};
use crate::tree::diagnostic::{FurtherPlace, Input};
use crate::tree::lineage::Lineage;
use crate::tree::node::{Node, NodeId};
use crate::tree::path::{Path, Step, paths_of};
use crate::tree::template::Template;
use crate::tree::walk::fields_at;
use crate::tree::wording::Shown;

pub(crate) struct Model {
    /// The IDs in the bindings and in origins are those of its nodes.
    pub template: Template,
    pub bindings: Bindings,
}

impl Model {
    pub(crate) fn of(template: &Template) -> Self {
        let template = template.with_unique_ids();
        Self { bindings: expand::bindings(&template), template }
    }

    /// Whether the template declares the macro, or has anything that only the macro can read.
    pub(crate) fn uses_language(&self, macro_name: &str) -> bool {
        self.bindings.uses_language(&self.template.root, macro_name)
    }

    /// Expands whatever no fault spoils. Each diagnostic says which inputs caused it.
    pub(crate) fn expand(&self, inputs: &Inputs) -> ExpansionOutcome {
        expand::run(&self.template, inputs, Wanted::EvenIfPartial).without_pin()
    }

    /// Expands as `expand` does, and gives the values that one node took, and where each name led.
    pub(crate) fn watch(&self, inputs: &Inputs, watch: &Watch) -> Sightings {
        expand::watch(&self.template, inputs, watch)
    }
}

/// What an expansion with origins knows of its inputs and its faults.
impl Expansion {
    /// The inputs that went into the value at `path` of the output: into a text or a function, the length of a list, or
    /// the keys of an object. One that only chose among written values is not among them.
    pub(crate) fn made_from(&self, path: &Path) -> Lineage {
        self.origins.made_from(&self.template.root, path)
    }

    /// The inputs that may change anything in what the entry with this key or name makes, or whether it makes anything.
    pub(crate) fn fixed_by_entry(&self, section: Section, key: &str) -> Lineage {
        let under = |key: &str| self.origins.fixed_by_entry.get(&(section, key.into()));
        under(key).or_else(|| under(&format!("{FAMILY_PREFIX}{key}"))).cloned().unwrap_or_default()
    }

    /// The source nodes that show in the output, and so the families and branches that these inputs reach.
    pub(crate) fn sources(&self) -> HashSet<NodeId> {
        let mut sources = HashSet::default();
        self.origins.add_sources(&self.template.root, &mut sources);
        // An instance shows through what its module makes.
        sources.extend(self.instance_nodes());
        sources
    }

    /// The instance, as it is written, of each entry that is in one.
    fn instance_nodes(&self) -> impl Iterator<Item = NodeId> {
        let entries = Section::ALL.into_iter().flat_map(|section| {
            fields_at(&self.template.root, section.name()).iter().map(move |(id, _)| (section, id))
        });
        entries.flat_map(|(section, id)| self.instances(section, id)).map(|instance| instance.node.id())
    }

    /// Gives for a path of the output the instances that it is in, innermost first, each with its place in `source`.
    pub(crate) fn instance_places(&self, source: &Node) -> impl Fn(&Path) -> Vec<FurtherPlace> {
        let paths = paths_of(source, self.instance_nodes());
        move |path| {
            let [Step::Key(section), Step::Key(id), ..] = path.0.as_slice() else { return Vec::new() };
            let instances = Section::named(section).into_iter().flat_map(|section| self.instances(section, id));
            let places = instances.rev().filter_map(|instance| {
                let label = format!("in the instance `{}`", Shown(&instance.id));
                Some(FurtherPlace { path: paths.get(&instance.node.id())?.clone(), label })
            });
            places.collect()
        }
    }

    /// What the template shows of the values that `input` is meant to have, in the order in which it was met.
    pub(crate) fn hints(&self, input: &Input) -> impl Iterator<Item = &Hint> {
        self.hints.iter().filter(move |(own, _)| own == input).map(|(_, hint)| hint)
    }
}
