//! Lists for CloudFormation templates: the core of the `ListExtensions` macro and of the `cfn-lists` CLI.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
#[cfg(feature = "cli")]
mod diff;
mod expand;
mod inputs;
mod limits;
mod node;
mod parameter;
pub mod protocol;
mod schema;
mod source;
mod template;
mod transform;
mod write;

pub use diagnostic::{Diagnostic, Severity};
pub use expand::{Expansion, expand};
pub use inputs::Inputs;
pub use template::Template;
