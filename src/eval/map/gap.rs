//! The empty item that a stray comma gives a zipped variable. Beside other text it would vanish, and turn
//! `arn:aws:s3:::${x}*` into a wildcard.

use crate::aws::function::Function;
use crate::eval::Evaluator;
use crate::residual::{Kind, Value};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::Result;
use crate::tree::node::{Node, Text};

impl<'t> Evaluator<'t> {
    /// `item`, as the zipped `variable` takes it.
    #[inline]
    pub(super) fn marked_if_gap(&self, item: &Value<'t>, variable: &Text) -> Value<'t> {
        if !matches!(item.kind(), Kind::Gap(_)) {
            return item.clone();
        }
        self.has_zipped_a_gap.set(true);
        Value::made(item.site, Kind::Gap(Some(variable.clone())))
            .also_made_from(&item.made_from().cloned().unwrap_or_default())
    }

    /// Refuses such an item among the `pieces` of the `Fn::Sub` or the `Fn::Join` at `site`, unless it is the only one.
    pub(in crate::eval) fn check_gaps(&self, site: Site<'t>, pieces: &[Value<'t>]) -> Result<'t, ()> {
        if !self.has_zipped_a_gap.get() {
            return Ok(());
        }
        let mut leaves = Vec::new();
        pieces.iter().try_for_each(|piece| self.add_leaves(piece, &mut leaves))?;
        let is_blank = |leaf: &Value| leaf.as_scalar().and_then(Node::text) == Some("");
        let gap = leaves.iter().find_map(|leaf| match leaf.kind() {
            Kind::Gap(Some(variable)) => Some((leaf, variable)),
            _ => None,
        });
        let is_alone = matches!(pieces, [only] if !matches!(only.kind(), Kind::List(_) | Kind::Part(..)));
        let Some((gap, variable)) = gap.filter(|_| !is_alone && !leaves.iter().all(is_blank)) else { return Ok(()) };
        self.note_read(gap);
        let cause =
            format!("`{variable}` is an empty item here, as a stray comma gives, and would vanish among other text");
        let remedy = format!(
            "remove it from the list; or leave it out with `Where: !Not [!Equals [!Ref {variable}, \"\"]]`; or say what \
             it gives with `!If [!Equals [!Ref {variable}, \"\"], …, …]`"
        );
        Err(Fault::new(Code::EMPTY_ITEM, site, cause).remedy(remedy).into())
    }

    /// Adds whatever `value` may put in a text.
    fn add_leaves(&self, value: &Value<'t>, leaves: &mut Vec<Value<'t>>) -> Result<'t, ()> {
        let _level = self.budget.enter(value.site)?;
        let mut add_all = |values: &[Value<'t>]| values.iter().try_for_each(|inner| self.add_leaves(inner, leaves));
        match value.kind() {
            Kind::If(_, branches) => add_all(branches),
            Kind::List(list) => add_all(&list.items),
            Kind::Part(_, part) => add_all(std::slice::from_ref(part)),
            Kind::Text { pieces, .. } => pieces.iter().try_for_each(|(_, piece)| self.add_leaves(piece, leaves)),
            Kind::Call(Function::Join, arguments) => add_all(&arguments[1..]),
            _ => match self.peek(|| self.picked(value))?.flatten() {
                Some(item) => add_all(&[item]),
                None => self.budget.make(value.site, 1).map(|()| leaves.push(value.clone())),
            },
        }
    }
}

/// The result of a function that makes `text` from `source` alone. An empty item is still one afterwards.
pub(in crate::eval) fn text_or_gap<'t>(site: Site<'t>, text: Node, source: &Value<'t>) -> Value<'t> {
    match source.kind() {
        Kind::Gap(variable @ Some(_)) if text.text() == Some("") => Value::made(site, Kind::Gap(variable.clone())),
        _ => Value::made(site, Kind::Scalar(text)),
    }
}
