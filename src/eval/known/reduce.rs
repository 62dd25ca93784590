//! Computing CloudFormation's functions over known values.

use std::fmt::Display;

use crate::aws::function::Function;
use crate::aws::tokens::{Token, tokens};
use crate::eval::list::splice::Splicing;
use crate::eval::trace::Hint;
use crate::eval::{Evaluator, Scope};
use crate::residual::{Kind, List, Source, Value};
use crate::syntax::{Expr, not_a_list};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result, Unknown};
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

pub(crate) const DYNAMIC_REFERENCE: &str = "{{resolve:";

impl<'t> Evaluator<'t> {
    /// Computes `value` until it is a scalar, a list, an object or `AWS::NoValue`. What is inside stays as it is.
    pub(crate) fn reduce(&self, value: &Value<'t>) -> Result<'t, Value<'t>> {
        if value.as_scalar().is_some() {
            return Ok(value.clone());
        }
        match self.step(value)? {
            None => Ok(value.clone()),
            Some(next) => {
                let _level = self.budget.enter(value.site)?;
                self.reduce(&next)
            }
        }
    }

    /// Computes the outermost function of `value`, if it has one.
    pub(crate) fn step(&self, value: &Value<'t>) -> Result<'t, Option<Value<'t>>> {
        if !self.is_tracing() || !matches!(value.kind(), Kind::Call(..) | Kind::Text { .. }) {
            return self.step_untraced(value);
        }
        self.labelling(value.site, || Ok(self.step_untraced(value)?.unwrap_or_else(|| value.clone()))).map(Some)
    }

    fn step_untraced(&self, value: &Value<'t>) -> Result<'t, Option<Value<'t>>> {
        let site = value.site;
        let (function, arguments) = match value.kind() {
            Kind::Literal | Kind::Scalar(_) | Kind::Gap(_) | Kind::NoValue | Kind::List(_) | Kind::Object(_) => {
                return Ok(None);
            }
            Kind::Part(_, inner) | Kind::Labelled(_, inner) => return Ok(Some(inner.clone())),
            Kind::Name(name) => return Ok(Some(self.as_input(name, self.named_value(site, name)?))),
            Kind::If(condition, branches) => {
                return Ok(Some(branches[usize::from(!self.holds(condition, site)?)].clone()));
            }
            Kind::Instance(frame) => return self.all_outputs(*frame, site).map(Some),
            Kind::EachItem => {
                return Err(Unknown::new(site, "the items of this list are known only at deployment").into());
            }
            Kind::Text { .. } => (&Function::Sub, &[][..]),
            Kind::Call(function, arguments) => (function, arguments.as_slice()),
        };
        let _level = self.budget.enter(site)?;
        let text = |node| Value::made(site, Kind::Scalar(node));
        Ok(Some(match (function, arguments) {
            (Function::Sub, _) => {
                let pieces = self.pieces(value)?.unwrap_or_default();
                let scalars = pieces.iter().map(|(_, piece)| self.scalar(piece)).collect::<Result<Vec<_>>>()?;
                text(self.concatenate(site, scalars.iter())?)
            }
            (Function::Join, [delimiter, list]) => {
                let delimiter = self.scalar(delimiter)?;
                let scalars = self.items(list)?.iter().map(|item| self.scalar(item)).collect::<Result<Vec<_>>>()?;
                text(self.concatenate(site, scalars.iter().flat_map(|item| [&delimiter, item]).skip(1))?)
            }
            (Function::Split | Function::Unpack, [delimiter, whole]) => {
                self.split(site, delimiter, whole, *function == Function::Unpack)?
            }
            (Function::Select, [index, list]) => self.select(site, index, list)?,
            (Function::FindInMap, _) => self.find(site, arguments)?,
            (Function::Length, [list]) => self.foreign_length(site, list)?,
            _ if function.is_condition() => Value::boolean(site, self.truth(value)?),
            _ => {
                return Err(
                    Unknown::new(site, format!("`{}` is known only at deployment", Shown(function.name()))).into()
                );
            }
        }))
    }

