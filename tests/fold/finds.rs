//! What is folded, what it is called, and what is left because it would read worse.

use super::*;

const TAGS: &str = "        - {Key: Team, Value: shop}\n        - {Key: Cost, Value: !Ref 'AWS::AccountId'}\n";

/// Three resources that have only their tags in common.
fn tagged(own_tag: &str) -> String {
    let resource = format!("  <0>:\n    Type: AWS::<1>\n    Properties:\n      Tags:\n{own_tag}{TAGS}");
    let rows = ["Inbox,SQS::Queue", "News,SNS::Topic", "Files,S3::Bucket", "Cluster,ECS::Cluster"];
    format!("Resources:\n{}", repeated(&resource, &rows))
}

#[test]
fn a_value_that_recurs_becomes_a_local() {
    let local = "Locals:\n  CommonTags:\n    - {Key: Team, Value: shop}\n";
    let outcome = fold(&tagged("")).has(&[local]).says(&["Locals: CommonTags"]);
    assert_eq!(outcome.stdout.matches("      Tags: !Ref CommonTags\n").count(), 4);
}

#[test]
fn a_run_of_items_that_recurs_is_spliced_from_a_local() {
    fold(&tagged("        - {Key: Name, Value: <0>}\n"))
        .has(&["- {Key: Name, Value: News}\n        - !Ref CommonTags\n"]);
}

#[test]
fn no_locals_leaves_them() {
    assert_eq!(fold_with(&tagged(""), "--no-locals").stdout, tagged(""));
}

#[test]
fn a_template_in_the_language_is_folded_further_with_its_own_locals() {
    let head = format!("Transform: ListExtensions\nLocals:\n  Labels:\n{TAGS}");
    let family = "  Logs:\n    Map: {name: [a, b]}\n    Type: AWS::Logs::LogGroup\n";
    let outcome =
        fold(&format!("{head}{}{family}", tagged(""))).has(&["Tags: !Ref Labels", family]).lacks("CommonTags");
    assert!(!outcome.stderr.contains("needs the macro"));
}

#[test]
fn a_family_refers_to_another_by_key_and_other_entries_keep_their_ids() {
    let policy = "  <0>Policy:
    Type: AWS::SQS::QueuePolicy
    DependsOn: <0>Queue
    Properties:
      Queues: [!Ref <0>Queue]
      PolicyDocument:
        Id: !Sub ${<0>Queue.Arn}/${MailQueue.QueueName}
";
    let outputs = "Outputs:\n  Url: {Value: !Ref MailQueue}\n";
    fold(&(queues("") + &repeated(policy, &NAMES) + outputs)).has(&[
        "    Map: {queue: !Ref Queues}\n",
        "DependsOn: Queues.${queue}\n",
        "Queues: [!Ref queue]",
        "Id: !Sub ${queue.Arn}/${Queues.mail.QueueName}",
        outputs,
    ]);
}

#[test]
fn two_dimensions_have_their_own_names_and_columns() {
    let subnet = "  <0>Subnet<1>:
    Type: AWS::EC2::Subnet
    Properties:
      VpcId: vpc-1
      AvailabilityZone: !Select [<1>, !GetAZs '']
      MapPublicIpOnLaunch: <2>
";
    let rows =
        ["Public,0,true", "Public,1,true", "Public,2,true", "Private,0,false", "Private,1,false", "Private,2,false"];
    fold(&format!("Resources:\n{}", repeated(subnet, &rows))).has(&[
        "      - tier:\n          Public: {MapPublicIpOnLaunch: true}\n",
        "      - zone: [0, 1, 2]\n",
        "LogicalId: !Sub ${tier::Key}Subnet${zone}",
        "!Select [!Ref zone, !GetAZs '']",
    ]);
}

#[test]
fn a_field_that_some_lack_is_an_optional_column() {
    let template = queues("").replace("Timeout: 60\n", "Timeout: 60\n      DelaySeconds: 5\n");
    fold(&template).has(&[
        "invoices: {VisibilityTimeout: 60, DelaySeconds: 5}",
        "Defaults: {queue: {DelaySeconds: !Ref 'AWS::NoValue'}}",
    ]);
}

