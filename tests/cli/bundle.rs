//! `bundle`, includes inside includes, and the line that says how a template is deployed.

use serde_json::json;

use crate::{Folder, PLAIN};

pub fn include(location: &str) -> String {
    format!("{{Fn::Transform: {{Name: AWS::Include, Parameters: {{Location: {location}}}}}}}")
}

/// `t.yaml` has the module `App` from `lib/`, which has the module `Job` from `lib/jobs/`.
pub fn nested_modules() -> Folder {
    let function = |code: &str| format!("{{Type: AWS::Serverless::Function, Properties: {{CodeUri: {code}}}}}");
    let (own, app, job) = (function("src"), function("../common"), function("./code"));
    let head =
        "Transform: [ListExtensions, AWS::Serverless-2016-10-31]\nParameters: {Names: {Type: CommaDelimitedList}}";
    let shop = "Shop: {Map: {name: !Ref Names}, Type: Module::App}";
    Folder::with(format!("{head}\nModules: {{App: {}}}\nResources: {{Own: {own}, {shop}}}", include("lib/app.yaml")))
        .and(
            "lib/app.yaml",
            format!(
                "Modules: {{Job: {}}}\nResources: {{Api: {app}, Mail: {{Type: Module::Job}}}}",
                include("jobs/job.yaml")
            ),
        )
        .and("lib/jobs/job.yaml", format!("Resources: {{Run: {job}}}\nOutputs: {{Name: {{Value: !Ref Run}}}}"))
}

#[test]
fn includes_are_put_in_place_and_nothing_else_is_expanded() {
    let run = nested_modules().run("bundle t.yaml --format json");
    assert_eq!(run.stderr, "");
    let function = |code| json!({"Type": "AWS::Serverless::Function", "Properties": {"CodeUri": code}});
    let job = json!({"Resources": {"Run": function("lib/jobs/code")}, "Outputs": {"Name": {"Value": {"Ref": "Run"}}}});
    assert_eq!(
        run.json(),
        json!({
            "Transform": ["ListExtensions", "AWS::Serverless-2016-10-31"],
            "Parameters": {"Names": {"Type": "CommaDelimitedList"}},
            "Modules": {"App": {
                "Modules": {"Job": job},
                "Resources": {"Api": function("common"), "Mail": {"Type": "Module::Job"}},
            }},
            "Resources": {"Own": function("src"), "Shop": {"Map": {"name": {"Ref": "Names"}}, "Type": "Module::App"}},
        })
    );
}

#[test]
fn the_paths_of_a_bundle_start_at_its_folder() {
    let folder = nested_modules().and("out/.keep", "");
    folder.run("bundle t.yaml -o lib/jobs/job.yaml").fails(1).says(&["overwrite"]);
    folder.run("bundle t.yaml -o out/t.yaml").succeeds();
    let bundle = folder.read("out/t.yaml");
    let paths = Vec::from_iter(bundle.lines().filter_map(|line| line.trim().strip_prefix("CodeUri: ")));
    assert_eq!(paths, ["../lib/jobs/code", "../common", "../src"]);
}

#[test]
fn only_in_a_module_does_a_path_start_at_the_included_file() {
    let folder = Folder::with(format!("Resources: {}", include("parts/a.yaml")))
        .and("parts/a.yaml", "Child: {Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: child.yaml}}");
    assert_eq!(
        folder.run("bundle t.yaml --format json").json()["Resources"]["Child"]["Properties"]["TemplateURL"],
        "child.yaml"
    );
}

#[test]
fn a_cycle_of_includes_is_an_error() {
    let folder = Folder::with(format!("Locals: {}\n{PLAIN}", include("lib/a.yaml")))
        .and("lib/a.yaml", format!("A: {}", include("b.yaml")))
        .and("lib/b.yaml", format!("# Again\nB: {}", include("../lib/./a.yaml")));
    for command in ["bundle", "expand", "check"] {
        let cycle = "lib/a.yaml -> lib/b.yaml -> lib/a.yaml";
        folder.run(&format!("{command} t.yaml")).fails(1).says(&["E9124", cycle, "lib/b.yaml:2:"]);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(".", folder.path("lib/here")).unwrap();
        folder.and("lib/a.yaml", include("here/a.yaml")).run("bundle t.yaml").fails(1).says(&["E9124", "limit"]);
    }
}

#[test]
fn an_include_that_is_left_still_names_its_file() {
    let folder = Folder::with(format!("Metadata: {}\n{PLAIN}", include("lib/a.yaml")))
        .and("lib/a.yaml", format!("A: {}\nB: {}", include("later.yaml"), include("s3://bucket/key")));
    let output = folder.run("bundle t.yaml --format json").says(&["W9120", "lib/a.yaml:1:"]).json();
    let locations = ["A", "B"].map(|key| &output["Metadata"][key]["Fn::Transform"]["Parameters"]["Location"]);
    assert_eq!(locations, ["lib/later.yaml", "s3://bucket/key"]);
}

#[test]
fn a_bundle_that_the_macro_could_not_expand_is_not_written() {
    for section in ["Locals", "Modules"] {
        let folder = Folder::with(format!("{section}: {{A: {}}}\n{PLAIN}", include("absent.yaml")));
        folder.run("bundle t.yaml").fails(1).says(&["no such file", "E9705"]);
    }
    Folder::with("[a]").run("bundle t.yaml").fails(1).says(&["not a template"]);
}

#[test]
fn one_line_ends_the_warnings_about_the_route_that_is_not_taken() {
    let function = "{Map: {x: [a, b]}, Type: AWS::Serverless::Function, Properties: {CodeUri: !Ref x}}";
    let codes = |route: &str| {
        let metadata =
            if route.is_empty() { String::new() } else { format!("Metadata: {{cfn-lists: {{deploy: {route}}}}}") };
        let head = format!("Transform: AWS::Serverless-2016-10-31\n{metadata}");
        let folder = Folder::with(format!("{head}\nLocals: {}\nResources: {{F: {function}}}", include("a.yaml")))
            .and("a.yaml", format!("A: !Sub a\nB: {}", include("b.yaml")))
            .and("b.yaml", "C: 1");
        let messages = folder.run("check t.yaml --message-format json").succeeds().messages();
        let offers_line = |message: &serde_json::Value| message.to_string().matches("{deploy: ").count() == 1;
        assert!(messages.iter().all(|message| offers_line(message) || message["code"] == "W9229"), "{messages:#?}");
        let mut codes = Vec::from_iter(messages.iter().map(|message| message["code"].as_str().unwrap().to_owned()));
        codes.sort();
        codes.join(" ")
    };
    assert_eq!(codes(""), "W9121 W9123 W9603 W9621");
    assert_eq!(codes("expnd"), "W9121 W9123 W9229 W9603 W9621");
    assert_eq!(codes("bundle"), "W9603 W9621");
    assert_eq!(codes("expand"), "");
}