    /// The pieces of a `Fn::Sub`, whether or not it has our syntax.
    pub(crate) fn pieces(&self, value: &Value<'t>) -> Result<'t, Option<Vec<(Text, Value<'t>)>>> {
        let site = value.site;
        let arguments = match value.kind() {
            Kind::Text { pieces, .. } => return self.budget.work(site, pieces.len()).map(|()| Some(pieces.clone())),
            Kind::Call(Function::Sub, arguments) => arguments,
            _ => return Ok(None),
        };
        let text = arguments.first().and_then(Value::as_scalar).and_then(Node::as_str).unwrap_or_default();
        let own = |name: &str| match arguments.get(1).map(Value::kind) {
            Some(Kind::Object(own)) => own.get(name).cloned(),
            _ => None,
        };
        self.budget.copy(site, text.len())?;
        let piece = |token| {
            self.budget.make(site, 1)?;
            Ok(match token {
                Token::Text(text) | Token::Unclosed(text) => (Text::new(), Value::string(site, text)),
                Token::Escape => (Text::new(), Value::string(site, "${")),
                Token::Hole(hole) => {
                    let named = || Value::made(site, self.program.names.dotted(hole.trim()));
                    (hole.into(), own(hole).or_else(|| own(hole.trim())).unwrap_or_else(named))
                }
            })
        };
        tokens(text).map(piece).collect::<Result<_>>().map(Some)
    }

    /// The items of a `Fn::Join`, with its delimiter between them.
    pub(in crate::eval) fn joined_pieces(&self, arguments: &[Value<'t>]) -> Result<'t, Vec<Value<'t>>> {
        Ok(self.items(&arguments[1])?.into_iter().flat_map(|item| [arguments[0].clone(), item]).skip(1).collect())
    }

    /// The texts of `scalars` as one string. Bare digits with a leading 0 leave their mark on it.
    pub(in crate::eval) fn concatenate<'n>(
        &self,
        site: Site<'t>,
        scalars: impl Iterator<Item = &'n Node> + Clone,
    ) -> Result<'t, Node> {
        let (mut length, mut is_marked) = (0, false);
        for scalar in scalars.clone() {
            length += scalar.text().map_or(0, str::len);
            is_marked |= matches!(scalar, Node::ZeroPadded(..));
        }
        self.budget.copy(site, length)?;
        let mut text = Text::with_capacity(length);
        scalars.filter_map(Node::text).for_each(|piece| text.push_str(piece));
        Ok(if is_marked { Node::zero_padded(text) } else { Node::string(text) })
    }

    /// The known string, number or boolean that `value` comes to.
    pub(crate) fn scalar(&self, value: &Value<'t>) -> Result<'t, Node> {
        let reduced = self.reduce(value)?;
        let Some((scalar, text)) = reduced.as_scalar().and_then(|scalar| Some((scalar, scalar.text()?))) else {
            return Err(Fault::new(
                Code::WRONG_TYPE,
                value.site,
                format!("text is needed here, and this is {}", reduced.noun()),
            )
            .into());
        };
        self.note_read(&reduced);
        self.budget.work(value.site, 1)?;
        self.budget.scan(value.site, text.len())?;
        if text.len() > DYNAMIC_REFERENCE.len() && text.contains(DYNAMIC_REFERENCE) {
            return Err(Unknown::new(value.site, "a `{{resolve:…}}` reference is read only at deployment").into());
        }
        Ok(scalar.clone())
    }

    pub(crate) fn text(&self, value: &Value<'t>) -> Result<'t, Text> {
        Ok(self.scalar(value)?.into_text())
    }

    pub(in crate::eval) fn known_text(
        &self,
        expr: &Expr<'t>,
        scope: &Scope<'t>,
        demand: impl Display,
    ) -> Result<'t, Text> {
        self.text(&self.eval(expr, scope)?).map_err(|halt| halt.needed(expr.site(), demand))
    }

    /// The delimiter that is `written` for one export or import, or else the template's.
    pub(crate) fn delimiter(&self, written: Option<&Expr<'t>>, scope: &Scope<'t>) -> Result<'t, Text> {
        let Some(written) = written else { return Ok(self.settings.delimiter.clone()) };
        let delimiter = self.known_text(written, scope, "a delimiter must be known during expansion")?;
        if delimiter.is_empty() {
            return Err(Fault::new(Code::EMPTY_DELIMITER, written.site(), "a delimiter cannot be empty").into());
        }
        Ok(delimiter)
    }

    pub(in crate::eval) fn integer(&self, value: &Value<'t>) -> Result<'t, i64> {
        let text = self.text(value)?;
        text.trim().parse().map_err(|_| {
            let found = if text.trim().is_empty() { "blank".into() } else { format!("`{}`", Shown(&text)) };
            let subject = match value.kind() {
                Kind::Name(name) => format!("`{}`", Shown(&name.dotted())),
                _ => "this".into(),
            };
            let cause = format!("a whole number that fits a 64-bit integer is needed, and {subject} is {found}");
            Fault::new(Code::WRONG_TYPE, value.site, cause).into()
        })
    }

    pub(crate) fn known_integer(&self, expr: &Expr<'t>, scope: &Scope<'t>, demand: impl Display) -> Result<'t, i64> {
        let integer = self.integer(&self.eval(expr, scope)?);
        integer.map_err(|halt| halt.needed(expr.site(), demand).used_at(expr.site()))
    }

