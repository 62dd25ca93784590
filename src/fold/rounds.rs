//! One template while it is folded: the searches take turns on it, and the result must be worth having.

use super::context::SearchContext;
use super::judge::{Judge, ProvedDraft};
use super::measure::{FoldBudget, size};
use super::{FoldRequest, Folded, Made, family, lists, locals, loops};
use crate::project::messages::Messages;
use crate::text::source::FileId;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::fold::{MIN_PERCENT_FOR_MACRO, MIN_SAVING_FOR_MACRO};

pub(super) struct Folding<'a> {
    pub request: &'a FoldRequest<'a>,
    pub judge: Judge<'a>,
    pub budget: FoldBudget,
    pub current: ProvedDraft,
    pub made: Vec<Made>,
    size_before: usize,
    adds_macro: bool,
}

impl<'a> Folding<'a> {
    pub fn new(request: &'a FoldRequest) -> Result<Self, Messages> {
        let (judge, current) = Judge::new(request).map_err(|faults| request.file.messages(faults))?;
        let size_before = size(&current.draft.root);
        let adds_macro = !current.declared.uses_language(request.file.root(), &request.inputs.macro_name);
        Ok(Self { request, judge, budget: FoldBudget::default(), current, made: Vec::new(), size_before, adds_macro })
    }

    /// Folds until no search has anything left.
    pub fn settle(&mut self, makes_locals: bool) {
        while self.round(makes_locals) {}
    }

    /// A search runs only when the earlier ones have nothing left: a local would hide what a family could share.
    fn round(&mut self, makes_locals: bool) -> bool {
        let (judge, context) = (&mut self.judge, &SearchContext::new(&self.current, &self.budget));
        let step = (judge.keep_proved(&loops::find(context), context))
            .or_else(|| judge.keep_proved(&family::find(context), context))
            .or_else(|| judge.keep_proved(&lists::find(context), context))
            .or_else(|| makes_locals.then(|| judge.keep_proved(&locals::find(context), context))?);
        let Some(step) = step else { return false };
        self.made.extend(step.made);
        self.current = step.result;
        !self.budget.is_spent()
    }

    pub fn finish(self) -> Result<Folded, Messages> {
        let Self { request, judge, budget, current: last, made, size_before, adds_macro } = self;
        if budget.is_spent() {
            let fault = Diagnostic::new(Code::TOO_MUCH_TO_FOLD, "this template is too much work to fold");
            return Err(request.file.messages([fault.help("split it into smaller templates, and fold those")]));
        }
        let original = &request.file.map.file(FileId::MAIN).text;
        let least_saving = MIN_SAVING_FOR_MACRO.max(size_before * MIN_PERCENT_FOR_MACRO / 100);
        let is_worth_it = !adds_macro
            || made.iter().any(|made| matches!(made, Made::Loop { .. }))
            || (size(&last.draft.root) + least_saving <= size_before && last.draft.text().len() < original.len());
        let warnings = loops::warnings(&last.draft, &judge.original.expansion.warnings);
        let (text, made) = if is_worth_it { (last.draft.text(), made) } else { (&**original, Vec::new()) };
        let size_warning = last.findings.iter().find(|finding| finding.code == Code::NEEDS_S3).cloned();
        Ok(Folded { text: text.into(), made, given: judge.original.given, adds_macro, warnings, size_warning })
    }
}
