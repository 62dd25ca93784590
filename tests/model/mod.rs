//! A strict stand-in for CloudFormation: it deploys a plain template on paper, or says why the service would not.
//!
//! It shares no code with the product. Where the service's behaviour is unknown, it refuses.
//! A resource's `Ref` is `<Name>`, and its attribute `<Name.Attribute>`.

mod functions;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

pub const REGION: &str = "eu-west-1";
pub const ACCOUNT: &str = "111122223333";

/// What a deployment is given, and what exists outside the template.
#[derive(Clone, Debug, Default)]
pub struct World {
    /// A pseudo parameter here, such as `AWS::Region`, takes the place of the usual one.
    pub parameters: BTreeMap<String, String>,
    /// By export name. `Fn::GetStackOutput` looks for `Stack.Output`.
    pub exports: BTreeMap<String, String>,
    /// By `Resource.Attribute`, for those that are lists or whose text matters.
    pub attributes: BTreeMap<String, Value>,
}

type Outcome<T> = Result<T, String>;

macro_rules! require {
    ($holds:expr, $($why:tt)+) => {{
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($why)+));
        }
    }};
}
use require;

/// The `Resources` and `Outputs` that come to exist, with every function evaluated and `DependsOn` sorted.
pub fn deploy(template: &Value, world: &World) -> Result<Value, String> {
    let stack = Stack::new(template, world)?;
    stack.validate()?;
    Ok(json!({"Resources": stack.resources()?, "Outputs": stack.outputs()?}))
}

struct Stack<'a> {
    template: &'a Value,
    world: &'a World,
    /// Parameters and pseudo parameters.
    parameters: BTreeMap<String, Value>,
    /// `None` while a condition is being decided, which shows up a cycle.
    decided: RefCell<BTreeMap<String, Option<bool>>>,
}

impl<'a> Stack<'a> {
    fn new(template: &'a Value, world: &'a World) -> Outcome<Self> {
        let mut parameters = BTreeMap::from(
            [
                ("AWS::Region", json!(REGION)),
                ("AWS::AccountId", json!(ACCOUNT)),
                ("AWS::Partition", json!("aws")),
                ("AWS::StackName", json!("stack")),
                ("AWS::URLSuffix", json!("amazonaws.com")),
                ("AWS::NotificationARNs", json!(["arn1", "arn2"])),
            ]
            .map(|(name, usual)| (name.to_owned(), world.parameters.get(name).map_or(usual, |given| json!(given)))),
        );
        for (name, declaration) in entries(&template["Parameters"]) {
            let given = match world.parameters.get(name) {
                Some(given) => given.clone(),
                None => text(&declaration["Default"]).map_err(|_| format!("the parameter {name} has no value"))?,
            };
            let is_list = text(&declaration["Type"])?.contains("List");
            parameters
                .insert(name.clone(), if is_list { given.split(',').map(str::trim).collect() } else { json!(given) });
        }
        Ok(Self { template, world, parameters, decided: RefCell::default() })
    }

    /// The checks that the service makes of the whole template, whatever the conditions come to.
    fn validate(&self) -> Outcome<()> {
        let sections = "AWSTemplateFormatVersion Description Metadata Transform Parameters Rules Mappings \
                        Conditions Globals Resources Outputs";
        only_keys(self.template, sections)?;
        require!(self.template["Resources"].is_object(), "there is no Resources section");
        for section in ["Conditions", "Resources", "Outputs"] {
            require!(self.template[section] != json!({}), "{section} is empty");
            for (id, _) in entries(&self.template[section]) {
                let is_legal = (1..=255).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
                require!(is_legal, "{id} is not a logical ID");
            }
        }
        for (name, condition) in entries(&self.template["Conditions"]) {
            self.holds(name)?;
            require!(!condition.to_string().contains("\"Fn::If\""), "the condition {name} has a Fn::If");
            require!(self.resources_named(condition)?.is_empty(), "the condition {name} refers to a resource");
        }
        let mut needs = BTreeMap::new();
        for (id, resource) in entries(&self.template["Resources"]) {
            let attributes = "Type Properties Condition DependsOn Metadata DeletionPolicy UpdateReplacePolicy \
                              CreationPolicy UpdatePolicy IgnoreGlobals";
            only_keys(resource, attributes)?;
            require!(resource["Type"].is_string(), "{id} has no literal Type");
            require!(!self.parameters.contains_key(id), "{id} is both a parameter and a resource");
            literals(resource, "Condition DeletionPolicy UpdateReplacePolicy")?;
            let mut needed = self.resources_named(resource)?;
            needed.extend(depends_on(resource)?);
            needs.insert(id.clone(), needed);
        }
        for (_, output) in entries(&self.template["Outputs"]) {
            only_keys(output, "Value Description Export Condition")?;
            literals(output, "Condition Description")?;
            self.resources_named(output)?;
        }
        has_an_order(needs)
    }

