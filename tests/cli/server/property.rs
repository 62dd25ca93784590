//! Every kind of request, at random places in randomly cut templates.

use std::cell::RefCell;

use lsp_server::ErrorCode;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::modules::{CALLER, WORKER};
use super::navigation::NAMES;
use super::{Editor, Folder, INCLUDING, ROWS, TABLE, offset, position};

const TEMPLATES: [&str; 4] = [TABLE, NAMES, INCLUDING, CALLER];
const SLIPS: [&str; 14] = ["", "", "", "é😀", "\n", "\"", "{", "[", "${", ".", "::", "\t", "&a ", "*a"];
const REQUESTS: [&str; 9] = [
    "textDocument/hover",
    "textDocument/inlayHint",
    "textDocument/definition",
    "textDocument/references",
    "textDocument/completion",
    "textDocument/prepareRename",
    "textDocument/rename",
    "textDocument/codeAction",
    "cfnLists/preview",
];

/// Checks each position in `answer` against the file that it is in, and counts them.
fn count_positions(editor: &Editor, answer: &Value, uri: &Value) -> usize {
    if answer.get("character").is_some() {
        let text = editor.content(&editor.name(uri));
        assert!(offset(&text, answer).is_some(), "{answer} is outside {uri}:\n{text}");
        return 1;
    } else if let Some(changes) = answer["changes"].as_object() {
        return changes.iter().map(|(uri, edits)| count_positions(editor, edits, &json!(uri))).sum();
    }
    let inside =
        answer.as_array().into_iter().flatten().chain(answer.as_object().into_iter().flat_map(|all| all.values()));
    inside.map(|part| count_positions(editor, part, answer.get("uri").unwrap_or(uri))).sum()
}

#[test]
fn no_request_panics_or_points_outside_its_file() {
    let editor =
        Editor::on(Folder::with("").and("rows.yaml", ROWS).and("worker.yaml", WORKER), json!({})).opening("t.yaml");
    let (editor, answered) = (RefCell::new(editor), RefCell::new([0; REQUESTS.len()]));
    let cuts = prop::collection::vec((any::<Index>(), prop_oneof![0..4_usize, 0..400_usize], select(&SLIPS[..])), 0..3);
    let cases = (select(&TEMPLATES[..]), cuts, any::<[Index; 3]>());
    let config = Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(21),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&cases, |(template, cuts, places)| {
        let (editor, mut text) = (&mut *editor.borrow_mut(), template.to_owned());
        for (start, length, slip) in cuts {
            let start = text.floor_char_boundary(start.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), slip);
        }
        editor.typing(&editor.text(), &text);
        editor.findings();
        let uri = json!(editor.uri("t.yaml"));
        for place in places {
            let cursor = position(&text, text.floor_char_boundary(place.index(text.len() + 1)));
            let params = json!({
                "textDocument": {"uri": uri}, "position": cursor, "range": {"start": cursor, "end": cursor},
                "newName": "other", "context": {"includeDeclaration": true},
            });
            for (kind, method) in REQUESTS.into_iter().enumerate() {
                match editor.request(method, params.clone()) {
                    Ok(answer) => {
                        answered.borrow_mut()[kind] +=
                            count_positions(editor, &answer, &uri) + usize::from(answer["text"].is_string());
                    }
                    Err(error) => prop_assert_eq!(
                        error.code,
                        ErrorCode::RequestFailed as i32,
                        "{} at {}:\n{}",
                        method,
                        cursor,
                        text
                    ),
                }
            }
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(!answered.borrow().contains(&0), "a kind of request was never answered: {answered:?}");
}
