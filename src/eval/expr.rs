//! From an expression to its residual.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Evaluator;
use super::map::gap::text_or_gap;
use super::map::lets::LetValues;
use super::module::frame::frame_of;
use crate::aws::function::Function;
use crate::residual::FrameId;
use crate::residual::{Guards, Kind, Object, Source, Value};
use crate::syntax::{Expr, Form, Iteration, Key, list_as_operand};
use crate::tree::code::Code;
use crate::tree::fault::{Class, Fault, Site};
use crate::tree::halt::{Halt, Result, gather};
use crate::tree::node::{Node, Text, names_function};
use crate::tree::wording::Shown;

/// The variables, by slot. A slot is empty while its map has not reached it.
pub(crate) type Scope<'t> = [Option<Rc<Binding<'t>>>];

pub(crate) struct Binding<'t> {
    pub name: Text,
    /// Already expanded, so nothing in it can be captured.
    pub item: Value<'t>,
    pub index: usize,
    /// The item is from an object whose order was not asked for, so its index may not be used.
    pub is_unordered: bool,
    pub defaults: Option<Expr<'t>>,
    /// The last variable of a map has a new binding for each combination, so it carries the map's `Let`s.
    pub lets: Option<Box<LetValues<'t>>>,
    /// In a module, the first binding is no variable. It has no name, and says here which instance this is.
    pub frame: FrameId,
}

impl<'t> Binding<'t> {
    pub(super) fn of_instance(site: Site<'t>, frame: FrameId) -> Self {
        let (name, item) = (Text::new(), Value::literal(site));
        Self { name, item, index: frame.0 as usize, is_unordered: false, defaults: None, lets: None, frame }
    }

    pub(crate) fn is_variable(&self) -> bool {
        !self.name.is_empty()
    }

    /// A binding of the same variable of `iteration`, with no `Let` computed.
    pub(super) fn with_item(&self, item: Value<'t>, iteration: &Iteration<'t>) -> Rc<Self> {
        let lets = self.lets.as_ref().and_then(|_| LetValues::of(&iteration.lets));
        Rc::new(Self { name: self.name.clone(), item, defaults: self.defaults.clone(), lets, ..*self })
    }
}

/// The value of a constant or a bare variable.
#[inline]
fn at_hand<'s, 't>(expr: &'s Expr<'t>, scope: &'s Scope<'t>) -> Option<&'s Value<'t>> {
    match expr.form() {
        None => expr.as_plain(),
        Some(Form::Reference(reference)) => Some(&scope.get(reference.bare_variable()?)?.as_ref()?.item),
        Some(_) => None,
    }
}

impl<'t> Evaluator<'t> {
    #[inline]
    pub(crate) fn eval(&self, expr: &Expr<'t>, scope: &Scope<'t>) -> Result<'t, Value<'t>> {
        match expr {
            Expr::Plain(value) => Ok(value.clone()),
            Expr::Ours(ours) if self.is_tracing() => self.eval_traced(ours.0, &ours.1, scope),
            Expr::Ours(ours) => match at_hand(expr, scope) {
                Some(item) if item.as_scalar().is_some_and(|text| !text.is_null()) => {
                    self.budget.work(ours.0, 1).map(|()| item.clone())
                }
                _ => self.eval_form(ours.0, &ours.1, scope),
            },
        }
    }

    #[cold]
    fn eval_traced(&self, site: Site<'t>, form: &Form<'t>, scope: &Scope<'t>) -> Result<'t, Value<'t>> {
        let evaluate = || self.labelling(site, || self.eval_form(site, form, scope));
        #[cfg(feature = "cli")]
        let evaluate = || self.watched(site, form, scope, evaluate);
        let value = evaluate()?;
        Ok(if matches!(form, Form::Reference(_)) { value.in_place_of(site) } else { value })
    }

