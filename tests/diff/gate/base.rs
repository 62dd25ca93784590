//! `--base` and `--old-parameters`

use serde_json::json;

use super::{TOPICS, buckets};
use crate::{Folder, nested_actions};

#[test]
fn each_template_has_a_report_whether_it_is_edited_new_or_deleted() {
    let (two, one) = (buckets("a, b"), buckets("a"));
    let project = Folder::committed(&[("edited.yaml", &two), ("gone/old.yaml", &one), ("same.yaml", &one)]);
    project.write("edited.yaml", &one);
    project.write("new.yaml", TOPICS);
    std::fs::remove_dir_all(project.path("gone")).unwrap();
    let words = "--base HEAD edited.yaml gone/old.yaml new.yaml same.yaml";
    let whole = project.json(words);
    assert_eq!(whole.as_object().unwrap().len(), 3);
    assert_eq!((&whole["unchanged"], &whole["destructive"]), (&json!(false), &json!(true)));
    let reports = whole["templates"].as_array().unwrap().iter();
    let reports =
        reports.map(|report| format!("{}: {} {}", report["file"], nested_actions(report), report["cannotTell"]));
    let expected = [
        r#""edited.yaml": BucketB removed []"#,
        r#""gone/old.yaml": BucketA removed []"#,
        r#""new.yaml": TopicZ added []"#,
        r#""same.yaml":  []"#,
    ];
    assert_eq!(Vec::from_iter(reports), expected);

    let text = project.diff(words);
    text.assert(
        0,
        &["== gone/old.yaml (deleted)", "== new.yaml (new)", "Unchanged: same.yaml\nResources: 1 added, 2 removed.\n"],
    );
    assert!(!text.stdout.contains("No changes"), "{}", text.stdout);
    assert_eq!(project.json("--base HEAD same.yaml")["templates"][0]["equivalent"], true);
}

#[test]
fn the_old_side_is_that_of_the_commit_named_from_any_folder() {
    let project = Folder::committed(&[("my stacks/é.yaml", &buckets("a, b")), ("other/notes", "")]);
    project.git("tag v1");
    project.write("my stacks/é.yaml", buckets("a"));
    project.commit();
    let absolute = project.path("my stacks/é.yaml");
    for (folder, path) in
        [("my stacks", "é.yaml"), ("other", "../my stacks/é.yaml"), ("..", absolute.to_str().unwrap())]
    {
        project.diff_in(folder, &["--base", "v1", path, "--fail-on=destroy"]).assert(3, &["BucketB"]);
        project.diff_in(folder, &["--base", "HEAD", path, "--fail-on=destroy"]).assert(0, &["No changes"]);
    }
}

#[test]
fn an_included_file_comes_from_the_commit() {
    let template = "Transform: ListExtensions
Locals: {Shared: {Fn::Transform: {Name: AWS::Include, Parameters: {Location: ../shared.yaml}}}}
Resources: {Topic: {Map: {n: !GetAtt Shared.Names}, Type: AWS::SNS::Topic}}";
    let project = Folder::committed(&[("app/t.yaml", template), ("shared.yaml", "Names: [a, b]")]);
    project.write("shared.yaml", "Names: [a]");
    assert_eq!(project.actions("--base HEAD app/t.yaml"), "TopicB removed");

    project.git("rm -q --cached shared.yaml");
    project.git("commit -q -m untracked");
    project.diff("--base HEAD app/t.yaml").assert(1, &["HEAD:app/t.yaml", "there is no such file"]);
}

