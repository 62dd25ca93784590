//! Where the comments of a family's members go.

use foldhash::HashSet;

use super::Grouping;
use crate::fold::table::write::RowComments;
use crate::fold::text::Draft;
use crate::fold::text::comments::EntryComment;
use crate::fold::text::edit::TextEdit;
use crate::fold::words::{last_word, pascal_case, plural, words};
use crate::tree::node::Node;
use crate::tree::path::Step;

#[derive(Default)]
pub(super) struct CommentPlan<'d> {
    /// The paragraphs that stay where the model has them.
    pub kept: HashSet<u64>,
    /// These go over the family.
    pub heading: Vec<&'d str>,
    /// These put other members' comments on the lines of the body that they are about.
    pub in_body: Vec<TextEdit>,
    /// For each row, or empty if no row has any.
    pub rows: Vec<RowComments>,
    /// The rows with a comment on something that is neither in the row nor the same in all.
    pub unplaced: HashSet<usize>,
}

impl<'d> CommentPlan<'d> {
    pub fn of(grouping: &Grouping, draft: &'d Draft) -> Self {
        let (members, keys) = (&grouping.members, grouping.keys());
        let comments = Vec::from_iter(members.iter().map(|member| draft.comments_of(member.node)));
        let paragraphs = comments.iter().map(|all| HashSet::from_iter(all.iter().map(|comment| comment.paragraph)));
        let in_all = paragraphs.reduce(|shared, own| &shared & &own).unwrap_or_default();
        let mut plan = Self { kept: in_all.clone(), heading: heading(grouping, &comments), ..Self::default() };
        plan.rows.resize(members.len(), RowComments::default());

        let model = grouping.table.model;
        let (mut placed, mut annotated) = (HashSet::default(), HashSet::default());
        for row in [model].into_iter().chain((0..members.len()).filter(|row| *row != model)) {
            let is_heading = |comment: &EntryComment| row == 0 && comment.is_above && !plan.heading.is_empty();
            for comment in Vec::from_iter(
                comments[row].iter().filter(|comment| !in_all.contains(&comment.paragraph) && !is_heading(comment)),
            ) {
                let is_about_member = draft.introduces(members[row].node, comment);
                let steps = draft.subject_of(members[row].node, comment).filter(|_| !is_about_member);
                let subject = |row: usize| at(members[row].node, steps.as_deref()?);
                // A comment on a line that all have stays on that line, unless it names the member.
                let names_member =
                    words(comment.text).any(|word| word.len() > 1 && word.eq_ignore_ascii_case(&keys[row]));
                let shared = subject(model)
                    .filter(|value| !names_member && (0..members.len()).all(|row| subject(row) == Some(value)));
                let edit = shared.and_then(|value| draft.annotate(value, comment, !annotated.contains(&value.id())));
                match shared.zip(edit) {
                    Some((value, edit)) if placed.insert((value.id(), comment.paragraph, comment.text)) => {
                        annotated.insert(value.id());
                        if row == model { _ = plan.kept.insert(comment.paragraph) } else { plan.in_body.push(edit) }
                    }
                    Some(_) => {}
                    None if is_about_member => plan.rows[row].above.push(comment.text.into()),
                    None => match subject(row).and_then(|value| grouping.table.cell_for(row, value)) {
                        Some(_) if comment.is_on_own_line => plan.rows[row].above.push(comment.text.into()),
                        Some(column) => plan.rows[row].beside.push((column.into(), comment.text.into())),
                        None => _ = plan.unplaced.insert(row),
                    },
                }
            }
        }
        if plan.rows.iter().all(|row| row.above.is_empty() && row.beside.is_empty()) {
            plan.rows.clear();
        }
        plan
    }
}

fn at<'n>(entry: &'n Node, steps: &[Step]) -> Option<&'n Node> {
    steps.iter().try_fold(entry, Node::child)
}

/// The comments over the first member, if they head the group and are not about that member: `# Public subnets`.
fn heading<'d>(grouping: &Grouping, comments: &[Vec<EntryComment<'d>>]) -> Vec<&'d str> {
    let above = |all: &[EntryComment<'d>]| {
        Vec::from_iter(all.iter().filter(|comment| comment.is_above).map(|comment| comment.text))
    };
    let (first, noun) = (above(&comments[0]), plural(last_word(&pascal_case(&grouping.shared))).to_lowercase());
    let is_heading = noun.len() > 3 && first.concat().to_lowercase().contains(&noun);
    if is_heading && comments[1..].iter().all(|all| above(all).is_empty()) { first } else { Vec::new() }
}
