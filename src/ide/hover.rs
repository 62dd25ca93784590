//! What is under the cursor becomes. The answer is Markdown, in which users' text is always code.

use std::path::Path;

use super::analysis::{Analysis, Cursor};
use super::document::{TextPosition, TextRange};
use super::modules::MadeEntry;
use super::outline::Slotted;
use super::vocabulary::{self, FAMILY_ATTRIBUTES, FAMILY_OPTIONS, INSTANCE_ATTRIBUTES, OPTIONS};
use super::workspace::Workspace;
use crate::aws::parameter::ParameterInput;
use crate::model::Watch;
use crate::syntax::{DeclarationKind, Section};
use crate::text::source::Span;
use crate::text::write::yaml;
use crate::tree::diagnostic::Input;
use crate::tree::limits::ide::{MAX_HOVER_BYTES, MAX_HOVER_VALUES};
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::wording::Shown;

const CALC: &str = "Fn::Calc";

/// `text` between more backticks than it has in a row.
fn fenced(text: &str, least: usize, [open, close]: [&str; 2]) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(least.max(longest + 1));
    format!("{fence}{open}{text}{close}{fence}")
}

/// Each value under its label, as far as they fit. An empty label is left out, and a missing value is a fault.
fn listing(values: &[(String, Option<Node>)], has_more: bool) -> String {
    let (mut text, mut shown) = (String::new(), 0);
    for (label, value) in values.iter().take(MAX_HOVER_VALUES) {
        if text.len() > MAX_HOVER_BYTES {
            break;
        }
        text += &match value {
            // A function has its short form only under a key.
            Some(call) if label.is_empty() && call.as_function().is_some() => {
                yaml::document(&Node::object([("value", call.clone())]))
            }
            Some(value) if label.is_empty() => yaml::document(value),
            Some(value) => yaml::document(&Node::object([(label.as_str(), value.clone())])),
            None => format!("# {label}{}has no value\n", if label.is_empty() { "" } else { ": " }),
        };
        shown += 1;
    }
    if text.len() > 2 * MAX_HOVER_BYTES {
        text.truncate(text.floor_char_boundary(2 * MAX_HOVER_BYTES));
        text += "…\n";
    }
    if has_more || shown < values.len() {
        text += &format!("# and {}{} more\n", if has_more { "over " } else { "" }, values.len() - shown);
    }
    fenced(&text, 3, ["yaml\n", ""])
}

/// `Stage = dev`, for a value that was made up.
pub(super) fn stand_in_line(input: &Input, value: &str) -> String {
    format!("{} = {}", Shown(input_name(input)), Shown(value))
}

pub(super) fn input_name(input: &Input) -> &str {
    match input {
        Input::Parameter(name) | Input::Resolved(name) => name,
        Input::Region => "AWS::Region",
        Input::Account => "AWS::AccountId",
        Input::MacroName => "the macro's name",
    }
}

impl Analysis {
    /// The stand-ins of a trial that may have shaped what `node` becomes.
    pub fn stand_ins_behind(&self, trial: usize, node: NodeId) -> Vec<String> {
        let Some(trial) = self.checked.trials.get(trial) else { return Vec::new() };
        let outer: Vec<_> = self.outline().upwards(node).filter_map(Slotted::key).collect();
        let fixed = match outer[..] {
            [.., entry, section] if trial.is_whole() => {
                Section::named(section).map(|section| trial.expansion.fixed_by_entry(section, entry))
            }
            _ => None,
        };
        let used = trial.stand_ins.values().filter(|(input, _)| fixed.as_ref().is_none_or(|all| all.contains(input)));
        used.map(|(input, value)| stand_in_line(input, value)).collect()
    }

    fn listing(&self, values: &[(String, Option<Node>)], has_more: bool) -> String {
        let masked = |(label, value): &(String, Option<Node>)| {
            (self.without_secret_arguments(label), value.as_ref().map(|value| self.masked(value)))
        };
        listing(&Vec::from_iter(values.iter().map(masked)), has_more)
    }

