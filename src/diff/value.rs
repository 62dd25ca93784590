//! How a report shows a value.

use crate::aws::function::{FUNCTION_PREFIX, Function, NO_VALUE};
use crate::stack::evaluator::concatenate;
use crate::stack::term::Term;
use crate::text::write::json::compact;
use crate::tree::node::Node;

/// Follows the name of a parameter, mapping or condition that stands for something else on the new side.
const CHANGED: &str = " (changed)";
/// Follows the name of a parameter if the other side has a resource of that name.
const PARAMETER: &str = " (parameter)";

/// The value as a template would have it, with scalars as text and `Fn::Sub` as `Fn::Join`.
pub(crate) fn node(term: &Term) -> Node {
    let list = |terms: &[Term]| Node::list(terms.iter().map(node));
    let call = |function: &Function, argument| Node::call(function.name(), argument);
    let marked = |name: &str, mark: &str| Node::string(format!("{name}{mark}"));
    match term {
        Term::Null => Node::NULL,
        Term::Text(text) => Node::string(text),
        Term::Number(digits) => Node::number(digits),
        Term::Bool(truth) => Node::boolean(*truth),
        Term::List(items) => list(items),
        Term::Record(fields) => Node::object(fields.iter().map(|(key, field)| (key, node(field)))),
        Term::NoValue => call(&Function::Ref, Node::string(NO_VALUE)),
        Term::Parameter(parameter) => {
            let mark = match (parameter.is_changed, parameter.has_namesake) {
                (true, _) => CHANGED,
                (_, true) => PARAMETER,
                _ => "",
            };
            call(&Function::Ref, marked(&parameter.name, mark))
        }
        Term::Reference(reference) => match &reference.attribute {
            Some(attribute) => call(&Function::GetAtt, Node::list([Node::string(&reference.name), node(attribute)])),
            None => call(&Function::Ref, Node::string(&reference.name)),
        },
        Term::Condition(condition) => marked(&condition.name, if condition.is_changed { CHANGED } else { "" }),
        Term::Concat(parts) => call(&Function::Join, Node::list([Node::string(""), list(parts)])),
        Term::If(choice) => call(&Function::If, list(&**choice)),
        Term::Lookup(lookup) => {
            let mut arguments = lookup.arguments.items().unwrap_or_default().to_vec();
            if let Some(mapping) = arguments.first_mut().filter(|_| lookup.is_changed) {
                *mapping = concatenate([&*mapping, &Term::text(CHANGED)]);
            }
            call(&Function::FindInMap, list(&arguments))
        }
        Term::Call(applied) => call(&applied.0, node(&applied.1)),
    }
}

/// Like [`inline`], but text has no quotes.
pub(crate) fn bare(term: &Term) -> String {
    let value = node(term);
    value.as_str().map_or_else(|| flow(&value), String::from)
}

/// A name as a user would type it: `${AWS::StackName}-arns` for what a `Fn::Sub` makes.
pub(crate) fn plain_name(term: &Term) -> String {
    as_sub(&node(term)).unwrap_or_else(|| bare(term))
}

/// A value on one line, much as flow YAML has it.
pub(crate) fn inline(term: &Term) -> String {
    flow(&node(term))
}

fn flow(value: &Node) -> String {
    if let Some(text) = as_sub(value) {
        return format!("!Sub {}", compact(&Node::string(text)));
    }
    if let Some((name, argument)) = value.as_function() {
        let argument = dotted(value).unwrap_or_else(|| flow(argument));
        return format!("!{} {argument}", name.trim_start_matches(FUNCTION_PREFIX));
    }
    match value {
        Node::List(items, _) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Node::Object(fields, _) => {
            let fields: Vec<_> = fields.iter().map(|(key, field)| format!("{key}: {}", flow(field))).collect();
            format!("{{{}}}", fields.join(", "))
        }
        _ => compact(value),
    }
}

/// The text of the `Fn::Sub` that says the same as a join of texts and names.
fn as_sub(value: &Node) -> Option<String> {
    let (Function::Join, argument) = Function::called_by(value)? else { return None };
    let [delimiter, parts] = argument.items()? else { return None };
    let in_sub = |part: &Node| match part.as_str() {
        Some(text) => Some(text.replace("${", "${!")),
        None => dotted(part).filter(|name| name != NO_VALUE).map(|name| format!("${{{name}}}")),
    };
    parts.items().filter(|_| delimiter.as_str() == Some(""))?.iter().map(in_sub).collect()
}

fn dotted(reference: &Node) -> Option<String> {
    match Function::called_by(reference)? {
        (Function::Ref, name) => name.as_str().map(String::from),
        (Function::GetAtt, parts) => {
            Some(parts.items()?.iter().map(Node::as_str).collect::<Option<Vec<_>>>()?.join("."))
        }
        _ => None,
    }
}
