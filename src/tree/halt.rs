//! Why a computation gave no value. Only one of the reasons, a [`Fault`], is an error by itself.

use std::fmt::Display;

use super::code::Code;
use super::diagnostic::Focus;
use super::fault::{Class, Fault, Faults, Site};
use super::limits::MAX_FAULTS;
use super::lineage::Lineage;
use super::node::Text;
use super::wording::Shown;

pub(crate) type Result<'t, T> = std::result::Result<T, Halt<'t>>;

/// Only CloudFormation can compute the value. That becomes an error where the value is [`Halt::needed`].
#[derive(Clone, Debug)]
pub(crate) struct Unknown<'t> {
    site: Site<'t>,
    reason: String,
    /// The condition that cannot be decided for this reason. Of a chain of conditions, it is the outermost.
    condition: Option<Text>,
    remedy: Option<&'static str>,
}

impl<'t> Unknown<'t> {
    pub(crate) fn new(site: Site<'t>, reason: impl Into<String>) -> Self {
        Self { site, reason: reason.into(), condition: None, remedy: None }
    }

    pub(crate) fn remedy(self, remedy: &'static str) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    fn cause(&self) -> String {
        match &self.condition {
            Some(name) => format!("the condition `{}` cannot be decided: {}", Shown(name), self.reason),
            None => self.reason.clone(),
        }
    }

    fn into_fault(self, site: Site<'t>, cause: String) -> Fault<'t> {
        const KNOWN_THINGS: &str = "make it from literals, plain parameters, mappings, the region or the account";
        Fault::new(Code::NOT_KNOWN, site, cause).remedy(self.remedy.unwrap_or(KNOWN_THINGS))
    }
}

/// A search for a logical ID needs something that is still being computed, and may succeed once that is finished.
#[derive(Clone, Debug)]
pub(crate) struct Blocked<'t> {
    /// How many computations were in progress outside the one that is needed.
    pub depth: usize,
    /// What to report if waiting does not help.
    pub cycle: Fault<'t>,
}

#[derive(Clone, Debug)]
pub(crate) enum Halt<'t> {
    /// The parser found a fault here, and has reported it.
    Reported,
    /// Independent parts of one value can halt for different reasons.
    For(Box<Reasons<'t>>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reasons<'t> {
    faults: Faults<'t>,
    unknowns: Vec<Unknown<'t>>,
    blocked: Vec<Blocked<'t>>,
}

impl<'t> From<Faults<'t>> for Halt<'t> {
    fn from(faults: Faults<'t>) -> Self {
        Self::For(Box::new(Reasons { faults, ..Reasons::default() }))
    }
}

impl<'t> From<Fault<'t>> for Halt<'t> {
    #[cold]
    fn from(fault: Fault<'t>) -> Self {
        Faults::from(fault).into()
    }
}

impl<'t> From<Unknown<'t>> for Halt<'t> {
    fn from(unknown: Unknown<'t>) -> Self {
        Self::For(Box::new(Reasons { unknowns: vec![unknown], ..Reasons::default() }))
    }
}

impl<'t> From<Blocked<'t>> for Halt<'t> {
    fn from(blocked: Blocked<'t>) -> Self {
        Self::For(Box::new(Reasons { blocked: vec![blocked], ..Reasons::default() }))
    }
}

/// When nothing more can be tried, every reason is an error.
impl<'t> From<Halt<'t>> for Faults<'t> {
    fn from(halt: Halt<'t>) -> Self {
        let Halt::For(reasons) = halt else { return Self::default() };
        let Reasons { mut faults, unknowns, blocked } = *reasons;
        for unknown in unknowns {
            let (site, cause) = (unknown.site, unknown.cause());
            faults.add(unknown.into_fault(site, cause));
        }
        blocked.into_iter().for_each(|blocked| faults.add(blocked.cycle));
        faults
    }
}

