//! Flags, files and notes.

use std::fs;

use super::*;

#[test]
fn the_example_in_the_docs_is_what_fold_prints() {
    let [plain, folded] =
        ["queues", "queues.folded"].map(|name| fs::read_to_string(format!("docs/fold/{name}.yaml")).unwrap());
    assert_eq!(fold(&plain).stdout, folded);
}

#[test]
fn the_note_has_the_lines_and_each_family() {
    let outcome =
        fold(&queues("")).says(&["from 29 to 17 lines", "Resources.Queues: a family of 4", "`ListExtensions`"]);
    assert_eq!(outcome.stdout, FOLDED_QUEUES);
}

#[test]
fn with_nothing_worth_folding_the_bytes_come_back() {
    let template = b"\xEF\xBB\xBF# two\r\nResources:  {A1: {Type: 'AWS::SNS::Topic'},   A2: {Type: AWS::SNS::Topic}}";
    let run = Folder::with(template).run("fold t.yaml").succeeds().says(&["nothing worth folding"]).hides("macro");
    assert_eq!(run.stdout.as_bytes(), template);
}

#[test]
fn write_replaces_each_file_and_goes_on_after_a_fault() {
    let plain = queues("");
    let folder = Folder::new(&[("a", &plain), ("broken", "Resources: ["), ("b", &plain)]);
    let messages = folder.run("fold --write a broken b").fails(1).stderr;
    let read = |name| folder.read(name);
    assert_eq!(["a", "broken", "b"].map(read), [FOLDED_QUEUES, "Resources: [", FOLDED_QUEUES]);
    assert_eq!(["folded `a`", "folded `b`", "needs the macro"].map(|part| messages.matches(part).count()), [1; 3]);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[test]
fn several_files_need_write_and_write_needs_files() {
    let folder = Folder::new(&[("a", &queues(""))]);
    assert_eq!(["fold a a", "fold --write -", "fold"].map(|call| folder.run(call).code), [2; 3]);
}

#[test]
fn the_macro_goes_first_in_transform_under_the_name_given() {
    let sam = "AWS::Serverless-2016-10-31";
    for (written, expected) in [
        (format!("Transform: {sam}\n"), format!("Transform:\n  - Lists\n  - {sam}\n")),
        (format!("Transform: [{sam}]\n"), format!("Transform: [Lists, {sam}]\n")),
        (format!("Transform:\n- {sam}\n"), format!("Transform:\n- Lists\n- {sam}\n")),
        ("Transform: Lists\n".into(), "Transform: Lists\nResources".into()),
        ("Description: d\n\n".into(), "Description: d\n\nTransform: Lists\n\nResources".into()),
    ] {
        fold_with(&(written + &queues("")), "--macro-name Lists").has(&[&expected, "Queues:"]);
    }
}

#[test]
fn input_past_the_budget_is_refused() {
    let fields = String::from_iter((0..4000).map(|field| format!("\"K{field}\":1,")));
    let resource = format!(r#""Big<0>":{{"Type":"Custom::Big","Properties":{{{fields}"Last":<0>}}}},"#);
    let rows = Vec::from_iter((0..20).map(|row| row.to_string()));
    let resources = repeated(&resource, &Vec::from_iter(rows.iter().map(String::as_str)));
    let template = format!(r#"{{"Resources":{{{}}}}}"#, resources.trim_end_matches(','));
    Folder::with(template).run("fold t.yaml").fails(1).says(&["E9901"]);
}

#[test]
fn the_note_repeats_the_warning_about_size() {
    let topic = format!(
        "  T<0>: {{Type: AWS::SNS::Topic, Properties: {{DisplayName: {}, FifoTopic: false}}}}\n",
        "x".repeat(300)
    );
    let rows = Vec::from_iter((0..200).map(|row| row.to_string()));
    let template = format!("Resources:\n{}", repeated(&topic, &Vec::from_iter(rows.iter().map(String::as_str))));
    fold(&template).has(&["Map:"]).says(&["51,200"]);
}
