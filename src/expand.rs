//! The one entry point of the core: a template and its inputs in, plain CloudFormation out. `docs/architecture.md` follows the way through.

#[cfg(all(test, feature = "cli"))]
mod tests;

use crate::aws::function::Function;
use crate::aws::inputs::Inputs;
use crate::aws::transform;
use crate::emit::Emitter;
use crate::emit::origin::Origins;
use crate::eval::Evaluator;
use crate::eval::commitment::Commitment;
use crate::eval::module::constraint::PatternedArgument;
use crate::eval::trace::Hints;
#[cfg(feature = "cli")]
use crate::eval::watch::{Sightings, Watch};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::fault::{Fault, Faults};
use crate::tree::limits::STACK_BYTES;
use crate::tree::node::{Node, Text};
use crate::tree::template::Template;
use crate::tree::wording::Shown;
#[cfg(feature = "cli")]
use crate::{
    emit::origin::EnclosingInstance, emit::origin::Membership, emit::origin::Origin, syntax::Section, tree::path::Path,
};

/// The result of [`expand`].
#[derive(Debug)]
pub struct Expansion {
    pub(crate) template: Template,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) fixed: Fixed,
    /// Empty unless they were asked for.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the Lambda asks for no origins"))]
    pub(crate) origins: Origins,
    /// Empty unless origins were asked for.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the Lambda does not trace inputs"))]
    pub(crate) hints: Hints,
    /// Likewise.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the Lambda has no regular expressions"))]
    pub(crate) patterned_arguments: Vec<PatternedArgument>,
    /// Likewise. What the `NoEcho` parameters of modules were given, which no message may show.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the Lambda says nothing of its output"))]
    pub(crate) secret_arguments: Vec<Text>,
}

/// The inputs that the expansion depends on.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the CLI can show this"))]
pub(crate) struct Fixed {
    /// In order of name.
    pub parameters: Vec<FixedParameter>,
    pub region: bool,
    pub account: bool,
    /// The output refuses to be deployed with other values.
    pub pinned: bool,
}

#[derive(Debug)]
pub(crate) struct FixedParameter {
    pub name: Text,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the CLI can show this"))]
    pub took_default: bool,
}

impl Fixed {
    pub(crate) fn of(evaluator: &Evaluator) -> Self {
        let parameter = |index: usize| {
            let declared = &evaluator.program.names.parameters[index];
            let took_default = !declared.is_ssm && !evaluator.inputs.parameters.contains_key(declared.name);
            FixedParameter { name: declared.name.clone(), took_default }
        };
        Self {
            parameters: evaluator.fixed_parameters().into_iter().map(parameter).collect(),
            region: evaluator.has_read_region(),
            account: evaluator.is_committed_to(&Commitment::Account),
            pinned: evaluator.settings.pin,
        }
    }
}

impl Expansion {
    /// Where the part of the output at `path` came from. The IDs are those of the template that was expanded.
    #[cfg(feature = "cli")]
    pub(crate) fn origin(&self, path: &Path) -> Origin<'_> {
        self.origins.of(&self.template.root, path)
    }

    /// The family that made the entry with this logical ID.
    #[cfg(feature = "cli")]
    pub(crate) fn member(&self, section: Section, id: &str) -> Option<&Membership> {
        self.origins.member(section, id)
    }

    /// The instances of modules that the entry with this logical ID is in, outermost first.
    #[cfg(feature = "cli")]
    pub(crate) fn instances(&self, section: Section, id: &str) -> &[EnclosingInstance] {
        self.origins.instances(section, id)
    }

    pub fn template(&self) -> &Template {
        &self.template
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The parameters that were evaluated. A change to one takes effect only if the template is expanded again.
    pub fn fixed_parameters(&self) -> impl Iterator<Item = &str> {
        self.fixed.parameters.iter().map(|parameter| parameter.name.as_str())
    }
}

/// Rewrites a template as plain CloudFormation.
///
/// # Errors
/// Every independent error that was found, followed by the warnings.
pub fn expand(template: &Template, inputs: &Inputs) -> Result<Expansion, Vec<Diagnostic>> {
    run(template, inputs, Wanted::Output).whole()
}

/// Like [`expand`], and the result knows the origin of each of its parts.
#[cfg(feature = "cli")]
pub(crate) fn expand_with_origins(template: &Template, inputs: &Inputs) -> Result<Expansion, Vec<Diagnostic>> {
    run(template, inputs, Wanted::Origins).whole()
}

/// What each name in `template` means. This only parses it.
#[cfg(feature = "cli")]
pub(crate) fn bindings(template: &Template) -> crate::syntax::Bindings {
    let (signatures, budget) = (crate::eval::builtin::SIGNATURES, crate::tree::budget::Budget::default());
    let parse =
        || crate::syntax::Program::parse(&template.with_unique_ids().root, signatures, &budget, true).1.bindings;
    stacker::grow(STACK_BYTES, parse).unwrap_or_default()
}

/// Expands whatever no fault spoils, for the sake of what is seen on the way.
#[cfg(feature = "cli")]
pub(crate) fn watch(template: &Template, inputs: &Inputs, watch: &Watch) -> Sightings {
    stacker::grow(STACK_BYTES, || {
        let Ok(settings) = transform::settings(&template.root, inputs) else { return Sightings::default() };
        let (evaluator, findings) = Evaluator::new(template, inputs, settings);
        let evaluator = evaluator.tracing(true).watching(watch);
        let emitter = Emitter::new(&evaluator, false).going_on(true);
        drop(emitter.template(findings));
        emitter.sightings()
    })
}

