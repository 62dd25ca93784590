//! Planning a family: its members, their keys and their logical IDs.

use std::cell::OnceCell;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::member_id::member_id;
use crate::aws::function::Function;
use crate::aws::logical_id;
use crate::eval::expr::Binding;
use crate::eval::map::combination::Combination;
use crate::eval::module::frame::{Frame, frame_of};
use crate::eval::{Evaluator, Scope};
use crate::residual::{FamilyId, FrameId};
use crate::residual::{Guard, Guards, Kind, Value};
use crate::syntax::{Body, Expr, Family, Iteration, Section};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result};
use crate::tree::limits::{MAX_LOGICAL_ID, MAX_OUTPUTS, MAX_RESOURCES};
use crate::tree::lineage::Lineage;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

#[derive(Default)]
pub(crate) struct Plan<'t> {
    pub members: Vec<Member<'t>>,
    /// Made when it is first needed, which for most families is never.
    by_key: OnceCell<HashMap<Text, usize>>,
    pub by_id: HashMap<Text, usize>,
    /// While tracing: the inputs that decide which members there are, and their keys.
    pub made_from: Lineage,
}

impl Plan<'_> {
    fn reserve(&mut self, members: usize) {
        self.members.reserve(members);
        self.by_id.reserve(members);
    }

    /// The position of the member that has this key.
    pub(crate) fn position_of(&self, key: &str) -> Option<usize> {
        let positions = || self.members.iter().map(|member| member.key.clone()).zip(0..).collect();
        self.by_key.get_or_init(positions).get(key).copied()
    }
}

/// Most families have one variable or two, which then take no allocation.
pub(crate) type MemberScope<'t> = SmallVec<[Option<Rc<Binding<'t>>>; 2]>;

#[derive(Clone)]
pub(crate) struct Member<'t> {
    pub key: Text,
    pub id: Text,
    pub scope: MemberScope<'t>,
    /// Its own condition, and those of the members that it is made from.
    pub guards: Guards,
    /// If it is an instance of a module.
    pub instance: Option<FrameId>,
}

pub(crate) fn quota(section: Section) -> Option<(usize, &'static str)> {
    match section {
        Section::Resources => Some((MAX_RESOURCES, "resources")),
        Section::Outputs => Some((MAX_OUTPUTS, "outputs")),
        Section::Conditions => None,
    }
}

impl<'t> Evaluator<'t> {
    pub(crate) fn plan(&self, family: FamilyId, site: Site<'t>) -> Result<'t, Rc<Plan<'t>>> {
        let (declared, frame) = (self.family(family), self.frame(family.frame));
        self.remember(&frame.plans[family.index as usize], declared.name, site, || {
            let plan = if declared.is_one_instance() {
                self.plan_instance(family, &frame)
            } else {
                self.plan_members(family, &frame)
            };
            plan.map(Rc::new).map_err(|halt| self.arisen_in(frame.id, halt))
        })
    }

    fn plan_instance(&self, family: FamilyId, frame: &Frame<'t>) -> Result<'t, Plan<'t>> {
        let Family { name, body, .. } = self.family(family);
        self.budget.make(body.site, 4)?;
        let guards = Guards::default().and(self.own_guard(body, &frame.scope)?.as_slice());
        let mut member =
            Member { key: (*name).into(), id: (*name).into(), scope: frame.scope.clone(), guards, instance: None };
        member.instance = Some(self.instantiate(family, 0, &member)?);
        Ok(Plan { members: vec![member], ..Plan::default() })
    }

    fn plan_members(&self, family: FamilyId, frame: &Frame<'t>) -> Result<'t, Plan<'t>> {
        let declared = self.family(family);
        let iteration = declared.iteration.as_ref().ok_or(Halt::Reported)?;
        let mut plan = Plan::default();
        let mut add =
            |combination: Combination<'_, 't>| self.add_member((family, declared), iteration, combination, &mut plan);
        let outcome = self.reading(|| self.each_combination(iteration, &frame.scope, &mut add));
        if let Err(fault) = outcome.map(|((), read)| plan.made_from = read) {
            // A `Condition` that uses the variables has no value here, and so switches nothing off.
            let guards = frame.guards.and(self.own_guard(&declared.body, &frame.scope).ok().flatten().as_slice());
            self.excuse(fault, &guards, iteration.site).map_err(|halt| halt.used_at(declared.body.site))?;
            plan = Plan::default();
        }
        Ok(plan)
    }

