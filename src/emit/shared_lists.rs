//! Lists that both `Globals` and a serverless resource give.
//!
//! SAM adds one to the other only if both are written out, and otherwise drops that of `Globals` silently. So where
//! we have a hand in either, both are computed, along with each `Fn::If` on the way to them.

use std::collections::BTreeSet;

use super::Emitter;
use super::place::SAM_READS_FIRST;
use crate::aws::function::Function;
use crate::residual::{Kind, Value};
use crate::syntax::{Expr, Form, Key};
use crate::tree::halt::{Result, gather};
use crate::tree::node::Text;

/// A value, and what wrote it.
#[derive(Clone)]
pub(super) struct Authored<'a, 't> {
    value: Value<'t>,
    /// The innermost expression that is seen to hold it.
    expr: &'a Expr<'t>,
}

impl<'a, 't> Authored<'a, 't> {
    pub(super) fn new(value: Value<'t>, expr: &'a Expr<'t>) -> Self {
        Self { value, expr }
    }

    fn field(&self, key: &str) -> Option<Self> {
        let value = match self.value.kind() {
            Kind::Object(object) => object.get(key)?.clone(),
            Kind::Literal => Value::literal(self.value.site.get(key)?),
            _ => return None,
        };
        let written = match self.expr.form() {
            Some(Form::Object(fields)) => {
                fields.iter().find(|(name, _)| matches!(name, Key::Fixed(name) if name == key))
            }
            _ => None,
        };
        Some(Self { value, expr: written.map_or(self.expr, |(_, expr)| expr) })
    }

    fn keys(&self) -> Vec<Text> {
        match self.value.kind() {
            Kind::Object(object) => object.fields.iter().map(|(key, _)| key.clone()).collect(),
            Kind::Literal => self.value.site.fields().unwrap_or_default().iter().map(|(key, _)| key.clone()).collect(),
            _ => Vec::new(),
        }
    }

    fn branches(&self) -> Option<[Self; 2]> {
        let Kind::If(_, branches) = self.value.kind() else { return None };
        Some(branches.clone().map(|value| Self { value, expr: self.expr }))
    }
}

