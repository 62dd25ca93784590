//! Items of one shape that follow one another in a list, as a `Fn::Map`.

use foldhash::HashSet;

use super::context::SearchContext;
use super::family::keys::spellings;
use super::family::naming::{are_ordinals, kind_of_keys, names_of_keys};
use super::label::PlaceLabel;
use super::measure::{ReadingCost, hash, lines, size};
use super::site::{SiteKind, ValueSite, sites};
use super::table::write::TableWriter;
use super::table::{Dimension, Table};
use super::text::edit::TextEdit;
use super::text::printout::Printout;
use super::text::{descendants, values};
use super::words::{camel_case, last_word, split_affixes};
use super::{Made, Proposal};
use crate::aws::function::Function;
use crate::syntax::MAP;
use crate::tree::node::{Node, NodeId};

pub(super) struct MappedRun<'d> {
    items: &'d [Node],
    table: Table,
    variable: String,
}

pub(super) fn find<'d>(context: &SearchContext<'d>) -> Vec<MappedRun<'d>> {
    let (mut found, mut covered) = (Vec::new(), HashSet::<NodeId>::default());
    for site in sites(context) {
        let Some(items) = site.node.items().filter(|_| site.kind != SiteKind::Collection) else { continue };
        if covered.contains(&site.node.id()) {
            continue;
        }
        let is_free =
            |item: &Node| item.fields().is_some() && context.is_movable(item) && context.draft.is_bare_item(item);
        let shapes = Vec::from_iter(
            items.iter().enumerate().map(|(position, item)| (position, is_free(item).then(|| shape(item)))),
        );
        let runs = shapes.chunk_by(|(_, one), (_, next)| one.is_some() && one == next);
        let mut waiting = Vec::from_iter(runs.map(|run| &items[run[0].0..][..run.len()]));
        while let Some(run) = waiting.pop() {
            match mapped(run, &site, context) {
                Ok(mapped) => {
                    covered.extend(run.iter().flat_map(descendants).map(Node::id));
                    found.push(mapped);
                }
                Err(parts) => waiting.extend(parts),
            }
        }
    }
    found
}

/// The keys and lengths in a value, without its scalars.
fn shape(node: &Node) -> u64 {
    match node {
        _ if size(node) <= 2 && node.items().is_none() => 0,
        Node::Object(fields, _) => fields.iter().fold(1, |sum, (key, value)| sum ^ hash((key, shape(value)))),
        _ => hash(Vec::from_iter(values(node).map(shape))),
    }
}

/// Fails with the shorter runs that may do better.
fn mapped<'d>(
    items: &'d [Node],
    site: &ValueSite<'d>,
    context: &SearchContext,
) -> Result<MappedRun<'d>, Vec<&'d [Node]>> {
    let (rows, label) = (Vec::from_iter(items), site.label.item());
    let before = ReadingCost::of(items.iter());
    let before = ReadingCost { lines: items.iter().map(|item| (lines(item) - 1).max(1)).sum(), ..before };
    let (mut best, mut parts) = (None, Vec::new());
    // Items on one line leave no line to save.
    let takes_lines = items.len() > 1 && !context.draft.is_on_one_line([&items[0], &items[items.len() - 1]]);
    for keys in if takes_lines { key_choices(&rows) } else { Vec::new() } {
        if !context.budget.spend(2 * before.size) {
            break;
        }
        // A list of texts, such as ARNs, is easier to search as it is.
        if items.iter().any(|item| Function::Sub.argument_in(item).is_some()) && !are_ordinals(&keys) {
            continue;
        }
        let has_keys = !keys.is_empty();
        let (table, split) = Table::of(&rows, vec![Dimension { keys, is_ordered: true }], &label, context);
        parts = split.0;
        let is_used = |table: &Table| if has_keys { table.key_uses().0 > 0 } else { !table.columns.is_empty() };
        let Some(table) = table.filter(is_used) else { continue };
        let cost = TableWriter::new(&table, &["a".into()]).cost();
        let saving = before.saving(ReadingCost { size: cost.size + 1, lines: cost.lines + 1 });
        if saving > best.as_ref().map(|(saving, _)| *saving) {
            best = saving.map(|saving| (saving, table));
        }
    }
    let is_free = |name: &str| !context.is_in_scope(name, site.map) && context.is_free_variable(name, &items[0]);
    let named = best.and_then(|(_, table)| {
        let variable = variables(&table, &label).find(|name| name.starts_with(char::is_alphabetic) && is_free(name))?;
        Some(MappedRun { items, table, variable })
    });
    named.ok_or_else(|| {
        let mut rest = items;
        let runs = parts.chunk_by(u64::eq).filter_map(|run| rest.split_off(..run.len()));
        runs.filter(|run| run.len() < items.len()).collect()
    })
}

/// None at all, and the words in which the items' shortest varying text differs.
fn key_choices(rows: &[&Node]) -> Vec<Vec<String>> {
    let texts = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(descendants(row).filter_map(Node::as_str))));
    let keys_at = |position: usize| {
        let (_, keys, _) =
            split_affixes(&texts.iter().map(|row| row.get(position).copied()).collect::<Option<Vec<_>>>()?);
        let is_key = |key: &&str| {
            !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        (keys.iter().all(is_key) && HashSet::from_iter(&keys).len() == keys.len()).then_some(keys)
    };
    let shortest = (0..texts[0].len()).filter_map(keys_at).min_by_key(|keys| keys.concat().len());
    [Vec::new()].into_iter().chain(shortest.into_iter().flat_map(|keys| spellings(&keys, rows))).collect()
}

/// Best first.
fn variables(table: &Table, item: &PlaceLabel) -> impl Iterator<Item = String> {
    let column = table.has_bare_cells().then(|| &*table.columns[0].name);
    let column = column.map(|name| if name.ends_with("Index") { "Index" } else { name });
    let first = [column, kind_of_keys(&table.dimensions[0].keys)].into_iter().flatten().map(camel_case);
    let of_keys = if table.columns.is_empty() { names_of_keys(table, 0) } else { Vec::new() };
    first.chain(of_keys).chain([last_word(&item.own), &item.own].map(camel_case))
}

impl MappedRun<'_> {
    fn edit(&self, context: &SearchContext) -> Option<TextEdit> {
        let draft = context.draft;
        let (variables, ends) = ([self.variable.clone()], [self.items.first()?, self.items.last()?]);
        let writer = TableWriter::new(&self.table, &variables);
        let printer = draft.printer(ends[0]);
        let options = writer.defaults().map(|defaults| printer.compact(&Node::object([("Defaults", defaults)])));
        let arguments = [printer.value(&writer.body()), writer.print(printer, &[])].into_iter().chain(options);
        let call = Printout::nested([printer.field(MAP, Printout::nested(arguments.map(Printout::into_item)))]);
        draft.replace(ends, &[call.into_item()])
    }
}

impl Proposal for MappedRun<'_> {
    fn edits(runs: &[&Self], context: &SearchContext) -> Option<Vec<TextEdit>> {
        runs.iter().map(|run| run.edit(context)).collect()
    }

    fn made(&self) -> Vec<Made> {
        vec![Made::List]
    }

    fn replaced(&self) -> Vec<&Node> {
        self.items.iter().collect()
    }
}
