//! The one splicer. It turns a list into segments, for collections and for output alike.

use super::collection::Collection;
use super::shape::Listed;
use crate::eval::Evaluator;
use crate::residual::{Guard, Guards, Kind, List, Name, Role, Source, Value};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result, run_all};

pub(crate) const PICKS_BY_POSITION: &str =
    "`Fn::Select` picks by position, so which members exist must be known during expansion";

/// An item of a list, or a run of them, that exists when its guards are met.
#[derive(Clone)]
pub(crate) struct Segment<'t> {
    pub value: Value<'t>,
    pub guards: Guards,
    /// The value is a list whose length is known only at deployment.
    pub is_open: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Splicing {
    pub opens: Ifs,
    /// An opened `Fn::If` is decided now. Otherwise it gives guards.
    pub decides_ifs: bool,
    /// Likewise for the conditions of members.
    pub decides_members: bool,
    /// Why they are decided, for the error if one cannot be.
    pub demand: Option<&'static str>,
    pub guards: GuardedMembers,
    /// Any shape may be meant, so the plain items of a list written in place are left alone.
    pub is_loose: bool,
    /// The schema says that this is a list of lists.
    pub has_rows: bool,
}

/// Which `Fn::If` items are taken apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ifs {
    ListValued,
    /// Those that may be `AWS::NoValue` too, so that each segment is sure to have a value.
    Optional,
    All,
}

/// Which references to members are items only when the member exists.
#[derive(Clone, Copy)]
pub(crate) enum GuardedMembers {
    /// Those in the list of a whole family.
    Collected,
    /// Also one that is named through its family.
    Named,
    /// Also one that is named by its logical ID.
    All,
}

impl Splicing {
    pub(crate) const LIVE: Self = Self {
        opens: Ifs::ListValued,
        decides_ifs: false,
        decides_members: false,
        demand: None,
        guards: GuardedMembers::Collected,
        is_loose: false,
        has_rows: false,
    };
    /// For computing one of CloudFormation's functions.
    pub(crate) const KNOWN: Self =
        Self { opens: Ifs::Optional, decides_ifs: true, decides_members: true, is_loose: true, ..Self::LIVE };
    /// For the list that a `Fn::Select` picks from.
    pub(crate) const PICKED: Self = Self {
        opens: Ifs::Optional,
        decides_members: true,
        demand: Some(PICKS_BY_POSITION),
        is_loose: true,
        ..Self::LIVE
    };
    pub(crate) const COLLECTION: Self = Self {
        opens: Ifs::All,
        decides_ifs: true,
        demand: Some("a `Fn::If` in a collection must be decided during expansion"),
        guards: GuardedMembers::All,
        ..Self::LIVE
    };
    /// For a function whose result depends on which items exist.
    pub(crate) const COUNTED: Self = Self {
        opens: Ifs::Optional,
        decides_members: true,
        guards: GuardedMembers::Collected,
        demand: Some("which items this list has must be known during expansion"),
        ..Self::COLLECTION
    };
}

/// What an item must be for its own items to take its place.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spliced {
    IfList,
    IfTable,
    /// As `IfTable`, in a branch of a `Fn::If` that is spliced, where `[]` is no row.
    IfTableOrEmpty,
    Never,
}

struct Splicer<'e, 't> {
    evaluator: &'e Evaluator<'t>,
    how: Splicing,
    /// The guards that are known to be met where the list stands, which its items need not repeat.
    assumed: &'e [Guard],
    segments: Vec<Segment<'t>>,
}

impl<'t> Evaluator<'t> {
    /// The segments of `list`, which stands where a list is needed.
    pub(crate) fn segments(&self, list: &Value<'t>, how: Splicing) -> Result<'t, Vec<Segment<'t>>> {
        self.segments_assuming(list, how, &[])
    }

    /// The same, for a place that is reached only when `assumed` are met.
    pub(crate) fn segments_assuming(
        &self,
        list: &Value<'t>,
        how: Splicing,
        assumed: &[Guard],
    ) -> Result<'t, Vec<Segment<'t>>> {
        let mut splicer = Splicer { evaluator: self, how, assumed, segments: Vec::new() };
        splicer.list(list, &Guards::default(), true)?;
        Ok(splicer.segments)
    }
}

