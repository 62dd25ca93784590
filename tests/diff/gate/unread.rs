//! What was not read is not unchanged, and every doubt has a way out.

use serde_json::json;

use crate::common::Folder;
use crate::{actions, replaced, report, run};

const STATEFUL: [&str; 2] = ["--fail-on", "stateful"];
const CHILD: &str = "Resources: {Topic: {Type: AWS::SNS::Topic}, Ledger: {Type: AWS::DynamoDB::Table}}";
const EMPTIED: &str = "Resources: {Topic: {Type: AWS::SNS::Topic}}";

fn parent(location: &str) -> String {
    format!(
        "Parameters: {{Base: {{Type: String, Default: 'https://b.s3.amazonaws.com/v1'}}}}
Resources:
  Data:
    Type: AWS::CloudFormation::Stack
    Properties:
      TemplateURL: {location}"
    )
}

#[test]
fn a_child_that_only_one_side_can_read_cannot_be_judged() {
    let template = parent("built/data.yaml");
    let ignored = Folder::committed(&[(".gitignore", "built/"), ("t.yaml", &template)]).and("built/data.yaml", EMPTIED);
    let deleted = Folder::committed(&[("t.yaml", &template), ("built/data.yaml", CHILD)]);
    deleted.git("rm -q built/data.yaml");
    for folder in [ignored, deleted] {
        folder.diff("--base HEAD t.yaml --fail-on stateful").lacks("equivalent").assert(3, &["Data: cannot tell"]);
        folder.diff("--base HEAD t.yaml --fail-on stateful --allow Data").succeeds();
    }
}

#[test]
fn a_submodule_that_is_not_checked_out_is_judged_by_its_commit() {
    let folder = Folder::committed(&[("t.yaml", &parent("vendor/data.yaml")), (".gitmodules", "")]);
    let record =
        |digit: &str| folder.git(&format!("update-index --add --cacheinfo 160000,{},vendor", digit.repeat(40)));
    std::fs::create_dir(folder.path("vendor")).unwrap();
    record("1");
    folder.git("commit -qm vendor");
    folder.diff("--base HEAD t.yaml --fail-on difference").succeeds();
    record("2");
    folder.diff("--base HEAD t.yaml --fail-on stateful").assert(3, &["Data: cannot tell", "submodule"]);
}

#[test]
fn a_child_behind_a_prefix_is_found_by_the_end_of_its_path() {
    for location in [
        "!Sub '${Base}/stacks/data.yaml'",
        "!Sub 'https://${AWS::AccountId}.s3.amazonaws.com/stacks/data.yaml'",
        "!Sub 'https://s3.amazonaws.com/${AWS::AccountId}-artifacts/stacks/data.yaml'",
        "!Sub ['${prefix}stacks/data.yaml', {prefix: !ImportValue prefix}]",
        "!Join [/, [!Ref Base, stacks, data.yaml]]",
    ] {
        let folder = Folder::committed(&[("root/t.yaml", &parent(location)), ("cfn/stacks/data.yaml", CHILD)]);
        folder.write("cfn/stacks/data.yaml", EMPTIED);
        let gate = "--base HEAD root/t.yaml --fail-on stateful";
        for flags in ["", "--defaults"] {
            folder
                .diff(&format!("{gate} {flags}"))
                .assert(3, &["Data/Ledger: removed", "Data is cfn/stacks/data.yaml"]);
        }
        // Of two files that end alike, either may be the one.
        folder.write("other/stacks/data.yaml", CHILD);
        folder.commit();
        folder.diff(gate).assert(0, &["2 files end in", "Data/TemplateURL"]);
        folder.write("other/stacks/data.yaml", EMPTIED);
        folder.diff(gate).assert(3, &["Data: cannot tell"]);
    }
}

#[test]
fn a_macro_can_be_allowed_and_what_can_be_seen_is_still_judged() {
    let [plain, traced, tuned] = ["", "Transform: Trace\n", "Transform: {Name: Trace, Parameters: {Level: 2}}\n"]
        .map(|line| format!("{line}{CHILD}"));
    let edited = replaced(&traced, "Topic}", "Topic, Properties: {DisplayName: a}}");
    let allowing = [&STATEFUL[..], &["--allow", "Trace"]].concat();
    for new in [&plain, &tuned, &edited] {
        run(&traced, new, &STATEFUL).assert(3, &["Trace: cannot tell", "add `--allow Trace`"]);
        assert_eq!(run(&traced, new, &allowing).succeeds().has(&["trusts to destroy nothing: Trace"]).stderr, "");
    }
    run(&plain, &traced, &["--fail-on", "difference", "--allow", "Trace"]).succeeds();
    run(&traced, &format!("Transform: Trace\n{EMPTIED}"), &allowing).assert(3, &["Ledger: removed"]);
}

