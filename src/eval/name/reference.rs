//! What our names refer to: a variable, a local, a family, or an ordinary name that is spelt out.

use super::variable::NamedValue;
use crate::aws::logical_id;
use crate::aws::resource_type::is_serverless;
use crate::eval::map::gap::text_or_gap;
use crate::eval::module::frame::frame_of;
use crate::eval::{Evaluator, Scope};
use crate::residual::{FamilyId, FrameId, Role};
use crate::residual::{Kind, Name, Value};
use crate::syntax::Meaning;
use crate::syntax::{Aspect, Head, NamePart, Reference, Section, TextSuffix, Usage, suffix_after_resource};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::Result;
use crate::tree::lineage::Lineage;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

const DEMAND: &str = "a name must be known during expansion";

/// A segment of a name, with its holes filled.
#[derive(Clone)]
pub(crate) struct Word {
    pub text: Text,
    /// It is a whole key, and is not joined with what follows.
    pub is_key: bool,
    /// It was written as `*`. An item's `*` is only ever text.
    pub is_star: bool,
    pub made_from: Lineage,
}

impl Word {
    fn plain(text: Text) -> Self {
        Self { text, is_key: false, is_star: false, made_from: Lineage::default() }
    }
}

pub(crate) fn dotted(words: &[Word]) -> Text {
    match words {
        [only] => only.text.clone(),
        _ => words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(".").into(),
    }
}

/// Adds `text` to `path` if the longer path `exists`, and says whether it did.
fn push_if<'t>(path: &mut Vec<Word>, text: Text, exists: &dyn Fn(&[Word]) -> Result<'t, bool>) -> Result<'t, bool> {
    path.push(Word::plain(text));
    let is_there = exists(path)?;
    path.pop_if(|_| !is_there);
    Ok(is_there)
}

impl<'t> Evaluator<'t> {
    #[inline(never)]
    pub(in crate::eval) fn reference(
        &self,
        site: Site<'t>,
        reference: &Reference<'t>,
        scope: &Scope<'t>,
    ) -> Result<'t, Value<'t>> {
        let (usage, frame) = (reference.usage, frame_of(scope));
        let never = |_: &[Word]| Ok(false);
        match &reference.head {
            Head::Value { root, through, aspect } => {
                let read = |named: &NamedValue<'_, 't>| {
                    let has_field = |path: &[Word]| self.has_field(site, &named.value, path, named.defaults());
                    self.along_path(site, reference, scope, &has_field, |path| match aspect {
                        Aspect::Item => self.inside(site, &named.value, path, usage, named.defaults()),
                        _ => self.aspect(site, named, *aspect, frame),
                    })
                };
                self.through_members(site, &self.root(site, *root, scope)?, through, &read)
            }
            Head::Own(value) => self.along_path(site, reference, scope, &never, |_| self.eval(value, scope)),
            Head::Family(family) | Head::Instance(family) => {
                let family = &FamilyId { frame, index: *family as u32 };
                let has_key = |path: &[Word]| self.has_key_starting_with(site, *family, path);
                self.along_path(site, reference, scope, &has_key, |path| self.members(site, *family, path, usage))
            }
            Head::Spelled(head) => self.along_path(site, reference, scope, &never, |path| {
                self.spelled(site, frame, &self.word(head, site, scope)?.text, path, usage)
            }),
            Head::Computed(head) => self.along_path(site, reference, scope, &never, |path| {
                let named = self.eval(head, scope)?;
                if matches!(named.kind(), Kind::Name(name) if name.is_resource())
                    || matches!(named.kind(), Kind::Instance(_))
                {
                    return self.inside(site, &named, path, usage, None);
                }
                self.spelled(site, frame, &self.text(&named).map_err(|halt| halt.needed(site, DEMAND))?, path, usage)
            }),
        }
    }

