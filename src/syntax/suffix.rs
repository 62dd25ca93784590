//! `::Lower` and the other suffixes that give the text of a value.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TextSuffix {
    Lower,
    Upper,
    Alnum,
    /// Changes nothing. It marks a `${…}` in a key as one to fill in.
    Text,
    /// Alone of these it follows a resource, and gives its logical ID.
    LogicalId,
}

impl TextSuffix {
    pub(super) const ALL: [Self; 5] = [Self::Lower, Self::Upper, Self::Alnum, Self::Text, Self::LogicalId];

    pub(crate) fn spelling(self) -> &'static str {
        match self {
            Self::Lower => "::Lower",
            Self::Upper => "::Upper",
            Self::Alnum => "::Alnum",
            Self::Text => "::Text",
            Self::LogicalId => "::LogicalId",
        }
    }

    /// Only ASCII is touched. Unicode's rules change between releases, and a result may be part of a logical ID.
    pub(crate) fn apply(self, text: &mut String) {
        match self {
            Self::Lower => text.make_ascii_lowercase(),
            Self::Upper => text.make_ascii_uppercase(),
            Self::Alnum => text.retain(|character| character.is_ascii_alphanumeric()),
            Self::Text | Self::LogicalId => {}
        }
    }
}

fn last_suffix(name: &str) -> Option<(&str, TextSuffix)> {
    TextSuffix::ALL.into_iter().find_map(|suffix| Some((name.strip_suffix(suffix.spelling())?, suffix)))
}

/// `name` without the suffixes that it ends in, and those in written order.
pub(super) fn split_suffixes(mut name: &str) -> (&str, Vec<TextSuffix>) {
    let mut suffixes = Vec::new();
    while let Some((rest, suffix)) = last_suffix(name) {
        name = rest;
        suffixes.push(suffix);
    }
    suffixes.reverse();
    (name, suffixes)
}

pub(crate) fn ends_in_suffix(name: &str) -> bool {
    last_suffix(name.trim_end()).is_some()
}

/// Whether a `${…}` in `text`, at any depth, ends in a suffix.
#[inline]
pub(super) fn has_hole_with_suffix(text: &str) -> bool {
    let ends_in_one = |rest: &str| rest.match_indices('}').any(|(end, _)| ends_in_suffix(&rest[..end]));
    text.bytes().position(|byte| byte == b'$').is_some_and(|start| ends_in_one(&text[start..]))
}
