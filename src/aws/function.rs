//! CloudFormation's functions. Each is one row of the table here, which is the only place that spells its name.

use std::ops::RangeInclusive;

use crate::tree::node::{Node, Text};

/// Starts the name of every function but `Ref` and `Condition`.
pub(crate) const FUNCTION_PREFIX: &str = "Fn::";
/// Starts the key of a loop of `AWS::LanguageExtensions`. The loop's name follows.
pub(crate) const LOOP_PREFIX: &str = "Fn::ForEach::";

/// The pseudo parameter that leaves out a key or an item.
pub(crate) const NO_VALUE: &str = "AWS::NoValue";

#[cfg(feature = "cli")]
pub(crate) const PSEUDO_PARAMETERS: [&str; 8] = [
    "AWS::AccountId",
    "AWS::NotificationARNs",
    NO_VALUE,
    "AWS::Partition",
    "AWS::Region",
    "AWS::StackId",
    "AWS::StackName",
    "AWS::URLSuffix",
];
/// The one key of the fourth argument of `Fn::FindInMap`.
pub(crate) const DEFAULT_VALUE: &str = "DefaultValue";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Yields {
    Text,
    List,
    Condition,
    /// It depends on the arguments.
    Anything,
}

/// For a function whose arguments are written as a list: how many it takes, and how a message shows them.
pub(crate) type ArgumentList = (RangeInclusive<usize>, &'static str);

struct Facts {
    name: &'static str,
    yields: Yields,
    argument_list: Option<ArgumentList>,
    /// The positions of the arguments that must be text.
    text_at: &'static [usize],
    /// AWS takes its short tag, such as `!Join`, everywhere.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the CLI has YAML"))]
    has_tag: bool,
}

macro_rules! table {
    ($($variant:ident: $name:literal, $yields:ident, $list:expr, $text_at:expr, $has_tag:literal;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Function {
            $($variant,)*
            /// A `Fn::Split` that the macro added, of text that is known only at deployment.
            Unpack,
            /// A function that is only passed on, with its one argument.
            Other(Text),
            /// The argument list of such a function, which is never spliced.
            Arguments,
        }

        impl Function {
            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            fn facts(&self) -> &'static Facts {
                match self {
                    $(Self::$variant => {
                        &Facts { name: $name, yields: Yields::$yields, argument_list: $list, text_at: &$text_at, has_tag: $has_tag }
                    })*
                    Self::Unpack => Self::Split.facts(),
                    Self::Other(_) | Self::Arguments => {
                        &Facts { name: "arguments", yields: Yields::Anything, argument_list: None, text_at: &[], has_tag: false }
                    }
                }
            }
        }
    };
}

// The name, what it yields, its list of arguments, which arguments are text, and whether it has a short tag.
table! {
    And: "Fn::And", Condition, Some((1..=usize::MAX, "[condition, condition, …]")), [], true;
    Base64: "Fn::Base64", Text, None, [0], true;
    Cidr: "Fn::Cidr", List, Some((2..=3, "[block, count, bits]")), [0, 1, 2], true;
    Condition: "Condition", Condition, None, [], true;
    Contains: "Fn::Contains", Condition, Some((2..=2, "[list, value]")), [1], false;
    Equals: "Fn::Equals", Condition, Some((2..=2, "[value, value]")), [], true;
    FindInMap: "Fn::FindInMap", Anything, Some((3..=4, "[mapping, key, key], or with {DefaultValue: value} as a fourth")), [0, 1, 2, 3], true;
    GetAtt: "Fn::GetAtt", Anything, None, [], true;
    GetAZs: "Fn::GetAZs", List, None, [0], true;
    GetStackOutput: "Fn::GetStackOutput", Text, None, [], false;
    If: "Fn::If", Anything, Some((3..=3, "[condition, value, value]")), [], true;
    ImportValue: "Fn::ImportValue", Text, None, [0], true;
    Join: "Fn::Join", Text, Some((2..=2, "[delimiter, list]")), [0], true;
    Length: "Fn::Length", Text, None, [], false;
    Not: "Fn::Not", Condition, Some((1..=1, "[condition]")), [], true;
    Or: "Fn::Or", Condition, Some((1..=usize::MAX, "[condition, condition, …]")), [], true;
    Ref: "Ref", Anything, None, [], true;
    Select: "Fn::Select", Anything, Some((2..=2, "[index, list]")), [0], true;
    Split: "Fn::Split", List, Some((2..=2, "[delimiter, text]")), [0, 1], true;
    Sub: "Fn::Sub", Text, Some((2..=2, "text, or [text, {name: value}]")), [], true;
    ToJsonString: "Fn::ToJsonString", Text, None, [], false;
    Transform: "Fn::Transform", Anything, None, [], false;
}

impl Function {
    /// The function of the table that `node` calls, and its argument. `{Condition: …}` counts, wherever it stands.
    pub(crate) fn called_by(node: &Node) -> Option<(Self, &Node)> {
        node.as_call().and_then(|(name, argument)| Some((Self::named(name)?, argument)))
    }

    /// The value of this function's key in `node`, which may have other keys.
    pub(crate) fn argument_in<'n>(&self, node: &'n Node) -> Option<&'n Node> {
        node.get(self.name())
    }

    pub(crate) fn name(&self) -> &str {
        if let Self::Other(name) = self { name } else { self.facts().name }
    }

    pub(crate) fn argument_list(&self) -> Option<ArgumentList> {
        self.facts().argument_list.clone()
    }

    /// How a message shows its arguments.
    pub(crate) fn usage(&self) -> &'static str {
        self.argument_list().map_or("one value", |(_, usage)| usage)
    }

    pub(crate) fn takes_text_at(&self, position: usize) -> bool {
        match self {
            Self::Other(name) => name == Self::Base64.name(),
            _ => self.facts().text_at.contains(&position),
        }
    }

    pub(crate) fn is_condition(&self) -> bool {
        self.facts().yields == Yields::Condition
    }

    pub(crate) fn yields_list(&self) -> bool {
        self.facts().yields == Yields::List
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_short_tag(&self) -> bool {
        self.facts().has_tag
    }

    /// The call, as a template has it.
    pub(crate) fn node(&self, arguments: impl AsRef<[Node]> + IntoIterator<Item = Node>) -> Node {
        match arguments.as_ref() {
            _ if *self == Self::Arguments => Node::list(arguments),
            [only] if self.argument_list().is_none() || *self == Self::Sub => Node::call(self.name(), only.clone()),
            _ => Node::call(self.name(), Node::list(arguments)),
        }
    }
}

/// The function that `key` stands for, if it adds keys to the object around it.
pub(crate) fn opener(key: &str) -> Option<&'static str> {
    let transform = Function::Transform.facts().name;
    if key == transform {
        Some(transform)
    } else {
        key.starts_with(LOOP_PREFIX).then(|| LOOP_PREFIX.trim_end_matches(':'))
    }
}
