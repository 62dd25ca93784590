//! The one walk over a template's entries, which repeats each loop's fragment and fills in its items.

use indexmap::IndexMap;

use super::fill;
use crate::aws::function::{Function, LOOP_PREFIX, opener};
use crate::aws::inputs::{InputSet, Inputs};
use crate::aws::logical_id;
use crate::eval::known::expression::{KnownValue, evaluate};
use crate::stack::budget::ComparisonBudget;
use crate::syntax::Section;
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::diff::{STEPS_PER_CORE_NODE, STEPS_PER_CORE_STEP, STEPS_PER_KNOWN_VALUE};
use crate::tree::limits::{MAX_LOGICAL_ID, MAX_OUTPUT_BYTES};
use crate::tree::node::{Node, Text};
use crate::tree::path::{Path, Step};
use crate::tree::template::Template;
use crate::tree::wording::Shown;

type LoopResult<T> = Result<T, Box<Diagnostic>>;

/// The fields of an object that is being made.
type MadeFields = IndexMap<Text, Node>;

const MAPPINGS: &str = "Mappings";

pub(super) struct LoopExpander<'a> {
    inputs: &'a Inputs,
    budget: &'a ComparisonBudget,
    /// The sections that a collection can be made from.
    declarations: Vec<(Text, Node)>,
    /// The identifiers of the loops around this place, with their items.
    items: Vec<(Text, Text)>,
    /// This place, in the template as it is written.
    path: Path,
    /// A lower bound on what the loops have made.
    made_bytes: usize,
    pub read: InputSet,
    pub warnings: IndexMap<Path, Diagnostic>,
}

impl<'a> LoopExpander<'a> {
    pub fn new(root: &Node, inputs: &'a Inputs, budget: &'a ComparisonBudget) -> Self {
        let declarations = ["Parameters", MAPPINGS].map(|name| Some((name.into(), root.get(name)?.clone())));
        Self {
            inputs,
            budget,
            declarations: declarations.into_iter().flatten().collect(),
            items: Vec::new(),
            path: Path::default(),
            made_bytes: 0,
            read: InputSet::default(),
            warnings: IndexMap::new(),
        }
    }

    pub fn section(&mut self, section: Section, written: &Node) -> LoopResult<Node> {
        self.path = Path::of_keys([section.name()]);
        let Some(fields) = written.fields() else { return Ok(written.clone()) };
        let mut made = MadeFields::new();
        self.add_fields(fields, FieldKeys { are_filled: false, are_ids: section != Section::Conditions }, &mut made)?;
        let expanded = Node::object(made).with_id(written.id());
        if section == Section::Conditions {
            self.declarations.push((section.name().into(), expanded.clone()));
        }
        Ok(expanded)
    }

    fn inside<T>(&mut self, step: Step, visit: impl FnOnce(&mut Self) -> LoopResult<T>) -> LoopResult<T> {
        self.path.0.push(step);
        let result = visit(self)?;
        self.path.0.pop();
        Ok(result)
    }

    fn value(&mut self, written: &Node) -> LoopResult<Node> {
        let identifier = written.as_call().and(Function::Ref.argument_in(written)).and_then(Node::as_str);
        let item = identifier.and_then(|name| fill::item(&self.items, name)).map(Node::string);
        let made = match (item.as_ref().unwrap_or(written), Function::called_by(written)) {
            (scalar @ Node::String(..), _) => scalar.clone(),
            (_, Some((function, argument))) => {
                let argument = self.inside(Step::Key(function.name().into()), |this| this.value(argument))?;
                self.call(&function, argument)?
            }
            (Node::List(items, _), _) => {
                let item = |(index, item)| self.inside(Step::Index(index), |this| this.value(item));
                Node::list(items.iter().enumerate().map(item).collect::<LoopResult<Vec<_>>>()?)
            }
            (Node::Object(fields, _), _) => {
                let mut made = MadeFields::new();
                self.add_fields(fields, FieldKeys::default(), &mut made)?;
                Node::object(made)
            }
            _ => written.clone(),
        };
        self.charge(1 + made.text().map_or(0, str::len))?;
        Ok(made.with_id(written.id()))
    }

