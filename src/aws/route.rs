//! How a template gets to CloudFormation, as it says in `Metadata: {cfn-lists: {deploy: expand}}`.

use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::Node;
use crate::tree::path::Path;

const KEYS: [&str; 3] = ["Metadata", "cfn-lists", "deploy"];
const COMMANDS: [(&str, Route); 2] = [("bundle", Route::Bundle), ("expand", Route::Expand)];

/// Each spares AWS's tools all that the one before it does, and more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Route {
    /// As it is written.
    Macro,
    Bundle,
    Expand,
}

fn declared(root: &Node) -> Option<&Node> {
    KEYS.iter().try_fold(root, |node, key| node.get(key))
}

impl Route {
    pub(crate) fn of(root: &Node) -> Self {
        let command = declared(root).and_then(Node::as_str);
        COMMANDS.iter().find(|(name, _)| command == Some(name)).map_or(Self::Macro, |(_, route)| *route)
    }

    /// The warning for a line that names no command.
    pub(crate) fn slip(root: &Node) -> Option<Diagnostic> {
        let typed = declared(root).filter(|_| Self::of(root) == Self::Macro)?.as_str().unwrap_or_default();
        let warning = Diagnostic::new(Code::UNKNOWN_ROUTE, "`deploy` must name the command whose output is deployed");
        Some(warning.choosing(typed, "commands", &COMMANDS.map(|(name, _)| name)).at(Path::of_keys(KEYS)))
    }

    /// For the warnings with these `codes`, which this route ends: drops them if the template says that it takes the
    /// route, and otherwise has each tell how to say so.
    pub(crate) fn sift(self, root: &Node, codes: &[Code], warnings: &mut Vec<Diagnostic>) {
        if Self::of(root) >= self {
            return warnings.retain(|warning| !codes.contains(&warning.code));
        }
        let Some((command, _)) = COMMANDS.iter().find(|(_, route)| *route == self) else { return };
        let advice =
            format!("if you deploy only what `{command}` writes, add `Metadata: {{cfn-lists: {{deploy: {command}}}}}`");
        for warning in warnings.iter_mut().filter(|warning| codes.contains(&warning.code)) {
            warning.remedy = Some(match warning.remedy.take() {
                Some(remedy) if remedy.ends_with(&advice) => remedy,
                Some(remedy) => format!("{remedy}; {advice}"),
                None => advice.clone(),
            });
        }
    }
}
