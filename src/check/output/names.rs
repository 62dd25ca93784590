//! References to names that the expansion does not have.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::TrialView;
use super::declared::KnownIds;
use super::trace::OutputFault;
use crate::aws::function::{Function, PSEUDO_PARAMETERS};
use crate::aws::transform::{INCLUDE, SAM};
use crate::check::sketch::Sketcher;
use crate::check::transforms;
use crate::check::walk::{
    COMPUTED_PART, along, contains, entries, fields_at, follow, heads, names_in, names_of, one_or_many, visit_sections,
};
use crate::model::Model;
use crate::syntax::bindings::{DeclarationKind, UseTarget};
use crate::syntax::{Bindings, Section, Usage};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::check::MAX_OUTPUT_FAULTS;
use crate::tree::limits::{MAX_MISTYPED_BYTES, MAX_SLIP_CANDIDATES, MAX_SLIP_CHECKS};
use crate::tree::lineage::Lineage;
use crate::tree::node::{Node, Text};
use crate::tree::path::{Path, Step};
use crate::tree::wildcard::{fits, overlap};
use crate::tree::wording::{Shown, choices, closest};

/// What a reference may name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Referent {
    ParameterOrResource,
    Resource,
    Condition,
}

impl Referent {
    fn section(self) -> Section {
        if self == Self::Condition { Section::Conditions } else { Section::Resources }
    }
}

/// A family that other values than the stand-ins may give other members.
struct OpenFamily {
    section: Section,
    /// What their logical IDs are like, with `*` for the rest.
    ids: String,
    made_from: Lineage,
}

/// `output` is the expansion with its loops expanded too.
pub(super) fn missing(output: &Node, model: &Model, trial: TrialView) -> Vec<OutputFault> {
    let parameters = fields_at(output, "Parameters").iter().map(|(name, _)| name.as_str()).chain(PSEUDO_PARAMETERS);
    let ids = |section| KnownIds::of(output, section, spoiled_ids(model, trial, section));
    let mut search = NameSearch {
        output,
        trial,
        bindings: &model.bindings,
        loop_identifiers: names_of(&model.bindings, &[DeclarationKind::LoopIdentifier]),
        parameters: parameters.collect(),
        resources: ids(Section::Resources),
        conditions: ids(Section::Conditions),
        open_families: [Section::Resources, Section::Conditions]
            .map(|one| open_families(model, trial, one))
            .into_iter()
            .flatten()
            .collect(),
        verdicts: HashMap::default(),
        remedies_left: MAX_SLIP_CHECKS,
        suppliers: HashMap::default(),
        has_snippets: OnceCell::new(),
        found: Vec::new(),
    };
    visit_sections(output, &["Rules", "Globals", "Conditions", "Resources", "Outputs"], |path, node| {
        search.call(path, node)
    });
    for (path, entry) in [Section::Resources, Section::Outputs].into_iter().flat_map(|section| entries(output, section))
    {
        let dependencies = [follow(entry, &path, &["DependsOn"]), follow(entry, &path, &["DependsOn", "*"])].concat();
        for (referent, names) in
            [(Referent::Resource, dependencies), (Referent::Condition, follow(entry, &path, &["Condition"]))]
        {
            names.iter().for_each(|(path, name)| search.written(referent, name, path));
        }
    }
    search.found
}

/// What the logical IDs of the members of this family are like.
fn member_ids(model: &Model, trial: TrialView, section: Section, family: &str) -> String {
    let map =
        model.bindings.named(section.into(), family).and_then(|family| model.bindings.maps.get(&family.node.id()));
    match map.and_then(|map| map.option("LogicalId")) {
        // With `LogicalIds`, on an instance or on one around it, what it makes may have any ID.
        _ if is_of_modules(&model.bindings, section, family) => "*".into(),
        Some(written) => Sketcher::new(&model.template.root, trial.given).sketch(written),
        None => format!("{family}*"),
    }
}

/// Whether this is an instance that has `LogicalIds`, or a family inside a module.
fn is_of_modules(bindings: &Bindings, section: Section, family: &str) -> bool {
    let declared = bindings.named(section.into(), family);
    !bindings.modules.is_empty() && declared.is_none_or(|declared| declared.node.get("LogicalIds").is_some())
}

