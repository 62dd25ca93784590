//! The expected values are those of AWS's template reference.

use super::Items::{Lists, Mixed, Objects, Scalars};
use super::*;

/// Follows a path such as `AWS::ECS::TaskDefinition ContainerDefinitions [] Command`.
fn shape(path: &str) -> Option<Shape> {
    let mut steps = path.split(' ');
    let root = properties(steps.next()?)?;
    steps.try_fold(root, |shape, step| if step == "[]" { shape.item() } else { shape.field(step) })
}

fn list(path: &str) -> Option<(Items, bool)> {
    let shape = shape(path)?;
    Some((shape.items()?, shape.is_only_list()))
}

#[test]
fn places_that_take_only_a_list() {
    for (path, items) in [
        ("AWS::RDS::DBSubnetGroup SubnetIds", Scalars),
        ("AWS::Lambda::Function VpcConfig SubnetIds", Scalars),
        ("AWS::ECS::TaskDefinition ContainerDefinitions", Objects),
        ("AWS::ECS::TaskDefinition ContainerDefinitions [] Command", Scalars),
        ("AWS::SQS::Queue Tags", Objects),
        ("AWS::CodeBuild::Project Triggers FilterGroups", Lists),
        ("AWS::CodeBuild::Project Triggers FilterGroups []", Objects),
        ("AWS::Serverless::Function VpcConfig SecurityGroupIds", Scalars),
        ("AWS::Serverless::Function Layers", Scalars),
    ] {
        assert_eq!(list(path), Some((items, true)), "{path}");
    }
}

#[test]
fn places_that_take_a_list_or_something_else() {
    for (path, items) in [
        ("AWS::Serverless::Function Policies", Mixed),
        ("AWS::Serverless::Function Events Upload Properties Events", Scalars),
        ("AWS::Serverless::Api Domain BasePath", Scalars),
        ("AWS::Serverless::Function Events Get Properties Auth ResourcePolicy IpRangeWhitelist", Scalars),
        ("AWS::AutoScaling::AutoScalingGroup NotificationConfigurations [] TopicARN", Scalars),
        // A map that used to be free JSON.
        ("AWS::SSM::Association Parameters commands", Scalars),
    ] {
        assert_eq!(list(path), Some((items, false)), "{path}");
    }
}

#[test]
fn what_leads_to_no_list_has_no_shape() {
    for path in [
        "Custom::Thing",
        "AWS::SQS::Queue QueueName",
        "AWS::SQS::Queue NoSuchProperty",
        "AWS::SQS::Queue Tags []",
        "AWS::SSM::Parameter Tags",
        "AWS::Serverless::Function Tags",
        "AWS::IAM::Role AssumeRolePolicyDocument",
        "AWS::Events::Rule EventPattern",
        "AWS::EC2::VPCGatewayAttachment",
    ] {
        assert!(shape(path).is_none(), "{path}");
    }
    let record = shape("AWS::Lambda::Function VpcConfig").unwrap();
    assert_eq!((record.items(), record.is_only_list()), (None, false));
}

#[test]
fn recursive_types_have_no_last_level() {
    let nested = "NotStatement Statement AndStatement Statements [] ".repeat(20);
    let path = format!("AWS::WAFv2::WebACL Rules [] Statement {nested}GeoMatchStatement CountryCodes");
    assert_eq!(list(&path), Some((Scalars, true)));
}

#[test]
fn every_type_in_the_table_is_found() {
    let types: Vec<_> = include_str!("lists.txt").lines().filter(|line| !line.starts_with(['#', ' '])).collect();
    assert!(types.contains(&"AWS::EC2::VPCGatewayAttachment"));
    assert!(types.into_iter().all(has_type));
    assert!(!["", "AWS::SQS::Queu", "AWS::SQS::QueuE", "Custom::Thing", "ü"].into_iter().any(has_type));
}

#[test]
fn list_attributes() {
    for (resource_type, attribute, expected) in [
        ("AWS::EC2::VPCEndpoint", "DnsEntries", true),
        ("AWS::Route53::HostedZone", "NameServers", true),
        ("AWS::EC2::VPC", "Ipv6CidrBlocks", true),
        ("AWS::EC2::VPC", "CidrBlock", false),
        ("AWS::ElastiCache::ReplicationGroup", "ReadEndPoint.Addresses.List", true),
        ("AWS::ElastiCache::ReplicationGroup", "ReadEndPoint.Ports.List", true),
        ("AWS::ElastiCache::ReplicationGroup", "ReadEndPoint.Addresses", false),
        ("AWS::CloudFormation::Stack", "Outputs", false),
        ("Custom::Thing", "DnsEntries", false),
    ] {
        assert_eq!(is_list_attribute(resource_type, attribute), expected, "{resource_type} {attribute}");
    }
}

#[test]
fn arn_attributes() {
    for (resource_type, attribute, expected) in [
        ("AWS::SQS::Queue", "Arn", true),
        ("AWS::SNS::Topic", "TopicArn", true),
        ("AWS::SNS::Topic", "Arn", false),
        ("AWS::SQS::Queue", "QueueName", false),
        ("Custom::Thing", "Arn", false),
    ] {
        assert_eq!(super::is_arn_attribute(resource_type, attribute), expected, "{resource_type} {attribute}");
    }
}
