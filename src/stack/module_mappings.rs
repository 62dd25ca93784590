//! A module's mappings get names of their own in the output. Here each takes the name of the mapping that it stands for
//! on the other side, so that moving one into a module, or out of it, changes no look-up.

use std::collections::BTreeMap;

use super::budget::ComparisonBudget;
use super::by_key;
use super::side::ComputedSide;
use super::term::Term;
use crate::aws::function::Function;
use crate::tree::node::{Node, Text};
use crate::tree::walk::{contains, fields, fields_at};

const MAPPINGS: &str = "Mappings";

/// Each side still means what it did: only names that no template writes are changed.
pub(crate) fn match_names(old: &mut ComputedSide, new: &mut ComputedSide, budget: &ComparisonBudget) {
    take_names(new, old, budget);
    take_names(old, new, budget);
}

fn take_names(side: &mut ComputedSide, other: &ComputedSide, budget: &ComparisonBudget) {
    let has_computed_mapping = |node: &Node| lookup(node).is_some_and(|(mapping, _)| mapping.as_str().is_none());
    if side.module_mappings.is_empty() || contains(&side.computed, &has_computed_mapping) {
        return;
    }
    let [mut own, others]: [BTreeMap<_, _>; 2] = [&*side, other].map(|side| {
        by_key(fields_at(&side.computed, MAPPINGS))
            .map(|(name, table)| (name.clone(), (table.clone(), Term::data(table))))
            .collect()
    });
    let mut names = BTreeMap::new();
    for generated in side.module_mappings.iter().filter(|name| !others.contains_key(*name)) {
        let Some((table, data)) = own.get(generated).cloned() else { continue };
        if !budget.spare(others.len() * (data.size() + generated.len())) {
            break;
        }
        // A generated name holds the one that the module wrote.
        let likeness = |(name, (_, other)): (&Text, &(_, Term))| (*other == data, generated.contains(name.as_str()));
        let is_free = |name: &Text| own.get(name).is_none_or(|(taken, _)| *taken == table);
        let fitting = others.iter().filter(|one| likeness(*one) != (false, false) && is_free(one.0));
        if let Some((name, _)) = fitting.max_by_key(|one| (likeness(*one), one.0.len())) {
            own.remove(generated);
            own.insert(name.clone(), (table, data));
            names.insert(generated.as_str(), name);
        }
    }
    if !names.is_empty() {
        let mappings = Node::object(own.into_iter().map(|(name, (table, _))| (name, table)));
        let section = |(name, section): &(Text, Node)| {
            (name.clone(), if name == MAPPINGS { mappings.clone() } else { renamed(section, &names) })
        };
        side.computed = Node::object(fields(&side.computed).iter().map(section));
    }
}

/// The mapping of a `Fn::FindInMap`, and its other arguments.
fn lookup(node: &Node) -> Option<(&Node, &[Node])> {
    Function::FindInMap.argument_in(node)?.items()?.split_first()
}

fn renamed(node: &Node, names: &BTreeMap<&str, &Text>) -> Node {
    let node = node.with_children(|child| renamed(child, names));
    let with_name = |(mapping, keys): (&Node, &[Node])| {
        let name = Node::string(*names.get(mapping.as_str()?)?);
        Some(Node::call(Function::FindInMap.name(), Node::list([name].into_iter().chain(keys.iter().cloned()))))
    };
    lookup(&node).and_then(with_name).unwrap_or(node)
}