    /// A call whose `argument` has been filled in already.
    fn call(&mut self, function: &Function, argument: Node) -> LoopResult<Node> {
        let id = argument.id();
        let argument = match (function, argument.items()) {
            (Function::Sub, parts) if !self.items.is_empty() => {
                let (text, variables) = match parts {
                    Some([text, variables]) => (text, Some(variables.clone())),
                    _ => (&argument, None),
                };
                let Some(text) = text.as_str() else { return Ok(Node::call(function.name(), argument)) };
                // The text is measured first, since a long item in many holes could fill the memory.
                self.check_room(fill::most_added(text, &self.items))?;
                return Ok(fill::sub(text, variables, &self.items));
            }
            (Function::GetAtt, Some(parts)) => Node::list(parts.iter().map(|part| self.name(part))),
            (Function::If, Some([condition, then, otherwise])) => {
                Node::list([self.name(condition), then.clone(), otherwise.clone()])
            }
            (Function::Ref | Function::Condition, _) => self.name(&argument),
            _ => argument,
        };
        Ok(Node::call(function.name(), argument.with_id(id)))
    }

    /// A name that a function makes from constants, as text. One that depends on an input stays a function.
    fn name(&self, written: &Node) -> Node {
        if written.as_function().is_none() {
            return written.clone();
        }
        let mappings = Vec::from_iter(self.declarations.iter().filter(|(name, _)| name == MAPPINGS).cloned());
        let known = self.evaluate(written, mappings).ok().filter(|known| known.read == InputSet::default());
        known
            .and_then(|known| known.value.text().map(Node::string))
            .unwrap_or_else(|| written.clone())
            .with_id(written.id())
    }

    /// What `written` comes to among the names that `sections` declare, or why that is not known.
    fn evaluate(&self, written: &Node, sections: Vec<(Text, Node)>) -> Result<KnownValue, Vec<Diagnostic>> {
        let size = |node: &Node| 1 + node.heap_bytes() / size_of::<(Text, Node)>();
        // The core only measures the mappings. All else it parses, which costs more.
        let cost = |(name, node): &(Text, Node)| size(node) * if name == MAPPINGS { 1 } else { STEPS_PER_CORE_NODE };
        let reading = size(written) * STEPS_PER_CORE_NODE + sections.iter().map(cost).sum::<usize>();
        self.budget.charge(STEPS_PER_KNOWN_VALUE + reading).map_err(|fault| vec![fault])?;
        let mut steps = 0;
        let known = evaluate(written, &Template::assembled(Node::object(sections)), self.inputs, &mut steps);
        self.budget.charge(steps * STEPS_PER_CORE_STEP).map_err(|fault| vec![fault]).and(known)
    }

    fn add_fields(&mut self, fields: &[(Text, Node)], keys: FieldKeys, made: &mut MadeFields) -> LoopResult<()> {
        fields.iter().try_for_each(|(key, value)| {
            self.inside(Step::Key(key.clone()), |this| {
                if key.starts_with(LOOP_PREFIX) {
                    return this.add_loop(key, value, keys, made);
                }
                let key = if keys.are_filled { this.filled_key(key, keys)? } else { key.clone() };
                this.charge(key.len())?;
                if made.contains_key(&key) {
                    let cause = format!("`Fn::ForEach` makes the key `{}`, which is there twice", Shown(&key));
                    return Err(this.bad_key(cause, "put the loop's identifier in its key, and give no item twice"));
                }
                made.insert(key, this.value(value)?);
                Ok(())
            })
        })
    }

    fn filled_key(&self, written: &str, keys: FieldKeys) -> LoopResult<Text> {
        self.check_room(fill::most_added(written, &self.items))?;
        let key = fill::key(written, &self.items);
        if keys.are_ids && !logical_id::is_legal(&key) && opener(&key).is_none() {
            let cause = format!(
                "`Fn::ForEach` makes the logical ID `{}`, which is not 1 to {MAX_LOGICAL_ID} letters and digits",
                Shown(&key)
            );
            return Err(self.bad_key(cause, "write `&{identifier}` in the key, which drops the other characters"));
        }
        Ok(key)
    }

