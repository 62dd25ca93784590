//! Finding the templates of nested stacks.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::{NestedStack, named_templates};
use crate::diff::Report;
use crate::diff::doubts::{Doubt, DoubtRemedy};
use crate::diff::secrets::SecretParameters;
use crate::project::files::without_detours;
use crate::project::messages::{Messages, Subject};
use crate::project::{NestedFile, Project};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::diff::{MAX_NESTED_DEPTH, MAX_NESTED_STACKS};
use crate::tree::node::Text;
use crate::tree::wording::Shown;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FileEdit {
    NoneSeen,
    Deleted,
    Changed,
}

/// Follows the nested stacks of one template. The old side is first in every pair.
pub(in crate::diff) struct ChildFinder<'c> {
    sources: [&'c Project; 2],
    /// On each side, the files from the outermost template to the one being compared.
    parents: [Vec<PathBuf>; 2],
    /// By side and path. Nothing for one that cannot be read.
    files: HashMap<(usize, PathBuf), Option<Rc<NestedFile>>>,
    /// By the new side's parent and the location in it.
    edits: HashMap<(PathBuf, String), FileEdit>,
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
            edits: HashMap::default(),
            followed: 0,
            messages: Messages::default(),
            secrets,
            is_stopped: false,
        }
    }

    fn file(&mut self, side: usize, parent: &Path, id: &str, location: &str) -> Option<Rc<NestedFile>> {
        let source = self.sources[side];
        let read = || {
            let file = source.nested(parent, location).map(Rc::new);
            let why = match &file {
                Ok(child) => child.template.is_none().then(|| "it has an error, which `cfn-lists check` shows".into()),
                Err(why) => Some(why.to_string()),
            };
            if let Some(why) = why {
                let text = format!("`{}` is not followed into `{}`: {why}", Shown(id), Shown(location));
                let note = Messages::note(&source.name(parent), text, "what happens inside that stack is not compared");
                self.messages.0.extend(note.0);
            }
            file.ok()
        };
        self.files.entry((side, without_detours(&parent.with_file_name(location)))).or_insert_with(read).clone()
    }

    /// Compares the files under `location` as they are written, without expanding any.
    fn search_edits(&mut self, parents: [PathBuf; 2], id: &str, location: &str) -> FileEdit {
        let (mut pending, mut seen) = (vec![(parents, location.to_owned())], HashSet::default());
        let mut edit = FileEdit::NoneSeen;
        while let Some((parents, location)) = pending.pop() {
            if location.contains("://") {
                continue;
            }
            // Files past the limit are not read, so nothing shows them to be the same.
            if self.files.len() > 2 * MAX_NESTED_STACKS {
                return FileEdit::Changed;
            }
            match [0, 1].map(|side| self.file(side, &parents[side], id, &location)) {
                [Some(old), Some(new)] if seen.insert(new.path.clone()) => {
                    let [was, is] = [&old, &new].map(|file| file.template.as_ref().map(|file| file.root()));
                    if was != is || (is.is_none() && old.bytes != new.bytes) {
                        return FileEdit::Changed;
                    }
                    let inner = is.into_iter().flat_map(named_templates).filter_map(|(_, location)| location);
                    pending.extend(inner.map(|location| ([old.path.clone(), new.path.clone()], location.to_owned())));
                }
                [Some(_), None] => edit = FileEdit::Deleted,
                _ => {}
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

    /// Finds a child's templates and calls [`NestedStack::compare`]. Nothing if they cannot be read.
    pub(super) fn follow(&mut self, stack: &NestedStack, secret_names: &mut BTreeSet<Text>) -> Option<Report> {
        if self.is_stopped || stack.locations.iter().flatten().any(|location| location.contains("://")) {
            return None;
        }
        let mut children = [None, None];
        for (side, location) in stack.locations.iter().enumerate() {
            let Some(location) = location else { continue };
            let child = self.file(side, &self.parents[side].last()?.clone(), stack.id, location)?;
            if let Some(fault) = self.endless(side, stack.id, &child.path) {
                self.is_stopped = true;
                let name = self.sources[side].name(self.parents[side].last()?);
                self.messages.0.extend(Messages::about(Subject::named(&name), [fault]).0);
                return None;
            }
            children[side] = Some(child);
        }
        self.followed += 1;
        if children.iter().flatten().any(|child| child.template.is_none()) {
            let [Some(old), Some(new)] = &children else { return None };
            let doubt = Doubt {
                cause: "its template differs, and has an error".into(),
                remedy: DoubtRemedy::CompareItsTemplate,
                resource: None,
            };
            let is_same = old.bytes == new.bytes && old.template.is_none() && new.template.is_none();
            return (!is_same).then(|| Report { doubts: vec![doubt], ..Report::default() });
        }
        let depths = self.parents.each_ref().map(Vec::len);
        for (parents, child) in self.parents.iter_mut().zip(&children) {
            parents.extend(child.iter().map(|child| child.path.clone()));
        }
        let templates = children.each_ref().map(|child| Some(&child.as_ref()?.template.as_ref()?.template));
        let report = stack.compare(templates, self, secret_names);
        self.parents.iter_mut().zip(depths).for_each(|(parents, depth)| parents.truncate(depth));
        report
    }

    /// What has become of the file that `id` names as `location`, and of those that it nests.
    pub(super) fn edit_of(&mut self, id: &str, location: &str) -> FileEdit {
        let parents = self.parents.each_ref().map(|parents| parents.last().cloned().unwrap_or_default());
        let key = (parents[1].clone(), location.to_owned());
        let edit = self.edits.get(&key).copied().unwrap_or_else(|| self.search_edits(parents, id, location));
        self.edits.insert(key, edit);
        edit
    }
}
