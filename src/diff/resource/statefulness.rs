//! Whether the resources of a type hold data, as `stateful.txt` says.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::aws::sam;
use crate::aws::table::blocks;

const TABLE: &str = include_str!("../stateful.txt");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Statefulness {
    Stateless,
    /// As for a custom resource, a registry module, or a type that is newer than the table.
    Unknown,
    Stateful,
}

/// By service and name.
static CLASSES: LazyLock<HashMap<(&str, &str), Statefulness>> = LazyLock::new(|| entries().collect());

fn entries() -> impl Iterator<Item = ((&'static str, &'static str), Statefulness)> {
    let lines =
        blocks(TABLE).into_iter().flat_map(|(service, lines)| lines.into_iter().map(move |line| (service, line)));
    lines.flat_map(|(service, line)| {
        let mut words = line.split_once(':').map_or(line, |(words, _)| words).split(' ');
        let class = match words.next() {
            Some("stateless") => Statefulness::Stateless,
            Some("unknown") => Statefulness::Unknown,
            Some("stateful") => Statefulness::Stateful,
            _ => unreachable!("the table is built in, and `{line}` has no class"),
        };
        words.map(move |name| ((service, name), class))
    })
}

fn listed(resource_type: &str) -> Option<Statefulness> {
    CLASSES.get(&sam::plain_type(resource_type).rsplit_once("::")?).copied()
}

pub(crate) fn of(resource_type: &str) -> Statefulness {
    listed(resource_type).unwrap_or(Statefulness::Unknown)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_type_of_the_schema_is_classed_once_and_no_other() {
        let schemas = [
            include_str!("../replacement.txt"),
            include_str!("../../aws/schema/lists.txt"),
            include_str!("../../aws/sam/properties.txt"),
        ];
        let headings = schemas.into_iter().flat_map(blocks).flat_map(|(heading, _)| heading.split(' '));
        let types: BTreeSet<_> = headings.map(sam::plain_type).collect();
        let missing = Vec::from_iter(types.iter().filter(|name| listed(name).is_none()));
        assert!(missing.is_empty(), "class these in src/diff/stateful.txt: {missing:?}");
        assert_eq!(entries().count(), types.len(), "a type is there twice, or is not in the schema");
    }
}
