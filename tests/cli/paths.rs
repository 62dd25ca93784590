//! Local paths in an expansion that is written to another folder, or that has modules from others.

use serde_json::{Value, json};

use crate::Folder;
use crate::bundle::{include, nested_modules};

/// The expansion of `app/t.yaml`, written to `output`.
fn expanded(body: &str, output: &str) -> (Value, String) {
    let head = "Transform: [ListExtensions, AWS::Serverless-2016-10-31]\nParameters: {P: {Type: String}}";
    let template = format!("{head}\nConditions: {{C: !Equals [!Ref P, a]}}\n{body}");
    let folder = Folder::with("").and("app/t.yaml", template).and("out/deep/.keep", "").and("app/build/.keep", "");
    let run = folder.run(&format!("expand app/t.yaml --format json -o {output}")).succeeds();
    (serde_json::from_str(&folder.read(output)).unwrap(), run.stderr)
}

fn function(properties: &str) -> String {
    format!("Resources:\n  F: {{Type: AWS::Serverless::Function, Properties: {properties}}}")
}

#[test]
fn a_path_leads_to_where_it_led() {
    for (written, output, expected) in [
        ("code", "out/t", json!("../app/code")),
        ("./code/", "out/deep/t", json!("../../app/code")),
        ("../shared", "out/t", json!("../shared")),
        (".", "t", json!("app")),
        ("..", "t", json!(".")),
        ("code", "app/build/t", json!("../code")),
        ("./code/", "app/beside", json!("./code/")),
        ("/srv/code", "out/t", json!("/srv/code")),
        ("s3://bucket/key", "out/t", json!("s3://bucket/key")),
        ("{Bucket: b, Key: k}", "out/t", json!({"Bucket": "b", "Key": "k"})),
        ("!Sub 's3://${P}/key'", "out/t", json!({"Fn::Sub": "s3://${P}/key"})),
        ("!Sub 'code/${P}'", "out/t", json!({"Fn::Sub": "../app/code/${P}"})),
        ("!If [C, a, s3://b/k]", "out/t", json!({"Fn::If": ["C", "../app/a", "s3://b/k"]})),
    ] {
        let (template, said) = expanded(&function(&format!("{{CodeUri: {written}}}")), output);
        assert_eq!((&template["Resources"]["F"]["Properties"]["CodeUri"], said.as_str()), (&expected, ""), "{written}");
    }
}

#[test]
fn every_kind_of_place_is_rewritten_and_no_other() {
    let body = "\
Globals: {Function: {CodeUri: a}}
Metadata: {AWS::ServerlessRepo::Application: {ReadmeUrl: a, Name: a}}
Resources:
  F: {Type: AWS::Serverless::Function, Metadata: {DockerContext: a, Dockerfile: a}, Properties: {ImageUri: 'a:1'}}
  G: {Type: AWS::Serverless::Function, Metadata: {ContextPath: a}, Properties: {ImageUri: a.tar}}
  S: {Map: {x: [a]}, Type: AWS::CloudFormation::Stack, Properties: {TemplateURL: !Sub '${x}.yaml'}}";
    let (template, _) = expanded(body, "t");
    for (place, expected) in [
        ("/Globals/Function/CodeUri", "app/a"),
        ("/Metadata/AWS::ServerlessRepo::Application/ReadmeUrl", "app/a"),
        ("/Metadata/AWS::ServerlessRepo::Application/Name", "a"),
        ("/Resources/F/Metadata/DockerContext", "app/a"),
        ("/Resources/F/Metadata/Dockerfile", "a"),
        ("/Resources/F/Properties/ImageUri", "a:1"),
        ("/Resources/G/Metadata/ContextPath", "app/a"),
        ("/Resources/G/Properties/ImageUri", "app/a.tar"),
        ("/Resources/SA/Properties/TemplateURL", "app/a.yaml"),
    ] {
        assert_eq!(template.pointer(place).unwrap(), expected, "{place}");
    }
}

