//! The core says which input it lacks. This says how to give it.

use crate::tree::diagnostic::{Diagnostic, Input};
use crate::tree::wording::Shown;

/// The diagnostic, with the flag for what it wants at the end of its remedy.
pub(super) fn with_flag(diagnostic: &Diagnostic) -> Diagnostic {
    let advice = diagnostic.wanted.as_deref().map(|input| match input {
        Input::Parameter(name) => format!("give it with `-p {}=VALUE` or in `--parameters FILE`", Shown(name)),
        Input::Resolved(name) => {
            format!("give it with `--resolved {}=VALUE`, or as a `ResolvedValue` in `--parameters FILE`", Shown(name))
        }
        Input::Region => "give it with `--region`".into(),
        Input::Account => "give it with `--account`".into(),
        Input::MacroName => "If the macro is deployed under that name, give it with `--macro-name`".into(),
    });
    let remedy = match (diagnostic.remedy.clone(), advice) {
        (Some(remedy), Some(advice)) if remedy.ends_with('?') => Some(format!("{remedy} {advice}")),
        (Some(remedy), Some(advice)) => Some(format!("{remedy}; {advice}")),
        (remedy, advice) => remedy.or(advice),
    };
    Diagnostic { remedy, wanted: None, ..diagnostic.clone() }
}
