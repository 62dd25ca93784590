//! What is written for a part that is not expanded, and whether anything that it uses is edited.

use std::collections::BTreeSet;
use std::ops::Bound;

use foldhash::{HashMap, HashSet};

use super::UnexpandedPart;
use crate::aws::entry::type_of;
use crate::aws::function::{Function, LOOP_PREFIX};
use crate::aws::resource_type::is_serverless;
use crate::aws::{parameter, transform};
use crate::diff::resource::difference::Comparer;
use crate::model::Model;
use crate::stack::budget::ComparisonBudget;
use crate::stack::stored::OPENING;
use crate::stack::term::Term;
use crate::syntax::bindings::{Declaration, NameUse, UseTarget};
use crate::syntax::module::module_name;
use crate::syntax::{DeclarationKind, Namespace, Section};
use crate::tree::limits::diff::STEPS_PER_TERM;
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::path::Path;

/// The bindings do not have such a name, since it is left to `AWS::LanguageExtensions`.
fn computes_a_condition_name(node: &Node) -> bool {
    use Function::{FindInMap, If, Join, Ref, Select, Sub};
    let name = If.argument_in(node).and_then(|choice| choice.items()?.first()).or(node.get("Condition"));
    matches!(name.and_then(Function::called_by), Some((FindInMap | If | Join | Ref | Select | Sub, _)))
}

/// One side's template, with the names that each of its nodes uses.
pub(super) struct IndexedSource<'m> {
    model: &'m Model,
    uses: HashMap<NodeId, Vec<&'m NameUse>>,
    /// The parameters of the macro itself.
    settings: Option<&'m Node>,
}

impl<'m> IndexedSource<'m> {
    pub fn new(model: &'m Model, macro_name: &str) -> Self {
        let mut uses: HashMap<_, Vec<_>> = HashMap::default();
        model.bindings.uses.iter().for_each(|used| uses.entry(used.node.id()).or_default().push(used));
        let settings = transform::entry(&model.template.root, macro_name).and_then(|entry| entry.get("Parameters"));
        Self { model, uses, settings }
    }

    /// `parts`, with the instances and loops that may hold them in place of those that the template does not declare.
    pub fn outermost(&self, parts: &BTreeSet<UnexpandedPart>) -> BTreeSet<UnexpandedPart> {
        let (mut own, inside): (BTreeSet<_>, BTreeSet<_>) =
            parts.iter().cloned().partition(|part| !self.nodes(part).is_empty());
        let whole = BTreeSet::from_iter(own.iter().filter(|part| part.inner.is_empty()).map(|part| part.name.clone()));
        let suspect = |declared: &Declaration| {
            let (DeclarationKind::Entry(section) | DeclarationKind::Family(section)) = declared.kind else {
                return None;
            };
            // What an instance holds may get a name that the template declares too.
            let mut later = whole.range::<Text, _>((Bound::Excluded(&declared.name), Bound::Unbounded));
            let has_namesake = later.next().is_some_and(|name| name.starts_with(declared.name.as_str()))
                || (declared.node.get("LogicalIds").is_some() && !whole.is_empty());
            let may_hold_one = match module_name(&declared.node) {
                Some(_) => has_namesake || !inside.is_empty(),
                None => declared.name.starts_with(LOOP_PREFIX) && !inside.is_empty(),
            };
            let part = UnexpandedPart::at(&Path::of_keys([section.name(), &declared.name]));
            may_hold_one.then_some(UnexpandedPart { is_suspect: true, ..part })
        };
        let suspects = BTreeSet::from_iter(self.model.bindings.declarations.values().filter_map(suspect));
        own.extend(if suspects.is_empty() { inside } else { suspects });
        own
    }

