//! The name of a local, from what is in it and where it is used.

use super::recurrence::Recurrence;
use crate::aws::function::{Function, NO_VALUE};
use crate::aws::tokens::{Token, tokens};
use crate::fold::label::pair_name;
use crate::fold::members::reference;
use crate::fold::site::SiteKind;
use crate::fold::text::{Draft, descendants, values};
use crate::fold::words::{compound, pascal_case, plural, shared_words, singular, words};
use crate::tree::limits::fold::MAX_NAME_WORDS;
use crate::tree::node::Node;

/// Best first.
pub(in crate::fold) fn names(all: &[Recurrence], draft: &Draft) -> Vec<String> {
    let value = all[0].written.value();
    let noun = arn_noun(&value).unwrap_or_else(|| noun(all));
    // `!Ref Cluster` would look like a resource.
    let imported =
        imported(&value).map(|name| if words(&name).count() == 1 { format!("Imported{name}") } else { name });
    // `[0, 1, 2]` says more than such a name.
    if matches!(&*noun, "" | "Indexes" | "Numbers" | "Letters") {
        return imported.into_iter().filter(|name| name.starts_with(char::is_alphabetic)).collect();
    }
    let owners = singular(&shared_words(&Vec::from_iter(all.iter().map(|one| one.site.owner.as_str()))));
    let parents = shared_words(&Vec::from_iter(all.iter().map(|one| one.site.label.parent.as_str())));
    let qualified = |word: &str| Some(compound(&pascal_case(word), &noun)).filter(|name| *name != noun);
    if all[0].site.kind == SiteKind::Properties {
        let names = [&*owners, all[0].site.owner]
            .map(|owner| qualified(owner).filter(|name| name.starts_with(char::is_alphabetic)));
        let names = names.into_iter().flatten();
        return names.clone().chain(names.map(|name| format!("Common{name}"))).collect();
    }
    let common = |name: &String| compound("Common", name);
    let subject = subject(&value, draft).as_deref().and_then(qualified);
    let is_optional = Function::If.argument_in(&value).is_some_and(|branches| values(branches).any(is_no_value));
    let mut names = Vec::from_iter(
        [
            (all[0].site.kind == SiteKind::Collection).then(|| noun.clone()),
            imported,
            is_optional.then(|| format!("Optional{noun}")),
            subject.clone(),
            subject.as_ref().map(common),
            qualified(&owners).filter(|_| noun != "Tags"),
            Some(common(&noun)),
            qualified(&owners),
            qualified(&parents),
        ]
        .into_iter()
        .flatten(),
    );
    names.retain(|name| name.starts_with(char::is_alphabetic));
    names.sort_by_key(|name| words(name).count() > MAX_NAME_WORDS.max(words(&noun).count() + 2));
    names
}

fn sub_text(value: &Node) -> Option<&str> {
    Function::Sub.argument_in(value)?.as_str()
}

/// `BucketArn`, which says more than the `Resource` that it stands under.
fn arn_noun(value: &Node) -> Option<String> {
    let text = sub_text(value)?.replace("AWS::", "");
    let mut parts = text.strip_prefix("arn:")?.split(':');
    Some(match (parts.nth(1)?, parts.nth(2)?) {
        ("s3", bucket) => if bucket.contains('/') { "ObjectsArn" } else { "BucketArn" }.into(),
        (service, _) => pascal_case(service) + "Arn",
    })
}

fn is_no_value(node: &Node) -> bool {
    reference(node).is_some_and(|(_, name)| name == NO_VALUE)
}

/// What all the places call the value. Empty if they have no word in common.
fn noun(all: &[Recurrence]) -> String {
    let mut labels = Vec::from_iter(all.iter().map(|one| one.site.label.own.as_str()));
    // A tag only repeats what some property says.
    if labels.iter().any(|label| !label.ends_with("Tag")) {
        labels.retain(|label| !label.ends_with("Tag"));
    }
    let shared = shared_words(&labels);
    // Of `Bucket` and `BucketName`, the second is the true one.
    let is_exact =
        |label: &&str| matches!(label.strip_prefix(&shared), Some("Name" | "Id" | "Arn")) && !shared.is_empty();
    let shared = labels.iter().copied().find(is_exact).map_or(shared.clone(), str::to_owned);
    let noun = shared.strip_suffix("Document").filter(|rest| !rest.is_empty()).unwrap_or(&shared);
    let is_several = all[0].written.value().items().is_some_and(|items| items.len() > 1);
    if is_several && matches!(noun, "Statement" | "Action" | "Resource") { plural(noun) } else { noun.into() }
}

/// `AlertTopicARN`, for an import of `${ParentAlertStack}-TopicARN`.
fn imported(value: &Node) -> Option<String> {
    let name = Function::ImportValue.argument_in(value)?;
    let part = |token| match token {
        Token::Hole(name) if !name.starts_with("AWS::") => {
            words(&pascal_case(name)).filter(|word| !matches!(*word, "Parent" | "Stack" | "Name")).collect()
        }
        Token::Text(text) => pascal_case(text),
        _ => String::new(),
    };
    let parts = tokens(Function::Sub.argument_in(name)?.as_str()?).take(MAX_NAME_WORDS).map(part);
    parts.reduce(|name, next| compound(&name, &next)).map(|name| pascal_case(&name))
}

/// What tells the value from others of its kind: the name of a tag, the service that a policy is about.
fn subject(value: &Node, draft: &Draft) -> Option<String> {
    let only_of = |key: &str, part: fn(&str) -> Option<&str>| {
        let found = descendants(value).filter_map(|node| node.get(key)).flat_map(descendants).filter_map(Node::as_str);
        let parts = found.map(part).collect::<Option<Vec<_>>>()?;
        parts.first().filter(|first| parts.iter().all(|part| part == *first)).map(|part| (*part).to_owned())
    };
    let own_name = pair_name(value).or_else(|| value.get("Sid").or(value.get("PolicyName"))?.as_str());
    let of_statements = || {
        let effect = only_of("Effect", |effect| Some(effect)).filter(|effect| effect != "Allow");
        let service = only_of("Service", |service| service.split('.').next())
            .or_else(|| only_of("Action", |action| action.split(':').next()))?;
        Some(effect.unwrap_or_default() + &pascal_case(&service))
    };
    let of_text = || {
        let literal = |token| if let Token::Text(text) = token { Some(text) } else { None };
        let last = tokens(sub_text(value)?).filter_map(literal).filter(|text| !text.contains(':'));
        Some(last.map(pascal_case).collect()).filter(|name: &String| name.starts_with(char::is_alphabetic))
    };
    let of_function = || {
        let names =
            Vec::from_iter(draft.names_in(value).filter(|name| *name != "AWS" && name.starts_with(char::is_uppercase)));
        let is_tags = values(value).any(|item| pair_name(item).is_some());
        let is_only = !is_tags && sub_text(value).is_none() && names.iter().all(|name| *name == names[0]);
        names.first().filter(|_| is_only).map(|name| name.to_string())
    };
    own_name.map(str::to_owned).or_else(of_statements).or_else(of_text).or_else(of_function)
}
