//! Our functions over objects.

use indexmap::IndexMap;

use super::Call;
use crate::aws::function::Function;
use crate::eval::Evaluator;
use crate::eval::known::lookup::default_of;
use crate::residual::{Guards, Kind, Value};
use crate::tree::code::Code;
use crate::tree::fault::Fault;
use crate::tree::halt::{Result, gather_some};
use crate::tree::node::Text;
use crate::tree::wording::Shown;

type Fields<'t> = Vec<(Text, Value<'t>)>;

pub(super) fn mapping<'t>(call: &Call<'_, 't>, name: Text, key: Option<Text>) -> Result<'t, Value<'t>> {
    let keys: Vec<_> = [name].into_iter().chain(key).collect();
    let demand = "a mapping that is read whole must be known during expansion";
    call.evaluator.in_mappings(call.site, &keys).map_err(|halt| halt.needed(call.site, demand))
}

pub(super) fn merge<'t>(call: &Call<'_, 't>, objects: Vec<Fields<'t>>) -> Result<'t, Value<'t>> {
    merged(call, objects.into_iter().flatten(), &|_, earlier, later| replaced(call, earlier, later))
}

pub(super) fn deep_merge<'t>(call: &Call<'_, 't>, objects: Vec<Fields<'t>>) -> Result<'t, Value<'t>> {
    merged(call, objects.into_iter().flatten(), &|key, earlier, later| deeply_merged(call, key, earlier, later))
}

impl<'t> Evaluator<'t> {
    /// The override `later` of the attribute `key`, merged onto `earlier`.
    pub(crate) fn overridden(&self, key: &str, earlier: &Value<'t>, later: &Value<'t>) -> Result<'t, Value<'t>> {
        deeply_merged(&Call { evaluator: self, name: "Overrides", site: earlier.site, scope: &[] }, key, earlier, later)
    }
}

/// One object of all the `fields`. `meet` gives the value of a key from an earlier and a later one.
fn merged<'t>(
    call: &Call<'_, 't>,
    fields: impl Iterator<Item = (Text, Value<'t>)>,
    meet: &dyn Fn(&str, &Value<'t>, &Value<'t>) -> Result<'t, Value<'t>>,
) -> Result<'t, Value<'t>> {
    let mut merged = IndexMap::<Text, Value, foldhash::fast::RandomState>::default();
    for (key, later) in fields {
        let value = match merged.get(&key) {
            Some(earlier) => meet(&key, earlier, &later)?,
            None => later,
        };
        merged.insert(key, value);
    }
    Ok(Value::object(call.site, merged.into_iter().collect()))
}

/// `later`, but `earlier` wherever that is omitted.
fn replaced<'t>(call: &Call<'_, 't>, earlier: &Value<'t>, later: &Value<'t>) -> Result<'t, Value<'t>> {
    let evaluator = call.evaluator;
    match later.kind() {
        Kind::If(condition, branches) if evaluator.may_be_omitted(later)? => {
            let _level = evaluator.budget.enter(call.site)?;
            evaluator.live_branch(later.site, condition, |side| replaced(call, earlier, &branches[side]))
        }
        _ => Ok(if later.is_omitted() { earlier } else { later }.clone()),
    }
}

fn deeply_merged<'t>(call: &Call<'_, 't>, key: &str, earlier: &Value<'t>, later: &Value<'t>) -> Result<'t, Value<'t>> {
    let evaluator = call.evaluator;
    let _level = evaluator.budget.enter(call.site)?;
    for (position, optional) in [earlier, later].into_iter().enumerate() {
        if let Kind::If(condition, branches) = optional.kind()
            && evaluator.may_be_omitted(optional)?
            && evaluator.is_object(optional)?
        {
            return evaluator.live_branch(optional.site, condition, |side| {
                let mut pair = [earlier, later];
                pair[position] = &branches[side];
                deeply_merged(call, key, pair[0], pair[1])
            });
        }
    }
    let (Some(one), Some(other)) = (as_object(call, earlier, later)?, as_object(call, later, earlier)?) else {
        return replaced(call, earlier, later);
    };
    let (Kind::Object(one), Kind::Object(other)) = (one.kind(), other.kind()) else {
        let cause = format!(
            "`{}` is an object on one side and a `Fn::If` that may be one on the other: `{}` can neither merge nor replace it",
            Shown(key),
            call.name
        );
        let remedy = "make the `Fn::If` an item of the list to merge, where it is decided, or put one on each field";
        return Err(Fault::new(Code::UNMERGEABLE, later.site, cause).used_at(call.site).remedy(remedy).into());
    };
    for object in [one, other] {
        evaluator.check_closed(object, call.site)?;
        evaluator.budget.make(call.site, object.fields.len())?;
        evaluator.budget.scan(call.site, object.key_bytes())?;
    }
    let fields = one.fields.iter().chain(&other.fields).filter(|(_, value)| !value.is_unchosen()).cloned();
    merged(call, fields, &|key, earlier, later| deeply_merged(call, key, earlier, later))
}

