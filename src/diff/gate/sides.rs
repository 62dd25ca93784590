//! The parameter values of each side.

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::GateRequest;
use crate::aws::inputs::Inputs;
use crate::project::Project;
use crate::project::deployment::{Deployment, DeploymentOptions, declared_names};
use crate::project::files::Unread;
use crate::project::input::{InputFile, is_dash};
use crate::project::messages::Messages;
use crate::project::parameters::{self, Assignments, GivenValue, ReadFile};
use crate::text::write::MASK;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

const OLD_FLAG: &str = "--old-parameter";

pub(super) struct SideValues {
    old: Deployment,
    new: Deployment,
    overrides: Assignments,
    /// The flags and the files on disk, whichever side they serve. Only those can still be corrected.
    given: Deployment,
    /// What the old side gets from files of its own.
    old_values: HashMap<Text, GivenValue>,
    /// The new side does not have this environment.
    pub is_removed: bool,
    /// A parameter file is new, and nothing says whether the stack was deployed with its values already.
    pub may_have_new_values: bool,
    /// About the parameter files that only one side has.
    notes: Vec<(PathBuf, String, &'static str)>,
}

impl SideValues {
    /// With a `base`, the old side has the parameter files of that commit.
    pub fn new(
        request: &GateRequest,
        options: &DeploymentOptions,
        disk: &Project,
        base: Option<&Project>,
    ) -> Result<Self, Messages> {
        let others = Vec::from_iter(request.templates.iter().chain(&request.old_files).map(PathBuf::as_path));
        let flags = Deployment::without_files(options, &others)?.accepting_any_default();
        let overrides = parameters::assignments(OLD_FLAG, &request.old_assignments)?;
        let from_disk = |path: &Path| disk.read(path);
        // A file that is outside the repository has no history, and serves both sides.
        let from_base =
            |path: &Path| match base.filter(|_| !is_dash(path)).map(|commit| (commit.try_read(path), commit)) {
                None | Some((Err(Unread::Outside | Unread::Ignored | Unread::Absent), _)) => from_disk(path),
                Some((read, commit)) => read.map_err(|why| why.about(&commit.name(path))),
            };
        let (mut old_paths, mut new_paths, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        // The file of an environment that only one side has, and that side.
        let mut lone_environment = None;
        for (index, path) in options.parameter_files.iter().enumerate() {
            let is_missing = |project: Option<&Project>| {
                base.is_some() && !is_dash(path) && project.is_some_and(|project| options.is_missing_in(project, path))
            };
            let environment = options.name.as_deref().filter(|_| index + 1 == options.parameter_files.len());
            let missing = [base, Some(disk)].map(is_missing);
            let (text, help) = match (missing, environment.map(Shown)) {
                ([true, false], Some(name)) => (
                    format!("the environment `{name}` is added, so its values are taken for the old side too"),
                    "if its stack exists with other values, give those with `--old-parameters`",
                ),
                ([false, true], Some(name)) => (
                    format!("the environment `{name}` is removed, so its stack is taken to be deleted"),
                    "if the stack stays, or its end is meant, name only the others with `--environment` or `--config-env`",
                ),
                ([true, false], None) => (
                    "the commit has no such file, so only the new side gets its values".into(),
                    "if the stack was deployed with it, give it as `--old-parameters` too",
                ),
                ([false, true], None) => (
                    "this file was deleted, so only the old side gets its values".into(),
                    "give the file that takes its place with another `--parameters`",
                ),
                _ => {
                    [&mut old_paths, &mut new_paths].into_iter().for_each(|paths| paths.push(path.clone()));
                    continue;
                }
            };
            notes.push((path.clone(), text, help));
            lone_environment = environment.map(|_| (path, usize::from(missing[0])));
            old_paths.extend((environment.is_some() || missing[1]).then(|| path.clone()));
            new_paths.extend(missing[0].then(|| path.clone()));
        }
        let may_have_new_values =
            new_paths.iter().any(|path| !old_paths.contains(path)) && request.old_files.is_empty() && !options.defaults;
        let is_removed = matches!(lone_environment, Some((_, 0)));
        let from_base = |path: &Path| match lone_environment {
            Some((added, 1)) if added == path => from_disk(path),
            _ => from_base(path),
        };
        let new = flags.with_files(&new_paths, &from_disk)?;
        let old = flags.with_files(&old_paths, &from_base).map_err(|faults| match base {
            Some(_) if !faults.is_wrong_argument() => faults.and(Messages::note(
                &old_paths[0],
                "this is the file of the base commit",
                "compare two files, with `--old-parameters`",
            )),
            _ => faults,
        })?;
        let old = if base.is_some() { old.already_deployed() } else { old };
        let old = old.and_files(&request.old_files, &from_disk)?;
        let given = new.and_files(&request.old_files, &from_disk)?;
        let values_in = |paths: &[PathBuf], read: ReadFile| {
            let files = paths.iter().flat_map(|path| parameters::load(path, options.config_env(), read));
            Vec::from_iter(files.flatten().flat_map(|file| file.values.to_vec()))
        };
        let mut old_values: Vec<_> = base.iter().flat_map(|_| values_in(&old_paths, &from_base)).collect();
        let shared = parameters::assignments("-p", &options.assignments)?;
        old_values.retain(|given| !shared.contains_key(&given.name));
        old_values.extend(values_in(&request.old_files, &from_disk));
        let old_values = old_values.into_iter().map(|given| (given.name.clone(), given)).collect();
        Ok(Self { old, new, overrides, given, old_values, notes, is_removed, may_have_new_values })
    }

    /// Whether the stack is known to have the `Default` of each parameter that is not given.
    pub fn has_defaults(&self) -> bool {
        self.old.has_defaults() || self.new.has_defaults()
    }

    /// Whether the old side has this value only because the new side was given it.
    pub fn is_shared(&self, name: &str) -> bool {
        !self.old_values.contains_key(name) && !self.overrides.contains_key(name)
    }

    /// What there is to say of the values, given all the templates of the old and of the new side.
    pub fn messages(&self, [old, new]: [Vec<&InputFile>; 2]) -> Messages {
        let old_names = HashSet::from_iter(old.iter().flat_map(|file| declared_names(file)));
        let notes = self.notes.iter().map(|(path, text, help)| Messages::note(path, text, *help));
        let undeclared = [
            self.given.undeclared_in(old.iter().chain(&new).copied()),
            parameters::undeclared(OLD_FLAG, &self.overrides, &old_names),
        ];
        [self.given.warnings()].into_iter().chain(undeclared).chain(notes).collect()
    }

    pub fn inputs(&self, [old_file, new_file]: [&InputFile; 2]) -> Result<[Inputs; 2], Messages> {
        let mut old = self.old.inputs(old_file, &self.overrides)?;
        // `--resolved` says what SSM holds now, and must not hide what the stack read before.
        for (name, given) in self.old_values.iter().filter(|(name, _)| !self.overrides.contains_key(*name)) {
            let resolved = given.resolved.as_ref().filter(|resolved| *resolved != MASK);
            old.resolved.extend(resolved.map(|resolved| (name.clone(), Node::string(resolved))));
        }
        let mut new = self.new.inputs(new_file, &Assignments::new())?;
        let previous = old_file.parameters().filter(|declared| new.keeps_previous.contains(declared.name));
        let previous = previous.filter_map(|declared| Some((declared.name.clone(), declared.value(&old)?.clone())));
        new.parameters.extend(Vec::from_iter(previous));
        Ok([old, new])
    }
}
