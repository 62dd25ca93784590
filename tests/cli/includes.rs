//! `AWS::Include` of local files, through the CLI.

use serde_json::{Value, json};

use crate::Folder;

const TOPIC: &str = "Resources: {Topic: {Type: AWS::SNS::Topic}}\n";

fn call(location: &str) -> String {
    format!("{{Name: AWS::Include, Parameters: {{Location: {location}}}}}")
}

fn include(location: &str) -> String {
    format!("Fn::Transform: {}", call(location))
}

/// Declares the macro, and includes `location` in `Metadata`, beside the key `Own`.
fn in_metadata(location: &str) -> String {
    format!("Transform: ListExtensions\nMetadata:\n  {}\n  Own: 1\n{TOPIC}", include(location))
}

/// A queue for each item of the local `Names`, which is to come from `location`.
fn queues(location: &str) -> String {
    format!(
        "Locals:\n  {}\nResources:\n  Queue: {{Map: {{name: !Ref Names}}, Type: AWS::SQS::Queue}}\n",
        include(location)
    )
}

impl Folder {
    fn parsed_with_input(&self, arguments: &str, input: &str) -> Parsed {
        let run = self.run_with_input(&format!("{arguments} --message-format json"), input);
        let messages = run.messages().into_iter().filter(|message| message["severity"] != "note").collect();
        Parsed {
            code: run.code,
            output: serde_json::from_str(&run.stdout).unwrap_or_default(),
            stdout: run.stdout,
            messages,
        }
    }

    fn parsed(&self, arguments: &str) -> Parsed {
        self.parsed_with_input(arguments, "")
    }

    fn expand(&self, template: &str) -> Parsed {
        self.parsed(&format!("expand {template} --format json"))
    }
}

#[derive(Debug)]
struct Parsed {
    code: i32,
    stdout: String,
    output: Value,
    messages: Vec<Value>,
}

impl Parsed {
    #[track_caller]
    fn clean(self) -> Value {
        assert!(self.code == 0 && self.messages.is_empty(), "{self:#?}");
        self.output
    }

    /// Each message as `CODE file:line`.
    fn places(&self) -> Vec<String> {
        let text = |value: &Value| value.as_str().unwrap().replace('\\', "/");
        self.messages.iter().map(|m| format!("{} {}:{}", text(&m["code"]), text(&m["file"]), m["line"])).collect()
    }

    /// The include of [`in_metadata`] stays, with one warning that has these words.
    #[track_caller]
    fn leaves_it(self, words: &str) -> Self {
        assert_eq!((self.code, self.messages.len()), (0, 1), "{self:#?}");
        assert_eq!((&self.messages[0]["code"], &self.messages[0]["line"]), (&json!("W9120"), &json!(3)));
        assert!(self.messages[0].to_string().contains(words), "{words:?} is not in {self:#?}");
        assert_eq!(Vec::from_iter(self.output["Metadata"].as_object().unwrap().keys()), ["Fn::Transform", "Own"]);
        self
    }
}

