//! What counts as a change, how it spreads, and how it is shown.

use serde_json::{Value, json};

use crate::{actions, actions_in, replaced, run};

/// The JSON report, after checking that the text and the exit code agree with it.
fn report(old: &str, new: &str, flags: &[&str]) -> Value {
    let report = crate::report(old, new, flags);
    let text = run(old, new, &[flags, &["--fail-on=destroy"]].concat());
    let fails = report["destructive"] == true || report["exports"] != json!([]);
    assert_eq!(text.code, if fails { 3 } else { 0 }, "{}", text.stdout);
    assert_eq!(text.stdout.to_lowercase().contains("no changes"), report["unchanged"] == true, "{}", text.stdout);
    report
}

/// The report on replacing `from` with `to` in a template.
fn edit(template: &str, from: &str, to: &str) -> Value {
    report(template, &replaced(template, from, to), &[])
}

fn edited(template: &str, from: &str, to: &str) -> String {
    actions(&edit(template, from, to))
}

#[track_caller]
fn assert_unchanged(old: &str, new: &str, flags: &[&str]) {
    let report = report(old, new, flags);
    assert_eq!(report["unchanged"], true, "{report:#}");
}

/// A queue whose name, which replaces it, is `name`.
fn queue_named(name: &str) -> String {
    format!(
        "
Parameters:
  Stage: {{Type: String, Default: prod}}
  Open: {{Type: String}}
Conditions:
  Unknown: !Equals [!Ref Open, a]
Resources:
  Db: {{Type: AWS::RDS::DBInstance}}
  Queue:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: {name}
"
    )
}

const NETWORK: &str = "
Resources:
  Vpc:
    Type: AWS::EC2::VPC
    Properties: {CidrBlock: 10.0.0.0/16, EnableDnsSupport: true}
  Subnet:
    Type: AWS::EC2::Subnet
    Properties: {VpcId: !Ref Vpc, CidrBlock: 10.0.1.0/24}
  Mount:
    Type: AWS::EFS::MountTarget
    Properties: {SubnetId: !Ref Subnet, FileSystemId: fs-1}
  Note:
    Type: AWS::SSM::Parameter
    Properties: {Value: !Sub 'at ${Mount.IpAddress}'}
  Later: {Type: AWS::SNS::Topic, DependsOn: Vpc}
Outputs:
  SubnetId: {Value: !Ref Subnet, Description: first, Export: {Name: subnet}}
";

#[test]
fn the_text_report_gives_each_change_with_its_cause() {
    let old = NETWORK.replace("  Later:", "  Logs: {Type: AWS::S3::Bucket}\n  Later:");
    let new =
        NETWORK.replace("10.0.1.0", "10.0.2.0").replace("  Later:", "  Alerts: {Type: AWS::SNS::Topic}\n  Later:");
    let run = run(&old, &new, &[]);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    assert_eq!(
        run.stdout,
        r#"Resources
  + Alerts (AWS::SNS::Topic): added
  - Logs (AWS::S3::Bucket): removed
      stateful: its DeletionPolicy is Delete
  ! Mount (AWS::EFS::MountTarget): replaced
      Properties.SubnetId: refers to Subnet, which is replaced [replaces it]
  ~ Note (AWS::SSM::Parameter): changed
      Properties.Value: refers to Mount, which is replaced
  ! Subnet (AWS::EC2::Subnet): replaced
      Properties.CidrBlock: "10.0.1.0/24" -> "10.0.2.0/24" [replaces it]

Outputs
  ~ SubnetId: changed
      Value: refers to Subnet, which is replaced

Exports (the update fails while another stack imports one of these)
  ~ subnet: changed
      Value: refers to Subnet, which is replaced

Resources: 1 added, 1 changed, 2 replaced, 1 removed.
"#
    );
}

#[test]
fn an_update_in_place_is_not_destructive() {
    assert_eq!(
        edit(NETWORK, "EnableDnsSupport: true", "EnableDnsSupport: false"),
        json!({
            "unchanged": false, "destructive": false,
            "resources": [{"id": "Vpc", "type": "AWS::EC2::VPC", "action": "changed", "differences": [
                {"path": ["Properties", "EnableDnsSupport"], "old": "true", "new": "false", "certain": true, "effect": "changed"},
            ]}],
            "outputs": [], "exports": [], "cannotTell": [], "equivalent": false, "equivalentGiven": [], "differsForOtherValues": [],
            "otherValues": [], "chosenValues": {}, "allowedMacros": [], "foundByEnding": null,
            "overriddenDefaults": [], "outsideValues": [], "lostCharacters": [], "changedParameters": [], "assumedParameters": [],
            "defaultedParameters": [], "outsideValuesCut": false,
        })
    );
}

