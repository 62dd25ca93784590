//! Messages for editors: one JSON object on each line. A field that does not apply is left out.

use crate::project::place::LineSpan;
use crate::text::write;
use crate::tree::diagnostic::{Diagnostic, Severity};
use crate::tree::node::Node;

pub(super) fn diagnostic(diagnostic: &Diagnostic, file: Option<&str>, place: Option<&LineSpan>) -> String {
    let severity = match diagnostic.severity() {
        Severity::Error => "error",
        Severity::Warning => "warning",
    };
    let number = |number: usize| Node::number(number.to_string());
    let is_mapped = !diagnostic.items.is_empty();
    line([
        ("severity", Some(Node::string(severity))),
        ("code", Some(Node::string(diagnostic.code()))),
        ("message", Some(Node::string(&diagnostic.cause))),
        ("file", file.map(Node::string)),
        ("line", place.map(|place| number(place.line))),
        ("column", place.map(|place| number(place.column))),
        ("end_column", place.map(|place| number(place.end_column))),
        ("path", Some(diagnostic.path()).filter(|path| !path.is_empty()).map(Node::string)),
        ("items", is_mapped.then(|| Node::list(diagnostic.items.iter().map(Node::string)))),
        ("more_items", is_mapped.then(|| number(diagnostic.more_items))),
        ("used_at", diagnostic.used_at.as_ref().map(|path| Node::string(path.to_string()))),
        ("help", diagnostic.remedy.as_ref().map(Node::string)),
    ])
}

pub(super) fn note(file: Option<&str>, message: &str, help: Option<&str>) -> String {
    let fields = [("severity", Some("note")), ("message", Some(message)), ("file", file), ("help", help)];
    line(fields.map(|(key, text)| (key, text.map(Node::string))))
}

fn line<const N: usize>(fields: [(&str, Option<Node>); N]) -> String {
    write::json::compact(&Node::object(fields.into_iter().filter_map(|(key, value)| Some((key, value?)))))
}
