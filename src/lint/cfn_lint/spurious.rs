//! Findings that are true of the expansion, and not of the template.

use super::any_value::holds_for_all;
use super::nested::NestedTemplates;
use crate::aws::entry::type_of;
use crate::aws::function::Function;
use crate::check::sketch::Sketcher;
use crate::check::{Checked, Trial};
use crate::lint::quoting::{first_quoted, quotes};
use crate::lint::traced::{TracedFinding, texts};
use crate::syntax::Bindings;
use crate::syntax::bindings::Namespace;
use crate::tree::lineage::Lineage;
use crate::tree::node::{Node, names_function};
use crate::tree::path::{Path, Step};
use crate::tree::walk::{last_key, visit};

/// Rules on how a value is spelt. They hold only for what the author spelt.
const STYLE_RULES: [&str; 5] = ["I1022", "W1019", "W1020", "W6001", "W8003"];

pub(super) struct Sieve<'a> {
    source: &'a Node,
    bindings: &'a Bindings,
    trial: &'a Trial,
    nested: &'a NestedTemplates,
    sketcher: Sketcher<'a>,
}

impl<'a> Sieve<'a> {
    pub fn new(checked: &'a Checked, trial: &'a Trial, nested: &'a NestedTemplates) -> Self {
        let (source, bindings) = (&checked.model.template.root, &checked.model.bindings);
        Self { source, bindings, trial, nested, sketcher: Sketcher::new(source, &checked.given) }
    }

