//! The reverse of expansion: a template's repetition as families, maps and locals, in the template's own text.
//!
//! Four searches take turns: `loops`, `family`, `lists` and `locals`. Each reads the text as it now is and proposes
//! edits, and the `judge` keeps those that it can prove. That goes on until none has anything left, so folding the
//! result changes nothing. A search may therefore be wrong, at no cost but a fold that is missed.

mod codes;
mod context;
mod family;
mod judge;
mod label;
mod lists;
mod locals;
mod loops;
mod measure;
mod members;
mod reserved;
mod site;
mod table;
mod text;
mod words;

use self::context::SearchContext;
use self::judge::{Judge, ProvedDraft};
use self::measure::{FoldBudget, size};
use self::text::edit::TextEdit;

use crate::aws::inputs::Inputs;
use crate::stack::side::Given;
use crate::syntax::Section;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::STACK_BYTES;
use crate::tree::limits::fold::{MIN_PERCENT_FOR_MACRO, MIN_SAVING_FOR_MACRO};
use crate::tree::node::Text;
use crate::tree::template::Template;

pub(crate) struct FoldRequest<'a> {
    pub text: &'a str,
    /// What `text` says, with its includes read.
    pub template: &'a Template,
    /// Reads another text in the same way.
    pub read: &'a dyn Fn(&str) -> Option<Template>,
    pub inputs: &'a Inputs,
    pub makes_locals: bool,
}

pub(crate) struct Folded {
    pub text: String,
    /// Empty if the text is the original.
    pub made: Vec<Made>,
    /// The proof is for the present values of these.
    pub given: Given,
    /// The original did not need the macro.
    pub adds_macro: bool,
    /// About the original.
    pub warnings: Vec<Diagnostic>,
    /// What `check` says of the size of the result.
    pub size_warning: Option<Diagnostic>,
}

pub(crate) enum Made {
    Family {
        section: Section,
        name: String,
        members: Vec<Text>,
    },
    /// A family, from the loop with this key.
    Loop {
        section: Section,
        name: String,
        key: Text,
    },
    /// A `Fn::Map`.
    List,
    Local(String),
}

/// One fold that a search has found.
trait Proposal {
    /// The edits that make these folds and no others. Those of one may depend on which others are made.
    fn edits(chosen: &[&Self], context: &SearchContext) -> Option<Vec<TextEdit>>;

    fn made(&self) -> Vec<Made>;
}

#[derive(Clone, Copy, PartialEq)]
enum FoldStage {
    Loops,
    Families,
    Lists,
    Locals,
}

/// # Errors
/// If the template does not expand, or is too much work.
pub(crate) fn fold(request: &FoldRequest) -> Result<Folded, Vec<Diagnostic>> {
    stacker::grow(STACK_BYTES, || {
        let budget = &FoldBudget::default();
        let (judge, first) = Judge::new(request, budget)?;
        let size_before = size(&first.draft.root);
        let adds_macro = !first.declared.uses_language(&request.template.root, &request.inputs.macro_name);
        let mut rounds = FoldRounds { request, budget, judge, made: Vec::new() };
        let last = rounds.settle(first);
        if budget.is_spent() {
            let fault = Diagnostic::new(Code::TOO_MUCH_TO_FOLD, "this template is too much work to fold");
            return Err(vec![fault.help("split it into smaller templates, and fold those")]);
        }
        let FoldRounds { judge, made, .. } = rounds;
        let least_saving = MIN_SAVING_FOR_MACRO.max(size_before * MIN_PERCENT_FOR_MACRO / 100);
        let is_worth_it = !adds_macro
            || made.iter().any(|made| matches!(made, Made::Loop { .. }))
            || (size(&last.draft.root) + least_saving <= size_before && last.draft.text().len() < request.text.len());
        let warnings = loops::warnings(&last.draft, &judge.original.expansion.warnings);
        let (text, made) = if is_worth_it { (last.draft.text(), made) } else { (request.text, Vec::new()) };
        let size_warning = last.findings.iter().find(|finding| finding.code == Code::NEEDS_S3).cloned();
        Ok(Folded { text: text.into(), made, given: judge.original.given, adds_macro, warnings, size_warning })
    })
}

struct FoldRounds<'a> {
    request: &'a FoldRequest<'a>,
    budget: &'a FoldBudget,
    judge: Judge<'a>,
    made: Vec<Made>,
}

impl FoldRounds<'_> {
    /// A stage runs only when the earlier ones have nothing left: a local would hide what a family could share.
    fn settle(&mut self, mut current: ProvedDraft) -> ProvedDraft {
        let stages = [FoldStage::Loops, FoldStage::Families, FoldStage::Lists, FoldStage::Locals];
        let is_partly_proved = self.judge.original.given != Given::default();
        while let Some(next) = {
            let context = &SearchContext::new(&current, is_partly_proved, self.budget);
            stages.into_iter().take_while(|_| !self.budget.is_spent()).find_map(|stage| match stage {
                FoldStage::Loops => self.apply(&loops::find(context), context),
                FoldStage::Families => self.apply(&family::find(context, self.request.makes_locals), context),
                FoldStage::Lists => self.apply(&lists::find(context), context),
                FoldStage::Locals if self.request.makes_locals => self.apply(&locals::find(context), context),
                FoldStage::Locals => None,
            })
        } {
            current = next;
        }
        current
    }

    /// Makes all the folds that pass. It tries them all at once, and halves a batch that does not pass.
    fn apply<P: Proposal>(&mut self, proposals: &[P], context: &SearchContext) -> Option<ProvedDraft> {
        let (mut kept, mut result, mut waiting) = (Vec::new(), None, vec![proposals]);
        while let Some(batch) = waiting.pop().filter(|batch| !batch.is_empty() && !self.budget.is_spent()) {
            let chosen = Vec::from_iter(kept.iter().copied().chain(batch));
            let edits = context.draft.declare_macro(&self.request.inputs.macro_name).zip(P::edits(&chosen, context));
            let text = edits.map(|(declaration, edits)| context.draft.edited([declaration, edits].concat()));
            match text.and_then(|text| self.judge.accept(text, context.draft)) {
                Some(proved) => (kept, result) = (chosen, Some(proved)),
                None if batch.len() > 1 => waiting.extend([&batch[batch.len() / 2..], &batch[..batch.len() / 2]]),
                None => {}
            }
        }
        self.made.extend(kept.iter().flat_map(|proposal| proposal.made()));
        result
    }
}
