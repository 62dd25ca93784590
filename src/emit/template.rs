//! Putting the whole template together, and holding it to CloudFormation's quotas.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::Emitter;
use super::sections::WrittenEntry;
use crate::aws::function::Function;
use crate::aws::transform;
use crate::residual::FrameId;
use crate::syntax::module::our_modules;
use crate::syntax::{Expr, Findings, Section};
use crate::text::write::json::compact_len;
use crate::tree::code::Code;
use crate::tree::fault::{Class, Fault, Faults};
use crate::tree::halt::{Halt, Result, gather, run_all};
use crate::tree::limits::{MAX_NESTING, MAX_OUTPUT_BYTES};
use crate::tree::node::{Extent, Node, Text};
use crate::tree::path::Path;
use crate::tree::wording::Shown;

impl<'t> Emitter<'_, 't> {
    /// The output, unless there are faults. If it may be partial there can be both.
    pub(crate) fn template(&self, findings: Findings<'t>) -> (Option<Node>, Faults<'t>) {
        let Findings { errors: mut faults, slips, .. } = findings;
        let output = self.sections(&slips, &mut faults);
        faults.add_all(self.tolerated.as_ref().and_then(RefCell::take).unwrap_or(Halt::Reported));
        (keep(output, &mut faults), faults)
    }

    fn sections(&self, slips: &[(Text, Fault<'t>)], faults: &mut Faults<'t>) -> Result<'t, Node> {
        let root = &self.evaluator.template.root;
        if faults.has(Class::Limit) {
            return Err(Halt::Reported);
        }
        keep(self.evaluator.fix_transform_parameters(), faults);
        let outermost = self.evaluator.frame(FrameId::OUTERMOST);
        // In order of name, so that nothing hangs on the written order.
        let mut families: Vec<_> = self.program.families.iter().enumerate().collect();
        families.sort_by_key(|(_, family)| (family.section, family.name));
        let plans = gather(
            families.iter().map(|(index, family)| self.evaluator.plan(outermost.family(*index), family.body.site)),
        );
        keep(plans, faults);
        let globals = self.tolerate(self.evaluate_globals(), |spoiled| spoiled.paths.push(Path::of_keys(["Globals"])));
        keep(globals, faults);
        let [resources, outputs, conditions] = Section::ALL.map(|section| keep(self.section(section), faults));
        let globals = self.tolerate(self.globals(), |spoiled| spoiled.paths.push(Path::of_keys(["Globals"])));
        let globals = keep(globals, faults);
        keep(self.evaluator.uncommitted(|| self.check_unused_locals()), faults);
        let goes_on = faults.is_empty() || (self.tolerated.is_some() && !faults.has(Class::Limit));
        let (Some(resources), Some(outputs), Some(conditions), Some(globals), true) =
            (resources, outputs, conditions, globals, goes_on)
        else {
            self.warn_of_slips(slips, |id| {
                self.evaluator.resource_with_id(outermost.id, id, root, &|_| true).is_ok_and(|found| found.is_none())
            });
            return Err(Halt::Reported);
        };
        self.warn_of_slips(slips, |id| resources.iter().all(|resource| resource.id != id));
        self.tolerate(self.check_exports(&outputs), |_| {})?;
        let object = |entries: Vec<WrittenEntry>| Node::object(entries.into_iter().map(|entry| (entry.id, entry.node)));
        let (resources, outputs) = (object(resources), object(outputs));
        let conditions = Node::object(
            self.with_added_conditions(conditions, &[Some(&resources), Some(&outputs), globals.as_ref()])?,
        );

        let is_kept = |(key, _): &&(Text, Node)| match key.as_str() {
            "Locals" => false,
            "Modules" => our_modules(root).is_none(),
            "Globals" => globals.is_some(),
            _ => true,
        };
        let mut sections: Vec<_> = root.fields().unwrap_or_default().iter().filter(is_kept).cloned().collect();
        self.add_inner_mappings(&mut sections, [&resources, &outputs, &conditions].into_iter().chain(&globals))?;
        if let Some(globals) = globals {
            self.tolerate(self.check_globals(&globals, &resources), |_| {})?;
            if root.get("Globals") != Some(&globals) {
                set_section(&mut sections, "Globals", globals);
            }
        }
        for (section, node) in Section::ALL.into_iter().zip([resources, outputs, conditions]) {
            // What was written empty, or as something that CloudFormation will refuse, is not ours to change.
            if !self.program.entries(section).is_empty() || node.fields().is_some_and(|fields| !fields.is_empty()) {
                set_section(&mut sections, section.name(), node);
            }
        }
        let is_partial = !faults.is_empty() || self.has_gone_past_a_fault();
        let output = self.finish_template(sections, is_partial)?;
        if is_partial { Ok(output) } else { self.pinned(output) }
    }

    /// Adds the mappings of modules that the `written` sections use.
    fn add_inner_mappings<'n>(
        &self,
        sections: &mut Vec<(Text, Node)>,
        written: impl Iterator<Item = &'n Node>,
    ) -> Result<'t, ()> {
        fn add_names<'n>(node: &'n Node, names: &mut BTreeSet<&'n str>) {
            names.extend(
                Function::FindInMap.argument_in(node).and_then(|arguments| arguments.items()?.first()?.as_str()),
            );
            node.children().for_each(|(_, child)| add_names(child, names));
        }
        let mut names = BTreeSet::new();
        written.filter(|_| self.evaluator.has_inner_mappings()).for_each(|node| add_names(node, &mut names));
        let own = self.evaluator.template.root.get("Mappings").unwrap_or(&Node::NULL);
        let mut added = Vec::new();
        for (name, (_, mapping)) in
            names.into_iter().filter_map(|name| Some((name, self.evaluator.inner_mapping_called(name)?)))
        {
            if let Some(taken) = own.get(name) {
                let clash = Fault::new(Code::ID_CLASH, taken, "the macro needs this name for a mapping of a module");
                return Err(clash.on_key().remedy("rename it").into());
            }
            added.push((name.into(), mapping.clone()));
        }
        if !added.is_empty() {
            set_section(
                sections,
                "Mappings",
                Node::object(own.fields().unwrap_or_default().iter().cloned().chain(added)),
            );
        }
        Ok(())
    }

    fn finish_template(&self, mut sections: Vec<(Text, Node)>, is_partial: bool) -> Result<'t, Node> {
        let root = &self.evaluator.template.root;
        sections.retain_mut(|(key, node)| {
            key != "Transform"
                || transform::without_macro(node, &self.evaluator.inputs.macro_name)
                    .map(|others| *node = others.with_id(node.id()))
                    .is_some()
        });
        let output = Node::object(sections).with_id(root.id());
        let resources = root.get("Resources").unwrap_or(root);
        if output.get("Resources").is_none() && !is_partial {
            let remedy =
                "CloudFormation needs one: add an `AWS::CloudFormation::WaitConditionHandle`, which does nothing";
            return Err(Fault::new(
                Code::NOT_A_TEMPLATE,
                resources,
                "no resource is left once the template is expanded",
            )
            .on_key()
            .remedy(remedy)
            .into());
        }
        let extent = output.extent();
        if extent.levels > MAX_NESTING {
            let path: Vec<_> = std::iter::successors(Some(("", &output)), |(_, node)| deepest_field(node))
                .skip(1)
                .take(2)
                .map(|(key, _)| key)
                .collect();
            let site = path.iter().fold(root, |site, key| site.get(key).unwrap_or(site));
            let cause = format!("once expanded, `{}` is nested more than 100 levels deep", Shown(&path.join(".")));
            return Err(Fault::new(Code::TOO_DEEP, site, cause).on_key().into());
        }
        if let Some(bytes) = bytes_past_quota(&output, extent) {
            let cause =
                format!("the expanded template is {bytes} bytes as compact JSON, and CloudFormation allows 1,000,000");
            return Err(Fault::new(Code::OVER_QUOTA, resources, cause)
                .on_key()
                .remedy("make fewer or smaller values, or split the stack")
                .into());
        }
        Ok(output)
    }

    /// A local that nothing uses may lack a value or a parameter, but it may not be invalid.
    fn check_unused_locals(&self) -> Result<'t, ()> {
        let check = |(index, (_, expr)): (usize, &(_, Expr<'t>))| match self.evaluator.local(
            FrameId::OUTERMOST,
            index,
            expr.site(),
        ) {
            Ok(_) => Ok(()),
            Err(fault) => fault.without(Class::Value).or_else(|halt| halt.without(Class::NotGiven)),
        };
        run_all(self.program.locals.iter().enumerate().map(check))
    }

    fn warn_of_slips(&self, slips: &[(Text, Fault<'t>)], is_unknown: impl Fn(&str) -> bool) {
        for (_, warning) in slips.iter().filter(|(name, _)| is_unknown(name)) {
            self.evaluator.warn(warning.clone());
        }
    }
}

/// The size of `output` as compact JSON, if CloudFormation would refuse it.
pub(super) fn bytes_past_quota(output: &Node, extent: Extent) -> Option<usize> {
    // Most templates are too small for any number of escapes to matter.
    let may_be_past = extent.least_bytes > MAX_OUTPUT_BYTES / 6;
    may_be_past.then(|| compact_len(output)).filter(|bytes| *bytes > MAX_OUTPUT_BYTES)
}

fn deepest_field(node: &Node) -> Option<(&str, &Node)> {
    node.fields()?.iter().map(|(key, value)| (key.as_str(), value)).max_by_key(|(_, value)| value.extent().levels)
}

/// Replaces a section, or adds it after the declarations. An empty one is left out.
pub(super) fn set_section(sections: &mut Vec<(Text, Node)>, name: &str, node: Node) {
    const DECLARATIONS: [&str; 4] = ["Transform", "Parameters", "Rules", "Mappings"];
    let position = sections.iter().position(|(key, _)| key == name);
    match (position, node.fields().is_some_and(<[_]>::is_empty)) {
        (Some(position), true) => drop(sections.remove(position)),
        (Some(position), false) => sections[position].1 = node.with_id(sections[position].1.id()),
        (None, true) => {}
        (None, false) => {
            let position = sections.iter().rposition(|(key, _)| DECLARATIONS.contains(&key.as_str()));
            sections.insert(position.map_or(0, |position| position + 1), (name.into(), node));
        }
    }
}

fn keep<'t, T>(result: Result<'t, T>, faults: &mut Faults<'t>) -> Option<T> {
    result.map_err(|halt| faults.add_all(halt)).ok()
}
