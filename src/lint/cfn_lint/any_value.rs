//! Whether a finding about a value that was made from a stand-in would be made of any other value too.
//!
//! cfn-lint's message says what the value must be. `LOGS_*` is no bucket's name, whatever takes the place of the `*`.

use crate::check::pattern::AllowedPattern;
use crate::tree::wildcard::fits;

const BYTE: &str = r"(25[0-5]|2[0-4]\d|1?\d?\d)";

/// In `outline`, each `*` may be any text. A message of any other form gives `false`.
pub(super) fn holds_for_all(message: &str, outline: &str) -> bool {
    let after = |words: &str| message.rsplit_once(words).map(|(_, rest)| rest);
    let never_matches = |pattern: &str| AllowedPattern::new(pattern).is_some_and(|pattern| !pattern.may_match(outline));
    if let Some(quoted) = after(" does not match ").or_else(|| after(" with pattern ")) {
        let pattern = python_texts(quoted).first().map(|pattern| without_look_arounds(pattern));
        pattern.is_some_and(|pattern| never_matches(&format!("(?s:.*)(?:{pattern})(?s:.*)")))
    } else if let Some(listed) = after(" is not one of [").and_then(|rest| Some(rest.rsplit_once(']')?.0)) {
        let mut choices = listed.split(", ").map(|choice| choice.trim_matches(['\'', '"']).to_lowercase());
        !choices.any(|choice| fits(&outline.to_lowercase(), &choice))
    } else if let Some(types) = after(" is not of type ") {
        python_texts(types).iter().all(|name| match name.as_str() {
            "integer" | "number" => never_matches(r"\s*[-+]?[\d.]+([eE][-+]?\d+)?\s*"),
            "boolean" => never_matches("(?i)true|false"),
            _ => true,
        })
    } else if message.contains(" is not a 'ipv4-network") {
        never_matches(&format!(r"({BYTE}\.){{3}}{BYTE}(/(3[0-2]|[12]?\d))?"))
    } else {
        let most = after("expected maximum length: ").and_then(|rest| rest.split(',').next()?.parse().ok());
        most.is_some_and(|most| outline.chars().filter(|character| *character != '*').count() > most)
    }
}

/// Our engine has no look-arounds. They only forbid, so what cannot match without them cannot match with them either.
fn without_look_arounds(pattern: &str) -> String {
    let (mut kept, mut characters) = (String::new(), pattern.char_indices());
    let (mut skipped_groups, mut is_in_class) = (0_usize, false);
    while let Some((at, character)) = characters.next() {
        let is_skipped = skipped_groups > 0;
        let escaped = if character == '\\' { characters.next().map(|(_, next)| next) } else { None };
        let looks_around = || ["(?=", "(?!", "(?<=", "(?<!"].iter().any(|start| pattern[at..].starts_with(start));
        match character {
            '[' | ']' => is_in_class = character == '[',
            '(' if !is_in_class && (is_skipped || looks_around()) => skipped_groups += 1,
            ')' if !is_in_class && is_skipped => skipped_groups -= 1,
            _ => {}
        }
        if !is_skipped && skipped_groups == 0 {
            kept.extend([character].into_iter().chain(escaped));
        }
    }
    kept
}

/// The texts that Python has put in quotes.
fn python_texts(message: &str) -> Vec<String> {
    let (mut characters, mut found) = (message.chars(), Vec::new());
    while let Some(quote) = characters.find(|character| matches!(character, '\'' | '"')) {
        let mut text = String::new();
        while let Some(character) = characters.next().filter(|character| *character != quote) {
            let escaped = if character == '\\' { characters.next() } else { None };
            text.extend(
                Some(character).filter(|_| !matches!(escaped, Some('\\' | '\'' | '"'))).into_iter().chain(escaped),
            );
        }
        found.push(text);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::holds_for_all;

    #[test]
    fn a_finding_holds_if_no_text_in_the_gaps_would_mend_it() {
        for (message, hopeless, mendable) in [
            (r"'x' does not match '^[a-z0-9][a-z0-9.-]*[a-z0-9]$'", "LOGS_*", "logs-*"),
            (r"'x' does not match '^(?!a(b|[)]))[a-z]+(?<!\\))$'", "A*", "c*"),
            (r"'x' does not match '^[a-z]+$'", "*-*", "*a*"),
            (r"'x' is not a 'Vpc.Id' with pattern '^vpc-\\d{8}$'", "vpc-*x", "v*1"),
            (r"'x' is not one of ['Active', 'PassThrough']", "in-*", "pass*"),
            (r"'x' is not of type 'integer'", "*s", "1*0"),
            (r"'x' is not of type 'boolean', 'array'", "in-*", "*"),
            (r"'x' is not a 'ipv4-network'", "10.0.*.0/42", "10.0.*.0/24"),
            (r"expected maximum length: 3, found: 12", "abcd*", "abc*"),
        ] {
            assert!(holds_for_all(message, hopeless) && !holds_for_all(message, mendable), "{message}");
        }
        assert!(holds_for_all("'x' is not of type 'array'", "*"));
        assert!(!holds_for_all(r"'x' does not match '^(b)\\1$'", "c*") && !holds_for_all("'x' is too small", "1*"));
    }
}
