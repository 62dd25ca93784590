//! `Fn::Sub`, and the keys that are computed like one.

use indexmap::IndexMap;

use super::declarations::Meaning;
use super::expr::{Expr, Form, Head, Reference, Usage};
use super::name::Spelling;
use super::parser::{BinderState, Context, Parser, Purpose, applied};
use super::program::Section;
use super::scope::head;
use super::suffix::{ends_in_suffix, has_hole_with_suffix};
use crate::aws::function::{FUNCTION_PREFIX, Function};
use crate::aws::tokens::{Token, tokens};
use crate::residual::{Kind, Object, Value};
use crate::tree::budget::VALUE_BYTES;
use crate::tree::code::Code;
use crate::tree::diagnostic::Fix;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::Result;
use crate::tree::limits::MAX_NAME_BYTES;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

pub(super) type OwnVariables<'t> = IndexMap<&'t str, Expr<'t>, foldhash::fast::RandomState>;

/// The text of a `Fn::Sub`, and the object of its own variables.
pub(super) fn sub_arguments(argument: &Node) -> Option<(&str, Option<&Node>)> {
    match argument.items() {
        None => Some((argument.as_str()?, None)),
        Some([text]) => Some((text.as_str()?, None)),
        Some([text, variables @ Node::Object(fields, _)])
            if !fields.iter().any(|(key, _)| {
                key.starts_with(FUNCTION_PREFIX) || (key == Function::Ref.name() && fields.len() == 1)
            }) =>
        {
            Some((text.as_str()?, Some(variables)))
        }
        Some(_) => None,
    }
}

