//! Objects with one key that are functions: ours, CloudFormation's, and those of other macros.

use super::bindings::Namespace;
use super::declarations::FAMILY_PREFIX;
use super::expr::{Choice, Expr, Form, Usage};
use super::parser::{BinderState, Context, Parser, Purpose, applied};
use super::signature::{Reading, Returns, Signature};
use crate::aws::function::{DEFAULT_VALUE, FUNCTION_PREFIX, Function, opener};
use crate::residual::{Kind, Noun, Value};
use crate::tree::code::Code;
use crate::tree::diagnostic::Fix;
use crate::tree::fault::{Fault, Site};
use crate::tree::limits::MAX_LOGICAL_ID;
use crate::tree::node::Node;
use crate::tree::wording::{Shown, closest};

/// It declares variables, so it has syntax of its own and is not in the table of signatures.
pub(crate) const MAP: &str = "Fn::Map";

fn our_functions(signatures: &[Signature]) -> impl Iterator<Item = &'static str> {
    signatures.iter().filter(|signature| signature.is_always_ours()).map(|signature| signature.name).chain([MAP])
}

pub(crate) fn is_our_function(signatures: &[Signature], name: &str) -> bool {
    name.starts_with(FUNCTION_PREFIX) && our_functions(signatures).any(|ours| ours == name)
}

fn is_scalar(node: &Node) -> bool {
    node.items().is_none() && node.fields().is_none()
}

pub(crate) fn is_condition(node: &Node) -> bool {
    node.is_boolean() || Function::called_by(node).is_some_and(|(function, _)| function.is_condition())
}

