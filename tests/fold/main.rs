//! `cfn-lists fold`, as a process.
#![cfg(feature = "cli")]

mod command;
#[path = "../common/mod.rs"]
mod common;
mod finds;
mod loops;
mod modules;
mod property;
mod safety;
mod shared;
mod suppressions;
mod text;

use common::{Folder, Run};

/// Folds a template, and checks that folding the result changes nothing.
#[track_caller]
fn fold_with(template: &str, flags: &str) -> Run {
    let once = |text: &str| Folder::new(&[("t", text)]).run(&format!("fold t {flags}")).succeeds();
    let outcome = once(template);
    assert_eq!(once(&outcome.stdout).stdout, outcome.stdout, "a second fold changed it");
    outcome
}

#[track_caller]
fn fold(template: &str) -> Run {
    fold_with(template, "")
}

/// `pattern` once for each row, with `<0>`, `<1>` and so on replaced by the row's words, which commas separate.
fn repeated(pattern: &str, rows: &[&str]) -> String {
    let fill = |row: &&str| {
        row.split(',').enumerate().fold(pattern.to_owned(), |text, (at, word)| text.replace(&format!("<{at}>"), word))
    };
    rows.iter().map(fill).collect()
}

const NAMES: [&str; 4] = ["Orders,orders,30", "Refunds,refunds,900", "Invoices,invoices,60", "Mail,mail,45"];

/// Four queues of one shape. `more` ends each one's properties, and may use the words of `NAMES`.
fn queues(more: &str) -> String {
    let queue = "  <0>Queue:
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-<1>
      VisibilityTimeout: <2>
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true
";
    format!("Resources:\n{}", repeated(&format!("{queue}{more}"), &NAMES))
}

/// What `queues("")` folds into.
const FOLDED_QUEUES: &str = "Transform: ListExtensions
Resources:
  Queues:
    Map:
      queue:
        orders: {VisibilityTimeout: 30}
        refunds: {VisibilityTimeout: 900}
        invoices: {VisibilityTimeout: 60}
        mail: {VisibilityTimeout: 45}
    MapOptions:
      LogicalId: !Sub ${queue::Id}Queue
    Type: AWS::SQS::Queue
    Properties:
      QueueName: !Sub ${AWS::StackName}-${queue::Key}
      VisibilityTimeout: !GetAtt queue.VisibilityTimeout
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true
";