/// How much a caller wants of an expansion. Each has all of the one before, and costs more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the Lambda wants only the output"))]
pub(crate) enum Wanted {
    Output,
    /// Where each part came from, and from which inputs.
    Origins,
    /// After a fault, whatever does not depend on it.
    EvenIfPartial,
}

/// All that one run found.
pub(crate) struct ExpansionOutcome {
    /// If there are errors it is partial or missing. It is always missing past a limit, and for what is no template.
    pub expansion: Option<Expansion>,
    /// The errors, and then the warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// The work that it took.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the Lambda expands once"))]
    pub steps: usize,
}

impl ExpansionOutcome {
    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| !diagnostic.code.is_warning())
    }

    /// The pin creates nothing, so the tools do not see it: neither this expansion's, nor one that the template had.
    #[cfg(feature = "cli")]
    pub(crate) fn without_pin(mut self) -> Self {
        self.expansion.iter_mut().for_each(|made| made.template.root = crate::aws::pin::removed(&made.template.root));
        self
    }

    /// The expansion, if nothing is wrong with it.
    pub(crate) fn whole(self) -> Result<Expansion, Vec<Diagnostic>> {
        let is_whole = !self.has_errors();
        self.expansion.filter(|_| is_whole).ok_or(self.diagnostics)
    }
}

pub(crate) fn run(template: &Template, inputs: &Inputs, wanted: Wanted) -> ExpansionOutcome {
    // The depth that is allowed must not hang on the size of the caller's stack.
    let outcome = stacker::grow(STACK_BYTES, || {
        let template = &template.with_unique_ids();
        let root = &template.root;
        check_is_whole(root, &inputs.macro_name).map_err(|fault| Faults::from(fault).into_diagnostics(root))?;
        let settings = transform::settings(root, inputs).map_err(|error| vec![error])?;
        let (evaluator, mut findings) = Evaluator::new(template, inputs, settings);
        let evaluator = evaluator.tracing(wanted >= Wanted::Origins);
        let mut warnings = std::mem::take(&mut findings.warnings);
        let emitter = Emitter::new(&evaluator, wanted >= Wanted::Origins).going_on(wanted == Wanted::EvenIfPartial);
        let (output, errors) = emitter.template(findings);

        warnings.add_all(evaluator.take_warnings());
        let mut warnings = warnings.into_diagnostics(root);
        warnings.extend(transform::warning(root, &inputs.macro_name));
        let mut errors = errors.into_diagnostics(root);
        let may_be_quoted = !errors.is_empty() || !warnings.is_empty() || wanted >= Wanted::Origins;
        let secrets = if may_be_quoted { evaluator.secret_texts() } else { Vec::new() };
        let secret_nodes = evaluator.secret_nodes();
        for diagnostic in errors.iter_mut().chain(&mut warnings) {
            diagnostic.secret_nodes = secret_nodes.clone();
            secrets.iter().for_each(|secret| diagnostic.hide(secret));
        }
        let diagnostics = [errors, warnings.clone()].concat();
        let expansion = output.map(|output| Expansion {
            template: Template::assembled(output),
            warnings,
            fixed: Fixed::of(&evaluator),
            origins: emitter.into_origins(),
            hints: evaluator.take_hints(),
            patterned_arguments: evaluator.patterned_arguments.take(),
            secret_arguments: secrets,
        });
        Ok(ExpansionOutcome { expansion, diagnostics, steps: evaluator.budget.steps() })
    });
    outcome.unwrap_or_else(|diagnostics| ExpansionOutcome { expansion: None, diagnostics, steps: 0 })
}

/// The macro needs the whole template: parameters, conditions and families are all outside a snippet.
fn check_is_whole<'t>(root: &'t Node, macro_name: &str) -> Result<(), Fault<'t>> {
    let remedy = || {
        let name = Shown(macro_name);
        format!("declare the macro at the top of the template, as `Transform: {name}`, not in `Fn::Transform`")
    };
    if let Some(call) = snippet_call(root, macro_name) {
        return Err(Fault::new(Code::NOT_A_TEMPLATE, call, "the macro cannot expand a snippet")
            .on_key()
            .remedy(remedy()));
    }
    match root.get("Resources") {
        Some(Node::Object(..)) => Ok(()),
        Some(other) => {
            let remedy = "to repeat a resource, give it a name and the attribute `Map: {x: collection}`";
            Err(Fault::new(Code::NOT_A_TEMPLATE, other, "`Resources` must be an object of names and resources")
                .remedy(remedy))
        }
        None => {
            let remedy = format!("check that this is the right file; if it is a snippet, {}", remedy());
            Err(Fault::new(Code::NOT_A_TEMPLATE, root, "this is not a whole template: it has no `Resources`")
                .remedy(remedy))
        }
    }
}

fn snippet_call<'t>(node: &'t Node, macro_name: &str) -> Option<&'t Node> {
    match node {
        Node::List(items, _) => items.iter().find_map(|item| snippet_call(item, macro_name)),
        Node::Object(fields, _) => fields.iter().find_map(|(key, value)| {
            let is_call = key == Function::Transform.name() && transform::calls(value, macro_name);
            if is_call { Some(value) } else { snippet_call(value, macro_name) }
        }),
        _ => None,
    }
}
