//! Several values as one body and a table of what differs. Families and `Fn::Map` are both made from this.

mod columns;
mod pattern;
mod unify;
pub(super) mod write;

use foldhash::HashSet;

use self::columns::Column;
use self::pattern::{Casing, HoleSource, HoleTexts, PatternPart};
use self::unify::{RowSplit, Skeleton, StringRole, Unifier, Variation};
use super::context::SearchContext;
use super::label::PlaceLabel;
use super::measure::hash;
use super::text::descendants;
use crate::tree::limits::fold::MAX_COLUMNS;
use crate::tree::node::Node;

/// One variable of a map.
#[derive(Clone)]
pub(super) struct Dimension {
    /// The key of each row. In two dimensions they repeat. Items of a list may have none.
    pub keys: Vec<String>,
    /// The rows are items of a list, and not entries of a section.
    pub is_ordered: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyUse {
    /// The value is the key.
    Whole,
    InReference,
    Other,
}

pub(super) struct Table {
    pub dimensions: Vec<Dimension>,
    pub columns: Vec<Column>,
    /// The row whose text becomes the body. It has every optional field.
    pub model: usize,
    row_count: usize,
    skeleton: Skeleton,
    variations: Vec<Variation>,
    keys: Vec<HoleTexts>,
}

impl Table {
    /// The table, if the rows make a readable one, and how they could be parted to make tables with fewer columns.
    pub fn of(
        rows: &[&Node],
        dimensions: Vec<Dimension>,
        label: &PlaceLabel,
        context: &SearchContext,
    ) -> (Option<Self>, RowSplit) {
        let model = (0..rows.len()).rev().max_by_key(|row| count_fields(rows[*row])).unwrap_or(0);
        let keys = key_fillings(&dimensions);
        let is_resource = !dimensions[0].is_ordered && rows[0].get("Type").is_some();
        let mut unifier = Unifier { context, keys: &keys, model, is_resource, variations: Vec::new() };
        let skeleton = match unifier.inside(rows, label, StringRole::Data, !dimensions[0].is_ordered) {
            Ok(skeleton) => skeleton,
            Err(split) => return (None, split),
        };
        let variations = std::mem::take(&mut unifier.variations);
        let (columns, row_count) = (Vec::new(), rows.len());
        let mut table = Self { dimensions, columns, model, row_count, skeleton, variations, keys: keys.clone() };
        let unfit = table.make_columns(&unifier).err();

        let split =
            |index: usize| unifier.split(&Vec::from_iter(table.variations[index].values.iter().map(Option::as_ref)));
        let free = table.columns.iter().map(|column| column.uses[0]).chain(unfit);
        let split = free.map(split).max_by_key(RowSplit::largest_part).filter(|split| table.is_helped_by(split));
        let split = split.unwrap_or(RowSplit(Vec::new()));
        ((unfit.is_none() && table.name_columns()).then_some(table), split)
    }

    /// Whether a split takes off a few odd rows, or leaves a part that is close to a table. Rows that differ all over
    /// would be parted again and again, until a few agree by chance.
    fn is_helped_by(&self, split: &RowSplit) -> bool {
        let part = split.parts().into_iter().max_by_key(Vec::len).unwrap_or_default();
        let still_varies = |variation: &&Variation| {
            variation.pattern.is_none() && part.iter().any(|row| variation.values[*row] != variation.values[part[0]])
        };
        let cells = |variation: &Variation| hash(Vec::from_iter(part.iter().map(|row| &variation.values[*row])));
        3 * part.len() >= 2 * self.row_count
            || HashSet::from_iter(self.variations.iter().filter(still_varies).map(cells)).len() <= MAX_COLUMNS + 2
    }

    /// The name of the column in which `row` writes this value of its entry, if it does.
    pub fn cell_for(&self, row: usize, value: &Node) -> Option<&str> {
        let is_value = |at: &usize| self.variations[*at].values[row].as_ref().is_some_and(|own| own.id() == value.id());
        let column = self.columns.iter().find(|column| column.uses.iter().any(is_value))?;
        (column.cells[row] != column.default).then_some(&column.name)
    }

    pub fn has_columns(&self, dimension: usize) -> bool {
        self.columns.iter().any(|column| column.dimension == dimension)
    }

    /// The name of each place that varies with this dimension, and how it does.
    pub fn places_of(&self, dimension: usize) -> impl Iterator<Item = (&str, KeyUse)> {
        self.variations.iter().enumerate().filter_map(move |(index, variation)| {
            let pattern = variation.pattern.as_deref().unwrap_or_default();
            let has_key = pattern
                .iter()
                .any(|part| matches!(part, PatternPart::Hole(HoleSource::Key(at, _)) if *at == dimension));
            let has_cell =
                self.columns.iter().any(|column| column.dimension == dimension && column.uses.contains(&index));
            let key_use = match (has_key, variation.role) {
                (true, StringRole::Data) if variation.is_name() => KeyUse::InReference,
                (true, StringRole::Data) if pattern.len() == 1 => KeyUse::Whole,
                _ => KeyUse::Other,
            };
            (has_key || has_cell).then_some((variation.label.own.as_str(), key_use))
        })
    }

    /// How many holes take the key, and how many of them take it as it is.
    pub fn key_uses(&self) -> (usize, usize) {
        let parts = self.variations.iter().filter_map(|variation| variation.pattern.as_ref()).flatten();
        parts.fold((0, 0), |(all, plain), part| match part {
            PatternPart::Hole(HoleSource::Key(_, casing)) => (all + 1, plain + usize::from(*casing == Casing::Same)),
            _ => (all, plain),
        })
    }
}

fn count_fields(row: &Node) -> usize {
    descendants(row).filter(|node| node.as_function().is_none()).filter_map(Node::fields).map(<[_]>::len).sum()
}

fn key_fillings(dimensions: &[Dimension]) -> Vec<HoleTexts> {
    let mut fillings = Vec::<HoleTexts>::new();
    for (index, dimension) in dimensions.iter().enumerate().filter(|(_, dimension)| !dimension.keys.is_empty()) {
        for casing in Casing::ALL {
            let texts = Vec::from_iter(dimension.keys.iter().map(|key| casing.apply(key)));
            if fillings.iter().all(|(_, other)| *other != texts) {
                fillings.push((HoleSource::Key(index, casing), texts));
            }
        }
    }
    fillings
}
