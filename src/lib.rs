//! Lists for CloudFormation templates: the core of the `ListExtensions` macro and of the `cfn-lists` CLI.

mod budget;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
#[cfg(feature = "cli")]
mod diff;
mod expand;
mod fault;
mod inputs;
mod limits;
mod logical_id;
mod node;
mod parameter;
pub mod protocol;
mod residual;
mod schema;
mod source;
mod syntax;
mod template;
mod transform;
mod write;

pub use diagnostic::{Diagnostic, Severity};
pub use expand::{Expansion, expand};
pub use inputs::Inputs;
pub use template::Template;
