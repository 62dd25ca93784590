//! The values that were found in a parameter file, whatever its shape.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::document::ParameterDocument;
use crate::project::deployment::declared_names;
use crate::project::input::InputFile;
use crate::project::messages::Messages;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::{NodeId, Text};
use crate::tree::wording::{Shown, closest};

#[derive(Clone)]
pub(crate) struct ParameterFile {
    pub(super) document: Rc<ParameterDocument>,
    pub values: Vec<GivenValue>,
    /// The entries with `UsePreviousValue`, whose `value` is empty.
    pub keeps_previous: Vec<GivenValue>,
    pub(super) warnings: Vec<(NodeId, Diagnostic)>,
    pub is_from_samconfig: bool,
    /// It is from a commit, and can no longer be corrected.
    pub is_deployed: bool,
    /// The region that a samconfig deploys to.
    pub region: Option<Text>,
}

#[derive(Clone)]
pub(crate) struct GivenValue {
    pub name: Text,
    /// As CloudFormation takes it, so a list is comma-separated.
    pub value: Text,
    /// What CloudFormation read from SSM, where `value` is the name of an SSM parameter.
    pub resolved: Option<Text>,
    /// It was written as a list, in a file whose readers would not all join one.
    pub is_list: bool,
    /// It is the `****` that AWS shows for a NoEcho value.
    pub is_masked: bool,
    /// It has no quotes, in a text of several pairs where a space ends it.
    pub(super) is_bare: bool,
    /// The field or list item that names the parameter.
    pub(super) entry: NodeId,
    /// Where the value is.
    pub node: NodeId,
}

impl GivenValue {
    pub(super) fn new(name: &str, value: &str, entry: NodeId) -> Self {
        let (name, value) = (name.into(), value.into());
        Self { name, value, resolved: None, is_list: false, is_masked: false, is_bare: false, entry, node: entry }
    }
}

impl ParameterFile {
    pub(super) fn empty(document: Rc<ParameterDocument>) -> Self {
        let (values, keeps_previous, warnings) = Default::default();
        Self { document, values, keeps_previous, warnings, is_from_samconfig: false, is_deployed: false, region: None }
    }

    pub fn messages(&self, found: impl IntoIterator<Item = (NodeId, Diagnostic)>) -> Messages {
        self.document.messages(found)
    }

    /// There is none for a name and value that `is_refused` anyway.
    pub fn warnings(&self, is_refused: impl Fn(&str, &str) -> bool) -> Messages {
        let refused = self.values.iter().filter(|given| is_refused(&given.name, &given.value));
        let refused: HashSet<_> = refused.map(|given| given.node).collect();
        self.messages(self.warnings.iter().filter(|(node, _)| !refused.contains(node)).cloned())
    }

    /// Errors for the names that `template` declares in another case, and that this file has in no other. Each
    /// parameter would take its `Default` unnoticed.
    pub fn in_another_case(&self, template: &InputFile) -> Vec<(NodeId, Diagnostic)> {
        let declared: HashSet<_> = declared_names(template).collect();
        let missed = by_lower_case(declared.difference(&self.names()));
        let strays = self.entries().filter(|given| !declared.contains(&given.name));
        strays.rev().filter_map(|given| Some((given.node, miscased(missed.get(&given.name.to_lowercase())?)))).collect()
    }

    fn entries(&self) -> impl DoubleEndedIterator<Item = &GivenValue> {
        self.values.iter().chain(&self.keeps_previous)
    }

    fn names(&self) -> HashSet<Text> {
        self.entries().map(|given| given.name.clone()).collect()
    }

    /// One file often serves several templates, so a name that is not `declared` gets only a warning.
    pub fn undeclared(&self, declared: &HashSet<Text>, secrets: &HashSet<Text>) -> Messages {
        // In `Token=abc hunter2=x`, all that is not declared may have been meant as the rest of a secret.
        let mut open_secret = None;
        let (names, twins) = (self.names(), by_lower_case(declared));
        self.messages(self.entries().filter_map(|GivenValue { name, entry, node, is_bare, .. }| {
            if declared.contains(name) {
                open_secret = (*is_bare && secrets.contains(name)).then_some((name, entry));
                return None;
            }
            if let Some(twin) = twins.get(&name.to_lowercase()) {
                // If the file lacks the right spelling, `in_another_case` reports this one.
                return names.contains(twin).then(|| (*node, miscased(twin)));
            }
            let (label, remedy) = match open_secret.filter(|(_, text)| *text == entry) {
                Some((secret, _)) => (
                    format!("a name after the value of `{}`", Shown(secret)),
                    Some("quotes may be missing: SAM ends a value that has none at its first space".into()),
                ),
                None => (
                    self.document.label_of_sound(name, *entry),
                    closest(name, declared.iter().map(Text::as_str))
                        .map(|name| format!("did you mean `{}`?", Shown(name))),
                ),
            };
            let cause = format!("{label} is not a declared parameter, and is ignored");
            Some((*node, Diagnostic { remedy, ..Diagnostic::new(Code::UNDECLARED_IN_FILE, cause) }))
        }))
    }
}

fn by_lower_case<'n>(names: impl IntoIterator<Item = &'n Text>) -> HashMap<Text, Text> {
    names.into_iter().map(|name| (name.to_lowercase(), name.clone())).collect()
}

fn miscased(declared: &str) -> Diagnostic {
    let name = Shown(declared);
    Diagnostic::new(Code::AMBIGUOUS_PARAMETER, format!("this names the parameter `{name}` in another case"))
        .help(format!("write `{name}`: CloudFormation tells the cases apart"))
}