impl<'t> Emitter<'_, 't> {
    /// The section of `Globals` that a resource of this type takes from.
    pub(super) fn globals_section<'n>(&self, resource_type: &'n str) -> Option<&'n str> {
        self.globals.get().and(resource_type.strip_prefix("AWS::Serverless::"))
    }

    /// The value of a resource that meets what is at `path` in `Globals`, with the lists that they share written out.
    pub(super) fn beside_globals(&self, own: Authored<'_, 't>, path: &[&str]) -> Result<'t, Value<'t>> {
        let (Some(value), Some(expr)) = (self.globals.get(), &self.program.globals) else { return Ok(own.value) };
        let mut found = BTreeSet::new();
        self.find_shared(&Authored::new(value.clone(), expr), &own, path, &mut Vec::new(), &mut found)?;
        let own_paths: Vec<_> = found.iter().map(|found| &found[path.len()..]).collect();
        let written_out = self.with_lists_written_out(&own.value, &own_paths);
        self.shared_lists.borrow_mut().extend(found);
        written_out
    }

    /// Goes down `ahead` in `global` alone, and then down both. `behind` is the path that has been gone.
    fn find_shared(
        &self,
        global: &Authored<'_, 't>,
        own: &Authored<'_, 't>,
        ahead: &[&str],
        behind: &mut Vec<Text>,
        found: &mut BTreeSet<Vec<Text>>,
    ) -> Result<'t, ()> {
        let site = own.value.site;
        let _level = self.budget.enter(site)?;
        if ahead.is_empty() && self.are_both_lists(&global.value, &own.value)? {
            if self.has_our_hand(global)? || self.has_our_hand(own)? {
                self.budget.make(site, behind.len())?;
                found.insert(behind.clone());
            }
            return Ok(());
        }
        if let Some(branches) = global.branches() {
            return branches.iter().try_for_each(|global| self.find_shared(global, own, ahead, behind, found));
        }
        if let Some(branches) = own.branches() {
            return branches.iter().try_for_each(|own| self.find_shared(global, own, ahead, behind, found));
        }
        let keys = ahead.first().map_or_else(|| own.keys(), |key| vec![(*key).into()]);
        let searched =
            |side: &Authored| side.expr.form().and_then(Form::width).or(side.value.site.fields().map(<[_]>::len));
        for key in keys {
            self.budget.work(site, 1)?;
            let Some(global_field) = global.field(&key) else { continue };
            self.budget.work(site, (searched(global).unwrap_or(0) + searched(own).unwrap_or(0)) / 16)?;
            let Some(own) = (if ahead.is_empty() { own.field(&key) } else { Some(own.clone()) }) else { continue };
            behind.push(key);
            self.find_shared(&global_field, &own, ahead.get(1..).unwrap_or_default(), behind, found)?;
            behind.pop();
        }
        Ok(())
    }

    /// Where one is seen to be a list, a function that may give anything is taken to give one too.
    fn are_both_lists(&self, one: &Value<'t>, other: &Value<'t>) -> Result<'t, bool> {
        let is_list = |value: &Value<'t>| -> Result<'t, bool> {
            Ok(value.as_scalar().is_some_and(|data| data.items().is_some()) || self.evaluator.is_list(value)?)
        };
        let may_be_list = |value| self.evaluator.any_branch(value, &|branch| Ok(may_give_anything(branch)));
        Ok(match (is_list(one)?, is_list(other)?) {
            (true, true) => true,
            (true, false) => may_be_list(other)?,
            (false, true) => may_be_list(one)?,
            (false, false) => false,
        })
    }

    /// Whether the list uses our syntax, or has an item that is spliced.
    fn has_our_hand(&self, list: &Authored<'_, 't>) -> Result<'t, bool> {
        let is_spliced = |branch: &Value<'t>| {
            let Kind::List(list) = branch.kind() else { return Ok(false) };
            self.budget.work(branch.site, list.items.len())?;
            let mut functions = list.items.iter().filter(|item| !matches!(item.kind(), Kind::List(_)));
            functions.try_fold(false, |so_far, item| Ok(so_far || self.evaluator.is_list(item)?))
        };
        Ok(list.expr.is_ours() || self.evaluator.any_branch(&list.value, &is_spliced)?)
    }

    /// `value`, in which the list at each of the sorted `paths` is written out.
    pub(super) fn with_lists_written_out(&self, value: &Value<'t>, paths: &[&[Text]]) -> Result<'t, Value<'t>> {
        let site = value.site;
        if paths.is_empty() {
            return Ok(value.clone());
        }
        let _level = self.budget.enter(site)?;
        Ok(match value.kind() {
            Kind::If(..) => {
                self.with_lists_written_out(&self.evaluator.decided_now(value, site, SAM_READS_FIRST)?, paths)?
            }
            // Even this would hide the list of `Globals`, so it leaves its key out.
            Kind::NoValue => Value::made(site, Kind::NoValue),
            Kind::Object(object) => {
                self.budget.make(site, object.fields.len() + paths.len())?;
                let field = |(key, field): &(Text, Value<'t>)| {
                    let from = paths.partition_point(|path| path.first() < Some(key));
                    let under_key = paths[from..].iter().take_while(|path| path.first() == Some(key));
                    let rests: Vec<_> = under_key.map(|path| &path[1..]).collect();
                    Ok((key.clone(), self.with_lists_written_out(field, &rests)?))
                };
                Value::object(site, gather(object.fields.iter().map(field))?)
            }
            // An import cannot be written out, which `check_globals` says.
            Kind::List(_) => value.clone(),
            Kind::Call(Function::Unpack, _) => {
                self.evaluator.attempt(|| self.evaluator.reduce(value))?.unwrap_or_else(|| value.clone())
            }
            _ if may_give_anything(value) => match self.evaluator.attempt(|| self.evaluator.step(value))?.flatten() {
                Some(next) => self.with_lists_written_out(&next, paths)?,
                None => Value::written_out(value.clone()),
            },
            _ if self.evaluator.is_list(value)? => Value::written_out(value.clone()),
            _ => value.clone(),
        })
    }
}

fn may_give_anything(value: &Value) -> bool {
    match value.kind() {
        Kind::Name(name) => name.attribute.is_some() && !value.kind().may_be_import(),
        kind => matches!(kind, Kind::Call(Function::Select | Function::FindInMap, _)),
    }
}
