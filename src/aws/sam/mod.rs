//! What SAM makes of the properties of its types. `tools/schema` writes `properties.txt`.

pub(crate) mod generated;
pub(crate) mod globals;

use std::sync::LazyLock;

use foldhash::HashMap;

use super::table::{ANY, blocks};

pub(crate) const PREFIX: &str = "AWS::Serverless::";
pub(crate) const API: &str = "AWS::Serverless::Api";
pub(crate) const HTTP_API: &str = "AWS::Serverless::HttpApi";
pub(crate) const STATE_MACHINE: &str = "AWS::Serverless::StateMachine";
pub(crate) const PLAIN_FUNCTION: &str = "AWS::Lambda::Function";
pub(crate) const PLAIN_LAYER: &str = "AWS::Lambda::LayerVersion";
/// SAM's translator drops the `Condition` of this type, so it is deployed whatever that says.
pub(crate) const WEB_SOCKET_API: &str = "AWS::Serverless::WebSocketApi";
pub(crate) const CONNECTOR: &str = "AWS::Serverless::Connector";
pub(crate) const FUNCTION: &str = "AWS::Serverless::Function";
/// Its logical ID ends in a hash of how it is written, so any edit makes another resource of it.
pub(crate) const LAYER: &str = "AWS::Serverless::LayerVersion";

pub(crate) struct SamType {
    /// The type of the resource that takes its logical ID, if one does.
    pub plain_type: Option<&'static str>,
    pub properties: SamPlace,
}

/// A place within `Properties`. One that has no rule follows that of the nearest place around it.
#[derive(Default)]
pub(crate) struct SamPlace {
    pub rule: Option<SamRule>,
    /// Its fields are events, which go by their `Type`.
    holds_events: bool,
    children: HashMap<&'static str, SamPlace>,
}

pub(crate) struct SamRule {
    pub writing: SamReading,
    pub effect: SamEffect,
    /// The rule holds only for a value that lacks this key.
    pub without: Option<&'static str>,
}

/// How much of the way that a value is written matters to SAM, in rising order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SamReading {
    Passed,
    /// Only whether it is a `Fn::If` or `AWS::NoValue`.
    Branches,
    Read,
    /// SAM also alters resources that other entries own or share, even where this one is switched off.
    Shared,
}

pub(crate) enum SamEffect {
    /// That of the property at this path of a plain type.
    As(&'static str, &'static str),
    InPlace,
    /// It decides which resources SAM generates. Their types, where those are listed.
    Decides(DecisiveEdit, Vec<&'static str>),
}

/// The edits that may remove or replace what SAM generates.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DecisiveEdit {
    Always,
    UnlessAdded,
    /// SAM generates the resource for want of the property, as it does a role.
    IfAdded,
}

pub(crate) fn serverless_type(resource_type: &str) -> Option<&'static SamType> {
    static TYPES: LazyLock<HashMap<&str, SamType>> = LazyLock::new(|| {
        let types = blocks(include_str!("properties.txt")).into_iter().map(|(heading, lines)| {
            let (name, plain_type) =
                heading.split_once(' ').map_or((heading, None), |(name, plain)| (name, Some(plain)));
            let mut properties = SamPlace::default();
            lines.into_iter().for_each(|line| properties.add(line));
            (name, SamType { plain_type, properties })
        });
        types.collect()
    });
    TYPES.get(resource_type)
}

/// The type that CloudFormation sees under the resource's logical ID.
pub(crate) fn plain_type(resource_type: &str) -> &str {
    serverless_type(resource_type).and_then(|serverless| serverless.plain_type).unwrap_or(resource_type)
}

impl SamType {
    /// The property that SAM passes on as this one of the plain type.
    pub(crate) fn property_for(&self, plain_property: &str) -> Option<&'static str> {
        let names = self.properties.children.iter().filter_map(|(name, place)| match place.rule.as_ref()?.effect {
            SamEffect::As(plain, path) if Some(plain) == self.plain_type && path == plain_property => Some(*name),
            _ => None,
        });
        names.max()
    }
}

impl SamPlace {
    /// `key` is nothing for an item of a list, and `own_type` is the `Type` field of the value there.
    pub(crate) fn child(&self, key: Option<&str>, own_type: Option<&str>) -> Option<&Self> {
        let name = if self.holds_events { own_type } else { key };
        name.and_then(|name| self.children.get(name)).or_else(|| self.children.get(ANY))
    }

    pub(crate) fn has_children(&self) -> bool {
        !self.children.is_empty()
    }

    fn add(&mut self, line: &'static str) {
        let (line, without) = line.split_once(" without ").map_or((line, None), |(line, key)| (line, Some(key)));
        let words: Vec<_> = line.split(' ').collect();
        let decides = |edit| SamEffect::Decides(edit, words[3..].iter().flat_map(|list| list.split(',')).collect());
        let effect = match words[2..] {
            ["as", plain_type, path] => SamEffect::As(plain_type, path),
            ["in-place"] => SamEffect::InPlace,
            ["always", ..] => decides(DecisiveEdit::Always),
            ["unless-added", ..] => decides(DecisiveEdit::UnlessAdded),
            ["if-added", ..] => decides(DecisiveEdit::IfAdded),
            _ => unreachable!("the table is built in, and `{line}` has no effect"),
        };
        let writing = match words[1] {
            "passed" => SamReading::Passed,
            "branches" => SamReading::Branches,
            "read" => SamReading::Read,
            "shared" => SamReading::Shared,
            other => unreachable!("the table is built in, and `{other}` is no way of reading"),
        };
        let place = words[0].split('/').fold(self, |place, name| place.children.entry(name).or_default());
        place.holds_events = words[0] == "Events";
        place.rule = Some(SamRule { writing, effect, without });
    }
}
