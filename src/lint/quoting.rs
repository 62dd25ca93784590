//! Names and values in cfn-lint's messages, which are all that tells what a finding is about.

/// Where `text` stands in `message` as a whole: not inside a longer word or number.
fn places<'m>(message: &'m str, text: &'m str) -> impl Iterator<Item = usize> + 'm {
    message.match_indices(text).map(|(start, _)| start).filter(move |start| {
        let (before, after) = (&message[..*start], &message[start + text.len()..]);
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    })
}

/// Whether the message has `text` in quotes, or bare if it is a number.
pub(super) fn quotes(message: &str, text: &str) -> bool {
    ['\'', '"'].iter().any(|quote| message.contains(&format!("{quote}{text}{quote}")))
        || (text.parse::<f64>().is_ok() && places(message, text).next().is_some())
}

pub(super) fn first_quoted(message: &str) -> Option<&str> {
    message.split(['\'', '"']).nth(1)
}

/// Replaces `text`, also as Python escapes it in quotes.
pub(super) fn replace(message: &str, text: &str, substitute: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('\n', "\\n").replace('\r', "\\r").replace('\t', "\\t");
    let spellings = [escaped.replace('\'', "\\'"), escaped, text.to_owned()];
    spellings.iter().filter(|spelling| !spelling.is_empty()).fold(message.to_owned(), |message, spelling| {
        let mut replaced = message.clone();
        for start in Vec::from_iter(places(&message, spelling)).into_iter().rev() {
            replaced.replace_range(start..start + spelling.len(), substitute);
        }
        replaced
    })
}
