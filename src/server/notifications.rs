//! What the editor tells the server: its documents, the disk and the settings.

use serde::Deserialize;
use serde_json::Value as Json;

use super::wire::{self, WireDocument, WireRange};
use super::{LanguageServer, OpenDocument, settings, show_error};
use crate::ide::Document;

/// The protocol's number for a file that was changed, and neither created nor deleted.
const FILE_CHANGED: u8 = 2;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DocumentNotice {
    text_document: WireDocument,
    #[serde(default)]
    content_changes: Vec<ContentChange>,
}

#[derive(Deserialize)]
struct ContentChange {
    /// Without one, the text is the whole document.
    range: Option<WireRange>,
    text: String,
}

impl LanguageServer {
    /// A notification has no answer, so one that is malformed is dropped.
    pub(super) fn take_note(&mut self, method: &str, params: Json) {
        match method {
            "workspace/didChangeConfiguration" if params["settings"].get(settings::SECTION).is_some() => {
                self.configure(&params["settings"]);
            }
            "workspace/didChangeConfiguration" => {
                return settings::misspelt_section(&params["settings"]).iter().for_each(|message| show_error(message));
            }
            "workspace/didChangeWatchedFiles" => {
                let mut changes = params["changes"].as_array().into_iter().flatten();
                if changes.all(|change| change["type"] == FILE_CHANGED) {
                    self.workspace.reread();
                } else {
                    self.workspace.search_again();
                }
            }
            _ => {
                let Some(event) = method.strip_prefix("textDocument/") else { return };
                let Ok(notice) = serde_json::from_value(params) else { return };
                self.note_document(event, notice);
            }
        }
        self.is_stale = true;
    }

    fn note_document(&mut self, event: &str, notice: DocumentNotice) {
        let DocumentNotice { text_document: WireDocument { uri, version, text }, content_changes } = notice;
        let path = wire::path_of(&uri);
        match (event, self.documents.get_mut(&path)) {
            ("didOpen", _) => {
                self.workspace.set(&path, text.unwrap_or_default());
                self.documents.insert(path.clone(), OpenDocument { uri, version, is_previewed: false });
                self.saved.insert(path.clone());
                self.changed.insert(path);
            }
            ("didChange", Some(open)) => {
                open.version = version;
                for ContentChange { range, text } in content_changes {
                    let edited =
                        |(range, before): (WireRange, &Document)| before.edited([(range.into(), text.as_str())]);
                    let edited = range.zip(self.workspace.document(&path)).map(edited);
                    self.workspace.set(&path, edited.unwrap_or(text));
                }
                self.changed.insert(path);
            }
            ("didSave", Some(_)) => {
                // An editor that reports no changes on the disk still gets them seen.
                self.workspace.reread();
                self.saved.insert(path);
            }
            ("didClose", Some(_)) => {
                self.workspace.close(&path);
                self.documents.remove(&path);
            }
            _ => {}
        }
    }
}