impl<'t> Parser<'_, 't> {
    /// The function at `node`, unless that is a plain object.
    pub(super) fn call(&mut self, node: Site<'t>, context: Context) -> Option<Expr<'t>> {
        let (name, argument) = node.as_call()?;
        self.named_call(node, name, argument, context)
    }

    pub(super) fn named_call(
        &mut self,
        node: Site<'t>,
        name: &str,
        argument: Site<'t>,
        context: Context,
    ) -> Option<Expr<'t>> {
        Some(match Function::named(name) {
            Some(Function::Ref) => self.reference(node, name, argument, Usage::Ref, context),
            Some(Function::GetAtt) => self.reference(node, name, argument, Usage::GetAtt, context),
            Some(Function::Condition) => return self.condition_reference(node, argument, context),
            Some(Function::Sub) => self.sub(node, argument, context),
            Some(Function::If) => self.branch(node, argument, context),
            Some(Function::Length) => self.length(node, argument, context),
            Some(Function::FindInMap) => self.look_up(node, argument, context),
            Some(Function::Base64) => self.passed_on(node, name, argument, context),
            Some(Function::ToJsonString) => {
                applied(node, Function::Other(name.into()), vec![self.expr(argument, context.opaque())])
            }
            _ if name == MAP => self.map(node, argument, context),
            _ if !name.starts_with(FUNCTION_PREFIX) => {
                self.warn_of_near_miss(argument, name);
                return None;
            }
            _ if opener(name).is_some() || name.starts_with(FAMILY_PREFIX) => return None,
            aws => match (self.signature(name), aws) {
                (Some((row, signature)), _) => self.builtin(node, row, signature, argument, context),
                (None, Some(function)) => self.intrinsic(node, function, argument, context),
                (None, None) => {
                    self.warn_of_near_miss(argument, name);
                    self.passed_on(node, name, argument, context)
                }
            },
        })
    }

    pub(super) fn signature(&self, name: &str) -> Option<(usize, &'static Signature)> {
        self.signatures.iter().enumerate().find(|(_, signature)| signature.name == name)
    }

    pub(super) fn passed_on(&mut self, node: Site<'t>, name: &str, argument: Site<'t>, context: Context) -> Expr<'t> {
        applied(node, Function::Other(name.into()), vec![self.foreign_argument(argument, context)])
    }

    fn warn_of_near_miss(&mut self, argument: Site<'t>, name: &str) {
        let Some(bare) = name.get(..3).filter(|start| start.eq_ignore_ascii_case("fn:")).map(|_| &name[3..]) else {
            return;
        };
        if let Some(meant) = closest(
            bare.trim_start_matches(':'),
            our_functions(self.signatures).map(|ours| &ours[FUNCTION_PREFIX.len()..]),
        ) {
            let cause = format!("`{}` is not a function of this macro, so it is left as it is", Shown(name));
            let warning = Fault::new(Code::FUNCTION_MISSPELT, argument, cause)
                .on_key()
                .meaning(name, &format!("{FUNCTION_PREFIX}{meant}"));
            self.findings.warnings.add(warning);
        }
    }

    pub(super) fn misshapen(&mut self, node: Site<'t>, name: &str, form: &str) -> Expr<'t> {
        self.fail(
            node,
            Fault::new(Code::WRONG_ARGUMENTS, node, format!("`{name}` has the wrong arguments"))
                .remedy(format!("it takes {form}")),
        )
    }

    /// One of CloudFormation's functions in a form that we do not know. That is not our business, unless we are in it.
    pub(super) fn unfamiliar(
        &mut self,
        node: Site<'t>,
        function: &Function,
        argument: Site<'t>,
        context: Context,
    ) -> Expr<'t> {
        let (name, form) = (function.name(), function.usage());
        match self.passed_on(node, name, argument, context) {
            plain if !plain.is_ours() && !context.computed => plain,
            _ => self.misshapen(node, name, &format!("{form}, written out: an argument list is never spliced")),
        }
    }

    fn intrinsic(&mut self, node: Site<'t>, function: Function, argument: Site<'t>, context: Context) -> Expr<'t> {
        let written = match (function.argument_list(), argument.items()) {
            (None, _) => std::slice::from_ref(argument),
            (Some((count, _)), Some(arguments)) if count.contains(&arguments.len()) => arguments,
            (Some(_), _) => return self.unfamiliar(node, &function, argument, context),
        };
        let mut arguments = Vec::with_capacity(written.len());
        for (position, argument) in written.iter().enumerate() {
            arguments.push(match (&function, position) {
                (Function::Join, 1) => self.expr(argument, context.with(Purpose::Spliced)),
                (Function::FindInMap, 0) => {
                    let mapping = self.expr(argument, context.with(Purpose::Any));
                    self.inner(Form::InnerMapping, mapping)
                }
                (Function::Select, 1) => self.expr(argument, context.opaque()),
                (Function::And | Function::Or | Function::Not, _) => self.operand(argument, &function, context),
                _ => self.expr(argument, context.with(Purpose::Any)),
            });
        }
        if function.is_condition() && context.computed {
            return Expr::ours(node, Form::Call(function, arguments));
        }
        applied(node, function, arguments)
    }

    fn operand(&mut self, node: Site<'t>, of: &Function, context: Context) -> Expr<'t> {
        let operand = self.expr(node, context.with(Purpose::Condition));
        let is_list = match operand.form() {
            Some(Form::Builtin(row, _)) => self.signatures[*row].returns == Returns::List,
            form => matches!(form, Some(Form::Map(..))),
        };
        if is_list { self.fail(node, list_as_operand(of, node)) } else { operand }
    }

    /// `{Condition: Name}` is a function only where a condition is expected, or where the name is ours.
    fn condition_reference(&mut self, node: Site<'t>, argument: Site<'t>, context: Context) -> Option<Expr<'t>> {
        let name = if context.purpose == Purpose::Condition {
            self.expr(argument, context)
        } else {
            argument.as_str().filter(|name| name.contains(['.', '$']))?;
            let name = self.name(argument, argument, Usage::Condition, context)?;
            self.inner(Form::InnerCondition, name)
        };
        if context.computed {
            return Some(Expr::ours(node, Form::Call(Function::Condition, vec![name])));
        }
        Some(applied(node, Function::Condition, vec![name]))
    }

    fn branch(&mut self, node: Site<'t>, argument: Site<'t>, context: Context) -> Expr<'t> {
        let (written_test, then, otherwise) = match argument.items() {
            Some([test, then, otherwise]) => (test, then, otherwise),
            Some([test, ..]) if is_condition(test) => {
                return self.misshapen(node, Function::If.name(), Function::If.usage());
            }
            _ => return self.unfamiliar(node, &Function::If, argument, context),
        };
        let test = self.expr(written_test, context.computed().with(Purpose::Condition));
        let branches = [then, otherwise].map(|branch| self.expr(branch, context));
        let is_name = written_test.as_str().is_some_and(|name| name.len() <= MAX_LOGICAL_ID);
        // A function there may be for `AWS::LanguageExtensions`, unless the template needs us here anyway.
        let is_in_loop = self.scope.iter().any(|binder| binder.state == BinderState::Foreign);
        let is_among_ours =
            !is_in_loop && (!self.scope.is_empty() || context.computed || branches.iter().any(Expr::is_ours));
        if !test.is_ours() && !is_condition(written_test) && !is_name && !is_among_ours {
            let [then, otherwise] = branches;
            return applied(node, Function::If, vec![test, then, otherwise]);
        }
        match (written_test.as_str().filter(|_| is_name && !test.is_ours()), branches) {
            (Some(name), [Expr::Plain(then), Expr::Plain(otherwise)]) => {
                Expr::Plain(Value::written(node, Kind::If(name.into(), [then, otherwise])))
            }
            (_, branches) => {
                Expr::ours(node, Form::If(Choice { test, branches, is_decided: context.purpose.decides_ifs() }))
            }
        }
    }

    fn length(&mut self, node: Site<'t>, argument: Site<'t>, context: Context) -> Expr<'t> {
        let list =
            self.expr(argument, if context.computed { context.with(Purpose::Spliced) } else { context.opaque() });
        match self.signature(Function::Length.name()) {
            Some((row, _)) if context.computed || list.is_ours() => Expr::ours(node, Form::Builtin(row, vec![list])),
            _ => applied(node, Function::Length, vec![list]),
        }
    }

    /// With a mapping and fewer than two keys, `Fn::FindInMap` is ours, and gives an object.
    fn look_up(&mut self, node: Site<'t>, argument: Site<'t>, context: Context) -> Expr<'t> {
        let written =
            argument.items().or(argument.as_str().map(|_| std::slice::from_ref(argument))).unwrap_or_default();
        written.first().into_iter().for_each(|mapping| self.record_name(mapping, Namespace::Mappings));
        match (written, self.signature(Function::FindInMap.name())) {
            ([_, last] | [_, _, last], _) if last.get(DEFAULT_VALUE).is_some() => {
                let cause = "`DefaultValue` needs a mapping and two keys before it";
                let remedy = "to give a whole row defaults, use `Fn::Merge` or the option `Defaults`";
                self.fail(node, Fault::new(Code::WRONG_ARGUMENTS, last, cause).remedy(remedy))
            }
            ([_] | [_, _], Some((row, _))) => {
                let mut keys: Vec<_> = written.iter().map(|key| self.argument(key, Reading::Known, context)).collect();
                keys[0] = self.inner(Form::InnerMapping, keys[0].clone());
                Expr::ours(node, Form::Builtin(row, keys))
            }
            _ => self.intrinsic(node, Function::FindInMap, argument, context),
        }
    }

    pub(super) fn list_argument(&mut self, node: Site<'t>, purpose: Purpose, context: Context) -> Expr<'t> {
        let list = self.expr(node, context.with(purpose));
        if is_scalar(node) && !list.is_ours() {
            let fault = match node.as_str().and_then(|typed| Some((typed, self.value_named_like(typed)?))) {
                Some((typed, meant)) => {
                    let cause = format!("a list is needed here, and `{}` is not read as a name", Shown(typed));
                    Fault::new(Code::NOT_A_LIST, node, cause)
                        .remedy(format!("did you mean `!Ref {}`?", Shown(meant)))
                        .fixed_by(Fix::Replace(Function::Ref.node([Node::string(meant)])))
                }
                None => not_a_list(&Value::literal(node), node),
            };
            return self.fail(node, fault);
        }
        list
    }

    fn builtin(
        &mut self,
        node: Site<'t>,
        row: usize,
        signature: &Signature,
        written: Site<'t>,
        context: Context,
    ) -> Expr<'t> {
        let lacks_objects = signature.reading_at(0) == Reading::Objects && is_scalar(written);
        let Some(arguments) = signature.split(written).filter(|_| !lacks_objects) else {
            return self.misshapen(node, signature.name, signature.usage);
        };
        let parse = |(position, argument)| self.argument(argument, signature.reading_at(position), context);
        Expr::ours(node, Form::Builtin(row, arguments.iter().enumerate().map(parse).collect()))
    }

    fn argument(&mut self, node: Site<'t>, reading: Reading, context: Context) -> Expr<'t> {
        match (reading, context.purpose) {
            (Reading::Live, _) => self.expr(node, context.with(Purpose::Any)),
            (Reading::Known, _) => self.expr(node, context.computed()),
            (Reading::Formula, _) => self.formula(node, context.computed()),
            (Reading::Spliced, _) => self.expr(node, context.with(Purpose::Spliced)),
            (Reading::Objects, _) => self.expr(node, context.with(Purpose::Merged)),
            (Reading::KnownList, _) => self.list_argument(node, Purpose::Spliced, context.computed()),
            (Reading::List | Reading::OrderedList, Purpose::Any | Purpose::Condition) => {
                self.list_argument(node, Purpose::Spliced, context)
            }
            (Reading::OrderedList, Purpose::Merged) => self.list_argument(node, Purpose::Collection, context),
            (Reading::List | Reading::OrderedList, purpose) => self.list_argument(node, purpose, context),
        }
    }
}

pub(crate) fn list_as_operand<'t>(of: &Function, site: Site<'t>) -> Fault<'t> {
    let cause = format!("a list cannot be an operand of `{}`: an argument list is never spliced", of.name());
    Fault::new(Code::WRONG_ARGUMENTS, site, cause).remedy("write each operand out, or use `Fn::Contains`")
}

/// The fault of `value`, at `site`, where a list is needed.
pub(crate) fn not_a_list<'t>(value: &Value<'t>, site: Site<'t>) -> Fault<'t> {
    let remedy = match value.noun() {
        Noun::Text => "split it with `Fn::Split`, or put it in brackets to make a list of one item",
        Noun::Number => "count up to it with `Fn::Range`, split it with `Fn::Split`, or put it in brackets",
        Noun::Object => "list its entries with `Fn::Entries`, or put it in brackets to make a list of one item",
        _ => "put it in brackets to make a list of one item",
    };
    Fault::new(Code::NOT_A_LIST, site, format!("a list is needed here, and this is {}", value.noun())).remedy(remedy)
}
