//! Names: the arguments of `Ref` and `Fn::GetAtt`, the holes of a `Fn::Sub`, conditions and dependencies.

use super::bindings::Namespace;
use super::declarations::Meaning;
use super::expr::{Aspect, Expr, Form, Head, NamePart, Reference, Usage};
use super::parser::{Context, Parser, Purpose};
use super::program::Section;
use super::scope::head;
use super::sub::{OwnVariables, sub_arguments};
use super::suffix::{TextSuffix, ends_in_suffix, split_suffixes};
use crate::aws::function::Function;
use crate::aws::sam::generated;
use crate::aws::tokens::{Token, segments};
use crate::residual::{Kind, Name, Role, Value};
use crate::tree::budget::VALUE_BYTES;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::Result;
use crate::tree::limits::MAX_SLIP_CANDIDATES;
use crate::tree::limits::{MAX_NAME_BYTES, MAX_NAME_HOLES, MAX_NAME_SEGMENTS};
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;
use crate::tree::wording::closest;

/// Where a name is written, and what its holes may refer to.
#[derive(Clone, Copy)]
pub(super) struct Spelling<'a, 't> {
    pub site: Site<'t>,
    pub own: &'a OwnVariables<'t>,
    pub context: Context,
}

impl<'a, 't> Spelling<'a, 't> {
    /// The name and value of the Sub's own variable that `hole` uses, and the suffixes that follow it.
    pub(super) fn own_variable(&self, hole: &str) -> Option<(&'t str, &'a Expr<'t>, Vec<TextSuffix>)> {
        let named = |(name, suffixes)| self.own.get_key_value(name).map(|(name, value)| (*name, value, suffixes));
        let spellings = || [(hole, Vec::new()), (hole.trim(), Vec::new()), split_suffixes(hole.trim())];
        if self.own.is_empty() { None } else { spellings().into_iter().find_map(named) }
    }
}

pub(crate) fn suffix_after_resource<'t>(site: Site<'t>, name: &str, suffix: TextSuffix) -> Fault<'t> {
    let cause = format!(
        "`{}` cannot follow `{}`: a resource and its attributes are known only at deployment",
        suffix.spelling(),
        Shown(name)
    );
    Fault::new(Code::BAD_NAME, site, cause).remedy("put it after a variable, a field, a local or a parameter")
}

fn takes_logical_id(name: &str) -> bool {
    split_suffixes(name.trim()).1.contains(&TextSuffix::LogicalId)
}

/// The fault of a name that a module uses and does not declare. `candidates` are those that it does.
pub(crate) fn not_in_module<'t, 'c>(
    site: Site<'t>,
    name: &str,
    candidates: impl Iterator<Item = &'c str>,
) -> Fault<'t> {
    let cause = format!("nothing in this module is called `{}`, and it sees nothing of its caller", Shown(name));
    let fault = Fault::new(Code::NOT_IN_MODULE, site, cause);
    match closest(name, candidates.take(MAX_SLIP_CANDIDATES)) {
        Some(meant) => fault.meaning(name, meant),
        None => fault.remedy("declare it in the module's `Parameters`, and give it as an argument"),
    }
}

/// A name, as far as it has been read.
#[derive(Default)]
struct PartialName<'t> {
    head: Option<Head<'t>>,
    path: Vec<NamePart<'t>>,
    suffixes: Vec<TextSuffix>,
}

