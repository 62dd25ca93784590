//! Reads a macro request. No message here quotes a value or passes on a parser's words, since values may be secret.

use aws_lambda_events::cloudformation::CreateRequest;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::diagnostic::Diagnostic;
use crate::inputs::Inputs;
use crate::node::{Node, Text};
use crate::source;
use crate::template::Template;

/// For each part besides the fragment. CloudFormation's 200 parameters of 4,096 bytes are well within it.
const MAX_PART_BYTES: usize = 2 << 20;

/// A request whose parts are still text, so that its ID can be echoed whichever of them is at fault.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Request<'r> {
    #[serde(borrow)]
    request_id: Option<&'r RawValue>,
    region: Option<&'r RawValue>,
    account_id: Option<&'r RawValue>,
    transform_id: Option<&'r RawValue>,
    fragment: Option<&'r RawValue>,
    params: Option<&'r RawValue>,
    template_parameter_values: Option<&'r RawValue>,
}

pub(super) enum Refusal {
    /// Why this is not a macro request.
    Shape(String),
    Fragment(Box<Diagnostic>),
}

impl<'r> Request<'r> {
    pub(super) fn split(text: &'r str) -> Option<Self> {
        // Serde would also fill a struct from an array.
        text.trim_start().starts_with('{').then(|| serde_json::from_str(text).ok())?
    }

    pub(super) fn id(&self) -> Option<String> {
        serde_json::from_str(self.request_id?.get()).ok()
    }

    pub(super) fn has_fragment(&self) -> bool {
        self.fragment.is_some()
    }

    pub(super) fn read(&self) -> Result<(Template, Inputs), Refusal> {
        let missing = |name| Refusal::Shape(format!("it has no `{name}`"));
        text("requestId", self.request_id)?.ok_or_else(|| missing("requestId"))?;
        let fragment = self.fragment.ok_or_else(|| missing("fragment"))?;

        let mut inputs = Inputs {
            region: text("region", self.region)?,
            account: text("accountId", self.account_id)?,
            transform_parameters: object("params", self.params)?,
            ..Inputs::default()
        };
        if let Some(id) = text("transformId", self.transform_id)? {
            inputs.macro_name = id.split_once("::").map_or(id.as_str(), |(_account, name)| name).into();
        }
        if let Some(values) = object("templateParameterValues", self.template_parameter_values)? {
            inputs.parameters = values.fields().unwrap_or_default().iter().cloned().collect();
        }

        let root = source::json::read(fragment.get()).map_err(|fault| Refusal::Fragment(fault.into()))?;
        Ok((Template::new(root), inputs))
    }
}

fn text(name: &str, part: Option<&RawValue>) -> Result<Option<Text>, Refusal> {
    let read = |json| serde_json::from_str::<String>(json).ok().map(Text::from);
    read_part(name, "text", part, read)
}

fn object(name: &str, part: Option<&RawValue>) -> Result<Option<Node>, Refusal> {
    let read = |json| source::json::read(json).ok().filter(|node| node.fields().is_some());
    read_part(name, "an object of values", part, read)
}

fn read_part<'r, T>(
    name: &str,
    expected: &str,
    part: Option<&'r RawValue>,
    read: impl FnOnce(&'r str) -> Option<T>,
) -> Result<Option<T>, Refusal> {
    let Some(json) = part.map(RawValue::get) else { return Ok(None) };
    if json.len() > MAX_PART_BYTES {
        return Err(Refusal::Shape(format!("its `{name}` is larger than {} MiB", MAX_PART_BYTES >> 20)));
    }
    read(json).map(Some).ok_or_else(|| Refusal::Shape(format!("its `{name}` is not {expected}")))
}

/// The ID of a custom resource's event, if `text` is one.
pub(super) fn custom_resource_id(text: &str) -> Option<String> {
    #[derive(Deserialize, Serialize)]
    struct Skipped {}
    // Update and Delete events have these fields too. The enum of all three would first copy the event into a tree.
    let event: CreateRequest<Option<Skipped>> = serde_json::from_str(text).ok()?;
    Some(event.request_id)
}
