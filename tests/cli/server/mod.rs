//! `cfn-lists server`, as an editor talks to it.

mod actions;
mod completion;
mod diagnostics;
mod hover;
mod modules;
mod navigation;
mod property;
mod protocol;
mod rename;

use std::collections::BTreeMap;
use std::io::BufReader;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use super::Folder;

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(300);

const TABLE: &str = "\
Transform: ListExtensions
Locals:
  Rows:
    orders: {Seconds: 60}
    refunds: {Seconds: 900}
Resources:
  Queue:
    Map: {row: !Ref Rows}
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: !GetAtt row.Seconds
Outputs:
  One: {Value: !GetAtt Queue.orders.Arn}
  Two: {Value: !Ref QueueRefunds}
";

/// `TABLE`, with its rows in `rows.yaml`.
const INCLUDING: &str = "\
Transform: ListExtensions
Locals:
  Fn::Transform: {Name: AWS::Include, Parameters: {Location: rows.yaml}}
Resources:
  Queue:
    Map: {row: !Ref Rows}
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: !GetAtt row.Seconds
";
const ROWS: &str = "Rows:\n  orders: {Seconds: 60}\n  refunds: {Seconds: 900}\n";

struct Editor {
    folder: Folder,
    server: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    serial: i32,
    buffers: BTreeMap<String, String>,
    /// The file that requests are about.
    current: String,
    /// By file, the last that were sent.
    diagnostics: BTreeMap<String, Value>,
    notifications: Vec<Notification>,
}

fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

/// Nothing if the position is not in the text.
fn offset(text: &str, position: &Value) -> Option<usize> {
    let mut offsets = text.char_indices().map(|(offset, _)| offset).chain([text.len()]);
    offsets.find(|offset| self::position(text, *offset) == *position)
}

impl Editor {
    /// With `template` open, as `t.yaml`.
    fn with(template: &str) -> Self {
        Self::on(Folder::with(template), json!({})).opening("t.yaml")
    }

    fn on(folder: Folder, mut settings: Value) -> Self {
        settings["cfnLint"] = json!(false);
        let command = folder.command("server");
        Self::running(command, folder, settings)
    }

    fn running(mut command: Command, folder: Folder, settings: Value) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut stdout) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
        let (post, output) = mpsc::channel();
        std::thread::spawn(
            move || while Message::read(&mut stdout).unwrap().is_some_and(|one| post.send(one).is_ok()) {},
        );
        let (buffers, current, diagnostics, notifications) = Default::default();
        let mut editor =
            Self { folder, server, input, output, serial: 0, buffers, current, diagnostics, notifications };
        let start = json!({"rootUri": editor.uri(""), "capabilities": {}, "initializationOptions": settings});
        editor.request("initialize", start).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.path(name).display()).replace(' ', "%20")
    }

    fn name(&self, uri: &Value) -> String {
        uri.as_str().unwrap().strip_prefix(&self.uri("")).unwrap().replace("%20", " ")
    }

    fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    fn receive(&mut self) -> Message {
        let message = self.output.recv_timeout(PATIENCE).expect("the server is silent");
        if let Message::Notification(told) = &message {
            if told.method == "textDocument/publishDiagnostics" {
                self.diagnostics.insert(self.name(&told.params["uri"]), told.params.clone());
            }
            self.notifications.push(told.clone());
        }
        message
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.serial += 1;
        Message::from(Request::new(self.serial.into(), method.into(), params)).write(&mut self.input).unwrap();
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result;
            }
        }
    }

    /// Waits for the diagnostics of the last edit, and for those of other files that are sent with them.
    fn settle(&mut self) {
        let (version, name) = (self.serial, self.current.clone());
        while self.diagnostics.get(&name).is_none_or(|sent| sent["version"] != version) {
            self.receive();
        }
        self.request("wait", Value::Null).unwrap_err();
    }

    fn opening(mut self, name: &str) -> Self {
        self.current = name.into();
        self.buffers.insert(name.into(), self.folder.read(name));
        self.serial += 1;
        let document =
            json!({"uri": self.uri(name), "languageId": "yaml", "version": self.serial, "text": self.text()});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
        self.settle();
        self
    }

    fn text(&self) -> String {
        self.buffers[&self.current].clone()
    }

    /// Replaces the first `old` in the current buffer, which is not saved.
    fn typing(&mut self, old: &str, new: &str) -> &mut Self {
        let text = self.text();
        let start = text.find(old).unwrap_or_else(|| panic!("no {old:?} in:\n{text}"));
        let range = json!({"start": position(&text, start), "end": position(&text, start + old.len())});
        self.buffers.insert(self.current.clone(), text.replacen(old, new, 1));
        self.serial += 1;
        let document = json!({"uri": self.uri(&self.current), "version": self.serial});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"range": range, "text": new}]}),
        );
        self.settle();
        self
    }

    /// `place` is some text of the current buffer, with `|` for the cursor.
    fn ask(&mut self, what: &str, place: &str, mut params: Value) -> Result<Value, ResponseError> {
        let text = self.text();
        let start = text.find(&place.replace('|', "")).unwrap_or_else(|| panic!("no {place:?} in:\n{text}"));
        let cursor = position(&text, start + place.find('|').unwrap());
        params["textDocument"] = json!({"uri": self.uri(&self.current)});
        (params["range"], params["position"]) = (json!({"start": cursor, "end": cursor}), cursor);
        self.request(&format!("textDocument/{what}"), params)
    }

    fn content(&self, name: &str) -> String {
        self.buffers.get(name).cloned().unwrap_or_else(|| self.folder.read(name))
    }

    /// As `t.yaml:3 Rows`: the file, the line from 1, and the text in the range.
    fn shown(&self, uri: &Value, range: &Value) -> String {
        let (name, line) = (self.name(uri), range["start"]["line"].as_u64().unwrap() + 1);
        let text = self.content(&name);
        let [start, end] = ["start", "end"].map(|end| offset(&text, &range[end]).expect("a range outside its file"));
        format!("{name}:{line} {}", &text[start..end])
    }

    /// Each diagnostic's place and code.
    fn findings(&self) -> Vec<String> {
        let of_file = |sent: &Value| {
            let one = |found: &Value| {
                format!("{} {}", self.shown(&sent["uri"], &found["range"]), found["code"].as_str().unwrap_or("note"))
            };
            Vec::from_iter(sent["diagnostics"].as_array().unwrap().iter().map(one))
        };
        self.diagnostics.values().flat_map(of_file).collect()
    }

    /// Each file that a `WorkspaceEdit` changes, as it would then be.
    fn applied(&self, edit: &Value) -> BTreeMap<String, String> {
        let edited = |(uri, edits): (&String, &Value)| {
            let name = self.name(&json!(uri));
            let mut text = self.content(&name);
            let place = |edit: &Value| {
                ["start", "end"].map(|end| offset(&text, &edit["range"][end]).expect("an edit outside its file"))
            };
            let mut edits: Vec<_> =
                edits.as_array().unwrap().iter().map(|edit| (place(edit), edit["newText"].as_str().unwrap())).collect();
            edits.sort_by_key(|(place, _)| *place);
            edits.into_iter().rev().for_each(|([start, end], new)| text.replace_range(start..end, new));
            (name, text)
        };
        edit["changes"].as_object().unwrap().iter().map(edited).collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