impl<'t> Parser<'_, 't> {
    /// `Ref` or `Fn::GetAtt`.
    pub(super) fn reference(
        &mut self,
        node: Site<'t>,
        function: &str,
        argument: Site<'t>,
        usage: Usage,
        context: Context,
    ) -> Expr<'t> {
        let context = context.with(Purpose::Any);
        if let Some(ours) = self.name(node, argument, usage, context) {
            return ours;
        }
        let written = match (usage, argument.items()) {
            (Usage::Ref, _) => argument.as_str().map(|target| (target, None)),
            (_, Some([target, attribute])) => target.as_str().zip(attribute.as_str().map(Some)),
            _ => argument.as_str().and_then(|name| name.split_once('.')).map(|(target, rest)| (target, Some(rest))),
        };
        let Some((target, attribute)) = written else {
            self.record_name(argument.items().and_then(<[Node]>::first).unwrap_or(argument), Namespace::Values);
            return self.passed_on(node, function, argument, context);
        };
        Expr::Plain(Value::written(node, self.ordinary(node, target, attribute)))
    }

    pub(super) fn ordinary(&mut self, site: Site<'t>, target: &str, attribute: Option<&str>) -> Kind<'t> {
        if self.bindings.is_some() {
            self.record_use(site, &Vec::from_iter([target].into_iter().chain(attribute)).join("."), Namespace::Values);
        }
        if self.is_foreign(target) {
            return Kind::Name(Name {
                target: target.into(),
                attribute: attribute.map(Text::from),
                role: Role::Foreign,
            });
        }
        self.check_for_slip(site, target);
        self.names.ordinary(target, attribute)
    }

    /// The name that `argument` writes, if it is ours: text, a `Fn::Sub`, another function, or a list of these.
    pub(super) fn name(
        &mut self,
        site: Site<'t>,
        argument: Site<'t>,
        usage: Usage,
        context: Context,
    ) -> Option<Expr<'t>> {
        let parts = argument.items().filter(|_| usage == Usage::GetAtt).unwrap_or(std::slice::from_ref(argument));
        if let [Node::String(first, _), rest @ ..] = parts
            && rest.iter().all(|part| part.as_str().is_some_and(|text| !text.contains('$') && !ends_in_suffix(text)))
            && !self.is_ours(first, usage)
        {
            return None;
        }
        if !self.has_ours(argument, usage) {
            return None;
        }
        let parsed = self.name_of_parts(site, parts, usage, context.with(Purpose::Any));
        Some(parsed.unwrap_or_else(|halt| self.fail(site, halt)))
    }

    fn name_of_parts(
        &mut self,
        site: Site<'t>,
        parts: &'t [Node],
        usage: Usage,
        context: Context,
    ) -> Result<'t, Expr<'t>> {
        let mut name = PartialName::default();
        let mut own = OwnVariables::default();
        // The short form of `Fn::GetAtt` is split at its first dot, even inside a hole, so texts are joined again.
        let mut texts: Vec<&str> = Vec::new();
        for (position, part) in parts.iter().enumerate() {
            let wrapped = Function::called_by(part)
                .filter(|(function, _)| *function == Function::Sub)
                .and_then(|(_, sub)| sub_arguments(sub));
            let text = part.text().or(wrapped.map(|(text, _)| text));
            if let Some((_, variables)) = wrapped {
                own.extend(self.own_variables(variables, context.computed()));
            }
            texts.extend(text);
            if !texts.is_empty() && (text.is_none() || position + 1 == parts.len()) {
                let spelling = Spelling { site, own: &own, context };
                self.extend_name(
                    &std::mem::take(&mut texts).join("."),
                    spelling,
                    usage,
                    position + 1 == parts.len() && text.is_some(),
                    &mut name,
                )?;
            }
            if text.is_none() {
                let function = self.expr(part, context.computed());
                match name.head {
                    None => {
                        // A function that gives a variable's resource spells no name.
                        if Function::Ref.argument_in(part).is_none() {
                            self.record_name(part, usage.namespace());
                        }
                        name.head = Some(Head::Computed(function));
                    }
                    Some(_) => name.path.push(NamePart::Function(function)),
                }
            }
        }
        self.finish_name(site, name, usage, context)
    }

    /// A name in one piece of text, which `is_ours`.
    pub(super) fn name_in_text(
        &mut self,
        text: &str,
        spelling: Spelling<'_, 't>,
        usage: Usage,
    ) -> Result<'t, Expr<'t>> {
        let mut name = PartialName::default();
        self.extend_name(text, spelling, usage, true, &mut name)?;
        self.finish_name(spelling.site, name, usage, spelling.context)
    }

    fn extend_name(
        &mut self,
        mut text: &str,
        spelling: Spelling<'_, 't>,
        usage: Usage,
        is_end: bool,
        name: &mut PartialName<'t>,
    ) -> Result<'t, ()> {
        if text.len() > MAX_NAME_BYTES || text.matches('$').count() > MAX_NAME_HOLES {
            return Err(Fault::new(
                Code::BAD_NAME,
                spelling.site,
                "a name may have 2,048 bytes and 32 variables at the most",
            )
            .into());
        }
        if name.head.is_none() {
            self.record_use(spelling.site, text, usage.namespace());
        }
        // In `Sizes.$Stage::Lower`, the suffix belongs to `$Stage`.
        let ends_in_hole = text
            .rsplit('.')
            .next()
            .is_some_and(|last| !last.contains('}') && !takes_logical_id(last) && self.after_dollar(last).is_some());
        if is_end && usage != Usage::Condition && !ends_in_hole {
            (text, name.suffixes) = split_suffixes(text);
        }
        for tokens in segments(text) {
            self.budget.hold(spelling.site, 2 * VALUE_BYTES * tokens.len() + text.len())?;
            let segment = self.segment(&tokens, text, spelling)?;
            match name.head {
                None => name.head = Some(self.head(segment, spelling.site, usage)?),
                Some(_) => name.path.push(segment),
            }
        }
        Ok(())
    }

    fn head(&mut self, segment: NamePart<'t>, site: Site<'t>, usage: Usage) -> Result<'t, Head<'t>> {
        let NamePart::Written(text) = &segment else { return Ok(Head::Spelled(segment)) };
        if usage != Usage::Condition
            && let Some(head) = self.value_head(site, text, Aspect::Item)?
        {
            return Ok(head);
        }
        let (name, suffix) = text.split_once("::").map_or((text.as_str(), None), |(name, suffix)| (name, Some(suffix)));
        let section = if usage == Usage::Condition { Section::Conditions } else { Section::Resources };
        match (self.names.get(section, name), suffix) {
            (Some(Meaning::Family(index)), None) => Ok(Head::Family(index)),
            (Some(Meaning::Instance(index)), None) => Ok(Head::Instance(index)),
            (None, None) if usage != Usage::Condition && self.is_surely_missing(name) => {
                let variables = self.scope.iter().map(|binder| binder.name);
                let candidates = variables.chain(self.names.names(section)).filter(|_| !self.findings.errors.is_full());
                Err(not_in_module(site, name, candidates).into())
            }
            (None, None) if usage != Usage::Condition => {
                self.check_for_slip(site, name);
                Ok(Head::Spelled(segment))
            }
            (Some(meaning @ (Meaning::Family(_) | Meaning::Instance(_))), Some(suffix)) => {
                let cause = format!(
                    "`{}` is {}, and only a variable has `::{}`",
                    Shown(name),
                    meaning.noun(section),
                    Shown(suffix)
                );
                Err(Fault::new(Code::BAD_NAME, site, cause).into())
            }
            _ => Ok(Head::Spelled(segment)),
        }
    }

    /// Whether no instance of this module could have the undeclared `name`.
    fn is_surely_missing(&self, name: &str) -> bool {
        self.names.is_module && !self.names.has_unwritten_ids && !generated::is_shared(name) && !self.is_foreign(name)
    }

    /// The name in a segment such as `$x`, if it is that of a variable, a local or a parameter.
    fn after_dollar<'s>(&self, segment: &'s str) -> Option<&'s str> {
        let is_declared = |head| {
            self.is_variable(head)
                || matches!(
                    self.names.get(Section::Resources, head),
                    Some(Meaning::Local(_) | Meaning::Parameter(_) | Meaning::Argument(_))
                )
        };
        segment.strip_prefix('$').filter(|name| head(name).is_some_and(is_declared) || name.starts_with("AWS::"))
    }

    fn segment(&mut self, tokens: &[Token], name: &str, spelling: Spelling<'_, 't>) -> Result<'t, NamePart<'t>> {
        let site = spelling.site;
        let malformed = |why: &str| Fault::new(Code::BAD_NAME, site, format!("the name `{}` has {why}", Shown(name)));
        match *tokens {
            [] => return Err(malformed("an empty segment").into()),
            [Token::Text(text)] => {
                return match self.after_dollar(text) {
                    None => Ok(NamePart::Written(text.into())),
                    Some(inner) if head(inner).is_some_and(|head| self.is_variable(head)) => {
                        self.segment(&[Token::Hole(inner)], name, spelling)
                    }
                    Some(inner) => {
                        Ok(NamePart::Named { written: text.into(), meaning: self.hole_in_name(inner, spelling)? })
                    }
                };
            }
            [Token::Hole(hole)] if self.is_key_hole(hole, spelling) => {
                return Ok(NamePart::WholeKey(self.hole_in_name(hole, spelling)?));
            }
            _ => {}
        }
        let mut pieces = Vec::new();
        for token in tokens {
            pieces.push(match token {
                Token::Text(text) => Expr::Plain(Value::string(site, *text)),
                Token::Hole(hole) => self.hole_in_name(hole, spelling)?,
                Token::Escape | Token::Unclosed(_) => {
                    return Err(malformed("a `${` that is escaped or never closed").into());
                }
            });
        }
        Ok(NamePart::Pieces(pieces))
    }

    fn is_key_hole(&self, hole: &str, spelling: Spelling<'_, 't>) -> bool {
        self.stands_for_key(split_suffixes(hole.trim()).0)
            && !takes_logical_id(hole)
            && spelling.own_variable(hole).is_none()
    }

    /// In a name, a bare variable stands for its key.
    fn hole_in_name(&mut self, hole: &str, spelling: Spelling<'_, 't>) -> Result<'t, Expr<'t>> {
        let (name, suffixes) = split_suffixes(hole.trim());
        if self.is_key_hole(hole, spelling)
            && let Some(head) = self.value_head(spelling.site, name, Aspect::InName)?
        {
            self.record_use(spelling.site, hole.trim(), Namespace::Values);
            let reference = Reference { head, path: Vec::new(), suffixes, usage: Usage::Sub };
            return Ok(Expr::ours(spelling.site, Form::Reference(reference)));
        }
        self.hole(hole, spelling)
    }

    /// A suffix may follow an ordinary name only if that is a parameter or a pseudo parameter.
    fn check_has_text(&self, site: Site<'t>, name: &str, has_path: bool, suffix: TextSuffix) -> Result<'t, ()> {
        let meaning = self.names.get(Section::Resources, name);
        let is_like_a_member = has_path && self.names.families.iter().any(|family| name.starts_with(family));
        match meaning {
            _ if suffix == TextSuffix::LogicalId => Ok(()),
            Some(Meaning::Parameter(_)) if !has_path => Ok(()),
            // It may be an instance, by its logical ID.
            None if has_path && self.names.has_instances => Ok(()),
            None if name.starts_with("AWS::") || self.is_foreign(name) => Ok(()),
            _ if meaning.is_some() || is_like_a_member => Err(suffix_after_resource(site, name, suffix).into()),
            _ => {
                let cause = format!(
                    "`{}` follows `{}`, and no parameter, local or variable is called so",
                    suffix.spelling(),
                    Shown(name)
                );
                let unknown = Fault::new(Code::BAD_NAME, site, cause);
                Err(match self.value_named_like(name) {
                    Some(meant) => unknown.meaning(name, meant),
                    None => unknown.remedy("declare it"),
                }
                .into())
            }
        }
    }

    fn finish_name(
        &self,
        site: Site<'t>,
        name: PartialName<'t>,
        usage: Usage,
        context: Context,
    ) -> Result<'t, Expr<'t>> {
        let PartialName { head, path, suffixes } = name;
        if let (Some(Head::Spelled(NamePart::Written(name))), Some(suffix)) = (&head, suffixes.first()) {
            self.check_has_text(site, name, !path.is_empty(), *suffix)?;
        }
        let refuse_as = |code, cause: &str, remedy: &str| Err(Fault::new(code, site, cause).remedy(remedy).into());
        let refuse = |cause, remedy| refuse_as(Code::BAD_NAME, cause, remedy);
        let is_star = |segment: &NamePart| matches!(segment, NamePart::Written(text) if text == "*");
        let Some(head) = head else { return refuse("the name is empty", "write a name") };
        match (&head, path.as_slice(), usage) {
            _ if path.len() >= MAX_NAME_SEGMENTS => refuse("a name may have 64 segments at the most", "shorten it"),
            (_, [], Usage::GetAtt) => {
                refuse("`Fn::GetAtt` needs a name and an attribute or field", "for the whole value, use `Ref`")
            }
            (Head::Value { aspect, .. }, [_, ..], _) if *aspect != Aspect::Item => {
                refuse("`::Index`, `::Key` and `::Id` have no fields", "remove what follows the dot")
            }
            (Head::Family(family), _, Usage::Condition | Usage::Sub) if path.first().is_none_or(is_star) => {
                let name = Shown(self.names.families[*family]);
                let needed = if usage == Usage::Sub { "text" } else { "one condition" };
                refuse_as(
                    Code::FAMILY_NEEDS_KEY,
                    &format!("without a key, the family `{name}` is a list, and {needed} is needed here"),
                    &format!(
                        "name one member, as in `{name}.${{{}}}`, or use `Fn::Join` or `Fn::Map`",
                        self.innermost_variable()
                    ),
                )
            }
            (Head::Family(family), [], Usage::Ref) | (Head::Family(family), [_], Usage::GetAtt)
                if context.needs_star =>
            {
                let name = Shown(self.names.families[*family]);
                let attribute = match path.first() {
                    Some(NamePart::Written(attribute)) => format!(".{}", Shown(attribute)),
                    Some(_) => ".Attribute".to_owned(),
                    None => String::new(),
                };
                let variable = self.innermost_variable();
                refuse_as(
                    Code::FAMILY_NEEDS_KEY,
                    &format!(
                        "inside a body, the family `{name}` needs a key or a `*`: without one it could mean every member by mistake"
                    ),
                    &format!(
                        "write `{name}.${{{variable}}}{attribute}` for one member, or `{name}.*{attribute}` for all of them"
                    ),
                )
            }
            _ => Ok(Expr::ours(site, Form::Reference(Reference { head, path, suffixes, usage }))),
        }
    }
}
