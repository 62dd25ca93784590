//! What SAM does with a template, as tried with the SAM CLI 1.170 and its translator.

pub(crate) mod build;
