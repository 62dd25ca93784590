//! The names that a template declares. They are gathered first, so that order of declaration never matters.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::HashMap;

use super::lets::written_lets;
use super::module::module_name;
use super::program::Section;
use crate::aws::function::{FUNCTION_PREFIX, NO_VALUE};
use crate::aws::parameter;
use crate::aws::parameter::Declared;
use crate::aws::resource_type::is_serverless;
use crate::residual::{Kind, Name, Role};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Faults, Site};
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

pub(crate) const FAMILY_PREFIX: &str = "Fn::Map::";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Meaning {
    Parameter(usize),
    /// An entry that is not a family, by its position in its section.
    Entry(usize),
    Family(usize),
    Local(usize),
    /// A parameter of a module.
    Argument(usize),
    /// One instance of a module, by its position among the families.
    Instance(usize),
}

pub(crate) struct Declarations<'t> {
    pub parameters: Vec<Declared<'t>>,
    /// Parameters and locals share a table with resources, since `Ref` reaches all three.
    tables: [HashMap<&'t str, Meaning>; 3],
    pub(super) families: Vec<&'t str>,
    /// The names of the locals and the families of resources, which a `Ref` may be a slip for.
    pub(super) ours: Vec<&'t str>,
    /// The variables and `Let`s of every family of resources: what may follow a member, as in `subnet::zone`.
    pub(super) member_names: Rc<BTreeSet<&'t str>>,
    pub is_module: bool,
    pub has_instances: bool,
    /// A family, an instance or SAM may make a resource whose ID is not written.
    pub(super) has_unwritten_ids: bool,
}

pub(super) fn entries<'t>(root: Site<'t>, section: &str) -> &'t [(Text, Node)] {
    root.get(section).and_then(Node::fields).unwrap_or_default()
}

/// The name of the family that an entry declares, if it declares one.
pub(super) fn family_name<'t>(key: &'t str, entry: &Node) -> Option<&'t str> {
    key.strip_prefix(FAMILY_PREFIX)
        .or_else(|| (!key.starts_with(FUNCTION_PREFIX) && entry.get("Map").is_some()).then_some(key))
}

impl<'t> Declarations<'t> {
    pub(super) fn of(root: Site<'t>, is_module: bool, errors: &mut Faults<'t>) -> Self {
        let parameters: Vec<_> = parameter::declared(root).collect();
        let mut names = Self {
            parameters: Vec::new(),
            tables: Default::default(),
            families: Vec::new(),
            ours: Vec::new(),
            member_names: Rc::default(),
            is_module,
            has_instances: false,
            has_unwritten_ids: false,
        };
        for (index, parameter) in parameters.iter().enumerate() {
            let meaning = if is_module { Meaning::Argument(index) } else { Meaning::Parameter(index) };
            names.declare(Section::Resources, parameter.name, meaning, parameter.node, errors);
        }
        names.parameters = parameters;
        for section in Section::ALL {
            for (index, (key, entry)) in entries(root, section.name()).iter().enumerate() {
                let family = family_name(key, entry);
                let is_instance = section == Section::Resources && module_name(entry).is_some();
                let single = (is_instance && !key.starts_with(FUNCTION_PREFIX)).then_some(key.as_str());
                let meaning = match (family, single) {
                    (Some(_), _) => Meaning::Family(names.families.len()),
                    (None, Some(_)) => Meaning::Instance(names.families.len()),
                    (None, None) => Meaning::Entry(index),
                };
                names.declare(section, family.unwrap_or(key), meaning, entry, errors);
                names.families.extend(family.or(single));
                names.has_instances |= is_instance;
                names.has_unwritten_ids |= is_module
                    && section == Section::Resources
                    && (meaning.is_ours()
                        || entry.get("Connectors").is_some()
                        || entry.get("Type").and_then(Node::as_str).is_none_or(is_serverless));
                if let (Some(variables), Section::Resources) = (entry.get("Map"), section) {
                    let groups = variables.items().unwrap_or(std::slice::from_ref(variables));
                    let declared =
                        groups.iter().filter_map(Node::fields).flatten().chain(written_lets(entry.get("MapOptions")));
                    Rc::make_mut(&mut names.member_names).extend(declared.map(|(name, _)| name.as_str()));
                }
            }
        }
        for (index, (name, value)) in entries(root, "Locals").iter().enumerate() {
            names.declare(Section::Resources, name, Meaning::Local(index), value, errors);
        }
        names
    }

    fn declare(&mut self, section: Section, name: &'t str, meaning: Meaning, site: Site<'t>, errors: &mut Faults<'t>) {
        if section == Section::Resources && meaning.is_ours() && !matches!(meaning, Meaning::Argument(_)) {
            self.ours.push(name);
        }
        let earlier = *self.tables[section as usize].entry(name).or_insert(meaning);
        // A parameter and a resource with one name are CloudFormation's to refuse.
        if earlier != meaning && (earlier.is_ours() || meaning.is_ours()) {
            let cause = format!("`{}` names both {} and {}", Shown(name), earlier.noun(section), meaning.noun(section));
            errors.add(Fault::new(Code::NAME_TAKEN, site, cause).on_key().remedy("rename one of them"));
        }
    }

    pub(crate) fn get(&self, section: Section, name: &str) -> Option<Meaning> {
        self.tables[section as usize].get(name).copied()
    }

    pub(crate) fn names(&self, section: Section) -> impl Iterator<Item = &'t str> {
        self.tables[section as usize].keys().copied()
    }

    /// The parameters, locals and families: what an unknown name may be a slip for.
    pub(crate) fn value_names(&self) -> impl Iterator<Item = &'t str> {
        self.parameters
            .iter()
            .map(|parameter| parameter.name.as_str())
            .chain(self.ours.iter().copied().filter(|name| !name.starts_with(FUNCTION_PREFIX)))
    }

    /// A hole of a `Fn::Sub` that is not ours.
    pub(crate) fn dotted(&self, name: &str) -> Kind<'t> {
        name.split_once('.')
            .map_or_else(|| self.ordinary(name, None), |(target, rest)| self.ordinary(target, Some(rest)))
    }

    /// A reference that is not ours.
    pub(crate) fn ordinary(&self, target: &str, attribute: Option<&str>) -> Kind<'t> {
        let role = match self.get(Section::Resources, target) {
            _ if attribute.is_some() => Role::Resource,
            Some(Meaning::Parameter(index)) => Role::Parameter { index, is_list: self.parameters[index].is_list },
            None if target == NO_VALUE => return Kind::NoValue,
            None if target.starts_with("AWS::") => Role::Pseudo,
            _ => Role::Resource,
        };
        Kind::Name(Name { target: target.into(), attribute: attribute.map(Text::from), role })
    }
}

impl Meaning {
    pub(crate) fn is_ours(self) -> bool {
        !matches!(self, Self::Parameter(_) | Self::Entry(_))
    }

    pub(crate) fn noun(self, section: Section) -> &'static str {
        match (self, section) {
            (Self::Parameter(_) | Self::Argument(_), _) => "a parameter",
            (Self::Instance(_), _) => "an instance of a module",
            (Self::Family(_), _) => "a family",
            (Self::Local(_), _) => "a local",
            (Self::Entry(_), Section::Resources) => "a resource",
            (Self::Entry(_), Section::Outputs) => "an output",
            (Self::Entry(_), Section::Conditions) => "a condition",
        }
    }
}
