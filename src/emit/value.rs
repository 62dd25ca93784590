//! Writing a residual as plain CloudFormation, in the form that its place needs.

use std::sync::LazyLock;

use super::Emitter;
use super::joined::Joining;
use super::place::{FirstReader, Place, SAM_READS_FIRST, Slot};
use crate::aws::function::{Function, NO_VALUE};
use crate::eval::Branches;
use crate::residual::{Guard, Kind, Name, Value};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Result, run_all};
use crate::tree::node::{Node, Text};

pub(super) fn no_value() -> Node {
    // Shared, because every guarded item has one.
    static NODE: LazyLock<Node> = LazyLock::new(|| Function::Ref.node([Node::string(NO_VALUE)]));
    NODE.clone()
}

pub(super) fn if_node(condition: &Text, [then, otherwise]: [Node; 2]) -> Node {
    Function::If.node([Node::string(condition.clone()), then, otherwise])
}

pub(super) fn name_node(name: &Name) -> Node {
    let target = Node::string(name.target.clone());
    match &name.attribute {
        None => Function::Ref.node([target]),
        Some(attribute) => Function::GetAtt.node([target, Node::string(attribute.clone())]),
    }
}

/// Whether a key with this value is left out.
pub(super) fn is_left_out(value: &Value) -> bool {
    value.is_made() && matches!(value.kind(), Kind::NoValue)
}

