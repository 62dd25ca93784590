//! Where modules are written, which the loader needs to know even of a template that cannot be expanded.

use crate::tree::node::Node;
use crate::tree::path::{Path, Step};
use crate::tree::walk::{below, fields_at};

pub(crate) const MODULES: &str = "Modules";

/// Whether the steps lead from the template to a module, perhaps through others.
pub(super) fn is_module(steps: &[Step]) -> bool {
    !steps.is_empty() && steps.chunks(2).all(|pair| matches!(pair, [Step::Key(key), Step::Key(_)] if key == MODULES))
}

/// The template, and then each of its modules at any depth, with their places.
pub(super) fn templates_in(root: &Node) -> Vec<(Path, &Node)> {
    let (mut found, mut next) = (vec![(Path::default(), root)], 0);
    while let Some((place, template)) = found.get(next).cloned() {
        let section = below(&place, MODULES);
        found.extend(fields_at(template, MODULES).iter().map(|(name, module)| (below(&section, name), module)));
        next += 1;
    }
    found
}
