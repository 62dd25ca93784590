//! Messages for editors: one JSON object on each line. A field that does not apply is left out.

use crate::project::place::{LineSpan, Placed};
use crate::text::write;
use crate::tree::diagnostic::Severity;
use crate::tree::node::Node;

pub(super) fn diagnostic(Placed { diagnostic, file, position, further, edit, .. }: &Placed) -> String {
    let severity = match diagnostic.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
    };
    let is_mapped = !diagnostic.items.is_empty();
    let further = further.iter().map(|(place, file, position)| {
        let named = [("label", place.label.clone()), ("file", file.clone()), ("path", place.path.to_string())];
        object(named.map(|(key, text)| (key, Some(Node::string(text)))).into_iter().chain(columns(Some(position))))
    });
    let fix = edit.as_ref().map(|(edit, position)| {
        object(columns(Some(position)).into_iter().chain([("text", Some(Node::string(&edit.text)))]))
    });
    let first = [
        ("severity", Some(Node::string(severity))),
        ("code", Some(Node::string(diagnostic.code()))),
        ("message", Some(Node::string(&diagnostic.cause))),
        ("file", file.as_ref().map(Node::string)),
    ];
    let last = [
        ("path", Some(diagnostic.path()).filter(|path| !path.is_empty()).map(Node::string)),
        ("items", is_mapped.then(|| Node::list(diagnostic.items.iter().map(Node::string)))),
        ("more_items", is_mapped.then(|| number(diagnostic.more_items))),
        ("used_at", diagnostic.used_at.as_ref().map(|path| Node::string(path.to_string()))),
        ("further_places", (further.len() > 0).then(|| Node::list(further))),
        ("help", diagnostic.remedy.as_ref().map(Node::string)),
        ("fix", fix),
    ];
    write::json::compact(&object(first.into_iter().chain(columns(position.as_ref())).chain(last)))
}

pub(super) fn note(file: Option<&str>, message: &str, help: Option<&str>) -> String {
    let fields = [("severity", Some("note")), ("message", Some(message)), ("file", file), ("help", help)];
    write::json::compact(&object(fields.map(|(key, text)| (key, text.map(Node::string)))))
}

fn columns(position: Option<&LineSpan>) -> [(&'static str, Option<Node>); 3] {
    [
        ("line", position.map(|position| number(position.line))),
        ("column", position.map(|position| number(position.column))),
        ("end_column", position.map(|position| number(position.end_column))),
    ]
}

fn number(number: usize) -> Node {
    Node::number(number.to_string())
}

fn object(fields: impl IntoIterator<Item = (&'static str, Option<Node>)>) -> Node {
    Node::object(fields.into_iter().filter_map(|(key, value)| Some((key, value?))))
}
