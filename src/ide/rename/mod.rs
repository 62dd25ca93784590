//! Renaming a variable, a local, a family, a row, an instance or a module, so that the stack stays as it is.
//!
//! The words are changed, `ids` adds what keeps each logical ID, and `proof` then has the last word. So the first two
//! may be wrong, at no cost but a rename that is refused.

mod ids;
mod inputs;
mod proof;

use std::collections::BTreeSet;
use std::path::Path;

use super::analysis::Analysis;
use super::document::{Location, TextPosition, TextRange};
use super::edit::RangeEdit;
use super::workspace::Workspace;
use crate::aws::function::Function;
use crate::syntax::bindings::{DeclarationKind, NameUse, UseTarget};
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::wording::Shown;

/// Why a rename is refused, in a sentence.
type RenameRefusal = String;

const NOTHING_HERE: &str = "there is no variable, local, family, row or instance here";
const DOES_NOT_EXPAND: &str = "a rename cannot be proved until the template expands: mend its errors first";

#[derive(Clone, Copy, PartialEq)]
enum Renamable {
    /// No logical ID is made from it.
    Value,
    Family,
    Instance,
    Row,
}

/// One name, and what it becomes.
struct NameChange<'n> {
    kind: Renamable,
    old: Text,
    new: &'n str,
}

impl Analysis {
    /// What `targets` are, and their name.
    fn renamable(&self, targets: &[NodeId]) -> Result<(Renamable, Text), RenameRefusal> {
        let names: Vec<_> = targets.iter().filter_map(|id| self.name_of(*id)).collect();
        let (name, _) = names.first().cloned().ok_or(NOTHING_HERE)?;
        let shown = Shown(&name);
        let is_member = |id| self.sightings().iter().flat_map(|seen| &seen.members).any(|made| made.rows.contains(id));
        let is_in_local =
            |id| self.outline().upwards(id).any(|one| self.kind_of(one.node.id()) == Some(DeclarationKind::Local));
        let kind = match self.kind_of(targets[0]) {
            Some(DeclarationKind::Local | DeclarationKind::Variable | DeclarationKind::Let) => Renamable::Value,
            Some(DeclarationKind::Family(_)) => Renamable::Family,
            Some(_) if self.bindings().module_at(targets[0]).is_some() => Renamable::Instance,
            None if self.bindings().modules.iter().any(|module| module.node.id() == targets[0]) => Renamable::Value,
            Some(_) => {
                return Err(format!("CloudFormation knows `{shown}` by that name, so it cannot be renamed here"));
            }
            None if targets.iter().all(is_member) => Renamable::Row,
            None if !is_in_local(targets[0]) => return Err(NOTHING_HERE.into()),
            None => {
                let shared = self.mentions().of_any(targets).flat_map(|word| &word.targets).chain(targets);
                let places = BTreeSet::from_iter(shared.filter_map(|id| Some(self.locate(&self.name_of(*id)?.1))));
                if places.len() > 1 {
                    return Err(format!("`{shown}` is a field of several rows, and only a row can be renamed"));
                }
                Renamable::Row
            }
        };
        Ok((kind, name))
    }

    /// A variable must not come to hide another, or be hidden, even in a branch that the proof does not take.
    fn check_hides_nothing(&self, target: NodeId, new: &str) -> Result<(), RenameRefusal> {
        let bindings = self.bindings().holding(target);
        let Some(own) = bindings.declarations.get(&target).and_then(|declared| declared.map) else { return Ok(()) };
        let is_within = |inner, outer| {
            std::iter::successors(Some(inner), |map| bindings.maps.get(map)?.outer).any(|map| map == outer)
        };
        let mut namesakes =
            bindings.declarations.values().filter(|other| other.name == new).filter_map(|other| other.map);
        if namesakes.any(|other| is_within(own, other) || is_within(other, own)) {
            return Err(format!("there is already a variable called `{new}` here"));
        }
        Ok(())
    }

    /// An instance that took a local by its name must now be given it.
    fn passing_on(&self, local: NodeId, change: &NameChange) -> Vec<RangeEdit> {
        let own = self.bindings().holding(local);
        let is_taken =
            |used: &&NameUse| used.target == UseTarget::Declared(local) && own.instances.contains_key(&used.node.id());
        let argument = [(change.old.as_str(), Function::Ref.node([Node::string(change.new)]))];
        let giving = |instance: &Node| match instance.get("Properties") {
            Some(arguments) => self.adding(arguments, "", &argument),
            None => self.adding(instance, "Type", &[("Properties", Node::object(argument.clone()))]),
        };
        own.uses.iter().filter(is_taken).filter_map(|used| giving(&used.node)).collect()
    }

