//! Each feature, across an instance and its module's file.

use serde_json::json;

use super::hover::yaml;
use super::{Editor, Folder};

pub(super) const CALLER: &str = "\
Transform: ListExtensions
Modules:
  Worker: {Fn::Transform: {Name: AWS::Include, Parameters: {Location: worker.yaml}}}
Resources:
  Mail:
    Type: Module::Worker
    Properties:
      Title: mail
    Overrides: {News: {DeletionPolicy: Retain}}
  Jobs:
    Map: {job: {pdf: Print, zip: Pack}}
    Type: Module::Worker
    Properties: {Title: !Ref job}
  Alarm: {Map: {job: !Ref Jobs}, Type: T, Properties: {Topic: !GetAtt job.Topic}}
Outputs:
  One: {Value: !GetAtt Mail.Topic}
  All: {Value: !GetAtt Jobs.*.Topic}
  Pdf: {Value: !GetAtt Jobs.pdf.Topic}
  ById: {Value: !Ref MailNews}
";

pub(super) const WORKER: &str = "\
Parameters:
  Title: {Type: String}
  Tracing: {Type: String, Default: Active}
Resources:
  News: {Type: AWS::SNS::Topic, Properties: {DisplayName: {Ref: Title}, TracingConfig: {Ref: Tracing}}}
  Queue: {Map: {size: [s]}, Type: AWS::SQS::Queue}
Outputs:
  Topic: {Value: {Ref: News}}
";

fn opening(name: &str) -> Editor {
    Editor::on(Folder::with(CALLER).and("worker.yaml", WORKER), json!({})).opening(name)
}

#[test]
fn a_fault_in_a_module_is_shown_in_its_file_with_the_instance() {
    let mut editor = opening("worker.yaml");
    assert_eq!(editor.findings(), [""; 0]);
    let findings = editor.typing("{Ref: Title}", "{Fn::GetAtt: Title.Field}").findings();
    assert!(!findings.is_empty() && findings.iter().all(|found| found.starts_with("worker.yaml:5 ")), "{findings:?}");
    let related = &editor.diagnostics["worker.yaml"]["diagnostics"][0]["relatedInformation"][0];
    assert_eq!(editor.name(&related["location"]["uri"]), "t.yaml");
}

#[test]
fn hover_shows_a_value_for_each_instance_and_an_instance_what_it_makes() {
    let mut editor = opening("worker.yaml");
    for place in ["{Ref: Ti|tle}", "Ti|tle: {"] {
        let mut lines =
            Vec::from_iter(editor.hover(place).lines().filter(|line| line.contains(": ")).map(String::from));
        lines.sort();
        assert_eq!(lines, ["JobsPdf: Print", "JobsZip: Pack", "Mail: mail"], "{place}");
    }
    assert_eq!(editor.hints(), ["5 MailNews, JobsPdfNews, JobsZipNews", "6 MailQueueS, JobsPdfQueueS, JobsZipQueueS"]);

    let mut editor = opening("t.yaml");
    assert_eq!(editor.hover("Mail.To|pic"), yaml("value: !Ref MailNews"));
    let hover = editor.hover("Ma|il:");
    assert!(
        ["MailNews:", "DisplayName: mail", "Retain", "MailQueueS:"].iter().all(|part| hover.contains(part)),
        "{hover}"
    );
    let jobs = "10 JobsPdfNews, JobsPdfQueueS, JobsZipNews, JobsZipQueueS";
    assert_eq!(editor.hints(), ["5 MailNews, MailQueueS", jobs, "14 AlarmPdf, AlarmZip"]);
}

#[test]
fn the_argument_of_a_no_echo_parameter_is_not_shown() {
    let worker = WORKER.replace("Title: {Type: String}", "Title: {Type: String, NoEcho: true}");
    let folder = Folder::with(CALLER.replace("Title: mail", "Title: hunter2")).and("worker.yaml", worker);
    let mut editor = Editor::on(folder, json!({})).opening("t.yaml");
    let mut shown = vec![editor.hover("Ma|il:"), editor.hover("Mail|News"), editor.preview()];
    shown.push(editor.opening("worker.yaml").hover("{Ref: Ti|tle}"));
    assert!(shown.iter().all(|text| text.contains("****") && !text.contains("hunter2")), "{shown:?}");
}

