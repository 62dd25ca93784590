//! What an update would do to a stack whose parameters do not have their `Default`s.
//!
//! The two sides are compared once more with every open parameter unknown, which stands for all values at once. Where
//! an expansion needs one of them, that is repeated for each of its `AllowedValues`. Whatever is then found to be at
//! risk is tried with values of the parameters that decide it, to name those, or to see that there are none.

pub(super) mod deciders;
mod open;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use deciders::Deciders;
use indexmap::IndexMap;
pub(crate) use open::ValueChoice;
use open::{OpenParameters, ValueChoices, with_values};

use super::doubts::{Doubt, DoubtRemedy};
use super::findings::{Concern, ConcernKind, FailLevel, ReportFinding, ReportedLevels};
use super::nested::ChildFinder;
use super::{EvaluatedSide, Goal, Report, Side, Update};
use crate::stack::side::wanted_parameter;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::diff::{MAX_NAMING_TRIALS, STEPS_PER_CHILD, STEPS_PER_TERM};
use crate::tree::node::Text;

/// Some values of the open parameters.
#[derive(Default)]
pub(crate) struct ValueCase {
    pub values: Vec<(Text, ValueChoice)>,
    /// It depends on these too, but no values could be named.
    pub unnamed: BTreeSet<Text>,
}

/// What happens in one case, and does not with the values that the report leads with.
pub(crate) struct OtherValues {
    pub case: ValueCase,
    pub report: Report,
    /// The level at which a change that destroys nothing counts.
    harmless_level: FailLevel,
}

impl OtherValues {
    pub(crate) fn findings(&self) -> Vec<ReportFinding> {
        let mut findings = self.report.findings();
        for harmless in findings.iter_mut().filter(|finding| finding.level == FailLevel::Change) {
            harmless.level = self.harmless_level;
        }
        findings
    }
}

/// One comparison with some of the open parameters chosen.
struct ValueTrial {
    report: Report,
    /// Those that the leading report lacks.
    findings: Rc<[(ReportFinding, Deciders)]>,
    /// Those that are reported for this case.
    kept: BTreeSet<Concern>,
    unnamed: BTreeSet<Text>,
}

pub(super) struct ValueSearch<'s, 'c> {
    update: &'s Update<'s>,
    children: &'s mut ChildFinder<'c>,
    open: OpenParameters,
    /// The values that the leading report takes for parameters that an expansion needs and that have no `Default`.
    leading_values: ValueChoices,
    leading_levels: ReportedLevels,
    trials: IndexMap<ValueChoices, ValueTrial>,
    naming_trials_left: usize,
}

impl<'s, 'c> ValueSearch<'s, 'c> {
    pub fn new(update: &'s Update<'s>, has_defaults: bool, children: &'s mut ChildFinder<'c>) -> Self {
        let open = OpenParameters::of(update.sides, has_defaults);
        let (leading_values, leading_levels, trials) = Default::default();
        Self { update, children, open, leading_values, leading_levels, trials, naming_trials_left: MAX_NAMING_TRIALS }
    }

    /// The report for the present values, with what other values add to it. The only fault is that of too much work.
    pub fn report(mut self, evaluated: [&EvaluatedSide; 2]) -> Result<Report, Diagnostic> {
        let mut report = self.update.report(evaluated, self.children)?;
        while let Some(better) = self.with_one_more_value(&report) {
            report = better;
        }
        let is_proved = report.is_equivalent() && report.proof.iter().all(|proof| proof.given.parameters.is_empty());
        if is_proved || (self.leading_values.is_empty() && !self.open.0.values().any(|open| open.has_default)) {
            return Ok(report);
        }
        self.leading_levels = ReportedLevels::of(&report);
        let has_answer = self.explore(&ValueChoices::new(), &BTreeSet::new());
        let harmless_level = if self.leading_values.is_empty() { FailLevel::Difference } else { FailLevel::Change };
        let found = self.trials.into_iter().filter(|(_, trial)| !trial.kept.is_empty()).map(|(choices, trial)| {
            let values = choices.into_iter().filter(|(_, choice)| *choice != ValueChoice::Kept).collect();
            let report = trial.report.cut_to(&|concern| trial.kept.contains(&concern));
            OtherValues { case: ValueCase { values, unnamed: trial.unnamed }, report, harmless_level }
        });
        report.other_values = found.collect();
        if !has_answer {
            let doubt = Doubt::new("trying them takes too much work", DoubtRemedy::GiveParameters);
            let doubted = Report { doubts: vec![doubt], ..Report::default() };
            report.other_values.push(OtherValues { case: ValueCase::default(), report: doubted, harmless_level });
        }
        report.leading_values = self.leading_values.into_iter().collect();
        Ok(report)
    }

