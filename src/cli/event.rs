//! `cfn-lists event`

use std::path::PathBuf;

use clap::ValueHint;

use super::deployment::{DeploymentArgs, SoleTemplate};
use super::output;
use super::report::Reporter;
use super::stop::Stop;
use crate::aws::inputs::Inputs;
use crate::aws::parameter::{self, Declared};
use crate::aws::transform;
use crate::project::Project;
use crate::project::place::SECRET_KEYS;
use crate::text::write::{self, MASK};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Input};
use crate::tree::node::Node;
use crate::tree::path::Path;
use crate::tree::wording::Shown;

/// Every request has these. They stand in only where the expansion does not depend on them.
const ANY_REGION: &str = "us-east-1";
const ANY_ACCOUNT: &str = "123456789012";
const REQUEST_ID: &str = "00000000-0000-0000-0000-000000000000";

#[derive(clap::Args)]
#[command(after_help = "Example:
  cfn-lists event template.yaml > event.json
  sam local invoke --event event.json")]
pub(super) struct EventArgs {
    /// A YAML or JSON template, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    template: PathBuf,

    #[command(flatten)]
    deployment: DeploymentArgs,
}

pub(super) fn run(args: &EventArgs, reporter: &Reporter) -> Result<(), Stop> {
    let SoleTemplate { file, inputs: given, warnings } =
        args.deployment.sole_template(&Project::disk(), &args.template)?;
    reporter.report(&warnings);
    let refuse = |fault| Stop::Fault(file.messages([fault]));
    let root = file.root();
    if root.get("Resources").is_none() {
        return Err(refuse(Diagnostic::new(Code::NOT_A_TEMPLATE, "this is not a template: it has no `Resources`")));
    }

    let region = given.region.as_deref().unwrap_or(ANY_REGION);
    let account = given.account.as_deref().unwrap_or(ANY_ACCOUNT);
    // A faulty template still has a request, with which to try the macro's failure.
    if let Ok(expansion) = crate::expand(&file.template, &given.clone().region(region).account(account)) {
        let needs = [
            ("region", Input::Region, expansion.fixed.region && given.region.is_none()),
            ("account", Input::Account, expansion.fixed.account && given.account.is_none()),
        ];
        let faults = needs.into_iter().filter(|(.., is_missing)| *is_missing).map(|(name, input, _)| {
            let cause = format!("the expansion depends on the {name}, which was not given");
            Diagnostic::new(Code::NOT_GIVEN, cause).wanting(input)
        });
        reporter.report(&file.messages(faults).into_result()?);
    }

    let params = transform::parameters(root, &given).map_err(refuse)?;
    let (mut values, mut left_out) = (Vec::new(), Vec::new());
    for declared in parameter::declared(root) {
        match delivered(&declared, &given) {
            Some(value) => values.push((declared.name.clone(), value)),
            None => left_out.push(no_value(&declared)),
        }
    }
    reporter.report(&file.messages(left_out));

    let request = Node::object([
        ("region", Node::string(region)),
        ("accountId", Node::string(account)),
        ("requestId", Node::string(REQUEST_ID)),
        ("transformId", Node::string(format!("{account}::{}", given.macro_name))),
        ("fragment", fragment(root)),
        ("params", params.unwrap_or_else(Node::empty_object)),
        ("templateParameterValues", Node::object(values)),
    ]);
    output::print(write::json::pretty(&request).as_bytes())
}

/// A parameter's value as the macro receives it.
fn delivered(declared: &Declared, inputs: &Inputs) -> Option<Node> {
    let mask = Node::string(MASK);
    let given = inputs.resolved.get(declared.name).or(declared.value(inputs));
    let value = if declared.is_secret { &mask } else { given? };
    if declared.is_list && (!declared.is_ssm || inputs.resolved.contains_key(declared.name)) {
        Some(Node::list(parameter::list_items(value)?.into_iter().map(Node::string)))
    } else {
        value.text().map(Node::string)
    }
}

fn no_value(declared: &Declared) -> Diagnostic {
    let name = Shown(declared.name);
    Diagnostic::new(
        Code::LEFT_OUT_OF_REQUEST,
        format!("the parameter `{name}` has no value, and is left out of the request"),
    )
    .at_key(Path::of_keys(["Parameters", declared.name]))
    .wanting(Input::Parameter(declared.name.clone()))
}

fn fragment(root: &Node) -> Node {
    let sections = root.fields().unwrap_or_default().iter().filter(|(key, _)| key != "Transform");
    Node::object(sections.map(|(key, section)| match section {
        Node::Object(..) if key == "Parameters" => {
            (key, Node::object(parameter::declared(root).map(|declared| (declared.name, masked(&declared)))))
        }
        _ => (key, section.clone()),
    }))
}

fn masked(declared: &Declared) -> Node {
    let Some(fields) = declared.node.fields().filter(|_| declared.is_secret) else { return declared.node.clone() };
    Node::object(fields.iter().map(|(key, value)| match value {
        _ if !SECRET_KEYS.contains(&key.as_str()) => (key, value.clone()),
        Node::List(..) => (key, Node::list([Node::string(MASK)])),
        _ => (key, Node::string(MASK)),
    }))
}
