//! Sending the editor what `check` and cfn-lint have found.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde_json::{Value as Json, json};

use super::linter::{LintJob, LintResult};
use super::{LanguageServer, notify, wire};
use crate::ide::{Document, EditorFinding, EditorSeverity, Location, TextRange};

/// Where `range` of the `linted` text is now. Nothing if its lines have been edited since.
fn moved(range: TextRange, linted: &Document, now: &Document) -> Option<TextRange> {
    let (old, new) = linted.change_to(now.text.trim_start_matches('\u{feff}'));
    let bytes = linted.offset(range.start)..linted.offset(range.end);
    let mark = now.text.len() - now.text.trim_start_matches('\u{feff}').len();
    let start = match bytes.start {
        start if start < old.start && bytes.end <= old.start => start,
        start if start >= old.end => start - old.end + new.end,
        _ => return None,
    };
    Some(now.range(&(mark + start..mark + start + bytes.len())))
}

impl LanguageServer {
    pub(super) fn location(&self, location: &Location) -> Json {
        json!({"uri": self.uri_of(&location.path), "range": wire::range(location.range)})
    }

    fn diagnostic(&self, finding: &EditorFinding, range: TextRange, source: &str) -> Json {
        let severity = match finding.level {
            EditorSeverity::Error => 1,
            EditorSeverity::Warning => 2,
            EditorSeverity::Note => 3,
        };
        let related =
            finding.related.iter().map(|(at, label)| json!({"location": self.location(at), "message": label}));
        let mut diagnostic = json!({
            "range": wire::range(range),
            "severity": severity,
            "source": source,
            "message": finding.message,
            "relatedInformation": Vec::from_iter(related),
        });
        finding.code.iter().for_each(|code| diagnostic["code"] = json!(code));
        diagnostic
    }

    pub(super) fn keep_linted(&mut self, result: LintResult) {
        if self.runs_cfn_lint {
            self.linted.insert(result.template.clone(), result);
            self.is_stale = true;
        }
    }

    fn all_diagnostics(&self) -> BTreeMap<PathBuf, Vec<Json>> {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for finding in self.workspace.findings() {
            let diagnostic = self.diagnostic(&finding, finding.location.range, "cfn-lists");
            all.entry(finding.location.path).or_default().push(diagnostic);
        }
        for result in self.linted.values() {
            for finding in &result.findings {
                let Location { path, range } = &finding.location;
                let range = match (result.texts.get(path), self.workspace.document(path)) {
                    (Some(linted), Some(now)) => moved(*range, linted, now),
                    _ => Some(*range).filter(|_| self.documents.contains_key(&result.template)),
                };
                let shown = all.entry(path.clone()).or_default();
                let diagnostic = range.map(|range| self.diagnostic(finding, range, "cfn-lint"));
                shown.extend(diagnostic.filter(|diagnostic| !shown.contains(diagnostic)));
            }
        }
        all
    }

    /// Sends whatever has changed since the last time.
    pub(super) fn publish(&mut self) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let (changed, saved) = (std::mem::take(&mut self.changed), std::mem::take(&mut self.saved));
        let in_use: BTreeSet<_> = self.documents.keys().flat_map(|path| self.workspace.templates_of(path)).collect();
        self.linted.retain(|template, _| in_use.contains(template));

        let mut all = self.all_diagnostics();
        for path in self.published.keys().chain(&changed) {
            all.entry(path.clone()).or_default();
        }
        for (path, diagnostics) in all {
            let before = self.published.remove(&path);
            let document = self.documents.get(&path);
            let is_new = before.as_ref().map_or(&[][..], |(_, before)| before) != diagnostics;
            let uri = before.filter(|_| document.is_none()).map_or_else(|| self.uri_of(&path), |(uri, _)| uri);
            if is_new || changed.contains(&path) {
                let mut params = json!({"uri": uri, "diagnostics": diagnostics});
                document
                    .and_then(|open| open.version)
                    .into_iter()
                    .for_each(|version| params["version"] = json!(version));
                notify("textDocument/publishDiagnostics", params);
            }
            self.published.extend((!diagnostics.is_empty()).then_some((path, (uri, diagnostics))));
        }
        for document in self.documents.values().filter(|document| document.is_previewed) {
            notify("cfnLists/previewChanged", json!({"uri": document.uri}));
        }
        let to_lint: BTreeSet<_> = saved.iter().flat_map(|path| self.workspace.templates_of(path)).collect();
        for template in to_lint.into_iter().filter(|template| self.runs_cfn_lint && in_use.contains(template)) {
            let (buffers, options) = (self.workspace.buffers(), self.workspace.options().clone());
            self.linter.queue(LintJob { template, buffers, options });
        }
    }
}
