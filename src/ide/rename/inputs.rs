//! The values of the inputs for which the rename of a row is proved.
//!
//! A row's name is data, which an input may be compared with, and several inputs together may switch the row on. So
//! every combination is tried, of each input's `AllowedValues` or else of the values that the template tests it for.
//! The latter may miss one, so a family that such an input decides must be seen to have the row.

use foldhash::{HashMap, HashSet};
use indexmap::{IndexMap, IndexSet};

use super::{NameChange, RenameRefusal};
use crate::aws::inputs::Inputs;
use crate::ide::analysis::Analysis;
use crate::ide::hover::{input_name, stand_in_line};
use crate::model::{Hint, Watch};
use crate::syntax::bindings::{DeclarationKind, UseTarget};
use crate::tree::diagnostic::Input;
use crate::tree::limits::ide::MAX_RENAME_CASES;
use crate::tree::node::{Node, NodeId, Text};
use crate::tree::wording::Shown;

/// A value that no table has a row for, so that an expansion with it tells which rows there are.
const ABSENT_KEY: &str = "no-such-row";
const BY_HAND: &str = "rename it by hand, and compare each environment with `cfn-lists diff`";

/// The inputs that differ from those of the first trial, with their values.
type InputCase = Vec<(Input, Text)>;

/// The values to try for one input.
struct TriedValues {
    /// Each is combined with those of all the other inputs.
    values: IndexSet<Text>,
    /// It may have others too.
    is_open: bool,
}

struct InputSearch<'a> {
    analysis: &'a Analysis,
    change: &'a NameChange<'a>,
    first: Inputs,
    /// Those that an expansion has read or asked for so far.
    inputs: IndexMap<Input, TriedValues>,
    /// For each family and instance of the template itself, an open input that decides something in it.
    undecided: HashMap<NodeId, Input>,
    /// Each family, with the rows that it has had a member for.
    members: HashSet<(NodeId, NodeId)>,
}

/// Has `prove` judge each case. `rows` are those that are renamed.
pub(super) fn prove_each(
    analysis: &Analysis,
    rows: &[NodeId],
    change: &NameChange,
    prove: impl Fn(&Inputs) -> Result<bool, RenameRefusal>,
) -> Result<(), RenameRefusal> {
    let Some(first) = analysis.trial_inputs().next() else { return Ok(()) };
    let (inputs, undecided, members) = Default::default();
    let mut search = InputSearch { analysis, change, first, inputs, undecided, members };
    analysis.trial_inputs().for_each(|inputs| search.learn_from(&inputs));
    let mut tried = HashSet::from_iter([InputCase::new()]);
    // A case may show further inputs and values, which make further cases.
    loop {
        let fresh = Vec::from_iter(search.cases()?.into_iter().filter(|case| tried.insert(case.clone())));
        if fresh.is_empty() {
            return rows.iter().try_for_each(|row| search.check_was_seen(*row));
        }
        for case in fresh {
            let inputs =
                case.iter().fold(search.first.clone(), |inputs, (input, value)| inputs.with_value(input, value));
            prove(&inputs).map_err(|why| {
                let values = Vec::from_iter(case.iter().map(|(input, value)| stand_in_line(input, value)));
                format!("with {}, {why}", values.join(" and "))
            })?;
            search.learn_from(&inputs);
        }
    }
}

