//! The first segment of a name, where it is a variable, a `Let` or a local, with the `::` words that follow it.

use super::declarations::Meaning;
use super::expr::{Aspect, Head, Root};
use super::parser::{BinderState, Parser};
use super::program::Section;
use super::suffix::TextSuffix;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::Result;
use crate::tree::limits::MAX_SLIP_CANDIDATES;
use crate::tree::node::Text;
use crate::tree::wording::Shown;

const ASPECTS: [(&str, Aspect); 3] = [("Index", Aspect::Index), ("Key", Aspect::Key), ("Id", Aspect::Id)];

fn aspect_named(word: &str) -> Option<Aspect> {
    ASPECTS.into_iter().find(|(name, _)| *name == word).map(|(_, aspect)| aspect)
}

/// The words that mean the same after every variable.
fn reserved_words<'w>() -> impl Iterator<Item = &'w str> {
    ASPECTS.into_iter().map(|(name, _)| name).chain(TextSuffix::ALL.map(|suffix| &suffix.spelling()[2..]))
}

impl<'t> Parser<'_, 't> {
    /// The head that `segment` spells, if it starts with a variable, a `Let` or a local. It has no text suffix.
    /// `bare` is its aspect if none is written.
    pub(super) fn value_head(&mut self, site: Site<'t>, segment: &str, bare: Aspect) -> Result<'t, Option<Head<'t>>> {
        let mut words = segment.split("::");
        let name = words.next().unwrap_or_default();
        let mut through: Vec<_> = words.collect();
        let written = through.last().and_then(|word| aspect_named(word));
        through.truncate(through.len() - usize::from(written.is_some()));
        let own_aspect = written.filter(|_| through.is_empty());
        let variable = self.binder(name).filter(|(_, state)| *state != BinderState::Foreign);
        let root = match (variable, self.names.get(Section::Resources, name)) {
            (Some((position, _)), _) => self.variable(site, position, own_aspect)?,
            (_, Some(meaning @ (Meaning::Local(_) | Meaning::Argument(_)))) if own_aspect.is_some() => {
                let (noun, suffix) = (meaning.noun(Section::Resources), &segment[name.len()..]);
                let cause = format!("`{}` is {noun}, and only a variable has `{suffix}`", Shown(name));
                return Err(Fault::new(Code::BAD_NAME, site, cause).into());
            }
            (_, Some(Meaning::Local(index))) => Root::Local(index),
            (_, Some(Meaning::Argument(index))) => {
                Root::Argument { index, has_type: self.names.parameters[index].node.get("Type").is_some() }
            }
            _ => return Ok(None),
        };
        through.iter().try_for_each(|word| self.check_member_has(site, word))?;
        let through = through.into_iter().map(Text::from).collect();
        Ok(Some(Head::Value { root, through, aspect: written.unwrap_or(bare) }))
    }

    /// Whether `segment` names a variable or a `Let`, of this map or of a member, or the key of one.
    pub(super) fn stands_for_key(&self, segment: &str) -> bool {
        let (name, last) = (segment.split("::").next().unwrap_or_default(), segment.rsplit("::").next());
        let is_local =
            matches!(self.names.get(Section::Resources, name), Some(Meaning::Local(_) | Meaning::Argument(_)));
        (self.is_variable(name) || (is_local && name != segment))
            && !segment.contains(['.', '$'])
            && (name == segment || !matches!(last, Some("Index" | "Id")))
    }

    fn variable(&mut self, site: Site<'t>, position: usize, aspect: Option<Aspect>) -> Result<'t, Root> {
        let binder = &mut self.scope[position];
        let shown = Shown(binder.name);
        let (code, cause, remedy) = match (binder.root, binder.state == BinderState::Variable) {
            (Root::Let { .. }, false) => (
                Code::UNSET_VARIABLE,
                format!("`{shown}` is a `Let` of this map, which its collections and `Defaults` do not see"),
                "use a local, or write the value out",
            ),
            (_, false) => (
                Code::UNSET_VARIABLE,
                format!("`{shown}` is not set here: a collection sees only the variables of earlier objects"),
                "to use one variable in another's collection, list them in order: `[{x: …}, {y: …}]`",
            ),
            (Root::Let { .. }, true) if aspect == Some(Aspect::Index) => {
                (Code::BAD_NAME, format!("`{shown}` is a `Let`, which has no `::Index`"), "use that of a variable")
            }
            (root, true) => {
                *(if aspect == Some(Aspect::Index) { &mut binder.uses.index } else { &mut binder.uses.item }) = true;
                return Ok(root);
            }
        };
        Err(Fault::new(code, site, cause).remedy(remedy).into())
    }

    fn check_member_has(&self, site: Site<'t>, word: &str) -> Result<'t, ()> {
        if reserved_words().any(|reserved| reserved == word) {
            let cause = format!("`::{word}` gives text, which has no fields and no `::Index`, `::Key` or `::Id`");
            return Err(Fault::new(Code::BAD_NAME, site, cause).remedy("put it last").into());
        }
        if self.names.member_names.contains(word) {
            return Ok(());
        }
        let names = self.names.member_names.iter().copied().take(MAX_SLIP_CANDIDATES);
        self.budget.work(site, 16 * names.len())?;
        let cause = format!("there is no `::{}`: no family of resources has such a variable or `Let`", Shown(word));
        let suffixes: Vec<_> = reserved_words().chain(names).collect();
        Err(Fault::new(Code::BAD_NAME, site, cause).choosing(word, "suffixes", &suffixes).into())
    }
}
