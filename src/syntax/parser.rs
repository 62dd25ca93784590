//! The parser's state, and plain data: scalars, lists and objects.

use super::bindings::Bindings;
use super::call::is_our_function;
use super::declarations::{Declarations, FAMILY_PREFIX};
use super::expr::{Expr, Form, Key, Root, Usage};
use super::module::ModuleIndex;
use super::signature::Signature;
use super::sub::is_key_with_suffix;
use crate::aws::function::{FUNCTION_PREFIX, Function, LOOP_PREFIX};
use crate::aws::tokens::{Token, tokens};
use crate::residual::{Kind, Object, Source, Value};
use crate::tree::budget::{Budget, VALUE_BYTES};
use crate::tree::code::Code;
use crate::tree::diagnostic::Fix;
use crate::tree::fault::{Fault, Faults, Site};
use crate::tree::limits::MAX_SLIP_CHECKS;
use crate::tree::node::NodeId;
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

/// What parsing found besides the program.
#[derive(Default)]
pub(crate) struct Findings<'t> {
    pub errors: Faults<'t>,
    pub warnings: Faults<'t>,
    /// Names that look like slips, each with its warning. They are fine if a member turns out to have the name.
    pub slips: Vec<(Text, Fault<'t>)>,
    /// If they were asked for.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the Lambda asks for no bindings"))]
    pub bindings: Option<Bindings>,
}

pub(super) struct Parser<'p, 't> {
    pub names: &'p Declarations<'t>,
    pub signatures: &'static [Signature],
    pub budget: &'p Budget,
    pub findings: Findings<'t>,
    /// Innermost last. A variable's position is its slot at run time.
    pub scope: Vec<Binder<'t>>,
    /// How many more unknown names are compared with ours.
    pub slip_checks: usize,
    pub loop_identifiers: foldhash::HashSet<&'t str>,
    pub bindings: Option<Bindings>,
    /// The node of the innermost map that is being parsed.
    pub map: Option<NodeId>,
    pub modules: &'p ModuleIndex<'t>,
    /// The one that is being parsed.
    pub module: Option<usize>,
}

