//! What is made from a template, as a file of its own: with local paths that still lead to their files, and with the
//! comments that scanners read.

use foldhash::HashMap;
use indexmap::IndexSet;

use super::input::InputFile;
use super::modules::templates_in;
use crate::aws::entry::entries;
use crate::aws::inputs::Inputs;
use crate::aws::relocation::{implied_code, joined, moved};
use crate::aws::uploads;
use crate::emit::origin::EnclosingInstance;
use crate::expand::{self, Expansion};
use crate::syntax::Section;
use crate::text::read::Format;
use crate::text::source::suppression::SuppressionReach;
use crate::text::write::yaml::CommentLines;
use crate::text::write::{json, yaml};
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::MAX_INPUT_BYTES;
use crate::tree::node::{Node, NodeId};
use crate::tree::path::{Path, paths_of};
use crate::tree::walk::{along, last_key, replaced, visit};

/// Where `sam build` works out a function of the parameters, and builds what it then finds.
const BUILT_KEYS: [&str; 5] = ["Code", "CodeUri", "Content", "ContentUri", "DockerContext"];

pub(crate) struct OutputTemplate<'a> {
    file: &'a InputFile,
    /// With none, it is the template itself, with its includes in place.
    expansion: Option<&'a Expansion>,
    root: Node,
}

impl InputFile {
    /// An expansion for [`OutputTemplate`]. Origins take time, so it has them only if they will be asked for.
    pub fn expand_for_output(&self, inputs: &Inputs, is_moved: bool) -> Result<Expansion, Vec<Diagnostic>> {
        let is_traced = is_moved || self.inclusions.has_ways() || self.map.may_have_suppressions();
        if is_traced {
            expand::expand_with_origins(&self.template, inputs)
        } else {
            expand::expand(&self.template, inputs)
        }
    }
}

impl<'a> OutputTemplate<'a> {
    /// The expansion has origins, or is from [`InputFile::expand_for_output`].
    pub fn expanded(file: &'a InputFile, expansion: &'a Expansion) -> Self {
        Self { file, expansion: Some(expansion), root: expansion.template.root.clone() }
    }

    pub fn bundled(file: &'a InputFile) -> Self {
        Self { file, expansion: None, root: file.root().clone() }
    }

    /// A resource of an expansion has the ID of the entry that made it.
    fn id_at(&self, path: &Path) -> NodeId {
        along(&self.root, path).last().map_or(NodeId::NONE, Node::id)
    }

    /// The instances of modules that made the resource at `path`.
    fn instances(&self, path: &Path) -> &[EnclosingInstance] {
        self.expansion.zip(last_key(path)).map_or(&[], |(expansion, id)| expansion.instances(Section::Resources, id))
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    pub fn replace(&mut self, values: Vec<(Path, Node)>) {
        self.root = replaced(&self.root, values);
    }

    /// The node of the template that wrote this place, and the one that the value there came from.
    fn origin(&self, path: &Path) -> [NodeId; 2] {
        match self.expansion.map(|expansion| expansion.origin(path)) {
            Some(origin) => [origin.source, origin.value_from.unwrap_or(origin.source)],
            None => [self.id_at(path); 2],
        }
    }

    /// Has each local path start at another folder, from which `way` leads to the template's. It warns of those that
    /// are computed, and so stay as they are.
    pub fn move_paths(&mut self, way: &str) -> Vec<Diagnostic> {
        let inclusions = &self.file.inclusions;
        if way.is_empty() && !inclusions.has_ways() {
            return Vec::new();
        }
        if !way.is_empty() && self.expansion.is_some() {
            self.root = replaced(&self.root, implied_code(&self.root));
        }
        let values = [uploads::values(&self.root), values_in_modules(&self.root)].concat();
        let origins: Vec<_> = values.iter().map(|(path, _)| self.origin(path)).collect();
        let places = paths_of(self.file.root(), origins.iter().flatten().copied());

        let (mut changes, mut computed) = (Vec::new(), IndexSet::new());
        for ((path, value), [written, from]) in values.into_iter().zip(origins) {
            let way = joined(way, places.get(&from).map_or("", |place| inclusions.way_for(place)));
            match moved(value, &way) {
                _ if way == "." => {}
                Some(value) => changes.push((path, value)),
                None if last_key(&path).is_some_and(|key| BUILT_KEYS.contains(&key)) => {
                    computed.extend(places.get(&written));
                }
                None => {}
            }
        }
        self.root = replaced(&self.root, changes);
        computed.into_iter().map(|place| left_behind().at(place.clone())).collect()
    }

    /// Only YAML has comments.
    pub fn text(&self, format: Format) -> String {
        match format {
            Format::Json => json::pretty(&self.root),
            Format::Yaml if !self.file.map.may_have_suppressions() => yaml::document(&self.root),
            Format::Yaml => {
                // The members of a family share nodes, and a comment is for one place.
                let root = self.root.renumbered(&mut NodeId::first());
                yaml::commented(&root, &self.suppressions(&root))
            }
        }
    }

    /// Each suppression of the template, at all that its entry has made in `root`.
    fn suppressions(&self, root: &Node) -> CommentLines<'a> {
        let (mut comments, mut known, mut room) = (CommentLines::default(), HashMap::default(), MAX_INPUT_BYTES);
        let mut add = |above: &Node, source: NodeId, reach| {
            let found = known.entry((source, reach)).or_insert_with(|| self.file.map.suppressions(source, reach));
            for &comment in found.iter() {
                // Each member gets a copy. To leave one out hides no finding.
                let Some(left) = room.checked_sub(comment.len()) else { return };
                room = left;
                comments.entry(above.id()).or_default().push(comment);
            }
        };
        for (place, template) in templates_in(root) {
            for (path, resource) in entries(template, "Resources") {
                let Some((_, first)) = resource.children().next() else { continue };
                for instance in self.instances(&path) {
                    add(resource, instance.node.id(), SuppressionReach::Entry);
                    add(first, instance.node.id(), SuppressionReach::Resource);
                }
                add(first, self.id_at(&under(&place, path)), SuppressionReach::Resource);
            }
        }
        // The sources of the nodes around the one that is visited. All of a substituted value has one source.
        let mut sources = Vec::new();
        visit(root, &mut Path::default(), &mut |path, node| {
            let [source, _] = self.origin(path);
            sources.truncate(path.0.len());
            if sources.last().is_some_and(|outer| *outer != source) {
                add(node, source, SuppressionReach::Entry);
            }
            sources.push(source);
        });
        comments
    }
}

fn under(place: &Path, path: Path) -> Path {
    Path([place.0.clone(), path.0].concat())
}

/// What the modules of a bundle have at each place for a path. A parameter with no `Default` is left out: its
/// argument is the caller's.
fn values_in_modules(root: &Node) -> Vec<(Path, &Node)> {
    let mut values = Vec::new();
    for (place, module) in templates_in(root).into_iter().skip(1) {
        let parameter = |value: &Node| module.get("Parameters")?.get(value.get("Ref")?.as_str()?);
        let own = uploads::values_in_resources(module)
            .into_iter()
            .filter(|(_, value)| parameter(value).is_none_or(|declared| declared.get("Default").is_some()));
        values.extend(own.map(|(path, value)| (under(&place, path), value)));
    }
    values
}

fn left_behind() -> Diagnostic {
    Diagnostic::new(Code::PATH_LEFT_BEHIND, "this value is computed, so if it is a local path it is not rewritten")
        .help("it will start at the output's folder; write the path out, or put the output where the path starts")
}