#[test]
fn two_sides_that_send_a_macro_the_same_template_are_equivalent() {
    let old = "Transform: Trace\nResources: {QueueA: {Type: AWS::SQS::Queue}, QueueB: {Type: AWS::SQS::Queue}}";
    let folded = |order: &str| {
        format!("Transform: [{order}]\nResources: {{Queue: {{Map: {{n: [a, b]}}, Type: AWS::SQS::Queue}}}}")
    };
    assert_eq!(report(old, &folded("ListExtensions, Trace"), &[])["equivalent"], true);
    run(old, &folded("Trace, ListExtensions"), &STATEFUL).assert(3, &["Trace: cannot tell"]);
}

#[test]
fn sams_transform_matters_only_to_a_serverless_resource() {
    let sam = format!("Transform: AWS::Serverless-2016-10-31\n{CHILD}");
    assert_eq!([&report(CHILD, &sam, &[])["equivalent"], &report(&sam, CHILD, &[])["equivalent"]], [true; 2]);
    let first = report(CHILD, &replaced(&sam, "{Topic", "{Worker: {Type: AWS::Serverless::Function}, Topic"), &[]);
    assert_eq!((actions(&first).as_str(), &first["cannotTell"]), ("Worker added", &json!([])));
}

#[test]
fn the_transform_of_secrets_manager_comes_with_the_first_rotation() {
    let rotating = replaced(CHILD, "{Topic", "{Turn: {Type: AWS::SecretsManager::RotationSchedule}, Topic");
    let [first, second] =
        ["2020-07-23", "2024-09-16"].map(|date| format!("Transform: AWS::SecretsManager-{date}\n{rotating}"));
    run(CHILD, &first, &STATEFUL).succeeds();
    run(&first, &second, &STATEFUL).assert(3, &["AWS::SecretsManager-2024-09-16: cannot tell"]);
}

#[test]
fn doubt_about_a_snippet_stays_with_its_resource_and_spreads_from_there() {
    let template = |call: &str| {
        format!(
            "Resources:
  Source: {{Type: AWS::SNS::Topic, Properties: {{DisplayName: one, Fn::Transform: {call}}}}}
  Copy: {{Type: AWS::S3::Bucket, Properties: {{BucketName: !GetAtt Source.TopicName}}}}
  Other: {{Type: AWS::SNS::Topic, Properties: {{DisplayName: beside}}}}"
        )
    };
    let include = |location: &str| template(&format!("{{Name: AWS::Include, Parameters: {{Location: '{location}'}}}}"));
    let (remote, local, shout) = (include("s3://b/v1.yaml"), include("built.yaml"), template("{Name: Shout}"));
    let spread = "Copy may-be-replaced, Source may-be-replaced";
    for (old, from, to, flags, expected) in [
        (&remote, "beside", "edited", &[][..], "Other changed"),
        (&remote, "one", "two", &[], "Source changed"),
        (&remote, "v1", "v2", &[], spread),
        (&local, "one", "one", &[], spread),
        (&shout, "beside", "edited", &[], "Other changed"),
        (&shout, "one", "two", &[], spread),
        (&shout, "one", "two", &["--allow", "Shout"], "Source changed"),
    ] {
        let found = report(old, &replaced(old, from, to), flags);
        assert_eq!((actions(&found).as_str(), &found["cannotTell"]), (expected, &json!([])), "{from} in {old}");
    }
}

#[test]
fn a_snippet_that_stands_for_resources_may_hide_any() {
    let old =
        replaced(CHILD, "{Topic", "{Fn::Transform: {Name: AWS::Include, Parameters: {Location: 's3://b/v1'}}, Topic");
    run(&old, &old, &["--fail-on", "difference"]).succeeds();
    run(&old, &replaced(&old, "v1", "v2"), &STATEFUL).assert(3, &["AWS::Include: cannot tell"]);
    let local = replaced(&old, "s3://b/", "");
    run(&local, &local, &STATEFUL).assert(3, &["AWS::Include: cannot tell"]);
}

