//! Writing the entries of a section.

use super::Emitter;
use super::early::Early;
use super::entry::PendingEntry;
use super::layout::Layout;
use super::origin::or_from;
use super::output::Export;
use super::place::Place;
use crate::aws::function::opener;
use crate::eval::family::plan::{Member, quota};
use crate::eval::module::frame::Frame;
use crate::residual::FrameId;
use crate::residual::Guards;
use crate::syntax::{Body, Entry, Expr, Section};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::Halt;
use crate::tree::halt::{Result, run_all};
use crate::tree::node::{Node, Text};
use crate::tree::path::Path;
use crate::tree::wording::Shown;

/// An entry of the output.
pub(super) struct WrittenEntry<'t> {
    pub id: Text,
    pub node: Node,
    pub site: Site<'t>,
    /// The name of its family, and its key.
    pub member_of: Option<(&'t str, Text)>,
    pub frame: FrameId,
    pub guards: Guards,
    pub export: Option<Box<Export<'t>>>,
}

impl<'t> WrittenEntry<'t> {
    fn new(id: &Text, node: Node, site: Site<'t>) -> Self {
        Self {
            id: id.clone(),
            node: or_from(site, node),
            site,
            member_of: None,
            frame: FrameId::OUTERMOST,
            guards: Guards::default(),
            export: None,
        }
    }
}