    /// Where a value fits none of several forms, cfn-lint adds a finding for each. Those go with the one they explain.
    pub fn sift<'e>(&self, findings: Vec<TracedFinding<'e>>) -> Vec<TracedFinding<'e>> {
        let (spurious, mut kept): (Vec<_>, Vec<_>) = findings.into_iter().partition(|found| self.is_spurious(found));
        kept.retain(|found| !spurious.iter().any(|other| found.record.explains(&other.record)));
        kept
    }

    fn is_spurious(&self, finding: &TracedFinding) -> bool {
        // Which members there are may depend on a stand-in or a fault. `check` reports the names that are surely missing.
        let has_other_names = !self.trial.stand_ins.is_empty() || !self.trial.is_whole();
        (has_other_names && finding.missing_name().is_some())
            || self.is_caused_by_expansion(finding)
            || self.is_caused_by_fault(finding)
            || self.is_caused_by_stand_in(finding)
    }

    fn is_caused_by_expansion(&self, finding: &TracedFinding) -> bool {
        let name = finding.entry().unwrap_or_default();
        match finding.rule() {
            "W2001" => self.bindings.may_be_used(Namespace::Values, name),
            "W7001" => self.bindings.may_be_used(Namespace::Mappings, name),
            "W8001" => {
                let declared = finding.member.map_or(name, |member| &member.family);
                self.bindings.named(Namespace::Conditions, declared).is_none()
                    || [name, declared].iter().any(|name| self.bindings.may_be_used(Namespace::Conditions, name))
                    || self
                        .bindings
                        .uses
                        .iter()
                        .any(|used| used.namespace == Namespace::Conditions && used.name == name)
            }
            "W1028" => !self.is_authors_branch(finding),
            // `DependsOn: Queue` cannot leave out the one member that is also referred to.
            "W3005" => {
                let written = finding.source.leads_to(self.source);
                let names_one_member = |name: &str| name.contains('.') && !name.contains('*');
                written != finding.value && !written.and_then(Node::as_str).is_some_and(names_one_member)
            }
            // A zone, region or account is not hard-coded where the macro filled it in.
            "I3042" | "W3010" => {
                let pseudo_parameters = |node: Option<&Node>| -> usize {
                    node.into_iter().flat_map(texts).map(|text| text.matches("AWS::").count()).sum()
                };
                let written = finding.value_from.as_ref().unwrap_or(&finding.source).leads_to(self.source);
                finding.parameter().is_some() || pseudo_parameters(written) > pseudo_parameters(finding.value)
            }
            rule if STYLE_RULES.contains(&rule) => !self.is_as_written(finding),
            _ => first_quoted(&finding.record.message).is_some_and(|attribute| self.nested.may_output(attribute)),
        }
    }

    /// Whether the finding is in a `Fn::If` that the author wrote in this place and with this condition. The macro writes
    /// others, and a branch of one in a local, or with a spelt condition, may be reached by another use.
    fn is_authors_branch(&self, finding: &TracedFinding) -> bool {
        let condition = |path: &Path, root| {
            let call = path.0.iter().rposition(|step| matches!(step, Step::Key(key) if key == Function::If.name()))?;
            Path(path.0[..=call].to_vec()).leads_to(root)?.items()?.first()
        };
        condition(&finding.source, self.source) == condition(&finding.path, &self.trial.expansion.template.root)
    }

    /// Whether the innermost function around the finding is just as the author wrote it.
    fn is_as_written(&self, finding: &TracedFinding) -> bool {
        let call = |path: &Path, root| {
            let is_function = |step: &Step| matches!(step, Step::Key(key) if names_function(key));
            let node = path.leads_to(root).filter(|node| node.as_function().is_some());
            node.or_else(|| Path(path.0[..path.0.iter().rposition(is_function)?].to_vec()).leads_to(root))
        };
        let written = finding.value_from.as_ref().unwrap_or(&finding.source);
        call(&finding.path, &self.trial.expansion.template.root) == call(written, self.source)
    }

    /// A partial expansion lacks each part that has a fault, and cfn-lint misses it in what is around it.
    fn is_caused_by_fault(&self, finding: &TracedFinding) -> bool {
        let (spoiled, message) = (&self.trial.expansion.origins.spoiled, &finding.record.message);
        let lacks_entries = |section: &str| Path::of_keys([section]).0.starts_with(&finding.path.0);
        let lacks_one_key = message.starts_with('\'') && message.ends_with("is a required property");
        let misses = |gone: &Path| {
            let is_named =
                gone.0.get(..2) == finding.path.0.get(..2) && last_key(gone).is_some_and(|key| quotes(message, key));
            is_named || (gone.0.starts_with(&finding.path.0) && !lacks_one_key)
        };
        spoiled.paths.iter().any(misses) || spoiled.families.iter().any(|(section, _)| lacks_entries(section.name()))
    }

    fn is_caused_by_stand_in(&self, finding: &TracedFinding) -> bool {
        if self.trial.stand_ins.is_empty() {
            return false;
        }
        let (expansion, message) = (&self.trial.expansion, &finding.record.message);
        let is_made_up = |path: &Path| self.trial.stand_ins.made_up_any(&expansion.made_from(path));
        if finding.names_its_key() {
            let parent = Path(finding.path.0[..finding.path.0.len() - 1].to_vec());
            return is_made_up(&parent) && finding.path.0.last().is_some_and(|key| !finding.source.0.contains(key));
        }
        let path = whole_value(&finding.path);
        let (made_from, value) = (expansion.made_from(&path), path.leads_to(&expansion.template.root));
        if let Some(value) = value.filter(|_| self.trial.stand_ins.made_up_any(&made_from)) {
            let is_judged = match Function::called_by(value) {
                // There a stand-in is only in a member's logical ID.
                Some((Function::Ref | Function::GetAtt, _)) => false,
                Some(_) => !finding.is_of_a_name_rule() && !STYLE_RULES.contains(&finding.rule()),
                None => value.text().is_some() || message.starts_with("expected m"),
            };
            if is_judged {
                return !self
                    .outlines(finding, value, &made_from)
                    .iter()
                    .any(|outline| holds_for_all(message, outline));
            }
        }
        // A rule may also judge a value by another one near it, or judge all of a list or an object.
        let is_of_shape = message.contains(" is not of type ") && !message.contains("is resolved");
        let entry = Path(finding.path.0.iter().take(2).cloned().collect());
        let mut quotes_one = false;
        if let Some(node) =
            entry.leads_to(&expansion.template.root).filter(|node| !is_of_shape && !type_of(node).is_empty())
        {
            visit(node, &mut entry.clone(), &mut |path, node| {
                let is_quoted = node.text().is_some_and(|text| message.contains(&format!("'{text}'")));
                quotes_one |= is_quoted && is_made_up(path) && !path.0.iter().any(is_reference);
            });
        }
        quotes_one
    }

    /// What the text of `value` is like with any inputs, with `*` for the rest: as its source shows, and as it came out.
    fn outlines(&self, finding: &TracedFinding, value: &Node, made_from: &Lineage) -> Vec<String> {
        let written = finding.value_from.as_ref().unwrap_or(&finding.source).leads_to(self.source);
        let in_source = written.filter(|node| node.as_function().is_some()).map(|node| self.sketcher.sketch(node));
        let in_output = self.trial.stand_ins.outline(&self.sketcher.sketch(value), made_from);
        in_source.into_iter().chain([in_output]).collect()
    }
}

fn is_reference(step: &Step) -> bool {
    matches!(step, Step::Key(key) if key == Function::Ref.name() || key == Function::GetAtt.name())
}

/// A finding may be inside a function, and a stand-in anywhere in it. Each branch of a `Fn::If` is a value of its own.
fn whole_value(path: &Path) -> Path {
    let is_call = |step: &Step| matches!(step, Step::Key(key) if names_function(key) && key != Function::If.name());
    Path(path.0.iter().take_while(|step| !is_call(step)).cloned().collect())
}
