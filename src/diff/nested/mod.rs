//! Nested stacks: each child is compared as an update of its own, with what its parent passes to it.

mod files;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use files::{ChildFinder, FileEdit};
use foldhash::HashSet;

use super::doubts::{Doubt, DoubtRemedy};
use super::resource::ResourceChange;
use super::resource::difference::Comparer;
use super::{Action, Report, Side, Update, no_template};
use crate::aws::inputs::{Inputs, Withheld};
use crate::aws::parameter;
use crate::aws::resource_type::NESTED_STACKS;
use crate::stack::nested::{ChildLocation, LOCATION_PROPERTIES};
use crate::stack::term::Term;
use crate::stack::{StackEntry, by_key, paired};
use crate::text::write::MASK;
use crate::tree::limits::diff::{MAX_NESTED_STACKS, STEPS_PER_CHILD};
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::path::{Path, Step};
use crate::tree::template::Template;
use crate::tree::walk::{fields_at, visit};

const TEMPLATE_ENDINGS: [&str; 4] = [".yaml", ".yml", ".json", ".template"];

/// One location that a nested stack may have.
pub(super) struct NamedTemplate<'n> {
    pub id: &'n Text,
    pub stack: &'n Node,
    pub location: ChildLocation,
}

/// Those of the nested stacks anywhere in `root`, also in loops and modules. A location that is wholly computed may be
/// any name of a template that `root` holds in another place, such as a mapping.
pub(super) fn named_templates(root: &Node) -> Vec<NamedTemplate<'_>> {
    let (mut found, mut file_names) = (Vec::new(), BTreeSet::new());
    visit(root, &mut Path::default(), &mut |path, node| {
        let is_location = matches!(&path.0[..], [.., Step::Key(outer), Step::Key(name)]
            if outer == "Properties" && LOCATION_PROPERTIES.contains(&name.as_str()));
        let is_file_name = |text: &&str| TEMPLATE_ENDINGS.iter().any(|ending| text.ends_with(ending));
        file_names.extend(node.as_str().filter(|_| !is_location).filter(is_file_name));
        for (id, stack) in node.fields().unwrap_or_default() {
            found.extend(ChildLocation::all_of(stack).into_iter().map(|location| NamedTemplate {
                id,
                stack,
                location,
            }));
        }
    });
    let computed = Vec::from_iter(found.iter().filter(|named| named.location == ChildLocation::Computed));
    let ending = |name: &&str| ChildLocation::Ending(name.trim_start_matches(['.', '/']).into());
    let locations = match computed.len() * file_names.len() {
        0 => Vec::new(),
        1..=MAX_NESTED_STACKS => file_names.iter().map(ending).collect(),
        // It would take too long to look for each, so it may be any template.
        _ => TEMPLATE_ENDINGS.map(|ending| ChildLocation::Pattern(Text::new(), ending.into())).into(),
    };
    let guesses = computed
        .into_iter()
        .flat_map(|named| locations.iter().cloned().map(|location| NamedTemplate { location, ..*named }));
    let guesses = Vec::from_iter(guesses);
    found.extend(guesses);
    found
}

/// What a nested stack is passed for one of its parameters.
pub(super) fn passed_value<'s>(stack: &'s StackEntry, name: &str) -> Option<&'s Term> {
    stack.get("Properties")?.get("Parameters")?.get(name)
}

/// A resource that deploys another template, with the old side first in every pair.
struct NestedStack<'p> {
    id: &'p Text,
    /// What its `TemplateURL` or `Location` may be taken for, the likeliest first. Nothing on a side that does not
    /// deploy it.
    locations: [Option<Vec<ChildLocation>>; 2],
    /// What each side passes, by the name of the child's parameter.
    passed: [BTreeMap<Text, Term>; 2],
    /// Of those that are not known, the ones that may have another value after the update.
    changed: BTreeSet<Text>,
    parent: &'p Update<'p>,
}

/// The nested stacks of one update that have been followed so far.
pub(super) struct Nesting<'n, 'c> {
    parent: &'n Update<'n>,
    /// The resources of each side before any parameter is put in.
    written: [BTreeMap<&'n Text, &'n Node>; 2],
    children: &'n mut ChildFinder<'c>,
    followed: BTreeMap<Text, FollowedChild>,
    /// The new side's locations of each child that was compared.
    compared: BTreeMap<Text, Vec<ChildLocation>>,
}

struct FollowedChild {
    /// The parameters that were taken to change. If a change that spreads adds to those, it is compared again.
    changed: BTreeSet<Text>,
    /// What each side passes to a parameter that is a secret in the child, or further down.
    secrets: Vec<(Text, Term)>,
    report: Option<Report>,
}