#[test]
fn replacement_spreads_through_references_but_not_depends_on() {
    assert_eq!(edited(NETWORK, "/16", "/17"), "Mount replaced, Note changed, Subnet replaced, Vpc replaced");
    assert_eq!(
        edited(NETWORK, "EnableDnsSupport: true", "InstanceTenancy: dedicated"),
        "Mount may-be-replaced, Note changed, Subnet may-be-replaced, Vpc may-be-replaced"
    );
    assert_eq!(edited(NETWORK, "AWS::SNS::Topic", "AWS::SQS::Queue"), "Later replaced");
}

#[test]
fn replacement_spreads_around_a_cycle_and_stops() {
    let template = "
Resources:
  A: {Type: Custom::Function, Properties: {Timeout: 3, Api: !Ref B}}
  B: {Type: Custom::Api, Properties: {Uri: !Ref A.Alias}}";
    assert_eq!(edited(template, "3", "4"), "A may-be-replaced, B may-be-replaced");
}

#[test]
fn an_attribute_may_follow_an_update_in_place() {
    let template = "
Resources:
  Launch: {Type: AWS::EC2::LaunchTemplate, Properties: {LaunchTemplateData: {ImageId: ami-1}}}
  Host: {Type: AWS::EC2::Instance, Properties: {LaunchTemplate: {Version: !GetAtt Launch.LatestVersionNumber}}}
  Pinned: {Type: AWS::EC2::Instance, Properties: {LaunchTemplate: {LaunchTemplateId: !Ref Launch}}}";
    assert_eq!(edited(template, "ami-1", "ami-2"), "Host may-be-replaced, Launch changed");
}

#[test]
fn a_nested_create_only_property_replaces_only_where_it_is_touched() {
    let template = "
Conditions: {Unknown: !Equals [!Ref AWS::Region, a]}
Resources:
  Table: {Type: AWS::Glue::Table, Properties: {TableInput: {Name: a, Retention: 1}}}";
    let input = "{Name: a, Retention: 1}";
    for (to, expected) in [
        ("{Name: a, Retention: 2}", "Table changed"),
        ("{Name: b, Retention: 1}", "Table replaced"),
        ("{Retention: 1}", "Table replaced"),
        ("!If [Unknown, {Name: a}, {Name: b}]", "Table may-be-replaced"),
    ] {
        assert_eq!(edited(template, input, to), expected, "{to}");
    }
    assert_eq!(edited(template, &format!("TableInput: {input}"), ""), "Table replaced");
}

#[test]
fn a_changed_custom_or_serverless_resource_may_be_replaced() {
    for kind in ["Custom::Thing", "AWS::CloudFormation::CustomResource", "AWS::Serverless::Function", "Acme::A::B"] {
        let template = format!("Resources: {{R: {{Type: '{kind}', DeletionPolicy: Retain, Properties: {{Size: 1}}}}}}");
        assert_eq!(edited(&template, "Size: 1", "Size: 2"), "R may-be-replaced", "{kind}");
        assert_eq!(edited(&template, "Retain", "Delete"), "R changed", "{kind}");
    }
}

#[test]
fn a_stateful_resource_is_called_out_with_its_policies() {
    let template = "
Resources:
  Db: {Type: AWS::RDS::DBInstance}
  Keep: {Type: AWS::SNS::Topic}
  Table: {Type: AWS::DynamoDB::Table, DeletionPolicy: Retain, Properties: {TableName: a}}";
    let removed = report(template, "Resources: {Other: {Type: AWS::SQS::Queue}}", &[]);
    let policies: Vec<_> =
        removed["resources"].as_array().unwrap().iter().map(|r| &r["stateful"]["deletionPolicy"]).collect();
    assert_eq!(json!(policies), json!(["Snapshot", null, null, "Retain"]));
    let shown = run(template, &template.replace("Name: a", "Name: b"), &[]).stdout;
    assert!(shown.contains("DeletionPolicy is Retain; a replacement follows its UpdateReplacePolicy, which is Delete"));
}

#[test]
fn exports_are_followed_by_name() {
    for (from, to, outputs, exports, destructive) in [
        ("Name: subnet", "Name: other", "SubnetId changed", "subnet removed", true),
        ("Value: !Ref Subnet", "Value: !Ref Vpc", "SubnetId changed", "subnet changed", false),
        ("first", "second", "SubnetId changed", "", false),
        ("  SubnetId: {Value", "  Moved: {Value", "Moved added, SubnetId removed", "", true),
    ] {
        let report = edit(NETWORK, from, to);
        let found = (actions_in(&report, "outputs"), actions_in(&report, "exports"), report["destructive"] == true);
        assert_eq!(found, (outputs.into(), exports.into(), destructive), "{to}");
    }
}