/// What kind of halt it is.
impl<'t> Halt<'t> {
    fn test(&self, test: impl FnOnce(&Reasons<'t>) -> bool) -> bool {
        matches!(self, Self::For(reasons) if test(reasons))
    }

    /// Whether nothing is wrong, but for a value that is known only at deployment.
    pub(crate) fn is_unknown(&self) -> bool {
        self.test(|reasons| reasons.faults.is_empty() && reasons.blocked.is_empty())
    }

    pub(crate) fn is_blocked(&self) -> bool {
        self.is_blocked_by(|_| true)
    }

    pub(crate) fn is_blocked_by(&self, at_depth: impl Fn(usize) -> bool) -> bool {
        self.test(|reasons| reasons.blocked.iter().any(|blocked| at_depth(blocked.depth)))
    }

    pub(crate) fn has(&self, class: Class) -> bool {
        self.test(|reasons| reasons.faults.has(class))
    }

    pub(crate) fn has_only(&self, class: Class) -> bool {
        self.test(|Reasons { faults, unknowns, blocked }| {
            unknowns.is_empty() && blocked.is_empty() && faults.0.iter().all(|fault| fault.class == class)
        })
    }

    /// What it costs to describe the reasons for one more item, and to merge them with others.
    pub(crate) fn steps_to_carry(&self) -> usize {
        let Self::For(reasons) = self else { return 0 };
        let count = reasons.faults.0.len() + reasons.unknowns.len() + reasons.blocked.len();
        count * (30 + count) + reasons.faults.0.iter().map(|fault| fault.items.len()).sum::<usize>()
    }
}

/// Changing the reasons on their way out.
impl<'t> Halt<'t> {
    fn change(mut self, change: impl FnOnce(&mut Reasons<'t>)) -> Self {
        if let Self::For(reasons) = &mut self {
            change(reasons);
        }
        self
    }

    fn each_fault(self, change: impl FnMut(&mut Fault<'t>)) -> Self {
        self.change(|Reasons { faults, blocked, .. }| {
            faults.0.iter_mut().chain(blocked.iter_mut().map(|blocked| &mut blocked.cycle)).for_each(change);
        })
    }

    /// The reasons of both.
    pub(crate) fn and(self, other: Self) -> Self {
        let (mut reasons, more) = match (self, other) {
            (Self::For(reasons), Self::For(more)) => (reasons, *more),
            (Self::Reported, only) | (only, Self::Reported) => return only,
        };
        reasons.faults.add_all(more.faults);
        reasons.unknowns.extend(more.unknowns);
        reasons.unknowns.truncate(MAX_FAULTS);
        for new in more.blocked {
            if reasons.blocked.iter().all(|old| old.depth != new.depth) {
                reasons.blocked.push(new);
            }
        }
        Self::For(reasons)
    }

    /// What is left once the faults of `class` are forgiven.
    pub(crate) fn without(self, class: Class) -> Result<'t, ()> {
        if self.has_only(class) {
            return Ok(());
        }
        Err(self.change(|reasons| reasons.faults.0.retain(|fault| fault.class != class)))
    }

    pub(crate) fn reclassify(self, from: Class, to: Class) -> Self {
        self.each_fault(|fault| fault.class = if fault.class == from { to } else { fault.class })
    }

    /// Makes an error of a value that is not known: `demand` says what at `site` could not do without it.
    pub(crate) fn needed(self, site: Site<'t>, demand: impl Display) -> Self {
        self.change(|Reasons { faults, unknowns, .. }| {
            for unknown in unknowns.drain(..) {
                let cause = format!("{demand}, but {}", unknown.cause());
                faults.add(unknown.into_fault(site, cause));
            }
        })
    }

    /// Like `needed`, with a remedy for the reasons that have none of their own.
    pub(crate) fn needed_or(self, site: Site<'t>, demand: impl Display, remedy: &'static str) -> Self {
        let advise = |unknown: &mut Unknown| unknown.remedy = unknown.remedy.or(Some(remedy));
        self.change(|reasons| reasons.unknowns.iter_mut().for_each(advise)).needed(site, demand)
    }

    pub(crate) fn in_condition(self, name: &Text) -> Self {
        self.change(|reasons| reasons.unknowns.iter_mut().for_each(|unknown| unknown.condition = Some(name.clone())))
    }

    pub(crate) fn on_key(self) -> Self {
        self.each_fault(|fault| fault.focus = Focus::Key)
    }

    /// Narrows what was said of the `Fn::Sub` at `site` to its `${hole}`.
    pub(crate) fn in_hole(self, site: Site<'t>, hole: &str) -> Self {
        self.each_fault(|fault| {
            if fault.site.id() == site.id() && fault.focus == Focus::Value {
                fault.focus = Focus::Hole(hole.into());
            }
        })
    }

    /// Says which inputs the computation that failed had read. An inner computation has the first word.
    pub(crate) fn caused_by(self, inputs: &Lineage) -> Self {
        self.each_fault(|fault| _ = fault.caused_by.get_or_insert_with(|| inputs.clone()))
    }

    pub(crate) fn shared(self) -> Self {
        self.each_fault(|fault| fault.is_shared = true)
    }

    pub(crate) fn used_at(self, site: Site<'t>) -> Self {
        self.each_fault(|fault| fault.used_at = fault.used_at.or(Some(site)))
    }

    /// Names the instances of modules that led to the template in which this arose. An inner template has the first word.
    pub(crate) fn in_instances(self, instances: &[(Site<'t>, String)]) -> Self {
        self.each_fault(|fault| _ = fault.instances.get_or_insert_with(|| instances.to_vec()))
    }

    /// Names the items being mapped. Inner maps call this first.
    pub(crate) fn for_items(self, items: &[String]) -> Self {
        self.each_fault(|fault| {
            if !fault.is_shared {
                fault.items.splice(..0, items.iter().cloned());
            }
        })
    }

    /// Blames the place where a value is used, `to`, for what was said of the value itself, at `from`.
    pub(crate) fn moved(self, from: Site<'t>, to: Site<'t>) -> Self {
        self.each_fault(|fault| {
            if fault.site.id() == from.id() && !fault.is_shared {
                fault.site = to;
            }
        })
    }
}

/// Collects like `Result`, but goes on after a halt, so that independent faults are reported together.
#[inline]
pub(crate) fn gather<'t, T>(results: impl IntoIterator<Item = Result<'t, T>>) -> Result<'t, Vec<T>> {
    let results = results.into_iter();
    let mut values = Vec::with_capacity(results.size_hint().0);
    run_all(results.map(|result| result.map(|value| values.push(value))))?;
    Ok(values)
}

/// Like `gather`, leaving out each `None`.
#[inline]
pub(crate) fn gather_some<'t, T>(results: impl Iterator<Item = Result<'t, Option<T>>>) -> Result<'t, Vec<T>> {
    let mut values = Vec::with_capacity(results.size_hint().0);
    run_all(results.map(|result| result.map(|value| values.extend(value))))?;
    Ok(values)
}

/// Like `gather`, for steps that give no value.
#[inline]
pub(crate) fn run_all<'t>(steps: impl Iterator<Item = Result<'t, ()>>) -> Result<'t, ()> {
    let mut so_far = None;
    for step in steps {
        if let Err(halt) = step {
            so_far = Some(joined(so_far, halt)?);
        }
    }
    so_far.map_or(Ok(()), Err)
}

/// The reasons of both, which is an error at once if a limit is among them.
#[cold]
fn joined<'t>(earlier: Option<Halt<'t>>, halt: Halt<'t>) -> Result<'t, Halt<'t>> {
    let halt = earlier.unwrap_or(Halt::Reported).and(halt);
    if halt.has(Class::Limit) { Err(halt) } else { Ok(halt) }
}