    fn resources(&self) -> Outcome<Map<String, Value>> {
        let mut created = Map::new();
        for (id, resource) in entries(&self.template["Resources"]) {
            if self.is_on(resource)? {
                let mut deployed = self.present(resource).map_err(|why| format!("{id}: {why}"))?;
                if resource.get("DependsOn").is_some() {
                    let mut needed = depends_on(resource)?;
                    needed.iter().try_for_each(|other| self.require_created(other))?;
                    needed.sort();
                    deployed["DependsOn"] = json!(needed);
                }
                created.insert(id.clone(), deployed);
            }
        }
        Ok(created)
    }

    fn outputs(&self) -> Outcome<Map<String, Value>> {
        let (mut created, mut exported) = (Map::new(), BTreeSet::new());
        for (id, output) in entries(&self.template["Outputs"]) {
            if self.is_on(output)? {
                let mut deployed = self.present(output).map_err(|why| format!("{id}: {why}"))?;
                let value = text(&deployed["Value"]).map_err(|why| format!("{id}: {why}"))?;
                if let Some(export) = deployed.get("Export") {
                    require!(!value.trim().is_empty(), "{id} exports a blank value");
                    require!(value.chars().count() <= 1024, "{id} exports too much");
                    require!(exported.insert(text(&export["Name"])?), "{id} exports a name that is taken");
                }
                deployed["Value"] = json!(value);
                created.insert(id.clone(), deployed);
            }
        }
        Ok(created)
    }

    fn is_on(&self, entry: &Value) -> Outcome<bool> {
        entry.get("Condition").map_or(Ok(true), |name| self.holds(literal(name)?))
    }

    fn require_created(&self, id: &str) -> Outcome<()> {
        let resource = self.template["Resources"].get(id).ok_or_else(|| format!("there is no resource {id}"))?;
        require!(self.is_on(resource)?, "{id} is referred to, but not created");
        Ok(())
    }

    fn holds(&self, name: &str) -> Outcome<bool> {
        if let Some(state) = self.decided.borrow().get(name) {
            return state.ok_or_else(|| format!("the condition {name} uses itself"));
        }
        let condition = self.template["Conditions"].get(name).ok_or_else(|| format!("there is no condition {name}"))?;
        self.decided.borrow_mut().insert(name.to_owned(), None);
        let truth = self.truth(condition)?;
        self.decided.borrow_mut().insert(name.to_owned(), Some(truth));
        Ok(truth)
    }
}

/// Fails if resources need one that does not exist, or one another in a circle.
fn has_an_order(mut needs: BTreeMap<String, BTreeSet<String>>) -> Outcome<()> {
    let mut done = BTreeSet::new();
    while !needs.is_empty() {
        let waiting = needs.len();
        needs.retain(|id, needed| !(needed.is_subset(&done) && done.insert(id.clone())));
        require!(needs.len() < waiting, "these dependencies cannot be met: {needs:?}");
    }
    Ok(())
}

fn depends_on(resource: &Value) -> Outcome<Vec<String>> {
    let names = match resource.get("DependsOn") {
        None => &[],
        Some(Value::Array(names)) => names.as_slice(),
        Some(name) => std::slice::from_ref(name),
    };
    names.iter().map(|name| literal(name).map(str::to_owned)).collect()
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn only_keys(object: &Value, allowed: &str) -> Outcome<()> {
    require!(object.is_object(), "an object is needed, not {object}");
    for (key, _) in entries(object) {
        require!(allowed.split_whitespace().any(|name| name == key), "{key} is not allowed here");
    }
    Ok(())
}

fn literals(entry: &Value, attributes: &str) -> Outcome<()> {
    attributes.split_whitespace().filter_map(|name| entry.get(name)).try_for_each(|value| literal(value).map(drop))
}

fn literal(value: &Value) -> Outcome<&str> {
    value.as_str().ok_or_else(|| format!("a literal string is needed, not {value}"))
}

fn text(value: &Value) -> Outcome<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => Err(format!("text is needed, not {value}")),
    }
}
