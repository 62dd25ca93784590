//! The names of a family and of its variables.

use super::Grouping;
use crate::aws::function::Function;
use crate::fold::context::SearchContext;
use crate::fold::table::{Dimension, KeyUse, Table};
use crate::fold::words::{
    camel_case, compound, is_number, last_word, pascal_case, plural, shared_words, singular, words,
};
use crate::syntax::Section;
use crate::tree::node::{Node, Text};

/// What keys are, where the words themselves tell.
const KINDS_OF_KEY: [(&str, &[&str]); 7] = [
    ("tier", &["public", "private", "isolated", "protected", "data", "database", "db", "web", "app"]),
    ("direction", &["in", "out", "inbound", "outbound", "ingress", "egress", "up", "down"]),
    ("access", &["read", "write", "readonly", "admin"]),
    ("level", &["high", "low", "critical", "warning"]),
    ("stage", &["dev", "development", "test", "qa", "staging", "prod", "production"]),
    ("protocol", &["http", "https", "tcp", "udp", "ssh", "icmp"]),
    ("method", &["get", "post", "put", "patch", "delete", "head", "options"]),
];

const NUMBER_WORDS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "first", "second", "third"];

/// What the variable is called whose keys these are.
pub(in crate::fold) fn kind_of_keys(keys: &[String]) -> Option<&'static str> {
    let has_all = |known: &[&str]| keys.iter().all(|key| known.iter().any(|word| word.eq_ignore_ascii_case(key)));
    KINDS_OF_KEY.iter().find(|(_, known)| !keys.is_empty() && has_all(known)).map(|(kind, _)| *kind)
}

/// `1`, `2` or `A`, `B`: keys that only count.
pub(in crate::fold) fn are_ordinals(keys: &[String]) -> bool {
    let is_ordinal = |key: &String| is_number(key) || key.len() == 1 || NUMBER_WORDS.contains(&&*key.to_lowercase());
    !keys.is_empty() && keys.iter().all(is_ordinal)
}

/// Names for a variable whose items are bare keys, from how they look and where they go. Best first.
pub(in crate::fold) fn names_of_keys(table: &Table, dimension: usize) -> Vec<String> {
    let keys = &table.dimensions[dimension].keys;
    let labels =
        |wanted| table.places_of(dimension).filter(move |(_, key_use)| *key_use == wanted).map(|(label, _)| label);
    let property = shared_words(&Vec::from_iter(labels(KeyUse::Whole)));
    let property =
        if property.ends_with("Index") { "Index" } else { property.strip_suffix("Tag").unwrap_or(&property) };
    let target = labels(KeyUse::InReference).next().unwrap_or_default();
    let target = ["Id", "Arn", "ARN", "Name"].iter().find_map(|ending| target.strip_suffix(ending)).unwrap_or_default();
    let ordinal = if keys.iter().all(|key| key.len() == 1 && !is_number(key)) { "letter" } else { "number" };
    let names = [property, if are_ordinals(keys) { ordinal } else { target }];
    names.into_iter().filter(|name| !matches!(*name, "" | "Value")).map(camel_case).collect()
}

/// What a condition asks of a parameter, if it is one of the usual questions.
fn question(condition: &Node) -> Option<&'static str> {
    let negated = Function::Not.argument_in(condition).and_then(|operands| operands.items()?.first());
    let operands = Function::Equals.argument_in(negated.unwrap_or(condition))?.items()?;
    match (negated.is_some(), &*operands.iter().find_map(Node::text)?.to_lowercase()) {
        (true, "") => Some("IsSet"),
        (false, "") => Some("IsBlank"),
        (false, "true" | "yes" | "enabled") | (true, "false" | "no" | "disabled") => Some("IsEnabled"),
        _ => None,
    }
}

/// The last part of a resource's type.
pub(in crate::fold) fn type_noun(resource: &Node) -> Option<String> {
    resource.get("Type")?.as_str()?.rsplit("::").next().map(pascal_case)
}

