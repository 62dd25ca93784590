//! Whose is this name? These questions take one pass over the text and parse nothing.

use super::call::is_our_function;
use super::declarations::Meaning;
use super::expr::{Root, Usage};
use super::parser::{BinderState, Parser};
use super::program::Section;
use super::sub::sub_arguments;
use super::suffix::{ends_in_suffix, has_hole_with_suffix};
use crate::aws::function::Function;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::limits::MAX_SLIP_CANDIDATES;
use crate::tree::node::Node;
use crate::tree::wording::{Shown, closest};

fn identifier(text: &str) -> &str {
    let end = text.bytes().position(|byte| !byte.is_ascii_alphanumeric() && byte != b'_');
    &text[..end.unwrap_or(text.len())]
}

/// The identifier that `name` starts with, if that is all of its first segment but for a `::` suffix.
pub(super) fn head(name: &str) -> Option<&str> {
    let head = identifier(name);
    let rest = &name[head.len()..];
    (rest.is_empty() || rest.starts_with(['.', '}']) || (rest.starts_with("::") && head != "AWS")).then_some(head)
}

/// What the holes of `name` start with, at any depth, and its `$x` segments.
fn heads_of_holes(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('$').filter_map(|(start, _)| match name[start + 1..].strip_prefix('{') {
        Some(inside) => head(inside.trim_start()),
        None if start == 0 || name[..start].ends_with(['.', '{']) => head(&name[start + 1..]),
        None => None,
    })
}

impl<'t> Parser<'_, 't> {
    /// The slot and state of the innermost thing in scope that is called `name`.
    pub(super) fn binder(&self, name: &str) -> Option<(usize, BinderState)> {
        let named = self.scope.iter().enumerate().filter(|(_, binder)| binder.name == name);
        named
            .map(|(slot, binder)| (slot, binder.state))
            .max_by_key(|(slot, state)| (*state != BinderState::Unseen, *slot))
    }

    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.binder(name).is_some_and(|(_, state)| state != BinderState::Foreign)
    }

    /// A variable to show in an example.
    pub(super) fn innermost_variable(&self) -> &'t str {
        self.scope
            .iter()
            .rfind(|binder| binder.state == BinderState::Variable && matches!(binder.root, Root::Variable(_)))
            .map_or("x", |binder| binder.name)
    }

    pub(super) fn is_foreign(&self, name: &str) -> bool {
        let is_identifier = |name| self.binder(name).is_some_and(|(_, state)| state == BinderState::Foreign);
        name.contains(['$', '&']) || head(name).is_some_and(is_identifier)
    }

    pub(super) fn mentions_variable(&self, name: &str) -> bool {
        head(name.trim())
            .into_iter()
            .chain(heads_of_holes(name))
            .any(|head| matches!(self.binder(head), Some((_, BinderState::Variable))))
    }

    fn is_our_value(&self, name: &str) -> bool {
        match self.binder(name) {
            Some((_, state)) => state != BinderState::Foreign,
            None => {
                !self.names.ours.is_empty() && self.names.get(Section::Resources, name).is_some_and(Meaning::is_ours)
            }
        }
    }

    pub(super) fn starts_with_ours(&self, name: &str) -> bool {
        head(name).is_some_and(|head| self.is_our_value(head))
    }

    pub(super) fn is_ours(&self, name: &str, usage: Usage) -> bool {
        let starts_with_ours = |head| match usage {
            Usage::Condition => self.names.get(Section::Conditions, head).is_some_and(Meaning::is_ours),
            _ => self.is_our_value(head),
        };
        let is_value = matches!(usage, Usage::Ref | Usage::GetAtt | Usage::Sub);
        head(name).is_some_and(starts_with_ours)
            || (is_value && ends_in_suffix(name))
            || self.has_hole_of_ours(name)
            || (usage != Usage::Condition && self.is_looked_up(name))
    }

    fn has_hole_of_ours(&self, text: &str) -> bool {
        heads_of_holes(text).any(|head| self.is_our_value(head)) || has_hole_with_suffix(text)
    }

    /// Whether a name that may have functions in it is ours. It is asked before parsing, so that nothing is parsed twice.
    pub(super) fn has_ours(&self, node: Site<'t>, usage: Usage) -> bool {
        let in_text = |text: &str| self.has_hole_of_ours(text);
        let first = node.items().and_then(<[Node]>::first).unwrap_or(node);
        let first_text = first.as_str().or_else(|| Some(sub_arguments(Function::Sub.argument_in(first)?)?.0));
        let last_text = node.items().and_then(|parts| parts.last()?.as_str());
        first_text.map_or(self.names.is_module && usage != Usage::Condition, |text| self.is_ours(text, usage))
            || last_text.is_some_and(ends_in_suffix)
            || self.uses_our_syntax(node, &in_text)
    }

    fn uses_our_syntax(&self, node: &Node, in_text: &dyn Fn(&str) -> bool) -> bool {
        let is_our_call = |(function, argument): (&str, &Node)| match Function::named(function) {
            Some(Function::Ref | Function::GetAtt) => {
                let first = argument.items().and_then(<[Node]>::first).unwrap_or(argument);
                first.as_str().is_some_and(|name| self.is_ours(name, Usage::Ref))
            }
            _ => is_our_function(self.signatures, function),
        };
        let fields = node.fields().unwrap_or_default().iter().map(|(_, value)| value);
        let mut children = node.items().unwrap_or_default().iter().chain(fields);
        let steps = 1 + node.as_str().map_or(0, |text| text.len() / 4);
        // Past the budget, the answer no longer matters: the next charge reports it.
        self.budget.work(node, steps).is_err()
            || node.as_str().is_some_and(in_text)
            || node.as_call().is_some_and(is_our_call)
            || children.any(|child| self.uses_our_syntax(child, in_text))
    }

    /// The variable, parameter, local or family that `typed` is most likely meant for.
    pub(super) fn value_named_like(&self, typed: &str) -> Option<&'t str> {
        let seen = self.scope.iter().filter(|binder| binder.state == BinderState::Variable);
        let names = seen.map(|binder| binder.name).chain(self.names.value_names());
        // Later faults are not shown, so they need no guess.
        let names = names.take(if self.findings.errors.is_full() { 0 } else { MAX_SLIP_CANDIDATES });
        closest(typed, names)
    }

    pub(super) fn check_for_slip(&mut self, site: Site<'t>, name: &str) {
        if self.slip_checks == 0 || (self.scope.is_empty() && self.names.ours.is_empty()) {
            return;
        }
        let Some(typed) =
            head(name).filter(|head| self.binder(head).is_none() && self.names.get(Section::Resources, head).is_none())
        else {
            return;
        };
        self.slip_checks -= 1;
        let variables =
            self.scope.iter().filter(|binder| binder.state == BinderState::Variable).map(|binder| binder.name);
        if let Some(meant) = closest(typed, variables.chain(self.names.ours.iter().copied()).take(MAX_SLIP_CANDIDATES))
        {
            let cause = format!("nothing is called `{}`, so the name is left for CloudFormation", Shown(typed));
            let warning = Fault::new(Code::NAME_MISSPELT, site, cause).meaning(typed, meant);
            self.findings.slips.push((typed.into(), warning));
        }
    }
}
