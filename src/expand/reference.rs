//! What our names refer to: variables, locals and their fields, members, and ordinary names that are spelt out.

use super::eval::{Binding, Scope};
use super::expander::Expander;
use super::family::Plan;
use super::mapping::needs_order;
use crate::diagnostic::Shown;
use crate::fault::{Fault, Result, Site};
use crate::logical_id;
use crate::node::{Node, Text};
use crate::residual::{Kind, Name, Role, Value};
use crate::syntax::{Aspect, Expr, Form, Head, Key, Reference, Section, Segment, Usage};

const DEMAND: &str = "a name must be known during expansion";

/// A segment of a name, with its holes filled.
struct Word {
    text: Text,
    /// It is a whole key, and is not joined with what follows.
    is_key: bool,
    /// It was written as `*`. An item's `*` is only ever text.
    is_star: bool,
}

fn dotted(words: &[Word]) -> Text {
    match words {
        [only] => only.text.clone(),
        _ => words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(".").into(),
    }
}

/// What to do about a missing field. It is given a way to make the fault.
type Fallback<'f, 't> = dyn Fn(&dyn Fn() -> Fault<'t>) -> Result<'t, Value<'t>> + 'f;

impl<'t> Expander<'t> {
    pub(super) fn reference(
        &self,
        site: Site<'t>,
        reference: &Reference<'t>,
        scope: &Scope<'t>,
    ) -> Result<'t, Value<'t>> {
        let path = reference.path.iter().map(|segment| self.word(segment, site, scope)).collect::<Result<Vec<_>>>()?;
        let usage = reference.usage;
        let value = match &reference.head {
            Head::Family(family) => return self.members(site, *family, &path, usage),
            Head::Spelled(head) => return self.spelled(site, &self.word(head, site, scope)?.text, &path, usage),
            Head::Computed(head) => match self.eval(head, scope)? {
                named if matches!(named.kind(), Kind::Name(name) if name.is_resource()) => {
                    self.inside(site, &named, &path, usage, None)?
                }
                other => {
                    return self.spelled(
                        site,
                        &self.text(&other).map_err(|fault| fault.needed(site, DEMAND))?,
                        &path,
                        usage,
                    );
                }
            },
            Head::Local(local) => self.inside(site, &self.local(*local, site)?, &path, usage, None)?,
            Head::Variable { slot, aspect } => {
                let unset = || Fault::invalid(site, "this variable has no item here");
                let binding = scope.get(*slot).and_then(Option::as_ref).ok_or_else(unset)?;
                if *aspect != Aspect::Item {
                    return self.aspect(site, binding, *aspect);
                }
                self.inside(
                    site,
                    &binding.item,
                    &path,
                    usage,
                    binding.defaults.as_ref().map(|defaults| (defaults, scope)),
                )?
            }
        };
        if value.as_scalar() == Some(&Node::Null) {
            let remedy = "give it a value, such as \"\" or `!Ref AWS::NoValue`";
            return Err(Fault::invalid(site, "this is null, which CloudFormation refuses").remedy(remedy));
        }
        Ok(value)
    }

    fn aspect(&self, site: Site<'t>, binding: &Binding<'t>, aspect: Aspect) -> Result<'t, Value<'t>> {
        self.budget.make(site, 1)?;
        let name = &binding.name;
        if aspect == Aspect::Index {
            return match binding.item.kind() {
                Kind::EachItem => {
                    let cause = format!("`{name}::Index` cannot be used over a list of unknown length");
                    Err(Fault::invalid(site, cause).remedy("give the list a length with `Fn::Take: [n, list]`"))
                }
                _ if binding.is_unordered => Err(needs_order(site, name, &format!("`{name}::Index`"))),
                _ => Ok(Value::integer(site, binding.index)),
            };
        }
        let key = self
            .key_of(&binding.item)
            .map_err(|fault| fault.needed(site, &format!("the key of `{name}` is needed here")))?;
        let id = |key: &str| self.budget.scan(site, 4 * key.len()).map(|()| logical_id::of_member("", key));
        Ok(Value::made(
            site,
            Kind::Scalar(match (aspect, key) {
                (Aspect::Id, Node::ZeroPadded(key)) => Node::ZeroPadded(id(&key)?),
                (Aspect::Id, key) => Node::String(id(&key.into_text())?),
                (_, key) => key,
            }),
        ))
    }

    fn word(&self, segment: &Segment<'t>, site: Site<'t>, scope: &Scope<'t>) -> Result<'t, Word> {
        self.budget.work(site, 1)?;
        let text = match segment {
            Segment::Written(text) => return Ok(Word { text: text.clone(), is_key: false, is_star: text == "*" }),
            Segment::WholeKey(key) => self.known_text(key, scope, DEMAND)?,
            Segment::Pieces(pieces) => {
                let scalar = |piece| self.scalar(&self.eval(piece, scope)?).map_err(|fault| fault.needed(site, DEMAND));
                self.concatenate(site, pieces.iter().map(scalar).collect::<Result<Vec<_>>>()?.iter())?.into_text()
            }
            Segment::Part(part) => {
                let value = self.eval(part, scope)?;
                let is_text = !matches!(value.kind(), Kind::Object(_));
                match self.attempt(|| is_text.then(|| self.text(&value)).transpose())?.flatten() {
                    Some(text) => text,
                    None => self.key_of(&value).map_err(|fault| fault.needed(site, DEMAND))?.into_text(),
                }
            }
        };
        Ok(Word { text, is_key: matches!(segment, Segment::WholeKey(_)), is_star: false })
    }

    /// An ordinary name that is spelt with our syntax. It never reaches a family or a local: text is not expanded twice.
    fn spelled(&self, site: Site<'t>, head: &str, path: &[Word], usage: Usage) -> Result<'t, Value<'t>> {
        let whole = if path.is_empty() { head.into() } else { ecow::eco_format!("{head}.{}", dotted(path)) };
        self.budget.make(site, 1)?;
        self.budget.copy(site, whole.len())?;
        let (target, attribute) =
            whole.split_once('.').map_or((whole.as_str(), None), |(target, rest)| (target, Some(rest)));
        let takes_dots = matches!(usage, Usage::Ref | Usage::GetAtt | Usage::Sub);
        let is_pseudo = usage != Usage::GetAtt && whole.strip_prefix("AWS::").is_some_and(logical_id::is_legal);
        if !is_pseudo && (!logical_id::is_legal(target) || (attribute.is_some() && !takes_dots)) {
            let cause = format!(
                "the name comes out as `{}`, and a logical ID is 1 to 255 ASCII letters and digits",
                Shown(&whole)
            );
            return Err(Fault::invalid(site, cause)
                .remedy("spell it with `${x::Id}`, or name a member through its family: `Family.${x}`"));
        }
        let section = if usage == Usage::Condition { Section::Conditions } else { Section::Resources };
        if let Some(meaning) = self.program.names.get(section, target).filter(|meaning| meaning.is_ours()) {
            let cause = format!(
                "the name comes out as `{target}`, which is {}: that must be written out",
                meaning.noun(section)
            );
            return Err(Fault::invalid(site, cause));
        }
        attribute.map(|attribute| check_attribute(site, attribute)).transpose()?;
        Ok(match usage {
            Usage::Condition => Value::string(site, whole),
            Usage::Ref => Value::made(site, self.program.names.ordinary(&whole, None)),
            _ => Value::made(site, self.program.names.ordinary(target, attribute)),
        })
    }

    /// What `path` reaches inside a variable or a local.
    fn inside(
        &self,
        site: Site<'t>,
        whole: &Value<'t>,
        path: &[Word],
        usage: Usage,
        defaults: Option<(&Expr<'t>, &Scope<'t>)>,
    ) -> Result<'t, Value<'t>> {
        match (whole.kind(), usage) {
            _ if path.is_empty() => Ok(whole.clone()),
            (Kind::Name(name), Usage::Ref) if name.is_resource() && name.attribute.is_none() => {
                self.generated_by_sam(site, name, path)
            }
            (_, Usage::Ref) => {
                Err(Fault::invalid(site, "`Ref` cannot read a field").remedy("write `Fn::GetAtt` in its place"))
            }
            _ => self.field(site, whole, path, &|missing| match defaults {
                Some((defaults, scope)) => self.default_field(site, defaults, path, scope, missing),
                None => Err(missing()),
            }),
        }
    }

    fn field(
        &self,
        site: Site<'t>,
        record: &Value<'t>,
        path: &[Word],
        fallback: &Fallback<'_, 't>,
    ) -> Result<'t, Value<'t>> {
        let Some((first, rest)) = path.split_first() else { return Ok(record.clone()) };
        let _level = self.budget.enter(site)?;
        let field = Shown(&first.text);
        match record.kind() {
            Kind::If(condition, branches) => {
                self.live_branch(site, condition, |side| self.field(site, &branches[side], path, fallback))
            }
            Kind::Name(name) if name.is_resource() && name.attribute.is_none() => self.attribute(site, name, path),
            Kind::Object(object) => {
                self.check_closed(object, site)?;
                match object.get(&first.text) {
                    Some(found) => self.field(site, found, rest, fallback),
                    None => fallback(&|| {
                        let missing = Fault::value(site, format!("there is no field `{field}`"));
                        self.with_choices(
                            missing,
                            site,
                            (&first.text, "fields"),
                            object.fields.iter().map(|(name, _)| name.as_str()),
                        )
                    }),
                }
            }
            _ => match self
                .step(record)
                .map_err(|fault| fault.needed(site, &format!("the field `{field}` needs a record")))?
            {
                Some(next) => self.field(site, &next, path, fallback),
                None => fallback(&|| {
                    Fault::value(site, format!("there is no field `{field}`: this is {}, not a record", record.noun()))
                }),
            },
        }
    }

    /// Evaluates no more of the defaults than it needs, so that one default may use another.
    fn default_field(
        &self,
        site: Site<'t>,
        defaults: &Expr<'t>,
        path: &[Word],
        scope: &Scope<'t>,
        missing: &dyn Fn() -> Fault<'t>,
    ) -> Result<'t, Value<'t>> {
        if let (Some(Form::Object(fields)), Some((first, rest))) = (defaults.form(), path.split_first()) {
            self.budget.work(site, fields.len() / 8)?;
            if let Some((_, default)) =
                fields.iter().find(|(key, _)| matches!(key, Key::Fixed(key) if *key == first.text))
            {
                return self.default_field(site, default, rest, scope, missing);
            }
            if fields.iter().all(|(key, _)| matches!(key, Key::Fixed(_))) {
                return Err(missing());
            }
        }
        self.field(site, &self.eval(defaults, scope)?, path, &|_| Err(missing()))
    }

    fn attribute(&self, site: Site<'t>, resource: &Name, path: &[Word]) -> Result<'t, Value<'t>> {
        let attribute = dotted(path);
        check_attribute(site, &attribute)?;
        self.budget.make(site, 1)?;
        self.budget.copy(site, attribute.len())?;
        Ok(Value::made(site, Kind::Name(Name { attribute: Some(attribute), ..resource.clone() })))
    }

    /// SAM makes resources for a serverless one, with names such as `Function.Alias`.
    fn generated_by_sam(&self, site: Site<'t>, resource: &Name, path: &[Word]) -> Result<'t, Value<'t>> {
        let suffix = dotted(path);
        if !self.has_type(&Value::made(site, Kind::Name(resource.clone())), super::place::is_serverless)? {
            let cause =
                format!("`Ref` takes no attribute, and `{}` is not a serverless resource", Shown(&resource.target));
            return Err(Fault::invalid(site, cause).remedy(format!("for its `{}`, write `Fn::GetAtt`", Shown(&suffix))));
        }
        check_attribute(site, &suffix)?;
        self.budget.make(site, 2)?;
        Ok(Value::made(
            site,
            Kind::Name(Name { target: ecow::eco_format!("{}.{suffix}", resource.target), ..resource.clone() }),
        ))
    }

    /// One member of a family, or the list of them all.
    fn members(&self, site: Site<'t>, family: usize, path: &[Word], usage: Usage) -> Result<'t, Value<'t>> {
        let plan = self.plan(family, site)?;
        let name = self.program.families[family].name;
        let member = |index: usize, rest: &[Word]| {
            self.budget.make(site, 1)?;
            let id = plan.members[index].id.clone();
            let role = Role::Member { family, index: index as u32 };
            match (usage, rest, Name { target: id.clone(), attribute: None, role }) {
                (Usage::Condition, [], _) => Ok(Value::string(site, id)),
                (Usage::Ref | Usage::Sub | Usage::Dependency, [], member) => Ok(Value::made(site, Kind::Name(member))),
                (Usage::Ref, _, member) => self.generated_by_sam(site, &member, rest),
                (Usage::GetAtt | Usage::Sub, [_, ..], member) => self.attribute(site, &member, rest),
                (Usage::GetAtt, [], _) => Err(Fault::invalid(site, "`Fn::GetAtt` needs an attribute after the key")
                    .remedy("add one, or use `Ref`")),
                _ => Err(Fault::invalid(
                    site,
                    format!("nothing may follow the key here, but `{}` does", Shown(&dotted(rest))),
                )),
            }
        };
        let every = match (longest_key(&plan, path, usage), path) {
            (Some((index, used)), _) => return member(index, &path[used..]),
            (None, [Word { is_star: true, .. }, rest @ ..]) => rest,
            (None, []) => path,
            (None, [only]) if usage == Usage::GetAtt && !only.is_key && !plan.by_key.contains_key(&only.text) => path,
            (None, [only]) if plan.by_key.contains_key(&only.text) => return member(plan.by_key[&only.text], &[]),
            (None, [first, ..]) => return Err(self.unknown_member(site, name, &plan, first, usage)),
        };
        if matches!(usage, Usage::Sub | Usage::Condition) {
            let needed = if usage == Usage::Sub { "text" } else { "one condition" };
            let cause = format!("without a key, the family `{name}` is a list, and {needed} is needed here");
            return Err(Fault::invalid(site, cause)
                .remedy(format!("name one member, as in `{name}.${{x}}`, or use `Fn::Join` or `Fn::Map`")));
        }
        let part = |index: usize| self.part(member(index, every)?, &plan.members[index].guards);
        Ok(Value::generated(site, (0..plan.members.len()).map(part).collect::<Result<_>>()?))
    }

    fn unknown_member(&self, site: Site<'t>, family: &str, plan: &Plan<'t>, word: &Word, usage: Usage) -> Fault<'t> {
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
            Fault::value(site, cause),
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
    (fewest..=most).rev().find_map(|used| Some((*plan.by_key.get(&dotted(&path[..used]))?, used)))
}

/// An attribute is written into a `Fn::Sub` as it is, so it must not be able to end the hole or open another.
fn check_attribute<'t>(site: Site<'t>, attribute: &str) -> Result<'t, ()> {
    if attribute.split('.').any(str::is_empty) || attribute.contains(['$', '{', '}', '*']) {
        return Err(Fault::invalid(site, format!("`{}` cannot be the name of an attribute", Shown(attribute))));
    }
    Ok(())
}