impl<'t> Emitter<'_, 't> {
    pub(super) fn section(&self, section: Section) -> Result<'t, Vec<WrittenEntry<'t>>> {
        let mut entries = Vec::with_capacity(self.program.entries(section).len());
        self.add_entries(
            &self.evaluator.frame(FrameId::OUTERMOST),
            section,
            self.program.entries(section),
            false,
            &mut entries,
        )?;
        if section == Section::Outputs {
            entries.append(&mut self.exports.borrow_mut());
        }
        let count = entries.iter().filter(|entry| opener(&entry.id).is_none()).count();
        if let Some((most, noun)) = quota(section).filter(|(most, _)| count > *most) {
            let site = self.evaluator.template.root.get(section.name()).unwrap_or(&self.evaluator.template.root);
            let cause = format!("the expanded template has {count} {noun}, and CloudFormation allows {most}");
            return Err(Fault::new(Code::OVER_QUOTA, site, cause)
                .on_key()
                .remedy("map over fewer items, or split the stack")
                .into());
        }
        self.tolerate(self.check_ids(section, &entries), |_| {})?;
        Ok(entries)
    }

    pub(super) fn add_entries(
        &self,
        frame: &Frame<'t>,
        section: Section,
        entries: &[(&'t Text, Entry<'t>)],
        is_in_loop: bool,
        written: &mut Vec<WrittenEntry<'t>>,
    ) -> Result<'t, ()> {
        let (evaluator, is_outermost) = (self.evaluator, frame.instance.is_none());
        let mut entry = |(key, entry): &(&'t Text, Entry<'t>)| {
            let mut plain = |expr: &Expr<'t>, place| {
                let node = self.emit(&evaluator.eval(expr, &[])?, place).map_err(|halt| halt.used_at(expr.site()))?;
                if matches!(entry, Entry::Condition(_)) && expr.is_ours() {
                    self.check_early(&node, expr.site(), Early::Condition)?;
                }
                written.push(WrittenEntry::new(key, node, expr.site()));
                Ok(())
            };
            match entry {
                Entry::Other(expr) if !is_outermost => {
                    let cause = format!("`{}` must be an object of attributes", Shown(key));
                    Err(if expr.is_ours() {
                        Halt::Reported
                    } else {
                        Fault::new(Code::BAD_MODULE, expr.site(), cause).into()
                    })
                }
                Entry::Other(expr) => plain(expr, Place::ANYTHING),
                Entry::Condition(expr) => plain(expr, Place::condition(expr.is_ours())),
                Entry::Single(body) => {
                    self.single(frame, section, key, body, is_in_loop).map(|entry| written.extend(entry))
                }
                Entry::Family(family) => self.family(frame, *family, written),
                Entry::Loop { identifier, collection, entries } => {
                    let collection = self.emit(&evaluator.eval(collection, &[])?, Place::ANYTHING)?;
                    let mut fragment = Vec::new();
                    self.add_entries(frame, section, entries, true, &mut fragment)?;
                    if fragment.is_empty() && !entries.is_empty() {
                        return Ok(());
                    }
                    let fragment = Node::object(fragment.into_iter().map(|entry| (entry.id, entry.node)));
                    written.push(WrittenEntry::new(
                        key,
                        Node::list([(*identifier).clone(), collection, fragment]),
                        identifier,
                    ));
                    Ok(())
                }
            }
        };
        run_all(entries.iter().map(|written @ (key, kind)| {
            let outcome =
                if is_outermost { self.recording_fixed(section, key, || entry(written)) } else { entry(written) };
            let final_id = |name: &str| evaluator.final_id(frame.id, &name.into()).unwrap_or_default();
            self.tolerate(outcome, |spoiled| match kind {
                Entry::Family(family) => {
                    spoiled.families.push((section, final_id(evaluator.family(frame.family(*family)).name)))
                }
                _ => spoiled.paths.push(Path::of_keys([section.name(), &final_id(key)])),
            })
        }))
    }

    fn single(
        &self,
        frame: &Frame<'t>,
        section: Section,
        id: &Text,
        body: &Body<'t>,
        is_in_loop: bool,
    ) -> Result<'t, Option<WrittenEntry<'t>>> {
        if !is_written(frame, section, body) {
            return Ok(None);
        }
        // A `Condition` that another transform computes is left to it.
        let is_named = body.get("Condition").is_some_and(|expr| expr.is_ours() || expr.site().as_str().is_some());
        let guard = if is_named { self.evaluator.own_guard(body, &frame.scope)? } else { None };
        let guards = frame.guards.and(guard.as_slice());
        let entry = PendingEntry { id, body, scope: &frame.scope, guards: &guards, is_member: false, is_in_loop };
        self.entry(frame.id, section, &entry, None, &mut None)
    }

    /// The `entry` has the ID that `frame` knows it by.
    #[inline]
    fn entry(
        &self,
        frame: FrameId,
        section: Section,
        entry: &PendingEntry<'_, 't>,
        predecessor: Option<Text>,
        layout: &mut Option<Layout>,
    ) -> Result<'t, Option<WrittenEntry<'t>>> {
        let PendingEntry { id: inner, body, scope, guards, .. } = *entry;
        if guards.are_never_met() {
            return Ok(None);
        }
        let id = &self.evaluator.final_id(frame, inner)?;
        let written = |node, export: Option<_>| WrittenEntry {
            frame,
            guards: guards.clone(),
            export: export.map(Box::new),
            ..WrittenEntry::new(id, node, body.site)
        };
        if frame != FrameId::OUTERMOST {
            self.budget.make(body.site, 2)?;
            self.budget.write(body.site, id.len())?;
            self.record_instances(frame, section, inner, id)?;
        }
        self.assuming(guards, || match section {
            Section::Outputs => {
                let output = self.output(&PendingEntry { id, ..*entry })?;
                let is_kept = |(node, _): &(Node, _)| frame == FrameId::OUTERMOST || node.get("Export").is_some();
                Ok(output.filter(is_kept).map(|(node, export)| written(node, export)))
            }
            _ if frame == FrameId::OUTERMOST => Ok(Some(written(self.resource(entry, predecessor, layout)?, None))),
            _ => {
                let overridden = self.unless_off(guards, body.site, || self.overridden(frame, inner, body, scope))?;
                let node = match &overridden {
                    Some(body) => self.resource(&PendingEntry { id, body, ..*entry }, predecessor, &mut None)?,
                    None => self.resource(&PendingEntry { id, ..*entry }, predecessor, layout)?,
                };
                self.check_ids_as_text(frame, body.site, &node).map(|()| Some(written(node, None)))
            }
        })
    }

    fn family(&self, frame: &Frame<'t>, index: usize, entries: &mut Vec<WrittenEntry<'t>>) -> Result<'t, ()> {
        let (evaluator, family_id) = (self.evaluator, frame.family(index));
        let family = evaluator.family(family_id);
        let body = &family.body;
        if !is_written(frame, family.section, body) {
            return Ok(());
        }
        let plan = evaluator.plan(family_id, body.site)?;
        let batch_size = self.batch_size(family_id)?;
        let mut layout = None;
        entries.reserve(plan.members.len());
        let mut write = |position: usize, member: &Member<'t>| {
            let Member { id, scope, guards, .. } = member;
            if let Some(instance) = member.instance {
                return self.instance(instance, entries);
            }
            self.record_member(frame.id, family, &plan, member)?;
            self.budget.make(body.site, 2)?;
            self.budget.write(body.site, id.len())?;
            let written = if family.section == Section::Conditions {
                let node = self.emit(&evaluator.member_condition(family_id, member)?, Place::condition(true))?;
                self.check_early(&node, body.site, Early::Condition)?;
                Some(WrittenEntry::new(id, node, body.site))
            } else {
                let earlier =
                    batch_size.map(|(size, site)| self.batch_predecessor(size, &plan, position, site)).transpose()?;
                let predecessor =
                    earlier.flatten().map(|earlier| evaluator.final_id(frame.id, &earlier.id)).transpose()?;
                let guards = if frame.guards.is_empty() { guards } else { &frame.guards.and(guards) };
                let member = PendingEntry { id, body, scope, guards, is_member: true, is_in_loop: false };
                self.entry(frame.id, family.section, &member, predecessor, &mut layout)?
            };
            entries.extend(
                written.map(|written| WrittenEntry { member_of: Some((family.name, member.key.clone())), ..written }),
            );
            Ok(())
        };
        run_all(plan.members.iter().enumerate().map(|(position, member)| {
            let for_items = |halt| evaluator.for_items(halt, body.site, member.scope.iter());
            self.tolerate(self.describing(for_items, || write(position, member)), |spoiled| {
                let id = evaluator.final_id(frame.id, &member.id).unwrap_or_default();
                match member.instance {
                    Some(_) => spoiled.families.push((family.section, id)),
                    None => spoiled.paths.push(Path::of_keys([family.section.name(), &id])),
                }
            })
        }))
    }
}

/// An output of a module becomes one of the template only if it is exported.
fn is_written(frame: &Frame, section: Section, body: &Body) -> bool {
    frame.instance.is_none() || section != Section::Outputs || body.get("Export").is_some()
}
