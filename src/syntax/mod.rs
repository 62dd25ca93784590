//! Parses a template once, so that a fault of syntax is reported once, even in a body that never runs.
//!
//! What has none of our syntax becomes a residual at once, and keeps its node, so it passes through untouched.

pub(crate) mod bindings;
mod call;
mod codes;
mod declarations;
mod expr;
mod formula;
mod lets;
mod map;
pub(crate) mod module;
mod name;
mod options;
mod parser;
mod program;
mod record;
mod scope;
mod sections;
mod signature;
#[cfg(feature = "cli")]
mod standalone;
mod sub;
mod suffix;
mod variable;

#[cfg(feature = "cli")]
pub(crate) use bindings::Bindings;
#[cfg(feature = "cli")]
pub(crate) use bindings::{DeclarationKind, Namespace};
#[cfg(feature = "cli")]
pub(crate) use call::is_our_function;
pub(crate) use call::{list_as_operand, not_a_list};
pub(crate) use declarations::Meaning;
pub(crate) use expr::{Aspect, Choice, Expr, Form, Head, Key, NamePart, Reference, Root, Usage};
pub(crate) use formula::{Formula, Operation};
pub(crate) use lets::Let;
pub(crate) use map::{Iteration, Variable, Zip};
pub(crate) use name::{not_in_module, suffix_after_resource};
pub(crate) use parser::Findings;
pub(crate) use program::{Attribute, Body, Entry, Family, Program, Section};
pub(crate) use signature::{Presence, Reading, Returns, Signature};
pub(crate) use suffix::TextSuffix;
#[cfg(feature = "cli")]
pub(crate) use {call::MAP, declarations::FAMILY_PREFIX, suffix::ends_in_suffix};
