//! Trying stand-ins until the whole template has been read, and telling its own faults from theirs.
//!
//! A made-up value can cause a fault that no real one would: a table has no entry for it, or a list is too short. It can
//! also switch off a family or a branch. The model says which inputs caused each fault, and which values they were
//! compared with or looked up among. Those are tried next.

use std::collections::VecDeque;

use foldhash::HashSet;
use indexmap::IndexMap;

use super::candidates::Candidates;
use super::parts::{self, OptionalPart};
use super::{StandIn, StandIns};
use crate::aws::inputs::Inputs;
use crate::check::trials::{Trial, TrialResults, Trials, wanted};
use crate::model::Hint;
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Input};
use crate::tree::limits::check::{MAX_COMBINATIONS, MAX_KEPT_TRIALS, STAND_IN_LENGTHS, STEPS_FOR_A_STAND_IN};
use crate::tree::node::NodeId;
use crate::tree::path::Path;

/// Something was looked for and not found. If a stand-in led to that, a value that nobody tried may still be right.
const NOT_FOUND: [Code; 6] = [
    Code::NO_SUCH_FIELD,
    Code::NO_SUCH_MEMBER,
    Code::NO_SUCH_MAPPING_KEY,
    Code::NO_SUCH_CONDITION,
    Code::OUT_OF_RANGE,
    Code::UNEQUAL_LENGTHS,
];
/// A `Where` that no stand-in passes leaves nothing.
const NOTHING_LEFT: [Code; 2] = [Code::NOT_A_TEMPLATE, Code::BAD_EXPORTED_LIST];

struct StandInAttempt {
    stand_ins: StandIns,
    /// Kept only if it is the best so far, or shows a part that none before it did.
    trial: Option<Trial>,
    diagnostics: Vec<Diagnostic>,
    /// The optional parts that are in its output.
    shown: HashSet<NodeId>,
}

impl StandInAttempt {
    fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|found| !found.code.is_warning())
    }

    fn is_due_to_stand_ins(&self, fault: &Diagnostic) -> bool {
        self.stand_ins.among(&fault.caused_by).next().is_some()
            || NOTHING_LEFT.contains(&fault.code)
            || wanted(fault).is_some()
    }

    /// Less is better. Any expansion is better than none.
    fn score(&self) -> (bool, usize, usize) {
        (
            self.trial.is_none(),
            self.errors().filter(|error| self.is_due_to_stand_ins(error)).count(),
            self.errors().count(),
        )
    }
}

struct StandInSearch<'s, 't> {
    trials: &'s Trials<'s, 't>,
    given: &'s Inputs,
    parts: Vec<OptionalPart<'s>>,
    candidates: IndexMap<Input, Candidates<'t>>,
    attempts: Vec<StandInAttempt>,
    best: usize,
    /// The optional parts that any attempt has in its output.
    shown: HashSet<NodeId>,
}

/// `lacking` has the diagnostics of expanding with just what is `given`.
pub(in crate::check) fn search(trials: &Trials, given: &Inputs, lacking: &[Diagnostic]) -> TrialResults {
    let parts = parts::optional_parts(trials.model);
    let (candidates, shown) = Default::default();
    let mut search = StandInSearch { trials, given, parts, candidates, attempts: Vec::new(), best: 0, shown };
    let mut first = StandIns::default();
    search.add_wanted(lacking, &mut first);
    search.attempt(first);
    let mut pending = VecDeque::from([0]);
    while let Some(from) = pending.pop_front() {
        for changed in search.changes(from) {
            let is_done = search.attempts[search.best].score() == (false, 0, 0) && search.unread().next().is_none();
            if is_done || trials.is_spent() {
                break;
            }
            if search.attempts.iter().all(|tried| tried.stand_ins != changed) && search.attempt(changed) {
                pending.push_back(search.attempts.len() - 1);
                // What is left to try is better tried on top of this.
                if search.best == search.attempts.len() - 1 {
                    pending.rotate_right(1);
                    break;
                }
            }
        }
    }
    search.findings()
}

