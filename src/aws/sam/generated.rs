//! What SAM's transform adds to a template: the names, and the APIs that events imply.
//!
//! In these patterns `*` is any text and `#` is one of SAM's hashes. A name with a dot is one that only `Ref` takes.

use super::{API, FUNCTION, HTTP_API, LAYER, STATE_MACHINE};
use crate::aws::entry::{is_open, type_of};
use crate::aws::function::Function;
use crate::aws::resource_type::is_serverless;
use crate::tree::node::Node;
use crate::tree::path::Path;
use crate::tree::walk::{contains, fields, fields_at, last_key, visit};
use crate::tree::wildcard::fits;

const HASH_DIGITS: usize = 10;

pub(crate) const CONDITIONS: [&str; 5] =
    ["Serverless*Condition*", "*PathCondition*", "SharedUsagePlanCondition", "NOT*#", "NOT*Exists"];

/// For each type: a property, or none, and what follows the resource's ID in the names that it gives.
const SUFFIXES: &[(&str, Option<&str>, &[&str])] = &[
    (FUNCTION, Some("AutoPublishAlias"), &["Alias*", "Version#", ".Alias", ".Version"]),
    (FUNCTION, Some("DeploymentPreference"), &["DeploymentGroup"]),
    (FUNCTION, Some("EventInvokeConfig"), &["EventInvokeConfig*", ".DestinationQueue", ".DestinationTopic"]),
    (FUNCTION, Some("Events"), &["CognitoPermission"]),
    (FUNCTION, Some("FunctionUrlConfig"), &["Url", "UrlPublicPermissions", "URLInvokeAllowPublicAccess"]),
    (STATE_MACHINE, Some("AutoPublishAlias"), &["Alias*", "Version"]),
    (API, None, &["Deployment#", "*Stage", "Stage#", ".Deployment", ".Stage"]),
    (API, Some("Auth"), &["*AuthorizerPermission", "ApiKey", "UsagePlan", "UsagePlanKey"]),
    (API, Some("Auth"), &[".ApiKey", ".UsagePlan", ".UsagePlanKey"]),
    (API, Some("Domain"), &["*BasePathMapping", ".DomainName", ".DomainNameV2"]),
    (HTTP_API, None, &["*Stage", "Stage#", ".Stage"]),
    (HTTP_API, Some("Auth"), &["*AuthorizerPermission"]),
    (HTTP_API, Some("Domain"), &["*ApiMapping", ".DomainName"]),
    (LAYER, None, &["#"]),
    ("AWS::Serverless::Application", None, &[]),
    ("AWS::Serverless::SimpleTable", None, &[]),
];

/// A property of any serverless resource, and the names that it gives whatever the resource is called.
const SHARED: &[(&str, &[&str])] = &[
    ("Auth", &["ServerlessApiKey", "ServerlessUsagePlan", "ServerlessUsagePlanKey"]),
    ("DeploymentPreference", &["CodeDeployServiceRole", "ServerlessDeploymentApplication"]),
    (
        "Domain",
        &["ApiGatewayDomainName#", "ApiGatewayDomainNameV2#", "DomainNameAccessAssociation#", "RecordSetGroup#"],
    ),
];

/// An API that SAM makes for the events that name none.
pub(super) struct ImplicitApi {
    pub id: &'static str,
    pub resource_type: &'static str,
    event_type: &'static str,
    /// The property with which an event names its own API.
    own_api: &'static str,
}

pub(super) const IMPLICIT_APIS: [ImplicitApi; 2] = [
    ImplicitApi { id: "ServerlessRestApi", resource_type: API, event_type: "Api", own_api: "RestApiId" },
    ImplicitApi { id: "ServerlessHttpApi", resource_type: HTTP_API, event_type: "HttpApi", own_api: "ApiId" },
];

impl ImplicitApi {
    pub fn is_used_by(&self, resource: &Node) -> bool {
        let events = resource.get("Properties").map_or(&[][..], |properties| fields_at(properties, "Events"));
        let names_none = |event: &Node| event.get("Properties").is_none_or(|given| given.get(self.own_api).is_none());
        is_serverless(type_of(resource))
            && events.iter().any(|(_, event)| type_of(event) == self.event_type && names_none(event))
    }
}

/// `name` with `#` in place of the hash that it ends in.
pub(crate) fn with_hash_hidden(name: &str) -> Option<String> {
    let (start, hash) = name.split_at_checked(name.len().checked_sub(HASH_DIGITS)?)?;
    hash.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f')).then(|| format!("{start}#"))
}