/// `value`, if it or a branch of it is an object. A look-up or a `Fn::Select` is computed only if it may have to be
/// merged with `other`, because that fixes the parameters in it.
fn as_object<'t>(call: &Call<'_, 't>, value: &Value<'t>, other: &Value<'t>) -> Result<'t, Option<Value<'t>>> {
    let evaluator = call.evaluator;
    let is_choice = matches!(value.kind(), Kind::Call(Function::Select | Function::FindInMap, _) | Kind::Instance(_));
    if is_choice && shows_object(call, other)? {
        let demand = format_args!("`{}` must know whether this value is an object", call.name);
        match evaluator.attempt_or_why(|| evaluator.step(value))? {
            Ok(Some(next)) => return as_object(call, &next, other),
            Err(why) if shows_object(call, value)? => return Err(why.needed(value.site, demand)),
            _ => {}
        }
    }
    Ok(evaluator.is_object(value)?.then(|| value.clone()))
}

/// Whether an object is among the things that `value` is seen to choose from.
fn shows_object<'t>(call: &Call<'_, 't>, value: &Value<'t>) -> Result<'t, bool> {
    let evaluator = call.evaluator;
    let _level = evaluator.budget.enter(call.site)?;
    let any =
        |values: &[Value<'t>]| values.iter().try_fold(false, |so_far, value| Ok(so_far || shows_object(call, value)?));
    match value.kind() {
        Kind::Call(Function::Select, arguments) => match arguments[1].kind() {
            Kind::List(list) => any(&list.items),
            _ => Ok(false),
        },
        Kind::Call(Function::FindInMap, arguments) if arguments.len() == 4 => {
            shows_object(call, &default_of(&arguments[3])?)
        }
        Kind::If(_, branches) => any(branches),
        kind => Ok(matches!(kind, Kind::Object(_) | Kind::Instance(_))),
    }
}

pub(super) fn entries<'t>(call: &Call<'_, 't>, object: Value<'t>) -> Result<'t, Value<'t>> {
    let Call { evaluator, name, site, .. } = *call;
    let _level = evaluator.budget.enter(site)?;
    match object.kind() {
        Kind::NoValue => Ok(object),
        Kind::If(condition, branches) => {
            evaluator.live_branch(site, condition, |side| entries(call, branches[side].clone()))
        }
        Kind::Object(object) => {
            let entry = |(key, value): (_, &Value<'t>)| {
                let entry = entry(
                    call,
                    &Value::made(value.site, Kind::Scalar(key)),
                    &evaluator.with_absence_shown(value, site)?,
                )?;
                entry.map(|entry| evaluator.part(entry, &Guards::default())).transpose()
            };
            Ok(Value::generated(site, gather_some(evaluator.in_order_of_name(object, site)?.into_iter().map(entry))?))
        }
        _ => {
            let demand = format_args!("the keys of the object of `{name}` must be known during expansion");
            let wrong = || {
                Fault::new(Code::WRONG_TYPE, site, format!("`{name}` takes an object, and this is {}", object.noun()))
            };
            entries(call, evaluator.step(&object).map_err(|halt| halt.needed(site, demand))?.ok_or_else(wrong)?)
        }
    }
}

/// The record for one entry. Where a condition may leave the value out, it is a `Fn::If` of lists, to be spliced.
fn entry<'t>(call: &Call<'_, 't>, key: &Value<'t>, value: &Value<'t>) -> Result<'t, Option<Value<'t>>> {
    let Call { evaluator, site, .. } = *call;
    let _level = evaluator.budget.enter(site)?;
    evaluator.budget.make(site, 3)?;
    Ok(Some(match value.kind() {
        Kind::NoValue => return Ok(None),
        Kind::If(condition, branches) if evaluator.may_be_no_value(value)? => {
            evaluator.live_branch(site, condition, |side| {
                let entry = entry(call, key, &branches[side])?.map(|entry| evaluator.part(entry, &Guards::default()));
                Ok(Value::generated(site, entry.into_iter().collect::<Result<_>>()?))
            })?
        }
        _ => Value::object(value.site, vec![("Key".into(), key.clone()), ("Value".into(), value.clone())]),
    }))
}
