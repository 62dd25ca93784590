//! Collections: the items that a variable takes.

use super::splice::{GuardedMembers, Segment, Splicing};
use crate::aws::function::Function;
use crate::eval::Evaluator;
use crate::residual::{FrameId, Located, Name};
use crate::residual::{Guards, Kind, Object, Role, Source, Value};
use crate::syntax::Section;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::Result;
use crate::tree::node::{Node, Text};

/// A list as far as its length is known, and then the rest.
pub(crate) struct Collection<'t> {
    pub items: Vec<Segment<'t>>,
    /// Starts with a deploy-time list, unless it is empty.
    pub rest: Vec<Segment<'t>>,
    pub is_object: bool,
}

impl<'t> Collection<'t> {
    pub(crate) fn of_list(mut items: Vec<Segment<'t>>) -> Self {
        let rest = items.split_off(items.iter().position(|segment| segment.is_open).unwrap_or(items.len()));
        Self { items, rest, is_object: false }
    }
}

impl<'t> Evaluator<'t> {
    pub(in crate::eval) fn collection(&self, value: &Value<'t>, site: Site<'t>) -> Result<'t, Collection<'t>> {
        let value = self.decided(value, site)?;
        match value.kind() {
            Kind::Instance(frame) => self.collection(&self.all_outputs(*frame, site)?, site),
            Kind::Object(object) => {
                self.note_read(&value);
                self.entries(object, site)
            }
            _ => self.spliced_collection(&value, site, Splicing::COLLECTION),
        }
    }

    fn spliced_collection(&self, list: &Value<'t>, site: Site<'t>, how: Splicing) -> Result<'t, Collection<'t>> {
        let segments = self.segments(list, how).map_err(|halt| halt.moved(list.site, site))?;
        Ok(Collection::of_list(segments))
    }

    /// The items of a list whose length must be known.
    pub(crate) fn counted(&self, value: &Value<'t>, site: Site<'t>) -> Result<'t, Vec<Value<'t>>> {
        let collection = self.spliced_collection(&self.decided(value, site)?, site, Splicing::COUNTED)?;
        match collection.rest.first() {
            Some(open) => {
                let demand = "the length of this list must be known during expansion";
                Err(self.length_not_known(&open.value, site, demand, "give it one with `Fn::Take: [n, list]`"))
            }
            None => Ok(collection.items.into_iter().map(|segment| segment.value).collect()),
        }
    }

    /// Looks through whatever only chooses a value.
    pub(crate) fn decided(&self, value: &Value<'t>, site: Site<'t>) -> Result<'t, Value<'t>> {
        let _level = self.budget.enter(site)?;
        let next = match value.kind() {
            Kind::If(..) => Some(self.decided_now(value, site, "this `Fn::If` must be decided during expansion")?),
            Kind::Call(Function::Select | Function::FindInMap, _) => self.attempt(|| self.step(value))?.flatten(),
            _ => None,
        };
        next.map_or_else(|| Ok(value.clone()), |next| self.decided(&next, site))
    }