#[test]
fn repeated_items_become_a_map_whose_variable_is_named_for_its_places() {
    let rule =
        "        - IpProtocol: tcp\n          FromPort: <0>\n          ToPort: <0>\n          CidrIp: 10.0.0.0/8\n";
    let group = "Resources:\n  Web:\n    Type: AWS::EC2::SecurityGroup\n    Properties:\n      SecurityGroupIngress:\n";
    let other = "        - {IpProtocol: icmp, CidrIp: 10.0.0.0/8}\n";
    fold(&format!("{group}{}{other}", repeated(rule, &["443", "80", "8080"]))).has(&[
        "ToPort: !Ref port\n",
        "- {port: [443, 80, 8080]}\n",
        other,
    ]);
}

#[test]
fn outputs_and_conditions_fold_too() {
    let parameters = repeated("  <0>Key: {Type: String}\n", &NAMES);
    let conditions =
        repeated("  Has<0>Key: !Not [!Equals [!Ref <0>Key, '']]\n", &[&NAMES[..], &["Sms", "Push"]].concat());
    let output = "  <0>Url:\n    Condition: Has<0>Key\n    Value: !Ref <0>Queue\n    Export:\n      Name: !Sub ${AWS::StackName}-<1>\n";
    let parameters = parameters + "  SmsKey: {Type: String}\n  PushKey: {Type: String}\n";
    let template = format!(
        "Parameters:\n{parameters}Conditions:\n{conditions}{}Outputs:\n{}",
        queues(""),
        repeated(output, &NAMES)
    );
    fold(&template)
        .says(&["Conditions.HasKey: a family of 6", "Outputs.UrlExports: a family of 4"])
        .has(&["Value: !Ref queue\n"]);
}

#[test]
fn a_sentence_stays_whole_and_a_long_name_is_cut() {
    let more = "      Note: Waits <3> for the customer\n      Target: !Sub arn:${AWS::Partition}:sns:::<3>-events\n";
    let template =
        ["long", "ages", "days", "briefly"].iter().fold(queues(more), |text, word| text.replacen("<3>", word, 2));
    let outcome = fold(&template.replace("Waits long", "Waits a while"));
    outcome.has(&["Note: Waits a while for the customer", "TargetPart: ages", ":sns:::${queue.TargetPart}-events"]);
}

#[test]
fn settings_that_are_equal_by_chance_keep_their_own_columns() {
    fold(&queues("      DelaySeconds: <2>\n      FifoQueue: false\n      MaximumMessageSize: 2048\n"))
        .has(&["{VisibilityTimeout: 30, DelaySeconds: 30}"]);
}

#[test]
fn an_odd_one_out_does_not_spoil_the_rest() {
    let odd =
        "  DeadQueue:\n    Type: AWS::SQS::Queue\n    DeletionPolicy: Retain\n    Properties: {FifoQueue: true}\n";
    assert_eq!(fold(&(queues("") + odd)).stdout, FOLDED_QUEUES.to_owned() + odd);
}

#[test]
fn a_table_has_at_most_five_columns() {
    let shared = String::from_iter(('A'..='Z').map(|letter| format!("      Same{letter}: {letter}x\n")));
    let own = "      Alpha: <2>1\n      Beta: <2>2\n      Gamma: <2>3\n      Delta: <2>4\n";
    fold(&queues(&(shared.clone() + own))).has(&["Map:"]);
    fold(&queues(&(shared.clone() + own + "      Omega: <2>5\n"))).lacks("Map:");
}

#[test]
fn what_a_policy_allows_is_never_in_a_cell() {
    let statement =
        |effect, action| format!("      Policy:\n        Statement: [{{Effect: {effect}, Action: '{action}'}}]\n");
    fold_with(&queues(&statement("Allow", "sqs:Get")), "--no-locals").has(&["Map:"]);
    fold(&queues(&statement("Allow", "sqs:<0>"))).lacks("Map:");
    fold(&queues(&statement("<0>", "sqs:Get"))).lacks("Map:");
    fold(&queues(&statement("Allow, Principal: <1>", "sqs:Get"))).lacks("Map:");
}