/// The IDs that may be missing only because a fault has spoiled a part of the expansion.
fn spoiled_ids(model: &Model, trial: TrialView, section: Section) -> Vec<String> {
    let spoiled = &trial.expansion.origins.spoiled;
    let families = spoiled.families.iter().filter(|(own, _)| *own == section);
    let mut ids: Vec<_> = families.map(|(_, family)| member_ids(model, trial, section, family)).collect();
    for path in &spoiled.paths {
        match path.0.as_slice() {
            [Step::Key(own), Step::Key(id), ..] if own == section.name() => ids.push(id.to_string()),
            [Step::Key(own), ..] if own == "Globals" && section == Section::Resources => ids.push("*".into()),
            _ => {}
        }
    }
    // What SAM makes for a resource depends on its properties.
    if transforms::declares(&model.template.root, SAM) && !ids.is_empty() {
        ids = ids.iter().flat_map(|id| [format!("{id}*"), format!("{id}.*")]).chain(["Serverless*".into()]).collect();
    }
    ids
}

fn open_families(model: &Model, trial: TrialView, section: Section) -> Vec<OpenFamily> {
    let ids = fields_at(&trial.expansion.template.root, section.name()).iter().filter(|_| !trial.stand_ins.is_empty());
    let members = ids.filter_map(|(id, _)| trial.expansion.member(section, id));
    let plans: HashMap<_, _> = members.map(|member| (&member.family, &member.made_from)).collect();
    // An argument may decide what an instance makes.
    let instances = model.bindings.instances.keys().filter_map(|id| model.bindings.declarations.get(id));
    let instances = instances.filter(|_| section == Section::Resources);
    let open = model.bindings.of_kind(DeclarationKind::Family(section)).chain(instances).filter_map(|family| {
        let name = &family.name;
        let made_from =
            plans.get(name).map_or_else(|| trial.expansion.fixed_by_entry(section, name), |&own| own.clone());
        let has_stand_in = trial.stand_ins.among(&made_from).next().is_some();
        has_stand_in.then(|| OpenFamily { section, ids: member_ids(model, trial, section, name), made_from })
    });
    open.collect()
}

struct NameSearch<'s> {
    output: &'s Node,
    trial: TrialView<'s>,
    bindings: &'s Bindings,
    loop_identifiers: HashSet<&'s str>,
    parameters: HashSet<&'s str>,
    resources: KnownIds,
    conditions: KnownIds,
    open_families: Vec<OpenFamily>,
    /// For each name that has been looked for, its error, unless it exists or may.
    verdicts: HashMap<(Referent, Text), Option<Diagnostic>>,
    remedies_left: usize,
    /// What may add names of each kind to the template.
    suppliers: HashMap<Referent, Option<&'s str>>,
    /// Whether any macro but `AWS::Include` is called with `Fn::Transform`.
    has_snippets: OnceCell<bool>,
    found: Vec<OutputFault>,
}