    /// The report again, with the first allowed value of a parameter that has no `Default` and keeps it from telling.
    fn with_one_more_value(&mut self, report: &Report) -> Option<Report> {
        let doubted = report.deciders.iter().filter(|(concern, _)| concern.kind == ConcernKind::Doubt);
        let first_value = |name: &Text| {
            let open = self.open.0.get(name).filter(|open| !open.has_default)?;
            Some((name.clone(), ValueChoice::Value(open.allowed.as_ref()?.first()?.clone())))
        };
        let mut names = doubted.flat_map(|(_, deciders)| deciders.keys());
        let (name, value) =
            names.find_map(|name| first_value(name).filter(|_| !self.leading_values.contains_key(name)))?;
        let choices = self.leading_values.clone().into_iter().chain([(name, value)]).collect();
        let inputs = self.update.sides.map(|side| with_values(side.inputs, &choices));
        let sides = [0, 1].map(|side| Side::new(self.update.sides[side].template, &inputs[side]));
        let update = Update { sides, passed: BTreeMap::new(), ..*self.update };
        let [Ok(old), Ok(new)] = update.evaluate() else { return None };
        self.children.restart();
        let report = update.report([&old, &new], self.children).ok()?;
        self.leading_values = choices;
        Some(report)
    }

    /// Finds all that happens with `choices`, unless the budget does not even allow the first comparison. The doubts
    /// that are `reported` hold for a wider case already.
    fn explore(&mut self, choices: &ValueChoices, reported: &BTreeSet<Concern>) -> bool {
        let Some(findings) = self.trial(choices) else { return false };
        let findings = Vec::from_iter(findings.iter().filter(|(finding, _)| !reported.contains(&finding.concern)));
        let (mut reported, mut cases) = (reported.clone(), None);
        for (doubt, deciders) in findings.iter().filter(|(finding, _)| finding.concern.kind == ConcernKind::Doubt) {
            match deciders.keys().find_map(|name| self.open.all_cases(name, choices)) {
                Some(found) => cases = cases.or(Some(found)),
                None if doubt.level <= FailLevel::Destroy => {
                    self.keep(choices, doubt, deciders);
                    reported.insert(doubt.concern.clone());
                }
                None => {}
            }
        }
        let first_case = self.trials.len();
        if cases.is_some_and(|cases| cases.iter().all(|case| self.explore(case, &reported))) {
            return true;
        }
        // The budget ran out among the cases, so the doubts are reported here, for all of them.
        for trial in self.trials.values_mut().skip(first_case) {
            trial.kept.retain(|concern| {
                concern.kind != ConcernKind::Doubt || findings.iter().all(|(own, _)| own.concern != *concern)
            });
        }
        // An expansion for other values makes other resources, so there every change is news.
        let is_expanded_anew = choices.values().any(|choice| matches!(choice, ValueChoice::Value(_)));
        for (finding, deciders) in findings {
            match finding.concern.kind {
                ConcernKind::Parameter => {}
                ConcernKind::Doubt if finding.level <= FailLevel::Destroy => self.keep(choices, finding, deciders),
                _ if finding.level <= FailLevel::Destroy => self.name_values(choices, finding, deciders),
                _ if is_expanded_anew => self.keep(choices, finding, deciders),
                _ => {}
            }
        }
        true
    }

