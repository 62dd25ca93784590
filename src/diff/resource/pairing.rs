//! Which part of an old value goes with which part of a new one.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::stack::budget::ComparisonBudget;
use crate::stack::term::Term;
use crate::stack::{by_key, paired};
use crate::tree::limits::diff::MAX_WEIGHED_PAIRS;
use crate::tree::path::Step;

pub(super) type ChildPairs<'n> = Vec<(Step, [Option<&'n Term>; 2])>;

/// The fields of two objects, side by side.
pub(super) fn fields<'n>(old: &'n Term, new: &'n Term) -> Option<ChildPairs<'n>> {
    let pairs = paired(by_key(old.fields()?), by_key(new.fields()?));
    Some(pairs.into_iter().map(|(key, values)| (Step::Key(key.clone()), values)).collect())
}

/// Two lists whose items are matched by their content, so that an item which comes, goes or is edited is one difference.
pub(super) struct MatchedLists<'n> {
    lists: [&'n [Term]; 2],
    /// For each new item, the index of the old one that it was.
    origins: Vec<Option<usize>>,
    /// For each old item.
    is_matched: Vec<bool>,
}

impl<'n> MatchedLists<'n> {
    pub(super) fn new(old: &'n [Term], new: &'n [Term], budget: &ComparisonBudget) -> Self {
        let mut lists = Self { lists: [old, new], origins: vec![None; new.len()], is_matched: vec![false; old.len()] };
        lists.match_ends();
        lists.match_equal(budget);
        lists.match_alike(budget);
        lists.match_in_place();
        lists
    }

    /// An item goes by its index in the new list, or else in the old.
    pub(super) fn pairs(&self) -> ChildPairs<'n> {
        let ([old, new], [gone, _]) = (self.lists, self.unmatched());
        let gone = gone.into_iter().map(|index| (index, [Some(&old[index]), None]));
        let others = self.origins.iter().zip(new).map(|(origin, item)| [origin.map(|index| &old[index]), Some(item)]);
        gone.chain(others.enumerate()).map(|(index, values)| (Step::Index(index), values)).collect()
    }

    pub(super) fn is_reordered(&self) -> bool {
        !self.origins.iter().flatten().is_sorted()
    }

    fn join(&mut self, old: usize, new: usize) {
        if self.is_matched.get(old) == Some(&false) && self.origins[new].is_none() {
            (self.is_matched[old], self.origins[new]) = (true, Some(old));
        }
    }

    fn unmatched(&self) -> [Vec<usize>; 2] {
        let old = (0..self.is_matched.len()).filter(|index| !self.is_matched[*index]);
        [old.collect(), (0..self.origins.len()).filter(|index| self.origins[*index].is_none()).collect()]
    }

    /// This comes first, so that an item which is repeated keeps its place.
    fn match_ends(&mut self) {
        let [old, new] = self.lists;
        let is_equal = |(before, after): &(usize, usize)| old[*before] == new[*after];
        let start = (0..old.len()).zip(0..new.len()).take_while(is_equal).count();
        let end = (start..old.len()).rev().zip((start..new.len()).rev()).take_while(is_equal);
        (0..start).zip(0..).chain(end).for_each(|(before, after)| self.join(before, after));
    }

    fn match_equal(&mut self, budget: &ComparisonBudget) {
        let ([old, new], [gone, come]) = (self.lists, self.unmatched());
        let size =
            || gone.iter().map(|index| &old[*index]).chain(come.iter().map(|index| &new[*index])).map(Term::size);
        if gone.is_empty()
            || come.is_empty()
            || gone.len() + come.len() == 2
            || !budget.spare(2 * size().sum::<usize>())
        {
            return;
        }
        let mut places: HashMap<_, Vec<_>> = HashMap::default();
        gone.into_iter().rev().for_each(|index| places.entry(&old[index]).or_default().push(index));
        for after in come {
            if let Some(before) = places.get_mut(&new[after]).and_then(Vec::pop) {
                self.join(before, after);
            }
        }
    }

    fn match_alike(&mut self, budget: &ComparisonBudget) {
        let ([old, new], [mut gone, come]) = (self.lists, self.unmatched());
        gone.retain(|index| record_in(&old[*index]).is_some());
        let size: usize = come.iter().map(|index| new[*index].size()).sum();
        if gone.len() * come.len() > MAX_WEIGHED_PAIRS || !budget.spare(gone.len() * size) {
            return;
        }
        let pairs = gone.iter().flat_map(|before| come.iter().map(move |after| (*before, *after)));
        let mut weighed = Vec::from_iter(pairs.filter_map(|pair| Some((likeness(&old[pair.0], &new[pair.1])?, pair))));
        weighed.sort_by_key(|(likeness, (before, after))| (Reverse(*likeness), before.abs_diff(*after)));
        weighed.into_iter().for_each(|(_, (before, after))| self.join(before, after));
    }

    /// What stands where something else stood is taken for an edit of it.
    fn match_in_place(&mut self) {
        let mut next = 0;
        for after in 0..self.origins.len() {
            self.join(next, after);
            next = self.origins[after].map_or(next, |before| before + 1);
        }
    }
}

