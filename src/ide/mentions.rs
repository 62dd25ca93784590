//! Each word of each name, where it is written and what it leads to. Definition, references and rename all read this.
//!
//! The parser says what a name's first word means, and an expansion says where the others led. This only finds the words
//! in the text.

use std::path::Path;

use foldhash::HashMap;

use super::analysis::{Analysis, Cursor};
use super::document::{Location, TextPosition};
use super::workspace::Workspace;
use crate::aws::function::Function;
use crate::aws::resource_type::is_serverless;
use crate::eval::watch::PlannedMember;
use crate::syntax::bindings::{DeclarationKind, NameUse, Namespace, UseTarget};
use crate::text::source::{SourceMap, Span};
use crate::tree::node::{Node, NodeId};
use crate::tree::walk::{fields, one_or_many};

#[derive(Default)]
pub(super) struct Mentions {
    pub words: Vec<Mention>,
    pub names: Vec<WrittenName>,
}

pub(super) struct Mention {
    pub span: Span,
    /// The declarations, fields or rows, each by the node of its value. `row.Port` has one for each row.
    pub targets: Vec<NodeId>,
    /// For a generated logical ID, whose target is what makes it: the rows that it is made from.
    pub made_from: Option<Vec<NodeId>>,
}

/// One of the bindings' uses, at one of the places where it is written.
pub(super) struct WrittenName {
    pub position: usize,
    pub span: Span,
    /// It is inside a `${…}`, or after a `$`.
    pub is_hole: bool,
}

