//! CloudFormation's macro protocol, with no I/O: a request's JSON in, the response's JSON out.

mod message;
mod request;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};

use request::{Request, RequestError};

use crate::aws::inputs::Inputs;
use crate::expand::{Expansion, expand};
use crate::text::write;
use crate::tree::diagnostic::{Diagnostic, Severity};
use crate::tree::node::Node;
use crate::tree::template::Template;
use crate::tree::wording::Shown;

/// The answer to one request. Only `json` holds template text or parameter values, so the rest is safe to log.
#[non_exhaustive]
pub struct Reply {
    /// The response to send to CloudFormation.
    pub json: String,
    pub outcome: Outcome,
    /// The request's ID, cut short if it is long. Empty if it has none.
    pub request_id: String,
    /// Entries of `Resources` in the fragment, if it could be read.
    pub resources_in: usize,
    /// Entries of `Resources` in the response.
    pub resources_out: usize,
    pub errors: usize,
    pub warnings: usize,
}

/// How a request ended. All but `Success` are answered with `status: failure` and an `errorMessage`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    Success,
    /// The template has a fault, or is past a limit.
    TemplateError,
    /// The JSON is not a macro request.
    BadRequest,
    /// A template named the macro's function as a custom resource's `ServiceToken`.
    CustomResource,
    /// A bug in this crate.
    Panic,
}

/// Answers a macro request. Whatever goes wrong, a panic included, becomes a response, because CloudFormation
/// shows its `errorMessage` to the user and hides a Lambda error behind "malformed response".
pub fn respond(request: &str) -> Reply {
    respond_with(request, expand)
}

type ExpandFn = fn(&Template, &Inputs) -> Result<Expansion, Vec<Diagnostic>>;

fn respond_with(text: &str, expander: ExpandFn) -> Reply {
    let Some(request) = Request::split(text) else {
        return Reply::failure("", Outcome::BadRequest, &message::bad_request("it is not a JSON object"));
    };
    let id = request.id().unwrap_or_default();
    if !request.has_fragment()
        && let Some(id) = request::custom_resource_id(text)
    {
        return Reply::failure(&id, Outcome::CustomResource, message::CUSTOM_RESOURCE);
    }
    // Nothing outlives a request, so a panic leaves no state behind to be seen half-changed.
    catch_unwind(AssertUnwindSafe(|| match request.read() {
        Ok((template, inputs)) => {
            let reply = match expander(&template, &inputs) {
                Ok(expansion) => Reply::success(&id, &expansion),
                Err(diagnostics) => Reply::template_error(&id, &diagnostics),
            };
            Reply { resources_in: count_resources(&template), ..reply }
        }
        Err(RequestError::Template(diagnostic)) => Reply::template_error(&id, &[*diagnostic]),
        Err(RequestError::Shape(cause)) => Reply::failure(&id, Outcome::BadRequest, &message::bad_request(&cause)),
    }))
    .unwrap_or_else(|_| Reply::failure(&id, Outcome::Panic, message::PANIC))
}

impl Reply {
    fn new(id: &str, outcome: Outcome, fields: impl IntoIterator<Item = (&'static str, Node)>) -> Self {
        let response = Node::object([("requestId", Node::string(id))].into_iter().chain(fields));
        Self {
            json: write::json::compact_template(&response),
            outcome,
            request_id: Shown(id).to_string(),
            resources_in: 0,
            resources_out: 0,
            errors: 0,
            warnings: 0,
        }
    }

    fn success(id: &str, expansion: &Expansion) -> Self {
        let template = expansion.template();
        Self {
            resources_out: count_resources(template),
            warnings: expansion.warnings().len(),
            ..Self::new(
                id,
                Outcome::Success,
                [("status", Node::string("success")), ("fragment", template.root.clone())],
            )
        }
    }

    fn failure(id: &str, outcome: Outcome, message: &str) -> Self {
        // The protocol requires a fragment even here.
        let fields = [
            ("status", Node::string("failure")),
            ("fragment", Node::empty_object()),
            ("errorMessage", Node::string(message)),
        ];
        Self { errors: 1, ..Self::new(id, outcome, fields) }
    }

    fn template_error(id: &str, diagnostics: &[Diagnostic]) -> Self {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error).count();
        Self {
            errors,
            warnings: diagnostics.len() - errors,
            ..Self::failure(id, Outcome::TemplateError, &message::from_diagnostics(diagnostics))
        }
    }
}

fn count_resources(template: &Template) -> usize {
    template.root.get("Resources").and_then(Node::fields).map_or(0, <[_]>::len)
}
