//! Errors and warnings as the core passes them around. They point at nodes, and get paths only when reported.

use super::code::Code;
use super::diagnostic::{Diagnostic, Fix, Focus, FurtherPlace, Input, did_you_mean};
use super::limits::MAX_FAULTS;
use super::limits::MAX_LISTED_CHOICES;
use super::lineage::Lineage;
use super::node::Node;
use super::path::{Path, paths_of};
use super::wording::choices;

/// A node of the input, as the place that something was written.
pub(crate) type Site<'t> = &'t Node;

/// What may be done about an error, besides reporting it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    /// Nothing.
    Invalid,
    /// A missing key, field or member, or a wrong length. A false condition can switch it off.
    Value,
    /// The caller left out a parameter, the region or the account. This is never taken for a deploy-time value,
    /// because the macro is given all three, and its result would differ.
    NotGiven,
    /// The budget is spent, so all work stops.
    Limit,
}

/// One error or warning.
#[derive(Clone, Debug)]
pub(crate) struct Fault<'t> {
    code: Code,
    pub(super) class: Class,
    pub(super) site: Site<'t>,
    pub(super) focus: Focus,
    pub(super) used_at: Option<Site<'t>>,
    pub(super) items: Vec<String>,
    more_items: usize,
    /// It arose in something that is computed once, so the items of whoever asked have no part in it.
    pub(super) is_shared: bool,
    pub(super) further_places: Vec<(Site<'t>, String)>,
    /// The instances of modules that led here. Nothing until it leaves the template that it arose in.
    pub(super) instances: Option<Vec<(Site<'t>, String)>>,
    /// Nothing until the computation that it arose in has ended.
    pub(super) caused_by: Option<Lineage>,
    cause: String,
    remedy: Option<String>,
    fix: Option<Box<Fix>>,
    wanted: Option<Box<Input>>,
}

impl<'t> Fault<'t> {
    pub(crate) fn new(code: Code, site: Site<'t>, cause: impl Into<String>) -> Self {
        Self {
            code,
            class: Class::Invalid,
            site,
            focus: Focus::Value,
            used_at: None,
            items: Vec::new(),
            more_items: 0,
            is_shared: false,
            further_places: Vec::new(),
            instances: None,
            caused_by: None,
            cause: cause.into(),
            remedy: None,
            fix: None,
            wanted: None,
        }
    }

    pub(crate) fn of_value(code: Code, site: Site<'t>, cause: impl Into<String>) -> Self {
        Self { class: Class::Value, ..Self::new(code, site, cause) }
    }

    pub(crate) fn limit(code: Code, site: Site<'t>, cause: impl Into<String>) -> Self {
        Self { class: Class::Limit, ..Self::new(code, site, cause) }
    }

    pub(crate) fn not_given(input: Input, site: Site<'t>, cause: impl Into<String>) -> Self {
        Self { class: Class::NotGiven, wanted: Some(Box::new(input)), ..Self::new(Code::NOT_GIVEN, site, cause) }
    }

    pub(crate) fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// Offers `meant` for the word `typed`, as the remedy and as the fix.
    pub(crate) fn meaning(self, typed: &str, meant: &str) -> Self {
        self.remedy(did_you_mean(meant)).fixed_by(Fix::correct(typed, meant))
    }

    /// Lists the `candidates` for the word `typed`. The likeliest is the fix. `noun` is plural.
    pub(crate) fn choosing(self, typed: &str, noun: &str, candidates: &[&str]) -> Self {
        Self { fix: Fix::choice(typed, candidates), ..self.remedy(choices(typed, noun, candidates.iter().copied())) }
    }

    pub(crate) fn fixed_by(self, fix: Fix) -> Self {
        Self { fix: Some(Box::new(fix)), ..self }
    }

    pub(crate) fn also_at(mut self, site: Site<'t>, label: impl Into<String>) -> Self {
        self.further_places.push((site, label.into()));
        self
    }

    pub(crate) fn on_key(self) -> Self {
        Self { focus: Focus::Key, ..self }
    }

    pub(crate) fn used_at(self, site: Site<'t>) -> Self {
        Self { used_at: Some(site), ..self }
    }

    fn is_in_place_of(&self, other: &Self) -> bool {
        (self.site.id(), &self.focus, self.class) == (other.site.id(), &other.focus, other.class)
    }
}

/// Independent errors, or warnings, in the order that they were found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Faults<'t>(pub(super) Vec<Fault<'t>>);

impl<'t> Faults<'t> {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= MAX_FAULTS
    }

    pub(crate) fn has(&self, class: Class) -> bool {
        self.0.iter().any(|fault| fault.class == class)
    }

    /// A fault that repeats another for a different item only adds to its count. Nothing is added after a limit.
    pub(crate) fn add(&mut self, new: Fault<'t>) {
        if self.has(Class::Limit) {
            return;
        }
        let in_place = self.0.iter_mut().filter(|old| old.is_in_place_of(&new));
        let twins = in_place.filter(|old| old.cause == new.cause || old.items != new.items);
        if let Some(twin) = twins.min_by_key(|old| old.cause != new.cause) {
            twin.more_items += if twin.items == new.items { 0 } else { 1 + new.more_items };
            for (site, label) in new.instances.into_iter().flatten() {
                let known = twin.instances.get_or_insert_default();
                if known.len() < MAX_LISTED_CHOICES
                    && !known.iter().any(|old| old.0.id() == site.id() && old.1 == label)
                {
                    known.push((site, label));
                }
            }
            // One twin that no input caused shows that the fault is there whatever they are.
            if twin.cause == new.cause && new.caused_by.is_none_or(|inputs| inputs.is_empty()) {
                twin.caused_by = Some(Lineage::default());
            }
        } else if !self.is_full() || new.class == Class::Limit {
            self.0.push(new);
        }
    }

    pub(crate) fn add_all(&mut self, others: impl Into<Self>) {
        others.into().0.into_iter().for_each(|fault| self.add(fault));
    }

    pub(crate) fn into_diagnostics(mut self, root: Site<'t>) -> Vec<Diagnostic> {
        self.0.iter_mut().for_each(|fault| fault.further_places.extend(fault.instances.take().into_iter().flatten()));
        let sites = self.0.iter().flat_map(|fault| [Some(fault.site), fault.used_at]).flatten();
        let further = self.0.iter().flat_map(|fault| &fault.further_places).map(|(site, _)| *site);
        let paths = paths_of(root, sites.chain(further).map(Node::id));
        let path_of = |site: Site| paths.get(&site.id()).cloned().unwrap_or_default();
        let report = |fault: Fault| {
            let path = path_of(fault.site);
            let is_elsewhere = |user: &Path| !path.0.starts_with(&user.0) && !user.0.starts_with(&path.0);
            let used_at = fault.used_at.map(path_of).filter(is_elsewhere);
            let Fault { code, focus, items, more_items, further_places, caused_by, cause, remedy, fix, wanted, .. } =
                fault;
            let place = |(site, label)| FurtherPlace { path: path_of(site), label };
            let (further_places, caused_by) =
                (further_places.into_iter().map(place).collect(), caused_by.unwrap_or_default());
            Diagnostic {
                code,
                path,
                focus,
                used_at,
                items,
                more_items,
                further_places,
                cause,
                remedy,
                fix,
                caused_by,
                secret_nodes: ecow::EcoVec::new(),
                wanted,
            }
        };
        self.0.into_iter().map(report).collect()
    }
}

impl<'t> From<Fault<'t>> for Faults<'t> {
    fn from(fault: Fault<'t>) -> Self {
        Self(vec![fault])
    }
}
