//! Refusals, documented rules, tags, free-form JSON and secrets.

use serde_json::json;

use super::{assert_edits, differences, verdicts};
use crate::{edit, replaced, report, run};

#[test]
fn a_new_type_fails_unless_cloudformation_never_sees_it() {
    let template = "Resources: {Thing: {Type: 'AWS::Lambda::Function'}}";
    assert_edits(
        template,
        &[
            ("Lambda::Function", "SQS::Queue", "Thing replaced!"),
            ("Lambda::Function", "Serverless::Api", "Thing replaced!"),
            ("Lambda::Function", "Serverless::Function", "Thing may-be-replaced"),
            ("Lambda::Function", "Serverless::LayerVersion", "Thing replaced"),
        ],
    );
    assert_edits("Resources: {Thing: {Type: 'Custom::A'}}", &[("::A", "::B", "Thing replaced!")]);
}

const NAMED: &str = "
Resources:
  Vpc: {Type: AWS::EC2::VPC, Properties: {CidrBlock: 10.0.0.0/16}}
  Group: {Type: AWS::EC2::SecurityGroup, Properties: {GroupName: web, GroupDescription: first, VpcId: !Ref Vpc}}
  Jobs: {Type: AWS::SQS::Queue, Properties: {QueueName: jobs, FifoQueue: false, DelaySeconds: 1}}
  Mail: {Type: AWS::SQS::Queue, Properties: {QueueName: mail}}
  Role: {Type: AWS::IAM::Role, Properties: {Path: /a/}}
";

#[test]
fn a_replacement_fails_while_the_old_resource_has_its_name() {
    assert_edits(
        NAMED,
        &[
            ("FifoQueue: false", "FifoQueue: true", "Jobs replaced!"),
            ("jobs, FifoQueue: false", "jobs.fifo, FifoQueue: true", "Jobs replaced"),
            ("DelaySeconds: 1", "DelaySeconds: 2", "Jobs changed"),
            ("/a/", "/b/", "Role replaced"),
            ("first", "second", "Group replaced!"),
            // The name is unique only within the VPC, which is new.
            ("10.0.0.0", "10.1.0.0", "Group replaced, Vpc replaced"),
        ],
    );
    let shifted = NAMED.replace("QueueName: mail", "QueueName: news").replace("QueueName: jobs", "QueueName: mail");
    assert_eq!(verdicts(&report(NAMED, &shifted, &[])), "Jobs replaced!, Mail replaced");
    let text = run(NAMED, &shifted, &[]).succeeds().stdout;
    assert!(
        text.lines().any(|line| ["fail", "Mail", "QueueName", "mail"].iter().all(|word| line.contains(word))),
        "{text}"
    );
}

#[test]
fn a_rename_fails_if_it_keeps_a_custom_name() {
    assert_edits(
        NAMED,
        &[
            ("Mail:", "Post:", "Mail renamed!"),
            ("Role: ", "Other: ", "Role renamed"),
            (
                "Mail: {Type: AWS::SQS::Queue, Properties: {",
                "Post: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: 9, ",
                "Mail removed, Post added!",
            ),
        ],
    );
}

#[test]
fn a_name_is_free_if_the_old_resource_goes_first_or_may_never_have_existed() {
    let stream = "Resources: {P: {Type: 'AWS::Rekognition::StreamProcessor', Properties: {Name: p, RoleArn: one}}}";
    assert_edits(stream, &[("one", "two", "P replaced"), ("{P:", "{Q:", "P renamed!")]);
    let either = "
Parameters: {Stage: {Type: String}}
Conditions: {Prod: !Equals [!Ref Stage, prod], Dev: !Equals [!Ref Stage, dev]}
Resources:
  A: {Type: AWS::SQS::Queue, Condition: Prod, Properties: {QueueName: q}}";
    let added = "Resources:\n  B: {Type: AWS::SQS::Queue, Condition: Dev, Properties: {QueueName: q}}";
    assert_edits(either, &[("Resources:", added, "B added")]);
}

