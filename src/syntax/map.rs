//! The variables and options of a `Fn::Map` or a family.

use std::rc::Rc;

use super::call::MAP;
use super::declarations::Meaning;
use super::expr::{Expr, Form, Root};
use super::lets::{Let, written_lets};
use super::parser::{BinderState, Context, Parser, Purpose, Uses};
use super::program::Section;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Faults, Site};
use crate::tree::limits::MAX_VARIABLES;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

pub(crate) struct Iteration<'t> {
    pub site: Site<'t>,
    /// Variables in one group are zipped, and the groups are nested loops.
    pub groups: Vec<Vec<Variable<'t>>>,
    pub is_family: bool,
    pub zip: Zip,
    pub is_sorted: bool,
    /// The order of the items shows in the result.
    pub is_ordered: bool,
    pub lets: Rc<[Let<'t>]>,
    pub filter: Option<Expr<'t>>,
    pub key: Option<Expr<'t>>,
    pub logical_id: Option<Expr<'t>>,
    pub batch_size: Option<Expr<'t>>,
}

pub(crate) struct Variable<'t> {
    pub name: Text,
    pub slot: usize,
    pub collection: Expr<'t>,
    /// The collection uses no variable of this map.
    pub is_invariant: bool,
    pub defaults: Option<Expr<'t>>,
    /// How the options `Key` and `LogicalId` use it.
    pub in_key: Uses,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Zip {
    Equal,
    Shortest,
    Longest,
}

impl<'t> Iteration<'t> {
    pub(crate) fn variables(&self) -> impl DoubleEndedIterator<Item = &Variable<'t>> + Clone {
        self.groups.iter().flatten()
    }
}

pub(super) fn is_legal_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

