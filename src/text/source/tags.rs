//! Short tags and aliases, where CloudFormation would not take them.

use super::{Notation, SourceMap};
use crate::aws::function::{FUNCTION_PREFIX, Function};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::MAX_TAG_WARNINGS;
use crate::tree::node::{Node, NodeId};
use crate::tree::path::Path;
use crate::tree::walk::visit;

impl SourceMap {
    /// A warning for each of the macro's functions that is written as a short tag. `is_ours` is given a name such as
    /// `Fn::Map`. Those that AWS has too, such as `Fn::Contains`, get none.
    pub(crate) fn short_tag_warnings(&self, root: &Node, is_ours: impl Fn(&str) -> bool) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        visit(root, &mut Path::default(), &mut |path, node| {
            if let Some((function, tag)) = self.short_tag(node)
                && warnings.len() < MAX_TAG_WARNINGS
                && is_ours(function)
                && Function::named(function).is_none()
            {
                let cause = format!(
                    "CloudFormation has no short tag `!{}`: it works only if `sam` or `aws cloudformation package` \
                     rewrites the template first",
                    function.trim_start_matches(FUNCTION_PREFIX)
                );
                let warning = Diagnostic::new(Code::OUR_SHORT_TAG, cause).help(format!("write `{function}:`"));
                warnings.push(self.on_key(tag, warning.at(path.clone())));
            }
        });
        warnings
    }

    /// No tool rewrites an included file before CloudFormation reads it. Warns of the first short tag and the first
    /// alias in the file whose keys are put at `place`.
    pub(crate) fn included_notation_warnings(&self, root: &Node, place: &Path) -> Vec<Diagnostic> {
        let (mut tag_warning, mut alias_warning) = (None, None);
        visit(root, &mut place.clone(), &mut |path, node| {
            if let Some((_, tag)) = self.short_tag(node).filter(|_| tag_warning.is_none()) {
                let warning =
                    Diagnostic::new(Code::INCLUDED_SHORTHAND, "CloudFormation takes no short tags in an included file")
                        .help("write every function of this file in full, as in `{Ref: Name}` and `{Fn::Sub: text}`");
                tag_warning = Some(self.on_key(tag, warning.at(path.clone())));
            }
            if alias_warning.is_none()
                && (self.notation(node.id()) == Some(Notation::Alias) || self.has_merge(node.id()))
            {
                let cause = "CloudFormation takes no YAML aliases or merge keys in an included file";
                let warning = Diagnostic::new(Code::INCLUDED_SHORTHAND, cause);
                alias_warning = Some(warning.help("write the value out, or make it a local").at(path.clone()));
            }
        });
        tag_warning.into_iter().chain(alias_warning).collect()
    }

    /// The function that the node calls with a short tag, and the argument, whose key that tag is.
    fn short_tag<'n>(&self, node: &'n Node) -> Option<(&'n str, NodeId)> {
        let (function, argument) = node.as_call()?;
        (self.notation(node.id())? == Notation::Tagged).then(|| (function, argument.id()))
    }

    fn on_key(&self, id: NodeId, warning: Diagnostic) -> Diagnostic {
        warning.focused(self.key(id).map(|key| self.focus_on(&key)).unwrap_or_default())
    }
}