    fn add_member(
        &self,
        (family_id, family): (FamilyId, &Family<'t>),
        iteration: &Iteration<'t>,
        made_from: Combination<'_, 't>,
        plan: &mut Plan<'t>,
    ) -> Result<'t, ()> {
        let site = iteration.site;
        if plan.members.is_empty() {
            plan.reserve(made_from.expected.min(MAX_RESOURCES));
        }
        if let Some((most, noun)) = quota(family.section).filter(|(most, _)| plan.members.len() == *most) {
            let cause = format!("this family has more than {most} members, and CloudFormation allows {most} {noun}");
            return Err(Fault::limit(Code::OVER_QUOTA, site, cause)
                .remedy("map over fewer items, or split the stack")
                .into());
        }
        self.budget.make(site, 3 + 2 * (made_from.scope.len() + iteration.lets.len()))?;
        let scope = self.settled(iteration, made_from.scope)?;
        let given_id = iteration.logical_id.as_ref().map(|option| self.given_id(option, &scope)).transpose()?;
        let key = self.member_key(iteration, &scope, given_id.as_ref())?;
        self.budget.copy(site, 2 * key.len())?;
        // Where the ID is made from the key, a key that comes again shows as an ID that does.
        let repeats_key = given_id.is_some() && plan.position_of(&key).is_some();
        let id = given_id.unwrap_or_else(|| member_id(family.name, &key));
        let by_id = plan.by_id.entry(id.clone());
        if repeats_key || matches!(&by_id, Entry::Occupied(twin) if plan.members[*twin.get()].key == key) {
            let remedy = "remove the repeated item, or tell them apart with the option `Key`";
            return Err(Fault::new(
                Code::DUPLICATE_MEMBER,
                site,
                format!("two members have the key `{}`", Shown(&key)),
            )
            .remedy(remedy)
            .into());
        }
        if let Entry::Occupied(twin) = by_id {
            let twin = Shown(&plan.members[*twin.get()].key);
            let cause = format!("the keys `{twin}` and `{}` both give the logical ID `{id}`", Shown(&key));
            return Err(Fault::new(Code::DUPLICATE_MEMBER, site, cause)
                .remedy("change one of them, with the option `Key` or `LogicalId` if need be")
                .into());
        }
        let own = if family.section == Section::Conditions { None } else { self.own_guard(&family.body, &scope)? };
        if let Some(by_key) = plan.by_key.get_mut() {
            by_key.insert(key.clone(), plan.members.len());
        }
        by_id.insert_entry(plan.members.len());
        let mut member = Member { key, id, scope, guards: made_from.guards.and(own.as_slice()), instance: None };
        if family.instantiation.is_some() {
            member.instance = Some(self.instantiate(family_id, plan.members.len(), &member)?);
        }
        #[cfg(feature = "cli")]
        self.note_member(family, &member);
        plan.members.push(member);
        Ok(())
    }

    /// An item whose text names the member becomes that text, so that the name and the contents cannot drift apart.
    fn settled(&self, iteration: &Iteration<'t>, scope: &Scope<'t>) -> Result<'t, MemberScope<'t>> {
        let mut scope = MemberScope::from(scope);
        let (is_keyed_by_item, frame) =
            (iteration.key.is_none() && iteration.variables().count() == 1, frame_of(&scope));
        for variable in iteration.variables().filter(|variable| is_keyed_by_item || variable.in_key.item) {
            let Some(binding) = scope[variable.slot].as_ref().filter(|binding| binding.item.as_scalar().is_none())
            else {
                continue;
            };
            let text = self.attempt(|| match self.own_key(&binding.item, frame)? {
                Some(_) => Ok(None),
                None => self.as_key(&binding.item).and_then(|_| self.reduce(&binding.item)).map(Some),
            })?;
            if let Some(item) = text.flatten().filter(|item| item.as_scalar().is_some()) {
                scope[variable.slot] = Some(binding.with_item(item, iteration));
                // A `Let` that `Where` has computed may hold the item as it was.
                if let Some(Some(last)) = scope.last_mut().filter(|_| !iteration.lets.is_empty()) {
                    *last = last.with_item(last.item.clone(), iteration);
                }
            }
        }
        Ok(scope)
    }

