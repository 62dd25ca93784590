//! One of a tool's findings, with where its part of the expansion came from.

use super::finding::LintRecord;
use super::quoting::{self, quotes};
use crate::aws::function::Function;
use crate::emit::origin::Membership;
use crate::expand::Expansion;
use crate::tree::diagnostic::{Diagnostic, FurtherPlace};
use crate::tree::node::{Node, names_function};
use crate::tree::path::{Path, Step};

/// The rules that judge a value by its type, length or range. Their messages need not quote it.
const VALUE_RULES: [&str; 7] = ["E3012", "E3030", "E3031", "E3032", "E3033", "E3034", "E3037"];
/// The rules that report, among other things, a name that names nothing.
const NAME_RULES: [&str; 11] =
    ["E1010", "E1019", "E1020", "E1028", "E3005", "E3015", "E6005", "E6101", "E6102", "E8002", "E8007"];

pub(super) struct TracedFinding<'e> {
    pub record: LintRecord,
    pub expansion: &'e Expansion,
    /// In the expansion.
    pub path: Path,
    pub value: Option<&'e Node>,
    /// In the template: what wrote that place, and where its value is if that was substituted.
    pub source: Path,
    pub value_from: Option<Path>,
    pub member: Option<&'e Membership>,
    pub instances: Vec<FurtherPlace>,
    /// What `check` says of the same fault.
    pub ours: Option<Diagnostic>,
}

impl TracedFinding<'_> {
    pub fn rule(&self) -> &str {
        &self.record.rule.id
    }

    /// The logical ID, or other name, of the entry that the finding is in.
    pub fn entry(&self) -> Option<&str> {
        if let Some(Step::Key(id)) = self.path.0.get(1) { Some(id) } else { None }
    }

    /// The parameter that the value was substituted from.
    pub fn parameter(&self) -> Option<&str> {
        match self.value_from.as_ref()?.0.as_slice() {
            [Step::Key(section), Step::Key(name), ..] if section == "Parameters" => Some(name),
            _ => None,
        }
    }

    /// As in "'DisplayNme' was unexpected", which holds whatever the value is.
    pub fn names_its_key(&self) -> bool {
        matches!(self.path.0.last(), Some(Step::Key(key)) if !names_function(key) && quotes(&self.record.message, key))
    }

    pub fn is_of_a_value_rule(&self) -> bool {
        VALUE_RULES.contains(&self.rule())
    }

    /// Whether it says that a name or an attribute is not there.
    pub fn is_of_a_name_rule(&self) -> bool {
        NAME_RULES.contains(&self.rule()) && self.record.message.contains("not one of")
    }

    pub fn is_about_value(&self) -> bool {
        match self.value.and_then(Node::text) {
            Some(text) => self.is_of_a_value_rule() || quotes(&self.record.message, text),
            None => !self.names_its_key(),
        }
    }

    /// The resource, parameter or condition that cfn-lint says is not there. An attribute that is not there is no such.
    pub fn missing_name(&self) -> Option<&str> {
        let name = quoting::first_quoted(&self.record.message).filter(|_| self.is_of_a_name_rule())?;
        let value = self.value?;
        let value = value.as_function().map_or(value, |(_, argument)| argument);
        let text = value.items().and_then(<[Node]>::first).unwrap_or(value).as_str()?;
        let is_attribute = self.path.0.ends_with(&[Step::Key(Function::GetAtt.name().into()), Step::Index(1)]);
        let is_target = text.split('.').next() == Some(name) || text.contains(&format!("${{{name}"));
        (is_target && !is_attribute).then_some(name)
    }
}

/// Every scalar under `node`.
pub(super) fn texts(node: &Node) -> Vec<&str> {
    let (mut found, mut pending) = (Vec::new(), vec![node]);
    while let Some(node) = pending.pop() {
        found.extend(node.text());
        pending.extend(node.children().map(|(_, child)| child));
    }
    found
}

impl Path {
    pub(super) fn leads_to<'n>(&self, root: &'n Node) -> Option<&'n Node> {
        self.0.iter().try_fold(root, |node, step| node.child(step))
    }
}
