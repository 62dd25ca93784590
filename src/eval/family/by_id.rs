//! Finding the member that has a logical ID, as in `!Ref QueueOrders`.
//!
//! Only a family's plan says which IDs it has, so the search plans each family that could have this one: those whose
//! name starts the ID, and those with the option `LogicalId`, which could have any.
//!
//! That can run in a circle where the template has none. Say `Alarm` maps over `[!Ref QueueOrders]`, and `Dashboard`
//! has `LogicalId` and maps over `Alarm`. Planning `Alarm` searches for `QueueOrders`, the search tries `Dashboard`,
//! and `Dashboard` needs `Alarm`, which is not finished. `Dashboard` is then *blocked*: the search goes on without it,
//! and it is planned later. Being blocked is reported as a cycle only if the ID must be found and no other family has it.
//!
//! An instance of a module is searched in the same way, for the inner ID that it would turn into this one.

use super::plan::MemberScope;
use crate::eval::Evaluator;
use crate::residual::{FamilyId, FrameId, Guards, Located};
use crate::syntax::{Body, Entry, Family, Meaning, Section};
use crate::tree::code::Code;
use crate::tree::fault::{Class, Fault, Faults, Site};
use crate::tree::halt::{Blocked, Halt, Result};
use crate::tree::node::Text;

pub(crate) enum SearchResult<'t> {
    Found(Located),
    NoFamilyHasIt,
    /// No other family has it, and one could not be planned because of this cycle.
    Cycle(Faults<'t>),
}

/// A resource or an output, as its own template has it.
pub(crate) struct LocatedEntry<'e, 't> {
    pub id: Text,
    pub body: &'e Body<'t>,
    pub scope: MemberScope<'t>,
}

/// A search that is planning a family to see its IDs.
#[derive(Clone, Copy)]
pub(crate) struct Search {
    /// How many memos were being computed when it began.
    pub depth: usize,
    section: Section,
    frame: FrameId,
}

/// Says which families are worth planning.
type BodyFilter<'w, 't> = &'w dyn Fn(&Body<'t>) -> bool;

/// An ID that would be too long is cut short, but it always keeps the first 200 characters of the family's name.
fn is_named_like(id: &str, family: &Family) -> bool {
    id.starts_with(family.name.get(..200).unwrap_or(family.name))
}

