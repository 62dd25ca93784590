//! Bare digits with a leading 0. The CLI reads them as text, but AWS reads the file before the macro does.

use foldhash::HashSet;

use crate::check::walk::{is_computed, last_key};
use crate::model::Model;
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::MAX_FAULTS;
use crate::tree::node::Node;
use crate::tree::path::{Path, Step};

const ACCOUNT_ID_DIGITS: usize = 12;

/// Warns of an account ID anywhere, and of other digits in our syntax or in the declaration of a `fixed` parameter.
pub(super) fn bare_digits(model: &Model, fixed: &HashSet<&str>) -> Vec<Diagnostic> {
    let mut search = DigitSearch { model, fixed, found: Vec::new() };
    search.look_in(&model.template.root, &mut Path::default(), false, false);
    search.found
}

struct DigitSearch<'s> {
    model: &'s Model,
    fixed: &'s HashSet<&'s str>,
    found: Vec<Diagnostic>,
}

impl DigitSearch<'_> {
    fn look_in(&mut self, node: &Node, path: &mut Path, is_ours: bool, is_in_call: bool) {
        // Only the outermost function is asked, since its answer covers those inside it.
        let is_ours = is_ours || (!is_in_call && is_computed(&self.model.bindings, node));
        let key = last_key(path).filter(|key| self.model.template.zero_padded_keys.contains(*key));
        let value = node.as_str().filter(|_| matches!(node, Node::ZeroPadded(..)));
        for (digits, focus) in [(key, Focus::Key), (value, Focus::Value)] {
            let matters = digits.is_some_and(|digits| is_ours || digits.len() == ACCOUNT_ID_DIGITS);
            if matters && self.found.len() < MAX_FAULTS {
                // The digits are not repeated: they may be a secret's `Default`.
                let cause = "these bare digits start with 0, so AWS may read them as a number, even an octal one";
                let warning = Diagnostic::new(Code::MAY_BE_OCTAL, cause).help("quote them, so that they stay text");
                self.found.push(warning.at(path.clone()).focused(focus));
            }
        }
        let map = self.model.bindings.maps.get(&node.id());
        for (step, child) in node.children() {
            let mut planning = map.into_iter().flat_map(|map| map.options.iter().chain([&map.variables]));
            let is_ours = is_ours || planning.any(|own| own.id() == child.id()) || self.is_read_by_macro(path, &step);
            path.0.push(step);
            self.look_in(child, path, is_ours, is_in_call || node.as_function().is_some());
            path.0.pop();
        }
    }

    fn is_read_by_macro(&self, parent: &Path, step: &Step) -> bool {
        let Step::Key(key) = step else { return false };
        match parent.0.as_slice() {
            [] => key == "Locals",
            [Step::Key(section)] => section == "Parameters" && self.fixed.contains(key.as_str()),
            _ => false,
        }
    }
}
