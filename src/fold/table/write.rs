//! A table in the macro's language: its variables, its defaults and its body.

use indexmap::IndexMap;

use super::Table;
use super::columns::{Column, scalar};
use super::pattern::{self, Casing, HoleSource, PatternPart};
use super::unify::{Skeleton, StringRole, Variation};
use crate::aws::function::Function;
use crate::fold::measure::{ReadingCost, lines, size};
use crate::fold::members::reference;
use crate::fold::text::printout::{PrintedEntry, Printer, Printout};
use crate::fold::text::values;
use crate::fold::words::is_number;
use crate::text::write::json;
use crate::tree::limits::fold::MAX_INLINE_BYTES;
use crate::tree::node::{Node, Text};

pub(in crate::fold) struct TableWriter<'a> {
    pub table: &'a Table,
    /// The name of each dimension.
    pub variables: &'a [String],
    /// The family whose members are the items, in place of bare keys.
    pub source: Option<&'a str>,
    /// Rewrites the references in a value.
    pub renaming: &'a dyn Fn(&Node) -> Node,
}

/// The comments that go to one row.
#[derive(Clone, Default, PartialEq)]
pub(in crate::fold) struct RowComments {
    pub above: Vec<String>,
    /// Each with the name of the column that it is about.
    pub beside: Vec<(String, String)>,
}

impl Table {
    /// Its items are the cells of its one column, with no record around them.
    pub fn has_bare_cells(&self) -> bool {
        let is_single = |cell: &Node| cell.text().is_some() || reference(cell).is_some();
        let is_bare = |column: &Column| column.default.is_none() && column.cells.iter().flatten().all(is_single);
        matches!((&self.dimensions[..], &self.columns[..]), ([only], [column]) if only.keys.is_empty() && is_bare(column))
    }
}

impl<'a> TableWriter<'a> {
    /// A writer of the table as it is, with no reference rewritten.
    pub fn new(table: &'a Table, variables: &'a [String]) -> Self {
        Self { table, variables, source: None, renaming: &Node::clone }
    }

    /// What there is to read in the variables, the defaults and the body.
    pub fn cost(&self) -> ReadingCost {
        let body = self.body();
        let defaults = self
            .defaults()
            .map_or(ReadingCost { size: 0, lines: 0 }, |node| ReadingCost { size: 1 + size(&node), lines: 1 });
        let mut cost = ReadingCost { size: size(&body) + defaults.size, lines: lines(&body) + defaults.lines };
        for dimension in 0..self.variables.len() {
            let collection = self.collection(dimension);
            let rows = || values(&collection).filter(|_| self.has_records(dimension));
            let is_narrow = rows().all(|row| json::compact_len(row) <= MAX_INLINE_BYTES);
            cost.size += 1 + size(&collection);
            cost.lines += 1 + rows().map(|row| if is_narrow { 1 } else { 1 + values(row).count() }).sum::<usize>();
        }
        cost
    }

    fn has_records(&self, dimension: usize) -> bool {
        self.table.has_columns(dimension) && !self.table.has_bare_cells()
    }

    fn collection(&self, index: usize) -> Node {
        if let Some(family) = self.source {
            return read(family.into());
        }
        let (table, dimension) = (self.table, &self.table.dimensions[index]);
        let mut columns = Vec::from_iter(table.columns.iter().filter(|column| column.dimension == index));
        columns.sort_by_key(|column| column.uses.iter().min().copied());
        let cells = |row: usize| {
            columns.iter().filter_map(move |column| {
                let cell = column.cells[row].as_ref().filter(|cell| column.default.as_ref() != Some(cell))?;
                Some((column.name.as_str(), self.cell(cell, column)))
            })
        };
        let are_numbers = dimension.keys.iter().all(|key| is_number(key));
        let key = |key: &String| if are_numbers { scalar(key.clone()) } else { Node::string(key) };
        let row_of_key = IndexMap::<_, usize>::from_iter(dimension.keys.iter().zip(0..));
        let rows = 0..table.row_count;
        if columns.is_empty() {
            Node::list(row_of_key.into_keys().map(key))
        } else if table.has_bare_cells() {
            Node::list(rows.flat_map(cells).map(|(_, cell)| cell))
        } else if dimension.is_ordered {
            let named = |row: usize| dimension.keys.get(row).map(|name| ("Key", key(name)));
            Node::list(rows.map(|row| Node::object(named(row).into_iter().chain(cells(row)))))
        } else {
            Node::object(row_of_key.into_iter().map(|(key, row)| (key, Node::object(cells(row)))))
        }
    }

