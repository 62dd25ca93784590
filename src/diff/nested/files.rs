//! Finding the templates of nested stacks.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::{NestedStack, named_templates};
use crate::diff::Report;
use crate::diff::doubts::{Doubt, DoubtRemedy};
use crate::diff::secrets::SecretParameters;
use crate::project::files::{Unread, without_detours};
use crate::project::messages::{Messages, Subject};
use crate::project::{NestedFile, Project};
use crate::stack::nested::ChildLocation;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::diff::{MAX_NESTED_DEPTH, MAX_NESTED_STACKS};
use crate::tree::node::Text;
use crate::tree::wording::Shown;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FileEdit {
    NoneSeen,
    /// Neither side has the file, as when a build makes it.
    Absent,
    /// It is there, and neither side can read it.
    Unreadable,
    Changed,
}

type ChildFile = Result<Rc<NestedFile>, Unread>;

/// What can be said of a file that at least one side has not read.
fn edit_of_unread(files: [&ChildFile; 2]) -> FileEdit {
    match files.map(|file| file.as_ref().err()) {
        [Some(Unread::Submodule(old)), Some(Unread::Submodule(new))] if old == new => FileEdit::NoneSeen,
        [None | Some(Unread::Submodule(_)), _] | [_, None | Some(Unread::Submodule(_))] => FileEdit::Changed,
        [Some(Unread::Absent), Some(Unread::Absent)] => FileEdit::Absent,
        _ => FileEdit::Unreadable,
    }
}

/// Tells a template from a workflow or a file of settings that happens to fit a computed location.
fn may_be_template(file: &ChildFile) -> bool {
    match file {
        Ok(file) => file.template.as_ref().is_none_or(|read| read.root().get("Resources").is_some()),
        Err(why) => *why != Unread::Absent,
    }
}

fn doubted(cause: String) -> Option<Report> {
    Some(Report { doubts: vec![Doubt::new(cause, DoubtRemedy::CompareItsTemplate)], ..Report::default() })
}

/// Follows the nested stacks of one template. The old side is first in every pair.
pub(in crate::diff) struct ChildFinder<'c> {
    sources: [&'c Project; 2],
    /// On each side, the files from the outermost template to the one being compared.
    parents: [Vec<PathBuf>; 2],
    /// By side and path.
    files: HashMap<(usize, PathBuf), ChildFile>,
    /// By side, parent and location: the paths that it may stand for.
    candidates: HashMap<(usize, PathBuf, ChildLocation), Rc<[String]>>,
    /// By the new side's parent and the location in it.
    edits: HashMap<(PathBuf, ChildLocation), FileEdit>,
    followed: usize,
    /// A note for each child that cannot be read, and an error if the nesting has no end.
    pub messages: Messages,
    pub secrets: &'c mut SecretParameters,
    is_stopped: bool,
}

