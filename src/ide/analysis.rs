//! One template as it stands in the editor, checked and understood.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::HashMap;

use super::document::{Location, TextPosition};
use super::finding::EditorFinding;
use super::mentions::Mentions;
use super::outline::Outline;
use super::workspace::OpenFiles;
use crate::aws::inputs::{DEFAULT_MACRO_NAME, Inputs};
use crate::aws::transform;
use crate::check::{self, CheckRequest, Checked};
use crate::eval::watch::PlannedMember;
use crate::model::{Sightings, Watch};
use crate::project::Project;
use crate::project::deployment::{Deployment, DeploymentOptions};
use crate::project::input::InputFile;
use crate::project::messages::{FileRole, Messages};
use crate::syntax::Bindings;
use crate::text::source::{FileId, SourceMap, Span};
use crate::tree::node::NodeId;

/// What came of reading one file as a template.
pub(super) struct Examined {
    /// All that was read for it, parameter files included.
    pub files: Vec<PathBuf>,
    pub declares_macro: bool,
    /// Of the files as they are typed.
    pub findings: Vec<EditorFinding>,
    /// Of as much of them as can be read. None if this is no template.
    pub analysis: Option<Rc<Analysis>>,
}

impl Examined {
    pub fn of(path: &Path, open: &OpenFiles, options: &DeploymentOptions) -> Self {
        let macro_name = options.macro_name.as_deref().unwrap_or(DEFAULT_MACRO_NAME);
        let project = Project::new(open.as_typed());
        let typed = project.template(path);
        let is_half_typed = project.files_read().iter().any(|file| open.is_half_typed(file));
        let repairing = Project::new(open.as_repaired());
        let repaired = is_half_typed.then(|| repairing.template(path).ok()).flatten();
        // A template whose includes are past a limit is still one, as written.
        let readable = repaired.or_else(|| typed.as_ref().ok().cloned());
        let readable = readable.or_else(|| repairing.document(path, FileRole::Template).ok());

        let declares_macro = readable.as_ref().is_some_and(|file| transform::entry(file.root(), macro_name).is_some());
        let is_template = |file: &InputFile| {
            let has_resources = file.root().get("Resources").is_some_and(|all| all.is_null() || all.fields().is_some());
            declares_macro || has_resources
        };
        let mut examined = Self { files: vec![path.into()], declares_macro, findings: Vec::new(), analysis: None };
        if let Some(file) = readable.filter(is_template) {
            let deployment = Deployment::load(options, &[], &project);
            let (checked, mut said) = checked(&project, &file, deployment.as_ref().ok(), macro_name);
            match typed {
                Err(faults) => said = faults,
                Ok(typed) if is_half_typed => {
                    said = self::checked(&project, &typed, deployment.as_ref().ok(), macro_name).1
                }
                Ok(_) => {}
            }
            said.add(deployment.map_or_else(|faults| faults, |deployment| deployment.warnings_beside([&file])));
            examined.findings = EditorFinding::all_of(&said, path, open);
            examined.analysis = Some(Rc::new(Analysis::new(file, checked, open.clone())));
        }
        examined.files.extend([project.files_read(), repairing.files_read()].concat());
        examined
    }
}

/// With settings that are faulty, the template is checked as if there were none.
fn checked(
    project: &Project,
    file: &InputFile,
    deployment: Option<&Deployment>,
    macro_name: &str,
) -> (Checked, Messages) {
    let outcome = deployment.and_then(|deployment| check::files(std::slice::from_ref(file), deployment, true).pop());
    let (checked, faults) = match outcome {
        Some(Ok(checked)) => (checked, Messages::default()),
        other => (
            check_with(file, Inputs::default().macro_name(macro_name)),
            other.and_then(Result::err).unwrap_or_default(),
        ),
    };
    let misfits = check::misfits(project, file, &checked);
    let said = faults.and(file.messages(checked.diagnostics.iter().cloned().chain(misfits))).and(checked.note(file));
    (checked, said)
}

pub(super) fn check_with(file: &InputFile, inputs: Inputs) -> Checked {
    check::check(&[CheckRequest::of(file, inputs)], true).swap_remove(0)
}

pub(super) struct Analysis {
    pub file: InputFile,
    pub checked: Checked,
    pub open: OpenFiles,
    outline: OnceCell<Outline>,
    sightings: OnceCell<Vec<Sightings>>,
    mentions: OnceCell<Mentions>,
}

impl Analysis {
    pub fn new(file: InputFile, checked: Checked, open: OpenFiles) -> Self {
        let (outline, sightings, mentions) = Default::default();
        Self { file, checked, open, outline, sightings, mentions }
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn map(&self) -> &SourceMap {
        &self.file.map
    }

    pub fn bindings(&self) -> &Bindings {
        &self.checked.model.bindings
    }

    /// Whether `path` is the template, or a file that it includes.
    pub fn reads(&self, path: &Path) -> bool {
        self.map().files().any(|(_, source)| source.path == path)
    }

    pub fn locate(&self, span: &Span) -> Location {
        self.open.locate(self.map(), span)
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(&self.file))
    }

    pub fn mentions(&self) -> &Mentions {
        self.mentions.get_or_init(|| Mentions::of(self))
    }

    /// The inputs of each of `check`'s trials, stand-ins included. The first is the one to show.
    pub fn trial_inputs(&self) -> impl Iterator<Item = Inputs> {
        let Checked { trials, given, .. } = &self.checked;
        trials.iter().map(|trial| trial.stand_ins.added_to(given)).chain(trials.is_empty().then(|| given.clone()))
    }

    /// Where the names led, in each trial.
    pub fn sightings(&self) -> &[Sightings] {
        let watch = |inputs| self.checked.model.watch(&inputs, &Watch { node: NodeId::NONE, hole: None });
        self.sightings.get_or_init(|| self.trial_inputs().map(watch).collect())
    }

    /// The members of each family, with the position of the first trial in which it has any.
    pub fn members(&self) -> HashMap<NodeId, (usize, Vec<&PlannedMember>)> {
        let mut families = HashMap::<_, (_, Vec<_>)>::default();
        for (trial, seen) in self.sightings().iter().enumerate() {
            for member in &seen.members {
                let (first, members) = families.entry(member.family).or_insert((trial, Vec::new()));
                members.extend((*first == trial).then_some(member));
            }
        }
        families
    }
}

/// A place in one of the files of a template.
pub(super) struct Cursor {
    pub analysis: Rc<Analysis>,
    /// More than one if the file is included under several spellings.
    pub files: Vec<FileId>,
    pub offset: usize,
}

impl Cursor {
    /// Nothing if the line could not be read.
    pub fn new(analysis: Rc<Analysis>, path: &Path, position: TextPosition) -> Option<Self> {
        let files = analysis.map().files().filter(|(_, source)| source.path == path);
        let files: Vec<_> = files.map(|(id, _)| id).collect();
        let document = analysis.open.document(path)?;
        let line_start = document.line(position.line).start.max(document.mark_bytes());
        let line = analysis.map().file(*files.first()?).lines().line(position.line)?;
        let offset = usize::from(line.start()) + document.offset(position).saturating_sub(line_start);
        (offset <= line.end().into()).then_some(Self { analysis, files, offset })
    }

    /// Whether it is inside `span`, or at either end.
    pub fn is_on(&self, span: &Span) -> bool {
        self.files.contains(&span.file) && (span.bytes.start..=span.bytes.end).contains(&self.offset)
    }
}
