//! The conditions of a module. One that literal arguments decide becomes a boolean, and leaves no trace. Any other
//! becomes a generated condition, so it stays live and fixes nothing.

use crate::aws::function::Function;
use crate::aws::resource_type::is_serverless;
use crate::aws::schema;
use crate::eval::Evaluator;
use crate::eval::known::generated::GeneratedCondition;
use crate::residual::{FrameId, Guards, Kind, Role, Source, Value};
use crate::syntax::{Meaning, Section};
use crate::tree::code::Code;
use crate::tree::fault::Fault;
use crate::tree::fault::{Class, Site};
use crate::tree::halt::{Halt, Result, gather};
use crate::tree::node::{Node, Text};
use crate::tree::walk::contains;

fn as_boolean(value: &Value) -> Option<bool> {
    value.as_scalar().filter(|scalar| scalar.is_boolean()).map(|scalar| matches!(scalar, Node::True(_)))
}

fn is_blank(value: &Value) -> bool {
    value.as_scalar().and_then(Node::text) == Some("")
}

/// The empty text, and the other operand, if `condition` compares something with that.
fn compared_with_blank<'v, 't>(condition: &'v Value<'t>) -> Option<(&'v Value<'t>, &'v Value<'t>)> {
    let Kind::Call(Function::Equals, operands) = condition.kind() else { return None };
    operands.iter().position(is_blank).map(|blank| (&operands[blank], &operands[1 - blank]))
}

fn not<'t>(site: Site<'t>, operand: Value<'t>) -> Value<'t> {
    match (as_boolean(&operand), operand.kind()) {
        (Some(truth), _) => Value::boolean(site, !truth),
        (_, Kind::Call(Function::Not, twice)) => twice[0].clone(),
        _ => Value::call(site, Function::Not, [operand]),
    }
}

/// `Fn::And` or `Fn::Or`, without the operands that are decided.
fn joined<'t>(site: Site<'t>, function: Function, mut operands: Vec<Value<'t>>) -> Value<'t> {
    let decisive = function == Function::Or;
    operands.retain(|operand| as_boolean(operand) != Some(!decisive));
    match operands.len() {
        _ if operands.iter().any(|operand| as_boolean(operand).is_some()) => Value::boolean(site, decisive),
        0 => Value::boolean(site, !decisive),
        1 => operands.remove(0),
        _ => Value::call(site, function, operands),
    }
}

impl<'t> Evaluator<'t> {
    /// `value`, which stands for a condition in `frame`. A name becomes a boolean, or the name that the output has for it.
    pub(in crate::eval) fn as_inner_condition(
        &self,
        frame: FrameId,
        value: Value<'t>,
        site: Site<'t>,
    ) -> Result<'t, Value<'t>> {
        let _level = self.budget.enter(site)?;
        if let Some(name) = value.as_scalar().and_then(Node::as_str) {
            let is_declared = self.program_in(frame).names.get(Section::Conditions, name).is_some();
            return match name {
                "true" | "false" if !is_declared => Ok(Value::boolean(site, name == "true")),
                // An inner expression has looked it up already.
                _ if value.is_name_in_output() => Ok(value),
                _ => self.inner_condition(frame, &name.into(), site),
            };
        }
        let next = match value.kind() {
            Kind::Call(function, _) if function.is_condition() => None,
            Kind::Object(object) if object.fields.len() == 1 => {
                let Some(name) = object.get(Function::Condition.name()) else { return Ok(value) };
                return match self.frame_that_wrote(frame, value.site)? {
                    FrameId::OUTERMOST => Ok(name.as_name_in_output()),
                    writer => self.as_inner_condition(writer, name.clone(), site),
                };
            }
            _ => self
                .step(&value)
                .map_err(|halt| halt.needed(site, "which condition this is must be known during expansion"))?,
        };
        next.map_or(Ok(value), |next| self.as_inner_condition(frame, next, site))
    }