impl<'c> ChildFinder<'c> {
    pub fn new(sources: [&'c Project; 2], paths: [&Path; 2], secrets: &'c mut SecretParameters) -> Self {
        let parents = paths.map(|path| vec![without_detours(path)]);
        Self {
            sources,
            parents,
            files: HashMap::default(),
            candidates: HashMap::default(),
            edits: HashMap::default(),
            followed: 0,
            messages: Messages::default(),
            secrets,
            is_stopped: false,
        }
    }

    /// For another comparison of the same templates.
    pub fn restart(&mut self) {
        self.followed = 0;
    }

    fn candidates(&mut self, side: usize, parent: &Path, id: &str, location: &ChildLocation) -> Rc<[String]> {
        let source = self.sources[side];
        let find = || {
            let found = location.candidates(source, parent);
            if let (ChildLocation::Ending(ending), [_, _, ..], 1) = (location, &found[..], side) {
                let text = format!("`{}` is not followed: {} files end in `{}`", Shown(id), found.len(), Shown(ending));
                self.messages.add(Messages::note(
                    &source.name(parent),
                    text,
                    "write more of the path after the prefix",
                ));
            }
            found.into()
        };
        self.candidates.entry((side, parent.into(), location.clone())).or_insert_with(find).clone()
    }

    fn file(&mut self, side: usize, parent: &Path, id: &str, location: &str) -> ChildFile {
        let source = self.sources[side];
        let read = || {
            let file = source.nested(parent, location).map(Rc::new);
            let why = match &file {
                Ok(child) => child.template.is_none().then(|| "it has an error, which `cfn-lists check` shows".into()),
                // The new side has the same note, or else the report has a doubt.
                Err(Unread::Absent) if side == 0 => None,
                Err(why) => Some(why.to_string()),
            };
            if let Some(why) = why {
                let text = format!("`{}` is not followed into `{}`: {why}", Shown(id), Shown(location));
                let note = Messages::note(&source.name(parent), text, "what happens inside that stack is not compared");
                self.messages.0.extend(note.0);
            }
            file
        };
        self.files.entry((side, without_detours(&parent.with_file_name(location)))).or_insert_with(read).clone()
    }

    /// Compares the files under `location` as they are written, without expanding any.
    fn search_edits(&mut self, parents: [PathBuf; 2], id: &str, location: &ChildLocation) -> FileEdit {
        // A pattern may fit the templates that lead here, whose edits are being compared already.
        let mut seen = HashSet::from_iter(self.parents[1].iter().cloned());
        let mut pending = vec![(parents, location.clone())];
        let mut edit = FileEdit::NoneSeen;
        while let Some((parents, location)) = pending.pop() {
            let candidates = [0, 1].map(|side| self.candidates(side, &parents[side], id, &location));
            // The computed part may be the start of the file's name, as in `${Stage}Data.yaml`.
            if let ChildLocation::Ending(name) = &location
                && !name.contains('/')
                && candidates.iter().all(|paths| paths.is_empty())
            {
                pending.push((parents.clone(), ChildLocation::Pattern(Text::new(), name.clone())));
            }
            for path in BTreeSet::from_iter(candidates.iter().flat_map(|paths| paths.iter())) {
                // Files past the limit are not read, so nothing shows them to be the same.
                if self.files.len() > 2 * MAX_NESTED_STACKS {
                    return FileEdit::Changed;
                }
                match &[0, 1].map(|side| self.file(side, &parents[side], id, path)) {
                    files if !matches!(location, ChildLocation::Path(_)) && !files.iter().any(may_be_template) => {}
                    [_, Ok(new)] if !seen.insert(new.path.clone()) => {}
                    [Ok(old), Ok(new)] => {
                        let [was, is] = [old, new].map(|file| file.template.as_ref().map(|file| file.root()));
                        if was != is || (is.is_none() && old.bytes != new.bytes) {
                            return FileEdit::Changed;
                        }
                        let inner = is.into_iter().flat_map(named_templates);
                        pending.extend(inner.map(|named| ([old.path.clone(), new.path.clone()], named.location)));
                    }
                    files => edit = edit.max(edit_of_unread(files.each_ref())),
                }
            }
        }
        edit
    }

    /// The error, if to follow `id` into `path` would never end, or take too long.
    fn endless(&self, side: usize, id: &str, path: &Path) -> Option<Diagnostic> {
        let parents = &self.parents[side];
        if let Some(start) = parents.iter().position(|parent| parent == path) {
            let cycle = parents[start..].iter().map(PathBuf::as_path).chain([path]);
            let cycle: Vec<_> = cycle.map(|path| Shown(&path.to_string_lossy()).to_string()).collect();
            let cause = format!("`{}` makes a cycle of nested stacks: {}", Shown(id), cycle.join(" -> "));
            return Some(Diagnostic::new(Code::NESTED_CYCLE, cause).help("correct its `TemplateURL` or `Location`"));
        }
        (parents.len() > MAX_NESTED_DEPTH || self.followed >= MAX_NESTED_STACKS).then(|| {
            let cause = format!(
                "`{}` passes the limit of {MAX_NESTED_STACKS} nested stacks, {MAX_NESTED_DEPTH} levels deep",
                Shown(id)
            );
            Diagnostic::new(Code::TOO_MANY_NESTED, cause)
                .help("look for a cycle, or compare the children by themselves")
        })
    }

    /// The file that the first of `locations` to name just one stands for, and whether only its ending is named.
    fn locate(&mut self, side: usize, id: &str, locations: &[ChildLocation]) -> Option<(ChildFile, bool)> {
        let parent = self.parents[side].last()?.clone();
        locations.iter().find_map(|location| {
            let candidates = self.candidates(side, &parent, id, location);
            let [path] = &candidates[..] else { return None };
            Some((self.file(side, &parent, id, path), matches!(location, ChildLocation::Ending(_))))
        })
    }

    /// Finds a child's templates and calls [`NestedStack::compare`]. Nothing if neither side can read its own.
    pub(super) fn follow(&mut self, stack: &NestedStack, secret_names: &mut BTreeSet<Text>) -> Option<Report> {
        if self.is_stopped {
            return None;
        }
        let found = [0, 1].map(|side| Some(self.locate(side, stack.id, stack.locations[side].as_ref()?)));
        if let [Some(Some((old, _))), Some(Some((new, _)))] = &found
            && let Some((side, why)) =
                [("old", old), ("new", new)].into_iter().find_map(|(side, file)| Some((side, file.as_ref().err()?)))
            && edit_of_unread([old, new]) == FileEdit::Changed
        {
            return doubted(format!("its template may differ, and the {side} one was not read: {why}"));
        }
        let (mut children, mut found_by_ending) = ([None, None], None);
        for (side, found) in found.into_iter().enumerate() {
            let Some(found) = found else { continue };
            let (child, is_by_ending) = found?;
            let child = child.ok()?;
            if let Some(fault) = self.endless(side, stack.id, &child.path) {
                self.is_stopped = true;
                let name = self.sources[side].name(self.parents[side].last()?);
                self.messages.0.extend(Messages::about(Subject::named(&name), [fault]).0);
                return None;
            }
            found_by_ending = is_by_ending.then(|| child.path.to_string_lossy().into()).or(found_by_ending);
            children[side] = Some(child);
        }
        self.followed += 1;
        if children.iter().flatten().any(|child| child.template.is_none()) {
            let [Some(old), Some(new)] = &children else { return None };
            let is_same = old.bytes == new.bytes && old.template.is_none() && new.template.is_none();
            return doubted("its template differs, and has an error".into()).filter(|_| !is_same);
        }
        let depths = self.parents.each_ref().map(Vec::len);
        for (parents, child) in self.parents.iter_mut().zip(&children) {
            parents.extend(child.iter().map(|child| child.path.clone()));
        }
        let templates = children.each_ref().map(|child| Some(&child.as_ref()?.template.as_ref()?.template));
        let report = stack.compare(templates, self, secret_names);
        self.parents.iter_mut().zip(depths).for_each(|(parents, depth)| parents.truncate(depth));
        report.map(|report| Report { found_by_ending, ..report })
    }

    /// What has become of the file that `id` names as `location`, and of those that it nests.
    pub(super) fn edit_of(&mut self, id: &str, location: &ChildLocation) -> FileEdit {
        let parents = self.parents.each_ref().map(|parents| parents.last().cloned().unwrap_or_default());
        let key = (parents[1].clone(), location.clone());
        let edit = self.edits.get(&key).copied().unwrap_or_else(|| self.search_edits(parents, id, location));
        self.edits.insert(key, edit);
        edit
    }
}
