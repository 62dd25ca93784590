//! From the nodes of one side to terms.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

use super::budget::ComparisonBudget;
use super::evaluator::{TermEvaluator, apply, concatenate};
use super::mappings::{MappingChanges, ValueChange};
use super::side::ComputedSide;
use super::term::{Lookup, ParameterUse, Term};
use super::{by_key, cidr};
use crate::aws::function::{Function, NO_VALUE};
use crate::aws::parameter;
use crate::aws::tokens::{Token, tokens};
use crate::text::write::json::compact;
use crate::tree::limits::diff::{CONDITION_STACK_BYTES, MAX_REPEATED_TERMS};
use crate::tree::node::{Node, Text};
use crate::tree::path::Step;
use crate::tree::walk::fields_at;

/// What stands for something else on the new side than on the old. Whatever uses it is a different term there.
#[derive(Default)]
pub(super) struct ChangedNames {
    pub parameters: BTreeSet<Text>,
    pub mappings: MappingChanges,
}

pub(crate) struct TermReader<'r, 'b> {
    evaluator: &'r mut TermEvaluator<'b>,
    side: &'r ComputedSide,
    /// The term for each parameter.
    parameters: HashMap<&'r str, Term>,
    mappings: &'r MappingChanges,
    definitions: HashMap<&'r str, &'r Node>,
    conditions: HashMap<Text, Term>,
    ssm_parameters: HashSet<&'r str>,
    /// The parameters of an SSM type that each condition depends on, if there are any.
    pub(super) ssm_in_conditions: HashMap<Term, BTreeSet<Text>>,
    /// The parameters that have been met so far.
    pub(super) used_parameters: BTreeSet<Text>,
}

impl<'r, 'b> TermReader<'r, 'b> {
    /// This side comes first, and then the other.
    pub(super) fn new(
        sides: [&'r ComputedSide; 2],
        changed: &'r ChangedNames,
        evaluator: &'r mut TermEvaluator<'b>,
    ) -> Self {
        let [root, other] = sides.map(|side| &side.computed);
        let names = |root, name| fields_at(root, name).iter().map(|(name, _)| name.as_str());
        let [resources, other_resources]: [HashSet<_>; 2] =
            [root, other].map(|root| names(root, "Resources").collect());
        // A name that only the other side declares is taken for the same parameter, unless it is a resource here.
        let foreign = names(other, "Parameters").filter(|name| !resources.contains(name));
        let parameters = names(root, "Parameters").chain(foreign).map(|name| {
            let (is_changed, has_namesake) = (changed.parameters.contains(name), other_resources.contains(name));
            (name, Term::Parameter(Arc::new(ParameterUse { name: name.into(), is_changed, has_namesake })))
        });
        Self {
            evaluator,
            side: sides[0],
            parameters: parameters.collect(),
            mappings: &changed.mappings,
            definitions: by_key(fields_at(root, "Conditions")).map(|(name, node)| (name.as_str(), node)).collect(),
            conditions: HashMap::default(),
            ssm_parameters: parameter::declared(root).filter(|one| one.is_ssm).map(|one| one.name.as_str()).collect(),
            ssm_in_conditions: HashMap::default(),
            used_parameters: BTreeSet::new(),
        }
    }

    pub(crate) fn budget(&self) -> &'b ComparisonBudget {
        self.evaluator.budget
    }

    pub(crate) fn term(&mut self, node: &Node) -> Term {
        let Some((name, argument)) = node.as_function() else { return self.container(node, Self::term) };
        let function = Function::named(name).unwrap_or_else(|| Function::Other(name.into()));
        let term = self.call(&function, argument).unwrap_or_else(|| apply(function, self.term(argument)));
        // What is computed may be larger than what was written.
        let size = if matches!(term, Term::Text(_) | Term::Concat(_) | Term::List(_)) { term.size() } else { 2 };
        if self.budget().make(size) { term } else { Term::Null }
    }

