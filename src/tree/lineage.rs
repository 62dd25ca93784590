//! The inputs that something was made from.

use std::sync::Arc;

use super::diagnostic::Input;

/// Nearly always empty, and then it takes no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lineage(Option<Arc<Vec<Input>>>);

impl Lineage {
    pub(crate) fn of(input: Input) -> Self {
        Self(Some(Arc::new(vec![input])))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Input> {
        self.0.iter().flat_map(|inputs| inputs.iter())
    }

    pub(crate) fn contains(&self, input: &Input) -> bool {
        self.iter().any(|own| own == input)
    }

    pub(crate) fn add_all(&mut self, others: &Self) {
        if self.is_empty() {
            return self.clone_from(others);
        }
        for input in others.iter() {
            if !self.contains(input) {
                Arc::make_mut(self.0.get_or_insert_default()).push(input.clone());
            }
        }
    }
}
