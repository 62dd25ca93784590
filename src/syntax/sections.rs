//! Parsing `Locals`, and the entries of the other sections.

use super::call::is_our_function;
use super::declarations::{entries, family_name};
use super::expr::{Choice, Expr, Form};
use super::map::is_legal_name;
use super::module::{Instantiation, module_name};
use super::options::{misplaced_option, misspelt_map};
use super::parser::BinderState;
use super::parser::{Context, Parser, Purpose};
use super::program::{Attribute, Body, Entry, Family, Section};
use super::signature::Returns;
use crate::aws::function::{FUNCTION_PREFIX, Function, LOOP_PREFIX};
use crate::aws::logical_id;
use crate::aws::resource_type::NESTED_STACKS;
use crate::residual::{Kind, Value};
use crate::tree::budget::VALUE_BYTES;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

fn is_map_attribute(name: &str) -> bool {
    matches!(name, "Map" | "MapOptions")
}

impl<'t> Parser<'_, 't> {
    pub(super) fn locals(&mut self, root: Site<'t>) -> Vec<(&'t Text, Expr<'t>)> {
        if let Some(locals) = root.get("Locals").filter(|locals| locals.fields().is_none() && **locals != Node::NULL) {
            self.findings.errors.add(Fault::new(
                Code::BAD_DECLARATION,
                locals,
                "`Locals` must be an object of names and values",
            ));
        }
        let local = |(name, value): &'t (Text, Node)| {
            if name == Function::Transform.name() {
                let cause = "this `Fn::Transform` has not been run, so the locals that it would add cannot be seen";
                let remedy = "give `AWS::Include` the relative path of a file that exists, and whose keys are not also written here";
                self.findings.errors.add(Fault::new(Code::UNREAD_LOCALS, value, cause).on_key().remedy(remedy));
            } else if !is_legal_name(name) {
                let cause = format!(
                    "`{}` cannot name a local, which is letters, digits and `_`, starting with a letter",
                    Shown(name)
                );
                self.findings.errors.add(Fault::new(Code::BAD_DECLARATION, value, cause).on_key());
            }
            self.has_room(value, 2 * VALUE_BYTES);
            (name, self.named_value(value, Context::default().computed()))
        };
        entries(root, "Locals").iter().map(local).collect()
    }

    /// The value of a local or a `Let`.
    pub(super) fn named_value(&mut self, value: Site<'t>, context: Context) -> Expr<'t> {
        let named = Function::called_by(value)
            .filter(|(function, _)| *function == Function::Condition)
            .and_then(|(_, name)| name.as_str());
        let is_condition = named.is_some_and(|name| self.names.get(Section::Conditions, name).is_some());
        self.expr(value, context.with(if is_condition { Purpose::Condition } else { Purpose::Any }))
    }

    pub(super) fn entries(
        &mut self,
        written: &'t [(Text, Node)],
        section: Section,
        families: &mut Vec<Family<'t>>,
    ) -> Vec<(&'t Text, Entry<'t>)> {
        let mut entries = Vec::new();
        for (key, node) in written {
            if !self.has_room(node, 4 * VALUE_BYTES) {
                break;
            }
            entries.push((key, self.entry(key, node, section, families)));
        }
        entries
    }

    fn entry(&mut self, key: &'t str, node: Site<'t>, section: Section, families: &mut Vec<Family<'t>>) -> Entry<'t> {
        let refuse = |parser: &mut Self, site, cause: &str, remedy: &str| {
            Entry::Other(parser.fail(site, Fault::new(Code::MISPLACED, site, cause).on_key().remedy(remedy)))
        };
        let use_a_family =
            "give the entry a name and the attribute `Map: {x: collection}`, which makes one for each item";
        let is_in_loop = self.scope.iter().any(|binder| binder.state == BinderState::Foreign);
        let module = module_name(node).filter(|_| section == Section::Resources);
        if module.is_some() && is_in_loop {
            return refuse(
                self,
                node,
                "an instance of a module cannot be inside `Fn::ForEach`",
                "move it out, and give it a `Map`",
            );
        }
        if let Some(module) = module.filter(|_| family_name(key, node).is_none() && !key.starts_with(FUNCTION_PREFIX)) {
            families.push(self.one_instance(key, node, module));
            return Entry::Family(families.len() - 1);
        }
        if let Some(name) = family_name(key, node) {
            if is_in_loop {
                return refuse(
                    self,
                    node,
                    "a family cannot be inside `Fn::ForEach`",
                    "move it out, and map over both lists",
                );
            }
            families.push(self.family(name, node, section));
            return Entry::Family(families.len() - 1);
        }
        if let Some([identifier @ Node::String(..), collection, Node::Object(fragment, _)]) =
            node.items().filter(|_| key.starts_with(LOOP_PREFIX))
        {
            let collection = self.expr(collection, Context::default());
            let entries = self.in_loop(identifier, |parser| parser.entries(fragment, section, families));
            return Entry::Loop { identifier, collection, entries };
        }
        let gives_condition = |name| {
            self.signature(name).is_some_and(|(_, signature)| {
                matches!(signature.returns, Returns::Condition | Returns::NumberOrCondition)
            })
        };
        let is_ours =
            |name| is_our_function(self.signatures, name) && !(section == Section::Conditions && gives_condition(name));
        if is_our_function(self.signatures, key) || node.as_call().is_some_and(|(function, _)| is_ours(function)) {
            return refuse(
                self,
                node,
                &format!("a function cannot make entries of `{}`", section.name()),
                use_a_family,
            );
        }
        if let Some(options) = node.get("MapOptions") {
            return refuse(self, options, "`MapOptions` has no `Map` beside it", use_a_family);
        }
        if key.starts_with(FUNCTION_PREFIX) || node.fields().is_none() {
            return Entry::Other(self.field(key, node, Context::default()));
        }
        if section == Section::Conditions {
            return Entry::Condition(self.expr(node, Context::default().with(Purpose::Condition)));
        }
        Entry::Single(self.body(node, section, Context::default()))
    }

    fn one_instance(&mut self, name: &'t str, node: Site<'t>, module: &str) -> Family<'t> {
        if let Some(options) = node.get("MapOptions") {
            self.findings
                .errors
                .add(Fault::new(Code::MISPLACED, options, "`MapOptions` has no `Map` beside it").on_key());
        }
        let mut module = self.module_of(node, module);
        if !logical_id::is_legal(name) {
            let cause = format!("the instance `{}` needs a name of 1 to 255 ASCII letters and digits", Shown(name));
            self.findings.errors.add(Fault::new(Code::BAD_INSTANCE, node, cause).on_key());
            module = None;
        }
        let (section, instantiation) = (Section::Resources, Some(Instantiation { module, is_single: true }));
        Family { name, section, instantiation, iteration: None, body: self.body(node, section, Context::default()) }
    }

    fn family(&mut self, name: &'t str, node: Site<'t>, section: Section) -> Family<'t> {
        let module = module_name(node).filter(|_| section == Section::Resources);
        let instantiation =
            module.map(|module| Instantiation { module: self.module_of(node, module), is_single: false });
        let inside = Context { needs_star: true, ..Context::default() };
        let Some(variables) = node.get("Map") else {
            let remedy = "add the attribute `Map: {x: collection}`";
            self.findings
                .errors
                .add(Fault::new(Code::BAD_DECLARATION, node, "this family has no `Map`").on_key().remedy(remedy));
            return Family {
                name,
                section,
                instantiation,
                iteration: None,
                body: Body { site: node, attributes: Vec::new() },
            };
        };
        let (mut iteration, body) =
            self.mapped(node, variables, node.get("MapOptions"), Some(section), Context::default(), |parser| {
                parser.body(node, section, inside)
            });
        let lacks = match section {
            _ if !logical_id::is_legal(name) => Some("a name of 1 to 255 ASCII letters and digits"),
            Section::Resources if body.get("Type").is_none() => Some("a `Type`"),
            Section::Outputs if body.get("Value").is_none() => Some("a `Value`"),
            Section::Conditions if body.attributes.len() != 1 => {
                Some("one condition beside `Map`, such as `Fn::Equals`")
            }
            _ => None,
        };
        if let Some(lacks) = lacks {
            self.findings.errors.add(
                Fault::new(Code::BAD_DECLARATION, node, format!("the family `{}` needs {lacks}", Shown(name))).on_key(),
            );
            iteration = None;
        }
        Family { name, section, instantiation, iteration, body }
    }

    fn body(&mut self, node: Site<'t>, section: Section, context: Context) -> Body<'t> {
        let fields = node.fields().unwrap_or_default();
        let mut attributes = Vec::with_capacity(fields.len());
        let is_family = node.get("Map").is_some();
        let is_instance = section == Section::Resources && module_name(node).is_some();
        for (name, value) in fields.iter().filter(|(name, _)| !is_map_attribute(name)) {
            let misplaced = is_family.then(|| misplaced_option(name, value)).flatten();
            if let Some(fault) = misplaced.or_else(|| misspelt_map(name, value)) {
                self.findings.errors.add(fault);
                continue;
            }
            let expr = match (section, name.as_str()) {
                (_, own) if is_instance && !matches!(own, "Type" | "Condition" | "DependsOn") => {
                    let Some(expr) = self.instance_attribute(name, value, context) else { continue };
                    expr
                }
                (Section::Conditions, _) => self.family_condition(node, name, value, context),
                (_, "Condition") => self.expr(value, context.with(Purpose::Condition)),
                (Section::Resources, "DependsOn") => {
                    self.expr(value, Context { needs_star: false, ..context.with(Purpose::Dependency) })
                }
                (Section::Resources, "Properties" | "Metadata") => {
                    let resource_type = node.get("Type").and_then(Node::as_str);
                    let is_only_copied =
                        self.scope.is_empty() && resource_type.is_some_and(|name| !NESTED_STACKS.contains(&name));
                    self.field(name, value, context.with(if is_only_copied { Purpose::Copied } else { Purpose::Any }))
                }
                (Section::Outputs, "Value") => {
                    let value = self.field(name, value, context);
                    self.unless_optional(value)
                }
                _ => self.field(name, value, context),
            };
            attributes.push(Attribute { name: name.clone(), expr });
        }
        Body { site: node, attributes }
    }

    /// Refuses a function that may leave out the `Value` of an output, whether or not it would with these inputs.
    fn unless_optional(&mut self, value: Expr<'t>) -> Expr<'t> {
        let Some((site, name)) = self.optional_call(&value) else { return value };
        let cause = format!("the `Value` of an output cannot be left out, so `{name}` cannot stand here");
        let remedy = "to leave an output out, give it a `Condition` or use the option `Where`";
        self.fail(site, Fault::new(Code::MISPLACED, site, cause).remedy(remedy))
    }

    fn optional_call(&self, value: &Expr<'t>) -> Option<(Site<'t>, &'static str)> {
        match value.form()? {
            Form::If(choice) => choice.branches.iter().find_map(|branch| self.optional_call(branch)),
            Form::Builtin(row, _) => {
                let signature = &self.signatures[*row];
                (signature.returns == Returns::Optional).then_some((value.site(), signature.name))
            }
            _ => None,
        }
    }

    /// Never plain, because its node also has `Map` in it, and so cannot be written out as it is.
    fn family_condition(&mut self, node: Site<'t>, name: &str, argument: Site<'t>, context: Context) -> Expr<'t> {
        let parsed = self.named_call(node, name, argument, context.with(Purpose::Condition));
        let plain = |value: &Value<'t>| Expr::Plain(value.clone());
        let form = match parsed.as_ref().and_then(Expr::as_plain).map(Value::kind) {
            Some(Kind::Call(function, arguments)) => {
                Form::Call(function.clone(), arguments.iter().map(plain).collect())
            }
            Some(Kind::If(test, branches)) => Form::If(Choice {
                test: plain(&Value::string(node, test.clone())),
                branches: branches.each_ref().map(plain),
                is_decided: true,
            }),
            _ => {
                let cause = format!("`{}` is not a condition, such as `Fn::Equals`", Shown(name));
                let ours = parsed.filter(Expr::is_ours);
                return ours
                    .unwrap_or_else(|| self.fail(node, Fault::new(Code::BAD_DECLARATION, argument, cause).on_key()));
            }
        };
        Expr::ours(node, form)
    }
}
