//! As much of a text in a template as can be told now, with `*` for each part that cannot.

use foldhash::HashMap;

use crate::aws::function::{Function, NO_VALUE};
use crate::aws::inputs::Inputs;
use crate::aws::parameter;
use crate::aws::tokens::{Token, tokens};
use crate::check::walk::{referred_to, sub_parts};
use crate::tree::limits::check::MAX_PARAMETER_VALUE_BYTES;
use crate::tree::node::Node;

pub(crate) struct Sketcher<'s> {
    /// The values of the parameters that have one, but for secrets and those that only name an SSM parameter.
    values: HashMap<&'s str, &'s str>,
}

impl<'s> Sketcher<'s> {
    pub fn new(output: &'s Node, inputs: &'s Inputs) -> Self {
        let plain = parameter::declared(output).filter(|declared| !declared.is_secret && !declared.is_ssm);
        let values = plain.filter_map(|declared| {
            let value = inputs.parameters.get(declared.name).or(declared.default_value())?;
            Some((declared.name.as_str(), value.text()?))
        });
        let pseudo = [("AWS::Region", &inputs.region), ("AWS::AccountId", &inputs.account)];
        let pseudo = pseudo.into_iter().filter_map(|(name, value)| Some((name, value.as_deref()?)));
        Self { values: values.chain(pseudo).collect() }
    }

    pub fn knows(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    pub fn sketch(&self, node: &Node) -> String {
        let mut text = String::new();
        self.add(node, &mut text);
        text
    }

    fn add(&self, node: &Node, out: &mut String) {
        let value_of = |name: &str| self.values.get(name).copied().unwrap_or("*");
        match (Function::called_by(node), referred_to(node)) {
            (_, Some(name)) => push(out, value_of(name)),
            (Some((Function::Sub, argument)), _) => {
                let Some((text, own)) = sub_parts(argument) else { return push(out, "*") };
                let own: HashMap<&str, _> =
                    own.iter().map(|(name, value)| (name.as_str(), self.sketch(value))).collect();
                for token in tokens(text) {
                    match token {
                        Token::Text(text) | Token::Unclosed(text) => push(out, text),
                        Token::Escape => push(out, "${"),
                        Token::Hole(name) => push(out, own.get(name).map_or_else(|| value_of(name), String::as_str)),
                    }
                }
            }
            (Some((Function::Join, arguments)), _) => match arguments.items() {
                Some([delimiter, Node::List(items, _)]) if items.iter().all(|item| !may_vanish(item)) => {
                    for (position, item) in items.iter().enumerate() {
                        push(out, if position == 0 { "" } else { delimiter.text().unwrap_or("*") });
                        self.add(item, out);
                    }
                }
                _ => push(out, "*"),
            },
            _ => push(out, node.text().unwrap_or("*")),
        }
    }
}

fn may_vanish(item: &Node) -> bool {
    Function::If.argument_in(item).is_some() || referred_to(item) == Some(NO_VALUE)
}

/// Past the longest text that any check cares about, the rest is left unknown.
fn push(out: &mut String, text: &str) {
    match (2 * MAX_PARAMETER_VALUE_BYTES).checked_sub(out.len()) {
        Some(room) if text.len() <= room => out.push_str(text),
        Some(room) => out.extend([&text[..text.floor_char_boundary(room)], "****"]),
        None => {}
    }
}
