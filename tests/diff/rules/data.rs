//! What `--fail-on stateful` takes for a loss of data, and what it does not.

use super::{assert_edits, verdicts};
use crate::{edit, replaced, report, run};

const PASSES: bool = true;
const FAILS: bool = false;

#[track_caller]
fn passes(old: &str, new: &str) -> bool {
    let run = run(old, new, &["--fail-on", "stateful"]);
    assert!([0, 3].contains(&run.code), "{}", run.stderr);
    run.code == 0
}

/// Each row is the text to replace, its replacement, and the gate's answer.
#[track_caller]
fn assert_gate(template: &str, rows: &[(&str, &str, bool)]) {
    for (from, to, expected) in rows {
        assert_eq!(passes(template, &replaced(template, from, to)), *expected, "{from} -> {to}");
    }
}

#[test]
fn a_removal_fails_unless_the_type_is_known_to_hold_nothing() {
    let rows = [
        ("AWS::DSQL::Cluster", true),
        ("AWS::RedshiftServerless::Namespace", true),
        ("AWS::S3Tables::Table", true),
        ("AWS::MSK::Cluster", true),
        ("AWS::Route53::HostedZone", true),
        ("AWS::ECR::Repository", true),
        ("AWS::Serverless::SimpleTable", true),
        ("AWS::CloudFormation::StackSet", true),
        ("AWS::ServiceCatalog::CloudFormationProvisionedProduct", true),
        ("AWS::CloudFormation::CustomResource", true),
        ("Custom::Seed", true),
        ("Acme::Data::Lake::MODULE", true),
        ("AWS::NextYear::Database", true),
        ("AWS::IAM::Role", false),
        ("AWS::SNS::Topic", false),
        ("AWS::Route53::RecordSet", false),
        ("AWS::Serverless::Function", false),
        ("AWS::Serverless::Connector", false),
    ];
    for (name, is_stateful) in rows {
        let report = report(&format!("Resources: {{Thing: {{Type: '{name}'}}}}"), "Resources: {}", &[]);
        assert_eq!(report["resources"][0].get("stateful").is_some(), is_stateful, "{name}");
    }
}

#[test]
fn an_unknown_type_may_be_edited_but_not_lost() {
    let template = "
Parameters: {Stage: {Type: String}}
Conditions: {Live: !Equals [!Ref Stage, live]}
Resources: {Db: {Type: 'Acme::Hosted::Db', Properties: {Size: 1}}}";
    assert_gate(
        template,
        &[
            ("Size: 1", "Size: 2", PASSES),
            ("{Db:", "{Store:", FAILS),
            ("Hosted::Db", "Hosted::Store", FAILS),
            ("Properties:", "Condition: Live, Properties:", FAILS),
        ],
    );
    assert_eq!(edit(template, "{Db:", "{Store:")["resources"][0]["typeUnknown"], true);
    run(template, "Resources: {}", &[]).assert(0, &["counts as stateful, since this type may hold data"]);
}

#[test]
fn a_replica_is_lost_if_some_values_drop_it() {
    let template = "
Parameters: {Stage: {Type: String}}
Conditions: {Live: !Equals [!Ref Stage, live]}
Resources:
  Db:
    Type: AWS::DynamoDB::GlobalTable
    Properties:
      Replicas: [{Region: a}, {Region: b}, !If [Live, {Region: c}, !Ref AWS::NoValue]]";
    let third = "!If [Live, {Region: c}, !Ref AWS::NoValue]";
    let all = format!("[{{Region: a}}, {{Region: b}}, {third}]");
    assert_gate(
        template,
        &[
            ("{Region: b}, ", "", FAILS),
            ("Region: b", "Region: d", FAILS),
            ("Region: c", "Region: d", FAILS),
            ("{Region: b}", "!If [Live, {Region: b}, !Ref AWS::NoValue]", FAILS),
            (&all, "!If [Live, [{Region: a}, {Region: b}, {Region: c}], [{Region: a}]]", FAILS),
            ("{Region: a}, {Region: b}", "{Region: b}, {Region: a}", PASSES),
            ("Region: b", "Region: b, TableClass: STANDARD", PASSES),
            ("{Region: b}", "{Region: d}, {Region: b}", PASSES),
            (third, "{Region: c}", PASSES),
            (&all, "!If [Live, [{Region: c}, {Region: a}, {Region: b}], [{Region: a}, {Region: b}]]", PASSES),
        ],
    );
    let report = edit(template, "{Region: b}, ", "");
    assert_eq!(verdicts(&report), "Db changed");
    assert_eq!(report["destructive"], true);
    assert!(report["resources"][0]["losesData"].as_str().unwrap().contains("replica"));
}

