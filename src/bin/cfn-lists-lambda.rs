//! The macro's Lambda function: it hands each event to [`protocol::respond`] and logs one line.

use std::time::Instant;

use cfn_lists::protocol::{self, Outcome};
use lambda_runtime::{Error, LambdaEvent, service_fn};
use serde_json::value::RawValue;
use tracing::Level;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Error> {
    // The level is fixed because `lambda_runtime` traces whole requests, with their parameter values.
    tracing_subscriber::fmt()
        .json()
        .flatten_event(true)
        .with_current_span(false)
        .with_span_list(false)
        .with_target(false)
        .with_max_level(Level::INFO)
        .init();
    // The default hook prints the panic's message, which may quote a template.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(location = panic.location().map(tracing::field::display), "panic");
    }));
    lambda_runtime::run(service_fn(handle)).await
}

/// Takes raw JSON, since a typed event of the wrong shape or depth would fail before it could be answered.
async fn handle(event: LambdaEvent<Box<RawValue>>) -> Result<Box<RawValue>, Error> {
    let started = Instant::now();
    let reply = protocol::respond(event.payload.get());

    // `tracing` takes the level only as a constant.
    macro_rules! log {
        ($level:expr, $message:literal) => {
            tracing::event!(
                $level,
                requestId = reply.request_id,
                lambdaRequestId = event.context.request_id,
                outcome = ?reply.outcome,
                resourcesIn = reply.resources_in,
                resourcesOut = reply.resources_out,
                errors = reply.errors,
                warnings = reply.warnings,
                durationMs = started.elapsed().as_micros() as f64 / 1000.0,
                version = env!("CARGO_PKG_VERSION"),
                $message
            )
        };
    }
    match reply.outcome {
        Outcome::Success => log!(Level::INFO, "expanded"),
        Outcome::TemplateError => log!(Level::WARN, "refused"),
        Outcome::CustomResource => log!(Level::ERROR, "this function is a macro, not a custom resource's ServiceToken"),
        _ => log!(Level::ERROR, "failed"),
    }
    Ok(RawValue::from_string(reply.json)?)
}
