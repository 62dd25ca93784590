//! Putting the template together: its sections, and the checks that need all of one.

use super::condition::constant;
use super::entry::{Export, Instance};
use super::expander::{Commitment, Expander};
use super::family::{Member, quota};
use super::place::Place;
use crate::diagnostic::Shown;
use crate::fault::{Class, Fault, Result, Site, gather, gather_some};
use crate::limits::{MAX_NESTING, MAX_OUTPUT_BYTES};
use crate::node::{Node, Text};
use crate::residual::{Guards, opener};
use crate::syntax::{Body, Entry, Expr, Section};
use crate::transform;
use crate::write::json::compact_len;

/// An entry of the output.
pub(super) struct Written<'t> {
    pub id: Text,
    pub node: Node,
    pub site: Site<'t>,
    /// The name of its family, and its key.
    pub member_of: Option<(&'t str, Text)>,
    pub guards: Guards,
    pub export: Option<Export<'t>>,
}

impl<'t> Written<'t> {
    fn new(id: &Text, node: Node, site: Site<'t>) -> Self {
        Self { id: id.clone(), node, site, member_of: None, guards: Guards::default(), export: None }
    }
}

fn deepest_field(node: &Node) -> Option<(&str, &Node)> {
    node.fields()?.iter().map(|(key, value)| (key.as_str(), value)).max_by_key(|(_, value)| value.extent().levels)
}

/// Replaces a section, or adds it after `after`. An empty one is left out.
pub(super) fn set_section(sections: &mut Vec<(Text, Node)>, name: &str, after: &[&str], node: Node) {
    let position = sections.iter().position(|(key, _)| key == name);
    match (position, node.fields().is_some_and(<[_]>::is_empty)) {
        (Some(position), true) => drop(sections.remove(position)),
        (Some(position), false) => sections[position].1 = node,
        (None, true) => {}
        (None, false) => {
            let position = sections.iter().rposition(|(key, _)| after.contains(&key.as_str()));
            sections.insert(position.map_or(0, |position| position + 1), (name.into(), node));
        }
    }
}

impl<'t> Expander<'t> {
    pub(super) fn template(&self) -> Result<'t, Node> {
        let root = &self.input.root;
        let mut faults = self.syntax_errors.clone();
        if faults.has(Class::Limit) {
            return Err(faults);
        }
        keep(self.fix_transform_parameters(), &mut faults);
        // In order of name, so that nothing hangs on the written order.
        let mut families: Vec<_> = self.program.families.iter().enumerate().collect();
        families.sort_by_key(|(_, family)| (family.section, family.name));
        let plans = gather(families.iter().map(|(index, family)| self.plan(*index, family.body.site)));
        keep(plans, &mut faults);
        let [resources, outputs, conditions] = Section::ALL.map(|section| keep(self.section(section), &mut faults));
        let globals = keep(self.globals(), &mut faults);
        keep(self.uncommitted(|| self.check_unused_locals()), &mut faults);
        let (Some(resources), Some(outputs), Some(conditions), Some(globals), true) =
            (resources, outputs, conditions, globals, faults.is_empty())
        else {
            self.warn_of_slips(|id| self.resource_with_id(id, root, |_| true).is_ok_and(|found| found.is_none()));
            return Err(faults);
        };
        self.warn_of_slips(|id| resources.iter().all(|resource| resource.id != id));
        self.check_exports(&outputs)?;
        let object = |entries: Vec<Written>| Node::object(entries.into_iter().map(|entry| (entry.id, entry.node)));
        let conditions = Node::object(self.with_added_conditions(conditions)?);
        let resources = object(resources);

