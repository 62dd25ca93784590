//! The tree that templates are read into and written from. Cloning shares it.

use std::sync::Arc;

pub(crate) type Text = ecow::EcoString;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Null,
    Bool(bool),
    /// A JSON number, spelt as it was written: `1.10` is not `1.1`.
    Number(Text),
    String(Text),
    /// A string made from digits that YAML had bare, with a leading 0. AWS's tools may read those as octal, so it
    /// cannot name a resource. In every other way it is a string.
    ZeroPadded(Text),
    List(Arc<[Node]>),
    /// In written order, with no key twice.
    Object(Arc<[(Text, Node)]>),
}

pub(crate) fn names_function(key: &str) -> bool {
    key == "Ref" || key.starts_with("Fn::")
}

#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// The length as compact JSON, if nothing needs an escape. An escape is at most six times its character.
    pub least_bytes: usize,
    pub levels: usize,
}

impl Extent {
    fn with(self, punctuation: usize, child: &Node) -> Self {
        let child = child.extent();
        Self {
            least_bytes: self.least_bytes + punctuation + child.least_bytes,
            levels: self.levels.max(child.levels + 1),
        }
    }
}

impl Node {
    pub(crate) fn string(text: impl Into<Text>) -> Self {
        Self::String(text.into())
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Node>) -> Self {
        Self::List(items.into_iter().collect())
    }

    pub(crate) fn object<K: Into<Text>>(fields: impl IntoIterator<Item = (K, Node)>) -> Self {
        Self::Object(fields.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// `{function: argument}`
    pub(crate) fn call(function: &str, argument: Node) -> Self {
        Self::object([(function, argument)])
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) | Self::ZeroPadded(text) => Some(text),
            _ => None,
        }
    }

    /// A scalar as CloudFormation would join it.
    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Bool(true) => Some("true"),
            Self::Bool(false) => Some("false"),
            Self::Number(text) => Some(text),
            _ => self.as_str(),
        }
    }

    /// Like `text`, but empty for what is not a scalar.
    pub(crate) fn into_text(self) -> Text {
        match self {
            Self::String(text) | Self::ZeroPadded(text) | Self::Number(text) => text,
            other => other.text().unwrap_or_default().into(),
        }
    }

    pub(crate) fn items(&self) -> Option<&[Node]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    pub(crate) fn fields(&self) -> Option<&[(Text, Node)]> {
        match self {
            Self::Object(fields) => Some(fields),
            _ => None,
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.fields()?.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// Measures the tree without reading any text.
    pub(crate) fn extent(&self) -> Extent {
        let flat = |least_bytes| Extent { least_bytes, levels: 0 };
        let empty = Extent { least_bytes: 1, levels: 1 };
        match self {
            Self::List(items) => items.iter().fold(empty, |so_far, item| so_far.with(1, item)),
            Self::Object(fields) => fields.iter().fold(empty, |so_far, (key, value)| so_far.with(key.len() + 4, value)),
            Self::String(text) | Self::ZeroPadded(text) => flat(text.len() + 2),
            Self::Number(text) => flat(text.len()),
            Self::Null | Self::Bool(_) => flat(4),
        }
    }

    /// Roughly what the children take on the heap, as if none were shared.
    pub(crate) fn heap_bytes(&self) -> usize {
        const ALLOCATION: usize = 32;
        let text = |text: &Text| if text.len() > Text::INLINE_LIMIT { ALLOCATION + text.len() } else { 0 };
        match self {
            Self::List(items) => ALLOCATION + size_of_val(&**items) + items.iter().map(Self::heap_bytes).sum::<usize>(),
            Self::Object(fields) => {
                ALLOCATION
                    + size_of_val(&**fields)
                    + fields.iter().map(|(key, value)| text(key) + value.heap_bytes()).sum::<usize>()
            }
            Self::String(long) | Self::Number(long) | Self::ZeroPadded(long) => text(long),
            Self::Null | Self::Bool(_) => 0,
        }
    }

    /// Like `as_call`, but only if the key names a function.
    pub(crate) fn as_function(&self) -> Option<(&str, &Node)> {
        self.as_call().filter(|(key, _)| names_function(key))
    }

    /// The key and value of an object with one key, which is the form of every function.
    pub(crate) fn as_call(&self) -> Option<(&str, &Node)> {
        match self.fields()? {
            [(function, argument)] => Some((function, argument)),
            _ => None,
        }
    }
}
