//! Parsing an expression that is no part of the template.

use super::expr::Expr;
use super::module::ModuleIndex;
use super::parser::{Context, Findings, Parser};
use super::program::Program;
use super::signature::Signature;
use crate::tree::budget::Budget;
use crate::tree::fault::Site;

impl<'t> Program<'t> {
    /// `written` sees this program's names, and is read as the value of a local would be.
    pub(crate) fn parse_standalone(
        &self,
        written: Site<'t>,
        signatures: &'static [Signature],
        budget: &Budget,
    ) -> (Expr<'t>, Findings<'t>) {
        let modules = ModuleIndex::default();
        let mut parser = Parser::new(&self.names, signatures, budget, &modules);
        (parser.named_value(written, Context::default().computed()), parser.findings)
    }
}