impl NameSearch<'_> {
    fn call(&mut self, path: &Path, node: &Node) {
        for (usage, name) in names_in(node) {
            let focus = if usage == Usage::Sub { Focus::Hole(name.as_ref().into()) } else { Focus::Value };
            match (usage, name.split_once('.')) {
                // SAM takes `Ref: Function.Alias`.
                (Usage::Ref, _) | (Usage::Sub, None) => {
                    self.look_for(Referent::ParameterOrResource, &name, path, focus)
                }
                (_, parts) => self.look_for(Referent::Resource, parts.map_or(&name, |(head, _)| head), path, focus),
            }
        }
        let inside = |steps: &[Step]| Path([path.0.as_slice(), steps].concat());
        match Function::called_by(node) {
            Some((function @ Function::If, arguments)) => {
                let path = inside(&[Step::Key(function.name().into()), Step::Index(0)]);
                one_or_many(arguments).iter().take(1).for_each(|name| self.written(Referent::Condition, name, &path));
            }
            // Anywhere else, an object with just that key is data.
            Some((Function::Condition, name)) if path.0.len() > 1 && path.0[0] == Step::Key("Conditions".into()) => {
                self.written(Referent::Condition, name, path);
            }
            _ => {}
        }
    }

    fn written(&mut self, referent: Referent, name: &Node, path: &Path) {
        name.as_str().into_iter().for_each(|name| self.look_for(referent, name, path, Focus::Value));
    }

    fn look_for(&mut self, referent: Referent, name: &str, path: &Path, focus: Focus) {
        let is_parameter = referent == Referent::ParameterOrResource && self.parameters.contains(name);
        if is_parameter || self.ids(referent).exact.contains(name) || self.found.len() >= MAX_OUTPUT_FAULTS {
            return;
        }
        let key = (referent, Text::from(name));
        if !self.verdicts.contains_key(&key) {
            let verdict = self.verdict(referent, name, path);
            self.remedies_left = self.remedies_left.saturating_sub(usize::from(verdict.is_some()));
            self.verdicts.insert(key.clone(), verdict);
        }
        let Some(mut fault) = self.verdicts[&key].clone() else { return };
        if let Some(supplier) = self.supplier(referent, path).filter(|_| fault.code == Code::MISSING_NAME) {
            (fault.code, fault.cause) = (Code::UNSEEN_NAME, format!("{}, unless {supplier} supplies it", fault.cause));
        }
        self.found.push(OutputFault::of_value(fault.at(path.clone()).focused(focus)));
    }

    fn verdict(&self, referent: Referent, name: &str, path: &Path) -> Option<Diagnostic> {
        if self.is_filled_in_later(name) || self.ids(referent).has(name) {
            return None;
        }
        let families = || self.open_families.iter().filter(|family| family.section == referent.section());
        let noun = match referent {
            Referent::ParameterOrResource => "parameter or resource",
            Referent::Resource => "resource",
            Referent::Condition => "condition",
        };
        let mut caused_by = Lineage::default();
        if let Some((start, made_from)) = self.spelt_from_stand_in(name, path) {
            let pattern = format!("{start}*");
            let may_exist = self.ids(referent).has_any_that_fits(&pattern)
                || self.parameters.iter().any(|parameter| parameter.starts_with(start))
                || families().any(|family| overlap(&pattern, &family.ids));
            if !may_exist {
                let cause = format!("there is no such {noun} for any value: no name starts with `{}`", Shown(start));
                return Some(Diagnostic::new(Code::MISSING_NAME, cause));
            }
            caused_by = made_from;
        } else if let Some(meant) = families().find_map(|family| self.likelier_than_a_member(referent, name, family)) {
            let cause = format!("there is no `{}`, unless a parameter's value makes such a member", Shown(name));
            return Some(Diagnostic::new(Code::UNSEEN_NAME, cause).meaning(name, meant));
        }
        let head = name.split('.').next().unwrap_or(name);
        families().filter(|family| fits(&family.ids, head)).for_each(|family| caused_by.add_all(&family.made_from));
        if self.trial.stand_ins.leave_open(&caused_by) {
            return None;
        }
        let fault = Diagnostic {
            caused_by,
            ..Diagnostic::new(Code::MISSING_NAME, format!("there is no {noun} `{}`", Shown(name)))
        };
        Some(if self.remedies_left > 0 { self.with_remedy(fault, referent, name) } else { fault })
    }

    /// The written start of a name whose rest came from a stand-in, and the inputs that went into it.
    fn spelt_from_stand_in(&self, name: &str, path: &Path) -> Option<(&str, Lineage)> {
        let origins = &self.trial.expansion.origins;
        let made_from = origins.made_from(self.output, path);
        self.trial.stand_ins.among(&made_from).next()?;
        let origin = origins.of(self.output, path);
        let here =
            self.bindings.uses.iter().filter(|used| used.node.id() == origin.value_from.unwrap_or(origin.source));
        let mut start = "";
        for used in here {
            match &used.target {
                // A `Fn::Sub` may have a stand-in in one hole, and a written name in another.
                UseTarget::Undeclared if used.name.split('.').next() == name.split('.').next() => return None,
                UseTarget::Computed { start: written } if name.starts_with(written.as_str()) => start = written,
                _ => {}
            }
        }
        Some((start, made_from))
    }

    /// The name that was probably meant, where `name` could also be a member of `family`.
    fn likelier_than_a_member(&self, referent: Referent, name: &str, family: &OpenFamily) -> Option<&str> {
        let start = family.ids.strip_suffix('*').filter(|start| !start.is_empty())?;
        let ids = self.ids(referent).exact.iter().map(String::as_str);
        let parameters = self.parameters.iter().copied().filter(|_| referent == Referent::ParameterOrResource);
        let declared = ids.filter(|id| self.trial.expansion.member(family.section, id).is_none()).chain(parameters);
        slipped_from(name, start, declared)
    }

    fn ids(&self, referent: Referent) -> &KnownIds {
        if referent == Referent::Condition { &self.conditions } else { &self.resources }
    }

    /// Whether `AWS::LanguageExtensions` computes the name, from a function or from the identifier of a loop.
    fn is_filled_in_later(&self, name: &str) -> bool {
        name == COMPUTED_PART || heads(&name.replace('&', "$")).any(|head| self.loop_identifiers.contains(head))
    }

    /// What may add the name, or rewrite the reference at `path`, where we cannot see it.
    fn supplier(&mut self, referent: Referent, path: &Path) -> Option<String> {
        let output = self.output;
        let adding = *self.suppliers.entry(referent).or_insert_with(|| adder_of_names(output, referent));
        let rewriter = |node| snippet_macros(node).find(|name| *name != INCLUDE);
        let has_snippets = *self
            .has_snippets
            .get_or_init(|| contains(output, &|node| snippet_macros(node).any(|name| name != INCLUDE)));
        match adding.or_else(|| along(output, path).take_while(|_| has_snippets).find_map(rewriter))? {
            INCLUDE => Some("an include that was not read".into()),
            name => Some(format!("the macro `{}`", Shown(name))),
        }
    }

    fn with_remedy(&self, fault: Diagnostic, referent: Referent, name: &str) -> Diagnostic {
        let (shown, section) = (Shown(name), referent.section());
        if referent == Referent::Resource && self.parameters.contains(name) {
            return fault.help(format!("`{shown}` is a parameter, and only a resource can be named here"));
        }
        let families = names_of(self.bindings, &[DeclarationKind::Family(section)]);
        let ids = self.ids(referent).exact.iter().map(String::as_str).filter(|id| !id.ends_with('#'));
        let mut candidates: Vec<&str> = ids.chain(families.iter().copied()).collect();
        if section == Section::Resources {
            if name.split_once('.').is_some_and(|(head, _)| self.resources.exact.contains(head)) {
                let is_of_sam = name.ends_with(".Alias") || name.ends_with(".Version");
                return fault.help(if is_of_sam {
                    "SAM makes that only for a function with `AutoPublishAlias`"
                } else {
                    "to read an attribute, write `Fn::GetAtt`"
                });
            }
            let variables = names_of(self.bindings, &[DeclarationKind::Variable, DeclarationKind::Let]);
            if variables.contains(name) {
                return fault.help(format!("`{shown}` is a variable, but not of a map around this place"));
            }
            candidates.extend(variables.into_iter().chain(names_of(self.bindings, &[DeclarationKind::Local])));
        }
        if referent == Referent::ParameterOrResource {
            candidates.extend(&self.parameters);
        }
        candidates.sort_unstable();
        let family_of = |id| self.trial.expansion.member(section, id).map(|member| member.family.as_str());
        let family = families.into_iter().filter(|family| name.starts_with(family)).max_by_key(|family| family.len());
        // All members start alike, which says nothing of which one is meant.
        let is_likely =
            |id: &&str| match family.and_then(|family| name.strip_prefix(family).zip(id.strip_prefix(family))) {
                Some((key, other_key)) => {
                    closest(key, [other_key]).is_some() || slipped_from(key, "", [other_key].into_iter()).is_some()
                }
                None => true,
            };
        if let Some(meant) = closest(name, candidates.iter().copied().take(MAX_SLIP_CANDIDATES).filter(is_likely)) {
            return fault.meaning(name, meant);
        }
        let members = candidates.iter().copied().filter(|id| family_of(id) == family);
        Diagnostic {
            remedy: family.map(|family| choices("", &format!("members of `{}`", Shown(family)), members)),
            ..fault
        }
    }
}

