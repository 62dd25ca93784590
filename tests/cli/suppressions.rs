//! The comments that scanners read, in the YAML of `expand` and `bundle`.

use crate::Folder;

const SOURCE: &str = "\
Transform: ListExtensions
Resources:
  # trivy:ignore:above
  Topic:
    Map: {name: [a, b]}  # checkov:skip=CKV_1:nothing private
    Type: AWS::SNS::Topic
    # Only for people.
    Properties:
      DisplayName: '# checkov:skip=CKV_2'
      Tags:
        - Key: !Ref name  # kics-scan ignore-line
          Value: x
  Queue:
    Type: AWS::SQS::Queue
";

#[test]
fn a_suppression_holds_for_what_its_entry_makes_and_for_nothing_else() {
    let member = |key: &str| {
        format!(
            "  # trivy:ignore:above
  Topic{}:
    # checkov:skip=CKV_1:nothing private
    Type: AWS::SNS::Topic
    Properties:
      DisplayName: \"# checkov:skip=CKV_2\"
      Tags:
        # kics-scan ignore-line
        - Key: {key}
          Value: x

",
            key.to_uppercase()
        )
    };
    let expected = format!("Resources:\n{}{}  Queue:\n    Type: AWS::SQS::Queue\n", member("a"), member("b"));
    for source in [SOURCE.to_owned(), format!("\u{feff}{}", SOURCE.replace('\n', "\r\n"))] {
        let folder = Folder::with(source);
        assert_eq!(folder.run("expand t.yaml").succeeds().stdout, expected);
        folder.run("bundle t.yaml -o bundle.yaml").succeeds();
        assert_eq!(folder.run("expand bundle.yaml").succeeds().stdout, expected);
    }
}

#[test]
fn one_above_the_key_does_not_come_to_be_inside_the_resource() {
    let source = "Resources:\n  A: {Type: X::Y::Z}  # cortex:skip=1\n  # checkov:skip=2\n  B: {Type: X::Y::Z}\n";
    let expected = "Resources:\n  A:\n    # cortex:skip=1\n    Type: X::Y::Z\n\n  B:\n    Type: X::Y::Z\n";
    assert_eq!(Folder::with(source).run("expand t.yaml").succeeds().stdout, expected);
}

#[test]
fn one_in_an_included_file_or_a_loop_is_kept() {
    let looped =
        "Fn::ForEach::A:\n- x\n- [a]\n- T${x}:\n    # checkov:skip=1\n    Type: X::Y::Z\n  U${x}:\n    Type: X::Y::Z\n";
    let head = "Transform: [ListExtensions, AWS::LanguageExtensions]";
    let folder = Folder::with(format!("{head}\nResources: {}", crate::bundle::include("a"))).and("a", looped);
    let output = folder.run("expand t.yaml").succeeds().stdout;
    assert!(output.contains("T${x}:\n        # checkov:skip=1\n") && output.matches('#').count() == 1, "{output}");
}

#[test]
fn one_in_an_instance_holds_for_its_resources_and_one_in_a_module_for_each_instance() {
    let source = "\
Transform: ListExtensions
Modules:
  Pair:
    Resources:
      # trivy:ignore:inner
      A:
        Type: X::Y::Z  # checkov:skip=inner
      B:
        Type: X::Y::Z
Resources:
  # trivy:ignore:outer
  One:
    Type: Module::Pair  # checkov:skip=outer
  Two:
    Type: Module::Pair
";
    let expected = "\
Resources:
  # trivy:ignore:outer
  # trivy:ignore:inner
  OneA:
    # checkov:skip=outer
    # checkov:skip=inner
    Type: X::Y::Z

  # trivy:ignore:outer
  OneB:
    # checkov:skip=outer
    Type: X::Y::Z

  # trivy:ignore:inner
  TwoA:
    # checkov:skip=inner
    Type: X::Y::Z

  TwoB:
    Type: X::Y::Z
";
    let folder = Folder::with(source);
    assert_eq!(folder.run("expand t.yaml").succeeds().stdout, expected);
    folder.run("bundle t.yaml -o bundle.yaml").succeeds();
    assert_eq!(folder.run("expand bundle.yaml").succeeds().stdout, expected);
}
