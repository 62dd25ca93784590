//! A parameter's `AllowedValues`.

use foldhash::HashSet;

use crate::aws::parameter::{self, Declared};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::Node;
use crate::tree::wording::{Shown, choices};

/// The error for a value outside the parameter's `AllowedValues`, yet to be given its place.
pub(crate) fn disallowed(declared: &Declared, value: &Node) -> Option<Diagnostic> {
    // For an SSM parameter we have only a name, where the rule may be meant for the value.
    let written = declared.node.get("AllowedValues").and_then(Node::items).filter(|_| !declared.is_ssm)?;
    let allowed: HashSet<&str> = written.iter().map(Node::text).collect::<Option<_>>()?;
    if allowed.is_empty() || value.text().is_some_and(|whole| allowed.contains(whole)) {
        return None;
    }
    let is_numeric = matches!(declared.node.get("Type").and_then(Node::as_str), Some("Number" | "List<Number>"));
    let number = |text: &str| text.parse::<f64>().ok().filter(|_| is_numeric).map(f64::to_bits);
    let numbers: HashSet<u64> = allowed.iter().copied().filter_map(number).collect();
    let is_allowed = |item: &str| allowed.contains(item) || number(item).is_some_and(|bits| numbers.contains(&bits));

    let items = if declared.is_list { parameter::list_items(value)? } else { vec![value.text()?.into()] };
    if declared.is_list && items == [""] {
        return None;
    }
    let stray = items.iter().find(|item| !is_allowed(item))?;
    let name = Shown(declared.name);
    if declared.is_secret {
        return Some(Diagnostic::new(
            Code::VALUE_NOT_ALLOWED,
            format!("the value of the NoEcho parameter `{name}` is not among its `AllowedValues`"),
        ));
    }
    let mut remedy = choices(stray, "allowed values", allowed.iter().copied());
    if written.iter().any(|value| value.is_boolean()) && ["yes", "no", "on", "off"].contains(&&*stray.to_lowercase()) {
        remedy += "; YAML reads a bare `yes`, `no`, `on` or `off` as a boolean, so quote them";
    }
    Some(
        Diagnostic::new(
            Code::VALUE_NOT_ALLOWED,
            format!("`{}` is not among the `AllowedValues` of `{name}`", Shown(stray)),
        )
        .help(remedy),
    )
}