    fn add_loop(&mut self, key: &Text, written: &Node, keys: FieldKeys, made: &mut MadeFields) -> LoopResult<()> {
        let Some([Node::String(identifier, _), collection, Node::Object(fragment, _)]) = written.items() else {
            return Err(self.malformed("a `Fn::ForEach` takes an identifier, a collection and an object"));
        };
        let Some(items) = self.inside(Step::Index(1), |this| this.collection(collection))? else {
            // Each item of an outer loop leaves a copy, under a name of its own.
            let name = self.items.iter().fold(key.clone(), |name, (_, item)| name + "::" + item.as_str());
            self.charge(name.len())?;
            made.insert(name, self.value(written)?);
            return Ok(());
        };
        self.inside(Step::Index(2), |this| {
            items.into_iter().try_for_each(|item| {
                this.items.push((identifier.clone(), item));
                this.charge(0)?;
                this.add_fields(fragment, FieldKeys { are_filled: true, ..keys }, made)?;
                this.items.pop();
                Ok(())
            })
        })
    }

    /// The items as text, or nothing if they are not known.
    fn collection(&mut self, written: &Node) -> LoopResult<Option<Vec<Text>>> {
        let texts =
            |list: &Node| list.items()?.iter().map(|item| item.text().map(Text::from)).collect::<Option<Vec<_>>>();
        let collection = self.unkept(written)?;
        if let Some(items) = texts(&collection) {
            return Ok(Some(items));
        }
        match self.evaluate(&collection, self.declarations.clone()) {
            Ok(KnownValue { value, read }) => {
                self.read = self.read.and(&read);
                let cause = "the collection of a `Fn::ForEach` must be a list of texts";
                texts(&value).map(Some).ok_or_else(|| self.malformed(cause))
            }
            Err(why) => {
                self.warnings.entry(self.path.clone()).or_insert_with_key(|path| not_expanded(why).at(path.clone()));
                Ok(None)
            }
        }
    }

    /// Fills in a value that is only read, and so adds nothing to the size of the template.
    fn unkept(&mut self, written: &Node) -> LoopResult<Node> {
        let before = self.made_bytes;
        let filled = self.value(written)?;
        self.made_bytes = before;
        Ok(filled)
    }

    /// Counts one step of work, and `bytes` if a loop makes them.
    fn charge(&mut self, bytes: usize) -> LoopResult<()> {
        if !self.budget.spend(4 + self.items.len() + bytes / 8) {
            self.budget.check()?;
        }
        if !self.items.is_empty() {
            self.check_room(bytes)?;
            self.made_bytes += bytes;
        }
        Ok(())
    }

    fn check_room(&self, bytes: usize) -> LoopResult<()> {
        if self.made_bytes.saturating_add(bytes) <= MAX_OUTPUT_BYTES {
            return Ok(());
        }
        let cause = "the `Fn::ForEach` loops make more than the 1 MB that CloudFormation takes";
        let fault = Diagnostic::new(Code::LOOPS_TOO_LARGE, cause).help("loop over fewer items, or split the stack");
        Err(Box::new(fault.at(self.path.clone())))
    }

    fn malformed(&self, cause: &str) -> Box<Diagnostic> {
        let fault = Diagnostic::new(Code::MALFORMED_LOOP, cause).at(self.path.clone());
        Box::new(fault.help("write `Fn::ForEach::Name: [x, [a, b], {\"Key${x}\": value}]`"))
    }

    fn bad_key(&self, cause: String, remedy: &str) -> Box<Diagnostic> {
        Box::new(Diagnostic::new(Code::BAD_LOOP_KEY, cause).at(self.path.clone()).focused(Focus::Key).help(remedy))
    }
}

/// What the keys of an object are.
#[derive(Clone, Copy, Default)]
struct FieldKeys {
    /// They are at the top of a loop's fragment. Deeper keys stay as they are written.
    are_filled: bool,
    /// They name resources or outputs.
    are_ids: bool,
}

/// `why` is what the core said of the collection.
fn not_expanded(why: Vec<Diagnostic>) -> Diagnostic {
    const CAUSE: &str = "what this `Fn::ForEach` makes is not compared";
    let Some(why) = why.into_iter().next() else { return Diagnostic::new(Code::LOOP_NOT_EXPANDED, CAUSE) };
    let remedy = if why.code == Code::NOT_KNOWN { Some("compare processed templates".into()) } else { why.remedy };
    let warning = Diagnostic::new(Code::LOOP_NOT_EXPANDED, format!("{CAUSE}: {}", why.cause));
    Diagnostic { remedy, wanted: why.wanted, ..warning }
}
