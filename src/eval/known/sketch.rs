//! Text as far as it can be seen during expansion, for checks that must fix no parameter.

use super::reduce::DYNAMIC_REFERENCE;
use crate::aws::function::Function;
use crate::eval::Evaluator;
use crate::residual::{Kind, Value};
use crate::tree::halt::Result;
use crate::tree::node::Node;

/// Stands for deploy-time text in a sketch.
pub(crate) const UNKNOWN: char = '\0';

impl<'t> Evaluator<'t> {
    /// As much of the text of `value` as can be seen now, without fixing anything.
    pub(crate) fn sketch(&self, value: &Value<'t>) -> Result<'t, String> {
        let _level = self.budget.enter(value.site)?;
        // Joining what we have split replaces one text with another.
        if let Kind::Call(Function::Join, joined) = value.kind()
            && let Kind::Call(Function::Unpack, split) = joined[1].kind()
            && let [Some(old), Some(new)] = [&split[0], &joined[0]].map(|text| text.as_scalar().and_then(Node::text))
        {
            let whole = self.sketch(&split[1])?;
            self.budget.copy(value.site, whole.matches(old).count() * new.len())?;
            return Ok(whole.replace(old, new));
        }
        let pieces = match (value.kind(), self.pieces(value)?) {
            (_, Some(pieces)) => Some(pieces.into_iter().map(|(_, piece)| piece).collect()),
            (Kind::Call(Function::Join, arguments), _) => self.peek(|| self.joined_pieces(arguments))?,
            _ => None,
        };
        let text: String = match pieces {
            Some(pieces) => pieces.iter().map(|piece| self.sketch(piece)).collect::<Result<_>>()?,
            None => {
                let known = self.peek(|| self.reduce(value))?;
                known
                    .as_ref()
                    .and_then(Value::as_scalar)
                    .and_then(Node::text)
                    .map_or_else(|| UNKNOWN.into(), str::to_owned)
            }
        };
        self.budget.copy(value.site, text.len())?;
        // A reference is replaced as a whole, so the characters that spell it are not in the result.
        let mut runs = text.split(DYNAMIC_REFERENCE);
        let mut seen = runs.next().unwrap_or_default().to_owned();
        for run in runs {
            match run.split_once("}}") {
                Some((_, after)) => seen.extend([UNKNOWN].into_iter().chain(after.chars())),
                // The text around this one may close it.
                None => seen.extend([DYNAMIC_REFERENCE, run]),
            }
        }
        Ok(seen)
    }
}
