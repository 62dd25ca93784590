//! The evaluator's state.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::builtin::SIGNATURES;
use super::commitment::Commitments;
use super::known::generated::GeneratedCondition;
use super::memo::Memos;
use super::module::constraint::PatternedArgument;
use super::module::frame::Frame;
use super::trace::Tracer;
use crate::aws::inputs::Inputs;
use crate::aws::transform;
use crate::aws::transform::Settings;
use crate::residual::Value;
use crate::syntax::{Findings, Program};
use crate::tree::budget::Budget;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Faults, Site};
use crate::tree::halt::Halt;
use crate::tree::limits::MAX_MISTYPED_BYTES;
use crate::tree::node::Text;
use crate::tree::template::Template;

pub(crate) struct Evaluator<'t> {
    pub template: &'t Template,
    pub inputs: &'t Inputs,
    pub settings: Settings,
    pub program: Program<'t>,
    pub budget: Budget,
    pub(super) mappings: Option<Site<'t>>,
    pub(super) memos: Memos<'t>,
    /// By their IDs.
    pub(super) frames: RefCell<Vec<Rc<Frame<'t>>>>,
    /// The mappings of modules that have been named, by the names that the output has for them.
    pub(super) inner_mappings: RefCell<HashMap<Text, (&'t Text, Site<'t>)>>,
    pub(super) secret_arguments: RefCell<Vec<Value<'t>>>,
    /// Only while tracing.
    pub patterned_arguments: RefCell<Vec<PatternedArgument>>,
    pub(super) commitments: RefCell<Commitments>,
    pub(super) generated_conditions: RefCell<HashMap<Text, Rc<GeneratedCondition<'t>>>>,
    /// Until then, no text needs searching for one.
    pub(super) has_zipped_a_gap: Cell<bool>,
    /// The names that follow a dot in the template, once a field may be misspelt.
    pub(super) names_after_dots: OnceCell<HashSet<&'t str>>,
    pub(super) warnings: RefCell<Faults<'t>>,
    /// With one, values are labelled with the names that they were substituted for and the inputs that they were made from.
    pub(super) tracer: Option<Tracer<'t>>,
    #[cfg(feature = "cli")]
    pub(super) watcher: Option<Box<super::watch::Watcher<'t>>>,
}

impl<'t> Evaluator<'t> {
    /// Parses `template`. Nothing is evaluated until it is asked for.
    pub(crate) fn new(template: &'t Template, inputs: &'t Inputs, settings: Settings) -> (Self, Findings<'t>) {
        let budget = Budget::default();
        let (program, mut findings) = Program::parse(&template.root, SIGNATURES, &budget, false);
        for module in &program.modules {
            if let Some(written) =
                transform::entry(module.node, &inputs.macro_name).and_then(|entry| entry.get("Parameters"))
            {
                let fault = Fault::new(
                    Code::BAD_MODULE,
                    written,
                    "a module cannot give the macro parameters: it shares the outermost template's",
                );
                findings.errors.add(fault.on_key().remedy("move them there"));
            }
        }
        let evaluator = Self {
            memos: Memos::new(&program),
            frames: RefCell::new(vec![Rc::new(Frame::outermost(&program))]),
            inner_mappings: RefCell::default(),
            secret_arguments: RefCell::default(),
            patterned_arguments: RefCell::default(),
            mappings: template.root.get("Mappings"),
            template,
            inputs,
            settings,
            program,
            budget,
            commitments: RefCell::default(),
            generated_conditions: RefCell::default(),
            has_zipped_a_gap: Cell::new(false),
            names_after_dots: OnceCell::new(),
            warnings: RefCell::default(),
            tracer: None,
            #[cfg(feature = "cli")]
            watcher: None,
        };
        (evaluator, findings)
    }

    pub(crate) fn tracing(self, is_tracing: bool) -> Self {
        Self { tracer: is_tracing.then(Tracer::default), ..self }
    }

    pub(crate) fn warn(&self, warning: Fault<'t>) {
        self.warnings.borrow_mut().add(warning);
    }

    pub(crate) fn take_warnings(&self) -> Faults<'t> {
        self.warnings.take()
    }

    /// `fault`, with a remedy that lists `candidates` for the name that was `typed`.
    pub(super) fn with_choices<'c>(
        &self,
        fault: Fault<'t>,
        site: Site<'t>,
        (typed, noun): (&str, &str),
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Halt<'t> {
        let candidates: Vec<_> = candidates.into_iter().collect();
        let steps_to_compare = 2 + typed.len().min(MAX_MISTYPED_BYTES).pow(2) / 32;
        self.note_keys(&candidates);
        #[cfg(feature = "cli")]
        self.note_choices(site, typed, &candidates);
        match self.budget.work(site, candidates.len() * steps_to_compare) {
            Ok(()) => fault.choosing(typed, noun, &candidates).into(),
            Err(refusal) => refusal,
        }
    }
}
