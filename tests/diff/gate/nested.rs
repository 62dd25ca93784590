//! Nested stacks

use super::{TOPICS, buckets};
use crate::Folder;

fn parent(properties: &str) -> String {
    format!("Resources:\n  Storage:\n    Type: AWS::CloudFormation::Stack\n    Properties: {{{properties}}}\n")
}

fn with_child(child: &str) -> Folder {
    Folder::committed(&[("t.yaml", &parent("TemplateURL: ./stacks/child.yaml")), ("stacks/child.yaml", child)])
}

#[test]
fn a_child_s_changes_are_shown_under_it_and_count() {
    let project = with_child(&buckets("logs, ledger"));
    project.write("stacks/child.yaml", buckets("logs"));
    let expected = "== t.yaml
Resources
  ~ Storage (AWS::CloudFormation::Stack): changed
      Resources
        - BucketLedger (AWS::S3::Bucket): removed
            stateful: its DeletionPolicy is Delete

Resources: 1 changed, 1 removed.
";
    assert_eq!(project.diff("--base HEAD t.yaml").stdout, expected);
    assert_eq!(project.actions("--base HEAD t.yaml"), "Storage changed (BucketLedger removed)");
    assert_eq!(project.json("--base HEAD t.yaml")["destructive"], true);
    for (allowed, code) in [("BucketLedger", 3), ("Storage", 3), ("Storage/BucketLedger", 0)] {
        for level in ["stateful", "difference"] {
            project.diff(&format!("--base HEAD t.yaml --fail-on {level} --allow {allowed}")).assert(code, &[]);
        }
    }
}

#[test]
fn a_child_s_own_children_are_found_from_its_folder() {
    let application = "Transform: AWS::Serverless-2016-10-31
Resources: {Inner: {Type: AWS::Serverless::Application, Properties: {Location: ../leaf.yaml}}}";
    let project = with_child(application);
    project.write("leaf.yaml", buckets("a, b"));
    project.commit();
    project.write("leaf.yaml", buckets("a"));
    assert_eq!(project.actions("--base HEAD t.yaml"), "Storage changed (Inner changed (BucketB removed))");
    project.diff("--base HEAD t.yaml --fail-on change --allow Storage/Inner/BucketB").assert(0, &[]);
}

#[test]
fn a_child_gets_the_parameters_that_its_parent_gives_and_no_others() {
    let template = parent("TemplateURL: child.yaml, Parameters: {Names: !Ref Given}")
        + "Parameters: {Given: {Type: String}, Names: {Type: String}}";
    let project = Folder::new(&[("t.yaml", &template), ("child.yaml", TOPICS)]);
    let words = "t.yaml t.yaml --old-parameter Given=a,b -p Given=a -p Names=c";
    assert_eq!(project.actions(words), "Storage changed (TopicB removed)");
    assert_eq!(project.json(words)["cannotTell"], serde_json::json!([]));
}

#[test]
fn a_child_that_comes_or_goes_takes_its_resources_with_it() {
    let project = with_child(&buckets("a"));
    project.write("with.yaml", parent("TemplateURL: stacks/child.yaml"));
    project.write("t.yaml", "Resources: {}");
    assert_eq!(project.actions("t.yaml with.yaml"), "Storage added (BucketA added)");
    std::fs::remove_dir_all(project.path("stacks")).unwrap();
    assert_eq!(project.actions("--base HEAD t.yaml"), "Storage removed (BucketA removed)");
    project.diff("--base HEAD t.yaml --fail-on stateful --allow Storage").assert(0, &["Storage/BucketA"]);
}

#[test]
fn a_child_that_differs_only_for_other_values_spoils_the_proof() {
    let project = with_child(&buckets("a"));
    project.write(
        "t.yaml",
        parent("TemplateURL: stacks/child.yaml, Parameters: {Stage: !Ref S}")
            + "Parameters: {S: {Type: String, Default: dev}}",
    );
    project.commit();
    project.write("stacks/child.yaml", buckets("a").replace("${Stage}", "dev"));
    project.diff("--base HEAD t.yaml --fail-on difference").assert(3, &["No changes", "Storage/BucketA"]);
}

#[test]
fn a_child_that_cannot_be_read_is_judged_by_its_parent_s_entry() {
    for location in ["missing.yaml", "broken.yaml", "'https://example.com/child.yaml'", "."] {
        let properties = format!("TemplateURL: {location}, TimeoutInMinutes: 5, Parameters: {{Size: 1}}");
        let project = Folder::committed(&[("t.yaml", &parent(&properties)), ("broken.yaml", "token: [hunter2")]);
        let same = project.diff("--base HEAD t.yaml --fail-on change");
        same.assert(0, &["No changes"]);
        assert_eq!(same.stderr.contains("is not followed"), !location.contains("://"), "{}", same.stderr);
        assert!(!same.stderr.contains("hunter2"));

        project.write("t.yaml", parent(&properties.replace(": 5", ": 9")));
        project.diff("--base HEAD t.yaml --fail-on destroy").assert(0, &["TimeoutInMinutes"]);
        project.write("t.yaml", parent(&properties.replace(": 1", ": 2")));
        project.diff("--base HEAD t.yaml --fail-on stateful").assert(3, &["Cannot tell"]);
        project.diff("--base HEAD t.yaml --fail-on stateful --allow Storage").assert(0, &["Cannot tell"]);
    }
}

