//! Names in which `*` stands for a part that is not known. No logical ID or export may have that character.

/// Whether some name fits both patterns.
pub(crate) fn overlap(one: &str, other: &str) -> bool {
    match (known_ends(one), known_ends(other)) {
        (_, None) => fits(one, other),
        (None, _) => fits(other, one),
        // Whatever either has in its middle can go into a gap of the other.
        (Some((start, end)), Some((other_start, other_end))) => {
            (start.starts_with(other_start) || other_start.starts_with(start))
                && (end.ends_with(other_end) || other_end.ends_with(end))
        }
    }
}

/// The text before the first gap and after the last, if there is a gap.
pub(crate) fn known_ends(pattern: &str) -> Option<(&str, &str)> {
    Some((pattern.split_once('*')?.0, pattern.rsplit_once('*')?.1))
}

pub(crate) fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, end)) = known_ends(pattern) else { return pattern == name };
    let Some(middle) = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end)) else { return false };
    let mut pieces = pattern[start.len()..pattern.len() - end.len()].split('*');
    pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_fits_if_it_has_the_known_pieces_in_order() {
        assert!(fits("a*b*c", "abc") && fits("a*b*c", "a-b-c") && fits("*", "") && fits("ab", "ab"));
        assert!(!fits("a*a", "a") && !fits("*b*c*", "cb") && !fits("ab", "abc"));
    }

    #[test]
    fn two_patterns_overlap_if_their_ends_agree() {
        assert!(overlap("*-subnets", "*-private-subnets") && overlap("net-*", "*-ids") && overlap("net-ids", "*-ids"));
        assert!(!overlap("*-subnets", "*-zones") && !overlap("dev-*", "prod-*"));
    }
}
