//! From the command's arguments to a report on each template.

use std::path::Path;

use super::DiffArgs;
use super::files::FileSource;
use super::git::GitCommit;
use super::nested::ChildFinder;
use super::sides::SideValues;
use super::verdict::FailLevel;
use crate::cli::input::{self, InputFile};
use crate::cli::messages::{FileRole, Messages};
use crate::cli::report::Reporter;
use crate::cli::stop::Stop;
use crate::diff::{self, Report, Side, Update};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;

pub(super) struct ComparedFile {
    /// Its path, if it is compared with a commit.
    pub name: Option<String>,
    /// Whether the old and the new side have it.
    pub exists: [bool; 2],
    pub report: Report,
}

/// The old and the new version of a template.
struct TemplatePair<'a> {
    paths: [&'a Path; 2],
    /// One that does not exist is a template with no resources.
    files: [InputFile; 2],
    exists: [bool; 2],
}

pub(super) fn compare(args: &DiffArgs, reporter: &Reporter) -> Result<Vec<ComparedFile>, Stop> {
    let base = args.base.as_deref().map(|name| GitCommit::find(name, &args.templates)).transpose();
    let base = base.map_err(|fault| Messages::general([*fault]))?;
    let sources = [base.as_ref().map_or(FileSource::Disk, FileSource::Commit), FileSource::Disk];
    let values = SideValues::new(args, base.as_ref())?;
    let paths: indexmap::IndexSet<[&Path; 2]> = match &args.templates[..] {
        [old, new] if base.is_none() => [[old.as_path(), new.as_path()]].into(),
        templates => templates.iter().map(|path| [path.as_path(); 2]).collect(),
    };
    let pairs = all(paths.into_iter().map(|paths| TemplatePair::load(sources, paths, base.is_some())))?;

    let files = [0, 1].map(|side| Vec::from_iter(pairs.iter().map(|pair| &pair.files[side])));
    let of_old = files[0].iter().map(|file| if base.is_some() { gaps(file, &file.warnings) } else { file.warnings() });
    let warnings = Messages::from_iter(of_old.chain(files[1].iter().map(|file| file.warnings())));
    reporter.report(&warnings.and(values.messages(files)).into_result()?);

    let mut compared = all(pairs.iter().map(|pair| {
        let report = pair.report(args, &values, ChildFinder::new(sources, pair.paths), reporter)?;
        let name = base.as_ref().map(|_| pair.paths[1].to_string_lossy().into());
        Ok(ComparedFile { name, exists: pair.exists, report })
    }))?;
    for pair in pairs.iter().filter(|_| pairs.len() > 1) {
        let inputs = values.inputs(pair.files.each_ref())?;
        let sides = [0, 1].map(|side| Side::new(&pair.files[side].template, &inputs[side]));
        diff::share_secrets(sides, compared.iter_mut().map(|file| &mut file.report));
    }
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
    fn load(sources: [FileSource; 2], paths: [&'a Path; 2], may_be_absent: bool) -> Result<Self, Messages> {
        let read = |side: usize| match may_be_absent {
            true => sources[side].read(paths[side]),
            false => input::read(paths[side]).map(Some),
        };
        let load = |side: usize| read(side)?.map(|bytes| sources[side].template(paths[side], &bytes)).transpose();
        let [old, new] = match [load(0), load(1)] {
            // Neither side has it, so its name is wrong, as reading it will say.
            [Ok(None), Ok(None)] => return Err(input::read(paths[1]).err().unwrap_or_default()),
            [Ok(old), Ok(new)] => [old, new],
            sides => return Err(sides.into_iter().filter_map(Result::err).collect()),
        };
        let exists = [old.is_some(), new.is_some()];
        let none = || InputFile::parse(paths[1], diff::no_template().to_json().as_bytes(), FileRole::Template);
        let (old, new) = (old.map_or_else(none, Ok)?, new.map_or_else(none, Ok)?);
        Ok(Self { paths, files: [old, new], exists })
    }

    fn report(
        &self,
        args: &DiffArgs,
        values: &SideValues,
        mut children: ChildFinder,
        reporter: &Reporter,
    ) -> Result<Report, Messages> {
        // Messages about one side must keep the other side's secrets too.
        let [old, new] = &[[0, 1], [1, 0]].map(|[side, other]| InputFile {
            template: diff::conceal(&self.files[side].template, &self.files[other].template),
            ..self.files[side].clone()
        });
        let stack_name = || args.stack_name.as_deref().map(Into::into);
        let inputs = values.inputs([old, new])?.map(|inputs| crate::Inputs { stack_name: stack_name(), ..inputs });
        let side = |side: usize| Side::new(&self.files[side].template, &inputs[side]);
        let update = Update::new([side(0), side(1)]).always_proving(args.fail_on == Some(FailLevel::Difference));
        let [before, after] = update.evaluate();
        let after = after.map_err(|faults| new.messages(faults))?;
        reporter.report(&new.messages(after.expanded.expansion.warnings.clone()));
        let before = before.map_err(|faults| {
            let help = "`--old-parameter NAME=VALUE` gives that side its own values";
            old.messages(faults).and(Messages::note(&old.path, "this is on the old side", help))
        })?;
        reporter.report(&gaps(old, &before.expanded.expansion.warnings));
        let report = update.report([&before, &after], &mut children);
        reporter.report(&children.messages.into_result()?);
        let mut report = report.map_err(|fault| Messages::general([fault]))?;
        report.overridden_defaults.retain(|name| values.is_shared(name));
        Ok(report)
    }
}
