//! `scan`, with the real checkov and cfn-guard, and with reports that a script plays back.
#![cfg(unix)]

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::lint::{assert_lines, with_tools};
use crate::{Folder, PLAIN, QUEUES, Run};

const CHECKOV: &str = "checkov -d {} --framework cloudformation --skip-download -o sarif --output-file-path {out}";
const GUARD: &str = "cfn-guard validate -d {} -r rules.guard --structured -S none -o sarif";
const RULES: &str = "\
let buckets = Resources.*[ Type == 'AWS::S3::Bucket' ]
let ingresses = Resources.*[ Type == 'AWS::EC2::SecurityGroupIngress' ]
rule encrypted when %buckets !empty { %buckets.Properties.BucketEncryption exists }
rule without_ssh when %ingresses !empty { %ingresses.Properties.FromPort != 22 }
";

fn scan(folder: &Folder, arguments: &str) -> Run {
    let mut command = with_tools(folder, folder.command(&format!("scan {arguments}")));
    Run::of(command.env("CKV_SKIP_PACKAGE_UPDATE_CHECK", "true"))
}

/// SSH is open to the world, and one bucket of five is not encrypted. One port's finding is suppressed.
fn repetitive() -> String {
    let mut text = String::from("Resources:\n");
    for (name, port) in [("Web", 443), ("Ssh", 22), ("Mail", 587), ("Desktop", 3389), ("Admin", 8443), ("Proxy", 3128)]
    {
        let comment = if port == 3389 { "    # checkov:skip=CKV_AWS_25:behind a VPN\n" } else { "" };
        text += &format!(
            "  Ingress{name}:\n{comment}    Type: AWS::EC2::SecurityGroupIngress
    Properties:
      Description: One port of the public services
      GroupId: sg-0a1b2c3d
      IpProtocol: tcp
      FromPort: {port}
      ToPort: {port}
      CidrIp: 0.0.0.0/0\n"
        );
    }
    for name in ["Orders", "Refunds", "Logs", "Mail", "Audit"] {
        let encryption = "      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}\n";
        text += &format!(
            "  Bucket{name}:
    Type: AWS::S3::Bucket
    Properties:
      VersioningConfiguration: {{Status: Enabled}}
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true\n{}",
            if name == "Logs" { "" } else { encryption }
        );
    }
    text
}

/// Each rule that a resource breaks, before and after `fold`, as `RULE LogicalId` in lower case.
fn broken_rules(scanner: &str) -> [BTreeSet<String>; 2] {
    let folder = Folder::with(repetitive()).and("rules.guard", RULES);
    let folded = folder.run("fold t.yaml").succeeds().stdout;
    assert!(folded.matches("Map:").count() >= 2 && !folded.contains("IngressSsh:"), "{folded}");
    let run = scan(&folder.and("folded.yaml", folded), &format!("t.yaml folded.yaml -f json -- {scanner}"));
    assert_eq!(run.code, 2, "{run:#?}");
    let found: Vec<Value> = serde_json::from_str(&run.stdout).unwrap();
    ["t.yaml", "folded.yaml"].map(|file| {
        let of_each_member = |finding: &Value| {
            let message = finding["Message"].as_str().unwrap();
            let entry = finding["Location"]["Path"][1].as_str().unwrap();
            let items = message.rsplit_once("(for ").map_or("", |(_, items)| items.trim_end_matches(')'));
            let keys = items.split("; ").map(|item| item.rsplit(' ').next().unwrap());
            Vec::from_iter(
                keys.map(|key| format!("{} {entry}{key}", finding["Rule"]["Id"].as_str().unwrap()).to_lowercase()),
            )
        };
        found.iter().filter(|finding| finding["Filename"] == file).flat_map(of_each_member).collect()
    })
}

#[test]
fn checkov_finds_the_same_before_and_after_fold() {
    let [before, after] = broken_rules(CHECKOV);
    assert!(before.contains("ckv_aws_24 ingressssh") && !before.contains("ckv_aws_25 ingressdesktop"), "{before:#?}");
    assert_eq!(before, after);
}

#[test]
fn cfn_guard_finds_the_same_before_and_after_fold() {
    let [before, after] = broken_rules(GUARD);
    assert_eq!(Vec::from_iter(&before), ["encrypted bucketlogs", "without_ssh ingressssh"]);
    assert_eq!(before, after);
}

