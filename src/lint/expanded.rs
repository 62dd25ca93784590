//! From cfn-lint's findings in an expansion to findings in the template as it is written.

use std::path::{Path as FilePath, PathBuf};

use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};

use super::finding::{LintFinding, LintRecord};
use super::nested::NestedTemplates;
use super::plain::mask_secrets;
use super::spurious::Sieve;
use super::traced::{TracedFinding, texts};
use super::{quoting, twins};
use crate::check::{Checked, Trial};
use crate::project::Project;
use crate::project::input::InputFile;
use crate::project::messages::Messages;
use crate::project::scratch::Scratch;
use crate::syntax::Section;
use crate::text::source::SourceMap;
use crate::text::write;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::lint::MAX_NAMED_ITEMS;
use crate::tree::node::{Node, NodeId};
use crate::tree::path::{Path, Step, paths_of};

/// A template that uses the language, and what cfn-lint is given in its place.
pub(super) struct ExpandedTemplate {
    file: InputFile,
    checked: Checked,
    nested: NestedTemplates,
    /// The file and the text of the expansion in each of the trials.
    copies: Vec<(PathBuf, String)>,
}

impl ExpandedTemplate {
    /// `number` tells its copies from those of other templates.
    pub fn write(
        file: InputFile,
        checked: Checked,
        project: &Project,
        scratch: &Scratch,
        number: usize,
    ) -> Result<Self, Messages> {
        let (mut nested, mut copies) = (NestedTemplates::new(&file.path, scratch.path()), Vec::new());
        for trial in &checked.trials {
            let text = write::json::compact(&nested.relocate(&trial.expansion.template.root, project));
            copies.push((scratch.file(format!("{number}-{}.json", copies.len()), text.as_bytes())?, text));
        }
        Ok(Self { file, checked, nested, copies })
    }

    pub fn is_whole(&self) -> bool {
        self.checked.is_whole()
    }

    pub fn copies(&self) -> impl Iterator<Item = &PathBuf> {
        self.copies.iter().map(|(path, _)| path)
    }

    /// `records_of` gives what cfn-lint said of one copy.
    pub fn findings(&self, records_of: &mut impl FnMut(&FilePath) -> Vec<LintRecord>) -> Vec<LintFinding> {
        let mut ours = self.checked.diagnostics.clone();
        let mut theirs = Vec::new();
        for (trial, (path, text)) in self.checked.trials.iter().zip(&self.copies) {
            let sieve = Sieve::new(&self.checked, trial, &self.nested);
            theirs.extend(sieve.sift(self.traced(trial, text, records_of(path))));
        }
        twins::keep_one(&mut ours, &mut theirs);
        let found = ours.into_iter().map(|diagnostic| (diagnostic, None)).chain(grouped(theirs));
        LintFinding::placed(Some(&self.file.subject()), found.collect())
    }

    fn traced<'e>(&self, trial: &'e Trial, text: &str, mut records: Vec<LintRecord>) -> Vec<TracedFinding<'e>> {
        let (expansion, output) = (&trial.expansion, &trial.expansion.template.root);
        for record in &mut records {
            record.message = self.nested.restore(&record.message);
            mask_secrets(record, output);
        }
        let paths = output_paths(output, text, &records);
        let origins: Vec<_> = paths.iter().map(|path| expansion.origin(path)).collect();
        let ids = origins.iter().flat_map(|origin| [Some(origin.source), origin.value_from]).flatten();
        let written_at: HashMap<NodeId, Path> = paths_of(&self.checked.model.template.root, ids);
        let source_path = |id| written_at.get(&id).cloned().unwrap_or_default();
        let traced = records.into_iter().zip(paths).zip(origins).map(|((record, path), origin)| TracedFinding {
            value: path.leads_to(output),
            source: source_path(origin.source),
            value_from: origin.value_from.map(source_path),
            member: origin.member,
            ours: None,
            expansion,
            record,
            path,
        });
        traced.collect()
    }
}

/// cfn-lint's path is into the template after its own transforms, so it misses what came from `Globals` or from a
/// `Fn::ForEach`. Its line and column in `text` still lead there.
fn output_paths(output: &Node, text: &str, records: &[LintRecord]) -> Vec<Path> {
    let mut map = SourceMap::default();
    let (file, mut reread) = (map.add("".into(), text.into()), None);
    let path_of = |record: &LintRecord| {
        let path = record.path();
        if path.leads_to(output).is_some() {
            return path;
        }
        let root = reread.get_or_insert_with(|| map.read(file).map_or(Node::NULL, |template| template.root));
        let offset = map.file(file).offset(record.location.start.line_number, record.location.start.column_number);
        let holds_it = |node: &Node| {
            [map.key(node.id()), map.value(node.id())].into_iter().flatten().any(|span| span.bytes.contains(&offset))
        };
        let (mut node, mut found) = (&*root, Vec::new());
        while let Some((step, child)) = node.children().find(|(_, child)| holds_it(child)) {
            found.push(step);
            node = child;
        }
        if found.is_empty() { path } else { Path(found) }
    };
    records.iter().map(path_of).collect()
}

/// One finding for all the members that have the same fault in the same place.
fn grouped(findings: Vec<TracedFinding>) -> impl Iterator<Item = (Diagnostic, Option<LintRecord>)> {
    let mut groups: IndexMap<_, (Diagnostic, LintRecord, IndexSet<String>)> = IndexMap::new();
    for finding in findings {
        let diagnostic = place(&finding);
        let items = finding.member.map(|member| member.items.join(", "));
        let key = (diagnostic.code, diagnostic.path.clone(), gist(&finding));
        groups.entry(key).or_insert((diagnostic, finding.record, IndexSet::new())).2.extend(items);
    }
    groups.into_values().map(|(diagnostic, record, items)| {
        let named: Vec<_> = items.iter().take(MAX_NAMED_ITEMS).map(String::as_str).collect();
        let more_items = items.len() - named.len();
        (Diagnostic { items: vec![named.join("; ")], more_items, ..diagnostic }, Some(record))
    })
}

/// The message without what tells one member from another: its value, and the logical IDs of members.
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
        member.map_or(word, |member| &member.family)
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
