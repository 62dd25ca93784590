//! The other `AllowedValues` of the parameters that an expansion depends on.

use foldhash::HashSet;

use super::stand_ins::allowed_values;
use super::trials::{Trial, TrialResults, Trials};
use crate::aws::parameter::{self, Declared, list_items};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Input};
use crate::tree::limits::MAX_FAULTS;
use crate::tree::node::Text;
use crate::tree::path::Path;
use crate::tree::wording::Shown;

/// Warnings of what goes wrong only with other values than those of the `usual` findings. One parameter is changed at a time.
pub(super) fn faults_under_other_values(trials: &Trials, usual: &TrialResults) -> Vec<Diagnostic> {
    let Some(first) = usual.trials.first() else { return Vec::new() };
    let inputs = &trials.request.inputs;
    let fixed: HashSet<&str> = first.expansion.fixed_parameters().collect();
    let open = parameter::declared(&trials.request.template.root).filter(|declared| {
        fixed.contains(declared.name.as_str()) && !declared.is_ssm && !inputs.parameters.contains_key(declared.name)
    });
    let (mut seen, mut found) = (usual.diagnostics.clone(), Vec::new());
    for declared in open {
        let current = current_items(&declared, first);
        for value in allowed_values(&declared).into_iter().filter(|value| !current.iter().any(|item| item == value)) {
            if trials.is_spent() || found.len() >= MAX_FAULTS {
                found.push(untried(declared.name, value));
                return found;
            }
            // A list gets the value in place of its last item, so that it keeps its length.
            let kept = current[..current.len().saturating_sub(1)].iter().map(Text::as_str);
            let whole = kept.chain([value]).collect::<Vec<_>>().join(",");
            for fault in trials.run(&inputs.clone().parameter(declared.name, &whole), true).diagnostics {
                let is_twin = |old: &Diagnostic| {
                    (old.code, &old.path) == (fault.code, &fault.path)
                        && (old.code.is_warning() || old.cause == fault.cause)
                };
                if !seen.iter().any(is_twin) {
                    seen.push(fault.clone());
                    found.push(under(fault, declared.name, &whole));
                }
            }
        }
    }
    found
}

fn current_items(declared: &Declared, first: &Trial) -> Vec<Text> {
    let default = declared
        .default_value()
        .and_then(|value| if declared.is_list { list_items(value) } else { Some(vec![value.text()?.into()]) });
    let stand_in = || first.stand_ins.0.get(&Input::Parameter(declared.name.clone())).map(|own| own.items.clone());
    default.or_else(stand_in).unwrap_or_default()
}

fn under(fault: Diagnostic, name: &str, value: &str) -> Diagnostic {
    let code = if fault.code.is_warning() { fault.code } else { Code::FAULT_UNDER_ALLOWED_VALUE };
    let cause = format!("if `{}` is `{}`, {}", Shown(name), Shown(value), fault.cause);
    Diagnostic { code, cause, ..fault }
}

fn untried(name: &str, value: &str) -> Diagnostic {
    let cause = format!(
        "there are too many allowed values to try: those of `{}` from `{}` on, and of later parameters, were not",
        Shown(name),
        Shown(value)
    );
    Diagnostic::new(Code::UNTRIED_VALUES, cause)
        .help("check each one that you deploy with, by giving it as the parameter's value")
        .at(Path::of_keys(["Parameters", name, "AllowedValues"]))
}
