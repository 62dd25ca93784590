//! What `fold` says that it did.

use std::path::Path;

use indexmap::IndexSet;

use crate::fold::{Folded, FoldedTogether, Made};
use crate::project::input::is_dash;
use crate::project::messages::Messages;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::wording::Shown;

pub(super) fn of_template(path: &Path, original: &str, folded: &Folded) -> Messages {
    let name = if is_dash(path) { "the template".into() } else { format!("`{}`", Shown(&path.to_string_lossy())) };
    if folded.made.is_empty() {
        return Messages::note(path, format!("{name} has nothing worth folding"), "it stays as it is");
    }
    let summary = format!("folded {name} from {} to {} lines", count_lines(original), count_lines(&folded.text));
    let mut notes = Messages::note(path, summary, made_lines(&folded.made).join("\n"));
    let has_loop = folded.made.iter().any(|made| matches!(made, Made::Loop { .. }));
    let given = Vec::from_iter(folded.given.names().map(|name| format!("`{}`", Shown(name))));
    if !given.is_empty() {
        let help = if has_loop && !folded.given.parameters.is_empty() {
            "a blank list gives a loop one item, and a family none"
        } else {
            "the original's own expansion depends on that too"
        };
        notes = notes.and(Messages::note(
            path,
            format!("the proof holds for the present value of {}", given.join(", ")),
            help,
        ));
    }
    if has_loop && folded.warnings.is_empty() {
        let help = "take it out of `Transform` if `diff` then finds no difference";
        notes = notes.and(Messages::note(path, "`AWS::LanguageExtensions` may no longer be needed", help));
    }
    let too_large = |warning: &Diagnostic| Messages::note(path, warning.cause(), warning.remedy().unwrap_or_default());
    notes.and(folded.size_warning.iter().map(too_large).collect())
}

fn count_lines(text: &str) -> usize {
    text.lines().flat_map(|line| line.split('\r')).count()
}

fn made_lines(made: &[Made]) -> Vec<String> {
    let (mut lines, mut lists, mut locals, mut shared) = (Vec::new(), 0, IndexSet::new(), IndexSet::new());
    for one in made {
        match one {
            Made::Family { .. } | Made::Loop { .. } => lines.push(one.to_string()),
            Made::List => lists += 1,
            Made::Local(name) => _ = locals.insert(Shown(name).to_string()),
            Made::Shared(name) => _ = shared.insert(Shown(name).to_string()),
        }
    }
    lines.extend((lists > 0).then(|| format!("Runs of list items as Fn::Map: {lists}")));
    for (label, names) in [("Locals", locals), ("Shared locals", shared)] {
        lines.extend((!names.is_empty()).then(|| format!("{label}: {}", Vec::from_iter(names).join(", "))));
    }
    lines
}

pub(super) fn of_shared_file(path: &Path, together: &FoldedTogether) -> Messages {
    let name = Shown(&path.to_string_lossy()).to_string();
    let (summary, help) = match together.added.len() {
        0 => (format!("nothing was added to `{name}`"), "these templates repeat nothing more that is worth sharing"),
        count => (
            format!("added {count} {} to `{name}`", if count == 1 { "local" } else { "locals" }),
            if together.old_bytes.is_empty() {
                "commit it with the templates; `sam deploy` and `aws cloudformation package` upload it"
            } else {
                "if a template that was not given includes it too, compare that one with `diff --base`"
            },
        ),
    };
    Messages::note(path, summary, help)
}

pub(super) fn of_included_file(path: &Path) -> Messages {
    let text = format!("`{}` is included by another of these templates", Shown(&path.to_string_lossy()));
    Messages::note(path, text, "it stays as it is")
}

/// What is different from now on, said once for all the templates.
pub(super) fn of_run(results: &[(&Path, Folded)], macro_name: &str) -> Messages {
    let changed = || results.iter().filter(|(_, folded)| !folded.made.is_empty());
    let needs_macro = changed().find(|(_, folded)| folded.adds_macro).map(|(path, _)| {
        let text =
            format!("a folded template needs the macro `{}`, or `cfn-lists expand`, to deploy", Shown(macro_name));
        Messages::note(path, text, "deploy the macro once in each account and region, or deploy what `expand` writes")
    });
    let needs_scan = changed().next().map(|(path, _)| {
        Messages::note(
            path,
            "a security scanner, such as checkov or cfn-guard, must now be run through `cfn-lists scan`",
            "given the folded template itself, it misses what comes from a family or a local, and passes",
        )
    });
    needs_macro.into_iter().chain(needs_scan).collect()
}
