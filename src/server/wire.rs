//! The protocol's places and URIs, to and from ours.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::ide::{TextPosition, TextRange};
use crate::project::files::without_detours;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Clone, Copy, Deserialize)]
pub(super) struct WirePosition {
    line: u32,
    character: u32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct WireRange {
    start: WirePosition,
    end: WirePosition,
}

/// What the parameters say of a document. Only its URI is always there.
#[derive(Deserialize)]
pub(super) struct WireDocument {
    pub uri: String,
    pub version: Option<i64>,
    pub text: Option<String>,
}

impl From<WirePosition> for TextPosition {
    fn from(WirePosition { line, character }: WirePosition) -> Self {
        Self { line, column: character }
    }
}

impl From<WireRange> for TextRange {
    fn from(WireRange { start, end }: WireRange) -> Self {
        Self { start: start.into(), end: end.into() }
    }
}

pub(super) fn position(position: TextPosition) -> Json {
    json!({"line": position.line, "character": position.column})
}

pub(super) fn range(range: TextRange) -> Json {
    json!({"start": position(range.start), "end": position(range.end)})
}

/// A document that is no file, such as an untitled one, is named by its whole URI.
pub(super) fn path_of(uri: &str) -> PathBuf {
    let Some(rest) = uri.strip_prefix("file://") else {
        return utf8_percent_encode(uri, NON_ALPHANUMERIC).to_string().into();
    };
    let path = percent_decode_str(rest.strip_prefix("localhost").unwrap_or(rest)).decode_utf8_lossy();
    let has_drive = cfg!(windows) && path.get(2..3) == Some(":");
    without_detours(Path::new(&path[usize::from(has_drive && path.starts_with('/'))..]))
}

pub(super) fn uri_of(path: &Path) -> String {
    let text = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(text.trim_start_matches('/'), ESCAPED))
}
