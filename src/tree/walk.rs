//! Ways through a tree that do not depend on what it means.

use super::node::{Node, Text};
use super::path::{Path, Step};

/// Calls `see` with `node`, which is at `path`, and with everything inside it.
pub(crate) fn visit<'n>(node: &'n Node, path: &mut Path, see: &mut impl FnMut(&Path, &'n Node)) {
    see(path, node);
    for (step, child) in node.children() {
        path.0.push(step);
        visit(child, path, see);
        path.0.pop();
    }
}

pub(crate) fn visit_sections<'n>(root: &'n Node, sections: &[&str], mut see: impl FnMut(&Path, &'n Node)) {
    for (name, section) in fields(root).iter().filter(|(name, _)| sections.contains(&name.as_str())) {
        visit(section, &mut Path::of_keys([name.as_str()]), &mut see);
    }
}

/// Whether `node`, or anything inside it, passes the test.
pub(crate) fn contains(node: &Node, test: &impl Fn(&Node) -> bool) -> bool {
    test(node) || node.children().any(|(_, child)| contains(child, test))
}

/// The fields of `node`, and none if it is no object.
pub(crate) fn fields(node: &Node) -> &[(Text, Node)] {
    node.fields().unwrap_or_default()
}

/// The fields of the object under `key`.
pub(crate) fn fields_at<'n>(node: &'n Node, key: &str) -> &'n [(Text, Node)] {
    node.get(key).map(fields).unwrap_or_default()
}

/// The items of a list, or the one value that is written in its place.
pub(crate) fn one_or_many(node: &Node) -> &[Node] {
    node.items().unwrap_or(std::slice::from_ref(node))
}

pub(crate) fn below(path: &Path, key: &str) -> Path {
    Path([path.0.as_slice(), &[Step::Key(key.into())]].concat())
}

pub(crate) fn last_key(path: &Path) -> Option<&str> {
    if let Some(Step::Key(key)) = path.0.last() { Some(key) } else { None }
}

/// The nodes on the way from `root` to `path`, both included, as far as the way exists.
pub(crate) fn along<'n>(root: &'n Node, path: &Path) -> impl Iterator<Item = &'n Node> {
    let inside = path.0.iter().scan(root, |node, step| node.child(step).inspect(|child| *node = child));
    std::iter::once(root).chain(inside)
}

/// What `keys` lead to from `node`, which is at `path`. A `*` is every field or item.
pub(crate) fn follow<'n>(node: &'n Node, path: &Path, keys: &[&str]) -> Vec<(Path, &'n Node)> {
    let Some((key, rest)) = keys.split_first() else { return vec![(path.clone(), node)] };
    let next = node.children().filter(|(step, _)| *key == "*" || matches!(step, Step::Key(name) if name == key));
    next.flat_map(|(step, child)| follow(child, &Path([path.0.as_slice(), &[step]].concat()), rest)).collect()
}

/// `root`, with each of these values at its path. Of two that lie inside one another, the inner one counts.
pub(crate) fn replaced(root: &Node, values: Vec<(Path, Node)>) -> Node {
    fn rebuild(node: &Node, depth: usize, values: Vec<(Path, Node)>) -> Node {
        let (mut own, mut inside) = (None, foldhash::HashMap::<_, Vec<_>>::default());
        for (path, value) in values {
            match path.0.get(depth) {
                Some(step) => inside.entry(step.clone()).or_default().push((path, value)),
                None => own = Some(value),
            }
        }
        let node = own.as_ref().unwrap_or(node);
        let mut steps = node.children().map(|(step, _)| step);
        node.with_children(|child| match steps.next().and_then(|step| inside.remove(&step)) {
            Some(values) => rebuild(child, depth + 1, values),
            None => child.clone(),
        })
    }
    rebuild(root, 0, values)
}
