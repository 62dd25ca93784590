//! `DependsOn`, which takes only logical IDs of resources that are created.

use indexmap::IndexSet;

use super::Emitter;
use crate::aws::logical_id;
use crate::eval::Scope;
use crate::eval::family::plan::Member;
use crate::eval::family::plan::Plan;
use crate::eval::list::splice::{GuardedMembers, Splicing};
use crate::eval::module::frame::frame_of;
use crate::residual::{FamilyId, FrameId};
use crate::residual::{Guard, Guards, Kind, Value};
use crate::syntax::{Expr, Meaning, Section};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::Result;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

pub(super) type Dependencies = IndexSet<Text, foldhash::fast::RandomState>;

/// Whether a `DependsOn` has something in it that we must decide or name.
pub(super) fn needs_computing(expr: &Expr) -> bool {
    let is_ours_to_do = |value: &Value| match value.kind() {
        Kind::Name(name) => name.is_resource(),
        kind => matches!(kind, Kind::If(..) | Kind::NoValue),
    };
    expr.as_plain().is_none_or(|value| match value.kind() {
        Kind::List(list) => list.items.iter().any(is_ours_to_do),
        _ => is_ours_to_do(value),
    })
}

impl<'t> Emitter<'_, 't> {
    /// The logical IDs that `expr` names, for a dependent that exists under `own`.
    pub(super) fn dependencies(&self, expr: &Expr<'t>, scope: &Scope<'t>, own: &[Guard]) -> Result<'t, Dependencies> {
        let site = expr.site();
        let list =
            Value::generated(site, vec![self.evaluator.part(self.evaluator.eval(expr, scope)?, &Guards::default())?]);
        let demand = Some("`DependsOn` takes no function, so a `Fn::If` in it must be decided during expansion");
        let mut ids = Dependencies::default();
        for segment in self
            .evaluator
            .segments(&list, Splicing { demand, guards: GuardedMembers::Named, ..Splicing::COLLECTION })?
        {
            if !self.is_created(&segment.guards, own, site)? {
                continue;
            }
            let value = self.evaluator.decided(&segment.value, site)?;
            let is_name = matches!(value.kind(), Kind::Name(name) if name.is_resource() && name.attribute.is_none());
            let named = match value.kind() {
                _ if is_name => value,
                Kind::Instance(_) => value,
                _ if !self.program.names.has_instances || value.is_name_in_output() => {
                    ids.insert(self.written_dependency(&value, FrameId::OUTERMOST, site)?);
                    continue;
                }
                _ => self.evaluator.with_id(
                    frame_of(scope),
                    &self.written_dependency(&value, frame_of(scope), site)?,
                    site,
                )?,
            };
            match named.kind() {
                Kind::Instance(frame) => self.add_created(*frame, own, site, &mut ids)?,
                Kind::Name(name) => {
                    self.evaluator.check_is_made(name, site).map(|()| _ = ids.insert(name.target.clone()))?
                }
                _ => {}
            }
        }
        Ok(ids)
    }

    /// Adds each resource of an instance that is created, for a dependent that exists under `own`.
    pub(super) fn add_created(
        &self,
        instance: FrameId,
        own: &[Guard],
        site: Site<'t>,
        ids: &mut Dependencies,
    ) -> Result<'t, ()> {
        for resource in self.evaluator.inner_entries(instance, Section::Resources)? {
            if self.is_created(&resource.guards, own, site)? {
                ids.insert(self.evaluator.final_id(instance, &resource.id)?);
            }
        }
        Ok(())
    }

    fn written_dependency(&self, value: &Value<'t>, frame: FrameId, site: Site<'t>) -> Result<'t, Text> {
        let names = &self.evaluator.program_in(frame).names;
        let id = self
            .evaluator
            .text(value)
            .map_err(|halt| halt.needed(site, "`DependsOn` needs the names of resources during expansion"))?;
        let head = id.split('.').next().unwrap_or_default();
        if let Some(Meaning::Family(_)) = names.get(Section::Resources, head) {
            let cause =
                format!("the text `{}` is not a logical ID, and a substituted value is not read as a name", Shown(&id));
            return Err(Fault::new(Code::BAD_DEPENDENCY, site, cause)
                .remedy(format!("write it as `!Ref {}` where it comes from", Shown(&id)))
                .into());
        }
        let is_for_a_loop = value.is_final() && id.contains('{');
        let is_declared = matches!(names.get(Section::Resources, &id), Some(Meaning::Entry(_)));
        if !logical_id::is_legal(&id) && !is_for_a_loop && !is_declared {
            return Err(Fault::new(
                Code::BAD_DEPENDENCY,
                site,
                format!("`DependsOn` takes logical IDs, and `{}` is not one", Shown(&id)),
            )
            .into());
        }
        Ok(id)
    }

    /// Whether something under `guards` exists whenever a dependent under `own` does.
    fn is_created(&self, guards: &[Guard], own: &[Guard], site: Site<'t>) -> Result<'t, bool> {
        if guards.iter().any(Guard::is_never) {
            return Ok(false);
        }
        let others: Vec<_> = guards.iter().filter(|guard| !own.contains(guard)).cloned().collect();
        let demand =
            "`DependsOn` can name only members that are created, so their conditions must be known during expansion";
        let remedy = "give the dependent the same `Condition`";
        self.evaluator.are_met(&others, site).map_err(|halt| halt.needed_or(site, demand, remedy))
    }

    /// The option `BatchSize` of a family, and where it is written.
    pub(super) fn batch_size(&self, family: FamilyId) -> Result<'t, Option<(usize, Site<'t>)>> {
        let iteration = self.evaluator.family(family).iteration.as_ref();
        let Some(option) = iteration.and_then(|iteration| iteration.batch_size.as_ref()) else { return Ok(None) };
        let scope = &self.evaluator.frame(family.frame).scope;
        let size = self.evaluator.known_integer(option, scope, "`BatchSize` must be known during expansion")?;
        let too_small = || {
            Fault::new(Code::BAD_OPTION, option.site(), format!("`BatchSize` must be 1 or more, and this is {size}"))
        };
        Ok(Some((usize::try_from(size).ok().filter(|size| *size > 0).ok_or_else(too_small)?, option.site())))
    }

    /// The created member that is so many `places` before the one at `index`.
    pub(super) fn batch_predecessor<'p>(
        &self,
        mut places: usize,
        plan: &'p Plan<'t>,
        index: usize,
        site: Site<'t>,
    ) -> Result<'t, Option<&'p Member<'t>>> {
        for (before, earlier) in plan.members[..index].iter().enumerate().rev() {
            if before + 1 < places {
                break;
            }
            self.budget.work(site, 1)?;
            places -= usize::from(self.is_created(&earlier.guards, &plan.members[index].guards, site)?);
            if places == 0 {
                return Ok(Some(earlier));
            }
        }
        Ok(None)
    }
}

pub(super) fn dependencies_node(ids: Dependencies, was_list: bool) -> Option<Node> {
    match ids.len() {
        0 => None,
        1 if !was_list => ids.into_iter().next().map(Node::string),
        _ => Some(Node::list(ids.into_iter().map(Node::string))),
    }
}
