//! Naming the members of a family: one by its key, or all of them.

use super::plan::Member;
use super::plan::Plan;
use crate::eval::Evaluator;
use crate::eval::name::reference::{Word, dotted};
use crate::eval::trace::Hint;
use crate::residual::FamilyId;
use crate::residual::{Kind, Name, Role, Value};
use crate::syntax::Usage;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Halt, Result};
use crate::tree::wording::Shown;

impl<'t> Evaluator<'t> {
    /// One member of a family, or the list of them all.
    pub(in crate::eval) fn members(
        &self,
        site: Site<'t>,
        family: FamilyId,
        path: &[Word],
        usage: Usage,
    ) -> Result<'t, Value<'t>> {
        let plan = self.plan(family, site)?;
        self.note_inputs(&plan.made_from);
        // Each run of words that could be a key is joined and looked up.
        self.budget.scan(site, path.len() * path.iter().map(|word| 8 + word.text.len()).sum::<usize>())?;
        let name = self.family(family).name;
        let member = |index: usize, rest: &[Word]| {
            self.budget.make(site, 1)?;
            if let Some(instance) = plan.members[index].instance.filter(|_| usage != Usage::GetAtt || !rest.is_empty())
            {
                return self.inside(site, &Value::made(site, Kind::Instance(instance)), rest, usage, None);
            }
            // The name of a condition is looked up in its module by whatever uses it.
            let id = &plan.members[index].id;
            let id = if usage == Usage::Condition { id.clone() } else { self.final_id(family.frame, id)? };
            let role = Role::Member { family, index: index as u32 };
            match (usage, rest, Name { target: id.clone(), attribute: None, role }) {
                (Usage::Condition, [], _) => Ok(Value::string(site, id)),
                (Usage::Ref | Usage::Sub | Usage::Dependency, [], member) => Ok(Value::made(site, Kind::Name(member))),
                (Usage::Ref, _, member) => self.generated_by_sam(site, &member, rest),
                (Usage::GetAtt | Usage::Sub, [_, ..], member) => self.attribute(site, &member, rest),
                (Usage::GetAtt, [], _) => {
                    Err(Fault::new(Code::BAD_REFERENCE, site, "`Fn::GetAtt` needs an attribute after the key")
                        .remedy("add one, or use `Ref`")
                        .into())
                }
                _ => Err(Fault::new(
                    Code::BAD_REFERENCE,
                    site,
                    format!("nothing may follow the key here, but `{}` does", Shown(&dotted(rest))),
                )
                .into()),
            }
        };
        if self.family(family).is_one_instance() {
            return member(0, path);
        }
        let every = match (longest_key(&plan, path, usage), path) {
            (Some((index, used)), _) => return member(index, &path[used..]),
            (None, [Word { is_star: true, .. }, rest @ ..]) => rest,
            (None, []) => path,
            (None, [first, rest @ ..]) => match plan.position_of(&first.text).filter(|_| rest.is_empty()) {
                Some(position) => return member(position, &[]),
                None if rest.is_empty() && usage == Usage::GetAtt && !first.is_key => path,
                None => return Err(self.unknown_member(site, name, &plan, first, usage)),
            },
        };
        let part = |index: usize| {
            let Member { guards, instance, .. } = &plan.members[index];
            let Some((instance, name)) = instance.zip(every.first()) else {
                return self.part(member(index, every)?, guards);
            };
            // An output is in the list only while its own condition holds too.
            let mut guards = guards.clone();
            let output = self.output(instance, &name.text, site).and_then(|output| {
                guards = guards.and(&output.map(|(_, own)| own).unwrap_or_default());
                member(index, every)
            });
            let left_out = |halt| self.excuse(halt, &guards, site).map(|()| Value::made(site, Kind::NoValue));
            self.part(output.or_else(left_out)?, &guards)
        };
        Ok(Value::generated(site, (0..plan.members.len()).map(part).collect::<Result<_>>()?))
    }

    /// Whether `path` is a key of the family, or the first segments of one that has dots.
    pub(in crate::eval) fn has_key_starting_with(
        &self,
        site: Site<'t>,
        family: FamilyId,
        path: &[Word],
    ) -> Result<'t, bool> {
        let (plan, start) = (self.plan(family, site)?, dotted(path));
        self.budget.work(site, plan.members.len() / 16)?;
        let mut rests = plan.members.iter().filter_map(|member| member.key.strip_prefix(start.as_str()));
        Ok(rests.any(|rest| rest.is_empty() || rest.starts_with('.')))
    }

    fn unknown_member(&self, site: Site<'t>, family: &str, plan: &Plan<'t>, word: &Word, usage: Usage) -> Halt<'t> {
        self.note_hint(Some(&plan.made_from), || Hint::Member(word.text.clone()));
        let mut cause = format!("the family `{family}` has no member with the key `{}`", Shown(&word.text));
        if !word.is_key && word.text.starts_with(char::is_uppercase) {
            match usage {
                Usage::GetAtt => {
                    cause += &format!(" (for an attribute of every member, write `{family}.*.{}…`)", Shown(&word.text))
                }
                Usage::Sub => cause += " (an attribute of every member would be a list, and text is needed here)",
                _ => {}
            }
        }
        self.with_choices(
            Fault::of_value(Code::NO_SUCH_MEMBER, site, cause),
            site,
            (&word.text, "keys"),
            plan.members.iter().map(|member| member.key.as_str()),
        )
    }
}

/// The member with the longest key that `path` starts with, and how many words that key takes.
fn longest_key(plan: &Plan, path: &[Word], usage: Usage) -> Option<(usize, usize)> {
    let first = path.first()?;
    let available = path.len() - usize::from(usage == Usage::GetAtt);
    let (fewest, most) = (1 + usize::from(first.is_star), if first.is_key { available.min(1) } else { available });
    (fewest..=most).rev().find_map(|used| Some((plan.position_of(&dotted(&path[..used]))?, used)))
}