#[test]
fn names_lead_into_the_module_and_back() {
    let mut editor = opening("t.yaml");
    for place in ["Mail.To|pic", "*.To|pic", "pdf.To|pic", "job.To|pic"] {
        assert_eq!(editor.definition(place), ["worker.yaml:8 Topic"], "{place}");
    }
    assert_eq!(editor.definition("Module::Wor|ker"), ["t.yaml:3 Worker"]);
    assert_eq!(editor.definition("Ti|tle: mail"), ["worker.yaml:2 Title"]);
    assert_eq!(editor.definition("{Ne|ws:"), ["worker.yaml:5 News"]);
    assert_eq!(editor.definition("Mail|News"), ["t.yaml:5 Mail"]);
    assert_eq!(editor.references("Wor|ker: {"), ["t.yaml:6 Worker", "t.yaml:12 Worker"]);

    let mut editor = opening("worker.yaml");
    assert_eq!(editor.references("Ti|tle: {"), ["t.yaml:8 Title", "t.yaml:13 Title", "worker.yaml:5 Title"]);
    assert_eq!(editor.references("To|pic: {"), [14, 16, 17, 18].map(|line| format!("t.yaml:{line} Topic")));
}

#[test]
fn parameters_outputs_and_modules_are_offered() {
    let mut editor = opening("t.yaml");
    assert_eq!(editor.offers("Title: mail\n", "Title: mail\n      |\n"), ["Tracing"]);
    assert_eq!(editor.offers("{Title: !Ref job}", "{|}"), ["Title", "Tracing"]);
    assert_eq!(editor.offers("{News: {DeletionPolicy: Retain}}", "{|}"), ["News"]);
    assert_eq!(editor.offers("Module::Worker", "Module::|"), ["Module::Worker"]);
    for typed in ["Mail.|", "Jobs.*.|", "Jobs.pdf.|"] {
        assert_eq!(editor.offers("Mail.Topic}", typed), ["Topic"], "{typed}");
    }
    // A module sees nothing of its caller.
    let offers = opening("worker.yaml").offers("{Ref: Title}", "{Ref: |}");
    assert_eq!(offers[..5], ["Title", "Tracing", "News", "Queue", "AWS::AccountId"]);
}

#[test]
fn an_instance_keeps_its_logical_ids() {
    let mut editor = opening("t.yaml");
    let expected = CALLER.replace("  Mail:", "  Post:").replace("Mail.Topic", "Post.Topic");
    let expected = expected.replacen("    Properties:\n", "    LogicalIds: Mail*\n    Properties:\n", 1);
    assert_eq!(editor.renamed("Ma|il:", "Post")["t.yaml"], expected);
    assert_eq!(editor.renamed("Wor|ker: {", "Helper")["t.yaml"], CALLER.replace("Worker", "Helper"));
    assert!(editor.renamed("Jo|bs:", "Tasks")["t.yaml"].contains("Tasks.*.Topic"));
    assert!(editor.renamed("p|df:", "print")["t.yaml"].contains("Jobs.print.Topic"));

    editor.typing("    Overrides:", "    LogicalIds: {QueueS: Old}\n    Overrides:");
    assert!(editor.renamed("Ma|il:", "Post")["t.yaml"].contains(r#"LogicalIds: {"*": Mail*, QueueS: Old}"#));

    let edited = opening("worker.yaml").renamed("Que|ue: {", "Inbox");
    assert!(edited["worker.yaml"].contains(r#"MapOptions: {LogicalId: {Fn::Sub: "Queue${size::Id}"}}"#), "{edited:?}");
}

#[test]
fn a_local_that_an_instance_took_by_name_is_given_to_it_once_it_is_renamed() {
    let caller =
        CALLER.replace("Resources:", "Locals: {Title: mail}\nResources:").replace("Title: mail\n", "Tracing: x\n");
    let mut editor = Editor::on(Folder::with(&caller).and("worker.yaml", WORKER), json!({})).opening("t.yaml");
    let expected =
        caller.replace("{Title: mail", "{Name: mail").replace("Tracing: x", "Title: !Ref Name\n      Tracing: x");
    assert_eq!(editor.renamed("{Ti|tle: mail", "Name")["t.yaml"], expected);
}

#[test]
fn a_half_typed_module_is_still_understood_from_both_files() {
    let mut editor = opening("t.yaml").opening("worker.yaml");
    let findings = editor.typing("Type: AWS::SQS::Queue}", "Type: AWS::SQS::Queue").findings();
    assert!(!findings.is_empty());
    assert!(editor.hover("{Ref: Ti|tle}").contains("Mail: mail"));
    editor.current = "t.yaml".into();
    assert_eq!(editor.definition("Mail.To|pic"), ["worker.yaml:8 Topic"]);
}
