//! What `sam package` and `aws cloudformation package` skip, crash on or rewrite, before any macro has run.

use super::build::EXPAND_FIRST;
use crate::aws::function::Function;
use crate::aws::route::Route;
use crate::aws::uploads::local_paths;
use crate::aws::uploads::{as_local, values_in_resources};
use crate::check::output::TrialView;
use crate::check::output::trace::OutputFault;
use crate::check::walk::{last_key, visit};
use crate::model::Model;
use crate::project::input::InputFile;
use crate::syntax::Section;
use crate::text::read::yaml::Plain;
use crate::text::source::{FileId, Span};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::MAX_FAULTS;
use crate::tree::node::Node;
use crate::tree::path::{Path, Step};
use crate::tree::wording::Shown;

/// The local paths that show only in the expansion, and so are neither built nor uploaded.
pub(in crate::check) fn skipped_paths(trial: TrialView) -> Vec<OutputFault> {
    let paths = local_paths(&trial.expansion.template.root).into_iter().filter_map(|(path, text)| {
        let key = Shown(last_key(&path).unwrap_or_default());
        let is_in_module = matches!(&path.0[..], [Step::Key(section), Step::Key(id), ..]
            if section == "Resources" && !trial.expansion.instances(Section::Resources, id).is_empty());
        let cause = if is_in_module {
            format!(
                "`sam build` and the packagers do not look into a module, and silently skip what is at this `{key}`"
            )
        } else {
            format!(
                "`sam build` and the packagers read `{key}` before the macro has computed it, and silently skip what \
                 is at that path"
            )
        };
        // A real value in place of a stand-in may make a URL.
        let may_be_url = trial.stand_ins.outline(text, &trial.expansion.made_from(&path)).starts_with('*');
        let warning = Diagnostic::new(Code::SAM_BUILD_SKIPS, cause).help(EXPAND_FIRST).at(path);
        (!may_be_url)
            .then(|| if is_in_module { OutputFault::of_place(warning) } else { OutputFault::if_rewritten(warning) })
    });
    paths.collect()
}

/// What depends on how a template that needs the macro is spelt, or on the file that a part of it is written in.
pub(in crate::check) fn slips_in_text(file: &InputFile, model: &Model, macro_name: &str) -> Vec<Diagnostic> {
    if !model.uses_language(macro_name) {
        return Vec::new();
    }
    let mut found = included_paths(file);
    Route::Bundle.sift(file.root(), &[Code::PATH_IN_INCLUDE], &mut found);
    let locals = file.root().get("Locals").map(Node::id);
    let tables = model.bindings.maps.values().map(|map| map.variables.id()).chain(locals);
    let tables: foldhash::HashSet<_> = tables.collect();
    // The depth of the table that is being visited.
    let mut table = None;
    visit(file.root(), &mut Path::default(), &mut |path, node| {
        table.take_if(|depth| path.0.len() <= *depth);
        if table.is_some() {
            found.extend(rewritten_scalars(file, node, path));
        } else if tables.contains(&node.id()) {
            table = Some(path.0.len());
        }
        if last_key(path) == Some(Function::Transform.name()) && node.items().is_some() {
            let cause = "`aws cloudformation package` crashes on a `Fn::Transform` that is a list";
            let warning = Diagnostic::new(Code::TRANSFORM_IS_LIST, cause).help("give each `Fn::Transform` one call");
            found.push(warning.at_key(path.clone()));
        }
    });
    found.truncate(MAX_FAULTS);
    found
}

fn included_paths(file: &InputFile) -> Vec<Diagnostic> {
    let is_included = |node: &Node| file.map.value(node.id()).is_some_and(|span| span.file != FileId::MAIN);
    let paths = values_in_resources(file.root()).into_iter();
    let warning = |(path, _): (Path, _)| {
        let key = Shown(last_key(&path).unwrap_or_default());
        let cause = format!(
            "`sam build` and the packagers do not read an included file, and silently skip what is at this `{key}`"
        );
        Diagnostic::new(Code::PATH_IN_INCLUDE, cause).help("write the resource in the template itself").at(path)
    };
    paths.filter(|(_, value)| as_local(value).is_some() && is_included(value)).map(warning).collect()
}

/// The packagers read the template into Python's values and write it out again. A table's keys and cells become text,
/// even logical IDs, so there the spelling matters.
fn rewritten_scalars(file: &InputFile, node: &Node, path: &Path) -> Vec<Diagnostic> {
    let rewritten = |span: Span, is_key: bool| {
        let written = Some(file.map.text(&span)).filter(|_| span.file == FileId::MAIN)?;
        let new = match (Plain::of(written), written.split_once('.')) {
            (Plain::Bool(truth), _) if is_key => truth.to_string(),
            (Plain::Number, Some((whole, fraction))) if !fraction.contains(['e', 'E']) => {
                format!("{whole}.{:0<1}", fraction.trim_end_matches('0'))
            }
            _ => return None,
        };
        let cause = format!("`sam package` and `aws cloudformation package` rewrite a bare `{written}` as `{new}`");
        let warning = Diagnostic::new(Code::REWRITTEN_BY_PACKAGERS, cause).help("quote it").at(path.clone());
        (new != written).then(|| warning.focused(if is_key { Focus::Key } else { Focus::Value }))
    };
    let key = file.map.key(node.id()).and_then(|span| rewritten(span, true));
    let value = file.map.value(node.id()).filter(|_| matches!(node, Node::Number(..)));
    key.into_iter().chain(value.and_then(|span| rewritten(span, false))).collect()
}
