//! Runs `tests/cases/*.yaml`, one test for each YAML document. `cargo test --test cases -- splicing::` runs one file.
//!
//! A document is a template with up to two more sections. `Case` says what must come of it: see [`Case`].
//! `Probe` is short for the `Properties` of a resource called `Probe`, which is also added to a template with no resources.
//!
//! Every expansion must also survive a second expansion unchanged, and not depend on the order of the input's keys.

mod model;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use cfn_lists::{Diagnostic, Expansion, Inputs, Severity, Template, expand};
use libtest_mimic::{Arguments, Trial};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

/// Values by path, such as `Resources/Queue/Type`. A path that ends in `/` gives the keys there, in any order.
/// The value `absent` says that there is nothing at the path.
type Values = BTreeMap<String, Value>;

/// Texts that a message must all hold. A list among them offers alternatives.
type Words = Vec<Value>;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    rules: Vec<String>,

    /// At expansion and at deployment.
    parameters: Values,
    /// The region at expansion, if not the model's. `none` gives neither a region nor an account.
    region: Option<String>,
    macro_name: Option<String>,
    /// What the flags `--pin` and `--no-pin` say.
    pin: Option<bool>,
    /// The type of `Probe`, if it is not a custom resource.
    r#type: Option<String>,
    no_probe: bool,
    exports: BTreeMap<String, String>,
    attributes: Values,

    /// Values in the deployed stack.
    expect: Values,
    /// All the deployed properties of `Probe`.
    probe: Option<Value>,
    /// More deployments of the same expansion, each with other `parameters` or `exports`.
    redeploy: Vec<Case>,
    /// In `redeploy`: the pin stops it, and CloudFormation quotes an ID that has these words.
    stopped: Words,

    /// Values in the expanded template itself, less its pin.
    output: Values,
    /// Properties of `Probe` in the expanded template itself.
    written: Values,
    /// Texts in the expansion's compact JSON.
    shows: Words,
    unchanged: bool,
    max_bytes: Option<usize>,
    fixed: Option<Vec<String>>,
    /// By place. Any other warning fails the case.
    warnings: BTreeMap<String, Words>,

    /// The errors, taken together, hold these words.
    fails: Words,
    /// By place. Any other error fails the case.
    errors: BTreeMap<String, Words>,
    /// By property of `Probe`. Each is expanded alone, and gives an error that names it.
    refused: BTreeMap<String, Words>,
    /// Texts that are in no output, warning or error.
    hides: Vec<String>,
}

