//! The real Lambda binary, behind `cargo lambda watch` on loopback. `make test` puts `cargo-lambda` on PATH.

use std::fs::{self, File};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

const HOST: &str = "127.0.0.1";
const FUNCTION: &str = "cfn-lists-lambda";
const SECRET: &str = "hunter2";
const PATIENCE: Duration = Duration::from_secs(60);

/// One test runs at a time. A process that another test is starting holds our sockets for a moment, so the listener
/// that only finds a free port could still answer, and be taken for `watch`.
static TURN: Mutex<()> = Mutex::new(());

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Lambda {
    port: u16,
    _function: Running,
    _runtime_api: Running,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

fn cargo_lambda(subcommand: &str, port: u16) -> Command {
    let mut command = Command::new("cargo-lambda");
    command.args(["lambda", subcommand, "--invoke-address", HOST, "--invoke-port", &port.to_string()]);
    command
}

impl Lambda {
    /// The function is started here and not by `watch`, so that nothing is rebuilt and its log stands alone.
    fn start() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let port = TcpListener::bind((HOST, 0)).unwrap().local_addr().unwrap().port();
        let mut watch = cargo_lambda("watch", port);
        watch.args(["--only-lambda-apis", "--ignore-changes"]).stdout(Stdio::null());
        let mut runtime_api = Running(watch.spawn().expect("cargo-lambda is not on PATH: run `make test`"));
        let started = std::time::Instant::now();
        while TcpStream::connect((HOST, port)).is_err() {
            assert!(runtime_api.0.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE, "watch did not start");
            std::thread::sleep(Duration::from_millis(20));
        }

        let folder = TempDir::new().unwrap();
        let log = File::create(folder.path().join("log")).unwrap();
        let function = Command::new(env!("CARGO_BIN_EXE_cfn-lists-lambda"))
            .env("AWS_LAMBDA_RUNTIME_API", format!("http://{HOST}:{port}/.rt/{FUNCTION}"))
            .env("AWS_LAMBDA_FUNCTION_NAME", FUNCTION)
            .env("AWS_LAMBDA_FUNCTION_MEMORY_SIZE", "128")
            .env("AWS_LAMBDA_FUNCTION_VERSION", "1")
            .env("AWS_LAMBDA_LOG_LEVEL", "TRACE")
            .env("RUST_LOG", "trace")
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn();
        Self { port, _function: Running(function.unwrap()), _runtime_api: runtime_api, folder, _turn: turn }
    }

    /// Fails on a Lambda error, which CloudFormation would show only as "malformed response".
    fn invoke(&self, event: &impl ToString) -> Value {
        let file = self.folder.path().join("event.json");
        fs::write(&file, event.to_string()).unwrap();
        let mut invoke = assert_cmd::Command::from_std(cargo_lambda("invoke", self.port));
        let done = invoke.arg(FUNCTION).arg("--data-file").arg(file).timeout(PATIENCE).assert().success();
        serde_json::from_slice(&done.get_output().stdout).unwrap()
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Each line, without the fields that differ from run to run.
    fn log_lines(&self) -> Vec<Value> {
        let read = |line| {
            let mut fields: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
            assert!(fields.remove("timestamp").unwrap().is_string());
            assert!(fields.remove("lambdaRequestId").unwrap().is_string());
            assert!(fields.remove("durationMs").unwrap().is_number());
            assert_eq!(fields.remove("version").unwrap(), env!("CARGO_PKG_VERSION"));
            Value::Object(fields)
        };
        self.log().lines().map(read).collect()
    }
}

fn parameters() -> Value {
    json!({"Names": {"Type": "CommaDelimitedList"}, "Password": {"Type": "String", "NoEcho": true}})
}

fn request(collection: Value) -> Value {
    json!({
        "region": "eu-west-1",
        "accountId": "111122223333",
        "requestId": "request-1",
        "transformId": "111122223333::ListExtensions",
        "fragment": {
            "Parameters": parameters(),
            "Resources": {
                "Queues": {
                    "Map": {"name": collection},
                    "Type": "AWS::SQS::Queue",
                    "Properties": {"QueueName": {"Ref": "name"}},
                },
            },
        },
        "params": {},
        "templateParameterValues": {"Names": ["orders", "refunds"], "Password": SECRET},
    })
}

fn good_request() -> Value {
    request(json!({"Ref": "Names"}))
}

fn faulty_request() -> Value {
    request(json!({"Fn::Split": [",", {"Ref": "Password"}]}))
}

fn custom_resource_event(response_url: &str) -> Value {
    json!({
        "RequestType": "Create",
        "RequestId": "custom-1",
        "ResponseURL": response_url,
        "StackId": "arn:aws:cloudformation:eu-west-1:111122223333:stack/example/1",
        "ResourceType": "Custom::Lists",
        "LogicalResourceId": "Lists",
        "ResourceProperties": {"Password": SECRET},
    })
}

#[track_caller]
fn error_message(response: &Value, id: &str) -> String {
    let message = response["errorMessage"].as_str().unwrap_or_else(|| panic!("no errorMessage in {response}"));
    assert_eq!(*response, json!({"requestId": id, "status": "failure", "fragment": {}, "errorMessage": message}));
    message.to_owned()
}

#[test]
fn a_family_is_expanded_and_its_list_is_pinned() {
    let lambda = Lambda::start();
    let queue = |name| json!({"Type": "AWS::SQS::Queue", "Properties": {"QueueName": name}});
    let advice = "ListExtensionsPinNamesChangedSoExpandTheOriginalTemplateAgain";
    let names = json!({"Fn::Join": [",", {"Ref": "Names"}]});
    let fragment = json!({
        "Parameters": parameters(),
        "Conditions": {
            "ListExtensionsPinNever": {"Fn::Equals": [{"Ref": "AWS::StackName"}, ""]},
            "ListExtensionsPinBroken": {"Fn::Not": [{"Fn::Equals": [names, "orders,refunds"]}]},
        },
        "Resources": {
            "QueuesOrders": queue("orders"),
            "QueuesRefunds": queue("refunds"),
            advice: {"Type": "AWS::CloudFormation::WaitConditionHandle", "Condition": "ListExtensionsPinNever"},
            "ListExtensionsPin": {
                "Type": "AWS::CloudFormation::WaitCondition",
                "Condition": "ListExtensionsPinBroken",
                "Metadata": {"cfn-lint": {"config": {"ignore_checks": ["W1001"]}}},
                "Properties": {"Handle": {"Ref": advice}, "Timeout": "1"},
            },
        },
    });
    assert_eq!(
        lambda.invoke(&good_request()),
        json!({"requestId": "request-1", "status": "success", "fragment": fragment})
    );
    assert_eq!(
        lambda.log_lines(),
        [json!({
            "level": "INFO", "message": "expanded", "requestId": "request-1", "outcome": "Success",
            "resourcesIn": 1, "resourcesOut": 4, "errors": 0, "warnings": 0,
        })]
    );
}

#[test]
fn a_fault_in_the_template_is_a_failure_that_names_its_place() {
    let lambda = Lambda::start();
    let message = error_message(&lambda.invoke(&faulty_request()), "request-1");
    assert!(message.starts_with("Resources.Queues.Map.name") && message.contains("NoEcho"), "{message}");
    assert_eq!(
        lambda.log_lines(),
        [json!({
            "level": "WARN", "message": "refused", "requestId": "request-1", "outcome": "TemplateError",
            "resourcesIn": 1, "resourcesOut": 0, "errors": 1, "warnings": 0,
        })]
    );
}

#[test]
fn the_function_keeps_serving_after_requests_that_it_refuses() {
    let lambda = Lambda::start();
    let deep = format!(r#"{{"requestId":"deep","fragment":{}{}}}"#, "[".repeat(50_000), "]".repeat(50_000));
    for (event, id, cause) in [
        ("[]", "", "not a JSON object"),
        (r#"{"requestId":"empty"}"#, "empty", "no `fragment`"),
        (r#"{"requestId":"typed","fragment":{},"region":7}"#, "typed", "`region` is not text"),
        (&deep, "deep", "100 levels"),
    ] {
        let message = error_message(&lambda.invoke(&event), id);
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(lambda.invoke(&good_request())["status"], "success");
    let outcomes: Vec<_> = lambda.log_lines().into_iter().map(|line| line["outcome"].clone()).collect();
    assert_eq!(outcomes, ["BadRequest", "BadRequest", "BadRequest", "TemplateError", "Success"]);
}

#[test]
fn a_custom_resource_event_is_explained_and_its_url_is_not_called() {
    let lambda = Lambda::start();
    let response_server = TcpListener::bind((HOST, 0)).unwrap();
    let event = custom_resource_event(&format!("http://{}/", response_server.local_addr().unwrap()));
    assert!(error_message(&lambda.invoke(&event), "custom-1").contains("`Transform`"));

    let [line] = &lambda.log_lines()[..] else { panic!("{}", lambda.log()) };
    assert_eq!(line["level"], "ERROR");
    assert_eq!(line["message"], "this function is a macro, not a custom resource's ServiceToken");
    response_server.set_nonblocking(true).unwrap();
    assert_eq!(response_server.accept().unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
fn no_template_text_or_value_is_logged_even_at_trace_level() {
    let lambda = Lambda::start();
    let mut misshapen = good_request();
    misshapen["templateParameterValues"] = json!(SECRET);
    let events = [good_request(), faulty_request(), misshapen, custom_resource_event("http://127.0.0.1:1/signed")];
    for event in &events {
        assert!(!lambda.invoke(event).to_string().contains(SECRET));
    }
    assert_eq!(lambda.log_lines().len(), events.len());
    let log = lambda.log();
    for private in [SECRET, "orders", "Queues", "Password", "signed"] {
        assert!(!log.contains(private), "`{private}` is in {log}");
    }
}
