//! A variable, a `Let` or a local at the start of a name, and the variables of the member that it may refer to.

use crate::aws::function::Function;
use crate::eval::expr::Binding;
use crate::eval::family::member_id::member_id;
use crate::eval::map::combination::needs_order;
use crate::eval::map::gap::text_or_gap;
use crate::eval::module::frame::frame_of;
use crate::eval::{Evaluator, Scope};
use crate::residual::FrameId;
use crate::residual::{Kind, Name, Role, Value};
use crate::syntax::{Aspect, Expr, Root};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result};
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

/// A value that has a name.
#[derive(Clone)]
pub(super) struct NamedValue<'s, 't> {
    name: &'s str,
    pub value: Value<'t>,
    /// For a variable: its binding, and the scope that its `Defaults` are computed in.
    variable: Option<(&'s Binding<'t>, &'s Scope<'t>)>,
}

impl<'s, 't> NamedValue<'s, 't> {
    pub(super) fn defaults(&self) -> Option<(&'s Expr<'t>, &'s Scope<'t>)> {
        self.variable.and_then(|(binding, scope)| Some((binding.defaults.as_ref()?, scope)))
    }
}

impl<'t> Evaluator<'t> {
    pub(in crate::eval) fn binding<'s>(
        &self,
        site: Site<'t>,
        scope: &'s Scope<'t>,
        slot: usize,
    ) -> Result<'t, &'s Binding<'t>> {
        scope.get(slot).and_then(Option::as_deref).ok_or_else(|| {
            let remedy = "`BatchSize` is for the whole family, and a default sees neither a later variable nor another that is padded";
            Fault::new(Code::UNSET_VARIABLE, site, "this variable has no item here").remedy(remedy).into()
        })
    }

    #[inline]
    pub(super) fn root<'s>(
        &'s self,
        site: Site<'t>,
        root: Root,
        scope: &'s Scope<'t>,
    ) -> Result<'t, NamedValue<'s, 't>> {
        let frame = frame_of(scope);
        let (name, value) = match root {
            Root::Variable(slot) => {
                let binding = self.binding(site, scope, slot)?;
                let variable = Some((binding, scope));
                return Ok(NamedValue { name: &binding.name, value: binding.item.clone(), variable });
            }
            Root::Let { slot, index } => self.let_value(site, scope, (slot, index))?,
            Root::Local(index) => (self.program_in(frame).locals[index].0.as_str(), self.local(frame, index, site)?),
            Root::Argument { index, .. } => {
                (self.program_in(frame).names.parameters[index].name.as_str(), self.argument(frame, index, site)?)
            }
        };
        Ok(NamedValue { name, value, variable: None })
    }

    /// Goes from a member to its variable or `Let` for each name in `through`, and gives the last one to `read`.
    pub(super) fn through_members(
        &self,
        site: Site<'t>,
        named: &NamedValue<'_, 't>,
        through: &[Text],
        read: &dyn Fn(&NamedValue<'_, 't>) -> Result<'t, Value<'t>>,
    ) -> Result<'t, Value<'t>> {
        let Some((wanted, rest)) = through.split_first() else { return read(named) };
        let _level = self.budget.enter(site)?;
        let instead = |value| self.through_members(site, &NamedValue { value, ..named.clone() }, through, read);
        let (family, index) = match named.value.kind() {
            // The name of what SAM makes for a member, such as `Worker.Alias`, has a dot.
            Kind::Name(Name { role: Role::Member { family, index }, attribute: None, target })
                if !target.contains('.') =>
            {
                (*family, *index as usize)
            }
            Kind::Instance(frame) => match &self.frame(*frame).instance {
                Some(instance) if !self.family(instance.family).is_one_instance() => {
                    (instance.family, instance.position)
                }
                _ => return Err(no_member(site, named.name, wanted)),
            },
            Kind::If(condition, branches) => {
                return self.live_branch(site, condition, |side| instead(branches[side].clone()));
            }
            Kind::Call(Function::Select, _) => {
                let picked = self.attempt(|| self.step(&named.value))?.flatten();
                return instead(picked.ok_or_else(|| no_member(site, named.name, wanted))?);
            }
            _ => return Err(no_member(site, named.name, wanted)),
        };
        let (plan, family) = (self.plan(family, site)?, self.family(family));
        let (iteration, scope) = (family.iteration.as_ref().ok_or(Halt::Reported)?, &plan.members[index].scope);
        let variables = iteration.variables().map(|variable| (&variable.name, Root::Variable(variable.slot)));
        let lets = iteration.lets.iter().enumerate();
        let names = variables.chain(lets.map(|(index, own)| (&own.name, Root::Let { slot: scope.len() - 1, index })));
        self.budget.work(site, (scope.len() + iteration.lets.len()) / 8)?;
        let Some((_, root)) = names.clone().find(|(name, _)| *name == wanted) else {
            let cause =
                format!("the members of `{}` have no variable or `Let` called `{}`", family.name, Shown(wanted));
            let missing = Fault::of_value(Code::NO_SUCH_FIELD, site, cause);
            return Err(self.with_choices(missing, site, (wanted, "names"), names.map(|(name, _)| name.as_str())));
        };
        #[cfg(feature = "cli")]
        self.note_lookup(site, wanted, || {
            let variables = iteration.variables().map(|variable| (&variable.name, &variable.collection));
            let mut declared = variables.chain(iteration.lets.iter().map(|own| (&own.name, &own.value)));
            declared.find(|(name, _)| *name == wanted).map_or(site, |(_, value)| value.site()).id()
        });
        self.through_members(site, &self.root(site, root, scope)?, rest, read)
    }

    /// `x::Index`, `x::Key`, `x::Id`, or `x` inside another name.
    pub(super) fn aspect(
        &self,
        site: Site<'t>,
        named: &NamedValue<'_, 't>,
        aspect: Aspect,
        frame: FrameId,
    ) -> Result<'t, Value<'t>> {
        self.budget.make(site, 1)?;
        let NamedValue { name, value, variable } = named;
        let is_parameter = value.argument_of().is_some()
            || matches!(value.kind(), Kind::Name(Name { role: Role::Parameter { .. }, .. }));
        match (aspect, variable) {
            (Aspect::Index, Some((binding, _))) => return index_of(site, binding),
            (Aspect::Index, None) => {
                return Err(
                    Fault::new(Code::BAD_NAME, site, format!("`{name}` is a `Let`, which has no `::Index`")).into()
                );
            }
            // The key of such a `Let` is the parameter's name, and nobody means that.
            (Aspect::InName, None) if is_parameter && value.entry_name().is_none() => return Ok(value.clone()),
            _ => {}
        }
        let key = self
            .key_of(value, frame)
            .map_err(|halt| halt.needed(site, format_args!("the key of `{name}` is needed here")))?;
        let id = |key: &str| self.budget.scan(site, 4 * key.len()).map(|()| member_id("", key));
        let text = match (aspect, key) {
            (Aspect::Id, Node::ZeroPadded(key, _)) => Node::zero_padded(id(&key)?),
            (Aspect::Id, key) => Node::string(id(&key.into_text())?),
            (_, key) => key,
        };
        Ok(text_or_gap(site, text, value))
    }
}

fn index_of<'t>(site: Site<'t>, binding: &Binding<'t>) -> Result<'t, Value<'t>> {
    let name = &binding.name;
    match binding.item.kind() {
        Kind::EachItem => {
            let cause = format!("`{name}::Index` cannot be used over a list of unknown length");
            let remedy = "give the list a length with `Fn::Take: [n, list]`";
            Err(Fault::new(Code::UNKNOWN_LENGTH, site, cause).remedy(remedy).into())
        }
        _ if binding.is_unordered => Err(needs_order(site, name, &format!("`{name}::Index`")).into()),
        _ => Ok(Value::integer(site, binding.index)),
    }
}

fn no_member<'t>(site: Site<'t>, name: &str, wanted: &str) -> Halt<'t> {
    let cause = format!(
        "`{name}::{}` reads what a member was made from, and `{name}` is not a `Ref` to a member",
        Shown(wanted)
    );
    let remedy =
        "name the member through its family, as in `!Ref Family` or `!Ref Family.key`. A record's field is `x.Field`";
    Fault::new(Code::BAD_REFERENCE, site, cause).remedy(remedy).into()
}
