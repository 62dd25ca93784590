//! `lint`, with the real cfn-lint. It takes seconds to start, so each test lints many templates in one run.

use std::env;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::{Folder, Run};

const MISSPELT: &str = "\
Transform: ListExtensions
Resources:
  Topic:
    Map: {name: [a, b]}
    Type: AWS::SNS::Topic
    Properties: {DisplayNme: !Ref name}
";

/// With the tools that `make` installs, or else those on `PATH`, and no settings from the user's home.
pub fn with_tools(folder: &Folder, mut command: Command) -> Command {
    let installed = Path::new(env!("CARGO_MANIFEST_DIR")).join(".tools/bin");
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([installed].into_iter().chain(env::split_paths(&inherited))).unwrap();
    command.current_dir(folder.path("")).env("PATH", path).env("HOME", folder.path("home"));
    command.env_remove("AWS_REGION").env_remove("AWS_DEFAULT_REGION").env("AWS_EC2_METADATA_DISABLED", "true");
    command
}

pub fn lint(folder: &Folder, arguments: &str) -> Command {
    with_tools(folder, folder.command(format!("lint {arguments}").trim_end()))
}

/// Each template in `tests/cli/lint/` says what must be found in it: `#> CODE text` at the end of a line stands for one
/// finding on that line, whose message has the text. Nothing else may be found.
#[test]
fn each_finding_is_on_the_line_that_says_so() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/lint");
    let (mut folder, mut expected) = (Folder::with("Resources: {Topic: {Type: AWS::SNS::Topic}}"), Vec::new());
    for entry in fs::read_dir(fixtures).unwrap().map(Result::unwrap) {
        let (name, text) =
            (format!("stacks/{}", entry.file_name().display()), fs::read_to_string(entry.path()).unwrap());
        for (line, number) in text.lines().zip(1..) {
            for (code, words) in line.split("#> ").skip(1).map(|mark| mark.trim().split_once(' ').unwrap()) {
                expected.push((format!("{name}:{number}:"), format!(":{code}:"), words.to_owned()));
            }
        }
        folder = folder.and(&name, text);
    }
    let run = Run::of(&mut lint(&folder, "-f parseable -c I1022,I3042 -p Zones=us-east-1a,us-east-1b stacks/*.yaml"));
    assert_eq!((run.code, run.stderr.as_str()), (2 | 4 | 8, ""));

    let mut unexpected: Vec<_> = run.stdout.lines().collect();
    expected.retain(|(place, code, words)| {
        let found =
            unexpected.iter().position(|line| line.starts_with(place) && line.contains(code) && line.contains(words));
        found.map(|index| unexpected.remove(index)).is_none()
    });
    assert!(expected.is_empty() && unexpected.is_empty(), "missing: {expected:#?}\nunexpected: {unexpected:#?}");
    run.hides("hunter2").hides("../");
}

#[test]
fn the_examples_have_no_findings() {
    let folder = Folder::with("");
    let mut command =
        lint(&folder, "examples/**/*.yaml --ignore-templates examples/**/*.expanded.yaml examples/*/shared/*");
    let run = Run::of(command.current_dir(env!("CARGO_MANIFEST_DIR")));
    assert_eq!((run.code, run.stdout.as_str(), run.stderr.as_str()), (0, "", ""));
}

#[test]
fn a_plain_template_gets_just_what_cfn_lint_gives_it() {
    let folder = Folder::with(
        "Parameters: {Spare: {Type: String}}\nResources:\n  Topic: {Type: AWS::SNS::Topic, DependsOn: Gone}",
    )
    .and("refused by us.yaml", "Resources: {Queue: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: 0xFFFF}}}")
    .and("[broken].yaml", "Resources: [");
    let mut theirs = with_tools(&folder, Command::new("cfn-lint"));
    let [theirs, ours] = [theirs.args(["-f", "json", "*.yaml"]), &mut lint(&folder, "-f json *.yaml")].map(Run::of);
    let [expected, found] = [&theirs, &ours].map(|run| serde_json::from_str::<Value>(&run.stdout).unwrap());
    assert_eq!(expected.as_array().unwrap().len(), 4, "{expected:#}");
    assert_eq!((found, ours.code), (expected, theirs.code));
}

