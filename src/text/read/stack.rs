//! Where the readers gather children, so that each list and object is allocated once, at its size.

use std::ops::Range;

use foldhash::HashSet;

use super::ReadError;
use super::json::Recorder;
use crate::tree::code::Code;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

/// The children of every list and object that is still open, outermost first.
#[derive(Default)]
pub(super) struct ChildStack {
    pub items: Vec<Node>,
    pub fields: Vec<(Text, Node)>,
}

pub(super) struct OpenObject {
    start: usize,
    /// Made once there are too many keys to search.
    keys: Option<HashSet<Text>>,
}

impl ChildStack {
    pub fn close_list(&mut self, start: usize) -> Node {
        Node::list(self.items.drain(start..))
    }

    pub fn open_object(&self) -> OpenObject {
        OpenObject { start: self.fields.len(), keys: None }
    }

    /// Sees to it that the object has no other field of this key. Call before the field is pushed.
    #[inline]
    pub fn claim(
        &mut self,
        object: &mut OpenObject,
        key: &Text,
        span: impl Fn() -> Range<usize>,
        recorder: &mut impl Recorder,
    ) -> Result<(), ReadError> {
        const MOST_SEARCHED: usize = 16;
        let earlier = &self.fields[object.start..];
        let mut names = earlier.iter().map(|(name, _)| name);
        let repeated = if earlier.len() <= MOST_SEARCHED {
            names.any(|name| name == key)
        } else {
            !object.keys.get_or_insert_with(|| names.cloned().collect()).insert(key.clone())
        };
        if repeated {
            if !recorder.tolerates_duplicate(span()) {
                return Err(duplicate(key).at(span()));
            }
            self.fields.extract_if(object.start.., |(name, _)| name == key).for_each(drop);
        }
        Ok(())
    }

    pub fn close_object(&mut self, object: OpenObject) -> Node {
        Node::object(self.fields.drain(object.start..))
    }
}

#[cold]
fn duplicate(key: &str) -> ReadError {
    ReadError::new(Code::DUPLICATE_KEY, format!("duplicate key `{}`", Shown(key)))
        .remedy("rename or remove one of the two")
}
