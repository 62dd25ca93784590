//! What can be typed at the cursor.
//!
//! A made-up word is put there, and the template is read again. Where the word turns up in the tree says what kind of
//! word is wanted. After a dot, the evaluator fails to find it, and says which words it could have found.

use std::path::Path;

use indexmap::IndexMap;

use super::analysis::Analysis;
use super::document::{Document, TextPosition, TextRange};
use super::outline::{Outline, Slotted};
use super::repair::repaired;
use super::vocabulary::{self, Glossary};
use super::workspace::Workspace;
use crate::aws::function::{FUNCTION_PREFIX, PSEUDO_PARAMETERS};
use crate::model::{Model, Watch};
use crate::project::Project;
use crate::syntax::Section;
use crate::syntax::bindings::{Bindings, Declaration, DeclarationKind, NameUse, Namespace};
use crate::tree::node::{Node, NodeId};
use crate::tree::walk::{fields, fields_at};

const MARKER: &str = "Xqcursorqx";
const MODULE_PREFIX: &str = "Module::";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CompletionKind {
    Variable,
    Declaration,
    Field,
    Function,
    Keyword,
}

pub(crate) struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: String,
    /// What takes the place of `range`.
    pub text: String,
    pub range: TextRange,
}

/// The text of a document with the marker at the cursor.
struct MarkedText {
    text: String,
    /// Where the word that is being typed starts.
    word_start: usize,
    /// The word is all that its line has, so it is a key that still needs its colon.
    needs_colon: bool,
}

impl MarkedText {
    fn new(document: &Document, position: TextPosition) -> Self {
        let is_in_word = |character: char| character.is_alphanumeric() || "_-*".contains(character);
        let (text, line, cursor) = (&document.text, document.line(position.line), document.offset(position));
        let before = text[line.start..cursor].trim_end_matches(is_in_word);
        let after = text[cursor..line.end].trim_start_matches(is_in_word);
        let starts_entry = before.trim().is_empty() || before.trim_start_matches([' ', '-']) == FUNCTION_PREFIX;
        let needs_colon = starts_entry && after.trim().is_empty();

        let mut marker = MARKER.to_owned();
        if needs_colon {
            marker += ": ";
        } else if before.ends_with('.') {
            // `!GetAtt Family.Word` would be an attribute of every member.
            marker += ".Attribute";
        }
        let open_holes = before.rsplit([' ', '"', '\'']).next().unwrap_or_default();
        let closing = after.split([' ', '"', '\'', '$']).next().unwrap_or_default();
        let closed = open_holes.matches('}').count() + closing.matches('}').count();
        marker += &"}".repeat(open_holes.matches("${").count().saturating_sub(closed));

        let word_start = line.start + before.len();
        Self { text: [&text[..word_start], &marker, &text[line.end - after.len()..]].concat(), word_start, needs_colon }
    }
}

/// Gathers the words that may take the place of the marker.
struct Completer<'a> {
    analysis: &'a Analysis,
    /// Of the text with the marker in it.
    model: Model,
    outline: Outline,
    offers: IndexMap<String, (CompletionKind, String)>,
    /// How many bytes before the marker each offer repeats, as `Fn::Map` does after `Fn::`.
    repeated: usize,
}

fn noun(kind: DeclarationKind) -> &'static str {
    match kind {
        DeclarationKind::Parameter => "parameter",
        DeclarationKind::Mapping => "mapping",
        DeclarationKind::Local => "local",
        DeclarationKind::Entry(Section::Resources) => "resource",
        DeclarationKind::Entry(Section::Outputs) => "output",
        DeclarationKind::Entry(Section::Conditions) => "condition",
        DeclarationKind::Family(_) => "family",
        DeclarationKind::Variable | DeclarationKind::LoopIdentifier => "variable",
        DeclarationKind::Let => "Let",
    }
}

type Offer = (String, (CompletionKind, String));

fn offer(word: &str, kind: CompletionKind, detail: &str) -> Offer {
    (word.into(), (kind, detail.into()))
}

fn keywords(glossary: Glossary) -> impl Iterator<Item = Offer> {
    glossary.iter().map(|(word, purpose)| offer(word, CompletionKind::Keyword, purpose))
}

