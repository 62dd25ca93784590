//! Our functions over lists.

use foldhash::HashSet;

use super::Call;
use crate::aws::function::Function;
use crate::residual::{Kind, List, Source, Value};
use crate::tree::code::Code;
use crate::tree::fault::Fault;
use crate::tree::halt::{Result, gather};
use crate::tree::node::{Node, Text};

pub(super) fn chunk<'t>(call: &Call<'_, 't>, size: i64, items: Vec<Value<'t>>) -> Result<'t, Value<'t>> {
    let too_small = || format!("the size of `{}` must be 1 or more, and this is {size}", call.name);
    let size = usize::try_from(size).ok().filter(|size| *size > 0);
    let size = size.ok_or_else(|| Fault::new(Code::OUT_OF_RANGE, call.site, too_small()))?;
    call.list(items.chunks(size).map(|chunk| Value::made(call.site, Kind::list(chunk.to_vec(), Source::Spliced))))
}

pub(super) fn concat<'t>(call: &Call<'_, 't>, lists: Vec<Value<'t>>) -> Result<'t, Value<'t>> {
    Ok(Value::made(call.site, Kind::list(lists, Source::Concatenated)))
}

/// It stays a call until its place is known, because in `Conditions` the value stays live.
pub(super) fn contains<'t>(call: &Call<'_, 't>, list: Value<'t>, value: Value<'t>) -> Result<'t, Value<'t>> {
    Ok(Value::call(call.site, Function::Contains, [list, value]))
}

pub(super) fn distinct<'t>(call: &Call<'_, 't>, items: Vec<Value<'t>>) -> Result<'t, Value<'t>> {
    let demand = format_args!("the items of `{}` must be known during expansion", call.name);
    let (mut seen, mut kept) = (HashSet::default(), Vec::new());
    for item in items {
        if seen.insert(comparable(call, &item).map_err(|halt| halt.needed(call.site, demand))?) {
            kept.push(call.evaluator.decided(&item, call.site)?);
        }
    }
    call.list(kept.into_iter())
}

/// A tree that is equal for equal items: each scalar is its text, and the fields of a record are in order of name.
fn comparable<'t>(call: &Call<'_, 't>, item: &Value<'t>) -> Result<'t, Node> {
    let evaluator = call.evaluator;
    let _level = evaluator.budget.enter(call.site)?;
    evaluator.budget.make(call.site, 1)?;
    let known = evaluator.reduce(item)?;
    Ok(match known.kind() {
        Kind::NoValue => Node::NULL,
        Kind::List(_) => {
            Node::list(gather(evaluator.counted(&known, call.site)?.iter().map(|item| comparable(call, item)))?)
        }
        Kind::Object(record) => {
            evaluator.check_closed(record, known.site)?;
            evaluator.budget.scan(call.site, 8 * record.key_bytes())?;
            let mut fields =
                gather(record.fields.iter().map(|(name, field)| Ok((name.clone(), comparable(call, field)?))))?;
            fields.retain(|(_, field)| !field.is_null());
            fields.sort_unstable_by(|(one, _), (other, _)| one.cmp(other));
            Node::object(fields)
        }
        _ => Node::string(evaluator.text(&known)?),
    })
}

pub(super) fn import<'t>(call: &Call<'_, 't>, name: Value<'t>, delimiter: Option<Text>) -> Result<'t, Value<'t>> {
    let delimiter = Value::string(call.site, delimiter.unwrap_or_else(|| call.evaluator.settings.delimiter.clone()));
    Ok(Value::call(call.site, Function::Unpack, [delimiter, Value::call(call.site, Function::ImportValue, [name])]))
}

pub(super) fn length<'t>(call: &Call<'_, 't>, list: Value<'t>) -> Result<'t, Value<'t>> {
    call.evaluator.note_read(&list);
    let length = match list.kind() {
        Kind::List(List { items, is_flat: true, source }) if *source != Source::Blank => items.len(),
        _ => call.evaluator.counted(&list, call.site)?.len(),
    };
    Ok(Value::integer(call.site, length))
}

pub(super) fn range<'t>(call: &Call<'_, 't>, bound: i64, end: Option<i64>) -> Result<'t, Value<'t>> {
    call.list(end.map_or(0..bound, |end| bound..end).map(|number| Value::integer(call.site, number)))
}

pub(super) fn take<'t>(call: &Call<'_, 't>, count: usize, list: Value<'t>) -> Result<'t, Value<'t>> {
    Ok(Value::made(call.site, Kind::list(vec![list], Source::Taken(count))))
}
