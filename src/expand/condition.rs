//! Deciding conditions, and what a false one switches off.

use super::eval::Scope;
use super::expander::{Commitment, Expander};
use crate::diagnostic::Shown;
use crate::fault::{Class, Fault, Result, Site, gather};
use crate::limits::MAX_LOGICAL_ID;
use crate::logical_id;
use crate::node::{Node, Text};
use crate::residual::{Function, Guard, Kind, List, Source, Value, opener};
use crate::syntax::{Choice, Entry, Meaning, Section};

/// What is left of the two branches of a `Fn::If`.
pub(super) enum Branches<T> {
    Both([T; 2]),
    /// The other had a fault, and is switched off.
    Only(T),
}

impl<'t> Expander<'t> {
    pub(super) fn branch(&self, site: Site<'t>, choice: &Choice<'t>, scope: &Scope<'t>) -> Result<'t, Value<'t>> {
        let Choice { test, branches, is_decided } = choice;
        let tested = self.eval(test, scope)?;
        let holds = match self.condition_name(&tested) {
            Some(name) if *is_decided => {
                let demand = "this `Fn::If` chooses among a collection, merged objects or dependencies, so it must be decided during expansion";
                self.holds(&name, test.site()).map_err(|fault| fault.needed(site, demand))?
            }
            Some(name) => {
                if test.is_ours() || name.len() > MAX_LOGICAL_ID {
                    self.check_condition_exists(&name, test.site())?;
                }
                return self.live_branch(site, &name, |side| self.eval(&branches[side], scope));
            }
            None => {
                let demand = "a condition that is written in place must be known during expansion";
                let remedy = "declare it in `Conditions` and give its name, which leaves it to deployment";
                self.truth(&tested).map_err(|fault| fault.needed_or(test.site(), demand, remedy))?
            }
        };
        Ok(self.chosen(self.eval(&branches[usize::from(!holds)], scope)?))
    }

    /// An empty list that we chose is an empty result, which adds no row to a list of lists.
    fn chosen(&self, branch: Value<'t>) -> Value<'t> {
        match branch.kind() {
            Kind::List(list) if list.items.is_empty() => Value::generated(branch.site, Vec::new()),
            _ => branch,
        }
    }

    /// A `Fn::If` that stays for CloudFormation. `side` is 0 for the first branch.
    pub(super) fn live_branch(
        &self,
        site: Site<'t>,
        condition: &Text,
        branch: impl FnMut(usize) -> Result<'t, Value<'t>>,
    ) -> Result<'t, Value<'t>> {
        self.budget.make(site, 1)?;
        Ok(match self.branches(site, condition, branch)? {
            Branches::Both(both) => Value::made(site, Kind::If(condition.clone(), both)),
            Branches::Only(branch) => self.chosen(branch),
        })
    }

    pub(super) fn branches<T>(
        &self,
        site: Site<'t>,
        condition: &Text,
        mut branch: impl FnMut(usize) -> Result<'t, T>,
    ) -> Result<'t, Branches<T>> {
        let survivor = |side: usize| match branch(side) {
            Ok(value) => Ok(Some(value)),
            Err(fault) => {
                self.excuse(fault, &[Guard { condition: condition.clone(), holds: side == 0 }], site).map(|()| None)
            }
        };
        let mut survivors = gather([0, 1].into_iter().map(survivor))?.into_iter().flatten();
        match (survivors.next(), survivors.next()) {
            (Some(then), Some(otherwise)) => Ok(Branches::Both([then, otherwise])),
            (only, _) => only.map(Branches::Only).ok_or_else(|| Fault::invalid(site, "both branches are switched off")),
        }
    }