#[test]
fn spellings_of_one_value_are_equal() {
    for (old, new) in [
        ("80", "'80'"),
        ("true", "'true'"),
        ("!GetAtt Db.Endpoint.Address", "!GetAtt [Db, Endpoint.Address]"),
        ("!GetAtt [Db, Endpoint, Address]", "!Sub '${Db.Endpoint.Address}'"),
        ("!Sub '${Db}:${Open}'", "!Join [':', [!Ref Db, !Ref Open]]"),
        ("!Sub ['${a}-${a}', {a: !Sub 'x${Db}'}]", "!Join ['', [x, !Ref Db, '-', x, !Join [',', [!Ref Db]]]]"),
        ("!Sub '${!Db}${Db}${'", "!Join ['', ['${Db}', !Ref Db, '${']]"),
        ("!Join [',', !Split [',', !ImportValue list]]", "!ImportValue list"),
        ("!If [Unknown, 1, '1']", "1"),
        ("!Select [0, !GetAZs '']", "!Select ['0', {Fn::GetAZs: !Ref AWS::Region}]"),
    ] {
        assert_unchanged(&queue_named(old), &queue_named(new), &[]);
    }
}

#[test]
fn values_that_only_look_alike_differ() {
    for (old, new, expected) in [
        ("1.10", "1.1", "replaced"),
        ("'${Db}'", "!Sub '${Db}'", "may-be-replaced"),
        ("!Sub 'a-${Open}'", "!Sub 'b-${Open}'", "replaced"),
        ("!Ref AWS::Region", "eu-west-1", "may-be-replaced"),
        ("!ImportValue a", "!ImportValue b", "may-be-replaced"),
        (
            "!Join ['-', [a, !If [Unknown, b, !Ref AWS::NoValue]]]",
            "!Join ['', ['a-', !If [Unknown, b, !Ref AWS::NoValue]]]",
            "may-be-replaced",
        ),
    ] {
        let report = report(&queue_named(old), &queue_named(new), &[]);
        assert_eq!(actions(&report), format!("Queue {expected}"), "{old} and {new}");
    }
}

#[test]
fn order_and_emptiness_do_not_matter() {
    let old = "
Description: old
Resources:
  A: {Type: AWS::SNS::Topic, Properties: {}, Metadata: {SamResourceId: A}}
  B: {Type: AWS::SNS::Topic, DependsOn: A, Properties: {TopicName: b, DisplayName: b}}
  C: {Type: AWS::SNS::Topic, DependsOn: [A, B]}";
    let new = r#"{"Resources": {
        "C": {"DependsOn": ["B", "A"], "Type": "AWS::SNS::Topic"},
        "B": {"Properties": {"DisplayName": "b", "TopicName": "b"}, "Type": "AWS::SNS::Topic", "DependsOn": ["A"]},
        "A": {"Type": "AWS::SNS::Topic"}}}"#;
    assert_eq!(
        run(old, new, &[]).stdout,
        "No changes.\nThe two are equivalent for every value of the parameters, in every region and account.\n"
    );
}

#[test]
fn one_inserted_item_is_one_difference() {
    let template = "Resources: {F: {Type: AWS::Lambda::Function, Properties: {Layers: [a, c, d]}}}";
    let differences = &edit(template, "a, c", "a, b, c")["resources"][0]["differences"];
    assert_eq!(
        differences,
        &json!([{"path": ["Properties", "Layers", 1], "new": "b", "certain": true, "effect": "changed"}])
    );
}

#[test]
fn a_long_value_is_shown_where_it_changes() {
    let script = format!("!Base64 '{} retries=1 {}'", "é ".repeat(300), "z ".repeat(300));
    let out = run(&queue_named(&script), &queue_named(&script.replace("=1", "=2")), &[]).stdout;
    assert!(out.contains("retries=1") && out.contains("retries=2") && out.len() < 700, "{out}");
}

#[test]
fn subs_that_double_at_each_level_are_still_compared() {
    let innermost = format!("!Sub '${{Vpc}}{}'", "x".repeat(1000));
    let nested = (0..30).fold(innermost, |inner, _| format!("!Sub ['${{a}}${{a}}', {{a: {inner}}}]"));
    // The core, which would refuse this, does not look at `Hooks`.
    let template = format!("{NETWORK}Hooks: {{H: {nested}}}");
    assert_eq!(edit(&template, "${Vpc}x", "${Vpc}y")["unchanged"], false);
}