#[test]
fn the_six_that_the_guide_of_2023_marked() {
    let template = "
Resources:
  Key: {Type: AWS::KMS::Key, Properties: {KeySpec: RSA_2048, KeyUsage: SIGN_VERIFY, Description: d}}
  Flow:
    Type: AWS::MWAA::Environment
    Properties: {AirflowVersion: 2.9.2, NetworkConfiguration: {SubnetIds: [subnet-a], SecurityGroupIds: [sg-a]}}
  Traffic: {Type: AWS::Connect::TrafficDistributionGroup, Properties: {InstanceArn: one}}";
    assert_edits(
        template,
        &[
            ("RSA_2048", "RSA_4096", "Key changed!"),
            ("KeyUsage: SIGN_VERIFY, ", "", "Key changed!"),
            ("Description: d", "Description: d, MultiRegion: true", "Key changed!"),
            ("Description: d", "Description: d, MultiRegion: false", "Key changed"),
            ("2.9.2", "2.10.1", "Flow changed"),
            ("sg-a", "sg-b", "Flow changed"),
            ("subnet-a", "subnet-b", "Flow replaced"),
            ("InstanceArn: one", "InstanceArn: two", "Traffic may-be-replaced"),
        ],
    );
}

#[test]
fn only_a_new_type_for_an_existing_attribute_replaces_a_table() {
    let template = "
Parameters: {Open: {Type: String}}
Resources:
  Table:
    Type: AWS::DynamoDB::Table
    Properties:
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}, {AttributeName: at, AttributeType: N}]";
    let (id, at) = ("{AttributeName: id, AttributeType: S}", "{AttributeName: at, AttributeType: N}");
    assert_edits(
        template,
        &[
            ("Type: S}", "Type: B}", "Table replaced"),
            ("AttributeType: N", "AttributeType: !Ref Open", "Table may-be-replaced"),
            (id, &format!("{{AttributeName: new, AttributeType: B}}, {id}"), "Table changed"),
            (at, "{AttributeName: other, AttributeType: S}", "Table changed"),
            (&format!("{id}, {at}"), &format!("{at}, {id}"), "Table changed"),
            (&format!("{id}, {at}"), "{AttributeName: at, AttributeType: S}", "Table replaced"),
        ],
    );
}

#[test]
fn some_attributes_change_with_an_update_in_place() {
    let template = "
Resources:
  Table: {Type: AWS::DynamoDB::Table, Properties: {StreamSpecification: {StreamViewType: KEYS_ONLY}, TableClass: a}}
  Reader: {Type: AWS::Lambda::EventSourceMapping, Properties: {EventSourceArn: !GetAtt Table.StreamArn}}
  Machine: {Type: AWS::StepFunctions::StateMachine, Properties: {DefinitionString: one, Tags: [{Key: k, Value: x}]}}
  Version:
    Type: AWS::StepFunctions::StateMachineVersion
    Properties: {StateMachineArn: !Ref Machine, StateMachineRevisionId: !GetAtt Machine.StateMachineRevisionId}";
    assert_edits(
        template,
        &[
            ("KEYS_ONLY", "NEW_IMAGE", "Reader may-be-replaced, Table changed"),
            ("TableClass: a", "TableClass: b", "Table changed"),
            ("one", "two", "Machine changed, Version may-be-replaced"),
            ("Value: x", "Value: z", "Machine changed"),
        ],
    );
    let serverless = template.replace("StepFunctions::StateMachine,", "Serverless::StateMachine,");
    let serverless = serverless.replace("DefinitionString", "Definition");
    assert_edits(&serverless, &[("one", "two", "Machine changed, Version may-be-replaced")]);
}

fn tagged(tags: &[&str]) -> String {
    let tags: Vec<_> = tags
        .iter()
        .map(|tag| tag.split_once('=').unwrap())
        .map(|(key, value)| json!({"Key": key, "Value": value}))
        .collect();
    json!({"Resources": {"Topic": {"Type": "AWS::SNS::Topic", "Properties": {"Tags": tags}}}}).to_string()
}

