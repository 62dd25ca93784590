//! The places that take a logical ID as plain text. Nothing checks those before a deployment hangs or misroutes, so an
//! inner ID that is left in one, when its resource gets another ID, is an error.

use super::Emitter;
use crate::aws::function::Function;
use crate::aws::resource_type::is_serverless;
use crate::residual::FrameId;
use crate::syntax::module::RESOURCE_FLAG;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Result, run_all};
use crate::tree::node::Node;
use crate::tree::path::Step;
use crate::tree::wording::Shown;

impl<'t> Emitter<'_, 't> {
    /// `written` is what the resource at `source`, in a module, has become.
    pub(super) fn check_ids_as_text(&self, frame: FrameId, source: Site<'t>, written: &Node) -> Result<'t, ()> {
        let mut found = Vec::new();
        if self.evaluator.module_in(frame).is_some_and(|module| module.has_resource_flag) {
            let mut text = String::new();
            add_text(written, &mut text);
            self.budget.scan(source, 4 * text.len())?;
            found.extend(text.split(RESOURCE_FLAG).skip(1).filter_map(flags_value).map(|id| (id.to_owned(), true)));
        }
        let is_sam = written.get("Type").and_then(Node::as_str).is_some_and(is_serverless);
        for part in [written.get("Properties").filter(|_| is_sam), written.get("Connectors")].into_iter().flatten() {
            add_sam_ids(part, false, &mut found);
        }
        run_all(found.into_iter().map(|(id, is_in_text)| {
            if self.evaluator.resource_with_id(frame, &id, source, &|_| true)?.is_none() {
                return Ok(());
            }
            let outer = self.evaluator.final_id(frame, &id.as_str().into())?;
            if outer == id {
                return Ok(());
            }
            let is_place = |step: &Step, text: &str| match step {
                _ if is_in_text => text.contains(RESOURCE_FLAG),
                Step::Key(key) => key.ends_with("Id") && text == id,
                Step::Index(_) => false,
            };
            let cause = format!(
                "this names `{}` in plain text, but that resource gets the logical ID `{}`",
                Shown(&id),
                Shown(&outer)
            );
            let remedy = if is_in_text {
                format!("write `${{{id}::LogicalId}}` in a `Fn::Sub`")
            } else {
                format!("write `!Ref {id}::LogicalId`")
            };
            Err(Fault::new(Code::ID_AS_TEXT, first_text(source, &is_place).unwrap_or(source), cause)
                .remedy(remedy)
                .into())
        }))
    }
}

/// The text in `node`, in order, joined as a `Fn::Join` would. A NUL stands for what cannot be seen.
fn add_text(node: &Node, text: &mut String) {
    let (between, parts) = match (Function::called_by(node), node) {
        (Some((Function::Ref | Function::GetAtt, _)), _) => return text.push('\0'),
        (Some((Function::Join, Node::List(arguments, _))), _)
            if arguments.len() == 2 && arguments[1].items().is_some() =>
        {
            (arguments[0].text().unwrap_or("\0"), &arguments[1])
        }
        (_, Node::List(..)) => (" ", node),
        _ => ("\0", node),
    };
    text.extend(parts.text());
    for (position, (_, part)) in parts.children().enumerate() {
        text.push_str(if position == 0 { "" } else { between });
        add_text(part, text);
    }
}

/// The whole word that `rest`, which follows the flag, gives it.
fn flags_value(rest: &str) -> Option<&str> {
    let value = rest.trim_start_matches(|character: char| character.is_whitespace() || "=\"'\\`^".contains(character));
    let length = value.find(|character: char| !character.is_ascii_alphanumeric()).unwrap_or(value.len());
    (value.len() < rest.len() && length > 0 && !value[length..].starts_with(['$', '-', '_', ':']))
        .then_some(&value[..length])
}

fn add_sam_ids(node: &Node, is_end_of_connector: bool, found: &mut Vec<(String, bool)>) {
    node.items().unwrap_or_default().iter().for_each(|item| add_sam_ids(item, is_end_of_connector, found));
    for (key, value) in node.fields().unwrap_or_default().iter().filter(|(key, _)| key != "Environment") {
        if key == "RestApiId" || key == "ApiId" || (key == "Id" && is_end_of_connector) {
            found.extend(value.as_str().map(|id| (id.to_owned(), false)));
        }
        add_sam_ids(value, key == "Source" || key == "Destination", found);
    }
}

fn first_text<'t>(node: Site<'t>, test: &impl Fn(&Step, &str) -> bool) -> Option<Site<'t>> {
    node.children().find_map(|(step, child)| match child.as_str() {
        Some(text) => test(&step, text).then_some(child),
        None => first_text(child, test),
    })
}
