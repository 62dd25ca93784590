//! Lists for CloudFormation templates: the core of the `ListExtensions` macro and of the `cfn-lists` CLI.

mod aws;
#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod diff;
mod emit;
mod eval;
mod expand;
#[cfg(feature = "cli")]
mod fold;
#[cfg(feature = "cli")]
mod ide;
#[cfg(feature = "cli")]
mod lint;
#[cfg(feature = "cli")]
mod model;
#[cfg(feature = "cli")]
mod project;
pub mod protocol;
mod residual;
#[cfg(feature = "cli")]
mod server;
#[cfg(feature = "cli")]
mod stack;
mod syntax;
mod text;
mod tree;

pub use aws::inputs::Inputs;
pub use expand::{Expansion, expand};
pub use tree::diagnostic::{Diagnostic, Severity};
pub use tree::template::Template;