    #[inline(never)]
    fn eval_form(&self, site: Site<'t>, form: &Form<'t>, scope: &Scope<'t>) -> Result<'t, Value<'t>> {
        let _level = self.budget.enter(site)?;
        if let Some(width) = form.width() {
            self.budget.make(site, 1)?;
            self.budget.copy(site, width * size_of::<(Text, Value)>())?;
        }
        match form {
            // A formula is read by the function whose argument it is.
            Form::Invalid | Form::Formula(..) => Err(Halt::Reported),

            Form::Reference(reference) => self.reference(site, reference, scope),
            Form::List(items, source) => self.list(site, items, *source, scope),
            Form::Object(fields) => self.object(site, fields, scope),
            Form::If(choice) => self.branch(site, choice, scope),
            Form::Sub { pieces, spare } => self.sub(site, pieces, spare, scope),
            Form::Call(function @ (Function::And | Function::Or), operands) => {
                self.junction(site, function, operands, scope)
            }
            Form::InnerCondition(condition) => {
                self.as_inner_condition(frame_of(scope), self.eval(condition, scope)?, site)
            }
            Form::InnerMapping(name) => self.inner_mapping(name, scope),
            Form::Computed(value) => Ok(value.clone()),
            Form::Call(Function::FindInMap, arguments) if arguments.len() == 4 => {
                self.find_or_default(site, arguments, scope)
            }
            Form::Call(function, arguments) => self.call(site, function, arguments, scope),
            Form::Map(body, iteration) => self.map(site, body, iteration, scope),
            Form::Builtin(row, arguments) => self.builtin(site, *row, arguments, scope),
        }
    }

    pub(super) fn all(&self, exprs: &[Expr<'t>], scope: &Scope<'t>) -> Result<'t, Vec<Value<'t>>> {
        gather(exprs.iter().map(|expr| self.eval(expr, scope)))
    }

    #[inline(never)]
    fn list(&self, site: Site<'t>, items: &[Expr<'t>], source: Source, scope: &Scope<'t>) -> Result<'t, Value<'t>> {
        let mut values = self.all(items, scope)?;
        // A list that is written as an item stays nested.
        for (value, item) in
            values.iter_mut().zip(items).filter(|(_, item)| item.is_ours() && item.site().items().is_none())
        {
            if value.is_one_item() {
                continue;
            }
            // A name is ours in a module, but that must not splice what the same template would leave alone by itself.
            let is_plain = source == Source::InPlace && !self.program.modules.is_empty() && item.is_plain_by_itself();
            *value = match value.kind() {
                Kind::List(_) if is_plain => Value::written(value.site, Kind::Part(Guards::default(), value.clone())),
                Kind::If(..) | Kind::Name(_) | Kind::Call(..) if is_plain => continue,
                _ => self.part(value.clone(), &Guards::default())?,
            };
        }
        Ok(Value::made(site, Kind::list(values, source)))
    }

    /// `value` as an item that our syntax put in a list.
    pub(crate) fn part(&self, value: Value<'t>, guards: &Guards) -> Result<'t, Value<'t>> {
        if guards.is_empty() && value.is_one_item() {
            return Ok(value);
        }
        self.budget.make(value.site, 1)?;
        Ok(Value::made(value.site, Kind::Part(guards.clone(), value)))
    }

    #[inline(never)]
    fn object(&self, site: Site<'t>, fields: &[(Key<'t>, Expr<'t>)], scope: &Scope<'t>) -> Result<'t, Value<'t>> {
        let values =
            gather(fields.iter().map(|(key, expr)| Ok((self.key(key, scope)?, self.field_value(expr, scope)?))))?;
        self.check_keys_differ(site, fields, values.iter().map(|(key, _)| key))?;
        Ok(Value::made(site, Kind::Object(Object::new(values))))
    }

