//! Computing a formula.

use std::rc::Rc;

use super::Call;
use crate::eval::trace::Hint;
use crate::residual::Value;
use crate::syntax::{Formula, Operation};
use crate::tree::code::Code;
use crate::tree::fault::Fault;
use crate::tree::halt::Result;

pub(super) fn calculate<'t>(call: &Call<'_, 't>, (formula, holes): (Rc<Formula>, Vec<i64>)) -> Result<'t, Value<'t>> {
    let fault = |cause| Fault::of_value(Code::BAD_ARITHMETIC, call.site, cause);
    let (mut holes, mut numbers) = (holes.into_iter(), Vec::<i64>::new());
    for operation in &formula.operations {
        // The parser has put each operation after its operands. No operation on two of them overflows 128 bits.
        let mut operand = || i128::from(numbers.pop().unwrap_or_default());
        let exact = match *operation {
            Operation::Number(number) => number,
            Operation::Hole => holes.next().unwrap_or_default().into(),
            Operation::Negate => -operand(),
            Operation::Add => operand() + operand(),
            Operation::Subtract => -operand() + operand(),
            Operation::Multiply => operand() * operand(),
            Operation::Min => operand().min(operand()),
            Operation::Max => operand().max(operand()),
            Operation::Divide | Operation::Remainder => {
                let (divisor, dividend) = (operand(), operand());
                if divisor == 0 {
                    return Err(fault("this formula divides by zero").into());
                }
                let quotient = (dividend * divisor.signum()).div_euclid(divisor.abs());
                if matches!(operation, Operation::Divide) { quotient } else { dividend - quotient * divisor }
            }
        };
        numbers.push(
            exact
                .try_into()
                .map_err(|_| fault("this formula overflows: a number in it does not fit a 64-bit integer"))?,
        );
    }
    Ok(match (formula.comparison, numbers.as_slice()) {
        (Some(compare), [left, right]) => {
            // A number at the bound, or beside it, gives the other outcome.
            for near in [left, right]
                .into_iter()
                .filter(|_| call.evaluator.is_tracing())
                .flat_map(|bound| [0, 1, -1].map(|step| bound.saturating_add(step)))
            {
                call.evaluator
                    .note_hint(Some(&call.evaluator.read_so_far()), || Hint::Compared(near.to_string().into()));
            }
            Value::boolean(call.site, compare(left, right))
        }
        _ => Value::integer(call.site, numbers.pop().unwrap_or_default()),
    })
}
