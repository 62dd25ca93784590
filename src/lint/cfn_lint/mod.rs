//! `lint`: a plain template goes to cfn-lint as it is. Any other is checked, and cfn-lint is given its expansions.

mod any_value;
mod nested;
mod plain;
pub(crate) mod program;
pub(crate) mod settings;
mod spurious;
mod twins;
mod values;

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use self::nested::NestedTemplates;
use self::program::{LintedFile, RecordsByFile};
use self::settings::LintSettings;
use self::spurious::Sieve;
use self::values::{ConfiguredValues, ValueSet};
use super::LintReport;
use super::expanded::ExpandedTemplate;
use super::finding::{LintFinding, LintRecord};
use super::targets::{PlainTemplate, Targets};
use crate::check::environments::merged_messages;
use crate::project::Project;
use crate::project::deployment::Deployment;
use crate::project::input::is_dash;
use crate::project::messages::Messages;
use crate::project::output::OutputTemplate;
use crate::project::parameters::Assignments;
use crate::project::scratch::Scratch;
use crate::text::write;

pub(crate) fn lint(
    project: &Project,
    paths: &[&Path],
    deployments: &[Deployment],
    settings: &LintSettings,
) -> Result<LintReport, Messages> {
    let values = ConfiguredValues { project, settings, regional: &[] };
    let mut targets = Targets::load(project, paths, deployments, &values)?;
    // Only an expansion shows whether a template reads the region.
    let regional = targets.expanded.iter().filter(|template| values.needs_each_region(template));
    let regional = &Vec::from_iter(regional.map(|template| template.file.path.clone()));
    if !regional.is_empty() {
        targets = Targets::load(project, paths, deployments, &ConfiguredValues { regional, ..values })?;
    }
    let Targets { plain, expanded, mut report } = targets;
    report.tool = "cfn-lint".into();
    let scratch = Scratch::new()?;
    let mut files = Vec::new();
    for template in &plain {
        report.findings.extend(LintFinding::of_messages(add_plain(template, &scratch, &mut files)?));
    }
    let mut copies = Vec::new();
    for template in &expanded {
        report.asides.add(notes(template, &values));
        copies.push(ExpansionCopies::write(template, project, &scratch, &mut files)?);
    }

    let is_any_whole = expanded.iter().flat_map(|template| &template.versions).any(|one| one.checked.is_whole());
    let RecordsByFile { of_each, others } = match program::findings(settings, &files, &scratch) {
        // The run fails anyway, and the templates' own errors are the more useful reason.
        Err(_) if plain.is_empty() && !is_any_whole => RecordsByFile::none(files.len()),
        records => records?,
    };
    let mut records = of_each.into_iter();
    for template in &plain {
        let own = records.by_ref().take(template.deployments.len()).flatten();
        report.findings.extend(plain::findings(&template.subject, distinct(own)));
    }
    for (template, copies) in expanded.iter().zip(&copies) {
        report.findings.extend(copies.findings(template, settings, &mut records));
        if settings.is_on("build_graph") {
            copies.move_graph(&template.file.path, project)?;
        }
    }
    // What is left is about cfn-lint's own settings.
    let others = distinct(others.into_iter()).into_iter().map(|record| (record.diagnostic(), record));
    report.findings.extend(LintFinding::verbatim(None, others.collect()));
    Ok(report.sorted())
}

