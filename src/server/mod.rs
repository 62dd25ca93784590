//! `cfn-lists server`: the Language Server Protocol on standard input and output, over `ide`.
//!
//! One thread owns the workspace and answers in order. Diagnostics are worked out once no message is waiting, so a burst
//! of edits costs one check. Only cfn-lint, which takes seconds, runs beside it.

mod diagnostics;
mod folder;
mod linter;
mod notifications;
mod requests;
mod settings;
mod wire;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response, ResponseError};
use serde_json::{Value as Json, json};

use self::linter::{LintResult, Linter};
use self::settings::ServerSettings;
use crate::ide::Workspace;

/// The files whose changes on the disk the editor is asked to report.
const WATCHED_FILES: &str = "**/*.{yaml,yml,json,template,toml}";

enum ServerEvent {
    Message(Message),
    Linted(LintResult),
    /// The editor has closed its end.
    Ended,
}

/// What the editor calls a file that it has open.
struct OpenDocument {
    uri: String,
    version: Option<i64>,
    /// Its preview has been asked for.
    is_previewed: bool,
}

struct LanguageServer {
    send: Box<dyn Fn(Message)>,
    root: PathBuf,
    workspace: Workspace,
    documents: BTreeMap<PathBuf, OpenDocument>,
    linter: Linter,
    runs_cfn_lint: bool,
    /// By the template that was linted.
    linted: BTreeMap<PathBuf, LintResult>,
    /// The diagnostics that the editor has for each file, and the URI that they were sent for.
    published: BTreeMap<PathBuf, (String, Vec<Json>)>,
    /// The files that are due to have their diagnostics sent, even if those are the same.
    changed: BTreeSet<PathBuf>,
    /// The files that are due to be linted.
    saved: BTreeSet<PathBuf>,
    is_stale: bool,
    is_shut_down: bool,
}

/// Serves until the editor says to exit, or goes. It says whether the editor asked for a shutdown first.
pub(crate) fn serve() -> bool {
    let (connection, threads) = Connection::stdio();
    let Ok((id, start)) = connection.initialize_start() else { return false };
    let about = json!({"name": "cfn-lists", "version": env!("CARGO_PKG_VERSION")});
    if connection.initialize_finish(id, json!({"capabilities": requests::capabilities(), "serverInfo": about})).is_err()
    {
        return false;
    }
    let Connection { sender, receiver } = connection;
    let (post, events) = mpsc::channel();
    let linter = Linter::start(post.clone());
    std::thread::spawn(move || {
        let _ = receiver
            .iter()
            .map(ServerEvent::Message)
            .chain([ServerEvent::Ended])
            .try_for_each(|event| post.send(event).ok());
    });

    let mut server = LanguageServer::new(Box::new(move |message| drop(sender.send(message))), &start, linter);
    loop {
        let waiting = events.try_recv().ok().or_else(|| {
            server.surviving(LanguageServer::publish);
            events.recv().ok()
        });
        match waiting {
            Some(ServerEvent::Message(Message::Request(request))) => server.respond(request),
            Some(ServerEvent::Message(Message::Notification(told))) if told.method != "exit" => {
                server.surviving(|server| server.take_note(&told.method, told.params));
            }
            Some(ServerEvent::Message(Message::Response(_))) => {}
            Some(ServerEvent::Linted(result)) => server.keep_linted(result),
            _ => break,
        }
    }
    let LanguageServer { send, linter, is_shut_down, .. } = server;
    drop(send);
    linter.finish();
    threads.join().is_ok() && is_shut_down
}

impl LanguageServer {
    fn new(send: Box<dyn Fn(Message)>, start: &Json, linter: Linter) -> Self {
        let root_uri = start["workspaceFolders"][0]["uri"].as_str().or(start["rootUri"].as_str());
        let named_root = root_uri.map(wire::path_of).filter(|root| root.is_dir());
        // cfn-lint reads `.cfnlintrc` from the current folder.
        let root = named_root.filter(|root| std::env::set_current_dir(root).is_ok());
        let root = root.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let others = start["workspaceFolders"].as_array().into_iter().flatten().skip(1);
        let mut folders: Vec<_> = others.filter_map(|folder| folder["uri"].as_str()).map(wire::path_of).collect();
        folders.insert(0, root.clone());

        let (documents, linted, published, changed, saved) = Default::default();
        let mut server = Self {
            send,
            root,
            workspace: Workspace::new(move || folder::includers(&folders)),
            documents,
            linter,
            runs_cfn_lint: true,
            linted,
            published,
            changed,
            saved,
            is_stale: false,
            is_shut_down: false,
        };
        server.configure(&start["initializationOptions"]);
        if start["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
            let options = json!({"watchers": [{"globPattern": WATCHED_FILES}]});
            let registration =
                json!({"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": options});
            let params = json!({"registrations": [registration]});
            (server.send)(Request::new(0.into(), "client/registerCapability".into(), params).into());
        }
        server
    }

    /// Settings that cannot be read are reported, and leave the earlier ones.
    fn configure(&mut self, settings: &Json) {
        match ServerSettings::read(settings.get("cfnLists").unwrap_or(settings), &self.root) {
            Ok(ServerSettings { options, runs_cfn_lint }) => {
                self.workspace.configure(options);
                self.runs_cfn_lint = runs_cfn_lint;
                self.linted.clear();
                self.saved.extend(self.documents.keys().cloned());
            }
            Err(why) => self.notify("window/showMessage", json!({"type": 1, "message": format!("cfn-lists: {why}")})),
        }
    }

    fn notify(&self, method: &str, params: Json) {
        (self.send)(Notification::new(method.into(), params).into());
    }

    /// A bug in one feature must not take the others from the user.
    fn surviving<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).inspect_err(|_| self.workspace.reread()).ok()
    }

    fn respond(&mut self, Request { id, method, params }: Request) {
        let answer = self.surviving(|server| server.answer(&method, params));
        let crashed = || Err(failure(ErrorCode::InternalError, "this is a bug in cfn-lists; its log says where"));
        (self.send)(Response { id, response_result: answer.unwrap_or_else(crashed) }.into());
    }

    fn uri_of(&self, path: &Path) -> String {
        self.documents.get(path).map_or_else(|| wire::uri_of(path), |document| document.uri.clone())
    }
}

fn failure(code: ErrorCode, message: impl Into<String>) -> ResponseError {
    ResponseError { code: code as i32, message: message.into(), data: None }
}
