//! cfn-lint, on a thread of its own.

use std::panic::catch_unwind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use foldhash::HashMap;
use indexmap::IndexMap;

use super::ServerEvent;
use crate::ide::{Document, EditorFinding, EditorSeverity};
use crate::lint::cfn_lint::{self, settings::LintSettings};
use crate::lint::finding::{LintFinding, LintPoint};
use crate::project::Project;
use crate::project::deployment::{Deployment, DeploymentOptions};
use crate::project::files::Buffers;
use crate::project::input::decode;
use crate::project::messages::Message;
use crate::tree::code::Code;

pub(super) struct LintJob {
    pub template: PathBuf,
    pub buffers: Buffers,
    pub options: DeploymentOptions,
}

pub(super) struct LintResult {
    pub template: PathBuf,
    pub findings: Vec<EditorFinding>,
    /// The texts that the findings are in, as they were then.
    pub texts: HashMap<PathBuf, Document>,
}

pub(super) struct Linter {
    jobs: mpsc::Sender<LintJob>,
    is_ending: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

impl Linter {
    pub fn start(post: mpsc::Sender<ServerEvent>) -> Self {
        let ((jobs, queue), is_ending) = (mpsc::channel::<LintJob>(), Arc::<AtomicBool>::default());
        let has_ended = is_ending.clone();
        let thread = std::thread::spawn(move || {
            // Only the newest job for a template is run.
            let mut waiting = IndexMap::new();
            loop {
                let first = if waiting.is_empty() { queue.recv().ok() } else { None };
                waiting.extend(first.into_iter().chain(queue.try_iter()).map(|job| (job.template.clone(), job)));
                let Some((_, job)) = waiting.shift_remove_index(0).filter(|_| !has_ended.load(Ordering::Relaxed))
                else {
                    return;
                };
                if let Ok(result) = catch_unwind(std::panic::AssertUnwindSafe(|| run(job))) {
                    drop(post.send(ServerEvent::Linted(result)));
                }
            }
        });
        Self { jobs, is_ending, thread }
    }

    pub fn queue(&self, job: LintJob) {
        drop(self.jobs.send(job));
    }

    /// Waits for a run that has begun, which has temporary files to remove.
    pub fn finish(self) {
        self.is_ending.store(true, Ordering::Relaxed);
        drop(self.jobs);
        drop(self.thread.join());
    }
}

fn run(LintJob { template, buffers, options }: LintJob) -> LintResult {
    let project = Project::new(buffers);
    let mut result = LintResult { template: template.clone(), findings: Vec::new(), texts: HashMap::default() };
    // `check` reports faulty settings.
    let Ok(deployment) = Deployment::load(&options, &[], &project) else { return result };
    let settings = LintSettings::read(&project, Vec::new());
    match settings.and_then(|settings| cfn_lint::lint(&project, &[&template], &[deployment], &settings)) {
        Ok(report) => {
            // What `check` finds is shown already, and is kept up to date.
            let of_cfn_lint = report.findings.iter().filter(|found| !found.record.is_ours());
            of_cfn_lint.for_each(|found| result.add(found, &project));
        }
        Err(faults) => {
            for message in faults.0 {
                let Message::Diagnostics { diagnostics, .. } = message else { continue };
                let failures = diagnostics.into_iter().filter(|fault| fault.code != Code::NO_CFN_LINT);
                result.findings.extend(
                    failures.map(|fault| EditorFinding::at_start(&template, EditorSeverity::Note, fault.cause)),
                );
            }
        }
    }
    result
}

impl LintResult {
    fn add(&mut self, LintFinding { record, .. }: &LintFinding, project: &Project) {
        let named = record.filename.as_deref().map(Path::new);
        let path = named.filter(|path| project.try_read(path).is_ok()).unwrap_or(&self.template);
        let document = self
            .texts
            .entry(path.into())
            .or_insert_with(|| Document::new(project.try_read(path).map(|bytes| decode(&bytes).0).unwrap_or_default()));
        let offset = |point: LintPoint| {
            let line = document.line(point.line_number.saturating_sub(1).try_into().unwrap_or(u32::MAX));
            let column = document.text[line.clone()].char_indices().nth(point.column_number.saturating_sub(1));
            column.map_or(line.end, |(offset, _)| line.start + offset)
        };
        let level = match record.level.as_str() {
            "Error" => EditorSeverity::Error,
            "Warning" => EditorSeverity::Warning,
            _ => EditorSeverity::Note,
        };
        let mut finding = EditorFinding::at_start(path, level, record.message.clone());
        let (start, end) = (offset(record.location.start), offset(record.location.end));
        finding.location.range = document.range(&(start..end.max(start)));
        finding.code = Some(record.rule.id.clone());
        self.findings.push(finding);
    }
}
