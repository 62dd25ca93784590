//! Expanding one template with some inputs, and gathering what is wrong then.

use std::cell::Cell;

use super::output::TrialView;
use super::stand_ins::{StandIns, search};
use super::{CheckRequest, output};
use crate::aws::inputs::Inputs;
use crate::expand::Expansion;
use crate::model::Model;
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Input};
use crate::tree::limits::check::{MAX_TRIAL_STEPS, STEPS_FOR_A_FAULT};
use crate::tree::path::Path;

/// All the expansions of one template, which share a budget.
pub(super) struct Trials<'s, 't> {
    pub request: &'s CheckRequest<'t>,
    pub model: &'s Model,
    steps: Cell<usize>,
}

/// One expansion, as far as it goes, and the values that were made up for it.
pub(crate) struct Trial {
    pub expansion: Expansion,
    pub stand_ins: StandIns,
}

/// What one set of given inputs leads to.
pub(super) struct TrialResults {
    pub diagnostics: Vec<Diagnostic>,
    pub trials: Vec<Trial>,
    /// A place that no stand-in lets the expansion reach, if there is any.
    pub unchecked: Option<Path>,
}

impl Trial {
    /// Whether no fault has spoiled a part of it.
    pub fn is_whole(&self) -> bool {
        let spoiled = &self.expansion.origins.spoiled;
        spoiled.paths.is_empty() && spoiled.families.is_empty()
    }
}

impl<'s, 't> Trials<'s, 't> {
    pub fn new(request: &'s CheckRequest<'t>, model: &'s Model) -> Self {
        Self { request, model, steps: Cell::new(0) }
    }

    pub fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get().saturating_add(steps));
    }

    pub fn is_spent(&self) -> bool {
        self.steps.get() > MAX_TRIAL_STEPS
    }

    pub fn run(&self, given: &Inputs, may_stand_in: bool) -> TrialResults {
        let (trial, diagnostics) = self.attempt(given, StandIns::default());
        if may_stand_in && diagnostics.iter().any(|error| wanted(error).is_some()) {
            return search::search(self, given, &diagnostics);
        }
        TrialResults { diagnostics, trials: trial.into_iter().collect(), unchecked: None }
    }

    /// Expands once.
    pub fn attempt(&self, given: &Inputs, stand_ins: StandIns) -> (Option<Trial>, Vec<Diagnostic>) {
        let outcome = self.model.expand(&stand_ins.added_to(given));
        // The source is parsed and the output is checked each time, which the expansion does not count.
        let sizes = [Some(&self.model.template), outcome.expansion.as_ref().map(Expansion::template)];
        self.spend(outcome.steps + sizes.iter().flatten().map(|one| one.root.extent().least_bytes / 4).sum::<usize>());
        let trial = outcome.expansion.map(|expansion| Trial { expansion, stand_ins });
        let mut diagnostics = outcome.diagnostics;
        if let Some(trial) = &trial {
            // The core guesses at misspelt names from the source alone. The check of the whole expansion replaces that.
            diagnostics.retain(|found| found.code != Code::NAME_MISSPELT);
            let view = TrialView { expansion: &trial.expansion, given, stand_ins: &trial.stand_ins };
            let mut faults = output::faults(self.model, view);
            faults.extend(output::obstacles(self.request, view));
            self.spend(faults.len() * STEPS_FOR_A_FAULT);
            diagnostics.extend(output::trace::to_source(faults, &self.model.template.root, &trial.expansion));
            diagnostics.extend(output::instances::unmatched_arguments(self.model, view));
        }
        (trial, diagnostics)
    }
}

/// What a diagnostic asks for, if it is about an input that was not given.
pub(super) fn wanted(diagnostic: &Diagnostic) -> Option<&Input> {
    diagnostic.wanted.as_deref().filter(|input| !diagnostic.code.is_warning() && **input != Input::MacroName)
}
