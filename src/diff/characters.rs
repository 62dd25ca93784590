//! `get-template` gives `?` for each character outside ASCII, so its answer differs from the template that was deployed.

use std::collections::BTreeSet;

use super::Report;
use crate::stack::term::Term;
use crate::stack::{by_key, paired};
use crate::tree::node::{Node, Text};
use crate::tree::walk::fields_at;

/// The resources, outputs, parameters and rules that have a difference of that kind.
pub(super) fn lost(report: &Report, roots: [&Node; 2]) -> Vec<Text> {
    let resources = report.resources.iter().map(|change| (change.id.as_str(), &change.differences));
    let outputs = report.outputs.iter().filter_map(|change| Some((change.name.as_text()?, &change.differences)));
    let lost =
        resources.chain(outputs).filter(|(_, differences)| differences.iter().any(|found| is_loss(&found.values)));
    let declarations = ["Parameters", "Rules"].into_iter().flat_map(|name| {
        let [old, new] = roots.map(|root| by_key(fields_at(root, name)));
        paired(old, new).into_iter().filter(|(_, pair)| is_loss(&pair.map(|declared| declared.map(Term::data))))
    });
    let declarations = declarations.filter(|_| report.proof.is_some()).map(|(name, _)| name.clone());
    lost.map(|(id, _)| Text::from(id)).chain(declarations).collect::<BTreeSet<_>>().into_iter().collect()
}

fn is_loss(values: &[Option<Term>; 2]) -> bool {
    matches!(values, [Some(old), Some(new)] if old != new && (*old == in_ascii(new) || in_ascii(old) == *new))
}

fn in_ascii(term: &Term) -> Term {
    let ascii = |text: &str| text.replace(|character: char| !character.is_ascii(), "?");
    match term {
        Term::Text(text) => Term::text(ascii(text)),
        _ => term.with_children(in_ascii),
    }
}
