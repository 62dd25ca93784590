//! How what a module makes gets its logical ID. **This never changes:** a changed ID replaces a user's live resource.
//!
//! An *inner ID* is the one that an entry has when its module is expanded by itself. The instance's own ID goes before
//! it, unless `LogicalIds` says otherwise. The result is an inner ID of the caller, and so on outwards.

use std::rc::Rc;

use super::frame::Instance;
use crate::aws::logical_id;
use crate::eval::Evaluator;
use crate::residual::{FrameId, Guards, Kind, Located, Value};
use crate::syntax::{Entry, Expr, Section};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Result, run_all};
use crate::tree::node::{Node, Text};
use crate::tree::wording::Shown;

/// What `LogicalIds` says.
pub(super) struct Naming<'t> {
    /// Each inner ID that is given a whole ID, with that and the place where it is written.
    whole: Vec<(Text, Text, Site<'t>)>,
    /// What goes before and after each of the others.
    around: (Text, Text),
}

/// A resource, or an exported output, of a module or of the instances in it.
pub(crate) struct InnerEntry {
    pub id: Text,
    /// All of them, from the outermost template on.
    pub guards: Guards,
}

fn concatenated(parts: [&str; 3]) -> Text {
    let mut id = Text::with_capacity(parts.iter().map(|part| part.len()).sum());
    parts.into_iter().for_each(|part| id.push_str(part));
    id
}

