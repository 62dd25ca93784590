//! Holds `src/` to the map in `docs/architecture.md`: what each layer may know, and one meaning for each type's name.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Each of these may import from those before it.
const CORE: [&str; 8] = ["tree", "aws", "text", "residual", "syntax", "eval", "emit", "expand"];

/// Each of these may import from the core, and from the layers beside its name.
const ABOVE_THE_CORE: [(&str, &[&str]); 11] = [
    ("project", &[]),
    ("model", &["project"]),
    ("stack", &["project", "model"]),
    ("check", &["project", "model", "stack", "diff"]),
    ("lint", &["project", "model", "stack", "check"]),
    ("diff", &["project", "model", "stack"]),
    ("fold", &["project", "model", "stack", "check", "diff"]),
    ("ide", &["project", "model", "stack", "check", "diff", "fold"]),
    ("protocol", &[]),
    ("server", &["project", "model", "check", "lint", "ide"]),
    ("cli", &["project", "model", "stack", "check", "lint", "diff", "fold", "protocol", "server"]),
];

/// The layers that may reach outside the process, and the starts of the paths that do.
const REACHING_OUT: [&str; 4] = ["project", "lint", "server", "cli"];
const OUTSIDE: [&str; 6] = ["std::env", "std::fs", "std::io", "std::net", "std::process", "tempfile"];

/// The starts of the paths that print, or know the command line.
const ONLY_IN_CLI: [&str; 7] = ["print!", "println!", "eprint!", "eprintln!", "dbg!", "anstream", "clap"];

/// What one file names and declares, outside its tests.
#[derive(Default)]
struct Contents {
    /// As in `crate::tree::node::Node`, `std::fs::read` or `println!`.
    paths: Vec<String>,
    types: Vec<String>,
}

impl Contents {
    fn of(file: &str, text: &str) -> Self {
        let module = file.trim_end_matches(".rs").split('/').filter(|name| *name != "mod").map(String::from);
        let module: Vec<_> = ["crate".to_owned()].into_iter().chain(module).collect();
        let mut contents = Self::default();
        contents.read(text.parse().unwrap_or_else(|why| panic!("{file}: {why}")), &module, &[], false);
        contents
    }

    /// `prefix` is the `a::b` of `use a::b::{…}`. Inside an `impl` or a trait, `type` declares no new name.
    fn read(&mut self, tokens: TokenStream, module: &[String], prefix: &[String], is_in_impl: bool) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let word = |index: usize| tokens.get(index).map(TokenTree::to_string).unwrap_or_default();
        let mut path = prefix.to_vec();
        let mut opens_impl = false;
        for (index, token) in tokens.iter().enumerate() {
            let is_continued = word(index + 1) == ":" && word(index + 2) == ":";
            match token {
                TokenTree::Ident(name) => {
                    let name = name.to_string();
                    opens_impl = (opens_impl || name == "impl" || name == "trait") && name != "fn";
                    if matches!(name.as_str(), "struct" | "enum" | "trait") || (name == "type" && !is_in_impl) {
                        self.types.extend(Some(word(index + 1)).filter(|name| name.starts_with(char::is_uppercase)));
                    }
                    let is_macro = word(index + 1) == "!" && word(index + 2) != "=";
                    path.push(if is_macro { name + "!" } else { name });
                    if !is_continued {
                        let whole = std::mem::replace(&mut path, prefix.to_vec());
                        // A single word is a variable, unless it is a macro or the whole of a `use`.
                        if whole.len() > 1 || is_macro || word(index.wrapping_sub(1)) == "use" {
                            self.paths.push(absolute(&whole, module));
                        }
                    }
                }
                TokenTree::Group(_) if word(index.wrapping_sub(2)) == "mod" && word(index - 1) == "tests" => {}
                TokenTree::Group(group) if word(index.wrapping_sub(2)) == "mod" => {
                    self.read(group.stream(), &[module, &[word(index - 1)]].concat(), &[], false);
                }
                TokenTree::Group(group) => {
                    let is_impl = group.delimiter() == Delimiter::Brace && std::mem::take(&mut opens_impl);
                    self.read(group.stream(), module, &std::mem::replace(&mut path, prefix.to_vec()), is_impl);
                }
                TokenTree::Punct(mark) if mark.as_char() == ':' => {}
                // The `*` of a glob, or the `<` of `f::<T>`.
                _ if path.len() > prefix.len() => {
                    self.paths.push(absolute(&std::mem::replace(&mut path, prefix.to_vec()), module));
                }
                _ => {}
            }
        }
    }
}

/// Spells a path that starts with `super` from `crate`.
fn absolute(path: &[String], module: &[String]) -> String {
    let ups = path.iter().take_while(|step| *step == "super").count();
    let start = if ups > 0 { &module[..module.len() - ups] } else { &[] };
    [start, &path[ups..]].concat().join("::")
}

/// The layers that `layer` may import from, if it is on the map.
fn known_to(layer: &str) -> Option<Vec<&'static str>> {
    if let Some(position) = CORE.iter().position(|name| *name == layer) {
        return Some(CORE[..=position].to_vec());
    }
    let (own, others) = ABOVE_THE_CORE.iter().find(|(name, _)| *name == layer)?;
    Some([&CORE[..], others, &[own]].concat())
}

