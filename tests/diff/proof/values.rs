//! Functions that only `diff` computes.

use crate::{actions, replaced, report};

fn subnet(block: &str) -> String {
    format!(
        "
Parameters: {{Count: {{Type: Number}}}}
Resources:
  Vpc: {{Type: AWS::EC2::VPC}}
  Subnet: {{Type: AWS::EC2::Subnet, Properties: {{CidrBlock: {block}}}}}"
    )
}

#[test]
fn an_item_of_cidr_is_known_when_its_block_is() {
    for (call, block) in [
        ("!Select [0, !Cidr [10.0.0.0/16, 2, 8]]", "10.0.0.0/24"),
        ("!Select [5, !Cidr [192.168.0.0/24, 6, 5]]", "192.168.0.160/27"),
        ("!Select [1, !Cidr [!Select [2, !Cidr [10.0.0.0/8, 4, 16]], 2, 4]]", "10.2.0.16/28"),
        ("!Select [3, !Cidr [10.0.0.0/16, !Ref Count, 8]]", "10.0.3.0/24"),
    ] {
        assert_eq!(actions(&report(&subnet(call), &subnet(block), &[])), "", "{call}");
        assert_eq!(actions(&report(&subnet(call), &subnet("10.9.0.0/24"), &[])), "Subnet replaced", "{call}");
    }
}

#[test]
fn an_item_of_cidr_does_not_depend_on_the_count() {
    for block in ["!GetAtt Vpc.CidrBlock", "'2001:db8::/56'"] {
        let old = subnet(&format!("!Select [1, !Cidr [{block}, 2, 64]]"));
        assert_eq!(report(&old, &replaced(&old, ", 2, ", ", 3, "), &[])["equivalent"], true);
        for (from, to) in [("[1,", "[0,"), (", 64]", ", 65]"), (", 2, ", ", 1, ")] {
            assert_eq!(actions(&report(&old, &replaced(&old, from, to), &[])), "Subnet may-be-replaced", "{to}");
        }
        // Some values of the parameter are too small.
        let open = report(&old, &replaced(&old, ", 2, ", ", !Ref Count, "), &[]);
        assert_eq!([&open["unchanged"], &open["equivalent"]], [true, false]);
    }
}

#[test]
fn a_cidr_that_would_fail_is_not_computed() {
    for arguments in ["10.0.0.0/24, 3, 7", "10.0.0.0/24, 1, 9", "10.0.0.0/8, 257, 7", "10.0.0.0/24, 1, 999"] {
        let call = subnet(&format!("!Select [0, !Cidr [{arguments}]]"));
        assert_eq!(actions(&report(&subnet("10.0.0.0/25"), &call, &[])), "Subnet may-be-replaced", "{arguments}");
    }
}

#[test]
fn the_zones_of_the_given_region_are_those_of_the_stack() {
    let [own, named] =
        ["''", "!Ref AWS::Region"].map(|region| subnet(&format!("!Select [0, {{Fn::GetAZs: {region}}}]")));
    assert_eq!(report(&own, &named, &["--region", "eu-west-1"])["equivalent"], true);
}

#[test]
fn to_json_string_gives_text_in_which_order_and_types_count() {
    let topic = |name: &str| {
        format!(
            "
Transform: AWS::LanguageExtensions
Parameters: {{Stage: {{Type: String, Default: 'a\"b'}}, Open: {{Type: String}}}}
Resources: {{Topic: {{Type: AWS::SNS::Topic, Properties: {{DisplayName: {name}}}}}}}"
        )
    };
    let call = topic("{Fn::ToJsonString: {z: [1, true], a: !Ref Stage}}");
    assert_eq!(actions(&report(&call, &topic(r#"'{"z":[1,true],"a":"a\"b"}'"#), &[])), "");
    let open = topic("{Fn::ToJsonString: {z: 1, a: !Ref Open}}");
    for other in ["{a: !Ref Open, z: 1}", "{z: '1', a: !Ref Open}"] {
        assert_eq!(actions(&report(&open, &replaced(&open, "{z: 1, a: !Ref Open}", other), &[])), "Topic changed");
    }
}
