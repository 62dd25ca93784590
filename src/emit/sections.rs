//! Writing the entries of a section.

use super::Emitter;
use super::early::Early;
use super::entry::Instance;
use super::layout::Layout;
use super::origin::or_from;
use super::output::Export;
use super::place::Place;
use crate::aws::function::opener;
use crate::eval::family::plan::{Member, quota};
use crate::residual::Guards;
use crate::syntax::{Body, Entry, Expr, Section};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Result, run_all};
use crate::tree::node::{Node, Text};
use crate::tree::path::Path;

/// An entry of the output.
pub(super) struct WrittenEntry<'t> {
    pub id: Text,
    pub node: Node,
    pub site: Site<'t>,
    /// The name of its family, and its key.
    pub member_of: Option<(&'t str, Text)>,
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
            guards: Guards::default(),
            export: None,
        }
    }
}

impl<'t> Emitter<'_, 't> {
    pub(super) fn section(&self, section: Section) -> Result<'t, Vec<WrittenEntry<'t>>> {
        let entries = self.entries_of(section, self.program.entries(section), false)?;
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

    fn entries_of(
        &self,
        section: Section,
        entries: &[(&'t Text, Entry<'t>)],
        is_in_loop: bool,
    ) -> Result<'t, Vec<WrittenEntry<'t>>> {
        let mut written = Vec::with_capacity(entries.len());
        let mut entry = |(key, entry): &(&'t Text, Entry<'t>)| {
            let mut plain = |expr: &Expr<'t>, place| {
                let node =
                    self.emit(&self.evaluator.eval(expr, &[])?, place).map_err(|halt| halt.used_at(expr.site()))?;
                if matches!(entry, Entry::Condition(_)) && expr.is_ours() {
                    self.check_early(&node, expr.site(), Early::Condition)?;
                }
                written.push(WrittenEntry::new(key, node, expr.site()));
                Ok(())
            };
            match entry {
                Entry::Other(expr) => plain(expr, Place::ANYTHING),
                Entry::Condition(expr) => plain(expr, Place::condition(expr.is_ours())),
                Entry::Single(body) => self.single(section, key, body, is_in_loop).map(|entry| written.extend(entry)),
                Entry::Family(family) => self.family(*family, &mut written),
                Entry::Loop { identifier, collection, entries } => {
                    let collection = self.emit(&self.evaluator.eval(collection, &[])?, Place::ANYTHING)?;
                    let fragment =
                        self.entries_of(section, entries, true)?.into_iter().map(|entry| (entry.id, entry.node));
                    if fragment.len() == 0 && !entries.is_empty() {
                        return Ok(());
                    }
                    written.push(WrittenEntry::new(
                        key,
                        Node::list([(*identifier).clone(), collection, Node::object(fragment)]),
                        identifier,
                    ));
                    Ok(())
                }
            }
        };

        run_all(entries.iter().map(|written @ (key, kind)| {
            self.tolerate(self.recording_fixed(section, key, || entry(written)), |spoiled| match kind {
                Entry::Family(family) => spoiled.families.push((section, self.program.families[*family].name.into())),
                _ => spoiled.paths.push(Path::of_keys([section.name(), key])),
            })
        }))?;
        Ok(written)
    }

    fn single(
        &self,
        section: Section,
        id: &Text,
        body: &Body<'t>,
        is_in_loop: bool,
    ) -> Result<'t, Option<WrittenEntry<'t>>> {
        // A `Condition` that another transform computes is left to it.
        let is_named = body.get("Condition").is_some_and(|expr| expr.is_ours() || expr.site().as_str().is_some());
        let guard = if is_named { self.evaluator.own_guard(body, &[])? } else { None };
        let guards = Guards::default().and(guard.as_slice());
        let entry = Instance { id, body, scope: &[], guards: &guards, is_member: false, is_in_loop };
        self.instance(section, &entry, None, &mut None)
    }

    #[inline]
    fn instance(
        &self,
        section: Section,
        entry: &Instance<'_, 't>,
        predecessor: Option<Text>,
        layout: &mut Option<Layout>,
    ) -> Result<'t, Option<WrittenEntry<'t>>> {
        let written = |node, export: Option<_>| WrittenEntry {
            guards: entry.guards.clone(),
            export: export.map(Box::new),
            ..WrittenEntry::new(entry.id, node, entry.body.site)
        };
        self.assuming(entry.guards, || match section {
            Section::Outputs => Ok(self.output(entry)?.map(|(node, export)| written(node, export))),
            _ => Ok(Some(written(self.resource(entry, predecessor, layout)?, None))),
        })
    }

    fn family(&self, index: usize, entries: &mut Vec<WrittenEntry<'t>>) -> Result<'t, ()> {
        let family = &self.program.families[index];
        let body = &family.body;
        let plan = self.evaluator.plan(index, body.site)?;
        let batch_size = family.iteration.as_ref().and_then(|iteration| iteration.batch_size.as_ref());
        let batch_size =
            batch_size.map(|option| self.batch_size(option).map(|size| (size, option.site()))).transpose()?;
        let mut layout = None;
        let mut write = |position: usize, member: &Member<'t>| {
            let Member { id, scope, guards, .. } = member;
            self.record_member(family, &plan, member);
            self.budget.make(body.site, 2)?;
            self.budget.write(body.site, id.len())?;
            if family.section == Section::Conditions {
                let node = self.emit(&self.evaluator.member_condition(index, member)?, Place::condition(true))?;
                self.check_early(&node, body.site, Early::Condition)?;
                return Ok(Some(WrittenEntry::new(id, node, body.site)));
            }
            let predecessor = batch_size
                .map(|(size, site)| self.batch_predecessor(size, &plan, position, site))
                .transpose()?
                .flatten();
            let member = Instance { id, body, scope, guards, is_member: true, is_in_loop: false };
            self.instance(family.section, &member, predecessor, &mut layout)
        };
        entries.reserve(plan.members.len());
        run_all(plan.members.iter().enumerate().map(|(position, member)| {
            let for_items = |halt| self.evaluator.for_items(halt, body.site, member.scope.iter());
            let written = self.tolerate(self.describing(for_items, || write(position, member)), |spoiled| {
                spoiled.paths.push(Path::of_keys([family.section.name(), &member.id]));
            })?;
            entries.extend(
                written.map(|written| WrittenEntry { member_of: Some((family.name, member.key.clone())), ..written }),
            );
            Ok(())
        }))
    }
}
