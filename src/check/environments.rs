//! One report for several deployments. What they all have is said once, and the rest names its environments.

use std::path::PathBuf;

use indexmap::{IndexMap, IndexSet};

use crate::project::messages::{FileRole, Message, Messages, Subject};
use crate::text::source::FileId;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::wording::Shown;

/// A diagnostic, with the name of the environment in which it was found.
pub(crate) type InEnvironment<'n> = (Option<&'n str>, Diagnostic);

/// The messages of each environment, as one list.
pub(crate) fn merged_messages(mut reports: Vec<(Option<&str>, Messages)>) -> Messages {
    let count = reports.len();
    if count == 1 {
        return reports.remove(0).1;
    }
    let mut by_file: IndexMap<Option<PathBuf>, (Option<Subject>, Vec<InEnvironment>)> = IndexMap::new();
    let mut notes = IndexSet::new();
    for (name, message) in reports.into_iter().flat_map(|(name, all)| all.0.into_iter().map(move |one| (name, one))) {
        match message {
            Message::Note { file, text, help } => _ = notes.insert((file, text, help)),
            Message::Diagnostics { subject, diagnostics } => {
                let file = subject.as_ref().map(|subject| subject.map.file(FileId::MAIN).path.clone());
                // A parameter file is what it is, whichever environment reads it.
                let name = name.filter(|_| subject.as_ref().is_some_and(|one| one.role == FileRole::Template));
                let (_, found) = by_file.entry(file).or_insert((subject, Vec::new()));
                found.extend(diagnostics.into_iter().map(|diagnostic| (name, diagnostic)));
            }
        }
    }
    let found = by_file
        .into_values()
        .map(|(subject, found)| Message::Diagnostics { subject, diagnostics: merged(found, count) });
    Messages(found.chain(notes.into_iter().map(|(file, text, help)| Message::Note { file, text, help })).collect())
}

/// The diagnostics of one file in `count` environments, each once.
pub(crate) fn merged(found: Vec<InEnvironment>, count: usize) -> Vec<Diagnostic> {
    if count == 1 {
        return found.into_iter().map(|(_, diagnostic)| diagnostic).collect();
    }
    let mut groups: IndexMap<_, (Diagnostic, IndexSet<&str>)> = IndexMap::new();
    for (name, diagnostic) in found {
        let Diagnostic { code, path, focus, cause, .. } = &diagnostic;
        let key = (*code, path.clone(), format!("{focus:?}"), cause.clone());
        groups.entry(key).or_insert((diagnostic, IndexSet::new())).1.extend(name);
    }
    groups.into_values().map(|(diagnostic, names)| only_in(diagnostic, &names, count)).collect()
}

/// Names the environments among the items, unless they are all of the `count` that there are.
pub(crate) fn only_in(mut diagnostic: Diagnostic, names: &IndexSet<&str>, count: usize) -> Diagnostic {
    if (1..count).contains(&names.len()) {
        let names: Vec<_> = names.iter().map(|name| Shown(name).to_string()).collect();
        diagnostic.items.insert(0, format!("environment = {}", names.join(" or ")));
    }
    diagnostic
}