#[test]
fn a_known_parameter_is_followed_into_any_function() {
    for value in [
        "{Fn::ToJsonString: {a: !Ref Stage}}",
        "{Fn::Unheard: [!Sub '${Stage}']}",
        "!Sub '{{resolve:ssm:/${Stage}/name}}'",
        "!If [Unknown, !Ref Stage, a]",
        "!ImportValue {Fn::Sub: '${Stage}-name'}",
    ] {
        assert_eq!(edited(&queue_named(value), "Default: prod", "Default: dev"), "Queue may-be-replaced", "{value}");
    }
    let hooked = queue_named("a") + "Hooks: {H: !Ref Stage}";
    assert_eq!(edit(&hooked, "Default: prod", "Default: dev")["unchanged"], false);
}

const CONDITIONAL: &str = "
Parameters:
  Stage: {Type: String}
Conditions:
  Prod: !Equals [!Ref Stage, prod]
  Wanted: !Not [!Condition Prod]
Resources:
  Queue: {Type: AWS::SQS::Queue, Properties: {QueueName: !If [Prod, a, b]}}
  Topic: {Type: AWS::SNS::Topic, Condition: Wanted}";

#[test]
fn a_condition_that_is_not_known_is_compared_by_its_definition() {
    assert_eq!(edited(CONDITIONAL, "Prod", "Live"), "");
    assert_eq!(edited(CONDITIONAL, "[!Ref Stage, prod]", "[prod, !Ref Stage]"), "");
    assert_eq!(edited(CONDITIONAL, "prod]", "live]"), "Queue may-be-replaced, Topic may-be-removed");
    assert_eq!(edited(CONDITIONAL, ", Condition: Wanted", ""), "Topic changed");
}

#[test]
fn a_mapping_under_an_unknown_key_is_compared_where_it_can_be_reached() {
    let template = "
Mappings:
  Images: {eu-west-1: {Ami: ami-1, Note: first}}
Resources:
  Host: {Type: AWS::EC2::Instance, Properties: {ImageId: !FindInMap [Images, !Ref AWS::Region, Ami]}}";
    assert_eq!(edited(template, "ami-1", "ami-2"), "Host may-be-replaced");
    assert_eq!(edited(template, "first", "second"), "");
}

const FROM_SSM: &str = "
Parameters:
  Image: {Type: 'AWS::SSM::Parameter::Value<String>', Default: /images/a}
Resources:
  Host: {Type: AWS::EC2::Instance, Properties: {ImageId: !Sub '${Image}'}}";

#[test]
fn a_parameter_that_is_not_known_is_compared_by_how_it_is_set() {
    assert_eq!(report(FROM_SSM, FROM_SSM, &[])["assumedParameters"], json!(["Image"]));
    assert_eq!(edited(FROM_SSM, "/images/a", "/images/b"), "Host may-be-replaced");
    assert_eq!(edited(FROM_SSM, "'AWS::SSM::Parameter::Value<String>'", "String"), "Host may-be-replaced");
    let given = report(FROM_SSM, FROM_SSM, &["--old-parameter", "Image=/images/z"]);
    assert_eq!((actions(&given), &given["changedParameters"]), ("Host may-be-replaced".into(), &json!(["Image"])));
    assert_eq!(edited(CONDITIONAL, "Type: String", "Type: Number"), "Queue may-be-replaced, Topic may-be-removed");
}

#[test]
fn no_secret_is_printed() {
    let template = |declaration: &str, value: &str| {
        format!(
            "
Parameters:
  Password: {{Type: String, {declaration}}}
Resources:
  Db: {{Type: AWS::RDS::DBInstance, Properties: {{MasterUserPassword: {value}}}}}"
        )
    };
    let secret = template("NoEcho: true, Default: hunter1", "!Ref Password");
    for (old, new, flags) in [
        (&secret, &secret.replace("hunter1", "hunter2"), &[][..]),
        (&secret, &secret, &["-p", "Password=hunter2", "--old-parameter", "Password=hunter3"]),
        (&template("NoEcho: false", "!Sub 'x${Password}'"), &secret, &["-p", "Password=hunter2"]),
        (&template("NoEcho: false", "hunter4"), &secret, &[]),
        (&secret.replace("!Ref Password", "other"), &secret.replace("!Ref Password", "xhunter1"), &[]),
    ] {
        assert_eq!(actions(&report(old, new, flags)), "Db changed");
        for format in ["text", "json"] {
            let run = run(old, new, &[flags, &["--format", format]].concat());
            assert!(!format!("{}{}", run.stdout, run.stderr).contains("hunter"), "{}", run.stdout);
        }
    }
}