#[test]
fn an_editor_gets_json_for_standard_input_and_its_nested_template_is_found() {
    let nested = "  Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: child.yaml, Parameters: {}}}";
    let folder = Folder::with(format!("{MISSPELT}{nested}"))
        .and("child.yaml", "Parameters: {Size: {Type: Number}}\nResources: {Topic: {Type: AWS::SNS::Topic}}");
    let mut command = lint(&folder, "--format json --ignore-checks W3002 --");
    let run = Run::of(command.stdin(File::open(folder.path("t.yaml")).unwrap()));
    let found: Vec<Value> = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(found.iter().map(|finding| &finding["Rule"]["Id"]).collect::<Vec<_>>(), ["E3002", "E3043"]);
    assert_eq!((run.code, &found[0]["Filename"], &found[0]["Level"]), (2, &Value::Null, &json!("Error")));
    let location = json!({
        "Start": {"LineNumber": 6, "ColumnNumber": 18},
        "End": {"LineNumber": 6, "ColumnNumber": 28},
        "Path": ["Resources", "Topic", "Properties", "DisplayNme"],
    });
    assert_eq!(found[0]["Location"], location);
}

#[test]
fn cfnlintrc_names_the_templates_the_format_and_what_is_ignored() {
    let settings =
        "templates: ['**/*.yaml']\nignore_templates: [old/*]\nignore_checks: [E3002, W9603]\nformat: parseable";
    let undeclared = MISSPELT.replace("Transform: ListExtensions", "Parameters: {Spare: {Type: String}}");
    let folder = Folder::with(undeclared).and("old/t.yaml", "[").and(".cfnlintrc", settings);
    let folder = folder.and("home/.cfnlintrc", "output_file: report.txt\nformat: json");
    assert_eq!(Run::of(&mut lint(&folder, "--non-zero-exit-code error")).succeeds().stdout, "");
    assert_eq!(folder.read("report.txt"), "t.yaml:1:14:1:19:W2001:Parameter Spare not used.\n");
}

/// `Mode` is left to deploy time, and `Names` and the region shape the expansion.
const TRACED: &str = "\
Transform: ListExtensions
Parameters:
  Names: {Type: CommaDelimitedList}
  Mode: {Type: String, Default: Active}
Resources:
  Function:
    Map: {name: !Ref Names}
    Type: AWS::Lambda::Function
    Properties:
      FunctionName: !Ref name
      Role: arn:aws:iam::111122223333:role/worker
      Code: {ImageUri: worker}
      PackageType: Image
      TracingConfig: {Mode: !Ref Mode}
";
const DELAYED: &str = "\
Parameters:
  Delay: {Type: Number, Default: 5}
  Key: {Type: Number, NoEcho: true}
Resources:
  Queue: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: !Ref Delay, MaximumMessageSize: !Ref Key}}
";

/// Each line of the output must have all the words of one of `expected`, in that order.
#[track_caller]
pub fn assert_lines(run: &Run, expected: &[&[&str]]) {
    let lines: Vec<_> = run.stdout.lines().collect();
    let fits = |(line, words): (&&str, &&[&str])| words.iter().all(|word| line.contains(word));
    assert!(lines.len() == expected.len() && lines.iter().zip(expected).all(fits), "{}{}", run.stdout, run.stderr);
}

