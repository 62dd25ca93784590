//! The templates that a tool is to be run on, each checked in each of its deployments.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::LintReport;
use super::expanded::{CheckedVersion, ExpandedTemplate};
use super::finding::LintFinding;
use crate::check;
use crate::check::environments::merged_messages;
use crate::model::Model;
use crate::project::Project;
use crate::project::deployment::Deployment;
use crate::project::input::InputFile;
use crate::project::messages::{Messages, Subject};
use crate::text::source::FileId;
use crate::tree::node::Text;

pub(super) struct Targets {
    pub plain: Vec<PlainTemplate>,
    pub expanded: Vec<ExpandedTemplate>,
    /// What is wrong before any tool has run.
    pub report: LintReport,
}

/// A template that uses nothing of ours, so that a tool can read it as it is written.
pub(super) struct PlainTemplate {
    pub path: PathBuf,
    pub bytes: Rc<[u8]>,
    pub subject: Subject,
    /// Our reader refuses some things that another may take, such as a bare `0x1F`.
    pub file: Result<InputFile, Messages>,
    pub deployments: Vec<TargetDeployment>,
}

#[derive(Clone)]
pub(super) struct TargetDeployment {
    pub deployment: Deployment,
    /// The region that the tool must be told.
    pub region: Option<Text>,
    /// It has a region of its own, from `--region` or a samconfig.
    pub names_region: bool,
    /// Its values are from the tool's own settings.
    pub is_configured: bool,
}

impl TargetDeployment {
    pub fn of(deployment: &Deployment) -> Self {
        let region = deployment.named_region();
        Self { deployment: deployment.clone(), names_region: region.is_some(), region, is_configured: false }
    }
}

/// What differs from tool to tool in how the templates are loaded.
pub(super) trait TargetRules {
    /// Whether the tool needs the expansion of a template that does not use the language.
    fn expands_plain(&self, _file: &InputFile, _given: &[Deployment]) -> bool {
        false
    }

    /// The deployments of one template, from those that the flags have `given`. There is at least one.
    fn deployments(
        &self,
        given: &[Deployment],
        _path: &Path,
        _subject: &Subject,
        _is_plain: bool,
    ) -> Result<Vec<TargetDeployment>, Messages> {
        Ok(given.iter().map(TargetDeployment::of).collect())
    }
}

impl Targets {
    pub fn load(
        project: &Project,
        paths: &[&Path],
        given: &[Deployment],
        rules: &impl TargetRules,
    ) -> Result<Self, Messages> {
        let loaded = project.templates(paths);
        let files: Option<Vec<_>> = loaded.iter().map(|(_, file)| file.as_ref().ok()).collect();
        let asides = given.iter().map(|deployment| {
            // A template that could not be read may declare any name.
            let undeclared = files.as_ref().map(|files| deployment.undeclared_in(files.iter().copied()));
            let warnings = deployment.warnings_beside(files.iter().flatten().copied());
            (deployment.name.as_deref(), warnings.and(undeclared.unwrap_or_default()))
        });
        let mut report = LintReport { asides: merged_messages(asides.collect()), ..LintReport::default() };

        let macro_name = given.first().map(|first| first.base_inputs().macro_name.clone()).unwrap_or_default();
        let (mut plain, mut ours) = (Vec::new(), Vec::new());
        for (path, file) in loaded {
            let (subject, uses_language) = subject_of(path, &file, &macro_name);
            let is_plain = !uses_language && !file.as_ref().is_ok_and(|file| rules.expands_plain(file, given));
            let deployments = rules.deployments(given, path, &subject, is_plain)?;
            match (project.read(path).ok().filter(|_| is_plain), file) {
                (Some(bytes), file) => {
                    plain.push(PlainTemplate { path: path.into(), bytes, subject, file, deployments })
                }
                (None, Ok(file)) => ours.push((file, deployments)),
                (None, Err(faults)) => report.findings.extend(LintFinding::of_messages(faults)),
            }
        }
        let expanded = checked(ours, &plain, &mut report);
        Ok(Self { plain, expanded, report })
    }
}

/// Checks the first deployment of every template together, then the second, and so on. The plain templates take part,
/// since they may export what the others import.
fn checked(
    ours: Vec<(InputFile, Vec<TargetDeployment>)>,
    plain: &[PlainTemplate],
    report: &mut LintReport,
) -> Vec<ExpandedTemplate> {
    let readable = plain.iter().filter_map(|one| Some((one.file.as_ref().ok()?, &one.deployments)));
    let all: Vec<_> = ours.iter().map(|(file, deployments)| (file, deployments)).chain(readable).collect();
    let mut outcomes: Vec<Vec<_>> = ours.iter().map(|_| Vec::new()).collect();
    for round in 0..ours.iter().map(|(_, deployments)| deployments.len()).max().unwrap_or(0) {
        let in_round = all.iter().enumerate().filter_map(|(position, (file, deployments))| {
            Some((position, (*file, &deployments.get(round)?.deployment)))
        });
        let (positions, pairs): (Vec<_>, Vec<_>) = in_round.unzip();
        for (position, outcome) in positions.into_iter().zip(check::deployed(&pairs, true)) {
            if let Some(own) = outcomes.get_mut(position) {
                own.push(outcome);
            }
        }
    }
    let template = |((file, deployments), outcomes): ((InputFile, Vec<TargetDeployment>), Vec<_>)| {
        let (mut versions, mut refusals) = (Vec::new(), Vec::new());
        for (target, outcome) in deployments.iter().zip(outcomes) {
            let refusal = match outcome {
                Ok(checked) => {
                    versions.push(CheckedVersion { target: target.clone(), checked });
                    Messages::default()
                }
                Err(faults) => faults,
            };
            refusals.push((target.deployment.name.as_deref(), refusal));
        }
        report.findings.extend(LintFinding::of_messages(merged_messages(refusals)));
        ExpandedTemplate { file, versions, environments: deployments.len() }
    };
    ours.into_iter().zip(outcomes).map(template).collect()
}

/// The file as far as it was read, and whether it uses the language.
fn subject_of(path: &Path, loaded: &Result<InputFile, Messages>, macro_name: &str) -> (Subject, bool) {
    match loaded {
        Ok(file) => (file.subject(), Model::of(&file.template).uses_language(macro_name)),
        // Only the text is left to go by.
        Err(faults) => {
            let subject = faults.subjects().next().cloned().unwrap_or_else(|| Subject::named(path));
            let text = &subject.map.file(FileId::MAIN).text;
            let is_our_section = |line: &str| line.starts_with("Locals:") || line.starts_with("Modules:");
            let is_ours = text.contains(macro_name) || text.lines().any(is_our_section);
            (subject, is_ours)
        }
    }
}
