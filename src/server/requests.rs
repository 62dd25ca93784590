//! Each request, as one call of `ide`.

use std::collections::BTreeMap;
use std::path::Path;

use lsp_server::{ErrorCode, ResponseError};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::wire::{self, WireDocument, WirePosition, WireRange};
use super::{LanguageServer, failure};
use crate::ide::{ActionKind, CompletionKind, Location, RangeEdit, TextPosition, TextRange};

const FIX: &str = "quickfix";
const FOLD: &str = "refactor.rewrite";
/// The protocol's number for code actions that the editor asks for by itself, as the cursor moves.
const AUTOMATIC: u8 = 2;

pub(super) fn capabilities() -> Json {
    json!({
        "textDocumentSync": {"openClose": true, "change": 2, "save": true},
        "hoverProvider": true,
        "inlayHintProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "completionProvider": {"triggerCharacters": [".", ":", "{", "$"]},
        "renameProvider": {"prepareProvider": true},
        "codeActionProvider": {"codeActionKinds": [FIX, FOLD]},
    })
}

/// The parameters of any request. Each has a document, and some of the rest.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RequestParams {
    text_document: WireDocument,
    position: Option<WirePosition>,
    range: Option<WireRange>,
    #[serde(default)]
    new_name: String,
    #[serde(default)]
    context: Json,
}

impl RequestParams {
    fn position(&self) -> Result<TextPosition, ResponseError> {
        self.position.map(Into::into).ok_or_else(|| failure(ErrorCode::InvalidParams, "there is no `position`"))
    }

    fn range(&self) -> Result<TextRange, ResponseError> {
        self.range.map(Into::into).ok_or_else(|| failure(ErrorCode::InvalidParams, "there is no `range`"))
    }

    fn wants(&self, kind: &str) -> bool {
        let only = self.context["only"].as_array();
        only.is_none_or(|only| only.iter().filter_map(Json::as_str).any(|start| kind.starts_with(start)))
    }
}

type RequestHandler = fn(&mut LanguageServer, &Path, &RequestParams) -> Result<Json, ResponseError>;

fn refused(why: String) -> ResponseError {
    failure(ErrorCode::RequestFailed, why)
}

fn handler(method: &str) -> Option<RequestHandler> {
    Some(match method {
        "textDocument/hover" => |server, path, params| {
            let hover = server.workspace.hover(path, params.position()?);
            let answer =
                |(text, range)| json!({"contents": {"kind": "markdown", "value": text}, "range": wire::range(range)});
            Ok(hover.map_or(Json::Null, answer))
        },
        "textDocument/inlayHint" => |server, path, params| {
            let hint =
                |(position, label)| json!({"position": wire::position(position), "label": label, "paddingLeft": true});
            Ok(server.workspace.hints(path, params.range()?).into_iter().map(hint).collect())
        },
        "textDocument/definition" => {
            |server, path, params| Ok(server.locations(&server.workspace.definition(path, params.position()?)))
        }
        "textDocument/references" => |server, path, params| {
            let with_declaration = params.context["includeDeclaration"] == true;
            Ok(server.locations(&server.workspace.references(path, params.position()?, with_declaration)))
        },
        "textDocument/completion" => |server, path, params| {
            let position = params.position()?;
            // A list that opened at every brace would take the Enter that follows it.
            let opens_hole =
                server.workspace.document(path).is_some_and(|open| open.text[..open.offset(position)].ends_with("${"));
            let is_wanted = opens_hole || params.context["triggerCharacter"] != "{";
            Ok(if is_wanted { server.completions(path, position) } else { json!([]) })
        },
        "textDocument/prepareRename" => |server, path, params| {
            server.workspace.name_to_rename(path, params.position()?).map(wire::range).map_err(refused)
        },
        "textDocument/rename" => |server, path, params| {
            // The proof must be of the files as they are now.
            server.workspace.search_again();
            let edits = server.workspace.rename(path, params.position()?, &params.new_name).map_err(refused)?;
            Ok(server.workspace_edit(&edits))
        },
        "textDocument/codeAction" => LanguageServer::actions,
        "cfnLists/preview" => |server, path, _| {
            server.documents.get_mut(path).into_iter().for_each(|document| document.is_previewed = true);
            Ok(server.workspace.preview(path).map_or(Json::Null, |text| json!({"text": text})))
        },
        _ => return None,
    })
}

impl LanguageServer {
    pub(super) fn answer(&mut self, method: &str, params: Json) -> Result<Json, ResponseError> {
        if self.is_shut_down {
            return Err(failure(ErrorCode::InvalidRequest, "the server has been shut down"));
        } else if method == "shutdown" {
            self.is_shut_down = true;
            return Ok(Json::Null);
        }
        let handler = handler(method).ok_or_else(|| failure(ErrorCode::MethodNotFound, "there is no such request"))?;
        let params: RequestParams =
            serde_json::from_value(params).map_err(|why| failure(ErrorCode::InvalidParams, why.to_string()))?;
        handler(self, &wire::path_of(&params.text_document.uri), &params)
    }

    fn locations(&self, locations: &[Location]) -> Json {
        locations.iter().map(|location| self.location(location)).collect()
    }

    fn workspace_edit(&self, edits: &[RangeEdit]) -> Json {
        let mut changes = BTreeMap::<_, Vec<_>>::new();
        for RangeEdit { location, text } in edits {
            let edit = json!({"range": wire::range(location.range), "newText": text});
            changes.entry(self.uri_of(&location.path)).or_default().push(edit);
        }
        json!({"changes": changes})
    }

    fn completions(&self, path: &Path, position: TextPosition) -> Json {
        let completions = self.workspace.completions(path, position).into_iter().enumerate();
        let items = completions.map(|(rank, completion)| {
            // The protocol's `CompletionItemKind`.
            let kind = match completion.kind {
                CompletionKind::Function => 3,
                CompletionKind::Field => 5,
                CompletionKind::Variable => 6,
                CompletionKind::Keyword => 14,
                CompletionKind::Declaration => 18,
            };
            json!({
                "label": completion.label,
                "kind": kind,
                "detail": completion.detail,
                "sortText": format!("{rank:05}"),
                "textEdit": {"range": wire::range(completion.range), "newText": completion.text},
            })
        });
        items.collect()
    }

    fn actions(&mut self, path: &Path, params: &RequestParams) -> Result<Json, ResponseError> {
        let range = params.range()?;
        let mut actions = if params.wants(FIX) { self.workspace.fixes(path, range) } else { Vec::new() };
        if params.wants(FOLD) && params.context["triggerKind"] != AUTOMATIC {
            actions.extend(self.workspace.fold(path, range));
        }
        let actions = actions.into_iter().map(|action| {
            let kind = if action.kind == ActionKind::Fix { FIX } else { FOLD };
            json!({"title": action.title, "kind": kind, "edit": self.workspace_edit(&[action.edit])})
        });
        Ok(actions.collect())
    }
}
