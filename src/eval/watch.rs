//! What an editor learns from an expansion: the values that one node takes, and where each name led.
//!
//! The evaluator reports here as it goes, so an editor shows what the macro would do, and evaluates nothing itself.

use std::cell::{Cell, RefCell};

use foldhash::HashSet;
use indexmap::{IndexMap, IndexSet};

use super::family::plan::Member;
use super::module::frame::frame_of;
use super::{Evaluator, Scope};
use crate::residual::{Kind, Value};
use crate::syntax::{Expr, Family, Form};
use crate::tree::fault::Site;
use crate::tree::halt::Result;
use crate::tree::limits::ide::{MAX_WATCHED_NAMES, MAX_WATCHED_VALUES};
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::wording::Shown;

/// The node whose values are wanted.
#[derive(Clone)]
pub(crate) struct Watch {
    pub node: NodeId,
    /// Only the `${…}` with this inside, of a `Fn::Sub`, a formula or a key.
    pub hole: Option<Text>,
}

/// What was seen during one expansion, whether or not it had faults.
#[derive(Default)]
pub(crate) struct Sightings {
    /// The watched value for each combination of items, each as `x = orders`, after the instances that it is in.
    /// A faulty one is `None`.
    pub values: Vec<(Vec<String>, Option<Node>)>,
    /// There were more combinations than are recorded.
    pub has_more_values: bool,
    /// Each word that the watched node looked for in vain, with one that it could have found.
    pub choices: IndexSet<(Text, Text)>,
    /// These two are of the whole template.
    pub lookups: HashSet<FollowedWord>,
    pub members: Vec<PlannedMember>,
    /// The arguments of the modules' `NoEcho` parameters, longest first. The values may hold them.
    pub secrets: Vec<Text>,
}

/// A word after a dot or a `::`, in the name at `site`, led to the field or the variable whose value is `found`.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct FollowedWord {
    pub site: NodeId,
    pub word: Text,
    pub found: NodeId,
}

pub(crate) struct PlannedMember {
    pub family: NodeId,
    pub key: Text,
    pub id: Text,
    /// Where its items are written. In place of an item that is another member, it has that one's.
    pub rows: Vec<NodeId>,
}

/// The items as they are shown, and their positions, since two items may look alike.
type ItemsInScope = (Vec<String>, Vec<usize>);

pub(super) struct Watcher<'t> {
    watch: Watch,
    /// The holes of a name or a text have the node of the whole. They are evaluated while this is set.
    is_inside: Cell<bool>,
    values: RefCell<IndexMap<ItemsInScope, Option<Value<'t>>>>,
    seen: RefCell<Sightings>,
}

/// The expression for `${hole}` in a `Fn::Sub` or a formula.
fn piece<'f, 't>(form: &'f Form<'t>, hole: &str) -> Option<&'f Expr<'t>> {
    match form {
        Form::Sub { pieces, .. } | Form::Formula(_, pieces) => {
            pieces.iter().find(|(name, _)| name.trim() == hole).map(|(_, expr)| expr)
        }
        Form::Builtin(_, arguments) => piece(arguments.first()?.form()?, hole),
        _ => None,
    }
}

impl<'t> Evaluator<'t> {
    /// It must be tracing too.
    pub(crate) fn watching(self, watch: &Watch) -> Self {
        let (is_inside, values, seen) = Default::default();
        Self { watcher: Some(Box::new(Watcher { watch: watch.clone(), is_inside, values, seen })), ..self }
    }

    fn watcher_of(&self, site: Site<'t>) -> Option<&Watcher<'t>> {
        self.watcher.as_deref().filter(|watcher| watcher.watch.node == site.id())
    }

    /// Runs the evaluation of `form`, and records its value if it is watched.
    pub(super) fn watched(
        &self,
        site: Site<'t>,
        form: &Form<'t>,
        scope: &Scope<'t>,
        evaluate: impl FnOnce() -> Result<'t, Value<'t>>,
    ) -> Result<'t, Value<'t>> {
        let Some(watcher) = self.watcher_of(site).filter(|watcher| !watcher.is_inside.replace(true)) else {
            return evaluate();
        };
        let result = evaluate();
        let is_full = watcher.values.borrow().len() >= MAX_WATCHED_VALUES;
        let value = match &watcher.watch.hole {
            Some(hole) => piece(form, hole).filter(|_| !is_full).map(|expr| self.eval(expr, scope).ok()),
            None => Some(result.as_ref().ok().cloned()),
        };
        if is_full {
            watcher.seen.borrow_mut().has_more_values = true;
        } else if let Some(value) = value {
            let frames = self.outwards(frame_of(scope));
            let mut names: Vec<_> =
                frames.filter_map(|frame| Some(Shown(&frame.instance.as_ref()?.member.id).to_string())).collect();
            names.reverse();
            names.extend(self.describe_items(scope.iter()));
            let items = (names, scope.iter().flatten().map(|item| item.index).collect());
            // A computed key has the node of its value, and comes first, so the later one stands.
            watcher.values.borrow_mut().insert(items, value);
        }
        watcher.is_inside.set(false);
        result
    }

    pub(super) fn note_choices(&self, site: Site<'t>, typed: &str, candidates: &[&str]) {
        let Some(watcher) = self.watcher_of(site) else { return };
        let choices = &mut watcher.seen.borrow_mut().choices;
        let room = MAX_WATCHED_NAMES.saturating_sub(choices.len());
        choices.extend(candidates.iter().take(room).map(|name| (typed.into(), (*name).into())));
    }

    /// `found` is asked only while watching.
    #[inline]
    pub(super) fn note_lookup(&self, site: Site<'t>, word: &Text, found: impl FnOnce() -> NodeId) {
        let Some(watcher) = &self.watcher else { return };
        let lookups = &mut watcher.seen.borrow_mut().lookups;
        if lookups.len() < MAX_WATCHED_NAMES {
            lookups.insert(FollowedWord { site: site.id(), word: word.clone(), found: found() });
        }
    }

    pub(super) fn note_member(&self, family: &Family<'t>, member: &Member<'t>) {
        let Some(watcher) = &self.watcher else { return };
        let members = &mut watcher.seen.borrow_mut().members;
        if members.len() >= MAX_WATCHED_NAMES {
            return;
        }
        let rows = member.scope.iter().flatten().filter(|binding| binding.is_variable()).flat_map(|binding| {
            let source = match binding.item.kind() {
                Kind::Name(name) if name.is_resource() => members.iter().rfind(|other| other.id == name.target),
                Kind::Instance(frame) => {
                    let id = self.frame(*frame).instance.as_ref().map(|instance| instance.member.id.clone());
                    members.iter().rfind(|other| Some(&other.id) == id.as_ref())
                }
                _ => None,
            };
            source.map_or_else(|| vec![binding.item.site.id()], |source| source.rows.clone())
        });
        let (key, id, rows) = (member.key.clone(), member.id.clone(), rows.collect());
        members.push(PlannedMember { family: family.body.site.id(), key, id, rows });
    }

    /// What was seen, with each value as `write` gives it.
    pub(crate) fn take_sightings(&self, write: impl Fn(&Value<'t>) -> Option<Node>) -> Sightings {
        let Some(watcher) = &self.watcher else { return Sightings::default() };
        let values = watcher.values.take().into_iter();
        let values = values.map(|((items, _), value)| (items, value.as_ref().and_then(&write))).collect();
        Sightings { values, secrets: self.secret_texts(), ..watcher.seen.take() }
    }
}