#[test]
fn a_stranger_of_the_same_type_stays_out_of_a_family() {
    let table = "  <0>:\n    Type: AWS::EC2::RouteTable\n    Properties:\n      VpcId: !ImportValue vpc\n";
    let template =
        format!("Resources:\n{}", repeated(table, &["Public", "PrivateTable1", "PrivateTable2", "PrivateTable3"]));
    fold(&template).has(&["  Public:\n", "  PrivateTable:\n    Map: {number: [1, 2, 3]}\n"]);
    fold(&format!("Resources:\n{}", repeated(table, &["Red", "Green", "Blue", "Pink"])))
        .has(&["[Red, Green, Blue, Pink]"]);
}

#[test]
fn a_name_that_follows_from_the_key_by_chance_gets_a_column() {
    let head = "Parameters:\n  MailSink: {Type: String}\n";
    let sinks = repeated("  <0>Sink: {Type: 'Custom::<0>'}\n", &NAMES[..3]);
    fold(&format!("{head}{}{sinks}", queues("      Target: !Ref <0>Sink\n"))).has(&["Target: !Ref MailSink}"]);
}

#[test]
fn a_local_stands_for_every_copy_also_in_a_cell() {
    let import = "{Fn::ImportValue: !Sub '${AWS::Region}-SlowTimeout'}";
    let others = repeated(&format!("  <0>: {{Type: 'Custom::<0>', Properties: {{Timeout: {import}}}}}\n"), &NAMES);
    let outcome = fold(&(queues("").replace("900", import) + &others)).has(&["{VisibilityTimeout: !Ref SlowTimeout}"]);
    assert_eq!(outcome.stdout.matches("ImportValue").count(), 1);
}

#[test]
fn items_on_one_line_stay() {
    let items = repeated("!Select [<0>, !GetAZs ''], ", &["0", "1", "2", "3", "4", "5"]);
    let template = format!("Resources:\n  Zones:\n    Type: Custom::Zones\n    Properties:\n      All: [{items}]\n");
    assert_eq!(fold(&template).stdout, template);
}

#[test]
fn a_value_that_fits_no_cell_keeps_only_its_own_entry_out() {
    fold(&queues("").replace("Timeout: 45", "Timeout: 045")).has(&["  MailQueue:"]).says(&["a family of 3"]);
}

#[test]
fn a_key_does_not_start_or_end_with_a_dash() {
    fold(
        &queues("")
            .replace("!Sub ${AWS::StackName}-", "!Join ['', [!Ref 'AWS::StackName', -")
            .replace("\n      Vis", "-, q]]\n      Vis"),
    )
    .has(&["        orders: {"]);
}

#[test]
fn a_dependency_that_only_one_has_is_no_column() {
    let template = queues("").replace("  MailQueue:\n", "  MailQueue:\n    DependsOn: Topic\n");
    fold(&(template + "  Topic: {Type: 'AWS::SNS::Topic'}\n")).has(&["  MailQueue:\n"]).says(&["a family of 3"]);
}

#[test]
fn a_second_family_of_a_kind_is_named_for_the_setting_that_sets_it_apart() {
    let alarm = |operator: &str, more: &str| {
        format!(
            "  Cluster<0>Alarm:\n    Type: AWS::CloudWatch::Alarm\n{more}    Properties:\n      Namespace: AWS/ES\n      ComparisonOperator: {operator}\n      Period: 60\n      MetricName: <0>\n"
        )
    };
    let high =
        repeated(&alarm("GreaterThanThreshold", "    DeletionPolicy: Retain\n"), &["Cpu", "Memory", "Errors", "Queue"]);
    let low = repeated(&alarm("LessThanThreshold", ""), &["Credit", "Space", "Nodes"]);
    fold(&format!("Resources:\n{high}{low}")).has(&["  ClusterAlarms:\n", "  LessThanThresholdClusterAlarms:\n"]);
}
