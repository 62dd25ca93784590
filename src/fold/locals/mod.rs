//! Values and runs of list items that recur in one template, as locals.

pub(super) mod naming;
pub(super) mod recurrence;

use self::recurrence::{ChosenLocal, Recurrence, WrittenValue};
use super::context::SearchContext;
use super::site::sites;
use super::text::edit::TextEdit;
use super::{Made, Proposal};
use crate::aws::function::Function;
use crate::syntax::Section;
use crate::tree::node::Node;

pub(super) struct NewLocal<'d> {
    name: String,
    /// None if the template has the local already.
    value: Option<Node>,
    uses: Vec<WrittenValue<'d>>,
}

pub(super) fn find<'d>(context: &SearchContext<'d>) -> Vec<NewLocal<'d>> {
    let (sites, mut taken) = (sites(context), context.taken_names(Section::Resources));
    let name =
        |all: &[Recurrence]| naming::names(all, context.draft).into_iter().find(|name| taken.insert(name.into()));
    let chosen = recurrence::choose(&recurrence::places(0, &sites, true, context), |_| true, name);
    chosen.into_iter().map(NewLocal::from).collect()
}

impl<'d> From<ChosenLocal<'_, 'd>> for NewLocal<'d> {
    fn from(ChosenLocal { name, value, uses }: ChosenLocal<'_, 'd>) -> Self {
        Self { name, value, uses: uses.iter().map(|one| one.written).collect() }
    }
}

impl Proposal for NewLocal<'_> {
    fn edits(locals: &[&Self], context: &SearchContext) -> Option<Vec<TextEdit>> {
        let (draft, mut edits) = (context.draft, Vec::new());
        for local in locals {
            let reference = Function::Ref.node([Node::string(&local.name)]);
            local.uses.iter().try_for_each(|written| written.replace(&reference, draft, &mut edits))?;
        }
        let new = Vec::from_iter(locals.iter().filter_map(|local| Some((local.name.as_str(), local.value.as_ref()?))));
        if !new.is_empty() {
            edits.push(draft.add_locals(&new)?);
        }
        Some(edits)
    }

    fn made(&self) -> Vec<Made> {
        vec![Made::Local(self.name.clone())]
    }

    fn replaced(&self) -> Vec<&Node> {
        self.uses.iter().flat_map(|written| written.nodes).collect()
    }
}