impl<'t> Parser<'_, 't> {
    pub(super) fn map(&mut self, node: Site<'t>, argument: Site<'t>, context: Context) -> Expr<'t> {
        let Some([body, variables, options @ ..]) = argument.items().filter(|arguments| arguments.len() <= 3) else {
            return self.misshapen(node, MAP, "[body, {variable: collection}], and options as a third if needed");
        };
        let purpose = match context.purpose {
            _ if body.items().is_some() => Purpose::Any,
            Purpose::Any | Purpose::Condition => Purpose::Spliced,
            inherited => inherited,
        };
        let inside = Context { purpose, needs_star: context.purpose != Purpose::Dependency, ..context };
        match self.mapped(node, variables, options.first(), None, context, |parser| parser.expr(body, inside)) {
            (Some(iteration), body) => Expr::ours(node, Form::Map(body, Box::new(iteration))),
            (None, _) => Expr::ours(node, Form::Invalid),
        }
    }

    /// Parses the variables and options, and `body` with the variables in scope. Gives no mapping if they are faulty.
    pub(super) fn mapped<T>(
        &mut self,
        node: Site<'t>,
        variables: Site<'t>,
        options: Option<Site<'t>>,
        family_of: Option<Section>,
        context: Context,
        body: impl FnOnce(&mut Self) -> T,
    ) -> (Option<Iteration<'t>>, T) {
        self.record_map(node, variables, options);
        let (outer_scope, outer_map) = (self.scope.len(), self.map.replace(node.id()));
        let mut faults = Faults::default();
        let mut iteration = Iteration {
            site: variables,
            groups: self.groups(variables, written_lets(options), context, &mut faults),
            is_family: family_of.is_some(),
            zip: Zip::Equal,
            is_sorted: false,
            is_ordered: family_of.is_none() && context.purpose != Purpose::Merged,
            lets: Rc::default(),
            filter: None,
            key: None,
            logical_id: None,
            batch_size: None,
        };
        if let Some(options) = options {
            self.options(options, &mut iteration, outer_scope, family_of, context, &mut faults);
        }
        let is_named = iteration.key.is_some() || iteration.logical_id.is_some();
        if iteration.is_family && iteration.variables().count() > 1 && !is_named && faults.is_empty() {
            let key: Vec<_> = iteration.variables().map(|variable| format!("${{{}}}", Shown(&variable.name))).collect();
            let remedy =
                format!("say what tells the members apart, as in `MapOptions: {{Key: !Sub \"{}\"}}`", key.join("-"));
            faults.add(
                Fault::new(Code::BAD_OPTION, variables, "a family with several variables needs the option `Key`")
                    .remedy(remedy),
            );
        }
        let body = body(self);
        self.scope.truncate(outer_scope);
        self.map = outer_map;
        let iteration = faults.is_empty().then_some(iteration);
        self.findings.errors.add_all(faults);
        (iteration, body)
    }

    /// Leaves the variables in scope, and the `lets` too, though unseen.
    fn groups(
        &mut self,
        variables: Site<'t>,
        lets: &'t [(Text, Node)],
        context: Context,
        faults: &mut Faults<'t>,
    ) -> Vec<Vec<Variable<'t>>> {
        let written = variables.items().unwrap_or(std::slice::from_ref(variables));
        let is_group =
            |group: &Node| group.fields().is_some_and(|fields| !fields.is_empty()) && group.as_function().is_none();
        if written.is_empty() || !written.iter().all(is_group) {
            let remedy = "write `{x: collection}`, or a list of such objects for every combination";
            faults.add(
                Fault::new(Code::BAD_DECLARATION, variables, "a map needs variables, each with its collection")
                    .remedy(remedy),
            );
            return Vec::new();
        }
        let mut groups: Vec<Vec<_>> =
            written.iter().filter_map(Node::fields).map(|group| group.iter().collect()).collect();
        if self.scope.len() + lets.len() + groups.iter().map(Vec::len).sum::<usize>() > MAX_VARIABLES {
            faults.add(Fault::new(
                Code::BAD_DECLARATION,
                variables,
                "there may be 100 variables and `Let`s in scope at the most",
            ));
            return Vec::new();
        }
        // Nothing may depend on the written order of keys.
        groups.iter_mut().for_each(|group| group.sort_by_key(|(name, _)| name));

        // Every slot is taken first, so that a map inside a collection uses none of them.
        let first_slot = self.scope.len();
        for (name, collection) in groups.iter().flatten() {
            if let Some(cause) = self.objection_to_variable(name, first_slot) {
                faults.add(Fault::new(Code::BAD_DECLARATION, collection, cause).on_key().remedy("rename the variable"));
            }
            self.bind(name, collection, BinderState::Unseen, Root::Variable(self.scope.len()));
        }
        self.declare_lets(lets, first_slot, faults);
        let context = Context { needs_star: false, ..context.computed() };
        let mut slots = first_slot..;
        let mut parse_group = |group: Vec<&'t (Text, Node)>| {
            let variable = |((name, collection), slot): (&'t (Text, Node), usize)| {
                let (collection, uses) = self
                    .noting_uses(first_slot, |parser| parser.list_argument(collection, Purpose::Collection, context));
                let is_invariant = uses.iter().all(|uses| !uses.item && !uses.index);
                Variable { name: name.clone(), slot, collection, is_invariant, defaults: None, in_key: Uses::default() }
            };
            let variables: Vec<_> = group.into_iter().zip(&mut slots).map(variable).collect();
            variables.iter().for_each(|variable| self.scope[variable.slot].state = BinderState::Variable);
            variables
        };
        groups.into_iter().map(&mut parse_group).collect()
    }

    pub(super) fn objection_to_variable(&self, name: &str, first_slot: usize) -> Option<String> {
        let shown = Shown(name);
        if !is_legal_name(name) {
            return Some(format!(
                "`{shown}` cannot name a variable, which is letters, digits and `_`, starting with a letter"
            ));
        }
        if self.scope[first_slot..].iter().any(|binder| binder.name == name) {
            return Some(format!("this map has two variables or `Let`s called `{shown}`"));
        }
        Section::ALL.into_iter().find_map(|section| {
            let is_taken = |meaning: &Meaning| section == Section::Resources || meaning.is_ours();
            let meaning = self.names.get(section, name).filter(is_taken)?;
            Some(format!("the variable `{shown}` has the name of {}", meaning.noun(section)))
        })
    }
}