impl InputSearch<'_> {
    fn learn_from(&mut self, inputs: &Inputs) {
        let (analysis, model) = (self.analysis, &self.analysis.checked.model);
        let outcome = model.expand(inputs);
        let Some(expansion) = &outcome.expansion else { return };
        let fixed: HashSet<_> = expansion.fixed_parameters().collect();
        let parameters = analysis.file.parameters().filter(|declared| fixed.contains(declared.name.as_str()));
        let read = parameters.map(|declared| {
            if declared.is_ssm {
                Input::Resolved(declared.name.clone())
            } else {
                Input::Parameter(declared.name.clone())
            }
        });
        let read = read.chain(expansion.fixed.region.then_some(Input::Region));
        let read = read.chain(expansion.fixed.account.then_some(Input::Account));
        let wanted = outcome.diagnostics.iter().filter_map(|fault| fault.wanted.as_deref().cloned());
        for input in read.chain(wanted).filter(|input| *input != Input::MacroName) {
            let tried = self.inputs.entry(input.clone()).or_insert_with(|| allowed_values(analysis, &input));
            if tried.is_open {
                tried.values.extend(expansion.hints(&input).filter_map(|hint| match hint {
                    Hint::Compared(text) | Hint::Key(text) => Some(text.clone()),
                    _ => None,
                }));
            }
        }

        let open = Vec::from_iter(self.inputs.iter().filter(|(_, tried)| tried.is_open).map(|(input, _)| input));
        for (id, declared) in &analysis.bindings().declarations {
            let section = match declared.kind {
                DeclarationKind::Family(section) => section,
                DeclarationKind::Entry(section) if analysis.bindings().instances.contains_key(id) => section,
                _ => continue,
            };
            let deciding = expansion.fixed_by_entry(section, &declared.name);
            if let Some(input) = open.iter().find(|input| deciding.contains(input)) {
                self.undecided.entry(*id).or_insert_with(|| (*input).clone());
            }
        }
        for member in model.watch(inputs, &Watch { node: NodeId::NONE, hole: None }).members {
            self.members.extend(member.rows.iter().map(|row| (member.family, *row)));
        }
    }

    /// Every combination of the values. Besides, one open input at a time is either name, or a value that is new.
    fn cases(&self) -> Result<Vec<InputCase>, RenameRefusal> {
        let mut cases = vec![(InputCase::new(), false)];
        for (input, TriedValues { values, is_open }) in &self.inputs {
            let present = self.present_value(input);
            let mut others = Vec::from_iter(values.iter().map(Text::as_str).filter(|value| Some(*value) != present));
            let mut probes =
                if *is_open { vec![self.change.old.as_str(), self.change.new, ABSENT_KEY] } else { vec![] };
            // The template tests for the present value, so it is a case of its own to pass none of the tests.
            if *is_open && others.len() < values.len() {
                others.extend(probes.pop());
            }
            probes.retain(|probe| Some(*probe) != present && !others.contains(probe));
            for (case, has_probe) in cases.clone() {
                let and = |value: &str| [case.as_slice(), &[(input.clone(), value.into())]].concat();
                cases.extend(others.iter().map(|value| (and(value), has_probe)));
                cases.extend(probes.iter().filter(|_| !has_probe).map(|value| (and(value), true)));
                if cases.len() > MAX_RENAME_CASES {
                    return Err(format!("the inputs have too many combinations of values to try: {BY_HAND}"));
                }
            }
        }
        // A refusal then names no more inputs than it must.
        cases.sort_by_key(|(case, has_probe)| (*has_probe, case.len()));
        Ok(cases.into_iter().map(|(case, _)| case).collect())
    }

    fn present_value(&self, input: &Input) -> Option<&str> {
        match input {
            Input::Parameter(name) => {
                let default = || self.analysis.file.parameters().find(|one| one.name == name)?.default_value();
                self.first.parameters.get(name).or_else(default)?.text()
            }
            Input::Resolved(name) => self.first.resolved.get(name)?.text(),
            Input::Region => self.first.region.as_deref(),
            Input::Account => self.first.account.as_deref(),
            Input::MacroName => None,
        }
    }

    /// Refuses if a value that was not tried may give a family a member for `row`, whose ID nothing has compared.
    fn check_was_seen(&self, row: NodeId) -> Result<(), RenameRefusal> {
        let (analysis, bindings) = (self.analysis, self.analysis.bindings());
        let is_in_row = |id: &NodeId| analysis.outline().upwards(*id).any(|one| one.node.id() == row);
        let having: HashSet<_> =
            self.members.iter().filter(|(_, id)| is_in_row(id)).map(|(family, _)| *family).collect();
        let is_in_a_module = having.iter().any(|family| !bindings.declarations.contains_key(family));
        let holders = holders(analysis, row);
        for (id, declared) in bindings.declarations.iter().filter(|(id, _)| holders.contains(*id)) {
            let is_seen = having.contains(id) || (is_in_a_module && bindings.instances.contains_key(id));
            if let Some(input) = self.undecided.get(id).filter(|_| !is_seen) {
                let (input, family) = (Shown(input_name(input)), Shown(&declared.name));
                return Err(format!("another value of `{input}` may give `{family}` a member for this row: {BY_HAND}"));
            }
        }
        Ok(())
    }
}

/// `AllowedValues` names only the items of a list, so a list stays open.
fn allowed_values(analysis: &Analysis, input: &Input) -> TriedValues {
    let declared = analysis.file.parameters().find(|declared| Input::Parameter(declared.name.clone()) == *input);
    let allowed = declared.as_ref().and_then(|declared| declared.node.get("AllowedValues")?.items());
    let values: IndexSet<_> = allowed.into_iter().flatten().cloned().map(Node::into_text).collect();
    TriedValues { is_open: values.is_empty() || declared.is_some_and(|declared| declared.is_list), values }
}

/// The nodes that `row` is written in, or may reach through names. A family counts only if it may map over the row.
fn holders(analysis: &Analysis, row: NodeId) -> HashSet<NodeId> {
    let bindings = analysis.bindings();
    let mut users = HashMap::<_, Vec<_>>::default();
    for own in bindings.templates() {
        for used in &own.uses {
            if let UseTarget::Declared(id) = used.target {
                users.entry(id).or_default().push(used.node.id());
            }
        }
        for instance in own.instances.keys() {
            let module = bindings.module_at(*instance).map_or(NodeId::NONE, |module| module.node.id());
            users.entry(module).or_default().push(*instance);
        }
    }
    let (mut found, mut waiting) = (HashSet::default(), vec![row]);
    while let Some(start) = waiting.pop() {
        for one in analysis.outline().upwards(start) {
            if found.insert(one.node.id()) {
                waiting.extend(users.get(&one.node.id()).into_iter().flatten());
            }
            let is_in_family = matches!(analysis.kind_of(one.parent), Some(DeclarationKind::Family(_)));
            let is_body = !matches!(one.key(), Some("Map" | "MapOptions")) && bindings.module_at(one.parent).is_none();
            if is_in_family && is_body {
                break;
            }
        }
    }
    found
}
