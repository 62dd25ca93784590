//! The `parameter_overrides` of a `samconfig.toml` or `samconfig.yaml`, as `sam deploy` reads them.

use std::path::Path as FilePath;
use std::rc::Rc;
use std::sync::LazyLock;

use regex::Regex;

use super::document::{ParameterDocument, ReadFile, too_many_parts};
use super::file::{GivenValue, ParameterFile};
use crate::project::messages::Messages;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::MAX_INPUT_BYTES;
use crate::tree::limits::cli::{MAX_SAMCONFIG_FILES, MAX_SAMCONFIG_PARTS};
use crate::tree::node::Node;
use crate::tree::walk::fields;
use crate::tree::wording::{Shown, choices};

pub(super) const DEFAULT_ENVIRONMENT: &str = "default";
/// The tables of an environment that `sam deploy` reads. A setting of the first takes the place of the second's.
const DEPLOY_TABLES: [&str; 2] = ["deploy", "global"];

/// `ParameterKey=A,ParameterValue=1` and `A=1`. In each text, SAM uses the first form that it finds, and skips whatever
/// lies between the pairs. A value is in quotes, or ends at a space that has no backslash before it.
static PAIR_FORMS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let (name, value) = (r#"([A-Za-z0-9"']+)"#, r#"("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?:\\.|[^ "\\])+)"#);
    [format!("ParameterKey={name},ParameterValue={value}"), format!("(?:^| ){name}={value}")]
        .map(|form| Regex::new(&form).expect("the pattern is a constant"))
});

/// No other parameter file is TOML, or has objects inside `ENVIRONMENT.COMMAND`.
pub(super) fn is_one(document: &ParameterDocument) -> bool {
    let has_settings = |command: &Node| command.get("parameters").is_some_and(|settings| settings.fields().is_some());
    let mut commands = document.root.children().flat_map(|(_, environment)| environment.fields().unwrap_or_default());
    let is_named_so = document.path().file_stem().is_some_and(|stem| stem == "samconfig");
    document.is_toml() || is_named_so || commands.any(|(_, command)| has_settings(command))
}

/// In written order. One that has settings only for other commands, such as `build`, describes no stack.
pub(super) fn environments(document: &ParameterDocument) -> impl Iterator<Item = &str> {
    let deploys = |environment: &Node| DEPLOY_TABLES.iter().any(|table| environment.get(table).is_some());
    let mut found: Vec<_> = fields(&document.root).iter().filter(|(_, environment)| deploys(environment)).collect();
    found.sort_by_key(|(_, environment)| document.start(environment));
    found.into_iter().map(|(name, _)| name.as_str())
}

pub(super) fn values(
    document: ParameterDocument,
    environment: Option<&str>,
    read: ReadFile,
) -> Result<Vec<ParameterFile>, Messages> {
    let document = Rc::new(document);
    let name = environment.unwrap_or(DEFAULT_ENVIRONMENT);
    // SAM would go on with no values, and a slip in the name would then go unseen.
    let Some(environment) = document.root.get(name).filter(|environment| environment.fields().is_some()) else {
        let tables = document.root.fields().unwrap_or_default().iter().filter(|(_, value)| value.fields().is_some());
        let remedy = choices(name, "environments", tables.map(|(name, _)| name.as_str()));
        let fault = Diagnostic::new(Code::NO_SUCH_ENVIRONMENT, format!("there is no environment `{}`", Shown(name)));
        return Err(
            document.messages([(document.root.id(), fault.help(format!("{remedy}; `--config-env` names one")))])
        );
    };
    let setting = |key| DEPLOY_TABLES.iter().find_map(|name| environment.get(name)?.get("parameters")?.get(key));

    let region = setting("region").and_then(Node::text).map(Into::into);
    let first = ParameterFile { region, is_from_samconfig: true, ..ParameterFile::empty(document.clone()) };
    let mut reader = OverrideReader { read, parts: vec![first], files: 1, values: 0, bytes: document.text().len() };
    if let Some(overrides) = setting("parameter_overrides") {
        reader.overrides(&document, overrides, 0)?;
    }
    Ok(reader.parts)
}

struct OverrideReader<'r> {
    read: ReadFile<'r>,
    /// A new one starts wherever the values go on in another file.
    parts: Vec<ParameterFile>,
    files: usize,
    values: usize,
    bytes: usize,
}

