//! Pinning an expansion to the inputs that it fixed, so that it cannot be deployed with others.

use super::Emitter;
use super::template::{bytes_past_quota, set_section};
use crate::aws::function::{Function, opener};
use crate::aws::partition::partition;
use crate::aws::pin;
use crate::eval::commitment::Commitment;
use crate::eval::unused_delimiter;
use crate::residual::{Kind, Value};
use crate::tree::code::Code;
use crate::tree::fault::Fault;
use crate::tree::halt::Result;
use crate::tree::limits::MAX_RESOURCES;
use crate::tree::node::{Node, Text};

struct PinnedInput<'t> {
    name: &'t str,
    /// The function that gives its text at deployment.
    actual: Node,
    expected: Text,
}

impl<'t> Emitter<'_, 't> {
    /// `output` with its pin, if it needs one.
    pub(super) fn pinned(&self, output: Node) -> Result<'t, Node> {
        let inputs = self.pinned_inputs()?;
        if !self.evaluator.settings.pin || inputs.is_empty() {
            return Ok(output);
        }
        let values = || inputs.iter().map(|input| input.expected.as_str());
        let separator = if values().any(|value| value.contains('|')) { unused_delimiter(values()) } else { "|".into() };
        let actual = match inputs.as_slice() {
            [only] => only.actual.clone(),
            _ => {
                let all = Node::list(inputs.iter().map(|input| input.actual.clone()));
                Function::Join.node([Node::string(separator.as_str()), all])
            }
        };
        let conditions = pin::conditions(actual, &values().collect::<Vec<_>>().join(&separator));
        let resources = pin::resources(inputs.iter().map(|input| input.name));

        let root = &self.evaluator.template.root;
        let mut sections = output.fields().unwrap_or_default().to_vec();
        for (name, added) in [("Conditions", conditions), ("Resources", resources)] {
            let (written, source) = (output.get(name).unwrap_or(&Node::NULL), root.get(name).unwrap_or(root));
            if written.fields().is_none() && !written.is_null() {
                return Err(Fault::new(Code::WRONG_TYPE, source, format!("`{name}` must be an object")).into());
            }
            if let Some((id, _)) = added.iter().find(|(id, _)| written.get(id).is_some()) {
                let cause = format!("the pin needs the name `{id}`");
                let clash = Fault::new(Code::ID_CLASH, source.get(id).unwrap_or(source), cause).on_key();
                return Err(clash.remedy("expand the original template, and not an expansion; or rename this").into());
            }
            let entries = written.fields().unwrap_or_default().iter().cloned().chain(added);
            set_section(&mut sections, name, Node::object(entries));
        }
        let pinned = Node::object(sections).with_id(output.id());
        self.check_room_for_pin(&pinned).map(|()| pinned)
    }

    fn pinned_inputs(&self) -> Result<'t, Vec<PinnedInput<'t>>> {
        let evaluator = self.evaluator;
        let reference = |name: &str| Function::Ref.node([Node::string(name)]);
        let mut inputs = Vec::new();
        for index in evaluator.fixed_parameters() {
            let declared = &self.program.names.parameters[index];
            if declared.has_lost_spelling(evaluator.inputs) {
                continue;
            }
            let value = evaluator.parameter(index, declared.node)?;
            let text = |value: &Value| value.as_scalar().cloned().map(Node::into_text).unwrap_or_default();
            let (actual, expected) = match value.kind() {
                Kind::List(list) => (
                    Function::Join.node([Node::string(","), reference(declared.name)]),
                    list.items.iter().map(text).collect::<Vec<_>>().join(",").into(),
                ),
                _ => (reference(declared.name), text(&value)),
            };
            inputs.push(PinnedInput { name: declared.name, actual, expected });
        }
        let is_fixed = |commitment| evaluator.is_committed_to(&commitment);
        let region = evaluator.inputs.region.as_deref();
        for (is_fixed, name, pseudo, value) in [
            (is_fixed(Commitment::Region), "Region", "AWS::Region", region),
            (is_fixed(Commitment::Partition), "Partition", "AWS::Partition", region.map(partition)),
            (is_fixed(Commitment::Account), "Account", "AWS::AccountId", evaluator.inputs.account.as_deref()),
        ] {
            let pinned = |expected: &str| PinnedInput { name, actual: reference(pseudo), expected: expected.into() };
            inputs.extend(value.filter(|_| is_fixed).map(pinned));
        }
        Ok(inputs)
    }

    fn check_room_for_pin(&self, pinned: &Node) -> Result<'t, ()> {
        let resources = pinned.get("Resources").and_then(Node::fields).unwrap_or_default();
        let count = resources.iter().filter(|(id, _)| opener(id).is_none()).count();
        let excess = match bytes_past_quota(pinned, pinned.extent()) {
            _ if count > MAX_RESOURCES => format!("has {count} resources, and CloudFormation allows {MAX_RESOURCES}"),
            Some(bytes) => format!("is {bytes} bytes as compact JSON, and CloudFormation allows 1,000,000"),
            None => return Ok(()),
        };
        let root = &self.evaluator.template.root;
        let cause = format!("the expanded template fits, but with its pin it {excess}");
        let remedy = "split the stack; or set the transform's parameter `Pin: false`, and expand again whenever an input changes";
        Err(Fault::new(Code::OVER_QUOTA, root.get("Resources").unwrap_or(root), cause).on_key().remedy(remedy).into())
    }
}
