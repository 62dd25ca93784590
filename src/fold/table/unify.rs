//! Walks several values side by side, and finds what they share and the places where they differ.

use super::pattern::{self, HoleSource, HoleTexts, PatternPart, TextPattern};
use crate::aws::function::Function;
use crate::fold::context::SearchContext;
use crate::fold::label::{PlaceLabel, pair_name};
use crate::fold::measure::{hash, size};
use crate::fold::members::reference;
use crate::fold::text::descendants;
use crate::fold::words::is_number;
use crate::text::write::json;
use crate::tree::limits::fold::{MAX_CELL_BYTES, MAX_CELL_SIZE, MAX_SENTENCE_BYTES};
use crate::tree::node::{Node, Text};

/// What a policy allows must be read in the policy, and not be put together from a table.
const PERMISSION_KEYS: [&str; 5] = ["Action", "NotAction", "Effect", "Principal", "NotPrincipal"];

/// What the strings in some place are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StringRole {
    Data,
    /// The text of a `Fn::Sub` that has variables of its own.
    SubText,
    ConditionName,
    Dependency,
}

impl StringRole {
    fn of_attribute(attribute: &str) -> Self {
        match attribute {
            "Condition" => Self::ConditionName,
            "DependsOn" => Self::Dependency,
            _ => Self::Data,
        }
    }

    fn of_argument(function: &Function, position: usize) -> Self {
        match (function, position) {
            (Function::If | Function::Condition, 0) => Self::ConditionName,
            (Function::Sub, 0) => Self::SubText,
            _ => Self::Data,
        }
    }
}

/// The model row's value, with its varying places marked.
pub(super) enum Skeleton {
    Shared(Node),
    /// The index of a `Variation`.
    Varying(usize),
    /// A list or an object, and what is at each of its children.
    Around(Node, Vec<Skeleton>),
}

/// A place where the rows differ.
pub(super) struct Variation {
    /// A row that lacks the field has none.
    pub values: Vec<Option<Node>>,
    pub role: StringRole,
    pub label: PlaceLabel,
    /// How its text follows from the keys and columns, if it does.
    pub pattern: Option<TextPattern>,
}

/// A way to part rows that differ too much. Those that have the same number here belong together.
pub(in crate::fold) struct RowSplit(pub Vec<u64>);

pub(super) struct Unifier<'a> {
    pub context: &'a SearchContext<'a>,
    pub keys: &'a [HoleTexts],
    /// The row whose text becomes the body.
    pub model: usize,
    /// The rows are resources.
    pub is_resource: bool,
    pub variations: Vec<Variation>,
}

/// The function that the value's text is, or could be, the argument of, and that text. A bare name has no function.
fn as_text(value: &Node, role: StringRole) -> Option<(Option<Function>, String)> {
    match (role, Function::called_by(value)) {
        (StringRole::Data, Some((Function::Sub, Node::String(text, _)))) => {
            Some((Some(Function::Sub), text.to_string()))
        }
        (StringRole::Data, Some(_)) => reference(value).map(|(function, name)| (Some(function), name)),
        (StringRole::Data, None) if !value.is_boolean() => {
            value.text().filter(|text| !text.contains("${")).map(|text| (Some(Function::Sub), text.into()))
        }
        _ => value.as_str().map(|text| (None, text.into())),
    }
}

impl Variation {
    /// Each row's text, if one function takes them all.
    pub fn texts(&self) -> Option<(Option<Function>, Vec<String>)> {
        let texts = self.values.iter().map(|value| as_text(value.as_ref()?, self.role));
        let (functions, texts): (Vec<_>, _) = texts.collect::<Option<_>>()?;
        functions.iter().all(|function| *function == functions[0]).then(|| (functions[0].clone(), texts))
    }

    /// Whether its text is the name of something.
    pub fn is_name(&self) -> bool {
        self.role != StringRole::SubText && !matches!(self.texts(), Some((Some(Function::Sub), _)))
    }

    pub fn spelt(&self, fillings: &[HoleTexts]) -> Option<TextPattern> {
        let (_, texts) = self.texts()?;
        let pattern = pattern::spell(&texts, fillings)?;
        // A `Fn::Sub` gives text, so a number can only be the key itself.
        let is_key_itself = matches!(pattern[..], [PatternPart::Hole(HoleSource::Key(..))]);
        let is_kept = |value: &Node| match value {
            Node::Number(number, _) => is_key_itself && is_number(number),
            _ => true,
        };
        // `${${name}}` would be hard to read.
        let is_hole_in_hole = |parts: &[PatternPart]| matches!(parts, [PatternPart::Literal(before), _, PatternPart::Literal(after)] if before.ends_with("${") && after.starts_with('}'));
        let is_plain = self.values.iter().flatten().all(is_kept) && !pattern.windows(3).any(is_hole_in_hole);
        (is_plain && texts.iter().any(|text| *text != texts[0])).then_some(pattern)
    }
}