    /// Fills in the path of `reference`, has `read` follow it, and applies the suffixes.
    /// A key or field that is really spelt `$Name` or `Name::Lower` wins: `exists` says whether a path leads to one.
    #[inline]
    fn along_path(
        &self,
        site: Site<'t>,
        reference: &Reference<'t>,
        scope: &Scope<'t>,
        exists: &dyn Fn(&[Word]) -> Result<'t, bool>,
        read: impl FnOnce(&[Word]) -> Result<'t, Value<'t>>,
    ) -> Result<'t, Value<'t>> {
        let mut path = Vec::with_capacity(reference.path.len());
        for part in &reference.path {
            let is_spelt_so = match part {
                NamePart::Named { written, .. } => push_if(&mut path, written.clone(), exists)?,
                _ => false,
            };
            if !is_spelt_so {
                path.push(self.word(part, site, scope)?);
            }
        }
        let mut suffixes = reference.suffixes.as_slice();
        if let Some(last) = path.pop_if(|_| !suffixes.is_empty()) {
            let mut in_name = suffixes.len();
            while in_name > 0 {
                self.budget.work(site, in_name + last.text.len() / 8)?;
                let mut text = last.text.clone();
                suffixes[..in_name].iter().for_each(|suffix| text.push_str(suffix.spelling()));
                if push_if(&mut path, text, exists)? {
                    break;
                }
                in_name -= 1;
            }
            path.extend((in_name == 0).then_some(last));
            suffixes = &suffixes[in_name..];
        }
        let value = unless_null(read(&path)?, site)?;
        if suffixes.is_empty() { Ok(value) } else { self.suffixed(site, &value, suffixes) }
    }

    fn suffixed(&self, site: Site<'t>, value: &Value<'t>, suffixes: &[TextSuffix]) -> Result<'t, Value<'t>> {
        if let Some(position) = suffixes.iter().rposition(|suffix| *suffix == TextSuffix::LogicalId) {
            let resource =
                if position == 0 { value.clone() } else { self.suffixed(site, value, &suffixes[..position])? };
            let (id, rest) = (self.logical_id_of(site, &resource)?, &suffixes[position + 1..]);
            return if rest.is_empty() { Ok(id) } else { self.suffixed(site, &id, rest) };
        }
        if let Kind::Name(name) = value.kind()
            && name.is_resource()
        {
            return Err(suffix_after_resource(site, &name.dotted(), suffixes[0]).into());
        }
        let demand = format_args!("the text before `{}` must be known during expansion", suffixes[0].spelling());
        let scalar = self.scalar(value).map_err(|halt| halt.needed(site, demand).moved(value.site, site))?;
        let mut text = scalar.text().unwrap_or_default().to_owned();
        self.budget.make(site, 1)?;
        self.budget.copy(site, text.len())?;
        self.budget.scan(site, text.len() * suffixes.len())?;
        suffixes.iter().for_each(|suffix| suffix.apply(&mut text));
        let is_marked = matches!(scalar, Node::ZeroPadded(..));
        Ok(text_or_gap(site, if is_marked { Node::zero_padded(text) } else { Node::string(text) }, value))
    }

    fn logical_id_of(&self, site: Site<'t>, resource: &Value<'t>) -> Result<'t, Value<'t>> {
        let refuse = |why: String| {
            Err(Fault::new(
                Code::BAD_REFERENCE,
                site,
                format!("`::LogicalId` must follow a resource or a member, and {why}"),
            )
            .into())
        };
        match self.decided(resource, site)?.kind() {
            Kind::Name(name) if !name.is_resource() || name.dotted().contains('.') => {
                refuse(format!("`{}` is none", Shown(&name.dotted())))
            }
            Kind::Name(Name { target, role: Role::Resource, .. })
                if self.find_with_id(FrameId::OUTERMOST, target, site)?.is_none() =>
            {
                refuse(format!("nothing is called `{}`", Shown(target)))
            }
            Kind::Name(name) => Ok(Value::string(site, name.target.clone()).as_name_in_output()),

            _ => refuse(format!("this is {}", resource.noun())),
        }
    }

