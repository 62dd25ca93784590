//! What would fail, or deploy the wrong thing, although the macro accepts the template.
//!
//! `source` looks at the template as it is written, and `output` at an expansion. `trials` expands it: with what was
//! given, with `stand_ins` for what was not, and with the other values that are `allowed`. A warning that is often
//! false teaches people to ignore them all, so a check that is in doubt says nothing.

mod allowed;
mod codes;
pub(crate) mod environments;
mod output;
pub(crate) mod pattern;
pub(crate) mod sam;
mod silence;
pub(crate) mod sketch;
mod source;
mod stand_ins;
mod transforms;
mod trials;
mod walk;

use self::output::TrialView;
use self::output::links::Links;
pub(crate) use self::output::nested::misfits;
pub(crate) use self::output::trace::add_places;
use self::output::trace::{OutputFault, to_source};
pub(crate) use self::silence::unsilenced;
use self::stand_ins::StandIns;
pub(crate) use self::trials::Trial;
use self::trials::{TrialResults, Trials};
use crate::aws::inputs::Inputs;
use crate::expand::Expansion;
use crate::model::Model;
use crate::project::deployment::Deployment;
use crate::project::input::{InputFile, file_name};
use crate::project::messages::Messages;
use crate::project::parameters::Assignments;
use crate::text::source::FileId;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::path::Path;
use crate::tree::template::Template;
use crate::tree::wording::Shown;

/// A template to check.
pub(crate) struct CheckRequest<'t> {
    /// What a message about another template calls this one.
    pub name: &'t str,
    pub template: &'t Template,
    pub inputs: Inputs,
    /// The size of its file.
    pub bytes: usize,
}

impl<'t> CheckRequest<'t> {
    pub fn of(file: &'t InputFile, inputs: Inputs) -> Self {
        let main = file.map.file(FileId::MAIN);
        Self { name: main.path.to_str().unwrap_or_default(), template: &file.template, inputs, bytes: main.text.len() }
    }
}

/// What was found in one template.
pub(crate) struct Checked {
    pub model: Model,
    pub given: Inputs,
    /// Those of the expansion too, but none that is silenced or that only a stand-in causes.
    pub diagnostics: Vec<Diagnostic>,
    /// The first has the fewest faults. Each of the others shows a family or a branch that its stand-ins switch off.
    /// There is none past a limit, or for what is no template.
    pub trials: Vec<Trial>,
    /// A place that no stand-in lets the expansion reach.
    pub unchecked: Option<Path>,
}

impl Checked {
    pub fn first(&self) -> Option<&Trial> {
        self.trials.first()
    }

    /// Whether it expands with nothing left out.
    pub fn is_whole(&self) -> bool {
        self.first().is_some_and(Trial::is_whole)
    }

    /// Silence must not be taken for a pass, where a part of the template was not checked.
    pub fn note(&self, file: &InputFile) -> Messages {
        let Some(path) = &self.unchecked else { return Messages::default() };
        let place = if path.0.is_empty() { String::new() } else { format!("`{path}` in ") };
        let text =
            format!("{place}`{}` does not expand with stand-ins, so it was not checked", Shown(&file_name(&file.path)));
        Messages::note(&file.path, text, "give its parameters with `-p NAME=VALUE` or `--parameters FILE`")
    }
}

/// For each file, what was found in it, or why it cannot be expanded with the values that were given.
pub(crate) fn files(
    files: &[InputFile],
    deployment: &Deployment,
    may_stand_in: bool,
) -> Vec<Result<Checked, Messages>> {
    deployed(&Vec::from_iter(files.iter().map(|file| (file, deployment))), may_stand_in)
}

/// Like `files`, where each has values of its own.
pub(crate) fn deployed(all: &[(&InputFile, &Deployment)], may_stand_in: bool) -> Vec<Result<Checked, Messages>> {
    let files = || all.iter().map(|(file, _)| *file);
    let inputs: Vec<_> = all.iter().map(|(file, deployment)| deployment.inputs(file, &Assignments::new())).collect();
    let requests =
        files().zip(&inputs).filter_map(|(file, inputs)| Some(CheckRequest::of(file, inputs.as_ref().ok()?.clone())));
    let mut results = check(&requests.collect::<Vec<_>>(), may_stand_in).into_iter();
    let outcome = |(file, inputs): (&InputFile, Result<Inputs, Messages>)| {
        let warnings = unsilenced(file.root(), file.warnings.clone());
        match inputs {
            Ok(inputs) => results.next().map(|found| {
                let in_text =
                    unsilenced(file.root(), sam::package::slips_in_text(file, &found.model, &inputs.macro_name));
                Ok(Checked { diagnostics: [warnings, found.diagnostics, in_text].concat(), ..found })
            }),
            Err(faults) => Some(Err(file.messages(warnings).and(faults))),
        }
    };
    files().zip(inputs).filter_map(outcome).collect()
}

