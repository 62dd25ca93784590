//! What the comparison cannot see. While there is any of it, anything may be replaced.

use std::collections::{BTreeMap, BTreeSet};

use super::findings::FailLevel;
use super::resource::ResourceChange;
use super::resource::snippets::SnippetTrust;
use super::{EvaluatedSide, Report, Side};
use crate::aws::entry::type_of;
use crate::aws::function::Function;
use crate::aws::resource_type::is_serverless;
use crate::aws::transform::{LANGUAGE_EXTENSIONS, SAM};
use crate::stack::term::Term;
use crate::stack::unseen::{acting_transforms, is_macro, transform_name, transforms};
use crate::stack::{Stack, paired};
use crate::tree::node::{Node, Text};
use crate::tree::path::Step;
use crate::tree::walk::fields_at;
use crate::tree::wording::Shown;

pub(crate) struct Doubt {
    pub cause: String,
    pub remedy: DoubtRemedy,
    /// What `--allow` calls it. Nothing if it is about a whole template.
    pub name: Option<Text>,
    /// The worst that may be hidden.
    pub level: FailLevel,
    /// Those whose values would settle it.
    pub parameters: BTreeSet<Text>,
}

impl Doubt {
    pub(super) fn new(cause: impl Into<String>, remedy: DoubtRemedy) -> Self {
        Self { cause: cause.into(), remedy, name: None, level: FailLevel::Stateful, parameters: BTreeSet::new() }
    }

    pub(super) fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

/// What would settle a doubt. The front end words it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DoubtRemedy {
    AllowMacro,
    CompareProcessed,
    GiveParameters,
    GiveOldParameters,
    ReadChangeSet,
    CompareItsTemplate,
}

/// A date follows it.
const SECRETS_MANAGER_PREFIX: &str = "AWS::SecretsManager-";

/// The types that deploy a template of their own.
pub(crate) const STACK_TYPES: [&str; 4] = [
    "AWS::Serverless::Application",
    "AWS::CloudFormation::Stack",
    "AWS::CloudFormation::StackSet",
    "AWS::ServiceCatalog::CloudFormationProvisionedProduct",
];

/// Their properties that say how an update is carried out, and not what it deploys.
const HARMLESS_PROPERTIES: [&str; 9] = [
    "AcceptLanguage",
    "CallAs",
    "Description",
    "ManagedExecution",
    "NotificationARNs",
    "NotificationArns",
    "OperationPreferences",
    "Tags",
    "TimeoutInMinutes",
];

/// About the transforms that are left to run. A stack that `is_deleted` has no new side to differ from.
pub(super) fn of_transforms(
    sides: [Side; 2],
    evaluated: [&EvaluatedSide; 2],
    is_deleted: bool,
    trust: SnippetTrust,
) -> Vec<Doubt> {
    let roots = [0, usize::from(!is_deleted)].map(|side| &evaluated[side].computed.computed);
    let is_moot = |name: &str| match name {
        // It stays only for a loop that stays, which is judged by itself.
        LANGUAGE_EXTENSIONS => true,
        SAM => !may_be_processed_form(roots),
        _ => name.starts_with(SECRETS_MANAGER_PREFIX) && !roots.into_iter().all(has_rotation_schedule),
    };
    let lists = acting_transforms(roots, trust.allowed)
        .map(|entries| Vec::from_iter(entries.into_iter().filter(|entry| !is_moot(transform_name(entry)))));
    let [old, new] = lists.each_ref().map(|entries| entries.iter().map(|entry| (transform_name(entry), entry)));
    let is_reordered =
        lists[0].len() == lists[1].len() && !old.clone().map(|(name, _)| name).eq(new.clone().map(|(name, _)| name));
    let pairs = paired(old, new);
    let is_reordered = is_reordered && pairs.values().all(|pair| pair.iter().all(Option::is_some));
    let doubt = |(name, pair): (&str, [Option<&Term>; 2])| {
        let sent = |side: usize| sent_to(name, sides[side], evaluated[side]);
        let what = match pair {
            [None, _] => "runs only on the new side",
            [_, None] => "runs only on the old side",
            [old, new] if old != new => "gets other parameters",
            _ if is_reordered => "runs at another turn",
            // Whatever a macro makes of a template, it makes the same of the same one.
            _ if is_macro(name) && !(trust.are_parameters_alike && sent(0) == sent(1)) => "may rewrite anything",
            [_, Some(entry)] if trust.is_unread_include(entry) => "names a file that was not read",
            _ => return None,
        };
        let (noun, remedy) = if is_macro(name) {
            ("macro", DoubtRemedy::AllowMacro)
        } else {
            ("transform", DoubtRemedy::CompareProcessed)
        };
        Some(Doubt::new(format!("the {noun} `{}` {what}", Shown(name)), remedy).named(name))
    };
    pairs.into_iter().filter_map(doubt).collect()
}