#[test]
fn a_duplicate_key_can_be_mended() {
    let old = replaced(CHILD, "{Topic", "{Ledger: {Type: AWS::SQS::Queue}, Topic");
    run(&old, CHILD, &STATEFUL).assert(0, &["W9117", "No changes."]);
    run(CHILD, &old, &STATEFUL).fails(1);
}

#[test]
fn a_file_that_another_includes_is_judged_through_it() {
    let user = "Resources: {Fn::Transform: {Name: AWS::Include, Parameters: {Location: part.yaml}}}";
    let folder = Folder::committed(&[("t.yaml", user), ("part.yaml", "Ledger: {Type: AWS::DynamoDB::Table}")]);
    folder.write("part.yaml", "Topic: {Type: AWS::SNS::Topic}");
    folder.diff("--base HEAD part.yaml t.yaml --fail-on stateful").assert(3, &["t.yaml: Ledger: removed"]);
}

const GATE: &str = "--base HEAD t.yaml --fail-on stateful";
const STAGE: &str = "Parameters: {Stage: {Type: String, Default: dev, AllowedValues: [dev, prod]}}";

#[test]
fn a_child_that_only_other_values_expand_to_is_compared() {
    let stack = "Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: data.yaml}";
    let stages = "Mappings: {Stages: {dev: {Names: []}, prod: {Names: [a]}}}";
    let names = "!FindInMap [Stages, !Ref Stage, Names]";
    for rest in [
        format!("Transform: ListExtensions\nResources: {{Data: {{Map: {{n: {names}}}, {stack}}}}}"),
        format!(
            "Transform: AWS::LanguageExtensions\nResources: {{'Fn::ForEach::Each': [n, {names}, {{'Data${{n}}': {{{stack}}}}}]}}"
        ),
        format!(
            "Transform: ListExtensions\nModules: {{Store: {{Resources: {{Inner: {{{stack}}}}}}}}}
Resources: {{Data: {{Map: {{n: {names}}}, Type: Module::Store}}}}"
        ),
    ] {
        let rest = rest.replace("\nResources: {", "\nResources: {Topic: {Type: AWS::SNS::Topic}, ");
        let template = format!("{STAGE}\n{stages}\n{rest}");
        let folder = Folder::committed(&[("t.yaml", &template), ("data.yaml", CHILD)]);
        folder.diff(GATE).succeeds();
        folder.write("data.yaml", EMPTIED);
        folder.diff(GATE).assert(3, &["Stage=prod", "/Ledger: removed"]);
        folder.diff(&format!("{GATE} --defaults")).succeeds();
    }
}

#[test]
fn a_child_that_a_parameter_chooses_is_compared_for_each_value() {
    for properties in [
        "{TemplateURL: !Sub 'stacks/${Stage}.yaml'}",
        "{TemplateURL: !Sub 'https://${AWS::AccountId}.s3.amazonaws.com/stacks/${Stage}.yaml'}",
        "{TemplateURL: !FindInMap [Files, !Ref Stage, Data]}",
        "!If [IsProd, {TemplateURL: stacks/prod.yaml}, {TemplateURL: stacks/dev.yaml}]",
    ] {
        let template = format!(
            "{STAGE}
Conditions: {{IsProd: !Equals [!Ref Stage, prod]}}
Mappings: {{Files: {{dev: {{Data: stacks/dev.yaml}}, prod: {{Data: ./stacks/prod.yaml}}}}}}
Resources: {{Data: {{Type: AWS::CloudFormation::Stack, Properties: {properties}}}}}"
        );
        let files =
            [("t.yaml", &*template), ("stacks/dev.yaml", CHILD), ("stacks/prod.yaml", CHILD), ("other.yaml", CHILD)];
        let folder = Folder::committed(&files);
        folder.write("other.yaml", EMPTIED);
        folder.diff(GATE).succeeds();
        folder.write("stacks/prod.yaml", replaced(CHILD, "Topic}", "Topic, Properties: {DisplayName: a}}"));
        folder.diff(GATE).succeeds();
        folder.write("stacks/prod.yaml", EMPTIED);
        folder.diff(GATE).assert(3, &["Stage=prod", "Data/Ledger: removed"]);
        folder.diff(&format!("{GATE} --defaults")).succeeds();
        folder.write("t.yaml", replaced(&template, ", AllowedValues: [dev, prod]", ""));
        folder.git("commit -qm free t.yaml");
        folder.diff(GATE).assert(3, &["Data"]);
    }
}