/// The patterns of the names that SAM may give, for resources with these IDs.
pub(crate) fn resource_names(resources: &[(String, &Node)], globals: &Node) -> Vec<String> {
    let mut names = Vec::new();
    resources.iter().for_each(|(id, resource)| add_names(id, resource, globals, &mut names));
    for api in &IMPLICIT_APIS {
        if resources.iter().any(|(_, resource)| api.is_used_by(resource) || has_unseen_events(resource)) {
            names.push(api.id.into());
            add_names(api.id, &Node::object([("Type", Node::string(api.resource_type))]), globals, &mut names);
        }
    }
    names
}

/// Whether `name` is one that SAM gives whatever the template's resources are called.
pub(crate) fn is_shared(name: &str) -> bool {
    let hidden = with_hash_hidden(name);
    IMPLICIT_APIS.iter().any(|api| name.starts_with(api.id))
        || SHARED
            .iter()
            .flat_map(|(_, names)| *names)
            .any(|shared| *shared == name || Some(*shared) == hidden.as_deref())
}

/// Whether SAM may give `name` for the resource `id`, which is not yet expanded, so that a function may give any part.
pub(crate) fn may_give(name: &str, id: &str, resource: &Node, globals: &Node) -> bool {
    let is_computed =
        |node: &Node| node.as_function().is_some() || fields(node).iter().any(|(key, _)| key.contains('$'));
    let properties = resource.get("Properties").unwrap_or(&Node::NULL);
    let parts = [Some(properties), properties.get("Events"), Some(globals)];
    let may_be_any = is_serverless(type_of(resource)) && parts.into_iter().flatten().any(is_computed);
    let may_lack_role = is_serverless(type_of(resource)) && properties.get("Role").is_some_and(is_computed);
    let mut patterns = Vec::from_iter(may_lack_role.then(|| format!("{id}Role")));
    add_names(id, resource, globals, &mut patterns);
    let is_given = |name: &str| patterns.iter().any(|pattern| fits(pattern, name));
    may_be_any
        || type_of(resource).is_empty()
        || is_given(name)
        || with_hash_hidden(name).is_some_and(|name| is_given(&name))
}

/// Whether an include or a loop may add to the events of a serverless resource.
fn has_unseen_events(resource: &Node) -> bool {
    let properties = resource.get("Properties").unwrap_or(&Node::NULL);
    is_serverless(type_of(resource))
        && (is_open(properties) || properties.get("Events").is_some_and(|events| contains(events, &is_open)))
}

/// Adds the patterns of the names that SAM gives for one resource.
fn add_names(id: &str, resource: &Node, globals: &Node, names: &mut Vec<String>) {
    names.extend(fields_at(resource, "Connectors").iter().map(|(connector, _)| format!("{id}{connector}*")));
    let resource_type = type_of(resource);
    let Some(kind) = resource_type.rsplit("::").next().filter(|_| is_serverless(resource_type)) else { return };
    let properties = resource.get("Properties").unwrap_or(&Node::NULL);
    let globals = globals.get(kind).unwrap_or(&Node::NULL);
    let events = properties.get("Events").unwrap_or(&Node::NULL);
    let is_unseen = is_open(resource) || is_open(globals) || has_unseen_events(resource);
    let has = |name| is_unseen || properties.get(name).or(globals.get(name)).is_some();

    if is_unseen || SUFFIXES.iter().all(|(owner, ..)| *owner != resource_type) {
        names.extend([format!("{id}*"), format!("{id}.*")]);
    }
    let rows = SUFFIXES.iter().filter(|(owner, property, _)| *owner == resource_type && property.is_none_or(has));
    names.extend(rows.flat_map(|(.., suffixes)| *suffixes).map(|suffix| format!("{id}{suffix}")));
    names.extend(
        SHARED.iter().filter(|(property, _)| has(property)).flat_map(|(_, all)| *all).map(|name| (*name).into()),
    );
    if ![FUNCTION, STATE_MACHINE].contains(&resource_type) {
        return;
    }
    // A role that is given in only one branch of a `Fn::If` is made for the other.
    let role = properties.get("Role");
    if role.is_none_or(|role| Function::If.argument_in(role).is_some()) {
        names.push(format!("{id}Role"));
    }
    names.extend(fields(events).iter().map(|(event, _)| format!("{id}{event}*")));
    visit(events, &mut Path::default(), &mut |path, node| {
        if matches!(last_key(path), Some("QueueLogicalId" | "QueuePolicyLogicalId")) {
            names.extend(node.as_str().map(String::from));
        }
    });
}
