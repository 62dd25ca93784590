//! Writing one output.

use super::Emitter;
use super::early::Early;
use super::entry::PendingEntry;
use super::joined::{Destination, Joining};
use super::origin::or_from;
use super::place::Place;
use crate::eval::known::sketch::UNKNOWN;
use crate::eval::list::shape::NAME_AN_OUTPUT;
use crate::residual::{Kind, Noun, Value};
use crate::syntax::Expr;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Result, gather_some};
use crate::tree::node::Node;
use crate::tree::wording::Shown;

/// The name of an export, as far as it can be seen.
pub(super) struct Export<'t> {
    pub site: Site<'t>,
    /// Equal only for equal names: the text if it is known, else the function.
    pub name: Node,
    pub sketch: String,
    /// The name as it is written, if that has none of our syntax.
    pub plain: Option<Node>,
}

impl<'t> Emitter<'_, 't> {
    /// Gives nothing if the output is switched off and fails on a value.
    pub(super) fn output(&self, output: &PendingEntry<'_, 't>) -> Result<'t, Option<(Node, Option<Export<'t>>)>> {
        let mut export = None;
        let node = self.unless_off(output.guards, output.body.site, || {
            let declared =
                output.body.get("Export").map(|expr| self.evaluator.field_value(expr, output.scope)).transpose();
            let is_exported = !matches!(
                declared.as_ref().map(|value| value.as_ref().map(Value::kind)),
                Ok(None | Some(Kind::NoValue))
            );
            let attribute = |name: &str, expr: &Expr<'t>| match name {
                "Condition" => self.condition_attribute(output, expr),
                "Description" => self.literal_attribute(name, expr, output.scope),
                "Delimiter" => Ok(None),
                "Value" => self.output_value(output, expr, is_exported).map(Some),
                _ => self.attribute_value(expr, output.scope, Place::ANYTHING),
            };
            let attributes = output.body.attributes.iter().map(|written| {
                let node = attribute(&written.name, &written.expr).map_err(|halt| halt.used_at(written.expr.site()))?;
                Ok(node.map(|node| (written.name.clone(), or_from(written.expr.site(), node))))
            });
            let node = self.finish(output, gather_some(attributes)?.into())?;
            export = declared?.map(|declared| self.export(output, &declared, &node)).transpose()?.flatten();
            Ok(Some(node))
        })?;
        Ok(node.map(|node| (node, export)))
    }

    fn output_value(&self, output: &PendingEntry<'_, 't>, expr: &Expr<'t>, is_exported: bool) -> Result<'t, Node> {
        let site = expr.site();
        let value = self.evaluator.eval(expr, output.scope)?;
        let not_text = if expr.is_ours() { self.evaluator.why_not_text(&value)? } else { None };
        if let Some(noun) = not_text.filter(|noun| *noun != Noun::List) {
            let cause = format!("the `Value` of an output is text or a list, and this is {noun}");
            let remedy = match noun {
                Noun::Instance => NAME_AN_OUTPUT,
                _ => "to leave an output out, give it a `Condition` or use the option `Where`",
            };
            return Err(Fault::new(Code::WRONG_TYPE, site, cause).remedy(remedy).into());
        }
        let written = output.body.get("Delimiter");
        if written.is_some() {
            self.check_declared_list(&value, site)?;
        }
        let joining = Joining {
            delimiter: self.evaluator.delimiter(written, output.scope)?,
            destination: if is_exported { Destination::Export } else { Destination::Output },
            is_declared: written.is_some(),
            // A loop may have no items, and a `Condition` in it may be its own.
            is_chosen: !(output.is_in_loop && output.body.get("Condition").is_some())
                && self.evaluator.peek(|| self.evaluator.are_met(output.guards, site))? == Some(true),
        };
        self.emit_joined(&value, &joining)
    }

    fn export(
        &self,
        output: &PendingEntry<'_, 't>,
        declared: &Value<'t>,
        written: &Node,
    ) -> Result<'t, Option<Export<'t>>> {
        if let (Some(expr), Some(export)) =
            (output.body.get("Export").filter(|expr| expr.is_ours()), written.get("Export"))
        {
            self.check_early(export, expr.site().get("Name").unwrap_or(expr.site()), Early::ExportName)?;
        }
        let (Kind::Object(fields), Some(written)) =
            (declared.kind(), written.get("Export").and_then(|export| export.get("Name")))
        else {
            return Ok(None);
        };
        let Some(name) = fields.get("Name") else { return Ok(None) };
        let site = declared.site.get("Name").unwrap_or(declared.site);
        if output.body.get("Export").is_some_and(Expr::is_ours) {
            self.evaluator.check_is_text(name, site, "the name of an export")?;
        }
        let sketch = self.evaluator.sketch(name)?;
        let is_illegal =
            |character: &char| !character.is_ascii_alphanumeric() && !matches!(*character, ':' | '-' | UNKNOWN);
        let is_from_items = output.is_member && output.body.get("Export").is_some_and(Expr::is_ours);
        if let Some(illegal) = sketch.chars().find(is_illegal).filter(|_| is_from_items) {
            let variable = output
                .scope
                .iter()
                .flatten()
                .find(|binding| binding.is_variable())
                .map_or("x", |binding| &binding.name);
            let cause = format!(
                "the name of the export comes out as `{}`, but `{}` is not allowed: only letters, digits, `:` and `-` are",
                Shown(&sketch.replace(UNKNOWN, "…")),
                Shown(&illegal.to_string()),
            );
            return Err(Fault::new(Code::BAD_EXPORT_NAME, site, cause)
                .remedy(format!("make it from `${{{variable}::Id}}`, which is always legal"))
                .into());
        }
        let name = if sketch.contains(UNKNOWN) { written.clone() } else { Node::string(sketch.as_str()) };
        let is_plain = output.scope.is_empty() && output.body.get("Export").is_some_and(|expr| !expr.is_ours());
        Ok(Some(Export { site, name, sketch, plain: is_plain.then(|| written.clone()) }))
    }
}