#[test]
fn no_control_character_is_printed() {
    let old = r#"{"Resources": {"A\u001b": {"Type": "X\u009b", "Properties": {"K\r": "\u001b[2J\u202e"}}},
                  "Outputs": {"O": {"Value": "v", "Export": {"Name": "e\u0007"}}}}"#;
    let new = old.replace("2J", "3J").replace("\"v\"", "\"w\"");
    for format in ["text", "json"] {
        let run = run(old, &new, &["--format", format]);
        assert!(run.stdout.contains("3J"), "{}{}", run.stdout, run.stderr);
        assert!(run.stdout.chars().all(|c| c == '\n' || (' '..='~').contains(&c)), "{:?}", run.stdout);
    }
}

#[test]
fn what_cannot_be_seen_is_said() {
    let plain = "Resources:\n  Topic: {Type: AWS::SNS::Topic}\n";
    let with = |more: &str| format!("{plain}{more}");
    let looped = with("  Fn::ForEach::T: [x, [a], {'T${x}': {Type: AWS::SNS::Topic}}]");
    let included = with("  Fn::Transform: {Name: AWS::Include, Parameters: {Location: 's3://b/k'}}");
    let nested = with("  Inner: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: one}}");
    let serverless = "  Api: {Type: AWS::Serverless::Function}\nTransform: AWS::Serverless-2016-10-31";
    let stack_set = nested.replace("::Stack,", "::StackSet,");
    for (old, new, cause) in [
        (
            with("  Api: {Type: AWS::Lambda::Function}"),
            with(serverless),
            "`AWS::Serverless-2016-10-31` runs only on the new",
        ),
        (with("Transform: Count"), with("Transform: [Count]\nDescription: x"), "the macro `Count`"),
        (looped.clone(), looped.replace("[a]", "[b]"), "Fn::ForEach"),
        (included.clone(), included.replace("b/k", "b/l"), "`AWS::Include` adds to `Resources`"),
        (with("Globals: {Api: !Ref A}"), with("Globals: {Api: !Ref B}"), "`Globals`"),
        (nested.clone(), nested.replace("one", "two"), "`Inner` updates another stack"),
        (stack_set.clone(), stack_set.replace("one", "two"), "`Inner` updates another stack"),
    ] {
        let report = report(&old, &new, &[]);
        assert!(report["cannotTell"][0].as_str().is_some_and(|said| said.contains(cause)), "{report:#}");
        assert_eq!((&report["unchanged"], &report["destructive"]), (&json!(false), &json!(true)));
    }
    assert_unchanged(&looped, &looped, &[]);
}

#[test]
fn globals_belong_to_each_serverless_resource_of_their_type() {
    let template = "
Globals: {Function: {Role: !GetAtt Role.Arn}}
Resources:
  Api: {Type: AWS::Serverless::Api}
  Role: {Type: AWS::IAM::Role, Properties: {RoleName: a}}
  Worker: {Type: AWS::Serverless::Function}";
    assert_eq!(edited(template, "Name: a", "Name: b"), "Role replaced, Worker changed");
}

#[test]
fn a_rename_is_followed_through_other_renames() {
    let renamed = NETWORK.replace("Ref Vpc", "Ref Net").replace("  Vpc:", "  Net:").replace("On: Vpc", "On: Net");
    let renamed = renamed.replace("Ref Subnet", "Ref Inner").replace("  Subnet:", "  Inner:");
    let report = report(NETWORK, &renamed, &[]);
    assert_eq!(actions(&report), "Later changed, Mount replaced, Note changed, Subnet renamed, Vpc renamed");
    assert_eq!(report["resources"][3]["newId"], "Inner");
    assert!(run(NETWORK, &renamed, &[]).stdout.contains("to keep it, name it `Subnet` again"));
}

#[test]
fn either_side_may_be_a_response_to_get_template() {
    let body = json!({"Resources": {"Topic": {"Type": "AWS::SNS::Topic"}}});
    let yaml = "Resources:\n  Topic: {Type: AWS::SNS::Topic}\n";
    let response =
        |body: Value| json!({"TemplateBody": body, "StagesAvailable": ["Original", "Processed"]}).to_string();
    assert_unchanged(&response(body), yaml, &[]);
    assert_unchanged(yaml, &response(json!(yaml)), &[]);
    let broken = run(&response(json!("Resources: [")), yaml, &[]);
    assert_eq!((broken.code, broken.stdout.as_str()), (1, ""));
    assert!(broken.stderr.contains("TemplateBody of old.yaml"), "{}", broken.stderr);
}

#[test]
fn a_parameter_must_be_declared_by_a_side_that_it_is_for() {
    assert_eq!(run(NETWORK, CONDITIONAL, &["-p", "Stage=a"]).code, 0);
    for (flags, code) in [(["-p", "Stge=a"], 1), (["--old-parameter", "Stage=a"], 1), (["--old-parameter", "Stage"], 2)]
    {
        let run = run(NETWORK, CONDITIONAL, &flags);
        assert_eq!((run.code, run.stdout.as_str()), (code, ""), "{flags:?}");
    }
}

