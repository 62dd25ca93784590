//! One template, understood: what each name means, and what it expands to with given inputs, as far as that goes.
//!
//! The core decides all of this while it parses and expands. The tools ask here, and do not work it out again.

#[cfg(test)]
mod tests;

pub(crate) use crate::eval::trace::Hint;
pub(crate) use crate::eval::watch::{Sightings, Watch};
pub(crate) use crate::expand::ExpansionOutcome;

use foldhash::HashSet;

use crate::aws::inputs::Inputs;
use crate::expand::{self, Expansion, Wanted};
use crate::syntax::{Bindings, FAMILY_PREFIX, Section};
use crate::tree::diagnostic::Input;
use crate::tree::lineage::Lineage;
use crate::tree::node::NodeId;
use crate::tree::path::Path;
use crate::tree::template::Template;
use crate::tree::walk::fields_at;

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
        // An instance shows through the resources of its module.
        let ids = fields_at(&self.template.root, Section::Resources.name()).iter().map(|(id, _)| id);
        sources.extend(ids.flat_map(|id| self.instances(Section::Resources, id)).map(|instance| instance.node.id()));
        sources
    }

    /// What the template shows of the values that `input` is meant to have, in the order in which it was met.
    pub(crate) fn hints(&self, input: &Input) -> impl Iterator<Item = &Hint> {
        self.hints.iter().filter(move |(own, _)| own == input).map(|(_, hint)| hint)
    }
}