/// `files` are by their paths under `src/`.
fn breaches(files: &BTreeMap<String, String>) -> Vec<String> {
    let mut found = Vec::new();
    let mut declared_in = BTreeMap::<_, Vec<&str>>::new();
    for (file, text) in files {
        let layer = file.split(['/', '.']).next().unwrap();
        let Some(known) = known_to(layer) else {
            found.push(format!("{file} is in no layer"));
            continue;
        };
        let contents = Contents::of(file, text);
        for path in contents.paths {
            let imported = path.strip_prefix("crate::").and_then(|rest| rest.split("::").next());
            if imported.is_some_and(|imported| !known.contains(&imported)) {
                found.push(format!("{file} may not know {path}"));
            }
            let is_among =
                |starts: &[&str]| starts.iter().any(|start| format!("{path}::").starts_with(&format!("{start}::")));
            if !REACHING_OUT.contains(&layer) && is_among(&OUTSIDE) {
                found.push(format!("{file} uses {path}, which reaches outside the process"));
            }
            if layer != "cli" && is_among(&ONLY_IN_CLI) {
                found.push(format!("{file} uses {path}, which only cli may"));
            }
        }
        contents.types.into_iter().for_each(|name| declared_in.entry(name).or_default().push(file));
    }
    let shared = declared_in.iter().filter(|(_, files)| files.len() > 1);
    found.extend(shared.map(|(name, files)| format!("{name} is the name of a type in {}", files.join(" and "))));
    found
}

/// The layers' files. Tests may use any layer, and `lib.rs` and the binaries only put them together.
fn read_sources(folder: &Path, files: &mut BTreeMap<String, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let file = path.strip_prefix("src").unwrap().to_string_lossy().replace('\\', "/");
        if file == "lib.rs" || file == "bin" || path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        }
        if path.is_dir() {
            read_sources(&path, files);
        } else if file.ends_with(".rs") {
            files.insert(file, fs::read_to_string(&path).unwrap());
        }
    }
}

#[test]
fn each_layer_knows_only_what_it_may_and_no_two_types_share_a_name() {
    let mut files = BTreeMap::new();
    read_sources(Path::new("src"), &mut files);
    assert!(files.contains_key("expand.rs") && files.contains_key("tree/node.rs"));
    let found = breaches(&files);
    assert!(found.is_empty(), "\n{}\n", found.join("\n"));
}

fn breaches_in(files: &[(&str, &str)]) -> Vec<String> {
    breaches(&files.iter().map(|(file, text)| ((*file).to_owned(), (*text).to_owned())).collect())
}

#[test]
fn a_breach_is_found_however_it_is_spelt() {
    for (file, text, breach) in [
        ("tree/a.rs", "use crate::aws::Thing;", "may not know crate::aws::Thing"),
        ("eval/a.rs", "use crate::{tree::Node, emit::{self}};", "may not know crate::emit::self"),
        ("eval/a.rs", "use crate::emit::*;", "may not know crate::emit"),
        ("eval/mod.rs", "use super::emit::Emitter;", "may not know crate::emit::Emitter"),
        ("eval/a/b.rs", "fn f() { vec![super::super::super::cli::run()]; }", "may not know crate::cli::run"),
        ("aws/a.rs", "use crate::Expansion;", "may not know crate::Expansion"),
        ("diff/a.rs", "use crate::check::run;", "may not know crate::check::run"),
        ("protocol/a.rs", "use crate::stack::Stack;", "may not know crate::stack::Stack"),
        ("diff/a.rs", "#[derive(clap::Args)] struct A;", "uses clap::Args, which only cli may"),
        ("fold/a.rs", "use std::{fmt, fs};", "uses std::fs, which reaches outside the process"),
        ("project/a.rs", "use crate::model::Model;", "may not know crate::model::Model"),
        ("lint/a.rs", "use clap::ValueEnum;", "uses clap::ValueEnum, which only cli may"),
        ("check/a.rs", "fn f() { eprintln!(); }", "uses eprintln!, which only cli may"),
        ("extra/a.rs", "", "is in no layer"),
    ] {
        assert_eq!(breaches_in(&[(file, text)]), [format!("{file} {breach}")]);
    }
    assert_eq!(
        breaches_in(&[("cli/a.rs", "fn f() { enum Place {} }"), ("tree/a.rs", "pub type Place = usize;")]),
        ["Place is the name of a type in cli/a.rs and tree/a.rs"]
    );
}

#[test]
fn comments_strings_tests_and_associated_types_are_no_breach() {
    let text = r#"
        // use crate::cli;
        use super::node::Node;
        const HELP: &str = "crate::cli::run";
        impl Iterator for A { type Item = u8; }
        impl Iterator for B { type Item = u8; }
        mod inner { use super::super::path::Path; }
        mod tests { use std::fs; }
    "#;
    assert_eq!(breaches_in(&[("tree/a.rs", text), ("cli/a.rs", "use {std::fs, crate::fold};")]), [""; 0]);
}