    /// A bare name stays a logical ID: one that comes from a cell is not looked up in a family.
    fn cell(&self, cell: &Node, column: &Column) -> Node {
        let is_data = self.table.variations[column.uses[0]].role == StringRole::Data;
        if is_data { (self.renaming)(cell) } else { cell.clone() }
    }

    pub fn defaults(&self) -> Option<Node> {
        self.table.columns.iter().find_map(|column| {
            let default = self.cell(column.default.as_ref()?, column);
            Some(Node::object([(&self.variables[column.dimension], Node::object([(&column.name, default)]))]))
        })
    }

    pub fn body(&self) -> Node {
        self.fill(&self.table.skeleton)
    }

    fn fill(&self, skeleton: &Skeleton) -> Node {
        match skeleton {
            Skeleton::Shared(node) => (self.renaming)(node),
            Skeleton::Varying(index) => self.varying(*index),
            Skeleton::Around(node, children) => {
                let mut children = children.iter();
                node.with_children(|old| children.next().map_or_else(|| old.clone(), |child| self.fill(child)))
            }
        }
    }

    fn varying(&self, index: usize) -> Node {
        let variation = &self.table.variations[index];
        if let Some(text) = self.with_renaming(variation).or_else(|| self.spelt(variation, variation.pattern.as_ref()?))
        {
            return text;
        }
        let column = self.table.columns.iter().position(|column| column.uses.contains(&index)).unwrap_or_default();
        let cell = self.hole(HoleSource::Column(column), false);
        // As the first argument of `Fn::If`, a function would be a condition that is decided during expansion.
        if variation.role == StringRole::ConditionName && !variation.values.contains(&None) {
            Node::string(format!("${{{cell}}}"))
        } else {
            read(cell)
        }
    }

    /// The same place with its references renamed, if they still follow from the keys.
    fn with_renaming(&self, variation: &Variation) -> Option<Node> {
        variation.pattern.as_ref()?;
        let values = variation.values.iter().map(|value| Some((self.renaming)(value.as_ref()?))).collect();
        let renamed = Variation { values, role: variation.role, label: variation.label.clone(), pattern: None };
        let pattern = renamed.spelt(&self.table.keys)?;
        pattern::has_holes_only_after_dots(&pattern, renamed.is_name()).then(|| self.spelt(&renamed, &pattern))?
    }

    fn spelt(&self, variation: &Variation, pattern: &[PatternPart]) -> Option<Node> {
        let (function, _) = variation.texts()?;
        let is_digits = |value: &Node| value.as_str().is_some_and(is_number);
        Some(match (function, pattern) {
            // A key that is written as a number must not turn text into one.
            (Some(Function::Sub), [PatternPart::Hole(only)]) if !variation.values.iter().flatten().any(is_digits) => {
                read(self.hole(*only, false))
            }
            (function, _) => {
                let mut text = self.text(pattern, variation.is_name());
                if let Some(family) = self.source.filter(|_| function.is_some()) {
                    text = Node::string(as_item(&text.into_text(), family, &self.variables[0]));
                }
                function.map_or(text.clone(), |function| function.node([text]))
            }
        })
    }

    /// A function that gives each row's text, if those follow from the keys.
    pub fn text_of_rows(&self, texts: &[String]) -> Option<Node> {
        Some(match &pattern::spell(texts, &self.table.keys)?[..] {
            [PatternPart::Hole(only)] => read(self.hole(*only, false)),
            pattern => Function::Sub.node([self.text(pattern, false)]),
        })
    }

    fn text(&self, pattern: &[PatternPart], is_name: bool) -> Node {
        Node::string(pattern::write(pattern, is_name, |source, is_name| self.hole(source, is_name)))
    }