#[test]
fn a_finding_is_at_the_value_that_caused_it_in_the_environment_that_has_it() {
    let template = "\
Transform: ListExtensions
Parameters:
  Stage: {Type: String}
  Token: {Type: String, NoEcho: true, Default: hunter2}
Locals:
  Ports:
    dev:
      - {Key: web, Port: 443}
      - {Key: ssh, Port: 22}
    prod: [{Key: web, Port: 443}]
Resources:
  Ingress:
    Map: {row: !GetAtt Ports.$Stage}
    Type: AWS::EC2::SecurityGroupIngress
    Properties: {FromPort: !GetAtt row.Port}
";
    let rules = format!(
        "{RULES}rule no_waits {{ Resources.*.Type != /Wait/ }}\nrule marked {{ Parameters.Token.Mark exists }}"
    );
    let folder =
        Folder::with(template).and("rules.guard", rules).and("dev.yaml", "Stage: dev").and("prod.yaml", "Stage: prod");
    let pinned = folder.run("expand t.yaml -p Stage=prod").succeeds().stdout;
    assert!(pinned.contains("WaitCondition"));
    let arguments = format!("-f parseable --environment dev.yaml --environment prod.yaml -- {GUARD} -- t.yaml u.yaml");
    let run = scan(&folder.and("u.yaml", pinned), &arguments).hides("hunter2").hides("[L:");
    let expected: [&[&str]; 3] = [
        &["t.yaml:4:", "MARKED", "****"],
        &["t.yaml:9:26:", "WITHOUT_SSH", "(for environment = dev.yaml, row = ssh)"],
        &["u.yaml:", "MARKED"],
    ];
    assert_lines(&run, &expected);
}

/// A result on this line of the first file that is scanned.
pub fn result(rule: &str, line: usize, mut rest: Value) -> Value {
    let place = json!({"artifactLocation": {"uri": "file:///any/template-0.yaml"}, "region": {"startLine": line}});
    (rest["ruleId"], rest["locations"]) = (json!(rule), json!([{"physicalLocation": place}]));
    rest
}

pub fn played_back(folder: &Folder, arguments: &str, run: Value) -> Run {
    std::fs::write(folder.path("report"), json!({"runs": [run]}).to_string()).unwrap();
    with_script(folder, arguments, "cat report")
}

fn with_script(folder: &Folder, arguments: &str, script: &str) -> Run {
    Run::of(folder.command(&format!("scan {arguments} -- sh -c")).args([script, "{}", "{out}"]))
}

#[test]
fn only_a_result_that_passed_or_is_suppressed_is_left_out() {
    let results = [
        result("PASSED", 2, json!({"kind": "pass"})),
        result("SKIPPED", 2, json!({"suppressions": [{"kind": "inSource"}]})),
        result("REJECTED", 2, json!({"suppressions": [{"kind": "external", "status": "rejected"}]})),
        result("PAST_THE_END", 99, json!({"level": "note"})),
        json!({"ruleId": "ELSEWHERE", "locations": [{"physicalLocation": {"artifactLocation": {"uri": "app.py"}}}]}),
    ];
    let run = played_back(&Folder::with(PLAIN), "-f parseable t.yaml", json!({"results": results}));
    assert_lines(&run, &[&["app.py:1:", "ELSEWHERE"], &["t.yaml:1:", "PAST_THE_END"], &["t.yaml:2:3:", "REJECTED"]]);
    assert_eq!(run.code, 4 | 8);
}

