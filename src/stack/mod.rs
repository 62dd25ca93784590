//! A template as CloudFormation will see it: typed, and in one canonical form.
//!
//! `side` expands a template and has the core compute what is known. `reader` turns what is left into terms, which
//! `evaluator` simplifies. An input that was given no value is a term like any other, so the same code reads a stack
//! for one deployment or for all.

pub(crate) mod budget;
pub(crate) mod cases;
mod cidr;
mod codes;
pub(crate) mod evaluator;
pub(crate) mod loops;
mod mappings;
pub(crate) mod module_mappings;
pub(crate) mod nested;
pub(crate) mod proof;
mod reader;
pub(crate) mod resource;
pub(crate) mod side;
pub(crate) mod stored;
pub(crate) mod term;
pub(crate) mod unseen;

use std::collections::{BTreeMap, BTreeSet};

use budget::ComparisonBudget;
use evaluator::TermEvaluator;
use mappings::MappingChanges;
use proof::Strictness;
use reader::{ChangedNames, TermReader};
use resource::Surroundings;
use side::ComputedSide;
use stored::StoredValues;
use term::{NamedCondition, Term};

use crate::aws::function::{FUNCTION_PREFIX, Function};
use crate::aws::sam::WEB_SOCKET_API;
use crate::tree::node::{Node, Text};
use crate::tree::path::{Path, Step};
use crate::tree::walk::{contains, fields_at};

/// The sections that a stack is made from, or that have no bearing on what is deployed.
const PLAIN_SECTIONS: [&str; 10] = [
    "AWSTemplateFormatVersion",
    "Conditions",
    "Description",
    "Mappings",
    "Metadata",
    "Outputs",
    "Parameters",
    "Resources",
    "Rules",
    "Transform",
];

pub(crate) struct Stack {
    pub resources: Entries,
    pub outputs: Entries,
    /// The resources whose condition is false.
    pub switched_off: Entries,
    switched_off_outputs: Entries,
    /// By name. Only a proof of every section reads them.
    conditions: BTreeMap<Text, Term>,
    /// `Hooks`, and whatever else a transform or CloudFormation itself acts on.
    pub other_sections: BTreeMap<Text, Term>,
    /// The parameters that are in use, and whose values are not known.
    pub used_parameters: BTreeSet<Text>,
    pub stored: StoredValues,
    /// The parameters of an SSM type that each condition depends on, if there are any.
    pub ssm_in_conditions: foldhash::HashMap<Term, BTreeSet<Text>>,
    /// By section: what has a `Fn::Transform` that is in no resource.
    pub snippet_sections: BTreeMap<Text, Term>,
    /// Only the new side has these: what each condition of either side that is not known stands for.
    pub definitions: foldhash::HashMap<NamedCondition, Term>,
    /// Only the new side has these: the resources, and the outputs, whose new condition holds wherever the old one did.
    pub widened: [BTreeSet<Text>; 2],
}

/// By logical ID.
pub(crate) type Entries = BTreeMap<Text, StackEntry>;

/// A resource or an output.
#[derive(Clone)]
pub(crate) struct StackEntry {
    /// A record. It has `Condition` only if that is not known, or is false and SAM drops it.
    pub attributes: Term,
}

impl StackEntry {
    pub(crate) fn get(&self, attribute: &str) -> Option<&Term> {
        self.attributes.get(attribute)
    }

    pub(crate) fn resource_type(&self) -> &str {
        self.get("Type").and_then(Term::as_text).unwrap_or_default()
    }

    pub(crate) fn condition(&self) -> Option<&Term> {
        self.get("Condition")
    }
}

impl Stack {
    /// Reads the old and the new side. Whatever means the same on both is the same term.
    pub(crate) fn pair(
        sides @ [old, new]: [&ComputedSide; 2],
        changed_parameters: &BTreeSet<Text>,
        strictness: Strictness,
        budget: &ComparisonBudget,
    ) -> [Self; 2] {
        let mut evaluator = TermEvaluator::new(budget);
        let mappings = MappingChanges::between(sides.map(|side| &side.computed));
        let changed = ChangedNames { parameters: changed_parameters.clone(), mappings };
        let [mut old, mut new] = [([old, new], &ChangedNames::default()), ([new, old], &changed)]
            .map(|(sides, changed)| Self::read(sides[0], strictness, TermReader::new(sides, changed, &mut evaluator)));
        new.widened =
            [evaluator.align(&mut old.resources, &new.resources), evaluator.align(&mut old.outputs, &new.outputs)];
        for (name, before) in &mut old.conditions {
            if let Some(after) = new.conditions.get(name).filter(|after| evaluator.agree(before, after)) {
                *before = after.clone();
            }
        }
        new.definitions = evaluator.definitions;
        [old, new]
    }

