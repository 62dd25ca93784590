//! A `Fn::Transform` that is left in a template, and whether it may give something else after the update.
//!
//! An include in S3 that both sides name alike lies outside the template, as an import does. A macro gives the same for
//! the same input. A local file that could not be read may hold anything.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::difference::{Comparer, DifferenceKind};
use super::outcome;
use crate::aws::function::Function;
use crate::aws::transform::INCLUDE;
use crate::diff::{Action, Difference};
use crate::stack::resource::SPELLING;
use crate::stack::term::Term;
use crate::stack::unseen::transform_name;
use crate::stack::{Stack, StackEntry};
use crate::tree::node::Text;
use crate::tree::path::{Path, Step};

#[derive(Clone, Copy)]
pub(in crate::diff) struct SnippetTrust<'t> {
    /// The macros that are taken to destroy nothing.
    pub allowed: &'t [String],
    /// A macro is sent the value of every parameter.
    pub are_parameters_alike: bool,
}

/// One call in a `Fn::Transform`.
struct Snippet<'t> {
    /// Of the value that it helps to make, or of the outermost function around that.
    path: Vec<Step>,
    call: &'t Term,
    /// All that its result depends on.
    input: &'t Term,
}

impl Snippet<'_> {
    /// An item may move in its list, and stay the same.
    fn identity(&self) -> (Vec<&Step>, &Term, &Term) {
        (self.path.iter().filter(|step| matches!(step, Step::Key(_))).collect(), self.call, self.input)
    }
}

fn snippets(value: Option<&Term>) -> Vec<Snippet<'_>> {
    fn own<'t>(holder: &'t Term, path: &[Step], found: &mut Vec<Snippet<'t>>) {
        let Some(calls) = holder.argument_of(&Function::Transform).or(holder.get(Function::Transform.name())) else {
            return;
        };
        for call in calls.items().unwrap_or(std::slice::from_ref(calls)) {
            let input = if transform_name(call) == INCLUDE { call } else { holder };
            found.push(Snippet { path: path.into(), call, input });
        }
    }
    fn search<'t>(value: &'t Term, path: &mut Vec<Step>, found: &mut Vec<Snippet<'t>>) {
        if value.is_function() {
            return value.walk(&mut |inner| own(inner, path, found));
        }
        own(value, path, found);
        let items =
            value.items().unwrap_or_default().iter().enumerate().map(|(index, item)| (Step::Index(index), item));
        let fields = value.fields().unwrap_or_default().iter().filter(|(key, _)| key != SPELLING);
        for (step, child) in items.chain(fields.map(|(key, field)| (Step::Key(key.clone()), field))) {
            path.push(step);
            search(child, path, found);
            path.pop();
        }
    }
    let mut found = Vec::new();
    value.into_iter().for_each(|value| search(value, &mut Vec::new(), &mut found));
    found
}

/// The names of all that the snippets of a stack call.
pub(in crate::diff) fn called(stack: &Stack) -> impl Iterator<Item = &str> {
    let values = stack.resources.values().map(|resource| &resource.attributes).chain(stack.snippet_sections.values());
    values.flat_map(|value| snippets(Some(value))).map(|snippet| transform_name(snippet.call))
}

impl SnippetTrust<'_> {
    /// Whether `call` includes a local file. One that could be read is no longer in the template.
    pub fn is_unread_include(self, call: &Term) -> bool {
        let location = call.get("Parameters").and_then(|given| given.get("Location"));
        let start = location.and_then(|location| location.parts().first()?.as_text());
        transform_name(call) == INCLUDE && start.is_some_and(|start| !start.contains("://"))
    }

    /// The snippets, in an old and a new value, whose results may differ. `is_reached` says whether an input that is
    /// written alike changes all the same.
    fn unsure<'t>(self, pair: [Option<&'t Term>; 2], is_reached: impl Fn(&Term) -> bool) -> Vec<Snippet<'t>> {
        let [old, new] = pair.map(snippets);
        let [before, after]: [HashSet<_>; 2] = [&old, &new].map(|side| side.iter().map(Snippet::identity).collect());
        let is_unsure = |snippet: &Snippet| {
            let (name, identity) = (transform_name(snippet.call), snippet.identity());
            let is_alike = before.contains(&identity) && after.contains(&identity) && !is_reached(snippet.input);
            let is_same =
                if name == INCLUDE { !self.is_unread_include(snippet.call) } else { self.are_parameters_alike };
            let is_sure = (is_alike && is_same) || self.allowed.iter().any(|allowed| allowed == name);
            !is_sure
        };
        let verdicts = Vec::from_iter(new.iter().chain(&old).map(is_unsure));
        drop((before, after));
        new.into_iter()
            .chain(old)
            .zip(verdicts)
            .filter_map(|(snippet, is_unsure)| is_unsure.then_some(snippet))
            .collect()
    }

    pub fn unsure_names(self, pair: [Option<&Term>; 2]) -> BTreeSet<Text> {
        self.unsure(pair, |_| false).iter().map(|snippet| transform_name(snippet.call).into()).collect()
    }

    /// Adds a difference for each place where a snippet of the resource may give something else.
    pub fn add_differences(self, pair: [&StackEntry; 2], comparer: &Comparer, differences: &mut Vec<Difference>) {
        let is_reached = |input: &Term| !comparer.differences(input, input).is_empty();
        let mut places = HashSet::default();
        for Snippet { path, call, .. } in self.unsure(pair.map(|resource| Some(&resource.attributes)), is_reached) {
            if !comparer.budget.make(call.size() + path.len()) || !places.insert(path.clone()) {
                continue;
            }
            let unseen = Some(Term::call(Function::Transform, call.clone()));
            let mut difference = Difference {
                mapped: Vec::new(),
                path: Path(path),
                values: [unseen.clone(), unseen],
                is_certain: false,
                source: None,
                effect: Action::Changed,
                generated: None,
                kind: DifferenceKind::Snippet,
            };
            (difference.effect, difference.generated) = outcome(pair, &difference);
            // Data can be lost in more ways than the table of replacements knows of.
            if super::destroys_state(pair[0], &[]) {
                (difference.effect, difference.generated) = (difference.effect.max(Action::MayBeReplaced), None);
            }
            differences.push(difference);
        }
    }
}
