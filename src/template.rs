use crate::node::{Node, Text};

/// A CloudFormation template, before or after expansion. It keeps the order of keys and the spelling of numbers.
#[derive(Clone, Debug)]
pub struct Template {
    pub(crate) root: Node,
    /// Keys that YAML had as bare digits with a leading 0: to keys what [`Node::ZeroPadded`] is to values.
    pub(crate) zero_padded_keys: foldhash::HashSet<Text>,
}

impl Template {
    pub(crate) fn new(root: Node) -> Self {
        Self { root, zero_padded_keys: foldhash::HashSet::default() }
    }
}
