//! Ways through a template's tree that serve for the source and for the expansion alike.

use std::borrow::Cow;

use foldhash::HashSet;

use crate::aws::entry;
pub(super) use crate::aws::entry::{is_open, type_of};
use crate::aws::function::Function;
use crate::aws::tokens::{Token, tokens};
use crate::model::Model;
use crate::syntax::bindings::DeclarationKind;
use crate::syntax::{Bindings, Section, Usage};
use crate::tree::node::{Node, Text};
use crate::tree::path::{Path, paths_of};
pub(super) use crate::tree::walk::*;

/// The sections in which the macro changes anything.
pub(super) const EXPANDED_SECTIONS: [&str; 5] = ["Locals", "Globals", "Conditions", "Resources", "Outputs"];

/// Stands for a part of a name that a function gives.
pub(super) const COMPUTED_PART: &str = "*";

/// The template or one of its modules, each of which has names of its own.
pub(super) struct WrittenTemplate<'m> {
    pub place: Path,
    pub root: &'m Node,
    pub bindings: &'m Bindings,
}

/// The template, and then its modules at any depth.
pub(super) fn written_templates(Model { template, bindings }: &Model) -> Vec<WrittenTemplate<'_>> {
    let mut places = paths_of(&template.root, bindings.modules.iter().map(|module| module.node.id()));
    let modules = bindings.modules.iter().filter_map(|module| {
        Some(WrittenTemplate {
            place: places.remove(&module.node.id())?,
            root: &module.node,
            bindings: &module.bindings,
        })
    });
    [WrittenTemplate { place: Path::default(), root: &template.root, bindings }].into_iter().chain(modules).collect()
}

impl WrittenTemplate<'_> {
    /// From a path that starts at this one's root to one that starts at the outermost template's.
    pub fn whole(&self, path: &Path) -> Path {
        Path([&self.place.0[..], &path.0].concat())
    }
}

pub(super) fn entries(root: &Node, section: Section) -> Vec<(Path, &Node)> {
    entry::entries(root, section.name())
}

/// The name in a `Ref`.
pub(super) fn referred_to(node: &Node) -> Option<&str> {
    let (Function::Ref, name) = Function::called_by(node)? else { return None };
    name.as_str()
}

/// The dotted names that `node` itself refers to, if it is a `Ref`, a `Fn::GetAtt` or a `Fn::Sub`.
pub(super) fn names_in(node: &Node) -> Vec<(Usage, Cow<'_, str>)> {
    match Function::called_by(node) {
        Some((Function::Ref, name)) => name.as_str().map(|name| (Usage::Ref, name.into())).into_iter().collect(),
        Some((Function::GetAtt, name)) => {
            let parts: Vec<_> = one_or_many(name).iter().map(|part| part.text().unwrap_or(COMPUTED_PART)).collect();
            vec![(Usage::GetAtt, parts.join(".").into())]
        }
        Some((Function::Sub, argument)) => {
            let Some((text, own)) = sub_parts(argument) else { return Vec::new() };
            let own: HashSet<&str> = own.iter().map(|(name, _)| name.as_str()).collect();
            let names = holes(text).filter(|hole| !own.contains(hole) && !own.contains(hole.trim()));
            names.map(|hole| (Usage::Sub, hole.trim().into())).collect()
        }
        _ => Vec::new(),
    }
}

/// The text of a `Fn::Sub` and its own variables, unless a function supplies either.
pub(super) fn sub_parts(argument: &Node) -> Option<(&str, &[(Text, Node)])> {
    match one_or_many(argument) {
        [text] => Some((text.as_str()?, &[])),
        [text, own] if own.as_function().is_none() && !is_open(own) => Some((text.as_str()?, own.fields()?)),
        _ => None,
    }
}

pub(super) fn holes(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter_map(|token| if let Token::Hole(hole) = token { Some(hole) } else { None })
}

/// The run of letters, digits and `_` that `name` starts with.
pub(super) fn first_word(name: &str) -> &str {
    words(name).next().unwrap_or_default()
}

pub(super) fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|character: char| !character.is_ascii_alphanumeric() && character != '_')
}

/// What `name` starts with, and what each `${…}` or `$x` in it does.
pub(super) fn heads(name: &str) -> impl Iterator<Item = &str> {
    name.split('$').map(|part| first_word(part.trim_start_matches(['{', ' '])))
}

pub(super) fn names_of<'b>(bindings: &'b Bindings, kinds: &[DeclarationKind]) -> HashSet<&'b str> {
    kinds.iter().flat_map(|kind| bindings.of_kind(*kind)).map(|declared| declared.name.as_str()).collect()
}

/// Whether `node` is a function that has our syntax anywhere in it.
pub(super) fn is_computed(bindings: &Bindings, node: &Node) -> bool {
    node.as_function().is_some() && bindings.has_our_syntax(node)
}