#[test]
fn the_keys_of_the_file_take_the_place_of_the_transform() {
    let template = format!("Transform: ListExtensions\nMetadata: {{Z: 1, {}, A: 4}}\n{TOPIC}", include("part.json"));
    let run = Folder::with(template).and("part.json", r#"{"Y": 2.50, "B": 3}"#).expand("t.yaml");
    assert!(run.stdout.split_whitespace().collect::<String>().contains(r#"{"Z":1,"Y":2.50,"B":3,"A":4}"#), "{run:#?}");
    run.clean();
}

#[test]
fn a_file_may_hold_sections_locals_families_and_values() {
    let template = format!(
        "{}\nLocals:\n  Shared: {{{}}}\nResources:\n  {}\n  Own: {{Type: Custom::A, Properties: {{L: [{{{}}}]}}}}\n",
        include("sections.yaml"),
        include("shared.yaml"),
        include("family.yaml"),
        include("value.yaml")
    );
    let folder = Folder::with(template)
        .and("sections.yaml", "Outputs: {Url: {Value: {Ref: Queue.b}}}")
        .and("shared.yaml", "Names: [a, b]")
        .and("family.yaml", "Queue: {Map: {name: {Fn::GetAtt: Shared.Names}}, Type: AWS::SQS::Queue}")
        .and("value.yaml", "Fn::Range: 2");
    let queue = json!({"Type": "AWS::SQS::Queue"});
    assert_eq!(
        folder.expand("t.yaml").clean(),
        json!({
            "Outputs": {"Url": {"Value": {"Ref": "QueueB"}}},
            "Resources": {"QueueA": queue, "QueueB": queue, "Own": {"Type": "Custom::A", "Properties": {"L": [0, 1]}}},
        })
    );
}

#[test]
fn a_path_starts_at_the_folder_of_the_template_or_for_standard_input_at_the_current_one() {
    let template = queues("./names.yaml");
    let folder = Folder::new(&[])
        .and("app/t.yaml", &template)
        .and("app/names.yaml", "Names: [near]")
        .and("names.yaml", "Names: [here]");
    assert!(folder.expand("app/t.yaml").clean()["Resources"]["QueueNear"].is_object());
    assert!(
        folder.parsed_with_input("expand - --format json", &template).clean()["Resources"]["QueueHere"].is_object()
    );
}

#[test]
fn expand_and_event_include_only_where_the_macro_or_locals_are_declared() {
    for (head, flags, is_included) in [
        ("", "", false),
        ("Transform: AWS::Serverless-2016-10-31", "", false),
        ("Transform: [ListExtensions]", "", true),
        ("Transform: Lists", " --macro-name Lists", true),
        ("Locals: {}", "", true),
    ] {
        let template = format!("{head}\nMetadata: {{{}}}\n{TOPIC}", include("part.yaml"));
        let folder = Folder::with(template).and("part.yaml", "A: 1");
        let expanded = folder.parsed(&format!("expand t.yaml --format json{flags}")).output;
        let event = folder.parsed(&format!("event t.yaml --region eu-west-1 --account 111122223333{flags}")).output;
        for metadata in [&expanded["Metadata"], &event["fragment"]["Metadata"]] {
            assert_eq!((metadata["A"] == 1, metadata["Fn::Transform"].is_null()), (is_included, is_included), "{head}");
        }
    }
}

#[test]
fn check_and_diff_include_in_any_template() {
    let template = |location| format!("Resources:\n  {}\n", include(location));
    let folder = Folder::new(&[])
        .and("old.yaml", template("a.yaml"))
        .and("a.yaml", "Jobs: {Type: AWS::SQS::Queue}")
        .and("new.yaml", template("b.yaml"))
        .and("b.yaml", "Jobs: {Type: AWS::SQS::Queue}\nAlerts: {Type: AWS::SNS::Topic}")
        .and("lost.yaml", template("missing.yaml"));
    let report = folder.parsed("diff old.yaml new.yaml").stdout;
    assert!(report.contains("Alerts") && !report.contains("Jobs"), "{report}");
    assert_eq!(folder.parsed("check lost.yaml").places(), ["W9120 lost.yaml:2"]);
}

#[test]
fn a_message_points_into_the_included_file() {
    let folder = Folder::new(&[])
        .and("app/t.yaml", queues("../names.yaml"))
        .and("names.yaml", "# A note\nNames: {Fn::Range: many}");
    let run = folder.expand("app/t.yaml");
    let message = &run.messages[0];
    assert_eq!((run.code, &message["file"], &message["line"]), (1, &json!("names.yaml"), &json!(2)), "{run:#?}");
}

#[test]
fn a_fault_in_a_file_that_is_used_twice_is_reported_where_it_is_used() {
    let family = |name, row| {
        format!("  {name}: {{Map: {{x: [{row}]}}, Type: Custom::A, Properties: {{{}}}}}\n", include("p.yaml"))
    };
    let template =
        ["Transform: ListExtensions\nResources:\n", &family("Good", "{Key: a, Size: 1}"), &family("Bad", "{Key: b}")];
    let run = Folder::with(template.concat()).and("p.yaml", "\nV: {Fn::GetAtt: x.Size}").expand("t.yaml");
    assert_eq!(run.places(), ["E9401 p.yaml:2"]);
    assert_eq!(run.messages[0]["path"], "Resources.Bad.Properties.V");
}

#[test]
fn short_tags_and_aliases_in_the_file_are_read_with_one_warning_each() {
    let part = "A: &a 1\nB: !Ref AWS::Region\nC: !Sub c\nD: [*a, *a]";
    let run = Folder::with(in_metadata("p.yaml")).and("p.yaml", part).expand("t.yaml");
    assert_eq!(run.places(), ["W9121 p.yaml:2", "W9121 p.yaml:4"]);
    assert_eq!(
        (&run.output["Metadata"]["B"], &run.output["Metadata"]["D"]),
        (&json!({"Ref": "AWS::Region"}), &json!([1, 1]))
    );
}

#[test]
fn a_file_is_read_as_editors_save_it() {
    let utf16: Vec<u8> = "\u{feff}A: é\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&utf16[..], "\u{feff}A: é\r\n".as_bytes(), "\u{feff}{\"A\": \"é\",}".as_bytes()] {
        let folder = Folder::with(in_metadata("p")).and("p", bytes);
        assert_eq!(folder.expand("t.yaml").clean()["Metadata"], json!({"A": "é", "Own": 1}));
    }
}

#[test]
fn a_file_that_cloudformation_could_not_include_is_left_with_a_warning() {
    for (content, words) in [
        (&b"[a, b]"[..], "must hold an object"),
        (b"text", "must hold an object"),
        (b"# nothing", "empty"),
        (b"A: 1\r\nB: 0x1F", "p.yaml:2:4: YAML tools disagree"),
        (b"A: \xff", "not text"),
        (b"A: 1\nOwn: 2", "its key `Own`"),
        (b"Own: [1]", "another value"),
    ] {
        Folder::with(in_metadata("p.yaml")).and("p.yaml", content).expand("t.yaml").leaves_it(words);
    }
}

#[test]
fn a_local_location_that_cannot_be_read_is_left_with_a_warning() {
    let folder = Folder::new(&[]).and("parts/p.yaml", "A: 1");
    let absolute = json!(folder.path("parts/p.yaml")).to_string();
    for (location, words) in [
        ("missing.yaml", "no such file"),
        ("parts", "not a regular file"),
        (&absolute, "only a relative path"),
        ("!Sub 'parts/${AWS::Region}.yaml'", "computed"),
    ] {
        folder.parsed_with_input("expand - --format json", &in_metadata(location)).leaves_it(words);
    }
}

#[test]
fn a_location_that_may_be_in_s3_is_left_in_silence() {
    for location in
        ["s3://bucket/p.yaml", "!Sub 's3://${AWS::Region}/p.yaml'", "!Sub '${AWS::Region}/p.yaml'", "!Ref AWS::Region"]
    {
        let output = Folder::with(in_metadata(location)).expand("t.yaml").clean();
        assert_eq!(output["Metadata"]["Fn::Transform"]["Name"], "AWS::Include");
    }
}

#[test]
fn an_unread_include_is_an_error_under_locals_and_where_its_field_is_read() {
    let in_a_local = |value| {
        format!(
            "Locals: {{Shared: {{{}}}}}\nResources: {{A: {{Type: Custom::A, Properties: {{V: {value}}}}}}}",
            include("s3://b/k")
        )
    };
    let directly = format!("Locals: {{{}}}\n{TOPIC}", include("s3://b/k"));
    let exit = |template: &str| Folder::with(template).expand("t.yaml").code;
    assert_eq!(
        [&directly, &in_a_local("!GetAtt Shared.Size"), &in_a_local("1")].map(|template| exit(template)),
        [1, 1, 0]
    );
}

#[test]
fn of_a_list_of_transforms_the_local_includes_before_any_macro_are_read() {
    let calls =
        [call("a.yaml"), call("s3://b/k"), call("b.yaml"), call("a.yaml"), "{Name: Other}".into(), call("c.yaml")];
    let template = format!("Locals: {{}}\nMetadata:\n  Fn::Transform:\n  - {}\n{TOPIC}", calls.join("\n  - "));
    let folder = Folder::with(template).and("a.yaml", "A: 1").and("b.yaml", "B: 2").and("c.yaml", "C: 3");
    let run = folder.expand("t.yaml");
    assert_eq!(run.places(), ["W9122 t.yaml:4", "W9122 t.yaml:6", "W9122 t.yaml:7", "W9120 t.yaml:9"]);
    let left = |location| json!({"Name": "AWS::Include", "Parameters": {"Location": location}});
    let transforms = json!([left("s3://b/k"), {"Name": "Other"}, left("c.yaml")]);
    assert_eq!(run.output["Metadata"], json!({"A": 1, "B": 2, "Fn::Transform": transforms}));
}

/// A work tree in `repo`, with the same file inside it, inside its `.git`, and outside it.
fn work_tree(location: &str) -> Folder {
    let files = ["outside.yaml", "repo/inside.yaml", "repo/.git/p.yaml", "repo/module/.git/p.yaml"];
    files.into_iter().fold(Folder::new(&[]).and("repo/app/t.yaml", in_metadata(location)), |folder, name| {
        folder.and(name, "A: hunter2")
    })
}

#[test]
fn only_the_files_of_the_work_tree_are_read() {
    assert_eq!(work_tree("../inside.yaml").expand("repo/app/t.yaml").clean()["Metadata"]["A"], "hunter2");
    for (location, words) in
        [("../../outside.yaml", "outside"), ("../.git/p.yaml", "in `.git`"), ("../module/.git/p.yaml", "in `.git`")]
    {
        let run = work_tree(location).expand("repo/app/t.yaml").leaves_it(words);
        assert!(!format!("{run:?}").contains("hunter2"));
    }
}

#[test]
fn a_linked_work_tree_has_a_file_for_its_git_folder() {
    let folder = Folder::new(&[]).and("repo/t.yaml", in_metadata("../p.yaml")).and("p.yaml", "A: 1");
    assert_eq!(folder.expand("repo/t.yaml").clean()["Metadata"]["A"], 1);
    folder.and("repo/.git", "gitdir: elsewhere").expand("repo/t.yaml").leaves_it("outside");
}

#[cfg(unix)]
#[test]
fn a_link_is_judged_by_where_it_leads() {
    let through = |target| {
        let folder = work_tree("link");
        std::os::unix::fs::symlink(target, folder.path("repo/app/link")).unwrap();
        folder.expand("repo/app/t.yaml")
    };
    assert_eq!(through("../inside.yaml").clean()["Metadata"]["A"], "hunter2");
    through("../../outside.yaml").leaves_it("outside the template");
    through("../.git/p.yaml").leaves_it("in `.git`");
    through("link").leaves_it("cannot read");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_not_opened() {
    let folder = Folder::with(in_metadata("pipe"));
    assert!(folder.program("mkfifo").arg("pipe").status().unwrap().success());
    folder.expand("t.yaml").leaves_it("not a regular file");
}

#[test]
fn the_files_share_the_limits_and_count_each_time_they_are_included() {
    let uses = |count| {
        format!("Locals: {{Unused: [{}]}}\n{TOPIC}", vec![format!("{{{}}}", include("p.json")); count].join(", "))
    };
    let long = format!("{{\"A\": 1}}{}", " ".repeat(3 << 20));
    let many = format!("{{\"A\": [{}]}}", "0,".repeat(250_000));
    for content in [&long, &many] {
        let folder = Folder::new(&[]).and("p.json", content).and("two.yaml", uses(2)).and("three.yaml", uses(3));
        assert!(!folder.expand("two.yaml").places().iter().any(|place| place.starts_with("E9104")));
        assert_eq!(folder.expand("three.yaml").places(), ["E9104 three.yaml:1"]);
    }
    let deep = |levels| format!("A: {}{}", "[".repeat(levels), "]".repeat(levels));
    let folder = Folder::with(in_metadata("p.yaml")).and("p.yaml", deep(98));
    folder.expand("t.yaml").clean();
    assert_eq!(folder.and("p.yaml", deep(99)).expand("t.yaml").places(), ["E9105 t.yaml:3"]);
}

#[test]
fn a_bare_key_with_a_leading_zero_is_refused_in_an_included_file_too() {
    let folder = Folder::with(queues("p.yaml")).and("p.yaml", "Names: {'012': a}");
    assert!(folder.expand("t.yaml").clean()["Resources"]["Queue012"].is_object());
    assert_eq!(folder.and("p.yaml", "Names: {012: a}").expand("t.yaml").code, 1);
}

#[test]
fn a_key_with_one_value_beside_the_include_and_in_it_is_no_conflict() {
    let template = format!("Locals: {{}}\nMetadata: {{K: {{A: 1, B: [x]}}, {}}}\n{TOPIC}", include("p.yaml"));
    let folder = Folder::with(template).and("p.yaml", "L: 2\nK: {B: [x], A: '1'}");
    assert_eq!(folder.expand("t.yaml").clean()["Metadata"], json!({"K": {"A": 1, "B": ["x"]}, "L": 2}));
    assert_eq!(folder.and("p.yaml", "K: {A: 1, B: [x], C: 1}").expand("t.yaml").places(), ["W9120 t.yaml:2"]);
}

#[test]
fn an_include_in_an_included_file_is_read_from_the_folder_of_that_file() {
    let folder = Folder::with(queues("lib/a.yaml"))
        .and("lib/a.yaml", include("b.yaml"))
        .and("lib/b.yaml", "Names: [near]")
        .and("b.yaml", "Names: [far]");
    let run = folder.expand("t.yaml");
    assert!(run.output["Resources"]["QueueNear"].is_object());
    assert_eq!(run.places(), ["W9123 lib/a.yaml:1"]);
}
