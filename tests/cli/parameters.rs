//! `-p`, `--parameters`, `--region`, `--account`, and the note on what was fixed.

use serde_json::{Value, json};

use crate::{Folder, QUEUES, Run};

pub const DECLARED: &str = "\
Parameters:
  Names: {Type: CommaDelimitedList, Default: orders}
  Size: {Type: String, Default: '1'}
Resources: {Topic: {Type: AWS::SNS::Topic}}
";

const LOCATED: &str = "\
Resources:
  Queue: {Map: {x: [!Sub '${AWS::Region}-${AWS::AccountId}']}, Type: AWS::SQS::Queue}
";

fn with_file(content: &str, flags: &str) -> Run {
    Folder::with(DECLARED).and("p", content).run(&format!("event t.yaml --parameters p{flags}"))
}

#[track_caller]
pub fn values(run: Run) -> Value {
    run.json()["templateParameterValues"].take()
}

#[track_caller]
fn resources(run: Run) -> Vec<String> {
    run.json()["Resources"]
        .as_object()
        .unwrap()
        .keys()
        .filter(|id| !id.starts_with("ListExtensionsPin"))
        .cloned()
        .collect()
}

#[test]
fn every_shape_of_file_gives_the_same_values() {
    for content in [
        r#"[{"ParameterKey": "Names", "ParameterValue": "a, b"}, {"ParameterKey": "Size", "ParameterValue": "1.10"}]"#,
        "- {ParameterKey: Names, ParameterValue: [a, b], UsePreviousValue: false}\n- {ParameterKey: Size, ParameterValue: 1.10}",
        r#"["Names=a,b", "Size=1.10"]"#,
        "- Names=a,b\r\n- Size=1.10\r\n",
        r#"{"Parameters": {"Names": "a,b", "Size": 1.10}, "Tags": {"Size": "9"}, "StackPolicy": {"Statement": []}}"#,
        "template-file-path: t.yaml\nparameters:\n  Names: a,b\n  Size: 1.10\ntags:\n  Size: 9\n",
        "\u{feff}{\"Names\": [\"a\", \"b\"], \"Size\": 1.10}",
        r#"{"Stacks": [{"StackName": "app", "Parameters": [{"ParameterKey": "Names", "ParameterValue": "a,b"},
            {"ParameterKey": "Size", "ParameterValue": "1.10"}], "Tags": []}]}"#,
        "StackName: app\nStackStatus: UPDATE_COMPLETE\nParameters: ['Names=a,b', Size=1.10]",
        "Names:\n  - a\n  - b\nSize: 1.10\n",
    ] {
        let run = with_file(content, "");
        assert_eq!(run.stderr, "", "{content}");
        assert_eq!(values(run), json!({"Names": ["a", "b"], "Size": "1.10"}), "{content}");
    }
}