impl<'t> Emitter<'_, 't> {
    #[inline]
    pub(super) fn emit(&self, value: &Value<'t>, place: Place) -> Result<'t, Node> {
        match (value.as_scalar(), &self.origins) {
            (Some(scalar), _) if !place.decides_every_if() => {
                Ok(self.written_for(value, self.copy_of(scalar, value.site)?))
            }
            (_, Some(origins)) => self.emit_traced(origins, value, place),
            (_, None) => self.form_for(value, place),
        }
    }

    pub(super) fn form_for(&self, value: &Value<'t>, place: Place) -> Result<'t, Node> {
        let site = value.site;
        if value.is_final() && !place.rewrites_plain_values() {
            return self.constant(value);
        }
        let _level = self.budget.enter(site)?;
        if matches!(place.slot, Slot::StackParameter) && self.evaluator.is_list(value)? {
            return self.emit_joined(value, &Joining::for_nested_stack());
        }
        if place.splits_imports()
            && let Some(list) = self.evaluator.unpacked(value)?
        {
            return self.emit(&list, place);
        }
        if matches!(place.slot, Slot::Condition) && place.decides_every_if() {
            return self.emit_condition(value, place);
        }
        self.emit_kind(value, place)
    }

    /// Writes something that is used only when `guards` are met, so that the lists in it need not test them again.
    pub(super) fn assuming<T>(&self, guards: &[Guard], write: impl FnOnce() -> T) -> T {
        if guards.is_empty() {
            return write();
        }
        let before = self.assumed.borrow().len();
        self.assumed.borrow_mut().extend_from_slice(guards);
        let written = write();
        self.assumed.borrow_mut().truncate(before);
        written
    }

    /// A final value, as it was written.
    #[inline]
    pub(super) fn constant(&self, value: &Value<'t>) -> Result<'t, Node> {
        self.budget.write(value.site, value.written_bytes())?;
        Ok(value.site.clone())
    }

    /// Shared, and charged at full size.
    #[inline]
    pub(super) fn copy_of(&self, node: &Node, site: Site<'t>) -> Result<'t, Node> {
        self.budget.write(site, node.extent().least_bytes)?;
        Ok(node.clone())
    }

    pub(super) fn emit_kind(&self, value: &Value<'t>, place: Place) -> Result<'t, Node> {
        let site = value.site;
        self.budget.write(site, 2)?;
        match value.kind() {
            Kind::Literal | Kind::Scalar(_) | Kind::Gap(_) => self.copy_of(value.as_scalar().unwrap_or(site), site),
            Kind::NoValue => self.copy_of(&no_value(), site),
            Kind::Name(name) if value.is_made() => {
                self.evaluator.check_is_made(name, site)?;
                self.copy_of(&name_node(name), site)
            }
            Kind::Instance(_) => self.emit(&self.evaluator.reduce(value)?, place),
            Kind::Name(_) => self.copy_of(site, site),
            Kind::List(_) => self.emit_list(value, place),
            Kind::Object(object) => self.emit_object(site, &object.fields, place),
            Kind::If(..) if place.decides_every_if() => {
                let demand = "a condition cannot hold a `Fn::If`, so this one must be decided during expansion";
                self.emit(&self.evaluator.decided_now(value, site, demand)?, place)
            }
            Kind::If(..) if place.reader == FirstReader::Sam && self.hides_data_from_sam(value)? => {
                self.emit(&self.evaluator.decided_now(value, site, SAM_READS_FIRST)?, place)
            }
            Kind::If(condition, branches) => self.emit_if(site, condition, |side| self.emit(&branches[side], place)),
            Kind::Text { .. } => self.emit_text(value, place),
            Kind::Call(function, arguments) => self.emit_call(value, function, arguments, place),
            Kind::Part(..) | Kind::Labelled(..) | Kind::EachItem => {
                Err(Fault::new(Code::WRONG_TYPE, site, "this has no value outside its list").into())
            }
        }
    }

    fn emit_object(&self, site: Site<'t>, fields: &[(Text, Value<'t>)], place: Place) -> Result<'t, Node> {
        let write = |(key, field): &(Text, Value<'t>)| {
            self.budget.write(site, key.len() + 3)?;
            match field.as_scalar() {
                // A scalar has one form in every field, so the schema is not asked. It is copied here and not by
                // `copy_of`, because passing each node back through a `Result` is measurably slower.
                Some(scalar) if !place.decides_every_if() => {
                    self.budget.write(field.site, scalar.extent().least_bytes)?;
                    self.fields.push((key.clone(), self.written_for(field, scalar.clone())));
                }
                _ if self.leaves_key_out(field, place)? => {}
                _ => self.fields.push((key.clone(), self.emit(field, place.field(key))?)),
            }
            Ok(())
        };
        Ok(self.fields.collect(fields.len(), || run_all(fields.iter().map(write)))?.into())
    }

    pub(super) fn emit_if(
        &self,
        site: Site<'t>,
        condition: &Text,
        branch: impl Fn(usize) -> Result<'t, Node>,
    ) -> Result<'t, Node> {
        let branch = |side| self.assuming(&[Guard { condition: condition.clone(), holds: side == 0 }], || branch(side));
        self.budget.write(site, condition.len() + 12)?;
        Ok(match self.evaluator.branches(site, condition, branch)? {
            Branches::Both(both) => if_node(condition, both),
            Branches::Only(only) => only,
        })
    }

    /// Whether a field with this value is left out of an object at `place`.
    #[inline]
    pub(super) fn leaves_key_out(&self, value: &Value<'t>, place: Place) -> Result<'t, bool> {
        if place.reader == FirstReader::Sam
            && matches!(value.kind(), Kind::If(..))
            && self.evaluator.may_be_omitted(value)?
            && self.hides_data_from_sam(value)?
        {
            return self.leaves_key_out(&self.evaluator.decided_now(value, value.site, SAM_READS_FIRST)?, place);
        }
        Ok(is_left_out(value))
    }

    /// Whether this is a `Fn::If` that we added, by reading a field of a choice, around something that SAM would merge.
    /// One around an optional list parameter hides nothing: SAM cannot see into the parameter either.
    pub(super) fn hides_data_from_sam(&self, branching: &Value<'t>) -> Result<'t, bool> {
        let is_optional_name = matches!(branching.kind(), Kind::If(_, [name, otherwise]) if matches!(name.kind(), Kind::Name(_)) && otherwise.is_omitted());
        Ok(Function::If.argument_in(branching.site).is_none()
            && !is_optional_name
            && (self.evaluator.is_list(branching)? || self.evaluator.is_object(branching)?))
    }
}
