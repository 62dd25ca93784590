//! Which parts of a file must not be shown.

use std::ops::Range;

use foldhash::HashSet;

use crate::aws::parameter;
use crate::project::messages::{FileRole, Subject};
use crate::project::modules::templates_in;
use crate::syntax::module::module_name;
use crate::text::source::{FileId, LINE_ENDS, SourceMap, Span};
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::Node;
use crate::tree::walk::fields_at;

/// What gives away the value of a NoEcho parameter in its declaration.
pub(crate) const SECRET_KEYS: [&str; 2] = ["Default", "AllowedValues"];

pub(super) enum Secrets {
    /// At these bytes, and nowhere else.
    Located(Vec<Span>),
    /// In a template that did not parse, so only the layout tells which lines may hold one.
    InParameters,
    Anywhere,
}

impl Secrets {
    pub fn of(Subject { map, role, root, secrets }: &Subject, diagnostics: &[Diagnostic]) -> Self {
        let root = match root {
            _ if *role == FileRole::Parameters => return Self::Anywhere,
            None if map.file(FileId::MAIN).text.contains("NoEcho") => return Self::InParameters,
            None => return Self::Located(Vec::new()),
            Some(root) => root,
        };
        let templates = templates_in(root);
        let of_modules = templates.iter().skip(1).flat_map(|(_, module)| parameter::declared(module));
        let of_modules: Vec<_> = of_modules.filter(|declared| declared.is_secret).collect();
        // Which module an instance is of may be the very fault, so an argument goes by its name alone.
        let names: HashSet<_> = of_modules.iter().map(|declared| declared.name).collect();
        let resources = templates.iter().flat_map(|(_, template)| fields_at(template, "Resources"));
        let instances = resources.filter(|(_, resource)| module_name(resource).is_some());
        let arguments = instances.flat_map(|(_, instance)| fields_at(instance, "Properties"));
        let arguments = arguments.filter(|(name, _)| names.contains(name)).map(|(_, argument)| argument);

        let declarations =
            parameter::declared(root).filter(|declared| secrets.contains(declared.name)).chain(of_modules);
        let values = declarations.flat_map(|declared| SECRET_KEYS.map(|key| declared.node.get(key))).flatten();
        let values = values.chain(arguments);
        let found: HashSet<_> = diagnostics.iter().flat_map(|diagnostic| &diagnostic.secret_nodes).collect();
        let mut spans = Vec::from_iter(found.into_iter().filter_map(|node| map.value(map.original(*node))));
        values.for_each(|value| written_spans(map, value, &mut spans));
        Self::Located(spans)
    }

    /// The bytes to mask in a part of one line, or nothing if none of it may be shown. `text` ends with that line.
    pub fn within(&self, part: &Span, text: &str) -> Option<Vec<Range<usize>>> {
        let overlaps = |secret: &&Span| {
            secret.file == part.file && secret.bytes.start < part.bytes.end && part.bytes.start < secret.bytes.end
        };
        match self {
            Self::Located(spans) => Some(spans.iter().filter(overlaps).map(|span| span.bytes.clone()).collect()),
            Self::InParameters => is_outside_parameters(text).then(Vec::new),
            Self::Anywhere => None,
        }
    }
}

/// Adds where `node` and each of its parts is written. Through a YAML alias, that is somewhere else.
fn written_spans(map: &SourceMap, node: &Node, spans: &mut Vec<Span>) {
    spans.extend(map.value(map.original(node.id())));
    node.children().for_each(|(_, child)| written_spans(map, child, spans));
}

/// Whether the last line of `text` is plainly in a section of block YAML that declares no parameter.
fn is_outside_parameters(text: &str) -> bool {
    const SECTIONS: [&str; 6] = ["Resources:", "Outputs:", "Conditions:", "Locals:", "Globals:", "Transform:"];
    for line in text.rsplit(LINE_ENDS) {
        if line.contains("Default:") || line.contains("AllowedValues") || line.contains("NoEcho") {
            return false;
        } else if SECTIONS.iter().any(|section| line.starts_with(section)) {
            return true;
        } else if line.starts_with(|first: char| !first.is_whitespace() && first != '#') {
            return false;
        }
    }
    false
}
