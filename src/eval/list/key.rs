//! An item's key: what names the member that is made from it.

use crate::eval::Evaluator;
use crate::residual::FrameId;
use crate::residual::{Kind, Name, Role, Value};
use crate::syntax::Section;
use crate::tree::halt::Halt;
use crate::tree::halt::{Result, Unknown};
use crate::tree::node::Node;
use crate::tree::wording::Shown;

fn is_integer(number: &str) -> bool {
    number.strip_prefix('-').unwrap_or(number).bytes().all(|byte| byte.is_ascii_digit())
}

impl<'t> Evaluator<'t> {
    /// The key of an item, for a map in the frame `viewer`. One that has none is an unknown, with the reason.
    pub(in crate::eval) fn key_of(&self, item: &Value<'t>, viewer: FrameId) -> Result<'t, Node> {
        match self.own_key(item, viewer)? {
            Some(key) => Ok(key),
            None => match self.reduce(item)? {
                record if matches!(record.kind(), Kind::Object(_)) => self.key_of(&record, viewer),
                other => self.as_key(&other),
            },
        }
    }

    /// The key of an item that is not keyed by its text.
    pub(in crate::eval) fn own_key(&self, item: &Value<'t>, viewer: FrameId) -> Result<'t, Option<Node>> {
        self.note_read(item);
        if let Some(name) = item.entry_name() {
            return Ok(Some(name.clone()));
        }
        if let Some((_, parameter)) = item.argument_of().filter(|(frame, _)| self.is_within(viewer, *frame)) {
            return Ok(Some(Node::string(parameter.clone())));
        }
        Ok(Some(match item.kind() {
            Kind::Instance(frame) => {
                Node::string(self.frame(*frame).instance.as_ref().ok_or(Halt::Reported)?.member.key.clone())
            }
            Kind::Name(Name { role: Role::Found { resource, .. }, attribute: None, target }) => {
                let (frame, inner) = (resource.frame(), self.entry_at(Section::Resources, *resource)?.id);
                let added_by_sam = target.get(self.final_id(frame, &inner)?.len()..).unwrap_or_default();
                Node::string(self.id_seen_from(viewer, frame, &inner)? + added_by_sam)
            }
            Kind::Name(Name { role: Role::Member { family, index }, .. }) => {
                Node::string(self.plan(*family, item.site)?.members[*index as usize].key.clone())
            }
            Kind::Name(Name {
                role: Role::Resource | Role::Parameter { is_list: false, .. },
                attribute: None,
                target,
            }) => Node::string(target.clone()),
            Kind::Object(record) => match record.get("Key").filter(|_| record.opened_by().is_none()) {
                Some(key) => self.as_key(key)?,
                None => return Err(Unknown::new(item.site, "this record has no field `Key`").into()),
            },
            _ => return Ok(None),
        }))
    }

    /// `value` as a key, which only a known string or integer can be.
    pub(in crate::eval) fn as_key(&self, value: &Value<'t>) -> Result<'t, Node> {
        let reduced = self.reduce(value)?;
        self.note_read(&reduced);
        let no_key = |why: String| Err(Unknown::new(value.site, why).into());
        match reduced.as_scalar() {
            Some(Node::Number(integer, _)) if is_integer(integer) => Ok(Node::string(integer.clone())),
            Some(Node::String(..) | Node::ZeroPadded(..)) => self.scalar(&reduced),
            Some(bare @ (Node::Number(..) | Node::True(_) | Node::False(_))) => no_key(format!(
                "`{}` is no key until it is quoted, since tools respell it",
                Shown(bare.text().unwrap_or_default())
            )),
            _ => no_key(format!("{} is no key", reduced.noun())),
        }
    }
}
