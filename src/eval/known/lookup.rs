//! `Fn::FindInMap`.

use crate::aws::function::{DEFAULT_VALUE, Function, opener};
use crate::eval::{Evaluator, Scope};
use crate::residual::{Kind, Object, Source, Value};
use crate::syntax::Expr;
use crate::syntax::Form;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result, Unknown, gather};
use crate::tree::lineage::Lineage;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

/// The keys of one level of `Mappings`, and what a message calls them.
const LEVELS: [&str; 3] = ["mappings", "keys", "keys"];

fn has_opener(fields: &[(Text, Node)]) -> bool {
    fields.iter().any(|(key, _)| opener(key).is_some())
}

pub(crate) fn default_of<'t>(argument: &Value<'t>) -> Result<'t, Value<'t>> {
    let only_default = match argument.kind() {
        Kind::Object(object) if object.fields.len() == 1 => object.get(DEFAULT_VALUE),
        _ => None,
    };
    let misshapen = || {
        Fault::new(
            Code::WRONG_ARGUMENTS,
            argument.site,
            "the fourth argument of `Fn::FindInMap` must be `{DefaultValue: value}`",
        )
    };
    only_default.cloned().ok_or_else(|| misshapen().into())
}

impl<'t> Evaluator<'t> {
    pub(in crate::eval) fn find(&self, site: Site<'t>, arguments: &[Value<'t>]) -> Result<'t, Value<'t>> {
        match self.look_up(site, &self.texts(&arguments[..3])?, arguments.len() > 3)? {
            Some(found) => Ok(found),
            None => default_of(&arguments[3]),
        }
    }

    /// With our syntax in it, this is evaluated, unless a key is known only at deployment.
    pub(in crate::eval) fn find_or_default(
        &self,
        site: Site<'t>,
        arguments: &[Expr<'t>],
        scope: &Scope<'t>,
    ) -> Result<'t, Value<'t>> {
        // In a module the name of a mapping is ours, which is no reason to compute what would stay live without it.
        let is_plain =
            matches!(arguments[0].form(), Some(Form::InnerMapping(_))) && !arguments[1..].iter().any(Expr::is_ours);
        let keys = self.all(&arguments[..3], scope)?;
        if is_plain && keys.iter().any(|key| key.as_scalar().is_none())
            || keys.iter().any(|key| self.uncommitted(|| self.text(key)).is_err_and(|why| why.is_unknown()))
        {
            return self.live_look_up(site, arguments, scope);
        }
        let found = self.texts(&keys).and_then(|keys| self.look_up(site, &keys, true));
        let demand = "the mapping of a `Fn::FindInMap` with `DefaultValue` must be known during expansion";
        match found.map_err(|halt| halt.needed(site, demand))? {
            Some(found) => Ok(found),
            None => default_of(&self.eval(&arguments[3], scope)?),
        }
    }

    fn live_look_up(&self, site: Site<'t>, arguments: &[Expr<'t>], scope: &Scope<'t>) -> Result<'t, Value<'t>> {
        let mut values = self.checked_arguments(&Function::FindInMap, &arguments[..3], scope)?;
        values.push(self.eval(&arguments[3], scope)?);
        Ok(Value::call(site, Function::FindInMap, values))
    }

    /// `value`, in which each look-up that may default to `AWS::NoValue` is done, so that its absence can be seen.
    pub(in crate::eval) fn with_absence_shown(&self, value: &Value<'t>, site: Site<'t>) -> Result<'t, Value<'t>> {
        let hides_absence = |value: &Value<'t>| match value.kind() {
            Kind::Call(Function::FindInMap, arguments) if arguments.len() == 4 => {
                self.may_be_no_value(&default_of(&arguments[3])?)
            }
            _ => Ok(false),
        };
        if !self.any_branch(value, &hides_absence)? {
            return Ok(value.clone());
        }
        let _level = self.budget.enter(site)?;
        if let Kind::If(condition, branches) = value.kind() {
            return self.live_branch(value.site, condition, |side| self.with_absence_shown(&branches[side], site));
        }
        self.decided_now(value, site, "whether this look-up gives `AWS::NoValue` must be known during expansion")
    }

    fn texts(&self, keys: &[Value<'t>]) -> Result<'t, Vec<(Text, Lineage)>> {
        keys.iter().map(|key| self.part_reading(|| self.text(key))).collect()
    }

    /// What is under `keys` in `Mappings`, however few they are.
    pub(in crate::eval) fn in_mappings(&self, site: Site<'t>, keys: &[Text]) -> Result<'t, Value<'t>> {
        let keys: Vec<_> = keys.iter().map(|key| (key.clone(), self.read_so_far())).collect();
        self.look_up(site, &keys, false)?.ok_or(Halt::Reported)
    }

    /// Gives nothing only if a key `may_be_missing`.
    fn look_up(&self, site: Site<'t>, keys: &[(Text, Lineage)], may_be_missing: bool) -> Result<'t, Option<Value<'t>>> {
        let inner = self.inner_mapping_called(&keys[0].0);
        let shown = |level: usize| Shown(inner.filter(|_| level == 0).map_or(&keys[level].0, |(name, _)| name));
        let hidden = || {
            let cause = format!("a `Fn::Transform` or `Fn::ForEach` may add to the mapping `{}`, unseen", shown(0));
            Unknown::new(site, cause).remedy("write the mapping out in the template")
        };
        let mut found = inner.map(|(_, mapping)| mapping).or(self.mappings);
        for (level, (key, made_from)) in keys.iter().enumerate().skip(usize::from(inner.is_some())) {
            let fields = found.and_then(Node::fields).unwrap_or_default();
            self.budget.work(site, fields.len() / 16)?;
            found = fields.iter().find(|(name, _)| name == key).map(|(_, value)| value);
            if (level > 0 || found.is_none()) && has_opener(fields) {
                return Err(hidden().into());
            }
            // A default stands in for a key, never for a whole mapping: that is a slip.
            if found.is_none() && level > 0 && may_be_missing {
                return Ok(None);
            }
            if found.is_none() {
                let within: Vec<_> = (0..level).map(|outer| format!(".{}", shown(outer))).collect();
                let cause = format!("`Mappings{}` has no key `{}`", within.concat(), Shown(key));
                let missing = if may_be_missing {
                    Fault::new(Code::NO_SUCH_MAPPING_KEY, site, cause)
                } else {
                    Fault::of_value(Code::NO_SUCH_MAPPING_KEY, site, cause)
                };
                let names = fields.iter().map(|(name, _)| name.as_str());
                return self.blaming(made_from, || self.with_choices(missing, site, (key, LEVELS[level]), names));
            }
        }
        let found = found.map(|node| self.data(node, site)).transpose()?;
        match found.as_ref().map(Value::kind) {
            Some(Kind::Object(object)) if object.opened_by().is_some() => Err(hidden().into()),
            _ => Ok(found),
        }
    }

    /// A value of `Mappings`, which is never expanded.
    fn data(&self, node: Site<'t>, site: Site<'t>) -> Result<'t, Value<'t>> {
        let count = match node {
            Node::List(items, _) => items.len(),
            Node::Object(fields, _) => 2 * fields.len(),
            _ => return Ok(Value::literal(node)),
        };
        self.budget.make(site, 1)?;
        self.budget.copy(site, count * size_of::<Value>())?;
        let kind = if let Some(items) = node.items() {
            Kind::list(gather(items.iter().map(|item| self.data(item, site)))?, Source::Spliced)
        } else if let Some((function, _)) = node.as_function() {
            return Err(Unknown::new(
                site,
                format!("the mapping's value is a `{}`, which we do not expand", Shown(function)),
            )
            .into());
        } else {
            let field = |(key, value): &'t (Text, Node)| Ok((key.clone(), self.data(value, site)?));
            Kind::Object(Object::new(gather(node.fields().unwrap_or_default().iter().map(field))?))
        };
        Ok(Value::written(node, kind))
    }

    /// Whether every value that a look-up could find is a list, whatever the parameters are.
    pub(in crate::eval) fn finds_only_lists(&self, site: Site<'t>, arguments: &[Value<'t>]) -> Result<'t, bool> {
        let inner = arguments[0].as_scalar().and_then(Node::text).and_then(|id| self.inner_mapping_called(id));
        let mut candidates = Vec::from_iter(inner.map(|(_, mapping)| mapping).or(self.mappings));
        for (level, key) in arguments[..3].iter().enumerate().skip(usize::from(inner.is_some())) {
            let key = key.as_scalar().and_then(Node::text);
            let mut found = Vec::new();
            for fields in candidates.iter().filter_map(|candidate| candidate.fields()) {
                self.budget.work(site, 1 + fields.len() / 16)?;
                if (level > 0 || key.is_none()) && has_opener(fields) {
                    return Ok(false);
                }
                found.extend(
                    fields.iter().filter(|(name, _)| key.is_none_or(|key| name == key)).map(|(_, value)| value),
                );
            }
            candidates = found;
        }
        let default = arguments.get(3).and_then(|argument| default_of(argument).ok());
        let default_is_list = default.as_ref().map(|default| self.is_list(default)).transpose()?;
        let could_find_something = default.is_some() || !candidates.is_empty();
        Ok(could_find_something
            && default_is_list != Some(false)
            && candidates.iter().all(|found| found.items().is_some()))
    }
}
