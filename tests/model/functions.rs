//! CloudFormation's own functions.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::{Outcome, REGION, Stack, entries, literal, require, text};

const NO_VALUE: &str = "AWS::NoValue";
const FUNCTIONS: &str = "Ref Fn::GetAtt Fn::If Fn::Sub Fn::Join Fn::Split Fn::Select Fn::FindInMap Fn::ImportValue \
                         Fn::GetStackOutput Fn::GetAZs Fn::Cidr Fn::Base64 Fn::Equals Fn::Not Fn::And Fn::Or";

impl Stack<'_> {
    /// Checks every name in `node`, in branches that are not taken too, and gives those that are resources.
    pub(super) fn resources_named(&self, node: &Value) -> Outcome<BTreeSet<String>> {
        require!(!node.is_null(), "null is not allowed");
        let mut names = Vec::new();
        match call(node) {
            Some(("Ref", name)) => names.push(literal(name)?),
            Some(("Fn::GetAtt", argument)) => names.push(attribute_parts(argument)?.0),
            Some(("Fn::If", argument)) => drop(self.holds(literal(&arguments::<3>(argument)?[0])?)?),
            Some(("Fn::Sub", argument)) => {
                let (source, own) = sub_parts(argument)?;
                for piece in pieces(source)? {
                    match piece {
                        Piece::Name(name) if own.get(name).is_none() => names.extend(name.split('.').next()),
                        _ => {}
                    }
                }
            }
            Some((name, _)) => require!(FUNCTIONS.split_whitespace().any(|known| known == name), "{name} is unknown"),
            None => {}
        }
        let mut found = BTreeSet::new();
        for name in names.into_iter().filter(|name| *name != NO_VALUE && !self.parameters.contains_key(*name)) {
            require!(self.template["Resources"].get(name).is_some(), "nothing is called {name}");
            found.insert(name.to_owned());
        }
        for child in entries(node).map(|(_, child)| child).chain(node.as_array().into_iter().flatten()) {
            found.extend(self.resources_named(child)?);
        }
        Ok(found)
    }

    pub(super) fn truth(&self, node: &Value) -> Outcome<bool> {
        if let (Some(name), 1) = (node.get("Condition"), entries(node).count()) {
            return self.holds(literal(name)?);
        }
        match call(node) {
            Some(("Fn::Equals", argument)) => {
                let [left, right] = arguments(argument)?;
                Ok(self.text(left)? == self.text(right)?)
            }
            Some(("Fn::Not", argument)) => Ok(!self.truth(&arguments::<1>(argument)?[0])?),
            Some((name @ ("Fn::And" | "Fn::Or"), Value::Array(operands))) if (2..=10).contains(&operands.len()) => {
                let truths: Vec<_> = operands.iter().map(|operand| self.truth(operand)).collect::<Outcome<_>>()?;
                Ok(if name == "Fn::And" { !truths.contains(&false) } else { truths.contains(&true) })
            }
            _ => Err(format!("{node} is not a condition")),
        }
    }

    pub(super) fn present(&self, node: &Value) -> Outcome<Value> {
        self.value(node)?.ok_or_else(|| format!("{node} is {NO_VALUE} where a value is needed"))
    }

    /// `None` is `AWS::NoValue`.
    fn value(&self, node: &Value) -> Outcome<Option<Value>> {
        match (call(node), node) {
            (Some(("Ref", name)), _) if name == NO_VALUE => Ok(None),
            (Some(("Fn::If", argument)), _) => {
                let [name, then, otherwise] = arguments(argument)?;
                self.value(if self.holds(literal(name)?)? { then } else { otherwise })
            }
            (Some((name, argument)), _) => self.function(name, argument).map(Some),
            (None, Value::Array(items)) => {
                items.iter().filter_map(|item| self.value(item).transpose()).collect::<Outcome<_>>().map(Some)
            }
            (None, Value::Object(fields)) => {
                let mut kept = Map::new();
                for (key, field) in fields {
                    kept.extend(self.value(field)?.map(|value| (key.clone(), value)));
                }
                Ok(Some(kept.into()))
            }
            (None, scalar) => Ok(Some(scalar.clone())),
        }
    }

    fn function(&self, name: &str, argument: &Value) -> Outcome<Value> {
        Ok(match name {
            "Ref" => self.reference(literal(argument)?)?,
            "Fn::GetAtt" => {
                let (id, attribute) = attribute_parts(argument)?;
                self.attribute(id, &self.text(&attribute)?)?
            }
            "Fn::Sub" => self.sub(argument)?.into(),
            "Fn::Join" => {
                let [delimiter, list] = arguments(argument)?;
                self.texts(list)?.join(literal(delimiter)?).into()
            }
            "Fn::Split" => {
                let [delimiter, source] = arguments(argument)?;
                require!(delimiter != "", "Fn::Split has an empty delimiter");
                self.text(source)?.split(literal(delimiter)?).collect()
            }
            "Fn::Select" => {
                let [index, list] = arguments(argument)?;
                let (index, items) = (self.count(index)?, self.items(list)?);
                items.get(index).cloned().ok_or_else(|| format!("Fn::Select of item {index} of {items:?}"))?
            }
            "Fn::FindInMap" => {
                let mut found = &self.template["Mappings"];
                for key in arguments::<3>(argument)? {
                    found = found.get(self.text(key)?).ok_or_else(|| format!("Fn::FindInMap does not find {key}"))?;
                }
                found.clone()
            }
            "Fn::ImportValue" => self.import(&self.text(argument)?)?,
            "Fn::GetStackOutput" => {
                self.import(&format!("{}.{}", self.text(&argument["StackName"])?, self.text(&argument["OutputName"])?))?
            }
            "Fn::GetAZs" => {
                self.text(argument).map(|_| json!(["a", "b", "c"].map(|zone| format!("{REGION}{zone}"))))?
            }
            "Fn::Cidr" => {
                (0..self.count(&arguments::<3>(argument)?[1])?).map(|index| format!("<cidr {index}>")).collect()
            }
            "Fn::Base64" => format!("<base64 {}>", self.text(argument)?).into(),
            _ => return Err(format!("{name} does not give a value")),
        })
    }

    fn sub(&self, argument: &Value) -> Outcome<String> {
        let (source, own) = sub_parts(argument)?;
        entries(own).try_for_each(|(_, variable)| self.text(variable).map(drop))?;
        let fill = |piece| match piece {
            Piece::Text(text) => Ok(String::from(text)),
            Piece::Name(name) => match (own.get(name), name.split_once('.')) {
                (Some(variable), _) => self.text(variable),
                (None, Some((id, attribute))) => text(&self.attribute(id, attribute)?),
                (None, None) => text(&self.reference(name)?),
            },
        };
        pieces(source)?.into_iter().map(fill).collect()
    }

    fn reference(&self, name: &str) -> Outcome<Value> {
        match self.parameters.get(name) {
            Some(value) => Ok(value.clone()),
            None => self.require_created(name).map(|()| format!("<{name}>").into()),
        }
    }

    fn attribute(&self, id: &str, attribute: &str) -> Outcome<Value> {
        self.require_created(id)?;
        let name = format!("{id}.{attribute}");
        Ok(self.world.attributes.get(&name).cloned().unwrap_or_else(|| format!("<{name}>").into()))
    }

    fn import(&self, name: &str) -> Outcome<Value> {
        self.world.exports.get(name).map(|value| json!(value)).ok_or_else(|| format!("there is no export {name}"))
    }

    fn text(&self, node: &Value) -> Outcome<String> {
        text(&self.present(node)?)
    }

    fn count(&self, node: &Value) -> Outcome<usize> {
        self.text(node)?.parse().map_err(|_| format!("{node} is not a count"))
    }

    fn items(&self, node: &Value) -> Outcome<Vec<Value>> {
        match self.present(node)? {
            Value::Array(items) => Ok(items),
            other => Err(format!("a list is needed, not {other}")),
        }
    }

    fn texts(&self, node: &Value) -> Outcome<Vec<String>> {
        self.items(node)?.iter().map(text).collect()
    }
}