    fn renaming(&self, targets: &[NodeId], change: &NameChange) -> Result<Vec<RangeEdit>, RenameRefusal> {
        targets.iter().try_for_each(|target| self.check_hides_nothing(*target, change.new))?;
        let declared = targets.iter().filter_map(|id| Some(self.name_of(*id)?.1));
        let mentioned = self.mentions().of_any(targets).filter(|word| word.made_from.is_none());
        let spans = declared.chain(mentioned.map(|word| word.span.clone()));
        let mut edits = Vec::from_iter(BTreeSet::from_iter(self.rewording(spans, change.new)));
        edits.extend(self.passing_on(targets[0], change));
        edits.extend(ids::kept(self, targets[0], change, &edits)?);
        Ok(edits)
    }
}

impl Workspace {
    /// The name at `position`, if it can be renamed.
    pub fn name_to_rename(&self, path: &Path, position: TextPosition) -> Result<TextRange, RenameRefusal> {
        let cursor = self.cursors(path, position, false).into_iter().next().ok_or(NOTHING_HERE)?;
        let (analysis, targets) = (&cursor.analysis, cursor.targets());
        if cursor.mentions().any(|word| word.made_from.is_some()) {
            return Err("this name is computed: rename the family or the row that it is made from".into());
        }
        analysis.renamable(&targets)?;
        let span = cursor.mentions().next().map(|word| word.span.clone());
        Ok(analysis.locate(&span.or_else(|| Some(analysis.name_of(targets[0])?.1)).ok_or(NOTHING_HERE)?).range)
    }

    /// Edits after which every template that they touch is proved to deploy what it does now.
    pub fn rename(&self, path: &Path, position: TextPosition, new: &str) -> Result<Vec<RangeEdit>, RenameRefusal> {
        self.name_to_rename(path, position)?;
        let everywhere = self.targets_at(&self.with_namesakes(self.declared_places(path, position)));
        let everywhere: Vec<_> = everywhere.into_iter().filter(|(_, targets)| !targets.is_empty()).collect();
        let (first, targets) = everywhere.first().ok_or(NOTHING_HERE)?;
        let (kind, old) = first.renamable(targets)?;
        let others = if kind == Renamable::Row { "_-" } else { "_" };
        if new.is_empty() || !new.chars().all(|next| next.is_ascii_alphanumeric() || others.contains(next)) {
            return Err(format!("`{}` will not do as a name: use ASCII letters and digits", Shown(new)));
        } else if old == new {
            return Ok(Vec::new());
        }
        let change = &NameChange { kind, old, new };
        let mut edits = BTreeSet::new();
        for (analysis, targets) in &everywhere {
            self.check_is_sound(analysis)?;
            edits.extend(analysis.renaming(targets, change)?);
        }
        let edits = Vec::from_iter(edits);
        let mut proved = BTreeSet::new();
        for file in BTreeSet::from_iter(edits.iter().map(|edit| &edit.location.path)) {
            if self.may_miss_includers(file) && !everywhere.iter().any(|(analysis, _)| analysis.path() == file) {
                return Err("the folder has too many files to find every template that includes this one".into());
            }
            for analysis in self.templates_reading(file, true) {
                if proved.insert(analysis.path().to_owned()) {
                    self.check_is_sound(&analysis)?;
                    let own = everywhere.iter().find(|(other, _)| other.path() == analysis.path());
                    let targets = own.map_or(&[][..], |(_, targets)| targets);
                    proof::prove(&analysis, targets, &edits, change).map_err(|why| in_template(&analysis, &why))?;
                }
            }
        }
        Ok(edits)
    }

    /// A word in a file that several templates include may lead to a declaration in each. They can only change together.
    fn with_namesakes(&self, mut places: Vec<Location>) -> Vec<Location> {
        loop {
            let mut words = BTreeSet::new();
            for (analysis, targets) in self.targets_at(&places) {
                let spelling = analysis.mentions().of_any(&targets).filter(|word| word.made_from.is_none());
                words.extend(spelling.map(|word| analysis.locate(&word.span)));
            }
            let mut all = BTreeSet::from_iter(places.iter().cloned());
            for file in BTreeSet::from_iter(words.iter().map(|word| &word.path)) {
                for other in self.templates_reading(file, true) {
                    let shared = other.mentions().words.iter().filter(|word| words.contains(&other.locate(&word.span)));
                    all.extend(
                        shared.filter(|word| word.made_from.is_none()).flat_map(|word| other.places_of(&word.targets)),
                    );
                }
            }
            if all.len() == places.len() {
                return places;
            }
            places = Vec::from_iter(all);
        }
    }

    fn check_is_sound(&self, analysis: &Analysis) -> Result<(), RenameRefusal> {
        let is_half_typed = self.examined(analysis.path()).files.iter().any(|file| self.open.is_half_typed(file));
        if is_half_typed || !analysis.checked.is_whole() {
            return Err(in_template(analysis, DOES_NOT_EXPAND));
        }
        Ok(())
    }
}

fn in_template(analysis: &Analysis, why: &str) -> RenameRefusal {
    format!("{}: {why}", Shown(&analysis.path().file_name().unwrap_or_default().to_string_lossy()))
}
