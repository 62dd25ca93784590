use std::rc::Rc;

use super::bindings::Namespace;
use super::formula::Formula;
use super::map::Iteration;
use super::suffix::TextSuffix;
use crate::aws::function::Function;
use crate::residual::{Source, Value};
use crate::tree::fault::Site;
use crate::tree::node::Text;

#[derive(Clone)]
pub(crate) enum Expr<'t> {
    /// Has none of our syntax, so it is its own residual.
    Plain(Value<'t>),
    Ours(Rc<(Site<'t>, Form<'t>)>),
}

pub(crate) enum Form<'t> {
    /// Its fault has been reported.
    Invalid,
    List(Vec<Expr<'t>>, Source),
    Object(Vec<(Key<'t>, Expr<'t>)>),
    If(Choice<'t>),
    Call(Function, Vec<Expr<'t>>),
    Sub {
        pieces: Vec<(Text, Expr<'t>)>,
        spare: Vec<(Text, Expr<'t>)>,
    },
    Reference(Reference<'t>),
    Map(Expr<'t>, Box<Iteration<'t>>),
    /// One of our functions, by its position in the table of signatures.
    Builtin(usize, Vec<Expr<'t>>),
    /// In a module, what stands for a condition, or for the name of a mapping. Each instance has its own of those.
    InnerCondition(Expr<'t>),
    InnerMapping(Expr<'t>),
    /// A value that our syntax has given already, as an override does.
    Computed(Value<'t>),
    /// Only as the argument of a function: a formula, and what each of its `${…}` stands for.
    Formula(Rc<Formula>, Vec<(Text, Expr<'t>)>),
}

impl Form<'_> {
    /// How many values are directly inside the one that this makes, if it makes one from its own parts.
    pub(crate) fn width(&self) -> Option<usize> {
        match self {
            Self::List(parts, _) | Self::Call(_, parts) | Self::Builtin(_, parts) => Some(parts.len()),
            Self::Object(fields) => Some(fields.len()),
            Self::Sub { pieces, spare } => Some(pieces.len() + spare.len()),
            Self::Invalid | Self::If(_) | Self::Reference(_) | Self::Map(..) | Self::Formula(..) => None,
            Self::InnerCondition(_) | Self::InnerMapping(_) | Self::Computed(_) => None,
        }
    }
}

pub(crate) struct Choice<'t> {
    /// Yields the name of a condition, or is itself one.
    pub test: Expr<'t>,
    pub branches: [Expr<'t>; 2],
    /// Even a named condition is decided here, so the other branch is never evaluated.
    pub is_decided: bool,
}

#[derive(Clone)]
pub(crate) enum Key<'t> {
    Fixed(Text),
    Computed(Expr<'t>),
}

/// A name that is ours, split at its dots.
pub(crate) struct Reference<'t> {
    pub head: Head<'t>,
    pub path: Vec<NamePart<'t>>,
    /// Those that the name ends in. They may yet turn out to be part of a field's name.
    pub suffixes: Vec<TextSuffix>,
    pub usage: Usage,
}

impl Reference<'_> {
    /// The slot of the variable, if the name is that and nothing more.
    #[inline]
    pub(crate) fn bare_variable(&self) -> Option<usize> {
        match &self.head {
            Head::Value { root: Root::Variable(slot), through, aspect: Aspect::Item }
                if through.is_empty() && self.path.is_empty() && self.suffixes.is_empty() =>
            {
                Some(*slot)
            }
            _ => None,
        }
    }
}

pub(crate) enum Head<'t> {
    /// In `route::subnet::zone::Index`, the root is `route`, and the name goes through `subnet` and `zone`.
    Value {
        root: Root,
        through: Vec<Text>,
        aspect: Aspect,
    },
    /// A variable of the `Fn::Sub` itself, which is a head only if a suffix follows it.
    Own(Expr<'t>),
    Family(usize),
    /// One instance of a module, by the position of the family that it is the only member of.
    Instance(usize),
    /// Spells an ordinary name, as in `Topic${x}`.
    Spelled(NamePart<'t>),
    /// A function in place of the name, as in `[!Ref x, Arn]`.
    Computed(Expr<'t>),
}

#[derive(Clone, Copy)]
pub(crate) enum Root {
    /// By its slot.
    Variable(usize),
    /// The `Let`s of a map are kept with the item of its last variable, which is in `slot`.
    Let {
        slot: usize,
        index: usize,
    },
    Local(usize),
    /// A parameter of the module.
    Argument {
        index: usize,
        has_type: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aspect {
    Item,
    Index,
    Key,
    Id,
    /// What it stands for inside another name, which is nearly always its key.
    InName,
}

pub(crate) enum NamePart<'t> {
    Written(Text),
    /// `${x}` or `$x`: a whole key, whatever dots or stars it has.
    WholeKey(Expr<'t>),
    /// `$Name` for a local or a parameter, unless a key or a field is really spelt as `written`.
    Named {
        written: Text,
        meaning: Expr<'t>,
    },
    /// The known texts of these, joined.
    Pieces(Vec<Expr<'t>>),
    /// A function among the parts of a `Fn::GetAtt` list: its text if that is known, else its key.
    Function(Expr<'t>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    Ref,
    GetAtt,
    /// `${…}`, which is a `Fn::GetAtt` if there is an attribute.
    Sub,
    Condition,
    Dependency,
}

impl Usage {
    pub(super) fn namespace(self) -> Namespace {
        if self == Self::Condition { Namespace::Conditions } else { Namespace::Values }
    }
}

impl<'t> Expr<'t> {
    pub(crate) fn ours(site: Site<'t>, form: Form<'t>) -> Self {
        Self::Ours(Rc::new((site, form)))
    }

    pub(crate) fn site(&self) -> Site<'t> {
        match self {
            Self::Plain(value) => value.site,
            Self::Ours(ours) => ours.0,
        }
    }

    pub(crate) fn as_plain(&self) -> Option<&Value<'t>> {
        match self {
            Self::Plain(value) => Some(value),
            Self::Ours(_) => None,
        }
    }

    pub(crate) fn form(&self) -> Option<&Form<'t>> {
        match self {
            Self::Plain(_) => None,
            Self::Ours(ours) => Some(&ours.1),
        }
    }

    pub(super) fn into_plain(self) -> Option<Value<'t>> {
        match self {
            Self::Plain(value) => Some(value),
            Self::Ours(_) => None,
        }
    }

    pub(crate) fn is_ours(&self) -> bool {
        self.as_plain().is_none()
    }
}
