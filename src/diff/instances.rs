//! The instance of a module that each resource of a report is in.

use super::Action;
use super::resource::ResourceChange;
use crate::expand::Expansion;
use crate::syntax::Section;
use crate::tree::node::Text;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ModuleInstance {
    /// The logical ID of each instance on the way to it, the outermost first.
    pub ids: Vec<Text>,
    pub module: Text,
}

/// A resource goes by where it is on the new side, unless it is removed.
pub(super) fn assign(changes: &mut [ResourceChange], [old, new]: [&Expansion; 2]) {
    for change in changes {
        let id = change.rename.as_ref().map_or(&change.id, |rename| &rename.new_id);
        let is_gone = matches!(change.action, Action::Removed | Action::MayBeRemoved) && change.differences.is_empty();
        let around = if is_gone { old } else { new }.instances(Section::Resources, id);
        change.instance = around.last().map(|innermost| ModuleInstance {
            ids: around.iter().map(|instance| instance.id.clone()).collect(),
            module: innermost.module.clone(),
        });
    }
}
