//! Reading the outputs of an instance. Each is computed when it is read, so two instances may refer to each other.

use crate::eval::Evaluator;
use crate::eval::family::by_id::SearchResult;
use crate::residual::{FrameId, Guards, Kind, List, Source, Value};
use crate::syntax::Section;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result, gather, gather_some};
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

impl<'t> Evaluator<'t> {
    /// The value of an output and its own conditions, if the module has it.
    pub(in crate::eval) fn output(
        &self,
        id: FrameId,
        name: &Text,
        site: Site<'t>,
    ) -> Result<'t, Option<(Value<'t>, Guards)>> {
        let frame = self.frame(id);
        let instance = frame.instance.as_ref().ok_or(Halt::Reported)?;
        let memo = instance.outputs.borrow_mut().entry(name.clone()).or_default().clone();
        let compute = || {
            self.budget.make(site, 3)?;
            let located = match self.search(id, Section::Outputs, name, site, &|_| true)? {
                SearchResult::Found(located) => located,
                SearchResult::NoFamilyHasIt => return Ok(None),
                SearchResult::Cycle(cycle) => return Err(cycle.into()),
            };
            let (output, guards) =
                (self.entry_at(Section::Outputs, located)?, self.guards_at(Section::Outputs, located)?);
            let lacks_value = || Fault::new(Code::BAD_MODULE, output.body.site, "this output has no `Value`").on_key();
            let value = match output.body.get("Value").ok_or_else(lacks_value)? {
                _ if guards.are_never_met() => Value::made(site, Kind::NoValue),
                written => self.with_members_guarded(self.eval(written, &output.scope)?, &instance.member.guards)?,
            };
            Ok(Some((value, guards)))
        };
        self.remember(&memo, &ecow::eco_format!("{}.{name}", instance.member.id), site, || {
            compute().map_err(|halt| self.arisen_in(id, halt))
        })
    }

    /// Inside an instance its `guards` go without saying. Outside, a list of its members has them only while those hold.
    fn with_members_guarded(&self, value: Value<'t>, guards: &Guards) -> Result<'t, Value<'t>> {
        let (Kind::List(List { items, source: Source::Generated, .. }), false) = (value.kind(), guards.is_empty())
        else {
            return Ok(value);
        };
        let guarded = |item: &Value<'t>| {
            let (own, inner) = if let Kind::Part(own, inner) = item.kind() { (&**own, inner) } else { (&[][..], item) };
            match inner.kind() {
                Kind::Name(name) if name.located().is_some() => self.part(inner.clone(), &guards.and(own)),
                _ => Ok(item.clone()),
            }
        };
        self.budget.make(value.site, items.len())?;
        Ok(Value::generated(value.site, gather(items.iter().map(guarded))?))
    }

    /// The value of one output, where a name asks for it.
    pub(in crate::eval) fn named_output(
        &self,
        id: FrameId,
        name: &Text,
        site: Site<'t>,
    ) -> Result<'t, Option<Value<'t>>> {
        let frame = self.frame(id);
        let instance = frame.instance.as_ref().ok_or(Halt::Reported)?;
        let Some((value, guards)) = self.output(id, name, site)? else { return Ok(None) };
        if guards.are_never_met() {
            let cause = format!(
                "`{}` has no output `{}`, because its arguments switch that off",
                instance.member.id,
                Shown(name)
            );
            return Err(Fault::of_value(Code::SWITCHED_OFF, site, cause).into());
        }
        // Like an attribute of a member, it has the member's key.
        let has_key = !self.family(instance.family).is_one_instance();
        Ok(Some(if has_key { value.with_key(Node::string(instance.member.key.clone())) } else { value.without_key() }))
    }

    pub(in crate::eval) fn no_such_output(&self, id: FrameId, name: &str, site: Site<'t>) -> Halt<'t> {
        let module = self.module_in(id).map_or("", |module| module.name);
        let missing = Fault::of_value(
            Code::NO_SUCH_FIELD,
            site,
            format!("the module `{}` has no output `{}`", Shown(module), Shown(name)),
        );
        match self.output_names(id) {
            Ok(_) if name == "Outputs" => {
                missing.remedy("unlike a nested stack, an instance needs no `.Outputs`").into()
            }
            Ok(names) => self.with_choices(missing, site, (name, "outputs"), names.iter().map(Text::as_str)),
            Err(halt) => halt,
        }
    }

    fn output_names(&self, id: FrameId) -> Result<'t, Vec<Text>> {
        let outputs = self.declared_entries(id, Section::Outputs)?.into_iter();
        gather(outputs.map(|located| Ok(self.entry_at(Section::Outputs, located)?.id)))
    }

    /// The whole record. An output with a condition is a field only while that holds.
    pub(in crate::eval) fn all_outputs(&self, id: FrameId, site: Site<'t>) -> Result<'t, Value<'t>> {
        let field = |name: Text| {
            let Some((value, guards)) = self.output(id, &name, site)?.filter(|(_, guards)| !guards.are_never_met())
            else {
                return Ok(None);
            };
            let guarded = guards.iter().rev().fold(value.without_key(), |value, guard| {
                Value::made(site, Kind::If(guard.condition.clone(), [value, Value::omitted(site)]))
            });
            Ok(Some((name, guarded)))
        };
        Ok(Value::object(site, gather_some(self.output_names(id)?.into_iter().map(field))?))
    }
}