impl StandInSearch<'_, '_> {
    /// Expands with these stand-ins, and with further ones for whatever turns out to be needed then. Gives whether that
    /// led anywhere: to fewer faults, a part that was not read before, or a new hint.
    fn attempt(&mut self, mut stand_ins: StandIns) -> bool {
        let (trial, diagnostics) = loop {
            let (trial, diagnostics) = self.trials.attempt(self.given, stand_ins.clone());
            if self.trials.is_spent() || !self.add_wanted(&diagnostics, &mut stand_ins) {
                break (trial, diagnostics);
            }
        };
        let mut has_new_hint = false;
        for (input, candidates) in &mut self.candidates {
            let hints = trial.iter().flat_map(|trial| trial.expansion.hints(input));
            // A formula names the numbers beside each side of its comparison, so every stand-in would lead to a next one.
            let own = stand_ins.0.get(input).and_then(|own| own.value.parse::<i64>().ok());
            let is_echo = |hint: &Hint| match hint {
                Hint::Compared(text) => own.zip(text.parse().ok()).is_some_and(|(own, near)| own.abs_diff(near) <= 1),
                _ => false,
            };
            let is_first = candidates.hints.is_empty();
            hints
                .for_each(|hint| has_new_hint |= candidates.hints.insert(hint.clone()) && (is_first || !is_echo(hint)));
        }
        let shown = trial.as_ref().map(|trial| parts::in_output(&self.parts, &trial.expansion)).unwrap_or_default();
        let shows_more = !shown.is_subset(&self.shown);
        self.shown.extend(&shown);
        let mut attempt = StandInAttempt { stand_ins, trial, diagnostics, shown };
        let is_best = self.attempts.get(self.best).is_none_or(|best| attempt.score() < best.score());
        if is_best {
            self.best = self.attempts.len();
        } else if !shows_more {
            attempt.trial = None;
        }
        self.attempts.push(attempt);
        is_best || shows_more || has_new_hint
    }

    /// Whether any was added.
    fn add_wanted(&mut self, errors: &[Diagnostic], stand_ins: &mut StandIns) -> bool {
        let before = stand_ins.0.len();
        for input in errors.iter().filter_map(wanted) {
            if !self.candidates.contains_key(input) {
                self.trials.spend(STEPS_FOR_A_STAND_IN);
                let candidates = Candidates::new(input, self.candidates.len(), self.trials.request);
                self.candidates.extend(candidates.map(|candidates| (input.clone(), candidates)));
            }
            if let Some(candidates) = self.candidates.get(input) {
                stand_ins.0.entry(input.clone()).or_insert_with(|| candidates.first());
            }
        }
        stand_ins.0.len() > before
    }

