//! From a tool's findings in an expansion to findings in the template as it is written.

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};

use super::finding::{LintFinding, LintPoint, LintRecord};
use super::quoting;
use super::targets::TargetDeployment;
use super::traced::{TracedFinding, texts};
use crate::check::environments::{merged, only_in};
use crate::check::{Checked, add_places};
use crate::expand::Expansion;
use crate::project::input::InputFile;
use crate::syntax::Section;
use crate::text::source::{FileId, SourceMap};
use crate::text::write::MASK;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::lint::MAX_NAMED_ITEMS;
use crate::tree::node::{Node, NodeId};
use crate::tree::path::{Path, Step, paths_of};

/// A template whose expansions a tool is given in its place.
pub(super) struct ExpandedTemplate {
    pub file: InputFile,
    /// One for each deployment whose values suit it.
    pub versions: Vec<CheckedVersion>,
    /// How many deployments it has.
    pub environments: usize,
}

pub(super) struct CheckedVersion {
    pub target: TargetDeployment,
    pub checked: Checked,
}

impl ExpandedTemplate {
    /// Every expansion, in the order in which `findings` comes to them.
    pub fn expansions(&self) -> impl Iterator<Item = (&CheckedVersion, &Expansion)> {
        self.versions.iter().flat_map(|version| version.checked.trials.iter().map(move |one| (version, &one.expansion)))
    }

    /// `found_in` gives our own findings in one version, and the tool's.
    pub fn findings<'e>(
        &'e self,
        mut found_in: impl FnMut(&'e CheckedVersion) -> (Vec<Diagnostic>, Vec<TracedFinding<'e>>),
    ) -> Vec<LintFinding> {
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for version in &self.versions {
            let (name, (diagnostics, traced)) = (version.target.deployment.name.as_deref(), found_in(version));
            ours.extend(diagnostics.into_iter().map(|found| (name, found)));
            theirs.extend(traced.into_iter().map(|found| (name, found)));
        }
        let ours = merged(ours, self.environments).into_iter().map(|diagnostic| (diagnostic, None));
        LintFinding::placed(Some(&self.file.subject()), ours.chain(grouped(theirs, self.environments)).collect())
    }
}

impl CheckedVersion {
    /// `records` are about `text`, which is how `expansion` was written for the tool.
    pub fn traced<'e>(&self, expansion: &'e Expansion, text: &str, records: Vec<LintRecord>) -> Vec<TracedFinding<'e>> {
        let output = &expansion.template.root;
        let paths = output_paths(output, text, &records);
        let origins: Vec<_> = paths.iter().map(|path| expansion.origin(path)).collect();
        let ids = origins.iter().flat_map(|origin| [Some(origin.source), origin.value_from]).flatten();
        let written_at: HashMap<NodeId, Path> = paths_of(&self.checked.model.template.root, ids);
        let instances_at = expansion.instance_places(&self.checked.model.template.root);
        let source_path = |id| written_at.get(&id).cloned().unwrap_or_default();
        let traced = records.into_iter().zip(paths).zip(origins).map(|((record, path), origin)| TracedFinding {
            value: path.leads_to(output),
            source: source_path(origin.source),
            value_from: origin.value_from.map(source_path),
            member: origin.member,
            instances: instances_at(&path),
            ours: None,
            expansion,
            record,
            path,
        });
        traced.collect()
    }
}

/// Few scanners give a path. cfn-lint's is into the template after its own transforms, so it misses what came from
/// `Globals` or from a `Fn::ForEach`. The line and column in `text` still lead there.
fn output_paths(output: &Node, text: &str, records: &[LintRecord]) -> Vec<Path> {
    let mut map = SourceMap::default();
    let (file, mut reread) = (map.add("".into(), text.into()), None);
    let path_of = |record: &LintRecord| {
        if let Some(path) = record.path_in(output) {
            return path;
        }
        let root = reread.get_or_insert_with(|| map.read(file).map_or(Node::NULL, |template| template.root));
        Some(path_at(&map, root, record.location.start))
            .filter(|found| !found.0.is_empty())
            .unwrap_or_else(|| record.path())
    };
    records.iter().map(path_of).collect()
}