    #[inline(always)]
    pub(crate) fn key(&self, key: &Key<'t>, scope: &Scope<'t>) -> Result<'t, Text> {
        match key {
            Key::Fixed(text) => Ok(text.clone()),
            Key::Computed(expr) => self.computed_key(expr, scope),
        }
    }

    fn computed_key(&self, expr: &Expr<'t>, scope: &Scope<'t>) -> Result<'t, Text> {
        let text = self.known_text(expr, scope, "a key must be known during expansion").map_err(Halt::on_key)?;
        // Text stays text: an item must not turn the object around it into a function.
        if names_function(&text) {
            let cause = format!("a computed key cannot be `{}`, which names a function", Shown(&text));
            return Err(Fault::new(Code::BAD_COMPUTED_KEY, expr.site(), cause).on_key().into());
        }
        Ok(text)
    }

    /// An `AWS::NoValue` that our syntax gives is marked as made, which leaves its key out.
    #[inline(always)]
    pub(crate) fn field_value(&self, expr: &Expr<'t>, scope: &Scope<'t>) -> Result<'t, Value<'t>> {
        let value = self.eval(expr, scope)?;
        let is_left_out = expr.is_ours() && matches!(value.kind(), Kind::NoValue) && !value.is_omitted();
        Ok(if is_left_out { Value::made(expr.site(), Kind::NoValue) } else { value.without_key() })
    }

    pub(crate) fn check_keys_differ<'k>(
        &self,
        site: Site<'t>,
        fields: &[(Key<'t>, Expr<'t>)],
        mut keys: impl Iterator<Item = &'k Text>,
    ) -> Result<'t, ()> {
        if fields.iter().all(|(key, _)| matches!(key, Key::Fixed(_))) {
            return Ok(());
        }
        let mut seen = foldhash::HashSet::default();
        match keys.find(|key| !seen.insert(*key)) {
            Some(key) => Err(Fault::new(
                Code::BAD_COMPUTED_KEY,
                site,
                format!("two keys of this object come out as `{}`", Shown(key)),
            )
            .into()),
            None => Ok(()),
        }
    }

    #[inline(never)]
    fn sub(
        &self,
        site: Site<'t>,
        pieces: &[(Text, Expr<'t>)],
        spare: &[(Text, Expr<'t>)],
        scope: &Scope<'t>,
    ) -> Result<'t, Value<'t>> {
        // Most Subs only join text and bare variables, which need no evaluation.
        let mut texts = SmallVec::<[&Node; 8]>::new();
        texts.extend(
            pieces.iter().map_while(|(_, piece)| at_hand(piece, scope)?.as_scalar().filter(|text| !text.is_null())),
        );
        if spare.is_empty() && texts.len() == pieces.len() && !self.has_zipped_a_gap.get() {
            self.budget.work(site, pieces.len() / 2)?;
            if self.is_tracing() {
                pieces.iter().filter_map(|(_, piece)| at_hand(piece, scope)).for_each(|piece| self.note_read(piece));
            }
            return Ok(Value::made(site, Kind::Scalar(self.concatenate(site, texts.iter().copied())?)));
        }
        let filled = |(name, expr): &(Text, Expr<'t>)| self.eval(expr, scope).map_err(|halt| halt.in_hole(site, name));
        let values = gather(pieces.iter().map(filled))?;
        self.check_gaps(site, &values)?;
        let is_text = |value: &Value| value.as_scalar().is_some_and(|scalar| !scalar.is_null());
        let is_all_text = values.iter().all(is_text);
        let mut spare = gather(spare.iter().map(|variable| Ok((variable.0.clone(), filled(variable)?))))?;
        spare.retain(|(_, value)| value.as_scalar().is_none() && !matches!(value.kind(), Kind::NoValue));
        if is_all_text && spare.is_empty() {
            values.iter().for_each(|value| self.note_read(value));
            let joined = self.concatenate(site, values.iter().filter_map(Value::as_scalar))?;
            let gap = values.iter().find(|value| matches!(value.kind(), Kind::Gap(Some(_))));
            return Ok(match gap {
                Some(gap) => text_or_gap(site, joined, gap),
                None => Value::made(site, Kind::Scalar(joined)),
            });
        }
        let pieces: Vec<_> = pieces.iter().map(|(name, _)| name.clone()).zip(values).collect();
        for (name, piece) in pieces.iter().chain(&spare) {
            self.check_is_text(piece, site, format_args!("`${{{}}}`", Shown(name)))
                .map_err(|halt| halt.in_hole(site, name))?;
        }
        Ok(Value::made(site, Kind::Text { pieces, spare }))
    }

    /// An operand that is never reached cannot fail on a value, so an earlier one can protect it.
    #[inline(never)]
    fn junction(
        &self,
        site: Site<'t>,
        function: &Function,
        operands: &[Expr<'t>],
        scope: &Scope<'t>,
    ) -> Result<'t, Value<'t>> {
        let mut values = Vec::new();
        for operand in operands {
            match self.eval(operand, scope) {
                Ok(value) if self.is_list(&value)? => {
                    return Err(list_as_operand(function, operand.site()).into());
                }
                Ok(value) => values.push(value),
                Err(fault) if fault.has_only(Class::Value) => {
                    let decisive = *function == Function::Or;
                    let so_far = Value::call(site, function.clone(), values);
                    let is_decided = self.attempt(|| self.truth(&so_far))? == Some(decisive);
                    return if is_decided { Ok(Value::boolean(site, decisive)) } else { Err(fault) };
                }
                Err(fault) => return Err(fault),
            }
        }
        Ok(Value::call(site, function.clone(), values))
    }

    pub(crate) fn local(&self, frame: FrameId, index: usize, site: Site<'t>) -> Result<'t, Value<'t>> {
        let ((name, expr), frame) = (&self.program_in(frame).locals[index], self.frame(frame));
        self.remember(&frame.locals[index], name, site, || {
            self.eval(expr, &frame.scope).map_err(|halt| self.arisen_in(frame.id, halt))
        })
    }
}
