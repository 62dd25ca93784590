//! Writing the `Conditions` section, and the conditions that we add to it.

use std::collections::{BTreeMap, BTreeSet};

use super::Emitter;
use super::early::Early;
use super::origin::or_from;
use super::place::Place;
use super::sections::WrittenEntry;
use crate::aws::function::Function;
use crate::eval::commitment::Commitment;
use crate::eval::known::generated::GeneratedCondition;
use crate::residual::{Guard, Kind, Value};
use crate::tree::code::Code;
use crate::tree::fault::{Class, Fault, Site};
use crate::tree::halt::{Result, gather};
use crate::tree::limits::MAX_OPERANDS;
use crate::tree::node::{Node, Text};

impl<'t> Emitter<'_, 't> {
    /// The name of a condition, which the output will have, that holds when all the guards of any one of `alternatives` are met.
    pub(super) fn condition_for(&self, alternatives: &[&[Guard]], site: Site<'t>) -> Result<'t, Text> {
        let name = self.evaluator.condition_for_any(alternatives, site)?;
        if self.evaluator.generated_condition(&name).is_some() {
            self.added_conditions.borrow_mut().insert(name.clone());
        }
        Ok(name)
    }

    /// An entry of `Conditions` that has our syntax, or an operand in one.
    pub(super) fn emit_condition(&self, value: &Value<'t>, place: Place) -> Result<'t, Node> {
        if let Some(name) = self.evaluator.condition_name(value) {
            self.evaluator.check_condition_exists(&name, value.site)?;
            return self.copy_of(&Function::Condition.node([Node::string(name)]), value.site);
        }
        match value.kind() {
            Kind::Call(Function::Contains, arguments) => {
                self.emit_contains(value.site, &arguments[0], &arguments[1], place)
            }
            Kind::Call(Function::Condition, arguments) if value.is_made() => self.emit(&arguments[0], place),
            Kind::Call(function, _) if function.is_condition() => self.emit_kind(value, place),
            Kind::Call(Function::Other(_), _) | Kind::If(..) | Kind::Object(_) => self.emit_kind(value, place),
            _ => {
                let demand = "a value that stands for a condition must be known during expansion";
                Ok(constant(self.evaluator.truth(value).map_err(|halt| halt.needed(value.site, demand))?))
            }
        }
    }

    /// The list must be known, and the value stays live.
    fn emit_contains(&self, site: Site<'t>, list: &Value<'t>, wanted: &Value<'t>, place: Place) -> Result<'t, Node> {
        let equals = |item: &Value<'t>| {
            if let Err(why) = self.evaluator.uncommitted(|| self.evaluator.scalar(item))
                && !why.has_only(Class::NotGiven)
            {
                return Err(why.needed(site, "the list of `Fn::Contains` must be known during expansion"));
            }
            self.emit(&Value::call(site, Function::Equals, [wanted.clone(), item.clone()]), place)
        };
        Ok(junction(&Function::Or, gather(self.evaluator.counted(list, site)?.iter().map(equals))?))
    }

    /// The generated conditions that the `written` nodes use, directly or through one another.
    fn used_conditions<'n>(&self, written: impl Iterator<Item = &'n Node>) -> Result<'t, BTreeMap<Text, Node>> {
        let mut waiting = self.added_conditions.take();
        // The evaluator makes some for values that may never be written, so those are looked for.
        if waiting.len() < self.evaluator.generated_condition_count() {
            written.for_each(|node| self.find_generated(node, &mut waiting));
        }
        let mut used = BTreeMap::new();
        while let Some(name) = waiting.pop_first() {
            let Some(condition) = self.evaluator.generated_condition(&name).filter(|_| !used.contains_key(&name))
            else {
                continue;
            };
            let node = match &*condition {
                GeneratedCondition::Any(alternatives) => {
                    let all = |guards: &Vec<Guard>| junction(&Function::And, guards.iter().map(guard_node).collect());
                    junction(&Function::Or, alternatives.iter().map(all).collect())
                }
                GeneratedCondition::Inner(frame, definition) => {
                    let written = self.emit(definition, Place::condition(true));
                    let checked = written.and_then(|node| {
                        self.check_early(&node, definition.site, Early::InnerCondition).map(|()| node)
                    });
                    checked.map_err(|halt| self.evaluator.arisen_in(*frame, halt))?
                }
                GeneratedCondition::HasValue(index) => {
                    let site = self.program.names.parameters[*index].node;
                    self.emit(&self.evaluator.generated_definition(&condition, site), Place::condition(true))?
                }
            };
            self.find_generated(&node, &mut waiting);
            used.insert(name.clone(), self.constant_if_held(&name, node));
        }
        Ok(used)
    }

    fn find_generated(&self, node: &Node, found: &mut BTreeSet<Text>) {
        found.extend(node.as_str().filter(|name| self.evaluator.generated_condition(name).is_some()).map(Text::from));
        node.children().for_each(|(_, child)| self.find_generated(child, found));
    }

    /// A condition that has switched off a fault must keep its value.
    fn constant_if_held(&self, name: &Text, node: Node) -> Node {
        let is_held = |holds: &bool| self.evaluator.is_committed_to(&Commitment::Constant(name.clone(), *holds));
        [true, false].into_iter().find(is_held).map_or(node, constant)
    }

    /// The entries of `Conditions`, given what is `written` in the other sections.
    pub(super) fn with_added_conditions(
        &self,
        conditions: Vec<WrittenEntry<'t>>,
        written: &[Option<&Node>],
    ) -> Result<'t, Vec<(Text, Node)>> {
        let added =
            self.used_conditions(written.iter().flatten().copied().chain(conditions.iter().map(|entry| &entry.node)))?;
        let condition = |WrittenEntry { id, node, site, .. }| {
            if added.contains_key(&id) {
                return Err(Fault::new(Code::ID_CLASH, site, "the macro needs this name for a condition that it adds")
                    .on_key()
                    .remedy("rename it")
                    .into());
            }
            let node = self.constant_if_held(&id, node);
            Ok((id, or_from(site, node)))
        };
        let written = gather(conditions.into_iter().map(condition))?;
        Ok(written.into_iter().chain(added).collect())
    }
}

fn guard_node(guard: &Guard) -> Node {
    let named = Function::Condition.node([Node::string(guard.condition.clone())]);
    if guard.holds { named } else { Function::Not.node([named]) }
}

fn constant(holds: bool) -> Node {
    Function::Equals.node([Node::string("true"), Node::string(if holds { "true" } else { "false" })])
}

/// `Fn::And` or `Fn::Or` of any number of operands. CloudFormation takes 2 to 10.
pub(super) fn junction(function: &Function, mut operands: Vec<Node>) -> Node {
    while operands.len() > MAX_OPERANDS {
        operands = operands.chunks(MAX_OPERANDS).map(|chunk| junction(function, chunk.to_vec())).collect();
    }
    match operands.len() {
        0 => constant(*function == Function::And),
        1 => operands.remove(0),
        _ => function.node(operands),
    }
}