impl<'n, 'c> Nesting<'n, 'c> {
    pub(super) fn new(parent: &'n Update, expanded: [&'n Node; 2], children: &'n mut ChildFinder<'c>) -> Self {
        let written = expanded.map(|root| by_key(fields_at(root, "Resources")).collect());
        Self { parent, written, children, followed: BTreeMap::new(), compared: BTreeMap::new() }
    }

    /// The report on the child of `id`, if it is a nested stack and can be followed.
    pub(super) fn child(&mut self, id: &Text, pair: [Option<&StackEntry>; 2], comparer: &Comparer) -> Option<&Report> {
        let written = self.written.each_ref().map(|resources| resources.get(id).copied());
        let nested = NestedStack::new(id, pair, written, comparer, self.parent)
            .filter(|_| comparer.budget.spend(STEPS_PER_CHILD))?;
        if self.followed.get(id).is_none_or(|child| child.changed != nested.changed && child.report.is_some()) {
            let mut secret_names = BTreeSet::new();
            let report = self.children.follow(&nested, &mut secret_names);
            self.compared
                .extend(report.is_some().then(|| (id.clone(), nested.locations[1].clone().unwrap_or_default())));
            secret_names.extend(report.iter().flat_map(|report| &report.passed_to_secrets).cloned());
            let secrets = nested.passed.into_iter().flatten().filter(|(name, _)| secret_names.contains(name)).collect();
            self.followed.insert(id.clone(), FollowedChild { changed: nested.changed, secrets, report });
        }
        self.followed.get(id)?.report.as_ref()
    }

    /// The nested stacks of `root` that name a file which was not compared, and has at least the edit `least`.
    pub(super) fn unseen_edits(&mut self, root: &Node, least: FileEdit) -> BTreeSet<Text> {
        let mut found = BTreeSet::new();
        for NamedTemplate { id, location, .. } in named_templates(root) {
            let is_compared = self.compared.get(id).is_some_and(|compared| compared.contains(&location));
            if !is_compared && self.children.edit_of(id, &location) >= least {
                found.insert(id.clone());
            }
        }
        found
    }

    /// The nested stacks that are written in `root`, and that may deploy a file which has changed.
    pub(super) fn with_changed_files(&mut self, root: &Node) -> HashSet<NodeId> {
        let named = named_templates(root).into_iter();
        let changed = named.filter(|named| self.children.edit_of(named.id, &named.location) == FileEdit::Changed);
        changed.map(|named| named.stack.id()).collect()
    }

    /// Whether a proof has to take it as given that `location` names the same template on both sides. For other values
    /// one that is computed may name any, and of a file that is nowhere nothing is known.
    pub(super) fn is_assumed(&mut self, id: &Text, location: &ChildLocation) -> bool {
        match location {
            ChildLocation::Remote => false,
            ChildLocation::Path(_) => self.children.edit_of(id, location) == FileEdit::Absent,
            ChildLocation::Ending(_) | ChildLocation::Pattern(..) | ChildLocation::Computed => true,
        }
    }

    /// What a parent passes to a NoEcho parameter is a secret in the parent's report too. Returns the parent's own
    /// parameters that go into those values, for its parent to do the same.
    pub(super) fn withhold_passed_secrets(&self, changes: &mut [ResourceChange]) -> BTreeSet<Text> {
        for change in changes {
            let Some(FollowedChild { secrets, .. }) = self.followed.get(&change.id) else { continue };
            let is_secret = |path: &[Step]| match path {
                [_, Step::Key(property), Step::Key(name), ..] => {
                    property == "Parameters" && secrets.iter().any(|(secret, _)| secret == name)
                }
                [_, Step::Key(property)] => property == "Parameters" && !secrets.is_empty(),
                _ => false,
            };
            for difference in change.differences.iter_mut().filter(|difference| is_secret(&difference.path.0)) {
                difference.values.iter_mut().flatten().for_each(|value| *value = Term::text(MASK));
            }
        }
        let mut parts = Vec::new();
        let values = self.followed.values().flat_map(|child| &child.secrets);
        values.for_each(|(_, value)| value.walk(&mut |part| parts.push(part)));
        let mut sources = BTreeSet::new();
        for side in self.parent.sides {
            for declared in parameter::declared(&side.template.root) {
                // A known parameter has left only its text.
                let known = declared.value(side.inputs).and_then(Node::text).filter(|text| !text.is_empty());
                let is_in = |part: &&Term| match part {
                    _ if !self.parent.budget.spend(1) => true,
                    Term::Parameter(used) => used.name == *declared.name,
                    Term::Text(text) => {
                        self.parent.budget.spend(part.size()) && known.is_some_and(|known| text.contains(known))
                    }
                    _ => false,
                };
                sources.extend(parts.iter().any(is_in).then(|| declared.name.clone()));
            }
        }
        sources
    }

    pub(super) fn take_reports(&mut self) -> BTreeMap<Text, Report> {
        std::mem::take(&mut self.followed).into_iter().filter_map(|(id, child)| Some((id, child.report?))).collect()
    }
}

