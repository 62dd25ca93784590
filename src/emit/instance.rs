//! Writing what an instance of a module makes, with what its callers add to each resource.

use super::Emitter;
use super::dependency::Dependencies;
use super::sections::WrittenEntry;
use crate::eval::Scope;
use crate::eval::module::frame::Instance;
use crate::residual::{FrameId, Guard, Kind, Value};
use crate::syntax::module::OVERRIDABLE;
use crate::syntax::{Attribute, Body, Expr, Form, Section};
use crate::tree::code::Code;
use crate::tree::fault::Fault;
use crate::tree::halt::{Halt, Result, gather, run_all};
use crate::tree::node::Text;
use crate::tree::wording::Shown;

impl<'t> Emitter<'_, 't> {
    /// Adds the resources of the instance to `resources`, and keeps its exported outputs for their section.
    pub(super) fn instance(&self, id: FrameId, resources: &mut Vec<WrittenEntry<'t>>) -> Result<'t, ()> {
        let (evaluator, frame) = (self.evaluator, self.evaluator.frame(id));
        let instance = frame.instance.as_ref().ok_or(Halt::Reported)?;
        let site = evaluator.written_instance(instance).site;
        let _level = self.budget.enter(site)?;
        self.unless_off(&frame.guards, site, || evaluator.check_arguments(&frame, instance).map(Some))?;
        let write = || {
            let ids = self.unless_off(&frame.guards, site, || evaluator.check_inner_ids(id, instance).map(Some));
            let program = evaluator.program_in(id);
            let written =
                self.add_entries(&frame, Section::Resources, program.entries(Section::Resources), false, resources);
            let mut exports = Vec::new();
            let exported =
                self.add_entries(&frame, Section::Outputs, program.entries(Section::Outputs), false, &mut exports);
            self.exports.borrow_mut().append(&mut exports);
            run_all([self.tolerate(ids.map(drop), |_| {}), written, exported].into_iter())
        };
        self.describing(|halt| evaluator.arisen_in(id, halt), write)
    }

    /// The `body` of the resource with the ID `inner` in `frame`, after the `Overrides` of each caller, if any names it.
    pub(super) fn overridden(
        &self,
        frame: FrameId,
        inner: &Text,
        body: &Body<'t>,
        scope: &Scope<'t>,
    ) -> Result<'t, Option<Body<'t>>> {
        let (evaluator, mut changed) = (self.evaluator, None);
        for outer in evaluator.outwards(frame) {
            let Some(instance) = &outer.instance else { break };
            let Some(overrides) = evaluator.overrides(instance)? else { continue };
            let id = evaluator.id_seen_from(outer.id, frame, inner)?;
            for (name, later) in evaluator.in_caller(instance, || self.override_of(&overrides, &id))? {
                let body = changed.get_or_insert_with(|| Body { site: body.site, attributes: body.attributes.clone() });
                let earlier = match body.get(&name) {
                    Some(written) => evaluator.field_value(written, scope)?,
                    None => Value::made(later.site, Kind::NoValue),
                };
                let merged = evaluator.overridden(&name, &earlier, &later)?;
                let expr = Expr::ours(merged.site, Form::Computed(merged));
                match body.attributes.iter_mut().find(|attribute| attribute.name == name) {
                    Some(attribute) => attribute.expr = expr,
                    None => body.attributes.push(Attribute { name, expr }),
                }
            }
        }
        Ok(changed)
    }

    /// The attributes that `overrides` has for the resource `id`.
    fn override_of(&self, overrides: &Value<'t>, id: &str) -> Result<'t, Vec<(Text, Value<'t>)>> {
        let given = if let Kind::Object(object) = overrides.kind() { object.get(id) } else { None };
        let Some(given) = given.map(|given| self.evaluator.known_object(given, id, given.site)).transpose()? else {
            return Ok(Vec::new());
        };
        let Kind::Object(attributes) = given.kind() else { return Ok(Vec::new()) };
        gather(attributes.fields.iter().filter(|(_, value)| !value.is_unchosen()).map(|(name, value)| {
            if !OVERRIDABLE.contains(&name.as_str()) {
                let cause = format!("an override cannot hold `{}`", Shown(name));
                let fault =
                    Fault::new(Code::BAD_LOGICAL_IDS, given.site.get(name).unwrap_or(value.site), cause).on_key();
                return Err(fault.choosing(name, "attributes that it can hold", &OVERRIDABLE).into());
            }
            Ok((name.clone(), self.deleting(value)?))
        }))
    }

    /// `value`, in which each written `AWS::NoValue` leaves its key out.
    fn deleting(&self, value: &Value<'t>) -> Result<'t, Value<'t>> {
        let _level = self.budget.enter(value.site)?;
        Ok(match value.kind() {
            Kind::NoValue if !value.is_made() => Value::made(value.site, Kind::NoValue),
            Kind::Object(object) => {
                self.budget.make(value.site, object.fields.len())?;
                Value::object(
                    value.site,
                    gather(object.fields.iter().map(|(key, field)| Ok((key.clone(), self.deleting(field)?))))?,
                )
            }
            _ => value.clone(),
        })
    }

    /// Adds what the instances around `frame` depend on, for a resource in it that exists under `own`.
    pub(super) fn add_callers_dependencies(
        &self,
        frame: FrameId,
        own: &[Guard],
        ids: &mut Dependencies,
    ) -> Result<'t, ()> {
        for outer in self.evaluator.outwards(frame) {
            let Some(instance) = &outer.instance else { break };
            self.evaluator.in_caller(instance, || self.add_dependencies_of(instance, own, ids))?;
        }
        Ok(())
    }

    fn add_dependencies_of(&self, instance: &Instance<'t>, own: &[Guard], ids: &mut Dependencies) -> Result<'t, ()> {
        let (evaluator, family) = (self.evaluator, self.evaluator.family(instance.family));
        if let Some(written) = family.body.get("DependsOn") {
            ids.extend(self.dependencies(written, &instance.member.scope, own)?);
        }
        let Some((size, site)) = self.batch_size(instance.family)? else { return Ok(()) };
        let plan = evaluator.plan(instance.family, site)?;
        match self.batch_predecessor(size, &plan, instance.position, site)?.and_then(|earlier| earlier.instance) {
            Some(earlier) => self.add_created(earlier, own, site, ids),
            None => Ok(()),
        }
    }
}
