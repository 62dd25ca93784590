//! Whether a folded text may take the place of the original.

use foldhash::{HashMap, HashSet};

use super::context::SearchContext;
use super::measure::{hash, size};
use super::members::Members;
use super::text::Draft;
use super::text::directives::Directives;
use super::{FoldRequest, Made, Proposal};
use crate::aws::inputs::InputSet;
use crate::check::{self, CheckRequest};
use crate::model::Model;
use crate::project::Project;
use crate::stack::budget::ComparisonBudget;
use crate::stack::proof::{Strictness, prove_expanded};
use crate::stack::side::{ExpandedSide, Side};
use crate::syntax::{Bindings, Section};
use crate::text::source::FileId;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::fold::{BYTES_PER_PROVED_VALUE, STEPS_PER_PROVED_VALUE};
use crate::tree::node::Text;
use crate::tree::template::Template;
use crate::tree::walk::fields_at;

/// A text that is the original, or is proved to deploy as it does.
pub(super) struct ProvedDraft {
    pub draft: Draft,
    /// The bindings of the template with its includes read.
    pub declared: Bindings,
    pub members: Members,
    pub findings: Vec<Diagnostic>,
    /// Its expansion is for some values only.
    pub is_partly_proved: bool,
}

impl ProvedDraft {
    /// For a file of locals, which deploys nothing by itself. Its edits are proved in the templates that include it.
    pub fn of_locals(draft: Draft) -> Self {
        let declared = Model::of(&Template::read(draft.root.clone())).bindings;
        Self { draft, declared, members: Members::default(), findings: Vec::new(), is_partly_proved: false }
    }
}

/// The proposals that passed, made together.
pub(super) struct ProvedStep {
    pub result: ProvedDraft,
    pub made: Vec<Made>,
}

pub(super) struct Judge<'a> {
    request: &'a FoldRequest<'a>,
    pub original: ExpandedSide,
    /// What `check` says of the original, and how often.
    findings: Vec<Code>,
    directives: HashMap<(Section, Text), Directives>,
    /// The hashes of the texts that did not pass. Each round would try them again.
    refused: HashSet<u64>,
    /// The files as they will be, if one that the template includes is rewritten with it.
    rewritten_files: Option<Project>,
}

impl<'a> Judge<'a> {
    pub fn new(request: &'a FoldRequest) -> Result<(Self, ProvedDraft), Vec<Diagnostic>> {
        let file = request.file;
        let draft = Draft::read(file.map.file(FileId::MAIN).text.to_string()).map_err(|fault| vec![fault])?;
        let original = Side::new(&file.template, request.inputs).expand(&ComparisonBudget::default())?;
        let first = proved(draft, &file.template, &original, request);
        let findings = first.findings.iter().map(|finding| finding.code).collect();
        let directives = directives_by_id(&first.draft, &original);
        Ok((
            Self { request, original, findings, directives, refused: HashSet::default(), rewritten_files: None },
            first,
        ))
    }

    /// From now on, includes are read from `files`.
    pub fn include_from(&mut self, files: Project) {
        self.rewritten_files = Some(files);
        self.refused.clear();
    }

    /// Makes all the folds that pass. It tries them all at once, and halves a batch that does not pass.
    pub fn keep_proved<P: Proposal>(&mut self, proposals: &[P], context: &SearchContext) -> Option<ProvedStep> {
        let (mut kept, mut result, mut waiting) = (Vec::new(), None, vec![proposals]);
        while let Some(batch) = waiting.pop().filter(|batch| !batch.is_empty() && !context.budget.is_spent()) {
            let chosen = Vec::from_iter(kept.iter().copied().chain(batch));
            let edits = context.draft.declare_macro(&self.request.inputs.macro_name).zip(P::edits(&chosen, context));
            let text = edits.map(|(declaration, edits)| context.draft.edited([declaration, edits].concat()));
            match text.and_then(|text| self.accept(text, context)) {
                Some(proved) => (kept, result) = (chosen, Some(proved)),
                None if batch.len() > 1 => waiting.extend([&batch[batch.len() / 2..], &batch[..batch.len() / 2]]),
                None => {}
            }
        }
        Some(ProvedStep { result: result?, made: kept.iter().flat_map(|proposal| proposal.made()).collect() })
    }

    /// `text` is that of the context's draft, with some edits.
    pub fn accept(&mut self, text: String, context: &SearchContext) -> Option<ProvedDraft> {
        let before = context.draft;
        let values = size(&self.original.plain.root) + size(&before.root) + text.len() / BYTES_PER_PROVED_VALUE;
        if self.refused.contains(&hash(&text)) || !context.budget.spend(values * STEPS_PER_PROVED_VALUE) {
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
        let project = self.rewritten_files.as_ref().unwrap_or(self.request.project);
        let template = project.template_from(&self.request.file.path, text.as_bytes()).ok()?.template;
        let budget = &ComparisonBudget::default();
        let side = Side::new(&template, self.request.inputs).expand(budget).ok()?;
        let fixes_nothing_more = side.given.and(&self.original.given) == self.original.given;
        let keeps_directives = || {
            let now = directives_by_id(&draft, &side);
            self.directives.iter().all(|(id, before)| now.get(id).is_none_or(|now| now == before))
        };
        if !fixes_nothing_more
            || !keeps_directives()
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

/// For each entry of the expansion, the directives of the entry, family or instance that makes it.
fn directives_by_id(draft: &Draft, side: &ExpandedSide) -> HashMap<(Section, Text), Directives> {
    let (written, mut found) = (draft.directives(), HashMap::default());
    for section in Section::ALL {
        for (id, _) in fields_at(&side.expansion.template.root, section.name()) {
            let instance = side.expansion.instances(section, id).first().map(|instance| &instance.name);
            let name = instance.or(side.expansion.member(section, id).map(|member| &member.family)).unwrap_or(id);
            let own = draft.bindings.named(section.into(), name).and_then(|entry| written.get(&entry.node.id()));
            found.extend(own.map(|own| ((section, id.clone()), own.clone())));
        }
    }
    found
}

fn proved(draft: Draft, template: &Template, side: &ExpandedSide, request: &FoldRequest) -> ProvedDraft {
    let mut members = Members::default();
    for section in Section::ALL {
        for (id, entry) in fields_at(&side.expansion.template.root, section.name()) {
            if let Some(member) = side.expansion.member(section, id) {
                members.add(section, id, entry, &member.family, &member.key);
            }
        }
    }
    let to_check = CheckRequest { name: "", template, inputs: request.inputs.clone(), bytes: draft.text().len() };
    let findings = check::check(&[to_check], false).into_iter().flat_map(|checked| checked.diagnostics).collect();
    ProvedDraft {
        draft,
        declared: Model::of(template).bindings,
        members,
        findings,
        is_partly_proved: side.given != InputSet::default(),
    }
}
