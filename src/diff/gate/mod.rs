//! From files and flags to a report on each template. `verdict` holds the reports against `--fail-on`.

mod codes;
mod sides;
pub(crate) mod verdict;

use std::path::{Path, PathBuf};

use sides::SideValues;
use verdict::FailLevel;

use super::nested::ChildFinder;
use super::secrets::SecretParameters;
use super::{Report, Side, Update, no_template};
use crate::aws::inputs::Inputs;
use crate::project::Project;
use crate::project::deployment::DeploymentOptions;
use crate::project::files::Unread;
use crate::project::input::InputFile;
use crate::project::messages::{FileRole, Messages};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;

/// What to compare, as the flags of `diff` say it.
pub(crate) struct GateRequest {
    /// The old and the new template. With a `base`, any number, each of which is compared with its old self.
    pub templates: Vec<PathBuf>,
    pub base: Option<String>,
    pub deployment: DeploymentOptions,
    pub old_assignments: Vec<String>,
    pub old_files: Vec<PathBuf>,
    pub stack_name: Option<String>,
    pub fail_on: Option<FailLevel>,
}

pub(crate) struct ComparedFile {
    /// Its path, if it is compared with a commit.
    pub name: Option<String>,
    /// Whether the old and the new side have it.
    pub exists: [bool; 2],
    pub report: Report,
}

/// The old and the new version of a template.
struct TemplatePair<'a> {
    sources: [&'a Project; 2],
    paths: [&'a Path; 2],
    /// One that does not exist is a template with no resources.
    files: [InputFile; 2],
    exists: [bool; 2],
}

/// Warnings and notes are added to `said`, whether or not it fails.
pub(crate) fn compare(request: &GateRequest, said: &mut Messages) -> Result<Vec<ComparedFile>, Messages> {
    let disk = &Project::disk();
    let base = request.base.as_deref().map(|name| Project::at_commit(name, &request.templates)).transpose()?;
    let values = SideValues::new(request, disk, base.as_ref())?;
    let paths: indexmap::IndexSet<[&Path; 2]> = match &request.templates[..] {
        [old, new] if base.is_none() => [[old.as_path(), new.as_path()]].into(),
        templates => templates.iter().map(|path| [path.as_path(); 2]).collect(),
    };
    let sources = [base.as_ref().unwrap_or(disk), disk];
    let pairs = all(paths.into_iter().map(|paths| TemplatePair::load(sources, paths, base.is_some())))?;

    let files = [0, 1].map(|side| Vec::from_iter(pairs.iter().map(|pair| &pair.files[side])));
    let of_old = files[0].iter().map(|file| if base.is_some() { gaps(file, &file.warnings) } else { file.warnings() });
    let warnings = Messages::from_iter(of_old.chain(files[1].iter().map(|file| file.warnings())));
    said.add(warnings.and(values.messages(files)).into_result()?);

    let mut secrets = SecretParameters::default();
    let mut compared = all(pairs.iter().map(|pair| {
        let name = base.as_ref().map(|_| pair.paths[1].to_string_lossy().into());
        Ok(ComparedFile { name, exists: pair.exists, report: pair.report(request, &values, &mut secrets, said)? })
    }))?;
    let secrets = secrets.into_filter();
    compared.iter_mut().for_each(|file| secrets.withhold(&mut file.report));
    Ok(compared)
}

/// Of the old side's warnings, those that say what is left out of the comparison. It is too late for the others.
fn gaps(file: &InputFile, warnings: &[Diagnostic]) -> Messages {
    let is_gap = |warning: &&Diagnostic| [Code::NOT_INCLUDED, Code::LOOP_NOT_EXPANDED].contains(&warning.code);
    file.messages(warnings.iter().filter(is_gap).cloned())
}

/// Every result, or every fault.
fn all<T>(results: impl IntoIterator<Item = Result<T, Messages>>) -> Result<Vec<T>, Messages> {
    let (mut found, mut faults) = (Vec::new(), Vec::new());
    results.into_iter().for_each(|result| match result {
        Ok(value) => found.push(value),
        Err(fault) => faults.push(fault),
    });
    if faults.is_empty() { Ok(found) } else { Err(faults.into_iter().collect()) }
}

impl<'a> TemplatePair<'a> {
    fn load(sources: [&'a Project; 2], paths: [&'a Path; 2], may_be_absent: bool) -> Result<Self, Messages> {
        let is_absent = |side: usize| may_be_absent && sources[side].try_read(paths[side]) == Err(Unread::Absent);
        let exists = match [0, 1].map(is_absent) {
            // Its name is wrong, as reading it will say.
            [true, true] => [false, true],
            absent => absent.map(|is_absent| !is_absent),
        };
        let load = |side: usize| match exists[side] {
            true => sources[side].deployed_template(paths[side]),
            false => InputFile::parse(paths[1], no_template().to_json().as_bytes(), FileRole::Template),
        };
        let mut files = match [0, 1].map(load) {
            [Ok(old), Ok(new)] => [old, new],
            sides => return Err(sides.into_iter().filter_map(Result::err).collect()),
        };
        // One value serves both sides, so a message about either must keep the other's secrets too.
        let secret = files.iter().flat_map(InputFile::parameters).filter(|declared| declared.is_secret);
        let secret: foldhash::HashSet<_> = secret.map(|declared| declared.name.clone()).collect();
        files.iter_mut().for_each(|file| file.secret_elsewhere.clone_from(&secret));
        Ok(Self { sources, paths, files, exists })
    }

    fn report(
        &self,
        request: &GateRequest,
        values: &SideValues,
        secrets: &mut SecretParameters,
        said: &mut Messages,
    ) -> Result<Report, Messages> {
        let [old, new] = &self.files;
        let stack_name = || request.stack_name.as_deref().map(Into::into);
        let inputs = values.inputs([old, new])?.map(|inputs| Inputs { stack_name: stack_name(), ..inputs });
        let sides = [0, 1].map(|side| Side::new(&self.files[side].template, &inputs[side]));
        let update = Update::new(sides, request.fail_on == Some(FailLevel::Difference));
        let [before, after] = update.evaluate();
        let after = after.map_err(|faults| new.messages(faults))?;
        said.add(new.messages(after.expanded.expansion.warnings.clone()));
        let before = before.map_err(|faults| {
            let help = "`--old-parameter NAME=VALUE` gives that side its own values";
            old.messages(faults).and(Messages::note(old.name(), "this is on the old side", help))
        })?;
        said.add(gaps(old, &before.expanded.expansion.warnings));
        secrets.add(sides);
        let mut children = ChildFinder::new(self.sources, self.paths, secrets);
        let report = update.report([&before, &after], &mut children);
        said.add(children.messages.into_result()?);
        let mut report = report.map_err(|fault| Messages::general([fault]))?;
        report.overridden_defaults.retain(|name| values.is_shared(name));
        Ok(report)
    }
}
