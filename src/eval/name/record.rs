//! Reading the fields of a variable or a local.

use std::cell::Cell;

use super::reference::Word;
use crate::eval::{Evaluator, Scope};
use crate::residual::Object;
use crate::residual::{Kind, Value};
use crate::syntax::{Expr, Form, Key, Usage};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result};
use crate::tree::lineage::Lineage;
use crate::tree::wording::Shown;

/// What to do where a path cannot be followed.
#[derive(Clone, Copy)]
enum Fallback<'f, 't> {
    /// Report it.
    None,
    /// Follow the whole path through the variable's `Defaults` instead.
    Defaults(&'f Expr<'t>, &'f Scope<'t>, &'f [Word]),
    /// This is the walk through the defaults, so the answer is the one that the item gave.
    Instead(&'f dyn Fn() -> Result<'t, Value<'t>>),
}

impl<'t> Evaluator<'t> {
    /// What `path` reaches inside a variable or a local.
    #[inline]
    pub(in crate::eval) fn inside(
        &self,
        site: Site<'t>,
        whole: &Value<'t>,
        path: &[Word],
        usage: Usage,
        defaults: Option<(&Expr<'t>, &Scope<'t>)>,
    ) -> Result<'t, Value<'t>> {
        match (whole.kind(), usage) {
            _ if path.is_empty() => Ok(whole.clone()),
            (Kind::Name(name), Usage::Ref) if name.is_resource() && name.attribute.is_none() => {
                self.generated_by_sam(site, name, path)
            }
            (_, Usage::Ref) => Err(Fault::new(Code::BAD_REFERENCE, site, "`Ref` cannot read a field")
                .remedy("write `Fn::GetAtt` in its place")
                .into()),
            _ => {
                let fallback =
                    defaults.map_or(Fallback::None, |(defaults, scope)| Fallback::Defaults(defaults, scope, path));
                self.field(site, whole, path, fallback)
            }
        }
    }

    /// Whether `path` leads to a field of `record` or of its defaults. This fixes nothing.
    pub(super) fn has_field(
        &self,
        site: Site<'t>,
        record: &Value<'t>,
        path: &[Word],
        defaults: Option<(&Expr<'t>, &Scope<'t>)>,
    ) -> Result<'t, bool> {
        let Some((last, before)) = path.split_last() else { return Ok(true) };
        let has_last = |holder: &Value<'t>| {
            // No output is spelt with a `$` or a suffix, and looking would compute them all.
            if matches!(holder.kind(), Kind::Instance(_)) {
                return Ok(false);
            }
            let holder = self.peek(|| self.reduce(holder))?;
            Ok(
                matches!(holder.as_ref().map(Value::kind), Some(Kind::Object(object)) if object.get(&last.text).is_some()),
            )
        };
        let holder = self.peek(|| self.field(site, record, before, Fallback::None))?;
        if holder.map(|holder| self.any_branch(&holder, &has_last)).transpose()? == Some(true) {
            return Ok(true);
        }
        let Some((defaults, scope)) = defaults else { return Ok(false) };
        let default = self.peek(|| self.default_field(site, defaults, path, scope, &|| Err(Halt::Reported)))?;
        Ok(default.is_some_and(|default| !matches!(default.kind(), Kind::Name(name) if name.is_resource())))
    }

