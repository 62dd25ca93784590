//! Parsing an expression that is no part of the template.

use super::expr::Expr;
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
        let mut parser = Parser {
            names: &self.names,
            signatures,
            budget,
            findings: Findings::default(),
            scope: Vec::new(),
            slip_checks: 0,
            loop_identifiers: foldhash::HashSet::default(),
            bindings: None,
            map: None,
        };
        (parser.named_value(written, Context::default().computed()), parser.findings)
    }
}
