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
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use lsp_server::{ErrorCode, Message, Notification, Request, Response, ResponseError};
use serde_json::{Value as Json, json};

use self::linter::{LintResult, Linter};
use self::settings::ServerSettings;
use crate::ide::Workspace;

/// The files whose changes on the disk the editor is asked to report.
const WATCHED_FILES: &str = "**/*.{yaml,yml,json,template,toml}";

enum ServerEvent {
    Message(Message),
    /// What the editor sent is no message.
    Unreadable,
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

/// Passes on each message of the editor's, until it goes.
fn listen(post: &mpsc::Sender<ServerEvent>) {
    let mut input = io::stdin().lock();
    loop {
        let event = match Message::read(&mut input) {
            Ok(Some(message)) => ServerEvent::Message(message),
            // The error quotes the message, which may hold a secret.
            Err(why) if why.kind() == io::ErrorKind::InvalidData => ServerEvent::Unreadable,
            Ok(None) | Err(_) => return drop(post.send(ServerEvent::Ended)),
        };
        drop(post.send(event));
    }
}

/// If the editor has gone, `listen` will say so.
fn send(message: impl Into<Message>) {
    drop(message.into().write(&mut io::stdout().lock()));
}

fn notify(method: &str, params: Json) {
    send(Notification::new(method.into(), params));
}

/// The parameters of the request that starts a session, which is answered here.
fn initialize(events: &mpsc::Receiver<ServerEvent>) -> Option<Json> {
    loop {
        match events.recv().ok()? {
            ServerEvent::Message(Message::Request(Request { id, method, params })) if method == "initialize" => {
                let about = json!({"name": "cfn-lists", "version": env!("CARGO_PKG_VERSION")});
                send(Response::new_ok(id, json!({"capabilities": requests::capabilities(), "serverInfo": about})));
                return Some(params);
            }
            ServerEvent::Message(Message::Request(Request { id, .. })) => {
                send(Response {
                    id,
                    response_result: Err(failure(ErrorCode::ServerNotInitialized, "send `initialize` first")),
                });
            }
            ServerEvent::Message(Message::Notification(told)) if told.method == "exit" => return None,
            ServerEvent::Ended => return None,
            _ => {}
        }
    }
}

/// Serves until the editor says to exit, or goes. It says whether the editor asked for a shutdown first.
pub(crate) fn serve() -> bool {
    let (post, events) = mpsc::channel();
    let linter = Linter::start(post.clone());
    std::thread::spawn(move || listen(&post));
    let Some(start) = initialize(&events) else { return false };
    let mut server = LanguageServer::new(&start, linter);
    loop {
        let waiting = events.try_recv().ok().or_else(|| {
            server.surviving(LanguageServer::publish);
            events.recv().ok()
        });
        match waiting {
            Some(ServerEvent::Message(Message::Request(request))) => server.respond(request),
            Some(ServerEvent::Message(Message::Notification(told))) => match told.method.as_str() {
                "exit" => break,
                "initialized" => watch_files(&start["capabilities"]),
                method => drop(server.surviving(|server| server.take_note(method, told.params))),
            },
            Some(ServerEvent::Message(Message::Response(_))) => {}
            Some(ServerEvent::Linted(result)) => server.keep_linted(result),
            Some(ServerEvent::Unreadable) => {
                show_error("a message from the editor could not be read; if it was an edit, open the file again");
            }
            Some(ServerEvent::Ended) | None => break,
        }
    }
    server.linter.finish();
    server.is_shut_down
}

fn show_error(text: &str) {
    notify("window/showMessage", json!({"type": 1, "message": format!("cfn-lists: {text}")}));
}

/// Asks the editor to report changes on the disk, if it can.
fn watch_files(capabilities: &Json) {
    if capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        let options = json!({"watchers": [{"globPattern": WATCHED_FILES}]});
        let registration =
            json!({"id": "files", "method": "workspace/didChangeWatchedFiles", "registerOptions": options});
        send(Request::new(0.into(), "client/registerCapability".into(), json!({"registrations": [registration]})));
    }
}

impl LanguageServer {
    fn new(start: &Json, linter: Linter) -> Self {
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
        server
    }

    /// Settings that cannot be read are reported, and leave the earlier ones.
    fn configure(&mut self, settings: &Json) {
        let section = settings.get(settings::SECTION).unwrap_or(settings);
        settings::unknown_names(section).for_each(|message| show_error(&message));
        match ServerSettings::read(section, &self.root) {
            Ok(ServerSettings { options, runs_cfn_lint }) => {
                self.workspace.configure(options);
                self.runs_cfn_lint = runs_cfn_lint;
                self.linted.clear();
                self.saved.extend(self.documents.keys().cloned());
            }
            Err(why) => show_error(&why),
        }
    }

    /// A bug in one feature must not take the others from the user.
    fn surviving<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).inspect_err(|_| self.workspace.reread()).ok()
    }

    fn respond(&mut self, Request { id, method, params }: Request) {
        let answer = self.surviving(|server| server.answer(&method, params));
        let crashed = || Err(failure(ErrorCode::InternalError, "this is a bug in cfn-lists; its log says where"));
        send(Response { id, response_result: answer.unwrap_or_else(crashed) });
    }

    fn uri_of(&self, path: &Path) -> String {
        self.documents.get(path).map_or_else(|| wire::uri_of(path), |document| document.uri.clone())
    }
}

fn failure(code: ErrorCode, message: impl Into<String>) -> ResponseError {
    ResponseError { code: code as i32, message: message.into(), data: None }
}
