use std::fmt;

/// What sort of thing a value is. It is shown as a message would say it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Noun {
    Null,
    Boolean,
    Number,
    Text,
    List,
    Object,
    Instance,
    NoValue,
    Condition,
}

impl fmt::Display for Noun {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Null => "null",
            Self::Boolean => "a boolean",
            Self::Number => "a number",
            Self::Text => "text",
            Self::List => "a list",
            Self::Object => "an object",
            Self::Instance => "an instance of a module, which is the record of its outputs",
            Self::NoValue => "`AWS::NoValue`",
            Self::Condition => "a condition",
        })
    }
}
