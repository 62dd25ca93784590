use std::io::Write;

use lsp_server::ErrorCode;
use serde_json::{Value, json};

use super::{Editor, TABLE};

#[test]
fn a_request_that_fails_does_not_end_the_server() {
    let mut editor = Editor::with(TABLE);
    let document = json!({"uri": editor.uri("t.yaml")});
    for (method, params, code) in [
        ("textDocument/unheardOf", json!({}), ErrorCode::MethodNotFound),
        ("textDocument/hover", json!([1]), ErrorCode::InvalidParams),
        ("textDocument/hover", json!({"textDocument": document}), ErrorCode::InvalidParams),
    ] {
        assert_eq!(editor.request(method, params).unwrap_err().code, code as i32);
    }
    editor.notify("textDocument/didChange", json!({"textDocument": 1}));
    editor.input.write_all(b"Content-Length: 9\r\n\r\n{not json").unwrap();
    for (uri, line) in [(editor.uri("t.yaml"), u32::MAX), (editor.uri("closed.yaml"), 0), ("untitled:1".into(), 0)] {
        let params = json!({"textDocument": {"uri": uri}, "position": {"line": line, "character": u32::MAX}});
        assert_eq!(editor.request("textDocument/hover", params).unwrap(), Value::Null);
    }
    assert!(editor.hover("row.Sec|onds").contains("900"));
}

#[test]
fn a_template_past_the_budget_is_refused_and_each_request_still_answers() {
    let range = "{Fn::Range: 1000}";
    let body = format!("{{Fn::Map: [!Ref a, [{{a: {range}}}, {{b: {range}}}, {{c: {range}}}]]}}");
    let mut editor = Editor::with(&TABLE.replace("!GetAtt row.Seconds", &body));
    assert!(editor.findings().iter().any(|found| found.ends_with("E9201") || found.ends_with("E9202")));
    assert!(editor.hover("!Ref |a").contains("# and over"));
    editor.refuses("{|a:", "d", "mend its errors first");
}

#[test]
fn the_exit_code_says_whether_the_server_was_shut_down_first() {
    for (is_shut_down, code) in [(true, 0), (false, 1)] {
        let mut editor = Editor::with(TABLE);
        if is_shut_down {
            editor.request("shutdown", Value::Null).unwrap();
        }
        editor.notify("exit", Value::Null);
        assert_eq!(editor.server.wait().unwrap().code(), Some(code));
    }
}
