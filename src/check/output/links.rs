//! The lists that templates export and import, and whether the two sides agree.

use foldhash::HashSet;

use super::trace::OutputFault;
use crate::aws::function::{Function, NO_VALUE};
use crate::aws::resource_type::NESTED_STACKS;
use crate::check::sketch::Sketcher;
use crate::check::walk::{
    EXPANDED_SECTIONS, entries, fields_at, last_key, names_in, referred_to, type_of, visit_sections,
};
use crate::check::{CheckRequest, Trial};
use crate::syntax::Section;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::check::MAX_LINKS;
use crate::tree::node::Node;
use crate::tree::path::{Path, Step};
use crate::tree::wildcard::{known_ends, overlap};
use crate::tree::wording::Shown;

/// Those of the CDK and of hand-written stacks.
const USUAL_DELIMITERS: [&str; 2] = ["||", ","];
/// What people put between the parts of a name or an ARN, where splitting at something else is no mistake.
const NAME_PUNCTUATION: [&str; 5] = [":", "/", "-", ".", "_"];

/// One expansion's side of the comparison.
pub(in crate::check) struct Links<'s> {
    file: &'s str,
    output: &'s Node,
    trial: &'s Trial,
    sketcher: Sketcher<'s>,
    /// The resources whose `Ref` and attributes may be anything, even joined lists.
    opaque: HashSet<&'s str>,
    exports: Vec<ExportedValue<'s>>,
    /// What its lists may be joined with.
    delimiters: Vec<&'s str>,
}

struct ExportedValue<'s> {
    /// With `*` for what is not known.
    name: String,
    path: Path,
    value: &'s Node,
}

impl<'s> Links<'s> {
    pub fn new(request: &'s CheckRequest, trial: &'s Trial) -> Self {
        let output = &trial.expansion.template.root;
        let sketcher = Sketcher::new(output, &request.inputs);
        let exports = entries(output, Section::Outputs).into_iter().filter_map(|(path, entry)| {
            Some(ExportedValue {
                name: sketcher.sketch(entry.get("Export")?.get("Name")?),
                path,
                value: entry.get("Value")?,
            })
        });
        let exports = exports.filter(|export| has_known_word(&export.name)).take(MAX_LINKS).collect();
        let is_opaque = |kind: &str| {
            !kind.starts_with("AWS::")
                || kind.starts_with("AWS::CloudFormation::")
                || kind == "AWS::SSM::Parameter"
                || NESTED_STACKS.contains(&kind)
        };
        let opaque = fields_at(output, "Resources").iter().filter(|(_, resource)| is_opaque(type_of(resource)));
        let unknown = fields_at(output, "Parameters").iter().filter(|(name, _)| !sketcher.knows(name));
        let opaque = opaque.chain(unknown).map(|(name, _)| name.as_str()).collect();
        let mut delimiters = Vec::new();
        visit_sections(&request.template.root, &["Transform", "Outputs"], |path, node| {
            delimiters.extend(node.as_str().filter(|text| !text.is_empty() && last_key(path) == Some("Delimiter")));
        });
        delimiters.truncate(MAX_LINKS);
        delimiters.extend(USUAL_DELIMITERS);
        Self { file: request.name, output, trial, sketcher, opaque, exports, delimiters }
    }

    /// What is wrong with this template's imports, given the `others`' exports.
    pub fn faults(&self, others: &[&Self]) -> Vec<OutputFault> {
        let (mut found, mut seen) = (Vec::new(), 0);
        visit_sections(self.output, &EXPANDED_SECTIONS, |path, node| {
            let (index, list) = match arguments(node, &Function::Select) {
                Some([index, list]) => (index.text().and_then(|index| index.parse::<usize>().ok()), list),
                _ => (None, node),
            };
            let Some([delimiter, import]) = arguments(list, &Function::Split) else { return };
            let (Some(delimiter), Some((Function::ImportValue, name))) =
                (delimiter.text(), Function::called_by(import))
            else {
                return;
            };
            seen += 1;
            if seen > MAX_LINKS || delimiter.is_empty() {
                return;
            }
            let Some((exporter, export)) = sole_match(&self.sketcher.sketch(name), others) else { return };
            let which = format!("the export `{}` of {}", Shown(&export.name), Shown(exporter.file));
            let warning = match (exporter.other_delimiter(export.value, delimiter), index) {
                // The `Fn::Split` inside a `Fn::Select` is visited too, and is reported then.
                (Some(_), Some(_)) | (None, None) => return,
                (Some(joiner), None) => {
                    let (delimiter, joiner) = (Shown(delimiter), Shown(joiner));
                    let cause = format!("this import is split at `{delimiter}`, but {which} is joined with `{joiner}`");
                    Diagnostic::new(Code::IMPORT_DELIMITER, cause)
                        .help(format!("write `Fn::ImportList: [name, \"{joiner}\"]`"))
                }
                (None, Some(index)) => {
                    let count =
                        exporter.most_items(export.value, delimiter).filter(|_| exporter.has_steady_value(export));
                    let Some(count) = count.filter(|count| *count <= index && !self.is_in_branch(path)) else { return };
                    let cause = format!("this takes more items than {which} has, which is {count} at the most");
                    Diagnostic::new(Code::IMPORT_TOO_LONG, cause).help("take fewer, or export more")
                }
            };
            found.extend(self.is_steady(path).then(|| OutputFault::of_value(warning.at(path.clone()))));
        });
        found
    }