    /// Reads the known items of the list that one of CloudFormation's functions is given.
    fn with_items<T>(&self, list: &Value<'t>, read: impl FnOnce(&[Value<'t>]) -> T) -> Result<'t, T> {
        let reduced = self.reduce(list)?;
        self.note_read(&reduced);
        match reduced.kind() {
            Kind::List(List { items, is_flat: true, .. }) => Ok(read(items)),
            Kind::List(_) => {
                let segments = self.segments(&reduced, Splicing::KNOWN)?;
                let known = segments.into_iter().map(|segment| match segment.is_open {
                    true => Err(self.why_open(&segment.value)),
                    false => Ok(segment.value),
                });
                Ok(read(&known.collect::<Result<Vec<_>>>()?))
            }
            _ => Err(not_a_list(&reduced, list.site).into()),
        }
    }

    pub(in crate::eval) fn items(&self, list: &Value<'t>) -> Result<'t, Vec<Value<'t>>> {
        let items = self.with_items(list, <[_]>::to_vec)?;
        self.budget.work(list.site, items.len())?;
        Ok(items)
    }

    /// Why the length of a deploy-time list is not known.
    pub(in crate::eval) fn why_open(&self, list: &Value<'t>) -> Halt<'t> {
        let found = self.uncommitted(|| self.reduce(list)).err();
        found.unwrap_or_else(|| Unknown::new(list.site, "its length is known only at deployment").into())
    }

    /// A split of ours is known only if it is of the argument for a module's list, whose items are trimmed.
    fn split(&self, site: Site<'t>, delimiter: &Value<'t>, whole: &Value<'t>, trims: bool) -> Result<'t, Value<'t>> {
        let ((whole, read), delimiter) = (self.part_reading(|| self.scalar(whole))?, self.text(delimiter)?);
        self.note_hint(Some(&read), || Hint::Delimiter(delimiter.clone()));
        if delimiter.is_empty() {
            return Err(Fault::new(Code::EMPTY_DELIMITER, site, "the delimiter of `Fn::Split` is empty").into());
        }
        let text = whole.text().unwrap_or_default();
        self.budget.copy(site, text.len())?;
        self.budget.make(site, text.split(delimiter.as_str()).count())?;
        Ok(split_list(
            site,
            text.split(delimiter.as_str()).map(|item| if trims { item.trim() } else { item }.into()),
            &whole,
        ))
    }

    fn select(&self, site: Site<'t>, index: &Value<'t>, list: &Value<'t>) -> Result<'t, Value<'t>> {
        // The list first: if that is a deploy-time value, a missing index is no concern of ours.
        let list = self.reduce(list)?;
        let index = self.integer(index)?;
        self.with_items(&list, |items| pick(site, index, items.iter()))?
    }

    /// A `Fn::Length` that `AWS::LanguageExtensions` will compute too. We must not disagree with it.
    fn foreign_length(&self, site: Site<'t>, list: &Value<'t>) -> Result<'t, Value<'t>> {
        let list = self.reduce(list)?;
        if matches!(list.kind(), Kind::List(List { source: Source::Blank, .. })) {
            let cause =
                "this `Fn::Length` is left to `AWS::LanguageExtensions`, which may count a blank list as one item";
            return Err(Unknown::new(site, cause).remedy("count the list in `Locals`, and refer to that").into());
        }
        self.with_items(&list, |items| Value::integer(site, items.len()))
    }
}

/// The item at `index`, without the key that it had in the list.
pub(crate) fn pick<'v, 't: 'v>(
    site: Site<'t>,
    index: i64,
    mut items: impl ExactSizeIterator<Item = &'v Value<'t>>,
) -> Result<'t, Value<'t>> {
    let length = items.len();
    let item = usize::try_from(index).ok().and_then(|index| items.nth(index));
    let out_of_range = || {
        Fault::of_value(
            Code::OUT_OF_RANGE,
            site,
            format!("the index {index} is out of range for a list of length {length}"),
        )
    };
    item.cloned().map(Value::without_key).ok_or_else(|| out_of_range().into())
}

/// The list of a parameter or a split, whose `items` were cut from `whole`.
pub(crate) fn split_list<'t>(site: Site<'t>, items: impl Iterator<Item = Text>, whole: &Node) -> Value<'t> {
    let item = |text: Text| match whole {
        _ if text.is_empty() => Kind::Gap(None),
        Node::ZeroPadded(..) => Kind::Scalar(Node::zero_padded(text)),
        _ => Kind::Scalar(Node::string(text)),
    };
    let items: Vec<_> = items.map(|text| Value::made(site, item(text))).collect();
    let is_blank = |only: &Value| only.as_scalar().and_then(Node::text).is_some_and(|text| text.trim().is_empty());
    let source = if matches!(items.as_slice(), [only] if is_blank(only)) { Source::Blank } else { Source::Spliced };
    Value::made(site, Kind::list(items, source))
}