fn call(node: &Value) -> Option<(&str, &Value)> {
    let (name, argument) = node.as_object().filter(|object| object.len() == 1)?.iter().next()?;
    (name == "Ref" || name.starts_with("Fn::")).then_some((name, argument))
}

fn arguments<const COUNT: usize>(argument: &Value) -> Outcome<&[Value; COUNT]> {
    let list = argument.as_array().and_then(|list| list.as_slice().try_into().ok());
    list.ok_or_else(|| format!("{COUNT} arguments are needed, not {argument}"))
}

fn attribute_parts(argument: &Value) -> Outcome<(&str, Value)> {
    if let Some((id, attribute)) = argument.as_str().and_then(|name| name.split_once('.')) {
        return Ok((id, json!(attribute)));
    }
    let [id, attribute] = arguments(argument)?;
    Ok((literal(id)?, attribute.clone()))
}

fn sub_parts(argument: &Value) -> Outcome<(&str, &Value)> {
    if let Value::String(source) = argument {
        return Ok((source, &Value::Null));
    }
    let [source, own] = arguments(argument)?;
    require!(entries(own).next().is_some(), "Fn::Sub has an empty map of variables");
    Ok((literal(source)?, own))
}

enum Piece<'a> {
    Text(&'a str),
    Name(&'a str),
}

fn pieces(source: &str) -> Outcome<Vec<Piece<'_>>> {
    let (mut pieces, mut rest) = (Vec::new(), source);
    while let Some((before, opened)) = rest.split_once("${") {
        let (name, after) = opened.split_once('}').ok_or_else(|| format!("`${{` is not closed in {source:?}"))?;
        pieces.push(Piece::Text(before));
        if let Some(escaped) = opened.strip_prefix('!') {
            pieces.push(Piece::Text("${"));
            rest = escaped;
        } else {
            pieces.push(Piece::Name(name));
            rest = after;
        }
    }
    pieces.push(Piece::Text(rest));
    Ok(pieces)
}
