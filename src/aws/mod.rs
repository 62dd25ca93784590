//! What is true of CloudFormation and SAM, whether or not a template uses the macro's language.

mod codes;
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the Lambda needs only a part"))]
pub(crate) mod entry;
pub(crate) mod function;
pub(crate) mod inputs;
pub(crate) mod logical_id;
pub(crate) mod parameter;
pub(crate) mod partition;
pub(crate) mod pin;
#[cfg(feature = "cli")]
pub(crate) mod relocation;
pub(crate) mod resource_type;
#[cfg(feature = "cli")]
pub(crate) mod route;
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the Lambda needs only a part"))]
pub(crate) mod sam;
pub(crate) mod schema;
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the Lambda needs only a part"))]
pub(crate) mod table;
pub(crate) mod tokens;
pub(crate) mod transform;
#[cfg(feature = "cli")]
pub(crate) mod uploads;
