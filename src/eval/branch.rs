//! `Fn::If`. One on a named condition stays *live*: both branches are kept, and CloudFormation chooses. One on a
//! condition that is written in place, is *decided*: it becomes the chosen branch. So is one whose result
//! the expansion itself needs, such as the collection of a `Map`, an object of `Fn::Merge`, or a `DependsOn`.

use super::{Branches, Evaluator, Scope};
use crate::residual::{Kind, Value};
use crate::syntax::Choice;
use crate::tree::fault::Site;
use crate::tree::halt::Result;
use crate::tree::limits::MAX_LOGICAL_ID;
use crate::tree::node::Text;

impl<'t> Evaluator<'t> {
    pub(super) fn branch(&self, site: Site<'t>, choice: &Choice<'t>, scope: &Scope<'t>) -> Result<'t, Value<'t>> {
        let Choice { test, branches, is_decided } = choice;
        let tested = self.eval(test, scope)?;
        let holds = match self.condition_name(&tested) {
            Some(name) if *is_decided => {
                let demand = "this `Fn::If` chooses among a collection, merged objects or dependencies, so it must be decided during expansion";
                self.holds(&name, test.site()).map_err(|halt| halt.needed(site, demand))?
            }
            Some(name) => {
                // A name that is simply written out is CloudFormation's to check. One that is too long to be a name is
                // refused here, before it is copied for every item.
                if (test.is_ours() && !tested.is_name_in_output()) || name.len() > MAX_LOGICAL_ID {
                    self.check_condition_exists(&name, test.site())?;
                }
                return self.live_branch(site, &name, |side| self.eval(&branches[side], scope));
            }
            None => {
                let demand = "a condition that is written in place must be known during expansion";
                let remedy = "declare it in `Conditions` and give its name, which leaves it to deployment";
                self.truth(&tested).map_err(|halt| halt.needed_or(test.site(), demand, remedy))?
            }
        };
        Ok(chosen(self.eval(&branches[usize::from(!holds)], scope)?))
    }

    /// Decides a live `Fn::If` after all, because something at `site` cannot wait for the deployment.
    pub(crate) fn decided_now(&self, branching: &Value<'t>, site: Site<'t>, demand: &str) -> Result<'t, Value<'t>> {
        // One step of a `Fn::If` is its chosen branch. Plain data has no step, and stays as it is.
        let branch = self.step(branching).map_err(|halt| halt.needed(site, demand))?;
        Ok(branch.unwrap_or_else(|| branching.clone()))
    }

    /// A `Fn::If` that stays for CloudFormation. `branch` is called with 0 for the first branch, and 1 for the second.
    pub(super) fn live_branch(
        &self,
        site: Site<'t>,
        condition: &Text,
        branch: impl FnMut(usize) -> Result<'t, Value<'t>>,
    ) -> Result<'t, Value<'t>> {
        self.budget.make(site, 1)?;
        Ok(match self.branches(site, condition, branch)? {
            Branches::Both(both) => Value::made(site, Kind::If(condition.clone(), both)),
            // The other branch had a fault, which the condition is known to switch off.
            Branches::Only(branch) => chosen(branch),
        })
    }
}

/// The branch that is left of a decided `Fn::If`. In `[[a], !If [false, [[b]], []]]` the `[]` means "no more rows",
/// not an empty row. So it is marked as a result of ours, which is spliced, while a written `[]` would stay nested.
fn chosen(branch: Value<'_>) -> Value<'_> {
    match branch.kind() {
        Kind::List(list) if list.items.is_empty() => Value::generated(branch.site, Vec::new()),
        _ => branch,
    }
}