/// The scalars that spell the name or the text of `node`: the argument of a `Ref`, the parts of a `Fn::GetAtt`, or the
/// text of a `Fn::Sub` or a formula.
fn spelling(node: &Node) -> Vec<&Node> {
    match node.as_function() {
        None => Vec::from_iter(node.text().map(|_| node)),
        Some((function, parts)) if function == Function::GetAtt.name() => {
            one_or_many(parts).iter().flat_map(spelling).collect()
        }
        Some((_, argument)) => one_or_many(argument).first().map(spelling).unwrap_or_default(),
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// From each place where `used` starts to the end of the text that it is in, and whether it is a hole there.
fn starts(map: &SourceMap, used: &NameUse) -> Vec<(Span, bool)> {
    let (name, scalars) = (used.name.as_str(), spelling(&used.node));
    let mut spans: Vec<_> = scalars.iter().filter_map(|scalar| map.value(map.original(scalar.id()))).collect();
    // Both parts of `!GetAtt A.B` are written as the whole.
    spans.dedup();
    let whole = Vec::from_iter(scalars.iter().filter_map(|scalar| scalar.text())).join(".");
    let mut found = Vec::new();
    if let (Some(first), Some(last), true) = (spans.first(), spans.last(), whole.starts_with(name)) {
        found.push((Span { file: first.file, bytes: first.bytes.start..last.bytes.end }, false));
    }
    for span in spans.into_iter().chain(map.key(used.node.id())) {
        let text = map.text(&span);
        for (start, _) in text.match_indices(name) {
            let (before, after) = (&text[..start], &text[start + name.len()..]);
            let is_braced = before.trim_end().ends_with("${") && after.trim_start().starts_with('}');
            // Elsewhere than in a name, `$x` is a shell's.
            let is_segment = before.ends_with(".$") || before.trim_matches(['"', '\'']) == "$";
            if is_braced || (is_segment && !after.starts_with(is_in_word) && !after.starts_with("::")) {
                found.push((Span { file: span.file, bytes: span.bytes.start + start..span.bytes.end }, true));
            }
        }
    }
    found
}

/// The first word of `name`, up to a dot or a `::` that is in no hole, and what follows that.
fn first_word(name: &str) -> (&str, &str) {
    let mut depth = 0_usize;
    for (end, character) in name.char_indices() {
        match character {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            '.' if depth == 0 => return (&name[..end], &name[end + 1..]),
            ':' if depth == 0 && name[end..].starts_with("::") => return (&name[..end], &name[end + 2..]),
            _ => {}
        }
    }
    (name, "")
}

/// A word of a name, as in a [`Mention`].
type ResolvedWord<'n> = (&'n str, Vec<NodeId>, Option<Vec<NodeId>>);

struct WordResolver<'a> {
    analysis: &'a Analysis,
    lookups: HashMap<(NodeId, &'a str), Vec<NodeId>>,
    by_key: HashMap<(NodeId, &'a str), Vec<&'a PlannedMember>>,
    by_id: HashMap<(Namespace, &'a str), &'a PlannedMember>,
}

impl<'a> WordResolver<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        let (lookups, by_key, by_id) = Default::default();
        let mut resolver = Self { analysis, lookups, by_key, by_id };
        for seen in analysis.sightings() {
            for lookup in &seen.lookups {
                resolver.lookups.entry((lookup.site, &lookup.word)).or_default().push(analysis.written(lookup.found));
            }
            for member in &seen.members {
                resolver.by_key.entry((member.family, &member.key)).or_default().push(member);
                if let Some(DeclarationKind::Family(section)) = analysis.kind_of(member.family) {
                    resolver.by_id.entry((section.into(), &member.id)).or_insert(member);
                }
            }
        }
        resolver
    }

    /// Those of `nodes` that are written under `name`.
    fn named(&self, name: &str, nodes: impl IntoIterator<Item = NodeId>) -> Vec<NodeId> {
        let nodes = nodes.into_iter().map(|node| self.analysis.written(node));
        let mut named: Vec<_> =
            nodes.filter(|node| self.analysis.name_of(*node).is_some_and(|(own, _)| own == name)).collect();
        named.sort_unstable();
        named.dedup();
        named
    }

    /// The member that has this logical ID, or that SAM makes a resource with this ID for.
    fn member_with_id(&self, namespace: Namespace, id: &str) -> Option<&'a PlannedMember> {
        let member = |id: &str| self.by_id.get(&(namespace, id)).copied();
        let is_for_sam = |member: &&PlannedMember| {
            let family = self.analysis.outline().get(member.family);
            family.and_then(|family| family.node.get("Type")?.as_str()).is_some_and(is_serverless)
        };
        let mut starts = id.rmatch_indices(char::is_uppercase).map(|(end, _)| &id[..end]);
        member(id).or_else(|| starts.find_map(|start| member(start).filter(is_for_sam)))
    }

    fn words<'n>(&self, used: &'n NameUse) -> Vec<ResolvedWord<'n>> {
        let (head, mut rest) = first_word(&used.name);
        let Some(declared) = self.analysis.bindings().target(used) else {
            let member = self.member_with_id(used.namespace, head).filter(|_| used.target == UseTarget::Undeclared);
            let made = member.map(|member| (head, vec![member.family], Some(member.rows.clone())));
            return vec![made.unwrap_or((head, Vec::new(), None))];
        };
        let id = declared.node.id();
        let mut words = vec![(head, vec![id], None)];
        if let DeclarationKind::Family(_) = declared.kind {
            // Of keys with dots, the longest is meant.
            let ends = rest.match_indices(['.', ':']).map(|(end, _)| end).chain([rest.len()]);
            let member = |end: usize| Some((&rest[..end], self.by_key.get(&(id, &rest[..end]))?));
            if let Some((key, members)) = Vec::from_iter(ends).into_iter().rev().find_map(member) {
                let rows = self.named(key, members.iter().flat_map(|member| member.rows.clone()));
                // A key that is computed is written nowhere but in its family.
                words.push(if rows.is_empty() { (key, vec![id], Some(Vec::new())) } else { (key, rows, None) });
                rest = first_word(&rest[key.len()..]).1;
            }
        }
        // What is written out in a local is followed in the text, so that it is found in a branch that is not taken too.
        let mut record = Some(&declared.node).filter(|_| declared.kind == DeclarationKind::Local);
        while !rest.is_empty() {
            let word;
            (word, rest) = first_word(rest);
            record = record.and_then(|record| record.get(word));
            let seen = || self.lookups.get(&(used.node.id(), word)).cloned().unwrap_or_default();
            words.push((word, self.named(word, record.map_or_else(seen, |field| vec![field.id()])), None));
        }
        words
    }
}

impl Mentions {
    pub fn of(analysis: &Analysis) -> Self {
        let (map, bindings, resolver) = (analysis.map(), analysis.bindings(), WordResolver::new(analysis));
        let mut mentions = Self::default();
        let mut seen = foldhash::HashSet::default();
        for (position, used) in bindings.uses.iter().enumerate() {
            if used.name.is_empty() || !seen.insert((used.node.id(), &used.name)) {
                continue;
            }
            let words = resolver.words(used);
            for (mut rest, is_hole) in starts(map, used) {
                let first = map.text(&rest).find(words[0].0).map(|start| rest.bytes.start + start);
                let verbatim_end = first.map(|start| start + used.name.len()).filter(|_| is_hole);
                let bytes = first.unwrap_or(rest.bytes.start)..verbatim_end.unwrap_or(rest.bytes.end);
                mentions.names.push(WrittenName { position, span: Span { file: rest.file, bytes }, is_hole });
                for (word, targets, made_from) in words.iter().cloned() {
                    let Some(start) = map.text(&rest).find(word).map(|start| rest.bytes.start + start) else { break };
                    rest.bytes.start = start + word.len();
                    let span = Span { file: rest.file, bytes: start..rest.bytes.start };
                    mentions.words.extend((!targets.is_empty()).then_some(Mention { span, targets, made_from }));
                }
            }
        }
        // A key of `Defaults` names a variable.
        for (id, declared) in &bindings.maps {
            for (name, value) in declared.option("Defaults").map(fields).unwrap_or_default() {
                let variable = bindings.declared_by(*id).find(|variable| variable.name == *name);
                if let Some((variable, (_, span))) = variable.zip(analysis.name_of(value.id())) {
                    mentions.words.push(Mention { span, targets: vec![variable.node.id()], made_from: None });
                }
            }
        }
        mentions
    }

