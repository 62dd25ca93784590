//! Reading templates as people have them.

use std::fs::{self, File};

use serde_json::json;

use crate::{Folder, PLAIN, Run};

const ACCENTED: &str = "Description: Zürich 😀\nResources:\n  Topic:\n    Type: AWS::SNS::Topic\n";

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_gives_the_same_template() {
    let marked = format!("\u{feff}{}", ACCENTED.replace('\n', "\r\n"));
    let expected = json!({"Description": "Zürich 😀", "Resources": {"Topic": {"Type": "AWS::SNS::Topic"}}});
    for bytes in [ACCENTED.into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into()] {
        assert_eq!(Folder::with(bytes).run("expand t.yaml --format json").json(), expected);
    }
}

#[test]
fn the_format_follows_the_content_and_not_the_name() {
    let folder =
        Folder::with("\u{feff}{\n\t\"Resources\": {\"Topic\": {\"Type\": \"AWS::SNS::Topic\"}}}").and("t.json", PLAIN);
    assert_eq!(folder.run("expand t.yaml").json()["Resources"]["Topic"]["Type"], "AWS::SNS::Topic");
    assert_eq!(folder.run("expand t.yaml --format yaml").succeeds().stdout, PLAIN);
    assert_eq!(folder.run("expand t.json").succeeds().stdout, PLAIN);
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::with(PLAIN).and("bad", "Resources: [");
    let piped = |name| Run::of(folder.command("expand -").stdin(File::open(folder.path(name)).unwrap()));
    assert_eq!(piped("t.yaml").succeeds().stdout, PLAIN);
    piped("bad").fails(1).says(&["<stdin>:1:"]);
    folder.run("expand - --parameters -").fails(2).says(&["only once"]);
    folder.run("check - -").fails(2).says(&["only once"]);
}

#[test]
fn bytes_that_are_not_text_are_refused_at_their_line() {
    Folder::with(b"Resources: {}\nDescription: Z\xfcrich\n")
        .run("expand t.yaml")
        .fails(1)
        .says(&["not text", "t.yaml:2:15"]);
    let without_mark = utf16(PLAIN, u16::to_le_bytes);
    Folder::with(without_mark).run("expand t.yaml").fails(1).says(&["not text", "byte-order mark"]).hides("\0");
}

#[test]
fn what_is_no_template_is_named_as_such() {
    let folder = Folder::with("").and("list", "- a\n").and("other", "name: build\n");
    fs::create_dir(folder.path("stacks")).unwrap();
    folder.run("expand t.yaml").fails(1).says(&["t.yaml", "empty"]);
    folder.run("expand stacks").fails(1).says(&["stacks", "folder"]);
    folder.run("expand absent.yaml").fails(1).says(&["absent.yaml", "cannot read"]);
    folder.run("expand list").fails(1).says(&["template"]);
    folder.run("expand other -p A=1").fails(1).says(&["Resources"]);
    folder.run("event other").fails(1).says(&["Resources"]);
}

#[test]
fn the_size_limit_is_exact() {
    // White space is quick to read, even in a debug build.
    let mut text = String::from(r#"{"Resources": {"Topic": {"Type": "AWS::SNS::Topic"}}}"#);
    text += &" ".repeat((8 << 20) - text.len());
    Folder::with(&text).run("expand t.yaml").succeeds();
    Folder::with(text + " ").run("expand t.yaml").fails(1).says(&["8 MiB"]);
}

#[cfg(unix)]
#[test]
fn endless_input_is_not_read_to_its_end() {
    let folder = Folder::with(PLAIN);
    folder.run("expand /dev/zero").fails(1).says(&["8 MiB"]);
    Run::of(folder.command("expand -").stdin(File::open("/dev/zero").unwrap())).fails(1).says(&["8 MiB"]);
}

#[test]
fn expand_reads_an_include_unless_nothing_is_ours() {
    let include = "{Fn::Transform: {Name: AWS::Include, Parameters: {Location: part.yaml}}}";
    let (plain, family) = ("Q: {Type: AWS::SQS::Queue}", "Q: {Map: {x: [a]}, Type: AWS::SQS::Queue}");
    let names = |template: String, part| {
        let output = Folder::with(template).and("part.yaml", part).run("expand t.yaml --format json").json();
        Vec::from_iter(output["Resources"].as_object().unwrap().keys().cloned())
    };
    assert_eq!(names(format!("Resources: {include}"), plain), ["Fn::Transform"]);
    assert_eq!(names(format!("Resources: {include}"), family), ["QA"]);
    assert_eq!(names(format!("Resources: {include}\nOutputs: {{O: {{Value: {{Fn::Calc: 1 + 1}}}}}}"), plain), ["Q"]);
}