    /// The parts that no attempt has shown, and that other stand-ins might.
    fn unread(&self) -> impl Iterator<Item = &OptionalPart<'_>> {
        let unread = self.parts.iter().filter(|part| !self.shown.contains(&part.node.id()));
        unread.filter(|part| self.candidates.keys().any(|input| self.may_switch(input, part)))
    }

    fn may_switch(&self, input: &Input, part: &OptionalPart) -> bool {
        let mut trials = self.attempts.iter().filter_map(|attempt| attempt.trial.as_ref());
        part.entry().is_none_or(|(section, key)| {
            trials.any(|trial| trial.expansion.fixed_by_entry(section, key).contains(input))
        })
    }

    /// What is worth trying in place of the stand-ins of one attempt, the likeliest first.
    fn changes(&self, from: usize) -> Vec<StandIns> {
        let attempt = &self.attempts[from];
        let current = || attempt.stand_ins.0.iter().map(|(input, own)| (input, own, &self.candidates[input]));
        let with = |base: &StandIns, input: &Input, other: StandIn| {
            let mut changed = base.clone();
            changed.0.insert(input.clone(), other);
            changed
        };
        let unread: Vec<_> = self.unread().collect();
        let is_at_fault = |input: &Input| attempt.errors().any(|error| error.caused_by.contains(input));
        let is_suspect = |input: &Input| is_at_fault(input) || unread.iter().any(|part| self.may_switch(input, part));
        let (mut found, mut combinations) = (Vec::new(), vec![attempt.stand_ins.clone()]);
        for (input, own, candidates) in current() {
            let named = candidates.named(own);
            found.extend(named.iter().map(|other| with(&attempt.stand_ins, input, other.clone())));
            // One condition may compare several inputs.
            if is_suspect(input) {
                let more =
                    combinations.iter().flat_map(|base| named.iter().map(|other| with(base, input, other.clone())));
                combinations.extend(Vec::from_iter(more.take(MAX_COMBINATIONS.saturating_sub(combinations.len()))));
            }
        }
        let suspects: Vec<_> = current().filter(|(input, ..)| is_suspect(input)).collect();
        for length in STAND_IN_LENGTHS {
            // Lists that are zipped must change their length together.
            let mut together = attempt.stand_ins.clone();
            for (input, _, candidates) in &suspects {
                let others = candidates.of_length(length);
                together.0.extend(
                    others.first().filter(|other| !other.is_one_value).map(|other| ((*input).clone(), other.clone())),
                );
                found.extend(others.into_iter().map(|other| with(&attempt.stand_ins, input, other)));
            }
            found.push(together);
        }
        for (input, _, candidates) in &suspects {
            let values = current().filter(|(other, ..)| other != input).filter_map(|(_, own, _)| own.items.first());
            let equal = candidates.equal_to(values.map(|value| value.as_str()));
            found.extend(equal.into_iter().map(|other| with(&attempt.stand_ins, input, other)));
        }
        found.extend(combinations);
        found
    }

    /// Whether `fault` is the template's own: it arises wherever its place is read, and no other value would mend it.
    fn is_real(&self, fault: &Diagnostic, found_in: &StandInAttempt) -> bool {
        let may_be_mended = found_in.stand_ins.leave_open(&fault.caused_by)
            && (NOT_FOUND.contains(&fault.code) || self.trials.is_spent());
        if may_be_mended || wanted(fault).is_some() || NOTHING_LEFT.contains(&fault.code) {
            return false;
        }
        let places = [Some(&fault.path), fault.used_at.as_ref()].into_iter().flatten();
        let places = places.chain(fault.further_places.iter().map(|place| &place.path));
        let mut around: Vec<_> =
            places.filter_map(|path| parts::around(&self.parts, self.trials.model, path)).collect();
        // A fault of a decided `Fn::If` is that of its branch, which is then in no output.
        around.extend(parts::branches_at(&self.parts, &fault.path).filter(|branch| !self.shown.contains(branch)));
        let property = |fault: &Diagnostic| {
            Vec::from_iter(fault.used_at.as_ref().unwrap_or(&fault.path).0.iter().take(4).cloned())
        };
        // Another fault in the same property may have stopped the expansion before it came to this one.
        let may_hide = |other: &Diagnostic, attempt: &StandInAttempt| {
            is_in_same_place(other, fault) || (attempt.is_due_to_stand_ins(other) && property(other) == property(fault))
        };
        !self.attempts.iter().any(|attempt| {
            around.iter().all(|part| attempt.shown.contains(part))
                && !attempt.diagnostics.iter().any(|other| may_hide(other, attempt))
        })
    }

    fn findings(mut self) -> TrialResults {
        let best = &self.attempts[self.best];
        // What goes wrong only with another of the `AllowedValues` is a warning, which `allowed` gives.
        let is_alike = |attempt: &&StandInAttempt| {
            let mut allowed = attempt.stand_ins.0.iter().filter(|(_, own)| own.is_allowed_value && own.is_one_value);
            allowed.all(|(input, own)| best.stand_ins.0.get(input).is_none_or(|other| other == own))
        };
        let mut diagnostics = Vec::new();
        for attempt in [best].into_iter().chain(&self.attempts).filter(is_alike) {
            let is_new = |fault: &&Diagnostic| !diagnostics.iter().any(|old| is_in_same_place(old, fault));
            let real = attempt.diagnostics.iter().filter(is_new).filter(|fault| self.is_real(fault, attempt));
            diagnostics.extend(Vec::from_iter(real.cloned()));
        }
        let is_reported = |path: &Path| diagnostics.iter().any(|found| found.path.0.starts_with(&path.0));
        let spoiled = best.errors().filter(|error| best.is_due_to_stand_ins(error) && error.code != Code::MISSING_NAME);
        let families = self.unread().filter(|part| part.is_family()).map(|part| &part.path);
        let unchecked = families.chain(spoiled.map(|error| &error.path)).find(|path| !is_reported(path)).cloned();

        self.attempts.swap(0, self.best);
        let mut shown = HashSet::default();
        let adds_something = |(position, attempt): &(usize, StandInAttempt)| {
            attempt.trial.is_some()
                && (attempt.shown.iter().filter(|part| shown.insert(**part)).count() > 0 || *position == 0)
        };
        let kept =
            self.attempts.into_iter().enumerate().filter(adds_something).filter_map(|(_, attempt)| attempt.trial);
        TrialResults { diagnostics, trials: kept.take(MAX_KEPT_TRIALS).collect(), unchecked }
    }
}

/// Whether two diagnostics are of one kind and in one place, whatever items and values they were found for.
fn is_in_same_place(one: &Diagnostic, other: &Diagnostic) -> bool {
    (one.code, &one.path, &one.focus) == (other.code, &other.path, &other.focus)
}
