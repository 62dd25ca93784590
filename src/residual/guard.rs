use std::ops::Deref;
use std::rc::Rc;

use crate::tree::node::Text;

/// A named condition, and the value that it must have for something to exist.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Guard {
    pub condition: Text,
    pub holds: bool,
}

impl Guard {
    /// Stands for a condition of a module that its arguments make false. What it guards is left out.
    pub(crate) const NEVER: Self = Self { condition: Text::inline("\0never"), holds: true };

    pub(crate) fn is_never(&self) -> bool {
        self.condition == Self::NEVER.condition
    }
}

/// Guards that must all be met, outermost first.
#[derive(Clone, Default)]
pub(crate) struct Guards(Option<Rc<[Guard]>>);

impl Guards {
    pub(crate) fn are_never_met(&self) -> bool {
        self.iter().any(Guard::is_never)
    }

    pub(crate) fn and(&self, more: &[Guard]) -> Self {
        if more.is_empty() {
            return self.clone();
        }
        let new = more.iter().filter(|guard| !self.contains(guard));
        Self(Some(self.iter().chain(new).cloned().collect()))
    }
}

impl Deref for Guards {
    type Target = [Guard];

    fn deref(&self) -> &[Guard] {
        self.0.as_deref().unwrap_or_default()
    }
}
