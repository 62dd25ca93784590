//! What would fail, or deploy the wrong thing, although the macro accepts the template.
//!
//! `source` looks at the template as it is written, and `output` at an expansion. `trials` expands it: with what was
//! given, with `stand_ins` for what was not, and with the other values that are `allowed`. A warning that is often
//! false teaches people to ignore them all, so a check that is in doubt says nothing.

mod allowed;
mod codes;
mod output;
pub(crate) mod sam;
mod silence;
mod source;
mod stand_ins;
mod transforms;
mod trials;
mod walk;
mod wildcard;

use self::output::links::Links;
use self::output::trace::{OutputFault, to_source};
pub(crate) use self::silence::unsilenced;
use self::source::vocabulary::Vocabulary;
pub(crate) use self::stand_ins::StandIns;
use self::trials::{Trial, Trials};
use crate::aws::inputs::Inputs;
use crate::aws::uploads::local_paths;
use crate::expand::{Expansion, expand_with_origins};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::Node;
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

/// What was found in one template.
pub(crate) struct Checked {
    /// Those of the expansion too, but none that is silenced or that only a stand-in causes.
    pub diagnostics: Vec<Diagnostic>,
    /// With origins. It can be missing with no error, if no stand-ins were found that it expands with.
    pub expansion: Option<Expansion>,
    pub stand_ins: StandIns,
}

/// Checks each template, and the imports of each against the exports of the others.
pub(crate) fn check(requests: &[CheckRequest], may_stand_in: bool) -> Vec<Checked> {
    let trials: Vec<_> = requests.iter().map(|request| check_alone(request, may_stand_in)).collect();
    let across = check_across(requests, &trials);
    let finish = |((request, trial), across): ((&CheckRequest, Trial), _)| Checked {
        diagnostics: unsilenced(&request.template.root, [trial.diagnostics, across].concat()),
        expansion: trial.expansion,
        stand_ins: trial.stand_ins,
    };
    requests.iter().zip(trials).zip(across).map(finish).collect()
}

fn check_alone(request: &CheckRequest, may_stand_in: bool) -> Trial {
    let vocabulary = Vocabulary::of(&request.template.root);
    let trials = Trials::new(request, &vocabulary);
    let mut trial = trials.run(&request.inputs, may_stand_in);
    // A template that is past a limit gets just that refusal, and quickly.
    let limits = [Code::TOO_MUCH_WORK, Code::TOO_MUCH_MEMORY, Code::NOT_A_TEMPLATE];
    if trial.diagnostics.iter().any(|error| limits.contains(&error.code)) {
        return trial;
    }
    let mut further = source::slips(request, &vocabulary);
    further.extend(source::obstacles(request, &vocabulary, trial.expansion.as_ref()));
    further
        .retain(|warning| trial.diagnostics.iter().all(|error| error.code.is_warning() || error.path != warning.path));
    further.extend(allowed::faults_under_other_values(&trials, &trial));
    trial.diagnostics.extend(further);
    trial
}

fn check_across(requests: &[CheckRequest], trials: &[Trial]) -> Vec<Vec<Diagnostic>> {
    let links = requests.iter().zip(trials).map(|(request, trial)| {
        let output = &trial.expansion.as_ref().filter(|_| requests.len() > 1)?.template.root;
        let contrast =
            trial.contrast.as_ref().map(|contrast| contrast.as_ref().map_or(&Node::NULL, |other| &other.template.root));
        Some(Links::new(request, output, contrast.unwrap_or(output)))
    });
    let links: Vec<_> = links.collect();
    let faults_of = |position: usize| {
        let others: Vec<_> = links[..position].iter().chain(&links[position + 1..]).flatten().collect();
        let faults = links[position].as_ref()?.faults(&others);
        Some(to_source(faults, &requests[position].template.root, trials[position].expansion.as_ref()?))
    };
    (0..requests.len()).map(|position| faults_of(position).unwrap_or_default()).collect()
}

/// Whether the template declares the macro, or has syntax that only the macro can read.
pub(crate) fn uses_language(template: &Template, inputs: &Inputs) -> bool {
    transforms::declares(&template.root, &inputs.macro_name) || Vocabulary::of(&template.root).first_use.is_some()
}

/// The warnings for someone who will deploy `expansion` itself, its own included. It need not have origins.
pub(crate) fn warnings(request: &CheckRequest, expansion: &Expansion) -> Vec<Diagnostic> {
    let root = &request.template.root;
    let vocabulary = Vocabulary::of(root);
    if vocabulary.first_use.is_none() && !transforms::declares(root, &request.inputs.macro_name) {
        return unsilenced(root, expansion.warnings.clone());
    }
    let mut found = traced(output::faults(request, &vocabulary, expansion, &[]), request);
    found.iter_mut().filter(|error| error.code == Code::MISSING_NAME).for_each(|error| error.code = Code::UNSEEN_NAME);
    found.extend(trials::own_warnings(expansion).chain(source::slips(request, &vocabulary)));
    unsilenced(root, found)
}

/// Warnings of the local paths in `expansion` that no longer lead to their file once it is written elsewhere.
pub(crate) fn moved_paths(
    request: &CheckRequest,
    expansion: &Expansion,
    is_lost: &dyn Fn(&str) -> bool,
) -> Vec<Diagnostic> {
    let lost = local_paths(&expansion.template.root).into_iter().filter(|(_, text)| is_lost(text));
    let faults = lost.map(|(path, text)| {
        let key = Shown(walk::last_key(&path).unwrap_or_default());
        let cause = format!("the `{key}` `{}` does not lead to the same place from the output's folder", Shown(text));
        let warning = Diagnostic::new(Code::PATH_LEFT_BEHIND, cause).help("write the output beside the template");
        OutputFault::of_place(warning.at(path))
    });
    unsilenced(&request.template.root, traced(faults.collect(), request))
}

/// Recording origins takes time, so that is done only once there is a fault to trace.
fn traced(faults: Vec<OutputFault>, request: &CheckRequest) -> Vec<Diagnostic> {
    let expansion = (!faults.is_empty()).then(|| expand_with_origins(request.template, &request.inputs));
    expansion.and_then(Result::ok).map_or(Vec::new(), |expansion| to_source(faults, &request.template.root, &expansion))
}