impl Grouping<'_> {
    /// What one member is.
    fn noun(&self) -> String {
        let first = self.members[0].node;
        match self.section {
            Section::Resources => type_noun(first).unwrap_or_else(|| "Resource".into()),
            Section::Conditions => "Condition".into(),
            Section::Outputs => if first.get("Export").is_some() { "Export" } else { "Output" }.into(),
        }
    }

    /// What a variable is called that stands for a member.
    pub(super) fn member_noun(&self) -> String {
        let noun = self.noun();
        camel_case(if words(&noun).count() <= 2 { &noun } else { last_word(&noun) })
    }

    /// What the keys of outputs or conditions are.
    fn target(&self, context: &SearchContext) -> &'static str {
        if self.keys().iter().all(|key| context.is_parameter(key)) { "parameter" } else { "name" }
    }

    /// The type of resource that all the outputs tell about.
    fn topic(&self, context: &SearchContext) -> Option<String> {
        let resources = context.draft.root.get(Section::Resources.name())?;
        let noun = |value| type_noun(resources.get(context.draft.names_in(value).next()?)?);
        let nouns = self.members.iter().map(|member| noun(member.node.get("Value")?)).collect::<Option<Vec<_>>>()?;
        Some(shared_words(&Vec::from_iter(nouns.iter().map(String::as_str))))
    }

    /// Best first. The IDs' prefix needs no `LogicalId`, so it comes first if it says what the members are.
    pub(super) fn names(&self, context: &SearchContext) -> Vec<String> {
        let (mut shared, noun) = (pascal_case(&self.shared), self.noun());
        // With whole IDs as keys, the name need only say what they are.
        if let Some(start) = shared.find(&noun).filter(|_| self.keys()[0] == self.members[0].id.as_str()) {
            shared.truncate(start + noun.len());
        }
        let is_noun = |word: &str| {
            words(&noun)
                .any(|own| own.eq_ignore_ascii_case(&singular(word)) || (word.len() > 3 && own.starts_with(word)))
        };
        let has_like_keys = self
            .table
            .dimensions
            .iter()
            .all(|Dimension { keys, .. }| are_ordinals(keys) || kind_of_keys(keys).is_some());
        let is_telling = !shared.is_empty() && (has_like_keys || words(&shared).any(is_noun));
        let is_plural = is_noun(last_word(&shared)) || self.section == Section::Outputs;
        let topic = if shared.is_empty() { self.topic(context).unwrap_or_default() } else { shared.clone() };
        let described = plural(&compound(&topic, if topic.is_empty() { &noun } else { last_word(&noun) }));
        let in_keys = pascal_case(&shared_words(&Vec::from_iter(self.keys().iter().map(String::as_str))));
        let is_phrase = self.section == Section::Conditions && words(&shared).count() > 1;
        let is_comparison = Function::Equals.argument_in(self.members[0].node).is_some() && has_like_keys;
        let names = [
            (self.has_natural_ids(&self.prefix) && (is_telling || is_phrase)).then(|| self.prefix.clone()),
            is_telling.then(|| if is_plural { plural(&shared) } else { shared.clone() }),
            is_phrase.then(|| shared.clone()),
            (is_phrase && is_comparison).then(|| format!("{shared}Is")),
            (is_phrase || is_telling).then(|| plural(&shared)),
            question(self.members[0].node).map(str::to_owned),
            Some(described.clone()),
            Some(plural(&compound(&shared, &noun))),
            Some(compound(&in_keys, &described)),
        ];
        let is_vague =
            |name: &str| matches!(name, "Outputs" | "Resources" | "Conditions" | "HasConditions" | "IsConditions");
        names.into_iter().flatten().filter(|name| name.starts_with(char::is_alphabetic) && !is_vague(name)).collect()
    }

    /// For when other families have taken all of `names`: a setting that only these members have tells them apart.
    pub(super) fn distinct_name(&self, context: &SearchContext) -> Option<String> {
        let first = self.members[0].node;
        let resources = context.draft.section(Section::Resources.name());
        let is_distinct = |key: &Text, value: &Node| {
            let has = |entry: &Node| entry.get("Properties").and_then(|own| own.get(key)) == Some(value);
            self.members.iter().all(|member| has(member.node))
                && resources.iter().filter(|(_, entry)| has(entry)).count() == self.members.len()
        };
        let is_word = |text: &&str| text.chars().all(char::is_alphabetic) && text.parse::<bool>().is_err();
        let setting = first
            .get("Properties")?
            .fields()?
            .iter()
            .find_map(|(key, value)| value.as_str().filter(is_word).filter(|_| is_distinct(key, value)));
        let described = plural(&compound(&pascal_case(&self.shared), last_word(&self.noun())));
        Some(pascal_case(&compound(&pascal_case(setting.unwrap_or("Other")), &described)))
    }

    /// Whether this dimension counts availability zones.
    fn counts_zones(&self, dimension: usize) -> bool {
        let mentions_zone = |text: &str| text.contains("AvailabilityZone") || words(text).any(|word| word == "AZ");
        let condition = self.members[0].node.get("Condition").and_then(Node::as_str).unwrap_or_default();
        let mut places =
            self.table.places_of(dimension).map(|(label, _)| if label == "Condition" { condition } else { label });
        are_ordinals(&self.table.dimensions[dimension].keys)
            && (mentions_zone(&self.shared) || places.any(mentions_zone))
    }

    pub(super) fn variables(&self, context: &SearchContext) -> Option<Vec<String>> {
        let item = self.member_noun();
        let zone = (0..self.table.dimensions.len()).find(|dimension| self.counts_zones(*dimension));
        let mut variables = Vec::<String>::new();
        for (index, Dimension { keys, .. }) in self.table.dimensions.iter().enumerate() {
            let is_bare = !self.table.has_columns(index);
            let kind = if zone == Some(index) { Some("zone") } else { kind_of_keys(keys) };
            // In `Node1CpuAlarm`, what is counted is nodes.
            let counted = (index == 0 && self.table.dimensions.len() > 1 && are_ordinals(keys))
                .then(|| camel_case(last_word(&self.prefix)));
            let mut choices = (kind.map(str::to_owned).into_iter().chain(counted))
                .chain(if is_bare { names_of_keys(&self.table, index) } else { Vec::new() })
                .chain((is_bare && self.section != Section::Resources).then(|| self.target(context).into()))
                .chain([item.clone(), format!("{item}Kind")]);
            let is_free = |name: &String| {
                name.starts_with(char::is_alphabetic)
                    && context.is_free_variable(name, self.members[self.table.model].node)
                    && !variables.contains(name)
            };
            variables.push(choices.find(is_free)?);
        }
        Some(variables)
    }
}