    fn read(side: &ComputedSide, strictness: Strictness, mut reader: TermReader) -> Self {
        let root = &side.computed;
        let others = by_key(root.fields().unwrap_or_default());
        let others = others.filter(|(name, _)| !PLAIN_SECTIONS.contains(&name.as_str()));
        let other_sections: BTreeMap<_, _> = others.map(|(name, node)| (name.clone(), reader.term(node))).collect();

        let [(off, on), (outputs_off, outputs_on)]: [(Vec<_>, Vec<_>); 2] = ["Resources", "Outputs"]
            .map(|name| entries(root, name).partition(|(_, entry)| is_switched_off(entry, &mut reader)));
        let switched_off = off.iter().map(|(id, _)| (*id).clone()).collect();
        let written = entries(&side.written, "Resources").map(|(id, node)| (id.as_str(), node)).collect();
        let around = Surroundings { switched_off: &switched_off, written };
        let resource = |id: &str, node: &Node, reader: &mut TermReader| resource::attributes(id, node, &around, reader);
        let output = |_: &str, node: &Node, reader: &mut TermReader| {
            Term::record(by_key(node.fields().unwrap_or_default()).map(|(name, value)| (name, reader.term(value))))
        };
        let conditions = entries(root, "Conditions").filter(|_| strictness == Strictness::EverySection);
        let mut resources = read_entries(on, &mut reader, resource);
        side.unexpanded.iter().for_each(|path| mark_unexpanded(&mut resources, path));
        Self {
            stored: StoredValues::of(&resources, &side.ssm_names),
            resources,
            outputs: read_entries(outputs_on, &mut reader, output),
            // What is read from here on is not deployed, so it uses no parameter.
            used_parameters: std::mem::take(&mut reader.used_parameters),
            switched_off: read_entries(off, &mut reader, resource),
            switched_off_outputs: read_entries(outputs_off, &mut reader, output),
            conditions: conditions.map(|(name, _)| (name.clone(), reader.condition(name))).collect(),
            other_sections,
            snippet_sections: snippet_sections(root, &mut reader),
            ssm_in_conditions: reader.ssm_in_conditions,
            definitions: foldhash::HashMap::default(),
            widened: Default::default(),
        }
    }
}

/// Puts a value that is not known where the expansion has left out an attribute or a property.
fn mark_unexpanded(resources: &mut Entries, path: &Path) {
    let [Step::Key(section), Step::Key(id), Step::Key(attribute), rest @ ..] = &path.0[..] else { return };
    let Some(resource) = resources.get_mut(id).filter(|_| section == "Resources") else { return };
    let mut value = Term::call(Function::Other("Fn::NotExpanded".into()), Term::text(""));
    if let ([Step::Key(name)], Some(properties @ Term::Record(_))) = (rest, resource.get(attribute)) {
        value = properties.with(name, Some(value));
    }
    resource.attributes = resource.attributes.with(attribute, Some(value));
}

fn snippet_sections(root: &Node, reader: &mut TermReader) -> BTreeMap<Text, Term> {
    let key = Function::Transform.name();
    let mut found = BTreeMap::new();
    for (name, section) in ["Parameters", "Mappings", "Conditions", "Outputs"].map(|name| (name, root.get(name))) {
        let section = section.filter(|section| contains(section, &|node| node.get(key).is_some()));
        found.extend(section.map(|section| (name.into(), reader.term(section))));
    }
    for (name, holder) in [("Resources", root.get("Resources").unwrap_or(&Node::NULL)), ("Transform", root)] {
        let Some(call) = holder.get(key) else { continue };
        // As text, so that the snippets inside resources are not taken for the section's own.
        let beside = Term::text(crate::text::write::json::compact(holder));
        found.insert(name.into(), Term::record([(key, reader.term(call)), ("Beside", beside)]));
    }
    found
}

/// The entries of a section. Loops and includes are none.
fn entries<'n>(root: &'n Node, name: &str) -> impl Iterator<Item = (&'n Text, &'n Node)> + use<'n> {
    by_key(fields_at(root, name)).filter(|(id, _)| !id.starts_with(FUNCTION_PREFIX))
}

fn condition(entry: &Node, reader: &mut TermReader) -> Term {
    entry.get("Condition").map_or(Term::Bool(true), |written| match written.as_str() {
        Some(name) => reader.condition(name),
        None => reader.term(written),
    })
}

fn is_switched_off(entry: &Node, reader: &mut TermReader) -> bool {
    condition(entry, reader) == Term::Bool(false) && entry.get("Type").and_then(Node::as_str) != Some(WEB_SOCKET_API)
}

fn read_entries(
    entries: Vec<(&Text, &Node)>,
    reader: &mut TermReader,
    attributes: impl Fn(&str, &Node, &mut TermReader) -> Term,
) -> Entries {
    let entry = |(id, node): (&Text, &Node)| {
        // A false one that SAM drops stays too, since a later SAM may heed it.
        let open = Some(condition(node, reader))
            .filter(|condition| *condition != Term::Bool(true) && !is_switched_off(node, reader));
        (id.clone(), StackEntry { attributes: attributes(id, node, reader).with("Condition", open) })
    };
    entries.into_iter().map(entry).collect()
}

/// The fields of an object or a record, as a map would give them.
pub(crate) fn by_key<V>(fields: &[(Text, V)]) -> impl Iterator<Item = (&Text, &V)> {
    fields.iter().map(|(key, value)| (key, value))
}

/// Each key of either side, with its old and its new value.
pub(crate) fn paired<K: Ord, V>(
    old: impl IntoIterator<Item = (K, V)>,
    new: impl IntoIterator<Item = (K, V)>,
) -> BTreeMap<K, [Option<V>; 2]> {
    let mut pairs: BTreeMap<K, [Option<V>; 2]> = old.into_iter().map(|(key, old)| (key, [Some(old), None])).collect();
    for (key, new) in new {
        pairs.entry(key).or_default()[1] = Some(new);
    }
    pairs
}
