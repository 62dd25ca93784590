//! The JSON writer.

use crate::tree::limits::MAX_OUTPUT_BYTES;
use crate::tree::node::{Node, Text};
use crate::tree::wording::is_control;

#[cfg(feature = "cli")]
pub(crate) fn compact(node: &Node) -> String {
    let mut out = String::new();
    write_compact(&mut out, node);
    out
}

/// Like [`compact`], for a whole template. Room for the largest one is reserved, which costs nothing until it is
/// written to. The text is then never moved as it grows. And once glibc has freed a block of this size, it keeps twice
/// as much in hand, and so stops giving the heap back to the kernel after each expansion.
pub(crate) fn compact_template(node: &Node) -> String {
    let mut out = String::with_capacity(MAX_OUTPUT_BYTES);
    write_compact(&mut out, node);
    out
}

/// The length of [`compact`] in bytes.
pub(crate) fn compact_len(node: &Node) -> usize {
    let mut length = 0;
    write_compact(&mut length, node);
    length
}

/// Indented by two spaces, with a newline at the end.
#[cfg(feature = "cli")]
pub(crate) fn pretty(node: &Node) -> String {
    let mut out = String::new();
    write_pretty(&mut out, node, 0);
    out.push('\n');
    out
}

/// Text, or only its length.
trait Sink {
    fn put(&mut self, text: &str);
}

impl Sink for String {
    #[inline]
    fn put(&mut self, text: &str) {
        self.push_str(text);
    }
}

impl Sink for usize {
    #[inline]
    fn put(&mut self, text: &str) {
        *self += text.len();
    }
}

#[inline]
fn write_compact(out: &mut impl Sink, node: &Node) {
    match node {
        Node::Null(_) => out.put("null"),
        Node::True(_) => out.put("true"),
        Node::False(_) => out.put("false"),
        Node::Number(text, _) => out.put(text),
        Node::String(text, _) | Node::ZeroPadded(text, _) => write_string(out, "\"", text, "\""),
        Node::List(items, _) => write_list(out, items),
        Node::Object(fields, _) => write_object(out, fields),
    }
}

#[inline(never)]
fn write_list(out: &mut impl Sink, items: &[Node]) {
    out.put("[");
    for (position, item) in items.iter().enumerate() {
        if position > 0 {
            out.put(",");
        }
        write_compact(out, item);
    }
    out.put("]");
}

#[inline(never)]
fn write_object(out: &mut impl Sink, fields: &[(Text, Node)]) {
    if fields.is_empty() {
        out.put("{");
    }
    for (position, (key, value)) in fields.iter().enumerate() {
        write_string(out, if position == 0 { "{\"" } else { ",\"" }, key, "\":");
        write_compact(out, value);
    }
    out.put("}");
}

#[cfg(feature = "cli")]
fn write_pretty(out: &mut String, node: &Node, depth: usize) {
    let new_line = |out: &mut String, after: char, depth: usize| {
        out.extend([after, '\n']);
        out.extend(std::iter::repeat_n("  ", depth));
    };
    let close = match node {
        Node::List(items, _) if !items.is_empty() => {
            for (position, item) in items.iter().enumerate() {
                new_line(out, if position == 0 { '[' } else { ',' }, depth + 1);
                write_pretty(out, item, depth + 1);
            }
            ']'
        }
        Node::Object(fields, _) if !fields.is_empty() => {
            for (position, (key, value)) in fields.iter().enumerate() {
                new_line(out, if position == 0 { '{' } else { ',' }, depth + 1);
                write_string(out, "\"", key, "\": ");
                write_pretty(out, value, depth + 1);
            }
            '}'
        }
        _ => return write_compact(out, node),
    };
    out.push('\n');
    out.extend(std::iter::repeat_n("  ", depth));
    out.push(close);
}

/// The bytes that are, or may begin, a character that needs an escape.
static SUSPECT: [bool; 256] = {
    let mut table = [true; 256];
    let mut byte = b' ';
    while byte <= b'~' {
        table[byte as usize] = byte == b'"' || byte == b'\\';
        byte += 1;
    }
    table
};

/// Whether any byte is suspect. Most text has none, so this looks at eight bytes at a time.
#[inline(always)]
fn has_suspect(text: &[u8]) -> bool {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    // Each term sets the top bit of some byte if one is below a space, above `~`, a quote or a backslash.
    let in_word = |word: [u8; 8]| {
        let word = u64::from_ne_bytes(word);
        let equals = |byte: u8| (word ^ (ONES * u64::from(byte))).wrapping_sub(ONES);
        (word.wrapping_sub(ONES * u64::from(b' ')) | word.wrapping_add(ONES) | word | equals(b'"') | equals(b'\\'))
            & (ONES << 7)
            != 0
    };
    match (text.last_chunk(), text.first_chunk::<4>().zip(text.last_chunk::<4>())) {
        (Some(last), _) => in_word(*last) || text.as_chunks().0.iter().any(|word| in_word(*word)),
        (None, Some((&[a, b, c, d], &[e, f, g, h]))) => in_word([a, b, c, d, e, f, g, h]),
        (None, None) => text.iter().any(|byte| SUSPECT[usize::from(*byte)]),
    }
}

/// `open` and `close` hold the quotes.
#[inline(always)]
fn write_string(out: &mut impl Sink, open: &str, text: &str, close: &str) {
    out.put(open);
    if has_suspect(text.as_bytes()) {
        write_escaped(out, text);
    } else {
        out.put(text);
    }
    out.put(close);
}

#[cold]
fn write_escaped(out: &mut impl Sink, mut text: &str) {
    while let Some(offset) = text.bytes().position(|byte| SUSPECT[usize::from(byte)]) {
        let (clean, rest) = text.split_at(offset);
        out.put(clean);
        let Some(character) = rest.chars().next() else { return };
        let (written, rest) = rest.split_at(character.len_utf8());
        match character {
            '"' => out.put("\\\""),
            '\\' => out.put("\\\\"),
            '\n' => out.put("\\n"),
            '\r' => out.put("\\r"),
            '\t' => out.put("\\t"),
            // An `EcoString` this short is not allocated.
            _ if is_control(character) => out.put(&ecow::eco_format!("\\u{:04x}", u32::from(character))),
            _ => out.put(written),
        }
        text = rest;
    }
    out.put(text);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_agrees_with_the_table_for_every_byte_at_every_position() {
        for (length, byte) in (1..=17).flat_map(|length| (0..=u8::MAX).map(move |byte| (length, byte))) {
            for position in 0..length {
                let mut text = vec![b'a'; length];
                text[position] = byte;
                assert_eq!(has_suspect(&text), SUSPECT[usize::from(byte)], "{text:?}");
            }
        }
    }
}