#[test]
fn a_family_that_is_not_expanded_may_read_a_stored_value_that_is_edited() {
    let old = "Transform: ListExtensions
Parameters: {Names: {Type: CommaDelimitedList}}
Resources:
  Prefix: {Type: AWS::SSM::Parameter, Properties: {Name: /prefix, Type: String, Value: one}}
  Table: {Map: {n: !Ref Names}, Type: AWS::DynamoDB::Table, Properties: {TableName: !Sub '{{resolve:ssm:/prefix}}-${n}'}}";
    run(old, &replaced(old, "one", "two"), &STATEFUL).assert(3, &["Table: cannot tell"]);
    run(old, &replaced(old, "Value: one", "Value: one, Description: a"), &STATEFUL).succeeds();
}

#[test]
fn allowed_values_that_are_new_say_nothing_of_what_the_stack_has() {
    let old = "Parameters: {Stage: {Type: String, Default: dev}}
Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources: {Topic: {Type: AWS::SNS::Topic}, Ledger: {Type: AWS::DynamoDB::Table, Condition: IsProd}}";
    let new = format!("Parameters: {{Stage: {{Type: String, Default: dev, AllowedValues: [dev, test]}}}}\n{EMPTIED}");
    run(old, &new, &STATEFUL).assert(3, &["Stage=prod", "Ledger: removed"]);
}

#[test]
fn the_stack_may_have_the_values_of_a_parameter_file_that_is_new() {
    let rest = "Conditions: {IsProd: !Equals [!Ref Stage, prod]}
Resources: {Topic: {Type: AWS::SNS::Topic}, Ledger: {Type: AWS::DynamoDB::Table, Condition: IsProd}}";
    let folder = Folder::committed(&[("t.yaml", &format!("{STAGE}\n{rest}"))]).and("prod.json", r#"{"Stage": "prod"}"#);
    let gate = format!("{GATE} --parameters prod.json");
    folder.diff(&gate).succeeds();
    folder.write("t.yaml", format!("{STAGE}\n{EMPTIED}"));
    folder.diff(&gate).assert(3, &["Ledger: cannot tell", "--old-parameters"]);
    folder.diff(&format!("{gate} --old-parameters prod.json")).assert(3, &["Ledger: removed"]);
    folder.diff(&format!("{gate} --defaults")).succeeds();
}

#[test]
fn only_a_template_is_taken_for_a_child_whose_name_is_computed() {
    for location in ["!Sub '${Base}/${Name}.yaml'", "!Sub '${Base}/${Name}Data.yaml'", "!Ref Name"] {
        let template = format!(
            "Parameters: {{Base: {{Type: String}}, Name: {{Type: String}}}}
Metadata: {{Files: [prodData.yaml, newData.yaml]}}
Resources: {{Data: {{Type: AWS::CloudFormation::Stack, Properties: {{TemplateURL: {location}}}}}}}"
        );
        let folder = Folder::committed(&[("t.yaml", &template), ("prodData.yaml", CHILD)]);
        folder.write("newData.yaml", "on: push");
        folder.git("add newData.yaml");
        folder.diff(GATE).succeeds();
        folder.write("prodData.yaml", EMPTIED);
        folder.diff(GATE).assert(3, &["Data: cannot tell"]);
    }
}

#[test]
fn doubt_about_a_new_parameter_file_shows_no_secret_and_outlasts_a_deleted_one() {
    let start = "Parameters: {Use: {Type: String, Default: 'no'}, Key: {Type: String, NoEcho: true, Default: old}}
Conditions: {IsUsed: !Equals [!Ref Use, 'yes']}
Resources: {Topic: {Type: AWS::SNS::Topic}}";
    let old = format!("{start}\nOutputs: {{Out: {{Condition: IsUsed, Value: a, Export: {{Name: e-hunter2}}}}}}");
    let folder = Folder::committed(&[("t.yaml", &old), ("gone.json", "{}")]);
    folder.git("rm -q gone.json");
    folder.write("new.json", r#"{"Use": "yes", "Key": "hunter2"}"#);
    folder.write("t.yaml", start);
    let gate = "--base HEAD t.yaml --fail-on destroy --parameters gone.json --parameters new.json";
    folder.diff(gate).lacks("hunter2").assert(3, &["Out: cannot tell"]);
}
