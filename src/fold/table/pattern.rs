//! One text with holes that gives each row's text: `${AWS::StackName}-${queue}`.

use crate::eval::family::member_id::member_id;
use crate::fold::words::{first_word, is_word_end, shared_suffix};

/// What a hole is filled from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HoleSource {
    /// The key in this dimension.
    Key(usize, Casing),
    Column(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Casing {
    Same,
    Id,
    Lower,
    Upper,
}

impl Casing {
    pub const ALL: [Self; 4] = [Self::Same, Self::Id, Self::Lower, Self::Upper];

    pub fn apply(self, key: &str) -> String {
        match self {
            Self::Same => key.into(),
            Self::Id => member_id("", key).into(),
            Self::Lower => key.to_ascii_lowercase(),
            Self::Upper => key.to_ascii_uppercase(),
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum PatternPart {
    Literal(String),
    Hole(HoleSource),
}

pub(super) type TextPattern = Vec<PatternPart>;

/// A source, with its text in each row. That is never empty.
pub(super) type HoleTexts = (HoleSource, Vec<String>);

/// As much of the start of `texts` as `fillings` and shared words give, and what is left of each.
fn follow<'t>(texts: &'t [String], fillings: &[HoleTexts]) -> (TextPattern, Vec<&'t str>) {
    let (mut pattern, mut rests) = (TextPattern::new(), Vec::from_iter(texts.iter().map(String::as_str)));
    loop {
        let fits = |(_, fills): &&HoleTexts| {
            let fits_row = |(rest, fill): (&&str, &String)| {
                let is_letter = || fill.len() == 1 && rest.bytes().take(2).all(|byte| byte.is_ascii_uppercase());
                rest.starts_with(fill) && (is_word_end(rest, fill.len()) || is_letter())
            };
            rests.iter().zip(fills).all(fits_row)
        };
        let word = first_word(rests[0]);
        if let Some((source, fills)) = fillings.iter().find(fits) {
            pattern.push(PatternPart::Hole(*source));
            rests.iter_mut().zip(fills).for_each(|(rest, fill)| *rest = &rest[fill.len()..]);
        } else if !word.is_empty() && rests.iter().all(|rest| first_word(rest) == word) {
            match pattern.last_mut() {
                Some(PatternPart::Literal(literal)) => literal.push_str(word),
                _ => pattern.push(PatternPart::Literal(word.into())),
            }
            rests.iter_mut().for_each(|rest| *rest = &rest[word.len()..]);
        } else {
            return (pattern, rests);
        }
    }
}

pub(super) fn spell(texts: &[String], fillings: &[HoleTexts]) -> Option<TextPattern> {
    let (pattern, rests) = follow(texts, fillings);
    rests.iter().all(|rest| rest.is_empty()).then_some(pattern)
}

/// For texts that differ in one more piece: the pattern, in which `source` gives that piece, and each row's piece.
pub(super) fn cut(texts: &[String], fillings: &[HoleTexts], source: HoleSource) -> Option<(TextPattern, Vec<String>)> {
    let (mut pattern, rests) = follow(texts, fillings);
    let suffix = shared_suffix(&rests);
    let pieces = Vec::from_iter(rests.iter().map(|rest| rest[..rest.len() - suffix.len()].to_owned()));
    let starts_in_hole = suffix.matches("${").count() != suffix.matches('}').count();
    let is_piece = |piece: &String| !piece.is_empty() && !piece.contains(['$', '{', '}']);
    pattern.push(PatternPart::Hole(source));
    pattern.extend((!suffix.is_empty()).then(|| PatternPart::Literal(suffix.into())));
    (pieces.iter().all(is_piece) && !starts_in_hole && pattern.len() > 1).then_some((pattern, pieces))
}

/// `hole` gives the inside of a `${…}`, and is told whether that stands in a name: in `${Queue${x}.Arn}` it does.
pub(super) fn write(pattern: &[PatternPart], is_name: bool, hole: impl Fn(HoleSource, bool) -> String) -> String {
    let (mut out, mut open_holes) = (String::new(), usize::from(is_name));
    for part in pattern {
        match part {
            PatternPart::Hole(source) => out += &format!("${{{}}}", hole(*source, open_holes > 0)),
            PatternPart::Literal(text) => {
                for (at, mark) in text.match_indices(['{', '}']) {
                    let opens = mark == "{" && text[..at].ends_with('$') && !text[at..].starts_with("{!");
                    open_holes = (open_holes + usize::from(opens)).saturating_sub(usize::from(mark == "}"));
                }
                out += text;
            }
        }
    }
    out
}

/// Whether no hole stands in the first segment of a name, where it would be part of the name of a family.
pub(super) fn has_holes_only_after_dots(pattern: &[PatternPart], is_name: bool) -> bool {
    let mut is_in_first_segment = is_name;
    pattern.iter().all(|part| {
        let PatternPart::Literal(text) = part else { return !is_in_first_segment };
        let (opens, rest) = text.rsplit_once("${").map_or((is_in_first_segment, &**text), |(_, rest)| (true, rest));
        is_in_first_segment = opens && !rest.contains(['.', '}', '!']);
        true
    })
}
