//! What an ordinary name refers to in a module, or in a template that has instances.

use super::frame::frame_of;
use crate::aws::sam::generated;
use crate::eval::Evaluator;
use crate::eval::Scope;
use crate::eval::family::by_id::SearchResult;
use crate::eval::family::member_id::member_id;
use crate::residual::{FrameId, Kind, Located, Name, Role, Value};
use crate::syntax::{Expr, Section, not_in_module};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result};
use crate::tree::limits::MAX_SLIP_CANDIDATES;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

impl<'t> Evaluator<'t> {
    /// The resource or the instance that has the logical ID `id` in `frame`.
    pub(crate) fn with_id(&self, frame: FrameId, id: &str, site: Site<'t>) -> Result<'t, Value<'t>> {
        match self.find_with_id(frame, id, site)? {
            Some(found) => Ok(found),
            // Another macro may add it.
            None if frame == FrameId::OUTERMOST => Ok(Value::made(site, self.program.names.ordinary(id, None))),
            None => {
                self.budget.work(site, MAX_SLIP_CANDIDATES)?;
                Err(not_in_module(site, id, self.program_in(frame).names.names(Section::Resources)).into())
            }
        }
    }

    pub(in crate::eval) fn find_with_id(
        &self,
        frame: FrameId,
        id: &str,
        site: Site<'t>,
    ) -> Result<'t, Option<Value<'t>>> {
        let name = |target, role| Ok(Some(Value::made(site, Kind::Name(Name { target, attribute: None, role }))));
        let result = self.search(frame, Section::Resources, id, site, &|_| true)?;
        if let SearchResult::Found(resource) = result {
            if let Some(instance) = self.instance_at(resource, site)? {
                return Ok(Some(Value::made(site, Kind::Instance(instance))));
            }
            return name(self.final_id(frame, &id.into())?, Role::Found { resource, is_generated: false });
        }
        // The name of what SAM makes for a resource starts with that one's ID.
        let globals = self.template.root.get("Globals").unwrap_or(&Node::NULL);
        for (owner, rest) in (1..id.len()).rev().filter_map(|length| id.split_at_checked(length)) {
            let Some(resource) = self.resource_with_id(frame, owner, site, &|_| true)? else { continue };
            let entry = self.entry_at(Section::Resources, resource)?;
            self.budget.work(site, entry.body.site.extent().least_bytes / 8)?;
            if generated::may_give(&format!("{}{rest}", entry.id), &entry.id, entry.body.site, globals) {
                return name(self.final_id(frame, &owner.into())? + rest, Role::Found { resource, is_generated: true });
            }
        }
        match result {
            _ if generated::is_shared(id) => name(id.into(), Role::Resource),
            SearchResult::Cycle(cycle) if frame != FrameId::OUTERMOST => Err(cycle.into()),
            _ => Ok(None),
        }
    }

    /// Refuses a reference to a resource that the arguments of its module leave out.
    #[inline]
    pub(crate) fn check_is_made(&self, name: &Name, site: Site<'t>) -> Result<'t, ()> {
        let Some(resource) = name.located().filter(|_| !self.program.modules.is_empty()) else { return Ok(()) };
        if self.frame(resource.frame()).guards.are_never_met()
            || self.guards_at(Section::Resources, resource)?.are_never_met()
        {
            let cause =
                format!("`{}` is not created, because the arguments of a module switch it off", Shown(&name.target));
            let remedy = "put the reference under the same condition, with `Fn::If`";
            return Err(Fault::of_value(Code::SWITCHED_OFF, site, cause).remedy(remedy).into());
        }
        Ok(())
    }

    /// The name that the output has for the module's mapping that `written` names. Its instances share that mapping.
    pub(in crate::eval) fn inner_mapping(&self, written: &Expr<'t>, scope: &Scope<'t>) -> Result<'t, Value<'t>> {
        let site = written.site();
        let name =
            self.known_text(written, scope, "in a module, the name of a mapping must be known during expansion")?;
        let module = self.module_in(frame_of(scope)).ok_or(Halt::Reported)?;
        let mappings = module.node.get("Mappings").and_then(Node::fields).unwrap_or_default();
        self.budget.work(site, 8 + mappings.len() / 16)?;
        let Some((name, mapping)) = mappings.iter().find(|(declared, _)| *declared == name) else {
            let missing = Fault::of_value(
                Code::NO_SUCH_MAPPING_KEY,
                site,
                format!("this module has no mapping `{}`", Shown(&name)),
            );
            return Err(self.with_choices(
                missing,
                site,
                (&name, "mappings"),
                mappings.iter().map(|(name, _)| name.as_str()),
            ));
        };
        let outwards = std::iter::successors(Some(module), |inner| Some(&self.program.modules[inner.outer?]));
        let words = outwards.fold(format!("{name:?}"), |inner, module| format!("{:?} {inner}", module.name));
        self.budget.scan(site, 4 * words.len())?;
        let id = member_id("", &words);
        self.inner_mappings.borrow_mut().entry(id.clone()).or_insert((name, mapping));
        Ok(Value::string(site, id))
    }

    /// The name and the content of the module's mapping that the output calls `id`.
    pub(crate) fn inner_mapping_called(&self, id: &str) -> Option<(&'t Text, Site<'t>)> {
        self.inner_mappings.borrow().get(id).copied()
    }

    pub(crate) fn has_inner_mappings(&self) -> bool {
        !self.inner_mappings.borrow().is_empty()
    }

    fn instance_at(&self, located: Located, site: Site<'t>) -> Result<'t, Option<FrameId>> {
        let Located::Member { family, index } = located else { return Ok(None) };
        Ok(self.plan(family, site)?.members[index as usize].instance)
    }
}
