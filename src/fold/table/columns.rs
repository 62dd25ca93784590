//! The columns of a table: one for each variation that does not follow from the keys or from another column.

use indexmap::IndexMap;

use super::Table;
use super::pattern::{self, HoleSource, HoleTexts, PatternPart, TextPattern};
use super::unify::{StringRole, Unifier, Variation, is_prose};
use crate::aws::function::{Function, NO_VALUE};
use crate::fold::label::PlaceLabel;
use crate::fold::measure::size;
use crate::fold::words::{is_number, shared_words};
use crate::tree::limits::fold::{MAX_COLUMNS, MAX_UNCUT_BYTES, MIN_ROWS_OF_LONG_TEXT, MIN_ROWS_WITH_DEFAULT};
use crate::tree::node::Node;

pub(in crate::fold) struct Column {
    pub name: String,
    pub(super) dimension: usize,
    /// For each row.
    pub(super) cells: Vec<Option<Node>>,
    /// What a row has if it does not say.
    pub(super) default: Option<Node>,
    /// The variations that it fills, the one that it was made for first.
    pub(super) uses: Vec<usize>,
    /// What to add to its name, if it holds only a piece of a text.
    piece: &'static str,
}

impl Table {
    /// Fails with the variation that no column can hold.
    pub(super) fn make_columns(&mut self, unifier: &Unifier) -> Result<(), usize> {
        // Short values first, since longer ones may be made from them.
        let mut free = Vec::from_iter((0..self.variations.len()).filter(|at| self.variations[*at].pattern.is_none()));
        free.sort_by_cached_key(|at| {
            let values = self.variations[*at].values.iter().flatten();
            values.map(|value| value.extent().least_bytes).sum::<usize>()
        });
        let longest = free.last().copied();
        for index in free {
            let variation = &self.variations[index];
            if let Some(column) = self.column_with(variation) {
                self.columns[column].uses.push(index);
                continue;
            }
            let fillings = self.fillings(variation);
            let mut pattern =
                unifier.spell(variation, &fillings).filter(|pattern| pattern.len() > 1 || variation.is_name());
            if pattern.is_none() {
                let (mut cells, mut piece) = (variation.values.clone(), "");
                if let Some((cut, pieces)) = cut(variation, &fillings, self.columns.len()) {
                    cells = pieces.into_iter().map(|piece| Some(scalar(piece))).collect();
                    piece = piece_name(&cut, &variation.label);
                    pattern = Some(cut);
                } else if variation.role == StringRole::SubText {
                    return Err(index);
                }
                let is_optional = cells.contains(&None);
                // A table's only column may hold long texts: each row is then no longer than the line that it replaces.
                let is_alone =
                    self.columns.is_empty() && longest == Some(index) && self.row_count >= MIN_ROWS_OF_LONG_TEXT;
                let is_line = |cell: &Node| {
                    matches!(cell, Node::String(text, _) if !text.contains('\n')) && unifier.context.is_movable(cell)
                };
                // Entries that wait for different things, or for nothing, are clearer each with its own `DependsOn`.
                let has_room = self.columns.len() < MAX_COLUMNS
                    && !(is_optional && (self.has_default() || variation.role == StringRole::Dependency))
                    && cells.iter().flatten().all(|cell| unifier.is_cell(cell) || (is_alone && is_line(cell)));
                let dimension = self.dimension_of(&cells).filter(|_| has_room).ok_or(index)?;
                let default = is_optional.then(|| Function::Ref.node([Node::string(NO_VALUE)]));
                self.columns.push(Column { name: String::new(), dimension, cells, default, uses: vec![index], piece });
            }
            self.variations[index].pattern = pattern;
        }
        self.choose_default();
        Ok(())
    }

    fn has_default(&self) -> bool {
        self.columns.iter().any(|column| column.default.is_some())
    }

    /// Two settings that happen to have the same numbers or booleans are not one setting.
    fn column_with(&self, variation: &Variation) -> Option<usize> {
        let is_commonplace = |text: &str| text.parse::<f64>().is_ok() || text.to_lowercase().parse::<bool>().is_ok();
        self.columns.iter().position(|column| {
            let labels = [&*self.variations[column.uses[0]].label.own, &variation.label.own];
            let is_chance = || column.cells.iter().flatten().all(|cell| cell.text().is_some_and(is_commonplace));
            column.cells == variation.values && (!shared_words(&labels).is_empty() || !is_chance())
        })
    }

