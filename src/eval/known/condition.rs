//! Deciding conditions.

use crate::aws::function::{Function, opener};
use crate::eval::Evaluator;
use crate::eval::family::by_id::SearchResult;
use crate::residual::{FrameId, Located};
use crate::residual::{Guard, Kind, List, Source, Value};
use crate::syntax::{Entry, Meaning, Section};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result, Unknown};
use crate::tree::limits::MAX_LISTED_CHOICES;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

impl<'t> Evaluator<'t> {
    /// Whether every guard is met. One that is known not to be spares the others from being known.
    pub(crate) fn are_met(&self, guards: &[Guard], site: Site<'t>) -> Result<'t, bool> {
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
    pub(crate) fn condition_name(&self, value: &Value<'t>) -> Option<Text> {
        let node = value.as_scalar()?;
        let name = node.as_str()?;
        let is_boolean =
            matches!(name, "true" | "false") && self.program.names.get(Section::Conditions, name).is_none();
        (!is_boolean).then(|| node.clone().into_text())
    }

    pub(crate) fn truth(&self, value: &Value<'t>) -> Result<'t, bool> {
        let site = value.site;
        let _level = self.budget.enter(site)?;
        if let Some(name) = self.condition_name(value) {
            return self.holds(&name, site);
        }
        match (value.kind(), value.as_scalar().and_then(Node::text)) {
            (_, Some(text @ ("true" | "false"))) => Ok(text == "true"),
            (Kind::Call(function, operands), _) if function.is_condition() => match (function, operands.as_slice()) {
                (Function::Equals, [one, other]) => self.are_equal(one, other),
                (Function::Contains, [list, wanted]) => self.contains(site, list, wanted),
                (Function::Condition, [name]) => self.truth(name),
                (Function::Not, [operand]) => self.truth(operand).map(|holds| !holds),
                (Function::Or, _) => self.find_outcome(operands, true, |operand| self.truth(operand)),
                (Function::And, _) => {
                    self.find_outcome(operands, false, |operand| self.truth(operand)).map(|has_false| !has_false)
                }
                _ => Err(Unknown::new(site, format!("`{}` is known only at deployment", function.name())).into()),
            },
            (Kind::Object(object), _)
                if object.fields.len() == 1 && object.fields[0].0 == Function::Condition.name() =>
            {
                self.truth(&object.fields[0].1)
            }
            _ => match self.step(value)? {
                Some(next) => self.truth(&next),
                None => Err(Fault::new(
                    Code::WRONG_TYPE,
                    site,
                    format!("a condition is needed here, and this is {}", value.noun()),
                )
                .into()),
            },
        }
    }

    fn contains(&self, site: Site<'t>, list: &Value<'t>, wanted: &Value<'t>) -> Result<'t, bool> {
        let (list, wanted) =
            (self.attempt(|| self.reduce(list))?.unwrap_or_else(|| list.clone()), self.reduce(wanted)?);
        // The usual filter is a list of literals, tested for each of many items, so it is worth being cheap.
        if let Kind::List(List { items, is_flat: true, source: Source::Spliced | Source::Generated }) = list.kind()
            && wanted.as_scalar().is_some()
        {
            if self.is_tracing() && wanted.made_from().is_some() {
                items.iter().take(MAX_LISTED_CHOICES).for_each(|item| self.note_compared(item, &wanted));
            }
            items.first().into_iter().for_each(|item| self.note_compared(item, &wanted));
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
                self.note_compared(&one, &other);
                let text = |value: &Value<'t>, site| self.text(value).map_err(|halt| halt.moved(value.site, site));
                Ok(text(&one, sites.0)? == text(&other, sites.1)?)
            }
        }
    }

    fn is_no_value(&self, value: &Value<'t>) -> Result<'t, bool> {
        if matches!(value.kind(), Kind::Name(name) if name.is_resource())
            || value.kind().may_be_import()
            || matches!(value.kind(), Kind::Instance(_))
        {
            return Ok(false);
        }
        let reduced = self.reduce(value)?;
        if reduced.as_scalar().and_then(Node::text) == Some("") {
            let cause = "only CloudFormation can say whether empty text equals `AWS::NoValue`";
            return Err(Unknown::new(value.site, cause).remedy("compare with \"\" instead").into());
        }
        Ok(matches!(reduced.kind(), Kind::NoValue))
    }

    /// The value of the condition with this logical ID.
    pub(crate) fn holds(&self, name: &Text, site: Site<'t>) -> Result<'t, bool> {
        if *name == Guard::NEVER.condition {
            return Ok(false);
        }
        let _level = self.budget.enter(site)?;
        self.budget.scan(site, 4 * name.len())?;
        let memo = self.memos.truths.borrow_mut().entry(name.clone()).or_default().clone();
        self.remember(&memo, name, site, || {
            self.budget.make(site, 3)?;
            let truth = self.truth(&self.definition(name, site)?);
            // Nobody would recognise the name of a generated condition.
            truth.map_err(|halt| if self.generated_condition(name).is_some() { halt } else { halt.in_condition(name) })
        })
    }

    fn definition(&self, name: &Text, site: Site<'t>) -> Result<'t, Value<'t>> {
        match self.generated_condition(name).filter(|_| self.program.names.get(Section::Conditions, name).is_none()) {
            Some(generated) => Ok(self.generated_definition(&generated, site)),
            None => self.written_condition(FrameId::OUTERMOST, name, site),
        }
    }

    /// The condition that `frame` has under this logical ID.
    pub(in crate::eval) fn written_condition(
        &self,
        frame: FrameId,
        name: &Text,
        site: Site<'t>,
    ) -> Result<'t, Value<'t>> {
        let program = self.program_in(frame);
        if let Some(Meaning::Entry(index)) = program.names.get(Section::Conditions, name) {
            return match &program.entries(Section::Conditions)[index].1 {
                Entry::Condition(expr) | Entry::Other(expr) => self.eval(expr, &self.frame(frame).scope),
                _ => Err(Unknown::new(site, "a `Fn::ForEach` is expanded later").into()),
            };
        }
        match self.search(frame, Section::Conditions, name, site, &|_| true)? {
            SearchResult::Found(Located::Member { family, index }) => {
                self.member_condition(family, &self.plan(family, site)?.members[index as usize])
            }
            SearchResult::Cycle(cycle) => Err(cycle.into()),
            _ => Err(self.no_such_condition(frame, name, site)),
        }
    }

    fn no_such_condition(&self, frame: FrameId, name: &str, site: Site<'t>) -> Halt<'t> {
        let program = self.program_in(frame);
        if let Some(function) = program.entries(Section::Conditions).iter().find_map(|(key, _)| opener(key)) {
            return Unknown::new(site, format!("the condition `{}` may come from a `{function}`, unseen", Shown(name)))
                .into();
        }
        let missing = Fault::new(Code::NO_SUCH_CONDITION, site, format!("there is no condition `{}`", Shown(name)));
        self.with_choices(missing, site, (name, "conditions"), program.names.names(Section::Conditions))
    }

    pub(crate) fn check_condition_exists(&self, name: &Text, site: Site<'t>) -> Result<'t, ()> {
        self.budget.scan(site, 4 * name.len())?;
        let is_written = matches!(self.program.names.get(Section::Conditions, name), Some(Meaning::Entry(_)));
        // A family that is still being planned may well have it, and nothing needs its value yet.
        if is_written
            || self.generated_condition(name).is_some()
            || !matches!(
                self.search(FrameId::OUTERMOST, Section::Conditions, name, site, &|_| true)?,
                SearchResult::NoFamilyHasIt
            )
        {
            return Ok(());
        }
        let missing = self.no_such_condition(FrameId::OUTERMOST, name, site);
        if missing.is_unknown() { Ok(()) } else { Err(missing) }
    }
}
