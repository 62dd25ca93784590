//! The entry point for evaluating one expression, such as the collection of a `Fn::ForEach`.

use crate::aws::inputs::{InputSet, Inputs};
use crate::aws::transform::Settings;
use crate::eval::Evaluator;
use crate::eval::builtin::SIGNATURES;
use crate::eval::commitment::Commitment;
use crate::residual::{Kind, Value};
use crate::tree::diagnostic::Diagnostic;
use crate::tree::fault::Faults;
use crate::tree::halt::{self, gather};
use crate::tree::node::Node;
use crate::tree::template::Template;

pub(crate) struct KnownValue {
    /// Plain data, with no function left in it.
    pub value: Node,
    /// The inputs that it was made from.
    pub read: InputSet,
}

/// What `written` comes to among the names of `template`, or why that is not known. The work is added to `steps`.
///
/// `written` need not be a part of the template, so the diagnostics have no path.
pub(crate) fn evaluate(
    written: &Node,
    template: &Template,
    inputs: &Inputs,
    steps: &mut usize,
) -> Result<KnownValue, Vec<Diagnostic>> {
    let (evaluator, _) = Evaluator::new(template, inputs, Settings::default());
    let (expr, findings) = evaluator.program.parse_standalone(written, SIGNATURES, &evaluator.budget);
    let value = evaluator.eval(&expr, &[]).and_then(|value| evaluator.known_data(&value));
    *steps += evaluator.budget.steps();
    let mut faults = findings.errors;
    match value {
        Ok(value) if faults.is_empty() => return Ok(KnownValue { value, read: evaluator.inputs_read() }),
        Ok(_) => {}
        Err(halt) => faults.add_all(Faults::from(halt)),
    }
    Err(faults.into_diagnostics(&Node::NULL))
}

impl<'t> Evaluator<'t> {
    fn known_data(&self, value: &Value<'t>) -> halt::Result<'t, Node> {
        let _level = self.budget.enter(value.site)?;
        let reduced = self.reduce(value)?;
        match reduced.kind() {
            Kind::List(_) => Ok(Node::list(gather(self.items(&reduced)?.iter().map(|item| self.known_data(item)))?)),
            Kind::Object(object) => {
                let fields = object.fields.iter().map(|(key, field)| Ok((key.clone(), self.known_data(field)?)));
                Ok(Node::object(gather(fields)?))
            }
            _ => self.scalar(&reduced),
        }
    }

    fn inputs_read(&self) -> InputSet {
        let name = |index: usize| self.program.names.parameters[index].name.clone();
        InputSet {
            parameters: self.fixed_parameters().into_iter().map(name).collect(),
            region: self.has_read_region(),
            account: self.is_committed_to(&Commitment::Account),
            stack_name: self.is_committed_to(&Commitment::StackName),
        }
    }
}
