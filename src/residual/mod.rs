//! What is left of an expression for CloudFormation once our syntax is gone. Nothing expands a residual again.

mod guard;
mod labels;
mod name;
mod noun;
mod object;

use std::cell::Cell;
use std::rc::Rc;

pub(crate) use self::guard::{Guard, Guards};
use self::labels::Labels;
pub(crate) use self::name::{FamilyId, FrameId, Located, Name, Role};
pub(crate) use self::noun::Noun;
pub(crate) use self::object::Object;
use crate::aws::function::Function;
use crate::tree::fault::Site;
use crate::tree::node::{Node, NodeId, Text};

static EMPTY_TEXT: Node = Node::String(Text::new(), NodeId::NONE);

/// Cheap to clone. A written scalar, the commonest value, takes no allocation.
#[derive(Clone)]
pub(crate) struct Value<'t> {
    pub site: Site<'t>,
    inner: Option<Rc<(Kind<'t>, Authorship)>>,
}

#[derive(Clone)]
enum Authorship {
    /// Written with none of our syntax, and with nothing in it that any place would splice or split.
    /// It is then written out as it is, so its size is measured on first use and kept.
    Final(Cell<u32>),
    /// Written with none of our syntax.
    Written,
    Made,
}

pub(crate) enum Kind<'t> {
    /// The scalar at the site, or plain data that nothing will look into.
    Literal,
    Scalar(Node),
    /// An empty item of a parameter or a split, which a variable skips. A zipped one cannot, and leaves its name here.
    Gap(Option<Text>),
    NoValue,
    Name(Name),
    List(List<'t>),
    Object(Object<'t>),
    /// An instance of a module: the record of its outputs, each of which is computed when it is read.
    Instance(FrameId),
    /// `Fn::If` on a named condition.
    If(Text, [Value<'t>; 2]),
    /// Any other function. A `Function::If` here has a condition that a later transform names.
    Call(Function, Vec<Value<'t>>),
    /// What a `Fn::Sub` with our syntax leaves. Each piece has the name that it was substituted for, if any.
    Text {
        pieces: Vec<(Text, Value<'t>)>,
        /// The Sub's own variables that it does not use. People write these to add a dependency.
        spare: Vec<(Text, Value<'t>)>,
    },
    /// Only as an item of a list: what our syntax put there. It is spliced if it is a list, and exists under the guards.
    /// One that is not `made` is a list that a plain item of a module came to, and is spliced only where plain items are.
    Part(Guards, Value<'t>),
    /// A value that carries more than its content. `Value::kind` looks through it. Labels never nest.
    Labelled(Box<Labels<'t>>, Value<'t>),
    /// Each item of a deploy-time list that is being mapped as text.
    EachItem,
}

pub(crate) struct List<'t> {
    pub items: Vec<Value<'t>>,
    pub source: Source,
    /// Splicing would give just these items.
    pub is_flat: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    /// Written where it is used, so the place says whether its plain items are spliced.
    InPlace,
    /// Written where items are always spliced, such as in `Locals` or `Fn::Join`, or read from an input.
    Spliced,
    /// A blank parameter or split: one blank item to CloudFormation's functions, and none to ours.
    Blank,
    Generated,
    /// The arguments of `Fn::Concat`, each a list.
    Concatenated,
    /// So many items of its one part. They are counted where the list is used, since that says what an item is.
    Taken(usize),
}

impl<'t> Kind<'t> {
    pub(crate) fn list(items: Vec<Value<'t>>, source: Source) -> Self {
        let stays = |item: &Value| matches!(item.kind(), Kind::List(_)) || item.is_one_item();
        Self::List(List {
            is_flat: !matches!(source, Source::Concatenated | Source::Taken(_)) && items.iter().all(stays),
            items,
            source,
        })
    }

    /// Whether this is the text of another stack's output, which may stand for a list.
    pub(crate) fn may_be_import(&self) -> bool {
        match self {
            Self::Call(Function::ImportValue | Function::GetStackOutput, _) => true,
            Self::Name(name) => name.attribute.as_ref().is_some_and(|attribute| attribute.starts_with("Outputs.")),
            _ => false,
        }
    }

    fn is_final(&self) -> bool {
        !self.may_be_import()
            && match self {
                Self::List(list) => list.items.iter().all(|item| item.is_final() && !item.may_be_spliced()),
                Self::Object(object) => object.fields.iter().all(|(_, value)| value.is_final()),
                Self::If(_, branches) => branches.iter().all(Value::is_final),
                Self::Call(_, arguments) => arguments.iter().all(Value::is_final),
                _ => true,
            }
    }
}

impl<'t> Value<'t> {
    /// The scalar at `site`.
    pub(crate) fn literal(site: Site<'t>) -> Self {
        Self { site, inner: None }
    }

    /// What is at `site`, which has none of our syntax.
    pub(crate) fn written(site: Site<'t>, kind: Kind<'t>) -> Self {
        let authorship = if kind.is_final() { Authorship::Final(Cell::new(0)) } else { Authorship::Written };
        Self { site, inner: Some(Rc::new((kind, authorship))) }
    }

    pub(crate) fn made(site: Site<'t>, kind: Kind<'t>) -> Self {
        Self { site, inner: Some(Rc::new((kind, Authorship::Made))) }
    }

    pub(crate) fn string(site: Site<'t>, text: impl Into<Text>) -> Self {
        Self::made(site, Kind::Scalar(Node::string(text)))
    }

    pub(crate) fn integer(site: Site<'t>, number: impl std::fmt::Display) -> Self {
        Self::made(site, Kind::Scalar(Node::number(ecow::eco_format!("{number}"))))
    }

    pub(crate) fn boolean(site: Site<'t>, truth: bool) -> Self {
        Self::made(site, Kind::Scalar(Node::boolean(truth)))
    }

    pub(crate) fn generated(site: Site<'t>, items: Vec<Self>) -> Self {
        Self::made(site, Kind::list(items, Source::Generated))
    }

    pub(crate) fn object(site: Site<'t>, fields: Vec<(Text, Self)>) -> Self {
        Self::made(site, Kind::Object(Object::new(fields)))
    }

    /// The items of `list`, which is any list-valued function, as a list that is written out.
    pub(crate) fn written_out(list: Self) -> Self {
        let site = list.site;
        Self::made(site, Kind::list(vec![Self::made(site, Kind::Part(Guards::default(), list))], Source::Concatenated))
    }

    pub(crate) fn call(site: Site<'t>, function: Function, arguments: impl Into<Vec<Self>>) -> Self {
        Self::made(site, Kind::Call(function, arguments.into()))
    }

    /// Whether this is the value of a key that a decided `Fn::If` has left out.
    pub(crate) fn is_unchosen(&self) -> bool {
        matches!(self.kind(), Kind::NoValue) && Function::If.argument_in(self.site).is_some()
    }

    #[inline]
    pub(crate) fn kind(&self) -> &Kind<'t> {
        match self.inner.as_deref() {
            None => &Kind::Literal,
            Some((Kind::Labelled(_, bare), _)) => bare.inner.as_ref().map_or(&Kind::Literal, |inner| &inner.0),
            Some((kind, _)) => kind,
        }
    }

    pub(crate) fn as_scalar(&self) -> Option<&Node> {
        match self.kind() {
            Kind::Literal => Some(self.site),
            Kind::Scalar(node) => Some(node),
            Kind::Gap(_) => Some(&EMPTY_TEXT),
            _ => None,
        }
    }

    fn authorship(&self) -> Authorship {
        self.inner.as_ref().map_or(Authorship::Final(Cell::new(0)), |inner| inner.1.clone())
    }

    /// Whether the node at the site can be written out as it is.
    pub(crate) fn is_final(&self) -> bool {
        self.inner.as_ref().is_none_or(|inner| matches!(inner.1, Authorship::Final(_)))
    }

    /// The least size of the node at the site, as compact JSON. Every member of a family asks this of each constant.
    #[inline]
    pub(crate) fn written_bytes(&self) -> usize {
        let Some((_, Authorship::Final(measured))) = self.inner.as_deref() else {
            return self.site.extent().least_bytes;
        };
        if measured.get() == 0 {
            measured.set(self.site.extent().least_bytes.try_into().unwrap_or(u32::MAX));
        }
        measured.get() as usize
    }

    pub(crate) fn is_made(&self) -> bool {
        self.inner.as_ref().is_some_and(|inner| matches!(inner.1, Authorship::Made))
    }

    /// Whether this is exactly one item of a list, wherever the list is.
    pub(crate) fn is_one_item(&self) -> bool {
        !matches!(self.kind(), Kind::List(_) | Kind::If(..) | Kind::NoValue | Kind::Part(..)) && !self.may_be_spliced()
    }

    /// Whether this may be a list-valued function. A quick look that errs towards yes: `is_list` has the last word.
    fn may_be_spliced(&self) -> bool {
        match self.kind() {
            Kind::If(_, branches) => {
                branches.iter().any(|branch| matches!(branch.kind(), Kind::List(_)) || branch.may_be_spliced())
            }
            Kind::Name(name) => name.attribute.is_some() || name.is_declared_list(),
            Kind::Call(Function::Select | Function::If, _) => self.is_made(),
            Kind::Call(function, _) => function.yields_list() || *function == Function::FindInMap,
            _ => false,
        }
    }

    pub(crate) fn noun(&self) -> Noun {
        match (self.as_scalar(), self.kind()) {
            (Some(Node::Null(_)), _) => Noun::Null,
            (Some(Node::True(_) | Node::False(_)), _) => Noun::Boolean,
            (Some(Node::Number(..)), _) => Noun::Number,
            (_, Kind::List(_)) => Noun::List,
            (_, Kind::Object(_)) => Noun::Object,
            (_, Kind::Instance(_)) => Noun::Instance,
            (_, Kind::NoValue) => Noun::NoValue,
            (_, Kind::Call(function, _)) if function.is_condition() => Noun::Condition,
            _ => Noun::Text,
        }
    }
}
