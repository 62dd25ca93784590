//! `scan`: any tool that writes SARIF, run on a folder of expansions.

mod sarif;
mod scanner;

use std::path::Path;

use foldhash::HashMap;
use indexmap::IndexSet;

pub(crate) use self::scanner::Scanner;
use super::LintReport;
use super::expanded::{CheckedVersion, ExpandedTemplate, path_at};
use super::finding::{LintFinding, LintRecord};
use super::quoting;
use super::targets::{PlainTemplate, TargetRules, Targets};
use super::traced::{TracedFinding, texts};
use crate::aws::inputs::Inputs;
use crate::aws::transform::INCLUDE;
use crate::aws::{parameter, pin};
use crate::check::unsilenced;
use crate::project::Project;
use crate::project::deployment::Deployment;
use crate::project::input::{InputFile, file_name};
use crate::project::messages::Messages;
use crate::project::output::OutputTemplate;
use crate::project::parameters::Assignments;
use crate::project::place::SECRET_KEYS;
use crate::project::scratch::Scratch;
use crate::text::read::Format;
use crate::text::source::FileId;
use crate::text::write::MASK;
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Input};
use crate::tree::node::Node;
use crate::tree::path::Path as TreePath;
use crate::tree::walk::{fields, visit};
use crate::tree::wording::Shown;

impl TargetRules for Scanner {
    /// No scanner reads an include, or is told a parameter's value.
    fn expands_plain(&self, file: &InputFile, given: &[Deployment]) -> bool {
        let gives_values = |deployment: &Deployment| {
            let inputs = deployment.clone().accepting_any_default().inputs(file, &Assignments::new());
            inputs.map_or(true, |inputs| given_defaults(file.root(), &inputs).next().is_some())
        };
        file.included().next().is_some()
            || file.warnings.iter().any(|found| found.code == Code::NOT_INCLUDED)
            || given.iter().any(gives_values)
    }
}

/// A scanner takes each parameter to have its `Default`. So these are the declarations of those that were given a value,
/// with that as the `Default`. No secret is among them.
fn given_defaults<'r>(root: &'r Node, inputs: &'r Inputs) -> impl Iterator<Item = (TreePath, Node)> + 'r {
    parameter::declared(root).filter(|declared| !declared.is_secret).filter_map(|declared| {
        let text = inputs.parameters.get(declared.name)?.text()?;
        // A rule may tell `22` from `"22"`, so the value has the form that its author would have written.
        let is_number = declared.node.get("Type").and_then(Node::as_str) == Some("Number");
        let value = match (text.parse::<i64>(), text.parse()) {
            (Ok(number), _) if is_number && number.to_string() == text => Node::number(text),
            (_, Ok(truth)) if declared.default_value().is_none_or(Node::is_boolean) => Node::boolean(truth),
            _ => Node::string(text),
        };
        let others = fields(declared.node).iter().filter(|(key, _)| key != "Default").cloned();
        let declaration = Node::object(others.chain([("Default".into(), value)])).with_id(declared.node.id());
        Some((TreePath::of_keys(["Parameters", declared.name]), declaration))
    })
}

pub(crate) fn scan(
    project: &Project,
    paths: &[&Path],
    deployments: &[Deployment],
    scanner: &Scanner,
) -> Result<LintReport, Messages> {
    let Targets { plain, expanded, mut report } = Targets::load(project, paths, deployments, scanner)?;
    let mut readable = Vec::new();
    for PlainTemplate { file, .. } in plain {
        match file {
            Ok(file) => readable.push(file),
            // A scanner passes over what it cannot read, and says nothing.
            Err(faults) => report.findings.extend(LintFinding::of_messages(faults)),
        }
    }
    for file in readable.iter().chain(expanded.iter().map(|template| &template.file)) {
        report.findings.extend(LintFinding::of_messages(file.messages(remote_includes(file))));
    }
    let as_written = readable.iter().map(|file| (file.map.file(FileId::MAIN).text.clone(), file.format));
    let expansions = expanded.iter().flat_map(|template| {
        let yaml = |(version, expansion): (&CheckedVersion, _)| {
            let mut output = OutputTemplate::expanded(&template.file, expansion);
            output.replace(given_defaults(output.root(), &version.checked.given).collect());
            output.text(Format::Yaml)
        };
        template.expansions().map(yaml).map(|text| (text, Format::Yaml))
    });
    let (folder, mut copies) = (Scratch::new()?, Vec::new());
    for (text, format) in as_written.chain(expansions) {
        let name = format!("template-{}.{}", copies.len(), if format == Format::Json { "json" } else { "yaml" });
        folder.file(&name, text.as_bytes())?;
        copies.push((name, text));
    }
    report.tool = scanner.name();
    let records = if copies.is_empty() { Vec::new() } else { scanner.run(&folder)? };

    // Each tool spells a path in its own way, so only the file's name is compared.
    let mut by_name: HashMap<String, Vec<LintRecord>> = HashMap::default();
    for mut record in records {
        let templates = readable.iter().chain(expanded.iter().map(|template| &template.file));
        templates.for_each(|file| mask_secrets(&mut record, file));
        let name = record.filename.as_deref().and_then(|uri| uri.rsplit(['/', '\\']).next());
        by_name.entry(name.unwrap_or_default().into()).or_default().push(record);
    }
    let mut scanned = copies.iter().map(|(name, text)| (text, by_name.remove(name).unwrap_or_default()));
    for (file, (_, records)) in readable.iter().zip(&mut scanned) {
        report.findings.extend(in_plain(file, records));
    }
    for template in &expanded {
        report.asides.add(note_on_stand_ins(template));
        report.findings.extend(template.findings(|version| {
            let own = version.checked.trials.iter().zip(&mut scanned);
            let traced = own.flat_map(|(trial, (text, records))| {
                // A plain template may be an earlier expansion, with a pin.
                let without_pin = pin::removed(&trial.expansion.template.root);
                let is_in_pin =
                    move |found: &TracedFinding| found.value.is_some() && found.path.leads_to(&without_pin).is_none();
                version.traced(&trial.expansion, text, records).into_iter().filter(move |found| !is_in_pin(found))
            });
            (gaps(version), traced.collect())
        }));
    }
    // What is about no template, or about a file that the command named itself, counts all the same.
    let mut others: Vec<_> = by_name.into_iter().collect();
    others.sort_by(|(one, _), (other, _)| one.cmp(other));
    let others = others.into_iter().flat_map(|(_, records)| records).map(|record| (record.diagnostic(), record));
    report.findings.extend(LintFinding::verbatim(None, others.collect()));
    Ok(report.sorted())
}