#[test]
fn tags_are_matched_by_key() {
    let report = report(&tagged(&["a=1", "b=2", "c=3"]), &tagged(&["d=4", "c=9", "a=1"]), &[]);
    let found: Vec<_> =
        differences(&report).iter().map(|found| json!([found["path"], found["old"], found["new"]])).collect();
    let expected = [
        json!([["Properties", "Tags", 1], {"Key": "b", "Value": "2"}, null]),
        json!([["Properties", "Tags", 0], null, {"Key": "d", "Value": "4"}]),
        json!([["Properties", "Tags", 1, "Value"], "3", "9"]),
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_new_order_of_tags_is_one_difference() {
    let report = report(&tagged(&["a=1", "b=2", "c=3"]), &tagged(&["c=3", "a=1", "b=2"]), &[]);
    let [order] = differences(&report) else { panic!("{report:#}") };
    assert_eq!([&order["old"], &order["new"]], [&json!(["a", "b", "c"]), &json!(["c", "a", "b"])]);
    assert_eq!([&order["kind"], &order["effect"]], ["order", "changed"]);
}

#[test]
fn tags_that_repeat_a_key_are_compared_in_order() {
    let report = report(&tagged(&["a=1", "a=2"]), &tagged(&["a=2", "a=1"]), &[]);
    let [order] = differences(&report) else { panic!("{report:#}") };
    assert_eq!([&order["kind"], &order["new"][0]["Value"]], ["order", "2"]);
}

#[test]
fn a_number_and_its_text_differ_only_in_free_form_json() {
    let template = "
Parameters: {Open: {Type: String}, Port: {Type: Number, Default: 70}}
Conditions: {Unknown: !Equals [!Ref Open, a]}
Resources:
  Rule:
    Type: AWS::Events::Rule
    Properties:
      EventPattern: {detail: {port: [80], live: !If [Unknown, [true], []], other: [70]}}
      Targets: [{RetryPolicy: {MaximumRetryAttempts: 81}}]
  Feed: {Type: AWS::SNS::Subscription, Properties: {FilterPolicy: {size: [82]}}}
  Role: {Type: AWS::IAM::Role, Properties: {Policies: [{PolicyDocument: {Statement: [{Condition: {A: {b: 83}}}]}}]}}
  Probe: {Type: Custom::Probe, Properties: {Port: 84}}
  Worker: {Type: AWS::Serverless::Function, Properties: {Events: {E: {Type: EventBridgeRule, Properties: {Pattern: {a: [85]}}}}}}";
    assert_edits(
        template,
        &[
            ("80", "'80'", "Rule changed"),
            ("[true]", "['true']", "Rule changed"),
            // A `Ref` gives text, even that of a `Number`.
            ("[70]", "[!Ref Port]", "Rule changed"),
            ("81", "'81'", ""),
            ("82", "'82'", "Feed changed"),
            ("83", "'83'", ""),
            ("84", "'84'", ""),
            ("85", "'85'", "Worker changed"),
        ],
    );
}

#[test]
fn a_secret_is_withheld_as_a_key_and_as_a_name() {
    let template = "
Parameters: {Token: {Type: String, NoEcho: true, Default: hunter2b}}
Resources:
  Probe: {Type: Custom::Probe, Properties: {Users: {x-hunter2b: admin}, hunter2b: 1, Rest: [a]}}
  Jobs: {Type: AWS::SQS::Queue, Properties: {QueueName: hunter2b, FifoQueue: false}}";
    for (from, to) in [
        ("admin", "guest"),
        ("hunter2b: 1", "other: 1"),
        ("Users: {x-hunter2b: admin}, ", ""),
        ("[a]", "[{deep: {hunter2b: b}}]"),
        ("FifoQueue: false", "FifoQueue: true"),
    ] {
        for format in ["text", "json", "markdown"] {
            let out = run(template, &replaced(template, from, to), &["--format", format]).succeeds().stdout;
            assert!(!out.contains("hunter2b") && out.contains('*'), "{out}");
        }
    }
    assert_eq!(differences(&edit(template, "admin", "guest"))[0]["path"], json!(["Properties", "Users", "****"]));
}

#[test]
fn a_name_is_known_from_an_identifier_an_arn_or_the_service() {
    for (resource_type, property) in [
        ("ElastiCache::ReplicationGroup", "ReplicationGroupId"),
        ("Batch::ComputeEnvironment", "ComputeEnvironmentName"),
        ("EC2::LaunchTemplate", "LaunchTemplateName"),
        ("MSK::Cluster", "ClusterName"),
        ("WAFv2::WebACL", "Name"),
    ] {
        let template = format!("Resources: {{Old: {{Type: 'AWS::{resource_type}', Properties: {{{property}: x}}}}}}");
        assert_edits(&template, &[("Old", "New", "Old renamed!")]);
    }
}