impl Completer<'_> {
    fn gather(&mut self) {
        let marked = self.model.bindings.all_uses().filter(|(_, used)| used.name.contains(MARKER));
        let offers = match marked.min_by_key(|(_, used)| used.name.len()) {
            Some((own, used)) => {
                let before = used.name.split(MARKER).next().unwrap_or_default();
                self.repeated = if before == "AWS::" { before.len() } else { 0 };
                self.in_name(own, used, before)
            }
            None => {
                let has_marker = |text: Option<&str>| text.is_some_and(|text| text.contains(MARKER));
                let mut nodes = self.outline.all();
                let Some(one) = nodes.find(|one| has_marker(one.key()) || has_marker(one.node.as_str())) else {
                    return;
                };
                let text = one.key().filter(|key| key.contains(MARKER)).or(one.node.as_str()).unwrap_or_default();
                let before = text.split(MARKER).next().unwrap_or_default();
                self.repeated = if [FUNCTION_PREFIX, MODULE_PREFIX].contains(&before) { before.len() } else { 0 };
                match (has_marker(one.key()), before) {
                    (true, FUNCTION_PREFIX) => functions().collect(),
                    (true, "") => self.keys_beside(one),
                    (false, "" | MODULE_PREFIX) if one.key() == Some("Type") => self.modules_for(one),
                    (false, "") => self.values_of(one),
                    // The parser takes no note of a hole in a key until it is one of ours.
                    (true, _) if before.ends_with("${") => self.names_for_key(one),
                    _ => Vec::new(),
                }
            }
        };
        for (word, about) in offers.into_iter().filter(|(word, _)| !word.contains(MARKER)) {
            self.offers.entry(word).or_insert(about);
        }
    }

    fn names_for_key(&self, one: &Slotted) -> Vec<Offer> {
        let (bindings, around) =
            (&self.model.bindings, || self.outline.upwards(one.parent).map(|outer| outer.node.id()));
        let own = around().find(|id| bindings.kind_of(*id).is_some()).map_or(bindings, |id| bindings.holding(id));
        names(own, Namespace::Values, around().find(|id| own.maps.contains_key(id)))
    }

    /// The modules that the resource with this `Type` can be an instance of.
    fn modules_for(&self, marked: &Slotted) -> Vec<Offer> {
        let bindings = &self.model.bindings;
        let is_around = |id| self.outline.upwards(marked.parent).any(|outer| outer.node.id() == id);
        let is_resource = matches!(
            bindings.kind_of(marked.parent),
            Some(DeclarationKind::Entry(Section::Resources) | DeclarationKind::Family(Section::Resources))
        );
        let visible = bindings.modules.iter().filter(|module| {
            is_resource
                && !is_around(module.node.id())
                && module.outer.is_none_or(|outer| is_around(bindings.modules[outer].node.id()))
        });
        visible
            .map(|module| offer(&format!("{MODULE_PREFIX}{}", module.name), CompletionKind::Declaration, "module"))
            .collect()
    }

    fn in_name(&self, own: &Bindings, used: &NameUse, before: &str) -> Vec<Offer> {
        let head = own.target(used);
        match before {
            "AWS::" => pseudo_parameters().collect(),
            _ if before.is_empty() || before.ends_with(".$") || before == "$" => names(own, used.namespace, used.scope),
            _ if before.ends_with("::") => suffixes(own, used, before),
            _ if before.ends_with('.') => {
                let module = head.and_then(|head| self.model.bindings.module_at(head.node.id()));
                let is_key = is_family(head) && before.matches('.').count() == 1;
                let mut offers = self.sought(
                    used,
                    if is_key {
                        "member"
                    } else if module.is_some() {
                        "output"
                    } else {
                        "field"
                    },
                );
                if before.matches('.').count() == 1 {
                    offers.extend(is_family(head).then(|| offer("*", CompletionKind::Field, "every member")));
                    let defaults = head.and_then(|head| own.maps.get(&head.map?)?.option("Defaults"));
                    let defaults = defaults.zip(head).and_then(|(all, head)| all.get(&head.name)).map(fields);
                    let names = defaults.unwrap_or_default().iter().map(|(name, _)| name);
                    offers.extend(names.map(|name| offer(name, CompletionKind::Field, "field")));
                }
                offers
            }
            _ => Vec::new(),
        }
    }

    /// The words that the evaluator could have found in place of the marker.
    fn sought(&self, used: &NameUse, detail: &str) -> Vec<Offer> {
        let watch = &Watch { node: used.node.id(), hole: None };
        let mut offers = Vec::new();
        for inputs in self.analysis.trial_inputs() {
            let seen = self.model.watch(&inputs, watch);
            let choices = seen.choices.iter().filter(|(typed, _)| typed.starts_with(MARKER));
            offers.extend(choices.map(|(_, word)| offer(word, CompletionKind::Field, detail)));
            if !offers.is_empty() {
                break;
            }
        }
        offers
    }

    /// The keys of ours that the object of `marked` may have, and lacks.
    fn keys_beside(&self, marked: &Slotted) -> Vec<Offer> {
        let (bindings, parent) = (&self.model.bindings, marked.parent);
        let Some(holder) = self.outline.get(parent) else {
            let lacks = |(word, _): &Offer| self.model.template.root.get(word).is_none();
            return keywords(vocabulary::SECTIONS).filter(lacks).collect();
        };
        let (with_options, kind_of) = (|id| bindings.map_with_options(id), |id| bindings.kind_of(id));
        let declaring = vocabulary::INSTANCE_KEYS.iter().find(|(attribute, _)| holder.key() == Some(attribute));
        let mut offers = Vec::new();
        if let Some(map) = with_options(parent) {
            offers.extend(keywords(vocabulary::OPTIONS));
            if let Some(DeclarationKind::Family(section)) = kind_of(map.node.id()) {
                let applies = |(word, _): &Offer| word != "BatchSize" || section == Section::Resources;
                offers.extend(keywords(vocabulary::FAMILY_OPTIONS).filter(applies));
            }
        } else if let Some(map) = with_options(holder.parent).filter(|_| holder.key() == Some("Defaults")) {
            let variables = bindings
                .holding(map.node.id())
                .declared_by(map.node.id())
                .filter(|own| own.kind == DeclarationKind::Variable);
            offers.extend(variables.map(|own| offer(&own.name, CompletionKind::Variable, "variable")));
        } else if let Some(DeclarationKind::Entry(_) | DeclarationKind::Family(_)) = kind_of(parent) {
            offers.extend(keywords(vocabulary::INSTANCE_ATTRIBUTES).filter(|_| bindings.module_at(parent).is_some()));
            offers.extend(keywords(vocabulary::FAMILY_ATTRIBUTES));
        } else if let Some(((_, section), module)) = declaring.zip(bindings.module_at(holder.parent)) {
            for (name, entry) in
                fields_at(&module.node, section).iter().filter(|(_, entry)| bindings.map_at(entry.id()).is_none())
            {
                let about = entry.get("Description").or(entry.get("Type")).and_then(Node::as_str);
                offers.push(offer(name, CompletionKind::Field, about.unwrap_or("any value")));
            }
        } else if fields(&holder.node).len() == 1 && self.is_expanded(marked) {
            offers.extend(functions());
        }
        offers.retain(|(word, _)| holder.node.get(word).is_none());
        offers
    }

    /// Whether a node is inside an entry of a section that the macro expands.
    fn is_expanded(&self, one: &Slotted) -> bool {
        let keys: Vec<_> = self.outline.upwards(one.parent).map(Slotted::key).collect();
        matches!(keys[..], [.., _, Some("Resources" | "Outputs" | "Conditions" | "Globals" | "Locals" | "Modules")])
    }

    fn values_of(&self, marked: &Slotted) -> Vec<Offer> {
        let is_option = self.model.bindings.map_with_options(marked.parent).is_some();
        keywords(vocabulary::ZIP_CHOICES).filter(|_| is_option && marked.key() == Some("Zip")).collect()
    }
}

