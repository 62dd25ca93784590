//! The edits that turn a group of entries into a family.

use super::comments::CommentPlan;
use super::{Grouping, NamedFamily};
use crate::fold::context::SearchContext;
use crate::fold::measure::{ReadingCost, size};
use crate::fold::members::Members;
use crate::fold::table::write::TableWriter;
use crate::fold::text::comments::EntryComment;
use crate::fold::text::edit::TextEdit;
use crate::fold::text::printout::{PrintedEntry, Printer, Printout};
use crate::fold::text::{Draft, values};
use crate::syntax::Section;
use crate::text::write::json;
use crate::tree::node::Node;

/// The size and lines of the family, as far as they are known before it is named.
pub(super) fn cost(grouping: &Grouping) -> Option<ReadingCost> {
    let variables = Vec::from_iter(["a", "b"].into_iter().take(grouping.table.dimensions.len()).map(str::to_owned));
    let writer = TableWriter::new(&grouping.table, &variables);
    let (table, options) = (writer.cost(), id_options(grouping, &grouping.prefix, &writer)?);
    let has_options = usize::from(!options.is_empty() || writer.defaults().is_some());
    Some(ReadingCost {
        size: 2 + table.size + has_options + options.iter().map(|(_, value)| 1 + size(value)).sum::<usize>(),
        lines: table.lines + usize::from(!grouping.table.columns.is_empty()) + has_options + options.len(),
    })
}

/// The options that give each member of the family `name` the ID that it has now.
fn id_options(grouping: &Grouping, name: &str, writer: &TableWriter) -> Option<Vec<(&'static str, Node)>> {
    let mut options = Vec::new();
    if grouping.table.dimensions.len() > 1 {
        options.push(("Key", writer.text_of_rows(&grouping.keys())?));
    }
    if !grouping.has_natural_ids(name) {
        let ids = Vec::from_iter(grouping.members.iter().map(|member| member.id.to_string()));
        options.push(("LogicalId", writer.text_of_rows(&ids)?));
    }
    Some(options)
}

pub(super) fn edits(
    family: &NamedFamily,
    all: &[&NamedFamily],
    members: &Members,
    context: &SearchContext,
) -> Option<Vec<TextEdit>> {
    let (draft, grouping) = (context.draft, &*family.grouping);
    let (first, model) = (grouping.members[0].node, grouping.members[grouping.table.model].node);
    let comments = CommentPlan::of(grouping, draft);
    let renaming = |node: &Node| members.by_key(node, context);
    let own = TableWriter { renaming: &renaming, ..TableWriter::new(&grouping.table, &family.variables) };
    let source = source(family, all, &own).filter(|_| comments.rows.is_empty());
    let variables = source.and_then(|source| {
        Some([source.grouping.member_noun()]).filter(|[name]| context.is_free_variable(name, model))
    });
    let writer = match source.zip(variables.as_ref()) {
        Some((source, variables)) => TableWriter { variables, source: Some(&source.name), ..own },
        None => own,
    };

    let mut options = id_options(grouping, &family.name, &writer)?;
    options.extend(writer.defaults().map(|defaults| ("Defaults", defaults)));
    let text = FamilyText {
        name: &family.name,
        attributes: &|printer| map_attributes(printer, writer.print(printer, &comments.rows), &options),
        body: writer.body(),
        heading: comments.heading.clone(),
        is_kept: &|comment| comments.kept.contains(&comment.paragraph),
        edits: comments.in_body.clone(),
    };
    let mut edits = vec![draft.replace_with_text([first, first], &[text.in_place_of(model, first, draft)?])?];
    for member in &grouping.members[1..] {
        edits.push(draft.remove(member.node, member.previous?)?);
    }
    Some(edits)
}

/// The family for each of whose members this one has a member. Mapping over it keeps the two in step.
fn source<'a, 'd>(
    family: &NamedFamily,
    all: &[&'a NamedFamily<'d>],
    writer: &TableWriter,
) -> Option<&'a NamedFamily<'d>> {
    let grouping = &family.grouping;
    if writer.variables.len() > 1 || !grouping.table.columns.is_empty() || grouping.needs_number(0) {
        return None;
    }
    let (body, keys) = (json::compact(&writer.body()), grouping.key_set(0));
    let is_source = |other: &&NamedFamily| {
        let Grouping { section, members, table, .. } = &*other.grouping;
        *section == Section::Resources
            && members.len() == keys.len()
            && table.dimensions.len() == 1
            // What is made from a member would take on its condition.
            && members[table.model].node.get("Condition").is_none()
            && body.contains(&format!("{}.${{{}}}", other.name, writer.variables[0]))
            && other.grouping.key_set(0) == keys
    };
    all.iter().copied().filter(is_source).max_by_key(|other| other.grouping.table.columns.len())
}

/// `Map`, and `MapOptions` if there are any.
pub(in crate::fold) fn map_attributes(printer: Printer, map: Printout, options: &[(&str, Node)]) -> Vec<PrintedEntry> {
    let options = Vec::from_iter(options.iter().map(|(name, value)| printer.field(name, printer.compact(value))));
    let options = (!options.is_empty()).then(|| printer.field("MapOptions", Printout::nested(options)));
    [printer.field("Map", map)].into_iter().chain(options).collect()
}

/// A family whose text is made from that of an entry.
pub(in crate::fold) struct FamilyText<'a> {
    pub name: &'a str,
    pub attributes: &'a dyn Fn(Printer) -> Vec<PrintedEntry>,
    pub body: Node,
    /// Comments to put over it.
    pub heading: Vec<&'a str>,
    /// Which of the entry's own comments stay with it.
    pub is_kept: &'a dyn Fn(&EntryComment) -> bool,
    /// More edits inside the entry.
    pub edits: Vec<TextEdit>,
}

impl FamilyText<'_> {
    /// The text, made from `model`'s and indented as `place` is.
    pub fn in_place_of(&self, model: &Node, place: &Node, draft: &Draft) -> Option<String> {
        let (kept, cut): (Vec<_>, Vec<_>) = draft.comments_of(model).into_iter().partition(self.is_kept);
        let printer = draft.printer(place);
        if !draft.is_spread_object(model, place) {
            let fields = self.body.fields()?.iter().map(|(key, value)| printer.field(key, printer.value(value)));
            let mut fields = Vec::from_iter((self.attributes)(printer).into_iter().chain(fields));
            let (inside, above): (Vec<_>, Vec<_>) = kept.iter().partition(|comment| comment.holds_for_entry());
            fields.first_mut()?.comments_above.extend(inside.iter().map(|comment| comment.text.into()));
            let entry = printer.field(self.name, Printout::nested(fields));
            let comments = self.heading.iter().copied().chain(above.iter().map(|comment| comment.text));
            return draft
                .printed(PrintedEntry { comments_above: comments.map(str::to_owned).collect(), ..entry }, place);
        }
        let first_field = values(model).next()?;
        let mut edits = Vec::from_iter(cut.iter().map(|comment| draft.cut(model, comment)));
        edits.push(draft.rename(model, self.name)?);
        edits.push(draft.insert_before(first_field, &(self.attributes)(draft.printer(first_field)))?);
        edits.extend(self.edits.iter().cloned());
        values(model).zip(values(&self.body)).try_for_each(|(old, new)| draft.patch(old, new, &mut edits))?;
        draft.moved(model, edits, &self.heading, place)
    }
}
