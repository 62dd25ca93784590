//! The whole expansion, as far as it goes.

use std::path::Path;

use super::finding::EditorSeverity;
use super::hover::stand_in_line;
use super::workspace::Workspace;
use crate::project::input::InputFile;
use crate::project::place::SECRET_KEYS;
use crate::text::write::{MASK, yaml};
use crate::tree::node::Node;
use crate::tree::wording::{Shown, is_control};

fn without_secrets(file: &InputFile, output: &Node) -> Node {
    let secrets = file.parameters().filter(|declared| declared.is_secret);
    let hidden: Vec<_> =
        secrets.flat_map(|one| SECRET_KEYS.map(|key| one.node.get(key))).flatten().map(Node::id).collect();
    // `Parameters` is copied to the output, so its nodes keep their IDs.
    fn masked(node: &Node, is_hidden: &dyn Fn(&Node) -> bool) -> Node {
        if is_hidden(node) { Node::string(MASK) } else { node.with_children(|child| masked(child, is_hidden)) }
    }
    masked(output, &|node| hidden.contains(&node.id()))
}

impl Workspace {
    /// YAML, under comments that name the stand-ins and the errors. For an included file, it is that of a template
    /// that includes it.
    pub fn preview(&self, path: &Path) -> Option<String> {
        let analysis = self.templates_reading(path, false).into_iter().next()?;
        let name = |path: &Path| Shown(&path.file_name().unwrap_or_default().to_string_lossy()).to_string();
        let mut notes = Vec::from_iter((analysis.path() != path).then(|| format!("From {}", name(analysis.path()))));
        let trial = analysis.checked.first();
        let stand_ins = trial.iter().flat_map(|trial| trial.stand_ins.values());
        notes.extend(stand_ins.map(|(input, value)| format!("With a stand-in: {}", stand_in_line(input, value))));
        let examined = self.examined(analysis.path());
        for error in examined.findings.iter().filter(|found| found.level == EditorSeverity::Error) {
            let (place, cause) = (&error.location, error.message.lines().next().unwrap_or_default());
            notes.push(format!("Error at {}:{}: {cause}", name(&place.path), place.range.start.line + 1));
        }
        if !analysis.checked.is_whole() || examined.files.iter().any(|file| self.open.is_half_typed(file)) {
            notes.push("Whatever does not expand is left out.".into());
        }
        let comments: String = notes.iter().map(|note| format!("# {}\n", note.replace(is_control, " "))).collect();
        let output =
            trial.map(|trial| analysis.masked(&without_secrets(&analysis.file, &trial.expansion.template.root)));
        Some(comments + &output.as_ref().map(yaml::document).unwrap_or_default())
    }
}