        let is_kept = |(key, _): &&(Text, Node)| key != "Locals";
        let mut sections: Vec<_> = root.fields().unwrap_or_default().iter().filter(is_kept).cloned().collect();
        if let Some(globals) = globals {
            self.check_globals(&globals, &resources)?;
            if root.get("Globals") != Some(&globals) {
                set_section(&mut sections, "Globals", &[], globals);
            }
        }
        for (section, node) in Section::ALL.into_iter().zip([resources, object(outputs), conditions]) {
            // What was written empty, or as something that CloudFormation will refuse, is not ours to change.
            if !self.program.entries(section).is_empty() || node.fields().is_some_and(|fields| !fields.is_empty()) {
                set_section(&mut sections, section.name(), &["Transform", "Parameters", "Rules", "Mappings"], node);
            }
        }
        self.pin(&mut sections)?;
        self.finish_template(sections)
    }

    fn finish_template(&self, mut sections: Vec<(Text, Node)>) -> Result<'t, Node> {
        let root = &self.input.root;
        sections.retain_mut(|(key, node)| {
            key != "Transform"
                || transform::without_macro(node, &self.inputs.macro_name).map(|others| *node = others).is_some()
        });
        let output = Node::object(sections);
        let resources = root.get("Resources").unwrap_or(root);
        if output.get("Resources").is_none() {
            let remedy =
                "CloudFormation needs one: add an `AWS::CloudFormation::WaitConditionHandle`, which does nothing";
            return Err(Fault::invalid(resources, "no resource is left once the template is expanded")
                .on_key()
                .remedy(remedy));
        }
        let extent = output.extent();
        if extent.levels > MAX_NESTING {
            let path: Vec<_> = std::iter::successors(Some(("", &output)), |(_, node)| deepest_field(node))
                .skip(1)
                .take(2)
                .map(|(key, _)| key)
                .collect();
            let site = path.iter().fold(root, |site, key| site.get(key).unwrap_or(site));
            let cause = format!("once expanded, `{}` is nested more than 100 levels deep", Shown(&path.join(".")));
            return Err(Fault::invalid(site, cause).on_key());
        }
        // Most templates are too small for any number of escapes to matter.
        let bytes = if extent.least_bytes <= MAX_OUTPUT_BYTES / 6 { extent.least_bytes } else { compact_len(&output) };
        if bytes > MAX_OUTPUT_BYTES {
            let cause =
                format!("the expanded template is {bytes} bytes as compact JSON, and CloudFormation allows 1,000,000");
            return Err(Fault::invalid(resources, cause)
                .on_key()
                .remedy("make fewer or smaller values, or split the stack"));
        }
        Ok(output)
    }

    fn section(&self, section: Section) -> Result<'t, Vec<Written<'t>>> {
        let entries = self.entries_of(section, self.program.entries(section), false)?;
        let count = entries.iter().filter(|entry| opener(&entry.id).is_none()).count();
        if let Some((most, noun)) = quota(section).filter(|(most, _)| count > *most) {
            let site = self.input.root.get(section.name()).unwrap_or(&self.input.root);
            let cause = format!("the expanded template has {count} {noun}, and CloudFormation allows {most}");
            return Err(Fault::invalid(site, cause).on_key().remedy("map over fewer items, or split the stack"));
        }
        self.check_ids(section, &entries)?;
        Ok(entries)
    }

    fn entries_of(
        &self,
        section: Section,
        entries: &[(&'t Text, Entry<'t>)],
        is_in_loop: bool,
    ) -> Result<'t, Vec<Written<'t>>> {
        let mut written = Vec::with_capacity(entries.len());
        let entry = |(key, entry): &(&'t Text, Entry<'t>)| {
            let mut plain = |expr: &Expr<'t>, place| {
                let node = self.emit(&self.eval(expr, &[])?, place).map_err(|fault| fault.used_at(expr.site()))?;
                written.push(Written::new(key, node, expr.site()));
                Ok(())
            };
            match entry {
                Entry::Other(expr) => plain(expr, Place::ANYTHING),
                Entry::Condition(expr) => plain(expr, Place::condition(expr.is_ours())),
                Entry::Single(body) => self.single(section, key, body, is_in_loop).map(|entry| written.extend(entry)),
                Entry::Family(family) => self.family(*family).map(|members| written.extend(members)),
                Entry::Loop { identifier, collection, entries } => {
                    let collection = self.emit(&self.eval(collection, &[])?, Place::ANYTHING)?;
                    let fragment =
                        self.entries_of(section, entries, true)?.into_iter().map(|entry| (entry.id, entry.node));
                    if fragment.len() == 0 && !entries.is_empty() {
                        return Ok(());
                    }
                    written.push(Written::new(
                        key,
                        Node::list([(*identifier).clone(), collection, Node::object(fragment)]),
                        identifier,
                    ));
                    Ok(())
                }
            }
        };
        gather(entries.iter().map(entry))?;
        Ok(written)
    }

    fn single(
        &self,
        section: Section,
        id: &Text,
        body: &Body<'t>,
        is_in_loop: bool,
    ) -> Result<'t, Option<Written<'t>>> {
        // A `Condition` that another transform computes is left to it.
        let is_named = body.get("Condition").is_some_and(|expr| expr.is_ours() || expr.site().as_str().is_some());
        let guard = if is_named { self.own_guard(body, &[])? } else { None };
        let guards = Guards::default().and(guard.as_slice());
        self.instance(
            section,
            &Instance { id, body, scope: &[], guards: &guards, is_member: false, is_in_loop },
            &guards,
            None,
        )
    }

    fn instance(
        &self,
        section: Section,
        entry: &Instance<'_, 't>,
        guards: &Guards,
        predecessor: Option<Text>,
    ) -> Result<'t, Option<Written<'t>>> {
        let written = self.assuming(guards, || match section {
            Section::Outputs => self.output(entry),
            _ => self.resource(entry, predecessor).map(|node| Some((node, None))),
        })?;
        Ok(written.map(|(node, export)| Written {
            guards: guards.clone(),
            export,
            ..Written::new(entry.id, node, entry.body.site)
        }))
    }

    fn family(&self, index: usize) -> Result<'t, Vec<Written<'t>>> {
        let family = &self.program.families[index];
        let body = &family.body;
        let plan = self.plan(index, body.site)?;
        let batch_size = family.mapping.as_ref().and_then(|mapping| mapping.batch_size.as_ref());
        let batch_size =
            batch_size.map(|option| self.batch_size(option).map(|size| (size, option.site()))).transpose()?;
        let write = |position: usize, member: &Member<'t>| {
            let Member { id, scope, guards, .. } = member;
            self.budget.make(body.site, 2)?;
            self.budget.write(body.site, id.len())?;
            if family.section == Section::Conditions {
                let node = self.emit(&self.member_condition(index, member)?, Place::condition(true))?;
                return Ok(Some(Written::new(id, node, body.site)));
            }
            let predecessor = batch_size
                .map(|(size, site)| self.batch_predecessor(size, &plan, position, site))
                .transpose()?
                .flatten();
            self.instance(
                family.section,
                &Instance { id, body, scope, guards, is_member: true, is_in_loop: false },
                guards,
                predecessor,
            )
        };
        gather_some(plan.members.iter().enumerate().map(|(position, member)| {
            let written =
                write(position, member).map_err(|fault| self.for_items(fault, body.site, member.scope.iter()))?;
            Ok(written.map(|written| Written { member_of: Some((family.name, member.key.clone())), ..written }))
        }))
    }

    fn with_added_conditions(&self, conditions: Vec<Written<'t>>) -> Result<'t, Vec<(Text, Node)>> {
        let (added, commitments) = (self.added_conditions.take(), self.commitments.borrow());
        let condition = |Written { id, node, site, .. }| {
            if added.contains_key(&id) {
                return Err(Fault::invalid(site, "the macro needs this name for a condition that it adds")
                    .on_key()
                    .remedy("rename it"));
            }
            let held =
                [true, false].into_iter().find(|holds| commitments.contains(&Commitment::Constant(id.clone(), *holds)));
            Ok((id, held.map_or(node, constant)))
        };
        let written = gather(conditions.into_iter().map(condition))?;
        Ok(written.into_iter().chain(added).collect())
    }

    /// A local that nothing uses may lack a value or a parameter, but it may not be invalid.
    fn check_unused_locals(&self) -> Result<'t, ()> {
        let check = |(index, (_, expr)): (usize, &(_, Expr<'t>))| match self.local(index, expr.site()) {
            Ok(_) => Ok(()),
            Err(fault) => fault.without(Class::Value).or_else(|fault| fault.without(Class::NotGiven)),
        };
        gather(self.program.locals.iter().enumerate().map(check)).map(drop)
    }

    fn warn_of_slips(&self, is_unknown: impl Fn(&str) -> bool) {
        for (_, warning) in self.slips.iter().filter(|(name, _)| is_unknown(name)) {
            self.warnings.borrow_mut().add(warning.clone());
        }
    }
}

fn keep<'t, T>(result: Result<'t, T>, faults: &mut Fault<'t>) -> Option<T> {
    result.map_err(|fault| faults.add(fault)).ok()
}