    /// The words that lead to any of `targets`, or to something that is made from one.
    pub fn of_any<'m>(&'m self, targets: &'m [NodeId]) -> impl Iterator<Item = &'m Mention> {
        self.words.iter().filter(|word| {
            word.targets.iter().chain(word.made_from.iter().flatten()).any(|target| targets.contains(target))
        })
    }
}

impl Analysis {
    pub fn kind_of(&self, id: NodeId) -> Option<DeclarationKind> {
        self.bindings().declarations.get(&id).map(|declared| declared.kind)
    }
}

impl Cursor {
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.analysis.mentions().words.iter().filter(|word| self.is_on(&word.span))
    }

    /// What the word under the cursor leads to, or declares.
    pub fn targets(&self) -> Vec<NodeId> {
        let mentioned: Vec<_> = self.mentions().flat_map(|word| word.targets.clone()).collect();
        if !mentioned.is_empty() {
            return mentioned;
        }
        let analysis = &self.analysis;
        let ids = analysis.outline().all().map(|one| one.node.id());
        let mut named: Vec<_> = ids.filter(|id| analysis.name_of(*id).is_some_and(|(_, at)| self.is_on(&at))).collect();
        named.sort_unstable();
        named
    }

    fn places_of(&self, targets: &[NodeId]) -> Vec<Location> {
        targets.iter().filter_map(|id| Some(self.analysis.locate(&self.analysis.name_of(*id)?.1))).collect()
    }
}

fn sorted(locations: impl Iterator<Item = Location>) -> Vec<Location> {
    Vec::from_iter(std::collections::BTreeSet::from_iter(locations))
}

impl Workspace {
    pub fn definition(&self, path: &Path, position: TextPosition) -> Vec<Location> {
        let places = |cursor: &Cursor| {
            let is_name = |id: &NodeId| cursor.mentions().next().is_some() || cursor.analysis.kind_of(*id).is_some();
            cursor.places_of(&Vec::from_iter(cursor.targets().into_iter().filter(is_name)))
        };
        sorted(self.cursors(path, position, false).iter().flat_map(places))
    }

    /// What the word at `position` leads to, in every template that reads the file in which that is declared.
    pub(super) fn targets_everywhere(
        &self,
        path: &Path,
        position: TextPosition,
    ) -> Vec<(std::rc::Rc<Analysis>, Vec<NodeId>)> {
        let cursors = self.cursors(path, position, true);
        let places = sorted(cursors.iter().flat_map(|cursor| cursor.places_of(&cursor.targets())));
        let files: indexmap::IndexSet<_> = places.iter().map(|place| &place.path).collect();
        let mut analyses: Vec<_> = files.into_iter().flat_map(|file| self.templates_reading(file, true)).collect();
        analyses.sort_by(|one, other| one.path().cmp(other.path()));
        analyses.dedup_by(|one, other| one.path() == other.path());
        let with_targets = |analysis: std::rc::Rc<Analysis>| {
            let is_there = |span| places.binary_search(&analysis.locate(&span)).is_ok();
            let ids = analysis.outline().all().map(|one| one.node.id());
            let mut targets: Vec<_> =
                ids.filter(|id| analysis.name_of(*id).is_some_and(|name| is_there(name.1))).collect();
            targets.sort_unstable();
            (analysis, targets)
        };
        analyses.into_iter().map(with_targets).collect()
    }

    pub fn references(&self, path: &Path, position: TextPosition, with_declaration: bool) -> Vec<Location> {
        let mut found = Vec::new();
        for (analysis, targets) in self.targets_everywhere(path, position) {
            found.extend(analysis.mentions().of_any(&targets).map(|word| analysis.locate(&word.span)));
            let declared = targets.iter().filter(|_| with_declaration).filter_map(|id| analysis.name_of(*id));
            found.extend(declared.map(|(_, span)| analysis.locate(&span)));
        }
        sorted(found.into_iter())
    }
}