impl<'t> Evaluator<'t> {
    /// SAM and other macros add resources, so a name that nothing has is no fault.
    pub(crate) fn resource_with_id(
        &self,
        frame: FrameId,
        id: &str,
        site: Site<'t>,
        wanted: BodyFilter<'_, 't>,
    ) -> Result<'t, Option<Located>> {
        Ok(match self.search_for(frame, Section::Resources, (id, false), site, wanted)? {
            SearchResult::Found(resource) => Some(resource),
            SearchResult::NoFamilyHasIt | SearchResult::Cycle(_) => None,
        })
    }

    /// What is called `id` in `frame`. That may be an instance.
    pub(in crate::eval) fn search(
        &self,
        frame: FrameId,
        section: Section,
        id: &str,
        site: Site<'t>,
        wanted: BodyFilter<'_, 't>,
    ) -> Result<'t, SearchResult<'t>> {
        self.search_for(frame, section, (id, true), site, wanted)
    }

    pub(crate) fn entry_at(&self, section: Section, located: Located) -> Result<'t, LocatedEntry<'_, 't>> {
        match located {
            Located::Written { frame, index } => match &self.program_in(frame).entries(section)[index as usize] {
                (id, Entry::Single(body)) => {
                    Ok(LocatedEntry { id: (*id).clone(), body, scope: self.frame(frame).scope.clone() })
                }
                _ => Err(Halt::Reported),
            },
            Located::Member { family, index } => {
                let body = &self.family(family).body;
                let member = &self.plan(family, body.site)?.members[index as usize];
                Ok(LocatedEntry { id: member.id.clone(), body, scope: member.scope.clone() })
            }
        }
    }

    /// The conditions that an entry has in its own template.
    pub(in crate::eval) fn guards_at(&self, section: Section, located: Located) -> Result<'t, Guards> {
        match located {
            Located::Written { frame, index } => match &self.program_in(frame).entries(section)[index as usize].1 {
                Entry::Single(body)
                    if body
                        .get("Condition")
                        .is_some_and(|written| written.is_ours() || written.site().as_str().is_some()) =>
                {
                    let guard =
                        self.own_guard(body, &self.frame(frame).scope).map_err(|halt| self.arisen_in(frame, halt))?;
                    Ok(Guards::default().and(guard.as_slice()))
                }
                _ => Ok(Guards::default()),
            },
            Located::Member { family, index } => {
                Ok(self.plan(family, self.family(family).body.site)?.members[index as usize].guards.clone())
            }
        }
    }

    fn search_for(
        &self,
        frame: FrameId,
        section: Section,
        (id, may_be_instance): (&str, bool),
        site: Site<'t>,
        wanted: BodyFilter<'_, 't>,
    ) -> Result<'t, SearchResult<'t>> {
        let program = self.program_in(frame);
        match program.names.get(section, id) {
            Some(Meaning::Entry(index)) if matches!(program.entries(section)[index].1, Entry::Single(_)) => {
                return Ok(SearchResult::Found(Located::Written { frame, index: index as u32 }));
            }
            Some(Meaning::Instance(index)) if may_be_instance => {
                return Ok(SearchResult::Found(Located::Member {
                    family: FamilyId { frame, index: index as u32 },
                    index: 0,
                }));
            }
            _ => {}
        }
        let _level = self.budget.enter(site)?;
        let mut candidates = self.candidates(frame, section, id, site, wanted)?;
        // Planning one family may unblock another, so the blocked ones are tried again for as long as fewer are left.
        loop {
            let (tried, mut blocked) = (candidates.len(), Vec::new());
            self.budget.work(site, 2 * tried)?;
            for family in std::mem::take(&mut candidates) {
                match self.search_family(family, (id, may_be_instance), site, wanted) {
                    Ok(Some(found)) => return Ok(SearchResult::Found(found)),
                    Ok(None) => {}
                    Err(halt) if halt.is_blocked() && !halt.has(Class::Limit) => {
                        blocked.push(halt);
                        candidates.push(family);
                    }
                    Err(halt) => return Err(halt),
                }
            }
            match blocked.into_iter().reduce(Halt::and) {
                None => return Ok(SearchResult::NoFamilyHasIt),
                Some(_) if candidates.len() < tried => {}
                // An outer search can try again once the blocker is finished, so the answer is left to it.
                Some(halt) if halt.is_blocked_by(|depth| self.memos.is_outside_search(depth)) => return Err(halt),
                Some(halt) => return Ok(SearchResult::Cycle(halt.into())),
            }
        }
    }

    /// The families that could have `id`: first those that are planned, then those that are named like it.
    fn candidates(
        &self,
        frame: FrameId,
        section: Section,
        id: &str,
        site: Site<'t>,
        wanted: BodyFilter<'_, 't>,
    ) -> Result<'t, Vec<FamilyId>> {
        let (families, frame) = (&self.program_in(frame).families, self.frame(frame));
        self.budget.work(site, families.len() / 4)?;
        let may_have_it = |family: &Family<'t>| {
            family.section == section
                && (is_named_like(id, family) || family.has_own_ids() || family.body.get("LogicalIds").is_some())
                && (family.instantiation.is_some() || wanted(&family.body))
        };
        let mut candidates: Vec<_> = (0..families.len()).filter(|index| may_have_it(&families[*index])).collect();
        candidates.sort_by_key(|index| {
            (!frame.plans[*index].is_stored(), !is_named_like(id, &families[*index]), families[*index].name)
        });
        Ok(candidates.into_iter().map(|index| frame.family(index)).collect())
    }

    fn search_family(
        &self,
        family: FamilyId,
        (id, may_be_instance): (&str, bool),
        site: Site<'t>,
        wanted: BodyFilter<'_, 't>,
    ) -> Result<'t, Option<Located>> {
        let declared = self.family(family);
        let is_planned = self.frame(family.frame).plans[family.index as usize].is_stored();
        let is_unlikely = declared.section == Section::Resources && !is_planned && !is_named_like(id, declared);
        // Many names of resources belong to no family. If a search inside a search planned the unlikely families too,
        // every order of them would be tried. So the inner one reports that it is blocked by the memo that the outer
        // search began in, and leaves this family for the outer search to plan.
        if let Some(outer) = self.memos.search.get()
            && is_unlikely
            && declared.instantiation.is_none()
            && outer.frame == family.frame
            && outer.section == Section::Resources
            && outer.depth > 0
        {
            let cycle = Fault::new(Code::CYCLE, site, "this needs a family that is not planned yet");
            return Err(Blocked { depth: outer.depth - 1, cycle }.into());
        }
        let search = Search { depth: self.memos.depth(), section: declared.section, frame: family.frame };
        let outer = self.memos.search.replace(Some(search));
        let found = self.plan(family, site).and_then(|plan| {
            if let Some(index) = plan.by_id.get(id).filter(|_| may_be_instance || declared.instantiation.is_none()) {
                return Ok(Some(Located::Member { family, index: *index as u32 }));
            }
            for inner in plan.members.iter().map_while(|member| member.instance) {
                self.budget.work(site, 1)?;
                let frame = self.frame(inner);
                for inner_id in self.inner_ids(frame.instance.as_ref().ok_or(Halt::Reported)?, id)? {
                    if let Some(found) = self.resource_with_id(inner, &inner_id, site, wanted)? {
                        return Ok(Some(found));
                    }
                }
            }
            Ok(None)
        });
        self.memos.search.set(outer);
        found
    }
}
