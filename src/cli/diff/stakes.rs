//! The lines under a resource that say what is at stake: a failure, its data, its name.

use super::lines::{ALARM, CAUTION, ReportLine, Uncut};
use crate::aws::table::ANY;
use crate::diff::Action;
use crate::diff::moves::Move;
use crate::diff::resource::refusal::{EditLimit, Refusal, RefusalRule};
use crate::diff::resource::{Policies, ResourceChange};
use crate::diff::value::{bare, inline};
use crate::tree::wording::Shown;

pub(super) fn lines(change: &ResourceChange) -> impl Iterator<Item = ReportLine> {
    let failure = failure(change).map(|why| format!("{ALARM}the update will fail:{ALARM:#} {why}"));
    let loss = change.loss.map(|what| format!("{ALARM}loses data:{ALARM:#} {what}"));
    let policies = change.policies.as_ref().map(|policies| stateful(change.action, policies));
    let name = change.moved.as_ref().filter(|_| change.action == Action::Removed).and_then(taken_name);
    // A comment keeps room for these.
    [failure, loss, policies, name].into_iter().flatten().map(|text| ReportLine::plain(text).indented(6))
}

/// Such as `Files in data.yaml`.
pub(super) fn other_end(moved: &Move) -> String {
    let file = moved.file.as_deref().map(|file| format!(" in {}", Shown(file)));
    format!("{}{}", Shown(&moved.id), file.unwrap_or_default())
}

fn taken_name(moved: &Move) -> Option<String> {
    let taken = moved.taken_name.as_ref()?;
    Some(format!(
        "{CAUTION}its {} {} {} taken{CAUTION:#} {}",
        taken.property,
        Uncut(&inline(&taken.name)),
        if taken.is_certain { "is" } else { "may be" },
        if taken.is_retained {
            "for as long as it is retained, so the new one would fail"
        } else {
            "until it is deleted, so the new one would fail before then"
        }
    ))
}

/// Why AWS will refuse the update, and what to do instead.
pub(super) fn failure(change: &ResourceChange) -> Option<String> {
    Some(match change.refusal.as_ref()? {
        Refusal::NewType => "CloudFormation cannot change a resource's Type; give it a new logical ID".into(),
        Refusal::NameInUse { property, name, holder } => format!(
            "CloudFormation creates before it deletes, and the old `{}` still has the {property} {}; {}, or delete \
             the old one in an update of its own",
            Shown(holder),
            Uncut(&inline(name)),
            if *property == "CidrBlock" { "take a block that is free" } else { "change the name too" }
        ),
        Refusal::NameLeftBehind => {
            let moved = change.moved.as_ref()?;
            let taken = moved.taken_name.as_ref()?;
            format!(
                "{} still has the {} {}; move it with a stack refactoring",
                other_end(moved),
                taken.property,
                Uncut(&inline(&taken.name))
            )
        }
        Refusal::Edit(rule) => refused_edit(rule),
    })
}

fn refused_edit(RefusalRule { path, limit }: &RefusalRule) -> String {
    let property = path.join(".");
    match (limit, path.as_slice()) {
        (EditLimit::Fixed(_), [list, ANY, field]) => {
            format!("AWS refuses a new {field} for an item that {list} already has; add one with another name instead")
        }
        (EditLimit::Fixed(_), _) => format!("AWS refuses a new {property}; create another resource instead"),
        (EditLimit::OnlyAdded, _) => {
            format!("AWS refuses to change or remove what {property} already has; leave that as it is")
        }
        (EditLimit::OnlyGrows, _) => format!("AWS refuses a lower {property}; create another resource instead"),
        (EditLimit::OneAtATime, _) => {
            format!("AWS lets an update add or remove only one item of {property}; make one update for each")
        }
    }
}

fn stateful(action: Action, Policies { deletion, update_replace, is_type_unknown }: &Policies) -> String {
    let class = if *is_type_unknown { "counts as stateful, since this type may hold data" } else { "stateful" };
    let mut text = format!("{ALARM}{class}:{ALARM:#} its DeletionPolicy is {}", Shown(&bare(deletion)));
    if matches!(action, Action::Replaced | Action::MayBeReplaced) {
        text += &format!("; a replacement follows its UpdateReplacePolicy, which is {}", Shown(&bare(update_replace)));
    }
    text
}