pub(super) struct Binder<'t> {
    pub name: &'t str,
    /// Where it is declared.
    pub node: NodeId,
    pub state: BinderState,
    pub uses: Uses,
    pub root: Root,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BinderState {
    /// A variable or a `Let`.
    Variable,
    /// One of the map whose collections or `Defaults` are being parsed, which cannot be seen from here.
    Unseen,
    /// The identifier of a `Fn::ForEach`.
    Foreign,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Uses {
    pub item: bool,
    pub index: bool,
}

/// What the surroundings of an expression say about it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// In a collection, an option, a local or the like, whose value we compute or store.
    pub computed: bool,
    /// In a body, where a family with no key is more likely a slip than a wish for every member.
    pub needs_star: bool,
    /// Every list in here is spliced.
    pub splices_all: bool,
    /// What this very value is for. It carries through `Fn::If`, lists and maps, but not into other values.
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Purpose {
    #[default]
    Any,
    /// A resource's data, outside any function. If it has no function in it either, nothing will look into it.
    Copied,
    /// A list that is spliced wherever it stands.
    Spliced,
    Collection,
    /// The objects of `Fn::Merge`.
    Merged,
    /// The names of `DependsOn`.
    Dependency,
    Condition,
}

impl Purpose {
    pub(super) fn decides_ifs(self) -> bool {
        matches!(self, Self::Collection | Self::Merged | Self::Dependency)
    }

    /// What text names, if it is a name here.
    pub(super) fn names(self) -> Option<Usage> {
        match self {
            Self::Dependency => Some(Usage::Dependency),
            Self::Condition => Some(Usage::Condition),
            _ => None,
        }
    }
}

impl Context {
    pub(super) fn with(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    pub(super) fn computed(self) -> Self {
        Self { computed: true, splices_all: true, purpose: Purpose::Any, ..self }
    }

    fn unless_copied(self) -> Self {
        if self.purpose == Purpose::Copied { self.with(Purpose::Any) } else { self }
    }

    /// Under a function where any shape may be meant.
    pub(super) fn opaque(self) -> Self {
        Self { splices_all: false, purpose: Purpose::Any, ..self }
    }
}

impl<'p, 't> Parser<'p, 't> {
    pub(super) fn new(
        names: &'p Declarations<'t>,
        signatures: &'static [Signature],
        budget: &'p Budget,
        modules: &'p ModuleIndex<'t>,
    ) -> Self {
        Self {
            names,
            signatures,
            budget,
            findings: Findings::default(),
            scope: Vec::new(),
            // In a module, an unknown name is an error.
            slip_checks: if names.is_module { 0 } else { MAX_SLIP_CHECKS },
            loop_identifiers: foldhash::HashSet::default(),
            bindings: None,
            map: None,
            modules,
            module: None,
        }
    }

    /// In a module, the first slot holds the instance. No name reaches it.
    pub(super) fn bind_instance(&mut self) {
        let (state, root) = (BinderState::Unseen, Root::Variable(0));
        self.scope.push(Binder { name: "(instance)", node: NodeId::NONE, state, uses: Uses::default(), root });
    }

    pub(super) fn fail(&mut self, site: Site<'t>, faults: impl Into<Faults<'t>>) -> Expr<'t> {
        self.findings.errors.add_all(faults);
        Expr::ours(site, Form::Invalid)
    }

    /// Whether there is room for `bytes` more. If not, the refusal has been reported.
    pub(super) fn has_room(&mut self, site: Site<'t>, bytes: usize) -> bool {
        self.budget.copy(site, bytes).map_err(|refusal| self.findings.errors.add_all(refusal)).is_ok()
    }

    #[inline]
    pub(super) fn expr(&mut self, node: Site<'t>, context: Context) -> Expr<'t> {
        let expr = self.any_node(node, context);
        self.record_expr(&expr);
        if context.purpose == Purpose::Condition { self.inner(Form::InnerCondition, expr) } else { expr }
    }

    /// `name`, which in a module is that of one of its own conditions or mappings.
    #[inline]
    pub(super) fn inner(&self, form: fn(Expr<'t>) -> Form<'t>, name: Expr<'t>) -> Expr<'t> {
        if self.names.is_module { Expr::ours(name.site(), form(name)) } else { name }
    }

    fn any_node(&mut self, node: Site<'t>, context: Context) -> Expr<'t> {
        let children = match node {
            Node::List(items, _) => items.len(),
            Node::Object(fields, _) => 2 * fields.len(),
            Node::String(text, _) => return self.string(node, text, context),
            _ => return Expr::Plain(Value::literal(node)),
        };
        if !self.has_room(node, VALUE_BYTES + children * size_of::<Expr>()) {
            return Expr::Plain(Value::literal(node));
        }
        match node.items() {
            Some(items) => self.list(node, items, context),
            None => self.call(node, context.unless_copied()).unwrap_or_else(|| self.object(node, context)),
        }
    }

    fn string(&mut self, node: Site<'t>, text: &str, context: Context) -> Expr<'t> {
        if let Some(usage) = context.purpose.names() {
            if let Some(name) = self.name(node, node, usage, context) {
                return name;
            }
            self.record_use(node, text, usage.namespace());
        }
        if let Some(hole) = self.first_hole_with_variable(text) {
            let cause = format!("`${{{}}}` would stay as it is, because this is a plain string", Shown(hole));
            let remedy = "write `!Sub` before the string; or, if this is meant as text, give the variable another name";
            let mut fault = Fault::new(Code::PLAIN_STRING, node, cause).remedy(remedy);
            // A `Fn::Sub` would read every other `${…}` too.
            if tokens(text).all(|token| {
                matches!(token, Token::Text(_)) || matches!(token, Token::Hole(hole) if self.mentions_variable(hole))
            }) {
                fault = fault.fixed_by(Fix::Replace(Function::Sub.node([Node::string(text)])));
            }
            return self.fail(node, fault);
        }
        Expr::Plain(Value::literal(node))
    }

    pub(super) fn first_hole_with_variable<'a>(&self, text: &'a str) -> Option<&'a str> {
        if self.scope.is_empty() || !text.bytes().any(|byte| byte == b'$') {
            return None;
        }
        tokens(text).find_map(|token| match token {
            Token::Hole(hole) if self.mentions_variable(hole) => Some(hole),
            _ => None,
        })
    }

    fn list(&mut self, node: Site<'t>, items: &'t [Node], context: Context) -> Expr<'t> {
        let is_spliced = context.splices_all || !matches!(context.purpose, Purpose::Any | Purpose::Copied);
        let source = if is_spliced { Source::Spliced } else { Source::InPlace };
        let item = |item: Site<'t>| {
            let passes = item.items().is_none() && context.purpose != Purpose::Condition;
            self.expr(item, if passes { context } else { context.with(Purpose::Any) })
        };
        match all_plain(items.iter().map(item).collect()) {
            Ok(items) => Expr::Plain(Value::written(node, Kind::list(items, source))),
            Err(items) => Expr::ours(node, Form::List(items, source)),
        }
    }

    fn object(&mut self, node: Site<'t>, context: Context) -> Expr<'t> {
        let context = if context.purpose == Purpose::Copied { context } else { context.with(Purpose::Any) };
        if self.scope.iter().any(|binder| binder.state == BinderState::Variable) {
            node.fields().unwrap_or_default().iter().for_each(|(key, value)| self.check_key_is_filled(key, value));
        }
        let field = |(key, value): &'t (Text, Node)| match self.is_computed_key(key) {
            true => (Key::Computed(self.computed_key(value, key, context)), self.expr(value, context)),
            false => (Key::Fixed(key.clone()), self.field(key, value, context)),
        };
        let fields: Vec<_> = node.fields().unwrap_or_default().iter().map(field).collect();
        if fields.iter().any(|(key, value)| matches!(key, Key::Computed(_)) || value.is_ours()) {
            return Expr::ours(node, Form::Object(fields));
        }
        let plain = fields.into_iter().filter_map(|field| match field {
            (Key::Fixed(key), Expr::Plain(value)) => Some((key, value)),
            _ => None,
        });
        Expr::Plain(Value::written(node, Kind::Object(Object::new(plain.collect()))))
    }

    /// The value of a key that is not the one key of a function.
    pub(super) fn field(&mut self, key: &str, value: Site<'t>, context: Context) -> Expr<'t> {
        if !key.starts_with(FUNCTION_PREFIX) {
            let is_copied = context.purpose == Purpose::Copied && self.is_data(value);
            if is_copied { Expr::Plain(Value::literal(value)) } else { self.expr(value, context) }
        } else if is_our_function(self.signatures, key) {
            let cause = format!("`{key}` must be the only key of its object");
            let remedy = "to add computed keys to written ones, put both objects in `Fn::Merge`";
            self.fail(value, Fault::new(Code::MISPLACED, value, cause).on_key().remedy(remedy))
        } else if key.starts_with(FAMILY_PREFIX) {
            let cause = "a family must be an entry of `Resources`, `Outputs` or `Conditions`";
            let remedy = "to make keys here, put a `Fn::Map` in `Fn::Merge`";
            self.fail(value, Fault::new(Code::MISPLACED, value, cause).on_key().remedy(remedy))
        } else if let Some([identifier @ Node::String(..), ..]) = value.items().filter(|_| key.starts_with(LOOP_PREFIX))
        {
            self.in_loop(identifier, |parser| parser.foreign_argument(value, context))
        } else {
            self.foreign_argument(value, context)
        }
    }

    /// Whether nothing in `node` looks like a function or a computed key.
    fn is_data(&self, node: &'t Node) -> bool {
        let is_function = |key: &str, is_alone| {
            key.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("fn:"))
                || (is_alone && Function::named(key).is_some())
                || is_key_with_suffix(key)
        };
        let is_affordable = |count: usize| self.budget.work(node, 1 + count / 8).is_ok();
        match node {
            Node::List(items, _) => is_affordable(items.len()) && items.iter().all(|item| self.is_data(item)),
            Node::Object(fields, _) => {
                is_affordable(fields.len())
                    && fields.iter().all(|(key, value)| !is_function(key, fields.len() == 1) && self.is_data(value))
            }
            _ => true,
        }
    }

    pub(super) fn in_loop<T>(&mut self, identifier: Site<'t>, parse: impl FnOnce(&mut Self) -> T) -> T {
        let name = identifier.as_str().unwrap_or_default();
        self.loop_identifiers.insert(name);
        self.bind(name, identifier, BinderState::Foreign, Root::Variable(self.scope.len()));
        let parsed = parse(self);
        self.scope.pop();
        parsed
    }

    /// The argument of a function that we only pass on.
    pub(super) fn foreign_argument(&mut self, argument: Site<'t>, context: Context) -> Expr<'t> {
        let Some(arguments) = argument.items() else { return self.expr(argument, context.opaque()) };
        let arguments = arguments.iter().map(|argument| self.expr(argument, context.opaque())).collect();
        applied(argument, Function::Arguments, arguments)
    }
}

fn all_plain(exprs: Vec<Expr<'_>>) -> Result<Vec<Value<'_>>, Vec<Expr<'_>>> {
    if exprs.iter().any(Expr::is_ours) {
        return Err(exprs);
    }
    Ok(exprs.into_iter().filter_map(Expr::into_plain).collect())
}

/// One of CloudFormation's functions, which is ours only if an argument is.
pub(super) fn applied<'t>(site: Site<'t>, function: Function, arguments: Vec<Expr<'t>>) -> Expr<'t> {
    match all_plain(arguments) {
        Ok(arguments) => Expr::Plain(Value::written(site, Kind::Call(function, arguments))),
        Err(arguments) => Expr::ours(site, Form::Call(function, arguments)),
    }
}
