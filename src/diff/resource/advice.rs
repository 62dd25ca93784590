//! How a resource that is renamed could keep its logical ID.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::ResourceChange;
use crate::aws::function::{FUNCTION_PREFIX, Function};
use crate::diff::renames::OldIds;
use crate::expand::Expansion;
use crate::model::Model;
use crate::stack::budget::ComparisonBudget;
use crate::syntax::{Bindings, DeclarationKind, MAP, Namespace, Section};
use crate::text::write::json::compact;
use crate::tree::limits::diff::MAX_NESTED_CHOICES;
use crate::tree::node::{Node, Text};
use crate::tree::template::Template;

pub(crate) struct Rename {
    pub new_id: Text,
    /// The family or the instance that makes the new resource.
    pub family: Option<Text>,
    /// A `Key` that would give this member its old ID.
    pub key: Option<Text>,
    pub advice: RenameAdvice,
}

pub(crate) enum RenameAdvice {
    /// Give it its old name again.
    OldName,
    /// A line of YAML for the family's `MapOptions`. It keeps every renamed member, and leaves the others as they are.
    MapOption(String),
    /// The same for the instance of a module that `family` names.
    LogicalIds(String),
    /// The line that is given for this resource keeps this one too.
    AsFor(Text),
}

impl Rename {
    /// `expansion` is that of the new side.
    pub(in crate::diff) fn new(old_id: &str, new_id: Text, expansion: &Expansion) -> Self {
        // A family inside a module serves every instance, so it is not the place to mend one.
        let is_in_module = !expansion.instances(Section::Resources, &new_id).is_empty();
        let member = expansion.member(Section::Resources, &new_id).filter(|_| !is_in_module);
        let suffix = member.filter(|member| !member.has_own_id).and_then(|member| old_id.strip_prefix(&*member.family));
        // A key of letters and digits is its own suffix, if it needs no capital.
        let key = suffix
            .filter(|suffix| suffix.starts_with(|first: char| first.is_ascii_uppercase() || first.is_ascii_digit()));
        let family = member.map(|member| member.family.clone());
        Self { family, key: key.map(Text::from), new_id, advice: RenameAdvice::OldName }
    }
}

/// Advises on the renamed members of each family together, those that are switched off included.
/// `source` and `expansion` are the new side's.
pub(in crate::diff) fn give(
    changes: &mut [ResourceChange],
    old_ids: &OldIds,
    source: &Template,
    expansion: &Expansion,
    budget: &ComparisonBudget,
) {
    let mut families: BTreeMap<Text, Vec<(&Text, &mut Rename)>> = BTreeMap::new();
    for change in changes {
        if let Some(rename) = &mut change.rename
            && let (Some(family), RenameAdvice::OldName) = (rename.family.clone(), &rename.advice)
        {
            families.entry(family).or_default().push((&change.id, rename));
        }
    }
    let model = LazyCell::new(|| Model::of(source));
    for (family, mut members) in families {
        let Some((selector, otherwise)) = naming(&family, &model.bindings) else { continue };
        let choices = old_ids.iter().filter_map(|(new_id, old_id)| {
            let member = expansion.member(Section::Resources, new_id).filter(|member| member.family == family);
            let member = member.filter(|_| expansion.instances(Section::Resources, new_id).is_empty())?;
            let selected = Node::string(if member.has_own_id { new_id } else { &member.key });
            Some((call(Function::Equals, [selector.clone(), selected]), Node::string(old_id)))
        });
        let choices: Vec<_> = choices.collect();
        if !budget.spend(old_ids.len() + choices.len() * selector.extent().least_bytes) {
            return;
        }
        let line = format!("LogicalId: {}", flow(&choice(choices, otherwise)));
        let first = members[0].0;
        members.iter_mut().for_each(|(_, rename)| rename.advice = RenameAdvice::AsFor(first.clone()));
        members[0].1.advice = RenameAdvice::MapOption(line);
    }
}

/// Two expressions for a family's options: what tells its members apart, and the logical ID that each has now.
pub(super) fn naming(family: &str, bindings: &Bindings) -> Option<(Node, Node)> {
    let map = bindings.named(Namespace::Values, family)?.node.id();
    let option = |name| bindings.maps.get(&map)?.option(name).cloned();
    let id_from =
        |variable: &str| Node::call(Function::Sub.name(), Node::string(format!("{family}${{{variable}::Id}}")));
    if let Some(id) = option("LogicalId") {
        return Some((id.clone(), id));
    }
    if let Some(key) = option("Key") {
        // Only a variable has an `::Id`. The join leaves behind any key that the value carries from its collection.
        let text = call(Function::Join, [Node::string(""), Node::list([key.clone()])]);
        let ids =
            Node::call(MAP, Node::list([id_from("memberKey"), Node::object([("memberKey", Node::list([text]))])]));
        return Some((key, call(Function::Select, [Node::number("0"), ids])));
    }
    // With neither option a family has one variable.
    let variable = &bindings.declared_by(map).find(|declared| declared.kind == DeclarationKind::Variable)?.name;
    Some((Node::call(Function::Ref.name(), Node::string(format!("{variable}::Key"))), id_from(variable)))
}

/// The value of the first condition that holds.
pub(super) fn choice(choices: Vec<(Node, Node)>, otherwise: Node) -> Node {
    if choices.len() <= MAX_NESTED_CHOICES {
        return choices.into_iter().rfold(otherwise, |rest, (holds, id)| call(Function::If, [holds, id, rest]));
    }
    let lists = choices.into_iter().map(|(holds, id)| call(Function::If, [holds, Node::list([id]), Node::list([])]));
    let ids = Node::call("Fn::Concat", Node::list(lists.chain([Node::list([otherwise])])));
    call(Function::Select, [Node::number("0"), ids])
}

pub(super) fn call<const N: usize>(function: Function, arguments: [Node; N]) -> Node {
    Node::call(function.name(), Node::list(arguments))
}

/// YAML on one line, with a short tag where AWS has one and YAML allows it.
pub(super) fn flow(value: &Node) -> String {
    use Function::{Equals, GetAtt, If, Join, Ref, Select, Sub};
    if let Some((function @ (Equals | GetAtt | If | Join | Ref | Select | Sub), argument)) = Function::called_by(value)
        && argument.as_function().is_none()
    {
        return format!("!{} {}", function.name().trim_start_matches(FUNCTION_PREFIX), flow(argument));
    }
    let field = |(key, field): &(Text, Node)| format!("{}: {}", compact(&Node::string(key)), flow(field));
    match value {
        Node::List(items, _) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Node::Object(fields, _) => format!("{{{}}}", fields.iter().map(field).collect::<Vec<_>>().join(", ")),
        _ => compact(value),
    }
}