    /// A record may carry `{Condition: Name}` into a module as plain data, and it still means the caller's condition.
    fn frame_that_wrote(&self, user: FrameId, written: Site<'t>) -> Result<'t, FrameId> {
        let is_written = |node: &Node| self.budget.work(written, 1).is_err() || node.id() == written.id();
        // A module comes after the one that it is written in.
        let module = self.program.modules.iter().rposition(|module| contains(module.node, &is_written));
        self.budget.work(written, 1)?;
        let writer =
            self.outwards(user).find(|frame| frame.instance.as_ref().map(|instance| instance.module) == module);
        let foreign = || {
            Fault::new(Code::NO_SUCH_CONDITION, written, "this names a condition of another module")
                .remedy("pass on its boolean")
        };
        Ok(writer.ok_or_else(foreign)?.id)
    }

    fn inner_condition(&self, id: FrameId, name: &Text, site: Site<'t>) -> Result<'t, Value<'t>> {
        let frame = self.frame(id);
        let memo = frame
            .instance
            .as_ref()
            .ok_or(Halt::Reported)?
            .conditions
            .borrow_mut()
            .entry(name.clone())
            .or_default()
            .clone();
        let compute = || {
            self.budget.make(site, 4)?;
            let definition = self.simplified(&self.written_condition(id, name, site)?)?;
            if definition.as_scalar().is_some() {
                return Ok(definition.as_name_in_output());
            }
            // Two instances may have one logical ID, and never one family and key.
            let words = self.outwards(id).fold(format!("{name:?}"), |inner, frame| match &frame.instance {
                Some(instance) if self.family(instance.family).is_one_instance() => {
                    format!("{} {inner}", instance.member.id)
                }
                Some(instance) => format!("{} {:?} {inner}", self.family(instance.family).name, instance.member.key),
                None => inner,
            });
            let generated = self.generate(&words, GeneratedCondition::Inner(id, definition), site)?;
            Ok(Value::string(site, generated).as_name_in_output())
        };
        self.remember(&memo, name, site, || compute().map_err(|halt| self.arisen_in(id, halt)))
    }

    /// `condition`, with all that needs no input decided, and no `Fn::If` left in it.
    fn simplified(&self, condition: &Value<'t>) -> Result<'t, Value<'t>> {
        let site = condition.site;
        let _level = self.budget.enter(site)?;
        let Kind::Call(function, operands) = condition.kind() else { return Ok(condition.clone()) };
        self.budget.make(site, 1 + operands.len())?;
        match (function, operands.as_slice()) {
            (Function::Condition, [name]) => return self.simplified(name),
            (Function::Not, [operand]) => return Ok(not(site, self.simplified(operand)?)),
            (Function::And | Function::Or, _) => {
                return Ok(joined(
                    site,
                    function.clone(),
                    gather(operands.iter().map(|operand| self.simplified(operand)))?,
                ));
            }
            _ => {}
        }
        if let Some((blank, tested)) = compared_with_blank(condition) {
            if self.is_never_blank(tested)? {
                return Ok(Value::boolean(site, false));
            }
            // Items that are joined with nothing are blank if each is, and so their conditions need not be combined.
            if let Kind::Call(Function::Join, arguments) = tested.kind()
                && let (true, Kind::List(list)) = (is_blank(&arguments[0]), arguments[1].kind())
                && list.items.len() > 1
            {
                let alone = |item: &Value<'t>| {
                    let list = Value::made(site, Kind::list(vec![item.clone()], list.source));
                    let text = Value::call(site, Function::Join, [blank.clone(), list]);
                    self.simplified(&Value::call(site, Function::Equals, [text, blank.clone()]))
                };
                return Ok(joined(site, Function::And, gather(list.items.iter().map(alone))?));
            }
        }
        // CloudFormation takes no `Fn::If` here, so a comparison with one becomes one for each branch.
        let mut chosen_by = None;
        if let Some(then) = self.assuming(condition, &mut chosen_by, true)? {
            let otherwise = self.assuming(condition, &mut chosen_by, false)?.ok_or(Halt::Reported)?;
            let (then, otherwise) = (self.simplified(&then)?, self.simplified(&otherwise)?);
            if as_boolean(&then).is_some() && as_boolean(&then) == as_boolean(&otherwise) {
                return Ok(then);
            }
            let test = Value::string(site, chosen_by.unwrap_or_default());
            let ways =
                [[test.clone(), then], [not(site, test), otherwise]].map(|way| joined(site, Function::And, way.into()));
            return Ok(joined(site, Function::Or, ways.into()));
        }
        Ok(self.truth_without_inputs(condition)?.map_or_else(|| condition.clone(), |truth| Value::boolean(site, truth)))
    }

