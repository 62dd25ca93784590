//! Holds `README.md`, `CHANGELOG.md` and `docs/` to the product: their templates, commands, flags and links.
//!
//! A `yaml` block must expand. If the next block is `yaml expanded`, that is its expansion without the pin, compared as
//! data; it may leave out the sections that do not change. `yaml pinned` is the same with the pin. If the next block is
//! `text error`, the template must fail with those errors instead. A block such as `yaml shared.yaml` is a file that
//! the template after it includes. A `console` block is a command, and what it prints.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use cfn_lists::{Inputs, Severity, Template, expand};
use serde_json::Value;

const REGION: &str = "eu-west-1";
const ACCOUNT: &str = "111122223333";

struct Block {
    line: usize,
    /// What follows the opening fence.
    kind: String,
    text: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = page.lines().zip(1..);
    while let Some((opening, line)) = lines.next() {
        if let Some(kind) = opening.trim_start().strip_prefix("```") {
            let body = lines.by_ref().map(|(text, _)| text).take_while(|text| text.trim() != "```");
            blocks.push(Block { line, kind: kind.to_owned(), text: body.flat_map(|text| [text, "\n"]).collect() });
        }
    }
    blocks
}

fn data(template: &Template) -> Value {
    serde_json::from_str(&template.to_json()).unwrap()
}

fn cli() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cfn-lists"));
    command.env_clear();
    command
}

fn by_library(source: &str, pinned: bool) -> Result<Template, String> {
    let template = Template::from_yaml(source).map_err(|error| format!("{error}\n"))?;
    let inputs = Inputs::default().region(REGION).account(ACCOUNT);
    match expand(&template, &if pinned { inputs } else { inputs.no_pin() }) {
        Ok(expansion) => Ok(expansion.template().clone()),
        Err(diagnostics) => {
            let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error);
            Err(errors.map(|error| format!("{error}\n")).collect())
        }
    }
}

/// Only the CLI reads files.
fn by_cli(source: &str, name: &str, included: &str) -> Result<Template, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), included).unwrap();
    let arguments = ["expand", "-", "--no-pin", "--format", "json", "--region", REGION, "--account", ACCOUNT];
    let output = cli().current_dir(&folder).args(arguments).write_stdin(source).output().unwrap();
    Template::from_json(&String::from_utf8_lossy(&output.stdout))
        .map_err(|_| String::from_utf8_lossy(&output.stderr).into())
}

fn check(source: &str, previous: Option<&Block>, next: Option<&Block>) -> Result<(), String> {
    let stated = |kind: &str| next.filter(|block| block.kind == kind).map(|block| block.text.as_str());
    let included = previous.and_then(|block| Some((block.kind.strip_prefix("yaml ")?, &block.text)));
    let result = match included.filter(|(name, _)| name.ends_with(".yaml")) {
        Some((name, text)) => by_cli(source, name, text),
        None => by_library(source, stated("yaml pinned").is_some()),
    };
    let expansion = match (result, stated("text error")) {
        (Ok(expansion), None) => expansion,
        (Ok(_), Some(_)) => return Err("it should have failed".into()),
        (Err(message), Some(stated)) if message == stated => return Ok(()),
        (Err(message), _) => return Err(format!("it fails with:\n{message}")),
    };
    let Some(wanted) = stated("yaml expanded").or(stated("yaml pinned")) else { return Ok(()) };
    let wanted =
        data(&Template::from_yaml(wanted).map_err(|error| format!("the stated expansion is unreadable: {error}"))?);
    let (written, mut found) = (data(&Template::from_yaml(source).unwrap()), data(&expansion));
    found.as_object_mut().unwrap().retain(|name, section| wanted.get(name).is_some() || written[name] != *section);
    if found == wanted { Ok(()) } else { Err(format!("it expands to:\n{}", expansion.to_yaml())) }
}