#[test]
fn a_secret_is_lost_when_it_is_generated_again() {
    let template = "
Resources:
  Password:
    Type: AWS::SecretsManager::Secret
    Properties: {Description: first, GenerateSecretString: {PasswordLength: 16}}
  Setting: {Type: AWS::SecretsManager::Secret, Properties: {SecretString: one}}";
    assert_gate(
        template,
        &[
            ("16", "32", FAILS),
            ("GenerateSecretString: {PasswordLength: 16}", "SecretString: x", FAILS),
            ("SecretString: one", "GenerateSecretString: {}", FAILS),
            ("first", "second", PASSES),
            ("one", "two", PASSES),
        ],
    );
}

#[test]
fn a_routine_edit_of_a_database_is_made_in_place() {
    let template = "
Resources:
  Settings: {Type: AWS::RDS::DBParameterGroup, Properties: {Family: postgres16}}
  Db:
    Type: AWS::RDS::DBInstance
    Properties: {StorageType: gp2, BackupRetentionPeriod: 7, DBParameterGroupName: !Ref Settings, Engine: postgres,
                 MultiAZ: false, AvailabilityZone: zone-a}";
    assert_edits(
        template,
        &[
            ("gp2", "gp3", "Db changed"),
            ("Period: 7", "Period: 14", "Db changed"),
            ("postgres16", "postgres17", "Db changed, Settings replaced"),
            ("MultiAZ: false, AvailabilityZone: zone-a", "MultiAZ: true", "Db changed"),
            ("gp2", "gp2, PerformanceInsightsKMSKeyId: key", "Db changed"),
            (", AvailabilityZone: zone-a", "", "Db may-be-replaced"),
            ("false, AvailabilityZone: zone-a", "true, AvailabilityZone: zone-b", "Db may-be-replaced"),
            ("Engine: postgres", "Engine: mysql", "Db may-be-replaced"),
        ],
    );
    let with_key = template.replace("gp2", "gp2, PerformanceInsightsKMSKeyId: one");
    assert_edits(&with_key, &[("Id: one", "Id: two", "Db may-be-replaced")]);
}

#[test]
fn a_cache_is_resharded_in_place_only_if_its_policy_says_so() {
    let template = "Resources: {Cache: {Type: AWS::ElastiCache::ReplicationGroup, Properties: {NumNodeGroups: 2}}}";
    assert_gate(template, &[("2}", "3}", FAILS), ("2}", "3}, UpdatePolicy: {UseOnlineResharding: true}", PASSES)]);
}

#[test]
fn an_instance_loses_its_disk_to_a_new_image_and_not_to_a_restart() {
    let template = "
Resources: {Box: {Type: AWS::EC2::Instance, Properties: {ImageId: ami-1, InstanceType: small, UserData: one}}}";
    assert_gate(template, &[("ami-1", "ami-2", FAILS), ("small", "large", PASSES), ("one", "two", PASSES)]);
}