    /// Forgives the faults of value in something that exists only under `guards`, if one is known not to be met.
    /// That condition is then written as a constant, so that the incomplete thing can never be created.
    pub(super) fn excuse(&self, mut fault: Fault<'t>, guards: &[Guard], site: Site<'t>) -> Result<'t, ()> {
        if !fault.has(Class::Value) {
            return Err(fault);
        }
        let mut undecided = Fault::default();
        for guard in guards {
            match self.uncommitted(|| self.holds(&guard.condition, site)) {
                Ok(holds) if holds != guard.holds => {
                    self.commit(Commitment::Constant(guard.condition.clone(), self.holds(&guard.condition, site)?));
                    return fault.without(Class::Value);
                }
                Err(why) if !why.is(Class::DeployTime) => undecided.add(why),
                _ => {}
            }
        }
        // An outer condition may still switch all of this off.
        fault.add(undecided.reclassify(|class| class == Class::NotGiven, Class::Value));
        Err(fault)
    }

    /// Whether every guard is met. One that is known not to be spares the others from being known.
    pub(super) fn are_met(&self, guards: &[Guard], site: Site<'t>) -> Result<'t, bool> {
        let is_met = |guard: &Guard| Ok(self.holds(&guard.condition, site)? == guard.holds);
        self.find_outcome(guards, false, is_met).map(|is_missed| !is_missed)
    }

    /// Whether `test` gives `wanted` for any operand. Deploy-time operands matter only if no other does.
    fn find_outcome<T>(&self, operands: &[T], wanted: bool, test: impl Fn(&T) -> Result<'t, bool>) -> Result<'t, bool> {
        let mut unknown = None;
        for operand in operands {
            match self.attempt_or_why(|| test(operand))? {
                Ok(outcome) if outcome == wanted => return Ok(true),
                Ok(_) => {}
                Err(why) => unknown = unknown.or(Some(why)),
            }
        }
        unknown.map_or(Ok(false), Err)
    }

    /// The condition that `value` names. The texts `true` and `false` are booleans, unless a condition is so called.
    pub(super) fn condition_name(&self, value: &Value<'t>) -> Option<Text> {
        let node = value.as_scalar()?;
        let name = node.as_str()?;
        let is_boolean =
            matches!(name, "true" | "false") && self.program.names.get(Section::Conditions, name).is_none();
        (!is_boolean).then(|| node.clone().into_text())
    }

    pub(super) fn truth(&self, value: &Value<'t>) -> Result<'t, bool> {
        let site = value.site;
        let _level = self.budget.enter(site)?;
        if let Some(name) = self.condition_name(value) {
            return self.holds(&name, site);
        }
        match (value.kind(), value.as_scalar().and_then(Node::text)) {
            (_, Some(text @ ("true" | "false"))) => Ok(text == "true"),
            (Kind::Call(function, operands), _) if function.is_condition() => self.apply(site, function, operands),
            (Kind::Object(object), _) if object.fields.len() == 1 && object.fields[0].0 == "Condition" => {
                self.truth(&object.fields[0].1)
            }
            _ => match self.step(value)? {
                Some(next) => self.truth(&next),
                None => Err(Fault::invalid(site, format!("a condition is needed here, and this is {}", value.noun()))),
            },
        }
    }

    fn apply(&self, site: Site<'t>, function: &Function, operands: &[Value<'t>]) -> Result<'t, bool> {
        match (function, operands) {
            (Function::Equals, [one, other]) => self.are_equal(one, other),
            (Function::Not, [operand]) => self.truth(operand).map(|holds| !holds),
            (Function::Or, _) => self.find_outcome(operands, true, |operand| self.truth(operand)),
            (Function::Contains, [list, wanted]) => self.contains(site, list, wanted),
            _ => self.find_outcome(operands, false, |operand| self.truth(operand)).map(|has_false| !has_false),
        }
    }

    fn contains(&self, site: Site<'t>, list: &Value<'t>, wanted: &Value<'t>) -> Result<'t, bool> {
        let (list, wanted) =
            (self.attempt(|| self.reduce(list))?.unwrap_or_else(|| list.clone()), self.reduce(wanted)?);
        // The usual filter is a list of literals, tested for each of many items, so it is worth being cheap.
        if let Kind::List(List { items, is_flat: true, source: Source::Spliced | Source::Generated }) = list.kind()
            && wanted.as_scalar().is_some()
        {
            let wanted = self.text(&wanted)?;
            self.budget.work(site, items.len() * (1 + wanted.len() / 64) / 4)?;
            let mut texts = items.iter().map(|item| item.as_scalar().and_then(Node::text));
            match texts.find(|text| text.is_none_or(|text| text == wanted || text.len() > 64 || text.contains('{'))) {
                None => return Ok(false),
                Some(Some(text)) if text == wanted => return Ok(true),
                Some(_) => {}
            }
        }
        self.find_outcome(&self.counted(&list, site)?, true, |item| self.are_equal(item, &wanted))
    }

    fn are_equal(&self, one: &Value<'t>, other: &Value<'t>) -> Result<'t, bool> {
        let _level = self.budget.enter(one.site)?;
        // An optional field is tested by comparing it with `AWS::NoValue`.
        match (one.kind(), other.kind()) {
            (Kind::NoValue, _) => return self.is_no_value(other),
            (_, Kind::NoValue) => return self.is_no_value(one),
            _ => {}
        }
        let sites = (one.site, other.site);
        let (one, other) = (self.reduce(one)?, self.reduce(other)?);
        match (one.kind(), other.kind()) {
            (Kind::List(_), Kind::List(_)) => {
                let (ones, others) = (self.items(&one)?, self.items(&other)?);
                let pairs: Vec<_> = ones.iter().zip(&others).collect();
                Ok(ones.len() == others.len()
                    && !self.find_outcome(&pairs, false, |(one, other)| self.are_equal(one, other))?)
            }
            (Kind::NoValue, _) | (_, Kind::NoValue) => self.are_equal(&one, &other),
            _ => {
                let text = |value: &Value<'t>, site| self.text(value).map_err(|fault| fault.moved(value.site, site));
                Ok(text(&one, sites.0)? == text(&other, sites.1)?)
            }
        }
    }

    fn is_no_value(&self, value: &Value<'t>) -> Result<'t, bool> {
        if matches!(value.kind(), Kind::Name(name) if name.is_resource()) || value.kind().may_be_import() {
            return Ok(false);
        }
        let reduced = self.reduce(value)?;
        if reduced.as_scalar().and_then(Node::text) == Some("") {
            let cause = "only CloudFormation can say whether empty text equals `AWS::NoValue`";
            return Err(Fault::deploy_time(value.site, cause).remedy("compare with \"\" instead"));
        }
        Ok(matches!(reduced.kind(), Kind::NoValue))
    }

    /// The value of the condition with this logical ID.
    pub(super) fn holds(&self, name: &Text, site: Site<'t>) -> Result<'t, bool> {
        let _level = self.budget.enter(site)?;
        self.budget.scan(site, 4 * name.len())?;
        let memo = self.truths.borrow_mut().entry(name.clone()).or_default().clone();
        self.remember(&memo, name, site, || {
            self.budget.make(site, 3)?;
            let truth = self.truth(&self.definition(name, site)?);
            truth.map_err(|fault| fault.in_condition(name))
        })
    }

    fn definition(&self, name: &Text, site: Site<'t>) -> Result<'t, Value<'t>> {
        if let Some(Meaning::Entry(index)) = self.program.names.get(Section::Conditions, name) {
            return match &self.program.entries(Section::Conditions)[index].1 {
                Entry::Condition(expr) | Entry::Other(expr) => self.eval(expr, &[]),
                _ => Err(Fault::deploy_time(site, "a `Fn::ForEach` is expanded later")),
            };
        }
        match self.member_with_id(Section::Conditions, name, site, |_| true)? {
            Ok((family, plan, index)) => self.member_condition(family, &plan.members[index]),
            Err(cycle) => Err(cycle.unwrap_or_else(|| self.no_such_condition(name, site))),
        }
    }

    fn no_such_condition(&self, name: &str, site: Site<'t>) -> Fault<'t> {
        let entries = self.program.entries(Section::Conditions);
        if let Some(function) = entries.iter().find_map(|(key, _)| opener(key)) {
            return Fault::deploy_time(
                site,
                format!("the condition `{}` may come from a `{function}`, unseen", Shown(name)),
            );
        }
        let missing = Fault::invalid(site, format!("there is no condition `{}`", Shown(name)));
        self.with_choices(missing, site, (name, "conditions"), self.program.names.names(Section::Conditions))
    }

    pub(super) fn check_condition_exists(&self, name: &Text, site: Site<'t>) -> Result<'t, ()> {
        self.budget.scan(site, 4 * name.len())?;
        let is_written = matches!(self.program.names.get(Section::Conditions, name), Some(Meaning::Entry(_)));
        // A family that is still being planned may well have it, and nothing needs its value yet.
        if is_written || !matches!(self.member_with_id(Section::Conditions, name, site, |_| true)?, Err(None)) {
            return Ok(());
        }
        self.no_such_condition(name, site).without(Class::DeployTime)
    }

    /// The name of a condition that holds when all the guards of any one of `alternatives` are met.
    pub(super) fn condition_for(&self, alternatives: &[&[Guard]], site: Site<'t>) -> Result<'t, Text> {
        let sorted = |guards: &&[Guard]| guards.iter().cloned().collect::<std::collections::BTreeSet<_>>();
        let alternatives: std::collections::BTreeSet<Vec<_>> =
            alternatives.iter().map(sorted).map(Vec::from_iter).collect();
        let (mut words, mut operands) = (Vec::new(), Vec::new());
        for guards in &alternatives {
            self.budget.make(site, 2 * guards.len())?;
            if let ([Guard { condition, holds: true }], 1) = (guards.as_slice(), alternatives.len()) {
                return Ok(condition.clone());
            }
            let word = |guard: &Guard| format!("{}{}", if guard.holds { "" } else { "not " }, guard.condition);
            words.push(guards.iter().map(word).collect::<Vec<_>>().join(" and "));
            operands.push(junction(&Function::And, guards.iter().map(guard_node).collect()));
        }
        // The spaces make the name end in a hash, so it cannot be mistaken for another combination's.
        let name = logical_id::of_member("", &words.join(" or "));
        self.added_conditions.borrow_mut().entry(name.clone()).or_insert_with(|| junction(&Function::Or, operands));
        Ok(name)
    }
}

fn guard_node(guard: &Guard) -> Node {
    let named = Function::Condition.node([Node::String(guard.condition.clone())]);
    if guard.holds { named } else { Function::Not.node([named]) }
}

pub(super) fn constant(holds: bool) -> Node {
    Function::Equals.node([Node::string("true"), Node::string(if holds { "true" } else { "false" })])
}

/// `Fn::And` or `Fn::Or` of any number of operands. CloudFormation takes 2 to 10.
pub(super) fn junction(function: &Function, mut operands: Vec<Node>) -> Node {
    const MOST_OPERANDS: usize = 10;
    while operands.len() > MOST_OPERANDS {
        operands = operands.chunks(MOST_OPERANDS).map(|chunk| junction(function, chunk.to_vec())).collect();
    }
    match operands.len() {
        0 => constant(*function == Function::And),
        1 => operands.remove(0),
        _ => function.node(operands),
    }
}
