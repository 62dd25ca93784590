//! A value of a serverless resource that `Fn::OmitEmpty` omits, and that `Globals` gives too.
//!
//! SAM takes the one from `Globals` only where the resource has no key at all. A `Fn::If` hides it, whichever branch is
//! chosen, so under one the value from `Globals` is written in place of the omitted one.

use super::Emitter;
use super::place::SAM_READS_FIRST;
use crate::residual::{Kind, Value};
use crate::syntax::Body;
use crate::tree::halt::{Result, gather};
use crate::tree::node::{Node, Text};

impl<'t> Emitter<'_, 't> {
    /// `own`, which is at `path` of a resource: the section of `Globals` for its type, and perhaps a property.
    pub(super) fn with_globals_if_omitted(
        &self,
        own: Value<'t>,
        body: &Body<'t>,
        path: &[&str],
    ) -> Result<'t, Value<'t>> {
        let Some(globals) = self.globals.get().filter(|_| !own.is_final()) else { return Ok(own) };
        let ignored = body.site.get("IgnoreGlobals").map(|names| names.items().unwrap_or(std::slice::from_ref(names)));
        let is_ignored = |key: &str| {
            ignored.unwrap_or_default().iter().filter_map(Node::as_str).any(|name| name == key || name == "*")
        };
        let mut path = path.iter().map(|key| Text::from(*key)).collect();
        let given = |path: &[Text]| match path.get(1) {
            Some(property) if !is_ignored(property) => self.global_at(globals, path),
            _ => Ok(None),
        };
        self.refilled(&own, &mut path, false, &given)
    }

    fn refilled(
        &self,
        own: &Value<'t>,
        path: &mut Vec<Text>,
        is_hidden: bool,
        given: &dyn Fn(&[Text]) -> Result<'t, Option<Value<'t>>>,
    ) -> Result<'t, Value<'t>> {
        let _level = self.budget.enter(own.site)?;
        if own.is_final() || (path.len() > 1 && given(path)?.is_none()) {
            return Ok(own.clone());
        }
        Ok(match own.kind() {
            Kind::NoValue if is_hidden && own.is_omitted() => given(path)?.unwrap_or_else(|| own.clone()),
            Kind::If(..) if self.hides_data_from_sam(own)? => {
                self.refilled(&self.evaluator.decided_now(own, own.site, SAM_READS_FIRST)?, path, is_hidden, given)?
            }
            Kind::If(condition, [then, otherwise]) => {
                self.budget.make(own.site, 1)?;
                let branches = [self.refilled(then, path, true, given)?, self.refilled(otherwise, path, true, given)?];
                Value::made(own.site, Kind::If(condition.clone(), branches))
            }
            Kind::Object(object) => {
                self.budget.make(own.site, object.fields.len())?;
                let field = |(key, field): &(Text, Value<'t>)| {
                    path.push(key.clone());
                    let refilled = self.refilled(field, path, is_hidden, given);
                    path.pop();
                    Ok((key.clone(), refilled?))
                };
                Value::object(own.site, gather(object.fields.iter().map(field))?)
            }
            _ => own.clone(),
        })
    }

    fn global_at(&self, global: &Value<'t>, path: &[Text]) -> Result<'t, Option<Value<'t>>> {
        let _level = self.budget.enter(global.site)?;
        Ok(match (global.kind(), path.split_first()) {
            (Kind::NoValue, _) => None,
            (_, None) => Some(global.clone()),
            (Kind::Object(object), Some((key, rest))) => {
                object.get(key).map(|field| self.global_at(field, rest)).transpose()?.flatten()
            }
            (Kind::If(condition, [then, otherwise]), _) => {
                let found = [self.global_at(then, path)?, self.global_at(otherwise, path)?];
                found.iter().any(Option::is_some).then(|| {
                    let branches = found.map(|branch| branch.unwrap_or_else(|| Value::omitted(global.site)));
                    Value::made(global.site, Kind::If(condition.clone(), branches))
                })
            }
            _ => None,
        })
    }
}
