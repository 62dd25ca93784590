//! How much there is to read in a value, and how much work `fold` has done.

use std::cell::Cell;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::aws::function::Function;
use crate::aws::tokens::{Token, tokens};
use crate::text::write::json;
use crate::tree::limits::fold::{MAX_FOLD_STEPS, MAX_INLINE_BYTES, MIN_SAVING};
use crate::tree::node::Node;

/// The count of keys and scalars, which no layout changes. Each hole of a `Fn::Sub` counts as the `Ref` that it is.
pub(super) fn size(node: &Node) -> usize {
    match (Function::called_by(node), node) {
        (Some((Function::Ref | Function::GetAtt, _)), _) => 2,
        (Some((Function::Sub, Node::String(text, _))), _) => {
            match tokens(text).map(|token| if matches!(token, Token::Hole(_)) { 2 } else { 1 }).sum() {
                2 => 2,
                parts => 1 + parts,
            }
        }
        (_, Node::List(items, _)) => items.iter().map(size).sum(),
        (_, Node::Object(fields, _)) => fields.iter().map(|(_, value)| 1 + size(value)).sum(),
        _ => 1,
    }
}

/// The lines that an entry with this value takes in ordinary YAML, so that JSON is judged as YAML is.
pub(super) fn lines(node: &Node) -> usize {
    match node {
        Node::Object(..) if node.as_function().is_some() && json::compact_len(node) <= MAX_INLINE_BYTES => 1,
        Node::Object(fields, _) => 1 + fields.iter().map(|(_, value)| lines(value)).sum::<usize>(),
        Node::List(items, _) => 1 + items.iter().map(|item| (lines(item) - 1).max(1)).sum::<usize>(),
        _ => 1,
    }
}

/// The size and the lines of some entries.
#[derive(Clone, Copy)]
pub(super) struct ReadingCost {
    pub size: usize,
    pub lines: usize,
}

impl ReadingCost {
    pub fn of<'n>(values: impl Iterator<Item = &'n Node> + Clone) -> Self {
        Self { size: values.clone().map(size).sum(), lines: values.map(lines).sum() }
    }

    /// The size saved by `folded`, if that is a quarter smaller in one measure, and no larger in the other.
    pub fn saving(self, folded: Self) -> Option<usize> {
        let is_quarter_less = |before: usize, after: usize| 4 * after <= 3 * before;
        let helps = is_quarter_less(self.size, folded.size) || is_quarter_less(self.lines, folded.lines);
        self.size.checked_sub(folded.size).filter(|saving| helps && *saving >= MIN_SAVING && folded.lines <= self.lines)
    }
}

/// Once it is spent it stays spent, and the whole run is refused. So a search may just stop.
#[derive(Default)]
pub(super) struct FoldBudget(Cell<usize>);

impl FoldBudget {
    pub fn spend(&self, steps: usize) -> bool {
        self.0.set(self.0.get().saturating_add(steps));
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.0.get() > MAX_FOLD_STEPS
    }
}

/// The same in every run, so that the same template always folds alike.
pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