    /// A value that is passed on as JSON, where `80` and `"80"` differ.
    pub(crate) fn json(&mut self, node: &Node) -> Term {
        match (node, Function::called_by(node)) {
            (_, Some((Function::If, argument))) => self.choice(argument, Self::json).unwrap_or_else(|| self.term(node)),
            (_, Some((Function::FindInMap, argument))) => {
                self.lookup(argument, true).unwrap_or_else(|| self.term(node))
            }
            (_, Some((Function::Select, argument))) => match argument.items() {
                Some([index, list]) if Function::Cidr.argument_in(list).is_none() && self.budget().make(2) => {
                    Term::call(Function::Select, Term::list([self.term(index), self.json(list)]))
                }
                _ => self.term(node),
            },
            _ if node.as_function().is_some() => self.term(node),
            (Node::List(..) | Node::Object(..), _) => self.container(node, Self::json),
            _ => Term::typed_scalar(node),
        }
    }

    /// A scalar, or a list or object whose parts `read` reads.
    fn container(&mut self, node: &Node, read: fn(&mut Self, &Node) -> Term) -> Term {
        match node {
            Node::List(items, _) if self.budget().make(1 + items.len()) => {
                Term::list(items.iter().map(|item| read(self, item)))
            }
            Node::Object(fields, _) if self.budget().make(1 + 2 * fields.len()) => {
                // In order of key, so that the name which a condition gets does not depend on the written order.
                let sorted: BTreeMap<_, _> = by_key(fields).collect();
                Term::record(sorted.into_iter().map(|(key, field)| (key, read(self, field))))
            }
            Node::List(..) | Node::Object(..) => Term::Null,
            scalar => Term::data(scalar),
        }
    }

    /// The functions whose argument is not simply a term. `None` leaves one to [`apply`].
    fn call(&mut self, function: &Function, argument: &Node) -> Option<Term> {
        match (function, argument.items()) {
            (Function::Ref, _) => Some(self.name(argument.as_str()?)),
            (Function::GetAtt, None) => attribute(argument.as_str()?),
            (Function::GetAtt, Some(parts)) => self.listed_attribute(parts),
            (Function::Sub, None) => Some(self.sub(argument.text()?, &[])),
            (Function::Sub, Some([text, variables])) => Some(self.sub(text.text()?, variables.fields()?)),
            (Function::If, _) => self.choice(argument, Self::term),
            (Function::Select, Some([index, list])) => self.subnet(index, Function::called_by(list)?),
            (Function::ToJsonString, _) if self.side.has_language_extensions => Some(self.json_text(argument)),
            (Function::ToJsonString, _) => Some(Term::call(Function::ToJsonString, self.json(argument))),
            (Function::FindInMap, _) => self.lookup(argument, false),
            // Both mean the stack's region.
            (Function::GetAZs, _) if self.is_own_region(argument) => Some(Term::call(Function::GetAZs, Term::text(""))),
            _ => None,
        }
    }

    fn lookup(&mut self, argument: &Node, is_in_json: bool) -> Option<Term> {
        let (keys, default) = argument.items()?.split_first_chunk::<3>()?;
        let keys = keys.each_ref().map(|key| self.term(key));
        // With no default, a key that one side lacks fails there, so no stack that is updated has it. A proof is about
        // those values too.
        let counts_one_sided = !default.is_empty() || self.side.is_symbolic;
        let changes = [
            (ValueChange::AsText, true),
            (ValueChange::OnlyInType, is_in_json),
            (ValueChange::OneSided, counts_one_sided),
        ];
        let changes = changes.into_iter().filter_map(|(change, counts)| counts.then_some(change));
        let is_changed = self.mappings.reach(keys.each_ref(), changes);
        let default = default.iter().map(|default| if is_in_json { self.json(default) } else { self.term(default) });
        let arguments = Term::list(keys.into_iter().chain(default));
        self.budget().make(6).then(|| Term::Lookup(Arc::new(Lookup { arguments, is_changed })))
    }