    fn with_stand_ins(&self, text: String, trial: usize, node: NodeId) -> String {
        let stand_ins = self.stand_ins_behind(trial, node);
        let shown = Vec::from_iter(stand_ins.iter().map(|line| fenced(line, 1, [" ", " "]))).join(", ");
        if shown.is_empty() {
            text
        } else {
            format!("{text}\n\nWith a stand-in, since the settings give no value: {shown}")
        }
    }

    /// The value of a node, or of one hole in it, for each item.
    fn values(&self, node: NodeId, hole: Option<Text>) -> Option<String> {
        // A formula is evaluated as a part of its call.
        let formula = self.outline().get(node).filter(|one| one.key() == Some(CALC) && hole.is_some());
        let watch = &Watch { node: formula.map_or(node, |formula| formula.parent), hole };
        let mut trials = self.trial_inputs().map(|inputs| self.checked.model.watch(&inputs, watch)).enumerate();
        let (trial, seen) = trials.find(|(_, seen)| !seen.values.is_empty())?;
        let values: Vec<_> = seen.values.into_iter().map(|(items, value)| (items.join(", "), value)).collect();
        Some(self.with_stand_ins(self.listing(&values, seen.has_more_values), trial, node))
    }

    /// What a family or an instance makes, or only the entry that its template knows by this logical ID.
    fn expansion_of(&self, maker: NodeId, only: Option<&str>) -> Option<String> {
        let Some((trial, made)) = self.made().remove(&maker) else {
            return self
                .checked
                .is_whole()
                .then(|| self.with_stand_ins("This makes no resource or output.".into(), 0, maker));
        };
        let output = self.checked.trials.get(trial).map(|trial| &trial.expansion.template.root);
        let written = |entry: &MadeEntry| output?.get(entry.section.name())?.get(&entry.id).cloned();
        let entries = made.iter().filter(|entry| only.is_none_or(|id| entry.own_id == id));
        let values: Vec<_> = entries.map(|entry| (entry.id.to_string(), written(entry))).collect();
        (!values.is_empty()).then(|| self.with_stand_ins(self.listing(&values, false), trial, maker))
    }

    /// The value of a module's parameter in each instance, which is that of any use of it.
    fn argument_values(&self, parameter: NodeId) -> Option<String> {
        let (own, names) = (self.bindings().holding(parameter), &self.mentions().names);
        let name = &own.declarations.get(&parameter)?.name;
        let uses = own.uses.iter().filter(|used| used.name == *name);
        let mut written =
            uses.filter_map(|used| names.iter().find(|one| one.node == used.node.id() && one.name == *name));
        written.next().and_then(|one| self.values(one.node, one.is_hole.then(|| name.clone())))
    }

    fn parameter_value(&self, id: NodeId) -> Option<String> {
        let declared = self.file.parameters().find(|declared| declared.node.id() == id)?;
        let inputs = self.trial_inputs().next()?;
        let source = if self.checked.given.parameters.contains_key(declared.name) {
            "From the settings."
        } else if inputs.parameters.contains_key(declared.name) {
            "A stand-in, since the settings give no value."
        } else {
            "Its `Default`."
        };
        match declared.input(&inputs) {
            ParameterInput::Secret => Some("A `NoEcho` parameter. Its value is never read or shown.".into()),
            ParameterInput::Known(value) => Some(format!(
                "{}\n\n{source}",
                self.listing(&[(declared.name.to_string(), Some(value.clone()))], false)
            )),
            _ => None,
        }
    }

    /// What the declaration, or the field, with this value stands for.
    fn named_value(&self, node: &Node) -> Option<String> {
        let id = node.id();
        let is_in_module = !self.bindings().declarations.contains_key(&id);
        let is_ours = self.bindings().is_computed(node);
        match self.kind_of(id) {
            Some(DeclarationKind::Parameter) if is_in_module => self.argument_values(id),
            Some(DeclarationKind::Parameter) => self.parameter_value(id),
            Some(DeclarationKind::Family(_)) => self.expansion_of(id, None),
            Some(DeclarationKind::Entry(Section::Resources))
                if is_in_module || self.bindings().module_at(id).is_some() =>
            {
                self.expansion_of(id, None)
            }
            Some(DeclarationKind::Entry(_)) if is_in_module => {
                self.values(node.get("Value").unwrap_or(node).id(), None)
            }
            Some(DeclarationKind::Entry(section)) if is_ours => {
                let name = self.outline().get(id)?.key()?;
                let made = self.checked.first()?.expansion.template.root.get(section.name())?.get(name)?;
                Some(self.with_stand_ins(self.listing(&[(name.into(), Some(made.clone()))], false), 0, id))
            }
            _ if is_ours => self.values(id, None),
            // What has none of our syntax is its own value.
            Some(DeclarationKind::Local | DeclarationKind::Let | DeclarationKind::Variable) => {
                Some(self.listing(&[(String::new(), Some(node.clone()))], false))
            }
            _ => None,
        }
    }