/// The declared name that `name` is one slip away from, where both start with `family`: `QueuePolicy` for `QueuePolcy`.
/// Names that differ in a digit or at their end, as `SubnetPublic2` and `SubnetPublic1` do, are likelier to be a series.
fn slipped_from<'d>(name: &str, family: &str, declared: impl Iterator<Item = &'d str>) -> Option<&'d str> {
    let key = name.strip_prefix(family).filter(|key| key.len() <= MAX_MISTYPED_BYTES)?;
    let is_slip = |other: &str| {
        let digits = |text: &str| text.matches(|character: char| character.is_ascii_digit()).collect::<String>();
        let shared = key.bytes().zip(other.bytes()).take_while(|(one, other)| one == other).count();
        other.len() > 2
            && key.len().abs_diff(other.len()) <= 1
            && shared + 1 < key.len().max(other.len())
            && digits(key) == digits(other)
            && strsim::osa_distance(key, other) == 1
    };
    declared.take(MAX_SLIP_CANDIDATES).filter(|other| other.strip_prefix(family).is_some_and(is_slip)).min()
}

fn snippet_macros(node: &Node) -> impl Iterator<Item = &str> {
    Function::Transform.argument_in(node).into_iter().flat_map(transforms::called)
}

/// A macro, perhaps `AWS::Include`, that may add a name of this kind.
fn adder_of_names(output: &Node, referent: Referent) -> Option<&str> {
    let sections: &[&str] = match referent {
        Referent::ParameterOrResource => &["Parameters", "Resources"],
        Referent::Resource => &["Resources"],
        Referent::Condition => &["Conditions"],
    };
    // A resource that is included whole may be a serverless one, which brings names of its own.
    let may_be_serverless = referent != Referent::Condition && transforms::declares(output, SAM);
    let resources = fields_at(output, "Resources").iter().map(|(_, resource)| resource);
    let untyped = resources.filter(|resource| may_be_serverless && resource.get("Type").is_none());
    let places = sections.iter().filter_map(|section| output.get(section)).chain([output]).chain(untyped);
    transforms::unknown_macro(output, "").or_else(|| places.flat_map(snippet_macros).next())
}
