//! `--shared`: one file of locals for several templates.

use super::*;

const TAGS: &str = "      Tags:
        - {Key: company, Value: example-limited}
        - {Key: department, Value: logistics}
        - {Key: stack, Value: !Ref 'AWS::StackName'}
";

const SHARED_TAGS: &str = "CommonTags:
  - Key: company
    Value: example-limited
  - Key: department
    Value: logistics
  - Key: stack
    Value: {Ref: 'AWS::StackName'}
";

/// A queue with `TAGS`.
fn queue(name: &str) -> String {
    format!("Resources:\n  {name}:\n    Type: AWS::SQS::Queue\n    Properties:\n      QueueName: {name}\n{TAGS}")
}

/// What `queue` becomes.
fn sharing_queue(name: &str, location: &str) -> String {
    let include = format!("  Fn::Transform:\n    Name: AWS::Include\n    Parameters:\n      Location: {location}\n");
    format!(
        "Transform: ListExtensions\nLocals:\n{include}{}",
        queue(name).replace(TAGS, "      Tags: !Ref CommonTags\n")
    )
}

fn two_queues() -> Folder {
    Folder::committed(&[("a.yaml", &queue("Orders")), ("b.yaml", &queue("Mail"))])
}

/// Checks that the committed templates deploy as before, and that a second run changes nothing.
#[track_caller]
fn share(folder: &Folder, shared: &str, templates: &str) -> Run {
    let call = format!("fold --write --shared {shared} {templates}");
    let outcome = folder.run(&call).succeeds();
    folder.run(&format!("diff --base HEAD {templates} --fail-on difference")).succeeds();
    folder.run(&format!("check --deny-warnings {templates}")).succeeds();
    folder.run(&call).succeeds().says(&["nothing was added"]).hides("folded `");
    outcome
}

#[test]
fn a_value_in_two_templates_is_written_once_with_no_short_tags() {
    let folder = Folder::committed(&[("a.yaml", &queue("Orders")), ("stacks/b.yaml", &queue("Mail"))]);
    share(&folder, "shared.yaml", "a.yaml stacks/b.yaml").says(&["added 1 local to", "Shared locals: CommonTags"]);
    assert_eq!(folder.read("a.yaml"), sharing_queue("Orders", "shared.yaml"));
    assert_eq!(folder.read("stacks/b.yaml"), sharing_queue("Mail", "../shared.yaml"));
    assert_eq!(folder.read("shared.yaml").split_once('\n').unwrap().1, SHARED_TAGS);
}

#[test]
fn a_run_of_items_is_shared_and_the_rest_of_the_list_stays() {
    let with_own = |name: &str| queue(name) + &format!("        - {{Key: name, Value: {name}}}\n");
    let folder = Folder::committed(&[("a.yaml", &with_own("Orders")), ("b.yaml", &with_own("Mail"))]);
    share(&folder, "shared.yaml", "a.yaml b.yaml");
    assert!(folder.read("b.yaml").ends_with("Tags:\n        - !Ref CommonTags\n        - {Key: name, Value: Mail}\n"));
}

#[test]
fn whole_properties_are_merged_in_since_the_packagers_take_no_ref_there() {
    let folder = Folder::committed(&[("a.yaml", &queue("Orders")), ("b.yaml", &queue("Orders"))]);
    share(&folder, "shared.yaml", "a.yaml b.yaml");
    assert!(folder.read("a.yaml").ends_with("Properties: {'Fn::Merge': [!Ref OrderProperties]}\n"));
}

#[test]
fn a_value_inside_a_shared_one_is_shared_too() {
    let files = [("a.yaml", queue("Orders")), ("b.yaml", queue("Orders")), ("c.yaml", queue("Mail"))];
    let folder = Folder::committed(&files.each_ref().map(|(name, text)| (*name, &**text)));
    share(&folder, "shared.yaml", "a.yaml b.yaml c.yaml");
    let all = ["a.yaml", "b.yaml", "c.yaml", "shared.yaml"].map(|name| folder.read(name)).concat();
    assert_eq!(all.matches("logistics").count(), 1, "{all}");
}

#[test]
fn what_only_one_template_repeats_stays_in_it() {
    let twice = queue("Orders") + &queue("News").replace("Resources:\n", "").replace("SQS::Queue", "SQS::Other");
    let folder = Folder::committed(&[("a.yaml", &twice), ("b.yaml", "Resources: {Topic: {Type: 'AWS::SNS::Topic'}}")]);
    share(&folder, "shared.yaml", "a.yaml b.yaml").says(&["Locals: CommonTags", "`b.yaml` has nothing"]);
    assert!(!folder.path("shared.yaml").exists());
}

