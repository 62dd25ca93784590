//! Whether a folded text may take the place of the original.

use foldhash::HashSet;

use super::FoldRequest;
use super::measure::{FoldBudget, hash, size};
use super::members::Members;
use super::text::Draft;
use crate::check::{self, CheckRequest};
use crate::model::Model;
use crate::stack::budget::ComparisonBudget;
use crate::stack::proof::{Strictness, prove_expanded};
use crate::stack::side::{ExpandedSide, Side};
use crate::syntax::{Bindings, Section};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::fold::{BYTES_PER_PROVED_VALUE, STEPS_PER_PROVED_VALUE};
use crate::tree::template::Template;

/// A text that is the original, or is proved to deploy as it does.
pub(super) struct ProvedDraft {
    pub draft: Draft,
    /// The bindings of the template with its includes read.
    pub declared: Bindings,
    pub members: Members,
    pub findings: Vec<Diagnostic>,
}

pub(super) struct Judge<'a> {
    request: &'a FoldRequest<'a>,
    budget: &'a FoldBudget,
    pub original: ExpandedSide,
    /// What `check` says of the original, and how often.
    findings: Vec<Code>,
    /// The hashes of the texts that did not pass. Each round would try them again.
    refused: HashSet<u64>,
}

impl<'a> Judge<'a> {
    pub fn new(request: &'a FoldRequest, budget: &'a FoldBudget) -> Result<(Self, ProvedDraft), Vec<Diagnostic>> {
        let draft = Draft::read(request.text.into()).map_err(|fault| vec![fault])?;
        let original = Side::new(request.template, request.inputs).expand(&ComparisonBudget::default())?;
        let first = proved(draft, request.template, &original, request);
        let findings = first.findings.iter().map(|finding| finding.code).collect();
        Ok((Self { request, budget, original, findings, refused: HashSet::default() }, first))
    }

    /// `text` is `before` with some edits.
    pub fn accept(&mut self, text: String, before: &Draft) -> Option<ProvedDraft> {
        let values = size(&self.original.plain.root) + size(&before.root) + text.len() / BYTES_PER_PROVED_VALUE;
        if self.refused.contains(&hash(&text)) || !self.budget.spend(values * STEPS_PER_PROVED_VALUE) {
            return None;
        }
        let accepted = self.examine(&text, before);
        if accepted.is_none() {
            self.refused.insert(hash(&text));
        }
        accepted
    }

    fn examine(&self, text: &str, before: &Draft) -> Option<ProvedDraft> {
        let draft =
            Draft::read(text.into()).ok().filter(|draft| draft.all_comments().is_superset(&before.all_comments()))?;
        let (template, budget) = ((self.request.read)(text)?, &ComparisonBudget::default());
        let side = Side::new(&template, self.request.inputs).expand(budget).ok()?;
        let fixes_nothing_more = side.given.and(&self.original.given) == self.original.given;
        if !fixes_nothing_more
            || !prove_expanded([&self.original, &side], Strictness::EverySection, budget).ok()?.holds()
        {
            return None;
        }
        let proved = proved(draft, &template, &side, self.request);
        let count = |code: Code| self.findings.iter().filter(|known| **known == code).count();
        let codes =
            Vec::from_iter(proved.findings.iter().map(|finding| finding.code).filter(|code| *code != Code::NEEDS_S3));
        codes.iter().all(|code| codes.iter().filter(|other| *other == code).count() <= count(*code)).then_some(proved)
    }
}

fn proved(draft: Draft, template: &Template, side: &ExpandedSide, request: &FoldRequest) -> ProvedDraft {
    let mut members = Members::default();
    for section in Section::ALL {
        for (id, entry) in crate::stack::section(&side.expansion.template.root, section.name()) {
            if let Some(member) = side.expansion.member(section, id) {
                members.add(section, id, entry, &member.family, &member.key);
            }
        }
    }
    let to_check = CheckRequest { name: "", template, inputs: request.inputs.clone(), bytes: draft.text().len() };
    let findings = check::check(&[to_check], false).into_iter().flat_map(|checked| checked.diagnostics).collect();
    ProvedDraft { draft, declared: Model::of(template).bindings, members, findings }
}