#[test]
fn a_value_that_the_template_keeps_in_ssm_reaches_those_that_read_it() {
    let template = "
Parameters:
  Stage: {Type: String}
  Login: {Type: 'AWS::SSM::Parameter::Value<String>', Default: /login}
Resources:
  Name: {Type: AWS::SSM::Parameter, Properties: {Name: !Sub '/${Stage}/name', Value: first, Description: about}}
  User: {Type: AWS::SSM::Parameter, Properties: {Name: /login, Value: admin}}
  ByName: {Type: AWS::DynamoDB::Table, Properties: {TableName: !Sub 'x-{{resolve:ssm:/${Stage}/name}}'}}
  ByRef: {Type: AWS::S3::Bucket, Properties: {BucketName: !Sub '{{resolve:ssm:${Name}}}'}}
  ByVersion: {Type: AWS::S3::Bucket, Properties: {BucketName: !Sub '{{resolve:ssm:${Name}:1}}'}}
  ByParameter: {Type: AWS::RDS::DBInstance, Properties: {MasterUsername: !Ref Login}}
  InPlace: {Type: AWS::SNS::Topic, Properties: {DisplayName: '{{resolve:ssm:/login}}'}}
  Follower: {Type: AWS::Logs::LogGroup, Properties: {LogGroupName: !Ref ByName}}";
    assert_edits(
        template,
        &[
            (
                "first",
                "second",
                "ByName may-be-replaced, ByRef may-be-replaced, Follower may-be-replaced, Name changed",
            ),
            ("admin", "root", "ByParameter may-be-replaced, User changed"),
            ("about", "other", "Name changed"),
        ],
    );
    run(template, &replaced(template, "admin", "root"), &["--fail-on", "stateful"])
        .assert(3, &["MasterUsername: reads the value of User, which changes [may replace it]"]);
}

#[test]
fn only_the_field_of_a_secret_that_changes_reaches_those_that_read_it() {
    let template = r#"
Resources:
  Login:
    Type: AWS::SecretsManager::Secret
    Properties: {Name: login, SecretString: '{"user": "admin", "password": "first"}'}
  Db:
    Type: AWS::RDS::DBInstance
    Properties:
      MasterUsername: !Sub '{{resolve:secretsmanager:${Login}:SecretString:user}}'
      MasterUserPassword: '{{resolve:secretsmanager:login:SecretString:password}}'
  Whole: {Type: AWS::SNS::Topic, Properties: {TopicName: '{{resolve:secretsmanager:arn:aws:secretsmanager:r:1:secret:login}}'}}"#;
    assert_edits(
        template,
        &[
            ("admin", "root", "Db may-be-replaced, Login changed, Whole may-be-replaced"),
            ("first", "second", "Login changed, Whole may-be-replaced"),
        ],
    );
}

#[test]
fn a_new_row_of_a_mapping_replaces_nothing_unless_a_default_stood_for_it() {
    let template = "
Mappings: {Images: {region-a: {Id: ami-1}}}
Resources: {Box: {Type: AWS::EC2::Instance, Properties: {ImageId: !FindInMap [Images, !Ref AWS::Region, Id]}}}";
    let (row, rows) = ("{Id: ami-1}", "{Id: ami-1}, region-b: {Id: ami-2}");
    assert_gate(template, &[(row, rows, PASSES), ("ami-1", "ami-2", FAILS)]);
    assert_eq!(edit(template, row, rows)["equivalent"], false);
    let with_default = replaced(template, "Id]", "Id, {DefaultValue: ami-0}]");
    assert_gate(&format!("Transform: AWS::LanguageExtensions{with_default}"), &[(row, rows, FAILS)]);
}

#[test]
fn a_table_is_not_at_risk_from_a_new_index_or_column() {
    let template = "
Resources:
  Global:
    Type: AWS::DynamoDB::GlobalTable
    Properties: {GlobalSecondaryIndexes: [{IndexName: a, KeySchema: [{AttributeName: x}]}]}
  Wide: {Type: AWS::Cassandra::Table, Properties: {RegularColumns: [{ColumnName: a, ColumnType: int}]}}";
    assert_gate(
        template,
        &[
            ("[{IndexName: a", "[{IndexName: b, KeySchema: [{AttributeName: y}]}, {IndexName: a", PASSES),
            ("AttributeName: x", "AttributeName: y", FAILS),
            ("[{ColumnName: a", "[{ColumnName: b, ColumnType: text}, {ColumnName: a", PASSES),
            ("ColumnName: a", "ColumnName: b", FAILS),
            ("int", "text", FAILS),
        ],
    );
}