impl<'t> Evaluator<'t> {
    /// The ID of what has the ID `inner` in `frame`, in the innermost template that holds both it and `viewer`.
    pub(crate) fn id_seen_from(&self, viewer: FrameId, frame: FrameId, inner: &Text) -> Result<'t, Text> {
        let mut id = inner.clone();
        for frame in self.outwards(frame) {
            match &frame.instance {
                Some(instance) if !self.is_within(viewer, frame.id) => id = self.outer_id(instance, &id)?,
                _ => break,
            }
        }
        Ok(id)
    }

    /// The ID that the output has for it.
    #[inline]
    pub(crate) fn final_id(&self, frame: FrameId, inner: &Text) -> Result<'t, Text> {
        if frame == FrameId::OUTERMOST {
            Ok(inner.clone())
        } else {
            self.id_seen_from(FrameId::OUTERMOST, frame, inner)
        }
    }

    pub(in crate::eval) fn is_within(&self, inner: FrameId, outer: FrameId) -> bool {
        // A frame is made after its caller's.
        inner.0 >= outer.0 && self.outwards(inner).any(|frame| frame.id == outer)
    }

    pub(crate) fn outer_id(&self, instance: &Instance<'t>, inner: &str) -> Result<'t, Text> {
        let site = self.written_instance(instance).site;
        self.budget.work(site, 1 + inner.len() / 32)?;
        let Some(naming) = self.naming(instance)? else { return Ok(concatenated([&instance.member.id, inner, ""])) };
        let whole = naming.whole.iter().find(|(named, ..)| named == inner);
        Ok(whole.map_or_else(|| concatenated([&naming.around.0, inner, &naming.around.1]), |(_, id, _)| id.clone()))
    }

    /// The inner IDs to which `instance` would give the ID `outer`.
    pub(in crate::eval) fn inner_ids(&self, instance: &Instance<'t>, outer: &str) -> Result<'t, Vec<Text>> {
        let Some(naming) = self.naming(instance)? else {
            return Ok(Vec::from_iter(outer.strip_prefix(instance.member.id.as_str()).map(Text::from)));
        };
        let by_pattern =
            outer.strip_prefix(naming.around.0.as_str()).and_then(|rest| rest.strip_suffix(naming.around.1.as_str()));
        let by_pattern = by_pattern.filter(|inner| naming.whole.iter().all(|(named, ..)| named != inner));
        let by_name = naming.whole.iter().filter(|(_, id, _)| id == outer).map(|(inner, ..)| inner.clone());
        Ok(by_name.chain(by_pattern.map(Text::from)).collect())
    }

    fn naming(&self, instance: &Instance<'t>) -> Result<'t, Option<Rc<Naming<'t>>>> {
        let Some(written) = self.written_instance(instance).get("LogicalIds") else { return Ok(None) };
        let memo = &instance.rare.get_or_init(Box::default).naming;
        let read = || self.in_caller(instance, || self.read_naming(instance, written).map(Rc::new));
        let naming = self.remember(memo, "LogicalIds", written.site(), read)?;
        self.budget.work(written.site(), naming.whole.len() / 8).map(|()| Some(naming))
    }

    fn read_naming(&self, instance: &Instance<'t>, written: &Expr<'t>) -> Result<'t, Naming<'t>> {
        let site = written.site();
        let known = |value: &Value<'t>| {
            self.reduce(value).map_err(|halt| halt.needed(site, "`LogicalIds` must be known during expansion"))
        };
        let given = known(&self.eval(written, &instance.member.scope)?)?;
        let fields = match given.kind() {
            Kind::Object(object) => self.check_closed(object, site).map(|()| object.fields.clone())?,
            _ => vec![("*".into(), given.clone())],
        };
        self.budget.make(site, fields.len())?;
        let mut naming = Naming { whole: Vec::new(), around: (instance.member.id.clone(), Text::new()) };
        run_all(fields.into_iter().map(|(inner, value)| {
            let site = given.site.get(&inner).unwrap_or(site);
            let value = known(&value)?;
            if matches!(value.kind(), Kind::NoValue) {
                return Ok(());
            }
            let id =
                self.scalar(&value).map_err(|halt| halt.needed(site, "`LogicalIds` must be known during expansion"))?;
            let refuse = |why: &str| {
                let cause = format!("`{}` {why}", Shown(id.text().unwrap_or_default()));
                let remedy =
                    "write a pattern such as \"Old*\", or an object such as `{Table: Ledger, \"*\": \"Old*\"}`";
                Err(Fault::new(Code::BAD_LOGICAL_IDS, site, cause).remedy(remedy).into())
            };
            let text = id.text().unwrap_or_default();
            match (inner == "*", text.split_once('*')) {
                _ if matches!(id, Node::ZeroPadded(..)) => {
                    return refuse("has bare digits with a leading 0, which tools may read as octal");
                }
                (true, Some((before, after))) if logical_id::is_legal(&format!("{before}A{after}")) => {
                    naming.around = (before.into(), after.into())
                }
                (true, _) => return refuse("is not a pattern, which is ASCII letters and digits around one `*`"),
                (false, _) if logical_id::is_legal(text) => naming.whole.push((inner, text.into(), site)),
                (false, _) => return refuse("is not a legal logical ID, which is 1 to 255 ASCII letters and digits"),
            }
            Ok(())
        }))?;
        Ok(naming)
    }

    /// Refuses a key of `LogicalIds` or `Overrides` that names nothing. What was meant would be replaced, or left as it is.
    pub(crate) fn check_inner_ids(&self, frame: FrameId, instance: &Instance<'t>) -> Result<'t, ()> {
        let check = |attribute: &str, sections: &[Section], keys: Vec<(&Text, Site<'t>)>| {
            let mut ids = foldhash::HashSet::default();
            for section in sections.iter().filter(|_| !keys.is_empty()) {
                ids.extend(self.inner_entries(frame, *section)?.into_iter().map(|entry| entry.id));
            }
            let unknown = keys.into_iter().filter(|(key, _)| !ids.contains(*key)).map(|(key, site)| {
                let cause = format!(
                    "`{attribute}` names `{}`, and the instance `{}` makes nothing with that inner ID",
                    Shown(key),
                    instance.member.id
                );
                let fault = Fault::new(Code::BAD_LOGICAL_IDS, site, cause).on_key();
                Err(self.with_choices(fault, site, (key, "inner IDs"), ids.iter().map(Text::as_str)))
            });
            self.in_caller(instance, || run_all(unknown))
        };
        if let Some(naming) = self.naming(instance)? {
            let keys = naming.whole.iter().map(|(inner, _, site)| (inner, *site));
            check("LogicalIds", &[Section::Resources, Section::Outputs], keys.collect())?;
        }
        let Some(overrides) = self.overrides(instance)? else { return Ok(()) };
        let Kind::Object(object) = overrides.kind() else { return Ok(()) };
        let given = object.fields.iter().filter(|(_, value)| !matches!(value.kind(), Kind::NoValue));
        check(
            "Overrides",
            &[Section::Resources],
            given.map(|(inner, value)| (inner, overrides.site.get(inner).unwrap_or(value.site))).collect(),
        )
    }

    /// All that `frame` has in `section`, whether or not it is switched off.
    pub(crate) fn inner_entries(&self, id: FrameId, section: Section) -> Result<'t, Vec<InnerEntry>> {
        let (frame, program) = (self.frame(id), self.program_in(id));
        let site = self.module_in(id).map_or(&self.template.root, |module| module.node);
        let _level = self.budget.enter(site)?;
        let mut entries = Vec::new();
        for located in self.declared_entries(id, section)? {
            let entry = self.entry_at(section, located)?;
            if section == Section::Resources || entry.body.get("Export").is_some() {
                entries.push(InnerEntry { id: entry.id, guards: frame.guards.and(&self.guards_at(section, located)?) });
            }
        }
        for (index, family) in program.families.iter().enumerate().filter(|(_, family)| family.instantiation.is_some())
        {
            for inner in
                self.plan(frame.family(index), family.body.site)?.members.iter().filter_map(|member| member.instance)
            {
                let nested = self.inner_entries(inner, section)?;
                self.budget.make(site, nested.len())?;
                for entry in nested {
                    entries.push(InnerEntry { id: self.id_seen_from(id, inner, &entry.id)?, ..entry });
                }
            }
        }
        Ok(entries)
    }

    /// The entries that `frame` itself makes in `section`, and so not those of its instances.
    pub(super) fn declared_entries(&self, frame: FrameId, section: Section) -> Result<'t, Vec<Located>> {
        let (program, mut entries) = (self.program_in(frame), Vec::new());
        for (index, (_, entry)) in program.entries(section).iter().enumerate() {
            match entry {
                Entry::Single(body) => {
                    self.budget.make(body.site, 1)?;
                    entries.push(Located::Written { frame, index: index as u32 });
                }
                Entry::Family(index) if program.families[*index].instantiation.is_none() => {
                    let (family, site) = (self.frame(frame).family(*index), program.families[*index].body.site);
                    let count = self.plan(family, site)?.members.len();
                    self.budget.make(site, count)?;
                    entries.extend((0..count as u32).map(|index| Located::Member { family, index }));
                }
                _ => {}
            }
        }
        Ok(entries)
    }
}