    fn word(&self, segment: &NamePart<'t>, site: Site<'t>, scope: &Scope<'t>) -> Result<'t, Word> {
        let (text, made_from) = self.part_reading(|| {
            Ok(match segment {
                NamePart::Written(text) => text.clone(),
                NamePart::WholeKey(key) | NamePart::Named { meaning: key, .. } => {
                    self.known_text(key, scope, DEMAND)?
                }
                NamePart::Pieces(pieces) => {
                    let scalar =
                        |piece| self.scalar(&self.eval(piece, scope)?).map_err(|halt| halt.needed(site, DEMAND));
                    self.concatenate(site, pieces.iter().map(scalar).collect::<Result<Vec<_>>>()?.iter())?.into_text()
                }
                NamePart::Function(part) => {
                    let value = self.eval(part, scope)?;
                    let is_text = !matches!(value.kind(), Kind::Object(_) | Kind::Instance(_));
                    match self.attempt(|| is_text.then(|| self.text(&value)).transpose())?.flatten() {
                        Some(text) => text,
                        None => {
                            self.key_of(&value, frame_of(scope)).map_err(|halt| halt.needed(site, DEMAND))?.into_text()
                        }
                    }
                }
            })
        })?;
        self.budget.work(site, 1)?;
        self.budget.scan(site, text.len())?;
        let is_star = matches!(segment, NamePart::Written(_)) && text == "*";
        Ok(Word { text, is_key: matches!(segment, NamePart::WholeKey(_) | NamePart::Named { .. }), is_star, made_from })
    }

    /// An ordinary name that is spelt with our syntax. It never reaches a family or a local: text is not expanded twice.
    fn spelled(
        &self,
        site: Site<'t>,
        frame: FrameId,
        head: &str,
        path: &[Word],
        usage: Usage,
    ) -> Result<'t, Value<'t>> {
        let names = &self.program_in(frame).names;
        let whole = if path.is_empty() {
            head.into()
        } else {
            path.iter().fold(Text::from(head), |whole, word| whole + "." + word.text.as_str())
        };
        self.budget.make(site, 1)?;
        self.budget.copy(site, whole.len())?;
        let (target, attribute) =
            whole.split_once('.').map_or((whole.as_str(), None), |(target, rest)| (target, Some(rest)));
        let takes_dots = matches!(usage, Usage::Ref | Usage::GetAtt | Usage::Sub);
        let is_pseudo = usage != Usage::GetAtt && whole.strip_prefix("AWS::").is_some_and(logical_id::is_legal);
        let section = if usage == Usage::Condition { Section::Conditions } else { Section::Resources };
        // AWS takes more than letters and digits in some names. None of them may end the `${…}` that it is put in.
        let is_declared =
            |name: &str| names.get(section, name).is_some() && (!takes_dots || !name.contains(['$', '{', '}', '!']));
        let (target, attribute) =
            if !takes_dots && is_declared(&whole) { (whole.as_str(), None) } else { (target, attribute) };
        if !is_pseudo
            && (!(logical_id::is_legal(target) || is_declared(target)) || (attribute.is_some() && !takes_dots))
        {
            let cause = format!(
                "the name comes out as `{}`, and a logical ID is 1 to 255 ASCII letters and digits",
                Shown(&whole)
            );
            return Err(Fault::new(Code::BAD_REFERENCE, site, cause)
                .remedy(match attribute {
                    Some(_) if logical_id::is_legal(target) => {
                        format!("there is no family `{target}`: correct its name")
                    }
                    _ => "spell it with `${x::Id}`, or name a member through its family: `Family.${x}`".into(),
                })
                .into());
        }
        let meaning = names.get(section, target);
        if let Some(meaning @ (Meaning::Family(_) | Meaning::Local(_))) = meaning {
            let cause = format!(
                "the name comes out as `{target}`, which is {}: that must be written out",
                meaning.noun(section)
            );
            return Err(Fault::new(Code::BAD_REFERENCE, site, cause).into());
        }
        attribute.map(|attribute| check_attribute(site, attribute)).transpose()?;
        let is_looked_up = !is_pseudo && usage != Usage::Condition && (names.is_module || names.has_instances);
        let found = match meaning {
            Some(Meaning::Argument(index)) => Some(self.argument(frame, index, site)?),
            Some(Meaning::Parameter(_)) => None,
            _ => is_looked_up.then(|| self.with_id(frame, target, site)).transpose()?,
        };
        if let Some(found) = found {
            return match (found.kind(), attribute) {
                (_, None) => Ok(found),
                (Kind::Name(name), Some(rest)) if name.is_resource() && name.attribute.is_none() => {
                    let name = match usage {
                        Usage::Ref => Name { target: name.target.clone() + "." + rest, ..name.clone() },
                        _ => Name { attribute: Some(rest.into()), ..name.clone() },
                    };
                    Ok(Value::made(site, Kind::Name(name)))
                }
                (_, Some(rest)) => self.inside(
                    site,
                    &found,
                    &Vec::from_iter(rest.split('.').map(|text| Word::plain(text.into()))),
                    usage,
                    None,
                ),
            };
        }
        Ok(match usage {
            Usage::Condition => Value::string(site, whole),
            Usage::Ref => Value::made(site, self.program.names.ordinary(&whole, None)),
            _ => Value::made(site, self.program.names.ordinary(target, attribute)),
        })
    }

    pub(in crate::eval) fn attribute(&self, site: Site<'t>, resource: &Name, path: &[Word]) -> Result<'t, Value<'t>> {
        let attribute = dotted(path);
        check_attribute(site, &attribute)?;
        self.budget.make(site, 1)?;
        self.budget.copy(site, attribute.len())?;
        Ok(Value::made(site, Kind::Name(Name { attribute: Some(attribute), ..resource.clone() })))
    }

    /// SAM makes resources for a serverless one, with names such as `Function.Alias`.
    pub(in crate::eval) fn generated_by_sam(
        &self,
        site: Site<'t>,
        resource: &Name,
        path: &[Word],
    ) -> Result<'t, Value<'t>> {
        let suffix = dotted(path);
        if !self.has_type(&Value::made(site, Kind::Name(resource.clone())), is_serverless)? {
            let cause =
                format!("`Ref` takes no attribute, and `{}` is not a serverless resource", Shown(&resource.target));
            return Err(Fault::new(Code::BAD_REFERENCE, site, cause)
                .remedy(format!("for its `{}`, write `Fn::GetAtt`", Shown(&suffix)))
                .into());
        }
        check_attribute(site, &suffix)?;
        self.budget.make(site, 2)?;
        Ok(Value::made(
            site,
            Kind::Name(Name { target: ecow::eco_format!("{}.{suffix}", resource.target), ..resource.clone() }),
        ))
    }
}

/// An attribute is written into a `Fn::Sub` as it is, so it must not be able to end the hole or open another.
fn check_attribute<'t>(site: Site<'t>, attribute: &str) -> Result<'t, ()> {
    if attribute.split('.').any(str::is_empty) || attribute.contains(['$', '{', '}', '*']) {
        return Err(Fault::new(
            Code::BAD_REFERENCE,
            site,
            format!("`{}` cannot be the name of an attribute", Shown(attribute)),
        )
        .into());
    }
    Ok(())
}

fn unless_null<'t>(value: Value<'t>, site: Site<'t>) -> Result<'t, Value<'t>> {
    if !value.as_scalar().is_some_and(Node::is_null) {
        return Ok(value);
    }
    let remedy = "give it a value, such as \"\" or `!Ref AWS::NoValue`";
    Err(Fault::new(Code::WRONG_TYPE, site, "this is null, which CloudFormation refuses").remedy(remedy).into())
}
