//! The one budget of a comparison.

use std::cell::Cell;

use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::diff::{
    BYTES_PER_TERM, MAX_COMPARISON_STEPS, MAX_OPTIONAL_STEPS, STEPS_PER_CORE_NODE, STEPS_PER_CORE_STEP, STEPS_PER_TERM,
};
use crate::tree::node::Node;

/// Once it has run out it stays so. Whoever is told that returns at once, with anything, and [`Self::check`] then
/// refuses the whole result. So no function in between has an error to pass on.
#[derive(Default)]
pub(crate) struct ComparisonBudget {
    spent: Cell<usize>,
    /// The part of `spent` that went on optional work.
    spared: Cell<usize>,
}

impl ComparisonBudget {
    /// Charges for work that the answer needs, and says whether to go on.
    #[must_use]
    pub(crate) fn spend(&self, steps: usize) -> bool {
        self.spent.set(self.spent.get().saturating_add(steps));
        self.spent.get() <= MAX_COMPARISON_STEPS
    }

    /// Charges for making values that are kept, and says whether to go on.
    #[must_use]
    pub(crate) fn make(&self, terms: usize) -> bool {
        self.spend(terms.saturating_mul(STEPS_PER_TERM))
    }

    /// Charges for work without which the answer is only more cautious, if there is room for it.
    #[must_use]
    pub(crate) fn spare(&self, steps: usize) -> bool {
        self.spared.set(self.spared.get().saturating_add(steps));
        self.spared.get() <= MAX_OPTIONAL_STEPS && self.spend(steps)
    }

    /// Runs work that the answer can do without, on half of what is left. Nothing if that is not enough.
    pub(crate) fn attempt<T>(&self, work: impl FnOnce(&Self) -> T) -> Option<T> {
        let start = self.spent.get().midpoint(MAX_COMPARISON_STEPS);
        let part = Self { spent: Cell::new(start), spared: self.spared.clone() };
        let result = part.spend(0).then(|| work(&part))?;
        self.spared.set(part.spared.get());
        (self.spend(part.spent.get().min(MAX_COMPARISON_STEPS) - start) && part.spend(0)).then_some(result)
    }

    /// Charges for a template that the core is about to read and copy.
    pub(crate) fn charge_tree(&self, root: &Node) -> Result<(), Diagnostic> {
        fn size(node: &Node) -> usize {
            let items: usize = node.items().unwrap_or_default().iter().map(size).sum();
            let fields: usize = node.fields().unwrap_or_default().iter().map(|(_, field)| 1 + size(field)).sum();
            // A list or an object is an allocation besides.
            node.text().map_or(3, |text| 1 + text.len() / BYTES_PER_TERM) + items + fields
        }
        self.charge(size(root) * STEPS_PER_CORE_NODE)
    }

    /// Charges for a run of the core, which took `steps` of the core's own budget.
    pub(super) fn charge_core(&self, steps: usize) -> Result<(), Diagnostic> {
        self.charge(steps.saturating_mul(STEPS_PER_CORE_STEP))
    }

    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        self.charge(0)
    }

    /// Like [`Self::spend`], where the refusal can be passed on at once.
    pub(crate) fn charge(&self, steps: usize) -> Result<(), Diagnostic> {
        if self.spend(steps) {
            return Ok(());
        }
        let cause = format!(
            "comparing these templates takes too much work: it passes the limit of {} million steps",
            MAX_COMPARISON_STEPS / 1_000_000
        );
        Err(Diagnostic::new(Code::COMPARISON_TOO_LARGE, cause)
            .help("compare the change in smaller steps, or split the stack"))
    }
}
