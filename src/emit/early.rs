//! What CloudFormation computes before it creates anything, and so lets depend on no resource.

use super::Emitter;
use crate::aws::function::Function;
use crate::aws::tokens::{Token, tokens};
use crate::residual::FrameId;
use crate::syntax::{Meaning, Section};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::Result;
use crate::tree::node::Node;
use crate::tree::wording::Shown;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Early {
    ExportName,
    ImportName,
    Condition,
    /// One of a module.
    InnerCondition,
}

impl<'t> Emitter<'_, 't> {
    /// Refuses `written`, which our syntax has made, if it depends on something that comes too late.
    pub(super) fn check_early(&self, written: &Node, site: Site<'t>, early: Early) -> Result<'t, ()> {
        let Some(late) = self.first_late(written, site, early)? else { return Ok(()) };
        let subject = match early {
            Early::ExportName => "the name of an export",
            Early::ImportName => "the name of an import",
            Early::Condition | Early::InnerCondition => "a condition",
        };
        let cause = format!("CloudFormation does not let {subject} depend on {late}");
        let remedy = match early {
            Early::InnerCondition => {
                "give the module a parameter of its own for this choice. Only a `Ref`, an ARN or an import can be compared with \"\""
            }
            _ => "make it from keys (`${x::Key}`, `${x::Id}`), parameters or mappings",
        };
        Err(Fault::new(Code::DEPENDS_TOO_EARLY, site, cause).remedy(remedy).into())
    }

    /// The first thing in `node` that comes too late, as a message says it.
    fn first_late(&self, node: &Node, site: Site<'t>, early: Early) -> Result<'t, Option<String>> {
        self.budget.work(site, 1)?;
        let names: Vec<&str> = match Function::called_by(node) {
            Some((Function::ImportValue | Function::GetStackOutput, _)) => return Ok(Some("an import".into())),
            Some((function @ Function::GetAZs, _)) if matches!(early, Early::ExportName | Early::ImportName) => {
                return Ok(Some(format!("`{}`", function.name())));
            }
            Some((Function::GetAtt, name)) => {
                return Ok(first_text(name).map(|name| the_resource(name.split('.').next().unwrap_or(name))));
            }
            Some((Function::Ref, name)) => first_text(name).into_iter().collect(),
            Some((Function::Sub, arguments)) => {
                let own = arguments.items().and_then(|arguments| arguments.get(1));
                let hole = |token| if let Token::Hole(hole) = token { Some(hole) } else { None };
                let holes = tokens(first_text(arguments).unwrap_or_default()).filter_map(hole);
                holes.filter(|hole| own.is_none_or(|own| own.get(hole).is_none())).collect()
            }
            _ => Vec::new(),
        };
        for name in names.into_iter().map(str::trim) {
            let id = name.split('.').next().unwrap_or(name);
            if id != name || self.is_resource(id, site)? {
                return Ok(Some(the_resource(id)));
            }
        }
        node.children().find_map(|(_, child)| self.first_late(child, site, early).transpose()).transpose()
    }

    /// A name that nothing declares may be a parameter that another macro adds, so it is let through.
    fn is_resource(&self, id: &str, site: Site<'t>) -> Result<'t, bool> {
        self.budget.work(site, 1)?;
        Ok(match self.program.names.get(Section::Resources, id) {
            Some(Meaning::Entry(_)) => true,
            Some(Meaning::Parameter(_)) => false,
            _ => self
                .evaluator
                .peek(|| self.evaluator.resource_with_id(FrameId::OUTERMOST, id, site, &|_| true))?
                .flatten()
                .is_some(),
        })
    }
}

fn the_resource(id: &str) -> String {
    format!("the resource `{}`", Shown(id))
}

/// The argument, or the first in a list of them.
fn first_text(arguments: &Node) -> Option<&str> {
    arguments.items().map_or(Some(arguments), <[_]>::first)?.as_str()
}