    /// The module that the entry `node` is an instance of, and all the modules that this uses.
    fn modules(&self, node: &Node) -> Vec<&'m Node> {
        let bindings = &self.model.bindings;
        let mut used = indexmap::IndexSet::<usize>::from_iter(bindings.instances.get(&node.id()).copied());
        let mut found = Vec::new();
        while let Some(module) = used.get_index(found.len()).and_then(|index| bindings.modules.get(*index)) {
            used.extend(module.bindings.instances.values());
            found.push(&module.node);
        }
        found
    }

    /// The entry or the section that a part is, or lies in.
    pub fn entry(&self, part: &UnexpandedPart) -> Option<&'m Node> {
        match Section::named(&part.section) {
            Some(section) => self.model.bindings.named(section.into(), &part.name).map(|declared| &declared.node),
            None => self.model.template.root.get(&part.section),
        }
    }

    /// What is written for a part. None if this side does not have its entry.
    pub fn nodes(&self, part: &UnexpandedPart) -> Vec<&'m Node> {
        let root = &self.model.template.root;
        let Some(entry) = self.entry(part) else { return Vec::new() };
        // An instance's properties are not those of the resources that it makes.
        let is_instance = module_name(entry).is_some();
        let inner = part.inner.iter().try_fold(entry, |node, key| node.get(key)).filter(|_| !is_instance);
        let repeating = ["Map", "MapOptions"].into_iter().filter_map(|name| entry.get(name));
        let is_plain = !type_of(entry).is_empty() && !is_instance && !is_serverless(type_of(entry));
        let globals = root.get("Globals").filter(|_| !is_plain && part.section == "Resources");
        [inner.unwrap_or(entry)]
            .into_iter()
            .chain(repeating)
            .chain(globals)
            .chain(self.settings)
            .chain(self.modules(entry))
            .collect()
    }

    /// The declaration that a section has for `used`, or for a computed name all that it may be.
    fn declarations(&self, used: &NameUse, budget: &ComparisonBudget) -> Vec<&'m Declaration> {
        let bindings = &self.model.bindings;
        let mut found: Vec<_> = match &used.target {
            UseTarget::Computed { start } if budget.spend(bindings.declarations.len()) => {
                bindings.declarations.values().filter(|declared| declared.name.starts_with(start.as_str())).collect()
            }
            _ => bindings.target(used).into_iter().collect(),
        };
        // A variable is declared inside what uses it, and so has been compared already.
        found.retain(|one| {
            bindings.named(used.namespace, &one.name).is_some_and(|named| named.node.id() == one.node.id())
        });
        found
    }
}

pub(super) struct EditSearch<'s> {
    pub differing: &'s BTreeSet<Text>,
    pub comparer: &'s Comparer<'s>,
    /// The nested stacks of the new side whose files have changed.
    pub changed_stacks: &'s HashSet<NodeId>,
    /// An SSM parameter or a secret of the template gets another value.
    pub edits_a_store: bool,
    /// All that the part uses.
    pub parameters: BTreeSet<Text>,
    pub is_touched: bool,
}

impl EditSearch<'_> {
    /// Goes through all that `nodes` use on their `own` side, and holds it against the `other`.
    pub fn follow<'m>(&mut self, nodes: &[&'m Node], [own, other]: [&IndexedSource<'m>; 2]) {
        let budget = self.comparer.budget;
        let (mut pending, mut seen) = (nodes.to_vec(), HashSet::default());
        while let Some(node) = pending.pop().filter(|_| budget.spend(STEPS_PER_TERM)) {
            pending.extend(node.children().map(|(_, child)| child));
            self.is_touched |= self.changed_stacks.contains(&node.id());
            self.is_touched |= self.edits_a_store && node.as_str().is_some_and(|text| text.contains(OPENING));
            let any_condition = computes_a_condition_name(node).then(|| NameUse {
                node: node.clone(),
                name: Text::new(),
                namespace: Namespace::Conditions,
                target: UseTarget::Computed { start: Text::new() },
                scope: None,
            });
            for used in own.uses.get(&node.id()).into_iter().flatten().copied().chain(&any_condition) {
                self.is_touched |= self.reads_a_changed_resource(used);
                for declared in own.declarations(used, budget).into_iter().filter(|one| seen.insert(one.node.id())) {
                    let twin = other.model.bindings.named(used.namespace, &declared.name);
                    let twin = twin.filter(|twin| twin.kind == declared.kind);
                    self.is_touched |= twin.is_none();
                    match declared.kind {
                        DeclarationKind::Parameter => {
                            self.is_touched |= self.differing.contains(&declared.name)
                                || (self.edits_a_store && parameter::is_ssm(&declared.node));
                            self.parameters.insert(declared.name.clone());
                        }
                        // Only what happens to it matters, and not how it is written.
                        DeclarationKind::Entry(Section::Resources)
                            if self.comparer.new.resources.contains_key(&declared.name)
                                && module_name(&declared.node).is_none() => {}
                        _ => {
                            self.is_touched |= twin.is_some_and(|twin| {
                                twin.node != declared.node || other.modules(&twin.node) != own.modules(&declared.node)
                            });
                            pending.push(&declared.node);
                        }
                    }
                }
            }
        }
    }

    fn reads_a_changed_resource(&self, used: &NameUse) -> bool {
        let affected = self.comparer.affected;
        if used.namespace != Namespace::Values || affected.is_empty() {
            return false;
        }
        if let UseTarget::Computed { start } = &used.target {
            return affected.range(start.clone()..).next().is_some_and(|(id, _)| id.starts_with(start.as_str()));
        }
        let (name, attribute) =
            used.name.split_once('.').map_or((&*used.name, None), |(name, rest)| (name, Some(rest)));
        let reference = Term::reference(name, attribute.map(Term::text));
        !self.comparer.differences(&reference, &reference).is_empty()
    }
}