    /// What the text of `variation` may be made from.
    fn fillings(&self, variation: &Variation) -> Vec<HoleTexts> {
        // A cell of one character would match by chance, except as a word in a sentence.
        let least = if variation.values.iter().flatten().all(is_prose) { 1 } else { 2 };
        let filling = |(index, column): (usize, &Column)| {
            let text = |cell: &Option<Node>| {
                let text = cell.as_ref().filter(|cell| !cell.is_boolean())?.text()?;
                (text.len() >= least && !text.contains(['$', '{', '}'])).then(|| text.to_owned())
            };
            Some((HoleSource::Column(index), column.cells.iter().map(text).collect::<Option<_>>()?))
        };
        self.keys.iter().cloned().chain(self.columns.iter().enumerate().filter_map(filling)).collect()
    }

    /// The dimension whose key alone decides what each row has in `cells`.
    pub fn dimension_of(&self, cells: &[impl PartialEq]) -> Option<usize> {
        self.dimensions.iter().position(|dimension| {
            let mut by_key = foldhash::HashMap::default();
            dimension.keys.iter().zip(cells).all(|(key, cell)| *by_key.entry(key).or_insert(cell) == cell)
        })
    }

    /// If no column is optional yet, makes one so in which most rows have the same value.
    fn choose_default(&mut self) {
        if self.dimensions.len() > 1 || self.has_default() {
            return;
        }
        let usual = |column: &Column| {
            let mut counts = IndexMap::<&Node, usize>::new();
            column.cells.iter().flatten().for_each(|cell| *counts.entry(cell).or_default() += 1);
            let (value, count) = counts.into_iter().max_by_key(|(_, count)| *count)?;
            (count >= MIN_ROWS_WITH_DEFAULT && 3 * count >= 2 * self.row_count)
                .then(|| ((count - 1) * (1 + size(value)), value.clone()))
        };
        let found = self.columns.iter().enumerate().filter_map(|(index, column)| Some((index, usual(column)?)));
        if let Some((index, (_, value))) = found.max_by_key(|(_, (saving, _))| *saving) {
            self.columns[index].default = Some(value);
        }
    }

    /// Whether each column has a name of its own.
    pub(super) fn name_columns(&mut self) -> bool {
        let names = |column: &Column| {
            let labels = Vec::from_iter(column.uses.iter().map(|index| &self.variations[*index].label));
            let shared = shared_words(&Vec::from_iter(labels.iter().map(|label| label.own.as_str())));
            [if shared.is_empty() { labels[0].own.clone() } else { shared }, labels[0].qualified()]
                .map(|name| name + column.piece)
        };
        let all = Vec::from_iter(self.columns.iter().map(names));
        for (column, [short, long]) in self.columns.iter_mut().zip(&all) {
            let is_shared = all.iter().filter(|[other, _]| other == short).count() > 1;
            column.name = if is_shared { long } else { short }.clone();
        }
        let is_unique = |name: &String| self.columns.iter().filter(|other| other.name == *name).count() == 1;
        self.columns.iter().all(|column| !matches!(&*column.name, "" | "Key") && is_unique(&column.name))
    }
}

/// A cell holds only the piece that differs if the rest is a long name or has references. A sentence is never cut.
fn cut(variation: &Variation, fillings: &[HoleTexts], column: usize) -> Option<(TextPattern, Vec<String>)> {
    let (_, texts) = variation.texts().filter(|_| !variation.is_name())?;
    let is_worth_it = |text: &String| text.contains("${") || text.len() > MAX_UNCUT_BYTES;
    let can_cut = texts.iter().all(|text| is_worth_it(text) && !text.contains(char::is_whitespace));
    can_cut.then(|| pattern::cut(&texts, fillings, HoleSource::Column(column)))?
}

fn piece_name(pattern: &[PatternPart], label: &PlaceLabel) -> &'static str {
    match pattern {
        [.., PatternPart::Hole(HoleSource::Column(_))] => "Suffix",
        [PatternPart::Hole(HoleSource::Column(_)), ..] => "Prefix",
        _ if label.own.contains("Cidr") => "Octet",
        _ => "Part",
    }
}

/// A key or a piece of text, as a person would write it.
pub(super) fn scalar(text: String) -> Node {
    if is_number(&text) { Node::number(text) } else { Node::string(text) }
}
