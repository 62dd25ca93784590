//! Values for the inputs that an expansion needs and was not given.
//!
//! A made-up value can cause a fault that no real one would: a table has no entry for it, or a list is too short.
//! So candidates are tried until the faults stop getting fewer. What is left is reported only if it comes out the
//! same in a *contrast*, an expansion in which every made-up value is another.

mod candidates;
mod constraints;
mod hints;
mod pattern;
pub(super) mod spelt;

use std::collections::BTreeMap;
use std::rc::Rc;

use self::candidates::{StandInChoice, candidates};
pub(super) use self::constraints::allowed_values;
use self::hints::Hints;
use super::output::names;
use super::trials::{Expanded, Trials};
use crate::aws::inputs::Inputs;
use crate::tree::diagnostic::{Diagnostic, Input};
use crate::tree::limits::check::{STAND_IN_LENGTHS, STEPS_FOR_A_STAND_IN};
use crate::tree::node::{Node, Text};

/// The values that were made up for an expansion.
#[derive(Default)]
pub(crate) struct StandIns {
    /// The items of each parameter. One that is not a list has one.
    pub parameters: BTreeMap<Text, Vec<Text>>,
    pub region: Option<Text>,
    pub account: Option<Text>,
}

/// The best expansion that was found.
pub(super) struct BestStandIns {
    pub stand_ins: StandIns,
    pub result: Expanded,
    /// With lists of other lengths, and then of the same.
    pub contrasts: [Expanded; 2],
}

/// One input that needs a stand-in.
#[derive(Clone)]
struct MissingInput {
    input: Input,
    candidates: Rc<[StandInChoice]>,
    chosen: usize,
}

impl MissingInput {
    fn choice(&self) -> &StandInChoice {
        &self.candidates[self.chosen]
    }
}

struct StandInAttempt {
    missing: Vec<MissingInput>,
    result: Expanded,
    /// The errors that the stand-ins may have caused, and then the missing names. Fewer is better.
    faults: (usize, usize),
}

struct StandInSearch<'s, 't> {
    trials: &'s Trials<'s, 't>,
    given: &'s Inputs,
    hints: Hints<'t>,
    /// What the expansion says with no stand-in at all.
    certain: &'s [Diagnostic],
}

/// What a diagnostic asks for, if it is about an input that was not given.
pub(super) fn wanted(diagnostic: &Diagnostic) -> Option<&Input> {
    diagnostic.wanted.as_deref().filter(|input| !diagnostic.code.is_warning() && **input != Input::MacroName)
}

/// `certain` has the diagnostics of expanding with just what is `given`.
pub(super) fn search<'t>(trials: &Trials<'_, 't>, given: &Inputs, certain: &[Diagnostic]) -> BestStandIns {
    let hints = Hints::of(&trials.request.template.root, trials.vocabulary);
    trials.spend(trials.request.bytes / 8);
    let search = StandInSearch { trials, given, hints, certain };
    let mut missing = Vec::new();
    search.add_missing(certain, &mut missing);
    let StandInAttempt { missing, result, .. } = search.improved(search.attempt(missing));
    let contrast = |index: usize| trials.expand(&search.inputs(&missing, |choice| &choice.contrasts[index]));
    let mut stand_ins = StandIns::default();
    for open in &missing {
        let items = open.choice().items.clone();
        match &open.input {
            Input::Parameter(name) | Input::Resolved(name) => drop(stand_ins.parameters.insert(name.clone(), items)),
            Input::Region => stand_ins.region = items.into_iter().next(),
            Input::Account => stand_ins.account = items.into_iter().next(),
            Input::MacroName => {}
        }
    }
    BestStandIns { stand_ins, result, contrasts: [0, 1].map(contrast) }
}

impl StandInSearch<'_, '_> {
    /// Tries the other candidates of one input at a time, and keeps each that leaves fewer faults.
    fn improved(&self, mut best: StandInAttempt) -> StandInAttempt {
        let consider = |best: &mut StandInAttempt, change: &dyn Fn(&mut [MissingInput])| {
            if best.faults != (0, 0) && !self.trials.is_spent() {
                let mut missing = best.missing.clone();
                change(&mut missing);
                let attempt = self.attempt(missing);
                if attempt.faults < best.faults {
                    *best = attempt;
                }
            }
        };
        // Lists that are zipped must change their length together.
        if best.missing.iter().filter(|open| open.choice().items.len() > 1).count() > 1 {
            for length in &STAND_IN_LENGTHS[1..] {
                consider(&mut best, &|missing| {
                    for open in missing.iter_mut().filter(|open| open.choice().items.len() > 1) {
                        let fitting = open.candidates.iter().position(|choice| choice.items.len() == *length);
                        open.chosen = fitting.unwrap_or(open.chosen);
                    }
                });
            }
        }
        // An attempt may find further inputs that are needed, so the end moves.
        let mut position = 0;
        while let Some(count) = best.missing.get(position).map(|open| open.candidates.len()) {
            (1..count).for_each(|chosen| consider(&mut best, &|missing| missing[position].chosen = chosen));
            position += 1;
        }
        best
    }

    /// Expands with these stand-ins, and with further ones for whatever turns out to be needed then.
    fn attempt(&self, mut missing: Vec<MissingInput>) -> StandInAttempt {
        loop {
            let result = self.trials.expand(&self.inputs(&missing, |choice| &choice.items));
            let faults = match &result {
                Ok(expansion) => (0, names::count_missing(expansion, self.trials.vocabulary)),
                Err(errors) if !self.trials.is_spent() && self.add_missing(errors, &mut missing) => continue,
                Err(errors) => {
                    let is_new = |error: &&Diagnostic| {
                        !error.code.is_warning() && !self.certain.iter().any(|old| is_same(old, error))
                    };
                    (errors.iter().filter(is_new).map(|error| 1 + usize::from(wanted(error).is_some())).sum(), 0)
                }
            };
            return StandInAttempt { missing, result, faults };
        }
    }

    /// Whether any was added.
    fn add_missing(&self, errors: &[Diagnostic], missing: &mut Vec<MissingInput>) -> bool {
        let before = missing.len();
        for input in errors.iter().filter_map(wanted) {
            if missing.iter().all(|open| open.input != *input) {
                self.trials.spend(STEPS_FOR_A_STAND_IN);
                let candidates: Rc<[_]> = candidates(input, missing.len(), self.trials.request, &self.hints).into();
                missing.extend((!candidates.is_empty()).then(|| MissingInput {
                    input: input.clone(),
                    candidates,
                    chosen: 0,
                }));
            }
        }
        missing.len() > before
    }

    fn inputs(&self, missing: &[MissingInput], items_of: impl Fn(&StandInChoice) -> &Vec<Text>) -> Inputs {
        let mut inputs = self.given.clone();
        for open in missing {
            let value = Text::from(items_of(open.choice()).join(","));
            match &open.input {
                Input::Parameter(name) => drop(inputs.parameters.insert(name.clone(), Node::string(value))),
                Input::Resolved(name) => drop(inputs.resolved.insert(name.clone(), Node::string(value))),
                Input::Region => inputs.region = Some(value),
                Input::Account => inputs.account = Some(value),
                Input::MacroName => {}
            }
        }
        inputs
    }
}

/// Whether two diagnostics say the same of the same place, whatever items they were found for.
pub(super) fn is_same(one: &Diagnostic, other: &Diagnostic) -> bool {
    (one.code, &one.path, &one.cause) == (other.code, &other.path, &other.cause)
}
