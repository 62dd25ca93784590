//! What an instance gives its module: the value of each parameter, and the overrides.

use std::fmt::Display;

use super::frame::{Frame, Instance};
use crate::aws::function::Function;
use crate::aws::parameter::{Declared, list_items};
use crate::eval::Evaluator;
use crate::eval::known::reduce::split_list;
use crate::eval::memo::Memo;
use crate::residual::Source;
use crate::residual::{FrameId, Kind, List, Value};
use crate::syntax::{Expr, Form, Key, Meaning, Section};
use crate::tree::code::Code;
use crate::tree::fault::{Class, Fault, Site};
use crate::tree::halt::{Halt, Result, run_all};
use crate::tree::limits::MAX_SLIP_CANDIDATES;
use crate::tree::node::NodeId;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

const LEAVE_OUT_TYPE: &str = "give text, or leave out the parameter's `Type`, so that it takes any value";

/// One parameter of one instance.
struct Parameter<'p, 't> {
    frame: &'p Frame<'t>,
    instance: &'p Instance<'t>,
    declared: &'p Declared<'t>,
    default: Option<&'p Expr<'t>>,
}

/// The arguments, if each is an expression of its own.
fn written_out<'e, 't>(properties: &'e Expr<'t>) -> Option<&'e [(Key<'t>, Expr<'t>)]> {
    let Form::Object(fields) = properties.form()? else { return None };
    fields.iter().all(|(key, _)| matches!(key, Key::Fixed(_))).then_some(fields)
}

impl<'t> Evaluator<'t> {
    /// The value of the module's parameter at `index`.
    pub(in crate::eval) fn argument(&self, frame: FrameId, index: usize, site: Site<'t>) -> Result<'t, Value<'t>> {
        let (frame, program) = (&*self.frame(frame), self.program_in(frame));
        let instance = frame.instance.as_ref().ok_or(Halt::Reported)?;
        let parameter = Parameter {
            frame,
            instance,
            declared: &program.names.parameters[index],
            default: program.defaults[index].as_ref(),
        };
        self.remember(&instance.arguments[index], parameter.declared.name, site, || {
            self.in_caller(instance, || match self.given(instance, parameter.declared.name)? {
                Some(given) => self.conformed(&parameter, &self.with_absence_shown(&given, given.site)?, true),
                None => self.without_argument(&parameter, None),
            })
        })
    }