impl<'t> Splicer<'_, 't> {
    /// Unless it `must_be_list`, `value` may also be one item, as a branch of `Fn::If` may.
    fn list(&mut self, value: &Value<'t>, guards: &Guards, must_be_list: bool) -> Result<'t, ()> {
        let _level = self.evaluator.budget.enter(value.site)?;
        let first = self.segments.len();
        self.listed(value, guards, must_be_list)?;
        if let Some(name) = value.substituted_for() {
            self.segments[first..].iter_mut().for_each(|segment| segment.value = segment.value.in_place_of(name));
        }
        Ok(())
    }

    fn listed(&mut self, value: &Value<'t>, guards: &Guards, must_be_list: bool) -> Result<'t, ()> {
        match self.evaluator.listed(value, self.how)? {
            Listed::Open(list) => self.push(list, guards, true),
            Listed::Items(items) => match items.kind() {
                Kind::List(list) => {
                    self.evaluator.note_read(&items);
                    self.items(list, items.site, guards)
                }
                _ => Ok(()),
            },
            Listed::Other(other) => match other.kind() {
                Kind::NoValue => Ok(()),
                Kind::If(..) => {
                    self.branches(&other, guards, |splicer, branch, guards| splicer.list(branch, guards, false))
                }
                _ if must_be_list => Err(self.evaluator.not_a_list(&other, value.site)),
                _ => self.push(other, guards, false),
            },
        }
    }

    fn items(&mut self, list: &List<'t>, site: Site<'t>, guards: &Guards) -> Result<'t, ()> {
        if list.source == Source::Blank {
            return Ok(());
        }
        self.evaluator.budget.work(site, list.items.len())?;
        let is_row = |item: &Value| matches!(item.kind(), Kind::List(_));
        let has_rows = self.how.has_rows || (list.source != Source::Generated && list.items.iter().any(is_row));
        let spliced = if has_rows { Spliced::IfTable } else { Spliced::IfList };
        let is_left_alone = self.how.is_loose && list.source == Source::InPlace;
        let item = |item: &Value<'t>| match item.kind() {
            Kind::Part(_, list) if is_left_alone && !item.is_made() => self.push(list.clone(), guards, false),
            Kind::Part(own, part) => {
                self.under(own, self.how.decides_members, part.site, guards, |splicer, guards| match list.source {
                    Source::Concatenated => {
                        splicer.list(part, guards, true).map_err(|halt| halt.moved(part.site, item.site))
                    }
                    Source::Taken(count) => {
                        splicer.take(count, part, site, guards).map_err(|halt| halt.moved(part.site, item.site))
                    }
                    _ => splicer.item(part, guards, spliced),
                })
            }
            Kind::List(_) => self.push(item.clone(), guards, false),
            // A list with nothing to splice must come out as it was written.
            Kind::NoValue if self.how.opens == Ifs::ListValued && guards.is_empty() => {
                self.push(item.clone(), guards, false)
            }
            _ => self.item(item, guards, if is_left_alone { Spliced::Never } else { spliced }),
        };
        run_all(list.items.iter().map(item))
    }

    fn item(&mut self, value: &Value<'t>, guards: &Guards, spliced: Spliced) -> Result<'t, ()> {
        let evaluator = self.evaluator;
        let is_spliced = match spliced {
            Spliced::Never => false,
            Spliced::IfList => evaluator.is_list(value)?,
            Spliced::IfTable | Spliced::IfTableOrEmpty => {
                let is_nothing = |branch: &Value<'t>| self.is_nothing(branch, spliced == Spliced::IfTableOrEmpty);
                evaluator.is_table(value, self.how.has_rows)? || evaluator.any_branch(value, &is_nothing)?
            }
        };
        match value.kind() {
            Kind::NoValue => Ok(()),
            Kind::If(..) if is_spliced || self.opens(value)? => {
                let is_table = spliced == Spliced::IfTable && evaluator.is_table(value, self.how.has_rows)?;
                let spliced = if is_table { Spliced::IfTableOrEmpty } else { spliced };
                self.branches(value, guards, |splicer, branch, guards| splicer.item(branch, guards, spliced))
            }
            Kind::Name(Name { role: Role::Member { .. } | Role::Resource | Role::Found { .. }, .. })
            | Kind::Instance(_) => {
                let own = evaluator.guards_of_member(value, self.how.guards)?;
                self.under(&own, self.how.decides_members, value.site, guards, |splicer, guards| {
                    splicer.push(value.clone(), guards, is_spliced)
                })
            }
            _ if is_spliced => self.list(value, guards, false),
            _ => self.push(value.clone(), guards, false),
        }
    }

    fn take(&mut self, count: usize, list: &Value<'t>, site: Site<'t>, guards: &Guards) -> Result<'t, ()> {
        if let Kind::If(..) = list.kind() {
            return self.branches(list, guards, |splicer, branch, guards| splicer.take(count, branch, site, guards));
        }
        let evaluator = self.evaluator;
        let how = Splicing { has_rows: self.how.has_rows, ..Splicing::COUNTED };
        let mut taken = Collection::of_list(evaluator.segments(list, how)?);
        evaluator.extend(&mut taken, count, site)?;
        let Some(items) = taken.items.get(..count) else {
            let cause = format!("`Fn::Take` wants {count} of a list whose length is {}", taken.items.len());
            return Err(Fault::of_value(Code::OUT_OF_RANGE, site, cause)
                .remedy("take fewer, or lengthen the list")
                .into());
        };
        items.iter().try_for_each(|item| self.item(&item.value, guards, Spliced::Never))
    }

    fn opens(&self, branching: &Value<'t>) -> Result<'t, bool> {
        match self.how.opens {
            Ifs::ListValued => Ok(false),
            Ifs::Optional => self.evaluator.may_be_no_value(branching),
            Ifs::All => Ok(true),
        }
    }

    /// Whether `value` is an empty result of our functions, or any empty list if a `written` one counts.
    fn is_nothing(&self, value: &Value<'t>, written: bool) -> Result<'t, bool> {
        let Kind::List(list) = value.kind() else { return Ok(false) };
        if let Source::Taken(count) = list.source {
            return Ok(count == 0);
        }
        if !written && !matches!(list.source, Source::Generated | Source::Concatenated) {
            return Ok(false);
        }
        let _level = self.evaluator.budget.enter(value.site)?;
        for item in &list.items {
            let Kind::Part(_, part) = item.kind() else { return Ok(false) };
            if !matches!(part.kind(), Kind::NoValue) && !self.is_nothing(part, true)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn branches(
        &mut self,
        branching: &Value<'t>,
        guards: &Guards,
        splice: impl Fn(&mut Self, &Value<'t>, &Guards) -> Result<'t, ()>,
    ) -> Result<'t, ()> {
        let Kind::If(condition, branches) = branching.kind() else { return Ok(()) };
        let _level = self.evaluator.budget.enter(branching.site)?;
        let side = |(branch, holds)| {
            let guard = [Guard { condition: condition.clone(), holds }];
            self.under(&guard, self.how.decides_ifs, branching.site, guards, |splicer, guards| {
                splice(splicer, branch, guards)
            })
        };
        run_all(branches.iter().zip([true, false]).map(side))
    }

    /// Splices something that exists only when `own` are met: now if it `is_decided`, else at deployment.
    fn under(
        &mut self,
        own: &[Guard],
        is_decided: bool,
        site: Site<'t>,
        outer: &Guards,
        splice: impl FnOnce(&mut Self, &Guards) -> Result<'t, ()>,
    ) -> Result<'t, ()> {
        let evaluator = self.evaluator;
        if own.is_empty() {
            return splice(self, outer);
        }
        // A collection counts every member, so it keeps one that a module's arguments switch off.
        if matches!(self.how.guards, GuardedMembers::Collected) && own.iter().any(Guard::is_never) {
            return Ok(());
        }
        if is_decided {
            let demand = self.how.demand;
            let explain = |fault: Halt<'t>| match demand {
                Some(demand) => fault.needed(site, demand),
                None => fault,
            };
            return if evaluator.are_met(own, site).map_err(explain)? { splice(self, outer) } else { Ok(()) };
        }
        evaluator.budget.copy(site, (outer.len() + own.len()) * size_of::<Guard>())?;
        let mut needed = own.to_vec();
        let assumed = self.assumed;
        evaluator.budget.work(site, own.len() * assumed.len() / 8)?;
        needed.retain(|guard| !assumed.contains(guard));
        if needed.iter().any(|guard| assumed.iter().any(|opposite| opposite.condition == guard.condition)) {
            return Ok(());
        }
        let before = self.segments.len();
        splice(self, &outer.and(&needed)).or_else(|fault| {
            self.segments.truncate(before);
            evaluator.excuse(fault, own, site)
        })
    }

    fn push(&mut self, value: Value<'t>, guards: &Guards, is_open: bool) -> Result<'t, ()> {
        // A vector that grows may have twice the room that it uses.
        self.evaluator.budget.hold(value.site, 2 * size_of::<Segment>())?;
        self.segments.push(Segment { value, guards: guards.clone(), is_open });
        Ok(())
    }
}