#[test]
fn a_file_that_exists_is_used_and_added_to() {
    let old = format!(
        "# Ours.\r\n{}",
        SHARED_TAGS.replace("logistics", "logistics # finance reads this").replace('\n', "\r\n")
    );
    let old = old.replace("CommonTags", "Billing");
    let folder = two_queues().and("shared.yaml", &old);
    share(&folder, "shared.yaml", "a.yaml").says(&["nothing was added"]);
    assert_eq!(folder.read("a.yaml"), sharing_queue("Orders", "shared.yaml").replace("CommonTags", "Billing"));

    ["Sales", "Stock"]
        .iter()
        .for_each(|name| folder.write(name, queue(name).replace("logistics", "shop").replace("example", "other")));
    folder.commit();
    share(&folder, "shared.yaml", "a.yaml Sales Stock").says(&["added 1 local", "not given"]);
    let new = SHARED_TAGS.replace("logistics", "shop").replace("example", "other").replace('\n', "\r\n");
    assert_eq!(folder.read("shared.yaml"), old + &new);
}

#[test]
fn an_empty_file_gets_its_first_locals() {
    for (old, heading) in [("", "# Locals"), ("{}\n", "# Locals"), ("# Ours.", "# Ours.\n")] {
        let folder = two_queues().and("shared.yaml", old);
        share(&folder, "shared.yaml", "a.yaml b.yaml");
        let new = folder.read("shared.yaml");
        assert!(new.starts_with(heading) && new.ends_with(SHARED_TAGS), "{new}");
    }
}

#[test]
fn json_templates_can_share_a_json_file() {
    let json = |name| Folder::with(queue(name)).run("expand t.yaml --format json").succeeds().stdout;
    let folder = Folder::committed(&[("a.json", &json("Orders")), ("b.yaml", &queue("Mail"))]);
    share(&folder, "shared.json", "a.json b.yaml");
    let [shared, template] =
        ["shared.json", "a.json"].map(|name| folder.read(name).parse::<serde_json::Value>().unwrap());
    assert_eq!(shared["CommonTags"][2]["Value"]["Ref"], "AWS::StackName");
    assert_eq!(template["Locals"]["Fn::Transform"]["Parameters"]["Location"], "shared.json");
}

#[test]
fn a_local_of_templates_that_were_folded_before_moves_to_the_file() {
    let folded = |name: &str, before: &str| {
        let local = TAGS.replace("      Tags", "  Labels");
        format!(
            "Transform: ListExtensions\nLocals:\n{before}{local}{}",
            queue(name).replace(TAGS, "      Tags: !Ref Labels\n")
        )
    };
    let folder = Folder::committed(&[("a.yaml", &folded("Orders", "")), ("b.yaml", &folded("Mail", "  Size: 1\n"))]);
    share(&folder, "shared.yaml", "a.yaml b.yaml");
    let expected = |name| sharing_queue(name, "shared.yaml").replace("CommonTags", "Labels");
    assert_eq!(folder.read("a.yaml"), expected("Orders"));
    assert_eq!(folder.read("b.yaml"), expected("Mail").replace("Resources:", "  Size: 1\nResources:"));

    // One that has a comment stays, as another name for the shared one.
    let folder = Folder::committed(&[("a.yaml", &folded("Orders", "  # For billing.\n")), ("b.yaml", &queue("Mail"))]);
    share(&folder, "shared.yaml", "a.yaml b.yaml");
    assert!(
        folder.read("a.yaml").contains("  # For billing.\n  Labels: !Ref SharedLabels\n"),
        "{}",
        folder.read("a.yaml")
    );
}

#[test]
fn a_name_that_any_template_has_is_not_taken() {
    let other = "Resources: {CommonTags: {Type: 'AWS::SNS::Topic'}}";
    let folder =
        Folder::committed(&[("a.yaml", &queue("OrderQueue")), ("b.yaml", &queue("MailQueue")), ("c.yaml", other)]);
    share(&folder, "shared.yaml", "a.yaml b.yaml c.yaml").says(&["Shared locals: QueueTags"]);
}