/// An item, or what it is if its condition holds.
fn record_in(item: &Term) -> Option<&Term> {
    match item {
        Term::If(choice) => choice[1..].iter().find_map(record_in),
        _ => item.fields().map(|_| item),
    }
}

/// Nothing unless the two agree in most fields, or in one that names them, such as `Sid` or `PolicyName`.
fn likeness(old: &Term, new: &Term) -> Option<usize> {
    let (old, new) = (record_in(old)?, record_in(new)?.fields()?);
    let shared = Vec::from_iter(new.iter().filter(|(key, field)| old.get(key) == Some(field)));
    let is_named = shared.iter().any(|(key, _)| key.ends_with("Name") || ["Id", "Key", "Sid"].contains(&key.as_str()));
    (is_named || 2 * shared.len() > new.len().max(old.fields()?.len()))
        .then(|| shared.iter().map(|(_, field)| field.size()).sum())
}

/// Two lists whose items are told apart by a field, as tags are by `Key`.
pub(super) struct KeyedLists<'n> {
    /// An item goes by its index in the new list, or else in the old.
    pub pairs: ChildPairs<'n>,
    /// Old and new, in order.
    pub keys: [Vec<&'n Term>; 2],
}

impl<'n> KeyedLists<'n> {
    /// Nothing unless both are lists in which no key comes twice.
    pub(super) fn new(old: &'n Term, new: &'n Term, field: &str) -> Option<Self> {
        let (old, new) = (old.items()?, new.items()?);
        let keys =
            [old, new].map(|items| items.iter().map(|item| key(item, field).unwrap_or(item)).collect::<Vec<_>>());
        let [old_index, new_index]: [HashMap<_, _>; 2] =
            keys.each_ref().map(|keys| keys.iter().copied().zip(0..).collect());
        // A list in which nothing has the field is not of this kind.
        let has_keys = old.iter().chain(new).any(|item| key(item, field).is_some());
        if !has_keys || old_index.len() < old.len() || new_index.len() < new.len() {
            return None;
        }
        let gone = (0..old.len()).filter(|index| !new_index.contains_key(keys[0][*index]));
        let gone = gone.map(|index| (Step::Index(index), [Some(&old[index]), None]));
        let others = new.iter().zip(&keys[1]).enumerate().map(|(index, (item, key))| {
            (Step::Index(index), [old_index.get(key).map(|before: &usize| &old[*before]), Some(item)])
        });
        Some(Self { pairs: gone.chain(others).collect(), keys })
    }
}

fn key<'n>(item: &'n Term, field: &str) -> Option<&'n Term> {
    match item {
        Term::If(choice) => choice[1..].iter().find_map(|branch| key(branch, field)),
        _ => item.get(field),
    }
}
