//! `Fn::ForEach`.

use super::*;

const MOUNTS: &str = "Transform: AWS::LanguageExtensions
Parameters:
  Subnets: {Type: CommaDelimitedList}
Resources:
  # One of each for a subnet.
  Fn::ForEach::Loop:
    - subnet
    - !Ref Subnets
    - Mount&{subnet}:
        Type: AWS::EFS::MountTarget
        Properties:
          SubnetId: !Ref subnet # as given
      Topic&{subnet}:
        Type: AWS::SNS::Topic
        Properties:
          DisplayName: !Sub In ${subnet}
";

#[test]
fn each_entry_of_a_loop_becomes_a_family_with_the_same_ids() {
    let families = "Resources:
  # One of each for a subnet.
  Mounts:
    Map: {subnet: !Ref Subnets}
    MapOptions:
      LogicalId: !Sub Mount${subnet::Alnum}
    Type: AWS::EFS::MountTarget
    Properties:
      SubnetId: !Ref subnet # as given
  Topics:
";
    let outcome = fold_with(MOUNTS, "-p Subnets=subnet-0a,subnet-0b").has(&[families]).lacks("ForEach");
    let outcome =
        outcome.says(&["present value of `Subnets`", "a blank list gives a loop one item, and a family none"]);
    let expanded = Folder::with(&outcome.stdout).run("expand t.yaml -p Subnets=subnet-0c").succeeds();
    expanded.has(&["  Mountsubnet0c:\n", "DisplayName: In subnet-0c"]);
}

#[test]
fn a_default_serves_as_the_value() {
    fold(&MOUNTS.replace("List}", "List, Default: 'a,b'}")).lacks("ForEach");
}

#[test]
fn without_a_value_the_loop_stays_and_the_flag_is_named() {
    assert_eq!(fold(MOUNTS).says(&["W9902", "-p Subnets="]).stdout, MOUNTS);
}

#[test]
fn nested_loops_become_dimensions_in_any_section() {
    let template = r#"{"Transform": "AWS::LanguageExtensions",
 "Resources": {"Fn::ForEach::A": ["tier", ["web", "db"], {"Fn::ForEach::B": ["zone", ["a", "b"], {
   "Queue${tier}${zone}": {"Type": "AWS::SQS::Queue"}}]}]},
 "Outputs": {"Fn::ForEach::C": ["zone", ["a", "b"], {"Address${zone}": {"Value": {"Ref": {"Fn::Sub": "Queueweb${zone}"}}}}]}}"#;
    let outcome = fold(template).has(&[r#"{"tier": ["web", "db"]},"#, "Queue${tier}${zone}"]).lacks("ForEach");
    outcome.says(&["Resources.Queues", "Outputs.Addresses"]);
}

#[test]
fn a_loop_that_no_family_can_stand_for_stays_with_a_warning() {
    for (template, why) in [
        (MOUNTS.replace("subnet", "my-subnet"), "no family was proved"),
        (MOUNTS.replace("In ${subnet}", "In &{subnet}"), "cfn-lint fill it in"),
    ] {
        assert_eq!(fold_with(&template, "-p Subnets=a").says(&["W9902", why]).stdout, template);
    }
}
