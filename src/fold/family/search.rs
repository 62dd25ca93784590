//! Which entries of a section become families.
//!
//! Entries of one type are grouped by each prefix and suffix of their IDs. Each group is tabulated, and is then parted
//! where its members differ, so that an odd one out does not spoil the rest. The best groups are taken first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use foldhash::HashSet;
use indexmap::{IndexMap, IndexSet};

use super::comments::CommentPlan;
use super::keys::{KeyChoice, key_choices};
use super::naming::are_ordinals;
use super::{Candidate, Grouping, root_label, write};
use crate::aws::logical_id;
use crate::fold::context::SearchContext;
use crate::fold::measure::{ReadingCost, hash, size};
use crate::fold::table::Table;
use crate::fold::words::{is_word_end, words};
use crate::syntax::Section;
use crate::tree::limits::fold::{FAMILY_COST, MAX_AFFIX_WORDS, MIN_CONDITIONS};
use crate::tree::node::Node;

/// Positions among the candidates, in order.
type Group = Vec<usize>;

pub(super) fn groupings<'d>(section: Section, context: &SearchContext<'d>) -> Vec<Rc<Grouping<'d>>> {
    let (mut kinds, directives) = (IndexMap::<u64, Vec<Candidate>>::new(), context.draft.directives());
    for (id, node, previous) in context.entries(section) {
        let is_needed_by_id = section == Section::Resources && context.is_needed_by_id(id);
        if logical_id::is_legal(id) && node.fields().is_some() && !context.draft.is_map(node) && !is_needed_by_id {
            // An anchor, a directive or a line that is commented out can stay only if it holds for every member.
            let (draft, comments) = (context.draft, context.draft.comments_of(node));
            let bound = comments.iter().filter(|comment| comment.is_directive() || comment.is_code()).map(|comment| {
                let is_for_a_line = comment.is_directive() && !comment.is_above && !comment.holds_for_entry();
                (comment.text, is_for_a_line.then(|| draft.subject_of(node, comment)))
            });
            let fixed = (draft.links(node), Vec::from_iter(bound), directives.get(&node.id()));
            let kind = (node.get("Type"), node.as_function().map(|(name, _)| name), fixed);
            kinds.entry(hash(kind)).or_default().push(Candidate { id, node, previous });
        }
    }
    let best = |candidates: Vec<Candidate<'d>>| {
        let mut search = GroupSearch { section, context, candidates, tried: IndexMap::new() };
        search.by_affixes().into_iter().for_each(|group| search.try_group(group));
        // Neither order is always better: one large family may need columns that two small ones do without.
        let orders: [fn(&Grouping) -> usize; 2] =
            [|found| 100 * found.saving / found.members.len(), |found| found.saving];
        let choices = orders.map(|merit| search.choose(merit)).into_iter();
        choices
            .max_by_key(|chosen| chosen.iter().map(|found| found.saving.saturating_sub(FAMILY_COST)).sum::<usize>())
            .unwrap_or_default()
    };
    kinds.into_values().filter(|candidates| candidates.len() > 1).flat_map(best).collect()
}

struct GroupSearch<'a, 'd> {
    section: Section,
    context: &'a SearchContext<'d>,
    candidates: Vec<Candidate<'d>>,
    tried: IndexMap<Group, Option<Rc<Grouping<'d>>>>,
}

