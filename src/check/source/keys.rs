//! Keys that do not do what they seem to: an unknown attribute, and a `${…}` that nothing fills in.

use foldhash::{HashMap, HashSet};

use crate::aws::function::PSEUDO_PARAMETERS;
use crate::aws::function::{FUNCTION_PREFIX, Function};
use crate::aws::parameter;
use crate::check::walk::WrittenTemplate;
use crate::check::walk::{
    EXPANDED_SECTIONS, along, below, entries, fields, first_word, follow, heads, holes, names_of, visit_sections,
};
use crate::syntax::bindings::DeclarationKind;
use crate::syntax::module::module_name;
use crate::syntax::{Section, ends_in_suffix};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::MAX_FAULTS;
use crate::tree::node::Node;
use crate::tree::path::Path;
use crate::tree::wording::{Shown, choices, closest};

const OUR_SECTIONS: [&str; 2] = ["Locals", "Modules"];

fn attributes(section: Section) -> Vec<&'static str> {
    let own: &[&str] = match section {
        Section::Resources => &[
            "Type",
            "Properties",
            "Condition",
            "CreationPolicy",
            "DeletionPolicy",
            "DependsOn",
            "Description",
            "Metadata",
            "UpdatePolicy",
            "UpdateReplacePolicy",
            "Version",
            // SAM's.
            "Connectors",
            "IgnoreGlobals",
        ],
        Section::Outputs => &["Value", "Condition", "Delimiter", "Description", "Export"],
        Section::Conditions => &["Condition"],
    };
    [own, &["Map", "MapOptions"]].concat()
}

pub(super) fn unknown_attributes(root: &Node, has_other_macro: bool) -> Vec<Diagnostic> {
    let warning = |path, cause: String, remedy| {
        Diagnostic::new(Code::UNKNOWN_ATTRIBUTE, cause).help(remedy).at(path).focused(Focus::Key)
    };
    let mut found = Vec::new();
    for (name, _) in fields(root).iter().filter(|(name, _)| !OUR_SECTIONS.contains(&name.as_str())) {
        if let Some(meant) = closest(name, OUR_SECTIONS).filter(|_| !EXPANDED_SECTIONS.contains(&name.as_str())) {
            let cause = format!("there is no section `{}`", Shown(name));
            found.push(warning(Path::of_keys([name.as_str()]), cause, format!("did you mean `{meant}`?")));
        }
    }
    for section in Section::ALL {
        let known = attributes(section);
        // An instance has other attributes, and the parser refuses any that it does not know.
        for (path, entry) in entries(root, section).into_iter().filter(|(_, entry)| module_name(entry).is_none()) {
            // Another macro may have attributes of its own, so only what looks like a slip is one.
            let is_unsure = has_other_macro || Function::Transform.argument_in(entry).is_some();
            let names = fields(entry).iter().map(|(name, _)| name.as_str());
            let unknown = names
                .filter(|name| !known.contains(name) && !name.starts_with(FUNCTION_PREFIX))
                .filter(|name| !is_unsure || closest(name, known.iter().copied()).is_some());
            for name in unknown.take(MAX_FAULTS.saturating_sub(found.len())) {
                let cause = format!("an entry of `{}` has no attribute `{}`", section.name(), Shown(name));
                found.push(warning(below(&path, name), cause, choices(name, "attributes", known.iter().copied())));
            }
        }
    }
    found
}

/// A name in a key, where the parser does not refuse it: outside a body, or that of a pseudo parameter. CloudFormation
/// fills in none, and the macro only those with a suffix.
pub(super) fn names_in_keys(&WrittenTemplate { root, bindings, .. }: &WrittenTemplate) -> Vec<Diagnostic> {
    // Whether the macro can know each name's value.
    let pseudo =
        PSEUDO_PARAMETERS.map(|name| (name, matches!(name, "AWS::Region" | "AWS::AccountId" | "AWS::Partition")));
    let parameters = parameter::declared(root).map(|found| (found.name.as_str(), !found.is_secret && !found.is_ssm));
    let locals = names_of(bindings, &[DeclarationKind::Local]);
    let variables = names_of(bindings, &[DeclarationKind::Variable, DeclarationKind::Let]);
    let mut names: HashMap<_, _> = parameters.chain(locals.iter().map(|name| (*name, true))).collect();
    names.extend(pseudo);
    bindings.of_kind(DeclarationKind::LoopIdentifier).for_each(|identifier| _ = names.remove(identifier.name.as_str()));

    let mut found = Vec::new();
    visit_sections(root, &EXPANDED_SECTIONS, |path, node| {
        for (key, _) in fields(node).iter().filter(|_| path.0.len() > 1) {
            let Some((hole, is_known)) = unfilled_hole(key, &names, &locals, &variables) else { continue };
            if found.len() == MAX_FAULTS || is_substituted_by_step_functions(root, path, hole) {
                continue;
            }
            let hole = Shown(hole);
            let remedy = if is_known {
                format!("write `${{{hole}::Text}}` to have the macro fill it in")
            } else {
                "its value is not known during expansion, so no key can hold it".into()
            };
            let warning = Diagnostic::new(Code::NAME_IN_KEY, format!("`${{{hole}}}` stays as it is written in a key"));
            found.push(warning.help(remedy).at(below(path, key)).focused(Focus::Key));
        }
    });
    found
}

/// The first `${…}` that holds one of `names` and is left as it is, and whether the macro could fill it in.
fn unfilled_hole<'k>(
    key: &'k str,
    names: &HashMap<&str, bool>,
    locals: &HashSet<&str>,
    variables: &HashSet<&str>,
) -> Option<(&'k str, bool)> {
    let is_filled = |hole: &str| ends_in_suffix(hole) || variables.contains(first_word(hole));
    let mut outer = holes(key).map(str::trim).filter(|hole| !is_filled(hole));
    outer.find_map(|outer| {
        let is_local = locals.contains(first_word(outer));
        if is_local && heads(outer).any(|head| variables.contains(head)) {
            return None;
        }
        // A policy's own variable may have a name of ours inside it, as in `${aws:PrincipalTag/${Team}}`.
        let mut candidates = [outer].into_iter().chain(holes(outer).map(str::trim)).filter(|hole| !is_filled(hole));
        candidates.find_map(|hole| {
            let local = hole.split_once('.').map(|(head, _)| head).filter(|head| locals.contains(head));
            Some((hole, *names.get(local.unwrap_or(hole))?))
        })
    })
}

fn is_substituted_by_step_functions(root: &Node, path: &Path, name: &str) -> bool {
    let keys = ["Properties", "DefinitionSubstitutions", name];
    along(root, path).nth(2).is_some_and(|resource| !follow(resource, &Path::default(), &keys).is_empty())
}
