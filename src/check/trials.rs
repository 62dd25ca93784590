//! Expanding one template with some inputs, and gathering what is wrong then.

use std::cell::Cell;

use foldhash::HashSet;

use super::source::vocabulary::Vocabulary;
use super::stand_ins::{self, BestStandIns, StandIns, is_same, wanted};
use super::walk::fields_at;
use super::{CheckRequest, output};
use crate::aws::inputs::Inputs;
use crate::expand::{Expansion, expand_counting};
use crate::syntax::Section;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::check::{MAX_TRIAL_STEPS, STEPS_FOR_A_FAULT};

pub(super) type Expanded = Result<Expansion, Vec<Diagnostic>>;

/// All the expansions of one template, which share a budget.
pub(super) struct Trials<'s, 't> {
    pub request: &'s CheckRequest<'t>,
    pub vocabulary: &'s Vocabulary<'t>,
    steps: Cell<usize>,
}

pub(super) struct Trial {
    pub diagnostics: Vec<Diagnostic>,
    pub expansion: Option<Expansion>,
    pub stand_ins: StandIns,
    /// If there are stand-ins, the outcome with others, in lists of other lengths.
    pub contrast: Option<Expanded>,
}

impl<'s, 't> Trials<'s, 't> {
    pub fn new(request: &'s CheckRequest<'t>, vocabulary: &'s Vocabulary<'t>) -> Self {
        Self { request, vocabulary, steps: Cell::new(0) }
    }

    pub fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get().saturating_add(steps));
    }

    pub fn is_spent(&self) -> bool {
        self.steps.get() > MAX_TRIAL_STEPS
    }

    pub fn expand(&self, inputs: &Inputs) -> Expanded {
        let mut steps = 0;
        let result = expand_counting(self.request.template, inputs, &mut steps);
        // The source is parsed and the output is checked each time, which the expansion does not count.
        let sizes = [Some(self.request.template), result.as_ref().ok().map(Expansion::template)];
        self.spend(
            steps + sizes.iter().flatten().map(|template| template.root.extent().least_bytes / 4).sum::<usize>(),
        );
        result
    }

    pub fn run(&self, inputs: &Inputs, may_stand_in: bool) -> Trial {
        match self.expand(inputs) {
            Err(certain) if may_stand_in && certain.iter().any(|error| wanted(error).is_some()) => {
                self.with_stand_ins(inputs, certain)
            }
            result => Trial {
                diagnostics: self.diagnostics(&result, &[]),
                expansion: result.ok(),
                stand_ins: StandIns::default(),
                contrast: None,
            },
        }
    }

    fn with_stand_ins(&self, inputs: &Inputs, certain: Vec<Diagnostic>) -> Trial {
        let BestStandIns { stand_ins, result, contrasts } = stand_ins::search(self, inputs, &certain);
        let unsure = result.as_ref().map_or(Vec::new(), |expansion| unsure_ids(expansion, &contrasts));
        let [resized, alike] = contrasts.each_ref().map(|contrast| self.diagnostics(contrast, &unsure));
        let is_among = |all: &[Diagnostic], one: &Diagnostic| {
            // The remedy for a missing field or member lists those that there are.
            all.iter().any(|other| is_same(one, other) && (one.remedy == other.remedy || result.is_ok()))
        };
        let mut diagnostics = self.diagnostics(&result, &unsure);
        // A spelt name is another in each contrast, so what it says cannot come out the same.
        let is_missing_in = |all: &[Diagnostic], one: &Diagnostic| {
            !is_among(all, one) && all.iter().any(|other| (other.code, &other.path) == (one.code, &one.path))
        };
        let spelt = diagnostics.iter().filter(|found| is_missing_in(&resized, found) && is_missing_in(&alike, found));
        let spelt = spelt.filter_map(|found| {
            let output = &result.as_ref().ok()?.template.root;
            stand_ins::spelt::for_any_value(found, &self.request.template.root, output, self.vocabulary)
        });
        let mut spelt: Vec<_> = spelt.collect();
        spelt.dedup_by(|one, other| is_same(one, other));
        diagnostics.retain(|found| {
            let is_of_length = [Code::OUT_OF_RANGE, Code::UNEQUAL_LENGTHS, Code::NO_SUCH_MEMBER].contains(&found.code);
            // A `Where` that no stand-in passes leaves nothing in a contrast either.
            let is_of_emptiness = [Code::NOT_A_TEMPLATE, Code::BAD_EXPORTED_LIST].contains(&found.code);
            !is_of_emptiness && (is_among(&resized, found) || (!is_of_length && is_among(&alike, found)))
        });
        let others = certain
            .into_iter()
            .filter(|error| !error.code.is_warning() && !diagnostics.iter().any(|found| is_same(found, error)));
        diagnostics.extend(others.filter(|_| result.is_err()).collect::<Vec<_>>());
        diagnostics.retain(|found| wanted(found).is_none());
        diagnostics.extend(spelt);
        let [contrast, _] = contrasts;
        Trial { diagnostics, expansion: result.ok(), stand_ins, contrast: Some(contrast) }
    }

    fn diagnostics(&self, result: &Expanded, unsure: &[String]) -> Vec<Diagnostic> {
        let expansion = match result {
            Ok(expansion) => expansion,
            Err(diagnostics) => return diagnostics.clone(),
        };
        let mut faults = output::faults(self.request, self.vocabulary, expansion, unsure);
        faults.extend(output::obstacles(self.request, &expansion.template.root));
        self.spend(faults.len() * STEPS_FOR_A_FAULT);
        let mut found = output::trace::to_source(faults, &self.request.template.root, expansion);
        found.extend(own_warnings(expansion));
        found
    }
}

/// The core guesses at misspelt names from the source alone. The check of the whole expansion replaces that.
pub(super) fn own_warnings(expansion: &Expansion) -> impl Iterator<Item = Diagnostic> {
    expansion.warnings.iter().filter(|warning| warning.code != Code::NAME_MISSPELT).cloned()
}

/// Patterns for the IDs that real values might give, in the families whose members change with the stand-ins.
fn unsure_ids(expansion: &Expansion, contrasts: &[Expanded]) -> Vec<String> {
    let members = |expansion: &Expansion| -> HashSet<(String, String)> {
        let ids = Section::ALL.into_iter().flat_map(|section| {
            fields_at(&expansion.template.root, section.name()).iter().map(move |(id, _)| (section, id))
        });
        let patterns = ids.filter(|(section, _)| *section != Section::Outputs).filter_map(|(section, id)| {
            let member = expansion.member(section, id)?;
            Some((if member.has_own_id { "*".into() } else { format!("{}*", member.family) }, id.to_string()))
        });
        patterns.collect()
    };
    let own = members(expansion);
    let mut patterns = HashSet::default();
    for other in contrasts.iter().flatten().map(members) {
        patterns.extend(own.symmetric_difference(&other).map(|(pattern, _)| pattern.clone()));
    }
    patterns.into_iter().flat_map(|pattern: String| [format!("{pattern}.*"), pattern]).collect()
}