    /// Reports `finding` for the values of its `deciders` with which it comes about.
    fn name_values(&mut self, choices: &ValueChoices, finding: &ReportFinding, deciders: &Deciders) {
        let all = deciders.keys().find_map(|name| self.open.all_old_cases(name, choices));
        let (mut is_complete, mut is_named) = (all.is_some(), false);
        let some = || deciders.iter().find_map(|(name, values)| self.open.some_cases(name, values, choices));
        for case in all.or_else(some).unwrap_or_default() {
            let is_affordable = self.trials.contains_key(&case) || self.naming_trials_left > 0;
            self.naming_trials_left -= usize::from(is_affordable && !self.trials.contains_key(&case));
            let Some(findings) = is_affordable.then(|| self.trial(&case)).flatten() else {
                (is_complete, is_named) = (false, is_named && !is_complete);
                break;
            };
            // A case that cannot be compared as a whole does not clear the finding.
            is_complete &= findings.iter().all(|(other, _)| !other.concern.id.is_empty());
            let again = findings.iter().find(|(other, _)| other.concern == finding.concern);
            if let Some((again, deciders)) = again.filter(|(again, _)| again.level <= FailLevel::Destroy) {
                self.name_values(&case, again, deciders);
                is_named |= again.level <= finding.level;
            }
        }
        if !is_complete && !is_named {
            self.keep(choices, finding, deciders);
        }
    }

    fn keep(&mut self, choices: &ValueChoices, finding: &ReportFinding, deciders: &Deciders) {
        let Some(trial) = self.trials.get_mut(choices) else { return };
        trial.kept.insert(finding.concern.clone());
        // A doubt names its parameters itself.
        let undecided = deciders.keys().filter(|name| self.open.is_undecided(name, choices));
        trial.unnamed.extend(undecided.filter(|_| finding.concern.kind != ConcernKind::Doubt).cloned());
    }

    /// Nothing once the budget is spent.
    fn trial(&mut self, choices: &ValueChoices) -> Option<Rc<[(ReportFinding, Deciders)]>> {
        if let Some(trial) = self.trials.get(choices) {
            return Some(trial.findings.clone());
        }
        let budget = self.update.budget;
        budget.charge(STEPS_PER_CHILD + choices.len() * STEPS_PER_TERM).ok()?;
        let inputs = self.update.sides.map(|side| self.open.inputs(side, choices));
        let sides = [0, 1].map(|side| Side::new(self.update.sides[side].template, &inputs[side]));
        let update = Update { sides, passed: self.open.may_change(choices), goal: Goal::Trial, ..*self.update };
        self.children.restart();
        let report = match update.evaluate() {
            [Ok(old), Ok(new)] => update.report([&old, &new], self.children).ok()?,
            // No stack has values with which its template does not expand.
            [Err(faults), _] if !choices.is_empty() && faults.iter().all(|fault| fault.wanted.is_none()) => {
                Report::default()
            }
            [Err(faults), _] | [_, Err(faults)] => unexpanded(&faults),
        };
        budget.check().ok()?;
        let is_news = |finding: &ReportFinding| self.leading_levels.is_news(finding);
        let with_deciders = |finding: ReportFinding| {
            let deciders = report.deciders.get(&finding.concern).cloned().unwrap_or_default();
            (finding, deciders)
        };
        let findings: Rc<[_]> = report.findings().into_iter().filter(is_news).map(with_deciders).collect();
        let (kept, unnamed) = Default::default();
        self.trials.insert(choices.clone(), ValueTrial { report, findings: findings.clone(), kept, unnamed });
        Some(findings)
    }
}

/// The report on a case in which a side has these faults. Only their code is shown, since they have no place here.
fn unexpanded(faults: &[Diagnostic]) -> Report {
    let code = faults.first().map(|fault| format!(" [{}]", fault.code)).unwrap_or_default();
    let parameters: BTreeSet<_> = faults.iter().filter_map(wanted_parameter).cloned().collect();
    let deciders = parameters.iter().map(|name| (name.clone(), BTreeSet::new())).collect();
    Report {
        doubts: vec![Doubt {
            parameters,
            ..Doubt::new(format!("a side cannot be expanded{code}"), DoubtRemedy::GiveParameters)
        }],
        deciders: [(Concern::new(ConcernKind::Doubt, ""), deciders)].into(),
        ..Report::default()
    }
}