fn main() {
    let mut files: Vec<_> = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    let mut trials = Vec::new();
    for file in files {
        let area = file.file_stem().unwrap().to_string_lossy();
        for document in fs::read_to_string(&file).unwrap().split("\n---\n") {
            let (header, source) = take_section(document, "Case");
            let case = read_case(&header).unwrap_or_else(|why| panic!("{area}: {why}\n{header}"));
            assert!(!case.name.is_empty() && !case.rules.is_empty(), "{area}: a case needs a name and rules\n{header}");
            let name = format!("{area}::{} ({})", case.name, case.rules.join(" "));
            trials.push(Trial::test(name, move || case.run(&source).map_err(Into::into)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

const PIN: &str = "ListExtensionsPin";

type Verdict = Result<(), String>;

fn ensure(holds: bool, why: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(why()) }
}

impl Case {
    fn run(&self, document: &str) -> Verdict {
        let (probe, rest) = take_section(document, "Probe");
        if self.refused.is_empty() {
            return self.judge(&self.with_probe(&rest, &probe));
        }
        let properties: String = probe.lines().skip(1).map(|line| format!("{}\n", &line[2..])).collect();
        let written = properties.lines().filter(|line| line.starts_with(char::is_alphabetic)).count();
        ensure(written == self.refused.len(), || "`refused` must list every property of Probe".into())?;
        let verdicts = self.refused.iter().map(|(name, words)| {
            let alone = format!("Probe:\n{}", indent(&take_section(&properties, name).0, 2));
            let errors = BTreeMap::from([(format!("Resources.Probe.Properties.{name}"), words.clone())]);
            let verdict = Case { errors, ..self.clone() }.judge(&self.with_probe(&rest, &alone));
            verdict.map_err(|why| format!("{name}: {why}"))
        });
        all(verdicts)
    }

    fn with_probe(&self, template: &str, probe: &str) -> String {
        let (resources, rest) = take_section(template, "Resources");
        if self.no_probe || (probe.is_empty() && !resources.is_empty()) {
            return template.to_owned();
        }
        let resources = if resources.is_empty() { "Resources:\n" } else { &resources };
        let kind = self.r#type.as_deref().unwrap_or("Custom::Probe");
        let properties = indent(&probe.replacen("Probe:", "Properties:", 1), 4);
        format!("{rest}{resources}  Probe:\n    Type: {kind}\n{properties}")
    }

    fn inputs(&self) -> Inputs {
        let mut inputs = match self.region.as_deref().unwrap_or(model::REGION) {
            "none" => Inputs::default(),
            region => Inputs::default().region(region).account(model::ACCOUNT),
        };
        for (name, value) in &self.parameters {
            inputs = inputs.parameter(name, &plain(value));
        }
        if let Some(name) = &self.macro_name {
            inputs = inputs.macro_name(name);
        }
        match self.pin {
            Some(true) => inputs.pin(),
            Some(false) => inputs.no_pin(),
            None => inputs,
        }
    }

    fn judge(&self, source: &str) -> Verdict {
        let template = match Template::from_yaml(source) {
            Ok(template) => template,
            Err(error) => return self.judge_failure(&[error]),
        };
        match expand(&template, &self.inputs()) {
            Ok(expansion) => self
                .judge_success(&template, &expansion)
                .map_err(|why| format!("{why}\nexpansion: {:.1500}", data(expansion.template()).to_string())),
            Err(diagnostics) => self.judge_failure(&diagnostics),
        }
    }

    fn judge_failure(&self, diagnostics: &[Diagnostic]) -> Verdict {
        self.keeps_secrets(&format!("{diagnostics:?}"))?;
        let errors: Vec<_> =
            diagnostics.iter().filter(|found| found.severity() == Severity::Error).map(ToString::to_string).collect();
        let message = errors.join("\n");
        if self.errors.is_empty() {
            ensure(!self.fails.is_empty(), || format!("it failed:\n{message}"))?;
        } else {
            match_places(&self.errors, &errors)?;
        }
        ensure(holds_words(&message, &self.fails), || format!("wanted {} in:\n{message}", json!(self.fails)))
    }

    fn judge_success(&self, template: &Template, expansion: &Expansion) -> Verdict {
        ensure(self.fails.is_empty() && self.errors.is_empty(), || "it should have failed".into())?;
        let deploys = self.probe.is_some() || !self.expect.is_empty();
        let looks = self.unchanged || !(self.output.is_empty() && self.written.is_empty() && self.shows.is_empty());
        ensure(deploys || looks, || "the case checks no result".into())?;

        let (text, output) = (expansion.template().to_json(), data(expansion.template()));
        let warnings: Vec<_> = expansion.warnings().iter().map(ToString::to_string).collect();
        let fixed: Vec<_> = expansion.fixed_parameters().collect();
        let written =
            self.written.iter().map(|(name, value)| (format!("Resources/Probe/Properties/{name}"), value.clone()));
        let deployments = deploys.then_some(self).into_iter().chain(&self.redeploy);
        let checks = [
            self.keeps_secrets(&format!("{text}{warnings:?}")),
            match_places(&self.warnings, &warnings),
            ensure(self.fixed.as_ref().is_none_or(|wanted| *wanted == fixed), || format!("the fixed are {fixed:?}")),
            ensure(!self.unchanged || text == template.to_json(), || "the template was changed".into()),
            ensure(self.max_bytes.is_none_or(|most| text.len() <= most), || format!("{} bytes", text.len())),
            ensure(holds_words(&text, &self.shows), || format!("wanted {} in the output", json!(self.shows))),
            compare(&without_pin(&output), &self.output),
            compare(&output, &written.collect()),
            self.expands_to("a second expansion", &text, &output),
            self.expands_to("the input with sorted keys", &with_sorted_keys(&template.to_json(), false), &output),
            self.expands_to("the input with reversed keys", &with_sorted_keys(&template.to_json(), true), &output),
        ];
        all(checks.into_iter().chain(deployments.map(|deployment| self.deploy(deployment, &output))))
    }

    fn expands_to(&self, what: &str, source: &str, wanted: &Value) -> Verdict {
        let template = Template::from_json(source).map_err(|error| format!("{what} is unreadable: {error}"))?;
        let expansion = expand(&template, &self.inputs()).map_err(|errors| format!("{what} fails: {}", errors[0]))?;
        let found = data(expansion.template());
        ensure(found == *wanted, || format!("{what} gives {:.1500}", found.to_string()))
    }

    fn deploy(&self, deployment: &Case, output: &Value) -> Verdict {
        let parameters = self.parameters.iter().chain(&deployment.parameters);
        let world = model::World {
            parameters: parameters.map(|(name, value)| (name.clone(), plain(value))).collect(),
            exports: self.exports.clone().into_iter().chain(deployment.exports.clone()).collect(),
            attributes: self.attributes.clone(),
        };
        let mut wanted = deployment.expect.clone();
        wanted.extend(deployment.probe.clone().map(|properties| ("Resources/Probe/Properties".into(), properties)));
        let verdict = match model::deploy(output, &world) {
            Ok(stack) => {
                ensure(deployment.stopped.is_empty(), || "nothing stops it".into()).and(compare(&stack, &wanted))
            }
            Err(why) => ensure(
                why.starts_with(PIN) && !deployment.stopped.is_empty() && holds_words(&why, &deployment.stopped),
                || why,
            ),
        };
        verdict.map_err(|why| format!("deployed with {:?}: {why}", world.parameters))
    }

    fn keeps_secrets(&self, shown: &str) -> Verdict {
        all(self.hides.iter().map(|secret| ensure(!shown.contains(secret), || format!("{secret} is revealed"))))
    }
}

fn without_pin(output: &Value) -> Value {
    let mut sections = output.as_object().unwrap().clone();
    sections.retain(|_, section| {
        let Some(entries) = section.as_object_mut().filter(|entries| !entries.is_empty()) else { return true };
        entries.retain(|id, _| !id.starts_with(PIN));
        !entries.is_empty()
    });
    sections.into()
}

fn all(verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    let faults: Vec<_> = verdicts.filter_map(Result::err).collect();
    ensure(faults.is_empty(), || faults.join("\n"))
}

/// Each place has a message with its words, and each message names one of the places.
fn match_places(wanted: &BTreeMap<String, Words>, messages: &[String]) -> Verdict {
    let missing = wanted.iter().map(|(place, words)| {
        let is_said = messages.iter().any(|message| message.contains(place) && holds_words(message, words));
        ensure(is_said, || format!("nothing at {place} says {}", json!(words)))
    });
    let extra = messages.iter().map(|message| {
        ensure(wanted.keys().any(|place| message.contains(place)), || "a message is not expected".into())
    });
    all(missing.chain(extra)).map_err(|why| format!("{why}, in:\n{}", messages.join("\n")))
}

fn holds_words(message: &str, words: &[Value]) -> bool {
    words.iter().all(|word| match word {
        Value::Array(alternatives) => alternatives.iter().any(|word| message.contains(&plain(word))),
        word => message.contains(&plain(word)),
    })
}

fn compare(tree: &Value, wanted: &Values) -> Verdict {
    all(wanted.iter().map(|(path, wanted)| {
        let mut wanted = wanted.clone();
        let mut found = tree.pointer(&format!("/{}", path.trim_end_matches('/'))).cloned().unwrap_or(json!("absent"));
        if let (true, Value::Object(object), Value::Array(keys)) = (path.ends_with('/'), &found, &mut wanted) {
            keys.sort_by_key(plain);
            found = object.keys().cloned().collect();
        }
        differences(path, &one_spelling(found), &one_spelling(wanted))
    }))
}

fn differences(path: &str, found: &Value, wanted: &Value) -> Verdict {
    match (found, wanted) {
        (Value::Object(found), Value::Object(wanted)) if found.keys().eq(wanted.keys()) => {
            all(found.iter().map(|(key, value)| differences(&format!("{path}/{key}"), value, &wanted[key])))
        }
        _ => ensure(found == wanted, || format!("{path} is {:.600}, not {wanted}", found.to_string())),
    }
}

/// `Fn::GetAtt` means the same as text and as a list.
fn one_spelling(mut value: Value) -> Value {
    if let Some((id, attribute)) = value["Fn::GetAtt"].as_str().and_then(|name| name.split_once('.')) {
        value = json!({"Fn::GetAtt": [id, attribute]});
    }
    match value {
        Value::Array(items) => items.into_iter().map(one_spelling).collect(),
        Value::Object(fields) => fields.into_iter().map(|(key, field)| (key, one_spelling(field))).collect(),
        scalar => scalar,
    }
}

/// The same JSON with every object's keys sorted, up or down. Numbers keep their spelling, which `Value` would not.
fn with_sorted_keys(json: &str, descending: bool) -> String {
    let sorted = |inner: &RawValue| with_sorted_keys(inner.get(), descending);
    if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(json) {
        format!("[{}]", items.into_iter().map(sorted).collect::<Vec<_>>().join(","))
    } else if let Ok(fields) = serde_json::from_str::<BTreeMap<String, &RawValue>>(json) {
        let mut fields: Vec<_> =
            fields.iter().map(|(key, field)| format!("{}:{}", json!(key), sorted(field))).collect();
        if descending {
            fields.reverse();
        }
        format!("{{{}}}", fields.join(","))
    } else {
        json.to_owned()
    }
}

fn read_case(header: &str) -> Result<Case, String> {
    let template = Template::from_yaml(&format!("{header}Resources: {{}}\n")).map_err(|error| error.to_string())?;
    Case::deserialize(&data(&template)["Case"]).map_err(|error| error.to_string())
}

/// The lines of the top-level key `name`, and all the other lines.
fn take_section(document: &str, name: &str) -> (String, String) {
    let (mut section, mut rest, mut inside) = (String::new(), String::new(), false);
    for line in document.lines() {
        if !line.starts_with(' ') {
            inside = line.strip_prefix(name).is_some_and(|after| after.starts_with(':'));
        }
        (if inside { &mut section } else { &mut rest }).extend([line, "\n"]);
    }
    (section, rest)
}

fn indent(lines: &str, by: usize) -> String {
    lines.lines().map(|line| format!("{:by$}{line}\n", "")).collect()
}

fn data(template: &Template) -> Value {
    serde_json::from_str(&template.to_json()).unwrap()
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