    /// The fields of an object that we are about to read.
    pub(in crate::eval) fn check_closed(&self, object: &Object<'t>, site: Site<'t>) -> Result<'t, ()> {
        let Some(function) = object.opened_by() else { return Ok(()) };
        let cause =
            format!("the keys of this object must be known during expansion, but its `{function}` adds more, unseen");
        Err(Fault::new(Code::HIDDEN_KEYS, site, cause)
            .remedy("write the object out in the template, or include a local file that can be read")
            .into())
    }

    /// The fields in byte order of their names, because CloudFormation does not promise to keep the written order.
    pub(in crate::eval) fn in_order_of_name<'o>(
        &self,
        object: &'o Object<'t>,
        site: Site<'t>,
    ) -> Result<'t, Vec<(Node, &'o Value<'t>)>> {
        self.check_closed(object, site)?;
        self.budget.make(site, 2 * object.fields.len())?;
        self.budget.scan(site, 8 * object.key_bytes())?;
        let mut fields: Vec<_> = object.fields.iter().collect();
        fields.sort_unstable_by_key(|(name, _)| name);
        let key = |name: &Text| match self.template.zero_padded_keys.contains(name) {
            true => Node::zero_padded(name.clone()),
            false => Node::string(name.clone()),
        };
        Ok(fields.into_iter().map(|(name, value)| (key(name), value)).collect())
    }

    fn entries(&self, object: &Object<'t>, site: Site<'t>) -> Result<'t, Collection<'t>> {
        let mut items = Vec::with_capacity(object.fields.len());
        for (key, entry) in self.in_order_of_name(object, site)? {
            let mut value = entry.clone();
            while let Kind::If(..) = value.kind() {
                let demand = "a `Fn::If` in a collection must be decided during expansion";
                value = self.decided_now(&value, entry.site, demand)?;
            }
            if matches!(value.kind(), Kind::NoValue) {
                continue;
            }
            let guards = self.guards_of_member(&value, GuardedMembers::All)?;
            items.push(Segment { value: value.with_key(key), guards, is_open: false });
        }
        Ok(Collection { items, rest: Vec::new(), is_object: true })
    }

    /// The conditions of the member that `value` refers to, if it is one of `which`.
    pub(in crate::eval) fn guards_of_member(&self, value: &Value<'t>, which: GuardedMembers) -> Result<'t, Guards> {
        let may_be_conditional_member = |id: &str| {
            !self.program.entries(Section::Conditions).is_empty()
                && self.program.names.get(Section::Resources, id).is_none()
        };
        let member = match (value.kind(), which) {
            (_, GuardedMembers::Collected) => None,
            (Kind::Instance(frame), _) => {
                return Ok(self
                    .frame(*frame)
                    .instance
                    .as_ref()
                    .map(|instance| instance.member.guards.clone())
                    .unwrap_or_default());
            }
            (Kind::Name(name @ Name { role: Role::Member { .. }, .. }), _) => name.located(),
            (Kind::Name(Name { role: Role::Found { resource, is_generated: false }, .. }), GuardedMembers::All) => {
                Some(*resource)
            }
            (Kind::Name(Name { role: Role::Resource, target, .. }), GuardedMembers::All)
                if may_be_conditional_member(target) =>
            {
                self.resource_with_id(FrameId::OUTERMOST, target, value.site, &|_| true)?
            }
            _ => None,
        };
        let member = member.filter(|located| matches!(located, Located::Member { .. }));
        Ok(member.map(|member| self.guards_at(Section::Resources, member)).transpose()?.unwrap_or_default())
    }

    /// Makes up `length` items, if the rest is a deploy-time list to pick them from.
    pub(in crate::eval) fn extend(
        &self,
        collection: &mut Collection<'t>,
        length: usize,
        site: Site<'t>,
    ) -> Result<'t, ()> {
        let (rest, missing) = (std::mem::take(&mut collection.rest), length.saturating_sub(collection.items.len()));
        let list = match rest.as_slice() {
            [] => return Ok(()),
            [only] if only.guards.is_empty() => only.value.clone(),
            _ => {
                let part = |segment: &Segment<'t>| {
                    let wrapped = Value::made(site, Kind::list(vec![segment.value.clone()], Source::Spliced));
                    let list = if segment.is_open { segment.value.clone() } else { wrapped };
                    Value::made(site, Kind::Part(segment.guards.clone(), list))
                };
                self.budget.make(site, 2 * rest.len())?;
                Value::made(site, Kind::list(rest.iter().map(part).collect(), Source::Concatenated))
            }
        };
        let item = |value| Segment { value, guards: Guards::default(), is_open: false };
        collection.items.extend(self.selections(&list, missing)?.into_iter().map(item));
        Ok(())
    }
}