    fn hole(&self, source: HoleSource, is_name: bool) -> String {
        match source {
            HoleSource::Column(_) if self.table.has_bare_cells() => self.variables[0].clone(),
            HoleSource::Column(index) => {
                let column = &self.table.columns[index];
                format!("{}.{}", self.variables[column.dimension], column.name)
            }
            HoleSource::Key(dimension, casing) => {
                let variable = &self.variables[dimension];
                let key = if is_name || !(self.has_records(dimension) || self.source.is_some()) { "" } else { "::Key" };
                match casing {
                    Casing::Same => format!("{variable}{key}"),
                    Casing::Id => format!("{variable}::Id"),
                    Casing::Lower => format!("{variable}{key}::Lower"),
                    Casing::Upper => format!("{variable}{key}::Upper"),
                }
            }
        }
    }

    /// The variables with their collections. `comments` has those of each row, or is empty.
    pub fn print(&self, printer: Printer, comments: &[RowComments]) -> Printout {
        let variable = |(index, name): (usize, &String)| {
            let collection = self.collection(index);
            let keys = &self.table.dimensions[index].keys;
            let is_here = self.table.dimension_of(comments) == Some(index);
            let of_key = IndexMap::<_, _>::from_iter(keys.iter().zip(comments.iter().cloned()).filter(|_| is_here));
            let comments = &Vec::from_iter(of_key.into_values());
            let is_brief = comments.is_empty() && !self.has_records(index);
            let line = |node: &Node| printer.short_line(node).filter(|_| is_brief).map(Printout::Line);
            // One key to a line would be no shorter than members of one line.
            let wrapped = || (is_brief && lines(&self.body()) == 1).then(|| printer.wrapped(&collection));
            let rows =
                || line(&collection).or_else(wrapped).unwrap_or_else(|| print_rows(printer, &collection, comments));
            let whole = line(&Node::object([(name, collection.clone())])).filter(|_| self.variables.len() == 1);
            whole.unwrap_or_else(|| Printout::nested([printer.field(name, rows())]))
        };
        let mut printed = Vec::from_iter(self.variables.iter().enumerate().map(variable));
        if printed.len() == 1 {
            printed.remove(0)
        } else {
            Printout::nested(printed.into_iter().map(Printout::into_item))
        }
    }
}

/// Each row on one line if all fit, and otherwise a line for each cell.
fn print_rows(printer: Printer, collection: &Node, comments: &[RowComments]) -> Printout {
    let is_narrow = values(collection).all(|row| printer.short_line(row).is_some());
    let print = |(position, row): (usize, &Node)| {
        let RowComments { mut above, mut beside } = comments.get(position).cloned().unwrap_or_default();
        let has_comment = !beside.is_empty();
        let mut take = |name: &str| Some(beside.remove(beside.iter().position(|(column, _)| column == name)?).1);
        // Beside a line of several cells, a comment would seem to be about the last.
        let mut entry =
            match row.fields().filter(|cells| !cells.is_empty() && (!is_narrow || (has_comment && cells.len() > 1))) {
                Some(cells) => {
                    let cell = |(name, cell): &(Text, Node)| PrintedEntry {
                        comment_beside: take(name),
                        ..printer.field(name, printer.compact(cell))
                    };
                    Printout::nested(cells.iter().map(cell)).into_item()
                }
                None => PrintedEntry {
                    comment_beside: beside.pop().map(|(_, comment)| comment),
                    ..printer.compact(row).into_item()
                },
            };
        above.extend(beside.into_iter().map(|(_, comment)| comment));
        entry.comments_above = above;
        entry.key = collection.fields().map(|fields| printer.key(&fields[position].0));
        entry
    };
    Printout::nested(values(collection).enumerate().map(print))
}

/// The text with `queue` for `Queues.${queue}`, wherever that starts a name.
fn as_item(text: &str, family: &str, variable: &str) -> String {
    let member = format!("{family}.${{{variable}}}");
    let text = text.strip_prefix(&member).map_or_else(|| text.to_owned(), |rest| format!("{variable}{rest}"));
    text.replace(&format!("${{{member}"), &format!("${{{variable}"))
}

/// The function that reads a variable, or a field of one.
fn read(name: String) -> Node {
    if name.contains('.') { Function::GetAtt } else { Function::Ref }.node([Node::string(name)])
}