impl<'t> Parser<'_, 't> {
    pub(super) fn own_variables(&mut self, variables: Option<Site<'t>>, context: Context) -> OwnVariables<'t> {
        let fields = variables.and_then(Node::fields).unwrap_or_default();
        fields.iter().map(|(name, value)| (name.as_str(), self.expr(value, context.with(Purpose::Any)))).collect()
    }

    pub(super) fn sub(&mut self, node: Site<'t>, argument: Site<'t>, context: Context) -> Expr<'t> {
        let Some((text, variables)) = sub_arguments(argument) else {
            return self.unfamiliar(node, &Function::Sub, argument, context);
        };
        if let Some(name) = context.purpose.names().and_then(|usage| self.name(node, node, usage, context)) {
            return name;
        }
        let own = self.own_variables(variables, context);
        let spelling = Spelling { site: node, own: &own, context: context.with(Purpose::Any) };
        let loops = || self.scope.iter().filter(|binder| binder.state == BinderState::Foreign);
        let is_filled_by = |sigil: char| loops().any(|binder| text.contains(&format!("{sigil}{{{}}}", binder.name)));
        let (has_loop_hole, has_loop_ampersand) = (is_filled_by('$'), is_filled_by('&'));
        if own.values().any(Expr::is_ours) || self.has_our_holes(text, spelling) {
            if has_loop_ampersand {
                let cause = "a `Fn::Sub` cannot have both our syntax and the `&{…}` of a `Fn::ForEach`";
                return self.fail(
                    node,
                    Fault::new(Code::MISPLACED, node, cause)
                        .remedy("move the `&{…}` to a Sub of its own, as a variable"),
                );
            }
            return self.our_sub(text, spelling).unwrap_or_else(|halt| self.fail(node, halt));
        }
        self.record_holes(node, text, |hole| spelling.own_variable(hole).is_some());
        let text = Expr::Plain(Value::literal(argument.items().map_or(argument, |arguments| &arguments[0])));
        let variables = variables.map(|site| {
            let fields = own.into_iter().filter_map(|(name, value)| Some((name.into(), value.into_plain()?)));
            Expr::Plain(Value::written(site, Kind::Object(Object::new(fields.collect()))))
        });
        let arguments: Vec<_> = [text].into_iter().chain(variables).collect();
        match (has_loop_hole || has_loop_ampersand, argument.items()) {
            (false, _) => applied(node, Function::Sub, arguments),
            // The loop fills it in later, so we never read it.
            (true, None) => applied(node, Function::Other(Function::Sub.name().into()), arguments),
            (true, Some(_)) => applied(
                node,
                Function::Other(Function::Sub.name().into()),
                vec![applied(argument, Function::Arguments, arguments)],
            ),
        }
    }

    fn has_our_holes(&mut self, text: &str, spelling: Spelling<'_, 't>) -> bool {
        if self.scope.is_empty() && self.names.ours.is_empty() && !has_hole_with_suffix(text) {
            return false;
        }
        tokens(text).any(|token| match token {
            Token::Hole(hole) if spelling.own.contains_key(hole) => false,
            Token::Hole(hole) | Token::Unclosed(hole) if self.is_ours(hole.trim(), Usage::Sub) => true,
            Token::Hole(hole) => {
                self.check_for_slip(spelling.site, hole);
                false
            }
            _ => false,
        })
    }

    fn our_sub(&mut self, text: &str, spelling: Spelling<'_, 't>) -> Result<'t, Expr<'t>> {
        let site = spelling.site;
        let mut spare = spelling.own.clone();
        let mut pieces = Vec::new();
        for token in tokens(text) {
            self.budget.hold(site, 2 * VALUE_BYTES)?;
            pieces.push(match token {
                Token::Hole(hole) => {
                    let used = spelling.own_variable(hole).filter(|(_, _, suffixes)| !suffixes.is_empty());
                    spare.swap_remove(used.map_or(hole, |(name, ..)| name));
                    (hole.into(), self.hole(hole, spelling).map_err(|halt| halt.in_hole(site, hole))?)
                }
                Token::Unclosed(rest) if rest.contains('}') || self.is_ours(rest, Usage::Sub) => {
                    let cause = format!("the `${{` in `{}` is never closed", Shown(rest));
                    return Err(Fault::new(Code::BAD_NAME, site, cause)
                        .remedy("close it, or write `${!` for the text `${`")
                        .into());
                }
                Token::Text(text) | Token::Unclosed(text) => literal(site, text),
                Token::Escape => literal(site, "${"),
            });
        }
        let mut spare: Vec<(Text, _)> = spare.into_iter().map(|(name, value)| (name.into(), value)).collect();
        spare.sort_by(|(one, _), (other, _)| one.cmp(other));
        Ok(Expr::ours(site, Form::Sub { pieces, spare }))
    }

    pub(super) fn hole(&mut self, hole: &str, spelling: Spelling<'_, 't>) -> Result<'t, Expr<'t>> {
        let name = hole.trim();
        if let Some((_, own, suffixes)) = spelling.own_variable(hole) {
            if suffixes.is_empty() {
                return Ok(own.clone());
            }
            let reference = Reference { head: Head::Own(own.clone()), path: Vec::new(), suffixes, usage: Usage::Sub };
            return Ok(Expr::ours(spelling.site, Form::Reference(reference)));
        }
        if self.is_ours(name, Usage::Sub) {
            return self.name_in_text(name, spelling, Usage::Sub);
        }
        let (target, attribute) = name.split_once('.').map_or((name, None), |(target, rest)| (target, Some(rest)));
        Ok(Expr::Plain(Value::made(spelling.site, self.ordinary(spelling.site, target, attribute))))
    }

    /// Whether `key` has a `${…}` that we fill in: one with a variable, or with a suffix such as `::Text`.
    pub(super) fn is_computed_key(&self, key: &str) -> bool {
        self.first_hole_with_variable(key).is_some() || is_key_with_suffix(key)
    }

    /// Refuses a `${…}` in a key of a body that looks as if it were filled in, as those of variables are, and is not.
    pub(super) fn check_key_is_filled(&mut self, key: &str, value: Site<'t>) {
        for token in tokens(key) {
            let Token::Hole(hole) = token else { continue };
            if ends_in_suffix(hole)
                || hole.len() > MAX_NAME_BYTES
                || (self.starts_with_ours(hole.trim()) && self.mentions_variable(hole))
            {
                continue;
            }
            let meaning = head(hole.trim()).filter(|name| self.binder(name).is_none());
            let meaning = meaning.and_then(|name| self.names.get(Section::Resources, name));
            if let Some(Meaning::Parameter(_) | Meaning::Argument(_) | Meaning::Local(_)) = meaning {
                let (typed, meant) = (format!("${{{hole}}}"), format!("${{{}::Text}}", hole.trim()));
                let cause = format!("`{}` would stay as it is: in a key, only a variable is filled in", Shown(&typed));
                let fault =
                    Fault::new(Code::UNFILLED_KEY, value, cause).on_key().fixed_by(Fix::correct(&typed, &meant));
                self.findings.errors.add(fault.remedy(format!("write `{}`", Shown(&meant))));
            } else if self.budget.scan(value, 8 * hole.len()).is_ok() {
                self.check_key_is_filled(hole, value);
            }
        }
    }

    /// A key that `is_computed_key`. Every other `${…}` is part of the key: policies have their own.
    pub(super) fn computed_key(&mut self, site: Site<'t>, key: &str, context: Context) -> Expr<'t> {
        let mut pieces = Vec::new();
        match self.add_key_pieces(key, Spelling { site, own: &OwnVariables::default(), context }, &mut pieces) {
            Ok(()) => Expr::ours(site, Form::Sub { pieces, spare: Vec::new() }),
            Err(halt) => self.fail(site, halt.on_key()),
        }
    }

    fn add_key_pieces(
        &mut self,
        key: &str,
        spelling: Spelling<'_, 't>,
        pieces: &mut Vec<(Text, Expr<'t>)>,
    ) -> Result<'t, ()> {
        let site = spelling.site;
        for token in tokens(key) {
            self.budget.copy(site, 2 * VALUE_BYTES + key.len().min(MAX_NAME_BYTES))?;
            match token {
                Token::Hole(hole) if ends_in_suffix(hole) => pieces.push((hole.into(), self.hole(hole, spelling)?)),
                Token::Hole(hole) if !self.mentions_variable(hole) && !has_hole_with_suffix(hole) => {
                    pieces.push(literal(site, &format!("${{{hole}}}")))
                }
                // Ours inside another's, as in `${aws:PrincipalTag/${x}}`.
                Token::Hole(hole)
                    if hole.len() <= MAX_NAME_BYTES
                        && !(self.starts_with_ours(hole.trim()) && self.mentions_variable(hole)) =>
                {
                    pieces.push(literal(site, "${"));
                    self.add_key_pieces(hole, spelling, pieces)?;
                    pieces.push(literal(site, "}"));
                }
                Token::Hole(hole) => pieces.push((hole.into(), self.hole(hole, spelling)?)),
                Token::Escape => pieces.push(literal(site, "${!")),
                Token::Text(text) | Token::Unclosed(text) => pieces.push(literal(site, text)),
            }
        }
        Ok(())
    }
}

pub(super) fn is_key_with_suffix(key: &str) -> bool {
    let is_filled = |token| matches!(token, Token::Hole(hole) if ends_in_suffix(hole) || has_hole_with_suffix(hole));
    has_hole_with_suffix(key) && tokens(key).any(is_filled)
}

fn literal<'t>(site: Site<'t>, text: &str) -> (Text, Expr<'t>) {
    (Text::new(), Expr::Plain(Value::string(site, text)))
}
