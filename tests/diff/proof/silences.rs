//! What a report says although it is no change, or none that was meant.

use crate::{actions, replaced, report, report_in, run};

/// The lines of the text report that have `word`.
fn lines_with(word: &str, old: &str, new: &str, flags: &[&str]) -> String {
    let run = run(old, new, flags);
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout.lines().filter(|line| line.contains(word)).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_value_that_also_overrides_the_old_default_is_pointed_out() {
    let old = "
Parameters: {Label: {Type: String, Default: first}}
Resources: {Topic: {Type: AWS::SNS::Topic, Properties: {TopicName: !Ref Label}}}";
    let said = |flags: &[&str]| lines_with("old side", old, &replaced(old, ", Default: first", ""), flags);
    assert!(said(&["-p", "Label=second"]).contains("Label"));
    assert_eq!(said(&["-p", "Label=first"]), "");
    assert_eq!(said(&["-p", "Label=second", "--old-parameter", "Label=second"]), "");
}

const OUTSIDE: &str = "
Parameters:
  Image: {Type: 'AWS::SSM::Parameter::Value<String>', Default: /image}
  Stage: {Type: String}
Resources:
  Host: {Type: AWS::EC2::Instance, Properties: {ImageId: !Ref Image}}
  Mount: {Type: AWS::EC2::VolumeAttachment, Properties: {InstanceId: !Ref Host}}
  Note: {Type: AWS::SNS::Topic, Properties: {DisplayName: !Sub 'on ${Image} {{resolve:ssm:/label}}'}}
  Jobs: {Type: AWS::SQS::Queue, Properties: {QueueName: !Sub 'q-{{resolve:ssm:/${Stage}/queue}}'}}
  Pinned: {Type: AWS::SQS::Queue, Properties: {QueueName: '{{resolve:ssm:/pinned:3}}'}}";

#[test]
fn the_resources_that_a_new_value_outside_would_replace_are_named() {
    assert_eq!(report(OUTSIDE, OUTSIDE, &[])["equivalent"], true);
    let of_image = lines_with("Host", OUTSIDE, OUTSIDE, &[]);
    assert!(of_image.contains("Image") && of_image.contains("Mount"), "{of_image}");
    assert!(lines_with("Jobs", OUTSIDE, OUTSIDE, &[]).contains("{{resolve:ssm:/${Stage}/queue}}"));
    // One is updated in place, and the other names a version.
    assert_eq!(lines_with("Note", OUTSIDE, OUTSIDE, &[]) + &lines_with("Pinned", OUTSIDE, OUTSIDE, &[]), "");
}

#[test]
fn a_value_in_ssm_that_is_given_for_both_sides_is_compared() {
    let holding =
        |value| format!(r#"[{{"ParameterKey": "Image", "ParameterValue": "/image", "ResolvedValue": "{value}"}}]"#);
    let reading = format!("Transform: [{{Name: ListExtensions, Parameters: {{ReadSsm: true}}}}]{OUTSIDE}");
    let with = |value| {
        let files = [
            ("old.yaml", OUTSIDE),
            ("new.yaml", &reading),
            ("was.json", &holding("ami-1")),
            ("is.json", &holding(value)),
        ];
        actions(&report_in(&files, &["--old-parameters", "was.json", "--parameters", "is.json"]))
    };
    assert_eq!(with("ami-1"), "");
    assert_eq!(with("ami-2"), "Host may-be-replaced, Mount may-be-replaced, Note changed");
}

#[test]
fn a_secret_in_a_dynamic_reference_is_not_shown() {
    let template = replaced(&replaced(OUTSIDE, "/queue", "/hunter2"), "Type: String}", "Type: String, NoEcho: true}");
    let said = lines_with("Jobs", &template, &template, &["-p", "Stage=hunter2"]);
    assert!(said.contains("****") && !said.contains("hunter2"), "{said}");
}

#[test]
fn the_question_marks_of_get_template_are_explained() {
    let topic = |name| format!("Resources: {{Topic: {{Type: AWS::SNS::Topic, Properties: {{DisplayName: {name}}}}}}}");
    let new = topic("!Sub 'Zürich – ${AWS::Region}'");
    let old = topic("!Sub 'Z?rich ? ${AWS::Region}'");
    assert_eq!(actions(&report(&old, &new, &[])), "Topic changed");
    assert_ne!(lines_with("get-template", &old, &new, &[]), "");
    assert_eq!(lines_with("get-template", &replaced(&old, "rich", "rig"), &new, &[]), "");
}

#[test]
fn a_long_list_of_assumed_parameters_is_cut_short_in_text_only() {
    let names = || (0..150).map(|index| format!("P{index}"));
    let declared: Vec<_> = names().map(|name| format!("{name}: {{Type: String}}")).collect();
    let used: String = names().map(|name| format!("${{{name}}}")).collect();
    let template = format!(
        "Parameters: {{{}}}\nResources: {{Topic: {{Type: AWS::SNS::Topic, Properties: {{DisplayName: !Sub '{used}'}}}}}}",
        declared.join(", ")
    );
    let said = lines_with("assumed", &template, &template, &[]);
    assert!(said.len() < 300 && said.contains("more"), "{said}");
    assert_eq!(report(&template, &template, &[])["assumedParameters"].as_array().unwrap().len(), 150);
}

#[test]
fn a_value_in_ssm_is_followed_through_conditions() {
    let template = "
Parameters: {Mode: {Type: 'AWS::SSM::Parameter::Value<String>', Default: /mode}}
Conditions: {IsA: !Equals [!Ref Mode, a], IsB: !Not [!Condition IsA]}
Resources:
  Logs: {Type: AWS::S3::Bucket, Properties: {BucketName: !If [IsB, b, a]}}
  Note: {Type: AWS::SNS::Topic, Properties: {DisplayName: !If [IsB, b, a]}}";
    let said = lines_with("Logs", template, template, &[]);
    assert!(said.contains("Mode") && !said.contains("Note"), "{said}");
}

#[test]
fn a_question_mark_that_only_spoils_the_proof_is_explained() {
    let new = "Parameters: {Size: {Type: String, Description: Größe}}\nResources: {Topic: {Type: AWS::SNS::Topic}}";
    assert_eq!(report(&replaced(new, "öß", "??"), new, &[])["lostCharacters"], serde_json::json!(["Size"]));
}