/// Checks each template, and the imports of each against the exports of the others.
pub(crate) fn check(requests: &[CheckRequest], may_stand_in: bool) -> Vec<Checked> {
    let mut all: Vec<_> = requests.iter().map(|request| check_alone(request, may_stand_in)).collect();
    let across = check_across(requests, &all);
    for (checked, across) in all.iter_mut().zip(across) {
        let found = [std::mem::take(&mut checked.diagnostics), across].concat();
        checked.diagnostics = unsilenced(&checked.model.template.root, found);
    }
    all
}

fn check_alone(request: &CheckRequest, may_stand_in: bool) -> Checked {
    let model = Model::of(request.template);
    let trials = Trials::new(request, &model);
    let mut found = trials.run(&request.inputs, may_stand_in);
    // A template that is past a limit gets just that refusal, and quickly.
    let limits = [Code::TOO_MUCH_WORK, Code::TOO_MUCH_MEMORY, Code::NOT_A_TEMPLATE];
    if !found.diagnostics.iter().any(|error| limits.contains(&error.code)) {
        let mut further = source::slips(request, &model);
        further.extend(source::obstacles(request, &model, found.trials.first()));
        further.retain(|warning| {
            found.diagnostics.iter().all(|error| error.code.is_warning() || error.path != warning.path)
        });
        further.extend(allowed::faults_under_other_values(&trials, &found));
        found.diagnostics.extend(further);
    }
    let TrialResults { diagnostics, trials, unchecked } = found;
    Checked { model, given: request.inputs.clone(), diagnostics, trials, unchecked }
}

fn check_across(requests: &[CheckRequest], all: &[Checked]) -> Vec<Vec<Diagnostic>> {
    let links =
        |(request, checked)| Some(Links::new(request, Option::filter(Checked::first(checked), |_| all.len() > 1)?));
    let links: Vec<_> = requests.iter().zip(all).map(links).collect();
    let faults_of = |(position, checked): (usize, &Checked)| {
        let others: Vec<_> = links[..position].iter().chain(&links[position + 1..]).flatten().collect();
        let faults = links[position].as_ref()?.faults(&others);
        Some(to_source(faults, &checked.model.template.root, &checked.first()?.expansion))
    };
    all.iter().enumerate().map(|one| faults_of(one).unwrap_or_default()).collect()
}

/// The warnings for someone who will deploy `expansion` itself, its own included. It need not have origins.
pub(crate) fn warnings(request: &CheckRequest, expansion: &Expansion) -> Vec<Diagnostic> {
    let model = Model::of(request.template);
    let mut found = expansion.warnings.clone();
    if model.uses_language(&request.inputs.macro_name) {
        found.retain(|warning| warning.code != Code::NAME_MISSPELT);
        let (given, stand_ins) = (&request.inputs, &StandIns::default());
        let faults = |expansion: &Expansion| output::faults(&model, TrialView { expansion, given, stand_ins });
        let mut in_output = if faults(expansion).is_empty() { Vec::new() } else { traced(request, &model, faults) };
        in_output
            .iter_mut()
            .filter(|error| error.code == Code::MISSING_NAME)
            .for_each(|error| error.code = Code::UNSEEN_NAME);
        // AWS's transform may read a loop otherwise, and the output is wanted all the same.
        in_output.retain(|found| found.code.is_warning());
        found = [in_output, found, source::slips(request, &model)].concat();
    }
    unsilenced(&request.template.root, found)
}

/// Recording origins takes time, so that is done only once there is a fault to trace.
fn traced(request: &CheckRequest, model: &Model, faults: impl Fn(&Expansion) -> Vec<OutputFault>) -> Vec<Diagnostic> {
    let expansion = model.expand(&request.inputs).expansion;
    expansion.map_or(Vec::new(), |expansion| to_source(faults(&expansion), &model.template.root, &expansion))
}
