//! The bindings of a template and of its modules as one, and the entries that families and instances make.

use foldhash::HashMap;

use super::analysis::Analysis;
use crate::syntax::Section;
use crate::syntax::bindings::{Bindings, Declaration, DeclarationKind, MapDeclaration, ModuleBindings, NameUse};
use crate::text::write::MASK;
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::walk::fields_at;

/// Each of these is asked of the outermost bindings. A node is in one template only, so its ID is enough.
impl Bindings {
    pub(super) fn templates(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.modules.iter().map(|module| &module.bindings))
    }

    /// Those of the template that has this declaration or map.
    pub(super) fn holding(&self, id: NodeId) -> &Self {
        self.templates().find(|own| own.declarations.contains_key(&id) || own.maps.contains_key(&id)).unwrap_or(self)
    }

    pub(super) fn kind_of(&self, id: NodeId) -> Option<DeclarationKind> {
        self.holding(id).declarations.get(&id).map(|declared| declared.kind)
    }

    pub(super) fn map_at(&self, id: NodeId) -> Option<&MapDeclaration> {
        self.holding(id).maps.get(&id)
    }

    pub(super) fn map_with_options(&self, options: NodeId) -> Option<&MapDeclaration> {
        let mut maps = self.templates().flat_map(|own| own.maps.values());
        maps.find(|map| map.options.as_ref().map(Node::id) == Some(options))
    }

    pub(super) fn all_uses(&self) -> impl Iterator<Item = (&Self, &NameUse)> {
        self.templates().flat_map(|own| own.uses.iter().map(move |used| (own, used)))
    }

    pub(super) fn is_computed(&self, node: &Node) -> bool {
        self.templates().any(|own| own.has_our_syntax(node))
    }

    /// The module of an instance, or of a family of them.
    pub(super) fn module_at(&self, instance: NodeId) -> Option<&ModuleBindings> {
        self.modules.get(*self.holding(instance).instances.get(&instance)?)
    }
}

/// An entry of an expansion.
pub(super) struct MadeEntry {
    pub section: Section,
    pub id: Text,
    /// What the template that its maker is written in calls it.
    pub own_id: Text,
}

impl Analysis {
    /// The entries that each family, each instance and each entry of a module makes, with the first trial that has any.
    pub fn made(&self) -> HashMap<NodeId, (usize, Vec<MadeEntry>)> {
        let (bindings, mut made) = (self.bindings(), HashMap::<_, (_, Vec<_>)>::default());
        // These are known from their plans, even if they are too faulty to be written.
        for (family, (trial, members)) in self.members() {
            if let Some(Declaration { kind: DeclarationKind::Family(section), .. }) = bindings.declarations.get(&family)
                && !bindings.instances.contains_key(&family)
            {
                let entry = |id: &Text| MadeEntry { section: *section, id: id.clone(), own_id: id.clone() };
                made.insert(family, (trial, members.iter().map(|member| entry(&member.id)).collect()));
            }
        }
        for (position, trial) in self.checked.trials.iter().enumerate().filter(|_| !bindings.modules.is_empty()) {
            for section in [Section::Resources, Section::Outputs] {
                for (id, _) in fields_at(&trial.expansion.template.root, section.name()) {
                    let mut add = |maker: NodeId, own_id: &Text| {
                        let (first, entries) = made.entry(maker).or_insert((position, Vec::new()));
                        entries.extend((*first == position).then(|| MadeEntry {
                            section,
                            id: id.clone(),
                            own_id: own_id.clone(),
                        }));
                    };
                    let (mut own_id, mut module) = (id, None);
                    for instance in trial.expansion.instances(section, id) {
                        add(instance.node.id(), own_id);
                        (own_id, module) = (&instance.inner_id, bindings.module_at(instance.node.id()));
                    }
                    let name = trial.expansion.member(section, id).map_or(own_id, |member| &member.family);
                    if let Some(written) = module.and_then(|module| module.bindings.named(section.into(), name)) {
                        add(written.node.id(), own_id);
                    }
                }
            }
        }
        made
    }

    /// `text` without the arguments of the modules' `NoEcho` parameters.
    pub fn without_secret_arguments(&self, text: &str) -> String {
        let seen = if self.bindings().modules.is_empty() { &[] } else { self.sightings() };
        seen.iter().flat_map(|seen| &seen.secrets).fold(text.into(), |text, secret| text.replace(secret.as_str(), MASK))
    }

    /// The same for each text in `node`.
    pub fn masked(&self, node: &Node) -> Node {
        match (node.text(), node.fields()) {
            _ if self.bindings().modules.is_empty() => node.clone(),
            (Some(text), _) => Some(self.without_secret_arguments(text))
                .filter(|masked| masked != text)
                .map_or(node.clone(), Node::string),
            (_, Some(fields)) => {
                Node::object(fields.iter().map(|(key, value)| (self.without_secret_arguments(key), self.masked(value))))
            }
            _ => node.with_children(|item| self.masked(item)),
        }
    }
}
