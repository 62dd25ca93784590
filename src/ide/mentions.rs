//! Each word of each name, where it is written and what it leads to. Definition, references and rename all read this.
//!
//! The parser says what a name's first word means, and an expansion says where the others led. This only finds the words
//! in the text.

use std::path::Path;
use std::rc::Rc;

use foldhash::HashMap;

use super::analysis::{Analysis, Cursor};
use super::document::{Location, TextPosition};
use super::vocabulary::INSTANCE_KEYS;
use super::workspace::Workspace;
use crate::aws::function::Function;
use crate::aws::resource_type::is_serverless;
use crate::eval::watch::PlannedMember;
use crate::syntax::bindings::{Bindings, DeclarationKind, NameUse, Namespace, UseTarget};
use crate::text::source::{SourceMap, Span};
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::walk::{fields, fields_at, one_or_many};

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
    /// The function or the text that it is in.
    pub node: NodeId,
    pub name: Text,
    pub span: Span,
    /// It is inside a `${…}`, or after a `$`.
    pub is_hole: bool,
}

/// The scalars that spell the name or the text of `node`: the argument of a `Ref`, the parts of a `Fn::GetAtt`, or the
/// text of a `Fn::Sub` or a formula.
fn spelling(node: &Node) -> Vec<&Node> {
    match node.as_function() {
        None => Vec::from_iter(one_or_many(node).first().filter(|first| first.text().is_some())),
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
    let is_call_of = |function: Function| function.argument_in(&used.node).is_some();
    let holes = |span: &Span| {
        let text = map.text(span);
        let is_hole = |start: &usize| {
            let (before, after) = (&text[..*start], &text[start + name.len()..]);
            if before.trim_end().ends_with("${") && after.trim_start().starts_with('}') {
                return true;
            }
            let around = before.rsplit(char::is_whitespace).next().unwrap_or_default();
            // Outside a name, `$x` is text.
            let is_in_name = !is_call_of(Function::Sub) || around.matches("${").count() > around.matches('}').count();
            let starts_segment = before.ends_with(".$") || before.trim_matches(['"', '\'']) == "$";
            is_in_name && starts_segment && !after.starts_with(is_in_word) && !after.starts_with("::")
        };
        let starts = text.match_indices(name).map(|(start, _)| start).filter(is_hole);
        Vec::from_iter(
            starts.map(|start| (Span { file: span.file, bytes: span.bytes.start + start..span.bytes.end }, true)),
        )
    };
    // The use of a name in a key has the node of the key's value.
    let mut found = map.key(used.node.id()).as_ref().map(holes).unwrap_or_default();
    let whole = Vec::from_iter(scalars.iter().filter_map(|scalar| scalar.text())).join(".");
    let is_whole = match whole.strip_prefix(name) {
        Some("") => found.is_empty() || used.node.as_function().is_some(),
        // A function is among the parts, and the name is those before it.
        Some(rest) => rest.starts_with('.') && is_call_of(Function::GetAtt),
        None => false,
    };
    if let (Some(first), Some(last), true) = (spans.first(), spans.last(), is_whole) {
        found.push((Span { file: first.file, bytes: first.bytes.start..last.bytes.end }, false));
    }
    found.extend(spans.iter().flat_map(holes));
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

/// A family or instance that makes a logical ID, with the rows that it is made from.
type IdMaker<'a> = (NodeId, &'a [NodeId]);

struct WordResolver<'a> {
    analysis: &'a Analysis,
    lookups: HashMap<(NodeId, &'a str), Vec<NodeId>>,
    by_key: HashMap<(NodeId, &'a str), Vec<&'a PlannedMember>>,
    by_id: HashMap<(Namespace, Text), Vec<IdMaker<'a>>>,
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
                    resolver
                        .by_id
                        .entry((section.into(), member.id.clone()))
                        .or_default()
                        .push((member.family, &member.rows));
                }
            }
        }
        for (instance, (_, entries)) in
            analysis.made().into_iter().filter(|(id, _)| analysis.bindings().module_at(*id).is_some())
        {
            let members = Vec::from_iter(
                analysis.sightings().iter().flat_map(|seen| &seen.members).filter(|member| member.family == instance),
            );
            for entry in entries {
                let makers = members.iter().filter(|member| entry.own_id.starts_with(member.id.as_str()));
                let rows = makers.max_by_key(|member| member.id.len()).map_or(&[][..], |member| &member.rows);
                resolver.by_id.entry((entry.section.into(), entry.own_id)).or_default().push((instance, rows));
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

    /// What makes the entry with this logical ID in the template of `own`, or the resource that SAM makes it for.
    fn maker_of(&self, own: &Bindings, namespace: Namespace, id: &str) -> Option<(NodeId, &'a [NodeId])> {
        let maker = |id: &str| {
            let makers = self.by_id.get(&(namespace, id.into()))?;
            makers.iter().find(|(maker, _)| own.declarations.contains_key(maker)).copied()
        };
        let is_for_sam = |(maker, _): &(NodeId, _)| {
            let module = self.analysis.bindings().module_at(*maker);
            let inner = module.into_iter().flat_map(|module| module.bindings.declarations.values());
            let mut resources = inner.chain(own.declarations.get(maker));
            resources.any(|resource| resource.node.get("Type").and_then(Node::as_str).is_some_and(is_serverless))
        };
        let mut starts = id.rmatch_indices(char::is_uppercase).map(|(end, _)| &id[..end]);
        maker(id).or_else(|| starts.find_map(|start| maker(start).filter(is_for_sam)))
    }

    fn words<'n>(&self, own: &Bindings, used: &'n NameUse) -> Vec<ResolvedWord<'n>> {
        let (head, mut rest) = first_word(&used.name);
        let Some(declared) = own.target(used) else {
            let maker = self.maker_of(own, used.namespace, head).filter(|_| used.target == UseTarget::Undeclared);
            let made = maker.map(|(maker, rows)| (head, vec![maker], Some(rows.to_vec())));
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
        let mut outputs = self.analysis.bindings().module_at(id).and_then(|module| module.node.get("Outputs"));
        while !rest.is_empty() {
            let word;
            (word, rest) = first_word(rest);
            // An output follows the key, if there is one.
            record =
                record.or(outputs.take_if(|_| word != "*" && !word.contains('$'))).and_then(|record| record.get(word));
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
        for (own, used) in bindings.all_uses() {
            if used.name.is_empty() || !seen.insert((used.node.id(), &used.name)) {
                continue;
            }
            let words = resolver.words(own, used);
            for (mut rest, is_hole) in starts(map, used) {
                let first = map.text(&rest).find(words[0].0).map(|start| rest.bytes.start + start);
                let verbatim_end = first.map(|start| start + used.name.len()).filter(|_| is_hole);
                let bytes = first.unwrap_or(rest.bytes.start)..verbatim_end.unwrap_or(rest.bytes.end);
                mentions.names.push(WrittenName {
                    node: used.node.id(),
                    name: used.name.clone(),
                    span: Span { file: rest.file, bytes },
                    is_hole,
                });
                for (word, targets, made_from) in words.iter().cloned() {
                    let Some(start) = map.text(&rest).find(word).map(|start| rest.bytes.start + start) else { break };
                    rest.bytes.start = start + word.len();
                    let span = Span { file: rest.file, bytes: start..rest.bytes.start };
                    mentions.words.extend((!targets.is_empty()).then_some(Mention { span, targets, made_from }));
                }
            }
        }
        bindings.templates().for_each(|own| mentions.add_keys(analysis, own));
        mentions
    }

    /// Adds the keys that name something: in `Defaults` a variable, and in an instance a parameter or a resource of its
    /// module. The instance's `Type` names the module.
    fn add_keys(&mut self, analysis: &Analysis, own: &Bindings) {
        let mut add = |span: Option<Span>, target: Option<&Node>| {
            let mention = |(span, target): (_, &Node)| Mention { span, targets: vec![target.id()], made_from: None };
            self.words.extend(span.zip(target).map(mention));
        };
        let key_of = |value: &Node| analysis.name_of(value.id()).map(|(_, span)| span);
        for (id, map) in &own.maps {
            for (name, value) in map.option("Defaults").map(fields).unwrap_or_default() {
                add(
                    key_of(value),
                    own.declared_by(*id).find(|variable| variable.name == *name).map(|variable| &variable.node),
                );
            }
        }
        for instance in own.instances.keys().filter_map(|id| own.declarations.get(id)).map(|declared| &declared.node) {
            let Some(module) = analysis.bindings().module_at(instance.id()) else { continue };
            let written =
                instance.get("Type").and_then(|written| analysis.map().value(analysis.map().original(written.id())));
            let name = written.and_then(|Span { file, bytes }| {
                let start = bytes.start + analysis.map().file(file).text.get(bytes)?.rfind(module.name.as_str())?;
                Some(Span { file, bytes: start..start + module.name.len() })
            });
            add(name, Some(&module.node));
            for (attribute, section) in INSTANCE_KEYS {
                for (name, value) in fields_at(instance, attribute) {
                    let named = module.node.get(section).and_then(|entries| entries.get(name));
                    add(key_of(value), named.filter(|named| !module.bindings.maps.contains_key(&named.id())));
                }
            }
        }
    }

    /// The words that lead to any of `targets`, or to something that is made from one.
    pub fn of_any<'m>(&'m self, targets: &'m [NodeId]) -> impl Iterator<Item = &'m Mention> {
        self.words.iter().filter(|word| {
            word.targets.iter().chain(word.made_from.iter().flatten()).any(|target| targets.contains(target))
        })
    }
}

impl Analysis {
    pub fn places_of(&self, targets: &[NodeId]) -> Vec<Location> {
        targets.iter().filter_map(|id| Some(self.locate(&self.name_of(*id)?.1))).collect()
    }

    pub fn kind_of(&self, id: NodeId) -> Option<DeclarationKind> {
        self.bindings().kind_of(id)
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
}

fn sorted(locations: impl Iterator<Item = Location>) -> Vec<Location> {
    Vec::from_iter(std::collections::BTreeSet::from_iter(locations))
}

impl Workspace {
    pub fn definition(&self, path: &Path, position: TextPosition) -> Vec<Location> {
        let places = |cursor: &Cursor| {
            let is_name = |id: &NodeId| cursor.mentions().next().is_some() || cursor.analysis.kind_of(*id).is_some();
            cursor.analysis.places_of(&Vec::from_iter(cursor.targets().into_iter().filter(is_name)))
        };
        sorted(self.cursors(path, position, false).iter().flat_map(places))
    }

    /// Where the word at `position` is declared, in any template that reads its file.
    pub(super) fn declared_places(&self, path: &Path, position: TextPosition) -> Vec<Location> {
        sorted(
            self.cursors(path, position, true).iter().flat_map(|cursor| cursor.analysis.places_of(&cursor.targets())),
        )
    }

    /// The nodes that are named at `places`, which are in order, in every template that reads their files.
    pub(super) fn targets_at(&self, places: &[Location]) -> Vec<(Rc<Analysis>, Vec<NodeId>)> {
        let files: indexmap::IndexSet<_> = places.iter().map(|place| &place.path).collect();
        let mut analyses: Vec<_> = files.into_iter().flat_map(|file| self.templates_reading(file, true)).collect();
        analyses.sort_by(|one, other| one.path().cmp(other.path()));
        analyses.dedup_by(|one, other| one.path() == other.path());
        let with_targets = |analysis: Rc<Analysis>| {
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
        for (analysis, targets) in self.targets_at(&self.declared_places(path, position)) {
            found.extend(analysis.mentions().of_any(&targets).map(|word| analysis.locate(&word.span)));
            let declared = targets.iter().filter(|_| with_declaration).filter_map(|id| analysis.name_of(*id));
            found.extend(declared.map(|(_, span)| analysis.locate(&span)));
        }
        sorted(found.into_iter())
    }
}
