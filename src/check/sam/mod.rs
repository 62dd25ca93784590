//! What SAM and the AWS CLI do with a template, as tried with the SAM CLI 1.170 and its translator.

pub(crate) mod build;
pub(super) mod package;

use super::output::trace::OutputFault;
use super::walk::{below, entries, type_of};
use crate::aws::sam::WEB_SOCKET_API;
use crate::syntax::Section;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::Node;

pub(super) fn dropped_conditions(output: &Node) -> Vec<OutputFault> {
    let resources = entries(output, Section::Resources).into_iter();
    let apis =
        resources.filter(|(_, resource)| type_of(resource) == WEB_SOCKET_API && resource.get("Condition").is_some());
    let warning = Diagnostic::new(
        Code::CONDITION_DROPPED,
        "SAM drops the `Condition` of a `WebSocketApi`, and always creates it",
    )
    .help("decide it during expansion, with `Map` and `Where`, or write the `AWS::ApiGatewayV2` resources");
    apis.map(|(path, _)| OutputFault::of_place(warning.clone().at(below(&path, "Condition")))).collect()
}
