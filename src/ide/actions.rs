//! Edits that are offered at a place: the remedies of its findings, and `fold`.

use std::path::Path;

use super::analysis::{Analysis, Cursor, check_with};
use super::document::{Location, TextRange};
use super::edit::RangeEdit;
use super::finding::EditorFinding;
use super::workspace::Workspace;
use crate::aws::function::Function;
use crate::fold::{self, FoldRequest};
use crate::project::Project;
use crate::text::write::json;
use crate::tree::code::Code;
use crate::tree::node::Node;
use crate::tree::walk::{along, one_or_many};
use crate::tree::wording::Shown;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ActionKind {
    Fix,
    Fold,
}

pub(crate) struct EditorAction {
    pub title: String,
    pub kind: ActionKind,
    pub edit: RangeEdit,
}

impl Analysis {
    /// The remedies that depend on how the text is laid out, which a diagnostic does not know.
    fn remedy(&self, finding: &EditorFinding) -> Option<(String, RangeEdit)> {
        let (root, macro_name) = (self.file.root(), &self.checked.given.macro_name);
        let is = |code: Code| finding.code.as_deref() == Some(code.0);
        let node = along(root, &finding.path).last()?;
        let edit_of_mark = |change: &dyn Fn(&str) -> String| {
            let document = self.open.document(&finding.location.path)?;
            let TextRange { start, end } = finding.location.range;
            let text = change(document.text.get(document.offset(start)..document.offset(end))?);
            Some(RangeEdit { location: finding.location.clone(), text })
        };
        if is(Code::NEEDS_ORDER) {
            let mut around = self.outline().upwards(node.id()).map(|one| one.node.id());
            let map = around.find(|id| self.bindings().map_at(*id).is_some())?;
            Some(("Add `Sorted: true`".into(), self.adding_options(map, &[("Sorted", Node::boolean(true))])?))
        } else if is(Code::NO_TRANSFORM) || is(Code::MACRO_RUNS_LATE) {
            let (ours, title) =
                (Node::string(macro_name.clone()), format!("Put `{}` first in `Transform`", Shown(macro_name)));
            let Some(written) = root.get("Transform") else {
                return Some((title, self.adding(root, "AWSTemplateFormatVersion", &[("Transform", ours)])?));
            };
            let is_ours = |entry: &Node| entry.get("Name").unwrap_or(entry).as_str() == Some(macro_name);
            let (own, others): (Vec<_>, Vec<_>) = one_or_many(written).iter().cloned().partition(is_ours);
            let list = Node::list([own.into_iter().next().unwrap_or(ours)].into_iter().chain(others));
            Some((title, self.replacing(written.id(), &list)?))
        } else if is(Code::PLAIN_STRING) {
            Some(("Fill it in with `Fn::Sub`".into(), self.replacing(node.id(), &Function::Sub.node([node.clone()]))?))
        } else if is(Code::NAME_IN_KEY) || is(Code::UNFILLED_KEY) {
            Some(("Fill it in with `::Text`".into(), edit_of_mark(&|key| key.replacen('}', "::Text}", 1))?))
        } else if is(Code::MAY_BE_OCTAL) || is(Code::DISPUTED_NUMBER) {
            Some(("Put it in quotes".into(), edit_of_mark(&|digits| json::compact(&Node::string(digits)))?))
        } else {
            None
        }
    }

    /// Whether the template can be read after `edit`, and has fewer findings with the code of this one.
    fn is_mended_by(&self, finding: &EditorFinding, edit: &RangeEdit) -> bool {
        let Ok(file) = self.after(std::slice::from_ref(edit)) else { return false };
        let count = |checked: &crate::check::Checked| {
            checked.diagnostics.iter().filter(|found| Some(found.code()) == finding.code.as_deref()).count()
        };
        count(&check_with(&file, self.checked.given.clone())) < count(&self.checked).max(1)
    }
}

impl Workspace {
    /// The fixes for the findings on these lines.
    pub fn fixes(&self, path: &Path, range: TextRange) -> Vec<EditorAction> {
        let mut actions = Vec::<EditorAction>::new();
        for analysis in self.templates_reading(path, false) {
            let is_here = |found: &&EditorFinding| {
                found.location.path == path
                    && (range.start.line..=range.end.line).contains(&found.location.range.start.line)
            };
            let examined = self.examined(analysis.path());
            for finding in examined.findings.iter().filter(is_here).take(crate::tree::limits::ide::MAX_FIXES) {
                let fix = finding.fix.clone().map(|edit| (format!("Change to `{}`", Shown(&edit.text)), edit));
                let fix = analysis.remedy(finding).filter(|(_, edit)| analysis.is_mended_by(finding, edit)).or(fix);
                if let Some((title, edit)) = fix.filter(|(_, edit)| actions.iter().all(|other| other.edit != *edit)) {
                    actions.push(EditorAction { title, kind: ActionKind::Fix, edit });
                }
            }
        }
        actions
    }

    /// The fold that takes in this part of a template. It is proved, which takes a while.
    pub fn fold(&self, path: &Path, range: TextRange) -> Option<EditorAction> {
        let analysis = self.templates_reading(path, false).into_iter().find(|analysis| analysis.path() == path)?;
        if self.examined(path).files.iter().any(|file| self.open.is_half_typed(file)) {
            return None;
        }
        let [start, end] = [range.start, range.end].map(|end| Some(Cursor::new(analysis.clone(), path, end)?.offset));
        let (project, inputs) = (&Project::new(self.buffers()), &analysis.checked.given);
        let request = FoldRequest { project, file: &analysis.file, inputs, makes_locals: true };
        let folded = fold::here(&request, start?..end.or(start)?)?;

        let document = self.document(path)?;
        let text = [&document.text[..document.mark_bytes()], folded.text.trim_start_matches('\u{feff}')].concat();
        let (old, new) = document.change_to(&text);
        let location = Location { path: path.into(), range: document.range(&old) };
        let title = format!("Fold here: {}", folded.made.first()?);
        Some(EditorAction { title, kind: ActionKind::Fold, edit: RangeEdit { location, text: text[new].into() } })
    }
}