const BY_HAND: &str = "
Parameters:
  Stage: {Type: String, Default: prod}
Conditions:
  Prod: !Equals [!Ref Stage, prod]
Resources:
  QueueOrders:
    Type: AWS::SQS::Queue
    Properties: {QueueName: !Join ['-', [!Ref AWS::StackName, !Ref Stage, orders]], DelaySeconds: '5'}
  QueueRefunds:
    Type: AWS::SQS::Queue
    Properties: {QueueName: !Sub '${AWS::StackName}-${Stage}-refunds', DelaySeconds: 5}
  Policy:
    Type: AWS::SQS::QueuePolicy
    DependsOn: [QueueRefunds, QueueOrders]
    Properties:
      Queues: !If [Prod, [!Ref QueueOrders, !Ref QueueRefunds, audit], [!Ref QueueOrders, !Ref QueueRefunds]]
Outputs:
  Arns: {Value: !Sub '${QueueOrders.Arn},${QueueRefunds.Arn}', Export: {Name: arns}}
";

const WITH_FAMILY: &str = "
Transform: ListExtensions
Parameters:
  Stage: {Type: String, Default: prod}
  Names: {Type: CommaDelimitedList, Default: 'orders,refunds'}
Conditions:
  Live: !Equals [prod, !Ref Stage]
Resources:
  Queue:
    Map: {name: !Ref Names}
    Type: AWS::SQS::Queue
    Properties: {DelaySeconds: 5, QueueName: !Sub '${AWS::StackName}-${Stage}-${name}'}
  Policy:
    Type: AWS::SQS::QueuePolicy
    DependsOn: Queue
    Properties:
      Queues: [!Ref Queue.*, !If [Live, [audit], []]]
Outputs:
  Arns: {Value: !GetAtt Queue.*.Arn, Export: {Name: arns}}
";

#[test]
fn a_faithful_rewrite_with_a_family_changes_nothing() {
    assert_unchanged(BY_HAND, WITH_FAMILY, &[]);
    assert_unchanged(BY_HAND, WITH_FAMILY, &["-p", "Stage=dev"]);
}

#[test]
fn a_change_to_a_list_is_previewed_on_one_file() {
    let flags = ["-p", "Names=orders,returns", "--old-parameter", "Names=orders,refunds"];
    let report = report(WITH_FAMILY, WITH_FAMILY, &flags);
    assert_eq!(actions(&report), "Policy changed, QueueRefunds removed, QueueReturns added");
    assert_eq!(actions_in(&report, "exports"), "arns changed");
}

#[test]
fn a_rename_into_a_family_gives_what_would_keep_the_resource() {
    let key = |old_id: &str| {
        let out = run(&BY_HAND.replace("QueueOrders", old_id), WITH_FAMILY, &[]).stdout;
        assert!(out.contains(&format!("! {old_id} (AWS::SQS::Queue): renamed to QueueOrders")), "{out}");
        assert!(out.contains("stateful: its DeletionPolicy is Delete"), "{out}");
        assert!(out.contains("`MapOptions` of `Queue`: LogicalId: "), "{out}");
        report(&BY_HAND.replace("QueueOrders", old_id), WITH_FAMILY, &[])["resources"]
            .as_array()
            .unwrap()
            .iter()
            .find_map(|change| change.get("key").cloned())
    };
    assert_eq!([key("Queue1"), key("Queueorders"), key("Sales")], [Some(json!("1")), None, None]);
}

#[test]
fn resources_that_are_all_alike_are_paired_by_name() {
    let old = "Resources: {AuditTopic: {Type: AWS::SNS::Topic}, OrderTopic: {Type: AWS::SNS::Topic}}";
    let report = report(old, "Resources: {T: {Map: {x: [order, zaudit]}, Type: AWS::SNS::Topic}}", &[]);
    assert_eq!(actions(&report), "AuditTopic renamed, OrderTopic renamed");
    assert_eq!([&report["resources"][0]["newId"], &report["resources"][1]["newId"]], ["TZaudit", "TOrder"]);
}

#[test]
fn known_parameters_and_conditions_are_evaluated() {
    assert_unchanged(&queue_named("!Sub '${Stage}-a'"), &queue_named("prod-a"), &[]);
    assert_unchanged(&queue_named("!Ref AWS::Region"), &queue_named("eu-west-1"), &["--region", "eu-west-1"]);
    let staged = |old, new| actions(&report(CONDITIONAL, CONDITIONAL, &["--old-parameter", old, "-p", new]));
    assert_eq!(staged("Stage=dev", "Stage=prod"), "Queue replaced, Topic removed");
    assert_eq!(staged("Stage=prod", "Stage=dev"), "Queue replaced, Topic added");
    assert_eq!(staged("Stage=dev", "Stage=test"), "");
}