    #[inline(never)]
    fn field(
        &self,
        site: Site<'t>,
        record: &Value<'t>,
        path: &[Word],
        fallback: Fallback<'_, 't>,
    ) -> Result<'t, Value<'t>> {
        let Some((first, rest)) = path.split_first() else { return Ok(record.clone()) };
        let _level = self.budget.enter(site)?;
        let field = Shown(&first.text);
        match record.kind() {
            Kind::If(condition, branches) => {
                self.live_branch(site, condition, |side| self.field(site, &branches[side], path, fallback))
            }
            Kind::Name(name) if name.is_resource() && name.attribute.is_none() => self.attribute(site, name, path),
            Kind::Instance(frame) => match self.named_output(*frame, &first.text, site)? {
                Some(output) => {
                    #[cfg(feature = "cli")]
                    self.note_lookup(site, &first.text, || {
                        let written =
                            self.module_in(*frame).and_then(|module| module.node.get("Outputs")?.get(&first.text));
                        written.unwrap_or(site).id()
                    });
                    self.field(site, &output, rest, fallback)
                }
                None => self.fall_back(site, fallback, &|| Err(self.no_such_output(*frame, &first.text, site))),
            },
            Kind::Object(object) => {
                self.check_closed(object, site)?;
                match object.get(&first.text) {
                    // A default stands in for a field that a `Fn::If` has left out.
                    Some(found) if found.is_unchosen() && rest.is_empty() => {
                        self.fall_back(site, fallback, &|| Ok(found.clone()))
                    }
                    Some(found) => {
                        #[cfg(feature = "cli")]
                        self.note_lookup(site, &first.text, || record.site.get(&first.text).unwrap_or(found.site).id());
                        self.field(site, found, rest, fallback)
                    }
                    None => self.default_for(site, (record, object), path, fallback, &|| {
                        let missing =
                            Fault::of_value(Code::NO_SUCH_FIELD, site, format!("there is no field `{field}`"));
                        let names = object.fields.iter().map(|(name, _)| name.as_str());
                        self.blaming(&first.made_from, || {
                            self.note_read(record);
                            self.with_choices(missing, site, (&first.text, "fields"), names)
                        })
                    }),
                }
            }
            _ => match self
                .step(record)
                .map_err(|halt| halt.needed(site, format_args!("the field `{field}` needs a record")))?
            {
                Some(next) => self.field(site, &next, path, fallback),
                None => self.fall_back(site, fallback, &|| {
                    let cause = format!("there is no field `{field}`: this is {}, not a record", record.noun());
                    self.blaming(&Lineage::default(), || Fault::of_value(Code::NO_SUCH_FIELD, site, cause).into())
                }),
            },
        }
    }

    /// Like `fall_back`, for a `record` that lacks the first field of `rest`, which is the end of the whole path.
    fn default_for(
        &self,
        site: Site<'t>,
        record: (&Value<'t>, &Object<'t>),
        rest: &[Word],
        fallback: Fallback<'_, 't>,
        otherwise: &dyn Fn() -> Result<'t, Value<'t>>,
    ) -> Result<'t, Value<'t>> {
        let default = self.fall_back(site, fallback, otherwise)?;
        if let Fallback::Defaults(defaults, scope, path) = fallback {
            self.check_for_misspelt_field(site, record, &rest[0].text, |name| {
                let mut other = path[..=path.len() - rest.len()].to_vec();
                other.last_mut().into_iter().for_each(|last| last.text = name.clone());
                let is_missing = Cell::new(false);
                let missing = || {
                    is_missing.set(true);
                    Err(Halt::Reported)
                };
                self.peek(|| self.default_field(site, defaults, &other, scope, &missing))?;
                Ok(!is_missing.get())
            })?;
        }
        Ok(default)
    }

    /// `otherwise` gives the answer if there is no default.
    fn fall_back(
        &self,
        site: Site<'t>,
        fallback: Fallback<'_, 't>,
        otherwise: &dyn Fn() -> Result<'t, Value<'t>>,
    ) -> Result<'t, Value<'t>> {
        match fallback {
            Fallback::None => otherwise(),
            Fallback::Defaults(defaults, scope, path) => self.default_field(site, defaults, path, scope, otherwise),
            Fallback::Instead(first_answer) => first_answer(),
        }
    }

    /// Evaluates no more of the defaults than it needs, so that one default may use another.
    fn default_field(
        &self,
        site: Site<'t>,
        defaults: &Expr<'t>,
        path: &[Word],
        scope: &Scope<'t>,
        otherwise: &dyn Fn() -> Result<'t, Value<'t>>,
    ) -> Result<'t, Value<'t>> {
        if let (Some(Form::Object(fields)), Some((first, rest))) = (defaults.form(), path.split_first()) {
            self.budget.work(site, fields.len() / 8)?;
            if let Some((_, default)) =
                fields.iter().find(|(key, _)| matches!(key, Key::Fixed(key) if *key == first.text))
            {
                return self.default_field(site, default, rest, scope, otherwise);
            }
            if fields.iter().all(|(key, _)| matches!(key, Key::Fixed(_))) {
                return otherwise();
            }
        }
        self.field(site, &self.eval(defaults, scope)?, path, Fallback::Instead(otherwise))
    }
}
