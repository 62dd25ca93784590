//! Edits that a service refuses. In a verdict, `!` says that the update will fail.

use super::assert_edits;
use crate::{replaced, run};

const TABLE: &str = "
Parameters: {Stage: {Type: String}}
Conditions: {Live: !Equals [!Ref Stage, live]}
Resources:
  Db:
    Type: AWS::DynamoDB::Table
    Properties:
      BillingMode: PROVISIONED
      GlobalSecondaryIndexes:
        - {IndexName: a, KeySchema: [{AttributeName: x}], Projection: {ProjectionType: ALL}, WarmThroughput: 1}
        - {IndexName: b}
";

#[test]
fn an_update_adds_or_removes_one_global_index_and_edits_no_key() {
    let b = "- {IndexName: b}";
    let with =
        |more: &[&str]| format!("{b}{}", String::from_iter(more.iter().map(|item| format!("\n        - {item}"))));
    assert_edits(
        TABLE,
        &[
            (b, &with(&["{IndexName: c}"]), "Db changed"),
            (b, "", "Db changed"),
            (b, &with(&["{IndexName: c}", "{IndexName: d}"]), "Db changed!"),
            (b, &with(&["{IndexName: c}", "!If [Live, {IndexName: d}, !Ref AWS::NoValue]"]), "Db changed"),
            ("IndexName: b", "IndexName: c", "Db changed!"),
            (&TABLE[TABLE.find("      Global").unwrap()..], "", "Db changed!"),
            ("AttributeName: x", "AttributeName: y", "Db changed!"),
            ("ALL", "KEYS_ONLY", "Db changed!"),
            ("WarmThroughput: 1", "WarmThroughput: 2", "Db changed"),
            // A new table may have any indexes.
            ("{IndexName: b}", "{IndexName: c}\n      TableName: other", "Db replaced"),
        ],
    );
    run(TABLE, &replaced(TABLE, "IndexName: b", "IndexName: c"), &["--fail-on", "destroy"])
        .assert(3, &["only one item of GlobalSecondaryIndexes; make one update for each"]);
}

#[test]
fn a_table_takes_no_new_local_index() {
    let mode = "BillingMode: PROVISIONED";
    assert_edits(
        TABLE,
        &[
            (mode, "LocalSecondaryIndexes: [{IndexName: l}]", "Db changed!"),
            (mode, "LocalSecondaryIndexes: []", "Db changed"),
        ],
    );
}

#[test]
fn a_subnet_cannot_take_a_block_that_an_old_one_still_has() {
    let template = "
Resources:
  Vpc: {Type: AWS::EC2::VPC, Properties: {CidrBlock: 10.0.0.0/16}}
  A: {Type: AWS::EC2::Subnet, Properties: {VpcId: !Ref Vpc, CidrBlock: 10.0.0.0/24, AvailabilityZone: zone-a}}
  B: {Type: AWS::EC2::Subnet, Properties: {VpcId: !Ref Vpc, CidrBlock: 10.0.1.0/24}}
  C: {Type: AWS::EC2::Subnet, Properties: {VpcId: other, CidrBlock: 10.0.9.0/24}}
  D: {Type: AWS::EC2::Subnet, Properties: {VpcId: other, CidrBlock: !Select [0, !Cidr [!ImportValue x, 4, 8]]}}";
    assert_edits(
        template,
        &[
            ("zone-a", "zone-b", "A replaced!"),
            ("10.0.0.0/24", "10.0.0.0/25", "A replaced!"),
            ("10.0.0.0/24", "10.0.1.128/25", "A replaced!"),
            ("10.0.0.0/24", "10.0.9.0/24", "A replaced"),
            ("  B:", "  E:", "B renamed!"),
            ("  D:", "  E:", "D renamed!"),
            ("10.0.0.0/16", "10.0.0.0/17", "A replaced, B replaced, Vpc replaced"),
        ],
    );
}

#[test]
fn some_properties_can_neither_change_nor_replace() {
    let template = "
Resources:
  Disk: {Type: AWS::EC2::Volume, Properties: {AvailabilityZone: zone-a, Size: 20}}
  Logs: {Type: AWS::Logs::LogGroup, Properties: {RetentionInDays: 7}}
  Cache: {Type: AWS::ElastiCache::CacheCluster, Properties: {EngineVersion: 6.2.6}}
  Users:
    Type: AWS::Cognito::UserPool
    Properties: {UsernameAttributes: [email], Schema: [{Name: team, Mutable: true}, {Name: seat}]}";
    assert_edits(
        template,
        &[
            ("zone-a", "zone-b", "Disk changed!"),
            ("Size: 20", "Size: 20, Encrypted: true", "Disk changed!"),
            ("Size: 20", "Size: 20, Encrypted: false", "Disk changed"),
            ("Size: 20", "Size: 9", "Disk changed!"),
            ("Size: 20", "Size: 100", "Disk changed"),
            ("Days: 7", "Days: 7, LogGroupClass: INFREQUENT_ACCESS", "Logs changed!"),
            ("Days: 7", "Days: 7, LogGroupClass: STANDARD", "Logs changed"),
            ("6.2.6", "5.0.6", "Cache changed!"),
            ("6.2.6", "'6.2'", "Cache changed"),
            ("6.2.6", "'7.1'", "Cache changed"),
            ("[email]", "[email, phone_number]", "Users changed!"),
            ("Mutable: true", "Mutable: false", "Users changed!"),
            ("{Name: seat}", "{Name: seat, Required: true}", "Users changed!"),
            (", {Name: seat}", "", "Users changed!"),
            ("[{Name: team", "[{Name: desk}, {Name: team", "Users changed"),
        ],
    );
}