    fn is_own_region(&self, region: &Node) -> bool {
        match region.as_str() {
            Some(code) => self.side.region.as_deref() == Some(code),
            None => Function::Ref.argument_in(region).and_then(Node::as_str) == Some("AWS::Region"),
        }
    }

    /// An item that is selected from a call, if that is one of `Fn::Cidr`.
    fn subnet(&mut self, index: &Node, call: (Function, &Node)) -> Option<Term> {
        let (Function::Cidr, arguments) = call else { return None };
        let (index, arguments) = (self.term(index), self.term(arguments));
        // For some values a count is too small, and a proof must not pass over that.
        let item = arguments.items().and_then(|arguments| cidr::item(&index, arguments, !self.side.is_symbolic));
        Some(
            item.unwrap_or_else(|| Term::call(Function::Select, Term::list([index, apply(Function::Cidr, arguments)]))),
        )
    }

    /// The text that `Fn::ToJsonString` gives, with keys in their written order. It stays a call around each value
    /// that is not known.
    fn json_text(&mut self, node: &Node) -> Term {
        let mut parts = Vec::new();
        self.write_json(node, &mut parts);
        concatenate(&parts)
    }

    fn write_json(&mut self, node: &Node, parts: &mut Vec<Term>) {
        if node.as_function().is_some() {
            let choice = Function::If.argument_in(node).and_then(|argument| self.choice(argument, Self::json_text));
            return parts.push(choice.unwrap_or_else(|| match self.json(node) {
                Term::Text(text) => Term::text(compact(&Node::string(text))),
                unknown => Term::call(Function::ToJsonString, unknown),
            }));
        }
        let (opening, closing) = match node {
            Node::List(..) => ("[", "]"),
            Node::Object(..) => ("{", "}"),
            scalar => return parts.push(Term::text(compact(scalar))),
        };
        parts.push(Term::text(opening));
        for (position, (step, child)) in node.children().enumerate() {
            let key = if let Step::Key(key) = step { compact(&Node::string(key)) + ":" } else { String::new() };
            parts.push(Term::text(format!("{}{key}", if position == 0 { "" } else { "," })));
            self.write_json(child, parts);
        }
        parts.push(Term::text(closing));
    }

    fn name(&mut self, name: &str) -> Term {
        match self.parameters.get(name) {
            Some(parameter) => {
                self.used_parameters.insert(name.into());
                parameter.clone()
            }
            None if name == NO_VALUE => Term::NoValue,
            None => Term::reference(name, None),
        }
    }

    fn listed_attribute(&mut self, parts: &[Node]) -> Option<Term> {
        if let Some(texts) = parts.iter().map(Node::text).collect::<Option<Vec<_>>>() {
            return attribute(&texts.join("."));
        }
        let (resource, computed) = parts.split_first()?;
        let (resource, dot) = (resource.as_str()?, Term::text("."));
        let computed: Vec<_> = computed.iter().map(|part| self.term(part)).collect();
        Some(Term::reference(resource, Some(concatenate(computed.iter().flat_map(|part| [&dot, part]).skip(1)))))
    }

    fn choice(&mut self, argument: &Node, read: fn(&mut Self, &Node) -> Term) -> Option<Term> {
        let [Node::String(name, _), then, otherwise] = argument.items()? else { return None };
        let (then, otherwise) = (read(self, then), read(self, otherwise));
        if then == otherwise {
            return Some(then);
        }
        Some(apply(Function::If, Term::list([self.condition(name), then, otherwise])))
    }