impl<'d> GroupSearch<'_, 'd> {
    fn by_affixes(&self) -> IndexSet<Group> {
        let (mut groups, mut between) = (IndexMap::<(&str, &str), Group>::new(), IndexMap::<&str, Group>::new());
        for (position, Candidate { id, .. }) in self.candidates.iter().enumerate() {
            let ends = Vec::from_iter((0..=id.len()).filter(|offset| is_word_end(id, *offset)));
            // What stands between the keys of two dimensions.
            if let [_, start, .., end, _] = ends[..] {
                between.entry(&id[start..end]).or_default().push(position);
            }
            for start in ends.iter().take(MAX_AFFIX_WORDS + 1) {
                for end in ends.iter().rev().take(MAX_AFFIX_WORDS + 1).filter(|end| *end > start) {
                    groups.entry((&id[..*start], &id[*end..])).or_default().push(position);
                }
            }
        }
        groups.into_values().chain(between.into_values()).collect()
    }

    fn try_group(&mut self, group: Group) {
        let mut waiting = vec![group];
        while let Some(group) = waiting.pop() {
            if group.len() < 2 || self.tried.contains_key(&group) {
                continue;
            }
            let members = Vec::from_iter(group.iter().map(|position| self.candidates[*position]));
            let (ids, rows): (Vec<_>, Vec<_>) = members.iter().map(|member| (member.id.as_str(), member.node)).unzip();
            let (mut best, weight) = (None::<Grouping>, rows.iter().copied().map(size).sum::<usize>());
            for KeyChoice { dimensions, prefix, shared } in key_choices(&ids, &rows) {
                if !self.context.budget.spend(2 * weight) {
                    return;
                }

                let (table, split) = Table::of(&rows, dimensions, &root_label(self.section), self.context);
                let parts = split.parts().into_iter().filter(|part| part.len() < group.len());
                waiting.extend(parts.map(|part| part.into_iter().map(|row| group[row]).collect()));
                let (section, members) = (self.section, members.clone());
                let found = table.map(|table| Grouping { section, members, table, prefix, shared, saving: 0 });
                let found = found.and_then(|found| self.judged(found, &rows));
                let plan = found.as_ref().map(|found| CommentPlan::of(found, self.context.draft)).unwrap_or_default();
                if !plan.unplaced.is_empty() {
                    let rest = (0..group.len()).filter(|row| !plan.unplaced.contains(row));
                    waiting.push(rest.map(|row| group[row]).collect());
                    continue;
                }
                let found = found.filter(|found| {
                    found.table.dimensions.len() == 1 || found.table.dimension_of(&plan.rows).is_some()
                });
                let merit = |found: &Grouping| {
                    // Two dimensions say that every pair exists, which a long list does not.
                    (rows.len() > 4 && found.table.dimensions.len() > 1, found.saving, found.table.key_uses().1)
                };
                best = best.into_iter().chain(found).rev().max_by_key(merit);
            }
            self.tried.insert(group, best.map(Rc::new));
        }
    }

    /// The grouping with its saving, if it is worth making.
    fn judged(&self, found: Grouping<'d>, rows: &[&Node]) -> Option<Grouping<'d>> {
        // Outputs that export under their own names have that in common, whatever their IDs.
        let are_exports =
            self.section == Section::Outputs && found.table.key_uses().0 > 0 && rows[0].get("Export").is_some();
        // If only some IDs share a word, as in `PublicTable`, `Private1` and `Private2`, those are the better family.
        let is_mixed = || {
            let mut seen = HashSet::default();
            let mut all_words = found.members.iter().flat_map(|member| HashSet::from_iter(words(member.id)));
            self.section == Section::Resources
                && found.table.dimensions.len() == 1
                && !all_words.all(|word| seen.insert(word))
        };
        let is_related =
            !found.shared.is_empty() || (found.table.columns.len() <= 1 + usize::from(are_exports) && !is_mixed());
        // A few conditions take a line each, and are easier to find by their names.
        if self.section == Section::Conditions
            && rows.len() < MIN_CONDITIONS
            && !are_ordinals(&found.table.dimensions[0].keys)
        {
            return None;
        }
        let (before, after) = (ReadingCost::of(rows.iter().copied()), write::cost(&found)?);
        let saving = ReadingCost { size: before.size + rows.len(), ..before }.saving(after)?;
        is_related.then_some(Grouping { saving, ..found })
    }

    /// Takes the best group, then the best of what is left of the others, and so on.
    fn choose(&mut self, merit: fn(&Grouping) -> usize) -> Vec<Rc<Grouping<'d>>> {
        let (mut chosen, mut is_taken) = (Vec::new(), vec![false; self.candidates.len()]);
        let (mut queue, mut queued) = (BinaryHeap::new(), 0);
        loop {
            let found = self.tried.values().enumerate().skip(queued);
            queue.extend(found.filter_map(|(index, found)| Some((merit(found.as_ref()?), Reverse(index)))));
            queued = self.tried.len();
            let Some((group, found)) = queue.pop().and_then(|(_, Reverse(index))| self.tried.get_index(index)) else {
                return chosen;
            };
            let left = Group::from_iter(group.iter().copied().filter(|position| !is_taken[*position]));
            if left.len() == group.len() {
                left.iter().for_each(|position| is_taken[*position] = true);
                chosen.extend(found.clone());
            } else {
                self.try_group(left);
            }
        }
    }
}
