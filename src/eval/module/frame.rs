//! What is kept for each template that is being expanded: the outermost, and a module once for each instance.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use foldhash::HashMap;

use super::naming::Naming;
use crate::eval::expr::Binding;
use crate::eval::family::plan::{Member, MemberScope, Plan};
use crate::eval::memo::Memo;
use crate::eval::{Evaluator, Scope};
use crate::residual::{FamilyId, FrameId, Guards, Value};
use crate::syntax::module::Module;
use crate::syntax::{Body, Family, Program};
use crate::tree::budget::VALUE_BYTES;
use crate::tree::code::Code;
use crate::tree::fault::Fault;
use crate::tree::halt::{Halt, Result};
use crate::tree::limits::{MAX_LISTED_CHOICES, MAX_NESTING};
use crate::tree::node::Text;
use crate::tree::wording::Shown;

pub(crate) struct Frame<'t> {
    pub id: FrameId,
    /// What its entries and locals are evaluated in.
    pub scope: MemberScope<'t>,
    /// The conditions of its instance, and of those around that.
    pub guards: Guards,
    pub instance: Option<Instance<'t>>,
    pub(in crate::eval) locals: Vec<Memo<'t, Value<'t>>>,
    pub(in crate::eval) plans: Vec<Memo<'t, Rc<Plan<'t>>>>,
}

pub(crate) struct Instance<'t> {
    pub module: usize,
    /// The caller's family that it is a member of, and its position in the plan.
    pub family: FamilyId,
    pub position: usize,
    pub member: Member<'t>,
    pub(super) arguments: Vec<Memo<'t, Value<'t>>>,
    /// Most instances need none of these.
    pub(super) rare: OnceCell<Box<RareMemos<'t>>>,
    pub(super) outputs: NamedMemos<'t, Option<(Value<'t>, Guards)>>,
    pub(super) conditions: NamedMemos<'t, Value<'t>>,
}

#[derive(Default)]
pub(super) struct RareMemos<'t> {
    pub properties: Memo<'t, Value<'t>>,
    pub overrides: Memo<'t, Value<'t>>,
    pub naming: Memo<'t, Rc<Naming<'t>>>,
}

pub(super) type NamedMemos<'t, T> = RefCell<HashMap<Text, Rc<Memo<'t, T>>>>;

fn memos<T: Default>(count: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(count).collect()
}

impl<'t> Frame<'t> {
    pub(in crate::eval) fn outermost(program: &Program<'t>) -> Self {
        let (locals, plans) = (memos(program.locals.len()), memos(program.families.len()));
        Self {
            id: FrameId::OUTERMOST,
            scope: MemberScope::new(),
            guards: Guards::default(),
            instance: None,
            locals,
            plans,
        }
    }

    pub(crate) fn family(&self, index: usize) -> FamilyId {
        FamilyId { frame: self.id, index: index as u32 }
    }
}

/// The template that an expression with this scope is written in.
#[inline]
pub(crate) fn frame_of(scope: &Scope) -> FrameId {
    scope.first().and_then(Option::as_ref).map_or(FrameId::OUTERMOST, |first| first.frame)
}

impl<'t> Evaluator<'t> {
    pub(crate) fn frame(&self, id: FrameId) -> Rc<Frame<'t>> {
        self.frames.borrow()[id.0 as usize].clone()
    }

    /// `frame`, and then each one around it.
    pub(crate) fn outwards(&self, frame: FrameId) -> impl Iterator<Item = Rc<Frame<'t>>> {
        std::iter::successors(Some(self.frame(frame)), |inner| Some(self.frame(inner.instance.as_ref()?.family.frame)))
    }

    pub(crate) fn module_in(&self, frame: FrameId) -> Option<&Module<'t>> {
        Some(&self.program.modules[self.frames.borrow()[frame.0 as usize].instance.as_ref()?.module])
    }

    #[inline]
    pub(crate) fn program_in(&self, frame: FrameId) -> &Program<'t> {
        self.module_in(frame).map_or(&self.program, |module| &module.program)
    }

    pub(crate) fn family(&self, id: FamilyId) -> &Family<'t> {
        &self.program_in(id.frame).families[id.index as usize]
    }

    /// The resource that the caller wrote.
    pub(crate) fn written_instance(&self, instance: &Instance<'t>) -> &Body<'t> {
        &self.family(instance.family).body
    }

    /// Makes the frame of a `member` of a family of instances. Nothing in it is evaluated yet.
    pub(in crate::eval) fn instantiate(
        &self,
        family: FamilyId,
        position: usize,
        member: &Member<'t>,
    ) -> Result<'t, FrameId> {
        let written = self.family(family);
        let module =
            written.instantiation.and_then(|of| of.module).filter(|module| !self.program.modules[*module].is_faulty);
        let module = module.ok_or(Halt::Reported)?;
        let (program, site) = (&self.program.modules[module].program, written.body.site);
        let (parameters, locals, families) =
            (program.names.parameters.len(), program.locals.len(), program.families.len());
        if self.outwards(family.frame).nth(MAX_NESTING).is_some() {
            let cause = "instances of modules are nested more than 100 levels deep";
            return Err(Fault::limit(Code::TOO_DEEP, site, cause).on_key().remedy("use fewer levels").into());
        }
        let caller = self.frame(family.frame);
        let bytes = size_of::<Frame>() + (2 * (parameters + locals + families) + 2 + caller.guards.len()) * VALUE_BYTES;
        self.budget.keep(|| self.budget.copy(site, bytes)).0?;

        let id = FrameId(self.frames.borrow().len() as u32);
        let (rare, outputs, conditions) = Default::default();
        let instance = Instance {
            module,
            family,
            position,
            member: member.clone(),
            arguments: memos(parameters),
            rare,
            outputs,
            conditions,
        };
        self.frames.borrow_mut().push(Rc::new(Frame {
            id,
            scope: MemberScope::from_iter([Some(Rc::new(Binding::of_instance(site, id)))]),
            guards: caller.guards.and(&member.guards),
            instance: Some(instance),
            locals: memos(locals),
            plans: memos(families),
        }));
        Ok(id)
    }

    /// `halt`, which arose in `frame`, with each instance that led there.
    #[cold]
    pub(crate) fn arisen_in(&self, frame: FrameId, halt: Halt<'t>) -> Halt<'t> {
        if self.program.modules.is_empty() {
            return halt;
        }
        let place = |frame: Rc<Frame<'t>>| {
            let instance = frame.instance.as_ref()?;
            Some((self.written_instance(instance).site, format!("in the instance `{}`", Shown(&instance.member.id))))
        };
        let places: Vec<_> = self.outwards(frame).filter_map(place).take(MAX_LISTED_CHOICES).collect();
        match self.budget.work(&self.template.root, (1 + places.len()) * halt.steps_to_carry()) {
            Ok(()) => halt.in_instances(&places),
            Err(refusal) => halt.and(refusal),
        }
    }

    /// Computes something that the caller of `instance` wrote.
    #[inline]
    pub(crate) fn in_caller<T>(
        &self,
        instance: &Instance<'t>,
        compute: impl FnOnce() -> Result<'t, T>,
    ) -> Result<'t, T> {
        compute().map_err(|halt| {
            let site = self.written_instance(instance).site;
            self.arisen_in(instance.family.frame, self.for_items(halt, site, instance.member.scope.iter()).shared())
        })
    }
}