impl Unifier<'_> {
    fn place(&mut self, values: &[Option<&Node>], label: PlaceLabel, role: StringRole) -> Result<Skeleton, RowSplit> {
        if let Some(model) = values[self.model].filter(|model| values.iter().all(|value| *value == Some(model))) {
            return Ok(Skeleton::Shared(model.clone()));
        }
        let present = Vec::from_iter(values.iter().flatten().copied());
        if present.iter().any(|value| self.context.is_protected(value) || self.context.draft.is_linked(value)) {
            return Err(self.split(values));
        }
        let mut whole =
            Variation { values: values.iter().map(|value| value.cloned()).collect(), role, label, pattern: None };
        whole.pattern = self.spell(&whole, self.keys);
        if whole.pattern.is_none() {
            let start = self.variations.len();
            let is_cell = role != StringRole::SubText && present.iter().all(|value| self.is_cell(value));
            let is_leaf = |value: &&Node| value.text().is_some() || as_text(value, role).is_some();
            if present.len() == values.len() && !present.iter().all(is_leaf) {
                let parts = self.inside(&present, &whole.label, role, false);
                if !is_cell || (parts.is_ok() && !self.is_in_pieces(start, present[0])) {
                    return parts;
                }
                self.variations.truncate(start);
            } else if !is_cell && whole.texts().is_none() {
                return Err(self.split(values));
            }
        }
        self.variations.push(whole);
        Ok(Skeleton::Varying(self.variations.len() - 1))
    }

    /// Whether a function or a list would take several columns, or a piece of a sentence. Its variations begin at `start`.
    fn is_in_pieces(&self, start: usize, whole: &Node) -> bool {
        let mut free = self.variations[start..].iter().filter(|variation| variation.pattern.is_none());
        let is_one_thing = whole.as_function().is_some() || whole.items().is_some();
        free.next().filter(|_| is_one_thing).is_some_and(|first| {
            let is_prose = first.values.iter().flatten().any(is_prose);
            free.any(|other| other.values != first.values) || (is_prose && Function::Join.argument_in(whole).is_some())
        })
    }

    /// A name that follows from the keys by chance is better in a column.
    pub fn spell(&self, variation: &Variation, fillings: &[HoleTexts]) -> Option<TextPattern> {
        let pattern = variation.spelt(fillings)?;
        let targets = Vec::from_iter(variation.values.iter().flatten().filter_map(reference));
        let parameters = targets.iter().filter(|(_, name)| self.context.is_parameter(name)).count();
        let is_bare = matches!(pattern[..], [PatternPart::Hole(_)]) && self.is_resource;
        (targets.is_empty() || (parameters % targets.len() == 0 && !is_bare)).then_some(pattern)
    }

    pub fn is_cell(&self, value: &Node) -> bool {
        let has_permission = |node: &Node| PERMISSION_KEYS.iter().any(|key| node.get(key).is_some());
        let has_lines = |node: &Node| node.as_str().is_some_and(|text| text.contains('\n'));
        size(value) <= MAX_CELL_SIZE
            && json::compact_len(value) <= if is_prose(value) { MAX_SENTENCE_BYTES } else { MAX_CELL_BYTES }
            && !descendants(value).any(|node| {
                has_permission(node) || has_lines(node) || matches!(node, Node::Null(_) | Node::ZeroPadded(..))
            })
            && self.context.is_movable(value)
    }

    /// `is_entry` says that the rows are entries of a section, whose keys are attributes.
    pub fn inside(
        &mut self,
        rows: &[&Node],
        label: &PlaceLabel,
        role: StringRole,
        is_entry: bool,
    ) -> Result<Skeleton, RowSplit> {
        let model = rows[self.model];
        let is_alike = |row: &&Node| match (model, row) {
            (Node::List(model, _), Node::List(row, _)) => model.len() == row.len(),
            (Node::Object(..), Node::Object(fields, _)) => {
                row.as_function().is_some() == model.as_function().is_some()
                    && fields.iter().all(|(key, _)| model.get(key).is_some())
            }
            _ => false,
        };
        // Fields are looked up one by one.
        let steps = rows.len() * model.fields().map_or(1, |fields| fields.len().pow(2) / 8 + 1);
        if !self.context.budget.spend(steps) || !rows.iter().all(is_alike) {
            return Err(by_outline(rows));
        }
        let children = match (Function::called_by(model), model) {
            (Some((function, _)), _) => {
                let arguments = rows.iter().map(|row| function.argument_in(row)).collect::<Option<Vec<_>>>();
                vec![self.arguments(&function, &arguments.ok_or_else(|| by_outline(rows))?, label)?]
            }
            (_, Node::Object(fields, _)) => {
                let name = pair_name(model).filter(|name| rows.iter().all(|row| pair_name(row) == Some(name)));
                let field = |(key, value): &(Text, Node)| {
                    let values = Vec::from_iter(rows.iter().map(|row| row.get(key)));
                    // A cell could not see the variables of a map.
                    let is_whole = PERMISSION_KEYS.contains(&key.as_str()) || self.context.draft.is_map(model);
                    if is_whole && values.iter().any(|other| *other != Some(value)) {
                        return Err(RowSplit(values.iter().map(hash).collect()));
                    }
                    let role = if is_entry { StringRole::of_attribute(key) } else { StringRole::Data };
                    self.place(&values, label.field(key, name), role)
                };
                fields.iter().map(field).collect::<Result<_, _>>()?
            }
            _ => self.items(rows, |_| (label.item(), role))?,
        };
        Ok(Skeleton::Around(model.clone(), children))
    }

    fn arguments(&mut self, function: &Function, rows: &[&Node], label: &PlaceLabel) -> Result<Skeleton, RowSplit> {
        let at = |position| (label.argument(function, position), StringRole::of_argument(function, position));
        let count = rows[0].items().map(<[Node]>::len);
        match count {
            _ if matches!(function, Function::Ref | Function::GetAtt) => Err(RowSplit(rows.iter().map(hash).collect())),
            // With a `DefaultValue`, our syntax in it would fix the parameters in it.
            Some(4) if *function == Function::FindInMap => Err(RowSplit(rows.iter().map(hash).collect())),
            _ if rows.iter().any(|row| row.items().map(<[Node]>::len) != count) => Err(by_outline(rows)),
            Some(_) => Ok(Skeleton::Around(rows[self.model].clone(), self.items(rows, at)?)),
            None => self.place(&Vec::from_iter(rows.iter().copied().map(Some)), at(0).0, at(0).1),
        }
    }

    fn items(
        &mut self,
        rows: &[&Node],
        at: impl Fn(usize) -> (PlaceLabel, StringRole),
    ) -> Result<Vec<Skeleton>, RowSplit> {
        let item = |position: usize| {
            let (label, role) = at(position);
            self.place(&Vec::from_iter(rows.iter().map(|row| row.items()?.get(position))), label, role)
        };
        (0..rows[0].items().map_or(0, <[Node]>::len)).map(item).collect()
    }

    /// Rows go together if their values are the same, or the same but for their keys, or fit in a cell.
    pub fn split(&self, values: &[Option<&Node>]) -> RowSplit {
        let without_keys = |(row, value): (usize, &Option<&Node>)| {
            let text = value.map(json::compact).unwrap_or_default();
            hash(self.keys.iter().fold(text, |text, (_, keys)| text.replace(&keys[row], "\0")))
        };
        let plain = RowSplit(values.iter().map(hash).collect());
        let keyless = RowSplit(values.iter().enumerate().map(without_keys).collect());
        let by_fit = RowSplit(values.iter().map(|value| hash(value.map(|value| self.is_cell(value)))).collect());
        let merit = |split: &RowSplit| split.largest_part() % values.len();
        [by_fit, keyless, plain].into_iter().max_by_key(merit).unwrap_or(RowSplit(Vec::new()))
    }
}

impl RowSplit {
    /// The positions of the rows in each part, in order.
    pub fn parts(&self) -> Vec<Vec<usize>> {
        let mut parts = indexmap::IndexMap::<u64, Vec<usize>>::new();
        self.0.iter().enumerate().for_each(|(row, part)| parts.entry(*part).or_default().push(row));
        parts.into_values().collect()
    }

    pub fn largest_part(&self) -> usize {
        self.parts().iter().map(Vec::len).max().unwrap_or(0)
    }
}

pub(super) fn is_prose(value: &Node) -> bool {
    Function::Sub.argument_in(value).unwrap_or(value).as_str().is_some_and(|text| text.contains(' '))
}

/// Rows go together if they have the same keys, or the same length.
fn by_outline(rows: &[&Node]) -> RowSplit {
    let keys = |row: &Node| row.fields().map(|fields| fields.iter().fold(0, |sum, (key, _)| sum ^ hash(key)));
    RowSplit(rows.iter().map(|row| hash((keys(row), row.items().map(<[Node]>::len)))).collect())
}
