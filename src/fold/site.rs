//! The values inside entries that a local or a `Fn::Map` could stand for.

use super::context::SearchContext;
use super::label::{PlaceLabel, pair_name};
use super::measure::size;
use super::text::values;
use super::words::{pascal_case, plural};
use crate::aws::function::Function;
use crate::syntax::Section;
use crate::syntax::bindings::DeclarationKind;
use crate::syntax::module::module_name;
use crate::tree::limits::fold::MIN_SHARED_PROPERTIES_SIZE;
use crate::tree::node::{Node, NodeId, Text};

/// A value, where it is written.
#[derive(Clone)]
pub(super) struct ValueSite<'d> {
    pub node: &'d Node,
    pub label: PlaceLabel,
    /// The name of the entry or local that it is in.
    pub owner: &'d Text,
    /// The innermost map around it.
    pub map: Option<NodeId>,
    pub kind: SiteKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SiteKind {
    Value,
    Item,
    /// The collection of a variable.
    Collection,
    /// The whole value of a local.
    Local,
    /// All the properties of a resource.
    Properties,
}

/// Outer values come before those inside them.
pub(super) fn sites<'d>(context: &SearchContext<'d>) -> Vec<ValueSite<'d>> {
    let mut finder = SiteFinder { context, found: Vec::new() };
    let site = |owner, node, label, kind| ValueSite { node, label, owner, map: None, kind };
    for (name, value) in context.draft.section("Locals").iter().filter(|(_, value)| context.is_proved(value)) {
        finder.value(site(name, value, PlaceLabel::named(name), SiteKind::Local));
    }
    for section in Section::ALL {
        for (id, node, _) in context.entries(section) {
            let entry = site(id, node, PlaceLabel::default(), SiteKind::Value);
            let entry = if context.draft.is_map(node) { finder.map(&entry) } else { entry };
            for (attribute, value) in node.fields().unwrap_or_default() {
                match (section, attribute.as_str()) {
                    (Section::Resources, "Properties" | "Metadata") => {
                        finder.inside(&ValueSite { node: value, ..entry.clone() })
                    }
                    (Section::Outputs, "Value") => {
                        finder.value(entry.child(value, PlaceLabel::named(id), SiteKind::Value))
                    }
                    _ => {}
                }
            }
        }
    }
    finder.found
}

/// The `Properties` of each large resource. In one template, resources that have the same are a family.
pub(super) fn whole_properties<'d>(context: &SearchContext<'d>) -> impl Iterator<Item = ValueSite<'d>> {
    let resources = context.entries(Section::Resources).filter(|(_, resource, _)| module_name(resource).is_none());
    resources.filter_map(|(id, resource, _)| {
        let is_large = |node: &&Node| node.as_function().is_none() && size(node) >= MIN_SHARED_PROPERTIES_SIZE;
        let (node, label) = (resource.get("Properties").filter(is_large)?, PlaceLabel::named("Properties"));
        Some(ValueSite { node, label, owner: id, map: None, kind: SiteKind::Properties })
    })
}

impl<'d> ValueSite<'d> {
    fn child(&self, node: &'d Node, label: PlaceLabel, kind: SiteKind) -> Self {
        Self { node, label, owner: self.owner, map: self.map, kind }
    }
}

struct SiteFinder<'a, 'd> {
    context: &'a SearchContext<'d>,
    found: Vec<ValueSite<'d>>,
}

impl<'d> SiteFinder<'_, 'd> {
    fn value(&mut self, site: ValueSite<'d>) {
        if values(site.node).next().is_some()
            && !self.context.is_protected(site.node)
            && !self.context.draft.is_linked(site.node)
        {
            self.found.push(site.clone());
            self.inside(&site);
        }
    }

    /// Takes the collections of the map at `site`, and their cells. Gives the site with the map's variables in scope.
    fn map(&mut self, site: &ValueSite<'d>) -> ValueSite<'d> {
        let (context, site) = (self.context, ValueSite { map: Some(site.node.id()), ..site.clone() });
        for variable in context.variables_of(site.node.id()).iter().filter(|one| one.kind == DeclarationKind::Variable)
        {
            let (collection, label) = (&variable.node, PlaceLabel::named(&plural(&pascal_case(&variable.name))));
            self.found.push(site.child(collection, label, SiteKind::Collection));
            for row in values(collection).filter(|row| row.as_function().or(collection.as_function()).is_none()) {
                self.inside(&site.child(row, PlaceLabel::default(), SiteKind::Value));
            }
        }
        site
    }

    fn inside(&mut self, site: &ValueSite<'d>) {
        let ValueSite { node, label, .. } = site;
        match (node.as_function(), Function::called_by(node)) {
            (Some((_, arguments)), _) if self.context.draft.is_map(node) => {
                let site = self.map(site);
                values(arguments).take(1).for_each(|body| self.value(site.child(body, label.item(), SiteKind::Item)));
            }
            (_, Some((Function::If, arguments))) => {
                values(arguments)
                    .skip(1)
                    .for_each(|branch| self.value(site.child(branch, label.clone(), site.kind.of_branch())));
            }
            (_, Some((Function::Sub, arguments))) => {
                for (name, value) in values(arguments).filter_map(Node::fields).flatten() {
                    self.value(site.child(value, PlaceLabel::named(name), SiteKind::Value));
                }
            }
            (_, Some((Function::Split | Function::Select | Function::Join, arguments))) => {
                // A written list here is not one of like things, but its items may recur.
                let operands =
                    values(arguments).flat_map(|argument| argument.items().unwrap_or(std::slice::from_ref(argument)));
                operands.for_each(|operand| self.value(site.child(operand, label.clone(), SiteKind::Item)));
            }
            (Some(_), _) => {}
            (None, _) => {
                let name = pair_name(node);
                for (key, value) in node.fields().unwrap_or_default() {
                    self.value(site.child(value, label.field(key, name), SiteKind::Value));
                }
                node.items()
                    .unwrap_or_default()
                    .iter()
                    .for_each(|item| self.value(site.child(item, label.item(), SiteKind::Item)));
            }
        }
    }
}

impl SiteKind {
    fn of_branch(self) -> Self {
        if self == Self::Item { self } else { Self::Value }
    }
}