#[test]
fn a_default_that_may_hide_a_change_is_named() {
    let old = CONDITIONAL.replace("Type: String", "Type: String, Default: dev");
    let new = old.replace("[Prod, a, b]", "[Prod, z, b]");
    assert_eq!(
        run(&old, &new, &["--defaults"]).stdout,
        "Parameters that took their Default: Stage\nNo changes.\nFor other values, these differ or may:\n  Resources: Queue\n"
    );
    let given = report(&old, &new, &["-p", "Stage=prod"]);
    assert_eq!((actions(&given), &given["defaultedParameters"]), ("Queue replaced".into(), &json!([])));
}

#[test]
fn a_fault_on_either_side_names_its_file() {
    let faulty = WITH_FAMILY.replace("!Ref Queue.*", "!Ref Queue.none");
    for (old, new, file) in [(BY_HAND, faulty.as_str(), "new.yaml"), (&faulty, BY_HAND, "old.yaml")] {
        let run = run(old, new, &["--fail-on=destroy"]);
        assert_eq!((run.code, run.stdout.as_str()), (1, ""));
        assert!(run.stderr.contains(file), "{}", run.stderr);
    }
    assert_eq!(run("Description: no template", BY_HAND, &[]).code, 1);
}

#[test]
fn a_name_that_passes_between_a_parameter_and_a_resource_is_a_change() {
    let subnet = "  Subnet: {Type: AWS::EC2::Subnet, Properties: {VpcId: !Ref Vpc}}";
    let given = format!("Parameters: {{Vpc: {{Type: String}}}}\nResources:\n{subnet}");
    let made = format!("Resources:\n  Vpc: {{Type: AWS::EC2::VPC}}\n{subnet}");
    assert_eq!(actions(&report(&given, &made, &[])), "Subnet replaced, Vpc added");
    assert_eq!(actions(&report(&made, &given, &[])), "Subnet may-be-replaced, Vpc removed");
}

#[test]
fn an_attribute_follows_the_property_that_a_part_of_it_is_named_after() {
    let template = "
Resources:
  Db: {Type: AWS::RDS::DBCluster, Properties: {Port: 5432}}
  Queue: {Type: AWS::SQS::Queue, Properties: {QueueName: !GetAtt Db.Endpoint.Port}}
  Topic: {Type: AWS::SNS::Topic, Properties: {TopicName: !GetAtt Db.Endpoint.Address}}";
    assert_eq!(edited(template, "5432", "5433"), "Db changed, Queue may-be-replaced");
}

#[test]
fn a_number_is_not_its_text_in_json() {
    let template = queue_named("{Fn::ToJsonString: {a: 80, b: !If [Unknown, 443, x]}}");
    assert_eq!(edited(&template, "80", "'80'"), "Queue may-be-replaced");
    assert_eq!(edited(&template, "443", "'443'"), "Queue may-be-replaced");
}

const UNKNOWN_CONDITIONS: &str = "
Parameters: {P: {Type: String}, Q: {Type: String}}
Conditions:
  A: !Equals [!Ref P, a]
  B: !Equals [!Ref Q, b]
  NotA: !Not [!Condition A]
  Both: !And [!Condition A, !Condition B]
  Either: !Or [!Condition A, !Condition B]
  Neither: !Not [!Condition Either]
  NoneOf: !And [!Condition NotA, !Not [!Condition B]]
Resources:
";

/// A resource that any change to `command` replaces.
fn task(condition: Option<&str>, command: &str) -> String {
    let condition = condition.map(|name| format!("Condition: {name}, ")).unwrap_or_default();
    let properties = format!("{{ContainerDefinitions: [{{Command: {command}}}]}}");
    format!("{UNKNOWN_CONDITIONS}  Task: {{{condition}Type: AWS::ECS::TaskDefinition, Properties: {properties}}}")
}

#[test]
fn values_that_agree_however_the_conditions_turn_out_are_equal() {
    for (old, new) in [
        ("!If [A, [a, b, c], [a]]", "[a, !If [A, [b, c], []]]"),
        ("!If [A, [a], [b]]", "!If [NotA, [b], [a]]"),
        ("[a, !If [Both, b, !Ref AWS::NoValue]]", "[a, !If [A, !If [B, [b], []], []]]"),
        ("!If [A, !If [B, [a, b], [a]], !If [B, [b], []]]", "[!If [A, [a], []], !If [B, [b], []]]"),
        ("[!If [A, !Sub 'a,${P}', a]]", "[!Join [',', [a, !If [A, [!Ref P], []]]]]"),
    ] {
        assert_unchanged(&task(None, old), &task(None, new), &[]);
    }
    assert_unchanged(&task(Some("Both"), "[a]"), &task(Some("Both"), "[!If [A, a, b]]"), &[]);
    assert_unchanged(&task(Some("Neither"), "[a]"), &task(Some("NoneOf"), "[a]"), &[]);
}

