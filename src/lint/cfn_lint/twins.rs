//! Faults that both `check` and cfn-lint find.

use crate::lint::traced::TracedFinding;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;

/// Our warnings, each with the starts of the IDs of cfn-lint's rules that report the same fault.
const TWINS: [(Code, &[&str]); 6] = [
    (Code::NAME_IN_KEY, &["E1029"]),
    (Code::UNKNOWN_ATTRIBUTE, &["E1001", "E3001", "E6001", "W3001"]),
    (Code::LIVE_MAPPING_KEY, &["E1011"]),
    (Code::NESTED_LIST, &["E3012", "E351"]),
    (Code::PAST_QUOTA, &["E2001", "E6001", "E6101", "E6102"]),
    (Code::MODULE_AFTER_MACRO, &["E3006", "E5001"]),
];

/// Of two twins, ours stays, since it knows the language. But an error does not give way to a warning: then cfn-lint's
/// stays, with our remedy.
pub(super) fn keep_one(ours: &mut Vec<Diagnostic>, theirs: &mut Vec<TracedFinding>) {
    ours.retain(|diagnostic| {
        let mut is_outranked = false;
        theirs.retain_mut(|finding| {
            if !is_twin(diagnostic, finding) {
                return true;
            }
            let outranks = diagnostic.code.is_warning() && finding.rule().starts_with('E');
            if outranks {
                finding.ours = Some(diagnostic.clone());
            }
            is_outranked |= outranks;
            outranks
        });
        !is_outranked
    });
}

fn is_twin(ours: &Diagnostic, theirs: &TracedFinding) -> bool {
    let mut places = [Some(&theirs.source), theirs.value_from.as_ref()].into_iter().flatten().map(|place| &place.0);
    if [Code::MISSING_NAME, Code::UNSEEN_NAME].contains(&ours.code) {
        // One may mark a function, and the other its argument.
        return theirs.missing_name().is_some()
            && places.any(|place| place.starts_with(&ours.path.0) || ours.path.0.starts_with(place));
    }
    // Such a rule also reports what an attribute lacks.
    if ours.code == Code::UNKNOWN_ATTRIBUTE && !theirs.names_its_key() {
        return false;
    }
    let rules = TWINS.iter().filter(|(code, _)| *code == ours.code).flat_map(|(_, rules)| *rules);
    rules.into_iter().any(|start| theirs.rule().starts_with(start))
        && places.any(|place| place.starts_with(&ours.path.0))
}
