//! Values given as `NAME=VALUE` arguments.

use foldhash::HashSet;

use crate::aws::parameter::Declared;
use crate::project::messages::Messages;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::cli::MAX_SENT_MESSAGES;
use crate::tree::node::Text;
use crate::tree::wording::{Shown, choices};

/// In the order in which they were given.
pub(crate) type Assignments = indexmap::IndexMap<Text, Text>;

/// Reads the arguments of `flag`. A malformed one is not repeated, since it may be a secret.
pub(crate) fn assignments(flag: &str, arguments: &[String]) -> Result<Assignments, Messages> {
    let mut assignments = Assignments::new();
    for argument in arguments {
        let Some((name, value)) = split(argument) else {
            return Err(Messages::wrong_argument(
                format!("`{flag}` takes NAME=VALUE"),
                format!("write, for example, `{flag} Stage=prod`"),
            ));
        };
        if assignments.insert(name.into(), value.into()).is_some_and(|earlier| earlier != value) {
            let name = Shown(name);
            let remedy = format!("a list is one argument: `{flag} {name}=a,b`");
            return Err(Messages::wrong_argument(format!("`{flag}` gives `{name}` two values"), remedy));
        }
    }
    Ok(assignments)
}

/// An error for each name that `flag` gives a value to, and that is not `declared`.
pub(crate) fn undeclared(flag: &str, assignments: &Assignments, declared: &HashSet<Text>) -> Messages {
    let names = assignments.keys().filter(|name| !declared.contains(*name)).take(MAX_SENT_MESSAGES);
    Messages::general(names.map(|name| {
        let cause = format!("`{flag}` names `{}`, which is not a declared parameter", Shown(name));
        let remedy = choices(name, "parameters", declared.iter().map(Text::as_str));
        Diagnostic::new(Code::UNDECLARED_IN_FLAG, cause).help(remedy)
    }))
}

/// The warning for the `value` of a `Name=value` that the AWS CLI takes whole, as we do, and SAM does not.
pub(crate) fn read_otherwise_by_sam(label: &str, value: &str) -> Option<Diagnostic> {
    let is_quoted =
        ['"', '\''].into_iter().any(|quote| value.strip_prefix(quote).is_some_and(|rest| rest.ends_with(quote)));
    let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let (cause, remedy) = if value.split(' ').skip(1).filter_map(split).any(|(name, _)| is_name(name)) && !is_quoted {
        ("goes on past a space, where SAM would start another parameter", "give each parameter by itself")
    } else if is_quoted {
        ("keeps its quotes, which SAM would take off", "remove the quotes")
    } else {
        return None;
    };
    let remedy = format!("{remedy}; if the value is meant as it is, write it as `Name: value` in a parameter file");
    Some(Diagnostic::new(Code::READ_OTHERWISE_BY_SAM, format!("the value of {label} {cause}")).help(remedy))
}

/// The error for a list's value in quotes of its own, as a samconfig has it. Anywhere else, they would become part of
/// its first and last item.
pub(crate) fn in_own_quotes(declared: &Declared, value: &str) -> Option<Diagnostic> {
    let encloses = |quote| value.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote));
    ['"', '\''].into_iter().find_map(encloses).filter(|_| declared.is_list && !declared.is_ssm)?;
    let cause = format!("the value of the list `{}` is in quotes of its own", Shown(declared.name));
    let remedy = "remove them, as only SAM would; if the items do have quotes, write a list in a parameter file";
    Some(Diagnostic::new(Code::AMBIGUOUS_PARAMETER, cause).help(remedy))
}

/// The two parts of `Name=value`.
pub(super) fn split(text: &str) -> Option<(&str, &str)> {
    text.split_once('=').filter(|(name, _)| !name.is_empty())
}