    /// Whether other stand-ins would give the same call.
    fn is_steady(&self, path: &Path) -> bool {
        self.trial.stand_ins.among(&self.trial.expansion.made_from(path)).next().is_none()
    }

    /// Whether other stand-ins would give the same export.
    fn has_steady_value(&self, export: &ExportedValue) -> bool {
        let (expansion, Some(Step::Key(id))) = (&self.trial.expansion, export.path.0.get(1)) else { return false };
        let key = expansion.member(Section::Outputs, id).map_or(id, |member| &member.family);
        self.trial.stand_ins.among(&expansion.fixed_by_entry(Section::Outputs, key)).next().is_none()
    }

    /// People guard a `Fn::Select` with a condition on how many items there are.
    fn is_in_branch(&self, path: &Path) -> bool {
        path.0.iter().any(|step| matches!(step, Step::Key(key) if key == Function::If.name()))
    }

    /// The delimiter that `value` is joined with, if splitting it at `splitter` looks like a mistake.
    fn other_delimiter(&self, value: &'s Node, splitter: &str) -> Option<&'s str> {
        if let Some([_, branches @ ..]) = arguments(value, &Function::If) {
            return branches.iter().find_map(|branch| self.other_delimiter(branch, splitter));
        }
        let text = self.sketcher.sketch(value);
        let joiner = match arguments(value, &Function::Join) {
            Some([joiner, _]) if joiner.text() != Some("") => joiner.text()?,
            // The macro joins known items itself, so only the text shows what with.
            _ => self.delimiters.iter().copied().find(|delimiter| text.contains(delimiter))?,
        };
        let may_be_meant = (text.contains(splitter) && !joiner.contains(splitter))
            || (NAME_PUNCTUATION.contains(&splitter)
                && (NAME_PUNCTUATION.contains(&joiner) || !self.delimiters.contains(&joiner)));
        (joiner != splitter && !may_be_meant).then_some(joiner)
    }

    /// How many items splitting `value` can give, unless a part of it may hold any number.
    fn most_items(&self, value: &Node, delimiter: &str) -> Option<usize> {
        let (function, argument) = match Function::called_by(value) {
            _ if referred_to(value) == Some(NO_VALUE) => return Some(0),
            None => return Some(value.text()?.split(delimiter).count()),
            // An ID, a name or an ARN may have punctuation in it, but no delimiter of a list.
            Some(_) if NAME_PUNCTUATION.contains(&delimiter) => return None,
            Some(call) => call,
        };
        match (function, argument.items().unwrap_or_default()) {
            (Function::If, [_, one, other]) => {
                Some(self.most_items(one, delimiter)?.max(self.most_items(other, delimiter)?))
            }
            (Function::Join, [joiner, Node::List(items, _)]) if joiner.text() == Some(delimiter) => {
                items.iter().map(|item| self.most_items(item, delimiter)).sum()
            }
            (Function::Select, [_, list]) => {
                matches!(Function::called_by(list)?, (Function::Cidr | Function::GetAZs, _)).then_some(1)
            }
            (Function::Ref | Function::GetAtt | Function::Sub, own) => {
                let is_plain = |name: &str| !self.opaque.contains(name.split('.').next().unwrap_or(name));
                let has_own_variables = Function::Sub.argument_in(value).is_some() && own.len() > 1;
                (!has_own_variables && names_in(value).iter().all(|(_, name)| is_plain(name)))
                    .then(|| self.sketcher.sketch(value).split(delimiter).count())
            }
            _ => None,
        }
    }
}

fn arguments<'n>(node: &'n Node, wanted: &Function) -> Option<&'n [Node]> {
    Function::called_by(node).filter(|(function, _)| function == wanted)?.1.items()
}

fn has_known_word(name: &str) -> bool {
    name.contains(char::is_alphanumeric)
}

/// The one export that `name` fits, if the two also have some known text in common.
fn sole_match<'l, 's>(name: &str, others: &[&'l Links<'s>]) -> Option<(&'l Links<'s>, &'l ExportedValue<'s>)> {
    let exports = others.iter().flat_map(|links| links.exports.iter().map(move |export| (*links, export)));
    let mut fitting = exports.filter(|(_, export)| has_known_word(name) && overlap(name, &export.name));
    let (exporter, export) = fitting.next().filter(|_| fitting.next().is_none())?;
    // `*-subnets` and `prod-*` overlap, but nothing says that they are one name.
    let agree = match (known_ends(name), known_ends(&export.name)) {
        (Some((start, end)), Some((other_start, other_end))) => {
            (has_known_word(start) && has_known_word(other_start)) || (has_known_word(end) && has_known_word(other_end))
        }
        _ => true,
    };
    agree.then_some((exporter, export))
}
