use foldhash::{HashMap, HashSet};

#[cfg(feature = "cli")]
use crate::tree::diagnostic::Input;
use crate::tree::node::{Node, Text};

pub(crate) const DEFAULT_MACRO_NAME: &str = "ListExtensions";

/// What is known about a deployment. Whatever is left out is an error only if the expansion needs it.
#[derive(Clone)]
pub struct Inputs {
    /// Each a scalar or a list of scalars.
    pub(crate) parameters: HashMap<Text, Node>,
    /// The parameters that must not be read, whatever `parameters` or their declarations say.
    pub(crate) withheld: HashMap<Text, Withheld>,
    /// The parameters that keep the value that they have in the stack, so that their `Default` says nothing.
    pub(crate) keeps_previous: HashSet<Text>,
    /// What CloudFormation read for each parameter of an SSM type, whose entry in `parameters` is only the name.
    pub(crate) resolved: HashMap<Text, Node>,
    /// CloudFormation sent `parameters`, so one of an SSM type may already have its value there in place of its name.
    pub(crate) is_from_cloudformation: bool,
    pub(crate) region: Option<Text>,
    pub(crate) account: Option<Text>,
    /// A macro is never told this, so it is only for evaluating what an expansion has left.
    pub(crate) stack_name: Option<Text>,
    pub(crate) macro_name: Text,
    /// The transform's `Parameters`, where CloudFormation sent them. Otherwise they are read from `Transform`.
    pub(crate) transform_parameters: Option<Node>,
    /// This overrides the transform's parameter `Pin`.
    pub(crate) pin: Option<bool>,
}

/// Why a caller keeps a parameter from being read.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "CloudFormation gives the macro every input"))]
pub(crate) enum Withheld {
    /// It may have any value, so its `Default` says nothing.
    Unknown,
    /// It is treated as `NoEcho`, as when another template declares it so.
    Secret,
}

/// Some of the inputs, by name.
#[cfg(feature = "cli")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct InputSet {
    pub parameters: std::collections::BTreeSet<Text>,
    pub region: bool,
    pub account: bool,
    pub stack_name: bool,
}

#[cfg(feature = "cli")]
impl InputSet {
    pub(crate) fn and(&self, other: &Self) -> Self {
        Self {
            parameters: &self.parameters | &other.parameters,
            region: self.region || other.region,
            account: self.account || other.account,
            stack_name: self.stack_name || other.stack_name,
        }
    }

    /// The parameters, and then the other inputs as a template names them.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let others =
            [(self.region, "AWS::Region"), (self.account, "AWS::AccountId"), (self.stack_name, "AWS::StackName")];
        let others = others.into_iter().filter_map(|(is_in_set, name)| is_in_set.then_some(name));
        self.parameters.iter().map(Text::as_str).chain(others)
    }
}

impl Default for Inputs {
    fn default() -> Self {
        Self {
            parameters: HashMap::default(),
            withheld: HashMap::default(),
            keeps_previous: HashSet::default(),
            resolved: HashMap::default(),
            is_from_cloudformation: false,
            region: None,
            account: None,
            stack_name: None,
            macro_name: DEFAULT_MACRO_NAME.into(),
            transform_parameters: None,
            pin: None,
        }
    }
}

impl Inputs {
    /// Keeps these parameters from being read. One that is a secret stays so.
    #[cfg(feature = "cli")]
    #[must_use]
    pub(crate) fn withholding<'n>(mut self, why: Withheld, names: impl IntoIterator<Item = &'n Text>) -> Self {
        for name in names {
            if self.withheld.get(name) != Some(&Withheld::Secret) {
                self.withheld.insert(name.clone(), why);
            }
        }
        self
    }

    /// With `value` for one of the inputs that an expansion may ask for.
    #[cfg(feature = "cli")]
    pub(crate) fn with_value(mut self, input: &Input, value: &str) -> Self {
        match input {
            Input::Parameter(name) => self.parameter(name, value),
            Input::Resolved(name) => {
                self.resolved.insert(name.clone(), Node::string(value));
                self
            }
            Input::Region => self.region(value),
            Input::Account => self.account(value),
            Input::MacroName => self,
        }
    }

    /// Gives a parameter its value. A list is comma-separated, as CloudFormation takes it.
    #[must_use]
    pub fn parameter(mut self, name: &str, value: &str) -> Self {
        self.parameters.insert(name.into(), Node::string(value));
        self
    }

    #[must_use]
    pub fn region(mut self, region: &str) -> Self {
        self.region = Some(region.into());
        self
    }

    #[must_use]
    pub fn account(mut self, account: &str) -> Self {
        self.account = Some(account.into());
        self
    }

    /// The name that the macro is deployed under, if that is not `ListExtensions`.
    #[must_use]
    pub fn macro_name(mut self, name: &str) -> Self {
        self.macro_name = name.into();
        self
    }

    /// Adds the pin even to a template that has `Pin: false`.
    #[must_use]
    pub fn pin(mut self) -> Self {
        self.pin = Some(true);
        self
    }

    /// Leaves out the pin, which stops a deployment with other values of the fixed inputs.
    #[must_use]
    pub fn no_pin(mut self) -> Self {
        self.pin = Some(false);
        self
    }
}
