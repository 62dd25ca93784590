//! Silencing a warning by its code, from `Metadata` at the top of a template or on a resource.

use super::walk::{along, follow, one_or_many};
use crate::aws::route::Route;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::Node;
use crate::tree::path::{Path, Step};

/// Our codes have cfn-lint's form, so its own list serves as well as ours.
const TOOLS: [&str; 2] = ["cfn-lists", "cfn-lint"];

/// The warnings about how the macro is run, and about what the tools do to a template before it is.
const ENDED_BY_EXPAND: [Code; 7] = [
    Code::NO_TRANSFORM,
    Code::NEEDS_S3,
    Code::MODULE_AFTER_MACRO,
    Code::SAM_BUILD_FAILS,
    Code::SAM_BUILD_SKIPS,
    Code::TRANSFORM_IS_LIST,
    Code::REWRITTEN_BY_PACKAGERS,
];

/// `diagnostics` without the warnings that the template silences. An error cannot be silenced.
pub(crate) fn unsilenced(root: &Node, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    if diagnostics.is_empty() {
        return diagnostics;
    }
    Route::Expand.sift(root, &ENDED_BY_EXPAND, &mut diagnostics);
    let everywhere = ignored_codes(root);
    // The resource may be in a module.
    let ignored_at = |path: &Path| {
        let mut pairs = path.0.chunks(2);
        let position = pairs.position(|pair| matches!(&pair[0], Step::Key(section) if section == "Resources"))?;
        along(root, path).nth(2 * position + 2).map(ignored_codes)
    };
    diagnostics.retain(|diagnostic| {
        let nearby = [&diagnostic.path].into_iter().chain(&diagnostic.used_at).filter_map(ignored_at).flatten();
        let mut ignored = nearby.chain(everywhere.iter().copied());
        !(diagnostic.code.is_warning() && ignored.any(|start| diagnostic.code.0.starts_with(start)))
    });
    diagnostics
}

/// Each is a code or, as in cfn-lint, the start of some.
fn ignored_codes(owner: &Node) -> Vec<&str> {
    let lists = TOOLS.map(|tool| follow(owner, &Path::default(), &["Metadata", tool, "config", "ignore_checks"]));
    let codes = lists.into_iter().flatten().flat_map(|(_, list)| one_or_many(list)).filter_map(Node::as_str);
    codes.filter(|code| !code.is_empty()).collect()
}
