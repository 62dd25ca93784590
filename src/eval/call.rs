//! CloudFormation's functions with our syntax in their arguments. What it gives them is checked now, not by a rollback.

use super::{Evaluator, Scope};
use crate::aws::function::Function;
use crate::residual::{Kind, Role, Value};
use crate::syntax::Expr;
use crate::tree::fault::Site;
use crate::tree::halt::Result;

fn is_surely_no_list(value: &Value) -> bool {
    match value.kind() {
        Kind::Literal | Kind::Scalar(_) | Kind::Gap(_) | Kind::Text { .. } | Kind::NoValue | Kind::Instance(_) => true,
        // A `Fn::Transform` may be replaced by anything.
        Kind::Object(object) => object.opened_by().is_none(),
        Kind::Name(name) => name.attribute.is_none() && name.role != Role::Foreign && !name.is_declared_list(),
        _ => false,
    }
}

impl<'t> Evaluator<'t> {
    pub(super) fn call(
        &self,
        site: Site<'t>,
        function: &Function,
        arguments: &[Expr<'t>],
        scope: &Scope<'t>,
    ) -> Result<'t, Value<'t>> {
        let values = self.checked_arguments(function, arguments, scope)?;
        if *function == Function::Join {
            self.check_gaps(site, &values[1..])?;
        }
        Ok(Value::call(site, function.clone(), values))
    }

    pub(super) fn checked_arguments(
        &self,
        function: &Function,
        arguments: &[Expr<'t>],
        scope: &Scope<'t>,
    ) -> Result<'t, Vec<Value<'t>>> {
        let mut values = self.all(arguments, scope)?;
        for (position, (argument, value)) in
            arguments.iter().zip(&mut values).enumerate().filter(|(_, (argument, _))| argument.is_ours())
        {
            let site = argument.site();
            if function.takes_text_at(position) {
                self.check_is_text(value, site, format_args!("this argument of `{}`", function.name()))?;
                *value = self.simple_enough(function, position, value, site)?;
            } else if matches!(function, Function::Join | Function::Select) && is_surely_no_list(value) {
                return Err(self.not_a_list(value, site));
            } else if let (Function::Join, Kind::List(list)) = (function, value.kind()) {
                self.budget.work(site, list.items.len() / 8)?;
                let is_data = |item: &&Value| matches!(item.kind(), Kind::List(_) | Kind::Object(_));
                let refused = list
                    .items
                    .iter()
                    .filter(is_data)
                    .find(|item| !matches!(item.kind(), Kind::Object(_)) || is_surely_no_list(item));
                refused.map(|item| self.check_is_text(item, site, "each item of `Fn::Join`")).transpose()?;
            }
        }
        Ok(values)
    }

    /// A delimiter must be a literal. A mapping's key or an index may also be a `Ref` or a look-up, and no other function.
    fn simple_enough(
        &self,
        function: &Function,
        position: usize,
        value: &Value<'t>,
        site: Site<'t>,
    ) -> Result<'t, Value<'t>> {
        let is_simple =
            value.as_scalar().is_some() || matches!(value.kind(), Kind::Name(_) | Kind::Call(Function::FindInMap, _));
        let known = match (function, position) {
            (Function::Join | Function::Split, 0) if value.as_scalar().is_none() => Some(
                self.scalar(value).map_err(|halt| halt.needed(site, "a delimiter must be known during expansion"))?,
            ),
            (Function::FindInMap | Function::Select, _) if !is_simple => self.attempt(|| self.scalar(value))?,
            _ => None,
        };
        Ok(known.map_or_else(|| value.clone(), |known| Value::made(site, Kind::Scalar(known))))
    }
}