fn check_command(shown: &str) -> Result<(), String> {
    let shown = shown.replace("\\\n", "");
    let (command, stated) = shown.split_once('\n').unwrap();
    let arguments = command.strip_prefix("$ cfn-lists ").ok_or("it is no command of ours")?;
    let printed = String::from_utf8(cli().args(arguments.split_whitespace()).output().unwrap().stdout).unwrap();
    if printed == stated { Ok(()) } else { Err(format!("it prints:\n{printed}")) }
}

fn pages() -> Vec<PathBuf> {
    let mut pages: Vec<_> = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()).collect();
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.extend(["README.md", "CHANGELOG.md"].map(PathBuf::from));
    pages
}

#[test]
fn every_template_in_the_docs_does_what_they_say() {
    let (mut templates, mut faults) = (0, Vec::new());
    for page in pages() {
        let blocks = blocks(&fs::read_to_string(&page).unwrap());
        for (position, block) in blocks.iter().enumerate() {
            let follows_template = blocks[..position].last().is_some_and(|before| before.kind == "yaml");
            let verdict = match block.kind.as_str() {
                "yaml" => {
                    templates += 1;
                    check(&block.text, blocks[..position].last(), blocks.get(position + 1))
                }
                "yaml expanded" | "yaml pinned" | "text error" if !follows_template => {
                    Err("no template comes before it".into())
                }
                "console" => check_command(&block.text),
                _ => Ok(()),
            };
            faults.extend(verdict.err().map(|why| format!("{}:{}: {why}", page.display(), block.line)));
        }
    }
    assert!(templates > 0, "no template was found");
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn every_command_in_the_docs_has_the_flags_that_they_give_it() {
    let (mut flags, mut unknown) = (0, Vec::new());
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let code: String = blocks(&text).iter().map(|block| block.text.replace("\\\n", "")).collect();
        for call in code.lines().filter_map(|line| line.trim_start().strip_prefix("cfn-lists ")) {
            // What follows `--` is for another program.
            let mut words = call.split([' ', '=']).take_while(|word| *word != "--");
            let help = cli().args([words.next().unwrap(), "--help"]).output().unwrap();
            let help = String::from_utf8(help.stdout).unwrap();
            for flag in words.filter(|word| word.starts_with("--")) {
                flags += 1;
                if !help.split_whitespace().any(|word| word == flag) {
                    unknown.push(format!("{}: {flag} in `cfn-lists {call}`", page.display()));
                }
            }
        }
    }
    assert!(flags > 0, "no flag was found");
    assert!(unknown.is_empty(), "{}", unknown.join("\n"));
}

/// The lines of a page that are outside its code blocks.
fn prose(page: &Path) -> Vec<String> {
    let mut in_block = false;
    let is_prose = |line: &&str| {
        in_block ^= line.trim_start().starts_with("```");
        !in_block
    };
    fs::read_to_string(page).unwrap().lines().filter(is_prose).map(String::from).collect()
}

/// As GitHub makes them of the headings.
fn anchors(page: &Path) -> Vec<String> {
    let mut seen = Vec::new();
    let anchor = |heading: String| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        let name = words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "");
        let earlier = seen.iter().filter(|other| **other == name).count();
        seen.push(name.clone());
        if earlier == 0 { name } else { format!("{name}-{earlier}") }
    };
    prose(page).into_iter().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = prose(&page).join("\n");
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !(anchor.is_empty() || anchors(&target).contains(&anchor.into())) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn the_reference_has_an_entry_for_each_row_of_the_table_of_functions() {
    let (table, headings) =
        (fs::read_to_string("src/eval/builtin/mod.rs").unwrap(), prose(Path::new("docs/reference.md")));
    let names: Vec<_> =
        table.lines().filter_map(|line| line.trim_start().strip_prefix("\"Fn::")?.split('"').next()).collect();
    assert!(names.contains(&"Range"), "the table was not found");
    for name in names {
        assert!(headings.contains(&format!("### `Fn::{name}`")), "Fn::{name} has no entry");
    }
}