#[test]
fn a_list_of_one_may_have_lost_its_brackets() {
    assert_eq!(values(with_file(r#"{"ParameterKey": "Size", "ParameterValue": "2"}"#, ""))["Size"], "2");
}

#[test]
fn a_file_may_give_no_value() {
    for content in [
        "[]",
        "{}",
        r#"{"Stacks": [{"StackName": "app"}]}"#,
        "template-file-path: t.yaml\ntags: {team: a}",
        "template-file-path: t.yaml\nparameters:",
    ] {
        assert_eq!(values(with_file(content, "")), json!({"Names": ["orders"], "Size": "1"}), "{content}");
    }
}

#[test]
pub fn values_keep_their_text() {
    for (written, text) in [("012345678901", "012345678901"), ("true", "true"), ("'no'", "no"), ("a=b,c", "a=b,c")] {
        assert_eq!(values(with_file(&format!("Size: {written}"), ""))["Size"], text);
        assert_eq!(values(with_file("{}", &format!(" -p Size={text}")))["Size"], text);
    }
    assert_eq!(values(with_file("Names: []", ""))["Names"], json!([""]));
}

#[test]
fn digits_with_a_leading_zero_can_be_a_key() {
    let folder = Folder::with(QUEUES).and("p", "Names: [007]");
    assert_eq!(resources(folder.run("expand t.yaml --format json --parameters p")), ["Queue007"]);
    assert_eq!(resources(folder.run("expand t.yaml --format json -p Names=007")), ["Queue007"]);
}

#[test]
fn a_parameter_may_have_the_name_of_a_section() {
    let template = "Parameters: {Parameters: {Type: String}, Tags: {Type: String}}\nResources: {}";
    let run = Folder::with(template).and("p", "{Parameters: a, Tags: b}").run("event t.yaml --parameters p");
    assert_eq!(values(run), json!({"Parameters": "a", "Tags": "b"}));
}

#[test]
fn a_flag_wins_over_the_file() {
    assert_eq!(values(with_file("{Names: a, Size: 2}", " -p Names=b,c")), json!({"Names": ["b", "c"], "Size": "2"}));
}

#[test]
fn a_later_file_wins() {
    let folder = Folder::with(DECLARED).and("a", "{Names: a, Size: 2}").and("b", "Size: 3");
    let given = |flags| values(folder.run(&format!("event t.yaml {flags}")));
    assert_eq!(given("--parameters a --parameters file://b"), json!({"Names": ["a"], "Size": "3"}));
    assert_eq!(given("--parameters b --parameters a")["Size"], "2");
    assert_eq!(given("-p Size=4 --parameters a --parameters b")["Size"], "4");
    folder.run("expand t.yaml --parameters a --parameters b -o a").fails(1).says(&["overwrite an input"]);
}

#[test]
fn only_the_value_that_wins_must_be_allowed() {
    let folder = Folder::with(QUEUES).and("bad", "Stage: test").and("good", "Stage: prod");
    folder.run("expand t.yaml --parameters bad --parameters good").succeeds();
    folder.run("expand t.yaml --parameters good --parameters bad").fails(1).says(&["bad:1:8"]);
}

#[test]
fn an_assignment_that_sam_reads_differently_is_taken_whole_with_a_warning() {
    for (value, words) in [("\"a,b\"", "quotes"), ("'2'", "quotes"), ("2 Names=b", "another parameter")] {
        let in_file = with_file(&json!([format!("Size={value}")]).to_string(), "");
        assert_eq!(values(in_file.says(&["W9722", "p:1:2", words]))["Size"], value);
        let in_flag = Run::of(Folder::with(DECLARED).command("event t.yaml -p").arg(format!("Size={value}")));
        assert_eq!(values(in_flag.says(&["W9722", words]))["Size"], value);
    }
    for content in ["- Size=two words", "- Size=a=b", "- Size=\"", "Size: '\"a\" B=2'"] {
        assert_eq!(with_file(content, "").succeeds().stderr, "", "{content}");
    }
}

#[test]
fn a_resolved_value_holds_for_the_name_that_it_was_read_under() {
    let template = "Parameters:
  Zones: {Type: 'AWS::SSM::Parameter::Value<List<String>>', Default: /zones}
  Size: {Type: String, Default: '1'}
Resources: {}";
    let folder =
        Folder::with(template).and("p", "- {ParameterKey: Zones, ParameterValue: /live, ResolvedValue: 'a,b'}");
    let zones = |flags| values(folder.run(&format!("event t.yaml {flags}")))["Zones"].take();
    assert_eq!(zones("--parameters p"), json!(["a", "b"]));
    assert_eq!(zones("--parameters p -p Zones=/live"), json!(["a", "b"]));
    assert_eq!(zones("--parameters p -p Zones=/other"), "/other");
    assert_eq!(zones("--parameters p --resolved Zones=c"), json!(["c"]));
    folder.run("event t.yaml --resolved Size=2").fails(1).says(&["not one of SSM's", "`-p`"]);
    folder.run("event t.yaml --resolved Zone=a").fails(1).says(&["did you mean `Zones`?"]);
}

#[test]
fn what_is_ambiguous_in_a_file_is_refused_at_its_line() {
    for (content, place, cause) in [
        ("Names: a\nSize: no", "p:2:7", "boolean"),
        ("Names: [a, On]", "p:1:12", "boolean"),
        ("Size: True", "p:1:7", "boolean"),
        ("Names: [a, 'b,c']", "p:1:12", "comma"),
        ("- Size=1\n- Size=2", "p:2:3", "twice"),
        ("- Size=1\n- {ParameterKey: Size, UsePreviousValue: true}", "p:2:3", "twice"),
        ("Size: 1\nSize: 2", "p:2:1", "twice"),
        ("Names: a\nSize:", "p:2:", "null"),
        ("Size: {a: b}", "p:1:7", "must be text"),
        ("Names: [[a]]", "p:1:9", "must be text"),
        ("Size: [1, 2]", "p:1:7", "takes one value"),
        ("- ParameterKey: Size", "p:1:3", "no `ParameterValue`"),
        ("- {ParameterKey: Size, ParameterValue: 2, UsePreviousValue: true}", "p:1:3", "both"),
        ("- {Key: Size, Value: 2}", "p:1:3", "names no parameter"),
        ("- Size = 2", "p:1:3", "not `Name=value`"),
        ("- ParameterKey=Size,ParameterValue=2", "p:1:3", "not `Name=value`"),
        ("Parameters: {Names: a}\nSize: 2", "p:2:1", "beside `Parameters`"),
        (DECLARED, "p:4:1", "a template is not a parameter file"),
        ("Names=a\nSize=2", "--> p", "not a parameter file"),
        ("Stacks: [{StackName: a}, {StackName: b}]", "--> p", "--stack-name"),
        ("- {ParameterKey: Names, ParameterValue: a,b}", "p:1:", "has a comma in quotes"),
        ("- {ParameterKey: Size, ParameterValue: '****'}", "p:1:", "mask"),
        ("", "--> p", "empty"),
    ] {
        with_file(content, "").fails(1).says(&[place, cause]);
    }
}

#[test]
fn a_bare_word_cannot_hide_behind_many_booleans() {
    with_file(&format!("Names: [{}no]", "true, ".repeat(2000)), "").fails(1).says(&["this bare word"]);
}

#[test]
fn an_undeclared_name_is_a_warning_in_a_file_and_an_error_in_a_flag() {
    with_file("Size: 2\nNmaes: a", "").succeeds().says(&["warning", "`Nmaes`", "p:2:", "did you mean `Names`?"]);
    with_file("{}", " -p Nmaes=a").fails(1).says(&["error", "`Nmaes`", "did you mean `Names`?"]);
}

#[test]
fn a_malformed_flag_is_a_wrong_call() {
    let folder = Folder::with(QUEUES);
    folder.run("expand t.yaml -p Names").fails(2).says(&["NAME=VALUE"]);
    folder.run("expand t.yaml -p =a").fails(2).says(&["NAME=VALUE"]);
    folder.run("expand t.yaml -p Names=a -p Names=b").fails(2).says(&["two values", "Names=a,b"]);
    folder.run("expand t.yaml --account 12345678901").fails(2).says(&["12 digits"]);
    folder.run("expand t.yaml --region EU-West-1").fails(2).says(&["not a region"]);
    folder.run("expand t.yaml --format xml").fails(2).says(&["yaml, json"]);
    folder.run("expand t.yaml -p").fails(2).says(&["-p <NAME=VALUE>"]);
    folder.run("expand").fails(2).says(&["TEMPLATE"]);
}

#[test]
fn a_value_must_be_among_the_allowed_ones() {
    let folder = Folder::with(QUEUES)
        .and("p", "Names: a\nStage: test")
        .and("bad", QUEUES.replace("Default: dev", "Default: qa"));
    folder.run("expand t.yaml -p Stage=prod").succeeds();
    folder.run("expand t.yaml -p Stage=Prod").fails(1).says(&["`Prod`", "AllowedValues", "t.yaml:4:", "mean `prod`"]);
    folder.run("expand t.yaml --parameters p").fails(1).says(&["`test`", "p:2:8", "`dev`, `prod`"]);
    folder.run("expand t.yaml --parameters p -p Stage=dev").succeeds();
    folder.run("expand bad").fails(1).says(&["`qa`", "bad:4:34"]);
}

#[test]
fn allowed_values_apply_to_items_and_to_numbers() {
    let folder = Folder::with(
        "Parameters:
  Zones: {Type: CommaDelimitedList, AllowedValues: [a, b]}
  Ratio: {Type: Number, AllowedValues: [1.0, 2]}
  Debug: {Type: String, AllowedValues: [yes, no]}
Resources: {Topic: {Type: AWS::SNS::Topic}}",
    );
    folder.run("expand t.yaml -p Zones=b,a -p Ratio=1 -p Debug=true").succeeds();
    folder.run("expand t.yaml -p Zones=").succeeds();
    folder.run("expand t.yaml -p Zones=a,c").fails(1).says(&["`c` is not"]);
    folder.run("expand t.yaml -p Ratio=3").fails(1).says(&["`3` is not"]);
    folder.run("expand t.yaml -p Debug=yes").fails(1).says(&["quote them"]);
}

#[test]
fn the_region_comes_from_the_flag_then_the_environment() {
    let folder = Folder::with(QUEUES);
    let region = |flags: &str, first, second| {
        let mut command = folder.command(&format!("event t.yaml{flags}"));
        Run::of(command.env("AWS_REGION", first).env("AWS_DEFAULT_REGION", second)).json()["region"].take()
    };
    assert_eq!(region(" --region eu-west-1", "eu-west-2", "eu-west-3"), "eu-west-1");
    assert_eq!(region("", "eu-west-2", "eu-west-3"), "eu-west-2");
    assert_eq!(region("", "", "eu-west-3"), "eu-west-3");
}

#[test]
fn the_region_and_account_are_never_guessed() {
    let folder = Folder::with(LOCATED);
    for command in ["expand", "check", "event"] {
        folder.run(&format!("{command} t.yaml --account 012345678901")).fails(1).says(&["--region"]);
        folder.run(&format!("{command} t.yaml --region eu-west-1")).fails(1).says(&["--account"]);
    }
    let run = folder.run("expand t.yaml --format json --region eu-west-1 --account 012345678901");
    let run = run.says(&["the region eu-west-1", "the account 012345678901"]).hides("--pin");
    assert_eq!(resources(run), ["QueueEuWest1012345678901"]);
}

#[test]
fn the_note_names_what_was_fixed() {
    let folder = Folder::with(QUEUES);
    folder.run("expand t.yaml").succeeds().says(&["note", "`Names` (its Default)", "the pin refuses"]);
    let given = folder.run("expand t.yaml -p Names=a,b -p Stage=prod --format json").says(&["`Names`"]);
    assert!(!given.stderr.contains("Default") && !given.stderr.contains("Stage"), "{}", given.stderr);
    assert_eq!(resources(given), ["QueueA", "QueueB"]);

    let unpinned = folder.run("expand t.yaml --no-pin --format json").says(&["`Names`", "there is no pin"]);
    assert!(!unpinned.stdout.contains("ListExtensionsPin"));
    assert_eq!(Folder::with(DECLARED).run("expand t.yaml").succeeds().stderr, "");
}

#[test]
fn the_previous_value_is_not_the_default() {
    let previous = |name| format!("[{{ParameterKey: {name}, ParameterValue: '', UsePreviousValue: 'true'}}]");
    let folder =
        Folder::with(QUEUES).and("names", previous("Names")).and("stage", previous("Stage")).and("p", "Names: a");
    folder.run("expand t.yaml --parameters names").fails(1).says(&[
        "E9211",
        "`Names`",
        "UsePreviousValue",
        "-p Names=",
    ]);
    for (flags, made) in [
        ("--parameters names -p Names=a", "QueueA:"),
        ("--parameters p --parameters names", "QueueA:"),
        ("--parameters names --parameters p", "QueueA:"),
        ("--parameters stage", "QueueOrders:"),
    ] {
        assert!(folder.run(&format!("expand t.yaml {flags}")).succeeds().stdout.contains(made), "{flags}");
    }
}

#[test]
fn a_name_in_another_case_is_an_error() {
    for content in ["names: a", "[NAMES=a]", "[{ParameterKey: names, UsePreviousValue: true}]", "Names: a\nnames: b"] {
        let run = with_file(content, "").fails(1).says(&["`Names` in another case", "p:"]).hides("W9712");
        assert_eq!(run.stderr.matches("E9721").count(), 1, "{content}");
    }
    let both = Folder::with(QUEUES).and("u.yaml", QUEUES.replace("Names", "NAMES")).and("p", "Names: a\nNAMES: b");
    both.run("check t.yaml u.yaml --parameters p").succeeds();
}

#[test]
fn a_list_in_quotes_of_its_own_is_an_error_outside_a_samconfig() {
    for content in [r#"- Names="a,b""#, r#"Names: "'a,b'""#, r#"[{ParameterKey: Names, ParameterValue: '"a,b"'}]"#] {
        with_file(content, "").fails(1).says(&["E9721", "quotes of its own"]);
    }
    with_file("{}", r#" -p Names="a,b""#).fails(1).says(&["quotes of its own"]);
    assert_eq!(values(with_file(r#"Names: ['"a"']"#, ""))["Names"], json!(["\"a\""]));
    let samconfig = r#"default: {deploy: {parameters: {parameter_overrides: 'Names="a,b"'}}}"#;
    assert_eq!(values(with_file(samconfig, ""))["Names"], json!(["a", "b"]));
}

#[test]
fn a_list_in_quotes_of_its_own_gets_the_error_and_not_the_warning_too() {
    let folder = Folder::with(QUEUES).and("p", r#"- Names="a,b""#);
    for command in ["expand", "check", "lint"] {
        for flags in ["--parameters p", r#"-p Names="a,b""#] {
            let run = folder.run(&format!("{command} t.yaml {flags}")).hides("W9722");
            assert_eq!((run.stdout + &run.stderr).matches("E9721").count(), 1, "{command} {flags}");
        }
    }
}
