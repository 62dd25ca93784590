//! Conditions that the macro makes up. They can be decided like any other, and the emitter writes those that are used.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::aws::function::Function;
use crate::eval::Evaluator;
use crate::eval::family::member_id::member_id;
use crate::residual::FrameId;
use crate::residual::{Guard, Value};
use crate::tree::fault::Site;
use crate::tree::halt::Result;
use crate::tree::node::Text;

pub(crate) enum GeneratedCondition<'t> {
    /// All the guards of any one of these are met.
    Any(BTreeSet<Vec<Guard>>),
    /// The parameter at this index is not blank.
    HasValue(usize),
    /// A condition of a module, as it comes out in this frame.
    Inner(FrameId, Value<'t>),
}

impl<'t> Evaluator<'t> {
    /// The name of a condition that holds when all the guards of any one of `alternatives` are met.
    pub(crate) fn condition_for_any(&self, alternatives: &[&[Guard]], site: Site<'t>) -> Result<'t, Text> {
        // Many items may share one list of guards, so each copy is charged before it is made, and a repeat is dropped.
        let mut distinct = BTreeSet::new();
        for guards in alternatives {
            let mark = self.budget.mark();
            self.budget.make(site, 2 * guards.len())?;
            if !distinct.insert(Vec::from_iter(guards.iter().cloned().collect::<BTreeSet<_>>())) {
                self.budget.release(mark);
            }
        }
        let mut words = Vec::new();
        for guards in &distinct {
            self.budget.copy(site, 3 * guards.iter().map(|guard| guard.condition.len()).sum::<usize>())?;
            if let ([Guard { condition, holds: true }], 1) = (guards.as_slice(), distinct.len()) {
                return Ok(condition.clone());
            }
            let word = |guard: &Guard| format!("{}{}", if guard.holds { "" } else { "not " }, guard.condition);
            words.push(guards.iter().map(word).collect::<Vec<_>>().join(" and "));
        }
        self.generate(&words.join(" or "), GeneratedCondition::Any(distinct), site)
    }

    pub(in crate::eval) fn condition_for_parameter(&self, index: usize, site: Site<'t>) -> Result<'t, Text> {
        let words = format!("has {}", self.program.names.parameters[index].name);
        self.generate(&words, GeneratedCondition::HasValue(index), site)
    }

    /// The spaces in `words` make the name end in a hash, so it cannot be mistaken for another condition's.
    pub(in crate::eval) fn generate(
        &self,
        words: &str,
        condition: GeneratedCondition<'t>,
        site: Site<'t>,
    ) -> Result<'t, Text> {
        self.budget.scan(site, 4 * words.len())?;
        let name = member_id("", words);
        if self.generated_condition(&name).is_none() {
            self.budget.keep(|| self.budget.hold(site, 4 * words.len())).0?;
            self.generated_conditions.borrow_mut().insert(name.clone(), Rc::new(condition));
        }
        Ok(name)
    }

    pub(crate) fn generated_condition(&self, name: &str) -> Option<Rc<GeneratedCondition<'t>>> {
        self.generated_conditions.borrow().get(name).cloned()
    }

    pub(crate) fn generated_condition_count(&self) -> usize {
        self.generated_conditions.borrow().len()
    }

    /// The condition as it would be written.
    pub(crate) fn generated_definition(&self, condition: &GeneratedCondition<'t>, site: Site<'t>) -> Value<'t> {
        let not = |operand| Value::call(site, Function::Not, [operand]);
        match condition {
            GeneratedCondition::Any(alternatives) => {
                let operand = |guard: &Guard| {
                    let named = Value::string(site, guard.condition.clone());
                    if guard.holds { named } else { not(named) }
                };
                let all =
                    |guards: &Vec<Guard>| Value::call(site, Function::And, Vec::from_iter(guards.iter().map(operand)));
                Value::call(site, Function::Or, Vec::from_iter(alternatives.iter().map(all)))
            }
            GeneratedCondition::Inner(_, definition) => definition.clone(),
            GeneratedCondition::HasValue(index) => {
                let declared = &self.program.names.parameters[*index];
                let mut text = Value::made(site, self.program.names.ordinary(declared.name, None));
                if declared.is_list {
                    text = Value::call(site, Function::Join, [Value::string(site, ","), text]);
                }
                not(Value::call(site, Function::Equals, [text, Value::string(site, "")]))
            }
        }
    }
}
