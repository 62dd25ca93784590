//! Runs every template in `README.md` and `docs/`.
//!
//! A `yaml` block must expand. If the next block is `yaml expanded`, that is its expansion, compared as data.
//! If the next block is `text error`, the template must fail with those errors instead.

use std::fs;
use std::path::PathBuf;

use cfn_lists::{Inputs, Severity, Template, expand};
use serde_json::Value;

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

fn check(source: &str, next: Option<&Block>) -> Result<(), String> {
    let inputs = Inputs::default().region("eu-west-1").account("111122223333");
    let result =
        Template::from_yaml(source).map_err(|error| vec![error]).and_then(|template| expand(&template, &inputs));
    let stated = |kind: &str| next.filter(|block| block.kind == kind).map(|block| block.text.as_str());
    match result {
        Ok(_) if stated("text error").is_some() => Err("it should have failed".into()),
        Ok(expansion) => match stated("yaml expanded").map(Template::from_yaml) {
            Some(Err(error)) => Err(format!("the stated expansion is unreadable: {error}")),
            Some(Ok(wanted)) if data(&wanted) != data(expansion.template()) => {
                Err(format!("it expands to:\n{}", expansion.template().to_yaml()))
            }
            _ => Ok(()),
        },
        Err(diagnostics) => {
            let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error);
            let message: String = errors.map(|error| format!("{error}\n")).collect();
            if stated("text error") == Some(&message) { Ok(()) } else { Err(format!("it fails with:\n{message}")) }
        }
    }
}

#[test]
fn every_template_in_the_docs_does_what_they_say() {
    let mut pages: Vec<_> = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()).collect();
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(PathBuf::from("README.md"));

    let (mut templates, mut faults) = (0, Vec::new());
    for page in pages {
        let blocks = blocks(&fs::read_to_string(&page).unwrap());
        for (position, block) in blocks.iter().enumerate() {
            let follows_template = blocks[..position].last().is_some_and(|before| before.kind == "yaml");
            let verdict = match block.kind.as_str() {
                "yaml" => {
                    templates += 1;
                    check(&block.text, blocks.get(position + 1))
                }
                "yaml expanded" | "text error" if !follows_template => Err("no template comes before it".into()),
                _ => Ok(()),
            };
            faults.extend(verdict.err().map(|why| format!("{}:{}: {why}", page.display(), block.line)));
        }
    }
    assert!(templates > 0, "no template was found");
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