/// The template may be an earlier expansion, whose pin is no resource.
fn in_plain(file: &InputFile, records: Vec<LintRecord>) -> Vec<LintFinding> {
    let without_pin = pin::removed(file.root());
    let found = records.into_iter().filter_map(|record| {
        let path =
            record.path_in(file.root()).unwrap_or_else(|| path_at(&file.map, file.root(), record.location.start));
        path.leads_to(&without_pin)?;
        Some((record.diagnostic().at_key(path), Some(record)))
    });
    LintFinding::placed(Some(&file.subject()), found.collect())
}

/// Whatever the scanner has not been shown. Our other findings are for `check` and `lint`.
fn gaps(CheckedVersion { checked, .. }: &CheckedVersion) -> Vec<Diagnostic> {
    let is_gap = |code: Code| code == Code::NOT_INCLUDED || !(checked.is_whole() || code.is_warning());
    let errors = checked.diagnostics.iter().filter(|found| is_gap(found.code));
    let unread = checked.unchecked.iter().map(|path| {
        Diagnostic::new(Code::NOT_SCANNED, "this does not expand with stand-ins, so it was not scanned")
            .help("give the parameters with `-p NAME=VALUE`, `--parameters FILE` or `--environment FILE`")
            .at_key(path.clone())
    });
    errors.cloned().chain(unread).collect()
}

/// A warning for each include whose file is in S3. A local one that could not be read has its own.
fn remote_includes(file: &InputFile) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    visit(file.root(), &mut TreePath::default(), &mut |path, node| {
        let is_include = node.get("Name").and_then(Node::as_str) == Some(INCLUDE);
        if is_include && !file.warnings.iter().any(|own| own.code == Code::NOT_INCLUDED && own.path == *path) {
            let warning = Diagnostic::new(Code::NOT_INCLUDED, "the scanner has not seen what this include adds")
                .help("keep the file beside the template, and give its path as the `Location` of a `Fn::Transform`");
            found.push(warning.at(path.clone()));
        }
    });
    unsilenced(file.root(), found)
}

/// A made-up port or address passes rules that the real one may break.
fn note_on_stand_ins(ExpandedTemplate { file, versions, .. }: &ExpandedTemplate) -> Messages {
    let trials = versions.iter().flat_map(|version| &version.checked.trials);
    let names = trials.flat_map(|trial| trial.stand_ins.values()).filter_map(|(input, _)| match input {
        Input::Parameter(name) | Input::Resolved(name) => Some(format!("`{}`", Shown(name))),
        _ => None,
    });
    let names = Vec::from_iter(IndexSet::<_>::from_iter(names));
    if names.is_empty() {
        return Messages::default();
    }
    let text = format!("`{}` was scanned with made-up values of {}", Shown(&file_name(&file.path)), names.join(", "));
    Messages::note(&file.path, text, "a real value may have findings of its own; give those with `--environment FILE`")
}

/// A scanner may quote any part of a template, or all of it.
fn mask_secrets(record: &mut LintRecord, file: &InputFile) {
    for declared in file.parameters().filter(|declared| declared.is_secret) {
        for secret in SECRET_KEYS.iter().filter_map(|key| declared.node.get(key)).flat_map(texts) {
            let as_json = secret.replace('\\', "\\\\").replace('"', "\\\"");
            for part in [secret, &as_json].into_iter().chain(secret.split(',').map(str::trim)) {
                record.message = quoting::replace(&record.message, part, MASK);
            }
        }
    }
}
