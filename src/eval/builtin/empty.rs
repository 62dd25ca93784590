//! `Fn::OmitEmpty`. Where emptiness hangs on a parameter or on conditions, CloudFormation is left to decide it.

use super::Call;
use crate::aws::function::opener;
use crate::eval::list::splice::{Ifs, Segment, Splicing};
use crate::eval::map::text::is_never_empty;
use crate::eval::module::frame::frame_of;
use crate::residual::FrameId;
use crate::residual::{Guard, Guards, Kind, Name, Role, Value};
use crate::tree::halt::{Halt, Result};
use crate::tree::node::{Node, Text};

pub(super) fn omit_empty<'t>(call: &Call<'_, 't>, value: Value<'t>) -> Result<'t, Value<'t>> {
    let Call { evaluator, name, site, .. } = *call;
    let _level = evaluator.budget.enter(site)?;
    let needed = |halt: Halt<'t>| {
        let demand = format_args!("`{name}` must know whether its value is empty");
        halt.needed_or(site, demand, "use it on a parameter, a known value, or a list or object that is written out")
    };
    // The value holds something when all the guards of any one of these are met.
    let mut ways = Vec::new();
    match value.kind() {
        Kind::NoValue => {}
        Kind::If(condition, branches) => {
            return evaluator.live_branch(value.site, condition, |side| omit_empty(call, branches[side].clone()));
        }
        Kind::Name(Name { role: Role::Parameter { index, .. }, .. }) => {
            let condition = evaluator.condition_for_parameter(*index, site)?;
            ways.push(Guards::default().and(&[Guard { condition, holds: true }]));
        }
        Kind::List(_) => {
            let segments = evaluator.segments(&value, Splicing { opens: Ifs::Optional, ..Splicing::LIVE })?;
            let is_sure = |segment: &&Segment| !segment.is_open || is_never_empty(&segment.value);
            evaluator.budget.hold(site, 2 * segments.len() * size_of::<Guards>())?;
            ways.extend(segments.iter().filter(is_sure).map(|segment| segment.guards.clone()));
            if let Some(open) = segments.iter().find(|segment| !is_sure(segment)).filter(|_| !is_certain(&ways)) {
                return Err(needed(evaluator.why_open(&open.value)));
            }
        }
        Kind::Object(object) => {
            for (_, field) in object.fields.iter().filter(|(key, _)| opener(key).is_none()) {
                add_ways_to_exist(call, &evaluator.with_absence_shown(field, site)?, &Guards::default(), &mut ways)?;
            }
            if !is_certain(&ways) {
                evaluator.check_closed(object, site)?;
            }
        }
        // By itself the module would test its parameter, whatever is given for that.
        _ if frame_of(call.scope) != FrameId::OUTERMOST && is_seen_to_hold_text(call, &value)? => return Ok(value),
        _ => match evaluator.step(&value).map_err(needed)? {
            Some(next) => return omit_empty(call, next),
            None => ways.extend((!evaluator.text(&value).map_err(needed)?.is_empty()).then(Guards::default)),
        },
    }
    if is_certain(&ways) {
        return Ok(value);
    }
    let guard = match ways.as_slice() {
        [] => return Ok(Value::omitted(site)),
        [first, rest @ ..] if first.len() == 1 && rest.iter().all(|way| **way == **first) => first[0].clone(),
        _ => {
            let ways: Vec<_> = ways.iter().map(|way| &**way).collect();
            Guard { condition: evaluator.condition_for_any(&ways, site)?, holds: true }
        }
    };
    evaluator.live_branch(site, &guard.condition, |side| {
        Ok(if (side == 0) == guard.holds { value.clone() } else { Value::omitted(site) })
    })
}

fn is_seen_to_hold_text<'t>(call: &Call<'_, 't>, value: &Value<'t>) -> Result<'t, bool> {
    let is_text =
        |(_, piece): &(Text, Value)| piece.as_scalar().and_then(Node::text).is_some_and(|text| !text.is_empty());
    Ok(call.evaluator.is_never_blank(value)?
        || call.evaluator.pieces(value)?.is_some_and(|pieces| pieces.iter().any(is_text)))
}

/// Whether one of the `ways` is sure to be met: it has no guard, or the first has one and another has its opposite.
fn is_certain(ways: &[Guards]) -> bool {
    let is_opposite_of_first = |way: &Guards| matches!((&*ways[0], &**way), ([one], [other]) if one.condition == other.condition && one.holds != other.holds);
    ways.iter().any(|way| way.is_empty() || is_opposite_of_first(way))
}

fn add_ways_to_exist<'t>(
    call: &Call<'_, 't>,
    field: &Value<'t>,
    guards: &Guards,
    ways: &mut Vec<Guards>,
) -> Result<'t, ()> {
    let evaluator = call.evaluator;
    let _level = evaluator.budget.enter(call.site)?;
    evaluator.budget.make(call.site, guards.len())?;
    match field.kind() {
        Kind::NoValue => {}
        Kind::If(condition, branches) if evaluator.may_be_no_value(field)? => {
            for (branch, holds) in branches.iter().zip([true, false]) {
                add_ways_to_exist(call, branch, &guards.and(&[Guard { condition: condition.clone(), holds }]), ways)?;
            }
        }
        _ => ways.push(guards.clone()),
    }
    Ok(())
}