fn suffixes(bindings: &Bindings, used: &NameUse, before: &str) -> Vec<Offer> {
    let head = bindings.target(used);
    let last = before.trim_end_matches(':').rsplit("::").next().unwrap_or_default();
    let is_text = before.contains('.')
        || vocabulary::ITEM_SUFFIXES.iter().chain(vocabulary::TEXT_SUFFIXES).any(|(word, _)| *word == last);
    if !is_text && head.is_some_and(|head| head.kind == DeclarationKind::Entry(Section::Resources)) || is_family(head) {
        return keywords(vocabulary::RESOURCE_SUFFIXES).collect();
    }
    let mut offers = Vec::new();
    let is_item = head.is_some_and(|head| matches!(head.kind, DeclarationKind::Variable | DeclarationKind::Let));
    if is_item && !is_text && used.namespace == Namespace::Values {
        offers.extend(keywords(vocabulary::ITEM_SUFFIXES));
        // An item that is a member also has the variables of its family.

        let collection = head.map(|head| &head.node).and_then(|node| {
            bindings.uses.iter().find(|inner| inner.node.id() == node.id()).and_then(|inner| bindings.target(inner))
        });
        let variables = collection.into_iter().flat_map(|family| bindings.declared_by(family.node.id()));
        offers.extend(variables.map(|own| offer(&own.name, CompletionKind::Variable, "what the member was made from")));
    }
    offers.extend(keywords(vocabulary::TEXT_SUFFIXES));
    offers
}