#[test]
fn a_function_that_names_no_code_keeps_the_folder_of_the_template() {
    let code = |body: String, output| expanded(&body, output).0["Resources"]["F"]["Properties"]["CodeUri"].clone();
    assert_eq!(code(function("{Handler: h}"), "out/t"), "../app");
    assert_eq!(code(function("{Handler: h}"), "app/beside"), Value::Null);
    assert_eq!(code(function("{InlineCode: x}"), "out/t"), Value::Null);
    assert_eq!(code(function("{PackageType: Image}"), "out/t"), Value::Null);
    assert_eq!(code(function("{Handler: h}") + "\nGlobals: {Function: {CodeUri: a}}", "out/t"), Value::Null);
}

#[test]
fn a_path_that_only_the_deployment_knows_gets_a_warning() {
    let (template, said) = expanded(&function("{CodeUri: !Ref P}"), "out/t");
    assert_eq!(template["Resources"]["F"]["Properties"]["CodeUri"], json!({"Ref": "P"}));
    assert!(said.contains("W9622") && said.contains("app/t.yaml:5:"), "{said}");
    assert_eq!(expanded(&function("{CodeUri: !Ref P}"), "app/beside").1, "");
}

/// Each function's ID, with its `CodeUri`.
fn code_of(template: &Value) -> Value {
    let resources = template["Resources"].as_object().unwrap().iter();
    resources.map(|(id, function)| (id.clone(), function["Properties"]["CodeUri"].clone())).collect()
}

#[test]
fn a_bundle_expands_as_its_template_does() {
    let folder = nested_modules();
    folder.run("bundle t.yaml -o bundle.yaml").succeeds();
    let [direct, bundled] =
        ["t", "bundle"].map(|name| folder.run(&format!("expand {name}.yaml -p Names=a --no-pin --format json")).json());
    assert_eq!(code_of(&direct), json!({"Own": "src", "ShopAApi": "common", "ShopAMailRun": "lib/jobs/code"}));
    assert_eq!(direct, bundled);
}

#[test]
fn a_computed_path_starts_at_the_file_that_its_text_is_written_in() {
    let module = "\
Parameters: {Code: {Type: String}, Fallback: {Type: String, Default: default}}
Locals: {Own: local, Whole: {CodeUri: merged}}
Resources:
  Argument: {Type: AWS::Serverless::Function, Properties: {CodeUri: !Ref Code}}
  Default: {Type: AWS::Serverless::Function, Properties: {CodeUri: !Ref Fallback}}
  Local: {Type: AWS::Serverless::Function, Properties: {CodeUri: !Ref Own}}
  Merged: {Type: AWS::Serverless::Function, Properties: {Fn::Merge: [!Ref Whole]}}
  Item: {Map: {x: [a]}, Type: AWS::Serverless::Function, Properties: {CodeUri: !Ref x}}
  Text: {Map: {x: [a]}, Type: AWS::Serverless::Function, Properties: {CodeUri: !Sub 'src/${x}'}}
  Hole: {Map: {x: [a]}, Type: AWS::Serverless::Function, Properties: {CodeUri: !Sub '${x}/src'}}
  Below: {Type: AWS::Serverless::Function, Properties: {CodeUri: !Sub '${Code}/src'}}
  Changed: {Type: AWS::Serverless::Function, Properties: {CodeUri: own}}";
    let instance = "{Type: Module::M, LogicalIds: '*', Properties: {Code: given}, \
                    Overrides: {Changed: {Properties: {CodeUri: override}}}}";
    let template = format!("Modules: {{M: {}}}\nResources: {{I: {instance}}}", include("lib/m.yaml"));
    let folder = Folder::with(template).and("lib/m.yaml", module);
    assert_eq!(
        code_of(&folder.run("expand t.yaml --format json").hides("W9622").json()),
        json!({
            "Argument": "given", "Default": "lib/default", "Local": "lib/local", "Merged": "lib/merged",
            "ItemA": "lib/a", "TextA": "lib/src/a", "HoleA": "lib/a/src", "Below": "lib/given/src", "Changed": "override",
        })
    );
    folder.run("bundle t.yaml").succeeds().says(&["W9622", "lib/m.yaml:6:"]).hides("lib/m.yaml:4:");
}
