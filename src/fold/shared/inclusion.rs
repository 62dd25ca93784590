//! How one template includes the shared file, and the edits that have it use the file's locals.

use std::path::Path;

use super::file::SharedFile;
use crate::aws::function::Function;
use crate::aws::transform::INCLUDE;
use crate::fold::context::SearchContext;
use crate::fold::locals::recurrence::WrittenValue;
use crate::fold::text::Draft;
use crate::fold::text::edit::TextEdit;
use crate::fold::{Made, Proposal};
use crate::project::files::{folder_of, without_detours};
use crate::syntax::Section;
use crate::tree::node::{Node, Text};

/// The local that holds the file, where the file's keys cannot be locals themselves.
const HOLDER: &str = "Shared";

pub(super) struct Inclusion {
    location: String,
    /// The local whose fields the file's keys are. With none, they are locals.
    holder: Option<Text>,
    /// The template has the include already.
    pub is_written: bool,
}

impl Inclusion {
    /// `location` leads from the folder of `template` to the shared file.
    pub fn of(template: &Path, location: &str, shared: &SharedFile, context: &SearchContext) -> Self {
        let reached = |location: &str| without_detours(&folder_of(template).join(location));
        let includes_it = |object: &Node| {
            let call = object.get(Function::Transform.name());
            let written = call.and_then(|call| call.get("Parameters")?.get("Location")?.as_str());
            written.is_some_and(|written| reached(written) == reached(location))
        };
        let (draft, locals) = (context.draft, context.draft.root.get("Locals").unwrap_or(&Node::NULL));
        let inclusion = |holder, is_written| Self { location: location.into(), holder, is_written };
        if includes_it(locals) {
            return inclusion(None, true);
        }
        if let Some((holder, _)) = draft.section("Locals").iter().find(|(_, value)| includes_it(value)) {
            return inclusion(Some(holder.clone()), true);
        }
        let taken = context.taken_names(Section::Resources);
        let clashes = |(name, value): &(Text, Node)| {
            taken.contains(name)
                && locals.get(name).is_none_or(|own| own != value || !draft.comments_of(own).is_empty())
        };
        // The packagers take only one include in an object.
        let needs_holder = locals.get(Function::Transform.name()).is_some() || shared.locals().iter().any(clashes);
        inclusion(needs_holder.then(|| HOLDER.into()), false)
    }

    /// Whether the template's own local `name` can simply go, once the shared file has the same.
    pub fn takes_over(&self, name: &str, draft: &Draft) -> bool {
        let locals = draft.section("Locals");
        let Some(position) = locals.iter().position(|(own, _)| own == name) else { return false };
        // The first entry of an object cannot be removed, but a new include can take its place.
        self.holder.is_none() && (position > 0 || !self.is_written) && draft.comments_of(&locals[position].1).is_empty()
    }

    fn reference(&self, name: &str) -> Node {
        match &self.holder {
            Some(holder) => Function::GetAtt.node([Node::string(format!("{holder}.{name}"))]),
            None => Function::Ref.node([Node::string(name)]),
        }
    }

    /// Puts the include first in `Locals`: in place of the first local if `replaces_first`.
    fn write(&self, replaces_first: bool, draft: &Draft) -> Option<TextEdit> {
        let parameters = Node::object([("Location", Node::string(&self.location))]);
        let call = Node::object([("Name", Node::string(INCLUDE)), ("Parameters", parameters)]);
        let (key, value) = match &self.holder {
            Some(holder) => (holder.as_str(), Node::call(Function::Transform.name(), call)),
            None => (Function::Transform.name(), call),
        };
        let Some((_, first)) = draft.section("Locals").first() else { return draft.add_locals(&[(key, &value)]) };
        let entry = [draft.printer(first).field(key, draft.printer(first).value(&value))];
        if replaces_first { draft.replace([first, first], &entry) } else { draft.insert_before(first, &entry) }
    }
}

/// The places in one template that have the value of one shared local.
pub(super) struct SharedUse<'a> {
    pub name: &'a str,
    pub places: Vec<WrittenValue<'a>>,
    pub inclusion: &'a Inclusion,
}

impl Proposal for SharedUse<'_> {
    fn edits(uses: &[&Self], context: &SearchContext) -> Option<Vec<TextEdit>> {
        let (draft, inclusion, locals) = (context.draft, uses.first()?.inclusion, context.draft.section("Locals"));
        let (mut edits, mut replaces_first) = (Vec::new(), false);
        for Self { name, places, .. } in uses {
            let own = locals.iter().position(|(own, _)| own == name).filter(|_| inclusion.takes_over(name, draft));
            for place in places {
                match own.filter(|own| locals[*own].1.id() == place.nodes[0].id()) {
                    Some(0) => replaces_first = true,
                    Some(own) => edits.push(draft.remove(&locals[own].1, &locals[own - 1].1)?),
                    None => place.replace(&inclusion.reference(name), draft, &mut edits)?,
                }
            }
        }
        if !inclusion.is_written {
            edits.push(inclusion.write(replaces_first, draft)?);
        }
        Some(edits)
    }

    fn made(&self) -> Vec<Made> {
        vec![Made::Shared(self.name.into())]
    }

    fn replaced(&self) -> Vec<&Node> {
        self.places.iter().flat_map(|place| place.nodes).collect()
    }
}
