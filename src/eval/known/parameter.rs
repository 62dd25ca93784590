//! The values of parameters and pseudo parameters. A secret goes no further than this file, which never reads it.

use super::reduce::split_list;
use crate::aws::function::Function;
use crate::aws::parameter::{Declared, ParameterInput, list_items};
use crate::aws::partition::partition;
use crate::aws::transform;
use crate::eval::Evaluator;
use crate::eval::commitment::Commitment;
use crate::residual::{Kind, Name, Role, Value};
use crate::syntax::{Meaning, Section};
use crate::tree::code::Code;
use crate::tree::diagnostic::Input;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result, Unknown};
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

/// What a nested stack is given in a change set, for a value that its parent has not computed yet.
const PLACEHOLDER: &str = "{{IntrinsicFunction:";

impl<'t> Evaluator<'t> {
    pub(in crate::eval) fn named_value(&self, site: Site<'t>, name: &Name) -> Result<'t, Value<'t>> {
        let given = |value: &Option<Text>, commitment, input| {
            self.commit(commitment);
            value
                .clone()
                .ok_or_else(|| Fault::not_given(input, site, format!("the value of `{}` is needed here", name.target)))
        };
        let region = |commitment| given(&self.inputs.region, commitment, Input::Region);
        let text = match (name.role, name.target.as_str()) {
            (Role::Parameter { index, .. }, _) => return self.parameter(index, site),
            (Role::Pseudo, "AWS::Region") => region(Commitment::Region)?,
            (Role::Pseudo, "AWS::Partition") => partition(&region(Commitment::Partition)?).into(),
            (Role::Pseudo, "AWS::AccountId") => given(&self.inputs.account, Commitment::Account, Input::Account)?,
            (Role::Pseudo, "AWS::StackName") if self.inputs.stack_name.is_some() => {
                self.commit(Commitment::StackName);
                self.inputs.stack_name.clone().unwrap_or_default()
            }
            (role, _) => {
                let why = if role == Role::Foreign {
                    "is filled in by a later transform"
                } else {
                    "is known only at deployment"
                };
                return Err(Unknown::new(site, format!("`{}` {why}", Shown(&name.dotted()))).into());
            }
        };
        Ok(Value::string(site, text))
    }

    /// Parameters that the macro's own parameters refer to. CloudFormation resolves those, so only the CLI sees them.
    pub(crate) fn fix_transform_parameters(&self) -> Result<'t, ()> {
        let written =
            transform::entry(&self.template.root, &self.inputs.macro_name).and_then(|entry| entry.get("Parameters"));
        let written = written.filter(|_| self.inputs.transform_parameters.is_none()).and_then(Node::fields);
        for (_, site) in written.unwrap_or_default() {
            let name = Function::Ref.argument_in(site).and_then(Node::as_str);
            if let Some(Meaning::Parameter(index)) =
                name.and_then(|name| self.program.names.get(Section::Resources, name))
            {
                self.attempt(|| self.parameter(index, site))?;
            }
        }
        Ok(())
    }

    /// As text, or a list of texts, whatever shape it arrived in.
    pub(crate) fn parameter(&self, index: usize, site: Site<'t>) -> Result<'t, Value<'t>> {
        let declared = &self.program.names.parameters[index];
        let name = Shown(declared.name);
        let given = match declared.input(self.inputs) {
            ParameterInput::Known(value) => value,
            ParameterInput::FromSsm => self.ssm_value(declared, site)?,
            ParameterInput::Unknown => {
                let is_kept = self.inputs.keeps_previous.contains(declared.name);
                let why = if is_kept { ", and `UsePreviousValue` does not say what it is" } else { "" };
                let cause = format!("the value of the parameter `{name}` is needed here{why}");
                return Err(Fault::not_given(Input::Parameter(declared.name.clone()), site, cause).into());
            }
            ParameterInput::Secret => {
                let cause = format!("`{name}` is a NoEcho parameter, whose value is never read");
                return Err(Unknown::new(site, cause).into());
            }
        };
        let read = || self.budget.keep(|| self.read_parameter(index, given)).0;
        let value = self.memos.parameters[index].get_or_init(read).clone()?;
        self.commit(Commitment::Parameter(index));
        Ok(value)
    }

    fn ssm_value(&self, declared: &Declared, site: Site<'t>) -> Result<'t, &'t Node> {
        let name = Shown(declared.name);
        let unread = |why| Unknown::new(site, format!("`{name}` names an SSM parameter, {why}"));
        match declared.resolved(self.inputs) {
            _ if !self.settings.reads_ssm => {
                let remedy = "use a plain parameter, or set the transform's parameter `ReadSsm: true`";
                Err(unread("which is read only at deployment").remedy(remedy).into())
            }
            None if self.inputs.is_from_cloudformation => Err(unread("whose value was not sent").into()),
            None => {
                let cause = format!("the value that SSM holds for `{name}` is needed here");
                Err(Fault::not_given(Input::Resolved(declared.name.clone()), site, cause).into())
            }
            Some(value) if declared.may_be_ssm_name(value) => {
                let remedy = "keep a value there that is not its `Default`, an SSM ARN, or one item that starts with `/`; or use a plain parameter";
                Err(unread("and what was given for it looks like its name, not its value").remedy(remedy).into())
            }
            Some(value) => Ok(value),
        }
    }

    fn read_parameter(&self, index: usize, given: &Node) -> Result<'t, Value<'t>> {
        let declared = &self.program.names.parameters[index];
        let (site, name) = (declared.node, Shown(declared.name));
        let commas = given.text().map_or(0, |text| text.matches(',').count());
        self.budget.make(site, if declared.is_list { commas + given.items().map_or(1, <[_]>::len) } else { 1 })?;
        let texts = if declared.is_list { list_items(given) } else { given.text().map(|text| vec![text.into()]) };
        let Some(mut texts) = texts else {
            let expected = if declared.is_list { "a list of texts" } else { "text" };
            let cause = format!("the value of the parameter `{name}` is not {expected}");
            return Err(Halt::from(Fault::new(Code::WRONG_TYPE, site, cause)).shared());
        };
        if texts.iter().any(|text| text.starts_with(PLACEHOLDER)) {
            let cause =
                format!("the parent stack has only a placeholder for the parameter `{name}`, until it is deployed");
            return Err(Unknown::new(site, cause).into());
        }
        if declared.is_list {
            return Ok(split_list(site, texts.into_iter(), given));
        }
        let scalar = if matches!(given, Node::ZeroPadded(..)) { given.clone() } else { Node::string(texts.remove(0)) };
        Ok(Value::made(site, Kind::Scalar(scalar)))
    }
}
