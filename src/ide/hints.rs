//! The logical IDs that a family or an instance makes, to be shown beside its name.

use std::path::Path;

use super::analysis::Analysis;
use super::document::{TextPosition, TextRange};
use super::workspace::Workspace;
use crate::tree::limits::ide::MAX_HINTED_IDS;
use crate::tree::node::NodeId;
use crate::tree::wording::Shown;

impl Analysis {
    fn hint(&self, maker: NodeId, trial: usize, ids: &[&str]) -> String {
        let mut label = Vec::from_iter(ids.iter().take(MAX_HINTED_IDS).map(|id| Shown(id).to_string())).join(", ");
        if ids.len() > MAX_HINTED_IDS {
            label += &format!(" and {} more", ids.len() - MAX_HINTED_IDS);
        }
        if self.stand_ins_behind(trial, maker).is_empty() { label } else { label + " (with a stand-in)" }
    }
}

impl Workspace {
    /// Each label, with the end of the line that it belongs to.
    pub fn hints(&self, path: &Path, within: TextRange) -> Vec<(TextPosition, String)> {
        let templates = self.templates_reading(path, false);
        let Some((analysis, document)) = templates.first().zip(self.document(path)) else { return Vec::new() };
        let mut hints = Vec::new();
        for (maker, (trial, entries)) in analysis.made() {
            let Some(name) = analysis.map().key(maker).map(|key| analysis.locate(&key)) else { continue };
            let end = document.position(document.line(name.range.start.line).end);
            if name.path == path && within.touches(TextRange { start: name.range.start, end }) {
                let ids: Vec<_> = entries.iter().map(|entry| entry.id.as_str()).collect();
                hints.push((end, analysis.without_secret_arguments(&analysis.hint(maker, trial, &ids))));
            }
        }
        hints.sort();
        hints
    }
}