#[test]
fn a_child_that_an_edit_breaks_does_not_pass_as_unchanged() {
    for broken in ["Resources: [".into(), buckets("a, a")] {
        let project = with_child(&buckets("a"));
        project.write("stacks/child.yaml", broken);
        project.diff("--base HEAD t.yaml").assert(0, &["Cannot tell"]);
    }
}

#[test]
fn a_cycle_is_an_error_and_a_shared_child_is_none() {
    let project = with_child(&parent("TemplateURL: ../t.yaml"));
    for words in ["t.yaml t.yaml", "--base HEAD ./t.yaml"] {
        project.diff(words).assert(1, &["E9831", "t.yaml -> stacks/child.yaml -> t.yaml"]);
    }
    let twice = parent("TemplateURL: c.yaml")
        + "  Other: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: c.yaml}}";
    Folder::new(&[("t.yaml", &twice), ("c.yaml", TOPICS)]).diff("t.yaml t.yaml").assert(0, &["No changes"]);
}

#[test]
fn nesting_that_multiplies_is_refused() {
    let project = Folder::new(&[("12.yaml", "Resources: {}")]);
    for level in 0..12 {
        let child =
            |id| format!("{id}: {{Type: AWS::CloudFormation::Stack, Properties: {{TemplateURL: {}.yaml}}}}", level + 1);
        project
            .write(&format!("{level}.yaml"), format!("Resources: {{{}}}", ["A", "B", "C", "D"].map(child).join(", ")));
    }
    let run = project.diff("0.yaml 0.yaml");
    run.assert(1, &["limit"]);
}

#[test]
fn an_edit_behind_a_stack_that_cannot_be_followed_does_not_pass() {
    let stack = |properties: &str| format!("{{Type: AWS::CloudFormation::Stack, Properties: {{{properties}}}}}");
    let leaf = stack("TemplateURL: leaf.yaml");
    let family = format!(
        "Parameters: {{N: {{Type: CommaDelimitedList}}}}\nResources: {{Q: {{Map: {{x: !Ref N}}, Type: AWS::SQS::Queue}}, Leaf: {leaf}}}"
    );
    let either = stack("TemplateURL: !If [IsB, leaf.yaml, other.yaml]");
    for (resources, with_no_value, with_value) in [
        (
            format!("S: {}", stack("TemplateURL: family.yaml, Parameters: {N: !Ref P}")),
            "BucketB: removed",
            ["stateful", "removed"],
        ),
        (
            format!("Fn::ForEach::S: [x, !Split [',', !Ref P], {{'S${{x}}': {leaf}}}]"),
            "Cannot tell",
            ["stateful", "removed"],
        ),
        (format!("S: {either}"), "Cannot tell", ["difference", "No changes"]),
    ] {
        let template = format!(
            "Transform: AWS::LanguageExtensions\nParameters: {{P: {{Type: String}}}}
Conditions: {{IsB: !Equals [!Ref P, b]}}\nResources:\n  {resources}"
        );
        let both = buckets("a, b");
        let project = Folder::committed(&[
            ("t.yaml", &template),
            ("family.yaml", &family),
            ("leaf.yaml", &both),
            ("other.yaml", &both),
        ]);
        project.diff("--base HEAD t.yaml --fail-on difference").assert(0, &["No changes"]);
        project.write("leaf.yaml", buckets("a"));
        project.diff("--base HEAD t.yaml --fail-on stateful").assert(3, &[with_no_value]);
        project.diff(&format!("--base HEAD t.yaml -p P=a --fail-on {}", with_value[0])).assert(3, &with_value[1..]);
    }
}

#[test]
fn a_removed_child_is_as_stateful_as_what_it_holds() {
    for (child, code) in [("Resources: {Topic: {Type: AWS::SNS::Topic}}".into(), 0), (buckets("a"), 3)] {
        let project = with_child(&child);
        project.write("t.yaml", "Resources: {}");
        project.diff("--base HEAD t.yaml --fail-on stateful").assert(code, &["removed"]);
    }
}

#[test]
fn an_allowed_name_that_accepts_nothing_gets_the_one_that_would() {
    let bucket = |id| format!("Resources: {{{id}: {{Type: AWS::S3::Bucket}}}}");
    let project = with_child(&bucket("Old"));
    project.write("stacks/child.yaml", bucket("New"));
    for name in ["Storage", "Storage/New"] {
        let run = project.diff(&format!("--base HEAD t.yaml --fail-on stateful --allow {name}"));
        assert!(run.stderr.contains("did you mean `Storage/Old`?"), "{}", run.stderr);
    }
}

#[test]
fn a_secret_of_one_template_is_not_shown_by_another() {
    let plain =
        "Parameters: {N: {Type: String}}\nResources: {T: {Type: AWS::SNS::Topic, Properties: {DisplayName: !Ref N}}}";
    let secret = plain.replace("String", "String, NoEcho: true");
    let project = Folder::committed(&[("p.yaml", &secret), ("q.yaml", plain), ("v.json", r#"{"N": "hunter2"}"#)]);
    project.write("v.json", r#"{"N": "hunter3"}"#);
    let run = project.diff("--base HEAD p.yaml q.yaml --parameters v.json");
    assert!(run.stdout.contains("q.yaml") && !run.stdout.contains("hunter"), "{}", run.stdout);
}
