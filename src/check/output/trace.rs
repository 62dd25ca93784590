//! From a fault in the expansion to a diagnostic about the source.

use foldhash::HashMap;

use crate::check::walk::along;
use crate::expand::Expansion;
use crate::syntax::MAP;
use crate::tree::diagnostic::{Diagnostic, FurtherPlace};
use crate::tree::limits::check::MAX_OUTPUT_FAULTS;
use crate::tree::limits::{MAX_FAULTS, MAX_LISTED_CHOICES};
use crate::tree::node::Node;
use crate::tree::path::{Path, Step, paths_of};

/// A diagnostic whose path is still that of the output.
pub(in crate::check) struct OutputFault {
    pub diagnostic: Diagnostic,
    blame: Blame,
    /// The tree that the path leads into, if that is the output with its loops expanded.
    tree: Option<Node>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Blame {
    Value,
    Place,
    RewrittenPlace,
}

impl OutputFault {
    /// Shown where the value was written, which may be a table's cell or a local.
    pub fn of_value(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, blame: Blame::Value, tree: None }
    }

    /// Shown where the value is used.
    pub fn of_place(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, blame: Blame::Place, tree: None }
    }

    /// Like `of_place`, but it is no fault if the author wrote it just so.
    pub fn if_rewritten(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, blame: Blame::RewrittenPlace, tree: None }
    }

    pub fn within(self, tree: &Node) -> Self {
        Self { tree: Some(tree.clone()), ..self }
    }
}

/// Gives each fault its place in `source`. A fault that several members have is shown once, with a count.
pub(in crate::check) fn to_source(
    mut faults: Vec<OutputFault>,
    source: &Node,
    expansion: &Expansion,
) -> Vec<Diagnostic> {
    if faults.is_empty() {
        return Vec::new();
    }
    faults.truncate(MAX_OUTPUT_FAULTS);
    let (output, secrets) = (&expansion.template.root, &expansion.secret_arguments);
    let origin =
        |fault: &OutputFault| expansion.origins.of(fault.tree.as_ref().unwrap_or(output), &fault.diagnostic.path);
    let origins: Vec<_> = faults.iter().map(origin).collect();
    let paths =
        paths_of(source, origins.iter().flat_map(|origin| [origin.source].into_iter().chain(origin.value_from)));
    let instances_at = expansion.instance_places(source);
    let mut shown: Vec<Diagnostic> = Vec::new();
    // For each one that is shown, the items of the last member that was counted. Members come one after another.
    let mut counted: HashMap<usize, Vec<String>> = HashMap::default();
    for (OutputFault { mut diagnostic, blame, .. }, origin) in faults.into_iter().zip(origins) {
        let instances = instances_at(&diagnostic.path);
        let place = paths.get(&origin.source).cloned().unwrap_or_default();
        if blame == Blame::RewrittenPlace && is_as_written(source, &place, output, &diagnostic.path) {
            continue;
        }
        match origin.value_from.and_then(|id| paths.get(&id)).filter(|_| blame == Blame::Value) {
            Some(value) => (diagnostic.path, diagnostic.used_at) = (value.clone(), Some(place)),
            None => diagnostic.path = place,
        }
        diagnostic.items = origin.member.map(|member| member.items.clone()).unwrap_or_default();
        secrets.iter().for_each(|secret| diagnostic.hide(secret));
        add_places(&mut diagnostic, &instances);
        let in_place =
            shown.iter().enumerate().filter(|(_, old)| old.code == diagnostic.code && old.path == diagnostic.path);
        let twins = in_place.filter(|(_, old)| old.cause == diagnostic.cause || old.items != diagnostic.items);
        match twins.min_by_key(|(_, old)| old.cause != diagnostic.cause).map(|(index, _)| index) {
            Some(index) => {
                let last = counted.entry(index).or_insert_with(|| shown[index].items.clone());
                shown[index].more_items += usize::from(*last != diagnostic.items);
                *last = diagnostic.items;
                add_places(&mut shown[index], &instances);
            }
            None if shown.len() < MAX_FAULTS => shown.push(diagnostic),
            None => {}
        }
    }
    shown
}

/// Adds those that it lacks, as far as a reader has use for them.
pub(crate) fn add_places(diagnostic: &mut Diagnostic, places: &[FurtherPlace]) {
    for place in places {
        if diagnostic.further_places.len() < MAX_LISTED_CHOICES && !diagnostic.further_places.contains(place) {
            diagnostic.further_places.push(place.clone());
        }
    }
}

fn is_as_written(source: &Node, place: &Path, output: &Node, path: &Path) -> bool {
    let is_in_map = place.0.iter().any(|step| matches!(step, Step::Key(key) if key == MAP));
    let written = along(output, path).last();
    // Inside a `Fn::ForEach`, an origin is no more exact than the loop, but the path is still that of the source.
    !is_in_map && [place, path].into_iter().any(|place| along(source, place).last() == written)
}