    /// Reports what is wrong with the arguments, whether or not the module uses them.
    pub(crate) fn check_arguments(&self, frame: &Frame<'t>, instance: &Instance<'t>) -> Result<'t, ()> {
        let (module, written) = (&self.program.modules[instance.module], self.written_instance(instance));
        let names = &module.program.names;
        let check_declared = |name: &str, site: Site<'t>| {
            if matches!(names.get(Section::Resources, name), Some(Meaning::Argument(_))) {
                return Ok(());
            }
            let cause = format!(
                "`{}` gives `{}`, and the module `{}` has no such parameter",
                instance.member.id,
                Shown(name),
                Shown(module.name)
            );
            let candidates = names.parameters.iter().map(|declared| declared.name.as_str());
            Err(self.with_choices(
                Fault::new(Code::BAD_ARGUMENT, site, cause).on_key(),
                site,
                (name, "parameters"),
                candidates,
            ))
        };
        // A misspelt argument would also be reported as a missing one.
        self.in_caller(instance, || {
            match written.get("Properties").map(|properties| (properties, written_out(properties))) {
                None => Ok(()),
                Some((_, Some(fields))) => {
                    run_all(fields.iter().map(|(key, value)| check_declared(&self.key(key, &[])?, value.site())))
                }
                Some((properties, None)) => {
                    let given = self.computed_properties(instance, properties)?;
                    let Kind::Object(object) = given.kind() else { return Ok(()) };
                    run_all(
                        object
                            .fields
                            .iter()
                            .map(|(name, value)| check_declared(name, given.site.get(name).unwrap_or(value.site))),
                    )
                }
            }
        })?;
        let check = |(index, declared)| match self.argument(frame.id, index, written.site) {
            Ok(value) => self.in_caller(instance, || self.check_constraints(frame, instance, declared, &value)),
            // As with a local, whoever uses it reports these.
            Err(halt) => halt.without(Class::Value).or_else(|halt| halt.without(Class::NotGiven)),
        };
        self.uncommitted(|| run_all(names.parameters.iter().enumerate().map(check)))
    }

    fn given(&self, instance: &Instance<'t>, name: &Text) -> Result<'t, Option<Value<'t>>> {
        let Some(properties) = self.written_instance(instance).get("Properties") else { return Ok(None) };
        if let Some(fields) = written_out(properties) {
            self.budget.work(properties.site(), fields.len() / 4)?;
            let found = fields.iter().find(|(key, _)| matches!(key, Key::Fixed(key) if key == name));
            return found.map(|(_, value)| self.eval(value, &instance.member.scope)).transpose();
        }
        let given = self.computed_properties(instance, properties)?;
        Ok(if let Kind::Object(object) = given.kind() { object.get(name).cloned() } else { None })
    }

    fn computed_properties(&self, instance: &Instance<'t>, properties: &Expr<'t>) -> Result<'t, Value<'t>> {
        self.known_attribute(instance, "Properties", properties, &instance.rare.get_or_init(Box::default).properties)
    }

    /// The `Overrides` of `instance`: an object, or `AWS::NoValue`.
    pub(crate) fn overrides(&self, instance: &Instance<'t>) -> Result<'t, Option<Value<'t>>> {
        let memo = || &instance.rare.get_or_init(Box::default).overrides;
        let written = self.written_instance(instance).get("Overrides");
        written.map(|overrides| self.known_attribute(instance, "Overrides", overrides, memo())).transpose()
    }

    fn known_attribute(
        &self,
        instance: &Instance<'t>,
        name: &str,
        written: &Expr<'t>,
        memo: &Memo<'t, Value<'t>>,
    ) -> Result<'t, Value<'t>> {
        self.remember(memo, name, written.site(), || {
            self.in_caller(instance, || {
                self.known_object(&self.eval(written, &instance.member.scope)?, name, written.site())
            })
        })
    }

    /// `value` as an object whose keys can all be seen, or as `AWS::NoValue`. `name` is the key that it is under.
    pub(crate) fn known_object(&self, value: &Value<'t>, name: &str, site: Site<'t>) -> Result<'t, Value<'t>> {
        let name = Shown(name);
        let known = self
            .reduce(value)
            .map_err(|halt| halt.needed(site, format_args!("the keys of `{name}` must be known during expansion")))?;
        match known.kind() {
            Kind::Object(object) => self.check_closed(object, site).map(|()| known.clone()),
            Kind::NoValue => Ok(known),
            _ => Err(Fault::new(
                Code::WRONG_TYPE,
                site,
                format!("`{name}` must be an object, and this is {}", known.noun()),
            )
            .into()),
        }
    }

    /// The value of a parameter that is given nothing, or the `AWS::NoValue` at `asked_at`.
    fn without_argument(&self, parameter: &Parameter<'_, 't>, asked_at: Option<Site<'t>>) -> Result<'t, Value<'t>> {
        let Parameter { frame, instance, declared, default } = *parameter;
        let (caller, site) = (instance.family.frame, self.written_instance(instance).site);
        let (id, name, names) = (&instance.member.id, Shown(declared.name), &self.program_in(caller).names);
        let inherited = names.get(Section::Resources, declared.name);
        let inherited = inherited
            .filter(|meaning| matches!(meaning, Meaning::Parameter(_) | Meaning::Argument(_) | Meaning::Local(_)));
        let value = match (default, inherited) {
            (Some(_), Some(meaning)) if asked_at.is_none() => {
                let noun = meaning.noun(Section::Resources);
                let cause =
                    format!("`{id}` gives no `{name}`, which has a `Default` in the module and is also {noun} here");
                let remedy = format!(
                    "say which is meant: `{name}: !Ref {name}`, or `{name}: !Ref AWS::NoValue` for the `Default`"
                );
                return Err(Fault::new(Code::BAD_ARGUMENT, site, cause).on_key().remedy(remedy).into());
            }
            (Some(default), _) => self.eval(default, &frame.scope).map_err(|halt| self.arisen_in(frame.id, halt))?,
            (None, Some(Meaning::Argument(index))) => self.argument(caller, index, site)?,
            (None, Some(Meaning::Local(index))) => self.local(caller, index, site)?,
            (None, Some(_)) => Value::made(site, names.ordinary(declared.name, None)),
            (None, None) => {
                let cause = format!("`{id}` gives no value for the parameter `{name}`, which has no `Default` to use");
                let missing = match asked_at {
                    Some(asked_at) => Fault::of_value(Code::BAD_ARGUMENT, asked_at, cause),
                    None => Fault::new(Code::BAD_ARGUMENT, site, cause).on_key(),
                };
                return Err(missing.remedy("give it one in `Properties`").into());
            }
        };
        self.conformed(parameter, &value, false)
    }

    /// `value` as the parameter takes it. If it `is_given`, an `AWS::NoValue` in it asks for the `Default`.
    fn conformed(&self, parameter: &Parameter<'_, 't>, value: &Value<'t>, is_given: bool) -> Result<'t, Value<'t>> {
        let Parameter { frame, instance, declared, .. } = *parameter;
        let (site, has_type) = (value.site, declared.node.get("Type").is_some());
        let _level = self.budget.enter(site)?;
        self.budget.make(site, 3)?;
        if declared.is_secret {
            self.secret_arguments.borrow_mut().push(value.clone());
        }
        let subject = format_args!("the argument `{}` of `{}`", Shown(declared.name), instance.member.id);
        let conformed = match value.kind() {
            Kind::NoValue if is_given => return self.without_argument(parameter, Some(site)),
            Kind::If(condition, branches) => {
                self.live_branch(site, condition, |side| self.conformed(parameter, &branches[side], is_given))?
            }
            Kind::Call(function, _) if function.is_condition() => {
                let remedy = "declare it in `Conditions`, and write `!If [Name, true, false]`";
                let demand = format_args!("{subject} is a condition, so it must be known during expansion");
                let truth = self.labelling(site, || Ok(Value::boolean(site, self.truth(value)?)));
                return self.conformed(
                    parameter,
                    &truth.map_err(|halt| halt.needed_or(site, demand, remedy))?,
                    is_given,
                );
            }
            _ if !has_type || matches!(value.kind(), Kind::NoValue) => return Ok(value.clone()),
            _ if declared.is_list && self.is_list(value)? => self.list_of_texts(value, subject)?,
            _ if declared.is_list => {
                self.check_is_text(value, site, subject).and_then(|()| self.split_at_commas(value))?
            }
            _ => {
                if let Some(noun) = self.why_not_text(value)? {
                    let cause = format!("{subject} must be text, and this is {noun}");
                    return Err(Fault::new(Code::BAD_ARGUMENT, site, cause).remedy(LEAVE_OUT_TYPE).into());
                }
                as_text(value)
            }
        };
        Ok(if has_type && !declared.is_list { conformed.as_argument_of(frame.id, declared.name) } else { conformed })
    }

    /// A written list as the parameter of a nested stack would read it, so that an empty item makes no wildcard.
    fn list_of_texts(&self, list: &Value<'t>, subject: impl Display) -> Result<'t, Value<'t>> {
        let Kind::List(List { items, source, .. }) = list.kind() else { return Ok(list.clone()) };
        self.budget.make(list.site, 2 * items.len())?;
        if let Some(data) = items.iter().find(|item| matches!(item.kind(), Kind::List(_) | Kind::Object(_))) {
            let cause = format!("{subject} must be a list of texts, and this is {}", data.noun());
            return Err(Fault::new(Code::BAD_ARGUMENT, data.site, cause).remedy(LEAVE_OUT_TYPE).into());
        }
        let items: Vec<_> = items.iter().map(|item| as_item(item)).collect();
        let read = match items.as_slice() {
            [] => split_list(list.site, [Text::new()].into_iter(), &Node::NULL),
            [only] if matches!(only.kind(), Kind::Gap(_)) => Value::made(list.site, Kind::list(items, Source::Blank)),
            _ => Value::made(list.site, Kind::list(items, *source)),
        };
        Ok(read.also_made_from(&list.made_from().cloned().unwrap_or_default()))
    }

    fn split_at_commas(&self, text: &Value<'t>) -> Result<'t, Value<'t>> {
        let site = text.site;
        if let Some(whole) = text.as_scalar() {
            self.budget.make(site, whole.text().map_or(0, |whole| whole.matches(',').count()))?;
            return self.labelling(site, || {
                self.note_read(text);
                Ok(split_list(site, list_items(whole).unwrap_or_default().into_iter(), whole))
            });
        }
        let call = |function, delimiter, value| Value::call(site, function, [Value::string(site, delimiter), value]);
        // CloudFormation has no function that trims. People put a space after a comma, and that much can be taken out.
        let is_typed_by_hand = matches!(text.kind(), Kind::Name(name) if !name.is_resource());
        let whole = if is_typed_by_hand {
            call(Function::Join, ",", call(Function::Unpack, ", ", text.clone()))
        } else {
            text.clone()
        };
        Ok(call(Function::Unpack, ",", whole))
    }

    /// Where the arguments of the `NoEcho` parameters of modules are written.
    pub(crate) fn secret_nodes(&self) -> ecow::EcoVec<NodeId> {
        self.secret_arguments.borrow().iter().map(|argument| argument.site.id()).collect()
    }

    /// The texts that were given for `NoEcho` parameters of modules, as far as they are known.
    pub(crate) fn secret_texts(&self) -> Vec<Text> {
        let mut texts = Vec::new();
        let arguments = self.secret_arguments.borrow().clone();
        for argument in arguments {
            let known = self.peek(|| self.reduce(&argument)).ok().flatten().unwrap_or(argument);
            let items =
                if let Kind::List(list) = known.kind() { list.items.as_slice() } else { std::slice::from_ref(&known) };
            for whole in items.iter().filter_map(Value::as_scalar) {
                texts.extend(whole.text().map(Text::from).into_iter().chain(list_items(whole).unwrap_or_default()));
            }
        }
        // A message may quote a part that was split off, or what `::Alnum` has made of it.
        let parts = texts.iter().flat_map(|text| text.split(|character: char| !character.is_alphanumeric()));
        let parts: Vec<_> = parts.filter(|part| part.len() >= 4).take(MAX_SLIP_CANDIDATES).map(Text::from).collect();
        let alone = texts
            .iter()
            .map(|text| Text::from(text.as_str().replace(|character: char| !character.is_ascii_alphanumeric(), "")));
        let alone: Vec<_> = alone.collect();
        texts.extend(parts.into_iter().chain(alone));
        texts.retain(|text| !text.is_empty());
        texts.sort_by(|one, other| (other.len(), other).cmp(&(one.len(), one)));
        texts.dedup();
        texts
    }
}

/// A number or a boolean as text, as `Ref` gives it.
fn as_text<'t>(value: &Value<'t>) -> Value<'t> {
    match value.as_scalar().filter(|scalar| scalar.as_str().is_none()).and_then(Node::text) {
        Some(text) => in_place_of(value, Kind::Scalar(Node::string(text))),
        None => value.clone(),
    }
}

/// An item of a list parameter is also trimmed, and a variable skips an empty one.
fn as_item<'t>(value: &Value<'t>) -> Value<'t> {
    match value.as_scalar().and_then(Node::as_str) {
        Some(text) if text.trim().is_empty() => in_place_of(value, Kind::Gap(None)),
        Some(text) if text != text.trim() => in_place_of(value, Kind::Scalar(Node::string(text.trim()))),
        _ => as_text(value),
    }
}

fn in_place_of<'t>(old: &Value<'t>, new: Kind<'t>) -> Value<'t> {
    let new = Value::made(old.site, new).also_made_from(&old.made_from().cloned().unwrap_or_default());
    old.entry_name().map_or_else(|| new.clone(), |key| new.with_key(key.clone()))
}