    /// `value` with each `Fn::If` on one condition decided, if it has any. That is the first one that is met.
    fn assuming(&self, value: &Value<'t>, chosen_by: &mut Option<Text>, holds: bool) -> Result<'t, Option<Value<'t>>> {
        let _level = self.budget.enter(value.site)?;
        let mut all = |values: &mut dyn Iterator<Item = &Value<'t>>| -> Result<'t, Option<Vec<Value<'t>>>> {
            let (mut changed, mut has_changed) = (Vec::new(), false);
            for value in values {
                self.budget.make(value.site, 1)?;
                let decided = self.assuming(value, chosen_by, holds)?;
                has_changed |= decided.is_some();
                changed.push(decided.unwrap_or_else(|| value.clone()));
            }
            Ok(has_changed.then_some(changed))
        };
        let named = |names: &[(Text, Value)], values: Vec<Value<'t>>| {
            names.iter().map(|(name, _)| name.clone()).zip(values).collect()
        };
        let kind = match value.kind() {
            Kind::If(condition, branches) => {
                if chosen_by.get_or_insert_with(|| condition.clone()) != condition {
                    return Ok(None);
                }
                let branch = &branches[usize::from(!holds)];
                return Ok(Some(self.assuming(branch, chosen_by, holds)?.unwrap_or_else(|| branch.clone())));
            }
            Kind::Call(function, arguments) => {
                all(&mut arguments.iter())?.map(|arguments| Kind::Call(function.clone(), arguments))
            }
            Kind::Part(guards, part) if !guards.is_empty() && !guards.are_never_met() => {
                if *chosen_by.get_or_insert_with(|| guards[0].condition.clone()) != guards[0].condition {
                    return Ok(None);
                }
                let item = if guards[0].holds == holds { part.clone() } else { Value::made(value.site, Kind::NoValue) };
                Some(Kind::Part(Guards::default().and(&guards[1..]), item))
            }
            Kind::Part(guards, part) => {
                all(&mut [part].into_iter())?.map(|mut part| Kind::Part(guards.clone(), part.remove(0)))
            }
            Kind::Text { pieces, spare } => all(&mut pieces.iter().map(|(_, piece)| piece))?
                .map(|values| Kind::Text { pieces: named(pieces, values), spare: spare.clone() }),
            Kind::Object(object) => {
                return Ok(all(&mut object.fields.iter().map(|(_, field)| field))?
                    .map(|values| Value::object(value.site, named(&object.fields, values))));
            }
            Kind::List(list) => {
                let Some(items) = all(&mut list.items.iter())? else { return Ok(None) };
                let item = |(new, old): (Value<'t>, &Value<'t>)| match old.kind() {
                    Kind::If(..) => self.part(new, &Guards::default()),
                    _ => Ok(new),
                };
                Some(Kind::list(gather(items.into_iter().zip(&list.items).map(item))?, list.source))
            }
            _ => None,
        };
        Ok(kind.map(|kind| Value::made(value.site, kind)))
    }

    fn truth_without_inputs(&self, condition: &Value<'t>) -> Result<'t, Option<bool>> {
        let outer = self.commitments.take();
        let truth = self.reading(|| self.truth(condition));
        let has_read_inputs = !self.commitments.replace(outer).is_empty();
        match truth {
            Ok((truth, _)) if !has_read_inputs => Ok(Some(truth)),
            Err(halt) if halt.has(Class::Limit) || halt.is_blocked() => Err(halt),
            _ => Ok(None),
        }
    }

    /// Whether `value` is a deploy-time text that cannot be empty, or a list that is seen to hold one.
    pub(in crate::eval) fn is_never_blank(&self, value: &Value<'t>) -> Result<'t, bool> {
        let _level = self.budget.enter(value.site)?;
        let any = |values: &[Value<'t>]| {
            values.iter().try_fold(false, |so_far, inner| Ok(so_far || self.is_never_blank(inner)?))
        };
        match value.kind() {
            Kind::Name(name) => match &name.attribute {
                // The schema has no attributes for SAM's types, which pass on those of what they become.
                Some(attribute) if matches!(name.role, Role::Found { is_generated: true, .. }) => {
                    Ok(attribute == "Arn")
                }
                Some(attribute) => self.has_type(value, |found| {
                    schema::is_arn_attribute(found, attribute) || (is_serverless(found) && attribute == "Arn")
                }),
                None if name.role == Role::Resource => {
                    let is_written =
                        matches!(self.program.names.get(Section::Resources, &name.target), Some(Meaning::Entry(_)));
                    Ok(is_written || self.has_type(value, |_| true)?)
                }
                None => Ok(name.is_resource()),
            },
            Kind::Call(Function::ImportValue, _) => Ok(true),
            Kind::Call(Function::Join | Function::Split | Function::Unpack, arguments) => any(&arguments[1..]),
            Kind::Call(Function::Select, _) => any(self.peek(|| self.picked(value))?.flatten().as_slice()),
            Kind::List(list) if !matches!(list.source, Source::Taken(_)) => any(&list.items),
            Kind::Part(guards, part) => Ok(guards.is_empty() && self.is_never_blank(part)?),
            _ => any(&Vec::from_iter(self.pieces(value)?.into_iter().flatten().map(|(_, piece)| piece))),
        }
    }
}