#[test]
fn a_template_reads_the_file_through_a_local_if_it_must_or_does_already() {
    let include = |file| format!("Fn::Transform: {{Name: 'AWS::Include', Parameters: {{Location: {file}}}}}");
    let with_locals = |name, locals: String| format!("Transform: ListExtensions\nLocals:\n  {locals}\n{}", queue(name));
    let folder = Folder::committed(&[
        ("a.yaml", &with_locals("Orders", format!("Ours:\n    {}", include("./shared.yaml")))),
        ("b.yaml", &with_locals("Mail", include("other.yaml"))),
        ("c.yaml", &queue("Size")),
        ("shared.yaml", "Size: 1\n"),
        ("other.yaml", "Count: 2\n"),
    ]);
    share(&folder, "shared.yaml", "a.yaml b.yaml c.yaml");
    for (name, holder) in [("a.yaml", "Ours"), ("b.yaml", "Shared"), ("c.yaml", "Shared")] {
        let text = folder.read(name);
        assert!(text.ends_with(&format!("Tags: !GetAtt {holder}.CommonTags\n")), "{text}");
    }
}

#[test]
fn a_use_that_would_fix_a_parameter_is_left_and_the_others_are_made() {
    let head =
        "Parameters:\n  Stage: {Type: String, Default: dev}\nConditions:\n  IsProd: !Equals [!Ref Stage, prod]\n";
    let value = "!If [IsProd, [sg-1, sg-2, sg-3, sg-4, sg-5, sg-6, sg-7, sg-8, sg-9], [sg-0]]";
    let user = |name: &str| {
        format!(
            "{head}Resources:\n  {name}:\n    Type: Custom::{name}\n    Properties:\n      SecurityGroupIds: {value}\n"
        )
    };
    // Where `Globals` gives the same list, the macro would decide the condition of a local.
    let function = format!(
        "Transform: AWS::Serverless-2016-10-31\n{head}Globals:\n  Function: {{VpcConfig: {{SecurityGroupIds: [sg-a]}}}}\n\
         Resources:\n  Worker:\n    Type: AWS::Serverless::Function\n    Properties:\n      VpcConfig:\n        \
         SecurityGroupIds: {value}\n"
    );
    let folder = Folder::committed(&[("a.yaml", &user("One")), ("b.yaml", &user("Two")), ("c.yaml", &function)]);
    share(&folder, "shared.yaml", "a.yaml b.yaml c.yaml").says(&["folded `a.yaml`", "folded `b.yaml`"]);
    assert!(folder.read("c.yaml").contains("SecurityGroupIds: !If [IsProd, "));
    folder.run("expand c.yaml").succeeds().hides("fixed");
}

#[test]
fn a_pattern_may_match_a_template_twice_and_the_files_that_are_included() {
    let folder = two_queues();
    let call = "fold --write --shared shared.yaml a.yaml ./a.yaml b.yaml";
    folder.run(call).succeeds();
    assert_eq!(folder.read("a.yaml"), sharing_queue("Orders", "shared.yaml"));
    folder.run(&format!("{call} shared.yaml")).succeeds().says(&["nothing was added"]);
    folder.run("fold --write a.yaml b.yaml shared.yaml").succeeds().says(&["`shared.yaml` is included"]);
}

#[test]
fn after_any_fault_no_file_is_changed() {
    let whole = "Transform: ListExtensions\nResources:\n  Topic:\n    Type: AWS::SNS::Topic\n    Properties:\n      \
                 Fn::Transform: {Name: 'AWS::Include', Parameters: {Location: topic.yaml}}\n";
    let folder =
        two_queues().and("broken.yaml", "Resources: [").and("list.yaml", "[1]").and("locked.yaml", queue("Sales"));
    let folder = folder.and("whole.yaml", whole).and("topic.yaml", "DisplayName: News\n");
    let mut permissions = std::fs::metadata(folder.path("locked.yaml")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("locked.yaml"), permissions).unwrap();
    for (arguments, cause) in [
        ("shared.yaml broken.yaml", "no file was changed"),
        ("shared.yaml locked.yaml", "read-only"),
        ("missing/shared.yaml", "its folder does not exist"),
        ("../shared.yaml", "outside the template's Git work tree"),
        ("whole.yaml", "this is not one"),
        ("list.yaml", "this is not one"),
        ("topic.yaml whole.yaml", "would change if `topic.yaml` had more keys"),
    ] {
        folder.run(&format!("fold --write --shared {arguments} a.yaml b.yaml")).fails(1).says(&[cause]);
        assert_eq!([folder.read("a.yaml"), folder.read("topic.yaml")], [queue("Orders"), "DisplayName: News\n".into()]);
        assert!(!folder.path("shared.yaml").exists());
    }
    for flags in ["--shared s.yaml", "--write --shared -", "--write --no-locals --shared s.yaml"] {
        folder.run(&format!("fold {flags} a.yaml")).fails(2);
    }
}