    fn sub(&mut self, text: &str, variables: &[(Text, Node)]) -> Term {
        let variables: HashMap<_, _> = by_key(variables).map(|(name, value)| (name.as_str(), value)).collect();
        let mut values: BTreeMap<&str, (Term, usize)> = BTreeMap::new();
        let (mut parts, mut repeated) = (Vec::new(), 0);
        for token in tokens(text) {
            parts.push(match token {
                Token::Escape => Term::text("${"),
                Token::Text(text) | Token::Unclosed(text) => Term::text(text),
                Token::Hole(hole) => {
                    let name = hole.trim();
                    repeated += values.get(name).map_or(0, |(_, size)| *size);
                    let (value, _) = values.entry(name).or_insert_with(|| {
                        let value = match variables.get(name) {
                            Some(variable) => self.term(variable),
                            None => attribute(name).unwrap_or_else(|| self.name(name)),
                        };
                        let size = value.size();
                        (value, size)
                    });
                    value.clone()
                }
            });
        }
        // Subs inside one another that each use a variable twice would double at each level.
        if repeated <= MAX_REPEATED_TERMS {
            return concatenate(&parts);
        }
        let values = Term::record(values.into_iter().map(|(name, (value, _))| (name, value)));
        Term::call(Function::Sub, Term::list([Term::text(text), values]))
    }

    /// The condition of this name, or a boolean if it is known.
    pub(super) fn condition(&mut self, name: &str) -> Term {
        if let Some(found) = self.conditions.get(name) {
            return found.clone();
        }
        // This stands where a condition is defined by way of itself, or not at all.
        let undefined = Term::call(Function::Condition, Term::text(name));
        self.conditions.insert(name.into(), undefined.clone());
        let (needed, added) = CONDITION_STACK_BYTES;
        let definition = match self.definitions.get(name).copied() {
            Some(written) => stacker::maybe_grow(needed, added, || self.definition(written)),
            None => undefined,
        };
        let found = match definition {
            Term::Bool(_) | Term::Condition(_) => definition,
            _ => {
                let read = self.ssm_read_by(&definition);
                let condition = self.evaluator.condition(name, definition);
                self.ssm_in_conditions.extend((!read.is_empty()).then(|| (condition.clone(), read)));
                condition
            }
        };
        self.conditions.insert(name.into(), found.clone());
        found
    }

    fn ssm_read_by(&self, definition: &Term) -> BTreeSet<Text> {
        let mut read = BTreeSet::new();
        definition.walk(&mut |term| match term {
            Term::Parameter(used) if self.ssm_parameters.contains(used.name.as_str()) => {
                read.extend([used.name.clone()])
            }
            Term::Condition(_) => {
                let inner = self.ssm_in_conditions.get(term).filter(|inner| self.budget().make(inner.len()));
                read.extend(inner.into_iter().flatten().cloned());
            }
            _ => {}
        });
        read
    }

    fn definition(&mut self, node: &Node) -> Term {
        let call = Function::called_by(node).map(|(function, argument)| (function, argument, argument.items()));
        let (function, mut operands): (_, Vec<_>) = match (node, call) {
            (Node::True(_), _) => return Term::Bool(true),
            (Node::False(_), _) => return Term::Bool(false),
            (_, Some((Function::Condition, Node::String(name, _), _))) => return self.condition(name),
            (_, Some((Function::Equals, _, Some(operands)))) => {
                (Function::Equals, operands.iter().map(|operand| self.term(operand)).collect())
            }
            (_, Some((function @ (Function::And | Function::Or | Function::Not), _, Some(operands)))) => {
                (function, operands.iter().map(|operand| self.definition(operand)).collect())
            }
            _ => return self.term(node),
        };
        // A new switch with a `Default` is often joined to a condition, and then leaves it as it was.
        if matches!(function, Function::And | Function::Or) {
            let decisive = function == Function::Or;
            operands.retain(|operand| *operand != Term::Bool(!decisive));
            match &operands[..] {
                _ if operands.contains(&Term::Bool(decisive)) => return Term::Bool(decisive),
                [only] => return only.clone(),
                _ => {}
            }
        }
        // The order of operands means nothing, so any fixed order will do.
        operands.sort_by_cached_key(|operand| FixedState::default().hash_one(operand));
        Term::call(function, Term::list(operands))
    }
}

fn attribute(dotted: &str) -> Option<Term> {
    dotted.split_once('.').map(|(resource, attribute)| Term::reference(resource, Some(Term::text(attribute))))
}
