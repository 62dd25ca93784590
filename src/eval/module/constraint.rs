//! Holding a known argument to the constraints of its parameter. This fixes nothing.

use super::frame::{Frame, Instance};
use crate::aws::parameter::Declared;
use crate::eval::Evaluator;
use crate::residual::{Kind, Value};
use crate::tree::code::Code;
use crate::tree::fault::Fault;
use crate::tree::halt::Result;
use crate::tree::lineage::Lineage;
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::wording::Shown;

const CONSTRAINTS: [&str; 6] = ["AllowedValues", "AllowedPattern", "MinValue", "MaxValue", "MinLength", "MaxLength"];

/// A known argument, or one item of it, whose parameter has an `AllowedPattern`. The Lambda carries no regular
/// expressions, so `check` tries these.
#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the Lambda records none"))]
pub(crate) struct PatternedArgument {
    pub instance: Text,
    pub parameter: Text,
    pub pattern: Text,
    pub is_secret: bool,
    pub text: Text,
    pub written_at: NodeId,
    pub made_from: Lineage,
}

impl<'t> Evaluator<'t> {
    pub(super) fn check_constraints(
        &self,
        frame: &Frame<'t>,
        instance: &Instance<'t>,
        declared: &Declared<'t>,
        value: &Value<'t>,
    ) -> Result<'t, ()> {
        let site = value.site;
        let is_number = matches!(declared.node.get("Type").and_then(Node::as_str), Some("Number" | "List<Number>"));
        let is_constrained = is_number
            || declared.node.fields().unwrap_or_default().iter().any(|(key, _)| CONSTRAINTS.contains(&key.as_str()));
        if !is_constrained || self.peek(|| self.are_met(&frame.guards, site))? != Some(true) {
            return Ok(());
        }
        let Some(known) = self.peek(|| self.reduce(value))? else { return Ok(()) };
        let items = match known.kind() {
            Kind::List(_) => self.peek(|| self.counted(&known, site))?.unwrap_or_default(),
            _ => vec![known],
        };
        for item in items {
            self.reading(|| {
                let Some(text) = self.peek(|| self.text(&item))? else { return Ok(()) };
                // The value of a parameter is written nowhere, so the place is that of its name.
                let site = if self.program.names.parameters.iter().any(|outer| outer.node.id() == item.site.id()) {
                    site
                } else {
                    item.site
                };
                if let Some(pattern) =
                    declared.node.get("AllowedPattern").and_then(Node::text).filter(|_| self.is_tracing())
                {
                    self.patterned_arguments.borrow_mut().push(PatternedArgument {
                        instance: instance.member.id.clone(),
                        parameter: declared.name.clone(),
                        pattern: pattern.into(),
                        is_secret: declared.is_secret,
                        text: text.clone(),
                        written_at: site.id(),
                        made_from: self.read_so_far(),
                    });
                }
                let allowed = declared.node.get("AllowedValues").and_then(Node::items);
                self.budget.work(site, allowed.map_or(0, <[_]>::len) + self.program.names.parameters.len() / 8)?;
                let Some(broken) = broken_constraint(declared, is_number, &text) else { return Ok(()) };
                let shown = if declared.is_secret { String::new() } else { format!(", `{}`,", Shown(&text)) };
                let cause =
                    format!("the argument `{}` of `{}`{shown} {broken}", Shown(declared.name), instance.member.id);
                let fault =
                    Fault::new(Code::BAD_ARGUMENT, site, cause).also_at(declared.node, "the parameter is declared at");
                Err(
                    match (
                        allowed.filter(|_| !declared.is_secret),
                        declared.node.get("ConstraintDescription").and_then(Node::text),
                    ) {
                        (Some(allowed), _) => self.with_choices(
                            fault,
                            site,
                            (&text, "allowed values"),
                            allowed.iter().filter_map(Node::text),
                        ),
                        (None, Some(description)) => fault.remedy(Shown(description).to_string()).into(),
                        (None, None) => fault.into(),
                    },
                )
            })?;
        }
        Ok(())
    }
}

/// What is wrong with `text`, as the rest of a sentence about it.
fn broken_constraint(declared: &Declared, is_number: bool, text: &str) -> Option<String> {
    let as_number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    let number = as_number(text);
    if is_number && number.is_none() && !text.trim().is_empty() {
        return Some("is not a number".into());
    }
    let is_same = |allowed: &str| allowed == text || (is_number && number.is_some() && as_number(allowed) == number);
    if declared
        .node
        .get("AllowedValues")
        .and_then(Node::items)
        .is_some_and(|allowed| !allowed.iter().filter_map(Node::text).any(is_same))
    {
        return Some("is not among its `AllowedValues`".into());
    }
    let length = (!declared.is_list).then(|| text.chars().count() as f64);
    let bounds = [
        ("MinValue", number, "less"),
        ("MaxValue", number, "more"),
        ("MinLength", length, "shorter"),
        ("MaxLength", length, "longer"),
    ];
    bounds.into_iter().find_map(|(name, actual, comparison)| {
        let written = declared.node.get(name)?.text()?;
        let (actual, bound) = (actual?, as_number(written)?);
        let is_past = if name.starts_with("Min") { actual < bound } else { actual > bound };
        is_past.then(|| format!("is {comparison} than its `{name}`, {}", Shown(written)))
    })
}