/// Secrets Manager's transform acts on nothing else, so it comes and goes with these.
fn has_rotation_schedule(root: &Node) -> bool {
    fields_at(root, "Resources").iter().any(|(_, one)| type_of(one) == "AWS::SecretsManager::RotationSchedule")
}

/// Whether one side has a plain resource that may be what SAM made of a serverless one on the other side.
fn may_be_processed_form([old, new]: [&Node; 2]) -> bool {
    [[old, new], [new, old]].into_iter().any(|[source, processed]| {
        let [source, processed] = [source, processed].map(|root| {
            BTreeMap::from_iter(
                fields_at(root, "Resources").iter().map(|(id, resource)| (id.as_str(), type_of(resource))),
            )
        });
        let made = processed.iter().filter(|(id, made_type)| source.get(*id) != Some(made_type)).map(|(id, _)| *id);
        let made = BTreeSet::from_iter(made);
        let is_made_from = |start: &str| made.range(start..).next().is_some_and(|id| id.starts_with(start));
        source.iter().any(|(id, written_type)| is_serverless(written_type) && is_made_from(id))
    })
}

/// The template that the macro `name` would be sent, but for its `Transform`.
fn sent_to(name: &str, side: Side, evaluated: &EvaluatedSide) -> Term {
    let order = transforms(&side.template.root);
    let runs_later =
        |other: &str| order.iter().map(transform_name).skip_while(|one| *one != name).any(|one| one == other);
    let template = if runs_later(&side.inputs.macro_name) {
        side.template
    } else if runs_later(LANGUAGE_EXTENSIONS) {
        &evaluated.expanded.expansion.template
    } else {
        &evaluated.expanded.plain
    };
    Term::data(&template.root).with("Transform", None)
}

/// About the sections that are no resources.
pub(super) fn of_sections([old, new]: [&Stack; 2], trust: SnippetTrust) -> Vec<Doubt> {
    let mut doubts = Vec::new();
    for (section, [old, new]) in paired(&old.other_sections, &new.other_sections) {
        if old != new && section != Function::Transform.name() {
            let cause = format!("the section `{}` differs, and may affect any resource", Shown(section));
            doubts.push(Doubt::new(cause, DoubtRemedy::ReadChangeSet).named(section));
        }
    }
    for (section, pair) in paired(&old.snippet_sections, &new.snippet_sections) {
        for name in trust.unsure_names(pair) {
            let remedy = if is_macro(&name) { DoubtRemedy::AllowMacro } else { DoubtRemedy::CompareProcessed };
            let cause = format!("what `{}` adds to `{section}` is not in the template, and may differ", Shown(&name));
            let level = if section == "Outputs" { FailLevel::Destroy } else { FailLevel::Stateful };
            doubts.push(Doubt { level, ..Doubt::new(cause, remedy).named(&name) });
        }
    }
    doubts
}

/// About the resources that hide others: stacks that were not `followed`, and those whose type is in a snippet.
pub(super) fn of_resources(changes: &[ResourceChange], followed: &BTreeMap<Text, Report>) -> Vec<Doubt> {
    let doubt = |change: &ResourceChange| {
        let id = Shown(&change.id);
        let doubt = if updates_nested_stack(change) && !followed.contains_key(&change.id) {
            let cause = format!("`{id}` updates another stack, whose resources are not compared");
            Doubt::new(cause, DoubtRemedy::CompareItsTemplate)
        } else if change.resource_type.is_empty() && change.action.is_destructive() {
            Doubt::new(format!("the type of `{id}` is not in the template"), DoubtRemedy::CompareProcessed)
        } else {
            return None;
        };
        Some(doubt.named(&change.id))
    };
    changes.iter().filter_map(doubt).collect()
}

fn updates_nested_stack(change: &ResourceChange) -> bool {
    let reaches_inside = |path: &[Step]| match path {
        [Step::Key(attribute), Step::Key(name), ..] => {
            attribute == "Properties" && !HARMLESS_PROPERTIES.contains(&name.as_str())
        }
        [Step::Key(attribute)] => attribute == "Properties",
        _ => false,
    };
    STACK_TYPES.contains(&change.resource_type.as_str())
        && !change.loses_data()
        && change.differences.iter().any(|difference| reaches_inside(&difference.path.0))
}
