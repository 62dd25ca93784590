//! Resources that leave one stack and come to another. CloudFormation deletes the one and creates the other.

use foldhash::{HashMap, HashSet};

use super::resource::ResourceChange;
use super::resource::refusal::{CustomName, Refusal};
use super::{Action, Report};
use crate::aws::sam;
use crate::stack::StackEntry;
use crate::stack::term::Term;
use crate::tree::node::Text;

/// One end of a move, which is a resource that is removed or one that is added.
pub(crate) struct Move {
    /// The template at the other end, unless the two are nested in the same.
    pub file: Option<String>,
    /// The resource at the other end, such as `Storage/Bucket`.
    pub id: String,
    pub taken_name: Option<TakenName>,
}

/// A custom name that the old resource has, and the new one asks for.
#[derive(Clone)]
pub(crate) struct TakenName {
    pub property: &'static str,
    pub name: Term,
    /// False if it depends on something that each stack may have its own value for.
    pub is_certain: bool,
    /// The old resource is not deleted, so the name never comes free.
    pub is_retained: bool,
}

/// A resource that is removed or added.
struct MoveEnd<'r> {
    file: Option<&'r str>,
    /// Such as `Storage/`.
    prefix: String,
    change: &'r mut ResourceChange,
    entry: StackEntry,
}

/// What two ends may have in common. The surest comes first.
#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    Name(Term),
    IdAndProperties(Text, Term),
    Id(Text),
    Properties(Term),
}

/// Takes the report on each template of one deployment, with the template's name if there may be several.
pub(super) fn find<'r>(reports: impl Iterator<Item = (Option<&'r str>, &'r mut Report)>) {
    let mut ends = Vec::new();
    reports.for_each(|(file, report)| collect(file, String::new(), report, &mut ends));
    let (mut gone, mut come): (Vec<_>, Vec<_>) = ends.into_iter().partition(|end| end.change.action == Action::Removed);
    let likenesses: [fn(&MoveEnd) -> Option<Likeness>; 4] = [
        |end| Some(Likeness::Name(CustomName::of(&end.entry)?.name.clone())),
        |end| Some(Likeness::IdAndProperties(end.change.id.clone(), end.entry.get("Properties")?.clone())),
        |end| Some(Likeness::Id(end.change.id.clone())),
        |end| end.entry.get("Properties").filter(|all| all.size() > 1).cloned().map(Likeness::Properties),
    ];
    for likeness in likenesses {
        let key = |end: &MoveEnd| {
            let likeness = likeness(end).filter(|_| end.change.moved.is_none())?;
            Some((Text::from(sam::plain_type(end.entry.resource_type())), likeness))
        };
        // Where several that go are alike, any choice would be a guess.
        let (mut origins, mut repeated) = (HashMap::default(), HashSet::default());
        for (index, end) in gone.iter().enumerate() {
            repeated.extend(key(end).and_then(|key| origins.insert(key, index)).map(|_| index));
        }
        for to in &mut come {
            let index = key(to).and_then(|key| origins.get(&key)).filter(|index| !repeated.contains(*index));
            let from = index.map(|index| &mut gone[*index]).filter(|from| from.change.moved.is_none());
            if let Some(from) = from.filter(|from| (from.file, &from.prefix) != (to.file, &to.prefix)) {
                join(from, to);
            }
        }
    }
}

fn collect<'r>(file: Option<&'r str>, prefix: String, report: &'r mut Report, ends: &mut Vec<MoveEnd<'r>>) {
    for change in &mut report.resources {
        if let Some(entry) = change.entry.take().filter(|_| matches!(change.action, Action::Added | Action::Removed)) {
            ends.push(MoveEnd { file, prefix: prefix.clone(), change, entry });
        }
    }
    for (id, child) in &mut report.nested {
        collect(file, format!("{prefix}{id}/"), child, ends);
    }
}

fn join(from: &mut MoveEnd, to: &mut MoveEnd) {
    let is_one_update = from.file == to.file;
    let taken_name = taken_name(from, to);
    // Nested stacks create all that is new before they delete anything. Separate ones can be deployed in turn.
    if taken_name.as_ref().is_some_and(|taken| taken.is_certain && (taken.is_retained || is_one_update)) {
        to.change.refusal.get_or_insert(Refusal::NameLeftBehind);
    }
    let towards = |other: &MoveEnd| Move {
        file: other.file.filter(|_| !is_one_update).map(String::from),
        id: format!("{}{}", other.prefix, other.change.id),
        taken_name: taken_name.clone(),
    };
    (from.change.moved, to.change.moved) = (Some(towards(to)), Some(towards(from)));
}

fn taken_name(from: &MoveEnd, to: &MoveEnd) -> Option<TakenName> {
    let (old, new) = (CustomName::of(&from.entry)?, CustomName::of(&to.entry)?);
    let is_shared = |part: &Term| match part {
        Term::Reference(used) => ["AWS::AccountId", "AWS::Region"].contains(&used.name.as_str()),
        _ => !part.is_function(),
    };
    let is_known = |value: &Term| value.parts().iter().all(is_shared);
    let is_own = |value: &Term| value.references().iter().any(|used| used.name == "AWS::StackName");
    let pairs = || old.scope.iter().copied().zip(new.scope.iter().copied()).chain([(Some(old.name), Some(new.name))]);
    let are_known = |(old, new): &(Option<&Term>, Option<&Term>)| old.iter().chain(new).all(|value| is_known(value));
    if is_own(new.name) || is_own(old.name) || pairs().any(|pair| are_known(&pair) && pair.0 != pair.1) {
        return None;
    }
    let policy = from.entry.get("DeletionPolicy").and_then(Term::as_text);
    Some(TakenName {
        property: CustomName::property(&to.entry)?,
        name: new.name.clone(),
        is_certain: pairs().all(|pair| are_known(&pair)) && [from, to].iter().all(|end| end.change.condition.is_none()),
        is_retained: policy.is_some_and(|policy| policy.starts_with("Retain")),
    })
}
