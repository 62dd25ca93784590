//! One template while it is folded: the searches take turns on it, and the result must be worth having.

use std::ops::Range;

use super::context::SearchContext;
use super::judge::{Judge, ProvedDraft, ProvedStep};
use super::measure::{FoldBudget, size};
use super::{FoldRequest, Folded, Made, Proposal, family, lists, locals, loops};
use crate::project::messages::Messages;
use crate::text::source::FileId;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::fold::{MIN_PERCENT_FOR_MACRO, MIN_SAVING_FOR_MACRO};

/// The searches, in the order of their turns.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum FoldSearch {
    Loops,
    Families,
    Lists,
    Locals,
}

pub(super) struct Folding<'a> {
    pub request: &'a FoldRequest<'a>,
    pub judge: Judge<'a>,
    pub budget: FoldBudget,
    pub current: ProvedDraft,
    /// The bytes of the text that a fold must take in.
    pub only: Option<Range<usize>>,
    made: Vec<Made>,
    size_before: usize,
    adds_macro: bool,
}

impl<'a> Folding<'a> {
    pub fn new(request: &'a FoldRequest) -> Result<Self, Messages> {
        let (judge, current) = Judge::new(request).map_err(|faults| request.file.messages(faults))?;
        let size_before = size(&current.draft.root);
        let adds_macro = !current.declared.uses_language(request.file.root(), &request.inputs.macro_name);
        Ok(Self {
            request,
            judge,
            budget: FoldBudget::default(),
            current,
            only: None,
            made: Vec::new(),
            size_before,
            adds_macro,
        })
    }

    /// Folds until no search up to `last` has anything left.
    pub fn settle(&mut self, last: FoldSearch) {
        while self.round(last) {}
    }

    /// A search runs only when the earlier ones have nothing left: a local would hide what a family could share.
    pub fn round(&mut self, last: FoldSearch) -> bool {
        let (judge, context) = (&mut self.judge, &SearchContext::new(&self.current, &self.budget));
        let (only, makes_locals) = (self.only.as_ref(), self.request.makes_locals);
        let searches = [FoldSearch::Loops, FoldSearch::Families, FoldSearch::Lists, FoldSearch::Locals];
        let step = searches.into_iter().take_while(|search| *search <= last).find_map(|search| match search {
            FoldSearch::Loops => judge.keep_proved(&touching(only, loops::find(context), context), context),
            FoldSearch::Families => judge.keep_proved(&touching(only, family::find(context), context), context),
            FoldSearch::Lists => judge.keep_proved(&touching(only, lists::find(context), context), context),
            FoldSearch::Locals if !makes_locals => None,
            FoldSearch::Locals => judge.keep_proved(&touching(only, locals::find(context), context), context),
        });
        let Some(step) = step else { return false };
        self.take(step);
        !self.budget.is_spent()
    }

    pub fn take(&mut self, step: ProvedStep) {
        self.made.extend(step.made);
        self.current = step.result;
    }

    pub fn finish(self) -> Result<Folded, Messages> {
        let Self { request, judge, budget, current: last, only, made, size_before, adds_macro } = self;
        if budget.is_spent() {
            let fault = Diagnostic::new(Code::TOO_MUCH_TO_FOLD, "this template is too much work to fold");
            return Err(request.file.messages([fault.help("split it into smaller templates, and fold those")]));
        }
        let original = &request.file.map.file(FileId::MAIN).text;
        let least_saving = MIN_SAVING_FOR_MACRO.max(size_before * MIN_PERCENT_FOR_MACRO / 100);
        let is_worth_it = !adds_macro
            || only.is_some()
            || made.iter().any(|made| matches!(made, Made::Loop { .. } | Made::Shared(_)))
            || (size(&last.draft.root) + least_saving <= size_before && last.draft.text().len() < original.len());
        let warnings = loops::warnings(&last.draft, &judge.original.expansion.warnings);
        let (text, made) = if is_worth_it { (last.draft.text(), made) } else { (&**original, Vec::new()) };
        let size_warning = last.findings.iter().find(|finding| finding.code == Code::NEEDS_S3).cloned();
        Ok(Folded { text: text.into(), made, given: judge.original.given, adds_macro, warnings, size_warning })
    }
}

fn touching<P: Proposal>(bytes: Option<&Range<usize>>, mut proposals: Vec<P>, context: &SearchContext) -> Vec<P> {
    if let Some(bytes) = bytes {
        proposals.retain(|proposal| proposal.replaced().iter().any(|node| context.draft.touches(node, bytes)));
    }
    proposals
}
