//! The option `Let`, which names values for each item of a map.

use super::expr::{Expr, Root};
use super::parser::{BinderState, Context, Parser, Uses};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Faults, Site};
use crate::tree::node::{Node, Text};

pub(crate) struct Let<'t> {
    pub name: Text,
    pub value: Expr<'t>,
    /// How the value uses each variable and `Let` of its map, in the order of their slots.
    uses: Vec<Uses>,
}

pub(super) fn written_lets(options: Option<&Node>) -> &[(Text, Node)] {
    options.and_then(|options| options.get("Let")?.fields()).unwrap_or_default()
}

/// `direct` has the uses of a map's variables and then of its `lets`. To use a `Let` is to use what that uses.
pub(super) fn with_indirect_uses(mut direct: Vec<Uses>, lets: &[Let]) -> Vec<Uses> {
    let first_let = direct.len() - lets.len();
    let mut waiting: Vec<_> = (first_let..direct.len()).filter(|position| direct[*position].item).collect();
    while let Some(position) = waiting.pop() {
        for (other, uses) in lets[position - first_let].uses.iter().enumerate() {
            if other >= first_let && uses.item && !direct[other].item {
                waiting.push(other);
            }
            direct[other].item |= uses.item;
            direct[other].index |= uses.index;
        }
    }
    direct
}

impl<'t> Parser<'_, 't> {
    /// Puts the names in scope, still unseen, after the variables that start at `first_slot`.
    pub(super) fn declare_lets(&mut self, lets: &'t [(Text, Node)], first_slot: usize, faults: &mut Faults<'t>) {
        let slot = self.scope.len().saturating_sub(1);
        for (index, (name, value)) in lets.iter().enumerate() {
            if let Some(cause) = self.objection_to_variable(name, first_slot) {
                faults.add(Fault::new(Code::BAD_DECLARATION, value, cause).on_key().remedy("rename the `Let`"));
            }
            self.bind(name, value, BinderState::Unseen, Root::Let { slot, index });
        }
    }

    /// Makes the declared `Let`s seen, and parses their values.
    pub(super) fn lets(&mut self, options: Site<'t>, first_slot: usize, context: Context) -> Vec<Let<'t>> {
        let binders = &mut self.scope[first_slot..];
        binders.iter_mut().for_each(|binder| binder.state = BinderState::Variable);
        let declared = binders.iter().filter(|binder| matches!(binder.root, Root::Let { .. })).count();
        let parse = |(name, value): &'t (Text, Node)| {
            let (value, uses) = self.noting_uses(first_slot, |parser| parser.named_value(value, context));
            Let { name: name.clone(), value, uses }
        };
        written_lets(Some(options)).iter().take(declared).map(parse).collect()
    }

    /// What `parse` gives, and how it used each binder from `first_slot` on.
    pub(super) fn noting_uses<T>(&mut self, first_slot: usize, parse: impl FnOnce(&mut Self) -> T) -> (T, Vec<Uses>) {
        self.scope[first_slot..].iter_mut().for_each(|binder| binder.uses = Uses::default());
        let parsed = parse(self);
        (parsed, self.scope[first_slot..].iter().map(|binder| binder.uses).collect())
    }
}