#[test]
fn given_values_reach_cfn_lint_and_each_environment_is_named_where_they_differ() {
    let folder = Folder::with(TRACED.replace("      PackageType", "      Timout: 3\n      PackageType"))
        .and("plain.yaml", DELAYED)
        .and("dev.json", r#"{"Names": "a"}"#)
        .and("prod.json", r#"{"Names": "b", "Mode": "Actvie"}"#);
    let arguments =
        "-f parseable -p Delay=5000 -p Key=777 --environment dev.json --environment prod.json t.yaml plain.yaml";
    let run = Run::of(&mut lint(&folder, arguments)).hides("777").hides("values-");
    let expected: [&[&str]; 3] = [
        &["plain.yaml:5:", "maximum of 900", "'5000'"],
        &["t.yaml:13:", "E3002", "(for name = a; name = b)"],
        &["t.yaml:15:", "'Actvie'", "(for environment = prod.json, name = b)"],
    ];
    assert_lines(&run, &expected);
}

#[test]
fn cfn_lints_own_values_and_regions_reach_the_expansion() {
    let own = "Metadata: {cfn-lint: {config: {regions: [eu-west-2], parameters: [{Names: [b c]}]}}}";
    let by_region =
        "  Topic: {Map: {x: [!Ref AWS::Region]}, MapOptions: {Key: !Ref x}, Type: AWS::SNS::Topic, Spare: 1}";
    let folder = Folder::with(TRACED)
        .and("own.yaml", format!("{TRACED}{by_region}\n{own}"))
        .and("plain.yaml", DELAYED)
        .and("other.yaml", MISSPELT)
        .and("deploy/t.yaml", "{template-file-path: t.yaml, parameters: {Names: 'a b', Nmaes: c}}")
        .and("deploy/plain.yaml", "{template-file-path: plain.yaml, parameters: {Delay: '901'}}")
        .and("deploy/other.yaml", "{template-file-path: other.yaml}")
        .and(".cfnlintrc", "{deployment_files: [deploy/*.yaml], merge_configs: true, regions: [us-west-2]}");
    let run = Run::of(&mut lint(&folder, "-f parseable t.yaml own.yaml plain.yaml")).says(&["`Nmaes`"]);
    let expected: [&[&str]; 5] = [
        &["own.yaml:10:", "'b c'"],
        &["own.yaml:15:", "Spare", "x = eu-west-2"],
        &["plain.yaml:", "'Key' is a required property of deploy/plain.yaml"],
        &["plain.yaml:5:", "maximum of 900"],
        &["t.yaml:10:", "'a b'"],
    ];
    assert_lines(&run, &expected);
    assert_eq!(folder.run("lint -L").succeeds().stdout, "other.yaml\nplain.yaml\nt.yaml\n");
}

#[test]
fn one_executable_takes_the_call_of_aws_editor_extension() {
    let folder = Folder::with(MISSPELT);
    let mut command = with_tools(&folder, Command::new(env!("CARGO_BIN_EXE_cfn-lists-lint")));
    let run = Run::of(command.args(["--format", "json", "--include-checks", "I"]).arg(folder.path("t.yaml")));
    let found: Vec<Value> = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.code, found.len(), &found[0]["Rule"]["Id"]), (2, 1, &json!("E3002")));
    for flags in ["-i W1,W2", "--regions us-east-1", "-x E3012:strict=true", "-a rules.module"] {
        assert_eq!(folder.run(&format!("lint -L {flags} t.yaml")).succeeds().stdout, "t.yaml\n");
    }
}

#[test]
fn the_manual_shows_our_own_display() {
    let folder = Folder::with("").and("template.yaml", MISSPELT);
    let run = Run::of(&mut lint(&folder, "template.yaml"));
    let shown = format!("```text\n{}\n```", run.stdout.trim_end());
    assert!(run.code == 2 && include_str!("../../docs/lint.md").contains(&shown), "{}{}", run.stdout, run.stderr);
}

#[test]
fn a_fault_that_stops_the_expansion_needs_no_cfn_lint_and_cannot_be_ignored() {
    let folder = Folder::with(MISSPELT.replace("!Ref name", "!GetAtt name.Size").replace("[a, b]", "[{Key: a}]"));
    let run = Run::of(folder.command("lint -f parseable -i E -- t.yaml absent").env("PATH", ""));
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(
        lines[0].starts_with("absent:1:1:1:2:E9701:") && lines[1].starts_with("t.yaml:6:30:6:47:E9401:"),
        "{run:#?}"
    );
    assert_eq!((run.code, lines.len()), (2, 2));
}

#[test]
fn a_wrong_call_exits_with_1_as_in_cfn_lint() {
    let folder = Folder::with(MISSPELT);
    folder.run("lint t.yaml --format html").fails(1).says(&["html", "parseable"]);
    folder.run("lint --update-specs").fails(1).says(&["run `cfn-lint --update-specs`"]);
    folder.run("lint --deployment-files t.yaml").fails(1).says(&["no `template-file-path`"]);
    folder.run("lint t.yaml -p Names").fails(1).says(&["NAME=VALUE"]);
    folder.run("lint t.yaml --parameters Token=hunter2").fails(1).says(&["-p NAME=VALUE"]).hides("hunter2");
    folder.and(".cfnlintrc", "format: html").run("lint t.yaml").fails(1).says(&["`html`"]);
}

#[test]
fn a_missing_cfn_lint_is_reported_with_how_to_install_it() {
    for arguments in ["lint t.yaml", "lint --version"] {
        Run::of(Folder::with(MISSPELT).command(arguments).env("PATH", "")).fails(1).says(&["E9850", "pip install"]);
    }
}

#[cfg(unix)]
mod with_a_script_for_cfn_lint {
    use std::os::unix::fs::symlink;

    use super::*;