#[test]
fn a_parameter_file_comes_from_the_commit_if_it_is_in_the_repository() {
    let project = Folder::committed(&[("t.yaml", TOPICS), ("prod.json", r#"{"Names": "a,b"}"#)]);
    project.write("prod.json", r#"{"Names": "a"}"#);
    assert_eq!(project.actions("--base HEAD t.yaml --parameters prod.json"), "TopicB removed");
    assert_eq!(project.actions("--base HEAD t.yaml --parameters file://prod.json -p Names=c"), "");

    let elsewhere = Folder::new(&[("prod.json", r#"{"Names": "a"}"#)]);
    assert_eq!(
        project.actions(&format!("--base HEAD t.yaml --parameters {}", elsewhere.path("prod.json").display())),
        ""
    );

    project.write("new.json", r#"{"Names": "a"}"#);
    project.diff("--base HEAD t.yaml --parameters new.json").assert(0, &["TopicZ", "only the new side"]);
    std::fs::remove_file(project.path("prod.json")).unwrap();
    project.diff("--base HEAD t.yaml --parameters prod.json").assert(0, &["TopicB", "only the old side"]);
    project.diff("--base HEAD t.yaml --parameters typo.json").assert(1, &["typo.json"]);
}

#[test]
fn the_old_side_s_own_values_win_and_a_flag_wins_over_a_file() {
    let project = Folder::new(&[("t.yaml", TOPICS), ("old.json", r#"{"Names": "a,b", "Other": "x"}"#)]);
    let words = "t.yaml t.yaml -p Names=a --old-parameters old.json";
    assert_eq!(project.actions(words), "TopicB removed");
    assert_eq!(project.actions(&format!("{words} --old-parameter Names=a,c")), "TopicC removed");
    project.diff(words).assert(0, &["`Other` is not a declared parameter"]);
}

#[test]
fn a_value_needs_only_one_template_that_declares_it() {
    let project = Folder::committed(&[("t.yaml", TOPICS), ("b.yaml", &buckets("a"))]);
    project.diff("--base HEAD t.yaml b.yaml -p Names=a -p Stage=prod").assert(0, &["No changes"]);
    project.diff("--base HEAD t.yaml b.yaml -p Name=a").assert(1, &["did you mean `Names`"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_as_it_was_in_the_commit() {
    let project = Folder::committed(&[("v1/t.yaml", &buckets("a, b")), ("v2/t.yaml", &buckets("a"))]);
    std::os::unix::fs::symlink("v1", project.path("live")).unwrap();
    project.commit();
    std::fs::remove_file(project.path("live")).unwrap();
    std::os::unix::fs::symlink("v2", project.path("live")).unwrap();
    assert_eq!(project.actions("--base HEAD live/t.yaml"), "BucketB removed");
}

#[test]
fn how_a_file_was_saved_is_no_change() {
    let project = Folder::new(&[]);
    let windows = format!("\u{feff}{}", TOPICS.replace('\n', "\r\n"));
    project.write("t.yaml", Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)));
    project.git("init -q");
    project.commit();
    project.write("t.yaml", TOPICS);
    project.diff("--base HEAD t.yaml --fail-on difference").assert(0, &["No changes"]);
}

#[test]
fn what_cannot_be_read_is_never_taken_for_a_new_template() {
    let project = Folder::committed(&[("t.yaml", TOPICS), ("broken.yaml", "Resources: ["), ("folder/x", "")]);
    project.write("broken.yaml", TOPICS);
    project.diff("--base HEAD typo.yaml").assert(1, &["typo.yaml", "cannot read"]);
    project.diff("--base HEAD broken.yaml").assert(1, &["HEAD:broken.yaml"]);
    project.diff("--base HEAD folder").assert(1, &["not a file"]);
    for revision in ["mian", "HEAD~5", "HEAD..HEAD", "^HEAD", "HEAD:t.yaml", "--output=x"] {
        project.diff(&format!("--base={revision} t.yaml")).assert(1, &["E9830", "no commit"]);
    }
    Folder::new(&[("t.yaml", TOPICS)]).diff("--base HEAD t.yaml").assert(1, &["needs a Git repository"]);

    let other = Folder::committed(&[("t.yaml", TOPICS)]);
    project.diff(&format!("--base HEAD t.yaml {}", other.path("t.yaml").display())).assert(1, &["different Git"]);
}

#[test]
fn content_that_a_clone_lacks_is_an_error() {
    let project = Folder::committed(&[("t.yaml", "")]);
    // Git's name for a file with no bytes.
    std::fs::remove_file(project.path(".git/objects/e6/9de29bb2d1d6434b8b29ae775ad8c2e48c5391")).unwrap();
    project.write("t.yaml", TOPICS);
    project.diff("--base HEAD t.yaml").assert(1, &["lacks its content"]);
}

#[test]
fn a_wrong_number_of_templates_is_a_wrong_call() {
    let project = Folder::committed(&[("t.yaml", TOPICS)]);
    for words in ["t.yaml", "t.yaml t.yaml t.yaml", "--base HEAD", "--base HEAD -", "t.yaml t.yaml --fail-on all"] {
        project.diff(words).assert(2, &[]);
    }
}

#[test]
fn untouched_templates_take_a_line_or_two() {
    let project = Folder::committed(&[("a.yaml", &buckets("a")), ("b.yaml", &buckets("b"))]);
    let expected = "Unchanged: a.yaml, b.yaml
No changes.
Each is equivalent to its old version for every value of the parameters, in every region and account.
";
    assert_eq!(project.diff("--base HEAD a.yaml b.yaml").stdout, expected);
}

#[test]
fn what_ssm_holds_now_does_not_hide_what_the_stack_read() {
    let template = "Parameters: {Name: {Type: 'AWS::SSM::Parameter::Value<String>', Default: /name}}
Resources: {Topic: {Type: AWS::SNS::Topic, Properties: {TopicName: !Ref Name}}}";
    let was = r#"[{"ParameterKey": "Name", "ParameterValue": "/name", "ResolvedValue": "first"}]"#;
    let project = Folder::new(&[("t.yaml", template), ("was.json", was)]);
    let unchanged = |now| {
        project.json(&format!("t.yaml t.yaml --old-parameters was.json --resolved Name={now}"))["unchanged"].clone()
    };
    assert_eq!(["first", "second"].map(unchanged), [true, false]);
}

#[test]
fn the_edit_that_mends_a_parameter_file_is_compared() {
    let template = "Parameters: {Names: {Type: CommaDelimitedList, Default: a}}
Resources: {Bucket: {Map: {name: !Ref Names}, Type: AWS::S3::Bucket}}";
    let project = Folder::committed(&[("t.yaml", template), ("prod.yaml", "names: b")]);
    let words = "--base HEAD t.yaml --parameters prod.yaml --fail-on stateful";
    project.diff(words).assert(1, &["another case"]);
    // The stack has had the `Default` all along.
    project.write("prod.yaml", "Names: b");
    project.diff(words).assert(3, &["BucketA", "BucketB"]);
}
