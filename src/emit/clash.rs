//! Two entries with one logical ID, or two outputs with one export.

use std::rc::Rc;

use foldhash::{HashMap, HashMapExt};

use super::Emitter;
use super::sections::WrittenEntry;
use crate::aws::logical_id;
use crate::eval::known::sketch::UNKNOWN;
use crate::eval::module::frame::Frame;
use crate::residual::FrameId;
use crate::residual::Guard;
use crate::syntax::{Meaning, Section};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Result, run_all};
use crate::tree::node::Node;
use crate::tree::wording::Shown;

impl<'t> Emitter<'_, 't> {
    fn description(&self, entry: &WrittenEntry) -> String {
        let own = entry.member_of.as_ref().map(|(family, key)| format!("the member `{}` of `{family}`", Shown(key)));
        let instance = |frame: Rc<Frame>| Some(format!("the instance `{}`", frame.instance.as_ref()?.member.id));
        let instances: Vec<_> = self.evaluator.outwards(entry.frame).filter_map(instance).collect();
        match (own, instances.is_empty()) {
            (own, true) => own.unwrap_or_else(|| format!("`{}`", Shown(&entry.id))),
            (own, false) => format!("{} in {}", own.as_deref().unwrap_or("an entry"), instances.join(" in ")),
        }
    }

    /// Nothing is overwritten, and nothing is renamed to dodge a clash.
    pub(super) fn check_ids(&self, section: Section, entries: &[WrittenEntry<'t>]) -> Result<'t, ()> {
        // A family's plan has already told its own members apart.
        let has_several_families = self.program.families.iter().filter(|family| family.section == section).count() > 1
            || self.program.names.has_instances;
        let mut members = HashMap::with_capacity(if has_several_families { entries.len() } else { 0 });
        let clashes = entries.iter().map(|member| {
            let WrittenEntry { id, member_of, frame, .. } = member;
            let (site, remedy) = match (&self.evaluator.frame(*frame).instance, member_of) {
                (Some(instance), _) => {
                    (self.evaluator.written_instance(instance).site, "rename one, or give the instance `LogicalIds`")
                }
                (None, Some(_)) => (member.site, "rename one, or set the option `Key` or `LogicalId`"),
                (None, None) => return Ok(()),
            };
            if *frame != FrameId::OUTERMOST && !logical_id::is_legal(id) {
                let cause = format!(
                    "{} would get the logical ID `{}`, which is not 1 to 255 ASCII letters and digits",
                    self.description(member),
                    Shown(id)
                );
                return Err(Fault::new(Code::BAD_LOGICAL_IDS, site, cause).on_key().remedy(remedy).into());
            }
            let is_own_family = |index: usize| {
                let family = &self.program.families[index];
                family.instantiation.is_some()
                    || (*frame == FrameId::OUTERMOST && member_of.as_ref().is_some_and(|(own, _)| *own == family.name))
            };
            let (other, other_site) = match (
                has_several_families.then(|| members.insert(id, member)).flatten(),
                self.program.names.get(section, id),
            ) {
                (Some(twin), _) => (self.description(twin), Some(twin.site)),
                // The name of an instance is in no output, so a resource may have it.
                (None, Some(Meaning::Family(index) | Meaning::Instance(index))) if is_own_family(index) => {
                    return Ok(());
                }
                (None, Some(meaning)) => (meaning.noun(section).to_owned(), None),
                (None, None) => return Ok(()),
            };
            let cause = format!("`{id}` is the logical ID of {}, and also names {other}", self.description(member));
            let clash = Fault::new(Code::ID_CLASH, site, cause).on_key().remedy(remedy);
            Err(other_site.into_iter().fold(clash, |clash, site| clash.also_at(site, "the other is made at")).into())
        });
        run_all(clashes)
    }

    pub(super) fn check_exports(&self, outputs: &[WrittenEntry<'t>]) -> Result<'t, ()> {
        let mut by_name = HashMap::<&Node, Vec<&WrittenEntry>>::default();
        let clashes = outputs.iter().map(|output| {
            let WrittenEntry { export: Some(export), guards, .. } = output else { return Ok(()) };
            let twins = by_name.entry(&export.name).or_default();
            // Two plain outputs may be valid under other parameters, unless they are written alike.
            let is_ours_to_judge = |twin: &&&WrittenEntry| match (
                &export.plain,
                twin.export.as_ref().and_then(|twin| twin.plain.as_ref()),
            ) {
                (Some(one), Some(other)) => one == other && **guards == *twin.guards,
                _ => true,
            };
            for twin in twins.iter().filter(is_ours_to_judge) {
                if self.are_created_together(guards, &twin.guards, export.site)? {
                    let name = export.sketch.replace(UNKNOWN, "…");
                    let cause = format!(
                        "`{}` and `{}` both export the name `{}`",
                        Shown(&twin.id),
                        Shown(&output.id),
                        Shown(&name)
                    );
                    let clash = Fault::new(Code::EXPORT_CLASH, export.site, cause)
                        .remedy("make each name differ, with `${x::Id}` for example");
                    let other = Some(twin.site).filter(|site| site.id() != output.site.id());
                    return Err(other
                        .into_iter()
                        .fold(clash, |clash, site| clash.also_at(site, "the other is at"))
                        .into());
                }
            }
            twins.push(output);
            Ok(())
        });
        run_all(clashes)
    }

    /// Whether two entries are seen to exist at once: now, or whenever one of them does.
    fn are_created_together(&self, one: &[Guard], other: &[Guard], site: Site<'t>) -> Result<'t, bool> {
        let are_met = |guards| self.evaluator.peek(|| self.evaluator.are_met(guards, site));
        Ok(match (are_met(one)?, are_met(other)?) {
            (Some(false), _) | (_, Some(false)) => false,
            (Some(true), Some(true)) => true,
            _ => one.len() == other.len() && one.iter().all(|guard| other.contains(guard)),
        })
    }
}