impl OverrideReader<'_> {
    /// `depth` counts the `file://` and `$include` on the way here.
    fn overrides(&mut self, document: &Rc<ParameterDocument>, node: &Node, depth: usize) -> Result<(), Messages> {
        self.count(document, node.children().count())?;
        match node {
            Node::Null(_) => {}
            Node::List(items, _) => items.iter().try_for_each(|item| self.overrides(document, item, depth))?,
            Node::Object(fields, _) => {
                for (name, value) in fields.iter() {
                    if name == "$include" && !value.is_null() {
                        self.overrides(document, value, depth + 1)?;
                    } else {
                        let text = self.field_text(document, value)?;
                        self.part(document).values.push(given(name, &text, value, depth));
                    }
                }
            }
            _ => match node.as_str().unwrap_or("?").trim() {
                "" => {}
                text if text.starts_with("file://") => self.file(document, node, &text["file://".len()..], depth)?,
                text => {
                    let form = PAIR_FORMS.iter().find(|form| form.is_match(text)).ok_or_else(|| {
                        let remedy =
                            "write `Name=value`, with a space between two, and a value that has spaces in quotes";
                        refusal(document, node, "SAM finds no parameter here", remedy)
                    })?;
                    for (_, [name, value]) in form.captures_iter(text).map(|pair| pair.extract()) {
                        self.count(document, 1)?;
                        let given =
                            GivenValue { is_bare: inside_quotes(value).is_none(), ..given(name, value, node, depth) };
                        self.part(document).values.push(given);
                    }
                }
            },
        }
        Ok(())
    }

    fn file(&mut self, from: &Rc<ParameterDocument>, node: &Node, name: &str, depth: usize) -> Result<(), Messages> {
        // The samconfig's own paths start at the current folder, and those in a file that it names at that file's.
        let is_in_samconfig = Rc::ptr_eq(from, &self.parts[0].document);
        let folder = from.path().parent().filter(|_| !is_in_samconfig).unwrap_or(FilePath::new(""));
        let path = folder.join(name);
        if !path.extension().is_some_and(|extension| ["toml", "yaml", "yml"].iter().any(|known| extension == *known)) {
            return Err(refusal(from, node, "SAM does not read this kind of file", "name a `.toml` or `.yaml` file"));
        }
        let bytes = (self.read)(&path)?;
        (self.files, self.bytes) = (self.files + 1, self.bytes + bytes.len());
        if self.files > MAX_SAMCONFIG_FILES || self.bytes > MAX_INPUT_BYTES {
            let cause = format!(
                "the samconfig and what it names pass the limit of {MAX_SAMCONFIG_FILES} files or {} MiB",
                MAX_INPUT_BYTES >> 20
            );
            return Err(refusal(from, node, &cause, "check that the files do not name one another in a circle"));
        }
        let document = Rc::new(ParameterDocument::parse(&path, &bytes)?);
        self.overrides(&document, &document.root, depth + 1)
    }

    /// The value of `Name: value`. Of a list, SAM trims the items and leaves out the empty ones.
    fn field_text(&mut self, document: &Rc<ParameterDocument>, value: &Node) -> Result<String, Messages> {
        let Some(items) = value.items() else { return self.scalar_text(document, value) };
        self.count(document, items.len())?;
        let items = items.iter().filter(|item| !item.is_null() && item.as_str() != Some(""));
        let texts = items.map(|item| Ok(self.scalar_text(document, item)?.trim().to_owned()));
        Ok(texts.collect::<Result<Vec<_>, Messages>>()?.join(","))
    }

    /// SAM deploys a scalar as Python prints it.
    fn scalar_text(&mut self, document: &Rc<ParameterDocument>, scalar: &Node) -> Result<String, Messages> {
        let written = document.spelling(scalar);
        match scalar {
            Node::Null(_) => Ok(String::new()),
            Node::String(text, _) => Ok(text.to_string()),
            Node::True(_) | Node::False(_)
                if scalar.text().is_some_and(|truth| written.eq_ignore_ascii_case(truth)) =>
            {
                let warning = Diagnostic::new(Code::READ_OTHERWISE_BY_SAM, "SAM gives a bare boolean a capital letter")
                    .help("it is deployed as `True` or `False`; put it in quotes to keep its spelling");
                self.part(document).warnings.push((scalar.id(), warning));
                Ok(if matches!(scalar, Node::True(_)) { "True" } else { "False" }.into())
            }
            // SAM reads YAML 1.2, in which `yes` and `off` are text.
            Node::True(_) | Node::False(_) => Ok(written.into()),
            Node::Number(..) if is_shortest_spelling(written) => Ok(written.into()),
            _ => Err(refusal(document, scalar, "SAM would not deploy this value as it is written", "put it in quotes")),
        }
    }

    fn count(&mut self, document: &ParameterDocument, values: usize) -> Result<(), Messages> {
        self.values += values;
        if self.values > MAX_SAMCONFIG_PARTS {
            Err(document.messages([(document.root.id(), too_many_parts())]))
        } else {
            Ok(())
        }
    }

    fn part(&mut self, document: &Rc<ParameterDocument>) -> &mut ParameterFile {
        if !self.parts.last().is_some_and(|last| Rc::ptr_eq(&last.document, document)) {
            self.parts.push(ParameterFile { is_from_samconfig: true, ..ParameterFile::empty(document.clone()) });
        }
        let last = self.parts.len() - 1;
        &mut self.parts[last]
    }
}

fn given(name: &str, value: &str, node: &Node, depth: usize) -> GivenValue {
    // SAM takes off one pair of quotes for each file that a value passes through.
    let [name, value] = [name, value].map(|text| (0..=depth).fold(text.to_owned(), |text, _| unquoted(&text)));
    GivenValue::new(&name, &value, node.id())
}

fn inside_quotes(text: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
}

fn unquoted(text: &str) -> String {
    // To SAM, a quote by itself both opens and closes.
    let inside = if matches!(text, "\"" | "'") { "" } else { inside_quotes(text).unwrap_or(text) };
    inside.replace("\\ ", " ").replace("\\\"", "\"").replace("\\'", "'")
}

/// True of `7` and `0.5`, and not of `007`, `1.10` or `1e3`.
fn is_shortest_spelling(number: &str) -> bool {
    number.parse::<i128>().is_ok_and(|integer| integer.to_string() == number)
        || (!number.contains('e') && number.parse::<f64>().is_ok_and(|float| format!("{float:?}") == number))
}

fn refusal(document: &ParameterDocument, node: &Node, cause: &str, remedy: &str) -> Messages {
    document.messages([(node.id(), Diagnostic::new(Code::MALFORMED_PARAMETERS, cause).help(remedy))])
}