#[test]
fn values_that_differ_in_one_case_of_the_conditions_are_not_equal() {
    let action = |old: String, new: String| actions(&report(&old, &new, &[]));
    for (old, new) in [
        ("!If [A, [a, b], [a]]", "[a, !If [NotA, [b], []]]"),
        ("!If [A, [a, b], [a]]", "[!If [A, [b], []], a]"),
        ("[a, !If [Both, [b], []]]", "[a, !If [Either, [b], []]]"),
        ("[a, !If [Both, [b], []]]", "[a, !If [A, [b], []]]"),
        ("[!If [A, 'a,b', 'a,']]", "[!Join [',', [a, !If [A, [b], []]]]]"),
    ] {
        assert!(action(task(None, old), task(None, new)).ends_with("replaced"), "{old} {new}");
    }
    assert_eq!(action(task(Some("Either"), "[a]"), task(Some("Either"), "[!If [A, a, b]]")), "Task may-be-replaced");
    assert_eq!(action(task(Some("A"), "[a]"), task(Some("Both"), "[a]")), "Task may-be-removed");
    let redefined = task(None, "[a, !If [A, [b], []]]").replace("[!Ref P, a]", "[!Ref P, z]");
    assert_eq!(action(task(None, "!If [A, [a, b], [a]]"), redefined), "Task may-be-replaced");
}

#[test]
fn a_replacement_spreads_through_a_value_that_is_only_written_differently() {
    let with_queue = |command, name| {
        format!("{}\n  Queue: {{Type: AWS::SQS::Queue, Properties: {{QueueName: {name}}}}}", task(None, command))
    };
    let old = with_queue("!If [A, [!Ref Queue, b], [!Ref Queue]]", "one");
    let new = with_queue("[!Ref Queue, !If [A, [b], []]]", "two");
    assert_eq!(actions(&report(&old, &new, &[])), "Queue replaced, Task replaced");
}

#[test]
fn a_secret_of_one_side_is_kept_in_export_names_and_in_errors_about_the_other() {
    let old = "
Parameters: {Key: {Type: String, Default: hunter2, AllowedValues: [hunter2]}}
Resources: {Topic: {Type: AWS::SNS::Topic}}
Outputs: {Out: {Value: a, Export: {Name: !Ref Key}}, Plain: {Value: a, Export: {Name: x-hunter2}}}";
    let new = "Parameters: {Key: {Type: String, NoEcho: true}}\nResources: {Topic: {Type: AWS::SNS::Topic}}";
    for (flags, code) in [(&[][..], 0), (&["--format", "json"], 0), (&["-p", "Key=hunter3"], 1)] {
        let run = run(old, new, flags);
        assert_eq!(run.code, code, "{}", run.stderr);
        let said = run.stdout + &run.stderr;
        assert!(said.contains("****") && !said.contains("hunter"), "{said}");
    }
}

#[test]
fn a_search_domain_is_replaced_by_a_new_version_unless_its_policy_upgrades_it() {
    let domain = "Resources:\n  Search:\n    Type: AWS::OpenSearchService::Domain\n    Properties: {EngineVersion: v1}";
    let with_policy = |upgrades| format!("{domain}\n    UpdatePolicy: {{EnableVersionUpgrade: {upgrades}}}");
    assert_eq!(edited(domain, "v1", "v2"), "Search replaced");
    assert_eq!(edited(&with_policy(false), "v1", "v2"), "Search replaced");
    assert_eq!(edited(&with_policy(true), "v1", "v2"), "Search changed");
}

#[test]
fn a_computed_name_may_be_that_of_whatever_changes() {
    let old = "
Transform: AWS::LanguageExtensions
Parameters: {Stage: {Type: String}, devName: {Type: String, Default: one}}
Resources: {Queue: {Type: AWS::SQS::Queue, Properties: {QueueName: {Ref: !Sub '${Stage}Name'}}}}";
    let new = old.replace("one", "two");
    assert!(report(old, &new, &[])["cannotTell"][0].as_str().is_some_and(|said| said.contains("touches `Queue`")));
    let given = report(old, &new, &["-p", "Stage=dev"]);
    assert_eq!((actions(&given).as_str(), &given["cannotTell"]), ("Queue may-be-replaced", &json!([])));
    assert_unchanged(old, old, &[]);
}