    fn lint_with(script: &str, arguments: &str) -> (Folder, Run) {
        let folder = Folder::with(MISSPELT).and("second.yaml", MISSPELT).and("tmp/.keep", "");
        let folder = folder.and("script", format!("#!/bin/sh\n{script}"));
        // Made by another process, so that no thread of this one can hold it open while it is run.
        Command::new("install")
            .args(["-m", "755"])
            .arg(folder.path("script"))
            .arg(folder.path("cfn-lint"))
            .status()
            .unwrap();
        symlink(env!("CARGO_BIN_EXE_cfn-lists"), folder.path("cfn-lists")).unwrap();
        let run = Run::of(lint(&folder, arguments).env("PATH", folder.path("")).env("TMPDIR", folder.path("tmp")));
        assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 1, "a temporary file was left");
        (folder, run)
    }

    #[test]
    fn one_run_gets_every_file_and_flag() {
        let arguments = "-e -i W1,W2 -x E3012:strict=true -o spec.json --region eu-west-1 -t t.yaml second.yaml";
        let (folder, run) = lint_with("echo \"$@\" >> calls; echo []", arguments);
        run.succeeds();
        let calls = folder.read("calls");
        let (flags, files) = calls.split_once(" -- ").unwrap();
        let expected = "--ignore-checks=W1 --ignore-checks=W2 --configure-rule=E3012:strict=true --override-spec=spec.json \
                        --include-experimental --regions=eu-west-1 --format json";
        assert_eq!((flags, files.split(' ').count(), calls.lines().count()), (expected, 2, 1));
    }

    #[test]
    fn the_graph_of_an_expansion_is_put_beside_its_template() {
        let (folder, run) = lint_with("for last; do :; done; echo digraph > $last.dot; echo []", "-g t.yaml");
        run.succeeds();
        assert_eq!(folder.read("t.yaml.dot"), "digraph\n");
    }

    #[test]
    fn ctrl_c_leaves_no_temporary_file() {
        let (_, run) = lint_with("kill -INT $PPID; command -p sleep 3", "t.yaml");
        assert_eq!(run.code, -1, "it must die of the signal");
    }

    #[test]
    fn the_version_is_cfn_lints() {
        assert_eq!(lint_with("echo cfn-lint 1.2.3", "--version").1.succeeds().stdout, "cfn-lint 1.2.3\n");
    }

    #[test]
    fn a_crash_is_never_taken_for_a_pass() {
        for script in ["echo Traceback >&2; exit 1", "echo []; exit 32", "echo not JSON", "echo []; kill -9 $$"] {
            lint_with(script, "t.yaml").1.fails(1).says(&["E9851", "pip install"]);
        }
        lint_with("exec cfn-lists lint t.yaml", "t.yaml").1.fails(1).says(&["needs the real one"]);
    }
}

#[test]
fn a_colon_in_a_secret_does_not_mask_every_colon() {
    let folder = Folder::with(
        "Parameters: {S: {Type: String, NoEcho: true, Default: 'user:hunter2'}}
Resources: {B: {Type: AWS::S3::Bucket, Properties: {BucketName: !Join [':', [!Ref S, a]]}}}",
    );
    Run::of(&mut lint(&folder, "t.yaml")).has(&["{'Fn::Join': [':', [{'Ref': 'S'}, 'a']]}"]).hides("hunter2");
}

#[test]
fn an_expansion_that_reads_the_region_is_linted_in_each_region_for_that_region() {
    let template = "\
Transform: ListExtensions
Locals:
  Delays: {us-east-1: [5], eu-west-1: [901]}
  Here: !Ref AWS::Region
Resources:
  Queue: {Map: {delay: !GetAtt Delays.$Here}, Type: AWS::SQS::Queue, Properties: {DelaySeconds: !Ref delay}}
";
    let folder = Folder::with(template).and("u.yaml", MISSPELT).and(".cfnlintrc", "regions: [us-east-1, eu-west-1]");
    for flags in ["", " --regions us-east-1,eu-west-1"] {
        let expected: [&[&str]; 2] = [
            &["t.yaml:3:", "maximum of 900", "(for environment = eu-west-1, delay = 901)"],
            &["u.yaml:6:", "(for name = a; name = b)"],
        ];
        assert_lines(&Run::of(&mut lint(&folder, &format!("-f parseable t.yaml u.yaml{flags}"))), &expected);
    }
    Run::of(&mut lint(&folder, "t.yaml --regions ALL_REGIONS")).fails(1).says(&["`t.yaml`", "`ALL_REGIONS`", "name"]);
}