    fn given_id(&self, option: &Expr<'t>, scope: &Scope<'t>) -> Result<'t, Text> {
        let site = option.site();
        let id = self
            .scalar(&self.eval(option, scope)?)
            .map_err(|halt| halt.needed(site, "`LogicalId` must be known during expansion"))?;
        let id = refuse_zero_padded(id, site)?;
        if !logical_id::is_legal(&id) {
            let cause =
                format!("`{}` is not a legal logical ID, which is 1 to 255 ASCII letters and digits", Shown(&id));
            // `${x::Id}` changes letter case, and so would rename what a `Fn::ForEach` has made.
            let remedy = match id.split_once("&{").and_then(|(_, rest)| rest.split_once('}')) {
                Some((name, _)) => {
                    format!(
                        "in a `Fn::Sub`, `${{{0}::Alnum}}` gives what `&{{{0}}}` gives in `Fn::ForEach`",
                        Shown(name)
                    )
                }
                None => "make it from `${x::Id}`, which is always legal".into(),
            };
            return Err(Fault::new(Code::BAD_MEMBER_KEY, site, cause).remedy(remedy).into());
        }
        Ok(id)
    }

    fn member_key(&self, iteration: &Iteration<'t>, scope: &Scope<'t>, given_id: Option<&Text>) -> Result<'t, Text> {
        let (site, key) = match (&iteration.key, &scope[usize::from(frame_of(scope) != FrameId::OUTERMOST)..]) {
            (Some(option), _) => {
                self.warn_of_index_key(iteration, option, scope)?;
                let key = self.as_key(&self.eval(option, scope)?);
                (
                    option.site(),
                    key.map_err(|halt| halt.needed(option.site(), "`Key` must be a known string or integer"))?,
                )
            }
            (None, [Some(only)]) => match (self.attempt_or_why(|| self.key_of(&only.item, frame_of(scope)))?, given_id)
            {
                (Ok(key), _) => (iteration.site, key),
                (Err(_), Some(id)) => return Ok(id.clone()),
                (Err(why), None) => {
                    let remedy = "give one with the option `Key`, as in `MapOptions: {Key: !GetAtt x.Name}`";
                    return Err(why.needed_or(iteration.site, "each member needs a key", remedy));
                }
            },
            // Several variables: parsing has refused those with neither option.
            (None, _) => return given_id.cloned().ok_or(Halt::Reported),
        };
        let key = refuse_zero_padded(key, site)?;
        if key.is_empty() {
            return Err(Fault::new(Code::BAD_MEMBER_KEY, site, "the key of a member is empty")
                .remedy("remove the item, or leave it out with `Where`")
                .into());
        }
        Ok(key)
    }

    fn warn_of_index_key(&self, iteration: &Iteration<'t>, option: &Expr<'t>, scope: &Scope<'t>) -> Result<'t, ()> {
        for variable in iteration.variables().filter(|variable| variable.in_key.index) {
            let Some(binding) = &scope[variable.slot] else { continue };
            if self.peek(|| self.key_of(&binding.item, frame_of(scope)))?.is_some() {
                let name = &variable.name;
                let cause = format!(
                    "this `Key` is made from `{name}::Index`, so removing one item renames and replaces the rest"
                );
                let remedy = format!("make it from `{name}::Key`, which stays with the item");
                self.warn(Fault::new(Code::KEY_FROM_INDEX, option.site(), cause).remedy(remedy));
            }
        }
        Ok(())
    }

    /// The `Condition` of a resource or an output.
    pub(crate) fn own_guard(&self, body: &Body<'t>, scope: &Scope<'t>) -> Result<'t, Option<Guard>> {
        let Some(expr) = body.get("Condition") else { return Ok(None) };
        let site = expr.site();
        let value = self.eval(expr, scope)?;
        let is_in_place = matches!(value.kind(), Kind::Call(function, _) if function.is_condition());
        let reduced = if is_in_place {
            value
        } else {
            self.reduce(&value).map_err(|halt| halt.needed(site, "`Condition` must be known during expansion"))?
        };
        match (reduced.kind(), reduced.as_scalar().filter(|name| name.as_str().is_some()).cloned().map(Node::into_text))
        {
            (Kind::NoValue, _) => Ok(None),
            // The arguments of a module have decided it.
            _ if frame_of(scope) != FrameId::OUTERMOST && reduced.as_scalar().is_some_and(Node::is_boolean) => {
                Ok((!self.truth(&reduced)?).then_some(Guard::NEVER))
            }
            (_, Some(condition)) => {
                if (expr.is_ours() && !reduced.is_name_in_output()) || condition.len() > MAX_LOGICAL_ID {
                    self.check_condition_exists(&condition, site)?;
                }
                Ok(Some(Guard { condition, holds: true }))
            }
            _ => {
                let cause = format!("`Condition` takes the name of a condition, and this is {}", reduced.noun());
                Err(Fault::new(Code::WRONG_TYPE, site, cause)
                    .remedy("declare it in `Conditions`, or choose the items with the option `Where`")
                    .into())
            }
        }
    }

    /// A condition cannot itself be conditional, so one that is made from a member that does not exist is false.
    pub(crate) fn member_condition(&self, family: FamilyId, member: &Member<'t>) -> Result<'t, Value<'t>> {
        let body = &self.family(family).body;
        if member.guards.are_never_met() {
            return Ok(Value::boolean(body.site, false));
        }
        let own = body.attributes.iter().map(|attribute| {
            let switched_off =
                |fault| self.excuse(fault, &member.guards, body.site).map(|()| Value::boolean(body.site, false));
            self.eval(&attribute.expr, &member.scope).or_else(switched_off)
        });
        let inherited = member.guards.iter().map(|guard| Ok(Value::string(body.site, guard.condition.clone())));
        let mut operands = inherited.chain(own).collect::<Result<Vec<_>>>()?;
        Ok(if operands.len() == 1 { operands.remove(0) } else { Value::call(body.site, Function::And, operands) })
    }
}

fn refuse_zero_padded<'t>(name: Node, site: Site<'t>) -> Result<'t, Text> {
    let Node::ZeroPadded(text, _) = name else { return Ok(name.into_text()) };
    let cause =
        format!("`{}` cannot name a member: AWS's tools may read bare digits with a leading 0 as octal", Shown(&text));
    Err(Fault::new(Code::BAD_MEMBER_KEY, site, cause).remedy("quote the digits").into())
}
