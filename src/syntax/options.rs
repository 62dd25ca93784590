//! The options of a `Fn::Map` or a family.

use super::expr::Expr;
use super::lets::with_indirect_uses;
use super::map::{Iteration, Zip};
use super::parser::{Context, Parser, Purpose};
use super::program::Section;
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Faults, Site};
use crate::tree::node::{Node, names_function};
use crate::tree::wording::{Shown, is_one_slip_from};

const OPTIONS: [&str; 8] = ["Zip", "Defaults", "Let", "Where", "Sorted", "Key", "LogicalId", "BatchSize"];

/// Refuses an attribute beside `Map` that was meant for us. SAM drops attributes that it does not know, so a
/// misplaced `Where` would filter nothing, and no tool would say so.
pub(super) fn misplaced_option<'t>(name: &str, value: Site<'t>) -> Option<Fault<'t>> {
    const EDITS: usize = 2;
    let is_near = |meant: &str| {
        name.len() <= 4 * meant.len() && strsim::osa_distance(&name.to_lowercase(), &meant.to_lowercase()) <= EDITS
    };
    let misplaced =
        || Fault::new(Code::MISPLACED, value, format!("`{}` beside `Map` would have no effect", Shown(name))).on_key();
    match OPTIONS.into_iter().find(|option| option.eq_ignore_ascii_case(name)) {
        Some(option) => {
            Some(misplaced().remedy(format!("options go in `MapOptions`: write `MapOptions: {{{option}: …}}`")))
        }
        None if name.eq_ignore_ascii_case("Locals") => Some(
            misplaced()
                .remedy("`Locals` is a top-level section. For a value of each item, write `MapOptions: {Let: …}`"),
        ),
        None => is_near("MapOptions").then(|| misplaced().meaning(name, "MapOptions")),
    }
}

/// Refuses an attribute that was meant as `Map`. SAM would drop it, and deploy one resource in place of the family.
pub(super) fn misspelt_map<'t>(name: &str, value: Site<'t>) -> Option<Fault<'t>> {
    let may_be_variables = value.fields().is_some() || value.items().is_some();
    (may_be_variables && is_one_slip_from(name, "Map")).then(|| {
        let cause = format!("there is no attribute `{}`", Shown(name));
        Fault::new(Code::MAP_MISSPELT, value, cause).on_key().meaning(name, "Map")
    })
}

impl<'t> Parser<'_, 't> {
    /// The variables of the map are in scope from `first_slot` on. `around` is the context of the whole map.
    pub(super) fn options(
        &mut self,
        options: Site<'t>,
        iteration: &mut Iteration<'t>,
        first_slot: usize,
        family_of: Option<Section>,
        around: Context,
        faults: &mut Faults<'t>,
    ) {
        let Some(fields) = options.fields() else {
            return faults.add(Fault::new(
                Code::BAD_OPTION,
                options,
                "the options of a map must be an object, such as `{Zip: Shortest}`",
            ));
        };
        let context = around.computed();
        if let Some(defaults) = options.get("Defaults") {
            self.defaults(defaults, options, iteration, context, faults);
        }
        // A `Let` is part of the body, where a family needs a key or a `*`.
        let as_body = Context { needs_star: around.purpose != Purpose::Dependency, ..context };
        iteration.lets = self.lets(options, first_slot, as_body).into();
        for (name, value) in fields {
            let misplaced = |place: &str| {
                Fault::new(Code::BAD_OPTION, value, format!("the option `{name}` applies only to {place}")).on_key()
            };
            match (name.as_str(), value.text()) {
                ("Zip", Some("Shortest")) => iteration.zip = Zip::Shortest,
                ("Zip", Some("Longest")) => iteration.zip = Zip::Longest,
                ("Zip", typed) => {
                    faults.add(
                        Fault::new(Code::BAD_OPTION, value, "the option `Zip` must be written as one of its choices")
                            .choosing(typed.unwrap_or_default(), "choices", &["Shortest", "Longest"]),
                    );
                }
                ("Sorted", Some(truth @ ("true" | "false"))) => iteration.is_sorted = truth == "true",
                ("Sorted", _) => {
                    faults.add(Fault::new(Code::BAD_OPTION, value, "the option `Sorted` must be `true` or `false`"))
                }
                ("Where", _) => iteration.filter = Some(self.expr(value, context.with(Purpose::Condition))),
                ("Defaults", _) => {}
                ("Let", _) if value.fields().is_some_and(|lets| !lets.iter().any(|(name, _)| names_function(name))) => {
                }
                ("Let", _) => {
                    let cause = "the option `Let` must be written out as an object of names and values";
                    faults.add(Fault::new(Code::BAD_OPTION, value, cause));
                }
                ("Key" | "LogicalId", _) if family_of.is_none() => faults.add(misplaced("a family")),
                ("Key", _) => iteration.key = Some(self.naming(value, iteration, first_slot, context)),
                ("LogicalId", _) => iteration.logical_id = Some(self.naming(value, iteration, first_slot, context)),
                ("BatchSize", _) if family_of != Some(Section::Resources) => {
                    faults.add(misplaced("a family of resources"))
                }
                ("BatchSize", _) => {
                    iteration.batch_size = Some(self.expr(value, context));
                    iteration.is_ordered = true;
                }
                _ => {
                    let unknown = Fault::new(Code::BAD_OPTION, value, format!("there is no option `{}`", Shown(name)));
                    faults.add(unknown.on_key().choosing(name, "options", &OPTIONS));
                }
            }
        }
    }

    /// `Key` or `LogicalId`, noting which variables it uses.
    fn naming(
        &mut self,
        value: Site<'t>,
        iteration: &mut Iteration<'t>,
        first_slot: usize,
        context: Context,
    ) -> Expr<'t> {
        let (naming, uses) = self.noting_uses(first_slot, |parser| parser.expr(value, context));
        for (variable, uses) in iteration.groups.iter_mut().flatten().zip(with_indirect_uses(uses, &iteration.lets)) {
            variable.in_key.item |= uses.item;
            variable.in_key.index |= uses.index;
        }
        naming
    }

    fn defaults(
        &mut self,
        defaults: Site<'t>,
        options: Site<'t>,
        iteration: &mut Iteration<'t>,
        context: Context,
        faults: &mut Faults<'t>,
    ) {
        let Some(fields) = defaults.fields() else {
            return faults.add(Fault::new(
                Code::BAD_OPTION,
                defaults,
                "the option `Defaults` must be an object with an entry for a variable",
            ));
        };
        let pads = options.get("Zip").and_then(Node::as_str) == Some("Longest");
        for (name, value) in fields {
            let parsed = self.expr(value, context);
            if !pads && value.fields().is_none() {
                let cause = "a default that is not a record applies only with `Zip: Longest`";
                faults.add(
                    Fault::new(Code::BAD_OPTION, value, cause)
                        .remedy("for a missing field, write `{x: {Field: value}}`"),
                );
            }
            if let Some(variable) = iteration.groups.iter_mut().flatten().find(|variable| variable.name == *name) {
                variable.defaults = Some(parsed);
            } else if !iteration.groups.is_empty() {
                let variables: Vec<_> = iteration.variables().map(|variable| variable.name.as_str()).collect();
                let cause =
                    format!("`Defaults` has an entry for `{}`, which is not a variable of this map", Shown(name));
                faults.add(Fault::new(Code::BAD_OPTION, value, cause).on_key().choosing(name, "variables", &variables));
            }
        }
    }
}