/// The names that can start a name, the innermost first.
fn names(bindings: &Bindings, namespace: Namespace, scope: Option<NodeId>) -> Vec<Offer> {
    let maps = std::iter::successors(scope, |map| bindings.maps.get(map)?.outer);
    let variables = maps.flat_map(|map| bindings.declared_by(map)).filter(|_| namespace == Namespace::Values);
    let mut offers: Vec<_> = variables.map(|own| offer(&own.name, CompletionKind::Variable, noun(own.kind))).collect();
    let is_visible = |own: &&Declaration| {
        !own.name.starts_with(FUNCTION_PREFIX)
            && bindings.named(namespace, &own.name).is_some_and(|found| found.node.id() == own.node.id())
    };
    let declared = bindings.declarations.values().filter(is_visible);
    offers.extend(declared.map(|own| offer(&own.name, CompletionKind::Declaration, noun(own.kind))));
    offers.extend(pseudo_parameters().filter(|_| namespace == Namespace::Values));
    offers
}

fn is_family(declared: Option<&Declaration>) -> bool {
    declared.is_some_and(|declared| matches!(declared.kind, DeclarationKind::Family(_)))
}

fn functions() -> impl Iterator<Item = Offer> {
    vocabulary::functions().map(|(name, usage)| offer(name, CompletionKind::Function, usage))
}

fn pseudo_parameters() -> impl Iterator<Item = Offer> {
    PSEUDO_PARAMETERS.into_iter().map(|name| offer(name, CompletionKind::Declaration, "pseudo parameter"))
}

impl Workspace {
    pub fn completions(&self, path: &Path, position: TextPosition) -> Vec<Completion> {
        let templates = self.templates_reading(path, false);
        let Some((analysis, document)) = templates.first().zip(self.document(path)) else { return Vec::new() };
        let MarkedText { text, word_start, needs_colon } = MarkedText::new(document, position);
        let mut buffers = self.open.as_repaired();
        buffers.0.insert(path.into(), repaired(&text, Some(position.line)).unwrap_or(text).into());
        let Ok(file) = Project::new(buffers).template(analysis.path()) else { return Vec::new() };

        let (model, outline) = (Model::of(&file.template), Outline::of(&file));
        let mut completer = Completer { analysis, model, outline, offers: IndexMap::new(), repeated: 0 };
        completer.gather();
        let start = word_start.saturating_sub(completer.repeated).max(document.line(position.line).start);
        let range = document.range(&(start..document.offset(position)));
        let completion = |(label, (kind, detail)): Offer| {
            let text = if needs_colon { format!("{label}: ") } else { label.clone() };
            Completion { label, kind, detail, text, range }
        };
        completer
            .offers
            .into_iter()
            .filter(|(word, _)| analysis.without_secret_arguments(word) == *word)
            .map(completion)
            .collect()
    }
}
