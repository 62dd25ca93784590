//! `cfn-lists fold`

mod notes;

use std::path::{Path, PathBuf};

use clap::ValueHint;
use foldhash::HashSet;

use super::deployment::DeploymentArgs;
use super::output;
use super::report::Reporter;
use super::stop::Stop;
use crate::aws::inputs::Inputs;
use crate::fold::{FoldRequest, Folded, fold, fold_together};
use crate::project::Project;
use crate::project::input::{InputFile, included_by, is_dash};
use crate::project::messages::Messages;
use crate::project::parameters::Assignments;
use crate::text::source::FileId;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cfn-lists fold template.yaml
  cfn-lists fold --write stacks/*.yaml
  cfn-lists fold --write --shared shared.yaml stacks/*.yaml
  cfn-lists fold loops.yaml -p Subnets=subnet-a,subnet-b")]
pub(super) struct FoldArgs {
    /// A YAML or JSON template, or - for standard input; several with --write
    #[arg(required = true, value_name = "TEMPLATE", value_hint = ValueHint::FilePath)]
    templates: Vec<PathBuf>,

    /// Replace each file with its folded form, in place of printing it
    #[arg(long)]
    write: bool,

    /// Move what several templates repeat into this file of locals, which each then includes; needs --write
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "no_locals")]
    shared: Option<PathBuf>,

    /// Leave values that recur where they are, and add no Locals
    #[arg(long)]
    no_locals: bool,

    #[command(flatten)]
    deployment: DeploymentArgs,
}

impl FoldArgs {
    fn check(&self) -> Result<(), Messages> {
        let (cause, remedy) = match (self.write, self.templates.iter().any(|path| is_dash(path))) {
            _ if self.shared.as_deref().is_some_and(is_dash) => {
                ("a template cannot include standard output", "give `--shared` the name of a file")
            }
            (false, _) if self.shared.is_some() => {
                ("`--shared` changes several files, which cannot be printed", "add `--write` to replace them")
            }
            (false, _) if self.templates.len() > 1 => {
                ("only one template can be printed", "add `--write` to replace each file")
            }
            (true, true) => ("standard input is no file that could be replaced", "leave out `--write`"),
            _ => return Ok(()),
        };
        Err(Messages::wrong_argument(cause, remedy))
    }
}

pub(super) fn run(args: &FoldArgs, reporter: &Reporter) -> Result<(), Stop> {
    args.check()?;
    let (project, paths) = (&Project::disk(), Vec::from_iter(args.templates.iter().map(PathBuf::as_path)));
    let deployment = args.deployment.load(project, &paths)?;
    reporter.report(&deployment.warnings());
    let mut run = FoldRun { args, project, reporter, has_failed: false, results: Vec::new() };
    let (files, mut templates) = (run.load(&paths), Vec::new());
    for file in &files {
        reporter.report(&file.warnings());
        templates.extend(run.unless_faulty(deployment.inputs(file, &Assignments::new())).map(|inputs| (file, inputs)));
    }
    match &args.shared {
        None => templates.iter().try_for_each(|(file, inputs)| run.alone(file, inputs))?,
        Some(shared) => run.together(&templates, shared)?,
    }
    reporter.report(&notes::of_run(&run.results, &args.deployment.macro_name));
    if run.has_failed {
        return Err(Stop::Fault(Messages::default()));
    }
    reporter.report(&deployment.undeclared_in(&files));
    Ok(())
}

struct FoldRun<'a> {
    args: &'a FoldArgs,
    project: &'a Project,
    reporter: &'a Reporter,
    has_failed: bool,
    results: Vec<(&'a Path, Folded)>,
}

impl<'a> FoldRun<'a> {
    /// A fault in one template does not keep the others from being looked at.
    fn unless_faulty<T>(&mut self, outcome: Result<T, Messages>) -> Option<T> {
        self.has_failed |= outcome.is_err();
        outcome.map_err(|faults| self.reporter.report(&faults)).ok()
    }

    /// Each template once. A pattern such as `*.yaml` also matches the shared file and other included ones.
    fn load(&mut self, paths: &[&Path]) -> Vec<InputFile> {
        let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
        let mut seen = HashSet::from_iter(self.args.shared.as_deref().map(identity));
        let paths = paths.iter().filter(|path| seen.insert(identity(path)));
        let mut files = Vec::from_iter(paths.filter_map(|path| self.unless_faulty(self.project.template(path))));
        let is_included = included_by(&files);
        for file in files.extract_if(.., |file| is_included(&file.path)) {
            self.reporter.report(&notes::of_included_file(&file.path));
        }
        files
    }

    fn request<'r>(&self, file: &'r InputFile, inputs: &'r Inputs) -> FoldRequest<'r>
    where
        'a: 'r,
    {
        FoldRequest { project: self.project, file, inputs, makes_locals: !self.args.no_locals }
    }

    fn alone(&mut self, file: &'a InputFile, inputs: &Inputs) -> Result<(), Stop> {
        let Some(folded) = self.unless_faulty(fold(&self.request(file, inputs))) else { return Ok(()) };
        let changed = self.changed_bytes(file, &folded)?;
        if !self.args.write {
            output::print(changed.as_deref().unwrap_or(&self.project.read(&file.path)?))?;
        } else if let Some(bytes) = changed
            && self.unless_faulty(self.project.replace(&[(&file.path, &bytes)])).is_none()
        {
            return Ok(());
        }
        self.record(file, folded);
        Ok(())
    }

    /// Changes every file, or none.
    fn together(&mut self, templates: &[(&'a InputFile, Inputs)], shared: &Path) -> Result<(), Messages> {
        let unchanged =
            || Messages::note(shared, "no file was changed", "with `--shared`, every template must be folded");
        if self.has_failed {
            return Err(unchanged());
        }
        let requests = Vec::from_iter(templates.iter().map(|(file, inputs)| self.request(file, inputs)));
        let together = fold_together(self.project, &requests, shared).map_err(|faults| faults.and(unchanged()))?;
        // The shared file goes first, so that no template ever names a local that is not there.
        let shared_bytes = (!together.added.is_empty()).then(|| encoded_like(&together.old_bytes, &together.text));
        let mut changed = Vec::from_iter(shared_bytes.map(|bytes| (shared, bytes)));
        for ((file, _), folded) in templates.iter().zip(&together.templates) {
            changed.extend(self.changed_bytes(file, folded)?.map(|bytes| (&*file.path, bytes)));
        }
        self.project.replace(&Vec::from_iter(changed.iter().map(|(path, bytes)| (*path, &bytes[..]))))?;
        let note = notes::of_shared_file(shared, &together);
        templates.iter().zip(together.templates).for_each(|((file, _), folded)| self.record(file, folded));
        self.reporter.report(&note);
        Ok(())
    }

    fn changed_bytes(&self, file: &InputFile, folded: &Folded) -> Result<Option<Vec<u8>>, Messages> {
        let original = self.project.read(&file.path)?;
        Ok((!folded.made.is_empty()).then(|| encoded_like(&original, &folded.text)))
    }

    fn record(&mut self, file: &'a InputFile, folded: Folded) {
        self.reporter.report(&file.messages(folded.warnings.iter().cloned()));
        self.reporter.report(&notes::of_template(&file.path, &file.map.file(FileId::MAIN).text, &folded));
        self.results.push((&file.path, folded));
    }
}

/// The text in the encoding of `original`, with its byte-order mark.
fn encoded_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = encoding_rs::Encoding::for_bom(original).unwrap_or((encoding_rs::UTF_8, 0));
    let mut bytes = original[..mark].to_vec();
    if encoding == encoding_rs::UTF_8 {
        bytes.extend(text.as_bytes());
    } else {
        let unit = if encoding == encoding_rs::UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        bytes.extend(text.encode_utf16().flat_map(unit));
    }
    bytes
}
