//! Is this a list, and of what? Splicing, exports and nested stacks all ask here.

use std::fmt::Display;

use super::splice::Splicing;
use crate::aws::function::Function;
use crate::aws::resource_type::NESTED_STACKS;
use crate::aws::schema;
use crate::eval::{Evaluator, Scope};
use crate::residual::FrameId;
use crate::residual::{Kind, Name, Noun, Role, Source, Value};
use crate::syntax::{Body, Section, not_a_list};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result};
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

pub(crate) const NAME_AN_OUTPUT: &str = "name one output, as in `!GetAtt Instance.Output`";

/// A value in a place that needs a list.
pub(crate) enum Listed<'t> {
    /// A `Kind::List`.
    Items(Value<'t>),
    /// A list whose length is known only at deployment.
    Open(Value<'t>),
    Other(Value<'t>),
}

impl<'t> Evaluator<'t> {
    /// Whether `test` holds for `value`, or for any branch of it.
    pub(crate) fn any_branch(
        &self,
        value: &Value<'t>,
        test: &impl Fn(&Value<'t>) -> Result<'t, bool>,
    ) -> Result<'t, bool> {
        let Kind::If(_, [then, otherwise]) = value.kind() else { return test(value) };
        let _level = self.budget.enter(value.site)?;
        Ok(self.any_branch(then, test)? || self.any_branch(otherwise, test)?)
    }

    /// Whether `value`, or any branch of it, is known to be a list. This evaluates no parameter.
    pub(crate) fn is_list(&self, value: &Value<'t>) -> Result<'t, bool> {
        self.any_branch(value, &|value| match value.kind() {
            Kind::List(_) => Ok(true),
            Kind::Name(Name { attribute: Some(attribute), .. }) => {
                self.has_type(value, |resource_type| schema::is_list_attribute(resource_type, attribute))
            }
            Kind::Name(name) => Ok(name.is_declared_list()),
            Kind::Call(Function::FindInMap, arguments) => self.finds_only_lists(value.site, arguments),
            Kind::Call(Function::If, arguments) => {
                let _level = self.budget.enter(value.site)?;
                Ok(self.is_list(&arguments[1])? || self.is_list(&arguments[2])?)
            }
            Kind::Call(Function::Select, arguments) => {
                let _level = self.budget.enter(value.site)?;
                match self.peek(|| self.picked(value))?.flatten() {
                    Some(item) => self.is_list(&item),
                    None => Ok(value.is_made() && self.has_only_rows(&arguments[1])?),
                }
            }
            Kind::Call(function, _) => Ok(function.yields_list()),
            _ => Ok(false),
        })
    }

    /// Whether `value`, or any branch of it, is an object.
    pub(crate) fn is_object(&self, value: &Value<'t>) -> Result<'t, bool> {
        self.any_branch(value, &|branch| Ok(matches!(branch.kind(), Kind::Object(_) | Kind::Instance(_))))
    }

    /// Whether `value`, or any branch of it, is `AWS::NoValue`.
    pub(crate) fn may_be_no_value(&self, value: &Value<'t>) -> Result<'t, bool> {
        self.any_branch(value, &|branch| Ok(matches!(branch.kind(), Kind::NoValue)))
    }

    /// Whether `value`, or any branch of it, has been left out for being empty.
    pub(crate) fn may_be_omitted(&self, value: &Value<'t>) -> Result<'t, bool> {
        self.any_branch(value, &|branch| Ok(branch.is_omitted()))
    }

    fn has_only_rows(&self, list: &Value<'t>) -> Result<'t, bool> {
        if !self.is_table(list, false)? {
            return Ok(false);
        }
        let rows = self.peek(|| self.segments(list, Splicing::LIVE))?.unwrap_or_default();
        rows.iter().try_fold(!rows.is_empty(), |so_far, row| Ok(so_far && !row.is_open && self.is_list(&row.value)?))
    }

    /// Whether `value`, or any branch of it, is a list of lists. Where the schema wants one, a map's bodies are rows.
    pub(in crate::eval) fn is_table(&self, value: &Value<'t>, schema_has_rows: bool) -> Result<'t, bool> {
        self.any_branch(value, &|value| {
            let Kind::List(list) = value.kind() else { return Ok(false) };
            let _level = self.budget.enter(value.site)?;
            self.budget.work(value.site, list.items.len())?;
            for item in &list.items {
                let is_row = match item.kind() {
                    Kind::List(_) => true,
                    Kind::Part(_, body) if schema_has_rows && list.source == Source::Generated => self.is_list(body)?,
                    Kind::Part(_, part) => self.is_table(part, schema_has_rows)?,
                    _ => self.is_table(item, schema_has_rows)?,
                };
                if is_row {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// What `value` is, if it or a branch of it is sure not to be text. A branch that is `AWS::NoValue` may well be one
    /// that is never reached.
    pub(crate) fn why_not_text(&self, value: &Value<'t>) -> Result<'t, Option<Noun>> {
        Ok(match value.kind() {
            Kind::NoValue | Kind::Instance(_) => Some(value.noun()),
            _ if value.as_scalar().is_some() => value.as_scalar().is_some_and(Node::is_null).then_some(Noun::Null),
            Kind::If(..) if self.may_be_omitted(value)? => Some(Noun::NoValue),
            _ if self.is_list(value)? => Some(Noun::List),
            _ => self.is_object(value)?.then_some(Noun::Object),
        })
    }

    /// Refuses a `value` that is sure not to be text. `subject` is what a message calls it.
    pub(crate) fn check_is_text(&self, value: &Value<'t>, site: Site<'t>, subject: impl Display) -> Result<'t, ()> {
        let Some(noun) = self.why_not_text(value)? else { return Ok(()) };
        let remedy = match noun {
            Noun::List => "join it with `Fn::Join`, or pick one item",
            Noun::Object => "name one of its fields",
            Noun::Instance => NAME_AN_OUTPUT,
            _ => "give it a value",
        };
        Err(Fault::new(Code::WRONG_TYPE, site, format!("{subject} must be text, and this is {noun}"))
            .remedy(remedy)
            .into())
    }

    /// The fault of `value`, at `site`, where a list is needed.
    pub(in crate::eval) fn not_a_list(&self, value: &Value<'t>, site: Site<'t>) -> Halt<'t> {
        self.unknown_list_name(value, site).unwrap_or_else(|| not_a_list(value, site).into())
    }

    /// The fault of a list at `site` whose length is needed, and is known only at deployment.
    pub(in crate::eval) fn length_not_known(
        &self,
        list: &Value<'t>,
        site: Site<'t>,
        demand: &str,
        remedy: &'static str,
    ) -> Halt<'t> {
        self.unknown_list_name(list, site).unwrap_or_else(|| self.why_open(list).needed_or(site, demand, remedy))
    }

    /// If `value` starts with a name that nothing has, that is more use to say than what kind of value it would be.
    fn unknown_list_name(&self, value: &Value<'t>, site: Site<'t>) -> Option<Halt<'t>> {
        let Kind::Name(Name { target, role: Role::Resource, .. }) = value.kind() else { return None };
        let is_member = || {
            self.peek(|| self.resource_with_id(FrameId::OUTERMOST, target, site, &|_| true))
                .is_ok_and(|found| found.flatten().is_some())
        };
        if self.program.names.get(Section::Resources, target).is_some() || is_member() {
            return None;
        }
        let shown = Shown(target);
        if self.mappings.is_some_and(|mappings| mappings.get(target).is_some()) {
            let cause = format!("a list is needed here, and `{shown}` is a mapping, which only `Fn::FindInMap` reads");
            let remedy = format!("to go through its entries, write `!FindInMap [{shown}]`");
            return Some(Fault::new(Code::NOT_A_LIST, site, cause).remedy(remedy).into());
        }
        let unknown =
            Fault::new(Code::NOT_A_LIST, site, format!("a list is needed here, and nothing is called `{shown}`"));
        Some(self.with_choices(
            unknown,
            site,
            (target, "parameters, locals and families"),
            self.program.names.value_names(),
        ))
    }

    /// The import that `value` is, split into the list that it stands for.
    pub(crate) fn unpacked(&self, value: &Value<'t>) -> Result<'t, Option<Value<'t>>> {
        let is_import = value.kind().may_be_import()
            && (matches!(value.kind(), Kind::Call(..))
                || self.has_type(value, |found| NESTED_STACKS.contains(&found))?);
        let delimiter = || Value::string(value.site, self.settings.delimiter.clone());
        Ok(is_import.then(|| Value::call(value.site, Function::Unpack, [delimiter(), value.clone()])))
    }

    /// Reads `value` as a list. A `Fn::If` is left to the caller.
    pub(in crate::eval) fn listed(&self, value: &Value<'t>, how: Splicing) -> Result<'t, Listed<'t>> {
        let _level = self.budget.enter(value.site)?;
        if let Some(list) = self.unpacked(value)? {
            return Ok(Listed::Open(list));
        }
        let may_be_list = match value.kind() {
            Kind::List(_) => return Ok(Listed::Items(value.clone())),
            Kind::If(..) => false,
            Kind::Call(Function::Cidr, arguments) => return self.blocks(value, arguments, how),
            Kind::Call(Function::Other(name), _) => {
                !matches!(Function::named(name), Some(Function::Base64 | Function::ToJsonString | Function::Sub))
            }
            Kind::Call(Function::If, _) => {
                let cause = "this `Fn::If` cannot be spliced, because a later transform names its condition";
                return Err(Fault::new(Code::NOT_KNOWN, value.site, cause)
                    .remedy("write the whole list in each branch")
                    .into());
            }
            Kind::Call(Function::Select, arguments) => matches!(
                arguments[1].kind(),
                Kind::List(_) | Kind::If(..) | Kind::Call(Function::Select | Function::FindInMap, _)
            ),
            Kind::Call(Function::FindInMap, _) | Kind::Name(Name { role: Role::Foreign, .. }) => true,
            Kind::Name(Name { attribute: Some(_), .. }) => self.is_list(value)? || !self.is_in_schema(value)?,
            _ => self.is_list(value)?,
        };
        if !may_be_list {
            return Ok(Listed::Other(value.clone()));
        }
        match self.attempt(|| self.step(value))?.flatten() {
            Some(next) => self.listed(&next, how),
            None => Ok(Listed::Open(value.clone())),
        }
    }

    /// `Fn::Cidr` has the length that it asks for.
    fn blocks(&self, cidr: &Value<'t>, arguments: &[Value<'t>], how: Splicing) -> Result<'t, Listed<'t>> {
        let site = cidr.site;
        let is_wanted = how.decides_ifs || arguments[1].as_scalar().is_some();
        let count = if is_wanted { self.attempt(|| self.integer(&arguments[1]))? } else { None };
        let Some(count) = count.and_then(|count| usize::try_from(count).ok()) else {
            return Ok(Listed::Open(cidr.clone()));
        };
        let mut arguments = arguments.to_vec();
        arguments[1] = Value::integer(site, count);
        let cidr = Value::call(site, Function::Cidr, arguments);
        Ok(Listed::Items(Value::generated(site, self.selections(&cidr, count)?)))
    }

    /// The first `count` items of a deploy-time list.
    pub(in crate::eval) fn selections(&self, list: &Value<'t>, count: usize) -> Result<'t, Vec<Value<'t>>> {
        self.budget.make(list.site, count.saturating_mul(3))?;
        let select = |index| Value::call(list.site, Function::Select, [Value::integer(list.site, index), list.clone()]);
        Ok((0..count).map(select).collect())
    }

    /// Whether the schema says what the attribute `value` is. A custom resource's may be anything.
    pub(in crate::eval) fn is_in_schema(&self, value: &Value<'t>) -> Result<'t, bool> {
        self.has_type(value, |found| schema::has_type(found) && found != "AWS::CloudFormation::CustomResource")
    }

    /// Whether `value` names a resource whose type passes `test`.
    pub(in crate::eval) fn has_type(&self, value: &Value<'t>, test: impl Fn(&str) -> bool) -> Result<'t, bool> {
        let Kind::Name(name) = value.kind() else { return Ok(false) };
        let resource = match name.role {
            Role::Found { is_generated: true, .. } => None,
            Role::Resource => {
                // A family that cannot pass is not planned for this, which could close a cycle that is not there.
                let may_pass =
                    |body: &Body<'t>| body.get("Type").and_then(|expr| expr.site().as_str()).is_none_or(&test);
                self.resource_with_id(FrameId::OUTERMOST, &name.target, value.site, &may_pass)?
            }
            _ => name.located(),
        };
        let Some(resource) = resource else { return Ok(false) };
        let resource = self.entry_at(Section::Resources, resource)?;
        let found = self.resource_type(resource.body, &resource.scope)?;
        Ok(found.is_some_and(|found| test(&found)))
    }

    /// Empty if another transform computes it.
    pub(crate) fn resource_type(&self, body: &Body<'t>, scope: &Scope<'t>) -> Result<'t, Option<Text>> {
        self.budget.work(body.site, body.attributes.len() / 8)?;
        match body.get("Type") {
            Some(expr) if expr.is_ours() => {
                let _level = self.budget.enter(expr.site())?;
                let value = self.eval(expr, scope)?;
                self.check_is_text(&value, expr.site(), "the `Type` of a resource")?;
                self.text(&value)
                    .map(Some)
                    .map_err(|halt| halt.needed(expr.site(), "`Type` must be known during expansion"))
            }
            written => Ok(written.map(|expr| expr.site().clone().into_text())),
        }
    }
}