#[test]
fn a_scanner_that_gives_no_whole_report_has_not_passed() {
    let folder = Folder::with(PLAIN).and("clean", r#"{"runs": [{"results": []}]}"#);
    for script in ["cat clean", "echo banner; mkdir $1/in; cp clean $1/in/x.sarif"] {
        with_script(&folder, "t.yaml", script).succeeds();
    }
    for script in [
        "true",
        "echo Passed",
        "echo '{\"runs\": []}'",
        "echo '{\"runs\": [{}]}'",
        "echo '{\"runs\": [{\"results\": [], \"invocations\": [{\"executionSuccessful\": false}]}]}'",
        "cat clean; exit 5",
        "cat clean; kill -9 $$",
        "cp clean $1/one.sarif; echo > $1/other.sarif",
    ] {
        with_script(&folder, "t.yaml", script).fails(1).says(&["E9853"]);
    }
    folder.run("scan t.yaml -- no-such-scanner {}").fails(1).says(&["E9852", "`no-such-scanner`"]);
    folder.run("scan t.yaml -- checkov -d .").fails(1).says(&["no `{}`"]);
    folder.run("scan -- checkov -d {} t.yaml").fails(1).says(&["there is no template"]);
}

#[test]
fn what_the_scanner_was_not_shown_is_an_error_and_a_stand_in_is_named() {
    let unreached =
        "    MapOptions: {Where: {Fn::Calc: '${Size} * ${Size} == 1234567'}}\n  Topic: {Type: AWS::SNS::Topic}";
    let folder =
        Folder::with(format!("{}{unreached}", QUEUES.replace("Resources:", "  Size: {Type: Number}\nResources:")))
            .and("faulty.yaml", QUEUES.replace("!Ref Names", "!GetAtt Names.Gone"))
            .and("broken.yaml", "Resources: [");
    let run = played_back(&folder, "-f parseable t.yaml faulty.yaml broken.yaml", json!({"results": []}));
    assert_lines(&run, &[&["broken.yaml:", ":E9"], &["faulty.yaml:7:", ":E9"], &["t.yaml:7:", "E9854"]]);
    assert_eq!(run.says(&["made-up values of `Size`"]).code, 2);
}

const OPEN_TO: &str = "\
Parameters:
  Cidr: {Type: String, Default: 10.0.0.0/8}
  Port: {Type: Number}
  Token: {Type: String, NoEcho: true}
Resources:
  Ingress:
    # checkov:skip=CKV_AWS_23:named by its port
    Type: AWS::EC2::SecurityGroupIngress
    Properties: {GroupId: sg-1, IpProtocol: tcp, FromPort: !Ref Port, ToPort: !Ref Port, CidrIp: !Ref Cidr}
";

#[test]
fn the_scanner_reads_the_given_values_and_no_secret() {
    let family = OPEN_TO.replace("    Type: AWS", "    Map: {name: [a]}\n    Type: AWS");
    let folder = Folder::with(OPEN_TO)
        .and("u.yaml", format!("{family}Transform: ListExtensions\n"))
        .and("dev.yaml", "Port: 22")
        .and("prod.yaml", "{Cidr: 0.0.0.0/0, Port: 22, Token: hunter2}")
        .and("clean", r#"{"runs": [{"results": []}]}"#);
    let arguments = "-f parseable --environment dev.yaml --environment prod.yaml t.yaml u.yaml";
    let expected: [&[&str]; 2] = [
        &["t.yaml:6:", "CKV_AWS_24", "(for environment = prod.yaml)"],
        &["u.yaml:6:", "CKV_AWS_24", "(for environment = prod.yaml, name = a)"],
    ];
    assert_lines(&scan(&folder, &format!("{arguments} -- {CHECKOV}")), &expected);

    with_script(&folder, arguments, "cat $0/* > seen; cat clean").succeeds();
    let seen = folder.read("seen");
    let counts =
        ["Default: 10.0.0.0/8", "Default: 0.0.0.0/0", "Default: 22", "hunter2"].map(|text| seen.matches(text).count());
    assert_eq!(counts, [2, 2, 4, 0], "{seen}");
}

#[test]
fn an_include_that_the_scanner_has_not_seen_is_a_warning() {
    let include = |location| format!("  Fn::Transform: {{Name: AWS::Include, Parameters: {{Location: {location}}}}}\n");
    let plain = format!("Resources:\n{}  Topic: {{Type: AWS::SNS::Topic}}\n", include("'s3://shared/more.yaml'"));
    let folder = Folder::with(&plain)
        .and("u.yaml", format!("{plain}Transform: ListExtensions\n"))
        .and("v.yaml", format!("Resources:\n{}", include("absent.yaml")))
        .and("w.yaml", format!("{plain}Metadata: {{cfn-lint: {{config: {{ignore_checks: [W9120]}}}}}}\n"));
    let run = played_back(&folder, "-f parseable t.yaml u.yaml v.yaml w.yaml", json!({"results": []}));
    let expected: [&[&str]; 3] = [
        &["t.yaml:2:", "W9120", "the scanner has not seen"],
        &["u.yaml:2:", "W9120", "the scanner has not seen"],
        &["v.yaml:2:", "W9120", "`absent.yaml`"],
    ];
    assert_lines(&run, &expected);
    assert_eq!(run.code, 4);
}
