//! From files and flags to a report on each template. `verdict` holds the reports against `--fail-on`.

mod codes;
mod sides;
pub(crate) mod verdict;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sides::SideValues;

use super::doubts::{Doubt, DoubtRemedy};
use super::findings::{FailLevel, ReportFinding, ReportedLevels};
use super::nested::ChildFinder;
use super::other_values::ValueSearch;
use super::secrets::SecretParameters;
use super::{Goal, Report, Side, Update, no_template};
use crate::aws::inputs::Inputs;
use crate::project::Project;
use crate::project::deployment::DeploymentOptions;
use crate::project::files::Unread;
use crate::project::input::{InputFile, included_by};
use crate::project::messages::{FileRole, Messages};
use crate::stack::budget::ComparisonBudget;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::wording::Shown;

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
    pub allows: Vec<String>,
}

/// Every template, with the values of one environment.
pub(crate) struct ComparedDeployment {
    /// Nothing unless environments were asked for.
    pub name: Option<String>,
    pub files: Vec<ComparedFile>,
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
pub(crate) fn compare(request: &GateRequest, said: &mut Messages) -> Result<Vec<ComparedDeployment>, Messages> {
    let disk = &Project::disk();
    let base = request.base.as_deref().map(|name| Project::at_commit(name, &request.templates)).transpose()?;
    let base = base.map(Project::tolerating_duplicate_keys);
    said.add(base.iter().map(Project::remarks).collect());
    let environments = request.deployment.each(&Vec::from_iter([disk].into_iter().chain(&base)))?;
    let values = environments.iter().map(|options| SideValues::new(request, options, disk, base.as_ref()));
    let values = values.collect::<Result<Vec<_>, _>>()?;
    let paths: indexmap::IndexSet<[&Path; 2]> = match &request.templates[..] {
        [old, new] if base.is_none() => [[old.as_path(), new.as_path()]].into(),
        templates => templates.iter().map(|path| [path.as_path(); 2]).collect(),
    };
    // Standard input, or a pipe, can be read only once, even if both sides name it.
    let is_same_file = base.is_none() && paths.iter().all(|[old, new]| old == new);
    let old_disk = (!is_same_file).then(|| Project::disk().tolerating_duplicate_keys());
    let sources = [base.as_ref().or(old_disk.as_ref()).unwrap_or(disk), disk];
    let mut pairs = all(paths.into_iter().map(|paths| TemplatePair::load(sources, paths, base.is_some())))?;
    let included = [0, 1].map(|side| included_by(pairs.iter().map(|pair| &pair.files[side])));
    pairs.retain(|pair| !pair.is_only_included(&included));
    let is_no_template = |pair: &&TemplatePair| pair.files[1].root().get("Resources").is_none();
    if let Some(pair) = pairs.iter().find(is_no_template).filter(|_| !request.deployment.environment_files.is_empty()) {
        let cause =
            format!("`{}` is given as a template, and has no `Resources`", Shown(&pair.paths[1].to_string_lossy()));
        return Err(Messages::wrong_argument(cause, "`--environment` takes one file, so repeat it for each"));
    }

    let files = [0, 1].map(|side| Vec::from_iter(pairs.iter().map(|pair| &pair.files[side])));
    let of_old = files[0].iter().map(|file| if base.is_some() { gaps(file, &file.warnings) } else { file.warnings() });
    let warnings = Messages::from_iter(of_old.chain(files[1].iter().map(|file| file.warnings())));
    said.add(warnings.and(values.iter().map(|one| one.messages(files.clone())).collect()).into_result()?);

    let mut secrets = SecretParameters::default();
    let compared = environments.iter().zip(&values).map(|(options, values)| {
        let files = all(pairs.iter().map(|pair| {
            let name = base.as_ref().map(|_| pair.paths[1].to_string_lossy().into());
            Ok(ComparedFile { name, exists: pair.exists, report: pair.report(request, values, &mut secrets, said)? })
        }));
        let mut files = files.map_err(|faults| faults.and(in_environment(options)))?;
        super::moves::find(files.iter_mut().map(|file| (file.name.as_deref(), &mut file.report)));
        Ok(ComparedDeployment { name: options.name.clone(), files })
    });
    let mut compared = compared.collect::<Result<Vec<_>, Messages>>()?;
    let secrets = secrets.into_filter();
    compared.iter_mut().flat_map(|one| &mut one.files).for_each(|file| secrets.withhold(&mut file.report));
    Ok(compared)
}

/// The doubts about what `update` destroys besides all that is in `report`, if the stack has the new values already.
fn with_new_values_deployed(
    update: &Update,
    report: &Report,
    children: &mut ChildFinder,
) -> Result<Vec<Doubt>, Diagnostic> {
    let [old, new] = update.sides;
    let mut inputs = old.inputs.clone();
    let only_new = new.inputs.parameters.iter().filter(|(name, _)| !old.inputs.parameters.contains_key(*name));
    inputs.parameters.extend(only_new.map(|(name, value)| (name.clone(), value.clone())));
    let sides = [Side::new(old.template, &inputs), new];
    let update = Update { sides, passed: BTreeMap::new(), goal: Goal::Trial, ..*update };
    // No stack has values with which its template does not expand.
    let [Ok(before), Ok(after)] = update.evaluate() else { return update.budget.check().map(|()| Vec::new()) };
    children.restart();
    let known = ReportedLevels::of(report);
    let mut findings = update.report([&before, &after], children)?.findings();
    findings.retain(|one| one.level <= FailLevel::Destroy && known.is_news(one));
    let doubt = |ReportFinding { concern, level, reason, .. }| {
        // The name of an export may hold a secret, and a logical ID cannot.
        let name = Some(concern.id.trim_end_matches('/')).filter(|id| !id.is_empty());
        let subject = name.map_or("the template".into(), |name| format!("`{}`", Shown(name)));
        let cause = format!("a parameter file is new, and if the stack has its values already, {subject}: {reason}");
        Doubt { level, name: name.map(Into::into), ..Doubt::new(cause, DoubtRemedy::GiveOldParameters) }
    };
    Ok(findings.into_iter().map(doubt).collect())
}

fn in_environment(options: &DeploymentOptions) -> Messages {
    let note = |(name, file): (&String, &PathBuf)| {
        Messages::note(
            file,
            format!("this is in the environment `{}`", Shown(name)),
            "the others may not have the fault",
        )
    };
    options.name.iter().zip(options.parameter_files.last()).map(note).collect()
}

/// Of the old side's warnings, those that say what is left out of the comparison. It is too late for the others.
fn gaps(file: &InputFile, warnings: &[Diagnostic]) -> Messages {
    const GAPS: [Code; 3] = [Code::NOT_INCLUDED, Code::LOOP_NOT_EXPANDED, Code::TOLERATED_DUPLICATE_KEY];
    let is_gap = |warning: &&Diagnostic| GAPS.contains(&warning.code);
    file.messages(warnings.iter().filter(is_gap).cloned())
}

fn absent_file(path: &Path) -> Result<InputFile, Messages> {
    InputFile::parse(path, no_template().to_json().as_bytes(), FileRole::Template)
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
            false => absent_file(paths[1]),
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

    /// Whether it is a part of other templates, and on neither side a template of its own.
    fn is_only_included(&self, included: &[impl Fn(&Path) -> bool; 2]) -> bool {
        let is_included = |side: usize| included[side](self.paths[side]);
        let is_template = |side: usize| self.exists[side] && self.files[side].root().get("Resources").is_some();
        (0..2).any(is_included) && (0..2).all(|side| is_included(side) || !is_template(side))
    }

    fn report(
        &self,
        request: &GateRequest,
        values: &SideValues,
        secrets: &mut SecretParameters,
        said: &mut Messages,
    ) -> Result<Report, Messages> {
        let deleted = values.is_removed.then(|| absent_file(self.paths[1])).transpose()?;
        let [old, new] = [&self.files[0], deleted.as_ref().unwrap_or(&self.files[1])];
        let stack_name = || request.stack_name.as_deref().map(Into::into);
        let inputs = values.inputs([old, new])?.map(|inputs| Inputs { stack_name: stack_name(), ..inputs });
        let sides = [Side::new(&old.template, &inputs[0]), Side::new(&new.template, &inputs[1])];
        let goal = if request.fail_on == Some(FailLevel::Difference) { Goal::ReportAndProof } else { Goal::Report };
        let budget = &ComparisonBudget::default();
        let update =
            Update { sides, passed: BTreeMap::new(), is_nested: false, goal, allowed: &request.allows, budget };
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
        let report = ValueSearch::new(&update, values.has_defaults(), &mut children).report([&before, &after]);
        let report = report.and_then(|mut report| {
            if values.may_have_new_values {
                report.doubts.extend(with_new_values_deployed(&update, &report, &mut children)?);
            }
            Ok(report)
        });
        said.add(children.messages.into_result()?);
        let mut report = report.map_err(|fault| Messages::general([fault]))?;
        report.overridden_defaults.retain(|name| values.is_shared(name));
        Ok(report)
    }
}