/// The innermost place of `root` at this point of the main file, or at the first thing after it that is not a space.
pub(super) fn path_at(map: &SourceMap, root: &Node, point: LintPoint) -> Path {
    let file = map.file(FileId::MAIN);
    let start = file.offset(point.line_number, point.column_number);
    let offset = start + file.text.bytes().skip(start).take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let holds_it = |node: &Node| {
        let mut spans = [map.key(node.id()), map.value(node.id())].into_iter().flatten();
        spans.any(|span| span.file == FileId::MAIN && span.bytes.contains(&offset))
    };
    let (mut node, mut found) = (root, Vec::new());
    while let Some((step, child)) = node.children().find(|(_, child)| holds_it(child)) {
        found.push(step);
        node = child;
    }
    Path(found)
}

/// One finding for all the members and environments that have the same fault in the same place.
fn grouped(
    findings: Vec<(Option<&str>, TracedFinding)>,
    environments: usize,
) -> impl Iterator<Item = (Diagnostic, Option<LintRecord>)> {
    let mut groups: IndexMap<_, (Diagnostic, LintRecord, IndexSet<String>, IndexSet<&str>)> = IndexMap::new();
    for (name, finding) in findings {
        let mut diagnostic = place(&finding);
        for secret in &finding.expansion.secret_arguments {
            diagnostic.cause = quoting::replace(&diagnostic.cause, secret, MASK);
        }
        let member = finding.member.map(|member| member.items.join(", "));
        let key = (diagnostic.code, diagnostic.path.clone(), gist(&finding));
        let (diagnostic, _, items, names) =
            groups.entry(key).or_insert((diagnostic, finding.record, IndexSet::new(), IndexSet::new()));
        add_places(diagnostic, &finding.instances);
        items.extend(member);
        names.extend(name);
    }
    groups.into_values().map(move |(diagnostic, record, items, names)| {
        let named: Vec<_> = items.iter().take(MAX_NAMED_ITEMS).map(String::as_str).collect();
        let more_items = items.len() - named.len();
        let items = Vec::from_iter(Some(named.join("; ")).filter(|all| !all.is_empty()));
        (only_in(Diagnostic { items, more_items, ..diagnostic }, &names, environments), Some(record))
    })
}

/// The message without what tells one member from another: its value, and the logical IDs of members and of what
/// instances make.
fn gist(finding: &TracedFinding) -> String {
    let mut gist = finding.record.message.clone();
    // A message about a whole list or object starts with it.
    let is_quoted =
        |value: &&Node| if value.text().is_some() { finding.is_about_value() } else { gist.starts_with(['[', '{']) };
    if let Some(value) = finding.value.filter(is_quoted) {
        gist = texts(value).into_iter().fold(gist, |gist, text| quoting::replace(&gist, &format!("'{text}'"), ""));
        // The digits are those of a number, or of a length as in "found: 81".
        gist.retain(|character| !character.is_ascii_digit());
    }
    let family = |word| {
        let member = Section::ALL.into_iter().find_map(|section| finding.expansion.member(section, word));
        let instance = finding.expansion.instances(Section::Resources, word).last();
        member.map(|member| &member.family).or(instance.map(|instance| &instance.inner_id)).map_or(word, |name| name)
    };
    gist.split(|character: char| !character.is_alphanumeric()).map(family).collect()
}

/// A bad value is marked where it is written, and anything else at its key, as cfn-lint marks it.
fn place(finding: &TracedFinding) -> Diagnostic {
    let mut diagnostic = finding.record.diagnostic();
    if let Some(ours) = &finding.ours {
        (diagnostic.remedy, diagnostic.fix) = (ours.remedy.clone(), ours.fix.clone());
    }
    let took_default = |name| finding.expansion.fixed.parameters.iter().any(|one| one.name == name && one.took_default);
    let cell = match finding.parameter() {
        // A value that was given is written nowhere in the template.
        Some(name) => took_default(name).then(|| Path::of_keys(["Parameters", name, "Default"])),
        None => finding.value_from.clone(),
    };
    let at_cell = |cell, focus| Diagnostic {
        used_at: Some(finding.source.clone()),
        ..diagnostic.clone().at(cell).focused(focus)
    };
    let key = finding.path.0.last().filter(|step| matches!(step, Step::Key(_)));
    // The source may be deeper than the key, as where a `Fn::If` was decided.
    let depth_of_key = finding.source.0.iter().rposition(|step| Some(step) == key);
    match (cell, depth_of_key) {
        (Some(cell), _) if finding.is_about_value() => at_cell(cell, Focus::Value),
        (Some(cell), None) if key.is_some() && cell.0.last() == key => at_cell(cell, Focus::Key),
        (_, Some(depth)) => diagnostic.at_key(Path(finding.source.0[..=depth].to_vec())),
        _ => diagnostic.at_key(finding.source.clone()),
    }
}
