//! Writing one resource, and what an output shares with it.

use std::sync::Arc;

use super::Emitter;
use super::dependency::{Dependencies, dependencies_node, needs_computing};
use super::layout::Layout;
use super::origin::or_from;
use super::place::Place;
use super::shared_lists::Authored;
use super::value::is_left_out;
use crate::aws::schema;
use crate::eval::Scope;
use crate::eval::module::frame::frame_of;
use crate::residual::FrameId;
use crate::residual::{Guard, Guards, Kind, Value};
use crate::syntax::module::module_in_type;
use crate::syntax::{Attribute, Body, Expr, Form, Key};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Result, run_all};
use crate::tree::node::{Node, Text};
use crate::tree::path::Path;
use crate::tree::wording::Shown;

/// One entry of the output: a written one, or a member of a family.
#[derive(Clone, Copy)]
pub(super) struct PendingEntry<'i, 't> {
    pub id: &'i Text,
    pub body: &'i Body<'t>,
    pub scope: &'i Scope<'t>,
    pub guards: &'i Guards,
    pub is_member: bool,
    /// It is in a `Fn::ForEach`, where any shape may be meant.
    pub is_in_loop: bool,
}

impl<'t> Emitter<'_, 't> {
    /// `layout` is that of the member before, if there was one.
    pub(super) fn resource(
        &self,
        resource: &PendingEntry<'_, 't>,
        predecessor: Option<Text>,
        layout: &mut Option<Layout>,
    ) -> Result<'t, Node> {
        let PendingEntry { body, scope, guards, .. } = *resource;
        let resource_type = self.evaluator.resource_type(body, scope)?.unwrap_or_default();
        if let Some(module) = module_in_type(&resource_type) {
            let cause = format!(
                "this `Type` comes out as the module `{}`, and that of an instance must be written out",
                Shown(module)
            );
            return Err(Fault::new(Code::BAD_INSTANCE, body.get("Type").map_or(body.site, Expr::site), cause).into());
        }
        let (frame, mut after) = (frame_of(scope), Dependencies::from_iter(predecessor));
        if frame != FrameId::OUTERMOST {
            self.unless_off(guards, body.site, || self.add_callers_dependencies(frame, guards, &mut after).map(Some))?;
        }
        layout.take_if(|layout| layout.resource_type != resource_type);
        let layout = &*layout.get_or_insert_with(|| Layout::new(resource_type, body, resource.is_in_loop));
        let attribute = |name: &str, expr: &Expr<'t>| {
            let place = || Place::attribute(name, &layout.resource_type, resource.is_in_loop);
            match name {
                "Properties" => self.properties(resource, layout, expr),
                "Type" | "DeletionPolicy" | "UpdateReplacePolicy" => self.literal_attribute(name, expr, scope),
                "Condition" => self.condition_attribute(resource, expr),
                "DependsOn" if needs_computing(expr) || !after.is_empty() => {
                    self.depends_on(resource, Some(expr), &after)
                }
                "Metadata" if resource.is_member || frame != FrameId::OUTERMOST => {
                    Ok(self.attribute_value(expr, scope, place())?.map(|node| with_sam_id(node, resource.id)))
                }
                _ => self.attribute_value(expr, scope, place()),
            }
        };
        let write = |written: &Attribute<'t>| {
            let site = written.expr.site();
            // Nearly every `Type` is written out, and is then copied as it is.
            if written.name == "Type" && !written.expr.is_ours() && site.as_str().is_some() {
                self.budget.write(site, layout.resource_type.len() + 2)?;
                self.fields.push((written.name.clone(), site.clone()));
                return Ok(());
            }
            let mut node = self.unless_off(guards, site, || attribute(&written.name, &written.expr));
            // What is left of a resource without its type or its condition would be misread.
            if node.is_err() && !matches!(written.name.as_str(), "Type" | "Condition") {
                node = self.tolerate(node, |spoiled| {
                    spoiled.paths.push(Path::of_keys(["Resources", resource.id, &written.name]))
                });
            }
            if let Some(node) = node? {
                self.fields.push((written.name.clone(), or_from(site, node)));
            }
            Ok(())
        };
        let fields = self.fields.collect(body.attributes.len(), || {
            run_all(body.attributes.iter().map(write))?;
            if !after.is_empty()
                && body.get("DependsOn").is_none()
                && let Some(node) = self.depends_on(resource, None, &after)?
            {
                self.fields.push(("DependsOn".into(), node));
            }
            Ok(())
        })?;
        self.finish(resource, fields)
    }

    /// Leaves out what fails on a value, if the entry is known not to be created.
    #[inline]
    pub(super) fn unless_off<T>(
        &self,
        guards: &[Guard],
        site: Site<'t>,
        write: impl FnOnce() -> Result<'t, Option<T>>,
    ) -> Result<'t, Option<T>> {
        let mark = self.budget.mark();
        let mut written = write();
        if let Err(halt) = written {
            written = self.evaluator.excuse(halt, guards, site).map(|()| None).map_err(|halt| halt.used_at(site));
        }
        self.budget.release(mark);
        written
    }

    /// Adds the `Condition` that a member has only from the members that it is made from.
    pub(super) fn finish(&self, entry: &PendingEntry<'_, 't>, mut fields: Arc<[(Text, Node)]>) -> Result<'t, Node> {
        if !entry.guards.is_empty() && entry.body.get("Condition").is_none() {
            let condition = self.condition_for(&[entry.guards], entry.body.site)?;
            let position = fields.iter().position(|(name, _)| name == "Type").map_or(0, |position| position + 1);
            let mut with_condition = fields.to_vec();
            with_condition.insert(position, ("Condition".into(), Node::string(condition)));
            fields = with_condition.into();
        }
        Ok(Node::from(fields).with_id(entry.body.site.id()))
    }

    pub(super) fn condition_attribute(
        &self,
        entry: &PendingEntry<'_, 't>,
        written: &Expr<'t>,
    ) -> Result<'t, Option<Node>> {
        if !entry.is_member && !written.is_ours() {
            return Ok(Some(written.site().clone()));
        }
        let condition = (!entry.guards.is_empty()).then(|| self.condition_for(&[entry.guards], written.site()));
        Ok(condition.transpose()?.map(Node::string))
    }

    pub(super) fn literal_attribute(&self, name: &str, expr: &Expr<'t>, scope: &Scope<'t>) -> Result<'t, Option<Node>> {
        if let Some(value) = expr.as_plain() {
            return self.unless_left_out(value, Place::ANYTHING);
        }
        let value = self.evaluator.eval(expr, scope)?;
        let known = self.evaluator.reduce(&value).and_then(|value| match value.kind() {
            Kind::NoValue => Ok(None),
            _ => Ok(Some(Node::string(self.evaluator.text(&value)?))),
        });
        let known = known.map_err(|fault| {
            fault.needed(expr.site(), format_args!("`{name}` takes no function, so it must be known during expansion"))
        })?;
        self.budget.write(expr.site(), known.as_ref().and_then(Node::text).map_or(0, str::len))?;
        Ok(known.map(|node| self.written_for(&value, node)))
    }

    pub(super) fn attribute_value(&self, expr: &Expr<'t>, scope: &Scope<'t>, place: Place) -> Result<'t, Option<Node>> {
        self.unless_left_out(&self.evaluator.field_value(expr, scope)?, place)
    }

    fn unless_left_out(&self, value: &Value<'t>, place: Place) -> Result<'t, Option<Node>> {
        (!is_left_out(value)).then(|| self.emit(value, place)).transpose()
    }

    /// Each property on its own, so that a resource that is switched off loses only the one at fault.
    fn properties(
        &self,
        resource: &PendingEntry<'_, 't>,
        layout: &Layout,
        expr: &Expr<'t>,
    ) -> Result<'t, Option<Node>> {
        let globals = self.globals_section(&layout.resource_type);
        let evaluated;
        let mut whole = None;
        let fields = match expr.form() {
            Some(Form::Object(fields)) => fields,
            _ => {
                let mut value = self.evaluator.field_value(expr, resource.scope)?;
                if let Some(section) = globals {
                    value = self.beside_globals(Authored::new(value, expr), &[section])?;
                    value = self.with_globals_if_omitted(value, resource.body, &[section])?;
                }
                let (Kind::Object(object), false) = (value.kind(), value.is_final()) else {
                    return self.unless_left_out(&value, layout.place);
                };
                evaluated = object
                    .fields
                    .iter()
                    .map(|(key, field)| (Key::Fixed(key.clone()), Expr::Plain(field.clone())))
                    .collect();
                whole = Some(value);
                &evaluated
            }
        };
        let globals = globals.filter(|_| whole.is_none());
        let copies_constants = !layout.place.rewrites_plain_values() && globals.is_none();
        let write = |(position, (key, expr)): (usize, &(Key<'t>, Expr<'t>))| {
            if let (Key::Fixed(name), Expr::Plain(value), true) = (key, expr, copies_constants)
                && value.is_final()
            {
                // As `constant` does, without passing the node back through a `Result`, which is measurably slower.
                self.budget.write(value.site, name.len() + value.written_bytes())?;
                self.fields.push((name.clone(), value.site.clone()));
                return Ok(());
            }
            let property = || {
                let name = self.evaluator.key(key, resource.scope)?;
                self.budget.write(expr.site(), name.len())?;
                let mut value = self.evaluator.field_value(expr, resource.scope)?;
                if let Some(section) = globals {
                    value = self.beside_globals(Authored::new(value, expr), &[section, &name])?;
                    value = self.with_globals_if_omitted(value, resource.body, &[section, &name])?;
                }
                if expr.is_ours() && value.as_scalar().is_none() {
                    self.check_takes_list(layout, &name, &value, expr.site(), layout.property(position, key, &name))?;
                }
                if !self.leaves_key_out(&value, layout.place)? {
                    let node = self.emit(&value, layout.property(position, key, &name))?;
                    self.fields.push((name, node));
                }
                Ok(Some(()))
            };
            self.tolerate(self.unless_off(resource.guards, expr.site(), property).map(drop), |spoiled| {
                let name = if let Key::Fixed(name) = key { Some(name.as_str()) } else { None };
                spoiled.paths.push(Path::of_keys(["Resources", resource.id, "Properties"].into_iter().chain(name)));
            })
        };
        let written = self.fields.collect(fields.len(), || run_all(fields.iter().enumerate().map(write)))?;
        self.evaluator.check_keys_differ(expr.site(), fields, written.iter().map(|(name, _)| name))?;
        let written = Node::from(written);
        Ok(Some(match whole {
            Some(whole) => self.written_for(&whole, written),
            None => written,
        }))
    }

    /// Refuses a list of ours, or an instance, for a property that takes one value.
    fn check_takes_list(
        &self,
        layout: &Layout,
        name: &str,
        value: &Value<'t>,
        site: Site<'t>,
        place: Place,
    ) -> Result<'t, ()> {
        let resource_type = &layout.resource_type;
        if matches!(value.kind(), Kind::Instance(_)) && schema::is_scalar_property(resource_type, name) {
            return self.evaluator.check_is_text(value, site, format_args!("`{name}` of an `{resource_type}`"));
        }
        if self.evaluator.is_list(value)? && !place.has_lists() && schema::is_scalar_property(resource_type, name) {
            let cause = format!("`{name}` of an `{resource_type}` takes one value, and this is a list");
            let remedy = "name one member by its key, as in `Family.${x}`, or join the list with `Fn::Join`";
            return Err(Fault::new(Code::WRONG_TYPE, site, cause).remedy(remedy).into());
        }
        Ok(())
    }

    fn depends_on(
        &self,
        resource: &PendingEntry<'_, 't>,
        written: Option<&Expr<'t>>,
        after: &Dependencies,
    ) -> Result<'t, Option<Node>> {
        let site = written.map_or(resource.body.site, Expr::site);
        let named = written.map(|expr| self.dependencies(expr, resource.scope, resource.guards)).transpose()?;
        let ids: Dependencies = named.into_iter().flatten().chain(after.iter().cloned()).collect();
        if ids.contains(resource.id) {
            let remedy = "name the other members by key, or order them with the option `BatchSize`";
            return Err(Fault::new(
                Code::BAD_DEPENDENCY,
                site,
                format!("`{}` would depend on itself", Shown(resource.id)),
            )
            .remedy(remedy)
            .into());
        }
        self.budget.write(site, ids.iter().map(|id| id.len() + 3).sum())?;
        Ok(dependencies_node(ids, site.items().is_some()))
    }
}

/// `sam build` writes the family's name there, and SAM's other tools expect the logical ID.
fn with_sam_id(metadata: Node, id: &Text) -> Node {
    let Some(fields) = metadata.fields().filter(|_| metadata.get("SamResourceId").is_some()) else { return metadata };
    let field = |(key, value): &(Text, Node)| {
        (key.clone(), if key == "SamResourceId" { Node::string(id.clone()) } else { value.clone() })
    };
    Node::object(fields.iter().map(field)).with_id(metadata.id())
}