impl<'p> NestedStack<'p> {
    fn new(
        id: &'p Text,
        pair: [Option<&StackEntry>; 2],
        written: [Option<&Node>; 2],
        comparer: &Comparer,
        parent: &'p Update,
    ) -> Option<Self> {
        let (mut locations, mut passed) = ([None, None], [BTreeMap::new(), BTreeMap::new()]);
        for (side, entry) in pair.into_iter().enumerate() {
            let Some(entry) = entry else { continue };
            let properties = entry.get("Properties").filter(|_| NESTED_STACKS.contains(&entry.resource_type()))?;
            let location = LOCATION_PROPERTIES.into_iter().find_map(|name| properties.get(name))?;
            locations[side] = Some(readings(location, written[side]));
            let parameters = properties.get("Parameters").map_or(Some(&[][..]), Term::fields)?;
            passed[side] = by_key(parameters).map(|(name, value)| (name.clone(), value.clone())).collect();
        }
        let changed = paired(&passed[0], &passed[1]).into_iter().filter(|(_, values)| match values {
            [Some(old), Some(new)] => old.is_function() && !comparer.differences(old, new).is_empty(),
            _ => values.iter().flatten().any(|value| value.is_function()),
        });
        let changed = changed.map(|(name, _)| name.clone()).collect();
        Some(Self { id, locations, passed, changed, parent })
    }

    /// Compares the child's templates, where a side with no location has none.
    /// Nothing if a side cannot be expanded, and yet nothing shows that the two differ. `secret_names` gets the
    /// child's NoEcho parameters either way.
    fn compare(
        &self,
        templates: [Option<&Template>; 2],
        children: &mut ChildFinder,
        secret_names: &mut BTreeSet<Text>,
    ) -> Option<Report> {
        let empty = no_template();
        let written = templates.map(|template| template.unwrap_or(&empty));
        let inputs = [0, 1].map(|side| self.inputs(side, written[side]));
        let update = Update {
            sides: [0, 1].map(|side| Side::new(written[side], &inputs[side])),
            passed: self.passed_parameters(written),
            is_nested: true,
            ..*self.parent
        };
        *secret_names = children.secrets.add(update.sides);
        match update.evaluate() {
            // Too much work is not lost here: the budget is the parent's, which then refuses too.
            [Ok(old), Ok(new)] => update.report([&old, &new], children).ok(),
            _ if Term::data(&written[0].root) == Term::data(&written[1].root) => None,
            sides => {
                let fault = sides.into_iter().filter_map(Result::err).flatten().next()?;
                let cause = format!("its template differs, and cannot be expanded here [{}]", fault.code);
                Some(Report { doubts: vec![Doubt::new(cause, DoubtRemedy::CompareItsTemplate)], ..Report::default() })
            }
        }
    }

    fn inputs(&self, side: usize, template: &Template) -> Inputs {
        let value = |name: &Text| Some((name.clone(), Node::string(self.passed[side].get(name)?.as_text()?)));
        let parameters = parameter::declared(&template.root).filter_map(|declared| value(declared.name)).collect();
        let parent = self.parent.sides[side].inputs;
        let (region, account) = (parent.region.clone(), parent.account.clone());
        let unknown = self.passed[side].iter().filter(|(_, value)| value.as_text().is_none()).map(|(name, _)| name);
        Inputs { parameters, region, account, ..Inputs::default().macro_name(&parent.macro_name) }
            .withholding(Withheld::Unknown, unknown)
    }

    /// Each parameter that the parent passes, and whether it may change though the child cannot see that.
    fn passed_parameters(&self, templates: [&Template; 2]) -> BTreeMap<Text, bool> {
        let [old, new] = templates.map(|template| {
            parameter::declared(&template.root)
                .map(|declared| (declared.name, declared.default_value().map(Term::data)))
        });
        let defaults = paired(old, new);
        let entry = |(name, value): (&Text, &Term)| {
            let has_new_default = defaults.get(name).is_some_and(|[old, new]| old != new);
            (name.clone(), self.changed.contains(name) || (value.may_vanish() && has_new_default))
        };
        self.passed.iter().flatten().map(entry).collect()
    }
}

/// What a location may be taken for. A prefix is left out of its ending even where its value is known, since the files
/// of the repository are uploaded below it.
fn readings(location: &Term, written: Option<&Node>) -> Vec<ChildLocation> {
    let Some(tail) = location.parts().last().and_then(Term::as_text) else { return Vec::new() };
    let mut found = written.map(ChildLocation::all_of).unwrap_or_default();
    found.retain(|written| matches!(written, ChildLocation::Ending(ending) if tail.ends_with(ending.as_str())));
    found.push(if location.is_function() { ChildLocation::of_tail(tail) } else { ChildLocation::of_text(tail) });
    found
}

/// The outputs of a child whose values may differ after the update. Nothing if any may.
pub(super) fn changed_outputs(child: &Report) -> Option<BTreeSet<Text>> {
    let changed = child.outputs.iter().filter(|change| change.action != Action::Changed || change.touches_value());
    child.doubts.is_empty().then(|| changed.filter_map(|change| change.name.as_text().map(Text::from)).collect())
}