    fn about_key(&self, keyed: &Slotted) -> Option<String> {
        let key = keyed.key()?;
        let parent = self.outline().get(keyed.parent).map(|parent| &parent.node);
        if let Some(call) = parent.filter(|parent| parent.as_function().is_some()) {
            let is_ours = self.bindings().is_computed(call);
            let usage = vocabulary::functions().find(|(name, _)| *name == key && is_ours);
            let usage = usage.map(|(name, usage)| format!("`{name}` takes `{usage}`"));
            let parts = [usage, is_ours.then(|| self.values(call.id(), None)).flatten()];
            return parts.into_iter().flatten().reduce(|usage, values| format!("{usage}\n\n{values}"));
        }
        let is_option = self.bindings().map_with_options(keyed.parent).is_some();
        let glossaries = match self.kind_of(keyed.parent) {
            _ if is_option => [OPTIONS, FAMILY_OPTIONS],
            Some(_) if self.bindings().module_at(keyed.parent).is_some() => [FAMILY_ATTRIBUTES, INSTANCE_ATTRIBUTES],
            Some(DeclarationKind::Family(_)) => [FAMILY_ATTRIBUTES, &[]],
            _ => [&[][..]; 2],
        };
        let option = glossaries.into_iter().flatten().find(|(name, _)| *name == key);
        option.map(|(name, purpose)| format!("`{name}`: {purpose}")).or_else(|| self.named_value(&keyed.node))
    }
}

impl Cursor {
    fn about_name(&self) -> Option<(String, Span)> {
        let analysis = &self.analysis;
        if let Some(word) = self.mentions().next() {
            let text = match analysis.kind_of(word.targets[0]) {
                Some(DeclarationKind::Parameter) => analysis.parameter_value(word.targets[0]),
                Some(_) if word.made_from.is_some() => {
                    analysis.expansion_of(word.targets[0], Some(analysis.map().text(&word.span)))
                }
                _ => None,
            };
            if let Some(text) = text {
                return Some((text, word.span.clone()));
            }
        }
        let names = analysis.mentions().names.iter().filter(|name| self.is_on(&name.span));
        let outermost = names.max_by_key(|name| name.span.bytes.len())?;
        let values = analysis.values(outermost.node, outermost.is_hole.then(|| outermost.name.clone()));
        Some((values?, outermost.span.clone()))
    }

    /// The innermost function of ours around a scalar.
    fn about_scalar(&self) -> Option<(String, Span)> {
        let (analysis, scalar) = (&self.analysis, self.on_scalar()?.node.id());
        let mut around = analysis.outline().upwards(scalar).map(|one| &one.node);
        let call = around.find(|node| node.fields().is_some()).filter(|node| node.as_function().is_some())?;
        let values = analysis.bindings().is_computed(call).then(|| analysis.values(call.id(), None))??;
        Some((values, analysis.map().value(scalar)?))
    }

    fn hover(&self) -> Option<(String, Span)> {
        let about_key = || {
            let keyed = self.on_key()?;
            Some((self.analysis.about_key(keyed)?, self.analysis.map().key(keyed.node.id())?))
        };
        self.about_name().or_else(about_key).or_else(|| self.about_scalar())
    }
}

impl Workspace {
    /// Markdown, and the text that it is about.
    pub fn hover(&self, path: &Path, position: TextPosition) -> Option<(String, TextRange)> {
        self.cursors(path, position, false).iter().find_map(|cursor| {
            let (text, span) = cursor.hover()?;
            let location = cursor.analysis.locate(&span);
            (location.path == path).then_some((text, location.range))
        })
    }
}
