//! What a fold must not change, fix or hide from other tools.

use super::*;

const STAGE: &str =
    "Parameters:\n  Stage: {Type: String, Default: dev}\nConditions:\n  IsProd: !Equals [!Ref Stage, prod]\n";

#[track_caller]
fn assert_fixes_nothing(outcome: &Run) {
    let expanded = Folder::with(&outcome.stdout).run("expand t.yaml").succeeds();
    assert!(!expanded.stderr.contains("fixed"), "{}", expanded.stderr);
}

#[test]
fn a_condition_in_a_cell_stays_live() {
    let template = queues("").replace("Timeout: 900", "Timeout: !If [IsProd, 900, 1]");
    assert_fixes_nothing(&fold(&format!("{STAGE}{template}")).has(&["{VisibilityTimeout: !If [IsProd, 900, 1]}"]));
}

#[test]
fn a_deletion_policy_from_a_parameter_stays_live() {
    let head = "Transform: AWS::LanguageExtensions\nParameters:\n  Keep: {Type: String, Default: Retain}\n";
    assert_fixes_nothing(&fold(&format!("{head}{}", queues("    DeletionPolicy: !Ref Keep\n"))).has(&["Map:"]));
}

#[test]
fn a_fold_that_would_fix_a_parameter_is_dropped_and_the_rest_are_kept() {
    // As a family, the topics would name the queue by its key, and that has the macro evaluate the look-up.
    let topic = "  <0>Topic:
    Type: AWS::SNS::Topic
    Properties:
      FifoTopic: false
      SignatureVersion: '2'
      DisplayName: !FindInMap [Names, !Ref Stage, mail, {DefaultValue: !Ref MailQueue}]
";
    let topics = repeated(topic, &NAMES);
    let head = format!("Transform: AWS::LanguageExtensions\n{STAGE}Mappings:\n  Names: {{dev: {{mail: m}}}}\n");
    assert_fixes_nothing(&fold_with(&(head + &queues("") + &topics), "--no-locals").has(&["  Queues:\n", &topics]));
}

#[test]
fn what_becomes_of_the_data_is_not_in_a_cell() {
    let template = queues("    DeletionPolicy: Delete\n").replacen("Delete", "Retain", 1);
    fold(&template).has(&["  OrdersQueue:\n", "DeletionPolicy: Retain\n"]).says(&["a family of 3"]);
}

#[test]
fn what_sam_and_package_read_stays_as_written() {
    let function = |code| {
        let properties =
            "      Runtime: python3.13\n      Handler: app.run\n      Timeout: <2>\n      MemorySize: 256\n";
        let function =
            format!("  <0>Worker:\n    Type: AWS::Serverless::Function\n    Properties:\n{properties}{code}");
        format!("Transform: AWS::Serverless-2016-10-31\nResources:\n{}", repeated(&function, &NAMES))
    };
    fold(&function("      CodeUri: src/\n")).has(&["Map:", "      CodeUri: src/\n"]);
    for code in [
        "      CodeUri: src/<1>\n",
        "      CodeUri: src/\n      AutoPublishAlias: <1>\n",
        "      CodeUri: src/\n      Events: {Get: {Type: Api, Properties: {Path: /<1>, Method: get}}}\n",
        "      CodeUri: src/\n    Metadata: {BuildMethod: makefile}\n",
    ] {
        assert_eq!(fold(&function(code)).stdout, function(code));
    }
    let stack = "  <0>Stack:\n    Type: AWS::CloudFormation::Stack\n    Properties:\n      TimeoutInMinutes: 9\n      TemplateURL: <1>.yaml\n";
    let stacks = format!("Resources:\n{}", repeated(stack, &NAMES));
    assert_eq!(fold(&stacks).stdout, stacks);
    let repository = "  <0>Code:\n    Type: AWS::CodeCommit::Repository\n    Properties:\n      RepositoryName: <1>\n      RepositoryDescription: A service of the shop\n      Code:\n        BranchName: main\n        S3: src/<1>\n";
    let repositories = format!("Resources:\n{}", repeated(repository, &NAMES));
    assert_eq!(fold(&repositories).stdout, repositories);
}

#[test]
fn a_linters_metadata_comes_from_no_item_and_no_local() {
    let metadata =
        |reason| format!("    Metadata:\n      cfn_nag: {{rules_to_suppress: [{{id: W48, reason: {reason}}}]}}\n");
    fold(&queues(&metadata("<1>"))).lacks("Map:");
    let lone = repeated(&format!("  <0>:\n    Type: Custom::<0>\n{}", metadata("fine")), &NAMES);
    fold(&(queues(&metadata("fine")) + &lone)).has(&["Map:", &lone]).lacks("Locals");
}

#[test]
fn another_tools_tag_stays_in_its_place() {
    fold(&queues("      Policy: !Rain::Include <1>.json\n")).lacks("Map:");
}

#[test]
fn a_body_that_other_values_would_pick_is_left_alone() {
    let tags = "[{Key: Team, Value: shop}, {Key: Cost, Value: none}]";
    let family = format!(
        "  Logs:\n    Map: {{name: !Ref Names}}\n    Type: AWS::Logs::LogGroup\n    Properties: {{Tags: {tags}}}\n"
    );
    let others = repeated(&format!("  <0>: {{Type: 'Custom::<0>', Properties: {{Tags: {tags}}}}}\n"), &NAMES);
    let template = format!(
        "Transform: ListExtensions\nParameters:\n  Names: {{Type: CommaDelimitedList}}\nResources:\n{others}{family}"
    );
    fold_with(&template, "-p Names=").has(&["!Ref CommonTags", &family]).says(&["present value of `Names`"]);
}

#[test]
fn the_pin_of_an_earlier_expansion_stays_as_it_is() {
    let blank = repeated("  No<0>: !Equals [!Ref <0>, '']\n", &NAMES);
    let parameters = repeated("  <0>: {Type: String}\n", &NAMES);
    let topics = "  Topics: {Map: {name: !Ref Names}, Type: 'AWS::SNS::Topic'}\n";
    let head = format!("Parameters:\n  Names: {{Type: CommaDelimitedList}}\n{parameters}Conditions:\n{blank}");
    let expanded = Folder::with(head + &queues("") + topics).run("expand t.yaml -p Names=a").succeeds().stdout;
    let folded = fold(&expanded).has(&["  Queues:\n"]).stdout;
    for line in expanded.lines().filter(|line| line.contains("ListExtensionsPin")) {
        assert!(folded.contains(line), "no {line} in {folded}");
    }
    let again = Folder::with(folded).and("old.yaml", &expanded);
    again.run("expand t.yaml").succeeds().has(&["ListExtensionsPinBroken:", "ListExtensionsPin:"]);
}

#[test]
fn a_template_that_fixes_a_parameter_is_folded_and_gets_no_pin_in_its_text() {
    let head = "Transform: ListExtensions\nParameters:\n  Names: {Type: CommaDelimitedList, Default: a}\n";
    let topics = "  Topics: {Map: {name: !Ref Names}, Type: 'AWS::SNS::Topic'}\n";
    fold(&format!("{head}{}{topics}", queues(""))).has(&["  Queues:\n", topics]).hides("Pin");
}