/// Adds the template once for each of its deployments. It gives what is wrong with their values.
fn add_plain(template: &PlainTemplate, scratch: &Scratch, files: &mut Vec<LintedFile>) -> Result<Messages, Messages> {
    // What came from a pipe cannot be read again, so cfn-lint is given a copy.
    let is_file = !is_dash(&template.path) && template.path.is_file();
    let path = if is_file {
        template.path.clone()
    } else {
        scratch.file(format!("piped-{}", files.len()), &template.bytes)?
    };
    let mut refusals = Vec::new();
    for target in &template.deployments {
        // cfn-lint has its own rule for a `Default`.
        let deployment = target.deployment.clone().accepting_any_default();
        let values = template.file.as_ref().ok().map(|file| {
            deployment.inputs(file, &Assignments::new()).map(|inputs| ValueSet::of(target, file, &inputs, None))
        });
        let (values, faults) = match values.transpose() {
            Ok(values) => (values.flatten(), Messages::default()),
            Err(faults) => (None, faults),
        };
        refusals.push((target.deployment.name.as_deref(), faults));
        files.push(LintedFile { path: path.clone(), region: target.region.clone(), values });
    }
    Ok(merged_messages(refusals))
}

/// What was not checked, and the names in a deployment file that its template does not declare.
fn notes(template: &ExpandedTemplate, values: &ConfiguredValues) -> Messages {
    let unchecked = template.versions.iter().map(|version| (None, version.checked.note(&template.file)));
    merged_messages(unchecked.collect()).and(values.undeclared_in(&template.file))
}

/// Several runs may each have found the same.
fn distinct(records: impl Iterator<Item = LintRecord>) -> Vec<LintRecord> {
    IndexSet::<_>::from_iter(records).into_iter().collect()
}

/// What cfn-lint is given in place of one template.
struct ExpansionCopies {
    nested: NestedTemplates,
    /// The file and the text of each expansion.
    all: Vec<(PathBuf, String)>,
}

impl ExpansionCopies {
    fn write(
        template: &ExpandedTemplate,
        project: &Project,
        scratch: &Scratch,
        files: &mut Vec<LintedFile>,
    ) -> Result<Self, Messages> {
        let (mut nested, mut all) = (NestedTemplates::new(&template.file.path, scratch.path()), Vec::new());
        for (version, expansion) in template.expansions() {
            // A path in a module starts at the module's folder.
            let mut output = OutputTemplate::expanded(&template.file, expansion);
            output.move_paths("");
            let text = write::json::compact(&nested.relocate(output.root(), project));
            let path = scratch.file(format!("{}.json", files.len()), text.as_bytes())?;
            let values = ValueSet::of(&version.target, &template.file, &version.checked.given, Some(expansion));
            files.push(LintedFile { path: path.clone(), region: version.target.region.clone(), values });
            all.push((path, text));
        }
        Ok(Self { nested, all })
    }

    /// Takes from `records` what cfn-lint said of each copy.
    fn findings(
        &self,
        template: &ExpandedTemplate,
        settings: &LintSettings,
        records: &mut impl Iterator<Item = Vec<LintRecord>>,
    ) -> Vec<LintFinding> {
        let mut copies = self.all.iter().zip(records);
        template.findings(|version| {
            let (checked, mut theirs) = (&version.checked, Vec::new());
            for (trial, ((_, text), mut records)) in checked.trials.iter().zip(&mut copies) {
                for record in &mut records {
                    record.message = self.nested.restore(&record.message);
                    plain::mask_secrets(record, &trial.expansion.template.root);
                }
                let traced = version.traced(&trial.expansion, text, records);
                theirs.extend(Sieve::new(checked, trial, &self.nested).sift(traced));
            }
            // An error that spoils the expansion cannot be ignored: a part would pass without being linted.
            let mut ours = checked.diagnostics.clone();
            ours.retain(|found| !settings.ignores(found.code) || !(checked.is_whole() || found.code.is_warning()));
            twins::keep_one(&mut ours, &mut theirs);
            (ours, theirs)
        })
    }

    /// cfn-lint has drawn the graph beside the copy, and an editor looks for it beside the template.
    fn move_graph(&self, template: &Path, project: &Project) -> Result<(), Messages> {
        let drawn = self.all.first().and_then(|(copy, _)| std::fs::read(copy.with_added_extension("dot")).ok());
        drawn
            .filter(|_| !is_dash(template))
            .map_or(Ok(()), |graph| project.write(&template.with_added_extension("dot"), &graph))
    }
}
